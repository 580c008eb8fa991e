//! `inlimit machine`.

use std::ops::Range;

use clap::{Args, Subcommand};
use inlimit::formats::program_file;
use inlimit::machines::register::census::census;
use inlimit::machines::table::{HaltingTable, Scope};
use inlimit::machines::{Model, Program, coding};
use inlimit::model::Stage;
use inlimit::report::machines::{CensusReport, Conversion, RunReport, StageReport, TableReport};
use inlimit::{Error, Result};

use super::{Output, Status};

#[derive(Subcommand)]
pub enum Action {
    /// Run a program on one input, or prove that it never halts
    #[command(after_help = "Examples:
  inlimit machine run '1-B*_0+C_0+A' --input 21
  inlimit machine run 'fix(fst)' --trace")]
    Run {
        #[command(flatten)]
        program: Named,
        /// The input, which a register machine has in R1
        #[arg(long, value_name = "X", default_value = "0")]
        input: String,
        /// The most steps to run
        #[arg(long, value_name = "S", default_value_t = 10_000_000)]
        steps: u64,
        /// Show the first steps, by default 100
        #[arg(long, value_name = "LINES", num_args = 0..=1, default_missing_value = "100")]
        #[arg(value_parser = clap::value_parser!(u32).range(..=100_000))]
        trace: Option<u32>,
    },
    /// Print the index of a program
    #[command(after_help = "Example:\n  inlimit machine index '1-B*_0+A' --model textbook")]
    Index(Named),
    /// Print the program that has an index
    #[command(after_help = "Example:\n  inlimit machine program 786432 --model textbook")]
    Program(Named),
    /// List W_{e,s}: the inputs up to s on which a program halts within s steps
    #[command(after_help = "Examples:
  inlimit machine list '1-B*_1-AB' --stage 10
  inlimit machine list 'self_describing(id)' --values --stage 500")]
    List {
        #[command(flatten)]
        program: Named,
        /// The stage s
        #[arg(long, value_name = "S", default_value_t = 100)]
        stage: Stage,
        /// List the values of an expression instead, one a line
        #[arg(long)]
        values: bool,
    },
    /// Tabulate the halting times of a range of programs on a range of inputs
    #[command(
        after_help = "Example:\n  inlimit machine table --programs 0..999999 --distinct --csv t.csv --plot t.svg"
    )]
    Table {
        /// The indices e, with both ends included
        #[arg(long, value_name = "FIRST..LAST", default_value = "0..999", value_parser = range)]
        programs: Range<u64>,
        /// The inputs x, with both ends included
        #[arg(long, value_name = "FIRST..LAST", default_value = "0..64", value_parser = range)]
        inputs: Range<u64>,
        /// The most steps of each run
        #[arg(long, value_name = "S", default_value_t = 10_000)]
        steps: u64,
        /// The numbering: registers, textbook or expressions
        #[arg(long, default_value_t)]
        model: Model,
        /// Leave out each row that equals an earlier one
        #[arg(long)]
        distinct: bool,
    },
    /// Run every register machine up to a size, and find the longest run that halts
    #[command(after_help = "Example:\n  inlimit machine census --instructions 6 --steps 1000")]
    Census {
        /// The most instructions
        #[arg(long, value_name = "N")]
        instructions: usize,
        /// The most steps of each run
        #[arg(long, value_name = "S", default_value_t = 10_000)]
        steps: u64,
        /// List the machines that neither halt nor are proved not to, up to 10,000
        #[arg(long)]
        holdouts: bool,
    },
}

#[derive(Args)]
pub struct Named {
    /// A register machine such as `0+B_0-B*`, an expression such as `fix(fst)`, an index, or a file with one of these
    program: String,
    /// The numbering of indices: registers, textbook or expressions [default: registers]
    #[arg(long)]
    model: Option<Model>,
}

impl Named {
    fn load(&self) -> Result<Program> {
        program_file::load(&self.program, self.model)
    }
}

impl Action {
    pub fn execute(self, output: &Output) -> Result<Status> {
        match self {
            Action::Run { program, input, steps, trace } => {
                let input = coding::parse_number(&input).map_err(|error| error.origin("--input"))?;
                output.emit(&RunReport::new(&program.load()?, &input, steps, trace.unwrap_or(0) as usize)?)
            }
            Action::Index(named) => output.emit(&Conversion::to_index(&named.load()?, named.model)?),
            Action::Program(named) => output.emit(&Conversion::to_program(&named.load()?, named.model)?),
            Action::List { program, stage, values: false } => {
                output.emit(&StageReport::domain(&program.load()?, stage)?)
            }
            Action::List { program, stage, values: true } => {
                output.emit(&StageReport::values(&program.load()?, stage)?)
            }
            Action::Table { programs, inputs, steps, model, distinct } => {
                let bar = output.progress(programs.end - programs.start);
                let table =
                    HaltingTable::new(Scope { model, programs, inputs, budget: steps }, move |done| bar.inc(done))?;
                output.emit(&TableReport { table, distinct })
            }
            Action::Census { instructions, steps, holdouts } => {
                const WHOLE: f64 = 1e12;
                let bar = output.progress(WHOLE as u64);
                let census = census(instructions, steps, move |share| bar.inc((share * WHOLE) as u64))?;
                output.emit(&CensusReport::new(&census, instructions, steps, holdouts))
            }
        }
    }
}

/// `3..7` with both ends included, as in the notation of sets, or a single number.
fn range(text: &str) -> Result<Range<u64>> {
    let inner = text.trim_matches(['{', '}', ' ']);
    let (first, last) = inner.split_once("..").unwrap_or((inner, inner));
    let ends = first.parse::<u64>().ok().zip(last.parse::<u64>().ok().and_then(|last| last.checked_add(1)));
    let range = ends.map(|(first, end)| first..end).filter(|range| !range.is_empty());
    range.ok_or_else(|| Error::input("this is no range").remedy("write the first and the last number, as in 0..64"))
}
