//! What the nodes of a work graph declare.

use std::ffi::{CString, c_char};

use ferry_translator::internal::{self, node_constant as constant, record_stride};
use ferry_translator::{Node, NodeLaunch};

use crate::abi::{Bool, Out, Status, c_string, object};
use crate::blob::Blob;
use crate::log::{Result, bad_argument, guard};

c_constants! {
    u32 {
        NODE_LAUNCH_TYPE_BROADCASTING = 1;
        NODE_LAUNCH_TYPE_COALESCING = 2;
        NODE_LAUNCH_TYPE_THREAD = 3;
    }
}

c_structs! {
    NodeInput = node_input_data {
        node_id: *const c_char,
        payload_stride: u32,
        launch_type: u32,
        node_array_index: u32,
        dispatch_grid_offset: u32,
        dispatch_grid_type_bits: u32,
        dispatch_grid_components: u32,
        broadcast_grid: [u32; 3],
        thread_group_size_spec_id: [u32; 3],
        max_broadcast_grid_spec_id: [u32; 3],
        recursion_factor: u32,
        coalesce_factor: u32,
        node_share_input_id: *const c_char,
        node_share_input_array_index: u32,
        local_root_arguments_table_index: u32,
        is_indirect_bda_stride_program_entry_spec_id: u32,
        is_entry_point_spec_id: u32,
        dispatch_grid_is_upper_bound_spec_id: u32,
        is_static_broadcast_node_spec_id: u32,
        dispatch_grid_is_upper_bound: Bool,
        node_track_rw_input_sharing: Bool,
        is_program_entry: Bool,
    }
    NodeOutput = node_output_data {
        node_id: *const c_char,
        node_array_index: u32,
        node_array_size: u32,
        node_index_spec_constant_id: u32,
        max_records: u32,
        sparse_array: Bool,
    }
}

/// For a specialization constant that a node does not have, and the like.
const NONE: u32 = u32::MAX;

/// A node, and its names for C, which last as long as the blob.
pub(crate) struct NamedNode {
    node: Node,
    name: CString,
    shares_input_of: CString,
    targets: Vec<CString>,
}

/// `None` for an entry point of another stage.
fn find(blob: Option<&Blob>, index: u32) -> Result<Option<&NamedNode>> {
    let (blob, entry) = (object(blob)?, object(blob)?.entry(index)?);
    if let Some(known) = entry.node.get() {
        return Ok(known.as_ref());
    }
    let named = internal::node(&blob.module, &entry.name)?.map(|node| NamedNode {
        name: c_string(&node.id.name),
        shares_input_of: c_string(node.shares_input_of.as_ref().map_or("", |it| &it.name)),
        targets: node.outputs.iter().map(|it| c_string(&it.target.name)).collect(),
        node,
    });
    Ok(entry.node.get_or_init(|| named).as_ref())
}

fn input(NamedNode { node, name, shares_input_of, .. }: &NamedNode) -> NodeInput {
    let (launch, grid) = (node.launch, node.input.grid);
    let if_broadcasting = |id| if launch == NodeLaunch::Broadcasting { id } else { NONE };
    NodeInput {
        node_id: name.as_ptr(),
        payload_stride: record_stride(node.input),
        launch_type: match launch {
            NodeLaunch::Broadcasting => NODE_LAUNCH_TYPE_BROADCASTING,
            NodeLaunch::Coalescing => NODE_LAUNCH_TYPE_COALESCING,
            _ => NODE_LAUNCH_TYPE_THREAD,
        },
        node_array_index: node.id.index,
        dispatch_grid_offset: grid.map_or(0, |it| it.offset),
        dispatch_grid_type_bits: grid.map_or(0, |it| it.bits),
        dispatch_grid_components: grid.map_or(0, |it| it.components),
        broadcast_grid: node.dispatch_grid.or(node.max_dispatch_grid).unwrap_or_default(),
        thread_group_size_spec_id: if launch == NodeLaunch::Thread {
            constant::WORKGROUP_SIZE
        } else {
            [NONE; 3]
        },
        max_broadcast_grid_spec_id: constant::GRID.map(if_broadcasting),
        recursion_factor: node.max_recursion_depth,
        coalesce_factor: if launch == NodeLaunch::Coalescing { node.records_per_group } else { 0 },
        node_share_input_id: shares_input_of.as_ptr(),
        node_share_input_array_index: node.shares_input_of.as_ref().map_or(0, |it| it.index),
        local_root_arguments_table_index: node.local_root_arguments_index.unwrap_or(NONE),
        is_indirect_bda_stride_program_entry_spec_id: constant::IS_INDIRECT,
        is_entry_point_spec_id: constant::IS_ENTRY,
        dispatch_grid_is_upper_bound_spec_id: if_broadcasting(constant::HAS_GRID_IN_RECORD),
        is_static_broadcast_node_spec_id: if_broadcasting(constant::IS_ONE_GRID),
        dispatch_grid_is_upper_bound: node.max_dispatch_grid.is_some().into(),
        node_track_rw_input_sharing: node.input.tracks_sharing.into(),
        is_program_entry: node.is_program_entry.into(),
    }
}

/// An entry point that is no node has empty names, and zeros.
#[unsafe(no_mangle)]
pub extern "C" fn dxil_spv_parsed_blob_get_entry_point_node_input(
    blob: Option<&Blob>,
    index: u32,
    data: Out<NodeInput>,
) -> Status {
    let empty = c"".as_ptr();
    let none = NodeInput { node_id: empty, node_share_input_id: empty, ..NodeInput::default() };
    guard(|| data.set(find(blob, index)?.map_or(none, input)))
}

#[unsafe(no_mangle)]
pub extern "C" fn dxil_spv_parsed_blob_get_entry_point_num_node_outputs(
    blob: Option<&Blob>,
    index: u32,
    count: Out<u32>,
) -> Status {
    guard(|| count.set(find(blob, index)?.map_or(0, |it| it.targets.len() as u32)))
}

#[unsafe(no_mangle)]
pub extern "C" fn dxil_spv_parsed_blob_get_entry_point_node_output(
    blob: Option<&Blob>,
    index: u32,
    ordinal: u32,
    data: Out<NodeOutput>,
) -> Status {
    guard(|| {
        let found = find(blob, index)?
            .and_then(|it| it.node.outputs.iter().zip(&it.targets).nth(ordinal as usize));
        let (output, name) = found
            .ok_or_else(|| bad_argument(format!("entry point {index} has no output {ordinal}")))?;
        data.set(NodeOutput {
            node_id: name.as_ptr(),
            node_array_index: output.target.index,
            // A single node is no array.
            node_array_size: output
                .array_size
                .map_or(NONE, |size| if size == 1 { 0 } else { size }),
            node_index_spec_constant_id: constant::FIRST_OUTPUT + ordinal,
            max_records: output.max_records,
            sparse_array: output.allows_sparse_nodes.into(),
        })
    })
}
