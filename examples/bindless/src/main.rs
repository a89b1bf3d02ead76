//! A bindless scene from unmodified DXIL and the root signature that it embeds.
//!
//! `draw.rs` takes the steps of `docs/porting.md`. `mosaic.rs` has the scene, and works
//! out on the CPU what the picture must be.

mod draw;
mod images;
mod mosaic;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use ferry_example_common::{Instance, Setup};
use ferry_ext::{DeviceDxilHeapCreateFlags, DeviceDxilLimits};
use std::path::{Path, PathBuf};

/// Draws a mosaic of 1,024 textures, and fails unless it is the picture that the CPU calculates.
#[derive(Parser)]
struct Arguments {
    /// The PNG to write
    picture: PathBuf,
    /// Run with Khronos' validation layer, and fail on any message
    #[arg(long)]
    validate: bool,
    /// Act as a device without mutable descriptors, whose push constants are too small
    #[arg(long)]
    lesser_device: bool,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let instance =
        Instance::new(&Setup { validation: arguments.validate, ..Setup::for_example()? })?;
    println!("device:  {}", instance.device_name());
    let (mut flags, mut limits) = Default::default();
    if arguments.lesser_device {
        flags = DeviceDxilHeapCreateFlags::NO_MUTABLE_DESCRIPTORS;
        limits = DeviceDxilLimits::default().max_push_constants_size(20);
    }

    let pixels = draw::create_device(&instance, flags, limits).and_then(|it| draw::draw(&it));
    let messages = instance.take_messages();
    messages.iter().for_each(|message| eprintln!("{message}"));
    let pixels = pixels?;
    write_png(&arguments.picture, &pixels)?;

    let worst = mosaic::compare(&pixels)?;
    println!("picture: {}, at most {worst:.2} of 255 from the CPU's", arguments.picture.display());
    ensure!(!arguments.validate || messages.is_empty(), "validation failed");
    Ok(())
}

fn write_png(path: &Path, rgba: &[u8]) -> Result<()> {
    let file = std::fs::File::create(path).with_context(|| format!("cannot write {path:?}"))?;
    let mut encoder = png::Encoder::new(file, mosaic::PIXELS_ACROSS, mosaic::PIXELS_ACROSS);
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(rgba)?;
    Ok(writer.finish()?)
}
