//! Each use is dominated by its definition, and each phi has one value for each edge.

use crate::analysis::{Cfg, Rank, Subtree, UseCounts};
use crate::arena::{Key, Map};
use crate::error::{Fault, Result, ensure, invalid};
use crate::hint::rarely;
use crate::ir::{Instruction, Op, Program, Value};
use crate::reused::reused;

pub(crate) fn check(program: &mut Program, cfg: &Cfg) -> Result<UseCounts> {
    program.resolve_aliases();
    let (subtrees, mut uses) = (cfg.dominators.subtrees(), UseCounts::new(program));
    // Where each value can be used, from when the walk has passed it.
    let mut scopes = reused!(Vec<Subtree>, [Subtree::EMPTY; program.values.len()]);
    let constants = program.constants().iter().map(|it| &it.1);
    constants.chain(program.labels.values()).for_each(|it| scopes[it.index()] = Subtree::ALL);
    if check_blocks(program, cfg, &subtrees, &mut scopes, &mut uses)? {
        check_phis(program, cfg, &subtrees, &mut scopes, &mut uses)?;
    }
    Ok(uses)
}

/// Says whether there are phis.
#[inline(never)]
fn check_blocks(
    program: &Program,
    cfg: &Cfg,
    subtrees: &Map<Rank, Subtree>,
    scopes: &mut [Subtree],
    uses: &mut UseCounts,
) -> Result<bool> {
    let (values, pool, mut has_phis) = (program.values.values(), &program.operands[..], false);
    let (scopes, mut uses) = (&mut scopes[..values.len()], uses.tally(values.len()));
    for (block, &here) in cfg.blocks.values().iter().zip(subtrees.values()) {
        let mut value = program.next(block.label);
        while let instruction @ Instruction { op: Op::Phi, .. } = &values[value.index()] {
            (scopes[value.index()], has_phis) = (here, true);
            uses.define_plain(value, instruction);
            value = instruction.next();
        }
        loop {
            let instruction = &values[value.index()];
            ensure!(!matches!(instruction.op, Op::Phi), "a phi follows another instruction");
            let mut visit = |operand: Value| {
                check_use(program, scopes, operand, here).map(|()| uses.add(operand))
            };
            let checked = match *instruction.operands.of(pool) {
                [left, right] => visit(left).and_then(|()| visit(right)),
                ref operands => operands.iter().try_for_each(|&it| visit(it)),
            };
            checked.map_err(|it| program.blame(value, it))?;
            scopes[value.index()] = here;
            if rarely(instruction.result_count != 0) {
                scopes[value.index() + 1..][..instruction.result_count.into()].fill(here);
            }
            uses.define(values, value);
            if rarely(value == block.terminator) {
                break;
            }
            value = instruction.next();
        }
    }
    Ok(has_phis)
}

#[inline(always)]
fn check_use(program: &Program, scopes: &mut [Subtree], value: Value, here: Subtree) -> Result<()> {
    if rarely(!scopes[value.index()].holds(here)) {
        match program.op(value) {
            op if op.is_everywhere() => scopes[value.index()] = Subtree::ALL,
            op => return Err(misplaced(op, scopes[value.index()])),
        }
    }
    Ok(())
}

#[cold]
fn misplaced(op: Op, scope: Subtree) -> Fault {
    match op {
        Op::Removed => invalid!("a value from unreachable code is used"),
        _ if scope == Subtree::EMPTY => invalid!("a value is used before it is defined"),
        _ => invalid!("a value is used where it may not be defined"),
    }
}

