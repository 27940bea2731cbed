//! A pool of large arrays that searches have finished with, so that the next search need neither
//! allocate nor fill them.

use std::sync::Mutex;

use crate::platform::threads::lock;

/// It never holds more items than there have been searches at one time.
#[derive(Default)]
pub(super) struct Pool<T>(Mutex<Vec<T>>);

impl<T: Default> Pool<T> {
    /// An item that was given back, or else an empty one.
    pub fn take(&self) -> T {
        lock(&self.0).pop().unwrap_or_default()
    }

    pub fn give_back(&self, item: T) {
        lock(&self.0).push(item);
    }
}
