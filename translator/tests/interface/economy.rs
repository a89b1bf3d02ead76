//! What the output leaves out. `tests/shaders` checks that the results stay right.

use ferry_translator::{Feature, Options, Target, parse, translate};
use rspirv::spirv::Op;

fn opcodes(target: &Target) -> Vec<Op> {
    let module = parse(include_bytes!("../shaders/in-range.dxil")).unwrap();
    let words = translate(&[&module], "main", &Options::default(), target).unwrap().words;
    rspirv::dr::load_words(words).unwrap().all_inst_iter().map(|it| it.class.opcode).collect()
}

#[test]
fn an_index_that_a_loop_keeps_in_range_has_no_guard() {
    let opcodes = opcodes(&Target::default());
    assert_eq!(opcodes.iter().filter(|&&op| op == Op::LoopMerge).count(), 2);
    assert!(!opcodes.contains(&Op::ULessThanEqual) && !opcodes.contains(&Op::Select));
}

#[test]
fn raw_access_chains_are_used_only_where_the_target_has_them() {
    let mut target = Target::default();
    assert!(!opcodes(&target).contains(&Op::RawAccessChainNV));
    target.features.insert(Feature::RawAccessChains);
    // Each has a whole form. At the end of the buffer, the load has one more, and the store has one
    // for each word but the last.
    let chains = opcodes(&target).iter().filter(|&&op| op == Op::RawAccessChainNV).count();
    assert_eq!(chains, 2 + 1 + 3);
}
