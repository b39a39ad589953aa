//! Times every feature through the command line and through the library, on generated games.
//!
//! `cargo bench -- [--games N] [--only WORD] [PATH...]`. Each path is timed as one more input.

mod commands;
#[path = "../../tests/suite/generate.rs"]
mod generate;
mod inputs;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use clap::Parser;
use qiku::notation::Notation;
use qiku::rules::Game;
use qiku::{Database, Destination, ExportOptions, Filters, Format, IndexOptions, Rows, Style};
use strum::VariantArray;

use self::inputs::Inputs;

#[derive(Parser)]
struct Options {
    /// How many games of each kind to generate
    #[arg(long, default_value_t = 50_000)]
    games: usize,
    /// Time only the features whose names hold this
    #[arg(long, default_value = "")]
    only: String,
    #[arg(long, default_value_t = 3)]
    runs: usize,
    paths: Vec<PathBuf>,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

/// The filters among some arguments. One that has no value is a switch.
fn filters(arguments: &str) -> Filters {
    let options =
        arguments.split("|--").skip(1).map(|option| option.split_once('|').unwrap_or((option, "")));
    let mut typed = options.filter_map(|(name, text)| Some((name.parse().ok()?, text)));
    typed.try_fold(Filters::default(), |all, (field, text)| all.with(field, text)).unwrap()
}

struct Timing {
    kind: &'static str,
    name: String,
    /// Seconds through the command line and through the library.
    seconds: [f64; 2],
    plies: u64,
    bytes: u64,
}

struct Bench {
    options: Options,
    inputs: Inputs,
    timings: Vec<Timing>,
}

/// The arguments are parted by `|`, so that one may hold spaces.
fn qiku(database: &Path, arguments: &str) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_qiku"));
    command.args(arguments.split('|').filter(|word| !word.is_empty())).arg("--db").arg(database);
    assert!(
        command.stdout(Stdio::null()).stderr(Stdio::null()).status().unwrap().success(),
        "{arguments}"
    );
}

fn size(path: &Path) -> u64 {
    let files = walkdir::WalkDir::new(path)
        .into_iter()
        .flatten()
        .filter(|entry| entry.file_type().is_file());
    files.map(|file| file.metadata().unwrap().len()).sum()
}

impl Bench {
    fn wants(&self, kind: &str, name: &str) -> bool {
        format!("{kind} {name}").contains(&self.options.only)
    }

    /// The best of several runs, each after `prepare`.
    fn time(&self, prepare: impl Fn(), work: impl Fn()) -> f64 {
        let run = |_| {
            prepare();
            let started = Instant::now();
            work();
            started.elapsed().as_secs_f64()
        };
        (0..self.options.runs).map(run).fold(f64::MAX, f64::min)
    }

    fn index(&mut self, name: &str, make: impl FnOnce(&Inputs) -> PathBuf) {
        if !self.wants("index", name) {
            return;
        }
        let (input, database) = (make(&self.inputs), self.inputs.folder.join("index.db"));
        let clear = || _ = std::fs::remove_file(&database);
        let arguments = format!("index|{}", input.display());
        let index = || {
            drop(
                Database::create(&database)
                    .unwrap()
                    .index(std::slice::from_ref(&input), &IndexOptions::default(), &())
                    .unwrap(),
            )
        };
        let seconds = [self.time(clear, || qiku(&database, &arguments)), self.time(clear, index)];
        self.note(
            "index",
            name.to_owned(),
            seconds,
            &Database::open(&database).unwrap(),
            size(&input),
        );
    }

    fn note(
        &mut self,
        kind: &'static str,
        name: String,
        seconds: [f64; 2],
        of: &Database,
        bytes: u64,
    ) {
        self.timings.push(Timing { kind, name, seconds, plies: of.stats().unwrap().plies, bytes });
    }

    fn on_database(
        &mut self,
        kind: &'static str,
        game: Game,
        arguments: &str,
        call: impl Fn(&Database),
    ) {
        let name = format!("{game}: {}", arguments.replace('|', " ").trim_end());
        if self.wants(kind, &name) {
            let database = self.inputs.database(game);
            let seconds = [
                self.time(|| (), || qiku(database.path(), arguments)),
                self.time(|| (), || call(&database)),
            ];
            self.note(kind, name, seconds, &database, 0);
        }
    }

