//! Which shader models, and which of their optional parts, a device's features allow.

use ferry_translator::Feature::{self, *};
use ferry_translator::Features;

use super::Findings;

const WAVES: &[Feature] =
    &[SubgroupVote, SubgroupArithmetic, SubgroupBallot, SubgroupShuffle, SubgroupQuad];
const SIXTEEN_BITS: &[Feature] = &[Float16, Int16, StorageBuffer16BitAccess];

/// What Shader Model 6.x needs beyond the one before, with x first. The rest is optional.
#[rustfmt::skip]
const REQUIRED: &[(u32, &[Feature])] = &[
    (0, &[ScalarBlockLayout, DemoteToHelperInvocation, ImageCubeArray, ImageGatherExtended]),
    (0, &[SampleRateShading, ClipDistance, CullDistance, FragmentStoresAndAtomics, DrawParameters]),
    (4, &[IntegerDotProduct]),
    (6, &[Int64, BufferInt64Atomics, SubgroupSizeControl, RuntimeDescriptorArray]),
    (9, WAVES),
    (9, SIXTEEN_BITS),
];
const LATEST: u32 = 9;

#[rustfmt::skip]
const OPTIONAL: &[(&str, &[Feature])] = &[
    ("geometry shaders", &[GeometryShader]),
    ("tessellation", &[TessellationShader]),
    ("stream output", &[TransformFeedback]),
    ("doubles", &[Float64]),
    ("64-bit integers", &[Int64]),
    ("wave operations", WAVES),
    ("rasterizer-ordered views", &[FragmentShaderPixelInterlock]),
    ("SV_StencilRef", &[StencilExport]),
    ("tiled resources", &[ResourceResidency, ResourceMinLod]),
    ("view instancing (6.1)", &[Multiview]),
    ("barycentrics (6.1)", &[FragmentShaderBarycentric]),
    ("16-bit types (6.2)", SIXTEEN_BITS),
    ("ray tracing (6.3)", &[RayTracingPipeline]),
    ("variable-rate shading (6.4)", &[PipelineFragmentShadingRate, PrimitiveFragmentShadingRate]),
    ("mesh shaders (6.5)", &[MeshShader, TaskShader]),
    ("ray queries (6.5)", &[RayQuery]),
    ("derivatives in compute shaders (6.6)", &[ComputeDerivativeGroupLinear]),
    ("64-bit atomics on textures (6.6)", &[ImageInt64Atomics]),
    ("64-bit atomics on group-shared memory (6.6)", &[SharedInt64Atomics]),
    ("writable multisampled textures (6.7)", &[StorageImageMultisample]),
];

pub fn describe(features: Features, findings: &Findings) {
    findings.detail(models(features));
    let (present, absent): (Vec<_>, Vec<_>) =
        OPTIONAL.iter().partition(|row| lacking(features, row.1).is_none());
    for rows in present.chunks(4) {
        let names: Vec<_> = rows.iter().map(|row: &&(&str, _)| row.0).collect();
        findings.detail(format_args!("with {}", names.join(", ")));
    }
    for (name, needs) in absent {
        let lacking = lacking(features, needs).unwrap_or_default();
        findings.detail(format_args!("without {name}: it lacks {lacking}"));
    }
}

fn models(features: Features) -> String {
    match REQUIRED.iter().find_map(|row| Some((row.0, lacking(features, row.1)?))) {
        None => format!("runs shader models 6.0 to 6.{LATEST}"),
        Some((0, names)) => format!("runs only those shaders that do not need {names}"),
        Some((next, names)) => {
            format!(
                "runs shader models 6.0 to 6.{}, and later shaders that do not need {names}",
                next - 1
            )
        }
    }
}

fn lacking(features: Features, needs: &[Feature]) -> Option<String> {
    let names: Vec<_> =
        needs.iter().filter(|&&it| !features.contains(it)).map(|it| it.name()).collect();
    (!names.is_empty()).then(|| names.join(", "))
}

#[test]
fn the_first_lack_ends_the_range() {
    let without = |gone: &[Feature]| {
        models(Feature::ALL.iter().copied().filter(|it| !gone.contains(it)).collect())
    };
    assert_eq!(without(&[RayQuery]), "runs shader models 6.0 to 6.9");
    assert!(without(&[Float16]).starts_with("runs shader models 6.0 to 6.8,"));
    let text = without(&[Float16, BufferInt64Atomics]);
    assert!(text.contains("6.0 to 6.5,") && text.ends_with("shaderBufferInt64Atomics"), "{text}");
    assert!(without(&[ClipDistance]).starts_with("runs only"));
}
