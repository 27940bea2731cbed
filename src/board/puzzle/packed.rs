//! *Packed* boards: compact values of a fixed size that hold only the label of each cell, so that the
//! searches can copy, compare and hash them quickly. Moves are made directly on this form.
//!
//! There are four sizes: `u64` for up to 16 cells, `u128` for up to 25, and byte arrays for up to
//! 64 and 256. A puzzle uses the smallest that fits.

use std::hash::Hash;

use super::graph::Cell;
use super::rules::Code;

/// A board as the searches store it. Cells past the end of the board are zero. It is `pub` only so that
/// [`PackedProblem`](crate::PackedProblem) can name it; callers cannot.
pub trait Packed: Copy + Eq + Hash + Send + Sync + 'static {
    const CELLS: usize;
    const ZERO: Self;

    fn get(&self, cell: usize) -> Code;

    /// XORs `code` into a cell. This writes `code` to a cell that is zero, and clears a cell that
    /// holds `code`.
    fn toggle(&mut self, cell: usize, code: Code);

    /// Returns the first cell that is zero, which is the blank's cell in a puzzle that has a blank.
    fn blank(&self) -> usize;

    fn pack(codes: &[Code]) -> Self {
        let mut board = Self::ZERO;
        codes.iter().enumerate().for_each(|(cell, &code)| board.toggle(cell, code));
        board
    }

    fn unpack(&self, cells: usize) -> Vec<Code> {
        (0..cells).map(|cell| self.get(cell)).collect()
    }

    /// Returns the board after the tile on `from` slides into the blank.
    #[inline(always)]
    fn slide(mut self, from: usize, blank: usize) -> Self {
        let tile = self.get(from);
        self.toggle(from, tile);
        self.toggle(blank, tile);
        self
    }

    /// Returns the board after a named move: `new[i] = old[sources[i]]`.
    #[inline]
    fn permute(&self, sources: &[Cell]) -> Self {
        let mut board = Self::ZERO;
        sources
            .iter()
            .enumerate()
            .for_each(|(cell, &source)| board.toggle(cell, self.get(source.into())));
        board
    }
}

macro_rules! packed_integer {
    ($integer:ty, $cells:literal cells of $bits:literal bits) => {
        impl Packed for $integer {
            const CELLS: usize = $cells;
            const ZERO: Self = 0;

            #[inline(always)]
            fn get(&self, cell: usize) -> Code {
                (self >> ($bits * cell)) as Code & ((1 << $bits) - 1)
            }

            #[inline(always)]
            fn toggle(&mut self, cell: usize, code: Code) {
                *self ^= Self::from(code) << ($bits * cell);
            }

            /// One multiplication puts the tile in both cells, which is quicker than two shifts.
            #[inline(always)]
            fn slide(self, from: usize, blank: usize) -> Self {
                /// A 1 in each cell. The length is a power of two, so that no index need be checked.
                static ONE_AT: [$integer; 32] = {
                    let (mut ones, mut cell) = ([0; 32], 0);
                    while cell < $cells {
                        (ones[cell], cell) = (1 << ($bits * cell), cell + 1);
                    }
                    ones
                };
                self ^ ((ONE_AT[from % 32] | ONE_AT[blank % 32]) * Self::from(self.get(from)))
            }

            #[inline(always)]
            fn blank(&self) -> usize {
                const ONES: $integer =
                    (<$integer>::MAX >> (<$integer>::BITS - $bits * $cells)) / ((1 << $bits) - 1);
                // `ONES` has a 1 in every cell. When it is subtracted, the first cell whose top bit
                // changes from 0 to 1 is the first cell that is zero.
                (self.wrapping_sub(ONES) & !self & (ONES << ($bits - 1))).trailing_zeros() as usize
                    / $bits
            }
        }
    };
}

packed_integer!(u64, 16 cells of 4 bits);
packed_integer!(u128, 25 cells of 5 bits);

/// Larger boards use one byte for each cell.
impl<const CELLS: usize> Packed for [u8; CELLS] {
    const CELLS: usize = CELLS;
    const ZERO: Self = [0; CELLS];

    #[inline(always)]
    fn get(&self, cell: usize) -> Code {
        self[cell]
    }

    #[inline(always)]
    fn toggle(&mut self, cell: usize, code: Code) {
        self[cell] ^= code;
    }

    #[inline(always)]
    fn blank(&self) -> usize {
        const ONES: u64 = u64::MAX / 255;
        let words = self.as_chunks::<8>().0.iter().map(|&bytes| u64::from_le_bytes(bytes));
        let first_zero = words
            .map(|word| word.wrapping_sub(ONES) & !word & (ONES << 7))
            .enumerate()
            .find(|&(_, zeros)| zeros != 0);
        first_zero.map_or(CELLS, |(word, zeros)| 8 * word + zeros.trailing_zeros() as usize / 8)
    }
}

/// Evaluates `$body` with `$packed` as an alias for the smallest packed type that holds `$cells`
/// cells.
macro_rules! with_packing {
    ($cells:expr, $packed:ident => $body:expr) => {
        with_packing!($cells, $packed => $body, u64, u128, [u8; 64]; [u8; 256])
    };
    ($cells:expr, $packed:ident => $body:expr, $($narrow:ty),+; $widest:ty) => {
        $(if $cells <= <$narrow as $crate::board::puzzle::packed::Packed>::CELLS {
            type $packed = $narrow;
            $body
        } else)+ {
            type $packed = $widest;
            $body
        }
    };
}
pub(crate) use with_packing;
