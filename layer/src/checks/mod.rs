//! `FERRY_CHECK`: what checked shaders need from the host, with no change to the program.

mod descriptors;
mod memory;
mod races;
mod reports;
mod views;

use std::collections::BTreeMap;
use std::ffi::{CStr, c_void};

use ash::vk;
use ferry_interop::Switch;
use ferry_translator::{Check, Feature, ReportLayout, Slot};
use parking_lot::Mutex;

use crate::bindings::DescriptorDevice;
use crate::failure::Failure;
use crate::features::DeviceRequest;
use crate::layouts::{Layouts, PipelineLayout};
use crate::report::Reporter;
use descriptors::Descriptors;
pub use descriptors::Start;
use memory::Memory;
use races::Races;
use reports::{Reports, Table};
use views::Views;

pub struct Checks {
    pub wanted: Vec<Check>,
    /// Where the commands that the checks watch go on to.
    pub next: Next,
    memory: Memory,
    reports: Mutex<Reports>,
    pub descriptors: Mutex<Descriptors>,
    pub views: Views,
    pub races: Races,
}

pub struct Next {
    pub v1_0: ash::DeviceFnV1_0,
    pub v1_1: ash::DeviceFnV1_1,
    pub v1_2: ash::DeviceFnV1_2,
    pub v1_3: ash::DeviceFnV1_3,
    pub swapchain: ash::khr::swapchain::DeviceFn,
}

impl Next {
    pub fn load(load: impl Fn(&CStr) -> *const c_void + Copy) -> Self {
        Self {
            v1_0: ash::DeviceFnV1_0::load(load),
            v1_1: ash::DeviceFnV1_1::load(load),
            v1_2: ash::DeviceFnV1_2::load(load),
            v1_3: ash::DeviceFnV1_3::load(load),
            swapchain: ash::khr::swapchain::DeviceFn::load(load),
        }
    }
}

/// Turns on what checks need. Without it, a device gets none.
pub fn prepare(request: &mut DeviceRequest, wanted: &mut Vec<Check>, reporter: &Reporter) {
    let addresses = Switch::named(Feature::BufferDeviceAddress.name());
    if !wanted.is_empty() && !request.has_extension(vk::EXT_BUFFER_DEVICE_ADDRESS_NAME) {
        request.turn_on(&addresses);
    }
    if !wanted.is_empty() && !request.is_on(&addresses) {
        reporter.warn_once("FERRY_CHECK is ignored: bufferDeviceAddress cannot be turned on");
        wanted.clear();
    }
    // Any stage may write a finding, also where the program has asked for no automatic features.
    if !wanted.is_empty() {
        for stores in [Feature::VertexPipelineStoresAndAtomics, Feature::FragmentStoresAndAtomics] {
            request.turn_on(&Switch::named(stores.name()));
        }
    }
}

impl Checks {
    /// `families` are those of the device's queues.
    pub fn new(
        wanted: Vec<Check>,
        next: Next,
        types: vk::PhysicalDeviceMemoryProperties,
        families: Vec<u32>,
    ) -> Self {
        let (reports, descriptors, views, races) = Default::default();
        Self {
            wanted,
            next,
            memory: Memory::new(types, families),
            reports,
            descriptors,
            views,
            races,
        }
    }

    /// The module with the address of its report, or `None` if nothing in it is checked. Each of
    /// its messages starts with `title`.
    pub fn attach(
        &self,
        device: &DescriptorDevice,
        words: &[u32],
        layout: Option<&PipelineLayout>,
        title: impl FnOnce() -> String,
    ) -> Result<Option<Vec<u32>>, Failure> {
        let Some(report) = ReportLayout::of(words) else { return Ok(None) };
        let allocate = |bytes| self.memory.allocate(&device.next, bytes).map_err(Failure::Driver);
        let tables = report.tables().map(|(record, slot)| {
            let (count, is_watched) = size_of_binding(device, layout, slot);
            let address = match is_watched && count > 0 {
                true => self.descriptors.lock().table(slot.binding, count, allocate)?,
                false => 0,
            };
            Ok(Table { record, address, count })
        });
        let tables = tables.collect::<Result<_, Failure>>()?;
        let wants_races = self.wanted.iter().any(|it| matches!(it, Check::All | Check::Races));
        let races = if wants_races { self.races.table(allocate)? } else { 0 };
        self.reports.lock().attach(words, report, (tables, races), title, allocate).map(Some)
    }

    /// Sends what shaders have found since the last time.
    pub fn collect(&self, reporter: &Reporter) {
        let messages = self.reports.lock().take_new();
        messages.into_iter().for_each(|message| reporter.finding(message));
    }

    /// The size of each binding of a set layout, if its descriptors can be watched.
    pub fn sizes(
        device: &DescriptorDevice,
        layouts: &Layouts,
        handle: vk::DescriptorSetLayout,
    ) -> BTreeMap<u32, u32> {
        match layouts.sets.get(&handle) {
            Some(own) => own.counts(),
            None => device.heaps.iter().flat_map(|heaps| heaps.counts(handle)).collect(),
        }
    }

    /// # Safety
    /// This is called once, from `vkDestroyDevice`.
    pub unsafe fn finish(&self, device: &DescriptorDevice, reporter: &Reporter) {
        self.collect(reporter);
        self.reports.lock().log_totals();
        // SAFETY: the device is idle, and nothing calls into it again.
        unsafe { self.memory.release(&device.next) }
    }
}

/// Its descriptors, or 0 if that is not known; and whether the layer sees them being written.
fn size_of_binding(
    device: &DescriptorDevice,
    layout: Option<&PipelineLayout>,
    slot: Slot,
) -> (u32, bool) {
    match layout.and_then(|layout| layout.set(slot.set)) {
        Some(own) => own.size_of(slot.binding),
        None => device.heaps.as_ref().and_then(|heaps| heaps.size_of(slot)),
    }
    .unwrap_or_default()
}
