//! The data of the lesson: every trace and figure that its page draws.

mod assemble;
mod pictures;
mod subject;
mod timekeeper;

pub(crate) use assemble::{Lesson, LessonOptions};
