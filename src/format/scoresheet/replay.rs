//! Plays a scoresheet's items on a board, in one dialect.

use super::sheet::{Fault, Item, Kind, MAX_FAULTS, Scoresheet, line_moves};
use crate::format::scan;
use crate::notation::{Dialect, MoveError, Written};
use crate::record::{Cursor, Problem, Step, Tree};
use crate::rules::{Game, Move, Position, Rules, Side};

/// How many characters of the words at fault a problem quotes.
const MAX_QUOTED: usize = 40;

/// What came of playing a score.
#[derive(Debug, Default)]
pub(super) struct ReplayedScore {
    pub tree: Tree,
    pub faults: Vec<Fault>,
    /// Whether some move has no meaning at all in the dialect.
    pub is_foreign: bool,
}

impl ReplayedScore {
    /// How far the game got, to be compared with another attempt: the main line counts first.
    pub fn plies(&self) -> (usize, u32) {
        (self.tree.main_line().len(), self.tree.variation_plies())
    }

    /// A scoresheet of which nothing is played. Its text is kept as comments.
    pub fn none(sheet: &Scoresheet, text: &str) -> ReplayedScore {
        let mut played = ReplayedScore::default();
        let unread = sheet.items.iter().position(|item| item.kind != Kind::Comment);
        let (comments, unread) = sheet.items.split_at(unread.unwrap_or(sheet.items.len()));
        for item in comments {
            played.comment(&text[item.span()]);
        }
        played.keep_unread(text, unread);
        played
    }

    #[inline(never)]
    fn comment(&mut self, text: &str) {
        let text = text.strip_prefix(' ').unwrap_or(text);
        let text = text.strip_suffix(' ').unwrap_or(text);
        if matches!(text.as_bytes(), [b'!'..=b'~', .., b'!'..=b'~'])
            && scan::find([b'\r'], text.as_bytes()).is_none()
        {
            self.tree.push_comment(text);
        } else {
            self.untidy_comment(text.trim());
        }
    }

    #[inline(never)]
    fn untidy_comment(&mut self, text: &str) {
        if text.contains('\r') {
            self.tree.push_comment(&text.replace("\r\n", "\n").replace('\r', "\n"));
        } else if !text.is_empty() {
            self.tree.push_comment(text);
        }
    }

    /// Keeps the text of these items as a comment.
    fn keep_unread(&mut self, text: &str, items: &[Item]) {
        let start = items.iter().map(|item| item.span().start).min();
        let Some((start, end)) = start.zip(items.iter().map(|item| item.span().end).max()) else {
            return;
        };
        let has_brace = text[end..].starts_with('}') && text[start..end].contains('{');
        self.comment(&text[start..end + usize::from(has_brace)]);
    }

    fn fault(&mut self, error: MoveError, item: Item, text: &str, ply: u32) {
        if self.faults.len() < MAX_FAULTS {
            let word = text[item.span()].split_whitespace().next().unwrap_or_default();
            let quoted: String = word.chars().take(MAX_QUOTED).collect();
            let problem = Problem { ply: Some(ply), ..Problem::new(error).quoting(&quoted) };
            self.faults.push(Fault { offset: item.span().start, problem });
        }
    }
}

struct ScoreReplayer<'a, R> {
    items: &'a [Item],
    text: &'a str,
    dialect: Dialect,
    cursor: Cursor<R>,
    /// Where each line that is open ends among the items.
    ends: Vec<usize>,
    /// Which sides have been seen to write their own kind of numeral.
    keeps_numerals: [bool; 2],
    played: ReplayedScore,
}

pub(super) fn play(
    sheet: &Scoresheet,
    text: &str,
    start: Position,
    dialect: Dialect,
) -> ReplayedScore {
    // Choosing the game once, and not at every move, lets the compiler drop the other from the loop.
    match start {
        Position::Xiangqi(start) => play_from(sheet, text, start, dialect),
        Position::Chess(start) => play_from(sheet, text, start, dialect),
    }
}

#[inline(never)]
fn play_from(sheet: &Scoresheet, text: &str, start: impl Rules, dialect: Dialect) -> ReplayedScore {
    let mut player = ScoreReplayer {
        items: &sheet.items,
        text,
        dialect,
        cursor: Cursor::new(start, sheet.has_variations),
        ends: Vec::new(),
        keeps_numerals: [false; 2],
        played: ReplayedScore { tree: Tree::spare(sheet.moves), ..ReplayedScore::default() },
    };
    if let [first, .., last] = &sheet.items[..]
        && sheet.items.len() > sheet.moves
    {
        player.played.tree.reserve_notes(last.span().end.saturating_sub(first.span().start));
    }
    let mut at = 0;
    while at < sheet.items.len() {
        at = player.take(at, &sheet.items[at], dialect);
    }
    player.played
}

