//! A test's YAML: the pipeline, its inputs and what must come out.
//!
//! The keys are those of llvm/offload-test-suite. Ferry's own follow a comment in each struct.

mod binding_map;
mod buffer;
mod draw;
mod names;
mod number;
mod options;
pub mod rays;
mod resource;
pub mod root;
mod yaml;

pub use binding_map::resource_arrays;
pub use buffer::{Buffer, Texels};
pub use draw::{Attribute, Bindings, Dispatch, Draw, Raster};
pub use names::{Named, same_name};
pub use number::Format;
pub use options::{Options, split_semantic};
pub use resource::{Class, Kind, Resource, Sampler};
pub use root::Lowering;

use anyhow::{Context, Result};
use ash::vk;
use serde::Deserialize;
use serde::de::IgnoredAny;
use std::collections::BTreeMap;

#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields, rename_all = "PascalCase")]
pub struct Pipeline {
    pub shaders: Vec<Shader>,
    pub buffers: Vec<Buffer>,
    pub samplers: Vec<Sampler>,
    pub results: Vec<Comparison>,
    pub bindings: Bindings,
    pub dispatch_parameters: Dispatch,
    pub descriptor_sets: Vec<DescriptorSet>,
    runtime_settings: root::RuntimeSettings,
    push_constants: Option<IgnoredAny>,
    pub acceleration_structures: rays::AccelerationStructures,
    pub ray_tracing_pipeline_config: rays::RayConfig,
    pub hit_groups: Vec<rays::HitGroup>,
    pub shader_binding_table: Option<rays::ShaderTables>,
    // Ferry's own:
    pub draw: Draw,
    pub raster: Raster,
    pub options: Option<Options>,
    pub enable_features: Vec<String>,
    pub no_automatic_features: bool,
    pub expected_error: Option<String>,
    pub expected_warning: Option<String>,
    /// `FERRY_CHECK`
    pub check: Option<String>,
    pub expected_findings: Vec<String>,
    pub root_signature: Option<String>,
    pub heaps: Option<root::DeviceHeaps>,
    pub expected_lowerings: Vec<Lowering>,
    pub binding_map: Option<binding_map::BindingMap>,
    /// What the test compiles, by the `NAME` of `%t-NAME.o`.
    #[serde(skip)]
    pub blobs: BTreeMap<String, Vec<u8>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "PascalCase")]
pub struct DescriptorSet {
    pub resources: Vec<Resource>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "PascalCase")]
pub struct Shader {
    pub stage: Stage,
    #[serde(default = "main")]
    pub entry: String,
    specialization_constants: Option<IgnoredAny>,
    // Ferry's own:
    name: Option<String>,
    /// Which of a ray-tracing pipeline's blobs exports it.
    #[serde(default)]
    pub library: usize,
    pub local_root_signature: Option<String>,
    #[serde(default)]
    pub use_embedded: bool,
}

impl Shader {
    /// What hit groups and shader tables call it.
    pub fn name(&self) -> &str {
        self.name.as_ref().unwrap_or(&self.entry)
    }
}

fn main() -> String {
    "main".into()
}

/// In pipeline order.
#[derive(Deserialize, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    Compute,
    Vertex,
    Hull,
    Domain,
    Geometry,
    Amplification,
    Mesh,
    Pixel,
    RayGeneration,
    Miss,
    ClosestHit,
    AnyHit,
    Intersection,
    Callable,
}

impl Stage {
    pub fn flags(self) -> vk::ShaderStageFlags {
        match self {
            Stage::Compute => vk::ShaderStageFlags::COMPUTE,
            Stage::Vertex => vk::ShaderStageFlags::VERTEX,
            Stage::Hull => vk::ShaderStageFlags::TESSELLATION_CONTROL,
            Stage::Domain => vk::ShaderStageFlags::TESSELLATION_EVALUATION,
            Stage::Geometry => vk::ShaderStageFlags::GEOMETRY,
            Stage::Amplification => vk::ShaderStageFlags::TASK_EXT,
            Stage::Mesh => vk::ShaderStageFlags::MESH_EXT,
            Stage::Pixel => vk::ShaderStageFlags::FRAGMENT,
            Stage::RayGeneration => vk::ShaderStageFlags::RAYGEN_KHR,
            Stage::Miss => vk::ShaderStageFlags::MISS_KHR,
            Stage::ClosestHit => vk::ShaderStageFlags::CLOSEST_HIT_KHR,
            Stage::AnyHit => vk::ShaderStageFlags::ANY_HIT_KHR,
            Stage::Intersection => vk::ShaderStageFlags::INTERSECTION_KHR,
            Stage::Callable => vk::ShaderStageFlags::CALLABLE_KHR,
        }
    }
}

