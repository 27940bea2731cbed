//! The Rust side of the *playground*, a web page on which students play puzzles, watch searches and do
//! exercises. It is compiled to WebAssembly, and answers the page's JSON requests.

mod answer;
mod children;
mod exercise;
mod exports;
mod menu;
mod play;
mod search;
mod tree;
