//! Success in the limit as a sentence: each target has a locking set.

use super::{Checker, EARLIER, PRESENT, Violation, extend, given, unconfirmed};
use crate::families::Index;
use crate::families::logic::{Assignment, Relation};
use crate::model::{Bound, Convergence, Criterion, Datum, Error, Language, Result, Success};
use crate::sets::Periodic;

/// How many relapses a witness shows.
const RELAPSES: usize = 4;

/// The largest bound on mind changes that is checked.
const MAX_MIND_CHANGES: u64 = 200;

impl Checker<'_> {
    /// The start of a text for one of `targets` on which the learner does not succeed.
    pub(super) fn success(&self, targets: &Index, success: Success) -> Result<Option<Violation>> {
        let criterion = Criterion { success: Some(success), ..Criterion::default() };
        if let Some(values) = self.failures(targets, success).example()? {
            return self.relapses(targets, &values, success, criterion).map(Some);
        }
        match (success.convergence, success.mind_changes()) {
            (_, Some(most)) => self.mind_changes(targets, most, criterion),
            // Without anomalies one language is correct, and it has one index.
            (Convergence::Fex(_), _) if success.anomalies != Bound::AtMost(0) => {
                match self.failures(targets, Success { anomalies: success.anomalies, ..Success::EX }).is_empty()? {
                    true => Ok(None),
                    false => Err(Error::Undecidable("between how many nearly correct guesses a formula vacillates")),
                }
            }
            _ => Ok(None),
        }
    }

    /// The targets without a locking set.
    fn failures(&self, targets: &Index, success: Success) -> Relation {
        let is_data = self.universe.within(&self.finite(EARLIER), &targets.set);
        let locks = is_data.unless(&self.unlocks(targets, success).exists(&[PRESENT]));
        targets.valid.unless(&locks.exists(&[EARLIER]))
    }

    /// The present content follows the earlier one on a text for the target.
    fn continues(&self, targets: &Index) -> Relation {
        targets
            .valid
            .and(&self.universe.within(&self.finite(PRESENT), &targets.set))
            .and(&self.nested(EARLIER, PRESENT))
    }

    fn changes(&self) -> Relation {
        self.universe.equal(&self.learner.guess_on(EARLIER), &self.learner.guess_on(PRESENT)).not()
    }

    /// The present content shows that the earlier one is no locking set.
    fn unlocks(&self, targets: &Index, success: Success) -> Relation {
        let anomalies = self.learner.guess_on(PRESENT).iff(&targets.set).not();
        let wrong = self.universe.few(&anomalies, success.anomalies).not();
        self.continues(targets).and(&if must_also_settle(success) { wrong.or(&self.changes()) } else { wrong })
    }

    /// In turn unlocks the content and adds the least unseen element, which in the limit makes a text for the target.
    fn relapses(
        &self,
        targets: &Index,
        values: &Assignment,
        success: Success,
        criterion: Criterion,
    ) -> Result<Violation> {
        let (unlocks, target) =
            (self.unlocks(targets, success), self.universe.language::<Periodic>(&targets.set, values)?);
        let (mut text, mut rounds) = (Vec::new(), Vec::new());
        for round in 0..RELAPSES {
            if round > 0 {
                let unseen = target.elements().map(Datum::Member).find(|datum| !text.contains(datum));
                text.push(unseen.unwrap_or(Datum::Pause));
            }
            let (start, unlocking) = (text.len(), unlocks.witness(&given(targets, values, EARLIER, &text))?);
            extend(&mut text, &unlocking, PRESENT);
            rounds.push((start, text.len()));
        }
        let violation = self.replay(criterion, target, text)?;
        let rows = &violation.trace.rows;
        let relapses = |&(start, end): &(usize, usize)| {
            rows[end].correct == Some(false)
                || (must_also_settle(success) && rows[start + 1..=end].iter().any(|row| row.mind_change))
        };
        match rounds.iter().all(relapses) {
            true => Ok(Violation { relapses: rounds.into_iter().map(|(_, end)| end).collect(), ..violation }),
            false => Err(unconfirmed()),
        }
    }

    fn mind_changes(&self, targets: &Index, most: u64, criterion: Criterion) -> Result<Option<Violation>> {
        // After a step of `steps[i]`, the text can force `i` more mind changes.
        let change = self.continues(targets).and(&self.changes());
        let mut steps = vec![change.clone()];
        for more in 0..most as usize {
            match &steps[more] {
                step if step.is_empty()? => return Ok(None),
                _ if more as u64 == MAX_MIND_CHANGES => {
                    return Err(Error::Exhausted { unit: "mind changes", limit: MAX_MIND_CHANGES });
                }
                step => steps.push(change.and(&step.exists(&[PRESENT]).renamed(&[EARLIER], &[PRESENT]))),
            }
        }
        let Some(values) = steps[steps.len() - 1].example()? else { return Ok(None) };
        let mut text = Vec::new();
        extend(&mut text, &values, EARLIER);
        for step in steps.iter().rev() {
            let next = step.witness(&given(targets, &values, EARLIER, &text))?;
            extend(&mut text, &next, PRESENT);
        }
        self.breach(criterion, self.universe.language(&targets.set, &values)?, text)
    }
}

/// With anomalies many languages are correct, and `Ex` asks for one of them.
fn must_also_settle(success: Success) -> bool {
    matches!(success.convergence, Convergence::Ex { .. }) && success.anomalies != Bound::AtMost(0)
}
