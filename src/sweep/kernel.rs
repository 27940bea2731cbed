//! The sweep's inner loops: OR one block's rows into another's, reordered.
//!
//! They take plain slices and know nothing of where blocks are stored. They are written so that
//! the compiler vectorises them, and inlined into callers that are built once for each instruction
//! set and chosen at run time.

use std::ops::Range;

/// Rows that are skipped or worked on together. 5! keeps the orders that share a prefix together.
pub(crate) const CHUNK_ROWS: usize = 120;

/// What a shift does within a block.
#[derive(Clone, Copy)]
pub(crate) enum Reorder<Rows, Bits> {
    /// The tile passes none of its own sort.
    Nothing,
    /// An outer tile passes outer tiles.
    Rows(Rows),
    /// An inner tile passes inner tiles.
    Bits(Bits),
}

/// A reordering of the rows of a block.
pub(crate) struct RowMap {
    rows: Vec<u32>,
    /// Rows stay together in runs of this many, which move as vectors.
    run: usize,
    /// The chunks that each chunk takes its rows from.
    feeders: Vec<u32>,
    feeder_ranges: Vec<Range<u32>>,
}

impl RowMap {
    pub(super) fn new(rows: Vec<u32>, feeders: Vec<u32>, feeder_ranges: Vec<Range<u32>>) -> Self {
        let is_run = |run: &[u32]| run.windows(2).all(|pair| pair[0] + 1 == pair[1]);
        let fits =
            |&length: &usize| rows.len().is_multiple_of(length) && rows.chunks(length).all(is_run);
        let run = [120, 24, 6, 2].into_iter().find(fits).unwrap_or(1);
        Self { rows, run, feeders, feeder_ranges }
    }

    pub fn image(&self, row: usize) -> usize {
        self.rows[row] as usize
    }

    #[inline(always)]
    pub(super) fn feeders(&self, chunk: usize) -> &[u32] {
        let Range { start, end } = self.feeder_ranges[chunk];
        &self.feeders[start as usize..end as usize]
    }

    #[inline(always)]
    fn pull(&self, target: &mut [u64], first_row: usize, source: &[u64]) {
        let rows = &self.rows[first_row..][..target.len()];
        match self.run {
            120 => pull_runs::<120>(target, rows, source),
            24 => pull_runs::<24>(target, rows, source),
            6 => pull_runs::<6>(target, rows, source),
            2 => pull_runs::<2>(target, rows, source),
            _ => pull_runs::<1>(target, rows, source),
        }
    }
}

#[inline(always)]
fn pull_runs<const RUN: usize>(target: &mut [u64], rows: &[u32], source: &[u64]) {
    for (run, rows) in target.as_chunks_mut::<RUN>().0.iter_mut().zip(rows.as_chunks::<RUN>().0) {
        if let Some(&pulled) = source[rows[0] as usize..].first_chunk::<RUN>() {
            or(run, &pulled);
        }
    }
}

/// A reordering of the bits of a row.
pub(crate) struct BitMap {
    pub images: [u8; 64],
    /// The bits that come from the same distance above, or below, go in one mask and shift.
    from_above: Vec<(u32, u64)>,
    from_below: Vec<(u32, u64)>,
}

impl BitMap {
    pub(super) fn new(images: impl Iterator<Item = usize>) -> Self {
        let mut map = Self { images: [0; 64], from_above: Vec::new(), from_below: Vec::new() };
        for (bit, image) in images.enumerate() {
            map.images[bit] = image as u8;
            let groups = if image >= bit { &mut map.from_above } else { &mut map.from_below };
            let distance = image.abs_diff(bit) as u32;
            match groups.iter_mut().find(|group| group.0 == distance) {
                Some(group) => group.1 |= 1 << bit,
                None => groups.push((distance, 1 << bit)),
            }
        }
        map
    }

    #[inline(always)]
    fn pull(&self, target: &mut [u64], source: &[u64]) {
        let rest = self.pull_tiles::<24>((target, source));
        let rest = self.pull_tiles::<4>(rest);
        let rest = self.pull_tiles::<2>(rest);
        self.pull_tiles::<1>(rest);
    }

    /// Works on `ROWS` rows at a time, which stay in registers, and returns the rows left over.
    #[inline(always)]
    fn pull_tiles<'a, const ROWS: usize>(
        &self,
        (target, source): (&'a mut [u64], &'a [u64]),
    ) -> (&'a mut [u64], &'a [u64]) {
        let (targets, target_rest) = target.as_chunks_mut::<ROWS>();
        let (sources, source_rest) = source.as_chunks::<ROWS>();
        for (target, &source) in targets.iter_mut().zip(sources) {
            let mut rows = *target;
            for &(distance, mask) in &self.from_above {
                for row in 0..ROWS {
                    rows[row] |= source[row] >> distance & mask;
                }
            }
            for &(distance, mask) in &self.from_below {
                for row in 0..ROWS {
                    rows[row] |= source[row] << distance & mask;
                }
            }
            *target = rows;
        }
        (target_rest, source_rest)
    }
}

/// ORs into `target`, the rows of a block from `first_row` on, their images in the block `source`.
#[inline(always)]
pub(crate) fn pull(
    target: &mut [u64],
    first_row: usize,
    source: &[u64],
    reorder: Reorder<&RowMap, &BitMap>,
) {
    match reorder {
        Reorder::Nothing => or(target, &source[first_row..]),
        Reorder::Rows(map) => map.pull(target, first_row, source),
        Reorder::Bits(map) => map.pull(target, &source[first_row..][..target.len()]),
    }
}

#[inline(always)]
pub(crate) fn or(target: &mut [u64], source: &[u64]) {
    for (target, source) in target.iter_mut().zip(source) {
        *target |= source;
    }
}

/// Adds `pulled` to `reached`, leaves in `pulled` only the bits that were new, and counts them.
#[inline(always)]
pub(crate) fn merge(reached: &mut [u64], pulled: &mut [u64]) -> u64 {
    let mut new = 0;
    for (reached, pulled) in reached.iter_mut().zip(pulled) {
        *pulled &= !*reached;
        *reached |= *pulled;
        new += u64::from(pulled.count_ones());
    }
    new
}
