//! The VC dimension of a class, and a learner's need of examples on each of its sets.

use itertools::Itertools;
use serde::Serialize;

use super::canvas::PALETTE;
use super::chart::{Axis, Chart, Mark, Series};
use super::{Report, Table, counted};
use crate::engines::pac::{Curve, Options, curve, points, shattered};
use crate::model::{Language, Learner, Result};
use crate::row;

/// The report of `inlimit pac`.
#[derive(Clone, Debug, Serialize)]
pub struct PacReport {
    learner: String,
    domain: String,
    vc_dimension: usize,
    shattered: String,
    epsilon: f64,
    delta: f64,
    trials: u64,
    examples: usize,
    /// From the hardest.
    targets: Vec<Target>,
}

#[derive(Clone, Debug, Serialize)]
struct Target {
    target: String,
    examples_needed: Option<usize>,
    #[serde(skip)]
    curve: Curve,
}

impl PacReport {
    /// Measures the learner that a command would call `name` on each set of `class`, uniformly over `domain`.
    pub fn new<H: Learner>(
        name: &str,
        learner: &H,
        class: &[H::Language],
        domain: &H::Language,
        options: &Options,
    ) -> Result<Self> {
        let points = points(domain)?;
        let shattered = shattered(class, &points)?;
        let measure = |target: &H::Language| {
            let curve = curve(learner, target, &points, options)?;
            Ok(Target { target: target.to_string(), examples_needed: curve.need, curve })
        };
        let mut targets: Vec<_> = class.iter().unique().map(measure).collect::<Result<_>>()?;
        targets.sort_by_key(|it| it.examples_needed.map(std::cmp::Reverse));
        let &Options { epsilon, delta, trials, examples, .. } = options;
        Ok(Self {
            learner: name.to_owned(),
            domain: domain.to_string(),
            vc_dimension: shattered.len(),
            shattered: H::Language::finite(shattered).to_string(),
            epsilon,
            delta,
            trials,
            examples,
            targets,
        })
    }
}

impl Report for PacReport {
    fn text(&self) -> String {
        let need = |it: &Target| it.examples_needed.map_or(format!("over {}", self.examples), |need| need.to_string());
        let table = Table::new(["target", "examples needed"], self.targets.iter().map(|it| row![&it.target, need(it)]));
        let Self { learner, domain, vc_dimension, shattered, epsilon, delta, examples, .. } = self;
        let mut text = format!(
            "VC dimension on {domain}: {vc_dimension}. The class shatters {shattered}, and no larger set.\n\n{}\n\n",
            table.text()
        );
        let (errs, trials) = (format!("errs on more than {epsilon} of the domain"), counted(self.trials, "trial"));
        if self.targets.iter().any(|it| it.examples_needed.is_some()) {
            text += &format!("With that many uniform examples, {learner} {errs} in at most {delta} of {trials}.\n");
        }
        if self.targets.iter().any(|it| it.examples_needed.is_none()) {
            text += &format!(
                "Over {examples}: with {examples}, {learner} still {errs} in more than {delta} of {trials}.\n"
            );
        }
        text
    }

    fn table(&self) -> Option<Table<'_>> {
        let rows = self.targets.iter().flat_map(|it| {
            it.curve.failures.iter().enumerate().map(move |(examples, share)| {
                row![&it.target, examples, share.count, share.trials, share.interval().0, share.interval().1]
            })
        });
        Some(Table::new(["target", "examples", "failures", "trials", "failure_low", "failure_high"], rows))
    }

    fn plot(&self) -> Result<Option<String>> {
        let series = self.targets.iter().take(PALETTE.len()).map(|it| {
            Series::of_shares(
                &it.target,
                Mark::Line,
                it.curve.failures.iter().enumerate().map(|(n, &it)| (n as f64, it)),
            )
        });
        let chart = Chart {
            title: format!("{} on its hardest targets", self.learner),
            x: Axis::linear("examples"),
            y: Axis::linear(format!("share with error over {}", self.epsilon)),
            series: series.collect(),
        };
        chart.svg().map(Some)
    }
}
