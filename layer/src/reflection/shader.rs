//! The interface of one shader.

use ash::vk;
use ferry_ext::{DxilDescriptorBinding, DxilField, DxilResource, DxilShaderReflection};
use ferry_ext::{DxilSignatureElement, UNBOUNDED};
use ferry_interop::Arena;
use ferry_translator::internal::descriptor_type_number;
use ferry_translator::{DescriptorBinding, Field, Reflection};
use ferry_translator::{SignatureElement, UsedResource};

use super::module::entry_point;
use crate::bindings::map;

pub fn describe_shader(arena: &mut Arena, shader: &Reflection) -> DxilShaderReflection<'static> {
    let push_constants = shader.push_constants.clone().unwrap_or_default();
    let mut out = DxilShaderReflection {
        entry_point: entry_point(arena, &shader.entry_point, shader.stage),
        thread_group_size: shader.thread_group.unwrap_or_default(),
        min_wave_size: shader.wave_size.map_or(0, |size| size.min),
        max_wave_size: shader.wave_size.map_or(0, |size| size.max),
        preferred_wave_size: shader.wave_size.and_then(|size| size.preferred).unwrap_or(0),
        required_subgroup_size: shader.required_subgroup_size.unwrap_or(0),
        push_constant_offset: push_constants.start,
        push_constant_size: push_constants.end - push_constants.start,
        shader_record_size: shader.shader_record.as_ref().map_or(0, |bytes| bytes.end),
        ..Default::default()
    };
    (out.resource_count, out.p_resources) = arena.list(&shader.resources, resource);
    (out.descriptor_count, out.p_descriptors) =
        arena.list(&shader.descriptors, |_, &binding| descriptor(binding));
    (out.input_count, out.p_inputs) = arena.list(&shader.inputs, element);
    (out.output_count, out.p_outputs) = arena.list(&shader.outputs, element);
    (out.patch_constant_count, out.p_patch_constants) =
        arena.list(&shader.patch_constants, element);
    (out.feature_count, out.pp_features) =
        arena.list(shader.features.iter(), |arena, feature| arena.text(feature.name()));
    out
}

fn resource(arena: &mut Arena, used: &UsedResource) -> DxilResource {
    let (field_count, p_fields) = arena.list(&used.fields, field);
    DxilResource {
        p_name: arena.text(used.name.as_deref()),
        register_class: map::write_class(used.class),
        kind: used.kind as u32,
        space: used.registers.map_or(0, |it| it.space),
        first_register: used.registers.map_or(0, |it| it.first),
        register_count: used.registers.map_or(0, |it| it.count.unwrap_or(UNBOUNDED)),
        size: used.size,
        source: map::write_source(used.source),
        p_descriptor: arena.optional(used.descriptor.map(descriptor)),
        p_counter: arena.optional(used.counter.map(descriptor)),
        field_count,
        p_fields,
    }
}

fn descriptor(binding: DescriptorBinding) -> DxilDescriptorBinding {
    DxilDescriptorBinding {
        slot: map::write_slot(binding.slot),
        descriptor_type: vk::DescriptorType::from_raw(
            descriptor_type_number(binding.descriptor_type).cast_signed(),
        ),
        descriptor_count: binding.count.unwrap_or(UNBOUNDED),
    }
}

fn field(arena: &mut Arena, member: &Field) -> DxilField {
    let (dimension_count, p_dimensions) = arena.array(member.dimensions.clone());
    let (field_count, p_fields) = arena.list(&member.fields, field);
    DxilField {
        p_name: arena.text(&*member.name),
        offset: member.offset,
        p_scalar_type: arena.text(member.scalar),
        rows: member.rows,
        columns: member.columns,
        row_major: member.is_row_major.into(),
        dimension_count,
        p_dimensions,
        field_count,
        p_fields,
    }
}

fn element(arena: &mut Arena, element: &SignatureElement) -> DxilSignatureElement {
    let (row_count, p_semantic_indices) = arena.array(element.indices.clone());
    let (location_count, p_locations) = arena.array(element.locations.clone());
    DxilSignatureElement {
        p_semantic_name: arena.text(&*element.semantic),
        row_count,
        p_semantic_indices,
        p_scalar_type: arena.text(element.scalar),
        columns: element.columns,
        stream: element.stream,
        location_count,
        p_locations,
        component: element.component,
    }
}
