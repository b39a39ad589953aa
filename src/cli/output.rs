//! Standard output.

use std::io::{self, Write};

use super::words::printable;

/// Standard output, buffered.
pub type Out<'a> = &'a mut (dyn Write + Send);

/// Writes a value as one line of JSON.
pub fn write_json(value: &impl serde::Serialize, mut out: &mut dyn Write) -> io::Result<()> {
    serde_json::to_writer(&mut out, value)?;
    out.write_all(b"\n")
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
