//! `inlimit implies`.

use clap::Args;
use inlimit::Result;
use inlimit::engines::implies::{MAX_ELEMENTS, implies};
use inlimit::formats::learner_file::write_inline;
use inlimit::learners::Explicit;
use inlimit::report::checking::ImpliesReport;

use crate::cli::{Output, Status, parse};

/// Decide whether restrictions imply others, on all runs over a few elements
#[derive(Args)]
#[command(after_help = "Examples:
  inlimit implies 'Cons Conv' Wb
  inlimit implies 'Mon Caut Ex' Dec --elements 2")]
pub struct Implies {
    /// Restrictions, and at most one kind of success
    premise: String,
    /// Restrictions
    conclusion: String,
    /// Targets and guesses are subsets of this many elements
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u64).range(..=MAX_ELEMENTS))]
    elements: u64,
}

impl Implies {
    pub fn execute(self, output: &Output) -> Result<Status> {
        let (premise, conclusion) = (parse("premise", &self.premise)?, parse("conclusion", &self.conclusion)?);
        let verdict = implies(&premise, &conclusion, self.elements)?;
        output.emit(&ImpliesReport::new(&premise, &conclusion, verdict, |it| write_inline(&Explicit::FiniteState(it))))
    }
}
