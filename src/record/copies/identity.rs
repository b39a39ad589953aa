//! A record reduced to what tells its game from others, so that the game can be known again once
//! the record itself is gone.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::overlap::{MainLine, share_in_order};
use super::rule::Likeness;
use super::{Details, Evidence, GameLink, Overlap, Round, StartKind, weigh};
use crate::record::name::{Aliases, Name};
use crate::record::{Date, FactOrigin, Facts, Outcome, Record};
use crate::rules::{Fen, Game, Move, Setup};

/// The log stores this, so its fields and their order are a stored format. It holds texts and not
/// their hashes, so that a later qiku can compare them by its own rules.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Identity {
    game: Game,
    /// A FEN, unless it is the usual start.
    start: Option<String>,
    /// The main line, as the table of records has it.
    #[serde(serialize_with = "write_bytes", deserialize_with = "read_bytes")]
    moves: Vec<u8>,
    players: [Option<String>; 2],
    /// As [`Date::number`], or 0.
    date: u32,
    result: Outcome,
    round: Option<String>,
    link: Option<String>,
    event: Option<String>,
    title: Option<String>,
    is_untitled: bool,
    notes: u32,
}

fn write_bytes<S: Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
    if serializer.is_human_readable() {
        hex::serialize(bytes, serializer)
    } else {
        bytes.serialize(serializer)
    }
}

fn read_bytes<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<u8>, D::Error> {
    if deserializer.is_human_readable() {
        hex::deserialize(deserializer)
    } else {
        Vec::deserialize(deserializer)
    }
}

impl Identity {
    /// Of a record that was read from the file or archive member at `source`.
    pub fn of(record: &Record, source: &str) -> Identity {
        let (facts, owned) =
            (Facts::of(record, source), |text: Option<&str>| text.map(str::to_owned));
        let mut moves = Vec::new();
        record.tree.write_main_line(&mut moves);
        Identity {
            game: record.game(),
            start: (!record.start.is_usual()).then(|| record.start.to_string()),
            moves,
            players: facts.players.map(owned),
            date: facts.date.map_or(0, Date::number),
            result: facts.result,
            round: owned(record.tags.known("Round")),
            link: owned(GameLink::text_in(&record.tags)),
            event: owned(facts.event),
            title: owned(facts.title),
            is_untitled: facts.origins.title == FactOrigin::FileName,
            notes: Details::notes_hash(&record.tree),
        }
    }

    /// As [`Facts::caption`].
    pub fn caption(&self) -> String {
        let facts = Facts {
            players: self.players.each_ref().map(Option::as_deref),
            date: Date::from_number(self.date),
            event: self.event.as_deref(),
            title: self.title.as_deref(),
            ..Facts::default()
        };
        facts.caption()
    }
}

/// An [`Identity`] that is ready to be compared with others.
pub(crate) struct Profile {
    pub start: Setup,
    pub moves: Vec<Move>,
    pub names: [Name; 2],
    pub details: Details,
}

impl Profile {
    /// `None` if its start is no FEN, as in a saved file that was edited by hand.
    pub fn new(identity: &Identity, aliases: &Aliases) -> Option<Profile> {
        let start = match &identity.start {
            Some(fen) => Fen::parse(fen).ok()?.setup,
            None => Setup::usual(identity.game).clone(),
        };
        let moves = identity.moves.as_chunks().0.iter();
        let moves: Vec<Move> =
            moves.map(|&bits| Move::from_bits(u16::from_be_bytes(bits))).collect();
        let (event, title) = (identity.event.as_deref(), identity.title.as_deref());
        let details = Details {
            plies: moves.len() as u32,
            start: StartKind::of(&start),
            date: Date::from_number(identity.date),
            result: identity.result,
            round: identity.round.as_deref().map(Round::parse).unwrap_or_default(),
            link: identity.link.as_deref().and_then(GameLink::parse).unwrap_or_default(),
            event: Details::text_hash(event),
            title: Details::text_hash(title.or(event)),
            is_untitled: identity.is_untitled,
            notes: identity.notes,
        };
        let name =
            |spelling: &Option<String>| aliases.resolve(spelling.as_deref().unwrap_or_default());
        Some(Profile { start, moves, names: identity.players.each_ref().map(name), details })
    }

    fn main_line(&self) -> MainLine<'_> {
        (&self.start, &self.moves)
    }

    /// Whether the rule for copies takes the two for one game.
    pub fn is_same_game(&self, other: &Profile) -> bool {
        let [own, theirs] =
            [self, other].map(|one| Evidence { names: one.names.each_ref(), details: one.details });
        Overlap::of(self.main_line(), other.main_line())
            .is_some_and(|(overlap, _)| weigh(&own, &theirs, overlap).is_some())
    }

    /// Whether another record says all that this one does, as when a program has saved it in its
    /// own spelling.
    pub fn is_respelt_as(&self, new: &Profile) -> bool {
        let (own, theirs) = (&self.details, &new.details);
        self.moves == new.moves
            && (own.date, own.result, own.round) == (theirs.date, theirs.result, theirs.round)
            && [0, theirs.event].contains(&own.event)
            && [0, theirs.notes].contains(&own.notes)
            && (0..2).all(|side| {
                !self.names[side].is_known() || self.names[side].agrees_with(&new.names[side])
            })
            && self.is_same_game(new)
    }

    /// Whether a record that has taken this one's place in a file is its correction, although the
    /// two differ too much to be copies. Either the moves or the tags must have stayed.
    pub fn is_corrected_by(&self, new: &Profile) -> bool {
        let (own, theirs) = (&self.details, &new.details);
        if (&self.start.board, self.start.turn) != (&new.start.board, new.start.turn)
            || own.link.differs_from(theirs.link)
        {
            return false;
        }
        let is_other_player = |side: usize| {
            matches!(
                Likeness::of(&self.names[side], &new.names[side]),
                Likeness::Different | Likeness::Similar
            )
        };
        let changes = [
            is_other_player(0),
            is_other_player(1),
            own.has_other_date_than(theirs),
            own.round.differs_from(theirs.round),
        ];
        let changes = changes.into_iter().filter(|&has_changed| has_changed).count();
        if self.moves == new.moves {
            return changes <= 1;
        }
        let has_same_tags = changes == 0
            && (own.event, own.title) == (theirs.event, theirs.title)
            && !own.has_other_result_than(theirs);
        let most_moves = self.moves.len().max(new.moves.len()) / 2 + 1;
        has_same_tags && share_in_order(&self.moves, &new.moves, most_moves)
    }
}
