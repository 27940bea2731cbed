//! The notations in which a solution's moves can be written.

use crate::base::named::named_enum;

named_enum! {
    /// How moves are written.
    #[derive(Default)]
    pub enum Notation as "notation" {
        /// The label that moves into the blank, or the name of a named move.
        #[default]
        Tile = "tile",
        /// The direction in which the blank moves on a grid: `U`, `D`, `L` or `R`.
        BlankDirection = "blank-direction",
        /// The direction in which the tile moves on a grid: `U`, `D`, `L` or `R`.
        TileDirection = "tile-direction",
    }
}
