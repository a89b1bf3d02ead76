//! `pNext` chains that can be edited without writing to the application's memory.

use std::ffi::c_void;
use std::marker::PhantomData;
use std::{iter, ptr};

use ash::vk::{self, StructureType, TaggedStructure};
use ferry_ext::ShaderDxilWorkarounds;
use ferry_ext::{DeviceDxilCreateInfo, DeviceDxilHeapCreateInfo, DeviceDxilLimits};
use ferry_ext::{ShaderDxilBindingMap, ShaderDxilCreateInfo, ShaderDxilLibraries};
use ferry_ext::{ShaderDxilOptions, ShaderDxilPipelineState, ShaderDxilRootSignatureInfo};
use ferry_interop::{Field, registry};

use crate::loader::LayerCreateInfo;

type Header = vk::BaseInStructure<'static>;

/// A structure that can be put into a chain whatever its members hold.
///
/// # Safety
/// It has no pointer but `pNext`.
pub unsafe trait PlainData: TaggedStructure + Copy {}

// SAFETY: after the header it has only booleans.
unsafe impl PlainData for vk::PhysicalDeviceFeatures2<'_> {}
// SAFETY: after the header it has only flags.
unsafe impl PlainData for vk::PipelineCreateFlags2CreateInfoKHR<'_> {}
// SAFETY: after the header it has only flags and a boolean.
unsafe impl PlainData for vk::PipelineRasterizationDepthClipStateCreateInfoEXT<'_> {}
// SAFETY: after the header it has only enums.
unsafe impl PlainData for vk::PipelineRobustnessCreateInfoEXT<'_> {}
// SAFETY: after the header it has only a number.
unsafe impl PlainData for vk::PipelineShaderStageRequiredSubgroupSizeCreateInfo<'_> {}

/// Copies of the nodes up to the last one that changed, then the rest of the original chain.
///
/// A node of unknown type has an unknown size, so nothing behind one can be edited or removed.
///
/// Every node is of the type that its `sType` names, and is valid with all that it points to. No
/// safe method can change that.
pub struct Chain<'a> {
    /// Each node has its own allocation, so moving the chain leaves its pointers valid.
    copies: Vec<Vec<u64>>,
    rest: *const Header,
    original: PhantomData<&'a Header>,
}

impl<'a> Chain<'a> {
    /// `first` is null, or starts a chain that is valid for `'a`.
    pub unsafe fn new(first: *const c_void) -> Self {
        Self { copies: Vec::new(), rest: first.cast(), original: PhantomData }
    }

    /// A chain with the same nodes, whose edits leave this one alone.
    pub fn fork(&self) -> Chain<'_> {
        // SAFETY: the borrow keeps this chain alive and unchanged.
        unsafe { Chain::new(self.first()) }
    }

    /// The value for `pNext`. It is valid until the chain is edited or dropped.
    pub fn first(&self) -> *const c_void {
        self.copies.first().map_or(self.rest.cast(), |copy| copy.as_ptr().cast())
    }

    pub fn contains(&self, s_type: StructureType) -> bool {
        self.node(s_type).is_some()
    }

    pub fn find<T: TaggedStructure + Copy>(&self) -> Option<T> {
        // SAFETY: a node is of the type that its tag names.
        self.node(T::STRUCTURE_TYPE).map(|node| unsafe { node.cast::<T>().read() })
    }

    /// Puts a node at the front. Its own `sType` and `pNext` are ignored.
    pub fn push<T: PlainData>(&mut self, node: T) {
        // SAFETY: `node` has that size.
        let copy = unsafe { copy_node(ptr::from_ref(&node).cast(), size_of::<T>()) };
        self.insert(T::STRUCTURE_TYPE, copy);
    }

    /// Changes a node's members, other than `sType` and `pNext`. False if it is absent or out of
    /// reach.
    pub fn edit<T: PlainData>(&mut self, change: impl FnOnce(&mut T)) -> bool {
        // SAFETY: `T` has no pointer to change.
        unsafe { self.edit_pointers(change) }
    }

    /// Like [`edit`](Self::edit), for a structure with pointers.
    ///
    /// # Safety
    /// What `change` makes the node point to is valid for as long as the chain is used.
    pub unsafe fn edit_pointers<T: TaggedStructure + Copy>(
        &mut self,
        change: impl FnOnce(&mut T),
    ) -> bool {
        let (Some(mut node), Some(copy)) = (self.find(), self.own(T::STRUCTURE_TYPE)) else {
            return false;
        };
        change(&mut node);
        // SAFETY: the copy is a whole, aligned `T`, which starts with a header.
        unsafe {
            let header = copy.cast::<Header>().read();
            copy.cast::<T>().write(node);
            copy.cast::<Header>().write(header);
        }
        true
    }

    /// Whether there is a node of this type, and no unknown one before it.
    pub fn can_edit(&self, s_type: StructureType) -> bool {
        self.fork().own(s_type).is_some()
    }

    /// Returns a node, and takes it out unless it is out of reach.
    pub fn take<T: TaggedStructure + Copy>(&mut self) -> Option<T> {
        let node = self.find()?;
        if let Some(copy) = self.own(T::STRUCTURE_TYPE) {
            self.copies.retain(|other| other.as_ptr() != copy);
            self.relink();
        }
        Some(node)
    }

    /// The value of a feature, if its structure is in the chain.
    pub fn feature(&self, field: Field) -> Option<bool> {
        // SAFETY: the registry places the field inside a structure of this type.
        self.node(field.s_type())
            .map(|node| unsafe { *node.byte_add(field.offset()).cast::<vk::Bool32>() } != vk::FALSE)
    }

    /// Sets a feature, adding its structure if that is absent. False if it is out of reach.
    pub fn set_feature(&mut self, field: Field) -> bool {
        self.include(field.s_type());
        // SAFETY: the registry places the field inside a structure of this type.
        self.own(field.s_type())
            .map(|copy| unsafe { *copy.byte_add(field.offset()).cast::<vk::Bool32>() = vk::TRUE })
            .is_some()
    }

    /// Puts a zeroed node at the front, unless there is one of this type.
    fn include(&mut self, s_type: StructureType) {
        if let (false, Some(size)) = (self.contains(s_type), size_of_type(s_type)) {
            self.insert(s_type, vec![0; size.div_ceil(8)]);
        }
    }

    fn insert(&mut self, s_type: StructureType, mut node: Vec<u64>) {
        // SAFETY: every node starts with a header.
        unsafe { (*node.as_mut_ptr().cast::<Header>()).s_type = s_type };
        self.copies.insert(0, node);
        self.relink();
    }

    fn node(&self, s_type: StructureType) -> Option<*const Header> {
        // SAFETY: every link is null or leads to a node.
        let header = |node: *const Header| unsafe { node.as_ref() }.copied();
        iter::successors(Some(self.first().cast()), |&node| Some(header(node)?.p_next))
            .find(|&node| header(node).is_some_and(|header| header.s_type == s_type))
    }

    /// Copies the chain as far as the node of this type, and returns that node's copy.
    fn own(&mut self, s_type: StructureType) -> Option<*mut u64> {
        loop {
            let node = self.node(s_type)?.cast();
            if let Some(copy) = self.copies.iter_mut().find(|copy| copy.as_ptr() == node) {
                return Some(copy.as_mut_ptr());
            }
            // SAFETY: the node lies in the rest, so that starts with a node of the size it names.
            unsafe {
                let header = *self.rest;
                self.copies.push(copy_node(self.rest.cast(), size_of_type(header.s_type)?));
                self.rest = header.p_next;
            }
            self.relink();
        }
    }

    fn relink(&mut self) {
        let mut next = self.rest;
        for copy in self.copies.iter_mut().rev() {
            let header = copy.as_mut_ptr().cast::<Header>();
            // SAFETY: every node starts with a header.
            unsafe { (*header).p_next = next };
            next = header;
        }
    }
}

