//! The scene, and the picture that it must give.

use anyhow::{Result, ensure};

pub const TILES_ACROSS: u32 = 32;
pub const TILE_COUNT: u32 = TILES_ACROSS * TILES_ACROSS;
const TEXELS_ACROSS: u32 = 5;
/// No pixel's centre is near a texel's edge, and a tile's odd width splits quads between textures.
const PIXELS_IN_TEXEL: u32 = 3;
pub const PIXELS_ACROSS: u32 = TILES_ACROSS * TEXELS_ACROSS * PIXELS_IN_TEXEL;
/// Tile `n` has texture `n * SHUFFLE % TILE_COUNT`. An odd factor uses each texture once.
pub const SHUFFLE: u32 = 389;
pub const TINT: [f32; 3] = [1.0, 0.96, 0.9];
/// The corners of a light that fades across the picture.
const LIGHT: [[u8; 3]; 4] = [[215, 225, 255], [255, 255, 255], [150, 170, 215], [235, 215, 200]];
/// Of 255. It allows for the precision of linear filtering, and for rounding.
const TOLERANCE: f32 = 2.0;

/// A square of RGBA texels.
pub struct Texture {
    pub size: u32,
    pub texels: Vec<u8>,
}

impl Texture {
    fn new(size: u32, colors: impl Iterator<Item = [u8; 3]>) -> Self {
        Self { size, texels: colors.flat_map(|[r, g, b]| [r, g, b, 255]).collect() }
    }
}

pub fn light() -> Texture {
    Texture::new(2, LIGHT.into_iter())
}

/// In the order of the descriptor table.
pub fn tiles() -> Vec<Texture> {
    let mut order: Vec<u32> = (0..TILE_COUNT).collect();
    order.sort_by_key(|tile| tile * SHUFFLE % TILE_COUNT);
    let texture = |tile| {
        let [left, top] = [tile % TILES_ACROSS, tile / TILES_ACROSS].map(|it| it * TEXELS_ACROSS);
        let row = |y| (0..TEXELS_ACROSS).map(move |x| texel(left + x, top + y));
        Texture::new(TEXELS_ACROSS, (0..TEXELS_ACROSS).flat_map(row))
    };
    order.into_iter().map(texture).collect()
}

/// A ferry at sunset, with a grain that makes every tile unlike the others.
fn texel(x: u32, y: u32) -> [u8; 3] {
    let [column, row] = [x, y].map(|it| (it / TEXELS_ACROSS) as i32);
    let from_middle = (column - 12).abs();
    let color = match row {
        19..=21 if from_middle <= 29 - row - 2 => [200, 55, 45],
        16..=18 if from_middle <= 5 && row == 17 && column % 2 == 0 => [45, 70, 110],
        16..=18 if from_middle <= 5 => [250, 250, 245],
        13..=15 if column == 10 || column == 11 => [60, 60, 70],
        _ if row >= 21 && (column - 24).abs() <= 2 + row % 2 => [240, 190, 110],
        _ if row >= 21 => [45, 150 - 2 * row, 215 - 2 * row],
        _ if (column - 24).pow(2) + (row - 10).pow(2) <= 18 => [255, 230, 120],
        _ => [110 + 7 * row, 165 + row, 245 - 5 * row],
    };
    let hash = (y << 8 | x).wrapping_mul(0x9e37_79b1);
    let grain = ((hash ^ hash >> 15).wrapping_mul(0x85eb_ca6b) >> 27) as i32;
    color.map(|channel| (channel - grain) as u8)
}

fn expected(x: u32, y: u32) -> [f32; 3] {
    // Between the centres of the light's texels the weight runs from 0 to 1, and outside it clamps.
    let [right, down] =
        [x, y].map(|it| ((it as f32 + 0.5) / PIXELS_ACROSS as f32 * 2.0 - 0.5).clamp(0.0, 1.0));
    let weights =
        [(1.0 - right) * (1.0 - down), right * (1.0 - down), (1.0 - right) * down, right * down];
    let color = texel(x / PIXELS_IN_TEXEL, y / PIXELS_IN_TEXEL);
    std::array::from_fn(|channel| {
        let corners = LIGHT.iter().zip(weights);
        let light: f32 = corners.map(|(corner, weight)| f32::from(corner[channel]) * weight).sum();
        f32::from(color[channel]) * light / 255.0 * TINT[channel]
    })
}

/// Checks every pixel, and gives the largest difference in any channel.
pub fn compare(rgba: &[u8]) -> Result<f32> {
    let mut worst = 0_f32;
    for index in 0..PIXELS_ACROSS * PIXELS_ACROSS {
        let (x, y) = (index % PIXELS_ACROSS, index / PIXELS_ACROSS);
        let (drawn, expected) = (&rgba[4 * index as usize..][..4], expected(x, y));
        let differences = drawn.iter().zip(expected).map(|(&it, to)| (f32::from(it) - to).abs());
        worst = differences.fold(worst, f32::max);
        ensure!(
            worst <= TOLERANCE && drawn[3] == 255,
            "the pixel at {x}, {y} is {drawn:?}, but should be {expected:.1?}"
        );
    }
    Ok(worst)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tile_with_its_neighbours_texture_is_noticed() {
        let picture = |shift: u32| -> Vec<u8> {
            let pixel = |index| {
                let (x, y) = (index % PIXELS_ACROSS, index / PIXELS_ACROSS);
                let [r, g, b] = expected(if x < 15 && y < 15 { x + shift } else { x }, y);
                [r, g, b, 255.0].map(|channel| channel.round() as u8)
            };
            (0..PIXELS_ACROSS * PIXELS_ACROSS).flat_map(pixel).collect()
        };
        assert!(compare(&picture(0)).is_ok());
        assert!(compare(&picture(15)).is_err());
    }
}
