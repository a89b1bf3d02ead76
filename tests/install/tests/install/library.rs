//! C programs, built against the installed libferry.

use std::fs;

use crate::home::{Home, manual};

const PAGE: &str = "c-api.md";

#[test]
fn the_example_builds_with_pkg_config_and_with_cmake() {
    let home = Home::installed();
    home.take(&["tests/layer/shaders/squares.dxil"]);
    home.shell(
        "mv squares.dxil shader.dxil; .local/bin/ferry translate shader.dxil -o expected.spv",
    );
    for tool in ["pkg-config", "cmake"] {
        let said = home
            .shell(&format!("{}cmp shader.spv expected.spv; rm shader.spv", manual(PAGE, tool)));
        assert!(said.contains("set 0, binding 2000: VkDescriptorType 7"), "{said}");
    }
    let needs = home.shell("objdump -p translate .local/lib/libferry.so | grep NEEDED");
    assert!(needs.contains("libferry.so.1") && !needs.contains("vulkan"), "{needs}");
    assert!(home.shell("! ./translate .local/include/ferry.h out.spv").contains("this is text"));
}

#[test]
fn each_function_keeps_its_contract_and_no_other_is_exported() {
    let home = Home::installed();
    home.take(&["tests/install/c/api.c", "translator/tests/shaders/lines.dxil"]);
    home.take(&["tests/shaders/harness/workarounds.dxil"]);
    home.take(&["translator/tests/shaders/legacy.dxbc"]);
    home.take(&["scene", "rays", "waves", "far"].map(|it| format!("cli/tests/shaders/{it}.dxil")));
    home.take(&["caller", "thrice", "corner"].map(|it| format!("cache/tests/shaders/{it}.dxil")));
    home.shell(
        "PATH=$HOME/.local/bin:$PATH
        ferry cache build scene.dxil --root-signature embedded -o scene.pack
        ferry translate corner.dxil --flip-y --no-invariant-position --vertex-input POSITION=5
        cc -std=c99 -Wall -Wextra -Wno-missing-field-initializers -Werror -pthread api.c \
            -I.local/include -L.local/lib -lferry -o api
        LD_LIBRARY_PATH=.local/lib ./api",
    );

    let [header, test] =
        [".local/include/ferry.h", "api.c"].map(|it| fs::read_to_string(home.path(it)).unwrap());
    let before_brackets = header.split('(').filter_map(|it| it.rsplit([' ', '*']).next());
    let mut declared: Vec<_> = before_brackets.filter(|it| it.starts_with("ferry_")).collect();
    declared.sort_unstable();
    let exported =
        home.shell("nm --dynamic --defined-only --just-symbols .local/lib/libferry.so | sort");
    assert_eq!(exported.lines().collect::<Vec<_>>(), declared);
    assert!(declared.iter().all(|name| test.contains(&format!("{name}("))));
}