unsafe fn copy_node(node: *const u8, size: usize) -> Vec<u64> {
    let mut copy = vec![0_u64; size.div_ceil(8)];
    // SAFETY: both are at least `size` bytes long.
    unsafe { node.copy_to_nonoverlapping(copy.as_mut_ptr().cast(), size) };
    copy
}

fn size_of_type(s_type: StructureType) -> Option<usize> {
    Some(match s_type {
        StructureType::LOADER_DEVICE_CREATE_INFO => size_of::<LayerCreateInfo>(),
        DeviceDxilCreateInfo::STRUCTURE_TYPE => size_of::<DeviceDxilCreateInfo>(),
        ShaderDxilCreateInfo::STRUCTURE_TYPE => size_of::<ShaderDxilCreateInfo>(),
        ShaderDxilPipelineState::STRUCTURE_TYPE => size_of::<ShaderDxilPipelineState>(),
        DeviceDxilHeapCreateInfo::STRUCTURE_TYPE => size_of::<DeviceDxilHeapCreateInfo>(),
        DeviceDxilLimits::STRUCTURE_TYPE => size_of::<DeviceDxilLimits>(),
        ShaderDxilBindingMap::STRUCTURE_TYPE => size_of::<ShaderDxilBindingMap>(),
        ShaderDxilOptions::STRUCTURE_TYPE => size_of::<ShaderDxilOptions>(),
        ShaderDxilWorkarounds::STRUCTURE_TYPE => size_of::<ShaderDxilWorkarounds>(),
        ShaderDxilLibraries::STRUCTURE_TYPE => size_of::<ShaderDxilLibraries>(),
        ShaderDxilRootSignatureInfo::STRUCTURE_TYPE => size_of::<ShaderDxilRootSignatureInfo>(),
        _ => {
            let row = registry::SIZES.binary_search_by_key(&s_type.as_raw(), |row| row.0).ok()?;
            registry::SIZES[row].1.into()
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    type Size<'a> = vk::PipelineShaderStageRequiredSubgroupSizeCreateInfo<'a>;
    type Flags<'a> = vk::PipelineCreateFlags2CreateInfoKHR<'a>;

    #[test]
    fn no_safe_method_changes_a_header() {
        let wrong = StructureType::PHYSICAL_DEVICE_FEATURES_2;
        // SAFETY: null is an empty chain.
        let mut chain = unsafe { Chain::new(ptr::null()) };
        chain.push(Flags { s_type: wrong, ..Flags::default() });
        chain.push(Size::default());
        assert!(chain.edit(|size: &mut Size| {
            (size.s_type, size.p_next, size.required_subgroup_size) = (wrong, ptr::null_mut(), 8);
        }));
        assert_eq!(chain.find::<Size>().unwrap().required_subgroup_size, 8);
        assert!(chain.contains(Flags::STRUCTURE_TYPE) && !chain.contains(wrong));
    }
}
