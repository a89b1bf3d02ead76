//! Acceleration structures, hit groups and shader tables.

use ash::vk;
use serde::Deserialize;

/// The rows of a 3x4 matrix.
pub type Transform = [f32; 12];

#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields)]
pub struct AccelerationStructures {
    #[serde(rename = "BLAS")]
    pub bottom: Vec<BottomLevel>,
    #[serde(rename = "TLAS")]
    pub top: Vec<TopLevel>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "PascalCase")]
pub struct BottomLevel {
    pub name: String,
    #[serde(default)]
    pub triangles: Vec<Triangles>,
    #[serde(default, rename = "AABBs")]
    pub boxes: Vec<Boxes>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "PascalCase")]
pub struct Triangles {
    pub vertex_buffer: String,
    #[serde(rename = "VertexFormat")]
    _vertex_format: Option<VertexFormat>,
    pub vertex_stride: Option<u32>,
    pub vertex_count: u32,
    pub index_buffer: Option<String>,
    index_format: Option<IndexFormat>,
    #[serde(default)]
    pub index_count: u32,
    pub opaque: Option<bool>,
    pub transform: Option<Transform>,
}

#[derive(Deserialize)]
enum VertexFormat {
    RGB32Float,
}

#[derive(Deserialize)]
enum IndexFormat {
    Uint16,
    Uint32,
}

impl Triangles {
    pub fn index_type(&self) -> vk::IndexType {
        match (&self.index_buffer, &self.index_format) {
            (None, _) => vk::IndexType::NONE_KHR,
            (_, Some(IndexFormat::Uint16)) => vk::IndexType::UINT16,
            _ => vk::IndexType::UINT32,
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Boxes {
    #[serde(rename = "AABBBuffer")]
    pub buffer: String,
    #[serde(rename = "AABBCount")]
    pub count: u32,
    #[serde(rename = "AABBStride")]
    pub stride: Option<u32>,
    #[serde(rename = "Opaque")]
    pub opaque: Option<bool>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "PascalCase")]
pub struct TopLevel {
    pub name: String,
    /// The lists of `Instances` say the same.
    #[serde(rename = "ArraySize")]
    _array_size: Option<u32>,
    instances: Instances,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a list of instances with known keys, or a list of such lists")]
enum Instances {
    OfArray(Vec<Vec<Instance>>),
    OfOne(Vec<Instance>),
}

impl TopLevel {
    /// The instances of each structure of the array.
    pub fn elements(&self) -> &[Vec<Instance>] {
        match &self.instances {
            Instances::OfArray(lists) => lists,
            Instances::OfOne(list) => std::slice::from_ref(list),
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "PascalCase")]
pub struct Instance {
    #[serde(rename = "BLAS")]
    pub bottom: String,
    pub transform: Option<Transform>,
    #[serde(default, rename = "InstanceID")]
    pub id: u32,
    pub instance_mask: Option<u8>,
    #[serde(default, rename = "InstanceContributionToHitGroupIndex")]
    pub hit_group_offset: u32,
    #[serde(default)]
    instance_flags: Vec<InstanceFlag>,
}

/// Direct3D and Vulkan give these the same bits.
#[derive(Deserialize, Clone, Copy)]
enum InstanceFlag {
    TriangleCullDisable = 1,
    TriangleFrontCounterclockwise = 2,
    ForceOpaque = 4,
    ForceNonOpaque = 8,
}

impl Instance {
    pub fn flags(&self) -> u8 {
        self.instance_flags.iter().fold(0, |all, &flag| all | flag as u8)
    }
}

#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields, rename_all = "PascalCase")]
pub struct RayConfig {
    pub max_trace_recursion_depth: Option<u32>,
    pub max_payload_size_in_bytes: u32,
    pub max_attribute_size_in_bytes: Option<u32>,
    // Ferry's own:
    pub through_library: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "PascalCase")]
pub struct HitGroup {
    pub name: String,
    #[serde(default, rename = "Type")]
    pub kind: HitGroupKind,
    pub closest_hit: Option<String>,
    pub any_hit: Option<String>,
    pub intersection: Option<String>,
}

#[derive(Deserialize, Default)]
pub enum HitGroupKind {
    #[default]
    Triangles,
    Procedural,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "PascalCase")]
pub struct ShaderTables {
    pub ray_gen: Record,
    #[serde(default)]
    pub miss: Vec<Record>,
    #[serde(default)]
    pub hit_group: Vec<Record>,
    #[serde(default)]
    pub callable: Vec<Record>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "PascalCase")]
pub struct Record {
    /// A shader's entry or a hit group.
    pub shader_name: String,
    #[serde(default)]
    pub local_root_data: Vec<u8>,
    // Ferry's own:
    #[serde(default)]
    pub root_parameters: Vec<super::root::RootParameter>,
}
