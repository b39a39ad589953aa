//! The log as lines of JSON, a line for each target of an action, or for an action that has none.

use std::io::BufRead;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::{Action, ChangeId, Exclusion, LoggedAction, Mention};

#[derive(Serialize, Deserialize)]
struct SavedLine {
    /// The lines of one action have the same number and time.
    number: ChangeId,
    time: i64,
    action: Action,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    keeps_out: Option<Exclusion>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    game: Option<Mention>,
}

/// A line that qiku 0.2.0 wrote. It saved what was in force, with no times.
#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case")]
enum UntimedLine {
    Set { tag: String, to: String, game: HashedGame },
    JoinCopies { game: HashedGame, other: HashedGame },
    SplitCopy { game: HashedGame },
    JoinPlayers { name: String, person: String },
    SplitPlayer { name: String },
    RejectJoin { name: String, other: String },
}

#[derive(Deserialize)]
struct HashedGame {
    #[serde(with = "hex")]
    line: [u8; 8],
    #[serde(with = "hex")]
    tags: [u8; 8],
    file: String,
    index: u32,
}

/// An action that is still to be put into a log.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SavedAction {
    pub time: i64,
    pub action: Action,
    pub games: Vec<(Mention, Exclusion)>,
}

impl From<HashedGame> for Mention {
    fn from(HashedGame { line, tags, file, index }: HashedGame) -> Mention {
        let hashes = Some([line, tags].map(u64::from_be_bytes));
        Mention { file, index, hashes, ..Mention::default() }
    }
}

impl From<UntimedLine> for SavedAction {
    fn from(line: UntimedLine) -> SavedAction {
        let (action, games) = match line {
            UntimedLine::Set { tag, to, game } => (Action::edit(vec![(tag, to)]), vec![game]),
            UntimedLine::JoinCopies { game, other } => (Action::JOIN_COPIES, vec![game, other]),
            UntimedLine::SplitCopy { game } => (Action::SPLIT_COPY, vec![game]),
            UntimedLine::JoinPlayers { name, person } => {
                (Action::JoinPlayers { pairs: vec![[person, name]] }, Vec::new())
            }
            UntimedLine::SplitPlayer { name } => {
                (Action::SplitPlayer { name, was_joined: false }, Vec::new())
            }
            UntimedLine::RejectJoin { name, other } => {
                (Action::RejectJoins { pairs: vec![[name, other]] }, Vec::new())
            }
        };
        let games = games.into_iter().map(|game| (game.into(), Exclusion::Nothing)).collect();
        SavedAction { time: 0, action, games }
    }
}

/// One line, without its line end.
pub(crate) fn line(logged: &LoggedAction, game: Option<(Mention, Exclusion)>) -> String {
    let (game, exclusion) = game.unzip();
    let line = SavedLine {
        number: logged.id,
        time: logged.time,
        action: logged.action.clone(),
        keeps_out: exclusion.filter(|_| logged.action.deletes()),
        game,
    };
    serde_json::to_string(&line).expect("a line is plain text and numbers")
}

/// Gathers lines into actions.
#[derive(Default)]
pub(crate) struct SavedActions {
    pub actions: Vec<SavedAction>,
    /// The number on the line before.
    number: Option<ChangeId>,
    /// Where in `actions` each untimed edit is, so that one value for many games is one action.
    edits: HashMap<Vec<(String, String)>, usize>,
    /// For each game with such edits, the place of its last.
    last_edits: HashMap<(Option<[u64; 2]>, u32), usize>,
}

/// A line of a saved file that cannot be read, numbered from 1.
pub(crate) struct MalformedLine {
    pub line: usize,
    pub cause: String,
}

impl SavedActions {
    pub fn read(saved: impl BufRead) -> Result<Vec<SavedAction>, MalformedLine> {
        let mut gathered = SavedActions::default();
        for (line, text) in (1..).zip(saved.lines()) {
            let malformed = |cause: String| MalformedLine { line, cause };
            let text = text.map_err(|error| malformed(error.to_string()))?;
            gathered.add_line(&text).map_err(|error| malformed(error.to_string()))?;
        }
        Ok(gathered.actions)
    }

    pub fn add_line(&mut self, text: &str) -> serde_json::Result<()> {
        let text = text.trim_start_matches('\u{feff}').trim();
        if text.is_empty() {
            return Ok(());
        }
        let fields: serde_json::Value = serde_json::from_str(text)?;
        if fields.get("do").is_some() {
            self.add_untimed(UntimedLine::deserialize(fields)?.into());
            return Ok(());
        }
        let SavedLine { number, time, action, keeps_out, game } = SavedLine::deserialize(fields)?;
        if game.is_none() && !action.has_no_targets() {
            return Err(serde::de::Error::missing_field("game"));
        }
        let games = Vec::from_iter(game.map(|game| (game, keeps_out.unwrap_or_default())));
        let has_same_number = self.number.replace(number) == Some(number);
        match self.actions.last_mut() {
            Some(last) if has_same_number && (last.time, &last.action) == (time, &action) => {
                last.games.extend(games);
            }
            _ => self.actions.push(SavedAction { time, action, games }),
        }
        Ok(())
    }

    fn add_untimed(&mut self, saved: SavedAction) {
        self.number = None;
        let (Action::Edit { tags, .. }, [(game, _)]) = (&saved.action, &saved.games[..]) else {
            return self.actions.push(saved);
        };
        // An edit may join an earlier action only if that keeps it after the game's other edits.
        let last_edit = self.last_edits.entry((game.hashes, game.index)).or_default();
        let earlier = self.edits.get(tags).copied().filter(|place| *place >= *last_edit);
        *last_edit = earlier.unwrap_or(self.actions.len());
        self.edits.insert(tags.clone(), *last_edit);
        match earlier {
            Some(place) => self.actions[place].games.extend(saved.games),
            None => self.actions.push(saved),
        }
    }
}
