//! A campaign of mutants.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use ferry_fuzz::{Seed, Verdict, judge, mutant};

/// Damages blobs, and checks that each gives valid SPIR-V or an error
#[derive(Parser)]
struct Arguments {
    /// Folders of .dxil and .dxbc files to start from
    #[arg(required = true)]
    seeds: Vec<PathBuf>,
    /// How many mutants to try
    #[arg(long, default_value_t = 100_000)]
    count: u64,
    /// The number of the first
    #[arg(long, default_value_t = 0)]
    first: u64,
    /// Where to keep the smallest blob for each kind of fault
    #[arg(long, default_value = "target/findings")]
    findings: PathBuf,
}

fn main() -> Result<ExitCode> {
    let arguments = Arguments::parse();
    let mut seeds = Vec::new();
    for path in &arguments.seeds {
        seeds.extend(Seed::find(path).with_context(|| path.display().to_string())?);
    }
    ensure!(!seeds.is_empty(), "there is no .dxil or .dxbc file to start from");

    let (mut valid, mut refused) = (0, 0);
    let mut faults: BTreeMap<String, Vec<(Vec<u8>, u64, String)>> = BTreeMap::new();
    for number in arguments.first..arguments.first + arguments.count {
        let blob = mutant(&seeds, number);
        match judge(&blob) {
            Verdict::Valid => valid += 1,
            Verdict::Refused => refused += 1,
            Verdict::Broken(fault) => {
                faults.entry(kind_of(&fault)).or_default().push((blob, number, fault))
            }
        }
    }
    for cases in faults.values() {
        if let Some((blob, number, fault)) = cases.iter().min_by_key(|case| case.0.len()) {
            let path = arguments.findings.join(format!("{number}.dxil"));
            fs::create_dir_all(&arguments.findings)?;
            fs::write(&path, blob)?;
            println!("{} like {}: {}", cases.len(), path.display(), fault.escape_debug());
        }
    }
    let broken = arguments.count - valid - refused;
    println!(
        "{} seeds: {valid} mutants valid, {refused} refused, {broken} broke the promise",
        seeds.len()
    );
    Ok(if broken == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// The start of a message, without its ids and names.
fn kind_of(fault: &str) -> String {
    let words = fault.split_whitespace().filter(|word| !word.contains(['%', '\'']));
    words.flat_map(str::chars).filter(|letter| !letter.is_ascii_digit()).take(70).collect()
}
