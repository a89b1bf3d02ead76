//! The two extensions for hit objects. Their instructions mostly differ in name alone.

use crate::Feature;
use crate::facts::Facts;
use crate::ir::{Capability, DxOp, Family, Program, Spv, StorageClass};

/// The cluster id of a hit that is in no cluster.
pub(crate) const NO_CLUSTER: u32 = u32::MAX;

/// Declares clusters if so. Without their feature, no scene has any.
pub(crate) fn may_have_clusters(program: &mut Program, facts: &mut Facts) -> bool {
    let has_feature = facts.has(Feature::ClusterAccelerationStructure);
    if has_feature {
        program.capability(Capability::RayTracingClusterAccelerationStructureNV);
    }
    has_feature
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Extension {
    /// It cannot make a hit from its numbers, nor tell its cluster.
    Ext,
    /// It cannot change an object's index, nor make one from a query.
    Nv,
}

impl Extension {
    /// The one that the shader cannot do without, if there is one.
    pub fn needed(program: &mut Program, facts: &mut Facts) -> Option<Self> {
        let calls = |op: DxOp| program.calls(Family::HitObject).any(|call| call.op == op);
        let makes_hits = calls(DxOp::HitObject_MakeHit) || calls(DxOp::HitObject_MakeHitWithIndex);
        let reads_clusters = calls(DxOp::HitObject_ClusterID) && may_have_clusters(program, facts);
        (makes_hits || reads_clusters).then_some(Self::Nv)
    }

    pub fn enabled(facts: &mut Facts) -> Option<Self> {
        if facts.has(Feature::InvocationReorder) {
            return Some(Self::Ext);
        }
        facts.has(Feature::InvocationReorderNv).then_some(Self::Nv)
    }

    pub fn capability(self) -> Capability {
        match self {
            Self::Ext => Capability::ShaderInvocationReorderEXT,
            Self::Nv => Capability::ShaderInvocationReorderNV,
        }
    }

    pub fn attribute_class(self) -> StorageClass {
        match self {
            Self::Ext => StorageClass::HitObjectAttributeEXT,
            Self::Nv => StorageClass::HitObjectAttributeNV,
        }
    }

    /// Its own form of an instruction of the EXT extension.
    pub fn op(self, op: Spv) -> Spv {
        use Spv::*;
        match op {
            _ if self == Self::Ext => op,
            HitObjectTraceRayEXT => HitObjectTraceRayNV,
            HitObjectRecordMissEXT => HitObjectRecordMissNV,
            HitObjectRecordEmptyEXT => HitObjectRecordEmptyNV,
            HitObjectExecuteShaderEXT => HitObjectExecuteShaderNV,
            HitObjectIsHitEXT => HitObjectIsHitNV,
            HitObjectGetAttributesEXT => HitObjectGetAttributesNV,
            HitObjectGetHitKindEXT => HitObjectGetHitKindNV,
            HitObjectGetRayTMaxEXT => HitObjectGetRayTMaxNV,
            HitObjectGetObjectRayOriginEXT => HitObjectGetObjectRayOriginNV,
            HitObjectGetObjectRayDirectionEXT => HitObjectGetObjectRayDirectionNV,
            HitObjectGetObjectToWorldEXT => HitObjectGetObjectToWorldNV,
            HitObjectGetWorldToObjectEXT => HitObjectGetWorldToObjectNV,
            HitObjectGetGeometryIndexEXT => HitObjectGetGeometryIndexNV,
            HitObjectGetInstanceIdEXT => HitObjectGetInstanceIdNV,
            HitObjectGetInstanceCustomIndexEXT => HitObjectGetInstanceCustomIndexNV,
            HitObjectGetPrimitiveIndexEXT => HitObjectGetPrimitiveIndexNV,
            HitObjectGetShaderRecordBufferHandleEXT => HitObjectGetShaderRecordBufferHandleNV,
            HitObjectGetShaderBindingTableRecordIndexEXT => {
                HitObjectGetShaderBindingTableRecordIndexNV
            }
            ReorderThreadWithHitObjectEXT => ReorderThreadWithHitObjectNV,
            _ => op,
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::Feature;
    use crate::passes::testing::PassTest;

    /// Invokes a hit with another index. The second trace is through `scene`.
    fn with_new_index(scene: &str) -> String {
        let trace = "ray_flags=0 mask=255 hit_offset=1 hit_stride=2 miss_index=3 ray=(0.0, 0.0, 0.0, 0.5, 0.0, 0.0, 1.0, 9.0) payload=v0[0]";
        format!(
            r#"entry RayGeneration "main" 6.9
             resource r0 t0 AccelerationStructure
             resource r1 t1 AccelerationStructure
             variable v0 RayPayload i32[1]
             %first: pointer = dx.HitObject_TraceRay handle=r0[0] {trace}
             %second: pointer = dx.HitObject_TraceRay handle={scene} {trace}
             %moved: pointer = dx.HitObject_SetShaderTableIndex object=%first index=4
             dx.HitObject_Invoke object=%moved payload=v0[0]
             return"#
        )
    }

    #[test]
    fn the_nv_extension_records_a_hit_anew_if_it_can_tell_its_scene() {
        let test = PassTest::new("hit-objects")
            .target(|it| it.features.insert(Feature::InvocationReorderNv));
        let output = test.output(&with_new_index("r0[0]"));
        assert!(
            output.contains("OpHitObjectRecordHitWithIndexNV") && !output.contains("EXT"),
            "{output}"
        );
        test.check_lines(
            &with_new_index("r1[0]"),
            "Reorder",
            "capability ShaderInvocationReorderEXT",
        );
    }
}
