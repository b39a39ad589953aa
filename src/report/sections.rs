//! The words and the table of each section of a report.

use super::words::{self, percent, period, summary};
use super::{Cell, Colour, Lately, ListedGame, Meetings, OpeningLine, Section, Topic};
use crate::notation::Notation;
use crate::opening::Opening;
use crate::page::Language;
use crate::query::Tally;
use crate::record::Outcome;
use crate::rules::{Game, Side};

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

/// A heading in English and in Chinese.
type Words = [&'static str; 2];

const FIGURES: [Words; 4] = [
    [">Games", ">局数"],
    [">Score", ">得分率"],
    ["Won, drawn, lost", "胜、和、负"],
    [">Last", ">最近"],
];
const OPENING: Words = ["Opening", "布局"];
const MOVES: Words = ["Moves", "着法"];

#[derive(Clone, Copy)]
pub(super) struct Writer {
    pub game: Game,
    pub language: Language,
    pub notation: Notation,
}

impl Writer {
    pub fn say(self, [english, chinese]: Words) -> String {
        self.language.pick(english, chinese).to_owned()
    }

    fn section(self, topic: Topic, heading: String, note: String, columns: &[Words]) -> Section {
        let columns = columns.iter().map(|&words| self.say(words)).collect();
        Section { topic, heading, note, columns, rows: Vec::new() }
    }

    fn with(self, side: Side) -> String {
        let side = self.language.side(self.game, side);
        self.language.pick(format!("With {side}"), format!("执{side}"))
    }

    pub fn families(self, colour: &Colour) -> Section {
        let note = summary(colour.total, self.language);
        let columns = [&[OPENING, [">Share", ">占比"]], &FIGURES[..]].concat();
        let rows = colour.families.iter().take(FAMILIES).map(|row| {
            let share = row.tally.games() as f64 / colour.total.games() as f64;
            let name = self.language.pick(row.english_name, row.name);
            [text(name), text(percent(Some(share)))].into_iter().chain(figures(row.tally)).collect()
        });
        let topic = Topic::Colour(colour.side);
        Section {
            rows: rows.collect(),
            ..self.section(topic, self.with(colour.side), note, &columns)
        }
    }

    pub fn lines<'a>(
        self,
        topic: Topic,
        heading: Words,
        note: String,
        lines: impl Iterator<Item = (usize, &'a OpeningLine)>,
    ) -> Section {
        let columns = [&[MOVES], &FIGURES[..], &[OPENING]].concat();
        let rows = lines.map(|(depth, line)| {
            let moves = Cell::Moves(depth, self.notation.write_line(&line.start, &line.moves));
            let opening = text(words::opening(line.opening, self.language));
            [moves].into_iter().chain(figures(line.tally)).chain([opening]).collect()
        });
        Section { rows: rows.collect(), ..self.section(topic, self.say(heading), note, &columns) }
    }

    pub fn weak_lines(self, colour: &Colour) -> Section {
        let (enough, usual) = (colour.enough_games, percent(colour.total.score()));
        let note = match (colour.weak_lines.is_empty(), self.language) {
            (true, Language::English) => {
                format!("No line of {enough} games or more scores clearly worse than the rest.")
            }
            (true, _) => format!("{enough} 局以上的变例中，没有得分率明显偏低的。"),
            (false, Language::English) => format!(
                "Lines of {enough} games or more that fall furthest below the usual {usual}."
            ),
            (false, _) => {
                format!("{enough} 局以上、得分率比平均的 {usual} 低得最多的变例。")
            }
        };
        let lines = colour.weak_lines.iter().map(|line| (0, line));
        self.lines(Topic::WeakLines(colour.side), ["Worst lines", "薄弱变例"], note, lines)
    }

    pub fn lately(self, lately: Option<&Lately>) -> Section {
        let section =
            |note| self.section(Topic::Lately, self.say(["Lately", "近期变化"]), note, &[OPENING]);
        let Some(Lately { periods, changes }) = lately else {
            return section(
                self.say(["Too few dated games to tell.", "有日期的对局太少，无法比较。"]),
            );
        };
        let [earlier, recent] = periods.each_ref().map(period);
        if changes.is_empty() {
            return section(self.language.pick(
                format!("The openings of {recent} are much the same as those of {earlier}."),
                format!("{recent} 年的布局选择与 {earlier} 年相比没有明显变化。"),
            ));
        }
        let mut section = section(String::new());
        section.columns.extend([String::new(), format!(">{earlier}"), format!(">{recent}")]);
        section.columns.push(self.say([">Score lately", ">近期得分率"]));
        for change in changes {
            let games = change.tallies.map(|tally| tally.games());
            let trend = match games {
                [0, _] => ["▲ new", "▲ 新采用"],
                [_, 0] => ["▼ dropped", "▼ 不再出现"],
                _ if change.shares[1] > change.shares[0] => ["▲ more often", "▲ 增多"],
                _ => ["▼ less often", "▼ 减少"],
            };
            let [before, after] = [0, 1].map(|at| {
                text(format!(
                    "{} ({})",
                    percent(Some(change.shares[at])),
                    self.language.games(games[at])
                ))
            });
            let name = self.language.pick(change.family.english_name, change.family.name);
            let score = text(percent(change.tallies[1].score().filter(|_| games[1] >= MIN_SCORED)));
            section.rows.push(vec![text(name), text(self.say(trend)), before, after, score]);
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
        let other =
            if topic == Topic::Meetings { ["Colour", "执子"] } else { ["Opponent", "对手"] };
        let columns = [
            ["Date", "日期"],
            other,
            ["Result", "结果"],
            OPENING,
            ["Event", "赛事"],
            [">Id", ">编号"],
        ];
        let rows = games.iter().map(|ListedGame { side, opponent, entry }| {
            let facts = entry.facts();
            let result = match facts.result {
                Outcome::Unknown => ["", ""],
                Outcome::Draw => ["drew", "和"],
                won if won == side.pick(Outcome::RedWon, Outcome::BlackWon) => ["won", "胜"],
                _ => ["lost", "负"],
            };
            let colour = (topic == Topic::Meetings).then(|| self.language.side(self.game, *side));
            vec![
                known(facts.date),
                known(colour.or(opponent.as_deref())),
                text(self.say(result)),
                text(words::opening(Opening::of_record(&entry.record), self.language)),
                known(facts.occasion()),
                text(entry.id),
            ]
        });
        Section { rows: rows.collect(), ..self.section(topic, heading, note, &columns) }
    }

    pub fn meetings(self, Meetings { opponent, tallies, recent }: &Meetings) -> Section {
        let (language, stop) = (self.language, self.language.pick(". ", "。"));
        let played = Side::ALL.into_iter().zip(tallies).filter(|(_, tally)| tally.games() > 0);
        let sentence = |(side, &tally)| {
            [self.with(side).as_str(), language.pick(": ", "："), &summary(tally, language), stop]
                .concat()
        };
        let mut note = played.map(sentence).collect::<String>().trim_end().to_owned();
        if note.is_empty() {
            note = self.say(["No games between the two.", "双方没有交手记录。"]);
        }
        let heading = language.pick(format!("Against {opponent}"), format!("对 {opponent} 的战绩"));
        self.games(Topic::Meetings, heading, note, recent)
    }
}
