//! Short ways to create shaders and pipelines, on the mock or on a real driver.

use std::ffi::CStr;

use ash::prelude::VkResult;
use ash::vk::{self, PipelineShaderStageCreateInfo as StageInfo, ShaderStageFlags};

/// Code whose words live for the rest of the test. Its size is in bytes, as in C.
pub fn code(blob: &[u8]) -> vk::ShaderModuleCreateInfo<'static> {
    let info = vk::ShaderModuleCreateInfo::default().code(ferry_ext::code_words(blob).leak());
    vk::ShaderModuleCreateInfo { code_size: blob.len(), ..info }
}

/// A stage without a module.
pub fn bare_stage(stage: ShaderStageFlags) -> StageInfo<'static> {
    StageInfo::default().stage(stage).name(c"main")
}

pub fn compute(stage: StageInfo) -> vk::ComputePipelineCreateInfo {
    vk::ComputePipelineCreateInfo::default().stage(stage)
}

pub fn shader_object<'a>(stage: ShaderStageFlags, blob: &[u8]) -> vk::ShaderCreateInfoEXT<'a> {
    let code = code(blob);
    let info = vk::ShaderCreateInfoEXT::default().code_type(vk::ShaderCodeTypeEXT::SPIRV);
    let info =
        vk::ShaderCreateInfoEXT { code_size: code.code_size, p_code: code.p_code.cast(), ..info };
    // The compute shaders have resources, and the layer checks nothing against a null set layout.
    let sets = keep([vk::DescriptorSetLayout::null()]);
    let sets = if stage == ShaderStageFlags::COMPUTE { &sets[..] } else { &[] };
    info.set_layouts(sets).stage(stage).name(c"main")
}

/// The result of a command that creates several objects, and its handles.
#[derive(Debug)]
pub struct Batch<T> {
    pub result: vk::Result,
    pub handles: Vec<T>,
}

impl<T: vk::Handle + Copy> Batch<T> {
    /// The handles start as garbage, which the command must overwrite.
    pub fn of(count: usize, command: impl FnOnce(u32, *mut T) -> vk::Result) -> Self {
        let mut handles = vec![T::from_raw(u64::MAX); count];
        let result = command(count as u32, handles.as_mut_ptr());
        assert!(handles.iter().all(|handle| handle.as_raw() != u64::MAX));
        Self { result, handles }
    }

    /// The result, and which objects were made.
    pub fn outcome(&self) -> (vk::Result, Vec<bool>) {
        (self.result, self.handles.iter().map(|handle| !handle.is_null()).collect())
    }

    /// The first object of a command that must have succeeded.
    #[track_caller]
    pub fn unwrap(&self) -> T {
        assert_eq!(self.outcome(), (vk::Result::SUCCESS, vec![true; self.handles.len()]));
        self.handles[0]
    }
}

/// The create infos that tests pass are valid, apart from the fault that a test is about.
pub trait Create {
    fn try_module(&self, info: &vk::ShaderModuleCreateInfo) -> VkResult<vk::ShaderModule>;
    fn computes(&self, infos: &[vk::ComputePipelineCreateInfo]) -> Batch<vk::Pipeline>;
    fn graphics(&self, infos: &[vk::GraphicsPipelineCreateInfo]) -> Batch<vk::Pipeline>;

    fn stage(&self, stage: ShaderStageFlags, blob: &[u8]) -> StageInfo<'static> {
        bare_stage(stage).module(self.try_module(&code(blob)).unwrap())
    }

    fn compute_stage(&self, blob: &[u8]) -> StageInfo<'static> {
        self.stage(ShaderStageFlags::COMPUTE, blob)
    }

    fn named_compute(
        &self,
        blob: &[u8],
        name: &'static CStr,
    ) -> vk::ComputePipelineCreateInfo<'static> {
        compute(self.compute_stage(blob).name(name))
    }

    fn vertex_and_pixel(&self, vertex: &[u8], pixel: &[u8]) -> [StageInfo<'static>; 2] {
        [
            self.stage(ShaderStageFlags::VERTEX, vertex),
            self.stage(ShaderStageFlags::FRAGMENT, pixel),
        ]
    }
}

impl Create for ash::Device {
    fn try_module(&self, info: &vk::ShaderModuleCreateInfo) -> VkResult<vk::ShaderModule> {
        let create = self.fp_v1_0().create_shader_module;
        let made =
            Batch::of(1, |_, out| unsafe { create(self.handle(), info, std::ptr::null(), out) });
        assert_eq!(made.outcome().1, [made.result == vk::Result::SUCCESS]);
        made.result.result_with_success(made.handles[0])
    }

    fn computes(&self, infos: &[vk::ComputePipelineCreateInfo]) -> Batch<vk::Pipeline> {
        let (create, cache) = (self.fp_v1_0().create_compute_pipelines, vk::PipelineCache::null());
        Batch::of(infos.len(), |count, out| unsafe {
            create(self.handle(), cache, count, infos.as_ptr(), std::ptr::null(), out)
        })
    }

