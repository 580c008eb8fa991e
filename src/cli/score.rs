//! `inlimit score`.

use std::path::PathBuf;

use clap::Args;
use inlimit::Result;
use inlimit::formats::Source;
use inlimit::formats::corpus::{Column, Corpus, Options};
use inlimit::formats::grammar_file::GrammarFile;
use inlimit::report::scores::ScoreReport;

use super::corpus::CorpusArgs;
use super::{Output, Status};

/// Judge words by a grammar, and compare that with their labels or ratings
#[derive(Args)]
#[command(after_help = "Examples:
  inlimit score english.json nonce.txt --csv scores.csv
  inlimit score onsets.json judgements.csv --ratings likert --subjects participant --plot fit.svg")]
pub struct Score {
    /// A .json grammar from `learn`, or an .att automaton
    grammar: PathBuf,
    /// The words; `-` is standard input
    words: PathBuf,
    /// The column of the ratings, by its header or its number from 1, or `none`
    #[arg(long, value_name = "COLUMN")]
    ratings: Option<Column>,
    /// The column that says who gave each rating, or `none`. Ratings become z-scores within each subject
    #[arg(long, value_name = "COLUMN")]
    subjects: Option<Column>,
    /// Correlate row by row, without averaging the ratings of a repeated word
    #[arg(long)]
    each_row: bool,
    #[command(flatten)]
    reading: CorpusArgs,
}

impl Score {
    pub fn execute(self, output: &Output) -> Result<Status> {
        let file = GrammarFile::parse(&Source::read(&self.grammar)?)?;
        let options = Options { ratings: self.ratings, subjects: self.subjects, ..self.reading.options() };
        let words = Corpus::parse(&Source::read(&self.words)?, &file.for_test_words(options))?;
        output.emit(&ScoreReport::new(&file.grammar, &words, self.each_row)?)
    }
}