    fn query(&mut self, kind: &'static str, game: Game, arguments: &str) {
        let filters = filters(arguments);
        self.on_database(kind, game, arguments, |database| {
            match arguments.starts_with("explore") {
                true => drop(database.explore(&filters).unwrap()),
                false => _ = database.count(&filters).unwrap(),
            }
        });
    }

    fn export(&mut self, game: Game, style: Style) {
        let (format, notation, encoding) =
            (style.format, style.notation_for(game), style.output_encoding().name());
        let rows = style.rows;
        let chosen = format!(
            "--format|{format}|--notation|{notation}|--rows|{rows}|--output-encoding|{encoding}"
        );
        let options = ExportOptions { style, ..ExportOptions::default() };
        let kind = if options.style.rows == Rows::Games { "export" } else { "training rows" };
        self.on_database(kind, game, &format!("export|{chosen}"), |database| {
            database
                .export(
                    &Filters::default(),
                    &options,
                    Destination::Stream(&mut std::io::sink()),
                    &(),
                )
                .unwrap();
        });
    }

    fn print(mut self) {
        let cost = |timing: &Timing| timing.seconds[0] * 1e9 / timing.plies.max(1) as f64;
        self.timings
            .sort_by(|one, other| one.kind.cmp(other.kind).then(cost(one).total_cmp(&cost(other))));
        for timings in self.timings.chunk_by(|one, next| one.kind == next.kind) {
            println!("\n{}\n command  library   ns/ply  x best    MB/s", timings[0].kind);
            for timing in timings {
                let [command, library] = timing.seconds.map(|seconds| seconds * 1e3);
                let rate = if timing.bytes > 0 {
                    format!("{:.0}", timing.bytes as f64 / command / 1e3)
                } else {
                    String::new()
                };
                let ratio = cost(timing) / cost(&timings[0]);
                println!(
                    "{command:6.1}ms {library:6.1}ms {:8.2} {ratio:7.1} {rate:>7}  {}",
                    cost(timing),
                    timing.name
                );
            }
        }
    }
}

fn time_readers(bench: &mut Bench, game: Game) {
    for &notation in Notation::VARIANTS.iter().filter(|notation| notation.fits(game)) {
        let style = Style { notation: Some(notation), ..Style::default() };
        bench.index(&format!("{game}: pgn in {notation}"), |inputs| {
            inputs.file(game, &style, false)
        });
    }
    let usual = |inputs: &Inputs| inputs.file(game, &Style::default(), false);
    bench.index(&format!("{game}: pgn, annotated"), |inputs| {
        inputs.file(game, &Style::default(), true)
    });
    for packing in ["zip", "gz", "zst"] {
        bench.index(&format!("{game}: pgn in {packing}"), |inputs| {
            inputs::packed(&usual(inputs), packing)
        });
    }
    for format in [Format::Text, Format::Jsonl] {
        bench.index(&format!("{game}: {format}"), |inputs| {
            inputs.file(game, &Style { format, ..Style::default() }, false)
        });
    }
    if game == Game::Xiangqi {
        let [gbk, big5] = [encoding_rs::GBK, encoding_rs::BIG5].map(Some);
        let styles = [
            ("pgn in GBK", Style { encoding: gbk, ..Style::default() }),
            ("pgn in Big5", Style { encoding: big5, ..Style::default() }),
            (
                "ICCS with GBK names",
                Style { encoding: gbk, notation: Some(Notation::Iccs), ..Style::default() },
            ),
            ("dhtmlxq", Style { format: Format::Dhtmlxq, ..Style::default() }),
        ];
        styles.iter().for_each(|(name, style)| {
            bench.index(&format!("{game}: {name}"), |inputs| inputs.file(game, style, false))
        });
        bench.index("xiangqi: xqf, a file for each game", Inputs::xqf_folder);
    }
}

