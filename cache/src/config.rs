//! The cache's settings, and the environment variables that give them.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;
use std::{env, thread};

use crate::pack::packs_at;
use crate::platform::{self, HOME};

const MAX_THREADS: usize = 1024;

/// When Khronos' validator runs. The translator's own checks always do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Validation {
    /// Never: `FERRY_VALIDATE=builtin`.
    BuiltIn,
    /// In a helper process, after a module has gone to disk: `FERRY_VALIDATE=background`.
    #[default]
    Background,
    /// Before a module is returned: `FERRY_VALIDATE=full`.
    Full,
}

/// The settings of a [`Cache`](crate::Cache). The default one uses no files.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Config {
    /// The folder of the disk cache: `FERRY_CACHE_DIR`.
    pub folder: Option<PathBuf>,
    /// The bytes that it may hold, or 0 to leave the disk alone: `FERRY_CACHE_SIZE`.
    pub disk_limit: u64,
    /// The bytes of modules to keep in memory: `FERRY_CACHE_MEMORY`.
    pub memory_limit: u64,
    /// Packs, or folders of them, to open at the first lookup: `FERRY_CACHE_PACKS`.
    pub packs: Vec<PathBuf>,
    /// The most workers to start. With 0, callers do all the work: `FERRY_THREADS`.
    pub threads: usize,
    /// When Khronos' validator runs: `FERRY_VALIDATE`.
    pub validation: Validation,
    /// Where to save every request and its result: `FERRY_DUMP_DIR`.
    pub dump_folder: Option<PathBuf>,
    /// Where to find modules that override translations: `FERRY_REPLACE_DIR`.
    pub replacement_folder: Option<PathBuf>,
    /// Where to find the separate PDBs that blobs name: `FERRY_PDB_DIR`.
    pub pdb_folders: Vec<PathBuf>,
    /// The longest that dropping the cache may take. Its threads then finish by themselves, so its
    /// code must stay loaded. With `None`, the default, dropping waits for them.
    pub drop_timeout: Option<Duration>,
}

impl Default for Config {
    fn default() -> Self {
        // The calling thread works too, so it takes one core.
        let cores = thread::available_parallelism().map_or(1, usize::from);
        Self {
            folder: None,
            disk_limit: 1 << 30,
            memory_limit: 128 << 20,
            packs: Vec::new(),
            threads: (cores - 1).max(1),
            validation: Validation::default(),
            dump_folder: None,
            replacement_folder: None,
            pdb_folders: Vec::new(),
            drop_timeout: None,
        }
    }
}

impl Config {
    /// Reads the environment. A bad value is logged as a warning, and the default is used.
    pub fn from_env() -> Self {
        Self::from_variables(|name| env::var_os(name))
    }

    /// The files that [`packs`](Self::packs) stands for now.
    pub fn pack_files(&self) -> Vec<PathBuf> {
        self.packs
            .iter()
            .flat_map(|path| packs_at(path).unwrap_or_else(|_| vec![path.clone()]))
            .collect()
    }

    fn from_variables(lookup: impl Fn(&str) -> Option<OsString>) -> Self {
        let variables = Variables(&lookup);
        let default = Self::default();
        let size = |name| variables.parsed(name, "a size such as 512M or 2G", parse_size);
        let paths = |name| {
            env::split_paths(&variables.get(name).unwrap_or_default())
                .filter_map(absolute)
                .collect()
        };
        Self {
            folder: variables.folder("FERRY_CACHE_DIR").or_else(|| variables.default_folder()),
            disk_limit: size("FERRY_CACHE_SIZE").unwrap_or(default.disk_limit),
            memory_limit: size("FERRY_CACHE_MEMORY").unwrap_or(default.memory_limit),
            packs: paths("FERRY_CACHE_PACKS"),
            pdb_folders: paths("FERRY_PDB_DIR"),
            threads: variables
                .parsed("FERRY_THREADS", "a number from 0 to 1024", parse_threads)
                .unwrap_or(default.threads),
            validation: variables
                .parsed("FERRY_VALIDATE", "full, background or builtin", parse_validation)
                .unwrap_or(default.validation),
            dump_folder: variables.folder("FERRY_DUMP_DIR"),
            replacement_folder: variables.folder("FERRY_REPLACE_DIR").inspect(|folder| {
                if !folder.is_dir() {
                    tracing::warn!("FERRY_REPLACE_DIR={folder:?} is not a folder");
                }
            }),
            drop_timeout: None,
        }
    }
}

struct Variables<'a>(&'a dyn Fn(&str) -> Option<OsString>);

