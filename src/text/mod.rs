//! Reading and writing users' text, whatever the domain: lines, fields, sheets and escaping.

pub(crate) mod claims;
pub(crate) mod decode;
pub(crate) mod escape;
pub(crate) mod hosts;
pub(crate) mod json;
pub(crate) mod lines;
pub(crate) mod memory;
pub(crate) mod notes;
pub(crate) mod numbers;
pub(crate) mod plain;
pub(crate) mod read_options;
pub(crate) mod sheet;
pub(crate) mod table;
pub(crate) mod vocabulary;

#[cfg(feature = "cli")]
pub(crate) mod workbook;
