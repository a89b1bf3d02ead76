//! From a dispatchable handle to what the layer keeps for it.

use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;

use ash::vk;

use crate::device::Device;
use crate::failure::Failure;
use crate::guard::Guard;
use crate::instance::Instance;
use crate::loader::{DispatchKey, Table};

pub static INSTANCES: Table<Arc<Instance>> = Table::new();
pub static DEVICES: Table<DeviceEntry> = Table::new();

#[derive(Clone)]
pub struct DeviceEntry {
    pub next_proc_addr: vk::PFN_vkGetDeviceProcAddr,
    pub instance: Arc<Instance>,
    pub mode: DeviceMode,
}

#[derive(Clone)]
pub enum DeviceMode {
    Enabled(Arc<Device>),
    /// Without the extension, the layer only keeps DXIL from the driver.
    Guarded(Arc<Guard>),
    /// `FERRY_DISABLE`
    Disabled,
}

/// Keeps a panic from crossing into the caller: `None` if there was one.
pub fn contain<R>(work: impl FnOnce() -> R) -> Option<R> {
    panic::catch_unwind(AssertUnwindSafe(work)).ok()
}

pub unsafe fn enabled_device(handle: impl vk::Handle) -> Option<Arc<Device>> {
    // SAFETY: a live device or command buffer starts with the address of the device's table.
    match DEVICES.get(unsafe { DispatchKey::of(handle) })?.mode {
        DeviceMode::Enabled(device) => Some(device),
        _ => None,
    }
}

/// Runs a hook's work. `None` after a panic, or if the device lacks the extension.
pub unsafe fn try_on_device<R>(
    handle: impl vk::Handle,
    work: impl FnOnce(&Device) -> R,
) -> Option<R> {
    // SAFETY: the handle is a live device or command buffer.
    let device = unsafe { enabled_device(handle) }?;
    contain(|| work(&device))
}

/// Like [`try_on_device`], for a command that returns a result.
pub unsafe fn on_device(
    handle: impl vk::Handle,
    work: impl FnOnce(&Device) -> vk::Result,
) -> vk::Result {
    // SAFETY: the handle is a live device or command buffer.
    unsafe { try_on_device(handle, work) }.unwrap_or(vk::Result::ERROR_UNKNOWN)
}

/// Writes what a command made to its output, or reports why it made nothing.
pub unsafe fn deliver<T>(
    device: &Device,
    made: Result<T, Failure>,
    out: *mut T,
    on_invalid: vk::Result,
) -> vk::Result {
    // SAFETY: the command's output points to room for one `T`.
    let written = made.map(|value| unsafe { out.write(value) });
    written.map_or_else(
        |failure| failure.report(&device.reporter, on_invalid),
        |()| vk::Result::SUCCESS,
    )
}
