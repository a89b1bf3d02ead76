//! One stage of a pipeline: where its code comes from, and what goes down in its place.

use std::ptr;

use ash::vk::{self, PipelineShaderStageCreateFlags as Flags, TaggedStructure};

use crate::device::Device;
use crate::failure::Failure;
use crate::module::{Dxil, Settings, is_ferry_identifier};
use crate::shader::{CodeReader, Origin, Stage, Translated};
use crate::spirv::Interfaces;
use crate::vulkan::{self, Chain};

type Identifier<'a> = vk::PipelineShaderStageModuleIdentifierCreateInfoEXT<'a>;
type Robustness<'a> = vk::PipelineRobustnessCreateInfoEXT<'a>;

/// A copy of the application's stage, and the SPIR-V that replaces its DXIL.
pub struct StageCopy<'a> {
    info: vk::PipelineShaderStageCreateInfo<'a>,
    chain: Chain<'a>,
    pub given: Stage,
    replacement: Option<(Translated, Module<'a>)>,
}

impl<'a> StageCopy<'a> {
    pub unsafe fn read(
        reader: &mut CodeReader,
        info: vk::PipelineShaderStageCreateInfo<'a>,
    ) -> Result<Self, Failure> {
        // SAFETY: a valid stage has a valid chain, and a string as its name.
        let (mut chain, name) = unsafe { (Chain::new(info.p_next), vulkan::text(info.p_name)) };
        let entry_point = name.unwrap_or_default();
        let settings = reader.take_settings(&mut chain);
        let dxil = match info.module == vk::ShaderModule::null() {
            true => take_chained_code(reader, &mut chain, &entry_point)?,
            false => reader.device.modules.get(&info.module).map(|dxil| dxil.clone()),
        };
        let dxil = dxil.map(|found| Dxil { settings: settings.or(found.settings), ..found });
        let named = chain.find::<vk::DebugUtilsObjectNameInfoEXT>().unwrap_or_default();
        // SAFETY: a chain's nodes are valid, so the name is null or a string.
        let name = unsafe { named.object_name_as_c_str() }.map(Into::into);
        let origin = Origin { module: info.module, name };
        let interfaces = match chain.find::<vk::ShaderModuleCreateInfo>() {
            Some(inline) if info.module == vk::ShaderModule::null() => {
                // SAFETY: a chain's nodes are valid.
                Interfaces::of_code(unsafe { vulkan::code_of(&inline) })
            }
            _ => reader.device.interfaces.get(&info.module).map(|it| it.clone()),
        };
        let is_specialized = !info.p_specialization_info.is_null();
        let given = Stage {
            entry_point,
            dxil,
            origin,
            interfaces,
            is_specialized,
            ..Stage::new(info.stage, &chain)
        };
        Ok(Self { info, chain, given, replacement: None })
    }

    /// Whether the application's own structure will not do.
    pub fn is_changed(&self) -> bool {
        self.given.dxil.is_some() || self.chain.first() != self.info.p_next
    }

    /// Puts SPIR-V in place of the DXIL. `pipeline` is the chain of the pipeline's create info.
    pub fn replace(
        &mut self,
        device: &'a Device,
        translated: Translated,
        pipeline: &Chain,
        allocator: Option<&'a vk::AllocationCallbacks<'a>>,
    ) -> Result<(), Failure> {
        let module = Module::create(device, translated.words(), allocator)?;
        self.info.flags = Flags::from_raw(translated.fit_subgroups(
            &mut self.chain,
            self.info.flags.as_raw(),
            Flags::ALLOW_VARYING_SUBGROUP_SIZE.as_raw(),
            Flags::REQUIRE_FULL_SUBGROUPS.as_raw(),
        ));
        let has_own = |chain: &Chain| chain.contains(Robustness::STRUCTURE_TYPE);
        if translated.wants_robustness && !has_own(&self.chain) && !has_own(pipeline) {
            let robustness = &device.capabilities.robustness;
            robustness.per_stage.into_iter().for_each(|request| self.chain.push(request));
            robustness.pipeline_warning.iter().for_each(|text| device.reporter.warn_once(text));
        }
        self.replacement = Some((translated, module));
        Ok(())
    }

    /// What goes down.
    pub fn info(&self) -> vk::PipelineShaderStageCreateInfo<'_> {
        let info = vk::PipelineShaderStageCreateInfo { p_next: self.chain.first(), ..self.info };
        let Some((translated, module)) = &self.replacement else { return info };
        let p_specialization_info = translated.specialization(info.p_specialization_info);
        vk::PipelineShaderStageCreateInfo { p_specialization_info, ..info }
            .module(module.handle)
            .name(&translated.entry_point)
    }
}

/// Finds DXIL that a stage without a module has inline or names by an identifier.
fn take_chained_code(
    reader: &mut CodeReader,
    chain: &mut Chain,
    entry_point: &str,
) -> Result<Option<Dxil>, Failure> {
    if let Some(inline) = chain.find::<vk::ShaderModuleCreateInfo>() {
        // SAFETY: a chain's nodes are valid.
        let code = unsafe { vulkan::code_of(&inline) };
        let dxil = reader.read(code, Some(entry_point), Settings::default())?;
        if dxil.is_some() {
            // If it is out of reach it stays, and the module that the stage gets overrides it.
            chain.take::<vk::ShaderModuleCreateInfo>();
        }
        return Ok(dxil);
    }
    let Some(named) = chain.find::<Identifier>() else { return Ok(None) };
    // SAFETY: a chain's nodes are valid.
    let identifier = unsafe { vulkan::slice(named.p_identifier, named.identifier_size as usize) };
    if !is_ferry_identifier(identifier) {
        return Ok(None);
    }
    chain.take::<Identifier>();
    let is_gone = !chain.contains(Identifier::STRUCTURE_TYPE);
    let dxil = reader.device.identifiers.resolve(identifier).filter(|_| is_gone);
    dxil.map(Some).ok_or(Failure::CompileRequired)
}

/// A module of translated code, which lasts for one command.
struct Module<'a> {
    device: &'a Device,
    allocator: *const vk::AllocationCallbacks<'a>,
    handle: vk::ShaderModule,
}

impl<'a> Module<'a> {
    fn create(
        device: &'a Device,
        words: &[u32],
        allocator: Option<&'a vk::AllocationCallbacks<'a>>,
    ) -> Result<Self, Failure> {
        let allocator = allocator.map_or(ptr::null(), ptr::from_ref);
        let info = vk::ShaderModuleCreateInfo::default().code(words);
        let mut handle = vk::ShaderModule::null();
        // SAFETY: the words are checked SPIR-V.
        unsafe { device.next.create_shader_module()(device.handle, &info, allocator, &mut handle) }
            .result()
            .map_err(Failure::Driver)?;
        Ok(Self { device, allocator, handle })
    }
}

impl Drop for Module<'_> {
    fn drop(&mut self) {
        let destroy = self.device.next.destroy_shader_module();
        // SAFETY: a pipeline needs its modules only while it is being created.
        unsafe { destroy(self.device.handle, self.handle, self.allocator) }
    }
}
