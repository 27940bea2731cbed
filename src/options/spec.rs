//! The types and the macro with which a user's option is declared: its name, its help, and how its value is
//! parsed. One declaration serves the command line, Python and the playground web page. The options
//! themselves are in `table.rs`.

use crate::base::named::Name;

/// An option whose value has the type `T`.
pub(crate) struct Opt<T> {
    pub spec: Spec,
    /// Parses the option's value. Its error says what kind of value to give.
    pub parse: fn(&str) -> Result<T, String>,
}

/// The parts of an option that do not depend on its type, so that a task's options fit in one list.
#[derive(Clone, Copy)]
pub(crate) struct Spec {
    /// Its name in Python and JSON. The command line has `-` in place of `_`.
    pub name: &'static str,
    pub kind: Kind,
    /// What the help calls its value, such as `N`.
    pub value_name: &'static str,
    pub help: &'static str,
    /// The heading under which the help lists the option, or `None` for the first section.
    pub heading: Option<&'static str>,
    pub default: Option<&'static str>,
    /// The names to choose from, if its value is a name.
    pub names: Option<fn() -> Vec<Name>>,
    pub check: fn(&str) -> Result<(), String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    /// It takes no value.
    Flag,
    Value,
    /// It takes several values, with commas between them.
    List,
    /// Its value is a path, which need not be valid Unicode.
    Path,
    /// Its value may begin with a hyphen.
    FreeText,
    /// It is identified by its position on the command line, and not by a name.
    Positional,
}

impl Spec {
    pub const fn new(name: &'static str, kind: Kind, value_name: &'static str) -> Self {
        Self {
            name,
            kind,
            value_name,
            help: "",
            heading: None,
            default: None,
            names: None,
            check: |_| Ok(()),
        }
    }

    pub const fn help(self, help: &'static str) -> Self {
        Self { help, ..self }
    }

    pub const fn heading(self, heading: &'static str) -> Self {
        Self { heading: Some(heading), ..self }
    }

    pub const fn default(self, default: &'static str) -> Self {
        Self { default: Some(default), ..self }
    }

    pub const fn names(self, names: fn() -> Vec<Name>) -> Self {
        Self { names: Some(names), ..self }
    }

    /// The same option, for a task that takes several values of it.
    pub const fn list(self, help: &'static str) -> Self {
        Self { kind: Kind::List, default: None, help, ..self }
    }

    /// Its name on the command line, without the two hyphens.
    pub fn long(&self) -> String {
        self.name.replace('_', "-")
    }
}

impl<T> Opt<T> {
    /// A field that only one front end's requests have, and that therefore needs no help.
    pub const fn field(name: &'static str, parse: fn(&str) -> Result<T, String>) -> Self {
        Self { spec: Spec::new(name, Kind::Value, ""), parse }
    }
}

/// Declares options from rows of the form `NAME: Type = parse, spec;`. The doc comment above a row
/// becomes the option's help text.
macro_rules! options {
    ($(#[doc = $help:literal] $name:ident: $type:ty = $parse:expr, $spec:expr;)+) => {
        $(#[doc = $help]
        #[allow(rustdoc::broken_intra_doc_links, reason = "the help gives a default in brackets")]
        pub(crate) const $name: Opt<$type> = Opt {
            parse: $parse,
            spec: Spec { help: $help.trim_ascii(), check: |text| ($name.parse)(text).map(drop), ..$spec },
        };)+
    };
}
pub(super) use options;
