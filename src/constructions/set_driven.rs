//! Theorem 3 of Doskoč and Kötzing, *Normal Forms for Semantically Witness-Based Learners in Inductive Inference*:
//! `[τ(SemConv)TxtSdBc] = [τ(SemConv)TxtGBc]`.

use super::global_semconv::claims::learns_infinite;
use super::staged::{Case, Claim, Construction, Premise, Scope, Theorem, Version};
use crate::model::Restriction::{Cons, SemConv};
use crate::model::{Finding, Label, Seq, Set, Stage, View};

/// `W_h′(D) = D ∪ (W_h(σ_D))_{>d} ∪ {x ∈ (W_h(σ_D))_{<d} : D ∪ {x} ⊆ W_h(σ_{D<x})}`, where `d = max D`.
#[derive(Clone, Copy, Debug)]
pub(super) struct SetDriven<P = Standard>(pub P);

/// The parts of the formula that a reading or a mutant may replace.
pub(super) trait Parts: Send + Sync + 'static {
    /// `d + 1`. The paper leaves `max ∅` open; it must be −1.
    fn after_max(&self, set: &impl Set) -> u64 {
        set.elements().last().map_or(0, |d| d.saturating_add(1))
    }

    /// The condition in the third term.
    fn fills_gap<V: View>(&self, h: &V, set: &V::Set, x: u64, t: Stage) -> bool {
        set.union(&Set::singleton(x)).is_subset(&h.at(h.canonical(&set.below(x)), t))
    }
}

/// The formula with `max ∅ = −1`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Standard;

impl Parts for Standard {}

impl<P: Parts> Construction for SetDriven<P> {
    type Memo<S: Set> = ();

    fn guess<V: View>(&self, h: &V, (): &mut (), σ: Seq, t: Stage) -> V::Set {
        let (set, guess) = (h.content(σ), h.at(σ, t));
        let after_max = self.0.after_max(&set);
        let mut language = set.union(&guess.difference(&guess.below(after_max)));
        let gaps = guess.below(after_max.saturating_sub(1)).difference(&set);
        for x in gaps.elements().take_while(|_| !h.has_given_up()) {
            if self.0.fills_gap(h, &set, x, t) {
                language = language.union(&Set::singleton(x));
            }
        }
        language
    }

    fn is_set_driven(&self) -> bool {
        true
    }
}

/// The reading `max ∅ = 0`.
#[derive(Clone, Copy, Debug)]
struct MaxZero;

impl Parts for MaxZero {
    fn after_max(&self, set: &impl Set) -> u64 {
        Standard.after_max(set).max(1)
    }
}

/// Mutants of the third term.
#[derive(Clone, Copy, Debug)]
enum Gaps {
    Never,
    Always,
    TestsXAlone,
    AsksAfterX,
}

impl Parts for Gaps {
    fn fills_gap<V: View>(&self, h: &V, set: &V::Set, x: u64, t: Stage) -> bool {
        let (before, just_x) = (h.canonical(&set.below(x)), V::Set::singleton(x));
        match self {
            Self::Never => false,
            Self::Always => true,
            Self::TestsXAlone => just_x.is_subset(&h.at(before, t)),
            Self::AsksAfterX => set.union(&just_x).is_subset(&h.at(h.extend(before, x), t)),
        }
    }
}

/// Only increasing sequences are ever read, so the premise need hold on no others.
fn is_sound_on_increasing(case: &Case) -> bool {
    case.tree().increasing().all(|σ| case.obeys_at(case.input, Cons, σ) && case.obeys_at(case.input, SemConv, σ))
}

/// The construction with its claims.
pub fn theorem() -> Theorem {
    let within =
        |case: &Case| Finding::unless(case.tree().increasing().find(|&σ| !case.after(σ).is_subset(&case.before(σ))));
    let claims = vec![
        Claim::globally(Cons),
        Claim::globally(SemConv),
        Claim::new("within-h", "Equation (2): h' on D guesses a subset of h on the canonical sequence of D", within),
        learns_infinite(),
    ];
    Theorem {
        label: Label::new("set-driven", "Doskoč and Kötzing, Theorem 3"),
        premises: vec![Premise::new("h is Cons and SemConv on increasing sequences", is_sound_on_increasing)],
        variants: vec![
            Version::new("repaired", "with max ∅ = −1", SetDriven(Standard)),
            Version::new("max-zero", "with max ∅ = 0, which the paper does not rule out", SetDriven(MaxZero)),
        ],
        mutants: vec![
            Version::new("no-third-term", "never fills a gap", SetDriven(Gaps::Never)),
            Version::new("unconditional", "fills every gap that h does", SetDriven(Gaps::Always)),
            Version::new("tests-x-alone", "asks for x, and not for D, in the third term", SetDriven(Gaps::TestsXAlone)),
            Version::new("asks-after-x", "asks h after it has seen x", SetDriven(Gaps::AsksAfterX)),
        ],
        scopes: vec![
            Scope::Increasing { elements: 2 },
            Scope::Increasing { elements: 3 },
            Scope::Tails { core: 1, stages: 1, samples: None },
            Scope::random(4, 2, true, 20_000),
            Scope::random(6, 2, true, 500),
        ],
        ..Theorem::new("set-driven", SetDriven(Standard), claims)
    }
}
