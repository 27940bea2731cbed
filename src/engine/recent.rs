//! A small cache, for values that take a while to work out and that later searches can use again.

use std::sync::{Arc, Mutex};

use crate::platform::threads::lock;

const KEPT: usize = 8;

/// The eight values that were worked out last, by key. Clones of the cache share them.
pub(crate) struct RecentCache<K, V>(Arc<Mutex<Known<K, V>>>);

type Known<K, V> = Vec<(K, Arc<V>)>;

impl<K: PartialEq, V> RecentCache<K, V> {
    /// The value of `key`. No lock is held while a missing one is worked out, so two threads may both do that. They then both get
    /// the value that was finished first.
    pub fn get<E>(&self, key: K, work_out: impl FnOnce() -> Result<V, E>) -> Result<Arc<V>, E> {
        let find = |known: &Known<K, V>| {
            known.iter().find(|known| known.0 == key).map(|(_, value)| Arc::clone(value))
        };
        if let Some(value) = find(&lock(&self.0)) {
            return Ok(value);
        }
        let value = Arc::new(work_out()?);
        let mut known = lock(&self.0);
        if let Some(value) = find(&known) {
            return Ok(value);
        }
        known.truncate(KEPT - 1);
        known.insert(0, (key, Arc::clone(&value)));
        Ok(value)
    }
}

impl<K, V> Clone for RecentCache<K, V> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<K, V> Default for RecentCache<K, V> {
    fn default() -> Self {
        Self(Arc::default())
    }
}
