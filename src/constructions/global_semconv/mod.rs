//! Theorem 2 of Doskoč and Kötzing, *Normal Forms for Semantically Witness-Based Learners in Inductive Inference*:
//! `[τ(SemConv)TxtGBc] = [TxtGSemConvBc]`.
//!
//! `Paper` is Algorithm 1 in its four readings, none of which proves the theorem. `Repair` replaces its forward
//! search. `GlobalSemConv` runs either: line 1 of the algorithm.

pub(super) mod claims;
mod enumeration;
mod mutants;
mod paper;
mod repair;

pub(super) use enumeration::GlobalSemConv;
use enumeration::{Algorithm, Now, Progress};
pub(super) use paper::Paper;
use repair::Repair;
pub(super) use repair::{Announcing, Repaired};

use super::staged::{Claim, Premise, Scope, Theorem, Version};
use crate::model::Label;
use crate::model::Restriction::{Cons, SemConv};

/// The construction with its claims.
pub fn theorem() -> Theorem {
    let repaired = GlobalSemConv(Announcing(Repaired));
    let claims = vec![
        Claim::globally(Cons),
        Claim::globally(SemConv),
        claims::within_h(),
        claims::fresh_lock(),
        claims::learns_infinite(),
        claims::makes_progress(),
    ];
    Theorem {
        label: Label::new("global-semconv", "Doskoč and Kötzing, Theorem 2"),
        premises: vec![Premise::new("h is consistent", |case| case.breach(case.input, Cons).is_none())],
        measures: vec![("total size of the new hypotheses", |case| {
            case.output.iter().map(|language| u64::from(language.size())).sum()
        })],
        variants: vec![
            Version::new("repaired", "announces a closure, and freezes what a prefix has announced", repaired),
            Version::new("printed", "ĥ in lines 5 to 8, as printed", GlobalSemConv(Paper::Printed)),
            Version::new("intended", "h in lines 5 to 8, as the proof reads", GlobalSemConv(Paper::Intended)),
            Version::new("union", "line 8 enumerates the whole union of line 7", GlobalSemConv(Paper::Union)),
            Version::new("sync", "t' = t throughout", GlobalSemConv(Paper::Sync)),
        ],
        mutants: mutants::all(),
        scopes: vec![
            Scope::tables(1, 1),
            Scope::tables(1, 2),
            Scope::tables(2, 1),
            Scope::tables(2, 2),
            Scope::tables(2, 3),
            Scope::tables(3, 1),
            Scope::Ladders { elements: 6 },
            Scope::tables(3, 2),
            Scope::random(3, 3, true, 100_000),
            Scope::Tails { core: 1, stages: 2, samples: None },
            Scope::random(4, 3, true, 20_000),
            Scope::random(5, 3, true, 2_000),
        ],
        symmetric: true,
        ..Theorem::new("global-semconv", repaired, claims)
    }
}
