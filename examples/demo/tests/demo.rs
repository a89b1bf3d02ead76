//! The demo runs without a validation message, and a second process needs no translation.

use std::io::BufReader;
use std::path::Path;
use std::process::Command;

fn run(folder: &Path, flags: &[&str]) -> Vec<u8> {
    let picture = folder.join("demo.png");
    let mut demo = Command::new(env!("CARGO_BIN_EXE_ferry-demo"));
    demo.arg(&picture).arg("--validate").args(flags).env("FERRY_CACHE_DIR", folder.join("cache"));
    assert!(demo.status().unwrap().success());
    let file = BufReader::new(std::fs::File::open(picture).unwrap());
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    pixels
}

#[test]
fn the_second_run_draws_the_same_picture_from_the_cache() {
    let folder = tempfile::tempdir().unwrap();
    let first = run(folder.path(), &[]);
    assert!(first == run(folder.path(), &["--expect-cached"]));

    // The knot is teal, and fills a part of the picture.
    let is_teal = |pixel: &&[u8]| pixel[1] > 60 && pixel[2] > 60 && pixel[0] < pixel[1] / 2;
    let percent = 100 * first.chunks(4).filter(is_teal).count() / (first.len() / 4);
    assert!((3..20).contains(&percent), "{percent}% of the pixels are teal");
}
