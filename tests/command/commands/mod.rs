//! What each command prints and writes.

mod compare;
mod costs;
mod encodings;
mod experiments;
mod general;
mod goals;
mod grading;
mod graph_files;
mod graphs;
mod inputs;
mod lesson;
mod reading;
mod reasons;
mod sheets;
mod textbook;
mod workbooks;
