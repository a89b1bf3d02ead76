//! Very branchy HLSL, compiled, run through the layer, and compared with an evaluator.

mod evaluate;
mod generate;
mod hlsl;
mod operations;
mod syntax;

use crate::rng::Rng;
use crate::run::Gpu;
use crate::{Compiler, LANES};
use anyhow::{Context, Result, ensure};
use ferry_harness::{dxbc, dxc};
use std::ops::Range;

pub use syntax::Model;

/// Checks the programs of these seeds: for Shader Model 6 with and without DXC's optimiser, and for
/// Shader Model 5 as DXIL and as DXBC.
pub fn check(model: Model, seeds: Range<u64>) -> Result<()> {
    let gpu = Gpu::new()?;
    let faults = seeds.filter_map(|seed| check_one(&gpu, model, seed).err());
    let faults: Vec<String> = faults.map(|fault| format!("{fault:#}")).collect();
    ensure!(faults.is_empty(), "{}", faults.join("\n\n"));
    Ok(())
}

fn check_one(gpu: &Gpu, model: Model, seed: u64) -> Result<()> {
    let mut rng = Rng(seed);
    let program = generate::program(&mut rng, model);
    let input: [u32; LANES] = std::array::from_fn(|_| rng.bits() as u32);
    let source = hlsl::source(&program);
    let expected = evaluate::evaluate(&program, input, gpu.wave_size());
    let builds: [(Compiler, &str); 2] = match model {
        Model::Five => [(dxc::compile, "-T cs_6_0 -no-warnings"), (dxbc::compile, "-T cs_5_0")],
        Model::Six => [
            (dxc::compile, "-T cs_6_2 -enable-16bit-types -no-warnings -O3"),
            (dxc::compile, "-T cs_6_2 -enable-16bit-types -no-warnings -Od"),
        ],
    };
    for (compiler, flags) in builds {
        let attempt = || {
            let actual = gpu.run(&crate::compile_with(compiler, &source, flags)?, input)?;
            ensure!(actual == expected, "{input:?}\ngives {actual:?}\nnot {expected:?}");
            Ok(())
        };
        attempt().with_context(|| format!("{source}\nseed {seed}, {flags}"))?;
    }
    Ok(())
}
