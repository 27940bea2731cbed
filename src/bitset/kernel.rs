//! The sweep's inner loops: OR one block's rows into another's, reordered.
//!
//! They take plain slices and know nothing of where blocks are stored. They are written so that
//! the compiler vectorises them, and inlined into callers that are built once for each instruction
//! set and chosen at run time.

/// Rows that are skipped or worked on together. 5! keeps the orders that share a prefix together.
pub(crate) const CHUNK_ROWS: usize = 120;

/// A block, whose chunks may lie anywhere.
pub(crate) trait Chunks {
    /// The rows of `chunk`, and perhaps more.
    fn chunk(&self, chunk: usize) -> &[u64];
}

/// A block of one chunk.
impl Chunks for [u64] {
    #[inline(always)]
    fn chunk(&self, _: usize) -> &[u64] {
        self
    }
}

/// What a move does within a block.
#[derive(Clone, Copy)]
pub(crate) struct Reorder<'a> {
    /// Where outer tiles pass each other.
    pub rows: Option<&'a RowMap>,
    /// Where inner tiles do.
    pub bits: Option<&'a BitMap>,
}

impl Reorder<'_> {
    #[inline(always)]
    pub fn unless_identity(self) -> Option<Self> {
        (self.rows.is_some() || self.bits.is_some()).then_some(self)
    }
}

/// A reordering of the rows of a block.
#[derive(Default)]
pub(crate) struct RowMap {
    /// Rows stay together in runs of this many, which move as vectors.
    run: usize,
    /// The first row of each run in its chunk, and in the chunk that it is taken from: its *feeder*.
    /// A chunk's runs are sorted by feeder.
    runs: Vec<[u8; 2]>,
    source_chunks: Vec<u32>,
    run_counts: Vec<u8>,
    /// By chunk: where its feeders and its runs begin. One more marks their ends.
    starts: Vec<[u32; 2]>,
    /// The one of [`SIXES`] by which every six rows are reordered among themselves, if they are.
    sixes: Option<usize>,
}

impl RowMap {
    /// From the row that each is taken from.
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

    /// The row that `row` is taken from, in a block of one chunk.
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

    /// It has no use for vectors, and on its own it has registers enough.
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

/// What the shifts among the last three outer tiles do to the six rows that differ only in those.
/// They would move single rows, but the compiler turns a known order into vector shuffles.
const SIXES: [[usize; 6]; 4] =
    [[1, 0, 3, 2, 5, 4], [2, 4, 0, 5, 1, 3], [3, 5, 1, 4, 0, 2], [4, 2, 5, 0, 3, 1]];

#[inline(always)]
fn pull_sixes<const SIX: usize>(target: &mut [u64], source: &[u64]) {
    // Twelve rows are a whole number of vectors.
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
    let pulled: [u64; RUN] = source[from..from + RUN].try_into().expect("it has that length");
    or(&mut target[to..to + RUN], &pulled);
}

/// A reordering of the bits of a row.
pub(crate) struct BitMap {
    pub images: [u8; 64],
    /// The bits that stay where they are.
    unmoved: u64,
    /// Those that come from the same distance go in one mask and shift: here one group from above,
    /// and one from below.
    groups: Vec<[BitGroup; 2]>,
}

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
        // As many groups a pass as there are registers for.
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

/// ORs into `target`, the rows of a chunk, their images in each of the blocks `sources`.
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
        // Bits cost the most to reorder, so sources that reorder them alike are united first.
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

/// Sets `target` to the union of that chunk of `blocks`. The first four are read side by side.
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
