//! A small learner, written out in full for every sequence and stage.

use std::cell::OnceCell;

use super::Tree;
use super::learner_view::unless_diverging;
use crate::learners::table::{Enumeration, Table};
use crate::model::{
    Datum, Error, LIMIT, Language, Learner, Numbering, Result, Seq, Set, Stage, View, known, least_stage,
};
use crate::sets::{Mask, Periodic};

/// How many sets a world may hold.
const MAX_CELLS: u64 = 50_000_000;

/// What a world stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Itself: a learner on finitely many elements.
    Table,
    /// A learner on ℕ: the elements from `core` on stand for an infinite tail.
    Tail {
        /// The number of elements before the tail.
        core: u64,
    },
    /// One of a series of ever larger learners, in which every hypothesis is everything.
    Ladder,
}

/// A learner on a [`Tree`], as the table of `W^t_h(σ)`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct World {
    /// What it stands for.
    pub kind: Kind,
    tree: &'static Tree,
    /// Nothing enters after this stage.
    last_stage: Stage,
    /// Stage by stage, a set for each sequence.
    cells: Vec<Mask>,
}

impl World {
    /// The table in which every row guesses its content, with room for stages up to `last_stage`.
    pub fn new(elements: u64, last_stage: Stage) -> Result<Self> {
        let tree = Tree::over(elements)?;
        if last_stage.saturating_add(1).saturating_mul(tree.sequences().len() as u64) > MAX_CELLS {
            return Err(Error::input(format!("a world of {elements} elements with stage {last_stage} is too large"))
                .remedy(format!("sequences times stages may be at most {MAX_CELLS}")));
        }
        let cells = (0..=last_stage).flat_map(|_| tree.sequences().map(|σ| tree.content(σ))).collect();
        Ok(Self { kind: Kind::Table, tree, last_stage, cells })
    }

    /// The ladder on `elements`: `x` enters every hypothesis at stage `x`, and that on `ε` one stage later.
    pub fn ladder(elements: u64) -> Result<Self> {
        let mut world = Self { kind: Kind::Ladder, ..Self::new(elements, elements)? };
        for (σ, x) in world.places() {
            world.set(σ, x, Some(x + u64::from(σ == Seq::EMPTY)));
        }
        Ok(world)
    }

    /// `learner` on the sequences over `0..elements`, with its hypotheses cut down to those elements.
    pub fn of(learner: &impl Learner<Language = Periodic>, elements: u64) -> Result<Self> {
        let (tree, numbering) = (Tree::over(elements)?, learner.numbering());
        let cut = |set: Periodic| set.elements().take_while(|&x| x < elements).collect::<Mask>();
        let mut entries = Vec::new();
        for σ in tree.sequences() {
            let sequence: Vec<_> = tree.spell(σ).into_iter().map(Datum::Member).collect();
            let guess = unless_diverging(learner.after(&sequence).and_then(|state| learner.guess(&state)))?;
            let Some(index) = guess else { continue };
            let limit = known(numbering.language(&index))?.ok_or(Error::Undecidable("when an enumeration is over"))?;
            for x in cut(limit).elements() {
                let entered = |t| numbering.at_stage(&index, t).map(|set| set.contains(&x));
                entries.push((σ, x, first_stage(entered)?));
            }
        }
        let mut world = Self::new(elements, entries.iter().map(|entry| entry.2).max().unwrap_or(0))?;
        world.cells.fill(Mask(0));
        entries.into_iter().for_each(|(σ, x, stage)| world.set(σ, x, Some(stage)));
        Ok(world)
    }

    /// The same learner, as `run` takes it and as it is saved.
    pub fn table(&self) -> Result<Table> {
        let mut table = Table::new(self.tree.elements())?;
        for σ in self.tree.sequences() {
            let entries = (0..self.tree.elements()).filter_map(|x| Some((x, self.entry(σ, x)?)));
            table.set(self.tree.spell(σ), Enumeration(entries.collect()))?;
        }
        Ok(table)
    }

