//! Games leave out the barrier between the lanes of one wave, which run in step on hardware. A
//! compiler is still free to move one lane's load ahead of its store, and so ahead of all of them.

use super::{Definition, Phase};
use crate::analysis::{Cfg, Rank};
use crate::arena::Map;
use crate::error::Result;
use crate::ir::{DxOp, Family, Op, Program, Storage, Type, Value};

pub(super) const WORKAROUND: Definition = Definition {
    name: "groupshared-barriers",
    description: "Puts a barrier for the wave between reads, writes and atomics on groupshared \
        memory.",
    phase: Phase::Source,
    run: |u| run(&mut u.program),
};

/// Accesses of one kind need no barrier between them.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Read,
    Write,
    Atomic,
}

fn kind_of(program: &Program, value: Value) -> Option<Kind> {
    let kind = match program.op(value) {
        Op::Load => Kind::Read,
        Op::Store => Kind::Write,
        Op::Atomic(_) => Kind::Atomic,
        _ => return None,
    };
    let variable = program.variable_of(program.operand(value, 0))?;
    (variable.storage == Storage::Groupshared).then_some(kind)
}

/// A barrier has to reach the lanes of both accesses. So what is pending is settled before lanes
/// part, and where they meet again.
fn run(program: &mut Program) -> Result<()> {
    if !program.family(Family::Memory).any(|it| kind_of(program, it).is_some()) {
        return Ok(());
    }
    let cfg = Cfg::new(program);
    let mut is_left_pending: Map<Rank, bool> = Map::filled(cfg.blocks.len(), false);
    let mut places = Vec::new();
    for rank in cfg.blocks.keys() {
        let block = cfg.blocks[rank];
        if cfg.forward_predecessors(rank).iter().any(|&it| is_left_pending[it]) {
            places.push(program.next(program.phis(block.label).last().unwrap_or(block.label)));
        }
        let mut pending = None;
        for (value, kind) in block.code(program).filter_map(|it| Some((it, kind_of(program, it)?)))
        {
            if pending.replace(kind).is_some_and(|earlier| earlier != kind) {
                places.push(value);
            }
        }
        match cfg.successors(program, rank).collect::<Vec<_>>()[..] {
            _ if pending.is_none() => {}
            [] => {}
            [next] if next > rank && cfg.backward_predecessors(next).is_empty() => {
                is_left_pending[rank] = true
            }
            _ => places.push(block.terminator),
        }
    }
    for place in places {
        program.before(place).dx(DxOp::WaveBarrier, Type::VOID, &[]);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    /// `|` marks where a barrier is wanted.
    fn check(code: &str) {
        let input = format!("variable v0 Groupshared i32[2] \n variable v1 Local i32[1] \n {code}");
        let expected = code.replace('|', "dx.WaveBarrier \n");
        super::WORKAROUND.test("workarounds").check(&input.replace('|', ""), &expected);
    }

    #[test]
    fn a_barrier_parts_accesses_of_different_kinds() {
        check(
            "store v0[0], 1
             store v0[1], 2
             %own: i32 = load v1[0]
             | %a: i32 = load v0[1]
             %b: i32 = load v0[0]
             | %c: i32 = atomic Add v0[0], 1
             %d: i32 = atomic Or v0[0], 1
             return",
        );
    }

    #[test]
    fn a_barrier_stands_where_all_lanes_pass() {
        check(
            "^entry:
               %some: bool = OpUndef
               branch %some, ^write, ^loop_ahead
             ^write:
               store v0[0], 1
               jump ^loop_ahead
             ^loop_ahead:
               | jump ^loop
             ^loop:
               %a: i32 = load v0[0]
               | store v0[1], %a
               | branch %some, ^loop, ^exit
             ^exit:
               return",
        );
    }

    /// Scope 3 is the subgroup, `AcquireRelease` 8, and workgroup memory 256.
    #[test]
    fn it_is_a_barrier_of_the_subgroup() {
        crate::passes::testing::check(
            "memory-model",
            "dx.WaveBarrier \n return",
            "capability GroupNonUniform \n OpControlBarrier 3, 3, 264 \n return",
        );
    }
}
