//! Very branchy HLSL, compiled by DXC, run through the layer, and compared with an evaluator.

mod evaluate;
mod generate;
mod hlsl;
mod operations;
mod run;
mod syntax;

use crate::rng::Rng;
use anyhow::{Context, Result, ensure};

/// The threads of the one group.
const LANES: usize = 32;

/// Checks the program of this seed, with and without DXC's optimiser.
pub fn check(seed: u64) -> Result<()> {
    let mut rng = Rng(seed);
    let program = generate::program(&mut rng);
    let input: [u32; LANES] = std::array::from_fn(|_| rng.bits() as u32);
    let source = hlsl::source(&program);
    let gpu = run::Gpu::new()?;
    let expected = evaluate::evaluate(&program, input, gpu.wave_size());
    for level in ["-O3", "-Od"] {
        let flags = format!("-T cs_6_2 -enable-16bit-types -no-warnings {level}");
        let attempt = || {
            let actual = gpu.run(&crate::compile(&source, &flags)?, input)?;
            ensure!(actual == expected, "{input:?}\ngives {actual:?}\nnot {expected:?}");
            Ok(())
        };
        attempt().with_context(|| format!("// dxc: {flags}\n{source}\nseed {seed}, {level}"))?;
    }
    Ok(())
}
