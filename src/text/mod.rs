//! Reading and writing users' text, whatever the domain: lines, fields, sheets and escaping.

pub(crate) mod claims;
pub(crate) mod decode;
pub(crate) mod escape;
pub(crate) mod fields;
pub(crate) mod hosts;
pub(crate) mod memory;
pub(crate) mod notes;
pub(crate) mod read_options;
pub(crate) mod roles;
pub(crate) mod sheet;
