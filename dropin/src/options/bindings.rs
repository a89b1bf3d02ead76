//! Options that say how resources and root arguments are bound.

use ferry_translator::internal::Entries;
use ferry_translator::{Slot, Spill};

use super::quirks::switch;
use crate::abi::Text;
use crate::log::{Result, bad_argument};

fn entries(stride: u32, offset: u32) -> Result<Entries> {
    if offset >= stride {
        return Err(bad_argument(format!("an offset of {offset} is outside a stride of {stride}")));
    }
    Ok(Entries { stride, offset })
}

options! {
    ROOT_CONSTANT_INLINE_UNIFORM_BLOCK = 5, option_root_constant_inline_uniform_block {
        desc_set: u32, binding: u32, enable: bool,
    } => |it| it.options.bindings.spill = enable.then_some(Spill::UniformBuffer(Slot { set: desc_set, binding }));

    BINDLESS_CBV_SSBO_EMULATION = 6, option_bindless_cbv_ssbo_emulation { enable: bool }
        => |it| it.bindings.has_constants_as_storage = enable;

    PHYSICAL_STORAGE_BUFFER = 7, option_physical_storage_buffer { enable: bool }
        => |it| it.bindings.has_addresses = enable;

    SBT_DESCRIPTOR_SIZE_LOG2 = 8, option_sbt_descriptor_size_log2 {
        size_log2_srv_uav_cbv: u32, size_log2_sampler: u32,
    } => |it| {
        if size_log2_srv_uav_cbv.max(size_log2_sampler) >= u32::BITS {
            return Err(bad_argument("a descriptor cannot have 4 GiB"));
        }
        it.bindings.local.handle_shifts = [size_log2_srv_uav_cbv, size_log2_sampler]
    };

    SSBO_ALIGNMENT = 9, option_ssbo_alignment { alignment: u32 }
        => |it| it.bindings.storage_alignment = alignment;

    SHADER_SOURCE_FILE = 11, option_shader_source_file { name: Text<'static> }
        => |it| it.notes.source_name = name.optional().map(String::from);

    BINDLESS_TYPED_BUFFER_OFFSETS = 12, option_bindless_typed_buffer_offsets { enable: bool }
        => |it| it.bindings.has_texel_offsets = enable;

    BINDLESS_OFFSET_BUFFER_LAYOUT = 13, option_bindless_offset_buffer_layout {
        untyped_offset: u32, typed_offset: u32, stride: u32,
    } => |it| {
        let tables = &mut it.bindings.tables;
        (tables.byte_windows, tables.texel_windows) =
            (entries(stride, untyped_offset)?, entries(stride, typed_offset)?)
    };

    PHYSICAL_ADDRESS_DESCRIPTOR_INDEXING = 24, option_physical_address_descriptor_indexing {
        element_stride: u32, element_offset: u32,
    } => |it| it.bindings.tables.addresses = entries(element_stride, element_offset)?;

    DESCRIPTOR_HEAP_ROBUSTNESS = 35, option_descriptor_heap_robustness { enabled: bool }
        => |it| switch(it, "robust-heaps", enabled)?;

    EXTENDED_NON_SEMANTIC = 48, option_extended_non_semantic { enabled: bool }
        => |it| it.notes.is_enabled = enabled;
}
