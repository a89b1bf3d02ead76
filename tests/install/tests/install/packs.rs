//! The manual's recipe for a pack, on the drivers that can be had without a GPU.

use std::env;

use crate::home::{Home, manual, repository};

#[test]
fn a_pack_for_the_known_devices_hits_on_them_and_the_log_explains_a_miss() {
    let tools = env::var("FERRY_TEST_ENV").expect("this needs the pinned Vulkan tools");
    let radv = env::var("FERRY_RADV").expect("scripts/test names RADV");
    let home = Home::installed();
    home.take(&["tests/install/c/hits.c"]);
    home.shell(&format!(
        r#"PATH=$HOME/.local/bin:$PATH
        mkdir shaders; cp {root}/examples/demo/shaders/{{marble,pixel,primes,vertex}}.dxil {root}/cache/tests/shaders/blur.dxil \
            {root}/tests/layer/shaders/{{doubles,heap_only,resources,wave}}.dxil shaders
        cc -I{tools}/include -I.local/include hits.c -L{tools}/lib -lvulkan -o hits
        echo '{{"file_format_version": "1.0.0", "ICD": {{"library_path": "{radv}", "api_version": "1.3.0"}}}}' >radv.json
        {recipe} --buffer-view-alignment 4
        ferry cache build shaders --no-validate -o plain.pack"#,
        root = repository().display(),
        recipe = manual("cache.md", "--target known").split(" #").next().unwrap(),
    ));
    let run = |variables: &str| {
        home.shell(&format!(
            "export LD_LIBRARY_PATH=$(dirname {radv}):{tools}/lib FERRY_CACHE_SIZE=0 FERRY_LOG=warn,ferry_cache=info
            FERRY_CACHE_PACKS=game.pack {variables} ./hits shaders/*"
        ))
    };
    let count = home.path("shaders").read_dir().unwrap().count();
    let amd = |family| format!("VK_DRIVER_FILES=radv.json RADV_FORCE_FAMILY={family}");
    for device in [String::new(), amd("vangogh"), amd("polaris10"), amd("navi31")] {
        let said = run(&device);
        assert!(
            said.starts_with(&format!("{count} hits, 0 misses")),
            "record the device again: {device}\n{said}"
        );
    }

    let said = run("FERRY_CACHE_PACKS=plain.pack");
    for cause in [
        "missed: the nearest of 1 stored differs in",
        "shaderMaximalReconvergence, which this device has",
    ] {
        assert!(said.contains(cause), "{said}");
    }
    let said = run("FERRY_WORKAROUNDS=robust-arrays");
    assert!(said.contains("has it with the workaround robust-arrays"), "{said}");
}
