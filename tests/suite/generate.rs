//! Seeded random games, for the tests and the benchmarks.

use fastrand::Rng;
use qiku::Style;
use qiku::format::write;
use qiku::record::{Entry, GameId, Outcome, Record, Step, Tree};
use qiku::rules::{Area, Game, Move, Position, Replay, Role, Rules, Setup, Square};

pub const PLAYERS: [&str; 6] = ["Alder, A", "Birch, B", "Cedar, C", "Rowan, R", "松柏", "梧桐"];
const COMMENTS: [&str; 6] =
    ["good", "如改走炮２平１", "a (b) c", "1. e4 is \"best\"; 1-0", "two\nlines", "[%clk 0:01:00]"];

/// What kind of games to make.
#[derive(Clone, Copy)]
pub struct Shape {
    pub plies: usize,
    /// Openings are chosen among this many moves, so that games share positions.
    pub breadth: usize,
    pub annotated: bool,
}

/// Prefers captures a little, so that games reach endings.
fn choose(rng: &mut Rng, position: &Position, breadth: usize) -> Option<Move> {
    let moves = position.legal_moves();
    let first = rng.choice(&moves[..moves.len().min(breadth)]).copied()?;
    let second = moves[rng.usize(..moves.len())];
    Some(if breadth >= moves.len() && position.board().is_capture(second) { second } else { first })
}

/// Tries random squares, which is several times quicker than listing the moves. It never castles.
fn guess(rng: &mut Rng, position: &Position) -> Option<Move> {
    let game = position.game();
    (0..100).find_map(|_| {
        let (mut found, to) = (None, Square::new(rng.u8(..game.files()), rng.u8(..game.ranks())));
        position
            .find_moves(Role::ALL[rng.usize(..8)], Area::ANYWHERE, to, |legal| found = Some(legal));
        found
    })
}

fn line(rng: &mut Rng, mut position: Position, shape: Shape, depth: u32, tree: &mut Tree) {
    for ply in 0..shape.plies {
        let breadth = if ply < 6 && depth == 0 { shape.breadth } else { usize::MAX };
        let quick =
            (!shape.annotated && breadth == usize::MAX).then(|| guess(rng, &position)).flatten();
        let Some(played) = quick.or_else(|| choose(rng, &position, breadth)) else { return };
        tree.push(Step::Move(played));
        if shape.annotated && rng.u8(..12) == 0 {
            tree.push(Step::Glyph(rng.u8(1..20)));
        }
        if shape.annotated && rng.u8(..8) == 0 {
            tree.push(Step::Comment(COMMENTS[rng.usize(..COMMENTS.len())]));
        }
        while shape.annotated && depth < 3 && rng.u8(..10) == 0 {
            tree.push(Step::Open);
            let plies = rng.usize(1..5);
            line(rng, position.clone(), Shape { plies, ..shape }, depth + 1, tree);
            tree.push(Step::Close);
        }
        position.play(played);
    }
}

pub fn record(rng: &mut Rng, start: &Setup, shape: Shape) -> Record {
    let mut tree = Tree::default();
    line(rng, start.position().unwrap(), shape, 0, &mut tree);
    let date = format!("{}.{:02}.{:02}", rng.u32(1990..1996), rng.u8(1..13), rng.u8(1..29));
    let (event, rating) = (format!("Generated {}", rng.u8(..4)), rng.u32(2000..2800).to_string());
    let code = format!("{}{:02}", rng.char('A'..='E'), rng.u8(..100));
    let is_chess = start.game == Game::Chess;
    let tags = [
        ("Event", event.as_str()),
        ("Date", &date),
        (if is_chess { "White" } else { "Red" }, PLAYERS[rng.usize(..PLAYERS.len())]),
        ("Black", PLAYERS[rng.usize(..PLAYERS.len())]),
        (if is_chess { "WhiteElo" } else { "RedElo" }, &rating),
        ("BlackElo", "2400"),
        (if is_chess { "ECO" } else { "ECCO" }, &code),
    ];
    let result = Outcome::ALL[rng.usize(..4)];
    let tags = tags.into_iter().collect();
    Record::new(qiku::record::Parts { tags, start: start.clone(), tree, result, damage: None })
        .unwrap()
}

pub fn write(records: &[Record], style: &Style) -> Vec<u8> {
    let entry = |record| Entry { id: GameId(1), source: String::new(), index: 0, record };
    let entries: Vec<Entry> = records.iter().cloned().map(entry).collect();
    write::to_bytes(&entries, style).unwrap().0
}
