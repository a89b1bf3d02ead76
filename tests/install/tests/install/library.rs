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
    let of_layer = ["rooted", "one_wave", "depth_and_coverage"];
    home.take(&of_layer.map(|it| format!("tests/layer/shaders/{it}.dxil")));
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

#[test]
fn the_graphics_examples_draw_their_quads() {
    let tools = std::env::var("FERRY_TEST_ENV").expect("this needs the pinned Vulkan tools");
    let home = Home::installed();
    let said = home.shell(&format!(
        "export CPATH={tools}/include LIBRARY_PATH={tools}/lib LD_LIBRARY_PATH={tools}/lib
        export XDG_DATA_DIRS={tools}/share VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation
        for example in quads indirect; do eval \"$(sed s/quads/$example/g <<'END'\n{}END\n)\"; done",
        manual("porting.md", "quads.c"),
    ));
    assert_eq!(said, "");
    // The texture, then the texture in red, above a null texture and the target's blue.
    let rows = ["WYRR", "CMKR", "KKBB", "KKBB"];
    let color = |letter| match letter {
        b'W' => [255, 255, 255],
        b'Y' => [255, 255, 0],
        b'C' => [0, 255, 255],
        b'M' => [255, 0, 255],
        b'R' => [255, 0, 0],
        b'B' => [0, 0, 255],
        _ => [0, 0, 0],
    };
    let pixels = (0..64 * 64).flat_map(|at| color(rows[at / 64 / 16].as_bytes()[at % 64 / 16]));
    let expected: Vec<u8> = b"P6 64 64 255\n".iter().copied().chain(pixels).collect();
    for picture in ["quads.ppm", "indirect.ppm"] {
        assert!(fs::read(home.path(picture)).unwrap() == expected, "{picture}");
    }
}
