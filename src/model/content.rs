//! A finite set that only grows, and whose every earlier version stays available for free.

use std::fmt;
use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard};

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::Datum;

type Log<T> = IndexSet<T, FxBuildHasher>;

/// The content of a text so far, or a grammar that grows with it.
///
/// The versions along one run share one log of insertions, and each is a prefix of it. So cloning, inserting, hashing,
/// and comparing two versions of one run take constant time. A run that branches copies its prefix.
pub struct Content<T> {
    log: Arc<RwLock<Log<T>>>,
    len: usize,
    /// A hash that does not depend on the order of insertion.
    fingerprint: u64,
}

impl<T: Clone + Eq + Hash> Content<T> {
    /// Adds `element`, and tells whether it is new.
    pub fn insert(&mut self, element: &T) -> bool {
        let mut log = self.log.write().unwrap_or_else(PoisonError::into_inner);
        match log.get_index_of(element) {
            Some(position) if position < self.len => return false,
            Some(position) if position == self.len => {}
            None if log.len() == self.len => _ = log.insert(element.clone()),
            _ => {
                let branch = log.iter().take(self.len).chain([element]).cloned().collect();
                drop(log);
                self.log = Arc::new(RwLock::new(branch));
            }
        }
        self.len += 1;
        self.fingerprint = self.fingerprint.wrapping_add(fingerprint(element));
        true
    }

    /// Adds what `datum` adds to the content of a text, and tells whether that is new.
    pub fn read(&mut self, datum: &Datum<T>) -> bool {
        datum.member().is_some_and(|element| self.insert(element))
    }

    /// Whether `element` is a member.
    pub fn contains(&self, element: &T) -> bool {
        self.log().get_index_of(element).is_some_and(|position| position < self.len)
    }

    /// The number of members.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no members.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The members in the order of their insertion.
    pub fn iter(&self) -> impl Iterator<Item = T> {
        self.iter_from(0)
    }

    /// The members after the first `count`, in the order of their insertion.
    pub fn iter_from(&self, count: usize) -> impl Iterator<Item = T> {
        (count..self.len).filter_map(|position| self.log().get_index(position).cloned())
    }

    /// The members that `earlier` lacks, in the order of their insertion.
    pub fn since(&self, earlier: &Self) -> impl Iterator<Item = T> {
        let shared = if Arc::ptr_eq(&self.log, &earlier.log) { earlier.len } else { 0 };
        self.iter_from(shared).filter(|element| !earlier.contains(element))
    }

    /// Whether `self ⊆ other`.
    pub fn is_subset(&self, other: &Self) -> bool {
        if self.len > other.len || Arc::ptr_eq(&self.log, &other.log) {
            return self.len <= other.len;
        }
        // A reader may have to wait for a writer, so two locks are always taken in one order.
        let (mine, theirs) = if Arc::as_ptr(&self.log) < Arc::as_ptr(&other.log) {
            (self.log(), other.log())
        } else {
            let theirs = other.log();
            (self.log(), theirs)
        };
        mine.iter().take(self.len).all(|element| theirs.get_index_of(element).is_some_and(|at| at < other.len))
    }

    fn log(&self) -> RwLockReadGuard<'_, Log<T>> {
        self.log.read().unwrap_or_else(PoisonError::into_inner)
    }
}

fn fingerprint(element: &impl Hash) -> u64 {
    // Fx is nearly linear, so without the square all sets of numbers with one sum would collide.
    let hash = FxBuildHasher.hash_one(element);
    FxBuildHasher.hash_one(hash.wrapping_mul(hash | 1))
}

impl<T> Default for Content<T> {
    fn default() -> Self {
        Self { log: Arc::default(), len: 0, fingerprint: 0 }
    }
}

impl<T> Clone for Content<T> {
    fn clone(&self) -> Self {
        Self { log: Arc::clone(&self.log), ..*self }
    }
}

impl<T: Clone + Eq + Hash> FromIterator<T> for Content<T> {
    fn from_iter<I: IntoIterator<Item = T>>(elements: I) -> Self {
        let log = Log::from_iter(elements);
        let fingerprint = log.iter().map(fingerprint).fold(0, u64::wrapping_add);
        Self { len: log.len(), fingerprint, log: Arc::new(RwLock::new(log)) }
    }
}

impl<T: Clone + Eq + Hash> PartialEq for Content<T> {
    fn eq(&self, other: &Self) -> bool {
        self.len == other.len && self.fingerprint == other.fingerprint && self.is_subset(other)
    }
}

impl<T: Clone + Eq + Hash> Eq for Content<T> {}

impl<T> Hash for Content<T> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.fingerprint.hash(hasher);
    }
}

impl<T: Clone + Eq + Hash + fmt::Debug> fmt::Debug for Content<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
