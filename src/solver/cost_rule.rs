//! The rules for the costs of moves that a user can choose by name.

use crate::base::named::named_enum;

named_enum! {
    /// What each move costs, in place of whatever the puzzle itself says.
    pub enum CostRule as "cost" {
        /// A move costs the number of the tile that moves.
        Tile = "tile",
        /// A move costs the number of pancakes that it turns over.
        Flip = "flip",
        /// Every move costs 1.
        Unit = "unit",
    }
}
