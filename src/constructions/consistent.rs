//! Making a learner consistent, which Theorems 2 to 4 of Doskoč and Kötzing, *Normal Forms for Semantically
//! Witness-Based Learners in Inductive Inference*, take for granted.

use super::staged::{Case, Claim, Construction, Scope, Theorem, Version};
use crate::model::Restriction::{Cons, SemConv};
use crate::model::{Finding, Label, Seq, Set, Stage, View};

/// Enumerates `content(σ)`, and adds `W_h(σ)` once that is seen to contain the content.
#[derive(Clone, Copy, Debug)]
pub(super) struct Consistent;

impl Construction for Consistent {
    type Memo<S: Set> = ();

    #[inline]
    fn guess<V: View>(&self, h: &V, (): &mut (), σ: Seq, t: Stage) -> V::Set {
        let (content, guess) = (h.content(σ), h.at(σ, t));
        if content.is_subset(&guess) { guess } else { content }
    }
}

/// A mutant that combines the content and the hypothesis in another way.
#[derive(Clone, Copy, Debug)]
pub(super) enum Patch {
    Union,
    Nothing,
    Everything,
}

impl Construction for Patch {
    type Memo<S: Set> = ();

    fn guess<V: View>(&self, h: &V, (): &mut (), σ: Seq, t: Stage) -> V::Set {
        match self {
            Self::Union => h.at(σ, t).union(&h.content(σ)),
            Self::Nothing => h.at(σ, t),
            Self::Everything => h.content(σ),
        }
    }
}

/// The construction with its claims.
pub fn theorem() -> Theorem {
    let keeps_semconv = |case: &Case| {
        let applies = |&σ: &Seq| case.obeys_up_to(case.input, SemConv, σ);
        Finding::for_all(case.tree().sequences(), applies, |&σ| case.obeys_at(case.output, SemConv, σ))
    };
    let agrees = |case: &Case| {
        let applies = |&σ: &Seq| case.obeys_at(case.input, Cons, σ);
        Finding::for_all(case.tree().sequences(), applies, |&σ| case.after(σ) == case.before(σ))
    };
    let claims = vec![
        Claim::globally(Cons),
        Claim::new("keeps-SemConv", "h' is SemConv on every sequence on which h is", keeps_semconv),
        Claim::new("agrees", "h' guesses what h does wherever h is consistent", agrees),
    ];
    Theorem {
        label: Label::new("consistent", "Doskoč and Kötzing, assumed by Theorems 2 to 4"),
        mutants: vec![
            Version::new("plain-union", "adds the content to the hypothesis", Patch::Union),
            Version::new("unpatched", "leaves the hypothesis as it is", Patch::Nothing),
            Version::new("content-only", "never follows h", Patch::Everything),
        ],
        scopes: vec![
            Scope::inconsistent(1, 1),
            Scope::inconsistent(2, 1),
            Scope::inconsistent(2, 2),
            Scope::random(3, 3, false, 50_000),
            Scope::random(5, 3, false, 1_000),
        ],
        symmetric: true,
        ..Theorem::new("consistent", Consistent, claims)
    }
}
