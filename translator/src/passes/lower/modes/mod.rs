//! Execution modes and capabilities, and what the pipeline must provide, now that the code is final.

mod capabilities;
mod float_controls;
mod quads;
mod subgroups;

use crate::analysis::Usage;
use crate::error::{Result, unsupported};
use crate::facts::Facts;
use crate::ir::{Capability, Class, ExecutionMode as Mode, Program};
use crate::shader::{Domain, EntryPoint, Partitioning, Primitive, SystemValue};
use crate::{Feature, Stage};

pub(crate) fn run(
    program: &mut Program,
    entry: &EntryPoint,
    usage: &Usage,
    facts: &mut Facts,
    subgroup_size: &mut Option<u32>,
) -> Result<()> {
    capabilities::of_types(program);
    capabilities::of_built_ins(program, entry.stage, facts);
    if program.declarations.modes.iter().any(|&(mode, _)| mode == Mode::LocalSizeId) {
        program.require(Feature::Maintenance4);
    } else if let Some(threads) = entry.threads {
        program.mode(Mode::LocalSize, &threads);
    }
    tessellation(program, entry);
    geometry(program, entry)?;
    mesh(program, entry, usage);
    if entry.stage.is_ray_tracing() {
        program.capability(Capability::RayTracingKHR);
    } else if entry.stage == Stage::Pixel {
        pixel(program, entry);
    }
    subgroups::allow_operations(program, entry, usage, facts)?;
    quads::control(program, entry, usage, facts);
    if facts.host.has_nv_derivatives {
        let mut names = program.declarations.extensions.iter_mut();
        if let Some(name) = names.find(|it| **it == "SPV_KHR_compute_shader_derivatives") {
            *name = "SPV_NV_compute_shader_derivatives";
        }
    }
    float_controls::denormals(program, entry, facts);
    float_controls::special_values(program, usage, facts);
    *subgroup_size = subgroups::choose_size(program, entry, facts)?;
    Ok(())
}

fn tessellation(program: &mut Program, entry: &EntryPoint) {
    let Some(domain) = entry.domain else { return };
    program.capability(Capability::Tessellation);
    let domain = match domain {
        Domain::Isoline => Mode::Isolines,
        Domain::Triangle => Mode::Triangles,
        Domain::Quad => Mode::Quads,
    };
    program.mode(domain, &[]);
    let Some(hull) = entry.hull else { return };
    program.mode(Mode::OutputVertices, &[hull.output_control_points]);
    let spacing = match hull.partitioning {
        // Direct3D's tessellator treats the two alike; rounding to a power of two is the shader's job.
        Partitioning::Integer | Partitioning::PowerOfTwo => Mode::SpacingEqual,
        Partitioning::FractionalOdd => Mode::SpacingFractionalOdd,
        Partitioning::FractionalEven => Mode::SpacingFractionalEven,
    };
    program.mode(spacing, &[]);
    program.mode(if hull.clockwise { Mode::VertexOrderCw } else { Mode::VertexOrderCcw }, &[]);
    if hull.output == Primitive::Point {
        program.mode(Mode::PointMode, &[]);
    }
}

fn geometry(program: &mut Program, entry: &EntryPoint) -> Result<()> {
    let Some(geometry) = entry.geometry else { return Ok(()) };
    let input = match geometry.input {
        Primitive::Point => Mode::InputPoints,
        Primitive::Line => Mode::InputLines,
        Primitive::Triangle => Mode::Triangles,
        Primitive::LineWithAdjacency => Mode::InputLinesAdjacency,
        Primitive::TriangleWithAdjacency => Mode::InputTrianglesAdjacency,
        Primitive::Patch(points) => {
            return Err(unsupported!(
                "a geometry shader on patches of {points} points, which Vulkan cannot feed it,"
            ));
        }
    };
    let output = match geometry.output {
        Primitive::Point => Mode::OutputPoints,
        Primitive::Line => Mode::OutputLineStrip,
        _ => Mode::OutputTriangleStrip,
    };
    program.capability(Capability::Geometry);
    program.mode(input, &[]);
    program.mode(output, &[]);
    program.mode(Mode::OutputVertices, &[geometry.max_vertices]);
    program.mode(Mode::Invocations, &[geometry.instances]);
    Ok(())
}

