//! The shared library, under a C program that was compiled against the API's own header.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::client::dxil;
use crate::header;

/// Cargo builds it beside this test.
fn library() -> PathBuf {
    std::env::current_exe().unwrap().with_file_name("libdxil_spirv_c_shared.so")
}

fn output_of(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn it_exports_the_functions_of_the_header_and_no_others() {
    let include = ["-E", "-P", "-include", "dxil_spirv_c.h", "-x", "c", "/dev/null"];
    let declarations = output_of(Command::new("cc").args(header::flags()).args(include));
    let before_parentheses =
        declarations.split('(').filter_map(|it| it.rsplit([' ', '*', '\n']).next());
    let declared: BTreeSet<_> =
        before_parentheses.filter(|it| it.starts_with("dxil_spv_") && !it.ends_with(')')).collect();
    let symbols = output_of(Command::new("nm").args(["-D", "--defined-only", "-j"]).arg(library()));
    assert_eq!(symbols.lines().collect::<BTreeSet<_>>(), declared);
}

#[test]
fn a_c_program_translates_dxil_and_dxbc_and_hears_of_a_bad_blob() {
    let folder = tempfile::tempdir().unwrap();
    let [client, blob, spirv] = ["client", "blob", "spirv"].map(|name| folder.path().join(name));
    std::os::unix::fs::symlink(library(), folder.path().join("libdxil-spirv-c-shared.so.2"))
        .unwrap();
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/client.c");
    let mut cc = Command::new("cc");
    output_of(
        cc.args(["-Wall", "-Werror"])
            .args(header::flags())
            .arg(source)
            .arg(library())
            .arg("-o")
            .arg(&client),
    );
    let run = |bytes: &[u8]| {
        std::fs::write(&blob, bytes).unwrap();
        let output = Command::new(&client)
            .args([&blob, &spirv])
            .env("LD_LIBRARY_PATH", folder.path())
            .output()
            .unwrap();
        if output.status.success() {
            output_of(Command::new("spirv-val").args(["--target-env", "vulkan1.3"]).arg(&spirv));
            assert!(
                output_of(Command::new("spirv-dis").arg(&spirv))
                    .contains("OpString \"from the client\"")
            );
        }
        (output.status.code(), String::from_utf8(output.stdout).unwrap())
    };

    let source = "AppendStructuredBuffer<uint> list : register(u2, space3); Buffer<uint> input : register(t1);
        [numthreads(1, 1, 1)] void main() { list.Append(input[0]); }";
    let asked =
        "version 2.72.1\nstage 6\nt1 space0 kind 10\nu2 space3 kind 12\nc2 space3 kind 12\n";
    assert_eq!(run(&dxil("cs_6_0", source)), (Some(0), asked.into()));
    assert_eq!(run(include_bytes!("../../../translator/tests/shaders/legacy.dxbc")).0, Some(0));
    let (status, said) = run(b"not a shader");
    assert!(
        status == Some(1) && said.contains("log 2: Ferry: ") && said.ends_with("gave -4\n"),
        "{said}"
    );
}
