use ferry_translator::{
    Error, Options, Target, Translation, disassemble_after, parse, pass_names, translate,
};
use rspirv::dr::{Instruction, Module, Operand};
use rspirv::spirv::{GlslStd450Op, Op};

use crate::MATERIAL;

const LINES: &[u8] = include_bytes!("../shaders/lines.dxil");
const VENDOR: &[u8] = include_bytes!("../shaders/vendor.dxil");

fn run(blob: &[u8], change: impl FnOnce(&mut Options, &mut Target)) -> Result<Translation, Error> {
    let (mut options, mut target) = (Options::default(), Target::default());
    change(&mut options, &mut target);
    translate(&[&parse(blob)?], "main", &options, &target)
}

fn spirv(blob: &[u8], debug_info: bool) -> Module {
    let translation = run(blob, |options, _| options.debug_info = debug_info).unwrap();
    rspirv::dr::load_words(translation.words).unwrap()
}

fn text(instruction: &Instruction) -> &str {
    instruction.operands.last().unwrap().unwrap_literal_string()
}

fn file_name<'a>(module: &'a Module, file: &Operand) -> &'a str {
    let mut strings = module.debug_string_source.iter();
    text(strings.find(|it| it.result_id == Some(file.unwrap_id_ref())).unwrap())
}

/// The file and line in force at the first instruction that `is_wanted` picks.
fn line_of(module: &Module, is_wanted: impl Fn(&Instruction) -> bool) -> (&str, u32) {
    for block in &module.functions[0].blocks {
        if let Some(at) = block.instructions.iter().position(&is_wanted) {
            let line = block.instructions[..at].iter().rfind(|it| it.class.opcode == Op::Line);
            let operands = &line.unwrap().operands;
            return (file_name(module, &operands[0]), operands[1].unwrap_literal_bit32());
        }
    }
    panic!("there is no such instruction")
}

#[test]
fn instructions_have_the_lines_of_their_source() {
    let module = spirv(LINES, true);
    let calls = |function: GlslStd450Op| {
        move |it: &Instruction| {
            it.operands.contains(&Operand::LiteralExtInstInteger(function as u32))
        }
    };
    let is = |op: Op| move |it: &Instruction| it.class.opcode == op;
    assert_eq!(line_of(&module, is(Op::ImageRead)), ("lines.hlsl", 7));
    assert_eq!(line_of(&module, calls(GlslStd450Op::Sin)), ("./lines.hlsli", 3));
    assert_eq!(line_of(&module, is(Op::BranchConditional)), ("lines.hlsl", 8));
    assert_eq!(line_of(&module, calls(GlslStd450Op::Sqrt)), ("lines.hlsl", 9));
    assert_eq!(line_of(&module, is(Op::ImageWrite)), ("lines.hlsl", 9));
}

#[test]
fn each_source_file_is_carried_whole() {
    let module = spirv(LINES, true);
    let sources = module.debug_string_source.iter().filter(|it| it.class.opcode == Op::Source);
    let sources: Vec<_> =
        sources.map(|it| (file_name(&module, &it.operands[2]), text(it))).collect();
    let expected = [
        ("lines.hlsl", include_str!("../shaders/lines.hlsl")),
        ("./lines.hlsli", include_str!("../shaders/lines.hlsli")),
    ];
    assert_eq!(sources, expected);
}

#[test]
fn source_is_left_out_unless_it_is_asked_for() {
    let module = spirv(LINES, false);
    assert!(module.debug_string_source.is_empty());
    assert!(module.all_inst_iter().all(|it| it.class.opcode != Op::Line));
}

#[test]
fn asking_for_source_that_is_not_there_gives_a_warning() {
    let translation = run(MATERIAL, |options, _| options.debug_info = true).unwrap();
    let code = |words: &[u32]| {
        rspirv::dr::load_words(words)
            .unwrap()
            .all_inst_iter()
            .filter(|it| it.class.opcode != Op::Name)
            .cloned()
            .collect::<Vec<_>>()
    };
    assert_eq!(code(&translation.words), code(&run(MATERIAL, |_, _| {}).unwrap().words));
    assert!(translation.warnings.iter().any(|it| it.contains("-Zi -Qembed_debug")));
}

#[test]
fn an_error_gives_its_file_and_line() {
    let while_reading = run(VENDOR, |_, _| {}).unwrap_err();
    assert!(matches!(while_reading, Error::Unsupported(_)));
    assert!(while_reading.to_string().starts_with("at vendor.hlsl:6:"), "{while_reading}");

    let while_writing = run(LINES, |_, target| target.limits.descriptor_sets = 0).unwrap_err();
    assert!(matches!(while_writing, Error::Binding(_)));
    assert!(while_writing.to_string().contains("(at lines.hlsl:7:"), "{while_writing}");
}

#[test]
fn resources_have_their_names_from_the_reflection() {
    let module = spirv(MATERIAL, false);
    let binding_of = |variable: &Operand| {
        let binding = Operand::Decoration(rspirv::spirv::Decoration::Binding);
        let mut decorations = module.annotations.iter().map(|it| &it.operands);
        decorations.find(|it| it[0] == *variable && it[1] == binding).unwrap()[2]
            .unwrap_literal_bit32()
    };
    let mut names: Vec<_> =
        module.debug_names.iter().map(|it| (binding_of(&it.operands[0]), text(it))).collect();
    names.sort_unstable();
    names.dedup();
    // The default shifts, on the registers in the source.
    let expected = [
        (0, "Draw"),
        (1, "Scene"),
        (1002, "Shadow"),
        (1005, "Albedo"),
        (2003, "Visits"),
        (3001, "Compare"),
    ];
    assert_eq!(names, expected);
}

#[test]
fn the_option_is_stored() {
    let mut options = Options::default();
    options.debug_info = true;
    assert_ne!(options.to_bytes(), Options::default().to_bytes());
    assert_eq!(Options::from_bytes(&options.to_bytes()), Some(options));
}

#[test]
fn the_ir_can_be_shown_after_each_pass_that_is_listed() {
    let (module, options, target) =
        (parse(MATERIAL).unwrap(), Options::default(), Target::default());
    let after = |pass| disassemble_after(&[&module], "main", &options, &target, pass);
    let texts: Vec<String> = pass_names().map(|pass| after(pass).unwrap()).collect();
    assert!(texts[0].contains("dx.") && !texts[texts.len() - 1].contains("dx."));
    let Err(Error::Options(message)) = after("inlining") else { panic!("it was accepted") };
    assert!(pass_names().all(|pass| message.contains(pass)), "{message}");
}
