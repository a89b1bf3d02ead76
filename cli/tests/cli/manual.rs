//! Completions and man pages.

use std::process::Command;

use crate::sandbox::Sandbox;

#[test]
fn bash_completes_commands_and_flags() {
    let sandbox = Sandbox::new();
    sandbox.write("ferry.bash", sandbox.run(0, "completions bash").as_bytes());
    for (line, index, expected) in
        [("ferry doc", 1, "doctor"), ("ferry translate --out-", 2, "--out-dir")]
    {
        let script = format!(
            "source ferry.bash; COMP_WORDS=({line}); COMP_CWORD={index}; \
             _ferry ferry ${{COMP_WORDS[-1]}} ${{COMP_WORDS[-2]}}; echo ${{COMPREPLY[*]}}"
        );
        let output =
            Command::new("bash").args(["-c", &script]).current_dir(sandbox.path("")).output();
        assert_eq!(String::from_utf8(output.unwrap().stdout).unwrap().trim(), expected);
    }
    sandbox.expect(0, "completions zsh", &["#compdef ferry"]);
    sandbox.expect(0, "completions fish", &["complete -c ferry"]);
    sandbox.expect(2, "completions csh", &["bash"]);
}

#[test]
fn each_command_has_a_man_page() {
    let sandbox = Sandbox::new();
    sandbox.run(0, "man man1");
    for (page, phrase) in
        [("ferry", "doctor"), ("ferry-translate", "dry"), ("ferry-cache-prune", "max")]
    {
        let text = String::from_utf8(sandbox.read(&format!("man1/{page}.1"))).unwrap();
        assert!(text.contains(&format!(".TH {page} 1")) && text.contains(phrase), "{text}");
    }
    sandbox.expect(1, "man in/fill.dxil", &["in/fill.dxil"]);
}
