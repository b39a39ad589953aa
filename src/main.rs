//! The `qiku` program. Its commands are in the library's `cli` folder, which Python's package runs too.

/// Records are made on one thread and freed on another, which the system's allocator does slowly.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    qiku::run_program(&Vec::from_iter(std::env::args_os())).into()
}
