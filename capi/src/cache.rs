//! `ferry_cache_*`, and the functions that give shaders.

use std::ffi::c_char;
use std::sync::{Arc, Once};
use std::{io, path, ptr};

use ferry_cache::{Cache, Config, Validation};
use ferry_translator::Translation;
use ferry_translator::internal::stage_bit;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use crate::arguments::{self, flags, nonzero, object, size_through, structure};
use crate::failure::{Failure, Result, bad_argument, create, destroy, guard};
use crate::owned::Owned;
use crate::request;
use crate::types::*;

const MAX_THREADS: u32 = 1024;

type Shader = Owned<FerryShader, Arc<Translation>>;

#[unsafe(no_mangle)]
unsafe extern "C" fn ferry_cache_create(info: *const FerryCacheInfo, out: *mut *mut Cache) -> u32 {
    // SAFETY: the header's contract.
    unsafe {
        create(out, || {
            start_log();
            let config = match info.is_null() {
                true => Config::from_env(),
                false => {
                    config(&structure(info, size_through!(FerryCacheInfo, threads: u32), "info")?)?
                }
            };
            Ok(Box::new(Cache::new(config)))
        })
    }
}

/// The cache warns of a folder, pack or validator that it cannot use.
fn start_log() {
    static STARTED: Once = Once::new();
    STARTED.call_once(|| {
        let (filter, warning) = ferry_cache::internal::log_filter();
        let filter: Targets = filter.parse().unwrap_or_default();
        let format = tracing_subscriber::fmt::layer().with_writer(io::stderr).without_time();
        let _ = tracing_subscriber::registry().with(format).with(filter).try_init();
        warning.inspect(|warning| tracing::warn!("{warning}"));
    });
}

unsafe fn config(info: &FerryCacheInfo) -> Result<Config> {
    let known = [CACHE_IGNORE_ENVIRONMENT, CACHE_NO_DISK, CACHE_NO_THREADS, CACHE_VALIDATE_FIRST];
    let has = flags(info.flags, &known)?;
    if info.threads > MAX_THREADS {
        return Err(bad_argument(format!("threads is more than {MAX_THREADS}")));
    }
    let mut config =
        if has(CACHE_IGNORE_ENVIRONMENT) { Config::default() } else { Config::from_env() };
    if !info.folder.is_null() {
        // SAFETY: the pointer of a valid structure.
        let folder = path::absolute(unsafe { arguments::path(info.folder, "folder") }?);
        config.folder = Some(folder.map_err(|why| bad_argument(format!("folder: {why}")))?);
    }
    config.disk_limit = nonzero(info.disk_bytes).unwrap_or(config.disk_limit);
    config.memory_limit = nonzero(info.memory_bytes).unwrap_or(config.memory_limit);
    config.threads = nonzero(info.threads as usize).unwrap_or(config.threads);
    if has(CACHE_NO_DISK) {
        config.disk_limit = 0;
    }
    if has(CACHE_NO_THREADS) {
        config.threads = 0;
    }
    if has(CACHE_VALIDATE_FIRST) {
        config.validation = Validation::Full;
    }
    Ok(config)
}

#[unsafe(no_mangle)]
unsafe extern "C" fn ferry_cache_destroy(cache: *mut Cache) {
    // SAFETY: the header's contract.
    unsafe { destroy(cache) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn ferry_cache_add_pack(cache: *const Cache, path: *const c_char) -> u32 {
    // SAFETY: the header's contract.
    guard(|| unsafe {
        let added = object(cache, "cache")?.add_pack(arguments::path(path, "path")?);
        added.map_err(|error| Failure(ERROR_FILE, error.to_string()))
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn ferry_cache_flush(cache: *const Cache) -> u32 {
    // SAFETY: the header's contract.
    guard(|| unsafe { object(cache, "cache") }.map(Cache::wait_until_stored))
}

#[unsafe(no_mangle)]
unsafe extern "C" fn ferry_cache_get_counters(cache: *const Cache, out: *mut FerryCounters) -> u32 {
    // SAFETY: the header's contract, by which `out` has as many bytes as it says.
    guard(|| unsafe {
        let room = arguments::size(out, size_through!(FerryCounters, failures: u64), "counters")?;
        let all = object(cache, "cache")?.counters();
        let counters = FerryCounters {
            size: room.min(size_of::<FerryCounters>()),
            memory_hits: all.memory_hits,
            pack_hits: all.pack_hits,
            disk_hits: all.disk_hits,
            misses: all.misses,
            translations: all.translations,
            failures: all.failures,
        };
        out.cast::<u8>().copy_from(ptr::from_ref(&counters).cast(), counters.size);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn ferry_translate(
    cache: *const Cache,
    request: *const FerryRequest,
    out: *mut *mut Shader,
) -> u32 {
    // SAFETY: the header's contract.
    unsafe { create(out, || Ok(shader(object(cache, "cache")?.get(&request::read(request)?)?))) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn ferry_lookup(
    cache: *const Cache,
    request: *const FerryRequest,
    out: *mut *mut Shader,
) -> u32 {
    let miss = || Failure(NOT_FOUND, "the shader is not in the cache".into());
    // SAFETY: the header's contract.
    unsafe {
        create(out, || {
            object(cache, "cache")?.lookup(&request::read(request)?).map(shader).ok_or_else(miss)
        })
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn ferry_prefetch(cache: *const Cache, request: *const FerryRequest) -> u32 {
    // SAFETY: the header's contract.
    guard(|| unsafe {
        object(cache, "cache")?.prefetch(request::read(request)?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn ferry_shader_destroy(shader: *mut Shader) {
    // SAFETY: the header's contract.
    unsafe { destroy(shader) }
}

fn shader(translation: Arc<Translation>) -> Box<Shader> {
    let features: Vec<_> = translation.features.iter().map(|feature| feature.name()).collect();
    Owned::new(translation, |it, arena| FerryShader {
        size: size_of::<FerryShader>(),
        word_count: it.words.len(),
        words: it.words.as_ptr(),
        entry_point: arena.text(&*it.entry_point),
        stage: stage_bit(it.stage),
        required_subgroup_size: it.required_subgroup_size.unwrap_or(0),
        feature_count: features.len(),
        features: arena.texts(&features).1,
        warning_count: it.warnings.len(),
        warnings: arena.texts(&it.warnings).1,
        writes_coverage: it.writes_coverage.into(),
        writes_depth: it.writes_depth.into(),
        suggested_min_subgroup_size: it.suggested_min_subgroup_size.unwrap_or(0),
        suggested_max_subgroup_size: it.suggested_max_subgroup_size.unwrap_or(0),
    })
}
