//! Programs that lead values to the edge of Direct3D's rules: indices to the end of an array or a
//! buffer, divisors to zero, and floats to NaN and the limits of a conversion. They catch an
//! analysis that drops a guard which is needed, and a driver profile that claims too much.
//!
//! They are textual DXIL, since DXC's optimiser treats those edges as undefined. Each runs with
//! Ferry's optimiser and without. The two must agree, and give what an evaluator gives unless the
//! program has a function that Direct3D only approximates.

mod evaluate;
mod floats;
mod generate;
mod integers;
mod memory;
mod syntax;
mod text;

use crate::rng::Rng;
use crate::run::{Gpu, Shader, View};
use anyhow::{Context, Result, ensure};
use ash::vk::DescriptorType;
use evaluate::Case;
use ferry_harness::gpu::Device;
use std::ffi::CString;
use std::ops::Range;
use syntax::{Program, ROW_WORDS};

/// Checks the program of each seed.
pub fn check(seeds: Range<u64>) -> Result<()> {
    let (programs, cases): (Vec<Program>, Vec<Case>) = seeds.map(decided_program).unzip();
    let library = crate::compile(&text::library(&programs), "-assemble")?;
    let gpu = Gpu::new()?;
    let device = gpu.device()?;
    let faults = programs.iter().zip(&cases).filter_map(|(program, case)| {
        let checked = check_one(&device, &library, program, case);
        checked.with_context(|| format!("{}\nseed {}", text::function(program), program.seed)).err()
    });
    let faults: Vec<String> = faults.map(|fault| format!("{fault:#}")).collect();
    ensure!(faults.is_empty(), "{}", faults.join("\n\n"));
    Ok(())
}

/// The first of a seed's programs for which each lane has inputs that leave Direct3D no choice.
fn decided_program(seed: u64) -> (Program, Case) {
    let mut rng = Rng(seed);
    loop {
        let program = generate::program(&mut rng, seed);
        if let Some(case) = Case::find(&program, &mut rng) {
            return (program, case);
        }
    }
}

fn check_one(device: &Device, code: &[u8], program: &Program, case: &Case) -> Result<()> {
    let data = |count: u32| Vec::from_iter((0..count).map(memory::buffer_word));
    let storage = |binding, words| View { binding, kind: DescriptorType::STORAGE_BUFFER, words };
    let views = [
        storage(2000, case.input.clone()),
        storage(2001, data(program.length)),
        storage(1000, data(program.length)),
        storage(1001, data(program.length * memory::ELEMENT_WORDS)),
        View { binding: 0, kind: DescriptorType::UNIFORM_BUFFER, words: data(4 * memory::ROWS) },
    ];
    let entry = &CString::new(program.name())?;
    let [optimized, plain] = [c"true", c"false"].map(|value| {
        let (options, workarounds) = (&[(c"optimize", value)], &[c"robust-arrays"]);
        let mut buffers =
            Gpu::dispatch(device, &Shader { code, entry, options, workarounds }, &views)?;
        buffers.truncate(2);
        anyhow::Ok(buffers.concat())
    });
    let (optimized, plain) = (optimized?, plain?);
    let expected = if program.is_exact { &case.output } else { &plain };
    let differs = |&at: &usize| optimized[at] != expected[at] || plain[at] != expected[at];
    let Some(at) = (0..expected.len()).find(differs) else { return Ok(()) };
    let place = match case.input.chunks(ROW_WORDS).nth(at / ROW_WORDS) {
        Some(row) => format!("word {} of lane {}, given {row:x?},", at % ROW_WORDS, at / ROW_WORDS),
        None => format!("word {} of u1", at - case.input.len()),
    };
    let due =
        if program.is_exact { format!(", and should be {:#x}", expected[at]) } else { "".into() };
    anyhow::bail!("{place} is {:#x} optimised and {:#x} if not{due}", optimized[at], plain[at])
}
