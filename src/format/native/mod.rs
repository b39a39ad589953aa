//! Reads the formats of xiangqi programs and servers. No length in a file is trusted.

mod bytes;
mod cbf;
mod cbl;
mod cbr;
pub(super) mod dhtmlxq;
mod nodes;
mod outline;
mod servers;
pub(super) mod xqf;

use memchr::memmem;

pub(super) use self::bytes::before_zero;
use self::nodes::GameSink;
use super::finding::{FileType, Finding, Reading, Sink};
use super::text::starts_with_tag;
use crate::record::{Problem, Unsupported};

enum Support {
    Reader(fn(&[u8], Reading, GameSink<'_>)),
    /// A format that qiku can name but not read.
    None(Unsupported),
}

/// The name of the format with which some bytes start, and how far qiku supports it.
fn recognise(bytes: &[u8]) -> Option<(&'static str, Support)> {
    let head = &bytes[..bytes.len().min(1024)];
    let markup = head.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(head).trim_ascii_start();
    let is_xml_with =
        |element: &[u8]| markup.starts_with(b"<") && memmem::find(markup, element).is_some();
    let unsupported = |name: &str| Support::None(Unsupported::Format(name.to_owned()));
    Some(match bytes {
        _ if bytes.starts_with(cbr::SIGNATURE) => ("cbr", Support::Reader(cbr::read)),
        _ if bytes.starts_with(b"CCBridgeLibrary\0") => ("cbl", Support::Reader(cbl::read_new)),
        _ if bytes.starts_with(b"CCBridge\x15\0\0\0") => ("cbl", Support::Reader(cbl::read_old)),
        [b'X', b'Q', version, ..] if *version < b' ' && head.contains(&0) => {
            ("xqf", Support::Reader(xqf::read))
        }
        _ if is_xml_with(b"<ChineseChessRecord") => ("cbf", Support::Reader(cbf::read)),
        _ if is_xml_with(b"<n version=") => ("pfc", unsupported("PFC")),
        _ if servers::is_chn(bytes) => ("chn", unsupported("CHN")),
        _ if servers::is_ccm(bytes) => ("ccm", unsupported("CCM")),
        _ if servers::is_mxq(bytes) => ("mxq", Support::Reader(servers::read_mxq)),
        _ if servers::is_che(bytes) => ("che", Support::Reader(servers::read_che)),
        [b'[', 0, ..] if starts_with_tag(&head.iter().step_by(2).copied().collect::<Vec<u8>>()) => {
            ("pgn", Support::None(Unsupported::UnmarkedUtf16))
        }
        _ if dhtmlxq::recognises(bytes) => ("dhtmlxq", Support::Reader(dhtmlxq::read)),
        _ => return None,
    })
}

/// Whether a file that starts with these bytes must be read in one piece.
pub(crate) fn is_whole_file(head: &[u8]) -> bool {
    recognise(head).is_some_and(|(format, _)| format != "dhtmlxq")
}

/// Reads a file in one of these formats, or says that it is in none.
pub(super) fn read(bytes: &[u8], reading: Reading, found: Sink<'_>) -> bool {
    let Some((format, support)) = recognise(bytes) else { return false };
    let mut found = |finding, encoding| found(finding, FileType { format, encoding });
    match support {
        Support::Reader(read) => read(bytes, reading, &mut found),
        Support::None(what) => found(Finding::Problem(Problem::new(what)), ""),
    }
    true
}
