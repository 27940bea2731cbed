//! The value of an option that is either on or off.

use crate::base::named::named_enum;

named_enum! {
/// Whether something is used.
pub enum Switch as "setting" {
/// It is used.
On = "on",
/// It is not.
Off = "off",
}
}

impl From<bool> for Switch {
    fn from(is_on: bool) -> Self {
        if is_on { Self::On } else { Self::Off }
    }
}
