//! The inner loops of the bitset BFS, a breadth-first search with one bit for each state. They apply a move
//! to many states at once, by reordering the words and bits of one block and ORing them into another. They
//! also count the bits that are set.
//!
//! A row is a 64-bit word with a bit for each state, a block is an array of rows, and a chunk is a
//! run of rows within a block. `bitset/mod.rs` explains why a move only reorders rows and bits.
//!
//! The loops take plain slices and know nothing of where blocks are stored. They are written so
//! that the compiler vectorises them. They are inlined into callers that are compiled once for each
//! instruction set and chosen at run time.

/// The number of rows in a chunk, which is the unit that is skipped or computed. It is 5!, so with
/// distinct tiles a chunk holds the orders of the outer tiles that differ only in the last five.
pub(crate) const CHUNK_ROWS: usize = 120;

/// A block whose chunks need not be next to each other in memory.
pub(crate) trait Chunks {
    /// A slice that begins with the rows of `chunk`. It may go on past the end of the chunk.
    fn chunk(&self, chunk: usize) -> &[u64];
}

/// A plain slice is a block with a single chunk.
impl Chunks for [u64] {
    #[inline(always)]
    fn chunk(&self, _: usize) -> &[u64] {
        self
    }
}

/// How a move reorders the states within a block.
#[derive(Clone, Copy)]
pub(crate) struct Reorder<'a> {
    /// `None` unless the move changes the order of the outer tiles.
    pub rows: Option<&'a RowMap>,
    /// `None` unless the move changes the order of the inner tiles.
    pub bits: Option<&'a BitMap>,
}

impl Reorder<'_> {
    #[inline(always)]
    pub fn unless_identity(self) -> Option<Self> {
        (self.rows.is_some() || self.bits.is_some()).then_some(self)
    }
}

/// A permutation of the rows of a block. For each row of the target, it gives the row of the source
/// to read.
#[derive(Default)]
pub(crate) struct RowMap {
    /// The length of a *run*: this many consecutive rows stay together, and move as vectors.
    run: usize,
    /// For each run, the offset of its first row in the target chunk and in the source chunk. The
    /// runs of one target chunk are sorted by source chunk.
    runs: Vec<[u8; 2]>,
    /// For each target chunk in turn, the source chunks that it reads.
    source_chunks: Vec<u32>,
    /// For each entry of `source_chunks`, the number of runs that are read from it.
    run_counts: Vec<u8>,
    /// For each target chunk, where its entries begin in `source_chunks` and in `runs`. An extra
    /// entry marks the end of both.
    starts: Vec<[u32; 2]>,
    /// If the map reorders every group of six rows by one pattern of [`SIXES`], that pattern's
    /// index.
    sixes: Option<usize>,
}

impl RowMap {
    /// `rows[i]` is the source row of target row `i`.
    pub(super) fn new(rows: &[u32]) -> Self {
        let source_chunk = |row: u32| row / CHUNK_ROWS as u32;
        let is_run = |run: &[u32]| {
            run.windows(2).all(|pair| {
                pair[0] + 1 == pair[1] && source_chunk(pair[0]) == source_chunk(pair[1])
            })
        };
        let fits =
            |&length: &usize| rows.len().is_multiple_of(length) && rows.chunks(length).all(is_run);
        let run = [120, 24, 6, 2].into_iter().find(fits).unwrap_or(1);
        let mut map = Self {
            run,
            sixes: SIXES.iter().position(|six| {
                rows.len().is_multiple_of(12)
                    && (0..)
                        .zip(rows)
                        .all(|(row, &from)| from as usize == row / 6 * 6 + six[row % 6])
            }),
            starts: vec![[0, 0]],
            runs: Vec::with_capacity(rows.len() / run),
            ..Self::default()
        };
        for chunk in rows.chunks(CHUNK_ROWS) {
            let mut runs: Vec<(u32, u8)> = chunk.iter().copied().zip(0..).step_by(run).collect();
            runs.sort_unstable();
            for from_one_chunk in runs.chunk_by(|a, b| source_chunk(a.0) == source_chunk(b.0)) {
                map.source_chunks.push(source_chunk(from_one_chunk[0].0));
                map.run_counts.push(from_one_chunk.len() as u8);
                map.runs.extend(
                    from_one_chunk.iter().map(|&(from, to)| [to, (from % CHUNK_ROWS as u32) as u8]),
                );
            }
            map.starts.push([map.source_chunks.len() as u32, map.runs.len() as u32]);
        }
        map.source_chunks.shrink_to_fit();
        map.run_counts.shrink_to_fit();
        map
    }

    pub(super) fn bytes(&self) -> usize {
        size_of::<Self>()
            + 2 * self.runs.len()
            + 5 * self.source_chunks.len()
            + size_of_val(self.starts.as_slice())
    }

