use super::{Progress, Verifier};
use crate::Error;
use crate::ir::{Decoration, Flags, Op, Program, Spv, Type, Value, parse};

const LOWERED: Progress = Progress { is_lowered: true, is_structured: false };
const STRUCTURED: Progress = Progress { is_lowered: true, is_structured: true };

const DIAMOND: &str = "
    ^entry:
      %x: i32 = OpIAdd 1, 2
      branch true, ^then, ^merge
    ^then:
      %y: i32 = OpIMul %x, 3
      jump ^merge
    ^merge:
      %z: i32 = phi [%x, ^entry], [%y, ^then]
      return";

fn flaw(program: &Program, progress: Progress) -> Option<String> {
    let fault = Verifier::default().verify(program, progress, "a-pass").err()?;
    let Error::Internal(message) = fault.into() else { panic!("another kind of error") };
    Some(message)
}

#[track_caller]
fn assert_refused(program: &Program, progress: Progress, rule: &str) {
    let message = flaw(program, progress).expect("it was accepted");
    assert!(message.contains(rule), "{message}");
}

#[track_caller]
fn refuses(text: &str, rule: &str) {
    assert_refused(&parse(text).0, Progress::default(), rule);
}

/// `change` gets the program of [`DIAMOND`] and its instructions, labels too.
#[track_caller]
fn refuses_change(rule: &str, change: impl FnOnce(&mut Program, &[Value])) {
    let (mut program, _) = parse(DIAMOND);
    assert_eq!(flaw(&program, Progress::default()), None);
    let code: Vec<Value> = program.instructions().collect();
    change(&mut program, &code);
    assert_refused(&program, Progress::default(), rule);
}

#[test]
fn a_message_names_the_pass_the_rule_and_the_instruction() {
    let (program, _) = parse("%sum: f32 = OpFAdd 1.0, 2 \n return");
    assert_eq!(
        flaw(&program, Progress::default()).unwrap(),
        "after a-pass: the types do not fit the operation, in `%0: f32 = OpFAdd 1.0, 2`"
    );
}

#[test]
fn what_the_program_says_of_its_instructions_must_cover_them() {
    let refuses = |code: &str, forget: fn(&mut Program)| {
        let (mut program, _) = parse(&format!("{code} \n return"));
        assert_eq!(flaw(&program, Progress::default()), None);
        forget(&mut program);
        assert_refused(&program, Progress::default(), "is not noted");
    };
    refuses("%x: i32 = OpUConvert 1:i64", |it| it.has_rare_widths = false);
    refuses("%x: i32 = OpUConvert 1:i8", |it| it.has_narrow_types = false);
    refuses("variable v0 Local i32[1] \n store v0[0], 1:i8", |it| it.has_narrow_types = false);
    refuses("%x: f32 = glsl.Sqrt 1.0", |it| it.glsl_functions = 0);
    refuses("%x: bool = OpIsNan 1.0", |it| it.has_class_tests = false);
    refuses("%x: f32 = OpFAdd 1.0, 1.0 {precise}", |it| it.has_precise = false);
}

#[test]
fn broken_layouts() {
    refuses_change("links disagree", |program, code| program.insert(code[1], code[5]));
    refuses_change("a block holds Removed", |program, code| {
        program.values[code[1]].op = Op::Removed
    });
    refuses_change("entry block is not first", |program, code| {
        program.detach_run(code[1], code[1]);
        program.insert(code[1], code[0]);
    });
    refuses_change("a target is not a block", |program, code| {
        let unplaced = program.new_label();
        program.set_operand(code[5], 0, unplaced);
    });
}

#[test]
fn malformed_blocks() {
    refuses("%x: i32 = OpIAdd 1, 2", "lacks its terminator");
    refuses(&DIAMOND.replace("jump ^merge", ""), "lacks its terminator");
    refuses("return \n return", "code follows a terminator");
    refuses(&DIAMOND.replace("^merge:", "^merge: \n %n: i32 = OpNot 1"), "a phi follows");
    refuses(
        &DIAMOND.replace("^entry:", "^entry: \n OpSelectionMerge ^merge, #0"),
        "follows a merge",
    );
    refuses("^entry: \n jump ^entry", "goes to the entry");
    refuses(
        "function f0 \"f\" %x: i32 \n %y: i32 = copy %x \n yield %y \n return",
        "straight-line",
    );
}

