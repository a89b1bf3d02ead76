//! How the layer's time grows with a ray-tracing pipeline, and its memory with live modules.
//!
//!     cargo run --release -p ferry-layer-tests --example growth
//!
//! The driver is the mock, so nearly all that is measured is the layer's.

use std::ffi::CStr;
use std::time::Instant;

use ash::vk::{self, ShaderStageFlags as Stages};
use ferry_layer_tests::bindings::rays;
use ferry_layer_tests::create::{Create, bare_stage, code, compute};
use ferry_layer_tests::mock::{self, Device};
use ferry_layer_tests::process::{heap_bytes, layer};
use ferry_layer_tests::shaders::*;

const LIBRARIES: [usize; 2] = [300, 3_000];
const MODULES: usize = 2_000;
const PASSES: usize = 3;

/// The milliseconds to create a pipeline with one export of each library: cold, and then again.
fn pipeline(libraries: usize, export: &'static CStr) -> [f64; 2] {
    let device = Device::with_heaps();
    let stage = |number| device.stage(Stages::RAYGEN_KHR, &numbered(RAYS, number)).name(export);
    let helper = device.stage(Stages::MISS_KHR, TRIPLE);
    let stages: Vec<_> = (0..libraries).map(stage).chain([helper]).collect();
    let [cold, again @ ..] = [(); 6].map(|()| {
        let start = Instant::now();
        device.ray_tracing(rays(&stages)).unwrap();
        let time = start.elapsed().as_secs_f64() * 1e3;
        mock::take_call();
        time
    });
    [cold, again.into_iter().fold(f64::MAX, f64::min)]
}

/// The bytes that each module holds once its pipeline has been created.
fn module() -> usize {
    let device = Device::plain();
    let codes: Vec<_> = (0..MODULES).map(|number| code(&numbered(BLUR, number))).collect();
    let before = heap_bytes();
    for code in &codes {
        let stage = bare_stage(vk::ShaderStageFlags::COMPUTE);
        device.computes(&[compute(stage.module(device.try_module(code).unwrap()))]).unwrap();
        *mock::seen() = Default::default();
    }
    (heap_bytes() - before) / MODULES
}

fn main() {
    layer();
    // SAFETY: Ferry reads its variables when a device is created, and no device is alive here.
    let set = |name, value| unsafe { std::env::set_var(name, value) };
    set("FERRY_CACHE_SIZE", "0");
    set("FERRY_VALIDATE", "builtin");
    set("FERRY_CACHE_MEMORY", "0");
    let (bytes, blob) = (module(), BLUR.len());
    println!("a live module: {bytes} bytes, {:.2}x its blob of {blob}", bytes as f64 / blob as f64);
    set("FERRY_CACHE_MEMORY", "1G");
    for (export, title) in [(c"Alone", "no calls"), (c"Caller", "one shared helper")] {
        // The sizes take turns, so that a busy machine slows them alike.
        let passes = [(); PASSES].map(|()| LIBRARIES.map(|count| pipeline(count, export)));
        for (kind, state) in ["cold", "from memory"].into_iter().enumerate() {
            let best =
                |size: usize| passes.iter().map(|it| it[size][kind]).fold(f64::MAX, f64::min);
            let ([few, many], [small, large]) = (LIBRARIES, [0, 1].map(best));
            let ratio = large / small;
            println!(
                "{title}, {state}: {few} in {small:.1} ms, {many} in {large:.1} ms ({ratio:.1}x)"
            );
        }
    }
}
