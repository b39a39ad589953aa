//! Takes the pieces of each file in turn, and stores what the database does not have yet.

use super::batch::{Batch, Prepared};
use super::renames::Renames;
use super::survey::{self, Survey};
use super::{IndexOptions, READER};
use crate::error::Result;
use crate::format::FileType;
use crate::record::{GameId, Problem};
use crate::source::{Event, Input, Piece, source_name};
use crate::store::{Detail, FindingKind, KnownPiece, Origin, Row, Source, SourceId, Stray, Writer};

pub(super) struct Run<'a> {
    writer: &'a mut Writer,
    survey: &'a mut Survey,
    options: &'a IndexOptions,
    batch: Batch,
    renames: Renames,
    last_source: SourceId,
    file: Option<OpenFile>,
}

/// The file whose pieces are coming in.
struct OpenFile {
    source: Source,
    /// How many of its pieces have come.
    pieces: usize,
    member: Option<String>,
    is_new: bool,
    is_moved: bool,
    /// Its earlier reading is out of date even where the bytes are the same.
    is_reread: bool,
    /// A piece has differed from the earlier reading, so every one from there on is taken in.
    has_diverged: bool,
}

impl<'a> Run<'a> {
    pub fn new(
        writer: &'a mut Writer,
        survey: &'a mut Survey,
        options: &'a IndexOptions,
    ) -> Result<Run<'a>> {
        let last_source = writer.last_source()?;
        let (batch, renames) = (Batch::default(), Renames::new(last_source));
        Ok(Run { writer, survey, options, batch, renames, last_source, file: None })
    }

    pub fn games(&self) -> u64 {
        self.survey.ledger.intake.games
    }

    pub fn take(&mut self, input: &Input, event: Event<Prepared>) -> Result<()> {
        let first = if let Event::Piece(piece) = &event { Some(piece) } else { None };
        let mut file = self.file.take().map_or_else(|| self.open(input, first), Ok)?;
        match event {
            Event::Piece(piece) => {
                self.take_piece(&mut file, input, piece)?;
                if self.batch.is_full() {
                    self.writer.put_source(&file.source)?;
                    self.batch.commit(self.writer)?;
                }
                self.file = Some(file);
                Ok(())
            }
            Event::End => self.close(file, input),
            Event::Unreadable(cause) => {
                self.survey.ledger.end_file();
                self.survey.ledger.count_unreadable(&input.path, &cause);
                if file.has_diverged { self.writer.put_source(&file.source) } else { Ok(()) }
            }
        }
    }

    /// Commits the last batch.
    pub fn finish(mut self) -> Result<()> {
        self.batch.commit(self.writer)
    }

    fn open(&mut self, input: &Input, first: Option<&Piece<Prepared>>) -> Result<OpenFile> {
        let (first_digest, is_archive) =
            first.map_or((0, false), |piece| (piece.digest, piece.member.is_some()));
        let mut path = input.path.as_os_str().as_encoded_bytes().to_vec();
        let mut known = self.survey.known.pop_front().flatten();
        let mut is_moved = false;
        if !input.is_file {
            // Each different stream is a source of its own, so that one never displaces another.
            path.extend(format!("\0{first_digest:016x}").bytes());
            known = self.writer.source_at(&path)?;
        } else if known.is_none() {
            known = self.renames.claim(self.writer, input, first_digest, is_archive)?;
            is_moved = known.is_some();
        }
        let is_reread =
            known.as_ref().is_some_and(|source| !survey::is_current(source, self.options));
        let is_new = known.is_none();
        let mut source = known.unwrap_or_else(|| {
            self.last_source.0 += 1;
            Source { id: self.last_source, ..Source::default() }
        });
        if is_moved {
            self.survey.unseen.remove(&source.id);
            self.survey.seen.insert(source.id);
        }
        if is_new || is_reread {
            source.encoding = input.encoding.map(|encoding| encoding.name().to_owned());
        }
        (source.path, source.size, source.modified, source.reader) =
            (path, input.size, None, READER);
        Ok(OpenFile {
            source,
            pieces: 0,
            member: None,
            is_new,
            is_moved,
            is_reread,
            has_diverged: is_new,
        })
    }

    /// Marks the records of the pieces that have not come again. Each loses its mark if it is
    /// found further on, so a stopped run and a finished one leave the same kind of state.
    fn diverge(&mut self, file: &mut OpenFile) -> Result<()> {
        let source = &mut file.source;
        if file.pieces < source.pieces.len() {
            let mut strays = Vec::new();
            self.writer.for_each_in(source.spans.iter().cloned(), Detail::Everything, |game| {
                let (its_source, piece) = game.piece()?;
                if its_source == source.id && piece as usize >= file.pieces {
                    let piece_digest =
                        source.pieces.get(piece as usize).map_or(0, |piece| piece.digest);
                    let stray =
                        Stray { record: game.id, piece_digest, is_outdated: file.is_reread };
                    strays.push((stray, Row::of(&game.record()?).digest()));
                }
                Ok(())
            })?;
            strays
                .into_iter()
                .try_for_each(|(stray, digest)| self.writer.add_stray(source.id, stray, digest))?;
        }
        self.writer.delete_findings_from(source.id, file.pieces as u32)?;
        source.pieces.truncate(file.pieces);
        file.has_diverged = true;
        Ok(())
    }

    fn origin(file: &OpenFile, piece: usize, place: u32, file_type: FileType) -> Origin {
        Origin {
            source: file.source.id,
            member: file.member.clone(),
            piece: piece as u32,
            place,
            file_type,
        }
    }

    fn end_member(&mut self, file: &OpenFile) -> Result<()> {
        let Some(reason) = self.survey.ledger.end_file() else { return Ok(()) };
        let origin = Run::origin(file, file.pieces.saturating_sub(1), 0, FileType::NONE);
        self.writer.add_finding(&origin, None, FindingKind::Skipped, &Problem::new(reason))
    }

    fn take_piece(
        &mut self,
        file: &mut OpenFile,
        input: &Input,
        piece: Piece<Prepared>,
    ) -> Result<()> {
        if piece.is_first {
            self.end_member(file)?;
        }
        file.member = piece.member;
        if !file.has_diverged {
            match file
                .source
                .pieces
                .get(file.pieces)
                .filter(|known| known.digest == piece.digest && !file.is_reread)
            {
                Some(known) => {
                    self.survey.ledger.place += known.games;
                    file.pieces += 1;
                    return Ok(());
                }
                None => self.diverge(file)?,
            }
        }
        let first_place = self.survey.ledger.place;
        for (finding, file_type) in piece.findings {
            let (game, kind, problems) = self.survey.ledger.open(finding);
            let id = match game {
                Some((game, place)) => Some(self.take_game(
                    file,
                    game,
                    Run::origin(file, file.pieces, place, file_type),
                )?),
                None => None,
            };
            for problem in problems {
                self.writer.add_finding(
                    &Run::origin(file, file.pieces, 0, file_type),
                    id,
                    kind,
                    &problem,
                )?;
                self.survey.ledger.count_problem(
                    || source_name(&input.path, file.member.as_deref()),
                    kind,
                    id,
                    problem,
                );
            }
        }
        file.source.pieces.push(KnownPiece {
            digest: piece.digest,
            games: self.survey.ledger.place - first_place,
        });
        file.pieces += 1;
        Ok(())
    }

    fn take_game(&mut self, file: &mut OpenFile, game: Prepared, origin: Origin) -> Result<GameId> {
        if !file.is_new
            && let Some(id) = self.writer.claim_stray(file.source.id, game.row.digest())?
        {
            self.writer.relocate_record(id, &origin)?;
            self.writer.delete_findings_of(id)?;
            return Ok(id);
        }
        let id = self.writer.next_id()?;
        match file.source.spans.last_mut() {
            Some(span) if span.end().0 + 1 == id.0 => *span = *span.start()..=id,
            _ => file.source.spans.push(id..=id),
        }
        self.survey.ledger.count_game(origin.file_type, game.is_damaged);
        self.batch.push(id, game, origin);
        Ok(id)
    }

    fn close(&mut self, mut file: OpenFile, input: &Input) -> Result<()> {
        self.end_member(&file)?;
        if !file.has_diverged && file.pieces < file.source.pieces.len() {
            self.diverge(&mut file)?;
        }
        let intake = &mut self.survey.ledger.intake;
        intake.unchanged += u64::from(!file.has_diverged);
        intake.moved += u64::from(file.is_moved && !file.has_diverged);
        file.source.modified = Some(input.modified);
        self.writer.put_source(&file.source)
    }
}
