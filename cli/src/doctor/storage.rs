//! The validator, the disk cache and the packs, as the layer would find them.

use std::io;
use std::path::Path;

use ferry_cache::internal::check_writable;
use ferry_cache::{Cache, Config, DiskCache, Validator};

use super::Findings;
use crate::platform::GET_A_VALIDATOR;
use crate::report::count;

const LARGE_ENTRY: usize = 256 << 10;

pub fn check_validator(layer: Option<&Path>, findings: &Findings) {
    let loaded = match layer {
        Some(layer) => Validator::load_as_if_in(layer.parent()),
        None => Validator::load(),
    };
    match loaded {
        Ok(_) => findings.ok("Khronos' validator loads"),
        Err(why) => {
            findings.warning(format_args!("{why}, so only Ferry's own checks run"), GET_A_VALIDATOR)
        }
    }
}

pub fn check_cache(findings: &Findings) {
    let config = Config::from_env();
    match &config.folder {
        _ if config.disk_limit == 0 => findings.ok("cache: off, since FERRY_CACHE_SIZE is 0"),
        None => findings.warning("the cache has no folder", "set FERRY_CACHE_DIR"),
        Some(folder) => check_folder(folder, config.disk_limit, findings),
    }
    let cache = Cache::new(Config::default());
    for pack in config.pack_files() {
        match cache.add_pack(&pack) {
            Ok(()) => findings.ok(format_args!("pack: {}", pack.display())),
            Err(why) => findings.warning(
                format_args!("a pack is ignored: {why}"),
                "make it again with `ferry cache build`, or take it out of FERRY_CACHE_PACKS",
            ),
        }
    }
}

fn check_folder(folder: &Path, limit: u64, findings: &Findings) {
    let usage = || anyhow::Ok(try_writing(folder).map(|()| DiskCache::new(folder).usage())??);
    let name = folder.display();
    match usage() {
        Ok(usage) => findings.ok(format_args!(
            "cache: {name} holds {}, {} of {} MiB",
            count(usage.files, "file"),
            usage.bytes >> 20,
            limit >> 20
        )),
        Err(why) => findings.warning(
            format_args!(
                "the cache cannot use {name} ({why}), so new shaders may be translated in every run"
            ),
            "make that a folder that you can write to, on a disk with room, or set FERRY_CACHE_DIR",
        ),
    }
}

/// Tries the innermost folder that exists on the way to the entries, and leaves nothing behind.
fn try_writing(folder: &Path) -> io::Result<()> {
    let entries = folder.join("entries");
    let innermost = entries.ancestors().find(|path| path.exists()).unwrap_or(folder);
    check_writable(innermost, LARGE_ENTRY)
}
