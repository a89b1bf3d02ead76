//! Drivers compile the pipelines of one call in turn. Where the application cannot tell, the layer
//! makes a call for each, and shares those with the cache's workers.

use std::sync::OnceLock;

use ash::vk::{self, PipelineCreateFlags as Flags};

use super::copy::flags_of;
use super::kinds::PipelineInfo;
use crate::device::Device;
use crate::failure::worse;

/// Whether a pipeline needs the others of its call.
unsafe fn needs_others<'a>(mut info: impl PipelineInfo<'a>) -> bool {
    // SAFETY: the create info is valid.
    let flags = unsafe { flags_of(info) };
    flags.contains(Flags::EARLY_RETURN_ON_FAILURE)
        || flags.contains(Flags::DERIVATIVE) && *info.common().base_index >= 0
}

/// Does what `create(infos, pipelines)` does.
///
/// # Safety
/// `infos` has a valid create info for each handle. `create` is a driver's command, which any
/// thread may call.
pub unsafe fn create<'a, P: PipelineInfo<'a>>(
    device: &Device,
    cache: vk::PipelineCache,
    has_allocator: bool,
    infos: *const P,
    pipelines: &mut [vk::Pipeline],
    create: impl Fn(*const P, &mut [vk::Pipeline]) -> vk::Result,
) -> vk::Result {
    // SAFETY: there are so many, and they last until this returns.
    let infos = unsafe { std::slice::from_raw_parts(infos, pipelines.len()) };
    let may_spread = infos.len() > 1
        && ferry_cache::internal::has_workers(&device.cache)
        && device.spreading.allows(cache, has_allocator)
        // SAFETY: the create infos are valid.
        && !infos.iter().any(|&info| unsafe { needs_others(info) });
    if !may_spread {
        return create(infos.as_ptr(), pipelines);
    }

    let outcomes = Vec::from_iter(infos.iter().map(|_| OnceLock::new()));
    let create_one = |index: usize| {
        let mut pipeline = [vk::Pipeline::null()];
        outcomes[index].get_or_init(|| (create(&infos[index], &mut pipeline), pipeline[0]));
    };
    // SAFETY: the driver only reads the create infos, and `share_work` makes no call after it returns.
    let lent = unsafe { Lent::new(&create_one) };
    ferry_cache::internal::share_work(&device.cache, infos.len(), move |index| lent.call(index));
    let mut result = vk::Result::SUCCESS;
    for (pipeline, &(own, made)) in
        pipelines.iter_mut().zip(outcomes.iter().flat_map(OnceLock::get))
    {
        (*pipeline, result) = (made, worse(own, result));
    }
    result
}

/// A closure on the caller's stack, which a worker may hold for longer than it calls it.
struct Lent(*const dyn Fn(usize));

// SAFETY: `new` asks for a closure that several threads may call at once.
unsafe impl Send for Lent {}
// SAFETY: the same.
unsafe impl Sync for Lent {}

impl Lent {
    /// # Safety
    /// Several threads may call `work` at once, and it outlives the last call.
    unsafe fn new(work: &dyn Fn(usize)) -> Self {
        // SAFETY: only the lifetime changes.
        Self(unsafe { std::mem::transmute::<&dyn Fn(usize), &'static dyn Fn(usize)>(work) })
    }

    fn call(&self, index: usize) {
        // SAFETY: the closure is alive, as `new` asks.
        unsafe { (*self.0)(index) }
    }
}
