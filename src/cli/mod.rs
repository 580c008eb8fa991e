//! Arguments in, report out. Each command has a file.

mod adversary;
mod automaton;
mod batch;
mod check;
mod class;
mod corpus;
mod decide;
mod diagonal;
mod generate;
mod implies;
mod learn;
mod machine;
mod output;
mod pac;
mod paths;
mod run;
mod score;
mod validate;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use inlimit::report::Listing;
use inlimit::{Error, Result};

use self::output::{Output, Status};

/// Language learning in the limit: run learners, check them on all texts, and referee constructions.
#[derive(Parser)]
#[command(version, after_help = "Exit status: 0 done, proved or bounded; 1 refuted; 2 bad input; 3 unknown.")]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    output: Output,
}

#[derive(Subcommand)]
enum Command {
    Run(run::Run),
    Validate(validate::Validate),
    Check(check::Check),
    Implies(implies::Implies),
    Adversary(adversary::Adversary),
    Decide(decide::Decide),
    Generate(generate::Generate),
    /// List the classes that have a name
    #[command(after_help = "Example:\n  inlimit families --csv -")]
    Families,
    Learn(learn::Learn),
    Score(score::Score),
    /// Show, convert, compare and classify regular sets and patterns
    #[command(subcommand, after_help = "Example:\n  inlimit automaton show '/(C?V)*C?/' --plot cv.svg")]
    Automaton(automaton::Action),
    /// Run, number and survey the programs of two toy machines
    #[command(subcommand, after_help = "Example:\n  inlimit machine run '0+B_0-B*' --trace")]
    Machine(machine::Action),
    Diagonal(diagonal::Diagonal),
    Batch(batch::BatchCommand),
    Pac(pac::Pac),
    Merge(validate::Merge),
    /// List the built-in learners and constructions
    #[command(after_help = "Example:\n  inlimit learners")]
    Learners,
    /// Print the script that completes commands and options in a shell
    #[command(after_help = "Example:\n  inlimit completions bash > ~/.local/share/bash-completion/completions/inlimit")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

pub fn main() -> ExitCode {
    let Arguments { command, output } = Arguments::parse();
    execute(command, &output).unwrap_or_else(|error| output.fail(&error)).into()
}

fn execute(command: Command, output: &Output) -> Result<Status> {
    output.check()?;
    if let Some(threads) = output.threads {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.into());
        pool.build_global().map_err(|error| Error::input(format!("cannot start {threads} threads: {error}")))?;
    }
    match command {
        Command::Run(command) => command.execute(output),
        Command::Validate(command) => command.execute(output),
        Command::Check(command) => command.execute(output),
        Command::Implies(command) => command.execute(output),
        Command::Adversary(command) => command.execute(output),
        Command::Decide(command) => command.execute(output),
        Command::Generate(command) => command.execute(output),
        Command::Learn(command) => command.execute(output),
        Command::Score(command) => command.execute(output),
        Command::Automaton(command) => command.execute(output),
        Command::Machine(command) => command.execute(output),
        Command::Diagonal(command) => command.execute(output),
        Command::Batch(command) => command.execute(output),
        Command::Pac(command) => command.execute(output),
        Command::Merge(command) => command.execute(output),
        Command::Families => output.emit(&Listing::of_classes()),
        Command::Learners => output.emit(&Listing::of_learners()),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "inlimit", &mut script);
            output::print(|out| out.write_all(&script)).map(|()| Status::Done)
        }
    }
}

/// Parses the value of `option`, so that an error underlines its place.
fn parse<T: std::str::FromStr<Err = Error>>(option: &str, value: &str) -> Result<T> {
    value.parse().map_err(|error: Error| error.origin(option))
}
