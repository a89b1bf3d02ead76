//! What has reached the driver.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::{CStr, CString, c_void};
use std::sync::LazyLock;
use std::{iter, mem};

use ash::vk::{self, StructureType, TaggedStructure};
use parking_lot::{Mutex, MutexGuard};

#[derive(Default)]
pub struct Seen {
    /// The latest device.
    pub device: SeenDevice,
    /// The modules that are alive.
    pub modules: BTreeMap<vk::ShaderModule, SeenModule>,
    /// The samplers, layouts and pools that are alive, each with its allocator.
    pub objects: BTreeMap<u64, usize>,
    pub calls: Vec<Call>,
    /// The destination's range in z of each region that was blitted.
    pub blit_depths: Vec<[i32; 2]>,
    /// What was sent to debug messengers, each as `id: text [type handle name]...`.
    pub messages: Vec<String>,
}

pub fn seen() -> MutexGuard<'static, Seen> {
    static SEEN: LazyLock<Mutex<Seen>> = LazyLock::new(Mutex::default);
    SEEN.lock()
}

/// A messenger whose messages from Ferry go to [`take_messages`].
pub fn messenger_info() -> vk::DebugUtilsMessengerCreateInfoEXT<'static> {
    use vk::DebugUtilsMessageSeverityFlagsEXT as Severity;
    unsafe extern "system" fn receive(
        severity: Severity,
        _: vk::DebugUtilsMessageTypeFlagsEXT,
        data: *const vk::DebugUtilsMessengerCallbackDataEXT,
        _: *mut c_void,
    ) -> vk::Bool32 {
        let data = unsafe { &*data };
        let parts = unsafe { [data.message_id_name_as_c_str(), data.message_as_c_str()] };
        let [id, text] = parts.map(|part| part.unwrap_or_default().to_string_lossy());
        if id.starts_with("Ferry") {
            assert_eq!(id, format!("Ferry-{}", format!("{severity:?}").to_lowercase()));
            let objects = unsafe { slice(data.p_objects, data.object_count) }.iter().map(|it| {
                let name = unsafe { it.object_name_as_c_str() };
                format!(" [{:?} {:#x} {name:?}]", it.object_type, it.object_handle)
            });
            seen().messages.push(format!("{id}: {text}{}", objects.collect::<String>()));
        }
        vk::FALSE
    }
    vk::DebugUtilsMessengerCreateInfoEXT::default()
        .message_severity(Severity::WARNING | Severity::ERROR)
        .message_type(vk::DebugUtilsMessageTypeFlagsEXT::GENERAL)
        .pfn_user_callback(Some(receive))
}

pub fn take_messages() -> Vec<String> {
    mem::take(&mut seen().messages)
}

/// Takes the only message, which must hold each of `parts`.
#[track_caller]
pub fn expect_message(parts: &[&str]) {
    let messages = take_messages();
    let fits = |message: &String| parts.iter().all(|part| message.contains(part));
    assert!(
        matches!(&messages[..], [only] if fits(only)),
        "{messages:?} should be one with {parts:?}"
    );
}

/// Takes the only call that has come with pipelines or shader objects.
#[track_caller]
pub fn take_call() -> Call {
    let mut calls = mem::take(&mut seen().calls);
    assert_eq!(calls.len(), 1, "{calls:?} {:?}", take_messages());
    calls.remove(0)
}

/// Takes the only stage of the only call.
#[track_caller]
pub fn take_stage() -> SeenStage {
    let mut stages: Vec<_> = take_call().pipelines.into_iter().flat_map(|it| it.stages).collect();
    assert_eq!(stages.len(), 1);
    stages.remove(0)
}

#[derive(Clone, Debug, Default)]
pub struct SeenDevice {
    pub(super) address: usize,
    /// Whether the create info was the application's own.
    pub is_original: bool,
    pub extensions: Vec<CString>,
    pub features: BTreeSet<&'static str>,
    pub chain: Vec<StructureType>,
}

#[derive(Clone, Debug)]
pub struct SeenModule {
    pub code: Vec<u32>,
    pub chain: Vec<StructureType>,
    pub allocator: usize,
}

