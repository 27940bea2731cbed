//! The enum of the rules that a user can choose for the cost of a move: the number on the tile that moves,
//! the number of pancakes that are flipped, or always 1.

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
