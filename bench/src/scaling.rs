//! How time and memory grow when a shader grows tenfold.

use crate::dxbc_shapes;
use crate::measure::{self, Subject};
use crate::shapes::{SHAPES, Shape};
use crate::translators::TRANSLATORS;
use anyhow::{Context, Result, ensure};
use std::path::Path;
use std::process::Command;

pub fn report(rounds: u32) -> Result<()> {
    let folder = tempfile::tempdir()?;
    print!("\n{:36}", "Ten times the input");
    TRANSLATORS.iter().for_each(|translator| print!(" | {:46}", translator.name));
    println!();
    let dxil = SHAPES.iter().map(|shape| (shape, build_dxil as Build));
    let dxbc = dxbc_shapes::SHAPES.iter().map(|shape| (shape, build_dxbc as Build));
    for (shape, build) in dxil.chain(dxbc) {
        let [small, large] = [shape.size, 10 * shape.size];
        let mut pair = [build(shape, small, folder.path())?, build(shape, large, folder.path())?];
        // Cold caches would slow the small shader most, and so flatter the ratio.
        measure::time(&mut pair, rounds, 2);
        print!("{:36}", format!("{small} to {large} {}", shape.name));
        for runs in pair[0].runs.iter().zip(&pair[1].runs) {
            let (Some(small), Some(large)) = runs else {
                print!(" | {:46}", "fails");
                continue;
            };
            print!(
                " | {:6.2} to {:8.2} ms {:6.1}x, memory {:7.1}x",
                small.seconds * 1e3,
                large.seconds * 1e3,
                large.seconds / small.seconds,
                large.peak_bytes as f64 / small.peak_bytes as f64
            );
        }
        println!();
    }
    Ok(())
}

type Build = fn(&Shape, usize, &Path) -> Result<Subject>;

fn build_dxbc(shape: &Shape, size: usize, folder: &Path) -> Result<Subject> {
    let blob = folder.join("shape.dxbc");
    std::fs::write(&blob, ferry_assembler::assemble(&dxbc_shapes::text(&(shape.body)(size)))?)?;
    Subject::probe(&blob)
}

fn build_dxil(shape: &Shape, size: usize, folder: &Path) -> Result<Subject> {
    let (source, blob) = (folder.join("shape.ll"), folder.join("shape.dxil"));
    std::fs::write(&source, shape.text(size))?;
    let mut dxc = Command::new(std::env::var_os("FERRY_DXC").context("FERRY_DXC is not set")?);
    let status = dxc.arg("-assemble").arg(&source).arg("-Fo").arg(&blob).status();
    ensure!(status.context("cannot run DXC")?.success(), "DXC refuses {size} {}", shape.name);
    Subject::probe(&blob)
}
