//! `inlimit check`.

use std::path::PathBuf;

use clap::Args;
use inlimit::analysis::Budget;
use inlimit::engines::check::{Options, Question, ask};
use inlimit::formats::catalog::{self, Domain, Task};
use inlimit::formats::{Source, family_file};
use inlimit::model::{AnyLearner, Language};
use inlimit::report::checking::{CheckReport, picture};
use inlimit::report::families::VerificationReport;
use inlimit::sets::Periodic;
use inlimit::{Error, Result};

use super::{Output, Status, parse};

/// Decide a criterion on all infinite texts, or show a learner's whole profile
#[derive(Args)]
#[command(after_help = "Examples:
  inlimit check h.toml --class '{1}' 2N N --criterion 'Conv Ex'
  inlimit check 'sl(2)' --class '/(C?V)*C?/' --criterion 'tau(Cons) Sd Ex'
  inlimit check 'formula({x : exists y in D : x <= y})' --class '{x : x <= a}' --criterion 'SMon Bc'
  inlimit check h.toml --class N --csv profile.csv --plot h.svg")]
pub struct Check {
    /// A learner file, a built-in, or a construction applied to a learner; see `inlimit learners`
    learner: String,
    /// The sets to be learned. For a formula(…) learner, also infinite families
    #[arg(long, value_name = "SET", num_args = 1.., alias = "target")]
    class: Vec<String>,
    /// A file of sets to be learned, one a line
    #[arg(long, value_name = "FILE")]
    class_file: Option<PathBuf>,
    /// What is asked, such as `Conv Ex` or `tau(Cons) Sd Fex2` [default: every criterion, in a table]
    #[arg(long, value_name = "CRITERION")]
    criterion: Option<String>,
    /// Show informants, not texts, as `Inf` in the criterion does
    #[arg(long)]
    informant: bool,
    /// Ask for success with probability 1 on independent draws, not on all texts
    #[arg(long)]
    random: bool,
    /// All the elements there are [default: N, or all strings over the symbols of the class]
    #[arg(long, value_name = "SET")]
    universe: Option<String>,
    /// The most states to visit for one target [default: up to 2,097,152]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=Budget::MAX.states as i64))]
    states: Option<u32>,
}

/// The command with what the rest of the command line adds to it.
struct Job<'a>(&'a Check, Question, Option<&'a Source>, &'a Output);

impl Check {
    pub fn execute(self, output: &Output) -> Result<Status> {
        let file = self.class_file.as_ref().map(Source::read).transpose()?;
        let mut sets =
            self.class.iter().chain(&self.universe).map(String::as_str).chain(file.iter().flat_map(Source::lines));
        let domain = sets.next().map_or(Domain::Numbers, Domain::of_set);
        let learner = catalog::load(&self.learner, domain)?;
        let criterion = self.criterion.as_deref().map(|it| parse("--criterion", it)).transpose()?;
        let (question, is_plain) = (Question::new(criterion, self.informant), !self.random && self.universe.is_none());
        let families = || {
            Ok([family_file::load(&self.class)?, file.as_ref().map_or(Ok(Vec::new()), family_file::parse)?].concat())
        };
        match VerificationReport::of(&self.learner, &learner, &question, is_plain, families)? {
            Some(report) => output.emit(&report),
            None => learner.apply(Job(&self, question, file.as_ref(), output)),
        }
    }
}

impl Task for Job<'_> {
    type Output = Result<Status>;

    fn on<L: Language>(self, learner: AnyLearner<L>) -> Result<Status> {
        let Self(command, question, file, output) = self;
        let mut class = command.class.iter().map(|set| target(set)).collect::<Result<Vec<L>>>()?;
        class.extend(file.map_or(Ok(Vec::new()), |file| file.parse_lines(str::parse))?);
        let universe = command.universe.as_deref().map(|set| parse("--universe", set)).transpose()?;
        let options = Options { random: command.random, universe, states: command.states.map(|it| it as usize) };

        let checked = ask(&learner, &class, &question, &options)?;
        let picture = output.plot.as_ref().map(|_| picture(&learner, &question, &checked)).transpose()?;
        output.emit(&CheckReport { learner: command.learner.clone(), question, checked, picture })
    }
}

fn target<L: Language>(set: &str) -> Result<L> {
    parse("--class", set).map_err(|error| match family_file::load(&[set]) {
        Ok(_) if set.parse::<Periodic>().is_err() => Error::input(format!("`{set}` is a family, and not one set")).remedy(
            "a family needs a formula(…) learner and a criterion; `inlimit decide FAMILY --against LEARNER` takes any learner",
        ),
        _ => error,
    })
}
