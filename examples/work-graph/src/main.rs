//! Runs a work graph with all three launch modes, and checks its results against the CPU.
//!
//! `plan.rs` and `run.rs` know nothing of this graph. `docs/work-graphs.md` explains them.

mod plan;
mod run;

use anyhow::{Result, ensure};
use ferry_example_common::{Device, Instance, Setup};
use ferry_translator::NodeId;

const GRAPH: &[u8] = include_bytes!("../shaders/graph.dxil");
/// The first number of each range, and how many groups of 32 it has.
const RANGES: [[u32; 2]; 4] = [[1, 100], [5000, 0], [7001, 3], [1 << 16, 21]];

fn main() -> Result<()> {
    let instance = Instance::new(&Setup::for_example()?)?;
    let device = Device::new(&instance, &[ferry_ext::NAME], &mut Default::default())?;
    let (totals, lost) = totals_on_device(&device, 4096)?;
    ensure!((&totals[..], lost) == (&totals_on_host()[..], 0), "the totals {totals:?} are wrong");
    println!("The totals are {totals:?}, as the CPU finds too.");

    // The 3,968 numbers come in groups of 32, so a queue of 1,000 takes 992.
    let (_, lost) = totals_on_device(&device, 1000)?;
    ensure!(lost == 3968 - 992, "queues that are too short report {lost} lost records");
    println!("Queues that are too short report {lost} lost records.");

    let messages = instance.take_messages();
    ensure!(messages.is_empty(), "there were messages: {messages:#?}");
    Ok(())
}

fn totals_on_device(device: &Device, capacity: u32) -> Result<(Vec<u32>, u32)> {
    let mut plan = plan::Plan::new(GRAPH, capacity)?;
    plan.feed(&NodeId { name: "Spread".into(), index: 0 }, &RANGES)?;
    let totals = run::upload(device, &[0; 4])?;
    let memory = run::run(device, GRAPH, &plan, &totals)?;
    Ok((run::download(&totals), plan.lost_records(&memory)))
}

fn totals_on_host() -> [u32; 4] {
    let mut totals = [0; 4];
    for number in RANGES.into_iter().flat_map(|[first, groups]| first..first + 32 * groups) {
        let halvings = number.trailing_zeros().min(6);
        totals[halvings as usize % 2] += number >> halvings;
        totals[2] += halvings % 2 * halvings;
        totals[3] += u32::from(number.trailing_zeros() > 6);
    }
    totals
}
