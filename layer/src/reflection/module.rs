//! A module's entry points and subobjects.

use ferry_ext::{DxilEntryPoint, DxilModuleReflection, DxilSubobject, DxilSubobjectType as Type};
use ferry_translator::{Stage, Subobject, SubobjectKind as Kind};

use super::arena::Arena;
use crate::stages::STAGES;

pub fn describe_module(
    arena: &mut Arena,
    entry_points: &[(String, Stage)],
    subobjects: Vec<Subobject>,
) -> DxilModuleReflection<'static> {
    let mut out = DxilModuleReflection::default();
    (out.entry_point_count, out.p_entry_points) =
        arena.list(entry_points, |arena, (name, stage)| entry_point(arena, name, *stage));
    let known = subobjects.into_iter().filter_map(|it| subobject(arena, it)).collect();
    (out.subobject_count, out.p_subobjects) = arena.array(known);
    out
}

fn subobject(arena: &mut Arena, Subobject { name, kind, .. }: Subobject) -> Option<DxilSubobject> {
    let mut out = DxilSubobject { p_name: arena.text(&*name), ..Default::default() };
    let mut signature = |code: Vec<u8>, subobject_type| {
        out.code_size = code.len();
        out.p_code = arena.array(code).1.cast();
        subobject_type
    };
    out.subobject_type = match kind {
        Kind::GlobalRootSignature(code) => signature(code, Type::GLOBAL_ROOT_SIGNATURE),
        Kind::LocalRootSignature(code) => signature(code, Type::LOCAL_ROOT_SIGNATURE),
        Kind::StateObjectConfig { flags, .. } => {
            out.flags = flags;
            Type::STATE_OBJECT_CONFIG
        }
        Kind::Association { subobject, exports, .. } => {
            out.p_associated_subobject = arena.text(&*subobject);
            (out.export_count, out.pp_exports) =
                arena.list(&exports, |arena, export| arena.text(&**export));
            Type::ASSOCIATION
        }
        Kind::ShaderConfig { max_payload_bytes, max_attribute_bytes, .. } => {
            (out.max_payload_size, out.max_attribute_size) =
                (max_payload_bytes, max_attribute_bytes);
            Type::SHADER_CONFIG
        }
        Kind::PipelineConfig { max_recursion_depth, flags, .. } => {
            (out.max_recursion_depth, out.flags) = (max_recursion_depth, flags);
            Type::PIPELINE_CONFIG
        }
        Kind::HitGroup { is_procedural, any_hit, closest_hit, intersection, .. } => {
            out.procedural = is_procedural.into();
            [out.p_any_hit, out.p_closest_hit, out.p_intersection] =
                [any_hit, closest_hit, intersection].map(|name| arena.text(name.as_deref()));
            Type::HIT_GROUP
        }
        _ => return None,
    };
    Some(out)
}

pub(super) fn entry_point(arena: &mut Arena, name: &str, stage: Stage) -> DxilEntryPoint {
    let stage = STAGES.iter().find(|row| row.1 == stage).map(|row| row.0).unwrap_or_default();
    DxilEntryPoint { p_name: arena.text(name), stage }
}
