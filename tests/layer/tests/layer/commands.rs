//! Prefetch, counters and packs.

use std::ffi::CString;
use std::fs;

use ash::vk;
use ferry_cache::{Blob, Cache, Config, Hash, PackWriter, Request, StoredModule};
use ferry_ext::{DxilPrefetchInfo, ShaderDxilCreateFlags, ShaderDxilCreateInfo};
use ferry_layer_tests::create::{Create, compute};
use ferry_layer_tests::mock::{self, Device};
use ferry_layer_tests::process::{isolated, scratch, set_variable};
use ferry_layer_tests::shaders::*;
use ferry_translator::Translation;

/// Translations, and hits in memory, on disk and in packs.
fn counts(device: &Device) -> [u64; 4] {
    let counters = unsafe { device.ferry().counters() };
    [counters.translations, counters.memory_hits, counters.disk_hits, counters.pack_hits]
}

fn create_squares(device: &Device) {
    device.computes(&[device.named_compute(SQUARES, c"main")]).unwrap();
}

#[test]
fn counters_follow_a_shader_from_translation_to_disk() {
    isolated(|| {
        let device = Device::plain();
        assert_eq!(counts(&device), [0; 4]);
        create_squares(&device);
        create_squares(&device);
        assert_eq!(counts(&device), [1, 1, 0, 0]);
        device.computes(&[device.named_compute(DOUBLES, c"other")]);
        let counters = unsafe { device.ferry().counters() };
        assert_eq!([counters.misses, counters.failures], [2, 1]);
        assert!(counters.translation_nanoseconds > 0 && counters.load_nanoseconds > 0);
        drop(device);

        let device = Device::plain();
        create_squares(&device);
        assert_eq!(counts(&device), [0, 0, 1, 0]);
    });
}

#[test]
fn a_prefetched_shader_is_a_hit() {
    isolated(|| {
        let device = Device::plain();
        let precise = ShaderDxilCreateInfo::default().flags(ShaderDxilCreateFlags::FORCE_PRECISE);
        let (mut blob, mut chained) = (SQUARES.to_vec(), precise);
        let infos =
            [&SQUARES[..50], SQUARES_SPIRV, &blob].map(|it| DxilPrefetchInfo::default().code(it));
        let infos = [infos[0], infos[1], infos[2].name(c"Squares").push_next(&mut chained)];
        assert_eq!(
            unsafe { device.ferry().prefetch_shaders(&infos) },
            Err(vk::Result::ERROR_UNKNOWN)
        );
        mock::expect_message(&["Ferry-error", "truncated"]);
        blob.fill(0);

        unsafe { device.ferry().wait_idle() };
        assert_eq!(counts(&device), [1, 0, 0, 0]);
        device
            .computes(&[compute(device.compute_stage(SQUARES).push_next(&mut { precise }))])
            .unwrap();
        assert_eq!(counts(&device), [1, 1, 0, 0]);
    });
}

/// Writes a pack with the squares shader for the default target.
fn write_pack(translator: Hash, change: impl FnOnce(&mut Translation)) -> CString {
    let request =
        Request::new(Blob::new(SQUARES).unwrap(), "main", Default::default(), Default::default());
    let mut translation = Translation::clone(&Cache::new(Config::default()).get(&request).unwrap());
    change(&mut translation);
    let path = scratch().join("game.pack");
    let mut pack = PackWriter::create(&path, translator).unwrap();
    if translator == Hash::TRANSLATOR {
        pack.add(&StoredModule::new(&request, &translation, true)).unwrap();
    }
    pack.finish().unwrap();
    CString::new(path.to_str().unwrap()).unwrap()
}

#[test]
fn a_pack_is_found_by_command_or_by_variable() {
    isolated(|| {
        let (device, pack) = (Device::plain(), write_pack(Hash::TRANSLATOR, |_| {}));
        unsafe { device.ferry().add_pack(&pack) }.unwrap();
        create_squares(&device);
        assert_eq!(counts(&device), [0, 0, 0, 1]);
        drop(device);

        set_variable("FERRY_CACHE_PACKS", pack.to_str().unwrap());
        let device = Device::plain();
        create_squares(&device);
        assert_eq!(counts(&device), [0, 0, 0, 1]);
    });
}

#[test]
fn a_foreign_damaged_or_missing_pack_is_an_error() {
    isolated(|| {
        let (device, pack) = (Device::plain(), write_pack(Hash::of(b"another translator"), |_| {}));
        let path = pack.to_str().unwrap();
        let expect_refusal = || {
            let result = unsafe { device.ferry().add_pack(&pack) };
            assert_eq!(result, Err(vk::Result::ERROR_INITIALIZATION_FAILED));
            mock::expect_message(&["Ferry-error", path]);
        };
        expect_refusal();
        fs::remove_file(path).unwrap();
        expect_refusal();
        fs::write(path, "no pack").unwrap();
        expect_refusal();
    });
}

#[test]
fn a_translations_warning_comes_once_even_from_a_hit() {
    isolated(|| {
        let pack = write_pack(Hash::TRANSLATOR, |it| it.warnings.push("a rule is bent".into()));
        let device = Device::plain();
        unsafe { device.ferry().add_pack(&pack) }.unwrap();
        create_squares(&device);
        create_squares(&device);
        mock::expect_message(&["Ferry-warning", &hash(SQUARES), "a rule is bent"]);
    });
}
