//! Refuses thread groups, memory and counts of outputs that the device has no room for. The `io`
//! pass sees to locations.

use crate::device_limit::Limit;
use crate::error::Result;
use crate::facts::{Facts, Question};
use crate::ir::{Program, Storage};
use crate::shader::{Element, EntryPoint, Geometry, Mesh};
use crate::{Error, Stage};

pub(crate) fn run(program: &Program, entry: &EntryPoint, facts: &mut Facts) -> Result<()> {
    if let Some(geometry) = entry.geometry {
        check_geometry(entry, geometry, facts)?;
    }
    let Some(threads) = entry.threads else { return Ok(()) };
    let count = threads.iter().product();
    let [shared, payload] =
        [Storage::Groupshared, Storage::TaskPayload].map(|it| bytes(program, it));
    let both = shared.saturating_add(payload);
    let axes = match (entry.stage, entry.mesh) {
        (Stage::Amplification, _) => {
            facts.need(Limit::TaskThreads, count, "threads in a group")?;
            facts.need(Limit::TaskPayload, payload, "bytes of payload")?;
            facts.need(Limit::TaskShared, shared, "bytes of groupshared memory")?;
            facts.need(
                Limit::TaskPayloadAndShared,
                both,
                "bytes of payload and groupshared memory",
            )?;
            [Limit::TaskWidth, Limit::TaskHeight, Limit::TaskDepth]
        }
        (_, Some(mesh)) => {
            facts.need(Limit::MeshThreads, count, "threads in a group")?;
            facts.need(Limit::MeshShared, shared, "bytes of groupshared memory")?;
            facts.need(
                Limit::MeshPayloadAndShared,
                both,
                "bytes of payload and groupshared memory",
            )?;
            check_mesh_outputs(entry, mesh, payload, facts)?;
            [Limit::MeshWidth, Limit::MeshHeight, Limit::MeshDepth]
        }
        _ => {
            check_compute(count, shared, facts)?;
            [Limit::ComputeWidth, Limit::ComputeHeight, Limit::ComputeDepth]
        }
    };
    let mut sizes = axes.into_iter().zip(threads).filter(|&(_, size)| size > 1);
    sizes.try_for_each(|(limit, size)| facts.need(limit, size, "threads along one axis"))
}

fn bytes(program: &Program, storage: Storage) -> u32 {
    let all = program.variables.values().iter();
    let used = all.filter(|it| it.global.is_some() && it.storage == storage);
    used.map(|it| it.cell_count * it.cell.size(program.native_16_bit)).fold(0, u32::saturating_add)
}

fn check_compute(threads: u32, shared: u32, facts: &mut Facts) -> Result<()> {
    let cause = if shared > 0 && !facts.check(Question::FitsSharedMemory, shared) {
        let limit = facts.limits_for_message().shared_memory_bytes;
        format!(
            "the shader uses {shared} bytes of groupshared memory, but this device has {limit} \
             (maxComputeSharedMemorySize)"
        )
    } else if !facts.check(Question::FitsWorkgroup, threads) {
        let limit = facts.limits_for_message().workgroup_invocations;
        format!(
            "the thread group has {threads} threads, but this device runs {limit} \
             (maxComputeWorkGroupInvocations)"
        )
    } else {
        return Ok(());
    };
    Err(Error::DeviceLimit(cause).into())
}

fn check_geometry(entry: &EntryPoint, geometry: Geometry, facts: &mut Facts) -> Result<()> {
    facts.need(Limit::GeometryVertices, geometry.max_vertices, "vertices")?;
    facts.need(Limit::GeometryInstances, geometry.instances, "instances")?;
    let components = |stream: u32| {
        let outputs = entry.outputs.iter().filter(|output| output.stream == stream);
        outputs.map(|output| output.rows() * output.columns).sum::<u32>()
    };
    let widest = (0..4).map(components).max().unwrap_or(0);
    let total = widest.saturating_mul(geometry.max_vertices);
    facts.need(Limit::GeometryTotalOutputs, total, "components in all its vertices")
}

