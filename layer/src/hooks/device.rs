//! Creating and destroying devices.

use std::ffi::CStr;
use std::sync::Arc;
use std::{mem, ptr};

use ash::prelude::VkResult;
use ash::vk;
use ferry_ext::{DeviceDxilCreateInfo, DeviceDxilHeapCreateInfo, DeviceDxilLimits};

use super::dispatch::{DEVICES, DeviceEntry, DeviceMode, INSTANCES, contain};
use crate::bindings::{Bindings, DescriptorDevice, NextDevice};
use crate::blit::Blits;
use crate::checks::{self, Checks};
use crate::device::{self, Device, Next};
use crate::direct3d::{DescriptorHeaps, HostMemory};
use crate::failure::Failure;
use crate::features::{self, DeviceRequest};
use crate::guard::Guard;
use crate::instance::Instance;
use crate::loader::{self, DispatchKey};
use crate::report::Reporter;
use crate::spreading::Spreading;
use crate::{callers, environment, vulkan};

const FAILED: vk::Result = vk::Result::ERROR_INITIALIZATION_FAILED;

pub unsafe extern "system" fn create(
    physical: vk::PhysicalDevice,
    info: *const vk::DeviceCreateInfo,
    allocator: *const vk::AllocationCallbacks,
    out: *mut vk::Device,
) -> vk::Result {
    // SAFETY: `info` is valid and has the loader's link, `out` is read only after it was written,
    // and `vkCreateDevice` has that type.
    let work = || unsafe {
        let info = &*info;
        let instance = INSTANCES.get(DispatchKey::of(physical)).ok_or(FAILED)?;
        let link = loader::take_link(info.p_next, vk::StructureType::LOADER_DEVICE_CREATE_INFO);
        let link = link.ok_or(FAILED)?;
        let next_proc_addr = link.get_device_proc_addr.ok_or(FAILED)?;
        let next =
            (link.get_instance_proc_addr)(instance.next.handle(), c"vkCreateDevice".as_ptr());
        let next = mem::transmute::<vk::PFN_vkVoidFunction, Option<vk::PFN_vkCreateDevice>>(next);
        let next = next.ok_or(FAILED)?;
        let create = |info: &vk::DeviceCreateInfo| {
            next(physical, info, allocator, out).result().map(|()| *out)
        };

        let names = vulkan::names(info.pp_enabled_extension_names, info.enabled_extension_count);
        let wants_extension = names.contains(&ferry_ext::NAME)
            || (instance.request.is_forced && instance.offers_extension(physical));
        let mode = if wants_extension {
            let device =
                enable(&instance, physical, info, allocator.as_ref(), create, next_proc_addr);
            DeviceMode::Enabled(Arc::new(device?))
        } else if instance.request.is_disabled {
            create(info).map(|_| DeviceMode::Disabled)?
        } else {
            let guard = Guard::new(instance.clone(), physical, create(info)?, next_proc_addr);
            DeviceMode::Guarded(Arc::new(guard))
        };
        DEVICES.insert(DispatchKey::of(*out), DeviceEntry { next_proc_addr, instance, mode });
        Ok(vk::Result::SUCCESS)
    };
    contain(work).unwrap_or(Err(FAILED)).unwrap_or_else(|error| error)
}