#[test]
fn only_the_structurizer_leaves_unreachable_blocks() {
    let (program, _) = parse("^entry: \n return \n ^merge: \n unreachable");
    assert_refused(&program, LOWERED, "a block is unreachable");
    assert_eq!(flaw(&program, STRUCTURED), None);
}

#[test]
fn phis_that_do_not_match_the_edges() {
    for edges in ["", ", [%x, ^entry]", ", [%y, ^merge]", ", [%y, ^then], [%y, ^then]"] {
        refuses(&DIAMOND.replace(", [%y, ^then]", edges), "one value for each predecessor");
    }
    refuses(&DIAMOND.replace("[%y, ^then]", "[1.0, ^then]"), "types do not fit");
}

#[test]
fn uses_that_no_definition_dominates() {
    refuses("%x: i32 = OpNot %x \n return", "before its definition");
    refuses(&DIAMOND.replace("return", "%n: i32 = OpNot %y \n return"), "does not dominate");
    refuses(&DIAMOND.replace("[%x, ^entry]", "[%y, ^entry]"), "does not dominate");
    let function = "function f0 \"f\" %p: i32 \n %q: i32 = OpNot %p \n yield %q";
    refuses(&format!("{function} \n %x: i32 = OpNot %q \n return"), "does not dominate");
    refuses(
        "function f0 \"f\" %p: i32 \n yield %x \n %x: i32 = OpNot 1 \n return",
        "does not dominate",
    );
}

#[test]
fn structured_blocks_follow_their_dominators() {
    let (program, _) = parse(
        "^entry: \n jump ^first
         ^second: \n %y: i32 = OpNot %x \n return
         ^first: \n %x: i32 = OpNot 1 \n jump ^second",
    );
    assert_eq!(flaw(&program, LOWERED), None);
    assert_refused(&program, STRUCTURED, "precedes one that dominates it");
}

#[test]
fn uses_of_values_that_are_gone() {
    refuses_change("a removed value is used", |program, code| program.remove(code[1]));
    refuses_change("in no block is used", |program, code| program.detach_run(code[1], code[1]));
    refuses_change("replaced by itself", |program, code| program.replace(code[1], code[1]));
    refuses_change("was forgotten", |program, code| {
        program.replace(code[4], code[1]);
        program.forget_aliases();
    });
    refuses_change("has a name or a decoration", |program, code| {
        program.decorate(code[7], Decoration::RelaxedPrecision);
        program.remove(code[7]);
    });
}

#[test]
fn calls_that_do_not_fit_their_row() {
    refuses("%x: f32 = dx.Sin source=1.0:f16 \n return", "wrong result");
    refuses("%x: f64 = dx.Sin source=1.0:f64 \n return", "no f64 overload");
    refuses("%x: f32 = dx.Dot2 left=(1.0) right=(1.0, 2.0) \n return", "wrong operands");
    refuses("%i: i32 = OpNot 1 \n %x: i32 = dx.ThreadId axis=%i \n return", "wrong operands");
    refuses("%x: i32 = dx.TempRegLoad index=0 \n return", "left a front end");
}

#[test]
fn instructions_against_the_grammar() {
    let globals =
        "global @p: ptr<Private, i32> \n global @image: ptr<UniformConstant, image<f32 Dim2D>>
        %image: image<f32 Dim2D> = OpLoad @image";
    for line in [
        "%x: i32 = OpIAdd 1",
        "%x: i32 = OpIAdd 1, 2, 3",
        "%x: i32 = OpIAdd 1, #2",
        "OpIAdd 1, 2",
        "%x: i32 = OpStore @p, 1",
        "%x: i32 = OpCompositeExtract zero:i32x2, 1",
        "%x: f32 = glsl.NClamp 1.0, 2.0",
        // Aligned takes a number, and Lod a level.
        "%x: i32 = OpLoad @p, #2",
        "%x: f32x4 = OpImageFetch %image, zero:i32x2, #2",
    ] {
        refuses(&format!("{globals} \n {line} \n return"), "grammar");
    }
    let fine = "%x: i32 = OpLoad @p, #2, #4 \n %y: f32x4 = OpImageFetch %image, zero:i32x2, #2, 0";
    assert_eq!(flaw(&parse(&format!("{globals} \n {fine} \n return")).0, LOWERED), None);
}

