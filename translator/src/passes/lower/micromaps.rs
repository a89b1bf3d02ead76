//! Opacity micromaps under Khronos' extension, for a host. Unlike the older `EXT` one, it lets a ray
//! query meet them only if its shader says so.

use crate::analysis::Usage;
use crate::error::Result;
use crate::host::Micromaps;
use crate::ir::newer::NewerCapability;
use crate::ir::{Capability, DxOp, Family, Program};
use crate::shader::EntryPoint;

pub(crate) fn run(
    program: &mut Program,
    entry: &EntryPoint,
    usage: &Usage,
    micromaps: Option<Micromaps>,
) -> Result<()> {
    let Some(Micromaps { in_traces, in_older_queries }) = micromaps else { return Ok(()) };
    let in_queries = program.has_family(Family::RayQuery)
        && (program.queries_allow_micromaps || in_older_queries && entry.model < (6, 9));
    let traces = usage.has(DxOp::TraceRay) || program.has_family(Family::HitObject);
    if in_queries || in_traces && traces {
        // The two extensions share its number.
        program.capability(Capability::RayTracingOpacityMicromapEXT);
        program.extension("SPV_KHR_opacity_micromap");
    }
    if in_queries {
        program.newer_capability(NewerCapability::MicromapsInQueries);
    }
    Ok(())
}
