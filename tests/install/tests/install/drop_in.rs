//! The drop-in as it is installed for this machine, with the commands of `docs/proton.md`.

use std::process::Command;

use crate::home::{Home, built, manual, repository};

#[path = "../../../../dropin/tests/api/header.rs"]
mod header;

const PAGE: &str = "proton.md";

/// It has the C client as `program.c`, the API's header, and a shader.
fn builders_home() -> Home {
    let home = Home::installed();
    home.take(&["dropin/tests/client.c", "cache/tests/shaders/fill.dxil"]);
    let flags = header::flags();
    let folder = flags.iter().find_map(|it| it.strip_prefix("-I")).unwrap();
    home.shell(&format!("mv client.c program.c; cp '{folder}/dxil_spirv_c.h' ."));
    home
}

#[test]
fn pkg_config_links_either_library_and_the_linker_finds_neither_unasked() {
    let home = builders_home();
    home.shell(&manual(PAGE, "pkg-config --libs"));
    let said =
        home.shell("./shared fill.dxil shared.spv; ./static fill.dxil static.spv; cmp *.spv");
    assert_eq!(said.matches("version 2.72.1\nstage 6\n").count(), 2, "{said}");
    let version =
        "PKG_CONFIG_PATH=.local/lib/ferry/pkgconfig pkg-config --modversion dxil-spirv-c-shared";
    assert_eq!(home.shell(version), "2.72.1\n");
    assert_eq!(home.shell("find .local -name '*dxil-spirv*' ! -path '.local/lib/ferry/*'"), "");
    home.shell(
        ".local/share/ferry/uninstall; test ! -e .local/lib/ferry; ./static fill.dxil again.spv",
    );
    assert!(home.shell("! ./shared fill.dxil again.spv").contains("libdxil-spirv-c-shared.so.2"));
}

#[test]
fn the_wrapper_stands_in_for_the_subproject_and_leaves_it_as_it_was() {
    let home = builders_home();
    let project = "project('layer', 'c')
        translator = subproject('dxil-spirv').get_variable('dxil_spirv_dep')
        executable('program', 'program.c', dependencies : translator)";
    std::fs::write(home.path("meson.build"), project).unwrap();
    home.shell(
        "mkdir -p subprojects/dxil-spirv; mv dxil_spirv_c.h subprojects/dxil-spirv; cd subprojects/dxil-spirv
         echo \"project('dxil-spirv')\" >meson.build
         git init -q; git add .; git -c user.name=A -c user.email=a@localhost commit -qm Start",
    );
    home.shell(&manual(PAGE, "cp -R"));
    let said = home.shell("meson setup build; ninja -C build; build/program fill.dxil out.spv");
    assert!(said.contains("Translating shaders with Ferry") && said.contains("stage 6"), "{said}");

    let cross = "printf \"[binaries]\\nc = 'cc'\\n[host_machine]\\nsystem = 'windows'\\ncpu_family = 'x86'\\n\
                 cpu = 'x86'\\nendian = 'little'\\n[properties]\\nneeds_exe_wrapper = true\\n\" >cross";
    let said = home.shell(&format!("{cross}; ! meson setup --cross-file cross other"));
    assert!(said.contains("Install it with `--drop-in i686-pc-windows-gnu`"), "{said}");

    home.shell(&manual(PAGE, "checkout meson.build"));
    assert_eq!(home.shell("git -C subprojects/dxil-spirv status --porcelain"), "");
}

#[test]
fn an_unknown_target_is_refused_with_the_known_ones() {
    let mut install = Command::new(repository().join("scripts/install"));
    let output = install
        .arg("--built")
        .arg(built())
        .args(["--drop-in", "win64", "--help"])
        .output()
        .unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(!output.status.success() && said.contains("x86_64-pc-windows-gnu"), "{said}");
}
