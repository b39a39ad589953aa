//! The words and the table of each section of a report.

use super::words::{self, percent, period, summary};
use super::{Cell, Colour, Lately, ListedGame, Meetings, OpeningLine, Section, Topic};
use crate::notation::Notation;
use crate::opening::Opening;
use crate::query::Tally;
use crate::record::Outcome;
use crate::record::name_in_script;
use crate::rules::{Game, Side};
use crate::words::{Language, headings, say};

const FAMILIES: usize = 6;
/// Fewer games than this say nothing of how a new opening scores.
const MIN_SCORED: u64 = 4;

fn text(value: impl ToString) -> Cell {
    Cell::Text(value.to_string())
}

fn known(value: Option<impl ToString>) -> Cell {
    value.map_or_else(|| text(""), text)
}

/// The cells under [`FIGURES`].
fn figures(tally: Tally) -> [Cell; 4] {
    let score = text(percent(tally.score()));
    [text(tally.games()), score, Cell::Results(tally.record()), known(tally.last_year())]
}

const FIGURES: [&str; 4] = [">column-games", ">column-score", "column-results", ">column-last"];

#[derive(Clone, Copy)]
pub(super) struct SectionWriter {
    pub game: Game,
    pub language: Language,
    pub notation: Notation,
}

impl SectionWriter {
    fn section(
        self,
        topic: Topic,
        heading: String,
        note: String,
        columns: &[&'static str],
    ) -> Section {
        Section {
            topic,
            heading,
            note,
            columns: headings(columns, self.language),
            rows: Vec::new(),
        }
    }

    pub fn families(self, colour: &Colour) -> Section {
        let heading =
            say!(self.language, "report-with", side = self.game.side_message(colour.side));
        let note = summary(colour.total).say(self.language);
        let columns = [&["column-opening", ">column-share"], &FIGURES[..]].concat();
        let rows = colour.families.iter().take(FAMILIES).map(|row| {
            let share = row.tally.games() as f64 / colour.total.games() as f64;
            let name = row.name_in(self.language);
            [text(name), text(percent(Some(share)))].into_iter().chain(figures(row.tally)).collect()
        });
        let topic = Topic::Colour(colour.side);
        Section { rows: rows.collect(), ..self.section(topic, heading, note, &columns) }
    }

    pub fn lines<'a>(
        self,
        topic: Topic,
        heading: String,
        note: String,
        lines: impl Iterator<Item = (usize, &'a OpeningLine)>,
    ) -> Section {
        let columns = [&["column-moves"], &FIGURES[..], &["column-opening"]].concat();
        let rows = lines.map(|(depth, line)| {
            let moves = Cell::Moves(depth, self.notation.write_line(&line.start, &line.moves));
            let opening = text(words::opening(line.opening, self.language));
            [moves].into_iter().chain(figures(line.tally)).chain([opening]).collect()
        });
        Section { rows: rows.collect(), ..self.section(topic, heading, note, &columns) }
    }

    pub fn weak_lines(self, colour: &Colour) -> Section {
        let (enough, usual) = (colour.enough_games, percent(colour.total.score()));
        let note = if colour.weak_lines.is_empty() {
            say!(self.language, "report-no-weak-lines", enough)
        } else {
            say!(self.language, "report-weak-lines", enough, usual)
        };
        let heading = say!(self.language, "report-worst-lines");
        let lines = colour.weak_lines.iter().map(|line| (0, line));
        self.lines(Topic::WeakLines(colour.side), heading, note, lines)
    }

    pub fn lately(self, lately: Option<&Lately>) -> Section {
        let (language, columns) = (self.language, ["column-opening"]);
        let section =
            |note| self.section(Topic::Lately, say!(language, "report-lately"), note, &columns);
        let Some(Lately { periods, changes }) = lately else {
            return section(say!(language, "report-too-few-dated"));
        };
        let [earlier, recent] = periods.each_ref().map(period);
        if changes.is_empty() {
            return section(say!(language, "report-no-change", recent, earlier));
        }
        let mut section = section(String::new());
        section.columns.extend([String::new(), format!(">{earlier}"), format!(">{recent}")]);
        section.columns.extend(headings(&[">column-score-lately"], language));
        for change in changes {
            let games = change.tallies.map(|tally| tally.games());
            let trend = match games {
                [0, _] => say!(language, "report-new"),
                [_, 0] => say!(language, "report-dropped"),
                _ if change.shares[1] > change.shares[0] => say!(language, "report-more-often"),
                _ => say!(language, "report-less-often"),
            };
            let [before, after] = [0, 1].map(|at| {
                let (what, figures) = (percent(Some(change.shares[at])), words::games(games[at]));
                text(say!(language, "report-aside", what, figures))
            });
            let name = change.family.name_in(language);
            let score = text(percent(change.tallies[1].score().filter(|_| games[1] >= MIN_SCORED)));
            section.rows.push(vec![text(name), text(trend), before, after, score]);
        }
        section
    }

    pub fn games(
        self,
        topic: Topic,
        heading: String,
        note: String,
        games: &[ListedGame],
    ) -> Section {
        let language = self.language;
        let other = if topic == Topic::Meetings { "column-colour" } else { "column-opponent" };
        let columns =
            ["column-date", other, "column-result", "column-opening", "column-event", ">column-id"];
        let rows = games.iter().map(|ListedGame { side, opponent, entry }| {
            let facts = entry.facts();
            let result = match facts.result {
                Outcome::Unknown => String::new(),
                Outcome::Draw => say!(language, "report-drew"),
                won if won == side.pick(Outcome::RedWon, Outcome::BlackWon) => {
                    say!(language, "report-won")
                }
                _ => say!(language, "report-lost"),
            };
            let colour =
                (topic == Topic::Meetings).then(|| self.game.side_message(*side).say(language));
            vec![
                known(facts.date),
                known(
                    colour
                        .or(opponent.as_ref().map(|name| name_in_script(name, self.language)))
                        .as_deref(),
                ),
                text(result),
                text(words::opening(Opening::of_record(&entry.record), self.language)),
                known(facts.occasion()),
                text(entry.id),
            ]
        });
        Section { rows: rows.collect(), ..self.section(topic, heading, note, &columns) }
    }

    pub fn meetings(self, Meetings { opponent, tallies, recent }: &Meetings) -> Section {
        let language = self.language;
        let played = Side::ALL.into_iter().zip(tallies).filter(|(_, tally)| tally.games() > 0);
        let sentence = |(side, &tally)| {
            say!(
                language,
                "report-meetings",
                side = self.game.side_message(side),
                summary = summary(tally)
            )
        };
        let mut note = played.map(sentence).collect::<String>().trim_end().to_owned();
        if note.is_empty() {
            note = say!(language, "report-no-meetings");
        }
        let heading =
            say!(language, "report-against", opponent = name_in_script(opponent, language));
        self.games(Topic::Meetings, heading, note, recent)
    }
}
