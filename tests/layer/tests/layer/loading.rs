//! Whole programs under the shipped manifests, with the current loader and the distribution's.

use std::ffi::{CString, OsStr};
use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use ferry_layer_tests::process::{
    distribution_loader, isolated, layer, needed, pinned_tools, repository, run, with_own_settings,
};
use tempfile::TempDir;

const MANIFEST: &str = "VkLayer_FERRY_dxil.json";
const IMPLICIT: &str = "implicit_layer.d";
const EXPLICIT: &str = "explicit_layer.d";
const LAYER: &str = "VK_LAYER_FERRY_dxil";
const VALIDATION: &str = "VK_LAYER_KHRONOS_validation";
const RESULTS: &str = "7 8 11 16\n";
/// The exit code of `squares.c` when the extension is not offered.
const NOT_OFFERED: Option<i32> = Some(3);

/// A folder with the layer installed, and `squares.c` built.
struct Prefix {
    folder: TempDir,
    /// The loader to use in place of the default one.
    loader: Option<PathBuf>,
}

impl Prefix {
    fn new(manifests: &[&str]) -> Self {
        let prefix = Self { folder: TempDir::new().unwrap(), loader: None };
        fs::create_dir(prefix.path("lib")).unwrap();
        std::os::unix::fs::symlink(layer(), prefix.path("lib/libferry_layer.so")).unwrap();
        for kind in manifests {
            let folder = prefix.path("share/vulkan").join(kind);
            fs::create_dir_all(&folder).unwrap();
            fs::copy(
                repository().join("manifest").join(kind).join(MANIFEST),
                folder.join(MANIFEST),
            )
            .unwrap();
        }
        prefix.build("cc", &["-std=c99"]);
        prefix
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn build(&self, compiler: &str, flags: &[&str]) {
        let mut build = Command::new(compiler);
        build.current_dir(repository()).args([
            "-Wall",
            "-Werror",
            "-pedantic",
            "-Ilayer/ext/include",
        ]);
        run(build
            .args(flags)
            .args(["tests/layer/c/squares.c", "-lvulkan", "-o"])
            .arg(self.path("squares")));
    }

    /// A command whose loader sees this prefix, and not the user's own layers.
    fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let others = env::var_os("XDG_DATA_DIRS").unwrap_or("/usr/local/share:/usr/share".into());
        let folders = [self.path("share")].into_iter().chain(env::split_paths(&others));
        let mut command = with_own_settings(program, self.folder.path());
        command.env("XDG_DATA_DIRS", env::join_paths(folders).unwrap());
        command.env("XDG_DATA_HOME", self.path("none")).env("XDG_CONFIG_HOME", self.path("none"));
        command.env("XDG_RUNTIME_DIR", self.folder.path());
        command.envs(self.loader.iter().map(|loader| ("LD_PRELOAD", loader)));
        command
    }

    fn squares(&self) -> Command {
        let mut command = self.command(self.path("squares"));
        command.arg(repository().join("tests/layer/shaders/squares.dxil"));
        command
    }
}

/// The output of a program that says nothing on stderr.
#[track_caller]
fn quiet_output(command: &mut Command) -> String {
    let (stdout, stderr) = run(command);
    assert_eq!(stderr, "");
    stdout
}

fn exit_code(command: &mut Command) -> Option<i32> {
    command.output().unwrap().status.code()
}

/// Checks every way to load the layer, and not to.
fn check_activation(loader: Option<PathBuf>) {
    let prefix = |manifests| Prefix { loader: loader.clone(), ..Prefix::new(manifests) };
    let implicit = prefix(&[IMPLICIT]);
    assert_eq!(quiet_output(&mut implicit.squares()), RESULTS);
    assert_eq!(exit_code(implicit.squares().env("FERRY_DISABLE", "0")), NOT_OFFERED);
    assert_eq!(quiet_output(implicit.squares().env("FERRY_DISABLE", "")), RESULTS);
    assert_eq!(exit_code(implicit.squares().env("FERRY_NO_IMPLICIT_LAYER", "1")), NOT_OFFERED);

    let explicit = prefix(&[EXPLICIT]);
    assert_eq!(exit_code(&mut explicit.squares()), NOT_OFFERED);
    assert_eq!(quiet_output(explicit.squares().env("VK_INSTANCE_LAYERS", LAYER)), RESULTS);
    assert_eq!(quiet_output(explicit.squares().arg(LAYER)), RESULTS);
    assert_eq!(exit_code(explicit.squares().arg(LAYER).env("FERRY_DISABLE", "1")), NOT_OFFERED);

    // The program fails if the extension is listed twice, as it would be by two copies.
    let both = prefix(&[IMPLICIT, EXPLICIT]);
    assert_eq!(quiet_output(both.squares().arg(LAYER).env("VK_INSTANCE_LAYERS", LAYER)), RESULTS);
    both.build("cc", &["-std=c99", "-DWITH_HEADER"]);
    assert!(quiet_output(&mut both.squares()).starts_with(RESULTS));

    fs::remove_file(implicit.path("lib/libferry_layer.so")).unwrap();
    assert_eq!(exit_code(&mut implicit.squares()), NOT_OFFERED);
}

#[test]
fn the_current_loader_loads_the_layer() {
    check_activation(None);
}

#[test]
fn the_distributions_loader_loads_the_layer() {
    let Some(loader) = distribution_loader() else { return };
    check_activation(Some(loader));
}

