//! Compiles the text of the ECCO table into rules.

use std::iter::Peekable;

use thiserror::Error;

use super::spelling::{ENDED, EccoMove, MoveSet, Vocabulary};
use super::{Condition, EccoTable, HORIZON, Rule};
use crate::opening::names::Names;
use crate::rules::Side;

/// A mistake in the table, described for the person who has just edited it.
#[derive(Debug, PartialEq, Eq, Error)]
#[error("line {line}: `{word}` {slip}")]
pub(super) struct TableError {
    line: usize,
    word: String,
    slip: TableMistake,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
enum TableMistake {
    #[error("is not a code in ecco-names.tsv")]
    UnknownCode,
    #[error("should be a move number, 红, 黑, 红= or 黑=")]
    NoClause,
    #[error("is not a move of that side")]
    NoMove,
    #[error("lies past move {HORIZON}")]
    TooLate,
    #[error("is one more than the 127 different moves that a side may have")]
    TooManyMoves,
}

/// A line of the table without its comment.
struct TableLine<'a> {
    number: usize,
    indent: usize,
    label: &'a str,
    words: Vec<&'a str>,
}

/// What the variations under a line inherit from it, for each side.
#[derive(Clone, Default)]
struct Inherited {
    allowed: [MoveSet; 2],
    needed: [Vec<MoveSet>; 2],
}

/// The word that opens a run of moves.
#[derive(Clone, Copy)]
enum Clause {
    /// `3.`, with its ply.
    Numbered(usize),
    /// `红` or `黑`.
    AnyOrder(Side),
    /// `红=` or `黑=`.
    Exactly(Side),
}

impl Clause {
    fn parse(word: &str) -> Option<Clause> {
        Some(match word {
            "红" => Clause::AnyOrder(Side::Red),
            "黑" => Clause::AnyOrder(Side::Black),
            "红=" => Clause::Exactly(Side::Red),
            "黑=" => Clause::Exactly(Side::Black),
            _ => {
                let number: u8 = word.strip_suffix('.')?.parse().ok()?;
                Clause::Numbered(2 * usize::from(number.checked_sub(1)?))
            }
        })
    }
}

struct Compiler<'a> {
    names: &'a Names,
    vocabulary: Vocabulary,
    /// The number of the line that is being read.
    line: usize,
}

pub(super) fn compile(text: &str, names: &Names) -> Result<EccoTable, TableError> {
    let sources = text.lines().zip(1..).filter_map(|(line, number)| {
        let mut words = line.split('#').next()?.split_whitespace();
        let indent = line.len() - line.trim_start().len();
        Some(TableLine { number, indent, label: words.next()?, words: words.collect() })
    });
    let mut compiler = Compiler { names, vocabulary: Vocabulary::new(), line: 0 };
    let rules = compiler.rules(&mut sources.peekable(), 0, &Inherited::default())?;
    Ok(EccoTable { vocabulary: compiler.vocabulary, rules })
}

