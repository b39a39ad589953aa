//! Reads CBF, in which CCBridge stores one game as XML.

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, escape};

use super::nodes::{Flagged, GameSink, Nodes, move_between, numbered_result, square_at_row};
use crate::format::encoding;
use crate::format::finding::Reading;
use crate::record::{Problem, ProblemKind, Tags};
use crate::rules::{Board, Fen, Game};

/// The elements of the head whose tags are named otherwise.
const RENAMED: [(&str, &str); 19] = [
    ("Name", "Title"),
    ("URL", "Category"),
    ("From", "Source"),
    ("ContestType", "EventType"),
    ("Contest", "Event"),
    ("Group", "Section"),
    ("Table", "Board"),
    ("TimeRule", "TimeControl"),
    ("RedRating", "RedElo"),
    ("BlackRating", "BlackElo"),
    ("Commentator", "Annotator"),
    ("CommentatorURL", "AnnotatorAddress"),
    ("Creator", "Author"),
    ("CreatorURL", "AuthorAddress"),
    ("DateCreated", "Created"),
    ("DateModified", "Modified"),
    ("RecordKind", "Speed"),
    ("RecordType", "Kind"),
    ("ResultType", "Termination"),
];

fn flagged(element: &BytesStart<'_>) -> Flagged {
    let attribute = |name: &str| {
        element.try_get_attribute(name).ok().flatten().map(|found| found.value.into_owned())
    };
    let square = |file: u8, row: u8| square_at_row(file.checked_sub(b'0')?, row.checked_sub(b'0')?);
    let played = match attribute("value").as_deref().map(str::as_bytes) {
        Some(&[file, row, b'-', to_file, to_row]) => {
            move_between(square(file, row), square(to_file, to_row))
        }
        _ => None,
    };
    let is_set = |name: &str| attribute(name).is_some_and(|value| value == "1");
    Flagged {
        played,
        comment: String::new(),
        has_child: !is_set("end"),
        has_sibling: is_set("branch"),
    }
}

fn take_field(game: &mut Nodes, name: &str, text: &str) {
    match name {
        "RecordResult" => game.result = numbered_result(text.trim().parse().unwrap_or(0)),
        "FEN" if !text.trim().is_empty() => match Fen::parse(text) {
            Ok(fen) if fen.setup.game == Game::Xiangqi => game.start = fen.setup,
            _ => {
                game.start.board = Board::EMPTY;
                game.faults.push(Problem::new(ProblemKind::UnreadableSetup).quoting(text.trim()));
            }
        },
        _ if game.tags.len() < Tags::LIMIT => {
            let renamed = RENAMED.iter().find(|&&(element, _)| element == name);
            game.tags.push_filled(renamed.map_or(name, |&(_, tag)| tag), text);
        }
        _ => (),
    }
}

pub(super) fn read(bytes: &[u8], reading: Reading, found: GameSink<'_>) {
    let (xml, encoding) = encoding::decode_xiangqi(bytes, reading.encoding);
    let mut reader = Reader::from_str(&xml);
    reader.config_mut().expand_empty_elements = true;
    let mut game = Nodes::new();
    let (mut moves, mut text) = (Vec::new(), String::new());
    loop {
        match reader.read_event() {
            Ok(Event::Start(element)) => {
                text.clear();
                if element.name().0 == "Move" {
                    moves.push(flagged(&element));
                }
            }
            Ok(Event::Text(part)) => text.push_str(&part),
            Ok(Event::CData(part)) => text.push_str(&part),
            Ok(Event::GeneralRef(name)) => {
                let written = format!("&{};", &*name);
                text.push_str(&escape::unescape(&written).unwrap_or(written.as_str().into()));
            }
            Ok(Event::End(element)) => match (element.name().0, moves.last_mut()) {
                ("Move", Some(last)) => last.comment = std::mem::take(&mut text),
                (name, _) => take_field(&mut game, name, &std::mem::take(&mut text)),
            },
            Ok(Event::Eof) => break,
            Ok(_) => (),
            Err(error) => {
                let byte = reader.error_position();
                game.fault(ProblemKind::BadXml { byte, cause: error.to_string() });
                break;
            }
        }
    }
    let is_alone = moves.len() <= 1 && xml.trim_end().ends_with("</ChineseChessRecord>");
    let mut moves = moves.into_iter();
    if is_alone {
        game.nodes[0].comment = moves.next().map(|root| root.comment).unwrap_or_default();
    } else {
        game.read_stream(|| moves.next());
    }
    found(game.finish(), encoding.name());
}
