//! DhtmlXQ, the bracketed fields of dpxq.com, alone, in forum text or in a saved page.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};
use memchr::memmem;

use super::Found;
use super::nodes::{Nodes, ROOT, move_between, square_at_row};
use crate::format::{Finding, Reading, encoding, starts_with_tag};
use crate::record::{Outcome, Problem};
use crate::rules::{Board, Fen, Game, Square};

/// Each field's name and its tag.
pub(in crate::format) const FIELDS: [(&str, &str); 26] = [
    ("title", "Title"),
    ("event", "Event"),
    ("class", "Category"),
    ("group", "Section"),
    ("round", "Round"),
    ("table", "Board"),
    ("date", "Date"),
    ("place", "Site"),
    ("timerule", "TimeControl"),
    ("red", "Red"),
    ("redteam", "RedTeam"),
    ("redrating", "RedElo"),
    ("redtime", "RedTime"),
    ("redlevel", "RedTitle"),
    ("black", "Black"),
    ("blackteam", "BlackTeam"),
    ("blackrating", "BlackElo"),
    ("blacktime", "BlackTime"),
    ("blacklevel", "BlackTitle"),
    ("open", "Opening"),
    ("remark", "Annotator"),
    ("author", "Author"),
    ("type", "Kind"),
    ("gametype", "Speed"),
    ("endtype", "Termination"),
    // No viewer knows this one; it carries damage through an export.
    ("damaged", "Damaged"),
];

const MARK: &str = "dhtmlxq";

/// A game's fields by name. The first value that is not empty stands.
type Fields<'a> = HashMap<&'a str, &'a str>;

/// Where the first line that starts with a PGN tag pair begins.
fn first_tag_line(bytes: &[u8]) -> Option<usize> {
    let starts =
        std::iter::once(0).chain(memchr::memchr2_iter(b'\n', b'\r', bytes).map(|end| end + 1));
    starts.into_iter().find(|&start| starts_with_tag(&bytes[start..]))
}

/// PGN and JSON may quote a field in a comment.
pub(in crate::format) fn recognises(bytes: &[u8]) -> bool {
    let is_other =
        starts_with_tag(bytes.trim_ascii_start()) || crate::format::jsonl::recognises(bytes);
    !is_other
        && field_starts(bytes).next().is_some_and(|first| first_tag_line(&bytes[..first]).is_none())
}

/// In a joined file, where DhtmlXQ gives way to PGN, or PGN to DhtmlXQ.
pub(in crate::format) fn first_change(bytes: &[u8]) -> Option<usize> {
    if recognises(bytes) {
        first_tag_line(bytes)
    } else {
        memmem::find(bytes, b"\n[DhtmlXQ]").map(|end| end + 1)
    }
}

pub(in crate::format) fn field_starts(bytes: &[u8]) -> impl Iterator<Item = usize> {
    let is_field = |at: &usize| {
        bytes.get(at + 1..at + 9).is_some_and(|name| name.eq_ignore_ascii_case(b"dhtmlxq_"))
    };
    memchr::memchr_iter(b'[', bytes).filter(is_field)
}

/// Where the last DhtmlXQ game in some text begins, unless that is its start.
pub(in crate::format) fn cut(bytes: &[u8]) -> Option<usize> {
    memmem::rfind(bytes, b"\n[DhtmlXQ]").map(|line_end| line_end + 1)
}

/// The fields of each game. `folded` is `text` in small letters, at the same offsets.
fn split<'a>(text: &'a str, folded: &'a str) -> Vec<Fields<'a>> {
    let mut games = vec![Fields::default()];
    let mut open: Option<(&str, usize)> = None;
    let mut close = |games: &mut Vec<Fields<'a>>, next, end: usize| {
        if let (Some((name, start)), Some(fields)) =
            (std::mem::replace(&mut open, next), games.last_mut())
        {
            let value = fields.entry(name).or_default();
            *value = if value.is_empty() {
                text.get(start..end).unwrap_or_default().trim()
            } else {
                value
            };
        }
    };
    for mark in memmem::find_iter(folded.as_bytes(), MARK) {
        let closes = folded[..mark].ends_with("[/");
        let after = &folded[mark + MARK.len()..];
        let name_end = after.bytes().take(32).position(|byte| byte == b']');
        let Some(name_end) = name_end.filter(|_| closes || folded[..mark].ends_with('[')) else {
            continue;
        };
        let name = after[..name_end].strip_prefix('_');
        let next = name.filter(|_| !closes).map(|name| (name, mark + MARK.len() + name_end + 1));
        close(&mut games, next, mark - 1 - usize::from(closes));
        if name.is_none() && games.last().is_some_and(|fields| !fields.is_empty()) {
            games.push(Fields::default());
        }
    }
    if open.is_some()
        && let Some(fields) = games.last_mut()
    {
        fields.insert("unclosed", "");
    }
    if let (Some((name, start)), Some(fields)) = (open, games.last_mut()) {
        fields.entry(name).or_insert(text[start..].trim());
    }
    games
}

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

pub(super) fn read(bytes: &[u8], reading: Reading, found: Found<'_>) {
    let (text, encoding, _) = encoding::of_xiangqi_file(bytes, reading.encoding).decode(bytes);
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
        found(
            Finding::Problem(Problem::new("it has DhtmlXQ fields, but no set-up and no moves")),
            "",
        );
    }
    for fields in games {
        found(game(&fields, is_html), encoding.name());
    }
}