/// Checks that the first mistakes get a message, and that `FERRY_FORCE` makes up for them.
fn check_first_mistakes(loader: Option<PathBuf>) {
    let prefix = Prefix { loader, ..Prefix::new(&[IMPLICIT]) };
    let old = "needs Vulkan 1.3, but VkApplicationInfo::apiVersion is 1.0";
    let cases: [(&[_], _, _); 3] = [
        (&["-DOLD_VERSION"], old, "&device) gave -7"),
        (&["-DNO_EXTENSION"], "ppEnabledExtensionNames", "module) gave -1000012000"),
        (&["-DOLD_VERSION", "-DNO_EXTENSION"], old, "module) gave -1000012000"),
    ];
    for (flags, message, result) in cases {
        prefix.build("cc", flags);
        let stderr = String::from_utf8(prefix.squares().output().unwrap().stderr).unwrap();
        assert!(stderr.contains(message) && stderr.contains(result), "{stderr}");
        assert_eq!(quiet_output(prefix.squares().env("FERRY_FORCE", "1")), RESULTS);
    }
}

#[test]
fn the_first_mistakes_get_a_message_under_the_current_loader() {
    let Some(_) = pinned_tools() else { return };
    check_first_mistakes(None);
    // What the layer adds is valid on an instance whose version it has raised.
    let prefix = Prefix::new(&[IMPLICIT]);
    prefix.build("cc", &["-DOLD_VERSION", "-DNO_EXTENSION"]);
    assert_eq!(quiet_output(prefix.squares().arg(VALIDATION).env("FERRY_FORCE", "1")), RESULTS);
}

#[test]
fn the_first_mistakes_get_a_message_under_the_distributions_loader() {
    let Some(loader) = pinned_tools().and_then(|_| distribution_loader()) else { return };
    check_first_mistakes(Some(loader));
}

#[test]
fn a_program_can_ship_the_layer_beside_itself() {
    let prefix = Prefix::new(&[]);
    let manifest = fs::read_to_string(repository().join("manifest").join(EXPLICIT).join(MANIFEST));
    fs::write(prefix.path("lib").join(MANIFEST), manifest.unwrap().replace("../../../lib/", "./"))
        .unwrap();
    assert_eq!(
        quiet_output(prefix.squares().arg(LAYER).env("VK_ADD_LAYER_PATH", prefix.path("lib"))),
        RESULTS
    );
}

#[test]
fn a_second_process_translates_nothing_in_c_or_in_cpp() {
    let prefix = Prefix::new(&[IMPLICIT]);
    prefix.build("c++", &["-std=c++17", "-xc++"]);
    assert_eq!(quiet_output(&mut prefix.squares()), RESULTS);
    for (compiler, flags, counts) in [
        ("cc", ["-std=c99", "-xc"], "1 translated, 0 from disk\n"),
        ("c++", ["-std=c++17", "-xc++"], "0 translated, 1 from disk\n"),
    ] {
        prefix.build(compiler, &[flags[0], flags[1], "-DWITH_HEADER"]);
        // As shipped, validation and writing run in the background.
        let output = quiet_output(prefix.squares().env_remove("FERRY_VALIDATE"));
        assert_eq!(output, format!("{RESULTS}{counts}"));
    }
}

#[test]
fn validation_below_is_silent_and_above_is_warned_of() {
    let Some(_) = pinned_tools() else { return };
    let prefix = Prefix::new(&[EXPLICIT]);
    let below = format!("{LAYER}:{VALIDATION}");
    assert_eq!(quiet_output(prefix.squares().env("VK_INSTANCE_LAYERS", below)), RESULTS);
    let above =
        prefix.squares().env("VK_INSTANCE_LAYERS", format!("{VALIDATION}:{LAYER}")).output();
    let stderr = String::from_utf8(above.unwrap().stderr).unwrap();
    assert_eq!(stderr.matches("validation layer is above Ferry").count(), 1, "{stderr}");

    let implicit = Prefix::new(&[IMPLICIT]);
    assert_eq!(quiet_output(implicit.squares().arg(VALIDATION)), RESULTS);
}

#[test]
fn vulkaninfo_lists_the_extension() {
    let prefix = Prefix::new(&[IMPLICIT]);
    let (report, _) = run(prefix.command("vulkaninfo").env_remove("DISPLAY"));
    assert!(report.contains("VK_FERRY_shader_dxil"), "{report}");
    assert!(!prefix.path("cache").exists());
}

#[test]
fn vkcube_runs_under_the_layer() {
    let help = Command::new("xvfb-run").arg("--help").output();
    let Some(_) = needed("xvfb-run (xvfb and xauth)", help.ok()) else { return };
    let prefix = Prefix::new(&[IMPLICIT]);
    let mut cube = prefix.command("xvfb-run");
    let (_, stderr) = run(cube.args(["-a", "vkcube", "--c", "5"]).env("VK_LOADER_DEBUG", "layer"));
    let is_inserted = |line: &str| line.contains("Inserted device layer") && line.contains(LAYER);
    assert!(stderr.lines().any(is_inserted), "{stderr}");
    assert!(!prefix.path("cache").exists());
}

#[test]
fn the_library_exports_only_the_loaders_entry_point() {
    let (symbols, _) = run(Command::new("nm").args(["--dynamic", "--defined-only"]).arg(layer()));
    let names: Vec<_> = symbols.lines().filter_map(|line| line.split(' ').next_back()).collect();
    assert_eq!(names, ["vkNegotiateLoaderLayerInterfaceVersion"]);
}

#[test]
fn the_library_stays_when_it_is_closed() {
    isolated(|| unsafe {
        let path = CString::new(layer().to_str().unwrap()).unwrap();
        let is_loaded =
            || !libc::dlopen(path.as_ptr(), libc::RTLD_NOW | libc::RTLD_NOLOAD).is_null();
        assert!(!is_loaded());
        libc::dlclose(libc::dlopen(path.as_ptr(), libc::RTLD_NOW));
        assert!(is_loaded());
    });
}
