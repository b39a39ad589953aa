//! The extensions of a base's files. Nothing but their names ties them together.

use std::ffi::OsStr;
use std::path::Path;

/// A kind of base.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum BaseFormat {
    Cbh,
    /// The format of ChessBase 17 and later.
    Cbh2,
    /// A ChessBase archive with a password. It has no signature.
    Cbz,
    Si3,
    Si4,
    Si5,
}

/// What a file is to its base. The first role that a base has stands for the whole of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum PartRole {
    Index,
    Moves,
    /// Names, notes or offsets.
    Details,
    /// Search keys, settings and the like, which qiku never reads.
    Unused,
}

/// The extensions of each format, in the order of [`PartRole`].
const EXTENSIONS: [(BaseFormat, [&[&str]; 4]); 6] = [
    (
        BaseFormat::Cbh,
        [
            &["cbh"],
            &["cbg"],
            &["cba", "cbp", "cbt", "cbc", "cbs", "cbj"],
            &[
                "cbe", "cbl", "cbm", "cbtt", "cbb", "cbgi", "cit", "cib", "cit2", "cib2", "cko",
                "cpo", "ckn", "cpn", "ck1", "ck2", "ck3", "cp1", "cp2", "cp3", "flags", "pgi",
                "ini",
            ],
        ],
    ),
    (BaseFormat::Cbh2, [&["2cbh"], &["2cbg"], &[], &["2cba", "2lid", "2lgd", "2lcd"]]),
    (BaseFormat::Cbz, [&["cbz"], &[], &[], &[]]),
    (BaseFormat::Si3, [&["si3"], &["sg3"], &[], &["sn3"]]),
    (BaseFormat::Si4, [&["si4"], &["sg4"], &["sn4"], &["stc"]]),
    (BaseFormat::Si5, [&["si5"], &["sg5"], &["sn5"], &[]]),
];

/// What the name of a file says, if it has the extension of a part of a base.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PartName {
    pub format: BaseFormat,
    pub role: PartRole,
    /// In small letters.
    pub extension: &'static str,
}

impl PartName {
    pub fn of(path: &Path) -> Option<PartName> {
        const ROLES: [PartRole; 4] =
            [PartRole::Index, PartRole::Moves, PartRole::Details, PartRole::Unused];
        // The usual files are ruled out at once.
        let written = path.extension().filter(|&written| written != "pgn" && written != "xqf")?;
        // On a disk or in an archive of another system, macOS adds `._a.cbh` for the attributes of `a.cbh`.
        if path.file_name()?.as_encoded_bytes().starts_with(b"._") {
            return None;
        }
        EXTENSIONS.iter().find_map(|&(format, by_role)| {
            ROLES.into_iter().zip(by_role).find_map(|(role, extensions)| {
                let extension =
                    extensions.iter().find(|known| written.eq_ignore_ascii_case(known))?;
                Some(PartName { format, role, extension })
            })
        })
    }

    /// What all the parts of one base have in common. Letter case makes no difference in a file's
    /// own name, since bases are made on Windows.
    pub fn base_key(self, path: &Path) -> (BaseFormat, std::path::PathBuf) {
        let stem = path.file_stem().unwrap_or_default();
        let lowered = stem.to_str().map(str::to_lowercase);
        let stem = lowered
            .as_deref()
            .map_or(stem.to_ascii_lowercase(), |text| OsStr::new(text).to_owned());
        (self.format, path.with_file_name(stem))
    }
}
