//! How fast each maker's SPIR-V runs, and whether their results agree.

mod agreement;
mod inputs;
mod memory;
mod scene;
mod timer;
mod workloads;

pub use workloads::WORKLOADS;

use crate::prepared::{self, DXC, FULLSCREEN, Folder};
use crate::{gpu, table};
use anyhow::{Context, Result, ensure};
use ferry_harness::gpu::Instance;
use scene::Scene;
use timer::Timer;
use workloads::Workload;

struct Scale {
    /// Of every image.
    side: u32,
    samples: usize,
    /// A sample repeats its workload for about this long.
    sample_seconds: f64,
}

const FULL: Scale = Scale { side: 2048, samples: 15, sample_seconds: 0.004 };
const SMALL: Scale = Scale { side: 128, samples: 1, sample_seconds: 0.0 };

pub fn report(instance: &Instance, folder: &Folder, is_small: bool) -> Result<()> {
    let (scale, makers) = (if is_small { SMALL } else { FULL }, folder.makers());
    println!(
        "\nRun time in µs, the median of {}. In brackets: Ferry's time over that one.",
        scale.samples
    );
    table::row("", &makers);
    let (mut rows, mut faults) = (Vec::new(), Vec::new());
    for workload in WORKLOADS {
        let row = measure(instance, folder, workload, &scale, &mut faults);
        faults.extend(instance.take_messages().iter().map(|it| format!("{}: {it}", workload.name)));
        let row =
            row.with_context(|| format!("{} failed\n{}", workload.name, faults.join("\n")))?;
        table::comparison(workload.name, &row);
        rows.push(row);
    }
    let mean = |at: usize| {
        let column: Option<Vec<f64>> = rows.iter().map(|row| row[at]).collect();
        column.map(table::geometric_mean)
    };
    table::comparison("geometric mean", &(0..makers.len()).map(mean).collect::<Vec<_>>());
    for (at, maker) in makers.iter().enumerate().skip(1) {
        let share = |(row, workload): (&Vec<Option<f64>>, &Workload)| {
            Some((row[0]? / row[at]?, workload.name))
        };
        let worst = rows.iter().zip(WORKLOADS).filter_map(share).max_by(|a, b| a.0.total_cmp(&b.0));
        worst.inspect(|(share, name)| println!("  worst beside {maker}: {share:.3}, {name}"));
    }
    ensure!(faults.is_empty(), "{}", faults.join("\n"));
    println!("  All outputs agree with DXC's.");
    Ok(())
}

/// The microseconds of each maker that has code for the workload.
fn measure(
    instance: &Instance,
    folder: &Folder,
    workload: &Workload,
    scale: &Scale,
    faults: &mut Vec<String>,
) -> Result<Vec<Option<f64>>> {
    let device = gpu::device(instance)?;
    let scene = Scene::new(&device, workload, scale.side)?;
    let code = |name, maker| prepared::read_words(&prepared::file(&folder.path, name, maker));
    let fullscreen = code(FULLSCREEN, DXC)?;
    let pipeline = |maker| scene.pipeline(&code(workload.name, maker)?, &fullscreen);
    let (reference, makers) = (pipeline(DXC)?, folder.makers());
    let expected = scene.output_of(reference)?;

    let mut runs = Vec::new();
    for (at, &maker) in makers.iter().enumerate() {
        if at == 0 || prepared::file(&folder.path, workload.name, maker).exists() {
            let pipeline = pipeline(maker)?;
            let verdict = agreement::check(workload.output, &expected, &scene.output_of(pipeline)?);
            faults.extend(
                verdict.err().map(|fault| format!("{} by {maker}: {fault}", workload.name)),
            );
            runs.push((at, pipeline, Vec::new()));
        }
    }

    let timer = Timer::new(&device)?;
    let time =
        |pipeline, repeats| timer.seconds(repeats, |commands| scene.record(commands, pipeline));
    let repeats = ((scale.sample_seconds / time(reference, 2)?) as u32).clamp(1, 1000);
    for _ in 0..scale.samples {
        for (_, pipeline, samples) in &mut runs {
            samples.push(time(*pipeline, repeats)? * 1e6);
        }
    }
    let mut row = vec![None; makers.len()];
    runs.into_iter().for_each(|(at, _, samples)| row[at] = Some(table::median(samples)));
    Ok(row)
}
