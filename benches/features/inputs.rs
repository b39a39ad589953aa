//! Generated files and databases. Each is made when first needed, and kept for later runs.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use qiku::rules::{Game, Setup};
use qiku::{Database, Destination, ExportOptions, Filters, Format, IndexOptions, Style};
use rayon::prelude::*;

use crate::generate::{self, Shape};

const GAMES_PER_SEED: usize = 1_000;

pub struct Inputs {
    pub folder: PathBuf,
    games: usize,
}

fn made(path: PathBuf, make: impl FnOnce(&Path)) -> PathBuf {
    if !path.exists() {
        let unfinished = path.with_extension("unfinished");
        make(&unfinished);
        std::fs::rename(unfinished, &path).unwrap();
    }
    path
}

impl Inputs {
    pub fn new(games: usize) -> Inputs {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(games.to_string());
        std::fs::create_dir_all(&folder).unwrap();
        Inputs { folder, games }
    }

    /// The same games in any style. Annotated ones are other games, and fewer.
    pub fn file(&self, game: Game, style: &Style, annotated: bool) -> PathBuf {
        let (notation, encoding) = (style.notation_for(game), style.output_encoding().name());
        let name = format!(
            "{game}-{notation}-{encoding}{}.{}",
            if annotated { "-annotated" } else { "" },
            style.format.extension()
        );
        let some_games = |seed: &u64| {
            let mut rng = fastrand::Rng::with_seed(*seed);
            let record = |_| {
                let plies = rng.usize(30..130);
                generate::record(
                    &mut rng,
                    Setup::usual(game),
                    Shape { plies, breadth: 6, annotated },
                )
            };
            generate::write(&(0..GAMES_PER_SEED).map(record).collect::<Vec<_>>(), style)
        };
        made(self.folder.join(name), |path| {
            let mut file = File::create(path).unwrap();
            let seeds: Vec<u64> =
                (0..self.games.div_ceil(GAMES_PER_SEED * if annotated { 2 } else { 1 }) as u64)
                    .collect();
            for seeds in seeds.chunks(32) {
                file.write_all(&seeds.par_iter().map(some_games).collect::<Vec<_>>().concat())
                    .unwrap();
            }
        })
    }

    pub fn database(&self, game: Game) -> Database {
        let database = Database::create(self.folder.join(format!("{game}.db"))).unwrap();
        database
            .index(&[self.file(game, &Style::default(), false)], &IndexOptions::default(), &())
            .unwrap();
        database
    }

    pub fn xqf_folder(&self) -> PathBuf {
        made(self.folder.join("xqf"), |path| {
            let options = ExportOptions {
                style: Style { format: Format::Xqf, ..Style::default() },
                ..ExportOptions::default()
            };
            let destination = Destination::Folder { path: path.to_owned(), force: true };
            self.database(Game::Xiangqi)
                .export(&Filters::default(), &options, destination, &())
                .unwrap();
        })
    }
}

pub fn packed(plain: &Path, extension: &str) -> PathBuf {
    made(plain.with_extension(extension), |path| {
        let (mut from, to) = (File::open(plain).unwrap(), File::create(path).unwrap());
        let mut packer: Box<dyn Write> = match extension {
            "gz" => Box::new(flate2::write::GzEncoder::new(to, flate2::Compression::default())),
            "zst" => Box::new(zstd::Encoder::new(to, 3).unwrap().auto_finish()),
            _ => {
                let mut archive = zip::ZipWriter::new(to);
                archive
                    .start_file(
                        "games.pgn",
                        zip::write::SimpleFileOptions::default().large_file(true),
                    )
                    .unwrap();
                Box::new(archive)
            }
        };
        io::copy(&mut from, &mut packer).unwrap();
    })
}
