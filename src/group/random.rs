//! Generates pseudo-random members of a *permutation group*, the set of all rearrangements that sequences of
//! some moves can make. It does so by repeatedly composing the moves with each other at random (the product
//! replacement algorithm). The sequence is the same on every machine.

use twox_hash::XxHash3_64;

use super::permutation::Permutation;

/// Returns an endless sequence of long products of the generators, or nothing if there are no
/// generators.
///
/// The method is product replacement (Celler et al., 1995). It keeps a pool of members, and
/// repeatedly multiplies one of them by another that is chosen at random.
pub(super) fn random_members(
    cells: usize,
    generators: &[Permutation],
) -> impl Iterator<Item = Permutation> {
    let mut pool: Vec<Permutation> =
        generators.iter().cycle().take(generators.len().max(8)).cloned().collect();
    let (warm_up, mut product) = (pool.len() + 16 * pool.len().min(256), Permutation::identity());
    let steps = (0..).take(if pool.is_empty() { 0 } else { usize::MAX });
    let replace_one = move |step: usize| {
        let random = XxHash3_64::oneshot(&(step as u64).to_le_bytes()) as u32 as usize;
        let place = step % pool.len();
        pool[place] =
            pool[place].then(&pool[(place + 1 + random % (pool.len() - 1)) % pool.len()], 0..cells);
        product.prepend(&pool[place], 0..cells);
        product.clone()
    };
    steps.map(replace_one).skip(warm_up).step_by(16)
}
