//! Which libraries a blob must be linked with.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::OnceLock;

use crate::Blob;

/// Libraries in the order in which they are searched for a function, each once.
///
/// The first search parses them all and indexes their functions. Later ones cost only what they find.
#[derive(Debug, Default)]
pub struct LibrarySet {
    blobs: Vec<Blob>,
    index: OnceLock<Index>,
}

#[derive(Debug, Default)]
struct Index {
    /// The first library that exports each function.
    exporters: HashMap<Box<[u8]>, usize>,
    first_damaged: Option<usize>,
}

impl FromIterator<Blob> for LibrarySet {
    fn from_iter<I: IntoIterator<Item = Blob>>(blobs: I) -> Self {
        let mut seen = HashSet::new();
        let blobs = blobs.into_iter().filter(|blob| seen.insert(blob.hash())).collect();
        Self { blobs, index: OnceLock::new() }
    }
}

impl LibrarySet {
    /// The libraries, in order.
    pub fn blobs(&self) -> &[Blob] {
        &self.blobs
    }

    /// The [`Request::libraries`](crate::Request::libraries) of `blob`: those of `sets` that give it
    /// a function, directly or through each other, in their order.
    ///
    /// They give the same translation as all of `sets` would, under a key that no other library
    /// changes. The layer, the command and libferry all link this way, so they share packs.
    pub fn resolve(blob: &Blob, sets: &[&Self]) -> Vec<Blob> {
        if sets.iter().all(|set| set.blobs.is_empty()) {
            return Vec::new();
        }
        let Some(own) = blob.symbols().filter(|own| !own.imports.is_empty()) else {
            return Vec::new();
        };
        let first = |find: &dyn Fn(&Index) -> Option<usize>| {
            sets.iter().enumerate().find_map(|(set, it)| Some((set, find(it.index())?)))
        };
        let blob_at = |(set, place): (usize, usize)| &sets[set].blobs[place];
        // Nobody knows what a damaged library exports, so it is linked, and gives its error.
        let damaged = first(&|index| index.first_damaged).map(|at| (at, blob_at(at).clone()));
        let mut needed = BTreeMap::from_iter(damaged);
        let mut wanted = Vec::from_iter(&own.imports);
        while let Some(name) = wanted.pop() {
            if own.exports.binary_search(name).is_err()
                && let Some(at) = first(&|index| index.exporters.get(name).copied())
                && needed.insert(at, blob_at(at).clone()).is_none()
            {
                wanted.extend(blob_at(at).symbols().iter().flat_map(|symbols| &symbols.imports));
            }
        }
        needed.into_values().collect()
    }

    fn index(&self) -> &Index {
        self.index.get().unwrap_or_else(|| {
            // Outside the cell, so that a forked child never waits for a thread that it lacks.
            let mut index = Index::default();
            for (place, blob) in self.blobs.iter().enumerate().rev() {
                match blob.symbols() {
                    Some(it) => {
                        index.exporters.extend(it.exports.iter().map(|f| (f.clone(), place)))
                    }
                    None => index.first_damaged = Some(place),
                }
            }
            self.index.get_or_init(|| index)
        })
    }
}
