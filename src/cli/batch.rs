//! `inlimit batch`.

use std::path::PathBuf;

use clap::Args;
use inlimit::engines::batch::Batch;
use inlimit::formats::Source;
use inlimit::formats::batch_file::{self, AnyBatch};
use inlimit::report::batch::BatchReport;
use inlimit::texts::Presentable;
use inlimit::{Error, Result};

use crate::cli::output::print;
use crate::cli::paths::check_output_against;
use crate::cli::{Output, Status};

/// Run many learners on many targets, texts and seeds, and summarise how they do
#[derive(Args)]
#[command(after_help = "--csv gets one row for each run, and --seed is the first seed.

Example:
  inlimit batch noise.toml --csv runs.csv --summary summary.csv --plot success.svg

where noise.toml is
  learners = ['sl(2)', 'dai']
  targets = ['/(C?V)*C?/']
  seeds = 100
  steps = 500
  [texts.noisy]
  draw = 'lengths(0..6)'
  noise = 0.01")]
pub struct BatchCommand {
    /// A TOML file of learners, targets, texts and seeds
    file: PathBuf,
    /// Write the summary as CSV; `-` is standard output
    #[arg(long, value_name = "FILE")]
    summary: Option<PathBuf>,
}

impl BatchCommand {
    pub fn execute(self, output: &Output) -> Result<Status> {
        let summary = Output { csv: self.summary, ..output.clone() };
        summary.check()?;
        if summary.csv.is_some() && summary.csv == output.csv {
            return Err(Error::input("--csv and --summary go to the same place").remedy("give each a file"));
        }
        let source = Source::read(&self.file)?;
        output.files().into_iter().chain(summary.files()).try_for_each(|it| check_output_against(it, &source))?;
        match batch_file::parse(&source, output.seed())? {
            AnyBatch::Numbers(batch) => run(&batch, output, &summary),
            AnyBatch::Strings(batch) => run(&batch, output, &summary),
        }
    }
}

fn run<L: Presentable>(batch: &Batch<L>, output: &Output, summary: &Output) -> Result<Status> {
    let bar = output.progress(batch.runs()?);
    let progress = |runs| bar.inc(runs);
    let report = match &output.csv {
        Some(_) if output.csv_is_printed() => {
            let mut report = None;
            print(|out| BatchReport::streamed(batch, out, progress).map(|it| report = Some(it)))?;
            // A reader that stops early, like `head`, ends the runs, unless they are still wanted for a file.
            let rerun = || (!summary.files().is_empty()).then(|| batch.summarise().map(BatchReport::new));
            return report.or_else(rerun).map_or(Ok(()), |it| summary.emit_files(&it?)).map(|()| Status::Done);
        }
        Some(path) => BatchReport::saved(batch, path, progress)?,
        None => BatchReport::new(batch.stream(|runs| progress(runs.len() as u64), Ok)?),
    };
    drop(bar);
    summary.emit(&report)
}
