//! The enum of the ways in which a move can be written: as the tile that moves, as that tile's direction, or
//! as the direction of the blank (the empty cell).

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
