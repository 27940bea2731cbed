//! A macro that declares an enum whose variants users choose by name, as in `--algo bfs`, with the code to
//! parse and print the names. The error for an unknown name suggests a similar one.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::{Mutex, PoisonError};

use super::error::Error;

/// Declares an enum with a name for each variant, and derives `ALL`, `name`, `Display` and
/// `FromStr` from that one list.
///
/// Other programs loop over the public `ALL`, and may not expect new variants in it. So
/// `of which ALL lists 4` limits it to the first four. The private `EVERY` always has them all.
macro_rules! named_enum {
    (
        $(#[$enum_meta:meta])*
        pub enum $enum:ident as $noun:literal $(, of which ALL lists $listed:literal)? {
            $($(#[$meta:meta])* $variant:ident = $name:literal $(| $alias:literal)*,)+
        }
    ) => {
        $(#[$enum_meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $enum {
            $($(#[$meta])* $variant,)+
        }

        impl $enum {
            #[allow(dead_code, reason = "an enum that is only shown has no use for the list")]
            pub(crate) const EVERY: &'static [Self] = &[$(Self::$variant,)+];

            /// Every choice, except any that the type's documentation says must be asked for by
            /// name.
            #[allow(dead_code, reason = "an enum that is only shown has no use for the list")]
            pub const ALL: &'static [Self] = Self::EVERY $(.split_at($listed).0)?;

            /// The names of every choice.
            pub(crate) fn names() -> Vec<$crate::base::named::Name> {
                vec![$($crate::base::named::Name { main: $name, aliases: &[$($alias),*] },)+]
            }

/// The name that the command line and [`str::parse`] accept.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)+
                }
            }
        }

        impl std::fmt::Display for $enum {
            fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.pad(self.name())
            }
        }

        impl std::str::FromStr for $enum {
            type Err = $crate::base::error::Error;

            fn from_str(name: &str) -> Result<Self, Self::Err> {
                match name {
                    $($name $(| $alias)* => Ok(Self::$variant),)+
                    _ => Err($crate::base::named::unknown_name($noun, name, &Self::names())),
                }
            }
        }
    };
}
pub(crate) use named_enum;

/// The main name of a choice, and its aliases.
#[derive(Clone, Copy)]
pub(crate) struct Name {
    pub main: &'static str,
    pub aliases: &'static [&'static str],
}

impl Name {
    pub const fn new(main: &'static str) -> Self {
        Self { main, aliases: &[] }
    }

    pub fn with_aliases(self) -> impl Iterator<Item = &'static str> {
        std::iter::once(self.main).chain(self.aliases.iter().copied())
    }
}

/// A name prints with its aliases, as in `distance (or manhattan)`.
impl fmt::Display for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.aliases {
            [] => formatter.write_str(self.main),
            aliases => write!(formatter, "{} (or {})", self.main, aliases.join(" or ")),
        }
    }
}

/// Joins `names` with commas.
pub(crate) fn list_names(names: &[Name]) -> String {
    Vec::from_iter(names.iter().map(Name::to_string)).join(", ")
}

/// The error for a `name` that is not among those `known`. If it looks like a typing error, the
/// message suggests the nearest name. Otherwise it lists them all.
pub(crate) fn unknown_name(noun: &str, name: &str, known: &[Name]) -> Error {
    const TYPO_SIMILARITY: f64 = 0.75;
    let name: String = name.chars().take(40).collect();
    let advice = known
        .iter()
        .flat_map(|known| known.with_aliases())
        .map(|known| (strsim::jaro(&name.to_lowercase(), known), known))
        .filter(|(similarity, _)| *similarity > TYPO_SIMILARITY)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map_or_else(
            || format!("choose from {}", list_names(known)),
            |(_, nearest)| format!("did you mean `{nearest}`?"),
        );
    Error::input(format!("unknown {noun} `{name}`; {advice}"))
}

/// Returns `name` as the `&'static str` that records need. Each distinct name is leaked only once.
pub(crate) fn kept_name(name: &str) -> &'static str {
    static NAMES: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
    let mut names = NAMES.lock().unwrap_or_else(PoisonError::into_inner);
    let kept = names.get(name).copied().unwrap_or_else(|| name.to_owned().leak());
    names.insert(kept);
    kept
}
