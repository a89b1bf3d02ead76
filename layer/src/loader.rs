//! The loader's interface to layers, from `vk_layer.h`.

use std::collections::BTreeMap;
use std::ffi::c_void;

use ash::vk;
use parking_lot::RwLock;

pub const INTERFACE_VERSION: u32 = 2;
const LAYER_LINK_INFO: i32 = 0;

/// `VkNegotiateLayerInterface`
#[repr(C)]
pub struct Interface {
    pub s_type: i32,
    pub p_next: *mut c_void,
    pub version: u32,
    pub get_instance_proc_addr: Option<vk::PFN_vkGetInstanceProcAddr>,
    pub get_device_proc_addr: Option<vk::PFN_vkGetDeviceProcAddr>,
    pub get_physical_device_proc_addr: vk::PFN_vkVoidFunction,
}

/// `VkLayerDeviceCreateInfo`, and the start of `VkLayerInstanceCreateInfo`.
#[repr(C)]
pub struct LayerCreateInfo {
    pub s_type: vk::StructureType,
    pub p_next: *mut LayerCreateInfo,
    pub function: i32,
    pub link: *const Link,
}

/// `VkLayerDeviceLink` and `VkLayerInstanceLink`: the way to the next layer.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Link {
    pub next: *const Link,
    pub get_instance_proc_addr: vk::PFN_vkGetInstanceProcAddr,
    /// An instance's link has another function here.
    pub get_device_proc_addr: Option<vk::PFN_vkGetDeviceProcAddr>,
}

/// Takes this layer's link from a create info's chain, and leaves the next layer's in its place.
pub unsafe fn take_link(chain: *const c_void, s_type: vk::StructureType) -> Option<Link> {
    let mut node = chain.cast::<LayerCreateInfo>().cast_mut();
    // SAFETY: only the loader's node is read past its header, and layers are meant to write to it.
    unsafe {
        while !node.is_null() {
            if (*node).s_type == s_type && (*node).function == LAYER_LINK_INFO {
                let link = *(*node).link.as_ref()?;
                (*node).link = link.next;
                return Some(link);
            }
            node = (*node).p_next;
        }
    }
    None
}

/// The address of a dispatchable handle's table. An instance shares it with its physical devices.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct DispatchKey(usize);

impl DispatchKey {
    pub unsafe fn of(handle: impl vk::Handle) -> Self {
        // SAFETY: a dispatchable handle is null, or points to a pointer to its table.
        Self(unsafe { (handle.as_raw() as *const usize).as_ref() }.map_or(0, |&table| table))
    }
}

/// What the layer keeps for each instance, or for each device.
pub struct Table<T>(RwLock<BTreeMap<DispatchKey, T>>);

impl<T: Clone> Table<T> {
    pub const fn new() -> Self {
        Self(RwLock::new(BTreeMap::new()))
    }

    pub fn insert(&self, key: DispatchKey, value: T) {
        self.0.write().insert(key, value);
    }

    pub fn get(&self, key: DispatchKey) -> Option<T> {
        self.0.read().get(&key).cloned()
    }

    pub fn any(&self, test: impl FnMut(&T) -> bool) -> bool {
        self.0.read().values().any(test)
    }

    pub fn remove(&self, key: DispatchKey) -> Option<T> {
        self.0.write().remove(&key)
    }
}
