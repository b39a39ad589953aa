//! One row of the table of records, which is held against its checksum whenever it is read.

use std::borrow::Cow;

use rusqlite::types::ValueRef;

use super::row::{self, ContentColumns};
use super::{Derived, Origin, SourceId};
use crate::error::{Error, Fault, Result};
use crate::log::{Digest, Mention};
use crate::record::copies::Identity;
use crate::record::{Entry, GameId, Outcome, Parts, Record, Tags, Tree};
use crate::rules::{Fen, Game, Setup};

/// How much of each record to read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Detail {
    Moves,
    Everything,
}

/// The columns of `records` in their order, then the path of the source.
#[derive(Clone, Copy)]
pub(super) enum RecordColumn {
    Id,
    Checksum,
    Game,
    Start,
    Moves,
    Digest,
    Source,
    Member,
    Chunk,
    Place,
    Format,
    Encoding,
    Superseded,
    Result,
    Damage,
    Tags,
    Facts,
    Edited,
    Opening,
    Notes,
    TagBlock,
    Annotated,
    Path,
}

/// A row that is being read. What gives moves or a record checks the row first.
pub(crate) struct StoredGame<'a> {
    pub id: GameId,
    pub(super) row: &'a rusqlite::Row<'a>,
    pub(super) detail: Detail,
    /// The tags as JSON, if they were read and are in a block.
    pub(super) shared_tags: Option<&'a [u8]>,
    pub(super) hides_own_notes: bool,
}

