//! `--link`

use ferry_cache::Request;

use crate::sandbox::*;

fn linked_caller(sandbox: &Sandbox) -> Request {
    let mut caller = sandbox.request("more/caller.dxil", "Caller");
    caller.libraries = vec![sandbox.request("more/thrice.dxil", "").blob];
    caller
}

#[test]
fn a_linked_library_gives_the_functions_that_an_input_lacks() {
    let sandbox = Sandbox::with_more();
    sandbox.expect(1, "translate more/caller.dxil --dry-run", &["\"Caller\"", "Scale"]);
    sandbox.run(0, "translate more/caller.dxil --link more/thrice.dxil -o out.spv");
    assert_eq!(sandbox.read("out.spv"), spirv(&linked_caller(&sandbox)));
    assert_eq!(sandbox.reflect("more/caller.dxil --link more/thrice.dxil")[0]["name"], "Caller");
    sandbox.expect(1, "reflect more/caller.dxil --link in/fill.dxil", &["not a library"]);
}

#[test]
fn a_pack_links_only_what_needs_it() {
    let sandbox = Sandbox::with_more();
    let inputs = "more/caller.dxil more/thrice.dxil in/library.dxil";
    let links = "--link more/caller.dxil --link more/thrice.dxil --link more/thrice.dxil";
    sandbox.run(0, &format!("cache build {inputs} {links} -o a.pack"));
    assert!(sandbox.serves("a.pack", &[linked_caller(&sandbox), request("library", "First")]));
}

#[test]
fn a_recorded_link_needs_no_flag_and_its_first_try_is_no_failure() {
    let sandbox = Sandbox::with_more();
    let recorder = sandbox.cache(|config| config.dump_folder = Some(sandbox.path("run")));
    recorder.get(&sandbox.request("more/caller.dxil", "Caller")).unwrap_err();
    sandbox.expect(1, "cache build run -o a.pack", &["Scale"]);
    recorder.get(&linked_caller(&sandbox)).unwrap();
    sandbox.expect(0, "cache build run -o a.pack", &["0 failed"]);
    assert!(sandbox.serves("a.pack", &[linked_caller(&sandbox)]));
}
