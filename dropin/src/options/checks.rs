//! Options that check a shader as it runs.

use ferry_translator::Slot;
use ferry_translator::internal::{DescriptorQa, Instrumentation, InstrumentationKind as Kind};

use super::quirks::switch;
use crate::log::{Result, unsupported};

c_constants! {
    u32 {
        DESCRIPTOR_QA_INTERFACE_VERSION = 2;
        INSTRUCTION_INSTRUMENTATION_INTERFACE_VERSION = 2;
        INSTRUCTION_INSTRUMENTATION_TYPE_FULL_NAN_INF = 0;
        INSTRUCTION_INSTRUMENTATION_TYPE_EXTERNALLY_VISIBLE_WRITE_NAN_INF = 1;
        INSTRUCTION_INSTRUMENTATION_TYPE_FLUSH_NAN_TO_ZERO = 2;
        INSTRUCTION_INSTRUMENTATION_TYPE_EXPECT_ASSUME = 3;
        INSTRUCTION_INSTRUMENTATION_TYPE_BUFFER_SYNCHRONIZATION_VALIDATION = 4;
    }
}

/// Another version lays out its buffers in another way.
fn check_version(is_enabled: bool, given: u32, known: u32) -> Result<()> {
    match is_enabled && given != known {
        true => Err(unsupported(format!("the interface is version {known}, not {given}"))),
        false => Ok(()),
    }
}

/// `None` for the type that reports nothing.
fn kind_of(number: u32) -> Result<Option<Kind>> {
    Ok(Some(match number {
        INSTRUCTION_INSTRUMENTATION_TYPE_FULL_NAN_INF => Kind::AnyNan,
        INSTRUCTION_INSTRUMENTATION_TYPE_EXTERNALLY_VISIBLE_WRITE_NAN_INF => Kind::WrittenNan,
        INSTRUCTION_INSTRUMENTATION_TYPE_FLUSH_NAN_TO_ZERO => return Ok(None),
        INSTRUCTION_INSTRUMENTATION_TYPE_EXPECT_ASSUME => Kind::Indices,
        INSTRUCTION_INSTRUMENTATION_TYPE_BUFFER_SYNCHRONIZATION_VALIDATION => Kind::Races,
        _ => return Err(unsupported(format!("there is no type {number}"))),
    }))
}

options! {
    DESCRIPTOR_QA = 15, option_descriptor_qa {
        enabled: bool, version: u32, global_desc_set: u32, global_binding: u32, heap_desc_set: u32,
        heap_binding: u32, shader_hash: u64,
    } => |it| {
        check_version(enabled, version, DESCRIPTOR_QA_INTERFACE_VERSION)?;
        let global = Slot { set: global_desc_set, binding: global_binding };
        let heap = Slot { set: heap_desc_set, binding: heap_binding };
        it.checks.descriptors = enabled.then_some(DescriptorQa { global, heap, shader_hash })
    };
    INSTRUCTION_INSTRUMENTATION = 41, option_instruction_instrumentation {
        enabled: bool, version: u32, control_desc_set: u32, control_binding: u32,
        payload_desc_set: u32, payload_binding: u32, shader_hash: u64, r#type: u32,
    } => |it| {
        check_version(enabled, version, INSTRUCTION_INSTRUMENTATION_INTERFACE_VERSION)?;
        let kind = if enabled { kind_of(r#type)? } else { None };
        let control = Slot { set: control_desc_set, binding: control_binding };
        let payload = Slot { set: payload_desc_set, binding: payload_binding };
        it.checks.instructions =
            kind.map(|kind| Instrumentation { kind, control, payload, shader_hash });
        switch(it, "flush-nan-to-zero", enabled && kind.is_none())?
    };
}
