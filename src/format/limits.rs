//! The most that qiku reads. Each is far above any real file, and bounds time and memory.

/// The bytes of one game's text.
pub const GAME_BYTES: usize = 64 << 20;
/// The moves of one game, variations included.
pub const GAME_MOVES: usize = 2_000_000;
/// The moves, comments, glyphs and brackets of one game.
pub const GAME_ITEMS: usize = 8_000_000;
/// Variations inside variations.
pub const VARIATION_DEPTH: usize = 5_000;
/// The bytes of a file that must be held whole: a binary library, a page, a zip inside a stream.
pub const WHOLE_FILE_BYTES: usize = 256 << 20;
/// Archives inside archives.
pub const ARCHIVE_DEPTH: usize = 2;
/// How many times its own size an archive may unpack to.
pub const EXPANSION: u64 = 1_000;
/// The memory that an archive may ask for to be unpacked, as a power of two: zstd's longest window.
pub const WINDOW_LOG: u32 = if usize::BITS > 32 { 31 } else { 30 };
