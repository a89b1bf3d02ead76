//! Carries out a test's pipeline on a device.

mod compute;
mod container;
mod features;
mod graphics;
mod heaps;
mod image;
mod multisample;
mod needs;
mod rays;
mod resources;
mod root;
mod scene;
mod shader;
mod sparse;
mod targets;
mod vertex_input;
mod views;

pub use features::Support;
pub use needs::needs;
pub use root::choose_signature;
pub use shader::Code;

use crate::gpu::{self, Device};
use crate::spec::{Pipeline, Stage};
use anyhow::Result;
use std::collections::BTreeSet;

/// A pipeline with everything bound, ready to run.
pub struct Prepared<'a> {
    device: &'a Device<'a>,
    record: Box<dyn Fn(ash::vk::CommandBuffer) + 'a>,
    outputs: Outputs<'a>,
}

/// Makes the pipeline and its resources. `code` has its blobs.
///
/// `wave_size` is required of a compute shader, for devices that have several.
pub fn prepare<'a>(
    device: &'a Device<'a>,
    enabled: &BTreeSet<String>,
    pipeline: &mut Pipeline,
    code: &[Code],
    wave_size: Option<u32>,
) -> Result<Prepared<'a>> {
    if code.iter().all(|code| code.spirv.is_none()) {
        let has_atomics = code.iter().any(|code| container::has_typed_64_bit_atomics(&code.dxil));
        pipeline.buffers.iter_mut().for_each(|buffer| buffer.choose_64_bit_view(has_atomics));
    }
    let mut outputs = Outputs::default();
    let has_mutable = enabled.iter().any(|name| crate::spec::same_name(name, needs::MUTABLE));
    let signatures = root::Signatures::create(device, pipeline)?;
    let scenes = scene::build_all(device, pipeline)?;
    let mut views = views::Views { device, pipeline, outputs: &mut outputs, scenes };
    let sets = resources::bind_all(&mut views, code, &signatures, has_mutable)?;
    let modules = shader::create_modules(device, pipeline, code)?;
    let shaders = shader::stages(pipeline, code, &modules, &signatures)?;
    let record: Box<dyn Fn(_)> = if pipeline.has_stage(Stage::Compute) {
        let groups = pipeline.dispatch_parameters.dispatch_group_count;
        let dispatch = compute::prepare(device, &shaders[0], sets, groups, wave_size)?;
        Box::new(compute::repeat(
            device,
            dispatch,
            pipeline.dispatch_parameters.again_after_barrier,
        ))
    } else if pipeline.traces_rays() {
        let is_staged = |blob| pipeline.blob_indices().any(|staged| staged == blob);
        let unstaged = modules.iter().enumerate().filter(|&(blob, _)| !is_staged(blob));
        let libraries: Vec<_> = unstaged.map(|(_, &module)| module).collect();
        Box::new(rays::prepare(&mut views, &shaders, &libraries, sets)?)
    } else {
        Box::new(graphics::prepare(device, pipeline, &shaders, sets, &mut outputs)?)
    };
    Ok(Prepared { device, record, outputs })
}

impl Prepared<'_> {
    /// Runs the pipeline, and puts what it wrote into `pipeline`'s buffers.
    pub fn run(self, pipeline: &mut Pipeline) -> Result<()> {
        self.device.submit(&self.record)?;
        for buffer in &mut pipeline.buffers {
            for (_, element, read) in self.outputs.data.iter().filter(|it| it.0 == buffer.name) {
                buffer.elements[*element] = read()?;
            }
            for (_, counter) in self.outputs.counters.iter().filter(|it| it.0 == buffer.name) {
                buffer.counters.push(u32::from_le_bytes(counter.read()[..].try_into()?));
            }
        }
        Ok(())
    }
}

type Read<'a> = Box<dyn Fn() -> Result<Vec<u8>> + 'a>;

/// How to read back what a pipeline can write, by the name of the buffer that it goes to.
#[derive(Default)]
struct Outputs<'a> {
    data: Vec<(String, usize, Read<'a>)>,
    counters: Vec<(String, gpu::Buffer<'a>)>,
}

impl<'a> Outputs<'a> {
    fn add(&mut self, buffer: &str, element: usize, read: impl Fn() -> Result<Vec<u8>> + 'a) {
        self.data.push((buffer.into(), element, Box::new(read)));
    }
}
