//! A module's entry points and subobjects.

use ferry_ext::{DxilEntryPoint, DxilModuleReflection, DxilSubobject, DxilSubobjectType as Type};
use ferry_interop::Arena;
use ferry_translator::internal::{FlatSubobject, SubobjectType};
use ferry_translator::{Stage, Subobject};

use crate::stages::STAGES;

pub fn describe_module(
    arena: &mut Arena,
    entry_points: &[(String, Stage)],
    subobjects: Vec<Subobject>,
) -> DxilModuleReflection<'static> {
    let mut out = DxilModuleReflection::default();
    (out.entry_point_count, out.p_entry_points) =
        arena.list(entry_points, |arena, (name, stage)| entry_point(arena, name, *stage));
    (out.subobject_count, out.p_subobjects) = arena.list(subobjects, subobject);
    out
}

fn subobject(arena: &mut Arena, Subobject { name, kind, .. }: Subobject) -> DxilSubobject {
    let it = FlatSubobject::from(kind);
    let (code_size, code) = arena.array(it.code);
    let (export_count, pp_exports) = arena.texts(it.exports);
    DxilSubobject {
        p_name: arena.text(&*name),
        subobject_type: match it.subobject_type {
            SubobjectType::StateObjectConfig => Type::STATE_OBJECT_CONFIG,
            SubobjectType::GlobalRootSignature => Type::GLOBAL_ROOT_SIGNATURE,
            SubobjectType::LocalRootSignature => Type::LOCAL_ROOT_SIGNATURE,
            SubobjectType::Association => Type::ASSOCIATION,
            SubobjectType::ShaderConfig => Type::SHADER_CONFIG,
            SubobjectType::PipelineConfig => Type::PIPELINE_CONFIG,
            SubobjectType::HitGroup => Type::HIT_GROUP,
        },
        flags: it.flags,
        code_size: code_size as usize,
        p_code: code.cast(),
        p_associated_subobject: arena.text(it.associated.as_deref()),
        export_count,
        pp_exports,
        max_payload_size: it.max_payload_bytes,
        max_attribute_size: it.max_attribute_bytes,
        max_recursion_depth: it.max_recursion_depth,
        procedural: it.is_procedural.into(),
        p_any_hit: arena.text(it.any_hit.as_deref()),
        p_closest_hit: arena.text(it.closest_hit.as_deref()),
        p_intersection: arena.text(it.intersection.as_deref()),
    }
}

pub(super) fn entry_point(arena: &mut Arena, name: &str, stage: Stage) -> DxilEntryPoint {
    let stage = STAGES.iter().find(|row| row.1 == stage).map(|row| row.0).unwrap_or_default();
    DxilEntryPoint { p_name: arena.text(name), stage }
}
