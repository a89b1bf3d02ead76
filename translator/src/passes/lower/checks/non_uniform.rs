//! An index into an array of resources that differs between lanes, without `NonUniformResourceIndex`.

use rustc_hash::FxHashSet;

use super::{Bug, Checker, Kind, accesses_by_block};
use crate::Stage;
use crate::analysis::Usage;
use crate::error::Result;
use crate::facts::{Facts, Question};
use crate::ir::{DxOp, Program, Type};
use crate::passes::lower::non_uniform::is_unmarked_array;
use crate::shader::{EntryPoint, Range};

pub(super) fn run(
    checker: &mut Checker,
    program: &mut Program,
    entry: &EntryPoint,
    usage: &mut Usage,
    facts: &mut Facts,
) -> Result<()> {
    let stage = if entry.stage == Stage::Node { Stage::Compute } else { entry.stage };
    for block in accesses_by_block(program)? {
        let mut seen = FxHashSet::default();
        let uses = block.iter().flat_map(|(at, handles)| handles.iter().map(|&it| (*at, it)));
        for (at, handle) in uses.filter(|&(_, handle)| seen.insert(handle)) {
            let resource = program.resource_of(handle).copied().filter(is_unmarked_array);
            let Some(resource) = resource.filter(|_| !program.op(handle).is_everywhere()) else {
                continue;
            };
            if !facts.check(Question::HasSubgroupOpsIn, stage as u32) {
                program.warn("indices are not checked for uniformity: the stage has no waves");
                return Ok(());
            }
            usage.insert(DxOp::WaveReadLaneFirst);
            let b = &mut program.before(at);
            let start = if let Range::Registers(it) = resource.range { it.first } else { 0 };
            let index = b.index(handle).plus(start.wrapping_neg()).value(b);
            let first = b.dx(DxOp::WaveReadLaneFirst, Type::I32, &[index]);
            let text = format!(
                "index {{0}} into {} lacks NonUniformResourceIndex, but another lane has {{1}}",
                checker.places.resource(b, handle)
            );
            let differs = b.differ(index, first);
            checker.report_if(
                b,
                differs,
                Bug { kind: Kind::NonUniform, at, text: &text, values: &[index, first] },
            )?;
        }
    }
    Ok(())
}
