//! The options of every command that takes an automatic class.

use clap::Args;
use inlimit::Result;
use inlimit::families::{AnyClass, Budget};
use inlimit::formats::family_file;

#[derive(Args)]
pub struct ClassArguments {
    /// The class is the union of these: each a family, a set, a name from `inlimit families`, or a file of such lines
    #[arg(required = true, value_name = "FAMILY")]
    pub families: Vec<String>,
    /// The most states in one automaton. Past that the answer is unknown
    #[arg(long, value_name = "N", default_value_t = Budget::DEFAULT_STATES)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=Budget::MAX_STATES))]
    states: u64,
}

impl ClassArguments {
    pub fn class(&self) -> Result<AnyClass> {
        AnyClass::new(family_file::load(&self.families)?, Budget::states(self.states))
    }
}