#[test]
fn operands_of_the_wrong_type() {
    for line in [
        "%x: i32 = OpIAdd 1, 2:i64",
        "%x: bool = OpBitwiseAnd true, false",
        "%x: i32 = OpIEqual 1, 2",
        "%x: bool = OpFOrdEqual 1, 2",
        "%x: i32 = OpSelect 1, 2, 3",
        "%x: i32 = OpUConvert 1",
        "%x: f64 = OpBitcast 1",
        "%x: f32 = OpLoad @p",
        "OpStore @p, 1.0",
        "%x: ptr<Private, f32> = OpAccessChain @array, 0",
        "%x: ptr<Workgroup, i32> = OpAccessChain @array, 0",
        "%x: f32x3 = OpCompositeConstruct 1.0, 2.0",
        "%x: f32 = OpCompositeExtract zero:i32x2, #0",
        "%x: f32 = glsl.NMin 1.0, 2.0:f64",
        "%x: f32 = copy 1",
        "%x: i32 = load 1",
        "%x: i32 = atomic CompareExchange v0[0], 1",
    ] {
        let globals = "variable v0 Groupshared i32[1]
            global @p: ptr<Private, i32> \n global @array: ptr<Private, array<i32, 2>>";
        refuses(&format!("{globals} \n {line} \n return"), "types do not fit");
    }
    refuses(&DIAMOND.replace("branch true", "branch %x"), "types do not fit");
    refuses(&DIAMOND.replace("branch true, ^then,", "switch 1, ^then, %x,"), "types do not fit");
    refuses("global @p: ptr<Private, i32> = 1.0 \n return", "an initializer");
}

#[test]
fn a_sampled_image_stays_in_its_block() {
    refuses(
        "^entry:
           %both: sampled<image<f32 Dim2D>> = OpSampledImage undef:image<f32 Dim2D>, undef:sampler
           jump ^next
         ^next:
           %texel: f32x4 = OpImageSampleImplicitLod %both, zero:f32x2
           return",
        "a sampled image leaves its block",
    );
}

#[test]
fn worklists_and_flags_that_are_out_of_date() {
    refuses_change("the worklist Subgroup lacks", |program, code| {
        program.values[code[1]].op = Op::Spirv(Spv::GroupNonUniformBroadcastFirst);
    });
    refuses_change("the worklist Reference lacks", |program, code| {
        program.values[code[1]].ty = Type::POINTER;
    });
    refuses_change("on a worklist is in no block", |program, _| {
        let unplaced = program.append(Op::Return, Type::VOID, &[]);
        program.detach_run(unplaced, unplaced);
    });
    refuses_change("an effect is not flagged", |program, code| {
        program.values[code[8]].flags = Flags::NONE;
    });
}

#[test]
fn what_lowering_must_not_leave() {
    for (line, rule) in [
        ("%x: f32 = dx.Sin source=1.0", "Direct3D's level"),
        ("%x: i32 = load v0[0]", "Direct3D's level"),
        ("%x: bool = OpIEqual 1:i16, 2:i16", "narrow or reference"),
        ("%x: i32 = copy v0[0]", "narrow or reference"),
        ("%x: i32 = OpNot undef", "undefined value"),
        ("global @x: ptr<Private, i8>", "not lowered"),
    ] {
        let (program, _) = parse(&format!("variable v0 Local i32[1] \n {line} \n return"));
        assert_eq!(flaw(&program, Progress::default()), None);
        assert_refused(&program, LOWERED, rule);
    }
}

#[test]
fn a_change_in_place_is_noticed() {
    let changes: [fn(&mut Program, Value); 2] = [
        |program, sum| program.values[sum].ty = Type::F32,
        |program, sum| program.set_operand(sum, 0, sum),
    ];
    for change in changes {
        let ((mut program, _), mut verifier) = (parse(DIAMOND), Verifier::default());
        verifier.verify(&program, LOWERED, "the first").unwrap();
        let sum = program.next(Program::ENTRY);
        change(&mut program, sum);
        assert!(verifier.verify(&program, LOWERED, "the second").is_err());
    }
}
