//! The explicit table from registers to Vulkan. Root signatures fill it too.

use crate::{ResourceClass, Stages};

/// Where registers and the descriptor heaps live, where that is not the default.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct BindingMap {
    /// The first rule that covers a resource places it.
    pub rules: Vec<BindingRule>,
    /// A resource that no rule covers is an error. Otherwise the register shifts place it.
    pub is_complete: bool,
    /// Where [`RootData::Spilled`] is.
    pub spill: Option<Spill>,
    /// `None` is [`Heaps::mutable`] if the target has mutable descriptors, else [`Heaps::typed`].
    pub heaps: Option<Heaps>,
}

/// Places a range of registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct BindingRule {
    /// The registers' letter.
    pub class: ResourceClass,
    /// Their space.
    pub space: u32,
    /// The first register.
    pub first: u32,
    /// How many there are. `None` is all from the first.
    pub count: Option<u32>,
    /// The stages that see them.
    pub stages: Stages,
    /// Where they are.
    pub source: Source,
}

impl BindingRule {
    /// A rule for all stages.
    pub fn new(
        class: ResourceClass,
        space: u32,
        first: u32,
        count: Option<u32>,
        source: Source,
    ) -> Self {
        Self { class, space, first, count, stages: Stages::ALL, source }
    }

    /// The register after the last.
    pub(crate) fn end(&self) -> u64 {
        self.count.map_or(1 << 32, |count| u64::from(self.first) + u64::from(count))
    }
}

/// Where a shader finds a resource.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Source {
    /// A binding for each resource: one that starts `n` registers into the rule is `n` bindings
    /// past the slot. An array takes one binding.
    Descriptor {
        /// The binding of the rule's first register.
        slot: Slot,
        /// That of its counter, a storage buffer. Without one, a counter is an error.
        counter: Option<Slot>,
    },
    /// Consecutive descriptors of a heap.
    Table {
        /// A word to add to the index: where the table starts in the heap.
        start: Option<RootData>,
        /// That word is first shifted right by this many bits, in case it counts bytes.
        start_shift: u32,
        /// The index of the rule's first register.
        offset: u32,
    },
    /// The values of one constant buffer. Past them it reads zero.
    Constants {
        /// The first value.
        data: RootData,
        /// How many 32-bit values there are.
        words: u32,
    },
    /// The 64-bit device address of one constant, raw or structured buffer, or of an acceleration
    /// structure. Accesses are not checked against any bounds.
    Address(RootData),
}

impl Source {
    /// That of `ResourceDescriptorHeap` and `SamplerDescriptorHeap`.
    pub(crate) const HEAP: Self = Self::Table { start: None, start_shift: 0, offset: 0 };
}

/// A binding of a descriptor set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Slot {
    /// The descriptor set.
    pub set: u32,
    /// The binding number within it.
    pub binding: u32,
}

/// The place of a root argument: an offset in bytes, which is a multiple of four.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RootData {
    /// In the push constants.
    Push(u32),
    /// In the buffer that [`BindingMap::spill`] names.
    Spilled(u32),
    /// In a ray-tracing shader's record, counted from the end of the group handle.
    ShaderRecord(u32),
}

impl RootData {
    pub(crate) fn offset(self) -> u32 {
        let (Self::Push(offset) | Self::Spilled(offset) | Self::ShaderRecord(offset)) = self;
        offset
    }
}

/// The buffer that holds root arguments which are not push constants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Spill {
    /// Its 64-bit device address is in the push constants, at this offset in bytes.
    Address(u32),
    /// It is a uniform buffer or an inline uniform block.
    UniformBuffer(Slot),
}

/// The arrays behind descriptor tables, `ResourceDescriptorHeap` and `SamplerDescriptorHeap`.
///
/// All but the samplers share one index. Types that name the same slot need mutable descriptors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Heaps {
    /// Textures.
    pub sampled_images: Slot,
    /// Writable textures.
    pub storage_images: Slot,
    /// Typed buffers.
    pub uniform_texel_buffers: Slot,
    /// Writable typed buffers.
    pub storage_texel_buffers: Slot,
    /// Raw and structured buffers.
    pub storage_buffers: Slot,
    /// Constant buffers.
    pub uniform_buffers: Slot,
    /// Acceleration structures.
    pub acceleration_structures: Slot,
    /// Samplers.
    pub samplers: Slot,
    /// The counters of structured buffers.
    pub counters: Slot,
    /// What `counters` holds.
    pub counter_form: CounterForm,
    /// `acceleration_structures` is one storage buffer, with a 64-bit address for each index.
    pub acceleration_structures_by_address: bool,
    /// Constant buffers are among the `storage_buffers`.
    pub constant_buffers_as_storage: bool,
    /// Raw and structured buffers are `R32_UINT` texel buffers, and have no 16-bit accesses.
    pub raw_buffers_as_texels: bool,
    /// A storage buffer with two words for each index: the bytes from the start of a raw or
    /// structured buffer's descriptor to the start of its view, and the bytes in the view.
    pub buffer_ranges: Option<Slot>,
    /// A bounds check: any larger index into the resource heap is replaced by this one.
    pub last_resource: Option<u32>,
    /// The same for the sampler heap.
    pub last_sampler: Option<u32>,
}

/// How a heap holds counters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CounterForm {
    /// An array of storage buffers.
    StorageBuffers,
    /// An array of `R32_UINT` storage texel buffers.
    TexelBuffers,
    /// One storage buffer, with a 64-bit address for each index. At 0, a counter reads zero.
    Addresses,
}

impl Heaps {
    /// The default heaps of a device with mutable descriptors. In set 1, counters are at binding
    /// 5000 and resources at 5001. Samplers are in set 2, at 5000.
    pub const fn mutable() -> Self {
        Self::in_set_1([5001; 7])
    }

    /// The default heaps of other devices: as [`mutable`](Self::mutable), with an array for each
    /// type of resource from binding 5010.
    pub const fn typed() -> Self {
        Self::in_set_1([5010, 5011, 5012, 5013, 5014, 5015, 5016])
    }

    const fn in_set_1(bindings: [u32; 7]) -> Self {
        Self {
            sampled_images: Slot { set: 1, binding: bindings[0] },
            storage_images: Slot { set: 1, binding: bindings[1] },
            uniform_texel_buffers: Slot { set: 1, binding: bindings[2] },
            storage_texel_buffers: Slot { set: 1, binding: bindings[3] },
            storage_buffers: Slot { set: 1, binding: bindings[4] },
            uniform_buffers: Slot { set: 1, binding: bindings[5] },
            acceleration_structures: Slot { set: 1, binding: bindings[6] },
            samplers: Slot { set: 2, binding: 5000 },
            counters: Slot { set: 1, binding: 5000 },
            counter_form: CounterForm::StorageBuffers,
            acceleration_structures_by_address: false,
            constant_buffers_as_storage: false,
            raw_buffers_as_texels: false,
            buffer_ranges: None,
            last_resource: None,
            last_sampler: None,
        }
    }
}
