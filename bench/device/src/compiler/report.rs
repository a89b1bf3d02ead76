//! Sums up a driver's statistics in the manner of Mesa's shader-db.

use super::Subject;
use crate::table;

/// Each row, with the driver's statistics that add up to it. The first that a driver has is its
/// measure of size.
const ROWS: &[(&str, &[&str])] = &[
    ("instructions", &["Instructions"]),
    ("binary size", &["Code size", "Binary Size"]),
    ("vector ALU", &["VALU"]),
    ("scalar ALU", &["SALU"]),
    ("memory", &["VMEM", "SMEM"]),
    ("branches", &["Branches"]),
    ("registers and spills", &["VGPRs", "Spilled VGPRs", "Spilled SGPRs", "Register Count"]),
    ("waves in a SIMD", &["Subgroups per SIMD"]),
    ("estimated cycles", &["Inverse Throughput"]),
];

/// A smaller shader is not named as the worst, since one instruction is much of it.
const LARGE: f64 = 100.0;

fn figure(subject: &Subject, maker: usize, names: &[&str]) -> Option<f64> {
    let statistics = &subject.compiled.get(maker)?.statistics;
    names.iter().filter_map(|&name| statistics.get(name).copied()).reduce(|a, b| a + b)
}

fn pair(subject: &Subject, names: &[&str]) -> Option<[f64; 2]> {
    Some([figure(subject, 0, names)?, figure(subject, 1, names)?])
}

fn ratio([ferry, peer]: [f64; 2]) -> f64 {
    ferry / peer
}

pub fn print(subjects: &[Subject], each: bool, is_timed: bool) {
    let is_given =
        |row: &&(&str, &[&str])| subjects.iter().any(|it| figure(it, 0, row.1).is_some());
    let rows: Vec<_> = ROWS.iter().filter(is_given).collect();
    let mut compared: Vec<&Subject> = subjects.iter().filter(|it| it.compiled.len() > 1).collect();
    if compared.is_empty() {
        for (label, names) in &rows {
            table::row(label, [subjects.iter().filter_map(|it| figure(it, 0, names)).sum::<f64>()]);
        }
    } else {
        let title = format!("{} that both translate", compared.len());
        table::row(&title, ["Ferry", "dxil-spirv", "Ferry's share", "fewer / more"]);
        for (label, names) in &rows {
            print_counts(label, &Vec::from_iter(compared.iter().filter_map(|it| pair(it, names))));
        }
        if is_timed {
            print_times(&compared);
        }
    }
    let Some(&&(label, size)) = rows.first() else { return };
    compared.retain(|it| pair(it, size).is_some_and(|[_, peer]| peer >= LARGE));
    let excess = |subject: &Subject| pair(subject, size).map_or(0.0, ratio);
    compared.sort_by(|a, b| excess(b).total_cmp(&excess(a)));
    for subject in compared.iter().take(3) {
        println!("  worst in {label}: {:.3}, {}", excess(subject), subject.name);
    }
    for subject in subjects.iter().filter(|_| each) {
        let cell = |(label, names): &&(&str, &[&str])| {
            let figures =
                (0..2).filter_map(|maker| Some(figure(subject, maker, names)?.to_string()));
            format!("{label} {}", Vec::from_iter(figures).join("/"))
        };
        let cells = Vec::from_iter(rows.iter().map(cell)).join(", ");
        println!("  {:.3} {}: {cells}", excess(subject), subject.name);
    }
}

/// The share is the geometric mean of the shaders' own.
fn print_counts(label: &str, pairs: &[[f64; 2]]) {
    let total = |maker: usize| pairs.iter().map(|pair| pair[maker]).sum::<f64>().to_string();
    let ratios = pairs.iter().filter(|pair| !pair.contains(&0.0)).copied().map(ratio);
    let count = |is: fn(&f64, &f64) -> bool| pairs.iter().filter(|it| is(&it[0], &it[1])).count();
    let (mean, counts) = (table::geometric_mean(ratios), [count(f64::lt), count(f64::gt)]);
    let changed = format!("{} / {}", counts[0], counts[1]);
    table::row(label, [total(0), total(1), format!("{mean:.3}"), changed]);
}

/// The share is that of the totals.
fn print_times(subjects: &[&Subject]) {
    let row = |label: &str, seconds: &dyn Fn(&Subject, usize) -> Option<f64>| {
        let total = |maker| subjects.iter().filter_map(|it| seconds(it, maker)).sum::<f64>() * 1e3;
        let [ferry, peer] = [0, 1].map(total);
        if peer > 0.0 {
            table::row(
                label,
                [format!("{ferry:.1}"), format!("{peer:.1}"), format!("{:.3}", ferry / peer)],
            );
        }
    };
    row("translation (ms)", &|it, maker| Some(it.translation?[maker]));
    row("the driver's cold compile (ms)", &|it, maker| Some(it.compiled[maker].seconds));
    row("both (ms)", &|it, maker| Some(it.translation?[maker] + it.compiled[maker].seconds));
}