impl StoredGame<'_> {
    fn damaged(&self) -> Error {
        Fault::Record(self.id).into()
    }

    /// A column of the wrong type reads as empty, which its checksum then shows.
    fn bytes(&self, field: RecordColumn) -> &[u8] {
        match (field, self.row.get_ref(field as usize)) {
            (RecordColumn::Format, Ok(ValueRef::Text([]))) => row::USUAL_FORMAT.as_bytes(),
            (RecordColumn::Encoding, Ok(ValueRef::Text([]))) => row::USUAL_ENCODING.as_bytes(),
            (_, Ok(ValueRef::Text(bytes) | ValueRef::Blob(bytes))) => bytes,
            _ => &[],
        }
    }

    fn number(&self, field: RecordColumn) -> i64 {
        if let Ok(ValueRef::Integer(number)) = self.row.get_ref(field as usize) {
            number
        } else {
            0
        }
    }

    fn text(&self, field: RecordColumn) -> Option<String> {
        let bytes = self.bytes(field);
        (!bytes.is_empty()).then(|| String::from_utf8_lossy(bytes).into_owned())
    }

    fn json<T: serde::de::DeserializeOwned>(&self, bytes: &[u8]) -> Result<Option<T>> {
        let read = |text| serde_json::from_str(text).ok();
        if bytes.is_empty() {
            Ok(None)
        } else {
            str::from_utf8(bytes).ok().and_then(read).map(Some).ok_or_else(|| self.damaged())
        }
    }

    fn content(&self) -> ContentColumns<'_> {
        ContentColumns {
            game: self.number(RecordColumn::Game),
            result: self.number(RecordColumn::Result),
            start: self.bytes(RecordColumn::Start),
            moves: self.bytes(RecordColumn::Moves),
            notes: self.bytes(RecordColumn::Notes),
            damage: self.bytes(RecordColumn::Damage),
            tags: self.tags_json(),
        }
    }

    /// If they cannot be found in their block, this is what the row itself has.
    pub(super) fn tags_json(&self) -> &[u8] {
        self.shared_tags.unwrap_or_else(|| self.bytes(RecordColumn::Tags))
    }

    /// The digest that was stored, and that of the row as it is now.
    pub fn digests(&self) -> [Digest; 2] {
        let content = self.content();
        let moves_hash = row::moves_hash(content.game, content.start, content.moves);
        [self.digest(), content.digest(moves_hash)]
    }

    pub fn is_damaged(&self) -> bool {
        !self.bytes(RecordColumn::Damage).is_empty()
    }

    pub fn digest(&self) -> Digest {
        Digest(self.number(RecordColumn::Digest))
    }

    fn verified(&self) -> Result<ContentColumns<'_>> {
        let content = self.content();
        let moves_hash = row::moves_hash(content.game, content.start, content.moves);
        let numbers = [
            RecordColumn::Id,
            RecordColumn::Source,
            RecordColumn::Chunk,
            RecordColumn::Place,
            RecordColumn::Superseded,
        ]
        .map(|field| self.number(field));
        let texts = [RecordColumn::Member, RecordColumn::Format, RecordColumn::Encoding]
            .map(|field| self.bytes(field));
        let [member, format, encoding] = texts;
        let digest = content.digest(moves_hash);
        let checksum =
            row::checksum(moves_hash, digest, numbers, [member, format, encoding, content.damage]);
        if (checksum, digest) == (self.number(RecordColumn::Checksum), self.digest()) {
            Ok(content)
        } else {
            Err(self.damaged())
        }
    }

    fn start(&self, game: i64, fen: &[u8]) -> Result<Cow<'static, Setup>> {
        let game = *Game::ALL.get(game as usize).ok_or_else(|| self.damaged())?;
        if fen.is_empty() {
            return Ok(Cow::Borrowed(Setup::usual(game)));
        }
        let fen = str::from_utf8(fen).ok().and_then(|fen| Fen::parse(fen).ok());
        Ok(Cow::Owned(fen.ok_or_else(|| self.damaged())?.setup))
    }

    /// The tree's notes with the user's among them, if the user has made any.
    fn annotated_notes(&self) -> Result<Option<&[u8]>> {
        let (stored, moves) =
            (self.bytes(RecordColumn::Annotated), self.bytes(RecordColumn::Moves));
        match stored.split_first_chunk() {
            _ if stored.is_empty() || self.hides_own_notes => Ok(None),
            Some((checksum, notes)) if *checksum == row::annotated_checksum(moves, notes) => {
                Ok(Some(notes))
            }
            _ => Err(Fault::Facts(self.id).into()),
        }
    }

    /// Loads the main line, and the rest of the tree if that was read. Gives the start.
    pub fn load_moves(&self, tree: &mut Tree) -> Result<Cow<'static, Setup>> {
        let (game, start, moves) = (
            self.number(RecordColumn::Game),
            self.bytes(RecordColumn::Start),
            self.bytes(RecordColumn::Moves),
        );
        if self.detail == Detail::Everything {
            let written = self.verified()?.notes;
            tree.load(moves, self.annotated_notes()?.unwrap_or(written));
        } else if row::moves_hash(game, start, moves) >> 32
            == self.number(RecordColumn::Checksum) as u64 >> 32
        {
            tree.load(moves, &[]);
        } else {
            return Err(self.damaged());
        }
        self.start(game, start)
    }

    /// The record as its file has it.
    pub fn written(&self) -> Result<Record> {
        let content = self.verified()?;
        let mut tree = Tree::default();
        tree.load(content.moves, content.notes);
        Ok(Record(Parts {
            tags: self.json(content.tags)?.unwrap_or_default(),
            start: self.start(content.game, content.start)?.into_owned(),
            tree,
            result: *Outcome::ALL.get(content.result as usize).ok_or_else(|| self.damaged())?,
            damage: self.json(content.damage)?,
        }))
    }

    pub fn derived(&self) -> Derived {
        let opening = self.row.get(RecordColumn::Opening as usize).unwrap_or(0);
        let [facts, edited] = [RecordColumn::Facts, RecordColumn::Edited]
            .map(|field| self.bytes(field).to_vec().into());
        let annotated = Some(self.bytes(RecordColumn::Annotated)).filter(|bytes| !bytes.is_empty());
        Derived { facts, edited, opening, annotated: annotated.map(Box::from) }
    }

    /// The edits in force.
    pub fn edits(&self) -> Result<Tags> {
        Ok(self.json(self.bytes(RecordColumn::Edited))?.unwrap_or_default())
    }

    pub fn origin(&self) -> Origin {
        Origin {
            source: SourceId(self.number(RecordColumn::Source) as u32),
            member: self.text(RecordColumn::Member).map(Into::into),
            chunk: self.number(RecordColumn::Chunk) as u32,
            place: self.number(RecordColumn::Place) as u32,
            format: self.text(RecordColumn::Format).unwrap_or_default().into(),
            encoding: self.text(RecordColumn::Encoding).unwrap_or_default().into(),
            superseded: Some(GameId(self.number(RecordColumn::Superseded) as u32))
                .filter(|id| id.0 > 0),
        }
    }

    /// The path of the source, and of the member in it.
    pub fn source(&self) -> Result<String> {
        match self.bytes(RecordColumn::Path) {
            [] => Err(Fault::LostSource(self.id).into()),
            path => Ok(super::sources::name(path, self.text(RecordColumn::Member).as_deref())),
        }
    }

    /// The record as the log names it. Of a damaged row, only the place and the digest are given.
    pub fn mention(&self) -> Mention {
        let source = self.source().unwrap_or_default();
        Mention {
            id: self.id,
            file: Mention::file_of(&source),
            index: self.number(RecordColumn::Place) as u32,
            digest: Some(self.digest()),
            identity: self.written().ok().map(|record| Identity::of(&record, &source)),
            ..Mention::default()
        }
    }

    /// The record with its edits and the user's notes.
    pub fn entry(&self) -> Result<Entry> {
        let (mut record, source) = (self.written()?, self.source()?);
        record.apply_edits(&self.edits()?, &source);
        if let Some(notes) = self.annotated_notes()? {
            record.0.tree.load(self.bytes(RecordColumn::Moves), notes);
        }
        Ok(Entry { id: self.id, source, index: self.number(RecordColumn::Place) as u32, record })
    }
}
