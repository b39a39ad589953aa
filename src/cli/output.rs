//! Standard output.

use std::io::{self, Write};
use std::path::Path;

use crate::message;
use anyhow::ensure;

use super::words::printable;

/// Standard output, buffered.
pub type Out<'a> = &'a mut (dyn Write + Send);

/// Writes a value as one line of JSON.
pub fn write_json(value: &impl serde::Serialize, mut out: &mut dyn Write) -> io::Result<()> {
    serde_json::to_writer(&mut out, value)?;
    out.write_all(b"\n")
}

/// Writes a file that must not exist yet, or to standard output for `-`.
pub fn write_new(bytes: &[u8], path: &Path, out: Out<'_>) -> anyhow::Result<()> {
    if path.as_os_str() == "-" {
        return Ok(out.write_all(bytes)?);
    }
    ensure!(!path.exists(), message!("cli-save-exists", path));
    Ok(crate::save(bytes, path, crate::IfExists::Refuse)?)
}

/// Keeps the control characters in games' text from steering a terminal.
pub struct Terminal<'a>(pub Out<'a>);

impl Write for Terminal<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        for chunk in bytes.utf8_chunks() {
            self.0.write_all(printable(chunk.valid()).as_bytes())?;
            self.0.write_all(chunk.invalid())?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
