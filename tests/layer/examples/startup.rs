//! What the layer adds to the start of a program that does not enable the extension.
//!
//!     cargo run -p ferry-layer-tests --example startup
//!
//! Each sample is a fresh process that opens the library, and creates and destroys an instance and
//! a device through it. The driver is the mock, so nearly all of the time is the layer's.

use std::env;
use std::process::Command;
use std::time::Instant;

use ash::vk;
use ferry_layer_tests::mock::Instance;
use ferry_layer_tests::process::{layer, run};

const SAMPLES: usize = 101;

fn main() {
    let library = layer();
    if env::args().any(|argument| argument == "--sample") {
        let start = Instant::now();
        let instance = Instance::new(vk::API_VERSION_1_3);
        unsafe { instance.enumerate_device_extension_properties(instance.physical) }.unwrap();
        drop(instance.create_device(Default::default(), &[]).unwrap());
        return print!("{}", start.elapsed().as_micros());
    }
    let mut sample = Command::new(env::current_exe().unwrap());
    sample.arg("--sample").env("FERRY_TEST_LAYER", library);
    let mut times: Vec<u32> = (0..SAMPLES).map(|_| run(&mut sample).0.parse().unwrap()).collect();
    times.sort_unstable();
    println!("median {} µs, 90th percentile {} µs", times[SAMPLES / 2], times[SAMPLES * 9 / 10]);
}