    /// Its sequences.
    #[inline]
    pub fn tree(&self) -> &'static Tree {
        self.tree
    }

    /// A stage after which nothing enters.
    pub fn last_stage(&self) -> Stage {
        self.last_stage
    }

    /// Every pair of a sequence and an element.
    pub fn places(&self) -> impl Iterator<Item = (Seq, u64)> + use<> {
        itertools::iproduct!(self.tree.sequences(), 0..self.tree.elements())
    }

    /// The stage at which `x` enters the hypothesis on `σ`, if it does.
    pub fn entry(&self, σ: Seq, x: u64) -> Option<Stage> {
        (0..=self.last_stage).find(|&t| self.at(σ, t).contains(x))
    }

    /// Lets `x` enter the hypothesis on `σ` at `stage`, or never.
    #[inline]
    pub fn set(&mut self, σ: Seq, x: u64, stage: Option<Stage>) {
        let (element, stage) = (Mask::singleton(x), stage.unwrap_or(LIMIT));
        for (t, cell) in (0..).zip(self.cells.iter_mut().skip(σ.0).step_by(self.tree.sequences().len())) {
            *cell = if t >= stage { cell.union(&element) } else { cell.difference(&element) };
        }
    }

    /// `W_h(σ)` for every `σ`.
    #[inline]
    pub fn limits(&self) -> &[Mask] {
        &self.cells[self.cells.len() - self.tree.sequences().len()..]
    }

    /// `W^t_h(σ)`.
    #[inline]
    pub fn at(&self, σ: Seq, t: Stage) -> Mask {
        self.cells[t.min(self.last_stage) as usize * self.tree.sequences().len() + σ.0]
    }

    /// `content(σ)`.
    #[inline]
    pub fn content(&self, σ: Seq) -> Mask {
        self.tree.content(σ)
    }

    /// A view for one computation.
    #[inline]
    pub fn attempt(&self) -> Attempt<'_> {
        Attempt { world: self, everything: Mask::first(self.tree.elements()), failure: OnceCell::new() }
    }
}

/// The least stage that passes a monotone test.
fn first_stage(passes: impl FnMut(Stage) -> Result<bool>) -> Result<Stage> {
    let too_late =
        || Error::input(format!("an element enters after stage {}, the latest in a table", Table::MAX_STAGE));
    least_stage(Table::MAX_STAGE, passes)?.ok_or_else(too_late)
}

/// The [`View`] of a [`World`].
pub struct Attempt<'a> {
    world: &'a World,
    everything: Mask,
    failure: OnceCell<Error>,
}

impl Attempt<'_> {
    /// Why the view has given up, if it has.
    #[inline]
    pub fn failure(&self) -> Result<()> {
        self.failure.get().cloned().map_or(Ok(()), Err)
    }
}

impl View for Attempt<'_> {
    type Set = Mask;

    #[inline]
    fn at(&self, σ: Seq, t: Stage) -> Mask {
        self.world.at(σ, t)
    }

    #[inline]
    fn content(&self, σ: Seq) -> Mask {
        self.world.content(σ)
    }

    #[inline]
    fn parent(&self, σ: Seq) -> Option<Seq> {
        self.world.tree.parent(σ)
    }

    #[inline]
    fn extend(&self, σ: Seq, x: u64) -> Seq {
        self.world.tree.child(σ, x).unwrap_or_else(|| {
            self.give_up(Error::Undecidable("a hypothesis on a sequence outside the world"));
            σ
        })
    }

    #[inline]
    fn is_everything(&self, set: &Mask) -> bool {
        *set == self.everything
    }

    #[cold]
    fn give_up(&self, reason: Error) {
        _ = self.failure.set(reason);
    }

    #[inline]
    fn has_given_up(&self) -> bool {
        self.failure.get().is_some()
    }

    #[inline]
    fn settles_by(&self, _: Seq) -> Option<Stage> {
        Some(self.world.last_stage)
    }
}
