use std::fs;
use std::path::Path;

use super::parse;
use crate::analysis::Cfg;
use crate::back::spirv::write;
use crate::front::Input;
use crate::ir::{Op, Progress, Spv, Verifier, print};
use crate::passes::pipeline::{ALL_PASSES, INPUT_PASSES, PASSES, Unit, run_unverified};
use crate::passes::testing::blobs_under;
use crate::{Feature, Module, Options, Target, front};

/// The text keeps no order among the capabilities, names and decorations, as SPIR-V needs none.
fn sorted_preamble(words: &[u32]) -> Vec<&[u32]> {
    let (mut instructions, mut rest) = (vec![&words[..5]], &words[5..]);
    while let Some(first) = rest.first() {
        instructions.push(rest.split_off(..*first as usize >> 16).unwrap());
    }
    let is_code = |it: &&[u32]| it[0] & 0xffff == Spv::Function as u32;
    let code = instructions.iter().position(is_code).unwrap();
    instructions[..code].sort();
    instructions
}

/// The instructions that value numbering cannot share, in no order.
fn unshared_opcodes(words: &[u32]) -> Vec<Spv> {
    let instructions = sorted_preamble(words).into_iter().filter(|it| it[0] != words[0]);
    // The one that is newer than the grammar is pure.
    let mut opcodes = Vec::from_iter(instructions.filter_map(|it| Spv::from_u32(it[0] & 0xffff)));
    opcodes.retain(|&op| !Op::Spirv(op).is_pure() && !matches!(op, Spv::Load | Spv::ExtInst));
    opcodes.sort();
    opcodes
}

/// Says whether the entry point came through every pass. Some are there to be refused.
fn reads_back(module: &Module, name: &str, blob: &Path) -> bool {
    let (modules, options, mut target) = ([module].to_vec(), Options::default(), Target::default());
    target.features = Feature::ALL.iter().copied().collect();
    let Ok(input) = front::read(&modules, name, false) else { return false };
    let names = modules.as_slice();
    let mut unit = Unit::new(input, &names, &options, &target);
    if unit.run(INPUT_PASSES).is_err() {
        return false;
    }
    let first = print(&unit.program, &unit.entry);
    let mut previous = String::new();
    let mut check = |unit: &Unit, pass: &str| {
        let text = print(&unit.program, &unit.entry);
        if text != previous {
            let (program, entry) = parse(&text);
            let again = print(&program, &entry);
            let difference = text.lines().zip(again.lines()).find(|(left, right)| left != right);
            assert!(text == again, "{name} of {blob:?} after {pass}: {difference:?}");
            previous = text;
        }
    };
    check(&unit, "the front end");
    for (at, pass) in PASSES.iter().enumerate().skip(INPUT_PASSES.end) {
        if run_unverified(&mut unit, at..at + 1).is_err() {
            return false;
        }
        check(&unit, pass);
    }
    let original = write(&unit.program, &unit.entry).unwrap();
    let (program, entry) = parse(&previous);
    let progress = Progress { is_lowered: true, is_structured: true };
    Verifier::default().verify(&program, progress, name).unwrap();
    let again = write(&program, &entry).unwrap();
    assert!(sorted_preamble(&original) == sorted_preamble(&again), "{name} of {blob:?}");

    // Ids are not in the text. They decide the order of a pass's work.
    let (program, entry) = parse(&first);
    let cfg = Cfg::new(&program);
    let input = Input::checked(entry, program, cfg).unwrap();
    let mut unit = Unit::new(input, &names, &options, &target);
    unit.run(ALL_PASSES).unwrap_or_else(|fault| panic!("{name} of {blob:?}: {fault:?}"));
    let again = write(&unit.program, &unit.entry).unwrap();
    assert_eq!(unshared_opcodes(&original), unshared_opcodes(&again), "{name} of {blob:?}");
    true
}

#[test]
fn every_test_shader_reads_back_after_every_pass() {
    let (mut whole, mut all) = (0, 0);
    for blob in blobs_under(Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/shaders"), "dxil")
    {
        let Ok(module) = crate::parse(&fs::read(&blob).unwrap()) else { continue };
        for (name, _) in module.entry_points() {
            whole += usize::from(reads_back(&module, name, &blob));
            all += 1;
        }
    }
    assert!(
        all > 500 && whole * 10 > all * 8,
        "only {whole} of {all} entry points were translated"
    );
}

fn assert_reads_back(text: &str) {
    let (program, entry) = parse(text);
    assert_eq!(print(&program, &entry), text);
}

#[test]
fn the_examples_of_the_manual_are_valid() {
    let page = fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/ir.md")).unwrap();
    let examples = Vec::from_iter(page.split("```").filter_map(|it| it.strip_prefix("text\n")));
    assert_eq!(examples.len(), 2);
    for example in examples {
        assert_reads_back(example);
        Verifier::default().verify(&parse(example).0, Progress::default(), "parsing").unwrap();
    }
}

#[test]
fn constants_keep_their_bits() {
    let cases = [
        ("f32", "1.5", 0x3fc0_0000),
        ("f32", "-0.0", 0x8000_0000),
        ("f32", "1e-45", 1),
        ("f32", "0x7fc00001:f32", 0x7fc0_0001),
        ("f16", "-2.0:f16", 0xc000),
        ("f16", "5.9604645e-8:f16", 1),
        ("f16", "0x7c00:f16", 0x7c00),
        ("f64", "0.1:f64", 0x3fb9_9999_9999_999a),
        ("i32", "0xffffffff", 0xffff_ffff),
        ("i64", "7:i64", 7),
        ("bool", "true", 1),
    ];
    for (ty, constant, bits) in cases {
        let text = format!("entry Vertex \"main\" 6.0\n\n  %0: {ty} = copy {constant}\n  return\n");
        assert_reads_back(&text);
        let (program, _) = parse(&text);
        let copy = program.instructions().nth(1).unwrap();
        assert_eq!(program.as_constant(program.operand(copy, 0)), Some(bits), "{constant}");
    }
}

#[test]
fn names_from_a_blob_are_escaped() {
    assert_reads_back("entry Pixel \"a\\\"; \\\\\\n\\u{1b}é\" 6.0\n\n  return\n");
}

#[test]
#[should_panic = "expected a name that is defined"]
fn an_unknown_name_is_refused() {
    parse("%a: i32 = OpIAdd %b, 1");
}
