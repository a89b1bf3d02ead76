//! What the workloads read. It is the same in every run.

/// A xorshift generator.
pub struct Random(u32);

impl Random {
    pub fn new() -> Self {
        Self(0x9e37_79b9)
    }

    fn word(&mut self) -> u32 {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 17;
        self.0 ^= self.0 << 5;
        self.0
    }

    fn float(&mut self) -> f32 {
        (self.word() >> 8) as f32 / (1 << 24) as f32
    }

    pub fn words(&mut self, count: u32) -> Vec<u32> {
        (0..count).map(|_| self.word()).collect()
    }

    pub fn floats(&mut self, count: u32) -> Vec<u32> {
        (0..count).map(|_| self.float().to_bits()).collect()
    }

    /// `Frame` of `common.hlsli`.
    pub fn constants(&mut self, side: u32) -> Vec<u32> {
        [vec![side, (side as f32).recip().to_bits(), 0, 0], self.floats(16 + 4 * 64)].concat()
    }

    /// RGBA pixels: smooth waves with some grain, as neighbours in a real image are alike.
    pub fn texture(&mut self, side: u32) -> Vec<u32> {
        let mut wave = || {
            let rate = 0.03 + 0.05 * self.float();
            (0..side).map(|at| 64.0 + 59.0 * (at as f32 * rate).sin()).collect::<Vec<f32>>()
        };
        let waves: [[Vec<f32>; 2]; 4] = std::array::from_fn(|_| [wave(), wave()]);
        let pixel = |at: u32| {
            let (x, y) = ((at % side) as usize, (at / side) as usize);
            let smooth = waves.each_ref().map(|[across, down]| (across[x] + down[y]) as u8);
            u32::from_le_bytes(smooth) + (self.word() & 0x0707_0707)
        };
        (0..side * side).map(pixel).collect()
    }

    /// A tree of boxes over a grid of 64 by 64 spheres at random heights.
    pub fn tree(&mut self) -> Vec<u32> {
        let mut nodes = Vec::new();
        self.add_node(&mut nodes, [0.0; 2], [1.0; 2]);
        nodes.concat()
    }

    /// Returns the node's index, and the heights of its bottom and top.
    fn add_node(
        &mut self,
        nodes: &mut Vec<[u32; 8]>,
        low: [f32; 2],
        high: [f32; 2],
    ) -> (u32, f32, f32) {
        const CELL: f32 = 1.0 / 64.0;
        let index = nodes.len();
        nodes.push([0; 8]);
        let axis = usize::from(high[1] - low[1] > high[0] - low[0]);
        let (left, right, bottom, top) = if high[axis] - low[axis] <= CELL {
            let bottom = 0.05 * self.float();
            (0, 0, bottom, bottom + CELL)
        } else {
            let (mut left_high, mut right_low) = (high, low);
            left_high[axis] = low[axis].midpoint(high[axis]);
            right_low[axis] = left_high[axis];
            let (a, b) =
                (self.add_node(nodes, low, left_high), self.add_node(nodes, right_low, high));
            (a.0, b.0, a.1.min(b.1), a.2.max(b.2))
        };
        nodes[index] = [low[0], low[1], bottom, 0.0, high[0], high[1], top, 0.0].map(f32::to_bits);
        (nodes[index][3], nodes[index][7]) = (left, right);
        (index as u32, bottom, top)
    }
}
