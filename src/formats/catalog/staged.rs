//! The constructions of Doskoč and Kötzing.

use super::{Call, Entry, Loaded};
use crate::constructions::staged::Theorem;
use crate::constructions::{consistent, global_semconv, normal_form, set_driven, witness_based};
use crate::learners::families::FormulaLearner;
use crate::model::{AnyLearner, Result};
use crate::sets::Periodic;

pub(super) const ENTRIES: &[Entry] = &[
    Entry {
        usage: "consistent(learner)",
        about: "guesses the data until the learner's guess is seen to contain them",
        build: |call| apply(&consistent::theorem(), call),
    },
    Entry {
        usage: "global-semconv(learner, variant=repaired)",
        about: "makes a consistent learner semantically conservative on every text",
        build: |call| apply(&global_semconv::theorem(), call),
    },
    Entry {
        usage: "set-driven(learner, variant=repaired)",
        about: "makes a globally consistent, semantically conservative learner set-driven",
        build: set_driven,
    },
    Entry {
        usage: "witness-based(learner)",
        about: "makes a semantically conservative learner semantically witness-based",
        build: |call| apply(&witness_based::theorem(), call),
    },
    Entry {
        usage: "normal-form(learner, variant=repaired)",
        about: "set-driven(global-semconv(consistent(learner)))",
        build: |call| apply(&normal_form::theorem(), call),
    },
];

fn apply(theorem: &Theorem, call: &mut Call) -> Result<Loaded> {
    apply_to(call.learner_of_numbers("learner")?, theorem, call)
}

/// The set-driven form of a formula is a formula again, which `check` can verify on an infinite family.
fn set_driven(call: &mut Call) -> Result<Loaded> {
    let learner = call.learner_of_numbers("learner")?;
    let Some(formula) = learner.downcast::<FormulaLearner>() else {
        return apply_to(learner, &set_driven::theorem(), call);
    };
    let variant = call.optional_with("variant", str::parse)?.unwrap_or_default();
    Ok(Loaded::Numbers(AnyLearner::new(formula.simulated(variant))))
}

fn apply_to(learner: AnyLearner<Periodic>, theorem: &Theorem, call: &mut Call) -> Result<Loaded> {
    let version = call.optional_with("variant", |name| theorem.version(Some(name)))?;
    Ok(Loaded::Numbers(version.map_or_else(|| theorem.version(None), Ok)?.apply(learner)))
}