impl Compiler<'_> {
    /// Takes lines for as long as they are indented this far.
    fn rules<'a>(
        &mut self,
        sources: &mut Peekable<impl Iterator<Item = TableLine<'a>>>,
        indent: usize,
        inherited: &Inherited,
    ) -> Result<Vec<Rule>, TableError> {
        let mut rules = Vec::new();
        while let Some(source) = sources.next_if(|source| source.indent >= indent) {
            self.line = source.number;
            let row = self.row(source.label)?;
            let mut handed_down = inherited.clone();
            let conditions = self.conditions(&source.words, &mut handed_down)?;
            let variations = self.rules(sources, source.indent + 1, &handed_down)?;
            rules.push(Rule { row, conditions, variations });
        }
        Ok(rules)
    }

    fn row(&self, label: &str) -> Result<Option<u16>, TableError> {
        match self.names.rows.iter().position(|row| row.label == label) {
            Some(row) => Ok(Some(row as u16)),
            None if label == "-" => Ok(None),
            None => Err(self.error(label, TableMistake::UnknownCode)),
        }
    }

    fn conditions(
        &mut self,
        words: &[&str],
        inherited: &mut Inherited,
    ) -> Result<Vec<Condition>, TableError> {
        let mut conditions = Vec::new();
        for run in words.chunk_by(|_, next| Clause::parse(next).is_none()) {
            let (opener, moves) = (run[0], &run[1..]);
            match Clause::parse(opener).ok_or_else(|| self.error(opener, TableMistake::NoClause))? {
                Clause::Numbered(first_ply) => {
                    for (&word, ply) in moves.iter().zip(first_ply..) {
                        conditions.extend(self.at(ply, word, inherited)?);
                    }
                }
                Clause::AnyOrder(side) => {
                    conditions.extend(self.any_order(side, moves, inherited)?)
                }
                Clause::Exactly(side) => conditions.push(self.exactly(side, moves, inherited)?),
            }
        }
        Ok(conditions)
    }

    fn at(
        &mut self,
        ply: usize,
        word: &str,
        inherited: &mut Inherited,
    ) -> Result<Option<Condition>, TableError> {
        let (side, index) = (Side::ALL[ply % 2], ply / 2);
        let moves = match word {
            _ if index >= HORIZON => return Err(self.error(word, TableMistake::TooLate)),
            "…" => return Ok(None),
            "止" => ENDED,
            _ => self.moves(side, word, inherited)?,
        };
        Ok(Some(Condition::At { side, index, moves }))
    }

    fn any_order(
        &mut self,
        side: Side,
        words: &[&str],
        inherited: &mut Inherited,
    ) -> Result<Option<Condition>, TableError> {
        let (mut is_bracketed, mut needs_more) = (false, false);
        for word in words {
            is_bracketed |= word.starts_with('(');
            let moves = self.moves(side, word.trim_matches(['(', ')']), inherited)?;
            if !is_bracketed {
                inherited.needed[side as usize].push(moves);
                needs_more = true;
            }
            is_bracketed &= !word.ends_with(')');
        }
        Ok(needs_more.then(|| Condition::AnyOrder {
            side,
            limit: HORIZON,
            allowed: inherited.allowed[side as usize],
            needed: inherited.needed[side as usize].clone(),
        }))
    }

    fn exactly(
        &mut self,
        side: Side,
        words: &[&str],
        inherited: &mut Inherited,
    ) -> Result<Condition, TableError> {
        if let Some(word) = words.get(HORIZON) {
            return Err(self.error(word, TableMistake::TooLate));
        }
        let (mut allowed, mut needed) = (0, Vec::new());
        for word in words {
            let moves = self.moves(side, word, inherited)?;
            allowed |= moves;
            needed.push(moves);
        }
        Ok(Condition::AnyOrder { side, limit: words.len(), allowed, needed })
    }

    /// Reads a move or a choice of moves, which is allowed from here down.
    fn moves(
        &mut self,
        side: Side,
        word: &str,
        inherited: &mut Inherited,
    ) -> Result<MoveSet, TableError> {
        let mut moves = 0;
        for text in word.split('/') {
            let Some(spelling) = EccoMove::parse(side, text) else {
                return Err(self.error(text, TableMistake::NoMove));
            };
            let Some(set) = self.vocabulary.add(side, spelling) else {
                return Err(self.error(text, TableMistake::TooManyMoves));
            };
            moves |= set;
        }
        inherited.allowed[side as usize] |= moves;
        Ok(moves)
    }

    fn error(&self, word: &str, slip: TableMistake) -> TableError {
        TableError { line: self.line, word: word.to_owned(), slip }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Game;

    #[test]
    fn a_slip_is_reported_with_its_line() {
        let report = |text| compile(text, Names::of(Game::Xiangqi)).err().unwrap().to_string();
        assert_eq!(
            report("A00\n  A09 1. 兵一进一"),
            "line 2: `A09` is not a code in ecco-names.tsv"
        );
        assert_eq!(
            report("# note\nB00 1. 炮２平５"),
            "line 2: `炮２平５` is not a move of that side"
        );
        assert!(report("B00 炮二平五").contains("should be a move number"));
        assert!(report("B00 13. 炮二平五").contains("past move 12"));
    }

    #[test]
    fn every_name_has_a_rule() {
        fn mark(rules: &[Rule], is_used: &mut [bool]) {
            for rule in rules {
                if let Some(row) = rule.row {
                    is_used[usize::from(row)] = true;
                }
                mark(&rule.variations, is_used);
            }
        }
        let rows = &Names::of(Game::Xiangqi).rows;
        let mut is_used = vec![false; rows.len()];
        mark(&super::super::TABLE.rules, &mut is_used);
        for (row, is_used) in rows.iter().zip(is_used) {
            assert!(is_used, "{} has no rule", row.label);
        }
    }
}
