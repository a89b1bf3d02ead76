//! `ferry_reflect`

use ferry_interop::Arena;
use ferry_translator::internal::{
    FlatSource, class_number, descriptor_type_number, root_data_numbers, stage_bit,
};
use ferry_translator::{DescriptorBinding, Field, Reflection, SignatureElement, UsedResource};

use crate::failure::{create, destroy};
use crate::owned::Owned;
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
        entry_point: arena.text(&*it.entry_point),
        stage: stage_bit(it.stage),
        thread_group: it.thread_group.unwrap_or_default(),
        push_constant_offset: push.start,
        push_constant_bytes: push.len() as u32,
        shader_record_offset: record.start,
        shader_record_bytes: record.len() as u32,
        resource_count: it.resources.len(),
        resources: arena.pointers(&it.resources, resource),
        descriptor_count: it.descriptors.len(),
        descriptors: arena.pointers(&it.descriptors, |_, &it| descriptor(it)),
        input_count: it.inputs.len(),
        inputs: arena.pointers(&it.inputs, element),
        output_count: it.outputs.len(),
        outputs: arena.pointers(&it.outputs, element),
        patch_constant_count: it.patch_constants.len(),
        patch_constants: arena.pointers(&it.patch_constants, element),
    }
}

fn resource(arena: &mut Arena, it: &UsedResource) -> FerryResource {
    let FlatSource { source_type, data, table_offset, .. } = it.source.into();
    let (place, offset) = root_data_numbers(data);
    let registers =
        it.registers.map(|at| numbers::range(it.class, at.space, at.first, at.count, table_offset));
    FerryResource {
        size: size_of::<FerryResource>(),
        name: arena.text(it.name.as_deref()),
        kind: arena.text(&*format!("{:?}", it.kind)),
        register_class: class_number(it.class),
        bytes: it.size,
        source: numbers::source(source_type),
        place,
        offset,
        reserved: 0,
        registers: arena.optional(registers),
        descriptor: arena.optional(it.descriptor.map(descriptor)),
        counter: arena.optional(it.counter.map(descriptor)),
        field_count: it.fields.len(),
        fields: arena.pointers(&it.fields, field),
    }
}

fn descriptor(it: DescriptorBinding) -> FerryDescriptor {
    FerryDescriptor {
        size: size_of::<FerryDescriptor>(),
        set: it.slot.set,
        binding: it.slot.binding,
        r#type: descriptor_type_number(it.descriptor_type),
        count: it.count.unwrap_or(UNBOUNDED),
    }
}

fn field(arena: &mut Arena, it: &Field) -> FerryField {
    FerryField {
        size: size_of::<FerryField>(),
        name: arena.text(&*it.name),
        scalar: arena.text(it.scalar),
        offset: it.offset,
        rows: it.rows,
        columns: it.columns,
        is_row_major: it.is_row_major.into(),
        dimension_count: it.dimensions.len(),
        dimensions: arena.array(it.dimensions.clone()).1,
        field_count: it.fields.len(),
        fields: arena.pointers(&it.fields, field),
    }
}

fn element(arena: &mut Arena, it: &SignatureElement) -> FerryElement {
    FerryElement {
        size: size_of::<FerryElement>(),
        semantic: arena.text(&*it.semantic),
        scalar: arena.text(it.scalar),
        row_count: it.indices.len(),
        semantic_indices: arena.array(it.indices.clone()).1,
        location_count: it.locations.len(),
        locations: arena.array(it.locations.clone()).1,
        component: it.component,
        columns: it.columns,
        stream: it.stream,
        reserved: 0,
    }
}
