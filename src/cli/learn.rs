//! `inlimit learn`.

use std::path::PathBuf;

use clap::Args;
use inlimit::Result;
use inlimit::engines::score::learn;
use inlimit::formats::Source;
use inlimit::formats::catalog::{self, Domain};
use inlimit::formats::corpus::Corpus;
use inlimit::formats::grammar_file::GrammarFile;
use inlimit::report::grammar::{self, GrammarReport};

use super::corpus::CorpusArgs;
use super::paths::check_output;
use super::{Output, Status};

/// Learn a grammar from a corpus
#[derive(Args)]
#[command(after_help = "Examples:
  inlimit learn 'sl(3)' cmudict.dict --no-stress -o english.json
  inlimit learn 'tsl(2, tier=aeiou, show=forbidden)' words.txt -o harmony.tsv -o harmony.svg
  inlimit learn 'maxent(features.tsv)' onsets.csv -o onsets.json")]
pub struct Learn {
    /// A learner of strings, such as `sl(2)`; see `inlimit learners`
    learner: String,
    /// The words; `-` is standard input
    corpus: PathBuf,
    /// Save the grammar, as often as you like: .json (for `score`), .tsv (forbidden factors), .att, .syms, .dot, .svg, .re
    #[arg(short, long, value_name = "FILE")]
    output: Vec<PathBuf>,
    #[command(flatten)]
    reading: CorpusArgs,
}

impl Learn {
    pub fn execute(self, output: &Output) -> Result<Status> {
        self.output.iter().try_for_each(|path| grammar::extension(path).map(drop))?;
        self.output.iter().try_for_each(|path| check_output(path))?;
        let learner = catalog::load(&self.learner, Domain::Strings)?.strings()?;
        let options = self.reading.options();
        let corpus = Corpus::parse(&Source::read(&self.corpus)?, &options)?;
        let (grammar, shown) = learn(&learner, corpus.data()).map_err(|error| error.origin(self.corpus.display()))?;
        let file = GrammarFile { learner: self.learner, respelling: options.respelling, grammar };
        self.output.iter().try_for_each(|path| grammar::save(&file, path))?;
        output.emit(&GrammarReport::new(&file.learner, &corpus, &file.grammar, shown)?)
    }
}
