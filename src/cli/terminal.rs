//! What the program was started from, and what becomes of its output there.

use std::io::{self, IsTerminal, Write};
use std::sync::Once;

use crate::message;

use super::words::say;

/// Explorer gives a program a console of its own, where a shell shares the one that it has.
#[cfg(windows)]
pub fn is_desktop_start() -> bool {
    use windows_sys::Win32::System::Console::GetConsoleProcessList;
    let mut process = 0;
    // SAFETY: the list has room for the one id that it is said to have room for.
    let sharers = unsafe { GetConsoleProcessList(&mut process, 1) };
    sharers == 1 && io::stdin().is_terminal() && io::stdout().is_terminal()
}

/// There is no terminal, and no program that reads the output through a pipe or a socket. A desktop
/// may give a program a socket too, but only that of the system's journal, which it then names.
#[cfg(unix)]
pub fn is_desktop_start() -> bool {
    use rustix::fs::{FileType, fstat};
    let is_piped = fstat(io::stdout()).is_ok_and(|out| {
        let journal = || std::env::var("JOURNAL_STREAM").ok();
        match FileType::from_raw_mode(out.st_mode) {
            FileType::Socket => journal() != Some(format!("{}:{}", out.st_dev, out.st_ino)),
            kind => kind == FileType::Fifo,
        }
    });
    !(is_piped
        || io::stdin().is_terminal()
        || io::stdout().is_terminal()
        || io::stderr().is_terminal())
}

/// The code page in which a shell reads our output, if a person has piped it. Windows PowerShell
/// takes even what goes to `>` through a pipe, and as text.
#[cfg(windows)]
fn code_page_of_pipe() -> Option<u32> {
    use windows_sys::Win32::System::Console::GetConsoleOutputCP;
    let is_piped = winapi_util::file::typ(io::stdout()).is_ok_and(|kind| kind.is_pipe());
    // SAFETY: the call takes nothing, and only reads a setting.
    (is_piped && io::stderr().is_terminal()).then(|| unsafe { GetConsoleOutputCP() })
}

#[cfg(unix)]
fn code_page_of_pipe() -> Option<u32> {
    None
}

/// Warns, once, if a shell may garble the output. Only UTF-8 text in a console set to it is safe.
pub fn warn_of_pipe(is_utf8: bool) {
    const UTF_8: u32 = 65001;
    static WARNED: Once = Once::new();
    WARNED.call_once(|| {
        if code_page_of_pipe().is_some_and(|page| !is_utf8 || page != UTF_8) {
            say(message!("terminal-pipe"));
        }
    });
}

/// Standard output, which warns of a pipe when it first gets more than ASCII.
pub struct Stdout;

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if cfg!(windows) && !bytes.is_ascii() {
            warn_of_pipe(true);
        }
        io::stdout().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}
