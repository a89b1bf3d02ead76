//! Dominators and loops, straight from their definitions.

/// The targets of each block.
pub struct Edges(pub Vec<Vec<usize>>);

pub struct Loop {
    pub contains: Vec<bool>,
    /// More than one if the loop is irreducible.
    pub entries: Vec<usize>,
}

impl Edges {
    /// What can be reached from `start` by entering only `allowed` blocks.
    pub fn reach(&self, start: &[usize], allowed: impl Fn(usize) -> bool) -> Vec<bool> {
        let (mut seen, mut stack) = (vec![false; self.0.len()], start.to_vec());
        while let Some(block) = stack.pop() {
            if allowed(block) && !std::mem::replace(&mut seen[block], true) {
                stack.extend(&self.0[block]);
            }
        }
        seen
    }

    /// For each block, those that every path to it passes, itself among them. None if it has no path.
    pub fn dominators(&self) -> Vec<Vec<usize>> {
        let reachable = self.reach(&[0], |_| true);
        let mut dominators = vec![Vec::new(); self.0.len()];
        for removed in 0..self.0.len() {
            let still = self.reach(&[0], |block| block != removed);
            let cut_off = (0..self.0.len()).filter(|&block| reachable[block] && !still[block]);
            cut_off.for_each(|block| dominators[block].push(removed));
        }
        dominators
    }

    pub fn reversed(&self) -> Self {
        let mut sources = vec![Vec::new(); self.0.len()];
        for (from, targets) in self.0.iter().enumerate() {
            targets.iter().for_each(|&to| sources[to].push(from));
        }
        Self(sources)
    }

    /// The strongly connected components, and within each those that remain without its entries.
    pub fn loops(&self) -> Vec<Loop> {
        let (reversed, reachable) = (self.reversed(), self.reach(&[0], |_| true));
        let blocks = || 0..self.0.len();
        let (mut loops, mut regions) = (Vec::new(), vec![reachable.clone()]);
        while let Some(mut region) = regions.pop() {
            for block in blocks() {
                let after = self.reach(&self.0[block], |other| region[block] && region[other]);
                if !after[block] {
                    continue;
                }
                let contains = reversed.reach(&[block], |other| after[other]);
                let is_outside = |&source: &usize| reachable[source] && !contains[source];
                let is_entry = |&it: &usize| contains[it] && reversed.0[it].iter().any(is_outside);
                let entries: Vec<usize> = blocks().filter(is_entry).collect();
                blocks().for_each(|other| region[other] &= !contains[other]);
                regions.push(blocks().map(|it| contains[it] && !entries.contains(&it)).collect());
                loops.push(Loop { contains, entries });
            }
        }
        loops
    }
}
