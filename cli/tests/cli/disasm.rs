//! `ferry disasm`

use crate::sandbox::Sandbox;

#[test]
fn the_parts_add_up_to_the_container() {
    let sandbox = Sandbox::with_more();
    for (file, part) in [("scene", "RTS0"), ("table", "RTS0"), ("rays", "RDAT")] {
        let text = sandbox.run(0, &format!("disasm --parts more/{file}.dxil"));
        let rows = text.lines().skip(1).filter_map(|row| row.split_whitespace().nth(1));
        // The header has 32 bytes, and each part an offset, a name and a size.
        let total = 32 + rows.map(|size| 12 + size.parse::<usize>().unwrap()).sum::<usize>();
        assert_eq!(total, sandbox.read(&format!("more/{file}.dxil")).len(), "{text}");
        assert!(text.contains(part), "{text}");
    }
    sandbox.write("cut.dxil", &sandbox.read("more/scene.dxil")[..100]);
    sandbox.expect(1, "disasm cut.dxil", &["cut.dxil", "truncated"]);
}

#[test]
fn each_entry_point_is_shown_as_ir_and_as_spirv() {
    let sandbox = Sandbox::with_more();
    let phrases = [
        "DXIL ",
        "; IR of \"Shade\"",
        "; SPIR-V of \"Shade\"",
        "OpEntryPoint Fragment",
        "Binding 74",
    ];
    sandbox.expect(0, "disasm more/scene.dxil --t-shift 70", &phrases);
    let ir = sandbox.run(0, "disasm --ir more/scene.dxil");
    assert!(ir.contains("Sample") && !ir.contains("OpEntryPoint") && !ir.contains("RTS0"), "{ir}");
    assert_eq!(sandbox.run(0, "disasm --spirv more/rays.dxil").matches("OpEntryPoint").count(), 2);
    sandbox.expect(0, "disasm more/caller.dxil --link more/thrice.dxil", &["OpIMul"]);
}

#[test]
fn the_ir_after_a_pass_follows_the_options() {
    let sandbox = Sandbox::with_more();
    let before = sandbox.run(0, "disasm more/scene.dxil --after textures");
    assert!(before.contains("; IR of \"Shade\" after textures"), "{before}");
    assert!(before.contains("OpImageSample") && before.contains("dx.Descriptor"), "{before}");
    let after = sandbox.run(0, "disasm more/scene.dxil --after bindings --t-shift 70");
    assert!(after.contains("Binding=74") && !after.contains("dx.Descriptor"), "{after}");
    assert!(!after.contains("OpEntryPoint") && !after.contains("RTS0"), "{after}");
}

#[test]
fn only_the_passes_up_to_the_one_named_can_fail() {
    let (sandbox, command) = (Sandbox::with_more(), "disasm more/waves.dxil --target vulkan1.3");
    sandbox.expect(0, &format!("{command} --after waves"), &["OpIMul"]);
    sandbox.expect(1, &format!("{command} --after features"), &["not enabled"]);
}

#[test]
fn an_unknown_pass_gets_the_list_of_passes() {
    let names: Vec<&str> = ferry_translator::pass_names().collect();
    Sandbox::with_more().expect(2, "disasm more/scene.dxil --after inlining", &names);
}

#[test]
fn what_comes_before_a_failure_is_still_shown() {
    let sandbox = Sandbox::with_more();
    sandbox.expect(
        1,
        "disasm more/waves.dxil --target vulkan1.3",
        &["PSV0", "; IR of", "not enabled"],
    );
}

#[test]
fn names_from_a_blob_are_escaped() {
    let output = Sandbox::with_more().command("disasm more/odd.dxil").output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(
        text.contains("OpEntryPoint") && !text.contains(|c: char| c.is_control() && c != '\n'),
        "{text}"
    );
}