/// Vulkan counts a row as four words, however many it holds.
fn check_mesh_outputs(
    entry: &EntryPoint,
    mesh: Mesh,
    payload: u32,
    facts: &mut Facts,
) -> Result<()> {
    facts.need(Limit::MeshVertices, mesh.max_vertices, "vertices")?;
    facts.need(Limit::MeshPrimitives, mesh.max_primitives, "primitives")?;
    let size =
        |elements: &[Element], count: u32| (16 * Element::span(elements)).saturating_mul(count);
    let outputs = size(&entry.outputs, mesh.max_vertices)
        .saturating_add(size(&entry.patch_constants, mesh.max_primitives));
    facts.need(Limit::MeshOutputMemory, outputs, "bytes of outputs")?;
    let both = outputs.saturating_add(payload);
    facts.need(Limit::MeshPayloadAndOutput, both, "bytes of payload and outputs")
}

#[cfg(test)]
mod tests {
    use crate::passes::testing::PassTest;

    #[test]
    fn groupshared_memory_must_fit_the_device() {
        PassTest::new("variables device-limits")
            .target(|it| it.limits.shared_memory_bytes = 255)
            .check_error(
                "variable v0 Groupshared i32[64]
             store v0[0], 1
             return",
                "uses 256 bytes of groupshared memory, but this device has 255",
            );
    }

    /// Each limit must take exactly this amount.
    fn check_limits(header: &str, amounts: &[(&str, u32)]) {
        let input = format!(
            "{header}
             variable v0 Groupshared i32[10]
             variable v1 TaskPayload i32[5]
             %shared: i32 = load v0[0]
             %payload: i32 = load v1[0]
             return"
        );
        for &(name, amount) in amounts {
            let test = |value| PassTest::new("variables device-limits").limit(name, value);
            test(amount).output(&input);
            test(amount - 1).check_error(&input, &format!("{name} is {}", amount - 1));
        }
    }

    #[test]
    fn each_limit_is_named() {
        check_limits(
            "threads [2, 3, 4]",
            &[
                ("maxComputeWorkGroupSize[0]", 2),
                ("maxComputeWorkGroupSize[1]", 3),
                ("maxComputeWorkGroupSize[2]", 4),
            ],
        );
        check_limits(
            r#"entry Amplification "main" 6.5
             threads [2, 3, 4]"#,
            &[
                ("maxTaskWorkGroupInvocations", 24),
                ("maxTaskWorkGroupSize[2]", 4),
                ("maxTaskPayloadSize", 20),
                ("maxTaskSharedMemorySize", 40),
                ("maxTaskPayloadAndSharedMemorySize", 60),
            ],
        );
        check_limits(
            r#"entry Mesh "main" 6.5
             threads [4, 1, 1]
             mesh {output=Line max_vertices=4 max_primitives=2}
             output 0 {semantic="A" columns=1 first_row=1}
             patch_constant 0 {semantic="B" columns=1 first_row=0}"#,
            &[
                ("maxMeshWorkGroupInvocations", 4),
                ("maxMeshWorkGroupSize[0]", 4),
                ("maxMeshSharedMemorySize", 40),
                ("maxMeshPayloadAndSharedMemorySize", 60),
                ("maxMeshOutputVertices", 4),
                ("maxMeshOutputPrimitives", 2),
                ("maxMeshOutputMemorySize", 2 * 16 * 4 + 16 * 2),
                ("maxMeshPayloadAndOutputMemorySize", 180),
            ],
        );
        check_limits(
            r#"entry Geometry "main" 6.0
             geometry {input=Point output=Point max_vertices=300 instances=5}
             output 0 {semantic="A" columns=3 first_row=0}"#,
            &[
                ("maxGeometryOutputVertices", 300),
                ("maxGeometryShaderInvocations", 5),
                ("maxGeometryTotalOutputComponents", 900),
            ],
        );
    }
}
