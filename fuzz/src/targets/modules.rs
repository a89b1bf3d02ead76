//! The program, from its bits to the whole translation.

use fastrand::Rng;
use ferry_translator::{Error, Options, Target, disassemble, parse, translate};

use super::{FuzzTarget, SHADERS, shaders_in};
use crate::container::{assemble, bitcode_in, part, program_with, with_module};
use crate::mutate::{change_code, change_metadata, change_records};
use crate::oracle::{Verdict, confined, every_feature, judge, verdict_of, verdict_on};

/// Larger seeds slow a campaign more than they widen it.
const MAX_BYTES: usize = 16 << 10;

/// Its resources have their names only in the module for reflection.
const NAMELESS: &[u8] = include_bytes!("../../../translator/tests/shaders/material.dxil");

fn seeds(from: impl Fn(&[u8]) -> Option<Vec<u8>>) -> Vec<Vec<u8>> {
    let seeds = SHADERS.iter().filter_map(|seed| from(&seed.blob));
    seeds.filter(|seed| seed.len() <= MAX_BYTES).collect()
}

/// Mostly the module with the code: that of the debug information, where there is one.
fn choose_part(blob: &[u8], rng: &mut Rng) -> &'static [u8; 4] {
    let name = [b"STAT", b"DXIL", b"ILDB", b"ILDB", b"ILDB"][rng.usize(..5)];
    if part(blob, name).is_some() { name } else { b"DXIL" }
}

/// Bare bitcode with its abbreviations, read as far as the IR. It stands in for the module for
/// reflection too, which has a reader of its own.
pub const BITCODE: FuzzTarget = FuzzTarget {
    name: "bitcode",
    seeds: || {
        let code = seeds(|blob| Some(bitcode_in(part(blob, b"DXIL")?)?.into()));
        let reflection = part(NAMELESS, b"STAT").and_then(bitcode_in).map(Vec::from);
        code.into_iter().chain(reflection).collect()
    },
    mutator: None,
    judge: |input| {
        let read = || -> Result<String, Error> {
            let code = part(NAMELESS, b"DXIL").expect("it is a shader");
            parse(&assemble(&[(b"DXIL", code), (b"STAT", &program_with(code, input))]))
                .expect("damaged reflection costs only its names");
            let module = parse(input)?;
            module.entry_points().map(|(name, _)| disassemble(&[&module], name)).collect()
        };
        confined(read, |text| verdict_of(text, |_| Verdict::Valid))
    },
};

pub const METADATA: FuzzTarget = FuzzTarget {
    name: "metadata",
    seeds: containers,
    mutator: Some(|input, rng| {
        with_module(input, choose_part(input, rng), |module| change_metadata(module, rng))
    }),
    judge,
};

pub const TRANSLATION: FuzzTarget = FuzzTarget {
    name: "translation",
    seeds: containers,
    mutator: Some(|input, rng| {
        with_module(input, choose_part(input, rng), |module| change_records(module, rng))
    }),
    judge,
};

pub const DXBC: FuzzTarget = FuzzTarget {
    name: "dxbc",
    seeds: || seeds(|blob| part(blob, b"SHEX").or(part(blob, b"SHDR")).map(|_| blob.into())),
    mutator: Some(crate::tokens::mutant),
    judge,
};

/// The sequences of AGS and NVAPI, with the options that the tests of NVAPI have.
pub const VENDOR: FuzzTarget = FuzzTarget {
    name: "vendor",
    seeds: || shaders_in("tests/shaders/vendor").into_iter().map(|seed| seed.blob).collect(),
    mutator: Some(|input, rng| match part(input, b"DXIL") {
        Some(_) => with_module(input, b"DXIL", |module| change_code(module, rng)),
        None => crate::tokens::mutant(input, rng),
    }),
    judge: |input| {
        let translations = || {
            let mut options = Options::default();
            (options.nvapi_register, options.nvapi_space) = (Some(7), 3);
            let module = match parse(input) {
                Ok(module) => module,
                Err(error) => return vec![Err(error)],
            };
            let targets = [Target::default(), every_feature()];
            let cases = module
                .entry_points()
                .flat_map(|(name, _)| targets.iter().map(move |it| (name, it)));
            cases.map(|(name, target)| translate(&[&module], name, &options, target)).collect()
        };
        confined(translations, verdict_on)
    },
};

fn containers() -> Vec<Vec<u8>> {
    seeds(|blob| part(blob, b"DXIL").map(|_| blob.into()))
}
