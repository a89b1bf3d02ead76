//! Shader modules.

use super::root::Signatures;
use crate::gpu::Device;
use crate::spec::{Pipeline, Stage};
use anyhow::{Context, Result};
use ash::vk;
use ferry_ext::{self as ext, ShaderDxilRootSignatureFlags as Flags};
use std::ffi::CString;

/// One compiled blob.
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
    signatures: Option<ext::ShaderDxilRootSignatureInfo<'static>>,
}

/// A module for each blob.
pub fn create_modules(
    device: &Device,
    pipeline: &Pipeline,
    code: &[Code],
) -> Result<Vec<vk::ShaderModule>> {
    let create = |code: &Code| match &code.spirv {
        Some(words) => module(device, vk::ShaderModuleCreateInfo::default().code(words)),
        None => dxil_module(device, pipeline, &code.dxil),
    };
    code.iter().map(create).collect()
}

pub fn stages<'a>(
    pipeline: &Pipeline,
    code: &'a [Code],
    modules: &[vk::ShaderModule],
    signatures: &Signatures,
) -> Result<Vec<Shader<'a>>> {
    let mut stages = Vec::new();
    for (shader, blob) in pipeline.shaders.iter().zip(pipeline.blob_indices()) {
        let info = ext::ShaderDxilRootSignatureInfo::default();
        let local = shader.local_root_signature.as_ref().map(|name| signatures.locals[name]);
        let local = local.map(|local| info.local_root_signature(local));
        stages.push(Shader {
            stage: shader.stage,
            dxil: &code[blob].dxil,
            module: modules[blob],
            entry: CString::new(shader.entry.as_str())?,
            signatures: local.or(shader.use_embedded.then(|| info.flags(Flags::EMBEDDED))),
        });
    }
    Ok(stages)
}

fn dxil_module(device: &Device, pipeline: &Pipeline, dxil: &[u8]) -> Result<vk::ShaderModule> {
    let words = ext::code_words(dxil);
    let info = vk::ShaderModuleCreateInfo::default().code(&words);
    let with_map = |info: vk::ShaderModuleCreateInfo<'_>| match &pipeline.binding_map {
        Some(map) => map.with_info(|mut map| module(device, info.push_next(&mut map))),
        None => module(device, info),
    };
    match &pipeline.options {
        Some(options) => options.chained_to(info, with_map),
        None => with_map(info),
    }
}

fn module(device: &Device, info: vk::ShaderModuleCreateInfo<'_>) -> Result<vk::ShaderModule> {
    // SAFETY: the info struct is complete.
    let module = unsafe { device.create_shader_module(&info, None) };
    Ok(device.own(module.context("vkCreateShaderModule")?, ash::Device::destroy_shader_module))
}

impl Shader<'_> {
    /// A compute shader of the harness's own.
    pub fn helper(device: &Device, words: &[u32]) -> Result<Self> {
        let module = module(device, vk::ShaderModuleCreateInfo::default().code(words))?;
        let entry = c"main".into();
        Ok(Self { stage: Stage::Compute, dxil: &[], module, entry, signatures: None })
    }

    pub fn stage_info(&self) -> vk::PipelineShaderStageCreateInfo<'_> {
        let mut info = vk::PipelineShaderStageCreateInfo::default().stage(self.stage.flags());
        if let Some(signatures) = &self.signatures {
            info.p_next = std::ptr::from_ref(signatures).cast();
        }
        info.module(self.module).name(&self.entry)
    }
}
