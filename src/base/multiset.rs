//! Counts and numbers the arrangements (permutations) of items, some of which may be equal.
//!
//! The *rank* of an arrangement is its position in dictionary order. For the items 0, 0 and 1, the
//! arrangements `001`, `010` and `100` have ranks 0, 1 and 2.

/// The arrangements of `counts[k]` items of each kind `k`, in dictionary order.
#[derive(Clone, Debug)]
pub(crate) struct Multiset {
    counts: Vec<usize>,
    len: usize,
}

/// The number of arrangements of `counts[k]` items of each kind `k` (the multinomial coefficient).
/// It is a float, since it may be too large for an integer.
pub(crate) fn arrangements(counts: impl IntoIterator<Item = usize>) -> f64 {
    let copies = counts.into_iter().flat_map(|count| 1..=count);
    copies
        .zip(1usize..)
        .fold(1.0, |ways, (copy, placed)| ways * placed as f64 / copy as f64)
        .round()
}

/// Changes `items` to the next arrangement in dictionary order. Returns false if there is none.
pub(crate) fn advance<T: Ord>(items: &mut [T]) -> bool {
    let Some(pivot) = items.windows(2).rposition(|pair| pair[0] < pair[1]) else { return false };
    items[pivot + 1..].reverse();
    let larger = pivot + 1 + items[pivot + 1..].partition_point(|item| *item <= items[pivot]);
    items.swap(pivot, larger);
    true
}

/// Whether an odd number of swaps would sort these distinct items.
pub(crate) fn is_odd(items: &[u8]) -> bool {
    let inversions =
        |(at, item): (usize, &u8)| items[at..].iter().filter(|later| *later < item).count();
    items.iter().enumerate().map(inversions).sum::<usize>() % 2 == 1
}

impl Multiset {
    /// There must be fewer than 2^32 arrangements.
    pub fn new(counts: Vec<usize>) -> Self {
        Self { len: arrangements(counts.iter().copied()) as usize, counts }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// The arrangement of rank 0.
    pub fn first(&self) -> Vec<u8> {
        let kinds = self.counts.iter().enumerate();
        kinds.flat_map(|(kind, &count)| std::iter::repeat_n(kind as u8, count)).collect()
    }

    pub fn rank(&self, items: &[u8]) -> usize {
        // Work from the right. `ways` is the number of arrangements of the items after this one.
        let (mut rank, mut ways, mut seen) = (0, 1, [0u16; 256]);
        for (&item, length) in items.iter().rev().zip(1..) {
            seen[usize::from(item)] += 1;
            let smaller = usize::from(seen[..item.into()].iter().sum::<u16>());
            let alike = usize::from(seen[usize::from(item)]);
            rank += ways * smaller / alike;
            ways = ways * length / alike;
        }
        rank
    }

    pub fn unrank(&self, mut rank: usize) -> Vec<u8> {
        let (mut left, mut ways) = (self.counts.clone(), self.len);
        let mut items = self.first();
        for (item, places) in items.iter_mut().zip((1..=left.iter().sum()).rev()) {
            let mut kind = 0;
            while rank >= ways * left[kind] / places {
                rank -= ways * left[kind] / places;
                kind += 1;
            }
            ways = ways * left[kind] / places;
            left[kind] -= 1;
            *item = kind as u8;
        }
        items
    }
}

/// The permutation that undoes `sources`, where a permutation makes `new[i] = old[sources[i]]`.
pub(crate) fn inverse(sources: &[u8]) -> Vec<u8> {
    let mut inverse = sources.to_vec();
    sources
        .iter()
        .zip(0..=u8::MAX)
        .for_each(|(&source, place)| inverse[usize::from(source)] = place);
    inverse
}

/// Whether each of `permutations` can be undone by one of them.
pub(crate) fn are_reversible<'a>(permutations: impl Iterator<Item = &'a [u8]> + Clone) -> bool {
    permutations
        .clone()
        .map(inverse)
        .all(|inverse| permutations.clone().any(|other| other == inverse))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_follow_dictionary_order() {
        for (counts, len) in [(vec![], 1), (vec![3], 1), (vec![1; 4], 24), (vec![2, 0, 3, 1], 60)] {
            let multiset = Multiset::new(counts);
            let mut items = multiset.first();
            assert_eq!(multiset.len(), len);
            for rank in 0..len {
                assert_eq!(multiset.rank(&items), rank);
                assert_eq!(multiset.unrank(rank), items);
                assert_eq!(advance(&mut items), rank + 1 < len);
            }
        }
    }
}
