//! Compares a buffer with one of an outside suite's golden images.

use crate::spec::Buffer;
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};

/// A pixel differs if a colour is further than this from the image's, in steps of 1/255.
const VISIBLE_STEPS: f64 = 2.0;
/// The share of pixels that may differ, as rasterizers do at edges.
const DIFFERING_SHARE: f64 = 0.002;

/// Where an image is, if `FERRY_GOLDEN_IMAGES` has it.
pub fn find(name: &str) -> Option<PathBuf> {
    let path = Path::new(&std::env::var_os("FERRY_GOLDEN_IMAGES")?).join(name);
    path.exists().then_some(path)
}

pub fn compare(actual: &Buffer, name: &str) -> Result<()> {
    let file = std::fs::read(find(name).with_context(|| format!("there is no {name}"))?)?;
    let mut decoder = png::Decoder::new(std::io::Cursor::new(file));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let mut reader = decoder.read_info()?;
    let mut golden = vec![0; reader.output_buffer_size().context("the image is too large")?];
    let frame = reader.next_frame(&mut golden)?;
    let (shape, format) = (actual.shape()?, actual.format);
    ensure!((shape.width, shape.height) == (frame.width, frame.height), "{name} has another size");
    ensure!(format.is_float(), "only floats are compared with an image");
    let values: Vec<_> = format.decode(actual.bytes()).map(|bits| format.float(bits)).collect();
    let agrees = |(value, byte): (&f64, &u8)| {
        (255.0 * value.clamp(0.0, 1.0) - f64::from(*byte)).abs() <= VISIBLE_STEPS
    };
    let pixels = values.chunks(actual.channels).zip(golden.chunks(frame.color_type.samples()));
    let differing = pixels.filter(|(ours, its)| !ours.iter().zip(*its).take(3).all(agrees)).count();
    let allowed = DIFFERING_SHARE * shape.count() as f64;
    ensure!(differing as f64 <= allowed, "wrong picture\n{differing} pixels differ from {name}");
    Ok(())
}
