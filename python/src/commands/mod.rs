//! One function for each command. Each reads its arguments, and calls the library as the command does.

pub mod checking;
pub mod run;
pub mod strings;
pub mod validate;

use inlimit::Result;
use inlimit::report::Listing;
use pyo3::prelude::*;

use crate::replay::Replay;
use crate::report::Report;
use crate::session::{Place, Session};

#[pyfunction]
pub fn built_ins() -> Report {
    Report::new(Listing::of_learners())
}

/// The report of `work` on a learner, which may be written in Python.
fn answer(
    py: Python,
    is_python: bool,
    threads: Option<usize>,
    work: impl FnOnce(&Session) -> Result<Report> + Send + 'static,
) -> PyResult<Report> {
    let replay = if is_python { Replay::Expression } else { Replay::Command };
    Report::answer(Place::of(is_python, threads).run(py, work)?, replay)
}
