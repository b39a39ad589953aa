//! Turns the paths of files into text, whatever encoding the disk has them in.

use std::path::Path;

use super::sniff_name;

/// The bytes of a path as text, followed by the name of a member if the file is an archive.
/// Each folder's name is decoded by itself, since each may have been made on another system.
pub(crate) fn path_text(path: &[u8], member: Option<&str>) -> String {
    let mut text = str::from_utf8(path).map(str::to_owned).unwrap_or_else(|_| {
        path.split(|&byte| byte == b'/').map(sniff_name).collect::<Vec<_>>().join("/")
    });
    text.extend(member.into_iter().flat_map(|member| ["/", member]));
    text
}

/// What a record gives as its source: `/games/a.zip/2019/b.pgn`.
pub(crate) fn source_name(path: &Path, member: Option<&str>) -> String {
    path_text(path.as_os_str().as_encoded_bytes(), member)
}
