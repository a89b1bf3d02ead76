//! The cache's files.
//!
//! No change would get past a checksum. So an input holds, in each checksum's place, how the file's
//! is to differ from the right one: zeros make it right.

use std::fs;
use std::path::PathBuf;

use ferry_cache::{Blob, DiskCache, FileError, Hash, Pack, PackWriter, Request, StoredModule};
use ferry_translator::{Options, Target, Translation, inspect, parse, translate};
use tempfile::TempDir;

use super::{FuzzTarget, SHADERS};
use crate::oracle::{Verdict, every_feature};

/// The one key that entries have, since it is part of their file's name.
fn key() -> Hash {
    Hash::of(b"")
}

thread_local! {
    static FOLDER: TempDir = TempDir::new().expect("a folder can be made");
    static ENTRY: PathBuf = {
        let name = format!("{}-{}.ferry", key(), Hash::TRANSLATOR.short());
        let shard = folder().join("entries").join(&name[..2]);
        fs::create_dir_all(&shard).expect("a folder can be made");
        shard.join(name)
    };
}

fn folder() -> PathBuf {
    FOLDER.with(|folder| folder.path().into())
}

pub const CACHE_ENTRY: FuzzTarget = FuzzTarget {
    name: "cache_entry",
    seeds: || {
        let (disk, path) = (DiskCache::new(&folder()), ENTRY.with(Clone::clone));
        let entry = |modules: &[StoredModule]| {
            _ = fs::remove_file(&path);
            for mut module in modules.iter().cloned() {
                module.key = key();
                disk.store(module, u64::MAX).unwrap();
            }
            toggle_checksums(&fs::read(&path).unwrap(), 16)
        };
        modules().chunks(2).map(entry).collect()
    },
    mutator: None,
    judge: |input| {
        ENTRY.with(|path| fs::write(path, toggle_checksums(input, 16))).unwrap();
        Verdict::worst(DiskCache::new(&folder()).modules().unwrap().map(judge_module))
    },
};

pub const PACK: FuzzTarget = FuzzTarget {
    name: "pack",
    seeds: || {
        let path = folder().join("seed.pack");
        let pack = |modules: &[StoredModule]| {
            let mut writer = PackWriter::create(&path, Hash::TRANSLATOR).unwrap();
            modules.iter().for_each(|module| writer.add(module).unwrap());
            writer.finish().unwrap();
            toggle_checksums(&fs::read(&path).unwrap(), 20)
        };
        modules().chunks(3).map(pack).collect()
    },
    mutator: None,
    judge: |input| {
        let path = folder().join("input.pack");
        fs::write(&path, toggle_checksums(input, 20)).unwrap();
        match Pack::open(&path) {
            Ok(pack) => Verdict::worst(pack.modules().map(judge_module)),
            Err(error) => Verdict::refusal(&error),
        }
    },
};

/// Both formats are a header, and then checksummed runs: a checksum, a length, and that many bytes.
fn toggle_checksums(input: &[u8], header_bytes: usize) -> Vec<u8> {
    let mut file = input.to_vec();
    let mut rest = file.get_mut(header_bytes..).unwrap_or_default();
    while let Some((head, tail)) = rest.split_first_chunk_mut::<36>() {
        let length = u32::from_le_bytes([head[32], head[33], head[34], head[35]]);
        let Some((body, tail)) = tail.split_at_mut_checked(length as usize) else { break };
        head.iter_mut().zip(Hash::of(body).as_bytes()).for_each(|(byte, right)| *byte ^= right);
        rest = tail;
    }
    file
}

/// With only the header of their SPIR-V, which the cache does not look into.
fn modules() -> Vec<StoredModule> {
    let previous = SHADERS.iter().rev().skip(1).map(|seed| inspect(&seed.blob).ok());
    let stored = SHADERS.iter().rev().zip(previous).step_by(3).filter_map(|(seed, previous)| {
        let mut target = every_feature();
        target.pipeline.previous_stage = previous;
        let (module, options) = (parse(&seed.blob).ok()?, Options::default());
        let mut translation = translate(&[&module], "main", &options, &target).ok()?;
        translation.words.truncate(5);
        let request = Request::new(Blob::new(&seed.blob).ok()?, "main", options, target);
        Some(StoredModule::new(&request, &translation, true))
    });
    stored.collect()
}

/// What was read must be fit to ask whom it serves, and to store again.
fn judge_module(module: Result<StoredModule, FileError>) -> Verdict {
    let translation = match module.map(StoredModule::into_translation) {
        Ok(Some(translation)) => translation,
        Ok(None) => return Verdict::Refused,
        Err(error) => return Verdict::refusal(&error),
    };
    let mut linked = every_feature();
    linked.pipeline.previous_stage =
        inspect(include_bytes!("../../../tests/shaders/signature/16-bit-vs-minimum.dxil")).ok();
    _ = [Target::default(), linked].map(|target| translation.holds_for(&target));
    match Translation::from_parts(translation.words.clone(), &translation.details()) {
        Some(again) if again == translation => Verdict::Valid,
        _ => Verdict::Broken("a module changes when it is stored again".into()),
    }
}
