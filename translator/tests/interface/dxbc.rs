//! Shader Model 4 and 5: reflection, refusals, and what the output leaves out.

use ferry_assembler::{assemble, container};
use ferry_translator::*;
use rspirv::spirv::Op;

use crate::MATERIAL;
use crate::reflection::{describe, named};

/// The resources of [`MATERIAL`], less its arrays and its counter.
const LEGACY: &[u8] = include_bytes!("../shaders/legacy.dxbc");

fn translated(blob: &[u8]) -> Result<Vec<u32>, Error> {
    Ok(translate(&[&parse(blob)?], "main", &Options::default(), &Target::default())?.words)
}

fn compute(code: &str) -> Vec<u8> {
    let head =
        "cs_5_0; dcl_uav_raw u0; dcl_constantBuffer cb0[4]; dcl_temps 4; dcl_thread_group 1, 1, 1";
    assemble(&format!("{head}; {code}; ret").replace("; ", "\n")).unwrap()
}

/// The blob with one part replaced, added or, for `None`, removed.
fn with_part(blob: &[u8], name: &[u8; 4], bytes: Option<&[u8]>) -> Vec<u8> {
    let own = parts(blob).unwrap();
    let others =
        own.iter().filter(|part| part.0 != *name).map(|(name, bytes)| (name, bytes.to_vec()));
    container(
        &bytes.map(|bytes| (name, bytes.to_vec())).into_iter().chain(others).collect::<Vec<_>>(),
    )
}

fn reflected(blob: &[u8], options: &Options) -> Reflection {
    reflect(&[&parse(blob).unwrap()], "any name", options, &Target::default()).unwrap()
}

#[test]
fn names_layouts_and_bindings_are_those_of_dxil() {
    let [dxbc, dxil] = [LEGACY, MATERIAL].map(|blob| {
        reflect(&[&parse(blob).unwrap()], "main", &Options::default(), &Target::default()).unwrap()
    });
    assert_eq!(dxbc.resources.len(), 6);
    for name in ["Draw", "Scene", "Shadow", "Albedo", "Visits", "Compare"] {
        let [own, other] = [&dxbc, &dxil].map(|it| named(it, name));
        assert_eq!((own.kind, own.source), (other.kind, other.source), "{name}");
        assert_eq!(own.fields, other.fields, "{name}");
    }
    let scene = named(&dxbc, "Scene");
    assert_eq!((scene.size, named(&dxbc, "Visits").size), (272, 8));
    assert_eq!(describe(&scene.fields)[1], "struct1x1 Lights[2] at 48");
    assert_eq!((&*dxbc.inputs[1].semantic, &dxbc.inputs[1].locations[..]), ("UV", &[1][..]));
}

#[test]
fn damaged_or_stripped_reflection_costs_only_names() {
    for rdef in [None, Some(&[0xff; 64][..])] {
        let reflection = reflected(&with_part(LEGACY, b"RDEF", rdef), &Options::default());
        assert_eq!(reflection.resources.len(), 6);
        assert!(reflection.resources.iter().all(|it| it.name.is_none() && it.fields.is_empty()));
    }
}

#[test]
fn an_embedded_root_signature_binds_it() {
    let signature = parts(MATERIAL).unwrap().into_iter().find(|part| part.0 == *b"RTS0").unwrap().1;
    let (blob, mut options) = (with_part(LEGACY, b"RTS0", Some(signature)), Options::default());
    options.bindings =
        RootSignature::parse(&blob).unwrap().layout(&Default::default()).unwrap().bindings;
    let reflection = reflected(&blob, &options);
    assert_eq!(
        named(&reflection, "Draw").source,
        Source::Constants { data: RootData::Push(0), words: 3 }
    );
    assert_eq!(named(&reflection, "Scene").source, Source::Address(RootData::Push(12)));
}

#[test]
fn a_level_9_part_is_skipped() {
    let blob = with_part(LEGACY, b"Aon9", Some(&[0, 2, 0xff, 0xff]));
    assert_eq!(translated(&blob).unwrap(), translated(LEGACY).unwrap());
}