fn pixel(program: &mut Program, entry: &EntryPoint) {
    program.mode(Mode::OriginUpperLeft, &[]);
    if entry.early_depth_stencil {
        program.mode(Mode::EarlyFragmentTests, &[]);
    }
    let writes = |value| entry.outputs.iter().any(|output| output.system_value == value);
    let depths: [(SystemValue, &[Mode]); 3] = [
        (SystemValue::Depth, &[Mode::DepthReplacing]),
        (SystemValue::DepthLessEqual, &[Mode::DepthReplacing, Mode::DepthLess]),
        (SystemValue::DepthGreaterEqual, &[Mode::DepthReplacing, Mode::DepthGreater]),
    ];
    if let Some((_, modes)) = depths.into_iter().find(|&(value, _)| writes(value)) {
        modes.iter().for_each(|&mode| program.mode(mode, &[]));
    }
    if writes(SystemValue::StencilRef) {
        program.mode(Mode::StencilRefReplacingEXT, &[]);
    }
}

fn mesh(program: &mut Program, entry: &EntryPoint, usage: &Usage) {
    let feature = match entry.stage {
        Stage::Amplification => Feature::TaskShader,
        Stage::Mesh => Feature::MeshShader,
        _ => return,
    };
    program.capability(Capability::MeshShadingEXT);
    program.require(feature);
    if usage.has_class(Class::Derivative) {
        program.require(Feature::MeshAndTaskShaderDerivatives);
    }
    let Some(mesh) = entry.mesh else { return };
    let topology = match mesh.output {
        Primitive::Line => Mode::OutputLinesEXT,
        _ => Mode::OutputTrianglesEXT,
    };
    program.mode(topology, &[]);
    program.mode(Mode::OutputVertices, &[mesh.max_vertices]);
    program.mode(Mode::OutputPrimitivesEXT, &[mesh.max_primitives]);
}

#[cfg(test)]
mod tests {
    use crate::Feature;
    use crate::passes::testing::{PassTest, check};

    #[test]
    fn the_types_of_the_code_bring_their_capabilities() {
        check(
            "modes",
            "threads [8, 4, 1]
             %is_less: bool = OpFOrdLessThan 1.0:f64, 2.0:f64
             return",
            "capability Float64
             mode LocalSize 8 4 1
             %is_less: bool = OpFOrdLessThan 1.0:f64, 2.0:f64
             return",
        );
    }

    #[test]
    fn a_hull_shader_sets_up_the_tessellator() {
        check(
            "modes",
            r#"entry Hull "main" 6.0
               domain Quad
               hull {output_control_points=4 partitioning=PowerOfTwo output=Triangle clockwise}
               return"#,
            "capability Tessellation
             mode Quads
             mode OutputVertices 4
             mode SpacingEqual
             mode VertexOrderCw
             return",
        );
    }

    #[test]
    fn a_pixel_shader_declares_its_depth_and_its_built_ins() {
        check(
            "modes",
            r#"entry Pixel "main" 6.0
               output 0 {semantic="SV_DepthLessEqual" system_value=DepthLessEqual columns=1}
               global @sample: ptr<Input, i32> {BuiltIn=SampleId}
               return"#,
            "capability SampleRateShading
             mode OriginUpperLeft
             mode DepthReplacing
             mode DepthLess
             global @sample: ptr<Input, i32> {BuiltIn=SampleId}
             return",
        );
    }

    #[test]
    fn a_denormal_mode_is_asked_for_only_where_the_device_has_it() {
        let input = "entry Vertex \"main\" 6.2 \n float32_denorms FlushToZero \n return";
        check("modes", input, "return");
        let features = [Feature::DenormFlushToZeroFloat32, Feature::IndependentDenormsFloat32];
        PassTest::new("modes").target(|it| it.features = features.into_iter().collect()).check(
            input,
            "capability DenormFlushToZero
             feature shaderDenormFlushToZeroFloat32
             mode DenormFlushToZero 32
             return",
        );
    }

    #[test]
    fn a_wave_size_must_be_one_of_the_device() {
        PassTest::new("modes").target(|it| it.limits.max_subgroup_size = 32).check_error(
            "wave_size {min=64 max=64}
             return",
            "WaveSize(64) is required",
        );
    }

    #[test]
    fn a_feature_that_the_target_lacks_is_an_error() {
        PassTest::new("modes features").target(|it| it.grant_needed_features = false).check_error(
            "%sum: i64 = OpIAdd 1:i64, 2:i64
             return",
            "shaderInt64",
        );
    }
}
