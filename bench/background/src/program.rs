//! The measured program: it gives the layer a burst of work, and then ends in one of three ways.

use std::path::Path;
use std::time::{Duration, Instant};
use std::{fs, process, thread};

use ferry_ext::DxilPrefetchInfo;
use ferry_layer_tests::create::Create;
use ferry_layer_tests::mock::{self, Device};

pub const SHADER: &[u8] = include_bytes!("../../../cache/tests/shaders/blur.dxil");
/// From the end of a burst to the count of what is on disk.
const SETTLING_TIME: Duration = Duration::from_millis(100);

#[derive(Clone, Copy)]
pub enum Work {
    /// So many cold pipelines, one call for each.
    Single(u32),
    /// The same in one call.
    Batch(u32),
    Prefetch(u32),
    /// One pipeline of `unrolled.hlsl`, and time for the validator to start on it.
    Unrolled,
    /// Like `Single`, where the first write sets off an eviction.
    Evicting(u32),
}

#[derive(Clone, Copy)]
pub enum Ending {
    Destroy,
    Exit,
    Kill,
}

pub const ENDINGS: [Ending; 3] = [Ending::Destroy, Ending::Exit, Ending::Kill];

/// A clock that processes share.
pub fn now() -> Duration {
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: `time` is a place for the result.
    unsafe { libc::clock_gettime(libc::CLOCK_MONOTONIC, &mut time) };
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}

/// Bytes past the end of a container mean nothing, but give it a hash of its own.
fn variant(number: u32) -> Vec<u8> {
    [SHADER, &process::id().to_le_bytes(), &number.to_le_bytes()].concat()
}

fn create(device: &Device, blobs: impl Iterator<Item = Vec<u8>>) {
    let infos: Vec<_> = blobs.map(|blob| device.named_compute(&blob, c"main")).collect();
    device.computes(&infos).unwrap();
    for info in infos {
        // SAFETY: the module is this device's, and nothing uses it any more.
        unsafe { device.destroy_shader_module(info.stage.module, None) };
    }
    // The mock driver keeps a copy of all that it gets.
    *mock::seen() = Default::default();
}

/// Prints how many shaders were translated. Then prints, in nanoseconds, how long destroying took,
/// or when `exit` was called, or how long it waits to be killed.
pub fn run(work: Work, ending: Ending, unrolled: &Path) {
    let device = Device::plain();
    match work {
        Work::Single(count) | Work::Evicting(count) => {
            (0..count).for_each(|it| create(&device, [variant(it)].into_iter()))
        }
        Work::Batch(count) => create(&device, (0..count).map(variant)),
        Work::Prefetch(count) => {
            for blob in (0..count).map(variant) {
                let info = DxilPrefetchInfo::default().code(&blob);
                // SAFETY: the info points to a blob that is alive.
                unsafe { device.ferry().prefetch_shaders(&[info]) }.unwrap();
            }
        }
        Work::Unrolled => {
            create(&device, [fs::read(unrolled).unwrap()].into_iter());
            thread::sleep(Duration::from_millis(200));
        }
    }
    // SAFETY: the device is alive.
    println!("{}", unsafe { device.ferry().counters() }.translations);
    match ending {
        Ending::Destroy => {
            let start = Instant::now();
            drop(device);
            println!("{}", start.elapsed().as_nanos());
        }
        Ending::Exit => {
            println!("{}", now().as_nanos());
            process::exit(0);
        }
        Ending::Kill => {
            println!("{}", SETTLING_TIME.as_nanos());
            thread::sleep(SETTLING_TIME);
            // SAFETY: this ends only this process.
            unsafe { libc::raise(libc::SIGKILL) };
        }
    }
}
