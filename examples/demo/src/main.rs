//! Runs DXIL on Vulkan: a compute shader whose result is checked, then a scene drawn into a PNG.
//!
//! All that it takes is the extension's name in `main`. `pipeline.rs` then passes DXIL as the code.

mod image;
mod pipeline;
mod primes;
mod scene;

use anyhow::{Context, Result, ensure};
use ash::vk;
use clap::Parser;
use ferry_example_common::{Device, Instance, Setup};
use std::path::{Path, PathBuf};

/// Runs DXIL shaders through Ferry, and draws a picture with them.
#[derive(Parser)]
struct Arguments {
    /// The PNG to write
    picture: PathBuf,
    /// Fail unless every shader comes from the disk cache
    #[arg(long)]
    expect_cached: bool,
    /// Run with Khronos' validation layer, and fail on any message
    #[arg(long)]
    validate: bool,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let instance =
        Instance::new(&Setup { validation: arguments.validate, ..Setup::for_example()? })?;
    println!("  device:  {}", instance.device_name());
    let mut v13 = vk::PhysicalDeviceVulkan13Features::default().dynamic_rendering(true);
    let mut features = vk::PhysicalDeviceFeatures2::default().push_next(&mut v13);

    let result = Device::new(&instance, &[ferry_ext::NAME], &mut features)
        .and_then(|device| run(&device, &arguments));

    let messages = instance.take_messages();
    messages.iter().for_each(|message| eprintln!("{message}"));
    result?;
    ensure!(
        !arguments.validate || messages.iter().all(|it| it.is_from_ferry()),
        "validation failed"
    );
    Ok(())
}

fn run(device: &Device, arguments: &Arguments) -> Result<()> {
    let count = primes::count_on_device(device)?;
    ensure!(count == primes::count_on_host(), "the shader counted {count} primes, which is wrong");
    println!("  compute: {count} primes below {}, as the CPU finds too", primes::LIMIT);

    write_png(&arguments.picture, &scene::draw(device)?)?;
    println!("  picture: {}", arguments.picture.display());

    let ferry = ferry_ext::Device::new(device.instance, device).context("Ferry is not loaded")?;
    // SAFETY: the device is alive.
    let ferry_ext::DxilCounters { translations, disk_hits, .. } = unsafe { ferry.counters() };
    println!("  shaders: {translations} translated, {disk_hits} found in the disk cache");
    ensure!(!arguments.expect_cached || translations == 0 && disk_hits > 0, "the cache was missed");
    Ok(())
}

fn write_png(path: &Path, rgba: &[u8]) -> Result<()> {
    let file = std::fs::File::create(path).with_context(|| format!("cannot write {path:?}"))?;
    let mut encoder = png::Encoder::new(file, scene::PICTURE.width, scene::PICTURE.height);
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(rgba)?;
    Ok(writer.finish()?)
}
