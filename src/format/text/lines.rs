//! Lines of a text score that mean something only as a whole: headers, a FEN, a list's label.

use std::ops::ControlFlow;

use super::scanner::{Flow, GO_ON, Scanner};
use super::{headers, marks};
use crate::format::score::{Kind, Score};
use crate::notation::Written;
use crate::record::Tags;
use crate::rules::Fen;

/// How much of a line is looked at to tell what it is.
const MAX_LOOK: usize = 512;
/// This many moves in a row are no accident of prose.
const CONVINCING: usize = 4;

/// What comes first in some text, up to the first word that is not move text.
pub(super) struct Opening {
    pub moves: usize,
    pub has_number: bool,
    /// The line, or as much as is needed to be sure, has nothing else.
    pub is_whole: bool,
}

pub(super) fn opening(text: &str) -> Opening {
    let mut rest = &text[..text.floor_char_boundary(MAX_LOOK)];
    let mut seen = Opening { moves: 0, has_number: false, is_whole: true };
    loop {
        let is_filler = |c: char| {
            !"\r\n".contains(c) && (marks::is_separator(c) || marks::is_dot(c) || c == ';')
        };
        rest = rest.trim_start_matches(is_filler);
        let is_bracket =
            rest.starts_with(['{', '(', ')', '}', '（']) && marks::number(rest).is_none();
        if marks::is_line_end(rest) || is_bracket || seen.moves == CONVINCING {
            return seen;
        }
        let length = if let Some((_, length)) = Written::read(rest) {
            seen.moves += 1;
            length
        } else if let Some(number) = marks::number(rest) {
            seen.has_number = true;
            number.length
        } else if let Some(length) =
            marks::glyph(rest).map(|g| g.1).or(marks::result(rest).map(|r| r.1))
        {
            length
        } else if let Some(length) = marks::aside(rest).filter(|_| seen.moves > 0) {
            length
        } else {
            return Opening { is_whole: false, ..seen };
        };
        rest = &rest[length..];
    }
}

impl<'a> Scanner<'a> {
    /// Whether the rest of the line from here is move text with at least this many moves.
    pub fn holds_moves(&self, at: usize, moves: usize) -> bool {
        let seen = opening(&self.text[at..]);
        seen.is_whole && seen.moves >= moves
    }

    pub fn holds_only_moves(&self, at: usize) -> bool {
        self.holds_moves(at, 0)
    }

