//! Writes the 64-bit words (*rows*) of a bitset as bytes, and reads them back. Files get every row as it is.
//! For sending to another process there is a compressed form, which leaves out the rows in which no state or
//! every state is set.

use std::io::{self, Read, Write};

use multiversion::multiversion;

/// How the rows of partly filled chunks are written.
#[derive(Clone, Copy)]
pub(crate) enum Encoding {
    /// Every row as it is. The checkpoint format and the estimate of disk space rely on this.
    Raw,
    /// Leaves out the rows that are empty or full, which are about half of all rows. Each group of
    /// 64 rows is written as one word that flags its partly filled rows, one word that flags its
    /// full rows, and then the partly filled rows themselves.
    Compressed,
}

const GROUP: usize = u64::BITS as usize;
/// How many groups are compressed in one call: about one page of rows.
const GROUPS_AT_ONCE: usize = 32;

impl Encoding {
    /// `full` is the value of a row in which every state's bit is set.
    pub(super) fn write(self, rows: &[u64], full: u64, sink: &mut impl Write) -> io::Result<()> {
        let Self::Compressed = self else { return sink.write_all(bytemuck::cast_slice(rows)) };
        let mut words = [0; (2 + GROUP) * GROUPS_AT_ONCE];
        rows.chunks(GROUP * GROUPS_AT_ONCE).try_for_each(|rows| {
            let length = compress(rows, full, &mut words);
            sink.write_all(bytemuck::cast_slice(&words[..length]))
        })
    }

    pub(super) fn read(
        self,
        rows: &mut [u64],
        full: u64,
        source: &mut impl Read,
    ) -> io::Result<()> {
        let Self::Compressed = self else {
            return source.read_exact(bytemuck::cast_slice_mut(rows));
        };
        let (mut flags, mut kept) = ([0_u64; 2], [0; GROUP]);
        for group in rows.chunks_mut(GROUP) {
            source.read_exact(bytemuck::cast_slice_mut(&mut flags))?;
            let [partials, fulls] = flags;
            if (partials | fulls) >> (group.len() - 1) > 1 {
                return Err(io::ErrorKind::InvalidData.into());
            } else if partials == u64::MAX {
                source.read_exact(bytemuck::cast_slice_mut(group))?;
                continue;
            }
            let kept = &mut kept[..partials.count_ones() as usize];
            source.read_exact(bytemuck::cast_slice_mut(kept))?;
            // The rows that were left out of a group are nearly always all empty or all full. So
            // fill the group with the commoner value, and then correct the exceptions.
            let (usual, unusual) = match fulls.count_ones() as usize * 2 > group.len() - kept.len()
            {
                true => (full, !(partials | fulls) & u64::MAX >> (GROUP - group.len())),
                false => (0, fulls),
            };
            group.fill(usual);
            places(unusual).for_each(|place| group[place] = full ^ usual);
            places(partials).zip(kept).for_each(|(place, row)| group[place] = *row);
        }
        Ok(())
    }
}

/// Writes the compressed form of `rows` to the start of `words`, and returns its length in words.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn compress(rows: &[u64], full: u64, words: &mut [u64]) -> usize {
    // The flags are computed in a separate pass without branches, so that the processor can have
    // many reads from memory under way at once.
    let mut flags = [[0; 2]; GROUPS_AT_ONCE];
    for (group, flags) in rows.chunks(GROUP).zip(&mut flags) {
        let (mut empties, mut fulls) = (0, 0);
        for (&row, bit) in group.iter().zip(&BITS) {
            empties |= bit & u64::from(row == 0).wrapping_neg();
            fulls |= bit & u64::from(row == full).wrapping_neg();
        }
        *flags = [!(empties | fulls) & u64::MAX >> (GROUP - group.len()), fulls];
    }
    let mut length = 0;
    for (group, flags) in rows.chunks(GROUP).zip(flags) {
        let (head, kept) = words[length..][..2 + flags[0].count_ones() as usize].split_at_mut(2);
        head.copy_from_slice(&flags);
        match kept.len() {
            GROUP => kept.copy_from_slice(group),
            _ => places(flags[0]).zip(&mut *kept).for_each(|(place, row)| *row = group[place]),
        }
        length += 2 + kept.len();
    }
    length
}

/// `BITS[i]` is `1 << i`. Vector instructions can load several of these from a table at once.
const BITS: [u64; GROUP] = {
    let (mut bits, mut place) = ([0; GROUP], 0);
    while place < GROUP {
        bits[place] = 1 << place;
        place += 1;
    }
    bits
};

/// The indices of the set bits of `flags`, in ascending order.
#[inline(always)]
fn places(mut flags: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (flags != 0).then(|| flags.trailing_zeros() as usize);
        flags &= flags.wrapping_sub(1);
        place
    })
}
