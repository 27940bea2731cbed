//! Measures the data for `search lesson`, which writes a web page that teaches the trade-offs of search
//! algorithms. This module runs the searches, and the page's scripts draw the pictures.

mod assemble;
mod pictures;
mod subject;
mod timekeeper;

pub(crate) use assemble::{Lesson, LessonOptions};