    fn line(&self) -> &'a str {
        let rest = self.rest();
        let look = &rest[..rest.floor_char_boundary(MAX_LOOK)];
        look[..look.find(['\r', '\n']).unwrap_or(look.len())].trim_end()
    }

    /// Deals with the line that starts here, unless it is ordinary move text.
    #[inline(never)]
    pub fn scan_line(&mut self, score: &mut Score) -> Option<Flow> {
        let line = self.line();
        let facts = headers::with_colons(line);
        if facts.is_none()
            && let Some(flow) = self.scan_fen(score, line)
        {
            return Some(flow);
        }
        let seen = opening(line);
        if seen.moves > 0 && (seen.is_whole || seen.has_number) {
            return None;
        }
        let in_heading = score.moves == 0 || self.game.has_ended;
        let facts = facts.or_else(|| headers::without_colon(line).filter(|_| in_heading));
        if let Some(facts) = facts.filter(|_| line.len() < MAX_LOOK - 4) {
            return Some(self.take_headers(score, line, facts));
        }
        if let Some(length) = self.game.branches.note_heading(line, score) {
            self.start_branch(length);
            return Some(GO_ON);
        }
        if (in_heading || self.game.is_labelled)
            && let Some(flow) = self.scan_label(score, line)
        {
            return Some(flow);
        }
        // Prose may start with a move, but in a score with a move to a line so may a real one.
        let stands_apart = || {
            Written::read(line)
                .is_some_and(|(_, length)| line[length..].starts_with(char::is_whitespace))
        };
        let is_in_bare_score = !in_heading && self.game.number == 0 && stands_apart();
        (seen.moves > 0 && !is_in_bare_score && !self.game.expects_move)
            .then(|| self.scan_prose(score))
    }

    fn start_branch(&mut self, length: usize) {
        self.take(length);
        let game = &mut self.game;
        (game.number, game.prose, game.handover, game.has_ended) = (0, None, None, false);
        // The position that follows the heading is the one the branch is grafted on anyway.
        let rest = self.rest().trim_start();
        let fen = rest
            .strip_prefix('{')
            .and_then(|rest| rest[..rest.floor_char_boundary(MAX_LOOK)].split_once('}'));
        if let Some((fen, _)) = fen.filter(|(fen, _)| Fen::parse(fen).is_ok()) {
            self.take(self.rest().len() - rest.len() + fen.len() + 2);
        }
    }

    /// A FEN, perhaps after a label, or an engine's `position fen … moves …`.
    fn scan_fen(&mut self, score: &mut Score, line: &'a str) -> Option<Flow> {
        let is_command = line.starts_with("position ");
        let slash = line.find('/').or(is_command.then_some(line.len()))?;
        let head = line.split_once(" moves ").map_or(line, |(head, _)| head);
        let label = head
            .get(..slash)
            .unwrap_or(head)
            .trim_end()
            .trim_end_matches(|c: char| !c.is_whitespace() && !":：;,".contains(c));
        let fen = &head[label.len()..];
        if !(is_command && fen == "startpos") && Fen::parse(fen).is_err() {
            return None;
        }
        let has_fen = score.tags.get("FEN").is_some();
        // Among the moves of a game from the usual start, a labelled FEN is only a diagram.
        if score.moves > 0 && !self.game.has_ended && !has_fen && !label.is_empty() && !is_command {
            return Some(self.scan_prose(score));
        } else if score.moves > 0 || self.game.has_ended || has_fen {
            return Some(self.hand_over(score));
        }
        if fen != "startpos" {
            score.tags.push("FEN", fen);
            score.tags.push_filled(
                "Title",
                if is_command {
                    ""
                } else {
                    label.trim_end().trim_end_matches([':', '：', ';', ','])
                },
            );
        }
        self.take((head.len() + " moves".len()).min(line.len()));
        Some(GO_ON)
    }

    fn take_headers(
        &mut self,
        score: &mut Score,
        line: &str,
        facts: Vec<(&'static str, &str)>,
    ) -> Flow {
        // A result straight after the moves is theirs, and no heading of the next game.
        let closes = facts[0].0 == "Result"
            && score.tags.get("Result").is_none()
            && self.game.late_headers.is_empty()
            && !(self.game.has_ended && self.starts_paragraph);
        let is_late = (score.moves > 0 || self.game.has_ended) && !closes;
        if !is_late && facts[0].0 == "FEN" && score.tags.get("FEN").is_some() {
            return ControlFlow::Break(());
        }
        if is_late && self.game.late_headers.is_empty() {
            self.game.handover = Some((self.at, score.items.len()));
        }
        if is_late
            && self.game.has_ended
            && (facts[0].0 == "FEN" || score.tags.get(facts[0].0).is_some())
        {
            return self.hand_over(score);
        }
        for (name, value) in facts {
            if is_late {
                self.game.late_headers.push((score.items.len(), name, value.to_owned()));
            } else if name == "FEN" && value.is_empty() && line.contains("初始") {
                score.refusal =
                    Some("its set-up is drawn as a diagram, which qiku cannot read".to_owned());
            } else if score.tags.len() < Tags::LIMIT {
                score.tags.push_filled(name, value);
            }
        }
        let span = self.take(line.len());
        if is_late {
            score.push(Kind::Comment, span);
        }
        GO_ON
    }

    /// Headers after the last move, such as a closing `结果：红胜`, fill tags that are missing.
    pub fn adopt_late_headers(&mut self, score: &mut Score) {
        for (_, name, value) in std::mem::take(&mut self.game.late_headers) {
            if name != "FEN" && score.tags.get(name).is_none() && score.tags.len() < Tags::LIMIT {
                score.tags.push_filled(name, &value);
            }
        }
    }

    /// An id or a name, then a whole game's moves: `C00-中炮:h2e2,h9g7`.
    fn scan_label(&mut self, score: &mut Score, line: &str) -> Option<Flow> {
        let gaps = line.char_indices().filter(|&(_, c)| ";:：\t, ".contains(c)).take(24);
        let (end, mark) = gaps.into_iter().find(|&(end, mark)| {
            let rest = line[end + mark.len_utf8()..].trim_start();
            let seen = opening(rest);
            let begins = marks::number(rest).is_none_or(|number| number.value == 1);
            let enough = if mark == ';' || self.game.is_labelled && mark != ' ' {
                1
            } else if seen.has_number || ":：\t".contains(mark) {
                2
            } else {
                CONVINCING
            };
            seen.is_whole && begins && seen.moves >= enough
        })?;
        if score.moves > 0 || self.game.has_ended {
            return Some(self.hand_over(score));
        }
        score.tags.push_filled("Title", line[..end].trim_end_matches([':', '：', ';', ',']));
        self.game.is_labelled = true;
        self.take(end + mark.len_utf8());
        Some(GO_ON)
    }
}
