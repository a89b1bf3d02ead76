//! Semidominators (Lengauer and Tarjan, 1979), from which the dominators of any graph follow in
//! near-linear time. Only an irreducible graph needs them.

use super::Rank;
use crate::arena::{Lists, Map};

const UNSEEN: usize = usize::MAX;

/// For each block, its parent in a depth-first tree and its semidominator. Both precede it, and
/// their nearest common dominator is its immediate one (Georgiadis and Tarjan, 2004).
///
/// The search must be the one that ranked the blocks: it takes the last successor first.
pub(super) fn find(
    count: usize,
    successors: &Lists<Rank, Rank>,
    predecessors: &Lists<Rank, Rank>,
) -> Map<Rank, [Rank; 2]> {
    let mut numbers = Map::filled(count, UNSEEN);
    let (mut preorder, mut parents) = (Vec::with_capacity(count), Vec::with_capacity(count));
    let mut pending = vec![(Rank(0), 0)];
    while let Some((block, parent)) = pending.pop() {
        if numbers[block] == UNSEEN {
            numbers[block] = preorder.len();
            pending.extend(successors[block].iter().map(|&next| (next, preorder.len())));
            preorder.push(block);
            parents.push(parent);
        }
    }

    // By preorder number: a shortcut up the tree, and the lowest semidominator that it passes.
    let (mut ancestors, mut lowest) = (parents.clone(), Vec::from_iter(0..count));
    let (mut found, mut path) = (Map::filled(count, [Rank(0); 2]), Vec::new());
    for number in (1..count).rev() {
        let mut semidominator = number;
        for &source in &predecessors[preorder[number]] {
            let mut top = numbers[source];
            while ancestors[top] > number {
                path.push(top);
                top = ancestors[top];
            }
            while let Some(below) = path.pop() {
                lowest[below] = lowest[below].min(lowest[top]);
                (ancestors[below], top) = (ancestors[top], below);
            }
            semidominator = semidominator.min(lowest[top]);
        }
        lowest[number] = semidominator;
        found[preorder[number]] = [parents[number], semidominator].map(|it| preorder[it]);
    }
    found
}
