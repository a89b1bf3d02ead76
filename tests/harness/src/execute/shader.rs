//! Shader modules.

use crate::gpu::Device;
use crate::spec::{Options, Pipeline, Stage};
use anyhow::{Context, Result};
use ash::vk;
use std::ffi::CString;

/// One compiled shader.
pub struct Code {
    pub dxil: Vec<u8>,
    /// DXC's own SPIR-V, to run in place of the DXIL.
    pub spirv: Option<Vec<u32>>,
}

pub struct Shader<'a> {
    pub stage: Stage,
    pub dxil: &'a [u8],
    module: vk::ShaderModule,
    entry: CString,
}

pub fn create_all<'a>(
    device: &Device,
    pipeline: &Pipeline,
    code: &'a [Code],
) -> Result<Vec<Shader<'a>>> {
    let create = |(shader, index): (&crate::spec::Shader, usize)| {
        let code = &code[index];
        let module = match &code.spirv {
            Some(words) => module(device, words, None),
            None => module(device, &ferry_ext::code_words(&code.dxil), pipeline.options.as_ref()),
        }?;
        let entry = CString::new(shader.entry.as_str())?;
        Ok(Shader { stage: shader.stage, dxil: &code.dxil, module, entry })
    };
    pipeline.shaders.iter().zip(pipeline.blob_indices()).map(create).collect()
}

fn module(device: &Device, words: &[u32], options: Option<&Options>) -> Result<vk::ShaderModule> {
    // SAFETY: the info struct is complete.
    let create =
        |info: &vk::ShaderModuleCreateInfo<'_>| unsafe { device.create_shader_module(info, None) };
    let info = || vk::ShaderModuleCreateInfo::default().code(words);
    let module = match options {
        Some(options) => options.with_create_info(|mut ours| create(&info().push_next(&mut ours))),
        None => create(&info()),
    };
    Ok(device.own(module.context("vkCreateShaderModule")?, ash::Device::destroy_shader_module))
}

impl Shader<'_> {
    /// A compute shader of the harness's own.
    pub fn helper(device: &Device, words: &[u32]) -> Result<Self> {
        let module = module(device, words, None)?;
        Ok(Self { stage: Stage::Compute, dxil: &[], module, entry: c"main".into() })
    }

    pub fn stage_info(&self) -> vk::PipelineShaderStageCreateInfo<'_> {
        let info = vk::PipelineShaderStageCreateInfo::default().stage(self.stage.flags());
        info.module(self.module).name(&self.entry)
    }
}
