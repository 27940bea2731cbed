//! Measures the data for `search lesson`: every trace and figure that the lesson's web page draws.

mod assemble;
mod pictures;
mod subject;
mod timekeeper;

pub(crate) use assemble::{Lesson, LessonOptions};