#[test]
fn what_direct3d_12_refuses_is_refused_by_name() {
    let alone = |name| container(&[(name, vec![0; 8])]);
    let ags = "cs_5_1\ndcl_uav_raw u0[0][0], 0x7fff0ade\ndcl_thread_group 1, 1, 1\natomic_or u0[0], l(0), l(0)";
    for (blob, phrase) in [
        (vec![0, 3, 0xff, 0xff, 0xff, 0xff, 0, 0], "Shader Model 1, 2 or 3"),
        (vec![1, 1, 0xfe, 0xff, 0xff, 0xff, 0, 0], "Shader Model 1, 2 or 3"),
        (alone(b"Aon9"), "Shader Model 1, 2 or 3"),
        (alone(b"LIBF"), "libraries"),
        (alone(b"FX10"), "an effect"),
        (alone(b"SHEX"), "bad header"),
        (assemble(ags).unwrap(), "AMD AGS"),
        (compute("dcl_function_body 0"), "class linkage"),
        (compute("fcall 0"), "class linkage"),
        (compute("mov r4, r0"), "invalid DXBC: r4 is not declared"),
        (compute("dcl_temps 4097"), "allows 4096"),
        (compute("mov r0, cb1[0]"), "ConstantBuffer 1 is not declared"),
        (compute("mov r0, o0"), "Output is read"),
        (compute("add r0, r1"), "cut short"),
        (compute("loop"), "has no end"),
        (compute("loop; endif"), "\"endif\" does not fit"),
        (compute("loop; call label0; endloop; ret; label label0; break"), "outside any loop"),
        (compute("call label0; ret; label label0; call label0"), "recursive"),
        (compute("switch r0.x; case l(1); case l(1); endswitch"), "a case twice"),
        (compute("store_structured u0.x, l(0), l(0), r0"), "accessed as structured"),
        (compute("deriv_rtx r0, r0"), "not allowed in a compute shader"),
        (compute(&"loop; ".repeat(401)), "400 nested loops"),
    ] {
        let message = translated(&blob).unwrap_err().to_string();
        assert!(message.contains(phrase), "{phrase}: {message}");
    }
}

#[test]
fn calls_that_multiply_meet_a_limit() {
    let subroutine = |at| format!("; ret; label label{at}; call label{0}; call label{0}", at + 1);
    let code: String = (0..31).map(subroutine).collect();
    let error =
        translated(&compute(&format!("call label0{code}; ret; label label31"))).unwrap_err();
    assert!(error.to_string().contains("instructions in an entry point"), "{error}");
}

fn opcodes(blob: &[u8]) -> Vec<Op> {
    let module = rspirv::dr::load_words(translated(blob).unwrap()).unwrap();
    module.functions[0].all_inst_iter().map(|it| it.class.opcode).collect()
}

fn count(opcodes: &[Op], op: Op) -> usize {
    opcodes.iter().filter(|&&it| it == op).count()
}

#[test]
fn registers_leave_no_variables_casts_or_masks() {
    let text = "ps_5_0; .input A v0.xyzw float; .output SV_Target o0.x float; dcl_temps 2; \
        dcl_input_ps_linear v0; dcl_constantBuffer cb0[1]; mov r0.x, cb0[0].x; mov r0.y, l(0); \
        loop; lt r1.x, v0.x, r0.x; ge r1.y, r0.x, v0.y; and r1.x, r1.x, r1.y; breakc_nz r1.x; \
        add r1.x, r0.x, l(1.0); eq r0.y, r1.x, v0.z; movc r0.x, r0.y, l(2.0), r1.x; endloop; \
        and r0.y, r0.y, l(1.0); add o0.x, r0.x, r0.y; ret";
    let opcodes = opcodes(&assemble(&text.replace("; ", "\n")).unwrap());
    let counts = [Op::Variable, Op::Bitcast, Op::BitwiseAnd, Op::INotEqual, Op::Select, Op::Phi];
    assert_eq!(counts.map(|op| count(&opcodes, op)), [0, 0, 0, 0, 2, 2], "{opcodes:?}");
}

#[test]
fn an_integer_that_shares_a_phi_with_a_float_is_never_a_float() {
    let blob = compute(
        "mov r0.x, l(1); if_nz cb0[0].x; utof r0.x, cb0[0].y; endif; store_raw u0.x, l(0), r0.x",
    );
    let module = rspirv::dr::load_words(translated(&blob).unwrap()).unwrap();
    let phi = module.all_inst_iter().find(|it| it.class.opcode == Op::Phi).unwrap();
    let ty = module.types_global_values.iter().find(|it| it.result_id == phi.result_type).unwrap();
    assert_eq!(ty.class.opcode, Op::TypeInt);
}

#[test]
fn the_registers_of_dxilconv_are_promoted_too() {
    let opcodes = opcodes(include_bytes!("../../../tests/shaders/producers/dxilconv.dxil"));
    // What is left is its indexable register, and the loop carries the other.
    assert_eq!([Op::Variable, Op::Phi].map(|op| count(&opcodes, op)), [1, 1], "{opcodes:?}");
}
