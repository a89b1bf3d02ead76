//! Threads, forks, several devices, and leaks.

use std::thread;

use ash::vk;
use ferry_ext::{DxilPrefetchInfo, DxilRegisterShifts, ShaderDxilCreateInfo};
use ferry_layer_tests::create::{Create, bare_stage, code, compute};
use ferry_layer_tests::mock::{self, Device};
use ferry_layer_tests::process::{
    heap_bytes, isolated, remove_variable, set_variable, thread_count,
};
use ferry_layer_tests::shaders::*;

fn create(device: &Device, blobs: &[&[u8]]) {
    let infos: Vec<_> = blobs.iter().map(|blob| device.named_compute(blob, c"main")).collect();
    device.computes(&infos).unwrap();
}

/// A joined thread leaves `/proc` a moment later.
fn expect_threads(count: usize) {
    let mut counts = (0..5000).map(|_| {
        thread::sleep(std::time::Duration::from_millis(1));
        thread_count()
    });
    assert!(counts.any(|now| now == count), "{} threads in place of {count}", thread_count());
}

#[test]
fn devices_share_translations_and_the_last_takes_the_workers_along() {
    isolated(|| {
        let threads = thread_count();
        let [first, second] = [(); 2].map(|()| Device::plain());
        let inert = mock::Instance::new(vk::API_VERSION_1_3).create_device(Default::default(), &[]);
        create(&first, &[SQUARES, DOUBLES]);
        drop((first, inert));
        create(&second, &[SQUARES, WAVE]);
        assert_eq!(unsafe { second.ferry().counters() }.translations, 3);
        drop(second);
        expect_threads(threads);
    });
}

#[test]
fn a_device_can_go_while_prefetches_are_queued() {
    isolated(|| {
        let threads = thread_count();
        let device = Device::plain();
        for u in 0..200 {
            let shifts = DxilRegisterShifts { u, ..Default::default() };
            let mut options = ShaderDxilCreateInfo::default().register_shifts(&shifts);
            let info = DxilPrefetchInfo::default().code(SQUARES).push_next(&mut options);
            unsafe { device.ferry().prefetch_shaders(&[info]) }.unwrap();
        }
        drop(device);
        expect_threads(threads);
    });
}

#[test]
fn many_threads_that_create_one_pipeline_cause_one_translation() {
    isolated(|| {
        let device = Device::plain();
        thread::scope(|scope| {
            (0..64).for_each(|_| _ = scope.spawn(|| create(&device, &[SQUARES])))
        });
        assert_eq!(unsafe { device.ferry().counters() }.translations, 1);
        assert_eq!(mock::seen().calls.len(), 64);
    });
}

#[test]
fn a_forked_child_goes_on_translating() {
    isolated(|| {
        let device = Device::plain();
        create(&device, &[SQUARES, WAVE]);
        unsafe {
            let child = libc::fork();
            if child == 0 {
                // A child that hangs is ended by the alarm, and fails the test.
                libc::alarm(60);
                let work = std::panic::AssertUnwindSafe(move || {
                    create(&device, &[DOUBLES, WAVE_SIZE, SQUARES]);
                    create(&Device::plain(), &[WAVE_RANGE]);
                });
                libc::_exit(std::panic::catch_unwind(work).is_err().into());
            }
            let mut status = -1;
            assert_eq!(libc::waitpid(child, &mut status, 0), child);
            assert_eq!(status, 0);
        }
        create(&device, &[DOUBLES]);
    });
}

/// Checks that repeating `round` leaves less than a byte on the heap each time.
fn expect_no_leak(rounds: usize, round: impl Fn()) {
    let heap_after = |rounds| {
        for _ in 0..rounds {
            round();
            *mock::seen() = Default::default();
        }
        heap_bytes()
    };
    let (before, after) = (heap_after(rounds / 5), heap_after(rounds));
    assert!(after < before + rounds, "the heap grew from {before} to {after} bytes");
}

/// Leaves a single thread and no files, so that the heap's size is a fair measure.
fn keep_to_memory() {
    remove_variable("FERRY_DUMP_DIR");
    set_variable("FERRY_VALIDATE", "builtin");
    set_variable("FERRY_CACHE_SIZE", "0");
    set_variable("FERRY_THREADS", "0");
    set_variable("FERRY_LOG", "off");
}

/// A good pipeline and a bad one, each from a module that is then destroyed.
fn create_and_destroy(device: &Device, code: &vk::ShaderModuleCreateInfo) {
    let module = device.try_module(code).unwrap();
    let stage = bare_stage(vk::ShaderStageFlags::COMPUTE).module(module);
    let wrong = stage.stage(vk::ShaderStageFlags::VERTEX);
    assert_eq!(device.computes(&[compute(stage), compute(wrong)]).outcome().1, [true, false]);
    unsafe {
        device.destroy_shader_module(module, None);
        device.destroy_render_pass(
            device.create_render_pass(&Default::default(), None).unwrap(),
            None,
        );
    }
    assert!(mock::seen().modules.is_empty());
}

#[test]
fn ten_thousand_pipelines_leak_nothing() {
    isolated(|| {
        keep_to_memory();
        let (device, code) = (Device::plain(), code(SQUARES));
        expect_no_leak(10_000, || create_and_destroy(&device, &code));
    });
}

#[test]
fn ten_thousand_instances_and_devices_leak_nothing() {
    isolated(|| {
        keep_to_memory();
        let code = code(SQUARES);
        expect_no_leak(10_000, || create_and_destroy(&Device::plain(), &code));
    });
}

#[test]
fn a_live_module_costs_about_its_blob() {
    isolated(|| {
        keep_to_memory();
        set_variable("FERRY_CACHE_MEMORY", "0");
        let device = Device::plain();
        let codes: Vec<_> = (0..40).map(|number| code(&numbered(BLUR, number))).collect();
        let heap_after = |codes: &[_]| {
            for code in codes {
                let module = device.try_module(code).unwrap();
                let stage = bare_stage(vk::ShaderStageFlags::COMPUTE).module(module);
                device.computes(&[compute(stage)]).unwrap();
                *mock::seen() = Default::default();
            }
            heap_bytes()
        };
        let (before, after) = (heap_after(&codes[..20]), heap_after(&codes[20..]));
        let each = (after - before) / 20;
        assert!(each < BLUR.len() * 5 / 4, "{each} bytes for a blob of {}", BLUR.len());
    });
}
