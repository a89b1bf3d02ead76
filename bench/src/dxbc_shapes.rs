//! Shader Model 5 compute shaders that grow in one way each. A body works on `r0.x`.

use crate::shapes::{Shape, repeat};

pub const SHAPES: &[Shape] = &[
    Shape { name: "DXBC instructions", size: 2000, body: straight_code },
    Shape { name: "DXBC loops in a row", size: 100, body: loops_in_a_row },
    Shape { name: "DXBC registers and ifs", size: 400, body: registers },
    Shape { name: "DXBC exits from a loop", size: 100, body: loop_exits },
    Shape { name: "DXBC switch cases", size: 200, body: switch_cases },
];

pub fn text(body: &str) -> String {
    format!(
        "cs_5_0\ndcl_globalFlags_refactoringAllowed\ndcl_uav_raw u0\ndcl_temps 4096\n\
         dcl_thread_group 64, 1, 1\nmov r0, vThreadID.x\n{body}store_raw u0.xyzw, l(0), r0\nret"
    )
}

fn straight_code(count: usize) -> String {
    repeat(count, |i, _| format!("mad r0, r0.yzwx, l({i}.5), r0"))
}

fn loops_in_a_row(count: usize) -> String {
    repeat(count, |i, _| {
        format!("loop\nimad r0.x, r0.x, l(3), l({i})\nand r0.y, r0.x, l(4)\nbreakc_z r0.y\nendloop")
    })
}

/// Each register is written in a branch of its own, and lives to the end.
fn registers(count: usize) -> String {
    let writes = repeat(count, |_, n| {
        format!(
            "mov r{n}.x, l(1.0)\nult r0.z, r0.x, l({n})\nif_nz r0.z\nmul r{n}.x, r0.y, l({n}.0)\nendif"
        )
    });
    writes + &repeat(count, |_, n| format!("add r0.x, r0.x, r{n}.x"))
}

fn loop_exits(count: usize) -> String {
    let exits = repeat(count, |i, _| {
        format!("imad r0.x, r0.x, l(3), l({i})\nand r0.y, r0.x, l(255)\nbreakc_z r0.y")
    });
    format!("loop\n{exits}endloop\n")
}

fn switch_cases(count: usize) -> String {
    let cases = repeat(count, |i, n| format!("case l({i})\nimad r0.x, r0.y, l({n}), r0.x\nbreak"));
    format!("switch r0.x\n{cases}endswitch\n")
}
