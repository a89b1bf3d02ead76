//! The pipelines of one call go to the driver on several threads, where Vulkan's rules allow.

use std::ffi::c_void;
use std::ptr;

use ash::vk::{self, PipelineCreateFlags as Flags};
use ferry_layer_tests::create::{Batch, Create};
use ferry_layer_tests::mock::{self, Device, Instance};
use ferry_layer_tests::process::{isolated, set_variable};
use ferry_layer_tests::shaders::*;

type Allocator<'a> = Option<&'a vk::AllocationCallbacks<'a>>;

/// Without a messenger, and with three workers.
fn device_with(of_instance: Allocator, of_device: Allocator) -> Device {
    set_variable("FERRY_THREADS", "3");
    let instance = Instance::without_messenger(vk::API_VERSION_1_3, of_instance);
    instance.create_device_with(Default::default(), &[ferry_ext::NAME], of_device).unwrap()
}

/// How many calls the driver gets for these pipelines.
fn calls_for(
    device: &Device,
    cache: vk::PipelineCache,
    infos: &[vk::ComputePipelineCreateInfo],
    allocator: Allocator,
) -> usize {
    unsafe { device.create_compute_pipelines(cache, infos, allocator) }.unwrap();
    std::mem::take(&mut mock::seen().calls).len()
}

fn calls_for_three(device: &Device, cache: vk::PipelineCache, allocator: Allocator) -> usize {
    calls_for(device, cache, &[device.named_compute(SQUARES, c"main"); 3], allocator)
}

/// The mock driver never calls it.
fn allocator() -> vk::AllocationCallbacks<'static> {
    vk::AllocationCallbacks::default().user_data(ptr::dangling_mut::<c_void>())
}

#[test]
fn the_driver_compiles_four_pipelines_at_once_and_each_handle_comes_back_in_its_place() {
    isolated(|| {
        let device = device_with(None, None);
        // The driver holds each call until four are in it, and names a pipeline after its base index.
        mock::driver().meeting = Some(std::sync::Barrier::new(4).into());
        let good = device.named_compute(SQUARES, c"main");
        let mut infos = Vec::from_iter((1..=9).map(|index| good.base_pipeline_index(index)));
        infos[2] = device.named_compute(PIXEL, c"main");
        let Batch { result, handles } = device.computes(&infos);
        assert_eq!(result, vk::Result::ERROR_INVALID_SHADER_NV);
        let numbers = Vec::from_iter(handles.into_iter().map(vk::Handle::as_raw));
        assert_eq!(numbers, [1, 2, 0, 4, 5, 6, 7, 8, 9]);
        let calls = std::mem::take(&mut mock::seen().calls);
        assert!(calls.len() == 8 && calls.iter().all(|call| call.pipelines.len() == 1));
        assert_eq!(mock::seen().modules.len(), 2, "only the application's modules are left");
    });
}

#[test]
fn the_drivers_failure_comes_back_from_a_worker() {
    isolated(|| {
        let device = device_with(None, None);
        let infos = [device.named_compute(SQUARES, c"main"); 4];
        let failure = vk::Result::ERROR_OUT_OF_DEVICE_MEMORY;
        mock::driver().meeting = Some(std::sync::Barrier::new(4).into());
        mock::driver().pipeline_failure = Some(failure);
        assert_eq!(device.computes(&infos).outcome(), (failure, vec![false; 4]));
    });
}

#[test]
fn pipelines_that_need_each_other_or_have_no_dxil_stay_in_one_call() {
    isolated(|| {
        let (device, none) = (device_with(None, None), vk::PipelineCache::null());
        let good = device.named_compute(SQUARES, c"main");
        let calls = |last| calls_for(&device, none, &[good, good, last], None);
        assert_eq!(calls(good.flags(Flags::EARLY_RETURN_ON_FAILURE)), 1);
        assert_eq!(calls(good.flags(Flags::DERIVATIVE).base_pipeline_index(0)), 1);
        assert_eq!(calls(good.flags(Flags::DERIVATIVE).base_pipeline_index(-1)), 3);
        let spirv = device.named_compute(SQUARES_SPIRV, c"Squares");
        assert_eq!(calls_for(&device, none, &[spirv; 3], None), 1);
    });
}

#[test]
fn a_cache_that_is_not_locked_or_has_an_allocator_keeps_one_call() {
    isolated(|| {
        let (device, plain) = (device_with(None, None), vk::PipelineCacheCreateInfo::default());
        let unlocked = plain.flags(vk::PipelineCacheCreateFlags::EXTERNALLY_SYNCHRONIZED);
        for (info, allocator, calls) in
            [(plain, None, 3), (unlocked, None, 1), (plain, Some(&allocator()), 1)]
        {
            let cache = unsafe { device.create_pipeline_cache(&info, allocator) }.unwrap();
            assert_eq!(calls_for_three(&device, cache, None), calls);
            unsafe { device.destroy_pipeline_cache(cache, allocator) };
        }
    });
}

#[test]
fn callbacks_stay_on_the_calling_thread() {
    isolated(|| {
        let callbacks = allocator();
        let (none, allocator) = (vk::PipelineCache::null(), Some(&callbacks));
        assert_eq!(calls_for_three(&device_with(None, None), none, None), 3);
        assert_eq!(calls_for_three(&device_with(None, None), none, allocator), 1);
        assert_eq!(calls_for_three(&device_with(None, allocator), none, None), 1);
        assert_eq!(calls_for_three(&device_with(allocator, None), none, None), 1);
        assert_eq!(calls_for_three(&Device::plain(), none, None), 1, "it has a messenger");
    });
}
