//! The container, and the parts beside the bitcode.

use std::sync::LazyLock;

use ferry_cache::Blob;
use ferry_translator::{
    Error, Module, Options, RootLayoutOptions, RootSignature, Stage, SubobjectKind, Target,
    inspect, parse, subobjects, translate,
};

use super::{FuzzTarget, SHADERS, shaders_in};
use crate::container::{assemble, part, program_with, rebuilt};
use crate::oracle::{Verdict, every_feature, verdict_of, verdict_on};

/// The last byte chooses a pixel shader, which is linked to the outputs that the container lists.
pub const CONTAINER: FuzzTarget = FuzzTarget {
    name: "container",
    seeds: || {
        let seeds = SHADERS.iter().zip(0_usize..);
        seeds.map(|(seed, at)| [hollow(&seed.blob), vec![at as u8]].concat()).collect()
    },
    mutator: None,
    judge: |input| {
        static READERS: LazyLock<Vec<Module>> = LazyLock::new(|| {
            let blobs = shaders_in("tests/shaders/signature").into_iter().map(|seed| seed.blob);
            let is_pixel = |blob: &Vec<u8>| inspect(blob).unwrap().stage == Some(Stage::Pixel);
            blobs.filter(is_pixel).map(|blob| parse(&blob).unwrap()).collect()
        });
        _ = ferry_translator::parts(input);
        verdict_of(inspect(input), |summary| {
            let links = matches!(summary.stage, Some(stage) if stage != Stage::Compute);
            let mut target = every_feature();
            target.pipeline.previous_stage = Some(summary);
            assert!(Target::from_bytes(&target.to_bytes()).as_ref() == Some(&target));
            if !links {
                return Verdict::Valid;
            }
            let reader = &READERS[usize::from(input[input.len() - 1]) % READERS.len()];
            verdict_on([translate(&[reader], "main", &Options::default(), &target)])
        })
    },
};

/// Only the headers and the signatures are kept, so that changes land in what is read.
fn hollow(blob: &[u8]) -> Vec<u8> {
    rebuilt(blob, |(name, bytes)| match name {
        b"DXIL" | b"ILDB" | b"STAT" => Some(program_with(bytes, b"BC\xc0\xde")),
        b"OSG1" | b"PSG1" => Some(bytes.into()),
        _ => None,
    })
}

/// The shaders that embed a root signature, each with its own.
static SIGNED: LazyLock<Vec<(Module, Vec<u8>)>> = LazyLock::new(|| {
    let signed = |blob: &[u8]| Some((part(blob, b"RTS0")?.to_vec(), parse(blob).ok()?));
    let signed = SHADERS.iter().filter_map(|seed| signed(&seed.blob));
    signed.map(|(signature, module)| (module, signature)).collect()
});

/// The first byte chooses a shader to bind, the second gives the words of push constants.
pub const ROOT_SIGNATURE: FuzzTarget = FuzzTarget {
    name: "root_signature",
    seeds: || {
        let seeds = SIGNED.iter().zip(0_u8..);
        seeds.map(|((_, signature), at)| [&[at, 64], &signature[..]].concat()).collect()
    },
    mutator: None,
    judge: |input| {
        let &[shader, room, ref signature @ ..] = input else { return Verdict::Refused };
        let mut layout_options = RootLayoutOptions::default();
        layout_options.push_constant_bytes = 4 * u32::from(room);
        let layout = RootSignature::parse(signature).and_then(|it| it.layout(&layout_options));
        verdict_of(layout, |layout| {
            _ = layout.bindings.clone().add_local(&layout.bindings);
            let mut options = Options::default();
            options.bindings = layout.bindings;
            assert!(Options::from_bytes(&options.to_bytes()).as_ref() == Some(&options));
            let (module, _) = &SIGNED[usize::from(shader) % SIGNED.len()];
            verdict_on([translate(&[module], "main", &options, &every_feature())])
        })
    },
};

/// The input is the part alone. Every name in it is asked for its root signatures.
pub const RDAT: FuzzTarget = FuzzTarget {
    name: "rdat",
    seeds: || SHADERS.iter().filter_map(|seed| Some(part(&seed.blob, b"RDAT")?.into())).collect(),
    mutator: None,
    judge: |input| {
        let library = program_with(b"\x63\0\x06\0....DXIL\x03\x01\0\0", b"BC\xc0\xde");
        let bytes = assemble(&[(b"RDAT", input), (b"DXIL", &library)]);
        verdict_of(subobjects(&bytes), |subobjects| {
            let blob = Blob::new(&bytes).expect("the container is sound");
            let names = subobjects.iter().flat_map(|subobject| match &subobject.kind {
                SubobjectKind::Association { exports, .. } => &exports[..],
                SubobjectKind::HitGroup { closest_hit, .. } => closest_hit.as_slice(),
                _ => std::slice::from_ref(&subobject.name),
            });
            let signatures = (names.take(16)).flat_map(|name| {
                [blob.global_root_signature(name), blob.local_root_signature(name)]
            });
            Verdict::worst(signatures.map(|found| match found {
                Err(error) if matches!(error.cause, ferry_cache::Cause::Panic(_)) => {
                    Verdict::Broken(error.to_string())
                }
                Err(error) => Verdict::refusal(&error),
                Ok(bytes) => {
                    let parsed: Result<_, Error> = bytes.map(RootSignature::parse).transpose();
                    verdict_of(parsed, |_| Verdict::Valid)
                }
            }))
        })
    },
};
