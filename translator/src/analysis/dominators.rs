//! A dominator tree over nodes that are numbered in topological order.
//!
//! Each node has a jump pointer besides its parent (Myers, "An applicative random-access stack",
//! 1983), so every query takes logarithmic time even on the long chains of unrolled code.

use crate::arena::{Key, Map};

#[derive(Clone, Copy)]
struct Link<K> {
    parent: K,
    jump: K,
    depth: u32,
}

pub(crate) struct DominatorTree<K>(Map<K, Link<K>>);

/// A node and all that it dominates, in a preorder of the tree.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Subtree {
    first: u32,
    size: u32,
}

impl Subtree {
    pub const EMPTY: Self = Self { first: 0, size: 0 };
    pub const ALL: Self = Self { first: 0, size: u32::MAX };

    /// The places of its nodes.
    #[inline]
    pub fn preorder(self) -> std::ops::Range<u32> {
        self.first..self.first + self.size
    }

    /// Whether its node dominates that of the other.
    #[inline]
    pub fn holds(self, other: Self) -> bool {
        other.first.wrapping_sub(self.first) < self.size
    }
}

impl<K: Key + Ord> DominatorTree<K> {
    /// Ignores edges that go backwards, which is exact if the graph is reducible.
    pub fn new<'a>(node_count: usize, predecessors: impl Fn(K) -> &'a [K]) -> Self
    where
        K: 'a,
    {
        let root = K::new(0);
        let mut tree = Self(Map::with_capacity(node_count));
        tree.0.push(Link { parent: root, jump: root, depth: 0 });
        for node in (1..node_count).map(K::new) {
            let earlier =
                predecessors(node).iter().copied().filter(|&predecessor| predecessor < node);
            tree.push(earlier.reduce(|a, b| tree.common_ancestor(a, b)).unwrap_or(root));
        }
        tree
    }

    #[inline(always)]
    fn push(&mut self, parent: K) {
        let near = self.0[parent];
        let middle = self.0[near.jump];
        let jumps_are_equal = near.depth - middle.depth == middle.depth - self.0[middle.jump].depth;
        self.0.push(Link {
            parent,
            jump: if jumps_are_equal { middle.jump } else { parent },
            depth: near.depth + 1,
        });
    }

    pub fn parent(&self, node: K) -> K {
        self.0[node].parent
    }

    pub fn depth(&self, node: K) -> u32 {
        self.0[node].depth
    }

    /// Climbs from `node` for as long as `keep` holds of the next ancestor. It must not hold of the root.
    #[inline]
    pub fn climb(&self, mut node: K, keep: impl Fn(K) -> bool) -> K {
        loop {
            let Link { parent, jump, .. } = self.0[node];
            node = match () {
                () if keep(jump) => jump,
                () if keep(parent) => parent,
                () => return node,
            };
        }
    }

    #[inline]
    pub fn dominates(&self, ancestor: K, node: K) -> bool {
        ancestor == node
            || ancestor < node
                && self.parent(self.climb(node, |above| above > ancestor)) == ancestor
    }

    /// For many queries, each in constant time.
    pub fn subtrees(&self) -> Map<K, Subtree> {
        let mut subtrees = Map::filled(self.0.len(), Subtree { first: 0, size: 1 });
        for node in self.0.keys().skip(1).rev() {
            let Subtree { size, .. } = subtrees[node];
            let parent = &mut subtrees[self.parent(node)];
            let offset = parent.size;
            parent.size += size;
            subtrees[node].first = offset;
        }
        for node in self.0.keys().skip(1) {
            subtrees[node].first += subtrees[self.parent(node)].first;
        }
        subtrees
    }

    fn common_ancestor(&self, a: K, b: K) -> K {
        let depth = self.0[a].depth.min(self.0[b].depth);
        if depth == 0 {
            return K::new(0);
        }
        let [mut a, mut b] =
            [a, b].map(|node| self.climb(node, |above| self.0[above].depth >= depth));
        while a != b {
            let (left, right) = (self.0[a], self.0[b]);
            (a, b) = if left.jump == right.jump {
                (left.parent, right.parent)
            } else {
                (left.jump, right.jump)
            };
        }
        a
    }
}
