//! The native half of the Python package. It only converts values: rules, filters and rows are the
//! library's, and the classes that users see are in `src/qiku`.

mod arrow;
mod batch;
mod database;
mod errors;
mod games;
mod job;
mod notation;
mod own;

use pyo3::prelude::*;

/// Records are made on one thread and freed on another, which the system's allocator does slowly.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Runs the `qiku` program, and gives its exit status.
#[pyfunction]
fn run_program(py: Python<'_>, arguments: Vec<std::ffi::OsString>) -> u8 {
    py.detach(|| qiku::run_program(&arguments))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::arrow::{TablePart, arrow_stream};
    #[pymodule_export]
    use super::batch::{BatchRows, vocabulary};
    #[pymodule_export]
    use super::database::{explore, index, players};
    #[pymodule_export]
    use super::games::{GameSet, divide};
    #[pymodule_export]
    use super::job::Job;
    #[pymodule_export]
    use super::notation::{board_after, board_svg, convert_moves, game_text, legal_moves};
    #[pymodule_export]
    use super::own::OwnWork;
    #[pymodule_export]
    use super::run_program;
}
