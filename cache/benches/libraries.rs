//! How time and memory grow with a ray-tracing library: `cargo bench -p ferry-cache`. It needs DXC.

use std::alloc::{GlobalAlloc, Layout, System};
use std::process::Command;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Instant;
use std::{env, fs};

use ferry_cache::{Blob, Cache, Config, Request, Validation};
use ferry_translator::{Options, Target};

const EXPORTS: [usize; 2] = [200, 2_000];
const PASSES: usize = 15;

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;
static HELD: AtomicUsize = AtomicUsize::new(0);
static PEAK: AtomicUsize = AtomicUsize::new(0);

// SAFETY: it only counts what it passes on to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        PEAK.fetch_max(HELD.fetch_add(layout.size(), Relaxed) + layout.size(), Relaxed);
        // SAFETY: the caller's promises are the same.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        HELD.fetch_sub(layout.size(), Relaxed);
        // SAFETY: the caller's promises are the same.
        unsafe { System.dealloc(pointer, layout) }
    }
}

/// Closest-hit shaders that each trace a shadow ray, and call a function that they share.
fn library(exports: usize) -> Vec<u8> {
    let mut source = String::from(
        "RaytracingAccelerationStructure Scene : register(t0);
        struct Payload { float3 colour; };
        export float3 shade(float3 colour) { return sqrt(colour) * RayTCurrent(); }",
    );
    source.extend((0..exports).map(|number| {
        format!(
            "[shader(\"closesthit\")]
            void hit{number}(inout Payload payload, BuiltInTriangleIntersectionAttributes at) {{
                const RayDesc ray = {{ WorldRayOrigin(), 0, float3(at.barycentrics, {number}), 9 }};
                TraceRay(Scene, 0, 0xff, 1, 0, 1, ray, payload);
                payload.colour = shade(payload.colour);
            }}\n"
        )
    }));
    let folder = tempfile::tempdir().unwrap();
    let (input, output) = (folder.path().join("in.hlsl"), folder.path().join("out.dxil"));
    fs::write(&input, source).unwrap();
    let own = concat!(env!("CARGO_MANIFEST_DIR"), "/../scripts/dxc");
    let mut dxc = Command::new(env::var("FERRY_DXC").unwrap_or(own.into()));
    assert!(
        dxc.args(["-T", "lib_6_3"]).arg(&input).arg("-Fo").arg(&output).status().unwrap().success()
    );
    fs::read(output).unwrap()
}

/// The milliseconds and the peak megabytes from the bytes to every export's SPIR-V.
fn pass(bytes: &[u8], exports: usize) -> [f64; 2] {
    let mut config = Config::default();
    (config.folder, config.validation) = (None, Validation::BuiltIn);
    let (cache, before, start) = (Cache::new(config), HELD.load(Relaxed), Instant::now());
    PEAK.store(before, Relaxed);
    let blob = Blob::new(bytes).unwrap();
    let request = |number| {
        Request::new(blob.clone(), format!("hit{number}"), Options::default(), Target::default())
    };
    let requests: Vec<Request> = (0..exports).map(request).collect();
    assert!(cache.get_all(&requests).iter().all(Result::is_ok));
    [start.elapsed().as_secs_f64() * 1e3, (PEAK.load(Relaxed) - before) as f64 / 1e6]
}

fn main() {
    let libraries = EXPORTS.map(library);
    // The libraries take turns, so that a busy machine slows them alike.
    let passes = [(); PASSES].map(|()| [0, 1].map(|at| pass(&libraries[at], EXPORTS[at])));
    let best = |at: usize| {
        [0, 1].map(|kind| passes.iter().map(|it| it[at][kind]).fold(f64::MAX, f64::min))
    };
    for (at, exports) in EXPORTS.into_iter().enumerate() {
        let ([time, memory], [first_time, first_memory]) = (best(at), best(0));
        let (more_time, more_memory) = (time / first_time, memory / first_memory);
        println!(
            "{exports:>5} exports: {time:.1} ms ({more_time:.1}x), {memory:.2} MB ({more_memory:.1}x)"
        );
    }
}
