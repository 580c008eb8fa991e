//! `inlimit pac`.

use std::path::PathBuf;

use clap::Args;
use inlimit::Result;
use inlimit::engines::pac::Options;
use inlimit::formats::Source;
use inlimit::formats::catalog::{self, Domain, Task};
use inlimit::model::{AnyLearner, Language};
use inlimit::report::pac::PacReport;

use crate::cli::{Output, Status, parse};

/// Find the VC dimension of a class, and measure how many labelled examples a learner needs
#[derive(Args)]
#[command(after_help = "Example:
  inlimit pac fin --class '{}' '{1}' '{2}' '{1,2}' --domain '{0..9}' --epsilon 0.05 --plot need.svg")]
pub struct Pac {
    /// A learner file, a built-in, or a construction applied to a learner; see `inlimit learners`
    learner: String,
    /// The sets to be learned
    #[arg(long, value_name = "SET", num_args = 1.., required_unless_present = "class_file")]
    class: Vec<String>,
    /// A file of sets to be learned, one a line
    #[arg(long, value_name = "FILE")]
    class_file: Option<PathBuf>,
    /// The finite set from which examples are drawn, each with the same chance
    #[arg(long, value_name = "SET")]
    domain: String,
    /// The share of the domain on which a good guess may err
    #[arg(long, value_name = "SHARE", default_value_t = Options::default().epsilon)]
    epsilon: f64,
    /// The share of trials in which the guess may be worse
    #[arg(long, value_name = "SHARE", default_value_t = Options::default().delta)]
    delta: f64,
    /// The most examples in a trial
    #[arg(long, value_name = "N", default_value_t = Options::default().examples)]
    examples: usize,
    /// How many trials to make for each set
    #[arg(long, value_name = "N", default_value_t = Options::default().trials)]
    trials: u64,
}

/// The command with what the rest of the command line adds to it.
struct Job<'a>(&'a Pac, &'a Output);

impl Pac {
    pub fn execute(self, output: &Output) -> Result<Status> {
        catalog::load(&self.learner, Domain::of_set(&self.domain))?.apply(Job(&self, output))
    }
}

impl Task for Job<'_> {
    type Output = Result<Status>;

    fn on<L: Language>(self, learner: AnyLearner<L>) -> Result<Status> {
        let Self(command @ &Pac { epsilon, delta, examples, trials, .. }, output) = self;
        let mut class: Vec<L> = command.class.iter().map(|set| parse("--class", set)).collect::<Result<_>>()?;
        if let Some(path) = &command.class_file {
            class.extend(Source::read(path)?.parse_lines(str::parse::<L>)?);
        }
        let (domain, options) =
            (parse("--domain", &command.domain)?, Options { epsilon, delta, examples, trials, seed: output.seed() });
        output.emit(&PacReport::new(&command.learner, &learner, &class, &domain, &options)?)
    }
}
