//! Blit regions of one slice that write what a region of several would.

use ash::vk::{self, ImageBlit2};

/// What a blit from a 3D image to one layer reads.
pub enum Source {
    /// The region is valid with `maintenance8`.
    Unchanged,
    Slice(i32),
    /// The mean of this slice and the one before it.
    Between(i32),
}

/// A blit samples the middle of the source's range, and clamps to the edge. `depth` is the level's.
pub fn source(region: &ImageBlit2, depth: u32, filter: vk::Filter) -> Source {
    let [first, second] = region.src_offsets.map(|offset| offset.z);
    if region.dst_subresource.layer_count != 1 || first.abs_diff(second) == 1 {
        return Source::Unchanged;
    }
    let (slice, is_on_boundary) = ((first + second) / 2, (first + second) % 2 == 0);
    if filter == vk::Filter::LINEAR && is_on_boundary && (1..depth as i32).contains(&slice) {
        Source::Between(slice)
    } else {
        Source::Slice(slice.min(depth as i32 - 1))
    }
}

pub fn from_slice(mut region: ImageBlit2, slice: i32) -> ImageBlit2 {
    (region.src_offsets[0].z, region.src_offsets[1].z) = (slice, slice + 1);
    region
}

/// A blit from one layer to a 3D image writes the same picture to every slice of its range.
pub fn to_each_slice(region: ImageBlit2) -> Vec<ImageBlit2> {
    if region.src_subresource.layer_count != 1 {
        return vec![region];
    }
    let [first, second] = region.dst_offsets.map(|offset| offset.z);
    let to_slice = |slice| {
        let mut region = region;
        (region.dst_offsets[0].z, region.dst_offsets[1].z) = (slice, slice + 1);
        region
    };
    (first.min(second)..first.max(second)).map(to_slice).collect()
}
