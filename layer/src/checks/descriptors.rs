//! What the program's descriptor sets hold, in tables that shaders read.
//!
//! A shader cannot tell which set is bound. So all live sets share one table for each binding of
//! the same number and size: it has every type that any of them has at an index, and a buffer only
//! where they agree on it. That is exact for one heap, and never blames a sound shader.

use std::collections::{BTreeMap, HashMap, HashSet};

use ash::vk;

use super::memory::{Block, halves};
use super::views::Descriptor;
use crate::failure::Failure;

const ENTRY_WORDS: usize = 4;

#[derive(Default)]
pub struct Descriptors {
    sets: HashMap<vk::DescriptorSet, Set>,
    pools: HashMap<vk::DescriptorPool, HashSet<vk::DescriptorSet>>,
    /// By number and size.
    bindings: HashMap<(u32, u32), Binding>,
}

struct Set {
    /// Of each binding.
    sizes: BTreeMap<u32, u32>,
    /// By binding and index.
    written: HashMap<(u32, u32), Descriptor>,
}

#[derive(Default)]
struct Binding {
    /// At each index, how many sets hold each descriptor.
    held: HashMap<u32, BTreeMap<Descriptor, u32>>,
    /// It is made when a shader first needs it.
    table: Option<Block>,
}

/// The first descriptor of an update.
#[derive(Clone, Copy)]
pub struct Start(pub vk::DescriptorSet, pub u32, pub u32);

impl Binding {
    fn change(&mut self, index: u32, old: Option<Descriptor>, new: Option<Descriptor>) {
        let held = self.held.entry(index).or_default();
        new.into_iter().for_each(|new| *held.entry(new).or_default() += 1);
        if let Some(old) = old
            && let Some(count @ 2..) = held.remove(&old)
        {
            held.insert(old, count - 1);
        }
        self.publish(index);
    }

    fn publish(&self, index: u32) {
        let (Some(table), Some(held)) = (self.table, self.held.get(&index)) else { return };
        // They are sorted by type first, so this skips to each next type.
        let from = |types| held.range(Descriptor { types, ..Default::default() }..).next();
        let kinds = std::iter::successors(from(0), |(it, _)| from(it.types + 1));
        let types = kinds.fold(0, |types, (it, _)| types | it.types);
        let only = held.keys().next().copied().filter(|_| held.len() == 1).unwrap_or_default();
        let [low, high] = halves(only.address);
        table.write(index as usize * ENTRY_WORDS, &[types, only.texel_bytes, low, high]);
    }
}

impl Descriptors {
    /// Its address.
    pub fn table(
        &mut self,
        number: u32,
        size: u32,
        allocate: impl FnOnce(usize) -> Result<Block, Failure>,
    ) -> Result<u64, Failure> {
        let binding = self.bindings.entry((number, size)).or_default();
        if binding.table.is_none() {
            binding.table = Some(allocate(size as usize * ENTRY_WORDS * 4)?);
            binding.held.keys().for_each(|&index| binding.publish(index));
        }
        Ok(binding.table.map_or(0, |table| table.address))
    }

    pub fn allocate(
        &mut self,
        pool: vk::DescriptorPool,
        set: vk::DescriptorSet,
        sizes: BTreeMap<u32, u32>,
    ) {
        self.pools.entry(pool).or_default().insert(set);
        self.sets.insert(set, Set { sizes, written: HashMap::new() });
    }

    pub fn free(&mut self, pool: vk::DescriptorPool, handle: vk::DescriptorSet) {
        self.pools.get_mut(&pool).map(|sets| sets.remove(&handle));
        let Some(set) = self.sets.remove(&handle) else { return };
        for ((number, index), old) in set.written {
            self.bindings.entry((number, set.sizes[&number])).or_default().change(
                index,
                Some(old),
                None,
            );
        }
    }

    pub fn reset(&mut self, pool: vk::DescriptorPool) {
        self.pools.remove(&pool).into_iter().flatten().for_each(|set| self.free(pool, set));
    }

    /// `None` stands for a descriptor that is unwritten.
    pub fn write(&mut self, start: Start, descriptors: impl Iterator<Item = Option<Descriptor>>) {
        let Some(Set { sizes, written }) = self.sets.get_mut(&start.0) else { return };
        for ((number, index), new) in places(sizes, start).zip(descriptors) {
            let old = match new {
                Some(new) => written.insert((number, index), new),
                None => written.remove(&(number, index)),
            };
            self.bindings.entry((number, sizes[&number])).or_default().change(index, old, new);
        }
    }

    pub fn copy(&mut self, from: Start, to: Start, count: u32) {
        let Some(set) = self.sets.get(&from.0) else { return };
        let read = places(&set.sizes, from).map(|place| set.written.get(&place).copied());
        let descriptors: Vec<_> = read.take(count as usize).collect();
        self.write(to, descriptors.into_iter());
    }
}

/// An update that is longer than its binding goes on in the next.
fn places(
    sizes: &BTreeMap<u32, u32>,
    Start(_, first, index): Start,
) -> impl Iterator<Item = (u32, u32)> {
    let mut skipped = index;
    sizes.range(first..).flat_map(move |(&number, &size)| {
        let start = skipped.min(size);
        skipped -= start;
        (start..size).map(move |index| (number, index))
    })
}

#[cfg(test)]
mod tests {
    use ash::vk::Handle;

    use super::*;

    const SETS: [u64; 2] = [1, 2];

    fn start(set: u64, binding: u32, index: u32) -> Start {
        Start(Handle::from_raw(set), binding, index)
    }

    fn held(all: &Descriptors, binding: u32, index: u32) -> Vec<(u32, u32)> {
        let held = all.bindings.get(&(binding, 2)).and_then(|it| it.held.get(&index));
        held.into_iter().flatten().map(|(it, &sets)| (it.types, sets)).collect()
    }

    #[test]
    fn updates_spill_over_and_sets_share_a_binding_until_they_are_freed() {
        let (mut all, pool) = (Descriptors::default(), Handle::from_raw(9));
        SETS.into_iter()
            .for_each(|it| all.allocate(pool, Handle::from_raw(it), [(4, 2), (7, 2)].into()));
        let of_type = |types| Some(Descriptor { types, ..Default::default() });
        all.write(start(1, 4, 1), [1, 2].map(of_type).into_iter());
        assert_eq!(
            [held(&all, 4, 0), held(&all, 4, 1), held(&all, 7, 0)],
            [vec![], vec![(1, 1)], vec![(2, 1)]]
        );

        all.copy(start(1, 4, 0), start(2, 4, 0), 3);
        assert_eq!(held(&all, 7, 0), [(2, 2)]);
        all.write(start(2, 7, 0), [of_type(8)].into_iter());
        assert_eq!(held(&all, 7, 0), [(2, 1), (8, 1)]);
        all.free(pool, Handle::from_raw(1));
        assert_eq!(held(&all, 7, 0), [(8, 1)]);
        all.reset(pool);
        assert_eq!([held(&all, 4, 1), held(&all, 7, 0)], [vec![], vec![]]);
    }
}
