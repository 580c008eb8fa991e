//! A command line of `jobs.py`. The jobs are trusted, so a fault in one is a panic.

use std::collections::HashMap;
use std::fmt::Debug;
use std::str::FromStr;

/// The words before the first option, and the values of each option.
pub struct Line {
    pub words: Vec<String>,
    options: HashMap<String, Vec<String>>,
}

impl Line {
    pub fn new(arguments: &[String]) -> Self {
        let mut parts = arguments.chunk_by(|_, next| !next.starts_with("--"));
        let words = parts.next().expect("a command").to_vec();
        Self { words, options: parts.map(|part| (part[0].clone(), part[1..].to_vec())).collect() }
    }

    /// The values of `option`.
    pub fn all<T: FromStr<Err: Debug>>(&self, option: &str) -> Vec<T> {
        self.options.get(option).into_iter().flatten().map(|value| value.parse().expect(option)).collect()
    }

    /// The value of `option`, if it is given.
    pub fn get<T: FromStr<Err: Debug>>(&self, option: &str) -> Option<T> {
        self.all(option).pop()
    }

    /// The value of an option that must be given.
    pub fn need<T: FromStr<Err: Debug>>(&self, option: &str) -> T {
        self.get(option).expect(option)
    }
}
