//! Corpora and lists of test words, in the layouts that people keep them in.
//!
//! ```
//! use inlimit::formats::Source;
//! use inlimit::formats::corpus::{Corpus, Options};
//!
//! let source = Source::new("onsets.csv", "onset,count\nS T R,183\nSH,379\n");
//! let corpus = Corpus::parse(&source, &Options::default())?;
//! assert_eq!(corpus.members().map(|(word, count)| (word.len(), count)).collect::<Vec<_>>(), [(3, 183.0), (1, 379.0)]);
//! # Ok::<(), inlimit::Error>(())
//! ```

mod columns;
mod layout;
mod options;
mod sheet;
mod spelling;

pub use options::{Column, Layout, Options, Respelling, Split};
pub(super) use sheet::{Sheet, delimiter};

use std::borrow::Cow;

use itertools::Itertools;

use super::{MAX_FILE_BYTES, Source};
use crate::automata::{Symbol, Word};
use crate::engines::score::owned;
use crate::learners::string_extension::Alphabet;
use crate::model::{Datum, Error, Result};

/// The most data that counts may be turned into.
pub const MAX_TOKENS: usize = 10_000_000;

/// A word as the file has it.
struct Entry<'a> {
    spelling: Cow<'a, str>,
    /// Its line, for errors.
    line: &'a str,
}

/// What a file says beside its words. Each column that it has holds one value for each word.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Annotations {
    /// How often each word occurs.
    pub counts: Option<Vec<f64>>,
    /// Whether each word is in the language.
    pub labels: Option<Vec<Option<bool>>>,
    /// How good each word was judged to be.
    pub ratings: Option<Vec<Option<f64>>>,
    /// Who gave each rating.
    pub subjects: Option<Vec<String>>,
}

/// The words of a file, in its order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Corpus {
    symbols: Vec<Symbol>,
    spellings: String,
    /// Where each word ends in `symbols` and in `spellings`.
    ends: Vec<(u32, u32)>,
    /// For each line `#`, the number of words before it.
    pauses: Vec<usize>,
    /// The symbols of its words.
    pub alphabet: Alphabet,
    /// Its other columns.
    pub annotations: Annotations,
    /// What was skipped or decided in reading it, a sentence each.
    pub notes: Vec<String>,
}

impl Corpus {
    /// Reads a corpus. What `options` leave open is settled by the file, or is an error if that is ambiguous.
    pub fn parse(source: &Source, options: &Options) -> Result<Self> {
        if source.text.len() as u64 > MAX_FILE_BYTES {
            return Err(Error::input("the text is larger than 1 GiB").remedy("split it").origin(&source.name));
        }
        let mut corpus = Self::default();
        let read = layout::entries(source, options, &mut corpus).and_then(|(entries, split)| {
            spelling::spell(source, entries, options.split.or(split), options, &mut corpus)
        });
        read.map_err(|error| error.origin(&source.name))?;
        if corpus.is_empty() {
            let error = Error::input("there are no words in this file").origin(&source.name);
            return Err(error.remedy("write a word a line, and not after `# `, which starts a comment"));
        }
        Ok(corpus)
    }

    /// The number of words, with repeats.
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// Whether there are no words.
    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    fn start(&self, row: usize) -> (u32, u32) {
        row.checked_sub(1).map_or((0, 0), |before| self.ends[before])
    }

    /// The word in this row, from 0.
    pub fn word(&self, row: usize) -> &[Symbol] {
        &self.symbols[self.start(row).0 as usize..self.ends[row].0 as usize]
    }

    /// The word in this row as the file spells it.
    pub fn spelling(&self, row: usize) -> &str {
        &self.spellings[self.start(row).1 as usize..self.ends[row].1 as usize]
    }

    /// Every word, whatever its label or count.
    pub fn words(&self) -> impl ExactSizeIterator<Item = &[Symbol]> + Clone {
        (0..self.len()).map(|row| self.word(row))
    }

    fn datum(&self, row: usize) -> (Datum<&[Symbol]>, f64) {
        let datum = match self.annotations.labels.as_ref().map_or(Some(true), |labels| labels[row]) {
            Some(true) => Datum::Member(self.word(row)),
            Some(false) => Datum::NonMember(self.word(row)),
            None => Datum::Pause,
        };
        (datum, self.annotations.counts.as_ref().map_or(1.0, |counts| counts[row]))
    }

    /// The rows whose count is not 0, each with that count. Where there are labels, a row without one is a pause.
    pub fn data(&self) -> impl Iterator<Item = (Datum<&[Symbol]>, f64)> + Clone {
        (0..self.len()).map(|row| self.datum(row)).filter(|&(_, count)| count > 0.0)
    }

    /// The positive [`data`](Self::data).
    pub fn members(&self) -> impl Iterator<Item = (&[Symbol], f64)> + Clone {
        self.data().filter_map(|(datum, count)| Some((*datum.member()?, count)))
    }

    /// The corpus as a text, or with labels as an informant: a datum for each row that occurs, and its pauses.
    pub fn text(&self) -> Vec<Datum<Word>> {
        self.repeated(|count| usize::from(count > 0.0))
    }

    /// As [`text`](Self::text), with each word as often as its count says, rounded up.
    pub fn tokens(&self) -> Result<Vec<Datum<Word>>> {
        if self.data().map(|(_, count)| count.ceil()).sum::<f64>() > MAX_TOKENS as f64 {
            return Err(Error::input(format!("the counts add up to more than {MAX_TOKENS}")).remedy("scale them down"));
        }
        Ok(self.repeated(|count| count.ceil() as usize))
    }

    fn repeated(&self, repeats: impl Fn(f64) -> usize) -> Vec<Datum<Word>> {
        let mut pauses = self.pauses.iter().peekable();
        let mut data = Vec::with_capacity(self.len());
        for row in 0..self.len() {
            data.extend(pauses.peeking_take_while(|&&before| before == row).map(|_| Datum::Pause));
            let (datum, count) = self.datum(row);
            data.extend(std::iter::repeat_n(owned(datum), repeats(count)));
        }
        data.extend(pauses.map(|_| Datum::Pause));
        data
    }

    fn note(&mut self, count: usize, noun: &str, rest: &str) {
        self.notes.extend((count > 0).then(|| format!("Skipped {}{rest}.", crate::model::counted(count, noun))));
    }
}