fn plain_text(value: &str, is_html: bool) -> String {
    let text = value.replace("||", "\n");
    if !is_html {
        return text;
    }
    let text =
        ["<br>", "<br/>", "<br />", "<BR>"].iter().fold(text, |text, tag| text.replace(tag, "\n"));
    html_escape::decode_html_entities(&text).into_owned()
}

/// The squares that pairs of digits name, and whether a digit is left over.
fn squares(digits: &str) -> (Vec<Option<Square>>, bool) {
    let digits: Vec<u8> =
        digits.bytes().filter(u8::is_ascii_digit).map(|digit| digit - b'0').collect();
    let (pairs, rest) = digits.as_chunks::<2>();
    (pairs.iter().map(|&[file, row]| square_at_row(file, row)).collect(), !rest.is_empty())
}

fn game(fields: &Fields<'_>, is_html: bool) -> Finding {
    let field = |name: &str| {
        fields.get(name).filter(|value| !value.is_empty()).map(|value| plain_text(value, is_html))
    };
    if field("movelist").is_some_and(|moves| moves.contains(['X', 'Y', 'Z'])) {
        return Finding::Rejected(Problem::new(
            "the old DhtmlXQ move list, with letters, is not supported",
        ));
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
    match (
        field("fen").map(|fen| Fen::parse(&fen)),
        field("binit").map(|digits| squares(&digits).0),
    ) {
        (Some(Ok(fen)), _) if fen.setup.game == Game::Xiangqi => game.start = fen.setup,
        (_, Some(slots)) if slots.len() == 32 => game.set_slots(slots),
        (None, None) => (),
        _ => {
            game.start.board = Board::EMPTY;
            game.faults.push("the set-up is unreadable".to_owned());
        }
    }
    if fields.contains_key("unclosed") {
        game.faults.push("the file stops inside a field".to_owned());
    }
    let lines = attach_lines(&mut game, fields, is_html);
    let mut comments: Vec<_> = fields
        .iter()
        .filter_map(|(name, text)| Some((name.strip_prefix("comment")?, *text)))
        .collect();
    comments.sort_unstable();
    for (place, text) in comments {
        let (line, ply) = place.split_once('_').unwrap_or(("0", place));
        let Some((line, ply)) = line.parse().ok().zip(ply.parse().ok()) else { continue };
        let node = node_at(&lines, line, ply);
        let comment = &mut game.nodes[node.unwrap_or(ROOT)].comment;
        comment.push('\n');
        comment.push_str(&plain_text(text, is_html));
    }
    game.finish()
}

/// A numbered line: the one it leaves, the ply of its first move, and its own nodes.
struct Line {
    parent: u32,
    first_ply: usize,
    nodes: Vec<usize>,
}

/// The node at a ply on the way to a line's end.
fn node_at(lines: &HashMap<u32, Line>, mut number: u32, ply: usize) -> Option<usize> {
    if ply == 0 {
        return Some(ROOT);
    }
    loop {
        let line = lines.get(&number)?;
        match ply.checked_sub(line.first_ply) {
            Some(at) => return line.nodes.get(at).copied(),
            None => number = line.parent,
        }
    }
}

fn attach_lines(game: &mut Nodes, fields: &Fields<'_>, is_html: bool) -> HashMap<u32, Line> {
    let mut written = BTreeMap::new();
    for (&name, &digits) in fields.iter().filter(|field| !field.1.is_empty()) {
        let numbers = if name == "movelist" { Some("0_1_0") } else { name.strip_prefix("move_") };
        let numbers: Option<Vec<u32>> =
            numbers.and_then(|text| text.split('_').map(|n| n.parse().ok()).collect());
        if let Some(&[parent, ply, number]) = numbers.as_deref() {
            let ply = if number == 0 { 1 } else { ply.max(1) as usize };
            written.insert((number, name), (parent, ply, digits));
        }
    }
    let mut lines = HashMap::default();
    let mut waiting: BTreeMap<u32, Vec<_>> = BTreeMap::new();
    let mut seen = HashSet::default();
    for ((number, _), line) in written.into_iter().filter(|((number, _), _)| seen.insert(*number)) {
        let mut ready = vec![(number, line)];
        while let Some((number, (parent, first_ply, digits))) = ready.pop() {
            if number != 0 && !lines.contains_key(&parent) {
                waiting.entry(parent).or_default().push((number, (parent, first_ply, digits)));
                continue;
            }
            // Skipping the ancestors that start later keeps the walk in `node_at` short.
            let mut parent = parent;
            while let Some(line) =
                lines.get(&parent).filter(|line: &&Line| parent != 0 && line.first_ply >= first_ply)
            {
                parent = line.parent;
            }
            let Some(mut last) = node_at(&lines, parent, first_ply - 1) else {
                game.faults
                    .push(format!("line {number} starts beyond the end of its parent: {digits}"));
                continue;
            };
            let (squares, has_spare_digit) = squares(&plain_text(digits, is_html));
            let (moves, spare) = squares.as_chunks::<2>();
            if has_spare_digit || !spare.is_empty() {
                game.faults.push(format!("line {number} ends in part of a move"));
            }
            let add = |&[from, to]: &[Option<Square>; 2]| {
                last = game.add(last, move_between(from, to), String::new());
                last
            };
            lines
                .insert(number, Line { parent, first_ply, nodes: moves.iter().map(add).collect() });
            ready.extend(waiting.remove(&number).unwrap_or_default().into_iter().rev());
        }
    }
    for (number, (parent, _, digits)) in waiting.into_values().flatten() {
        game.faults
            .push(format!("line {number} continues line {parent}, which is missing: {digits}"));
    }
    lines
}
