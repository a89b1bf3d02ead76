//! Vulkan's rules for what passes between ray shaders, which no validator checks.

use std::fs;
use std::path::Path;

use rspirv::dr::{Instruction, Module, Operand, load_words};
use rspirv::spirv::{Op, StorageClass};

use crate::passes::testing::blobs_under;
use crate::{Options, Stage, Target, parse, translate};

/// All but the code, where rspirv does not know every operand of an operation on hit objects.
fn declarations(words: &[u32]) -> Module {
    let mut end = 5;
    while words[end] & 0xffff != Op::Function as u32 {
        end += words[end] as usize >> 16;
    }
    load_words(&words[..end]).unwrap()
}

/// The type that an operand of another names.
fn inner<'a>(module: &'a Module, ty: &Instruction, operand: usize) -> &'a Instruction {
    let id = ty.operands[operand].id_ref_any();
    module.types_global_values.iter().find(|it| it.result_id == id).unwrap()
}

fn variable_types(module: &Module, class: StorageClass) -> Vec<&Instruction> {
    let all = &module.types_global_values;
    let variables = all.iter().filter(|it| {
        it.class.opcode == Op::Variable && it.operands[0] == Operand::StorageClass(class)
    });
    let pointers = variables.flat_map(|it| all.iter().find(|ty| ty.result_id == it.result_type));
    pointers.map(|pointer| inner(module, pointer, 1)).collect()
}

#[test]
fn every_shader_declares_its_payload_and_has_floats_for_attributes() {
    let (mut payloads, mut pairs) = (0, 0);
    for path in blobs_under(Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/shaders"), "dxil")
    {
        let blob = parse(&fs::read(&path).unwrap()).unwrap();
        for (name, stage) in blob.entry_points().filter(|(_, stage)| stage.is_ray_tracing()) {
            // Some need another library or a feature.
            let Ok(translation) =
                translate(&[&blob], name, &Options::default(), &Target::default())
            else {
                continue;
            };
            let (module, place) = (declarations(&translation.words), (&path, name));
            let incoming = match stage {
                Stage::Miss | Stage::AnyHit | Stage::ClosestHit => {
                    Some(StorageClass::IncomingRayPayloadKHR)
                }
                Stage::Callable => Some(StorageClass::IncomingCallableDataKHR),
                _ => None,
            };
            if let Some(class) = incoming {
                assert_eq!(variable_types(&module, class).len(), 1, "{place:?}");
                payloads += 1;
            }
            for ty in variable_types(&module, StorageClass::HitAttributeKHR) {
                assert_eq!(inner(&module, ty, 0).class.opcode, Op::TypeFloat, "{place:?}");
                if ty.class.opcode == Op::TypeVector {
                    assert_eq!(ty.operands[1], Operand::LiteralBit32(2), "{place:?}");
                    pairs += 1;
                } else {
                    let length = inner(&module, ty, 1).operands[0].unwrap_literal_bit32();
                    assert!(length > 2, "{place:?}");
                }
            }
        }
    }
    assert!(payloads > 20 && pairs > 2, "{payloads} payloads, {pairs} pairs");
}

#[test]
fn a_shader_that_ignores_its_payload_declares_it() {
    let blob = parse(include_bytes!("../../../../tests/shaders/ignored-payloads.dxil")).unwrap();
    let payload = StorageClass::IncomingRayPayloadKHR;
    let data = StorageClass::IncomingCallableDataKHR;
    for (name, class) in [("miss", payload), ("any", payload), ("hit", payload), ("call", data)] {
        let translation = translate(&[&blob], name, &Options::default(), &Target::default());
        let module = declarations(&translation.unwrap().words);
        let [ty] = variable_types(&module, class)[..] else { panic!("{name} has no payload") };
        assert_eq!(inner(&module, ty, 1).operands[0], Operand::LiteralBit32(4), "{name}");
    }
}