    /// The source row of target row `row`. The block must have only one chunk.
    pub fn image(&self, row: usize) -> usize {
        let run = self.runs.iter().find(|run| usize::from(run[0]) == row / self.run * self.run);
        run.map_or(row, |run| usize::from(run[1]) + row % self.run)
    }

    #[inline(always)]
    pub(super) fn source_chunks(&self, chunk: usize) -> &[u32] {
        &self.source_chunks[self.starts[chunk][0] as usize..self.starts[chunk + 1][0] as usize]
    }

    #[inline(always)]
    fn pull(&self, target: &mut [u64], chunk: usize, source: &(impl Chunks + ?Sized)) {
        match (self.sixes, self.run) {
            (Some(0), _) => pull_sixes::<0>(target, source.chunk(chunk)),
            (Some(1), _) => pull_sixes::<1>(target, source.chunk(chunk)),
            (Some(2), _) => pull_sixes::<2>(target, source.chunk(chunk)),
            (Some(3), _) => pull_sixes::<3>(target, source.chunk(chunk)),
            (_, 120) => self.pull_runs::<120>(target, chunk, source),
            (_, 24) => self.pull_runs::<24>(target, chunk, source),
            (_, 6) => self.pull_runs::<6>(target, chunk, source),
            (_, 2) => self.pull_runs::<2>(target, chunk, source),
            _ => self.pull_single_rows(target, chunk, source),
        }
    }

    /// Moving single rows gains nothing from vector instructions. Kept out of line, this loop has
    /// enough registers.
    #[inline(never)]
    fn pull_single_rows(&self, target: &mut [u64], chunk: usize, source: &(impl Chunks + ?Sized)) {
        self.pull_runs::<1>(target, chunk, source);
    }

    #[inline(always)]
    fn pull_runs<const RUN: usize>(
        &self,
        target: &mut [u64],
        chunk: usize,
        source: &(impl Chunks + ?Sized),
    ) {
        let [first_source, first_run] = self.starts[chunk].map(|start| start as usize);
        let mut left = &self.runs[first_run..];
        for (&source_chunk, &count) in
            self.source_chunks(chunk).iter().zip(&self.run_counts[first_source..])
        {
            let (source, runs) = (source.chunk(source_chunk as usize), &left[..count.into()]);
            left = &left[runs.len()..];
            let (sixes, others) = runs.as_chunks::<6>();
            for six in sixes {
                for run in six {
                    pull_run::<RUN>(target, source, run);
                }
            }
            for run in others {
                pull_run::<RUN>(target, source, run);
            }
        }
    }
}

/// The permutations of six rows that result when one of the last three outer tiles moves past one
/// or both of the other two. (The six rows are the orders of those three tiles.) The general loop
/// would move such rows one at a time, but the compiler turns a constant permutation into vector
/// shuffles.
const SIXES: [[usize; 6]; 4] =
    [[1, 0, 3, 2, 5, 4], [2, 4, 0, 5, 1, 3], [3, 5, 1, 4, 0, 2], [4, 2, 5, 0, 3, 1]];

#[inline(always)]
fn pull_sixes<const SIX: usize>(target: &mut [u64], source: &[u64]) {
    // Take two groups of six at a time, because twelve rows fill a whole number of vectors.
    for (target, source) in
        target.as_chunks_mut::<12>().0.iter_mut().zip(source.as_chunks::<12>().0)
    {
        let pulled: [u64; 12] =
            std::array::from_fn(|row| source[row / 6 * 6 + SIXES[SIX][row % 6]]);
        or(target, &pulled);
    }
}

#[inline(always)]
fn pull_run<const RUN: usize>(target: &mut [u64], source: &[u64], &[to, from]: &[u8; 2]) {
    let (to, from) = (usize::from(to), usize::from(from));
    let pulled: [u64; RUN] = source[from..from + RUN].try_into().expect("the slice has RUN rows");
    or(&mut target[to..to + RUN], &pulled);
}

/// A permutation of the bits of a row.
pub(crate) struct BitMap {
    /// For each bit of the target row, the bit of the source row to read.
    pub images: [u8; 64],
    /// A mask of the bits that stay where they are.
    unmoved: u64,
    /// The bits that move, in pairs of groups. The first group of a pair comes from higher bits of
    /// the source, and the second from lower bits.
    groups: Vec<[BitGroup; 2]>,
}

/// Target bits that all move the same distance in the same direction, so that one shift and one
/// mask move them together.
#[derive(Clone, Copy, Default)]
struct BitGroup {
    distance: u32,
    mask: u64,
}

