//! The compiled shaders of `shaders/`.

macro_rules! shaders {
    ($($name:ident = $file:literal,)*) => {
        $(pub const $name: &[u8] = include_bytes!(concat!("../shaders/", $file));)*
    };
}

shaders! {
    SQUARES = "squares.dxil",
    SQUARES_DXBC = "squares_dxbc.dxbc",
    SQUARES_SPIRV = "squares_spirv.spv",
    DOUBLES = "doubles.dxil",
    WAVE = "wave.dxil",
    ONE_WAVE = "one_wave.dxil",
    WAVE_SIZE = "wave_size.dxil",
    WAVE_RANGE = "wave_range.dxil",
    VERTEX = "vertex.dxil",
    VERTEX_SPIRV = "vertex_spirv.spv",
    GEOMETRY = "geometry.dxil",
    PIXEL = "pixel.dxil",
    PIXEL_SPIRV = "pixel_spirv.spv",
    DEPTH_AND_COVERAGE = "depth_and_coverage.dxil",
    TWO_TARGETS = "two_targets.dxil",
    MESH = "mesh.dxil",
    MESH_PIXEL = "mesh_pixel.dxil",
    ROOTED = "rooted.dxil",
    ROOT_UAV = "root_uav.dxil",
    VIEWS = "views.dxil",
    LOG_COMPUTE = "log_compute.dxil",
    LOG_VERTEX = "log_vertex.dxil",
    LOG_RAYS = "log_rays.dxil",
    HEAP_ONLY = "heap_only.dxil",
    RESOURCES = "resources.dxil",
    RAYS = "rays.dxil",
    TRIPLE = "triple.dxil",
    TENFOLD = "tenfold.dxil",
}

/// HLSL for both APIs.
pub mod both {
    shaders! {
        ATTRIBUTES = "both/attributes.dxil",
        DS = "both/ds.dxil",
        DS_SPIRV = "both/ds_spirv.spv",
        GAPS = "both/gaps.dxil",
        HS = "both/hs.dxil",
        HS_SPIRV = "both/hs_spirv.spv",
        POINTS = "both/points.dxil",
        PS = "both/ps.dxil",
        PS_SPIRV = "both/ps_spirv.spv",
        RENAMED_SPIRV = "both/renamed_spirv.spv",
        REVERSED_SPIRV = "both/reversed_spirv.spv",
        SAMPLED = "both/sampled.dxil",
        UNCLEAR_SPIRV = "both/unclear_spirv.spv",
        VS = "both/vs.dxil",
        VS_SPIRV = "both/vs_spirv.spv",
    }
}

/// A compute shader of 20 kB, which is a common size in games.
pub const BLUR: &[u8] = include_bytes!("../../../cache/tests/shaders/blur.dxil");

/// A copy with a hash of its own. Bytes past the end of a container mean nothing.
pub fn numbered(blob: &[u8], number: usize) -> Vec<u8> {
    [blob, &number.to_le_bytes()].concat()
}

/// How messages name a blob.
pub fn hash(blob: &[u8]) -> String {
    ferry_cache::Hash::of(blob).short()
}

/// Whether words are SPIR-V 1.6, as Ferry's are. DXC's SPIR-V and placeholders are 1.0.
pub fn is_translated(words: &[u32]) -> bool {
    words.starts_with(&[0x0723_0203, 0x0001_0600])
}
