//! The crates, built apart from the checkout. That takes a minute, so only `.ci/run` asks for it.

use std::path::PathBuf;
use std::process::Command;

use crate::home::{Home, built, repository};

/// It is the same in each run, so that Cargo keeps one copy of what it makes from there.
fn folder() -> PathBuf {
    built().with_file_name("crates")
}

/// Cargo without optimisation.
fn cargo(arguments: &str) -> Command {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(arguments.split(' ')).arg("--target-dir").arg(folder());
    cargo.env("CARGO_PROFILE_DEV_OPT_LEVEL", "0").env("CARGO_PROFILE_DEV_DEBUG", "false");
    cargo.env("CARGO_INCREMENTAL", "0").current_dir(repository());
    cargo
}

#[test]
#[ignore = "it builds the command again"]
fn cargo_installs_the_command_of_the_last_commit() {
    let home = Home::new();
    let clone = folder().join("clone");
    let remove = format!("rm -rf '{}'", clone.display());
    home.shell(&format!(
        "{remove}; git clone -q '{}' '{}'",
        repository().display(),
        clone.display()
    ));
    let mut install = cargo("install --debug --locked ferry");
    install.arg("--git").arg(format!("file://{}", clone.display()));
    assert!(install.arg("--root").arg(home.path(".cargo")).status().unwrap().success());
    let report = home.shell(&format!("{remove}; .cargo/bin/ferry doctor --no-layer"));
    assert!(report.contains("ran on device 0, translated by this command"), "{report}");
}

/// Cargo's own verification would take a dependency from an earlier package of the same version.
#[test]
#[ignore = "it builds the crates again"]
fn the_command_builds_from_the_packages() {
    let libraries = ["ferry-translator", "ferry-cache", "ferry-ext", "ferry-interop"];
    let packages = folder().join("package");
    let _ = std::fs::remove_dir_all(&packages);
    let mut package = cargo("package --no-verify --allow-dirty --locked -p ferry");
    assert!(package.args(libraries.map(|it| format!("-p{it}"))).status().unwrap().success());
    let unpack = "for file in *.crate; do tar --touch -xf $file; done
        for manifest in ferry*/Cargo.toml; do echo [workspace] >>$manifest; done";
    Home::new().shell(&format!("cd '{}'; {unpack}", packages.display()));

    let unpacked = |name| packages.join(format!("{name}-{}", env!("CARGO_PKG_VERSION")));
    let patch = |name| format!("--config=patch.crates-io.{name}.path={:?}", unpacked(name));
    let mut build = cargo("build");
    assert!(
        build.args(libraries.map(patch)).current_dir(unpacked("ferry")).status().unwrap().success()
    );
}
