//! Reads the games in DhtmlXQ's fields.

use super::fields::{FIELDS, Fields, UNCLOSED, plain_text, split, squares};
use super::lines::BranchTable;
use crate::format::encoding;
use crate::format::finding::{Finding, Reading};
use crate::format::native::nodes::{GameSink, Nodes, ROOT};
use crate::record::{Outcome, Problem, ProblemKind, Unsupported};
use crate::rules::{Board, Fen, Game};

/// Saved pages often include a viewer's source code, whose fields hold quotation marks.
fn is_game(fields: &Fields<'_>) -> bool {
    let is_script = ["binit", "movelist"]
        .iter()
        .filter_map(|name| fields.get(name))
        .any(|value| value.contains(['"', '\'']));
    !is_script
        && fields
            .keys()
            .any(|name| matches!(*name, "binit" | "fen" | "movelist") || name.starts_with("move_"))
}

/// Pages saved from dpxq.com keep the moves in a script, as fields, short fields or bare digits.
fn scripted_moves(text: &str) -> Option<String> {
    let assigned = text.match_indices("DhtmlXQ_movelist").find_map(|(at, name)| {
        text[at + name.len()..].trim_start().strip_prefix('=')?.trim_start().strip_prefix('\'')
    });
    let value = assigned?.split_once('\'')?.0;
    Some(match value {
        _ if value.contains("[DhtmlXQ") => value.to_owned(),
        _ if value.contains('[') => {
            value.replace("[/", "<").replace('[', "[DhtmlXQ_move_").replace('<', "[/DhtmlXQ_")
        }
        _ => format!("[DhtmlXQ_movelist]{value}[/DhtmlXQ_movelist]"),
    })
}

pub(in crate::format::native) fn read(bytes: &[u8], reading: Reading, found: GameSink<'_>) {
    let (text, encoding) = encoding::decode_xiangqi(bytes, reading.encoding);
    let folded = text.to_ascii_lowercase();
    let is_html = ["<html", "<body", "<div", "<br"].iter().any(|element| folded.contains(element))
        && !folded.trim_start().starts_with("[dhtmlxq]");
    let script = scripted_moves(&text).unwrap_or_default();
    let folded_script = script.to_ascii_lowercase();

    let mut games = split(&text, &folded);
    games.retain(|fields| is_game(fields) || !script.is_empty() && fields.contains_key("title"));
    let has_moves = |fields: &Fields<'_>| {
        fields.iter().any(|(name, value)| name.starts_with("move") && !value.is_empty())
    };
    if !script.is_empty() {
        // The script's own fields, if it has them, were taken for a second game.
        let moves = split(&script, &folded_script).swap_remove(0);
        games.retain(|fields| *fields != moves);
        if games.is_empty() {
            games.push(moves);
        } else if let [only] = &mut games[..]
            && !has_moves(only)
        {
            only.extend(moves);
        }
    }
    if games.is_empty() {
        found(Finding::Problem(Problem::new(ProblemKind::NoMoves)), "");
    }
    for fields in games {
        found(game(&fields, is_html), encoding.name());
    }
}

fn game(fields: &Fields<'_>, is_html: bool) -> Finding {
    let field = |name: &str| {
        fields.get(name).filter(|value| !value.is_empty()).map(|value| plain_text(value, is_html))
    };
    if field("movelist").is_some_and(|moves| moves.contains(['X', 'Y', 'Z'])) {
        return Finding::Rejected(Problem::new(Unsupported::LetteredDhtmlxq));
    }
    let mut game = Nodes::new();
    for (name, tag) in FIELDS {
        let bare_name =
            matches!(name, "red" | "black").then(|| field(&format!("{name}name"))).flatten();
        game.tags.push_filled(tag, &bare_name.or_else(|| field(name)).unwrap_or_default());
    }
    game.result = match field("result").as_deref() {
        Some("W") => Outcome::RedWon,
        Some("L") => Outcome::BlackWon,
        Some(text) if text == "D" || text.contains('和') => Outcome::Draw,
        text => text.and_then(Outcome::parse).unwrap_or_default(),
    };
    match (field("fen").map(|fen| Fen::parse(&fen)), field("binit").map(|digits| squares(&digits)))
    {
        (Some(Ok(fen)), _) if fen.setup.game == Game::Xiangqi => game.start = fen.setup,
        (_, Some(slots)) if slots.len() == 32 => game.set_slots(slots),
        (None, None) => (),
        _ => {
            game.start.board = Board::EMPTY;
            game.fault(ProblemKind::UnreadableSetup);
        }
    }
    if fields.contains_key(UNCLOSED) {
        game.fault(ProblemKind::StopsInsideGame);
    }
    let lines = BranchTable::read(&mut game, fields, is_html);
    let mut comments: Vec<_> = fields
        .iter()
        .filter_map(|(name, text)| Some((name.strip_prefix("comment")?, *text)))
        .collect();
    comments.sort_unstable();
    for (place, text) in comments {
        let (line, ply) = place.split_once('_').unwrap_or(("0", place));
        let Some((line, ply)) = line.parse().ok().zip(ply.parse().ok()) else { continue };
        let node = lines.node_at(line, ply);
        let comment = &mut game.nodes[node.unwrap_or(ROOT)].comment;
        comment.push('\n');
        comment.push_str(&plain_text(text, is_html));
    }
    game.finish()
}
