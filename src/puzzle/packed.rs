//! Boards packed into machine words, in the narrowest of four widths that fits.

use std::hash::Hash;

use super::graph::Cell;
use super::rules::Code;

/// A board as the searches hold it. Cells past the board's end are zero.
pub(crate) trait Packed: Copy + Eq + Hash + Send + Sync + 'static {
    const CELLS: usize;
    const ZERO: Self;

    fn get(&self, cell: usize) -> Code;

    /// XORs `code` into a cell, which sets an empty one or empties one that holds it.
    fn toggle(&mut self, cell: usize, code: Code);

    /// The first cell that is zero.
    fn blank(&self) -> usize;

    fn pack(codes: &[Code]) -> Self {
        let mut board = Self::ZERO;
        codes.iter().enumerate().for_each(|(cell, &code)| board.toggle(cell, code));
        board
    }

    fn unpack(&self, cells: usize) -> Vec<Code> {
        (0..cells).map(|cell| self.get(cell)).collect()
    }

    /// The one move of every sliding puzzle: the tile at `from` goes into the blank.
    #[inline(always)]
    fn slide(mut self, from: usize, blank: usize) -> Self {
        let tile = self.get(from);
        self.toggle(from, tile);
        self.toggle(blank, tile);
        self
    }

    /// `new[i] = old[sources[i]]`.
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

            #[inline(always)]
            fn blank(&self) -> usize {
                const ONES: $integer =
                    (<$integer>::MAX >> (<$integer>::BITS - $bits * $cells)) / ((1 << $bits) - 1);
                // Subtracting 1 from every cell first borrows at the first cell that is zero.
                (self.wrapping_sub(ONES) & !self & (ONES << ($bits - 1))).trailing_zeros() as usize
                    / $bits
            }
        }
    };
}

packed_integer!(u64, 16 cells of 4 bits);
packed_integer!(u128, 25 cells of 5 bits);

/// A byte for each cell.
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

/// Evaluates `$body` with `$packed` naming the narrowest type that holds `$cells` cells.
macro_rules! with_packing {
    ($cells:expr, $packed:ident => $body:expr) => {
        with_packing!($cells, $packed => $body, u64, u128, [u8; 64]; [u8; 256])
    };
    ($cells:expr, $packed:ident => $body:expr, $($narrow:ty),+; $widest:ty) => {
        $(if $cells <= <$narrow as $crate::puzzle::packed::Packed>::CELLS {
            type $packed = $narrow;
            $body
        } else)+ {
            type $packed = $widest;
            $body
        }
    };
}
pub(crate) use with_packing;
