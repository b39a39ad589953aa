//! The most that qiku reads. Each is far above any real file, and bounds time and memory.

/// The bytes of one game's text.
pub const GAME_BYTES: usize = 64 << 20;
/// The moves of one game, variations included.
pub const GAME_MOVES: usize = 2_000_000;
/// The moves, comments, glyphs and brackets of one game.
pub const GAME_ITEMS: usize = 8_000_000;
/// Variations inside variations.
pub const VARIATION_DEPTH: usize = 5_000;
/// The alternatives in a ChessBase game that wait at one time for their line to end.
pub(super) const GAME_BRANCHES: usize = 50_000;
/// The bytes of a file that must be held whole: a binary library, a page, or Scid's names.
pub const WHOLE_FILE_BYTES: usize = 256 << 20;
/// Archives inside archives.
pub const ARCHIVE_DEPTH: usize = 2;
/// How many times its own size an archive may unpack to.
pub const EXPANSION: u64 = 1_000;
/// The window or dictionary of zstd, xz or 7z, which is held in memory while they are unpacked.
pub const WINDOW_BYTES: usize = 256 << 20;
/// The same for an archive inside another, since both windows are held at once.
pub const INNER_WINDOW_BYTES: usize = 64 << 20;