impl Variables<'_> {
    fn get(&self, name: &str) -> Option<OsString> {
        self.0(name).filter(|value| !value.is_empty())
    }

    fn folder(&self, name: &str) -> Option<PathBuf> {
        absolute(self.get(name)?.into())
    }

    fn parsed<T>(&self, name: &str, expected: &str, parse: fn(&str) -> Option<T>) -> Option<T> {
        let value = self.get(name)?;
        value.to_str().and_then(parse).or_else(|| {
            tracing::warn!("{name}={value:?} is not {expected}; the default is used");
            None
        })
    }

    fn default_folder(&self) -> Option<PathBuf> {
        // The XDG specification has relative paths ignored.
        let base = |name: &str| self.get(name).map(PathBuf::from).filter(|path| path.is_absolute());
        let caches = platform::folder_of_caches(base);
        if caches.is_none() {
            tracing::warn!(
                "{HOME} is not set, so shaders are not kept on disk; set FERRY_CACHE_DIR"
            );
        }
        Some(caches?.join("ferry"))
    }
}

/// A program may change its working folder after the settings are read.
fn absolute(path: PathBuf) -> Option<PathBuf> {
    std::path::absolute(path).ok()
}

/// Reads a number of bytes such as `4096`, `512M` or `1.5GiB`. Units are powers of 1024.
pub fn parse_size(text: &str) -> Option<u64> {
    let text = text.trim().to_ascii_lowercase();
    let number = text.trim_end_matches(char::is_alphabetic);
    let shift = match &text[number.len()..] {
        "" | "b" => 0,
        "k" | "kb" | "kib" => 10,
        "m" | "mb" | "mib" => 20,
        "g" | "gb" | "gib" => 30,
        "t" | "tb" | "tib" => 40,
        _ => return None,
    };
    let bytes = number.trim_end().parse::<f64>().ok()? * (1u64 << shift) as f64;
    (0.0..u64::MAX as f64).contains(&bytes).then_some(bytes as u64)
}

fn parse_threads(text: &str) -> Option<usize> {
    text.parse().ok().filter(|&threads| threads <= MAX_THREADS)
}

fn parse_validation(text: &str) -> Option<Validation> {
    match text {
        "builtin" => Some(Validation::BuiltIn),
        "background" => Some(Validation::Background),
        "full" => Some(Validation::Full),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn config(variables: &[(&str, &str)]) -> Config {
        Config::from_variables(|name| Some(variables.iter().find(|pair| pair.0 == name)?.1.into()))
    }

    #[test]
    fn sizes_have_binary_units() {
        let sizes = [("0", 0), ("77", 77), ("3k", 3072), ("2 MB", 2 << 20), ("1.5GiB", 3 << 29)];
        for (text, bytes) in sizes {
            assert_eq!(parse_size(text), Some(bytes), "{text}");
        }
        for text in ["", "G", "-1", "1X", "inf", "nan", "1é", "99999999999T"] {
            assert_eq!(parse_size(text), None, "{text}");
        }
    }

    #[test]
    #[cfg(unix)]
    fn the_folder_follows_xdg() {
        let home = ("HOME", "/h");
        assert_eq!(config(&[home]).folder, Some("/h/.cache/ferry".into()));
        assert_eq!(config(&[home, ("XDG_CACHE_HOME", "/x")]).folder, Some("/x/ferry".into()));
        assert_eq!(config(&[home, ("XDG_CACHE_HOME", "x")]), config(&[home]));
        assert_eq!(config(&[home, ("FERRY_CACHE_DIR", "/c")]).folder, Some("/c".into()));
        assert_eq!(config(&[home, ("FERRY_CACHE_DIR", "")]), config(&[home]));
    }

    #[test]
    fn good_values_are_taken() {
        let config = config(&[
            ("FERRY_CACHE_SIZE", "2G"),
            ("FERRY_CACHE_MEMORY", "1M"),
            ("FERRY_CACHE_PACKS", "/a::/b"),
            ("FERRY_THREADS", "0"),
            ("FERRY_VALIDATE", "full"),
        ]);
        assert_eq!((config.disk_limit, config.memory_limit), (2 << 30, 1 << 20));
        assert_eq!(config.packs, ["/a", "/b"].map(PathBuf::from));
        assert_eq!((config.threads, config.validation), (0, Validation::Full));
    }

    #[test]
    fn bad_values_fall_back() {
        let bad = [("FERRY_CACHE_SIZE", "big"), ("FERRY_THREADS", "5000"), ("FERRY_VALIDATE", "?")];
        assert_eq!(config(&bad), Config::default());
    }
}
