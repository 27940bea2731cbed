//! The engine behind the playground web page. It is compiled to WebAssembly, and answers JSON
//! requests.

mod answer;
mod exercise;
mod exports;
mod play;
mod tree;
