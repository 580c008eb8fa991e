//! Verdicts on learners that are written as a formula.

use indexmap::IndexMap;
use serde::Serialize;

use crate::engines::check::Question;
use crate::engines::decide::{Violation, referee_simulation, verify};
use crate::engines::validate::Request;
use crate::families::{Class, Family};
use crate::formats::catalog::Loaded;
use crate::learners::families::FormulaLearner;
use crate::model::{AnyLearner, Criterion, Error, Outcome, Result, Verdict};
use crate::report::run::{marked_steps, replay, steps};
use crate::report::{Report, Table};
use crate::row;
use crate::sets::Periodic;

/// A formula against a criterion, on all texts for an infinite class.
#[derive(Clone, Debug, Serialize)]
pub struct VerificationReport {
    /// The learner, as the user named it.
    pub learner: String,
    /// The criterion.
    pub criterion: String,
    /// The verdict.
    #[serde(flatten)]
    pub verdict: Verdict<Violation>,
    /// The command that shows the witness again.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub replay: Option<String>,
}

impl VerificationReport {
    /// The answer to `check`, if it asks one criterion of a formula. Only then are `families` read. `is_plain` tells
    /// that the question is about all texts over `ℕ`, and not about random ones or a smaller universe.
    pub fn of(
        name: &str,
        learner: &Loaded,
        question: &Question,
        is_plain: bool,
        families: impl FnOnce() -> Result<Vec<Family>>,
    ) -> Result<Option<Self>> {
        let (Loaded::Numbers(learner), Question::Criterion(criterion), true) = (learner, question, is_plain) else {
            return Ok(None);
        };
        learner.downcast().map(|formula| Self::new(name, formula, families()?, criterion)).transpose()
    }

    /// Checks `learner`, which the user called `name`, on the union of `families`, which may be none.
    pub fn new(name: &str, learner: &FormulaLearner, families: Vec<Family>, criterion: &Criterion) -> Result<Self> {
        let class = (!families.is_empty()).then(|| Class::new(families, learner.universe.budget)).transpose()?;
        Ok(Self::titled(name, criterion.to_string(), verify(learner, class.as_ref(), criterion)?))
    }

    fn titled(learner: &str, criterion: String, verdict: Verdict<Violation>) -> Self {
        let replay = verdict.witness().map(|it| replay(learner, &it.text, Some(&it.target.to_string()), &*it.broken));
        Self { learner: learner.to_owned(), criterion, verdict, replay }
    }
}

impl Report for VerificationReport {
    fn text(&self) -> String {
        let (criterion, verdict) = (&self.criterion, &self.verdict);
        let (Some(violation), Some(replay)) = (verdict.witness(), &self.replay) else {
            return format!("{criterion}: {} ({})\n", verdict.outcome(), verdict.scope());
        };
        let (table, argument) = match violation.trace.breach().filter(|_| violation.relapses.is_empty()) {
            Some(breach) => (steps(&violation.trace), breach.to_string()),
            None => (
                marked_steps(&violation.trace, |n| {
                    violation.relapses.contains(&n).then(|| "<- not settled".to_owned())
                }),
                "It has no locking set: whatever has been shown, the text can go on to a step like the marked ones."
                    .to_owned(),
            ),
        };
        format!("{table}\n\n{criterion}: refuted on a text for {}. {argument}\nReplay: {replay}\n", violation.target)
    }

    fn table(&self) -> Option<Table<'_>> {
        Some(verdicts([self]))
    }

    fn outcome(&self) -> Option<Outcome> {
        Some(self.verdict.outcome())
    }
}

/// The claims of Theorem 3 of Doskoč and Kötzing, for one formula.
#[derive(Clone, Debug, Serialize)]
pub struct SimulationReport {
    /// The worst of the verdicts.
    #[serde(flatten)]
    pub verdict: Verdict<Violation>,
    /// There is one world: the given learner on all of `ℕ`.
    pub worlds: u64,
    /// By claim.
    pub claims: IndexMap<&'static str, ClaimReport>,
}

/// The verdict on one claim.
#[derive(Clone, Debug, Serialize)]
pub struct ClaimReport {
    /// The verdict.
    #[serde(flatten)]
    pub report: VerificationReport,
    /// The number of worlds in which it fails.
    pub violations: u64,
}

impl SimulationReport {
    /// The answer to `validate`, if the `construction` is `set-driven` and the learner `h`, which the user called
    /// `name`, is a formula. The theorem is read as the `request` says, which has no scope, and not for its `mutants`.
    pub fn of(
        construction: &str,
        name: &str,
        h: &AnyLearner<Periodic>,
        request: &Request,
        mutants: bool,
    ) -> Result<Option<Self>> {
        let (Some(h), "set-driven") = (h.downcast::<FormulaLearner>(), construction) else { return Ok(None) };
        request.only(&[], "a formula")?;
        if mutants {
            return Err(Error::input("a formula takes one variant at a time").remedy("name the variant"));
        }
        let variant = request.variant.as_deref();
        let claims = referee_simulation(h, variant.map(str::parse).transpose()?.unwrap_or_default())?;
        let variant = variant.map(|variant| format!(", variant={variant}")).unwrap_or_default();
        Ok(Some(Self::new(&format!("set-driven({name}{variant})"), claims)))
    }

    /// The report of the verdicts on `claims` about the constructed `learner`.
    fn new(learner: &str, claims: IndexMap<&'static str, Verdict<Violation>>) -> Self {
        let worst = claims.values().rev().max_by_key(|verdict| verdict.outcome()).cloned();
        let claim = |(name, verdict): (&'static str, Verdict<Violation>)| {
            let violations = verdict.witness().is_some().into();
            (name, ClaimReport { report: VerificationReport::titled(learner, name.to_owned(), verdict), violations })
        };
        let verdict = worst.unwrap_or_else(|| Verdict::unknown("there are no claims"));
        Self { verdict, worlds: 1, claims: claims.into_iter().map(claim).collect() }
    }
}

impl Report for SimulationReport {
    fn text(&self) -> String {
        self.claims.values().map(|claim| claim.report.text()).collect()
    }

    fn table(&self) -> Option<Table<'_>> {
        Some(verdicts(self.claims.values().map(|claim| &claim.report)))
    }

    fn outcome(&self) -> Option<Outcome> {
        Some(self.verdict.outcome())
    }
}

fn verdicts<'a>(reports: impl IntoIterator<Item = &'a VerificationReport, IntoIter: 'a>) -> Table<'a> {
    let row = |it: &'a VerificationReport| {
        row![&it.criterion, it.verdict.outcome().to_string(), it.verdict.scope(), it.replay.as_ref()]
    };
    Table::new(["criterion", "verdict", "scope", "replay"], reports.into_iter().map(row))
}