    fn graphics(&self, infos: &[vk::GraphicsPipelineCreateInfo]) -> Batch<vk::Pipeline> {
        let (create, cache) = (self.fp_v1_0().create_graphics_pipelines, vk::PipelineCache::null());
        Batch::of(infos.len(), |count, out| unsafe {
            create(self.handle(), cache, count, infos.as_ptr(), std::ptr::null(), out)
        })
    }
}

pub fn shader_objects(
    commands: &ash::ext::shader_object::Device,
    infos: &[vk::ShaderCreateInfoEXT],
) -> Batch<vk::ShaderEXT> {
    Batch::of(infos.len(), |count, out| unsafe {
        (commands.fp().create_shaders_ext)(
            commands.device(),
            count,
            infos.as_ptr(),
            std::ptr::null(),
            out,
        )
    })
}

pub const TARGET_FORMAT: vk::Format = vk::Format::R8G8B8A8_UNORM;
pub const ONE_PIXEL: vk::Rect2D = vk::Rect2D {
    offset: vk::Offset2D { x: 0, y: 0 },
    extent: vk::Extent2D { width: 1, height: 1 },
};

/// The state of a pipeline that draws filled triangles into one pixel.
pub struct Graphics {
    pub topology: vk::PrimitiveTopology,
    pub rasterization: vk::PipelineRasterizationStateCreateInfo<'static>,
    pub samples: vk::SampleCountFlags,
    pub blend: vk::PipelineColorBlendAttachmentState,
    pub formats: Vec<vk::Format>,
    pub dynamic: Vec<vk::DynamicState>,
    /// Makes a library of these parts.
    pub parts: Option<vk::GraphicsPipelineLibraryFlagsEXT>,
}

impl Default for Graphics {
    fn default() -> Self {
        let blend = vk::PipelineColorBlendAttachmentState::default();
        Self {
            topology: vk::PrimitiveTopology::TRIANGLE_LIST,
            rasterization: vk::PipelineRasterizationStateCreateInfo::default().line_width(1.0),
            samples: vk::SampleCountFlags::TYPE_1,
            blend: blend.color_write_mask(vk::ColorComponentFlags::RGBA),
            formats: vec![TARGET_FORMAT],
            dynamic: Vec::new(),
            parts: None,
        }
    }
}

/// Keeps a structure for the rest of the test.
pub fn keep<'a, T>(value: T) -> &'a mut T {
    Box::leak(Box::new(value))
}

impl Graphics {
    pub fn info<'a>(&'a self, stages: &'a [StageInfo]) -> vk::GraphicsPipelineCreateInfo<'a> {
        let viewport = keep([vk::Viewport::default().width(1.0).height(1.0)]);
        let viewport = vk::PipelineViewportStateCreateInfo::default().viewports(viewport);
        let assembly = vk::PipelineInputAssemblyStateCreateInfo::default().topology(self.topology);
        let samples = vk::PipelineMultisampleStateCreateInfo::default();
        let blend = vk::PipelineColorBlendStateCreateInfo::default();
        let dynamic = vk::PipelineDynamicStateCreateInfo::default().dynamic_states(&self.dynamic);
        let rendering = vk::PipelineRenderingCreateInfo::default();
        let info = vk::GraphicsPipelineCreateInfo::default()
            .stages(stages)
            .vertex_input_state(keep(Default::default()))
            .input_assembly_state(keep(assembly))
            .viewport_state(keep(viewport.scissors(&[ONE_PIXEL])))
            .rasterization_state(&self.rasterization)
            .multisample_state(keep(samples.rasterization_samples(self.samples)))
            .depth_stencil_state(keep(Default::default()))
            .color_blend_state(keep(blend.attachments(std::slice::from_ref(&self.blend))))
            .dynamic_state(keep(dynamic))
            .push_next(keep(rendering.color_attachment_formats(&self.formats)));
        let Some(parts) = self.parts else { return info };
        let library = vk::GraphicsPipelineLibraryCreateInfoEXT::default().flags(parts);
        info.flags(vk::PipelineCreateFlags::LIBRARY_KHR).push_next(keep(library))
    }
}

/// A structure from a later Vulkan than the layer knows.
#[repr(C)]
pub struct Future(vk::BaseOutStructure<'static>, [u64; 4]);

impl Future {
    pub const TYPE: vk::StructureType = vk::StructureType::from_raw(1_009_999_000);
}

impl Default for Future {
    fn default() -> Self {
        Self(vk::BaseOutStructure { s_type: Self::TYPE, ..Default::default() }, [0; 4])
    }
}

unsafe impl vk::ExtendsDeviceCreateInfo for Future {}
unsafe impl vk::ExtendsPipelineShaderStageCreateInfo for Future {}
unsafe impl vk::ExtendsGraphicsPipelineCreateInfo for Future {}
