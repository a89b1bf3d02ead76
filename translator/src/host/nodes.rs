//! What a host must know to schedule nodes in its own layout, which is vkd3d-proton's.

use crate::{Error, Module, Node, NodeRecord};

/// The `SpecId` of each specialization constant of a node.
pub mod node_constant {
    /// The workgroup of a thread launch, on each axis. The others have their own size.
    pub const WORKGROUP_SIZE: [u32; 3] = [0, 1, 2];
    /// The records are the program's, and lie a stride apart. Otherwise a list has their offsets.
    pub const IS_ENTRY: u32 = 3;
    /// The push data has the addresses of an entry's address and stride, in place of the two.
    pub const IS_INDIRECT: u32 = 4;
    /// The grid is in the record.
    pub const HAS_GRID_IN_RECORD: u32 = 5;
    /// There is one record, and the dispatch is its grid.
    pub const IS_ONE_GRID: u32 = 6;
    /// The grid, if the record does not have it.
    pub const GRID: [u32; 3] = [7, 8, 9];
    /// The host's number for the node of the first output. Those of the other outputs follow.
    pub const FIRST_OUTPUT: u32 = 10;
}

/// What an entry point declares if it is a node. Its code is not read.
pub fn node(module: &Module, entry_point: &str) -> Result<Option<Node>, Error> {
    Ok(module.node(entry_point)?)
}

/// The bytes from one record to the next. One that tracks sharing ends in a count of its groups.
pub fn record_stride(record: NodeRecord) -> u32 {
    record.size + if record.tracks_sharing { 4 } else { 0 }
}
