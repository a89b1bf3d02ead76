//! `ferry_reflect`

use ferry_translator::{
    DescriptorBinding, Field, Reflection, SignatureElement, Source, UsedResource,
};

use crate::failure::{create, destroy};
use crate::owned::{Arena, Owned};
use crate::types::*;
use crate::{numbers, request};

#[unsafe(no_mangle)]
unsafe extern "C" fn ferry_reflect(
    request: *const FerryRequest,
    out: *mut *mut Owned<FerryReflection>,
) -> u32 {
    // SAFETY: the header's contract.
    unsafe {
        create(out, || {
            let found = request::read(request)?.reflect()?;
            Ok(Owned::new((), |_, arena| reflection(&found, arena)))
        })
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn ferry_reflection_destroy(reflection: *mut Owned<FerryReflection>) {
    // SAFETY: the header's contract.
    unsafe { destroy(reflection) }
}

fn reflection(it: &Reflection, arena: &mut Arena) -> FerryReflection {
    let [push, record] =
        [&it.push_constants, &it.shader_record].map(|bytes| bytes.clone().unwrap_or_default());
    FerryReflection {
        size: size_of::<FerryReflection>(),
        entry_point: arena.text(&it.entry_point),
        stage: numbers::stage(it.stage),
        thread_group: it.thread_group.unwrap_or_default(),
        push_constant_offset: push.start,
        push_constant_bytes: push.len() as u32,
        shader_record_offset: record.start,
        shader_record_bytes: record.len() as u32,
        resource_count: it.resources.len(),
        resources: arena.list(&it.resources, resource),
        descriptor_count: it.descriptors.len(),
        descriptors: arena.list(&it.descriptors, |&it, _| descriptor(it)),
        input_count: it.inputs.len(),
        inputs: arena.list(&it.inputs, element),
        output_count: it.outputs.len(),
        outputs: arena.list(&it.outputs, element),
        patch_constant_count: it.patch_constants.len(),
        patch_constants: arena.list(&it.patch_constants, element),
    }
}

fn resource(it: &UsedResource, arena: &mut Arena) -> FerryResource {
    let (source, data, table_offset) = match it.source {
        Source::Descriptor { .. } => (SOURCE_DESCRIPTOR, None, 0),
        Source::Table { start, offset, .. } => (SOURCE_TABLE, start, offset),
        Source::Constants { data, .. } => (SOURCE_CONSTANTS, Some(data), 0),
        Source::Address(data) => (SOURCE_ADDRESS, Some(data), 0),
        other => unreachable!("libferry has no number for {other:?}"),
    };
    let (place, offset) = numbers::place(data);
    let registers =
        it.registers.map(|at| numbers::range(it.class, at.space, at.first, at.count, table_offset));
    FerryResource {
        size: size_of::<FerryResource>(),
        name: arena.optional_text(it.name.as_deref()),
        kind: arena.text(&format!("{:?}", it.kind)),
        register_class: numbers::class(it.class),
        bytes: it.size,
        source,
        place,
        offset,
        reserved: 0,
        registers: arena.optional(registers),
        descriptor: arena.optional(it.descriptor.map(descriptor)),
        counter: arena.optional(it.counter.map(descriptor)),
        field_count: it.fields.len(),
        fields: arena.list(&it.fields, field),
    }
}

fn descriptor(it: DescriptorBinding) -> FerryDescriptor {
    FerryDescriptor {
        size: size_of::<FerryDescriptor>(),
        set: it.slot.set,
        binding: it.slot.binding,
        r#type: numbers::descriptor_type(it.descriptor_type),
        count: it.count.unwrap_or(UNBOUNDED),
    }
}

fn field(it: &Field, arena: &mut Arena) -> FerryField {
    FerryField {
        size: size_of::<FerryField>(),
        name: arena.text(&it.name),
        scalar: arena.optional_text(it.scalar),
        offset: it.offset,
        rows: it.rows,
        columns: it.columns,
        is_row_major: it.is_row_major.into(),
        dimension_count: it.dimensions.len(),
        dimensions: arena.array(it.dimensions.clone()),
        field_count: it.fields.len(),
        fields: arena.list(&it.fields, field),
    }
}

fn element(it: &SignatureElement, arena: &mut Arena) -> FerryElement {
    FerryElement {
        size: size_of::<FerryElement>(),
        semantic: arena.text(&it.semantic),
        scalar: arena.text(it.scalar),
        row_count: it.indices.len(),
        semantic_indices: arena.array(it.indices.clone()),
        location_count: it.locations.len(),
        locations: arena.array(it.locations.clone()),
        component: it.component,
        columns: it.columns,
        stream: it.stream,
        reserved: 0,
    }
}
