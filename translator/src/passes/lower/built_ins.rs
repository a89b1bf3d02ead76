//! Vulkan's built-in variables: the type of each, and how one is declared.

use crate::Stage;
use crate::ir::{Builder, BuiltIn, Composite, Decoration, Program, StorageClass, Type, Value};

/// That of one vertex. Clip and cull distances have no fixed length, so this is one of them.
pub(super) fn type_of(program: &mut Program, built_in: BuiltIn) -> Type {
    use BuiltIn::*;
    match built_in {
        Position | FragCoord => Type::F32.times(4),
        WorldRayOriginKHR
        | WorldRayDirectionKHR
        | ObjectRayOriginKHR
        | ObjectRayDirectionKHR
        | TessCoord
        | BaryCoordKHR
        | BaryCoordNoPerspKHR => Type::F32.times(3),
        ObjectToWorldKHR | WorldToObjectKHR => program.transform_type(),
        RayTminKHR | RayTmaxKHR | PointSize | FragDepth | ClipDistance | CullDistance => Type::F32,
        LaunchIdKHR
        | LaunchSizeKHR
        | PrimitiveTriangleIndicesEXT
        | WorkgroupId
        | NumWorkgroups
        | GlobalInvocationId
        | LocalInvocationId => Type::I32.times(3),
        PrimitiveLineIndicesEXT => Type::I32.times(2),
        TessLevelOuter => program.array_type(Type::F32, 4),
        TessLevelInner => program.array_type(Type::F32, 2),
        SampleMask => program.array_type(Type::I32, 1),
        FrontFacing | FullyCoveredEXT | CullPrimitiveEXT | HelperInvocation => Type::BOOL,
        _ => Type::I32,
    }
}

/// Declares the variable only the first time. The `modes` pass adds the capability that it takes.
pub(super) fn declare(
    program: &mut Program,
    stage: Stage,
    built_in: BuiltIn,
    class: StorageClass,
    ty: Type,
) -> Value {
    if let Some(known) = program.declared_built_in(built_in, class) {
        return known;
    }
    let variable = program.global(class, ty, None);
    program.declarations.built_ins.push((built_in, variable));
    let component = match program.composite(ty) {
        Some(Composite::Array { element, .. }) => element,
        _ => ty,
    };
    if (stage, class, component) == (Stage::Pixel, StorageClass::Input, Type::I32) {
        program.decorate(variable, Decoration::Flat);
    }
    if matches!(built_in, BuiltIn::TessLevelOuter | BuiltIn::TessLevelInner) {
        program.decorate(variable, Decoration::Patch);
    }
    // A ray can change its wave at each call, and its extent at each reported hit.
    let can_change = match built_in {
        BuiltIn::RayTmaxKHR => stage == Stage::Intersection,
        BuiltIn::SubgroupSize | BuiltIn::SubgroupLocalInvocationId => stage.is_ray_tracing(),
        _ => false,
    };
    if can_change {
        program.decorate(variable, Decoration::Volatile);
    }
    variable
}

/// The whole of an input. In a ray stage, some change at each call.
pub(super) fn read(b: &mut Builder, stage: Stage, built_in: BuiltIn) -> Value {
    let ty = type_of(b, built_in);
    let variable = declare(b, stage, built_in, StorageClass::Input, ty);
    if stage.is_ray_tracing() { b.load(variable) } else { b.load_invariant(variable) }
}
