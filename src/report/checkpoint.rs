//! A validation that keeps its counts in a file as it goes.

use std::path::Path;

use crate::engines::validate::{Job, Ledger, Progress, Shard};
use crate::formats::{Source, ledger_file};
use crate::model::Result;

/// Does one `shard` of `job`. With a `checkpoint`, it keeps the counts there, and resumes from them if they exist.
pub fn sweep(
    job: &Job,
    shard: Shard,
    checkpoint: Option<&Path>,
    progress: &(dyn Fn(Progress) + Sync),
) -> Result<Ledger> {
    let mut ledger = job.open(shard, None)?;
    if let Some(path) = checkpoint.filter(|path| path.is_file()) {
        let saved = ledger_file::parse(&Source::read(path)?)?;
        ledger = job.open(shard, Some(saved)).map_err(|error| error.origin(path.display()))?;
    }
    let mut keep = |ledger: &Ledger| checkpoint.map_or(Ok(()), |path| super::save(path, &ledger_file::write(ledger)?));
    job.advance(&mut ledger, progress, &mut keep).map(|()| ledger)
}
