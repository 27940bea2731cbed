//! The engine of the playground page, which answers requests in JSON.

mod answer;
mod exercise;
mod exports;
mod play;
mod tree;
