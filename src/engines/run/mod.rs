//! Runs a learner on a finite text and tabulates its mind changes.
//!
//! ```
//! use inlimit::engines::run::{Options, run};
//! use inlimit::learners::Fin;
//! use inlimit::model::text;
//! use inlimit::sets::Periodic;
//!
//! let options = Options { target: Some("{1,3}".parse()?), ..Options::default() };
//! let trace = run(&Fin::<Periodic>::default(), text::parse::<Periodic>("1,#,3,1")?, &options)?;
//! assert_eq!((trace.mind_changes, trace.last_mind_change), (2, Some(3)));
//! assert_eq!(trace.rows[3].correct, Some(true));
//! # Ok::<(), inlimit::Error>(())
//! ```

mod coverage;
mod memory;
mod monitor;
mod tabulator;
mod trace;

pub use trace::{Breach, Row, Trace};

use self::monitor::{Monitor, Step};
use self::tabulator::Tabulator;
use crate::model::{Criterion, Datum, Element, Error, Learner, Result, Stage, Verdict, known};

/// What to look for along a run.
#[derive(Clone, Debug)]
pub struct Options<L> {
    /// The language that the text is for. It fills the column `correct`.
    pub target: Option<L>,
    /// A criterion whose first breach is wanted.
    pub criterion: Option<Criterion>,
    /// How far to enumerate a language that is not known exactly.
    pub stage: Stage,
    /// Whether each row says why the learner guesses as it does.
    pub explain: bool,
}

impl<L> Default for Options<L> {
    fn default() -> Self {
        Self { target: None, criterion: None, stage: 32, explain: false }
    }
}

/// Runs `learner` on all of `text`, or until it diverges.
pub fn run<H: Learner>(
    learner: &H,
    text: impl IntoIterator<Item = Datum<Element<H>>>,
    options: &Options<H::Language>,
) -> Result<Trace> {
    let (trace, stop) = run_within_budget(learner, text, options)?;
    stop.map_or(Ok(trace), Err)
}

/// As [`run`], but a learner that runs out of budget keeps the rows so far, and the reason stands beside them.
pub fn run_within_budget<H: Learner>(
    learner: &H,
    text: impl IntoIterator<Item = Datum<Element<H>>>,
    options: &Options<H::Language>,
) -> Result<(Trace, Option<Error>)> {
    let numbering = learner.numbering();
    let target = options.target.as_ref();
    let mut monitor = options.criterion.as_ref().map(|it| Monitor::new(numbering, it, target)).transpose()?;
    let mut tabulator = Tabulator::new(numbering, options);
    let (mut trace, mut stop) = (Trace::default(), None);
    let mut state = learner.start();
    for (n, datum) in std::iter::once(None).chain(text.into_iter().map(Some)).enumerate() {
        let datum = datum.as_ref();
        monitor.iter().zip(datum).try_for_each(|(monitor, datum)| monitor.admit(datum, &tabulator.content))?;
        let stepped = datum.map_or(Ok(()), |datum| learner.step(&mut state, datum));
        let guess = match stepped.and_then(|()| learner.guess(&state)) {
            Err(Error::Diverges) => {
                trace.diverge(n, datum.map(Datum::to_string));
                break;
            }
            Err(error) if error.is_unknown() => {
                stop = Some(error);
                break;
            }
            guess => guess?,
        };
        let mut row = tabulator.row(n, datum, guess.as_ref())?;
        if options.explain {
            row.why = known(learner.explain(&state))?.flatten();
        }
        if let Some(monitor) = &mut monitor {
            let coverage = tabulator.coverage();
            monitor.observe(&Step {
                row: &row,
                datum,
                guess: guess.as_ref(),
                content: &tabulator.content,
                coverage,
            })?;
        }
        trace.push(row);
    }
    trace.verdict = monitor.map(|monitor| monitor.verdict(&trace));
    if let Some(reason) = stop.as_ref().filter(|_| trace.breach().is_none()) {
        trace.verdict = Some(Verdict::unknown(format!("the run stops at step {}: {reason}", trace.rows.len())));
    }
    Ok((trace, stop))
}