/// Creates a device that has the extension.
unsafe fn enable(
    instance: &Arc<Instance>,
    physical: vk::PhysicalDevice,
    info: &vk::DeviceCreateInfo,
    allocator: Option<&vk::AllocationCallbacks>,
    create: impl FnOnce(&vk::DeviceCreateInfo) -> VkResult<vk::Device>,
    next_proc_addr: vk::PFN_vkGetDeviceProcAddr,
) -> VkResult<Device> {
    let reporter = Reporter::new(instance.clone());
    // SAFETY: the physical device belongs to the instance, and the create info is valid.
    let mut request = unsafe {
        if !instance.offers_extension(physical) {
            instance.version_problem(physical).inspect(|problem| reporter.error(problem));
            return Err(vk::Result::ERROR_EXTENSION_NOT_PRESENT);
        }
        DeviceRequest::new(instance, physical, info)?
    };
    // Other bindings than the user meant would fail every pipeline, or draw the wrong thing.
    let default_bindings = environment::default_bindings()
        .map_err(|cause| Failure::from(cause).report(&reporter, FAILED))?;
    let mut flags = request.chain.take::<DeviceDxilCreateInfo>().unwrap_or_default().flags;
    if !environment::allows_automatic_features() {
        flags |= ferry_ext::DeviceDxilCreateFlags::NO_AUTOMATIC_FEATURES;
    }
    let heaps = request.chain.take::<DeviceDxilHeapCreateInfo>();
    let lowered = request.chain.take::<DeviceDxilLimits>().unwrap_or_default();
    let mut wanted_checks = environment::checks();
    checks::prepare(&mut request, &mut wanted_checks, &reporter);
    let capabilities = features::complete(&mut request, flags, heaps.map(|it| it.flags), &lowered);
    let handle = request.with_info(create).inspect_err(|code| {
        if !request.auto_enabled.is_empty() {
            reporter.warn_once(format!(
                "vkCreateDevice gave {code:?} with the features that Ferry turns on; if a capture \
                 layer does not know them, set FERRY_AUTOMATIC_FEATURES=0"
            ));
        }
    })?;
    tracing::info!(target: "ferry", "turned on {:?}", request.auto_enabled);

    if callers::validation_is_above() {
        reporter.warn_once(callers::VALIDATION_IS_ABOVE);
    }
    if !request.out_of_reach.is_empty() {
        reporter.warn_once(format!(
            "a structure that Ferry does not know comes before the device's features; put it last, \
             or turn these on yourself: {}",
            request.out_of_reach.join(", ")
        ));
    }
    if capabilities.forbids_device_scope {
        reporter.warn_once(
            "vulkanMemoryModel is on without vulkanMemoryModelDeviceScope, which translated \
             atomics and barriers need; turn it on too",
        );
    }
    if capabilities.forbids_own_robustness {
        reporter.warn_once(
            "the heaps need update-after-bind descriptors, which this device cannot combine with \
             robust access in a VkPipelineRobustnessCreateInfo of your own; enable \
             robustBufferAccess instead, and the heaps will do without them",
        );
    }
    // SAFETY: the device was just created, and nothing else has it yet.
    let descriptors = unsafe {
        let is_checked = !wanted_checks.is_empty();
        let load = move |name: &CStr| {
            let watcher = super::checks::hook_for_layer(name).filter(|_| is_checked);
            watcher
                .or_else(|| next_proc_addr(handle, name.as_ptr()))
                .map_or(ptr::null(), |command| command as _)
        };
        let below = move || ash::Device::load_with(load, handle);
        DescriptorDevice::new(
            NextDevice::new(Box::new(below)),
            &capabilities,
            heaps.as_ref(),
            allocator,
        )
        .map_err(|failure| {
            below().destroy_device(allocator);
            failure.report(&reporter, FAILED)
        })?
    };
    let adds_maintenance8 = request.auto_enabled.iter().any(|name| **name == *c"maintenance8");
    // SAFETY: the device was just created, and the command has this type.
    let structure_address = unsafe {
        let command =
            next_proc_addr(handle, c"vkGetAccelerationStructureDeviceAddressKHR".as_ptr());
        mem::transmute::<
            vk::PFN_vkVoidFunction,
            Option<vk::PFN_vkGetAccelerationStructureDeviceAddressKHR>,
        >(command)
    };
    let memory = HostMemory { instance: instance.clone(), physical };
    // SAFETY: the device was just created, from a valid create info.
    let checks = (!wanted_checks.is_empty()).then(|| unsafe {
        let has_heaps = DescriptorHeaps::are_available(&descriptors);
        let next = checks::Next::load(|name| {
            let command = super::intercepted::extension_hook(name, has_heaps)
                .or_else(|| next_proc_addr(handle, name.as_ptr()));
            command.map_or(ptr::null(), |command| command as _)
        });
        let queues = vulkan::slice(info.p_queue_create_infos, info.queue_create_info_count as _);
        let types = instance.next.get_physical_device_memory_properties(physical);
        Checks::new(
            wanted_checks,
            next,
            types,
            queues.iter().map(|it| it.queue_family_index).collect(),
        )
    });
    Ok(Device {
        checks,
        heaps: DescriptorHeaps::new(memory, structure_address),
        blits: adds_maintenance8.then(|| Blits::new(instance.clone(), physical)),
        handle,
        // SAFETY: the device was just created.
        next: unsafe { Next::load(handle, next_proc_addr) },
        capabilities,
        auto_enabled: request.auto_enabled,
        reporter,
        wants_debug_info: environment::wants_debug_info(),
        workarounds: environment::workarounds(),
        cache: device::shared_cache(),
        modules: Default::default(),
        interfaces: Default::default(),
        searched: Default::default(),
        identifiers: Default::default(),
        bindings: Bindings::new(descriptors),
        layouts: Default::default(),
        names: Default::default(),
        default_bindings,
        reflections: Default::default(),
        spreading: Spreading::new(instance.clone(), allocator.is_some()),
        render_passes: Default::default(),
    })
}

pub unsafe extern "system" fn destroy(
    handle: vk::Device,
    allocator: *const vk::AllocationCallbacks,
) {
    // SAFETY: the handle is null or an idle device, the allocator is the one that made it, and
    // `vkDestroyDevice` has that type.
    contain(|| unsafe {
        let entry = DEVICES.remove(DispatchKey::of(handle))?;
        if let DeviceMode::Enabled(device) = &entry.mode {
            if DescriptorHeaps::are_available(&device.bindings.device) {
                super::command_buffer::release(device, None);
            }
            device
                .checks
                .iter()
                .for_each(|it| it.finish(&device.bindings.device, &device.reporter));
            device.bindings.device.release(allocator.as_ref());
        }
        let next = (entry.next_proc_addr)(handle, c"vkDestroyDevice".as_ptr());
        let next = mem::transmute::<vk::PFN_vkVoidFunction, Option<vk::PFN_vkDestroyDevice>>(next);
        next.map(|destroy| destroy(handle, allocator))
    });
}
