//! `inlimit diagonal`.

use clap::Args;
use inlimit::engines::diagonal::{diagonalise, opponents};
use inlimit::formats::program_file;
use inlimit::machines::{Model, Program};
use inlimit::report::diagonal::DiagonalReport;
use inlimit::{Error, Result};

use super::{Output, Status};

/// Play the diagonalisation that separates Fex_b from Fex_(b+1) against a learner
#[derive(Args)]
#[command(after_help = "Examples:
  inlimit diagonal last-tag -b 2
  inlimit diagonal examples/prudence/two-tags.txt --rounds 100")]
pub struct Diagonal {
    /// last-tag, first-tag, or an expression (or its file) from ⟨state, datum⟩ to the next state ⟨guess, memory⟩
    learner: String,
    /// The b of the Fex_b that the learner is tested for
    #[arg(short, long, default_value_t = 1)]
    b: u64,
    /// How many elements to add to each column
    #[arg(long, visible_alias = "steps", value_name = "N", default_value_t = 20)]
    rounds: u64,
}

impl Diagonal {
    pub fn execute(self, output: &Output) -> Result<Status> {
        let Self { learner, b, rounds } = self;
        let refusal = || {
            Error::input("the grammars must simulate the learner, so it has to be a program")
                .remedy("give last-tag, first-tag, or an expression from ⟨state, datum⟩ to ⟨guess, memory⟩")
        };
        let program = match opponents::named(&learner) {
            Some(program) => program,
            None if learner.ends_with(".toml") => return Err(refusal()),
            None => match program_file::load(&learner, Some(Model::Expressions))? {
                Program::Expression(program) => program,
                Program::Registers(_) => return Err(refusal()),
            },
        };
        output.emit(&DiagonalReport { play: diagonalise(&program, b, rounds)?, learner })
    }
}