#[derive(Debug)]
pub struct Call {
    /// The address of the create infos.
    pub address: usize,
    pub allocator: usize,
    pub is_deferred: bool,
    /// A shader object counts as a pipeline of one stage.
    pub pipelines: Vec<SeenPipeline>,
}

#[derive(Debug, Default)]
pub struct SeenPipeline {
    pub flags: u64,
    pub base_index: i32,
    /// Those of NV shader groups come last.
    pub stages: Vec<SeenStage>,
    /// Only if the driver is to read it: other tests let its pointers dangle.
    pub pixel_state: SeenPixelState,
}

#[derive(Debug, Default)]
pub struct SeenPixelState {
    pub converts_alpha: bool,
    pub clamps_depth: bool,
    pub clips_depth: Option<bool>,
}

impl SeenPixelState {
    pub(super) unsafe fn of(info: &vk::GraphicsPipelineCreateInfo) -> Self {
        let (samples, raster) =
            unsafe { (&*info.p_multisample_state, &*info.p_rasterization_state) };
        let clip =
            unsafe { find::<vk::PipelineRasterizationDepthClipStateCreateInfoEXT>(raster.p_next) };
        Self {
            converts_alpha: samples.alpha_to_coverage_enable != vk::FALSE,
            clamps_depth: raster.depth_clamp_enable != vk::FALSE,
            clips_depth: clip.map(|it| it.depth_clip_enable != vk::FALSE),
        }
    }
}

#[derive(Debug, Default, PartialEq)]
pub struct SeenStage {
    pub code: Vec<u32>,
    pub module_allocator: usize,
    pub name: CString,
    pub flags: u32,
    pub has_specialization: bool,
    pub chain: Vec<StructureType>,
    /// The address of the chain's last node.
    pub last_node: usize,
    pub subgroup_size: Option<u32>,
    /// For storage buffers, uniform buffers, vertex inputs and images.
    pub robustness: Option<[i32; 4]>,
}

impl SeenStage {
    pub(super) unsafe fn of_chain(chain: *const c_void, name: Option<&CStr>) -> Self {
        let size = unsafe { find::<vk::PipelineShaderStageRequiredSubgroupSizeCreateInfo>(chain) };
        let robustness = unsafe { find::<vk::PipelineRobustnessCreateInfoEXT>(chain) }.map(|it| {
            let buffers = [it.storage_buffers, it.uniform_buffers, it.vertex_inputs];
            let [storage, uniform, vertex] = buffers.map(|behavior| behavior.as_raw());
            [storage, uniform, vertex, it.images.as_raw()]
        });
        Self {
            name: name.unwrap_or_default().into(),
            chain: unsafe { types(chain) },
            last_node: unsafe { nodes(chain) }.last().map_or(0, |(_, node)| node.addr()),
            subgroup_size: size.map(|size| size.required_subgroup_size),
            robustness,
            ..Self::default()
        }
    }
}

pub(super) unsafe fn nodes(
    chain: *const c_void,
) -> impl Iterator<Item = (StructureType, *mut c_void)> {
    let mut next = chain.cast::<vk::BaseOutStructure>().cast_mut();
    iter::from_fn(move || {
        let header = *unsafe { next.as_ref() }?;
        Some((header.s_type, mem::replace(&mut next, header.p_next).cast()))
    })
}

pub(super) unsafe fn types(chain: *const c_void) -> Vec<StructureType> {
    unsafe { nodes(chain) }.map(|node| node.0).collect()
}

pub(super) unsafe fn find<'a, T: TaggedStructure>(chain: *const c_void) -> Option<&'a mut T> {
    unsafe { nodes(chain).find(|node| node.0 == T::STRUCTURE_TYPE).map(|node| &mut *node.1.cast()) }
}

pub(super) unsafe fn slice<'a, T>(start: *const T, count: u32) -> &'a [T] {
    if count == 0 { &[] } else { unsafe { std::slice::from_raw_parts(start, count as usize) } }
}
