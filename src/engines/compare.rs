//! Decides how two regular sets lie to each other.

use serde::Serialize;

use crate::automata::{Regular, Word};
use crate::model::{Error, Language, Result, Verdict};

/// Whether two sets are equal, or the first is inside the second. The witness is the least word that says otherwise.
#[derive(Clone, Debug, Serialize)]
pub struct Comparison {
    /// The verdict.
    #[serde(flatten)]
    pub verdict: Verdict<Word>,
    /// What the first set is to the second: `equal`, a proper `subset` or `superset`, or `incomparable`.
    pub relation: &'static str,
    /// The least word that only the first set has.
    pub only_first: Option<Word>,
    /// The least word that only the second set has.
    pub only_second: Option<Word>,
}

/// Tests `first ⊆ second` if `subset` is set, and else `first = second`.
pub fn compare(first: &Regular, second: &Regular, subset: bool) -> Result<Comparison> {
    let (only_first, only_second) = (first.least_outside(second)?, second.least_outside(first)?);
    let relation = match (&only_first, &only_second) {
        (None, None) => "equal",
        (None, Some(_)) => "subset",
        (Some(_), None) => "superset",
        (Some(_), Some(_)) => "incomparable",
    };
    let scope = format!("{} on all words", if subset { "inclusion" } else { "equality" });
    let verdict = match only_first.iter().chain(only_second.iter().filter(|_| !subset)).min() {
        None => Verdict::proved(scope),
        Some(word) if first.contains(word) != second.contains(word) => Verdict::refuted(scope, word.clone()),
        Some(_) => return Err(Error::internal("a word does not tell two sets apart")),
    };
    Ok(Comparison { verdict, relation, only_first, only_second })
}
