//! The command's options as a JSON object, for the front ends that are called from another language.

mod choices;
mod fields;

pub(crate) use fields::Request;
