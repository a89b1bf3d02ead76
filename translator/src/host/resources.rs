//! What a host says about resources: it is asked where each one is.

use crate::{CounterForm, ResourceClass, ResourceKind, Slot, Source};

/// A resource that the host is asked about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HostResource {
    /// The letter of its register.
    pub class: ResourceClass,
    /// Its type in HLSL.
    pub kind: ResourceKind,
    /// `None` for one that the shader takes from a heap.
    pub declaration: Option<Declaration>,
    /// The stride of a structured buffer, or the size of a constant buffer, in bytes.
    pub size: u32,
    /// It is a structured buffer whose counter the shader may use.
    pub has_counter: bool,
}

/// The registers of a resource.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Declaration {
    /// Its place among the blob's declarations of the same class.
    pub index: u32,
    /// The register space.
    pub space: u32,
    /// The first register.
    pub first: u32,
    /// `None` if it is unbounded.
    pub count: Option<u32>,
}

/// Where a resource or its counter is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// That of its first register.
    pub source: Source,
    /// The array that a table is part of, or the buffer of addresses that stands for one.
    pub heap: Slot,
}

/// What Vulkan's descriptor is, where that is not what Direct3D's suggests.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ViewForm {
    /// As Direct3D's. A raw or structured buffer is a storage buffer.
    #[default]
    Native,
    /// A raw or structured buffer is an `R32_UINT` texel buffer.
    Texels,
    /// A constant buffer is a storage buffer.
    Storage,
    /// An acceleration structure is an address in a buffer.
    Address,
    /// A texture is the input attachment of this index, or that of depth and stencil.
    InputAttachment(Option<u32>),
}

/// The host's answer for one resource.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement {
    /// Where the resource is.
    pub place: Place,
    /// What it is there.
    pub view: ViewForm,
    /// Its array has only one descriptor, which every index finds.
    pub is_single: bool,
    /// The buffer that says which part of each descriptor of the heap is the view.
    pub windows: Option<Slot>,
    /// Where its counter is, and as what.
    pub counter: Option<(Place, CounterForm)>,
}

/// Where the entries of a table beside the heap are: that of descriptor `i` is pair
/// `i * stride + offset`, of two words each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entries {
    /// In pairs.
    pub stride: u32,
    /// In pairs.
    pub offset: u32,
}

impl Default for Entries {
    fn default() -> Self {
        Self { stride: 1, offset: 0 }
    }
}

/// The layout of the tables beside a host's resource heap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct HeapTables {
    /// Of counters and acceleration structures.
    pub addresses: Entries,
    /// A uniform buffer with the address of that table, which then has no binding of its own.
    pub addresses_at: Option<Slot>,
    /// The first byte and the size of views of storage buffers.
    pub byte_windows: Entries,
    /// The first texel and the size of views of texel buffers.
    pub texel_windows: Entries,
}

/// How a shader learns how many descriptors the resource heap has. A null one follows them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HeapSize {
    /// It is the first word of this uniform buffer.
    Constant(Slot),
    /// It is how many entries this table of addresses has.
    Length(Slot),
}

/// The host's say in where resources are.
pub trait ResourceRemapper {
    /// Those from a heap come first, and then the declared ones by class. The error is a cause that
    /// follows the resource's name.
    fn place(&self, resource: &HostResource) -> Result<Placement, String>;

    /// Asked only by the workaround `robust-heaps`, and by checks.
    fn heap_size(&self) -> Option<HeapSize>;

    /// The table of addresses. While races are checked, it has that of each view of a buffer, with
    /// the size of a texel in its top 16 bits.
    fn address_table(&self) -> Option<Slot>;

    /// What tools should find in the module, once all resources are placed.
    fn notes(&self) -> Vec<Note>;
}

/// An instruction of a non-semantic set, which only a driver or a tool reads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    /// The name of the set.
    pub set: &'static str,
    /// The instruction's number in it.
    pub number: u32,
    /// A string, as its first operand.
    pub tag: Option<String>,
    /// The constants that follow.
    pub words: Vec<u32>,
}
