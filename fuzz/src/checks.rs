//! What must hold of everything that is read.

use std::fmt::{Debug, Display};
use std::str::FromStr;

use inlimit::engines::run::Options;
use inlimit::model::{AnyLearner, Language, text};
use inlimit::report::run::RunReport;
use inlimit::{Error, Result};

/// An error is never internal, and it points at whole characters of its text.
pub fn answer<T>(result: Result<T>) -> Option<T> {
    match &result {
        Err(Error::Internal(message)) => panic!("internal error: {message}"),
        Err(Error::Input(problem)) => {
            let is_inside = problem.place.iter().all(|place| place.text.get(place.span.clone()).is_some());
            assert!(is_inside, "the error points outside its text: {problem:?}");
        }
        _ => {}
    }
    result.ok()
}

/// Reads `text`, and checks that the printed form reads as the same value.
pub fn round_trip<T: FromStr<Err = Error> + Display + PartialEq + Debug>(text: &str) -> Result<T> {
    let value: T = text.parse()?;
    let printed = value.to_string();
    // A short text can print as thousands of terms, and to read them all would stall the fuzzer.
    if printed.len() < 1000 {
        assert_eq!(printed.parse().as_ref(), Ok(&value), "printed as {printed}");
    }
    Ok(value)
}

/// The first members of `language` are in it, in increasing order.
pub fn members<L: Language>(language: &L) {
    let first: Vec<_> = language.elements().take(5).collect();
    assert!(first.is_sorted_by(|a, b| a < b) && first.iter().all(|it| language.contains(it)), "{first:?}");
}

/// Runs `learner` on `sequence`.
pub fn run<L: Language>(learner: &AnyLearner<L>, sequence: &str) -> Result<()> {
    let options = Options { stage: 4, explain: true, ..Options::default() };
    RunReport::of("h", learner, &text::parse::<L>(sequence)?, &options).map(drop)
}

/// `text`, unless it might name a file outside the working directory. TOML can spell a slash with a backslash.
pub fn confined(text: &str) -> Result<&str> {
    if text.contains(['/', '\\']) { Err(Error::input("this may be a path")) } else { Ok(text) }
}