/// One entry of `Results`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "PascalCase")]
pub struct Comparison {
    #[serde(rename = "Result", default)]
    pub name: String,
    pub rule: Rule,
    pub actual: String,
    pub expected: String,
    #[serde(rename = "ULPT", default)]
    pub ulps: u64,
    #[serde(default)]
    pub epsilon: f64,
    #[serde(default)]
    pub zero_tolerance: f64,
    #[serde(default)]
    pub denorm_mode: DenormMode,
    // Ferry's own:
    pub wave_size: Option<u32>,
}

#[derive(Deserialize, Clone, Copy, Debug, PartialEq)]
pub enum Rule {
    #[serde(rename = "BufferExact")]
    Exact,
    #[serde(rename = "BufferFloatULP")]
    Ulp,
    #[serde(rename = "BufferFloatEpsilon")]
    Epsilon,
}

#[derive(Deserialize, Clone, Copy, Default, PartialEq)]
pub enum DenormMode {
    /// Zero may stand for an expected denormal.
    #[default]
    Any,
    #[serde(alias = "FTZ")]
    Preserve,
}

impl Pipeline {
    pub fn parse(sections: &BTreeMap<&str, String>, name: &str) -> Result<Self> {
        yaml::read(sections, name).with_context(|| name.to_owned())
    }

    pub fn buffer(&self, name: &str) -> Result<&Buffer> {
        let found = self.buffers.iter().find(|buffer| buffer.name == name);
        found.with_context(|| format!("no buffer is named {name:?}"))
    }

    /// A blob that the test compiles, or else the bytes of a buffer.
    pub fn blob(&self, name: &str) -> Result<&[u8]> {
        self.blobs.get(name).map_or_else(|| Ok(self.buffer(name)?.bytes()), |blob| Ok(blob))
    }

    pub fn root_parameters(&self) -> &[root::RootParameter] {
        &self.runtime_settings.direct_x.root_parameters
    }

    pub fn uses_heap(&self) -> bool {
        self.resources().any(|resource| resource.heap_index.is_some())
    }

    /// Whether its resources are placed by more than register shifts and the default heaps.
    pub fn has_own_layout(&self) -> bool {
        self.heaps.is_some()
            || self.root_signature.is_some()
            || self.binding_map.is_some()
            || !self.root_parameters().is_empty()
    }

    /// Whether the application takes the addresses of buffers.
    pub fn uses_addresses(&self) -> bool {
        self.has_own_layout() || self.traces_rays() || !self.acceleration_structures.top.is_empty()
    }

    pub fn resources(&self) -> impl Iterator<Item = &Resource> {
        self.descriptor_sets.iter().flat_map(|set| &set.resources)
    }

    pub fn has_stage(&self, stage: Stage) -> bool {
        self.shaders.iter().any(|shader| shader.stage == stage)
    }

    pub fn traces_rays(&self) -> bool {
        self.has_stage(Stage::RayGeneration)
    }

    /// The index of each shader's blob.
    pub fn blob_indices(&self) -> impl Iterator<Item = usize> {
        let shaders = self.shaders.iter().enumerate();
        shaders.map(|(index, shader)| if self.traces_rays() { shader.library } else { index })
    }

    /// The rasterizer's sample count, which is that of the targets.
    pub fn samples(&self) -> u32 {
        let first = self.bindings.targets().next().and_then(|name| self.buffer(name).ok());
        let of_target = first.and_then(|buffer| buffer.texels).map(|texels| texels.samples);
        of_target.or(self.raster.samples).unwrap_or(1)
    }

    /// A part of the format that this test uses and the harness does not carry out.
    pub fn unhandled_part(&self) -> Option<&'static str> {
        let specializes = self.shaders.iter().any(|it| it.specialization_constants.is_some());
        let parts = [
            (self.push_constants.is_some(), "push constants"),
            (specializes, "specialization constants"),
        ];
        parts.into_iter().find_map(|(used, part)| used.then_some(part))
    }
}
