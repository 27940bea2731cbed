//! Enums that users pick by name.

use super::error::Error;

/// Declares an enum together with its one list of names: `ALL`, `name`, `Display` and `FromStr`.
/// Programs loop over a public `ALL`, so it can be held to the variants that they expect.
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
            pub(crate) const EVERY: &'static [Self] = &[$(Self::$variant,)+];

            /// Every choice, but for any that its type says are taken only by name.
            #[allow(dead_code, reason = "an enum that is only shown has no use for the list")]
            pub const ALL: &'static [Self] = Self::EVERY $(.split_at($listed).0)?;

            /// The other names that it may be given by.
            #[allow(dead_code, reason = "most enums have none")]
            pub(crate) fn aliases(self) -> &'static [&'static str] {
                match self {
                    $(Self::$variant => &[$($alias),*],)+
                }
            }

            /// The name that the command line and [`str::parse`] take.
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
                    _ => Err($crate::base::named::unknown_name($noun, name, &[$($name,)+])),
                }
            }
        }
    };
}
pub(crate) use named_enum;

/// The error for a name that is none of `known`, with the nearest one if it looks like a typo.
pub(crate) fn unknown_name(noun: &str, name: &str, known: &[&str]) -> Error {
    const TYPO_SIMILARITY: f64 = 0.75;
    let name: String = name.chars().take(40).collect();
    let advice = known
        .iter()
        .map(|known| (strsim::jaro(&name.to_lowercase(), known), known))
        .filter(|(similarity, _)| *similarity > TYPO_SIMILARITY)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map_or_else(
            || format!("choose from {}", known.join(", ")),
            |(_, nearest)| format!("did you mean `{nearest}`?"),
        );
    Error::input(format!("unknown {noun} `{name}`; {advice}"))
}
