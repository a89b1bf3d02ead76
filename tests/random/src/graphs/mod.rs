//! Property tests of the structurizer, on graphs that HLSL cannot express.
//!
//! A graph is written as textual DXIL and translated. Each lane then walks both the graph and the
//! SPIR-V, and the two must agree on:
//! - the blocks that it runs, and the values that reach them through phis;
//! - which lanes meet at a wave operation: exactly those with the same loop iteration counts.
//!
//! Khronos' validator must accept the module too.

mod edges;
mod generate;
mod interpret;
mod text;
mod walk;

use crate::rng::Rng;
use anyhow::{Context, Result, anyhow, ensure};
use ferry_cache::Validator;
use ferry_translator::{Module, Options, Target};
use std::collections::HashMap;
use std::ops::Range;

const LANES: u64 = 24;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Reducible,
    /// Cycles may have several entries.
    Irreducible,
    /// Nested more deeply than the structurizer nests its output.
    Deep,
    /// A long chain of branches that mostly leave for the same block.
    Ladder,
}

/// Block 0 is the entry.
struct Graph(Vec<Block>);

struct Block {
    /// Each has an operand for each edge to the block.
    phis: Vec<Vec<(usize, Operand)>>,
    code: Option<Code>,
    /// With two, a `br`, unless `cases` has any. The first is a switch's default.
    targets: Vec<usize>,
    /// A `br` takes its first target if the selector is below this.
    threshold: u32,
    /// For each further target, the selector modulo [`SELECTORS`] that leads there.
    cases: Vec<u32>,
    selector: Operand,
    /// Without targets, it ends in `unreachable` instead of `ret`.
    is_dead_end: bool,
}

const SELECTORS: u32 = 8;

/// Reports the block and `3 * a + b`, and defines the block's value from that and a random number.
#[derive(Clone, Copy)]
struct Code {
    operands: [Operand; 2],
    has_wave_op: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Operand {
    Constant(u32),
    ValueOf(usize),
    Phi(usize, usize),
}

/// What a lane can be seen to do.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Event {
    Enter { block: u32 },
    Report { value: u32 },
    WaveOp { block: u32 },
    Return,
}

/// Lanes run a wave operation together if this is equal. `None` where no rule says.
type Instance = Option<Vec<u32>>;

/// Checks the graph of each seed.
pub fn check(kind: Kind, seeds: Range<u64>) -> Result<()> {
    let validator = Validator::load()?;
    let graphs = seeds.map(|seed| (format!("g{seed}"), generate::graph(kind, &mut Rng(seed))));
    let graphs: Vec<(String, Graph)> = graphs.collect();
    let module = ferry_translator::parse(&crate::compile(&text::library(&graphs), "-assemble")?)?;
    let faults = graphs.iter().filter_map(|(name, graph)| {
        Some((name, graph, check_one(&module, name, graph, &validator).err()?))
    });
    let faults: Vec<_> = faults.collect();
    let count = faults.len();
    let smallest = faults.into_iter().min_by_key(|(_, graph, _)| graph.0.len());
    smallest.map_or(Ok(()), |(name, graph, fault)| {
        let text = text::function(name, graph);
        Err(anyhow!("{count} graphs fail. The smallest is {name}: {fault:#}\n{text}"))
    })
}

fn check_one(module: &Module, name: &str, graph: &Graph, validator: &Validator) -> Result<()> {
    let output =
        ferry_translator::translate(&[module], name, &Options::default(), &Target::default())?;
    validator.validate(&output.words, output.features).map_err(|fault| anyhow!(fault))?;
    let (walker, shader) = (walk::Walker::new(graph), interpret::Shader::new(&output.words)?);
    let (mut in_spirv, mut in_graph) = (HashMap::new(), HashMap::new());
    for lane in 0..LANES {
        let expected = walker.run(Rng(lane));
        let actual =
            shader.run(Rng(lane), expected.len()).with_context(|| format!("lane {lane}"))?;
        for (step, ((event, due), (seen, given))) in expected.into_iter().zip(actual).enumerate() {
            ensure!(seen == event, "step {step} of lane {lane} is {seen:?}, not {event:?}");
            if let (Event::WaveOp { block }, Some(due), Some(given)) = (event, due, given) {
                let first = in_spirv.entry((block, due.clone())).or_insert(given.clone());
                ensure!(*first == given, "lanes fail to meet in b{block}, at iterations {due:?}");
                let first = in_graph.entry((block, given)).or_insert(due.clone());
                ensure!(
                    *first == due,
                    "lanes of iterations {first:?} and {due:?} meet in b{block}"
                );
            }
        }
    }
    Ok(())
}
