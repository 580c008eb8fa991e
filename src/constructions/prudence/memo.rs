//! Remembered answers.

use std::hash::Hash;
use std::sync::{Mutex, MutexGuard, PoisonError};

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::model::Result;

/// The most answers of one kind that are kept, unless a [`Memo`] says otherwise.
pub(super) const MAX_REMEMBERED: usize = 4096;

/// A map that forgets everything when it has `LIMIT` entries.
pub(super) struct Memo<K, V, const LIMIT: usize = MAX_REMEMBERED>(FxHashMap<K, V>);

impl<K, V, const LIMIT: usize> Default for Memo<K, V, LIMIT> {
    fn default() -> Self {
        Self(FxHashMap::default())
    }
}

impl<K: Eq + Hash, V: Clone, const LIMIT: usize> Memo<K, V, LIMIT> {
    pub fn with_capacity(capacity: usize) -> Self {
        Self(FxHashMap::with_capacity_and_hasher(capacity, FxBuildHasher))
    }

    #[inline]
    pub fn get(&self, key: &K) -> Option<V> {
        self.0.get(key).cloned()
    }

    /// Remembers `value`, and hands it back.
    pub fn keep(&mut self, key: K, value: V) -> V {
        if self.0.len() == LIMIT {
            self.clear();
        }
        self.0.insert(key, value.clone());
        value
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}

/// The answer for `key`. `compute` runs without the lock, so it may ask for other keys.
pub(super) fn remember<K: Eq + Hash, V: Clone, const LIMIT: usize>(
    memo: &Mutex<Memo<K, V, LIMIT>>,
    key: K,
    compute: impl FnOnce() -> Result<V>,
) -> Result<V> {
    let known = lock(memo).get(&key);
    known.map_or_else(|| compute().map(|value| lock(memo).keep(key, value)), Ok)
}

/// Every lock here guards remembered answers, which stay true after a panic.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
