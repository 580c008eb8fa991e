//! The states that a search has met, in order, for millions of look-ups.
//!
//! A look-up by hash waits for memory, and most can be avoided. Where data commute, as they do for a learner that
//! gathers or counts, states that were met one after the other have successors that were met one after the other. So
//! each letter first tries the state after the one that it led to last. States are always compared in full.

use std::hash::{BuildHasher, Hash};

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

/// Distinct states, each with a value.
pub(super) struct Seen<S, V> {
    pub entries: Vec<(S, V)>,
    positions: HashTable<u32>,
    /// For each letter, the position to try first.
    expected: Vec<usize>,
}

impl<S: Eq + Hash, V> Seen<S, V> {
    pub fn new(letters: usize) -> Self {
        Self { entries: Vec::new(), positions: HashTable::new(), expected: vec![0; letters] }
    }

    /// The position of `state`, to which `letter` has led.
    #[inline]
    pub fn find(&mut self, letter: usize, state: &S) -> Option<usize> {
        let is_at = |position: usize| self.entries.get(position).is_some_and(|(other, _)| other == state);
        let position = match self.expected[letter] {
            expected if is_at(expected) => expected,
            _ => *self.positions.find(FxBuildHasher.hash_one(state), |&position| is_at(position as usize))? as usize,
        };
        self.expected[letter] = position + 1;
        Some(position)
    }

    /// Adds a state that is not there yet, and returns its position.
    #[inline]
    pub fn push(&mut self, state: S, value: V) -> usize {
        let position = self.entries.len();
        self.entries.push((state, value));
        // Filling a new table reads the states in order. Growing the old one would read them at random.
        if position == self.positions.capacity() {
            self.positions = HashTable::new();
            self.positions = HashTable::with_capacity(2 * position + 1);
        }
        let hash = |&position: &u32| FxBuildHasher.hash_one(&self.entries[position as usize].0);
        for position in self.positions.len() as u32..=position as u32 {
            self.positions.insert_unique(hash(&position), position, hash);
        }
        position
    }
}