impl<R: Rules> ScoreReplayer<'_, R> {
    /// Takes one item, or more after a fault, and says which is next. The item and the dialect are
    /// passed in, or each would be fetched again at every move.
    #[inline(always)]
    fn take(&mut self, at: usize, item: &Item, dialect: Dialect) -> usize {
        let written = match &item.kind {
            Kind::Move(written) => written,
            // Online games have one after every move.
            Kind::Comment => {
                self.played.comment(&self.text[item.span()]);
                return at + 1;
            }
            _ => return self.take_note(at),
        };
        match self.resolve(dialect, self.cursor.now(), written, at) {
            Ok(played) => self.play(written, played),
            Err(error) => return self.end_line(at, error),
        }
        at + 1
    }

    #[inline(always)]
    fn play(&mut self, written: &Written, played: Move) {
        if let Some(side) = self.numerals(written) {
            self.keeps_numerals[side as usize] |= side == self.cursor.now().turn();
        }
        self.cursor.advance(|position| position.play(played));
        self.played.tree.push_move(played);
    }

    /// As [`ScoreReplayer::take`], for anything but a move.
    #[inline(never)]
    fn take_note(&mut self, at: usize) -> usize {
        let item = &self.items[at];
        match item.kind {
            Kind::Garbled(error) => return self.end_line(at, error),
            Kind::GarbledIfBlackToMove(error) if self.is_blacks_move_due() => {
                return self.end_line(at, error);
            }
            Kind::GarbledIfBlackToMove(MoveError::Missing) | Kind::Move(_) => (),
            Kind::Open(length) => return self.open(at, at + length as usize),
            Kind::Close => {
                self.ends.pop();
                self.cursor.close();
                self.played.tree.push(Step::Close);
            }
            Kind::Comment | Kind::GarbledIfBlackToMove(_) => {
                self.played.comment(&self.text[item.span()])
            }
            Kind::Glyph(glyph) => self.played.tree.push(Step::Glyph(glyph)),
        }
        at + 1
    }

    /// Asking for the game first lets the compiler drop all this from chess.
    #[inline(always)]
    fn numerals(&self, written: &Written) -> Option<Side> {
        written.numerals().filter(|_| self.cursor.now().game() == Game::Xiangqi)
    }

    #[inline(always)]
    fn resolve(
        &self,
        dialect: Dialect,
        position: &R,
        written: &Written,
        at: usize,
    ) -> Result<Move, MoveError> {
        let following = || line_moves(&self.items[at + 1..]);
        if self.numerals(written) == Some(!position.turn())
            && self.has_lost_turn(position.turn(), following().next())
        {
            return Err(MoveError::OutOfTurn);
        }
        dialect.resolve(position, written, following())
    }

    /// Called when a move has the other side's numerals. One such move is a typing slip. If the
    /// next has the wrong numerals too, a move is missing, and all later ones would go to the wrong
    /// side.
    fn has_lost_turn(&self, turn: Side, next: Option<Written>) -> bool {
        next.map_or(self.keeps_numerals == [true; 2], |next| next.numerals() == Some(turn))
    }

    #[cold]
    fn is_blacks_move_due(&self) -> bool {
        self.cursor.now().turn() == Side::Black && !self.cursor.now().is_mate()
    }

    #[cold]
    fn end_line(&mut self, at: usize, error: MoveError) -> usize {
        let end = self.ends.last().copied().unwrap_or(self.items.len());
        self.played.is_foreign |= error == MoveError::Unreadable;
        self.played.fault(error, self.items[at], self.text, self.cursor.ply() + 1);
        self.played.keep_unread(self.text, &self.items[at..end]);
        end
    }

    /// Enters a variation. Brackets that hold no move, or a first move that fails, stay as text.
    #[inline(never)]
    fn open(&mut self, open: usize, close: usize) -> usize {
        let is_note = |item: &Item| matches!(item.kind, Kind::Comment | Kind::Glyph(_));
        let first =
            open + 1 + self.items[open + 1..close].iter().take_while(|item| is_note(item)).count();
        let error = match (self.items[first].kind, self.cursor.before()) {
            (Kind::Move(written), Some(position)) => {
                self.resolve(self.dialect, position, &written, first).err()
            }
            (Kind::Garbled(error), _) => Some(error),
            (Kind::Close, _) => {
                self.played.keep_unread(self.text, &self.items[open + 1..close]);
                return close + 1;
            }
            _ => Some(MoveError::NothingToReplace),
        };
        if let Some(error) = error {
            self.played.fault(error, self.items[first], self.text, self.cursor.ply().max(1));
            self.played.keep_unread(self.text, &self.items[open..=close]);
            return close + 1;
        }
        self.ends.push(close);
        self.cursor.open();
        self.played.tree.push(Step::Open);
        open + 1
    }
}
