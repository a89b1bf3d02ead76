//! What each shader under `workloads/` reads and writes, and how it is launched.

use Input::*;
use Launch::*;

pub struct Workload {
    pub name: &'static str,
    pub launch: Launch,
    /// From `t0` on.
    pub inputs: &'static [Input],
    /// `u0`, or the render target.
    pub output: Output,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Launch {
    /// One row of groups, with one for each so many pixels.
    Row(u32),
    /// A group for each square of this side.
    Tiles(u32),
    /// A triangle over all pixels.
    Draw,
}

/// The length of a buffer in 32-bit words.
#[derive(Clone, Copy)]
pub enum Length {
    Fixed(u32),
    /// So many for each group that is launched.
    PerGroup(u32),
}

#[derive(Clone, Copy)]
pub enum Input {
    Floats(Length),
    Words(Length),
    Texture,
    /// The nodes of `tree-walk.hlsl`.
    Tree,
}

#[derive(Clone, Copy)]
pub enum Output {
    Floats(Length),
    Words(Length),
    /// Four halves a pixel.
    Image,
}

impl Workload {
    pub fn draws(&self) -> bool {
        self.launch == Draw
    }

    pub fn groups(&self, side: u32) -> [u32; 2] {
        match self.launch {
            Row(pixels) => [side * side / pixels, 1],
            Tiles(tile) => [side / tile; 2],
            Draw => [1; 2],
        }
    }

    pub fn words(&self, length: Length, side: u32) -> u32 {
        match length {
            Length::Fixed(words) => words,
            Length::PerGroup(words) => words * self.groups(side).iter().product::<u32>(),
        }
    }
}

const fn new(
    name: &'static str,
    launch: Launch,
    inputs: &'static [Input],
    output: Output,
) -> Workload {
    Workload { name, launch, inputs, output }
}

#[rustfmt::skip]
pub const WORKLOADS: &[Workload] = {
    use Length::{Fixed, PerGroup as Each};
    &[
        new("bitonic-sort", Row(1024), &[Words(Each(1024))], Output::Words(Each(2048))),
        new("block-decode", Tiles(32), &[Words(Each(128))], Output::Words(Each(1024))),
        new("blur", Tiles(16), &[Texture], Output::Image),
        new("fft", Row(512), &[Floats(Each(1024))], Output::Floats(Each(1024))),
        new("histogram", Tiles(64), &[Texture], Output::Words(Fixed(1024))),
        new("light-culling", Tiles(16), &[Texture, Floats(Fixed(8 * 1024))], Output::Image),
        new("material", Draw, &[Texture; 3], Output::Image),
        new("matrix-product", Tiles(64), &[Floats(Each(4096)); 2], Output::Floats(Each(4096))),
        new("n-body", Row(64 * 128), &[Floats(Each(512))], Output::Floats(Each(512))),
        new("occlusion", Draw, &[Texture], Output::Image),
        new("particles", Row(512), &[Floats(Each(12 * 128))], Output::Floats(Each(12 * 128))),
        new("prefix-sum", Row(1024), &[Words(Each(1024))], Output::Words(Each(1024))),
        new("ray-marching", Tiles(8), &[], Output::Image),
        new("reduction", Row(1024), &[Floats(Each(4096))], Output::Floats(Each(4))),
        new("skinning", Row(256), &[Floats(Each(12 * 64)), Words(Each(128)), Floats(Fixed(12 * 256))],
            Output::Floats(Each(12 * 64))),
        new("temporal", Tiles(8), &[Texture; 3], Output::Image),
        new("tree-walk", Tiles(8), &[Tree], Output::Image),
    ]
};
