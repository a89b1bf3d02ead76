//! Reads what a node shader declares.

use super::node::Metadata;
use crate::error::{Result, ensure, invalid, unsupported};
use crate::{GridField, Node, NodeId, NodeLaunch, NodeOutput, NodeRecord, limits};

/// The threads of this many launches of a thread node share a workgroup.
const THREAD_LAUNCHES: u32 = 64;

mod tag {
    pub const LAUNCH: u32 = 13;
    pub const IS_PROGRAM_ENTRY: u32 = 14;
    pub const ID: u32 = 15;
    pub const LOCAL_ROOT_ARGUMENTS: u32 = 16;
    pub const SHARES_INPUT_OF: u32 = 17;
    pub const GRID: u32 = 18;
    pub const RECURSION_DEPTH: u32 = 19;
    pub const INPUTS: u32 = 20;
    pub const OUTPUTS: u32 = 21;
    pub const MAX_GRID: u32 = 22;
}

/// The tags of an input or an output.
mod port {
    pub const TARGET: u32 = 0;
    pub const FLAGS: u32 = 1;
    pub const RECORD: u32 = 2;
    pub const MAX_RECORDS: u32 = 3;
    pub const SHARES_BUDGET_WITH: u32 = 4;
    pub const ARRAY_SIZE: u32 = 5;
    pub const IS_SPARSE: u32 = 6;
}

pub(super) fn read(properties: Metadata) -> Result<Node> {
    let input = properties.tagged(tag::INPUTS).field(0);
    let (launch, records_per_group) = match properties.tagged(tag::LAUNCH).number()? {
        1 => (NodeLaunch::Broadcasting, 1),
        2 => (NodeLaunch::Coalescing, number(input, port::MAX_RECORDS).max(1)),
        3 => (NodeLaunch::Thread, THREAD_LAUNCHES),
        4 => return Err(unsupported!("a mesh node, which is a preview,")),
        other => return Err(invalid!("{other} is not a node launch mode")),
    };
    let outputs = properties.tagged(tag::OUTPUTS).fields();
    limits::NODE_OUTPUTS.check(outputs.len())?;
    Ok(Node {
        id: read_id(properties.tagged(tag::ID))?,
        launch,
        is_program_entry: number(properties, tag::IS_PROGRAM_ENTRY) != 0,
        shares_input_of: optional(properties.tagged(tag::SHARES_INPUT_OF), read_id)?,
        local_root_arguments_index: index(properties.tagged(tag::LOCAL_ROOT_ARGUMENTS)),
        max_recursion_depth: number(properties, tag::RECURSION_DEPTH),
        dispatch_grid: optional(properties.tagged(tag::GRID), read_grid)?,
        max_dispatch_grid: optional(properties.tagged(tag::MAX_GRID), read_grid)?,
        input: read_record(input)?,
        records_per_group,
        outputs: outputs.map(read_output).collect::<Result<_>>()?,
    })
}

fn number(list: Metadata, tag: u32) -> u32 {
    list.tagged(tag).optional_number().unwrap_or(0)
}

/// -1 stands for none.
fn index(node: Metadata) -> Option<u32> {
    node.optional_number().filter(|&index| index != u32::MAX)
}

fn optional<T>(node: Metadata, read: fn(Metadata) -> Result<T>) -> Result<Option<T>> {
    (!node.is_null()).then(|| read(node)).transpose()
}

fn read_id(id: Metadata) -> Result<NodeId> {
    Ok(NodeId { name: id.field(0).text()?.into(), index: id.field(1).number()? })
}

fn read_grid(list: Metadata) -> Result<[u32; 3]> {
    Ok([list.field(0).number()?, list.field(1).number()?, list.field(2).number()?])
}

fn read_record(port: Metadata) -> Result<NodeRecord> {
    const SIZE: u32 = 0;
    const GRID_FIELD: u32 = 1;
    let (flags, record) = (number(port, port::FLAGS), port.tagged(port::RECORD));
    let size = number(record, SIZE);
    limits::VARIABLE_BYTES.check(size as usize)?;
    Ok(NodeRecord {
        size: size.next_multiple_of(4),
        grid: optional(record.tagged(GRID_FIELD), read_grid_field)?,
        tracks_sharing: flags & 0x100 != 0,
        is_coherent: flags & 0x200 != 0,
    })
}

fn read_grid_field(field: Metadata) -> Result<GridField> {
    let [offset, component_type, components] = read_grid(field)?;
    ensure!((1..=3).contains(&components), "SV_DispatchGrid has {components} components");
    let bits = match component_type {
        2 | 3 => 16,
        4 | 5 => 32,
        _ => return Err(invalid!("SV_DispatchGrid is not made of 16- or 32-bit integers")),
    };
    Ok(GridField { offset, components, bits })
}

fn read_output(output: Metadata) -> Result<NodeOutput> {
    let array_size = number(output, port::ARRAY_SIZE);
    Ok(NodeOutput {
        target: read_id(output.tagged(port::TARGET))?,
        array_size: (array_size != u32::MAX).then_some(array_size.max(1)),
        allows_sparse_nodes: number(output, port::IS_SPARSE) != 0,
        record: read_record(output)?,
        max_records: number(output, port::MAX_RECORDS),
        shares_budget_with: index(output.tagged(port::SHARES_BUDGET_WITH)),
    })
}