impl BitMap {
    pub(super) fn new(images: impl Iterator<Item = usize>) -> Self {
        let mut map = Self { images: [0; 64], unmoved: 0, groups: Vec::new() };
        for (bit, image) in images.enumerate() {
            map.images[bit] = image as u8;
            let (side, distance) = (usize::from(image < bit), image.abs_diff(bit) as u32);
            if distance == 0 {
                map.unmoved |= 1 << bit;
                continue;
            }
            let fits =
                |pair: &[BitGroup; 2]| pair[side].distance == distance || pair[side].mask == 0;
            let place = map.groups.iter().position(fits).unwrap_or(map.groups.len());
            map.groups.resize(map.groups.len().max(place + 1), Default::default());
            let group = &mut map.groups[place][side];
            *group = BitGroup { distance, mask: group.mask | 1 << bit };
        }
        map
    }

    pub(super) fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(self.groups.as_slice())
    }

    #[inline(always)]
    fn pull(&self, target: &mut [u64], source: &[u64]) {
        let (mut groups, mut unmoved) = (self.groups.as_slice(), self.unmoved);
        // Each pass over the rows handles three pairs, which is as many as fit in the registers.
        while let Some((three, rest)) = groups.split_first_chunk::<3>() {
            pull_groups(target, source, *three, std::mem::take(&mut unmoved));
            groups = rest;
        }
        match *groups {
            [first, second] => pull_groups(target, source, [first, second], unmoved),
            [only] => pull_groups(target, source, [only], unmoved),
            _ if unmoved != 0 => pull_groups(target, source, [], unmoved),
            _ => {}
        }
    }
}

#[inline(always)]
fn pull_groups<const PAIRS: usize>(
    target: &mut [u64],
    source: &[u64],
    groups: [[BitGroup; 2]; PAIRS],
    unmoved: u64,
) {
    for (target, &row) in target.iter_mut().zip(source) {
        let mut pulled = row & unmoved;
        for [above, below] in groups {
            pulled |= (row >> above.distance & above.mask) | (row << below.distance & below.mask);
        }
        *target |= pulled;
    }
}

/// Reorders each block of `sources`, and ORs chunk number `chunk` of the result into the rows of
/// `target`.
#[inline(always)]
pub(crate) fn pull<'a, C: Chunks + ?Sized + 'a>(
    target: &mut [u64],
    chunk: usize,
    sources: impl Iterator<Item = (&'a C, Reorder<'a>)>,
) {
    let mut sources = sources.peekable();
    while let Some((source, reorder)) = sources.next() {
        let Some(bits) = reorder.bits else {
            pull_rows(target, chunk, source, reorder.rows);
            continue;
        };
        let is_alike =
            |next: &(_, Reorder)| next.1.bits.is_some_and(|next| std::ptr::eq(next, bits));
        if reorder.rows.is_none() && !sources.peek().is_some_and(is_alike) {
            bits.pull(target, &source.chunk(chunk)[..target.len()]);
            continue;
        }
        // Reordering bits is the most expensive step. So consecutive sources with the same bit map
        // are ORed together first, and the bits of their union are reordered once.
        let (union, mut next) = (&mut [0; CHUNK_ROWS][..target.len()], Some((source, reorder)));
        while let Some((source, reorder)) = next {
            pull_rows(union, chunk, source, reorder.rows);
            next = sources.next_if(is_alike);
        }
        bits.pull(target, union);
    }
}

#[inline(always)]
fn pull_rows(
    target: &mut [u64],
    chunk: usize,
    source: &(impl Chunks + ?Sized),
    rows: Option<&RowMap>,
) {
    match rows {
        Some(map) => map.pull(target, chunk, source),
        None => or(target, &source.chunk(chunk)[..target.len()]),
    }
}

/// Sets `target` to the OR of chunk number `chunk` of all `blocks`. The first four blocks are read
/// in a single pass.
#[inline(always)]
pub(super) fn unite(target: &mut [u64], chunk: usize, blocks: &[impl Chunks]) {
    match blocks {
        [] => target.fill(0),
        [a] => set_to_union(target, [a.chunk(chunk)]),
        [a, b] => set_to_union(target, [a.chunk(chunk), b.chunk(chunk)]),
        [a, b, c] => set_to_union(target, [a.chunk(chunk), b.chunk(chunk), c.chunk(chunk)]),
        [a, b, c, d, others @ ..] => {
            set_to_union(target, [a.chunk(chunk), b.chunk(chunk), c.chunk(chunk), d.chunk(chunk)]);
            for block in others {
                or(target, &block.chunk(chunk)[..target.len()]);
            }
        }
    }
}

#[inline(always)]
fn set_to_union<const N: usize>(target: &mut [u64], mut sources: [&[u64]; N]) {
    for source in &mut sources {
        *source = &source[..target.len()];
    }
    for (row, target) in target.iter_mut().enumerate() {
        *target = sources.iter().fold(0, |union, source| union | source[row]);
    }
}

#[inline(always)]
pub(crate) fn or(target: &mut [u64], source: &[u64]) {
    for (target, source) in target.iter_mut().zip(source) {
        *target |= source;
    }
}

#[inline(always)]
pub(super) fn count(rows: &[u64]) -> u64 {
    rows.iter().map(|row| u64::from(row.count_ones())).sum()
}
