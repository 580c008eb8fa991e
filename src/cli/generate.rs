//! `inlimit generate`.

use clap::Args;
use inlimit::Result;
use inlimit::engines::decide::{Decider, Goal, generate};
use inlimit::families::{AnyClass, Automatic, Class};
use inlimit::model::text::{self, Shuffle};
use inlimit::report::families::GenerationReport;

use super::class::ClassArguments;
use super::{Output, Status, parse};

/// Generate unseen elements of a language in the limit, without identifying it (Kleinberg and Mullainathan)
#[derive(Args)]
#[command(after_help = "Example:\n  inlimit generate cofinite --target 'N \\ {2}' --steps 12")]
pub struct Generate {
    #[command(flatten)]
    class: ClassArguments,
    /// The infinite member that the data come from. Its canonical text is used, or with --seed a random one
    #[arg(long, value_name = "SET")]
    target: String,
    /// The data, such as `1,3,#,#`, instead
    #[arg(long, value_name = "SEQUENCE", conflicts_with = "steps")]
    text: Option<String>,
    /// How many data to read
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u16).range(1..=5000))]
    steps: u16,
}

impl Generate {
    pub fn execute(self, output: &Output) -> Result<Status> {
        match self.class.class()? {
            AnyClass::Numbers(class) => self.on(class, output),
            AnyClass::Strings(class) => self.on(class, output),
        }
    }

    fn on<L: Automatic>(&self, class: Class<L>, output: &Output) -> Result<Status> {
        let target: L = parse("--target", &self.target)?;
        let text = match (&self.text, output.seed) {
            (Some(text), _) => text::parse::<L>(text).map_err(|error| error.origin("--text"))?,
            (_, Some(seed)) => {
                Shuffle { seed, pauses: 0.0, repeats: 0.0 }.text(&target)?.take(self.steps.into()).collect()
            }
            (None, None) => text::canonical(&target).take(self.steps.into()).collect(),
        };
        let generation = generate(&class, &target, text)?;
        let identifiable = Decider::new(class).decide(&Goal::default())?.verdict.outcome();
        output.emit(&GenerationReport { target: target.to_string(), identifiable, generation })
    }
}
