//! `inlimit decide`.

use clap::Args;
use inlimit::Result;
use inlimit::engines::adversary::Options;
use inlimit::engines::decide::Decider;
use inlimit::families::{AnyClass, Automatic, Class};
use inlimit::formats::catalog::{Domain, load};
use inlimit::model::AnyLearner;
use inlimit::report::checking::AdversaryReport;
use inlimit::report::families::{Decision, DecisionOptions};

use super::class::ClassArguments;
use super::{Output, Status, parse};

/// Decide whether an infinite class is learnable, and give the learner or the reason why there is none
#[derive(Args)]
#[command(after_help = "Examples:
  inlimit decide '{x : x != a}' N
  inlimit decide '{x : a <= x & x <= c} where a <= c' --criterion SMon
  inlimit decide '{x in /[01]*/ : w prefix x} where |w| <= 3' --criterion Ex_2
  inlimit decide superfinite --against fin --rounds 20 --plot forced.svg")]
pub struct Decide {
    #[command(flatten)]
    class: ClassArguments,
    /// Decide this alone: a criterion such as Ex, Fin, Ex_3, Ex^1, 'SMon Ex' or 'Inf Fin', or the word noisy
    #[arg(long, value_name = "CRITERION")]
    criterion: Option<String>,
    /// Show the tell-tales of this many members
    #[arg(long, value_name = "N", default_value_t = DecisionOptions::default().members as u16)]
    #[arg(value_parser = clap::value_parser!(u16).range(..=i64::from(DecisionOptions::MAX)))]
    members: u16,
    /// Look for a bound on mind changes up to this many
    #[arg(long, value_name = "N", default_value_t = DecisionOptions::default().mind_changes)]
    #[arg(value_parser = clap::value_parser!(u64).range(..=u64::from(DecisionOptions::MAX)), conflicts_with = "criterion")]
    mind_changes: u64,
    /// If some member has no tell-tale, play Gold's adversary against this learner
    #[arg(long, value_name = "LEARNER", conflicts_with_all = ["members", "mind_changes"])]
    against: Option<String>,
    /// How many sublanguages the adversary shows
    #[arg(long, value_name = "N", default_value_t = Options::default().rounds as u32, requires = "against")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=Options::MAX_ROUNDS as i64))]
    rounds: u32,
    /// How many data it shows in one round before giving up
    #[arg(long, value_name = "N", default_value_t = Options::default().patience as u32, requires = "against")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=Options::MAX_PATIENCE as i64))]
    patience: u32,
}

impl Decide {
    pub fn execute(self, output: &Output) -> Result<Status> {
        match self.class.class()? {
            AnyClass::Numbers(class) => self.on(class, |name| load(name, Domain::Numbers)?.numbers(), output),
            AnyClass::Strings(class) => self.on(class, |name| load(name, Domain::Strings)?.strings(), output),
        }
    }

    fn on<L: Automatic>(
        &self,
        class: Class<L>,
        load: fn(&str) -> Result<AnyLearner<L>>,
        output: &Output,
    ) -> Result<Status> {
        let goal = self.criterion.as_deref().map(|criterion| parse("--criterion", criterion)).transpose()?;
        let decider = Decider::new(class);
        let Some(name) = &self.against else {
            let options = DecisionOptions { goal, members: self.members.into(), mind_changes: self.mind_changes };
            return output.emit(&Decision::new(&decider, &self.class.families, &options)?);
        };
        let learner = load(name).map_err(|error| error.origin("--against"))?;
        let options = Options { rounds: self.rounds as usize, patience: self.patience as usize, ..Options::default() };
        let attack = decider.attack(&goal.unwrap_or_default(), &learner, options)?;
        output.emit(&AdversaryReport { learner: name.clone(), attack })
    }
}