/// Also drops what a phi says of a block that is no predecessor, or says twice.
fn check_phis(
    program: &mut Program,
    cfg: &Cfg,
    subtrees: &Map<Rank, Subtree>,
    scopes: &mut [Subtree],
    uses: &mut UseCounts,
) -> Result<()> {
    // By the place of each predecessor in the tree: the phi that still lacks its value, and its rank.
    let mut awaited = vec![(Value::NONE, Rank(0)); cfg.blocks.len()];
    let place = |subtree: Subtree| subtree.preorder().start as usize;
    for rank in cfg.blocks.keys() {
        let mut phi = program.next(cfg.blocks[rank].label);
        while let Op::Phi = program.op(phi) {
            let sources = &cfg.predecessors[rank];
            let (stored, mut kept) = (program.values[phi].operands.range(), 0);
            ensure!(
                !sources.is_empty() && stored.len() / 2 >= sources.len(),
                "a phi lacks a value for a predecessor"
            );
            sources.iter().for_each(|&source| awaited[place(subtrees[source])] = (phi, source));
            for slot in stored.clone().step_by(2) {
                let (value, edge) = (program.operands[slot], program.operands[slot + 1]);
                let (waiting, source) = &mut awaited[place(scopes[edge.index()])];
                if cfg.blocks[*source].terminator == edge && std::mem::take(waiting) == phi {
                    check_use(program, scopes, value, subtrees[*source])?;
                    let mut tally = uses.tally(scopes.len());
                    [value, edge].into_iter().for_each(|operand| tally.add(operand));
                    if *source >= rank {
                        uses.carried.push([phi, value]);
                    }
                    program.operands[stored.start + 2 * kept..][..2]
                        .copy_from_slice(&[value, edge]);
                    kept += 1;
                }
            }
            ensure!(kept == sources.len(), "a phi lacks a value for a predecessor");
            program.values[phi].operands.end = (stored.start + 2 * kept) as u32;
            phi = program.next(phi);
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use crate::passes::testing::{PassTest, check};

    /// `code` stands in the block where an `if` has merged. `%inner` is defined inside it.
    fn after_if(code: &str) -> String {
        format!(
            "^entry:
               branch undef:bool, ^then, ^merge
             ^then:
               %inner: i32 = OpUndef {{effect}}
               jump ^merge
             ^merge:
               {code} {{effect}}
               return"
        )
    }

    #[test]
    fn a_use_needs_a_definition_that_dominates_it() {
        for code in ["%x: i32 = OpNot %inner", "%x: i32 = phi [%inner, ^entry], [1, ^then]"] {
            PassTest::new("front").check_error(&after_if(code), "may not be defined");
        }
        PassTest::new("front").check_error(&after_if("%x: i32 = OpNot %x"), "before it is defined");
    }

    #[test]
    fn a_phi_comes_first_and_has_a_value_for_each_edge() {
        let test = PassTest::new("front");
        for edges in ["[1, ^then]", "[1, ^then], [2, ^then]", "[1, ^then], [2, ^merge]"] {
            test.check_error(&after_if(&format!("%x: i32 = phi {edges}")), "lacks a value");
        }
        let late = "%x: i32 = OpUndef \n %y: i32 = phi [%x, ^entry], [1, ^then]";
        test.check_error(&after_if(late), "a phi follows another instruction");
    }

    #[test]
    fn what_a_phi_says_twice_or_of_no_predecessor_is_dropped() {
        let input =
            after_if("%x: i32 = phi [1, ^entry], [2, ^merge], [%inner, ^then], [1, ^entry]");
        check("front", &input, &after_if("%x: i32 = phi [1, ^entry], [%inner, ^then]"));
    }

    #[test]
    fn an_unreachable_block_goes_and_nothing_may_use_its_values() {
        let with = |code: &str| {
            format!(
                "^entry:
               jump ^merge
             ^lost:
               %lost: i32 = OpUndef
               jump ^merge
             ^merge:
               %x: i32 = {code} {{effect}}
               return"
            )
        };
        PassTest::new("front").check_error(&with("OpNot %lost"), "from unreachable code");
        check(
            "front",
            &with("phi [%lost, ^lost], [1, ^entry]"),
            "^entry:
               jump ^merge
             ^merge:
               %x: i32 = phi [1, ^entry] {effect}
               return",
        );
    }
}
