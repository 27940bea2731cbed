//! The textbook's ways to break ties between open states of equal priority.

use crate::base::cost::Cost;
use crate::base::named::named_enum;
use crate::engine::{Age, Key};

named_enum! {
    /// Which of two open states with the same priority is expanded first.
    pub enum Ties as "tie-break" {
        /// The one that was put on the open list first.
        Oldest = "oldest",
        /// The one that was put on it last.
        Newest = "newest",
        /// The one with the lower estimate, and then the oldest.
        LowH = "low-h",
        /// The one with the higher estimate, and then the oldest.
        HighH = "high-h",
    }
}

impl Ties {
    pub(super) fn key(self, priority: u64, h: Cost) -> Key {
        match self {
            Self::Oldest | Self::Newest => Key::new(priority, 0),
            Self::LowH => Key::new(priority, h),
            Self::HighH => Key::high_first(priority, h),
        }
    }

    pub(super) fn age(self) -> Age {
        if self == Self::Newest { Age::Newest } else { Age::Oldest }
    }
}
