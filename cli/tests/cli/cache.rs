//! `ferry cache`

use std::process::Command;
use std::time::Duration;
use std::{env, fs, thread};

use ferry_cache::{DiskCache, Hash, PackWriter, Request, StoredModule};
use ferry_translator::Target;

use crate::khronos;
use crate::sandbox::*;

fn fill_disk_cache(sandbox: &Sandbox) -> Vec<String> {
    let requests = ["corner", "fill", "wide"].map(|shader| request(shader, "main"));
    sandbox.cache(|config| config.folder = Some(sandbox.path("cache"))).get_all(&requests);
    let name = |it: Request| format!("{}-{}.ferry", it.key(), Hash::TRANSLATOR.short());
    requests.map(name).map(|name| format!("cache/entries/{}/{name}", &name[..2])).into()
}

#[test]
fn a_pack_from_a_folder_serves_every_name_and_is_reproducible() {
    let sandbox = Sandbox::new();
    sandbox.write("in/notes.txt", b"not a shader");
    fs::create_dir(sandbox.path("in/deep")).unwrap();
    fs::rename(sandbox.path("in/wide.dxil"), sandbox.path("in/deep/wide.bin")).unwrap();
    sandbox.expect(0, "cache build in -o a.pack --jobs 1", &["7 modules, 0 failed"]);
    sandbox.run(0, "cache build in -o b.pack --jobs 4");
    assert_eq!(sandbox.read("a.pack"), sandbox.read("b.pack"));

    let names = [
        ("fill", "main"),
        ("fill", "Fill"),
        ("wide", "Wide"),
        ("library", "Second"),
        ("lone", "main"),
        ("lone", "Lone"),
    ];
    assert!(sandbox.serves("a.pack", &names.map(|(shader, name)| request(shader, name))));
    sandbox.expect(0, "cache stats a.pack --list", &["7 modules of 5 shaders", "\"Second\""]);
    sandbox.expect(0, "cache verify a.pack", &["7 good modules, 0 bad"]);
}

#[test]
fn a_pack_takes_options_and_serves_the_devices_that_can_run_it() {
    let sandbox = Sandbox::new();
    let arguments =
        "cache build in/wide.dxil -o a.pack -fvk-u-shift 9 all --target default --target vulkan1.3";
    sandbox.expect(1, arguments, &["shaderFloat64", "1 module, 1 failed"]);
    let mut wanted = request("wide", "main");
    assert!(!sandbox.serves("a.pack", &[wanted.clone()]));

    wanted.options.shifts.u = 9;
    let needed = sandbox.cache(|_| {}).get(&wanted).unwrap().features;
    wanted.target = Target::new(needed.iter().chain(wanted.target.features.iter()).collect());
    assert!(sandbox.serves("a.pack", &[wanted]));
}

/// A program that links `ferry-cache`, like any on Windows, has the command for its helper.
#[test]
fn the_command_validates_for_a_program_beside_it() {
    const INSIDE: &str = "FERRY_TEST_BESIDE_THE_COMMAND";
    if let Some(folder) = env::var_os(INSIDE) {
        let cache = Sandbox::new().cache(|config| config.folder = Some(folder.into()));
        cache.get(&request("fill", "main")).unwrap();
        cache.flush();
        assert!(cache.counters().validation_time > Duration::ZERO);
        return assert!(!fs::read_to_string("/proc/self/maps").unwrap().contains("SPIRV-Tools"));
    }
    let Some(_) = khronos::validator() else { return };
    // On the same file system, for hard links.
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let path = |name| folder.path().join(name);
    fs::hard_link(env!("CARGO_BIN_EXE_ferry"), path("ferry")).unwrap();
    fs::hard_link(env::current_exe().unwrap(), path("program")).unwrap();
    let mut program = Command::new(path("program"));
    program.args(["--exact", thread::current().name().unwrap()]).env(INSIDE, path("cache"));
    assert!(program.output().unwrap().status.success());
    let mut modules = DiskCache::new(&path("cache")).modules().unwrap();
    assert!(modules.next().unwrap().unwrap().validated);
}

#[test]
fn a_recorded_run_becomes_a_pack() {
    let sandbox = Sandbox::new();
    let mut run = [request("corner", "Corner"), request("fill", "main")];
    (run[0].target.pipeline.draws_points, run[1].options.shifts.u) = (true, 3);
    sandbox.cache(|config| config.dump_folder = Some(sandbox.path("run"))).get_all(&run);
    sandbox.expect(0, "cache build run -o a.pack", &["2 modules"]);
    assert!(sandbox.serves("a.pack", &run));
}

#[test]
fn build_replaces_only_a_pack_and_only_with_something() {
    let sandbox = Sandbox::new();
    sandbox.expect(1, "cache build in/fill.dxil -o in/wide.dxil", &["is not a pack"]);
    assert_eq!(sandbox.read("in/wide.dxil"), request("wide", "main").blob.bytes());
    sandbox.run(0, "cache build in/fill.dxil -o a.pack");
    sandbox.expect(1, "cache build absent -o a.pack", &["no shader was translated"]);
    assert!(sandbox.serves("a.pack", &[request("fill", "main")]));
    assert_eq!(sandbox.list("."), ["a.pack", "in"]);
}

