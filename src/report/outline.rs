//! A report in words: headings, notes and tables, in one language.

use super::words::{self, percent, period, summary};
use super::{Colour, Lately, ListedGame, Meetings, OpeningLine, Report};
use crate::notation::Notation;
use crate::opening::Opening;
use crate::page::Language;
use crate::query::Tally;
use crate::record::Outcome;
use crate::rules::{Game, Side};

const FAMILIES: usize = 6;

/// A report, ready to be laid out.
#[derive(Clone, Debug)]
pub struct Outline {
    /// The player's name.
    pub title: String,
    /// The lines under it.
    pub notes: Vec<String>,
    /// The rest, in order.
    pub sections: Vec<Section>,
}

/// A heading, a note and a table, of which the last two may be empty.
#[derive(Clone, Debug)]
pub struct Section {
    /// What it is about.
    pub topic: Topic,
    /// The heading.
    pub heading: String,
    /// A sentence under it.
    pub note: String,
    /// The table's headings. One that starts with `>` has its column set to the right.
    pub columns: Vec<String>,
    /// The table's rows.
    pub rows: Vec<Vec<Cell>>,
}

/// What a [`Section`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    /// The games against the opponent.
    Meetings,
    /// One colour. The sections up to the next such are parts of it.
    Colour(Side),
    /// The tree of moves.
    Repertoire,
    /// What has changed.
    Lately,
    /// The lines with the worst scores with this colour.
    WeakLines(Side),
    /// The latest games.
    Recent,
}

/// One cell of a table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cell {
    /// Words or a number.
    Text(String),
    /// Moves, at this depth of a tree.
    Moves(usize, String),
    /// Wins, draws and losses.
    Results([u64; 3]),
}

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
    fn say(self, [english, chinese]: Words) -> String {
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

    fn families(self, colour: &Colour) -> Section {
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

    fn lines<'a>(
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

    fn weak_lines(self, colour: &Colour) -> Section {
        let (enough, usual) = (colour.enough_games, percent(colour.total.score()));
        let note = match (colour.weak_lines.is_empty(), self.language) {
            (true, Language::English) => {
                format!("No line of {enough} games or more scores clearly worse than the rest.")
            }
            (true, Language::Chinese) => format!("{enough} 局以上的变例中，没有得分率明显偏低的。"),
            (false, Language::English) => format!(
                "Lines of {enough} games or more that fall furthest below the usual {usual}."
            ),
            (false, Language::Chinese) => {
                format!("{enough} 局以上、得分率比平均的 {usual} 低得最多的变例。")
            }
        };
        let lines = colour.weak_lines.iter().map(|line| (0, line));
        self.lines(Topic::WeakLines(colour.side), ["Worst lines", "薄弱变例"], note, lines)
    }

    fn lately(self, lately: Option<&Lately>) -> Section {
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
            let score = text(percent(change.tallies[1].score()));
            section.rows.push(vec![text(name), text(self.say(trend)), before, after, score]);
        }
        section
    }

    fn games(self, topic: Topic, heading: String, note: String, games: &[ListedGame]) -> Section {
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
                known(facts.event.or(facts.title)),
                text(entry.id),
            ]
        });
        Section { rows: rows.collect(), ..self.section(topic, heading, note, &columns) }
    }

    fn meetings(self, Meetings { opponent, tallies, recent }: &Meetings) -> Section {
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

impl Report {
    pub(super) fn writer(&self, language: Language, notation: Option<Notation>) -> Writer {
        let usual = match (self.game, language) {
            (Game::Xiangqi, Language::English) => Notation::Wxf,
            _ => Notation::usual(self.game),
        };
        Writer { game: self.game, language, notation: notation.unwrap_or(usual) }
    }

    /// The report in words. Xiangqi in English is written in WXF, unless a notation is given.
    pub fn outline(&self, language: Language, notation: Option<Notation>) -> Outline {
        let writer = self.writer(language, notation);
        let years = self.years.keys().next().zip(self.years.keys().next_back());
        let years =
            years.map(|(&first, &last)| period(&(first..=last)) + language.pick(": ", " 年："));
        let mut notes = vec![years.unwrap_or_default() + &summary(self.total, language)];
        notes.push(writer.say([
            "Results and scores are this player's. Copies of a game count once, and move orders that reach one position count together.",
            "胜负与得分率均按该棋手计。重复的棋谱只算一局，殊途同归的局面合并统计。",
        ]));
        if !self.namesakes.is_empty() {
            let more = if self.namesakes.len() > 5 { "; …" } else { "" };
            let names = self.namesakes[..self.namesakes.len().min(5)].join("; ");
            let lead = writer.say([
                "The name also finds, and the figures include: ",
                "统计中还包括同样符合该名字的：",
            ]);
            notes.push(format!("{lead}{names}{more}"));
        }
        let mut sections: Vec<_> = self.meetings.iter().map(|met| writer.meetings(met)).collect();
        for colour in self.colours.iter().filter(|colour| colour.total.games() > 0) {
            let branches = colour.repertoire.iter().map(|branch| (branch.depth, &branch.line));
            let recent = writer.say(["Recent games", "最近对局"]);
            sections.push(writer.families(colour));
            if !colour.repertoire.is_empty() {
                sections.push(writer.lines(
                    Topic::Repertoire,
                    ["Repertoire", "常用着法"],
                    String::new(),
                    branches,
                ));
            }
            sections.extend([
                writer.lately(colour.lately.as_ref()),
                writer.weak_lines(colour),
                writer.games(Topic::Recent, recent, String::new(), &colour.recent),
            ]);
        }
        Outline { title: self.player.clone(), notes, sections }
    }
}
