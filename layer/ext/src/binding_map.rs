//! The explicit table from registers to Vulkan.

use std::ffi::c_void;

use ash::vk;

use crate::{DxilHeapLayout, DxilSlot};

/// `VK_DXIL_UNBOUNDED_FERRY`: the count of a range that has no end.
pub const UNBOUNDED: u32 = u32::MAX;

enumeration! {
    /// `VkDxilRegisterClassFERRY`: a register's letter, numbered as `D3D12_DESCRIPTOR_RANGE_TYPE`.
    DxilRegisterClass {
        /// `t`
        SRV = 0,
        /// `u`
        UAV = 1,
        /// `b`
        CBV = 2,
        /// `s`
        SAMPLER = 3,
    }
}

enumeration! {
    /// `VkDxilRootStorageFERRY`: where a root argument is kept.
    DxilRootStorage {
        /// There is no argument.
        NONE = 0,
        /// In the push constants.
        PUSH_CONSTANTS = 1,
        /// In the buffer for the arguments that are not push constants.
        SPILLED = 2,
        /// In a ray-tracing shader's record, counted from the end of the group handle.
        SHADER_RECORD = 3,
    }
}

/// `VkDxilRootDataFERRY`: the place of a root argument.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DxilRootData {
    /// What holds it.
    pub storage: DxilRootStorage,
    /// Its offset there in bytes, a multiple of four.
    pub offset: u32,
}

enumeration! {
    /// `VkDxilSourceTypeFERRY`: how a shader finds a resource.
    DxilSourceType {
        /// A binding for each resource or array, from `slot`.
        DESCRIPTOR = 0,
        /// Consecutive descriptors of a heap. The argument, if any, is a 32-bit index.
        TABLE = 1,
        /// The argument is the values of one constant buffer.
        CONSTANTS = 2,
        /// The argument is the 64-bit device address of one buffer or acceleration structure.
        ADDRESS = 3,
    }
}

/// `VkDxilSourceFERRY`: where a shader finds a resource. Members that its type does not use are
/// zero.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DxilSource {
    /// How it is found.
    pub source_type: DxilSourceType,
    /// Descriptors: the binding of the first register.
    pub slot: DxilSlot,
    /// Descriptors: whether there is a `counter_slot`.
    pub has_counter: vk::Bool32,
    /// Descriptors: the binding of the first register's counter.
    pub counter_slot: DxilSlot,
    /// All others: where the root argument is.
    pub data: DxilRootData,
    /// Tables: the argument is shifted right by this many bits, in case it counts bytes.
    pub table_shift: u32,
    /// Tables: the index of the first register, to which the argument is added.
    pub table_offset: u32,
    /// Constants: how many 32-bit values there are.
    pub constant_count: u32,
}

/// `VkDxilBindingRuleFERRY`: places a range of registers.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DxilBindingRule {
    /// The registers' letter.
    pub register_class: DxilRegisterClass,
    /// Their space.
    pub space: u32,
    /// The first register.
    pub first_register: u32,
    /// How many there are, or `VK_DXIL_UNBOUNDED_FERRY`.
    pub register_count: u32,
    /// The stages that see them. Empty is all.
    pub stages: vk::ShaderStageFlags,
    /// Where they are.
    pub source: DxilSource,
}

enumeration! {
    /// `VkDxilSpillTypeFERRY`: how a shader finds the root arguments that are not push constants.
    DxilSpillType {
        /// There are none.
        NONE = 0,
        /// A 64-bit device address in the push constants points to them.
        ADDRESS = 1,
        /// They are a uniform buffer or an inline uniform block.
        UNIFORM_BUFFER = 2,
    }
}

tagged! {
    /// `VkShaderDxilBindingMapFERRY`: an explicit table from registers to Vulkan.
    ShaderDxilBindingMap = 2046000008, *const c_void {
        /// The length of `p_rules`.
        pub rule_count: u32,
        /// The first rule that covers a resource places it.
        pub p_rules: *const DxilBindingRule,
        /// A resource that no rule covers is an error. Otherwise the register shifts place it.
        pub complete: vk::Bool32,
        /// Where spilled root arguments are.
        pub spill_type: DxilSpillType,
        /// The offset of their address in the push constants.
        pub spill_address_offset: u32,
        /// Or their binding.
        pub spill_slot: DxilSlot,
        /// The heaps, or null for the device's.
        pub p_heap_layout: *const DxilHeapLayout,
    }
}
extends_shaders!(ShaderDxilBindingMap);

impl<'a> ShaderDxilBindingMap<'a> {
    setters!(complete: vk::Bool32, spill_type: DxilSpillType, spill_address_offset: u32);
    setters!(spill_slot: DxilSlot);
    array_setter!(rules: DxilBindingRule = rule_count, p_rules);

    /// Sets `p_heap_layout`.
    #[must_use]
    pub fn heap_layout(self, layout: &'a DxilHeapLayout) -> Self {
        Self { p_heap_layout: layout, ..self }
    }
}