#[test]
fn merge_joins_packs_of_one_translator() {
    let sandbox = Sandbox::new();
    sandbox.run(0, "cache build in/fill.dxil in/wide.dxil -o a.pack");
    sandbox.run(0, "cache build in/wide.dxil in/corner.dxil -o b.pack");
    sandbox.expect(0, "cache merge a.pack b.pack -o a.pack", &["3 modules"]);
    PackWriter::create(&sandbox.path("old.pack"), Hash::of(b"old")).unwrap().finish().unwrap();
    sandbox.expect(1, "cache merge a.pack old.pack -o a.pack", &["different translator versions"]);
    assert!(sandbox.serves("a.pack", &["fill", "wide", "corner"].map(|it| request(it, "main"))));
}

#[test]
fn verify_runs_the_validator() {
    let Some(_) = khronos::validator() else { return };
    let (sandbox, fill) = (Sandbox::new(), request("fill", "main"));
    let mut module = StoredModule::new(&fill, &sandbox.cache(|_| {}).get(&fill).unwrap(), true);
    module.words.pop();
    let mut pack = PackWriter::create(&sandbox.path("a.pack"), Hash::TRANSLATOR).unwrap();
    pack.add(&module).and_then(|()| pack.finish()).unwrap();
    sandbox.expect(1, "cache verify a.pack", &["\"Fill\"", "OpFunctionEnd"]);
    sandbox.run(0, "cache verify a.pack --no-validate");
}

#[test]
fn verify_finds_damage_and_prune_removes_it_but_keeps_a_newer_format() {
    let sandbox = Sandbox::new();
    let entries = fill_disk_cache(&sandbox);
    sandbox.expect(0, "cache verify", &["3 good modules, 0 bad"]);
    sandbox.write(&entries[0], &sandbox.read(&entries[0])[..200]);
    sandbox.write(&entries[1], b"FERRYENT\x02\0\0\0");
    sandbox.expect(
        1,
        "cache verify",
        &[&entries[0], "truncated", "newer Ferry", "1 good module, 2 bad"],
    );
    sandbox.expect(0, "cache prune", &["removed 1 file,"]);
    assert_eq!(
        entries.iter().map(|it| sandbox.path(it).exists()).collect::<Vec<_>>(),
        [false, true, true]
    );
}

#[test]
fn prune_shrinks_and_clear_empties() {
    let sandbox = Sandbox::new();
    sandbox.expect(0, "cache clear", &["removed 0 files"]);
    assert_eq!(sandbox.list("."), ["in"]);
    fill_disk_cache(&sandbox);
    sandbox.expect(0, "cache stats", &["3 modules, 12.00 KiB", "this version"]);
    sandbox.expect(0, "cache prune --max-size 8K", &["removed 1 file,"]);
    sandbox.expect(0, "cache clear cache", &["removed 2 files"]);
    sandbox.expect(0, "cache stats", &["0 modules"]);
    sandbox.run(1, "cache stats absent");
    sandbox.run(2, "cache clear in/fill.dxil");
    sandbox.run(2, "cache prune --max-size lots");
}

#[test]
fn a_pack_records_its_checks() {
    let Some(_) = khronos::validator() else { return };
    let sandbox = Sandbox::new();
    for (flag, phrase) in [("", "1 validated"), ("--no-validate", "0 validated")] {
        sandbox.run(0, &format!("cache build in/fill.dxil -o a.pack {flag}"));
        sandbox.expect(0, "cache stats a.pack", &[phrase]);
    }
}

#[test]
fn the_samples_of_format_1_verify() {
    let sandbox = Sandbox::new();
    std::os::unix::fs::symlink(fixture("samples/1"), sandbox.path("samples")).unwrap();
    for sample in ["cache", "sample.pack"] {
        sandbox.expect(0, &format!("cache verify samples/{sample}"), &["5 good modules, 0 bad"]);
    }
}

#[test]
fn a_recorded_run_serves_each_known_device_in_the_form_of_its_heaps() {
    use ferry_translator::{CounterForm, Heaps, RootSignature, Slot};
    let sandbox = Sandbox::new();
    let rooted = include_bytes!("../../../tests/layer/shaders/rooted.dxil");
    sandbox.write("rooted.dxil", rooted);
    let mut recorded = sandbox.request("rooted.dxil", "main");
    recorded.options.bindings =
        RootSignature::parse(rooted).unwrap().layout(&Default::default()).unwrap().bindings;
    let heaps = recorded.options.bindings.heaps.insert(Heaps::typed());
    (heaps.counter_form, heaps.last_resource) = (CounterForm::Addresses, Some(99));
    sandbox.cache(|config| config.dump_folder = Some(sandbox.path("run"))).get(&recorded).unwrap();
    sandbox.run(0, "cache build run --target known --buffer-view-alignment 4 -o game.pack");

    // RADV starts a storage buffer at any word, and lavapipe does not.
    for (device, buffer_ranges) in
        [("radv", None), ("lavapipe", Some(Slot { set: 1, binding: 4998 }))]
    {
        let heaps = recorded.options.bindings.heaps.insert(Heaps::mutable());
        (heaps.buffer_ranges, heaps.last_resource) = (buffer_ranges, Some(99));
        sandbox
            .cache(|config| config.dump_folder = Some(sandbox.path(device)))
            .get(&recorded)
            .unwrap();
        let request = sandbox.list(device).into_iter().find(|it| it.ends_with(".request")).unwrap();
        sandbox.run(0, &format!("translate {device}/{request} --target known:{device} -o out.spv"));
        let wanted = ferry_ext::code_words(&sandbox.read("out.spv"));
        let pack = ferry_cache::Pack::open(&sandbox.path("game.pack")).unwrap();
        assert!(pack.modules().any(|module| module.unwrap().words == wanted), "{device}");
    }
}
