//! `inlimit validate`.

use std::path::{Path, PathBuf};

use clap::Args;
use inlimit::engines::validate::{self, Job, Ledger, Progress, Request, Shard, Validation};
use inlimit::formats::catalog::{self, Domain};
use inlimit::formats::{Source, ledger_file};
use inlimit::learners::Explicit;
use inlimit::model::Stage;
use inlimit::report::checkpoint;
use inlimit::report::families::SimulationReport;
use inlimit::report::validate::{Overview, ShardReport, ValidationReport};
use inlimit::{Error, Result};
use itertools::Itertools;

use super::{Output, Status, parse, paths};

/// Referee a published construction on small worlds
#[derive(Args)]
#[command(after_help = "Examples:
  inlimit validate
  inlimit validate global-semconv --variant intended --save witness.toml
  inlimit validate global-semconv --worlds tables --elements 2 --stages 3 --count
  inlimit validate set-driven --mutants")]
pub struct Validate {
    /// The construction; without one, a summary of all, as printed and as repaired
    construction: Option<String>,
    /// A reading of the construction, or one of its mutants [default: the repaired one]
    #[arg(long, requires = "construction")]
    variant: Option<String>,
    /// Show which claim catches each mutant, and in which worlds
    #[arg(long, conflicts_with_all = ["variant", "save"])]
    mutants: bool,
    /// Go on after the first failure, and count them all
    #[arg(long)]
    count: bool,
    /// Save the first counterexample as a learner file
    #[arg(long, value_name = "FILE", requires = "construction")]
    save: Option<PathBuf>,
    /// Do only part I of N, counted from 1; `inlimit merge` puts the parts together
    #[arg(long, value_name = "I/N", requires = "construction", conflicts_with_all = ["mutants", "save", "learner"])]
    shard: Option<String>,
    /// Keep the counts in this file, and resume from it if it exists
    #[arg(long, visible_short_alias = 'o', alias = "output", value_name = "FILE", requires = "construction")]
    #[arg(conflicts_with_all = ["mutants", "learner"])]
    checkpoint: Option<PathBuf>,
    #[command(flatten)]
    scope: Scope,
}

/// Put the shards of a validation together
#[derive(Args)]
#[command(after_help = "Example:
  inlimit validate set-driven --shard 1/2 -o 1.json
  inlimit validate set-driven --shard 2/2 -o 2.json
  inlimit merge 1.json 2.json")]
pub struct Merge {
    /// The file of every shard
    #[arg(required = true, value_name = "FILE")]
    shards: Vec<PathBuf>,
    /// Save the first counterexample as a learner file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

#[derive(Args)]
#[command(next_help_heading = "Scope")]
#[group(requires = "construction", multiple = true)]
struct Scope {
    /// Test the claims on this learner file alone; for set-driven also `formula(…)`, which gives a proof
    #[arg(long, value_name = "FILE")]
    learner: Option<String>,
    /// tables, inconsistent, random, increasing, tails or ladders; for prudence, automata or random
    #[arg(long, value_name = "KIND")]
    worlds: Option<String>,
    /// How many elements a world tells apart
    #[arg(long, value_name = "N")]
    elements: Option<u64>,
    /// How many stages a table has
    #[arg(long, value_name = "S")]
    stages: Option<Stage>,
    /// How many states an automaton has
    #[arg(long, value_name = "N")]
    states: Option<u64>,
    /// The b of Fex_b: a number or `*`
    #[arg(short, long)]
    b: Option<String>,
    /// The pairing function of the prudence proof
    #[arg(long)]
    pairing: Option<String>,
    /// Draw this many worlds at random
    #[arg(long, value_name = "N")]
    samples: Option<u64>,
    /// Refuse a scope in which more worlds than this must be visited
    #[arg(long, value_name = "N", default_value_t = Request::default().max_worlds)]
    max_worlds: u64,
}

impl Validate {
    pub fn execute(self, output: &Output) -> Result<Status> {
        self.save.iter().chain(&self.checkpoint).try_for_each(|path| paths::check_output(path))?;
        let given = self.scope.learner.as_deref().map(|name| catalog::load(name, Domain::Numbers)?.numbers());
        let given = given.transpose()?;
        if let (Some(construction), Some(name), Some(given)) = (&self.construction, &self.scope.learner, &given)
            && let Some(report) =
                SimulationReport::of(construction, name, given, &self.request(None, output)?, self.mutants)?
        {
            return output.emit(&report);
        }
        let request = self.request(given.as_ref().map(Explicit::try_from).transpose()?, output)?;
        let bar = output.progress(1);
        let progress = |Progress { plan, done, blocks }: Progress| {
            if bar.message() != plan.scope {
                bar.set_message(plan.scope.clone());
                bar.reset_eta();
            }
            bar.set_length(blocks);
            bar.set_position(done);
        };
        let subjects = match self.construction.as_deref().map(validate::subject).transpose()? {
            Some(subject) if self.mutants => vec![subject],
            Some(subject) => {
                let job = Job::new(&*subject, &request)?;
                let ledger = self.sweep(&job, output, &progress)?;
                bar.finish_and_clear();
                return match self.shard {
                    Some(_) => output.emit(&ShardReport(ledger)),
                    None => emit(job.conclude(&[ledger])?, self.save.as_deref(), output),
                };
            }
            None => validate::subjects(),
        };
        let overview = Overview::of(&subjects, self.mutants, &request, &progress)?;
        bar.finish_and_clear();
        output.emit(&overview)
    }

    fn sweep(&self, job: &Job, output: &Output, progress: &(dyn Fn(Progress) + Sync)) -> Result<Ledger> {
        let shard = self.shard.as_deref().map_or(Ok(Shard::WHOLE), |shard| parse("--shard", shard))?;
        if self.shard.is_some() && self.checkpoint.is_none() && !output.json {
            return Err(Error::input("the counts of this shard would be lost").remedy("keep them with -o FILE"));
        }
        if self.shard.is_some() && [&output.csv, &output.latex, &output.plot].into_iter().any(Option::is_some) {
            return Err(Error::input("a shard has no table and no picture").remedy("ask `inlimit merge` for them"));
        }
        checkpoint::sweep(job, shard, self.checkpoint.as_deref(), progress)
    }

    fn request(&self, learner: Option<Explicit>, output: &Output) -> Result<Request> {
        let scope = &self.scope;
        Ok(Request {
            variant: self.variant.clone(),
            learner,
            worlds: scope.worlds.clone(),
            elements: scope.elements,
            stages: scope.stages,
            states: scope.states,
            b: scope.b.as_deref().map(|b| parse("--b", b)).transpose()?,
            pairing: scope.pairing.clone(),
            samples: scope.samples,
            seed: output.seed(),
            count: self.count,
            max_worlds: scope.max_worlds,
        })
    }
}

impl Merge {
    pub fn execute(self, output: &Output) -> Result<Status> {
        self.save.iter().try_for_each(|path| paths::check_output(path))?;
        let ledgers: Vec<Ledger> =
            self.shards.iter().map(|path| ledger_file::parse(&Source::read(path)?)).try_collect()?;
        let subject = validate::subject(ledgers.first().map_or("", |ledger| &ledger.construction))?;
        emit(validate::merge(&*subject, &ledgers)?, self.save.as_deref(), output)
    }
}

fn emit(validation: Validation, save: Option<&Path>, output: &Output) -> Result<Status> {
    let mut report = ValidationReport::from(validation);
    save.into_iter().try_for_each(|path| report.save_witness(path))?;
    output.emit(&report)
}
