//! What a node shader declares. `docs/work-graphs.md` says how to run one.

/// A node of a work graph.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Node {
    /// `NodeID`, or else the function's name.
    pub id: NodeId,
    /// `NodeLaunch`
    pub launch: NodeLaunch,
    /// `NodeIsProgramEntry`
    pub is_program_entry: bool,
    /// `NodeShareInputOf`
    pub shares_input_of: Option<NodeId>,
    /// `NodeLocalRootArgumentsTableIndex`
    pub local_root_arguments_index: Option<u32>,
    /// `NodeMaxRecursionDepth`, or 0.
    pub max_recursion_depth: u32,
    /// `NodeDispatchGrid`
    pub dispatch_grid: Option<[u32; 3]>,
    /// `NodeMaxDispatchGrid`
    pub max_dispatch_grid: Option<[u32; 3]>,
    /// Its input records. A node that declares none takes empty ones.
    pub input: NodeRecord,
    /// How many records one workgroup of the SPIR-V takes, at most.
    pub records_per_group: u32,
    /// Its edges, in the order of the function's parameters.
    pub outputs: Vec<NodeOutput>,
}

impl Node {
    /// The space of the launch block, `t0`, and of the queue memory, `u0`. Rules and root signatures
    /// can place them.
    pub const REGISTER_SPACE: u32 = 0x7fff_f000;
}

/// A node's name, and its index in the array of that name.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct NodeId {
    /// The name of the node, or of its array.
    pub name: String,
    /// Its place in the array, or 0.
    pub index: u32,
}

/// How records become threads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NodeLaunch {
    /// A grid of thread groups for each record.
    Broadcasting,
    /// A thread group for each batch of records.
    Coalescing,
    /// A thread for each record.
    Thread,
}

/// The type of a record.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct NodeRecord {
    /// The bytes from one record to the next: a multiple of 4, and 0 if they are empty.
    pub size: u32,
    /// `SV_DispatchGrid`
    pub grid: Option<GridField>,
    /// `NodeTrackRWInputSharing`: the queue needs a counter for each record.
    pub tracks_sharing: bool,
    /// It is a `globallycoherent` input.
    pub(crate) is_coherent: bool,
}

/// Where a record holds the size of a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GridField {
    /// The bytes from the start of the record.
    pub offset: u32,
    /// 1 to 3. The other axes have one group.
    pub components: u32,
    /// The width of each: 16 or 32.
    pub bits: u32,
}

/// An edge to a node, or to an array of them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NodeOutput {
    /// The node, or the first of the array.
    pub target: NodeId,
    /// 1 unless it is an array. `None` if that is unbounded.
    pub array_size: Option<u32>,
    /// `AllowSparseNodes`
    pub allows_sparse_nodes: bool,
    /// What it sends.
    pub record: NodeRecord,
    /// How many records a thread group, or a thread launch, may send.
    pub max_records: u32,
    /// `MaxRecordsSharedWith`: the index of the output whose `max_records` counts these too.
    pub shares_budget_with: Option<u32>,
}
