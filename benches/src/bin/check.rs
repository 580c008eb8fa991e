//! The model checker on the learner that guesses the first of 64 sets that contains the data.
//!
//! `check CASE ELEMENTS SEED` prints the verdict of `hashed-Conv`, `hashed-Ex` or `stateright-Conv`, or with `list` the sets.

use inlimit::Result;
use inlimit::engines::check::{Options, check};
use inlimit::model::{Datum, Learner, Numbering, Outcome};
use inlimit::sets::{Grammars, Mask, Periodic};
use inlimit_benches::arguments;
use stateright::{Checker, Model, Property};

/// Sets with ever fewer holes, and last the whole target.
fn sets(elements: u64, mut seed: u64) -> Vec<Mask> {
    let mut hole = || {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (seed >> 33) % elements
    };
    let with_holes = |count| Mask(Mask::first(elements).0 & !(0..count).map(|_| hole()).collect::<Mask>().0);
    (0..64u32).rev().map(|later| later.div_ceil(8)).map(with_holes).collect()
}

/// The learner with its whole content in its state, and no word to the engine that it is set-driven.
struct Hashed {
    elements: u64,
    sets: Vec<Mask>,
    grammars: Grammars,
}

impl Hashed {
    #[inline]
    fn read(&self, (seen, guess): &mut (u32, u8), x: u64) {
        *seen |= 1 << x;
        while u64::from(*seen) & !self.sets[usize::from(*guess)].0 != 0 {
            *guess += 1;
        }
    }
}

impl Learner for Hashed {
    type Language = Periodic;
    type Index = usize;
    type State = (u32, u8);

    fn numbering(&self) -> &impl Numbering<Language = Periodic, Index = usize> {
        &self.grammars
    }

    fn start(&self) -> (u32, u8) {
        (0, 0)
    }

    #[inline]
    fn step(&self, state: &mut (u32, u8), datum: &Datum<u64>) -> Result<()> {
        datum.member().into_iter().for_each(|&x| self.read(state, x));
        Ok(())
    }

    fn guess(&self, state: &(u32, u8)) -> Result<Option<usize>> {
        Ok(Some(state.1.into()))
    }
}

/// The same for stateright, whose state also tells whether the last step was conservative.
impl Model for Hashed {
    type State = ((u32, u8), bool);
    type Action = u64;

    fn init_states(&self) -> Vec<Self::State> {
        vec![((0, 0), true)]
    }

    fn actions(&self, ((seen, _), _): &Self::State, actions: &mut Vec<u64>) {
        actions.extend((0..self.elements).filter(|x| seen >> x & 1 == 0));
    }

    fn next_state(&self, &(before, _): &Self::State, x: u64) -> Option<Self::State> {
        let mut after = before;
        self.read(&mut after, x);
        Some((after, after.1 == before.1 || u64::from(after.0) & !self.sets[usize::from(before.1)].0 != 0))
    }

    fn properties(&self) -> Vec<Property<Self>> {
        vec![Property::always("conservative", |_, state: &Self::State| state.1)]
    }
}

fn main() -> Result<()> {
    let [case, elements, seed] = arguments("check hashed-CRITERION|stateright-Conv|list ELEMENTS SEED");
    let [elements, seed] = [elements, seed].map(|it| it.parse().expect("a number"));
    let sets = sets(elements, seed);
    let grammars = Grammars(sets.iter().map(|&set| Periodic::from(set).into()).collect());
    let learner = Hashed { elements, sets, grammars };
    match case.as_str() {
        "list" => learner.sets.iter().for_each(|set| println!("{set}")),
        "stateright-Conv" => {
            let holds = learner.checker().spawn_dfs().join().discoveries().is_empty();
            println!("{}", if holds { Outcome::Proved } else { Outcome::Refuted });
        }
        _ => {
            let criterion = case.strip_prefix("hashed-").expect("a case").parse()?;
            let options = Options { states: Some(2 << elements), ..Options::default() };
            println!("{}", check(&learner, &[Periodic::range(..elements)], &criterion, &options)?.verdict.outcome());
        }
    }
    Ok(())
}
