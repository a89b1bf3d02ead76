//! Writes graphs as textual DXIL. Atomics make the events, as nothing may drop or reorder them.

use super::{Block, Code, Graph, Operand, SELECTORS};
use crate::rng::Rng;
use std::fmt;

/// A library with one compute shader for each graph.
pub fn library(graphs: &[(String, Graph)]) -> String {
    let (mut functions, mut list, mut records) = (String::new(), String::new(), String::new());
    for ((name, graph), id) in graphs.iter().zip(10..) {
        functions += &function(name, graph);
        list += &format!(", !{id}");
        records += &format!("!{id} = !{{void ()* @{name}, !\"{name}\", null, null, !3}}\n");
    }
    format!(
        r#"target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"
@log = addrspace(3) global i32 undef, align 4
{functions}
declare i32 @dx.op.waveActiveOp.i32(i32, i32, i8, i8)
!dx.version = !{{!0}}
!dx.valver = !{{!0}}
!dx.shaderModel = !{{!1}}
!dx.entryPoints = !{{!2{list}}}
!0 = !{{i32 1, i32 6}}
!1 = !{{!"lib", i32 6, i32 6}}
!2 = !{{null, !"", null, null, null}}
!3 = !{{i32 8, i32 5, i32 4, !4}}
!4 = !{{i32 32, i32 1, i32 1}}
{records}"#
    )
}

/// The blocks are shuffled, so that their order tells the translator nothing.
pub fn function(name: &str, Graph(blocks): &Graph) -> String {
    let mut order: Vec<usize> = (0..blocks.len()).collect();
    Rng(blocks.len() as u64).shuffle(&mut order[1..]);
    let lines: Vec<String> = order.iter().map(|&at| lines(at, &blocks[at]).join("\n  ")).collect();
    format!("define void @{name}() {{\n{}\n}}\n", lines.join("\n"))
}

fn lines(at: usize, block: &Block) -> Vec<String> {
    let mut lines = vec![format!("b{at}:")];
    lines.extend(block.phis.iter().enumerate().map(|(phi, incoming)| {
        let pairs = incoming.iter().map(|(source, operand)| format!("[{operand}, %b{source}]"));
        format!("{} = phi i32 {}", Operand::Phi(at, phi), pairs.collect::<Vec<_>>().join(", "))
    }));
    if let Some(Code { operands: [a, b], has_wave_op }) = block.code {
        let log = "i32 addrspace(3)* @log";
        lines.push(format!("%r{at} = atomicrmw xchg {log}, i32 {at} seq_cst"));
        lines.push(format!("%m{at} = mul i32 {a}, 3"));
        lines.push(format!("%s{at} = add i32 %m{at}, {b}"));
        let mut reported = format!("%s{at}");
        if has_wave_op {
            let call = format!("@dx.op.waveActiveOp.i32(i32 119, i32 {at}, i8 0, i8 1)");
            lines.push(format!("%w{at} = call i32 {call}"));
            lines.push(format!("%t{at} = add i32 %s{at}, %w{at}"));
            reported = format!("%t{at}");
        }
        lines.push(format!("%x{at} = atomicrmw add {log}, i32 {reported} seq_cst"));
        lines.push(format!("%v{at} = xor i32 %s{at}, %r{at}"));
    }
    let Block { selector, threshold, .. } = block;
    match block.targets[..] {
        [] => lines.push(if block.is_dead_end { "unreachable" } else { "ret void" }.into()),
        [only] => lines.push(format!("br label %b{only}")),
        [then, otherwise] if block.cases.is_empty() => lines.extend([
            format!("%c{at} = icmp ult i32 {selector}, {threshold}"),
            format!("br i1 %c{at}, label %b{then}, label %b{otherwise}"),
        ]),
        [default, ref rest @ ..] => {
            lines.push(format!("%c{at} = and i32 {selector}, {}", SELECTORS - 1));
            let cases = block.cases.iter().zip(rest);
            let cases: String =
                cases.map(|(case, to)| format!("i32 {case}, label %b{to} ")).collect();
            lines.push(format!("switch i32 %c{at}, label %b{default} [ {cases}]"));
        }
    }
    lines
}

impl fmt::Display for Operand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Constant(number) => write!(f, "{number}"),
            Self::ValueOf(block) => write!(f, "%v{block}"),
            Self::Phi(block, index) => write!(f, "%p{block}.{index}"),
        }
    }
}
