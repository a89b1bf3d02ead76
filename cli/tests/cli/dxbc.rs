//! Each verb takes Shader Model 5 as it takes DXIL.

use crate::sandbox::*;

#[test]
fn dxbc_is_found_by_content_and_translated_packed_dumped_and_shown() {
    let sandbox = Sandbox::new();
    sandbox
        .write("old/legacy.bin", include_bytes!("../../../translator/tests/shaders/legacy.dxbc"));
    let request = sandbox.request("old/legacy.bin", "PSMain");
    sandbox.run(0, "translate old/legacy.bin --entry PSMain -o out.spv");
    assert_eq!(sandbox.read("out.spv"), spirv(&request));

    sandbox.cache(|config| config.dump_folder = Some(sandbox.path("run"))).get(&request).unwrap();
    for folder in ["old", "run"] {
        sandbox.expect(0, &format!("cache build {folder} -o a.pack"), &["1 module,"]);
        assert!(
            sandbox.serves("a.pack", &[request.clone(), sandbox.request("old/legacy.bin", "main")])
        );
    }
    sandbox.expect(0, "reflect old/legacy.bin", &["Albedo", "Lights"]);
    let phrases = ["SHDR", "RDEF", "SampleCmpLevelZero", "OpEntryPoint Fragment"];
    sandbox.expect(0, "disasm old/legacy.bin", &phrases);
}
