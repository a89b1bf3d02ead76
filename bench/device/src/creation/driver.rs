//! How long the driver compiles each maker's SPIR-V, with its own cache off.

use super::job::{Job, Outcome};
use super::{best, shader::Shader};
use crate::{gpu, prepared, table};
use anyhow::Result;
use std::thread;

/// One maker's seconds for each shader.
pub struct Times {
    pub first: Vec<f64>,
    /// In the same process, where a driver may remember the shader.
    pub repeated: Vec<f64>,
}

/// The makers run side by side if there are cores to spare, and take turns if not.
pub fn measure(spirv: &[Vec<Shader>], rounds: usize) -> Result<Vec<Times>> {
    let mut outcomes: Vec<Vec<Outcome>> = spirv.iter().map(|_| Vec::new()).collect();
    let turns: Vec<usize> = (0..rounds).flat_map(|_| 0..spirv.len()).collect();
    for makers in turns.chunks((gpu::cores() / 4).max(1)) {
        thread::scope(|scope| -> Result<()> {
            let start =
                |&maker: &usize| (maker, scope.spawn(move || Job::Compile.run(&spirv[maker], &[])));
            for (maker, job) in makers.iter().map(start).collect::<Vec<_>>() {
                outcomes[maker].push(job.join().expect("a job does not panic")?);
            }
            Ok(())
        })?;
    }
    outcomes.iter().map(|all| Ok(Times { first: best(all, 0)?, repeated: best(all, 1)? })).collect()
}

pub fn print(makers: &[&str], blobs: &[Shader], times: &[Times]) {
    let print_row = |label: &str, figure: &dyn Fn(&[f64]) -> f64| {
        let figures: Vec<_> = times.iter().map(|times| Some(figure(&times.first) * 1e3)).collect();
        table::comparison(label, &figures);
    };
    table::row("the driver's compile time (ms)", makers);
    print_row("total", &|seconds| seconds.iter().sum());
    print_row("geometric mean", &|seconds| table::geometric_mean(seconds.iter().copied()));

    let Some(rival) = times[1..]
        .iter()
        .map(|it| &it.first)
        .min_by(|a, b| table::mean(a).total_cmp(&table::mean(b)))
    else {
        return;
    };
    let loss = |&at: &usize| times[0].first[at] - rival[at];
    let mut order: Vec<usize> = (0..blobs.len()).filter(|at| loss(at) > 0.0).collect();
    order.sort_by(|a, b| loss(b).total_cmp(&loss(a)));
    for at in order.into_iter().take(4) {
        print_row(&format!("lost on {:.26}", prepared::stem(&blobs[at].path)), &|seconds| {
            seconds[at]
        });
    }
}
