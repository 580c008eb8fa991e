//! `inlimit adversary`.

use clap::Args;
use inlimit::Result;
use inlimit::engines::adversary::{Options, adversary};
use inlimit::formats::catalog::{self, Domain, Task};
use inlimit::model::{AnyLearner, Language};
use inlimit::report::checking::AdversaryReport;

use crate::cli::{Output, Status, parse};

/// Play Gold's adversary against a learner: show ever larger finite parts of a language, each until it is named
#[derive(Args)]
#[command(after_help = "Examples:
  inlimit adversary fin --rounds 20 --plot forced.svg
  inlimit adversary 'sl(2)' --limit '/a*/'")]
pub struct Adversary {
    /// A learner file, a built-in, or a construction applied to a learner; see `inlimit learners`
    learner: String,
    /// The infinite language. Its parts are its numbers up to b, or its strings up to length b
    #[arg(long, value_name = "SET", default_value = "N")]
    limit: String,
    /// How many parts to show
    #[arg(long, value_name = "N", default_value_t = Options::default().rounds as u32)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=Options::MAX_ROUNDS as i64))]
    rounds: u32,
    /// How many data to show in one round before giving up
    #[arg(long, value_name = "N", default_value_t = Options::default().patience as u32)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=Options::MAX_PATIENCE as i64))]
    patience: u32,
}

/// The command with what the rest of the command line adds to it.
struct Job<'a>(&'a Adversary, &'a Output);

impl Adversary {
    pub fn execute(self, output: &Output) -> Result<Status> {
        catalog::load(&self.learner, Domain::of_set(&self.limit))?.apply(Job(&self, output))
    }
}

impl Task for Job<'_> {
    type Output = Result<Status>;

    fn on<L: Language>(self, learner: AnyLearner<L>) -> Result<Status> {
        let Self(command, output) = self;
        let limit: L = parse("--limit", &command.limit)?;
        let options =
            Options { rounds: command.rounds as usize, patience: command.patience as usize, ..Options::default() };
        let attack = adversary(&learner, &limit, |b| limit.up_to(b), &options)?;
        output.emit(&AdversaryReport { learner: command.learner.clone(), attack })
    }
}
