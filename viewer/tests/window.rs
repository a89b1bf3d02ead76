//! The viewer under Xvfb, seen through the server's frame buffer. Run it with `scripts/viewer --test`.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use tempfile::TempDir;

const WIDTH: usize = 960;
const HEIGHT: usize = 540;

struct Screen {
    folder: TempDir,
    /// The server, then the viewer.
    children: Vec<Child>,
}

impl Screen {
    /// Starts the viewer on a copy of a shader, or on its own scene.
    fn new(shader: Option<&str>) -> Self {
        Self::running(Command::new(env!("CARGO_BIN_EXE_ferry-viewer")), shader)
    }

    fn running(mut viewer: Command, shader: Option<&str>) -> Self {
        let folder = TempDir::new().unwrap();
        let mut server = Command::new("Xvfb");
        server.args(["-displayfd", "1", "-nolisten", "tcp", "-nocursor", "-screen", "0"]);
        server.arg(format!("{WIDTH}x{HEIGHT}x24")).arg("-fbdir").arg(folder.path());
        let server = server.stdout(Stdio::piped()).spawn().expect("this test needs Xvfb");
        let mut screen = Self { folder, children: vec![server] };
        let mut display = String::new();
        BufReader::new(screen.children[0].stdout.as_mut().unwrap())
            .read_line(&mut display)
            .unwrap();
        assert!(!display.is_empty(), "Xvfb did not start");

        let log = File::create(screen.folder.path().join("log")).unwrap();
        viewer.env("DISPLAY", format!(":{}", display.trim())).current_dir(screen.folder.path());
        viewer
            .env("FERRY_CACHE_DIR", "cache")
            .env("VK_INSTANCE_LAYERS", "VK_LAYER_KHRONOS_validation");
        if let Some(name) = shader {
            screen.write(name, &fs::read(format!("tests/{name}")).unwrap());
        }
        viewer.args(shader).stdout(log.try_clone().unwrap()).stderr(log);
        screen.children.push(viewer.spawn().unwrap());
        screen
    }

    fn write(&self, name: &str, bytes: &[u8]) {
        fs::write(self.folder.path().join(name), bytes).unwrap();
    }

    fn log(&self) -> String {
        fs::read_to_string(self.folder.path().join("log")).unwrap()
    }

    /// Red, green and blue, row by row. The file is an XWD header, then the pixels.
    fn shot(&self) -> Vec<[u8; 3]> {
        let file = fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        file[file.len() - 4 * WIDTH * HEIGHT..].chunks(4).map(|it| [it[2], it[1], it[0]]).collect()
    }

    #[track_caller]
    fn wait_until(&self, holds: impl Fn() -> bool) {
        let started = Instant::now();
        while !holds() {
            assert!(started.elapsed() < Duration::from_secs(60), "{}", self.log());
            thread::sleep(Duration::from_millis(100));
        }
        assert!(!self.log().contains("VUID"), "{}", self.log());
    }

    fn shows_the_ramp(&self) -> bool {
        let is_near =
            |got: u8, at, of| (f32::from(got) - 255.0 * (at as f32 + 0.5) / of as f32).abs() <= 1.0;
        self.shot().into_iter().enumerate().all(|(index, [red, green, blue])| {
            is_near(red, index % WIDTH, WIDTH) && is_near(green, index / WIDTH, HEIGHT) && blue == 0
        })
    }

    fn shows_blue(&self) -> bool {
        self.shot().iter().all(|&pixel| pixel == [0, 0, 255])
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        for child in self.children.iter_mut().rev() {
            // A killed server would leave its socket behind.
            let _ = Command::new("sh").args(["-c", &format!("kill {}", child.id())]).status();
            let _ = child.wait();
        }
    }
}

#[test]
fn the_scene_is_drawn_and_moves() {
    let screen = Screen::new(None);
    // The sun is at (0.42, 0.13) heights from the middle of the horizon, and its colour is (1, 0.96, 0.8).
    screen.wait_until(|| screen.shot()[264 * WIDTH + 707] == [255, 245, 204]);
    screen.wait_until(|| screen.shot()[WIDTH * HEIGHT - 1] != [0; 3]);
    let first = screen.shot();
    screen.wait_until(|| screen.shot() != first);
}

#[test]
fn a_changed_file_is_reloaded_and_a_bad_one_is_not() {
    let screen = Screen::new(Some("ramp.dxil"));
    screen.wait_until(|| screen.shows_the_ramp());
    screen.write("ramp.dxil", include_bytes!("../shaders/cover.dxil"));
    screen.wait_until(|| screen.log().contains("Ferry refused it"));
    assert!(screen.log().contains("this is a vertex shader") && screen.shows_the_ramp());
    screen.write("ramp.dxil", include_bytes!("blue.dxil"));
    screen.wait_until(|| screen.shows_blue());
}

#[test]
fn dxbc_is_shown_too() {
    let screen = Screen::new(Some("ramp.dxil"));
    screen.wait_until(|| screen.shows_the_ramp());
    screen.write("ramp.dxil", include_bytes!("blue_dxbc.dxbc"));
    screen.wait_until(|| screen.shows_blue());
}

#[test]
fn hlsl_is_compiled_first() {
    let screen = Screen::new(Some("blue.hlsl"));
    screen.wait_until(|| screen.shows_blue());
    screen.write("blue.hlsl", b"not HLSL");
    screen.wait_until(|| screen.log().contains("dxc refused it"));
    screen.write("blue.hlsl", include_bytes!("ramp.hlsl"));
    screen.wait_until(|| screen.shows_the_ramp());

    let manual = include_str!("../../docs/viewer.md").split("```hlsl").nth(1).unwrap();
    screen.write("blue.hlsl", manual.split("```").next().unwrap().as_bytes());
    screen.wait_until(|| screen.shot()[0][2] > 0);
}

#[test]
fn the_tarball_puts_a_shader_on_screen() {
    let home = TempDir::new().unwrap();
    let mut package = Command::new("../scripts/package");
    package.arg("--built").arg(Path::new(env!("CARGO_BIN_EXE_ferry-viewer")).parent().unwrap());
    assert!(package.arg("--out-dir").arg(home.path()).arg("tarball").status().unwrap().success());
    let mut install = Command::new("sh");
    install.args(["-ec", "tar -xf ferry-*.tar.gz; ferry-*/install; rm -r ferry-*"]);
    assert!(install.current_dir(&home).env("HOME", home.path()).status().unwrap().success());

    let mut viewer = Command::new(home.path().join(".local/bin/ferry-viewer"));
    viewer.env("HOME", home.path()).env_remove("XDG_CONFIG_DIRS").env_remove("XDG_DATA_HOME");
    let screen = Screen::running(viewer, Some("ramp.dxil"));
    screen.wait_until(|| screen.shows_the_ramp());
}
