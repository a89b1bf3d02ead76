//! A folder of shaders to run the command in.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use ferry_cache::{Blob, Cache, Config, Request};
use ferry_translator::{Options, Target};
use tempfile::TempDir;

pub struct Sandbox(TempDir);

pub fn fixture(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../cache/tests").join(path)
}

pub fn request(shader: &str, entry_point: &str) -> Request {
    let blob = Blob::new(&fs::read(fixture(&format!("shaders/{shader}.dxil"))).unwrap()).unwrap();
    Request::new(blob, entry_point, Options::default(), Target::default())
}

pub fn spirv(request: &Request) -> Vec<u8> {
    let translation = Cache::new(Config::default()).get(request).unwrap();
    translation.words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

impl Sandbox {
    pub fn new() -> Self {
        let sandbox = Self(tempfile::tempdir().unwrap());
        for shader in ["corner", "fill", "library", "lone", "wide"] {
            let bytes = fs::read(fixture(&format!("shaders/{shader}.dxil"))).unwrap();
            sandbox.write(&format!("in/{shader}.dxil"), &bytes);
        }
        sandbox
    }

    /// Also has the shaders that need a root signature or a library, in `more`.
    pub fn with_more() -> Self {
        let sandbox = Self::new();
        let own =
            ["odd", "rays", "scene", "table", "waves"].map(|it| (it, "../../cli/tests/shaders"));
        for (name, folder) in own.into_iter().chain(["caller", "thrice"].map(|it| (it, "shaders")))
        {
            let bytes = fs::read(fixture(&format!("{folder}/{name}.dxil"))).unwrap();
            sandbox.write(&format!("more/{name}.dxil"), &bytes);
        }
        sandbox
    }

    /// The default request for a file of the sandbox.
    pub fn request(&self, name: &str, entry_point: &str) -> Request {
        let blob = Blob::new(&self.read(name)).unwrap();
        Request::new(blob, entry_point, Options::default(), Target::default())
    }

    /// Whether the pack alone gives each request its translation.
    pub fn serves(&self, pack: &str, requests: &[Request]) -> bool {
        let cache = self.cache(|config| config.packs = vec![self.path(pack)]);
        let fresh = |request| self.cache(|_| {}).get(request).unwrap();
        requests.iter().all(|request| cache.lookup(request) == Some(fresh(request)))
    }

    /// The entry points that `ferry reflect --json` lists.
    #[track_caller]
    pub fn reflect(&self, arguments: &str) -> serde_json::Value {
        let text = self.run(0, &format!("reflect --json {arguments}"));
        serde_json::from_str::<serde_json::Value>(&text).unwrap()["entry_points"].take()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, bytes: &[u8]) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn list(&self, folder: &str) -> Vec<String> {
        let names = fs::read_dir(self.path(folder)).unwrap().map(|it| it.unwrap().file_name());
        let mut names: Vec<_> = names.map(|name| name.into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// The cache as the layer would have it.
    pub fn cache(&self, configure: impl FnOnce(&mut Config)) -> Cache {
        let mut config = Config::default();
        configure(&mut config);
        Cache::new(config)
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ferry"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        command
            .env("FERRY_CACHE_DIR", "cache")
            .env_remove("FERRY_LOG")
            .env_remove("FERRY_CACHE_SIZE");
        command
    }

    /// Runs `ferry`, checks its exit status, and returns all that it printed.
    #[track_caller]
    pub fn run(&self, status: i32, arguments: &str) -> String {
        let output = self.command(arguments).output().unwrap();
        let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        assert_eq!(output.status.code(), Some(status), "ferry {arguments}\n{text}");
        text
    }

    #[track_caller]
    pub fn expect(&self, status: i32, arguments: &str, phrases: &[&str]) {
        let text = self.run(status, arguments);
        for phrase in phrases {
            assert!(text.contains(phrase), "ferry {arguments} did not say {phrase:?}:\n{text}");
        }
    }
}
