//! Typed `u32` ids, the dense maps that they index, and spans of shared pools.

use std::marker::PhantomData;
use std::ops::{Index, IndexMut, Range};

use crate::hint::Push;
use crate::reused::Reusable;

pub(crate) trait Key: Copy {
    fn new(index: usize) -> Self;
    fn index(self) -> usize;
}

macro_rules! keys {
    ($($(#[$doc:meta])* $name:ident($int:ty);)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(crate) struct $name(pub $int);

        impl $crate::arena::Key for $name {
            #[inline]
            fn new(index: usize) -> Self {
                Self(index as $int)
            }

            #[inline]
            fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}
pub(crate) use keys;

/// A vector that only its own kind of id can index.
#[derive(Clone, Debug)]
pub(crate) struct Map<K, V>(Vec<V>, PhantomData<fn(K)>);

impl<K, V> Default for Map<K, V> {
    fn default() -> Self {
        Self(Vec::new(), PhantomData)
    }
}

impl<K: 'static, V: 'static> Reusable for Map<K, V> {
    fn reset(&mut self) -> usize {
        self.0.reset()
    }
}

impl<K: Key, V> Map<K, V> {
    pub fn filled(length: usize, value: V) -> Self
    where
        V: Clone,
    {
        Self(vec![value; length], PhantomData)
    }

    pub fn with_capacity(capacity: usize) -> Self {
        Self(Vec::with_capacity(capacity), PhantomData)
    }

    pub fn reserve(&mut self, more: usize) {
        self.0.reserve(more);
    }

    pub fn resize(&mut self, length: usize, value: V)
    where
        V: Clone,
    {
        self.0.resize(length, value);
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn next_key(&self) -> K {
        K::new(self.0.len())
    }

    #[inline(always)]
    pub fn push(&mut self, value: V) -> K {
        let key = self.next_key();
        self.0.push_in_room(value);
        key
    }

    #[inline]
    pub fn extend(&mut self, values: impl Iterator<Item = V>) {
        self.0.extend(values);
    }

    pub fn get(&self, key: K) -> Option<&V> {
        self.0.get(key.index())
    }

    pub fn keys(&self) -> impl DoubleEndedIterator<Item = K> + ExactSizeIterator + use<K, V> {
        (0..self.0.len()).map(K::new)
    }

    pub fn values(&self) -> &[V] {
        &self.0
    }

    pub fn values_mut(&mut self) -> &mut [V] {
        &mut self.0
    }
}

impl<K, V> FromIterator<V> for Map<K, V> {
    fn from_iter<I: IntoIterator<Item = V>>(values: I) -> Self {
        Self(values.into_iter().collect(), PhantomData)
    }
}

impl<K: Key, V> Index<K> for Map<K, V> {
    type Output = V;

    #[inline]
    fn index(&self, key: K) -> &V {
        &self.0[key.index()]
    }
}

impl<K: Key, V> IndexMut<K> for Map<K, V> {
    #[inline]
    fn index_mut(&mut self, key: K) -> &mut V {
        &mut self.0[key.index()]
    }
}

/// A run of items in a pool.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    #[inline]
    pub fn new(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end as u32 }
    }

    /// Appends items to a pool, and says where they went.
    #[inline]
    pub fn append<T>(pool: &mut Vec<T>, items: impl IntoIterator<Item = T>) -> Self {
        let start = pool.len();
        pool.extend(items);
        Self::new(start, pool.len())
    }

    #[inline]
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    #[inline]
    pub fn len(self) -> usize {
        (self.end - self.start) as usize
    }

    #[inline]
    pub fn of<T>(self, pool: &[T]) -> &[T] {
        &pool[self.range()]
    }
}

/// For each key, a list: all in one allocation.
pub(crate) struct Lists<K, V> {
    spans: Map<K, Span>,
    pool: Vec<V>,
}

impl<K: Key, V: Copy + Default> Lists<K, V> {
    /// Groups pairs by key, keeping their order.
    pub fn group(key_count: usize, pairs: &[(K, V)]) -> Self {
        let mut lists = Self::with_room(key_count, pairs.iter().map(|&(key, _)| key));
        for &(key, value) in pairs {
            let span = &mut lists.spans[key];
            lists.pool[span.end as usize] = value;
            span.end += 1;
        }
        lists
    }

    /// Empty lists, with room for an item each time that their key comes.
    fn with_room(key_count: usize, keys: impl ExactSizeIterator<Item = K>) -> Self {
        let pool = vec![V::default(); keys.len()];
        let key_count = if pool.is_empty() { 0 } else { key_count };
        let mut spans = Map::<K, Span>::filled(key_count, Span::default());
        keys.for_each(|key| spans[key].end += 1);
        let mut start = 0;
        for span in &mut spans.0 {
            let length = span.end;
            *span = Span { start, end: start };
            start += length;
        }
        Self { spans, pool }
    }
}

impl<K: Key + Default + Eq> Lists<K, K> {
    /// For each node, where its edges come from, each once. Those from one node must be together.
    pub fn sources(node_count: usize, edges: &[(K, K)]) -> Self {
        let mut lists = Self::with_room(node_count, edges.iter().map(|&(_, to)| to));
        for &(from, to) in edges {
            let span = &mut lists.spans[to];
            if span.len() == 0 || lists.pool[span.end as usize - 1] != from {
                lists.pool[span.end as usize] = from;
                span.end += 1;
            }
        }
        lists
    }
}

impl<K: Key, V> Index<K> for Lists<K, V> {
    type Output = [V];

    #[inline]
    fn index(&self, key: K) -> &[V] {
        self.spans.get(key).map_or(&[], |span| span.of(&self.pool))
    }
}
