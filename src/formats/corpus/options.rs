//! What a user may say about a corpus.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::automata::Symbol;
use crate::learners::string_extension::Alphabet;

/// How to read a corpus. `None` leaves a choice to the file.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// How the lines are laid out.
    pub layout: Option<Layout>,
    /// How a word is cut into symbols.
    pub split: Option<Split>,
    /// Symbols that are kept whole in words without spaces, such as digraphs.
    pub symbols: Alphabet,
    /// Changes to the symbols.
    pub respelling: Respelling,
    /// Whether a blank line is the empty word.
    pub keep_blank: bool,
    /// What stands between the cells of a table.
    pub delimiter: Option<u8>,
    /// Whether a table's first row names its columns.
    pub header: Option<bool>,
    /// The column of the words.
    pub words: Option<Column>,
    /// The column of the counts.
    pub counts: Option<Column>,
    /// The column of the labels.
    pub labels: Option<Column>,
    /// The column of the ratings.
    pub ratings: Option<Column>,
    /// The column that says who gave each rating.
    pub subjects: Option<Column>,
}

impl Options {
    pub(in crate::formats) fn columns(&self) -> impl Iterator<Item = &Column> {
        [&self.words, &self.counts, &self.labels, &self.ratings, &self.subjects].into_iter().flatten()
    }
}

/// Changes to the symbols of a corpus. A saved grammar remembers them, so that test words get the same.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Respelling {
    /// Whether stress goes: the digit after an ARPABET vowel, and the marks `ˈ` and `ˌ`.
    pub no_stress: bool,
    /// The symbols that are read as others.
    pub rename: BTreeMap<Symbol, Symbol>,
}

/// How the lines of a corpus are laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Layout {
    /// A word a line
    Words,
    /// CSV or TSV
    Table,
    /// A word and its count, in either order, with a space between
    Counted,
    /// A headword and then its phones, as in the CMU Pronouncing Dictionary
    Cmu,
    /// A label, a length and the symbols, under a line with the numbers of words and symbols
    Abbadingo,
}

/// How a word is cut into symbols.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Split {
    /// At white space
    Spaces,
    /// Into letters, each with its tie bar and modifiers
    Letters,
    /// Into characters, each with its combining marks only
    Characters,
}

/// A column of a table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Column {
    /// By its position, from 1.
    Number(usize),
    /// By its header, in any letter case.
    Name(String),
    /// No column at all, whatever the file suggests.
    Absent,
}

impl FromStr for Column {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(match text.parse() {
            Ok(number) => Self::Number(number),
            Err(_) if text.eq_ignore_ascii_case("none") => Self::Absent,
            Err(_) => Self::Name(text.to_owned()),
        })
    }
}