fn time_queries(bench: &mut Bench, game: Game) {
    let [moves, sequence, pattern, material] = match game {
        Game::Xiangqi => ["a0a1 a6a5", "车二平三 炮９退１", "Ce2 nc7", "KAABBNRCP* v KAABBNRCP*"],
        Game::Chess => ["a3 a6", "Bxh7+ Kxh7", "Nd5 Pe4 pd6", "KRRBNP* v KRRBNP*"],
    };
    let by_index = [
        format!("--moves|{moves}"),
        format!("--moves|{moves}|--mirror|--either-colour|--variations"),
        format!("--line|{moves}"),
    ];
    let by_columns = [
        "--player|Cedar",
        "--player|Song Bo",
        "--event|ted 2",
        "--from|1993|--min-elo|2300|--opening|B",
        "--unique",
        "--max-elo|2300|--speed|blitz|--speed|rapid",
        "--player|Cedar|--player|Song Bo|--not-player|Ash",
    ];
    for filter in by_index.iter().map(String::as_str).chain(by_columns) {
        bench.query("look-up", game, &format!("search|--count|{filter}"));
    }
    ["", "|--player|Cedar", &format!("|--moves|{moves}")]
        .iter()
        .for_each(|filter| bench.query("look-up", game, &format!("explore{filter}")));
    let scans = [
        ("sequence", sequence),
        ("pattern", pattern),
        ("material", material),
        ("tag", "Event=2"),
        ("tag", "BlackElo>=2300"),
        ("pattern", "!Pc? .e4"),
        ("pattern", "Pe4|--lasting|6"),
        ("comment", "good"),
        ("source", "pgn"),
        ("theme", "double-check"),
        ("mate-in", "2"),
        ("sequence", "?1?2"),
        ("moves", &format!("{moves}|--near|3")),
        ("pattern", "Pe4|--then|e4e5|--within|4"),
        ("not", "event=2"),
    ];
    scans.iter().for_each(|(name, text)| {
        bench.query("scan", game, &format!("search|--count|--{name}|{text}"))
    });
    bench.query("scan", game, "search|--count|--mate");
}

fn time_writers(bench: &mut Bench, game: Game) {
    for &notation in Notation::VARIANTS.iter().filter(|notation| notation.fits(game)) {
        bench.export(game, Style { notation: Some(notation), ..Style::default() });
    }
    for format in [Format::Text, Format::Jsonl, Format::Csv, Format::Parquet] {
        bench.export(game, Style { format, ..Style::default() });
        if format.is_table() {
            bench.export(game, Style { format, rows: Rows::Positions, ..Style::default() });
        }
    }
    if game == Game::Xiangqi {
        bench.export(game, Style { format: Format::Dhtmlxq, ..Style::default() });
        [encoding_rs::GBK, encoding_rs::BIG5]
            .into_iter()
            .for_each(|to| bench.export(game, Style { encoding: Some(to), ..Style::default() }));
    }
    if bench.wants("convert", "") {
        let paths = [bench.inputs.file(game, &Style::default(), false)];
        for options in ["", "|--min-elo|2600", "|--material|KR v K"] {
            bench.on_database(
                "convert",
                game,
                &format!("convert|{}{options}", paths[0].display()),
                |_| {
                    let sink = Destination::Stream(&mut std::io::sink());
                    qiku::convert(
                        &paths,
                        None,
                        &filters(options),
                        &ExportOptions::default(),
                        sink,
                        &(),
                    )
                    .unwrap();
                },
            );
        }
    }
}

fn main() {
    let options = Options::parse();
    let mut bench = Bench { inputs: Inputs::new(options.games), options, timings: Vec::new() };
    for game in Game::ALL {
        time_readers(&mut bench, game);
        time_queries(&mut bench, game);
        commands::time(&mut bench, game);
        time_writers(&mut bench, game);
    }
    bench.index("one small file, where start-up is all", |_| {
        "sample_data/xiangqi/classic-big5.pgn".into()
    });
    for path in bench.options.paths.clone() {
        bench.index(&path.display().to_string(), |_| path);
    }
    bench.print();
}
