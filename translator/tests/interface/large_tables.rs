//! The contents of a table that is too long for lavapipe to run.

use std::collections::HashMap;

use ferry_translator::{Options, Target, parse, translate};
use rspirv::dr::{Instruction, load_words};
use rspirv::spirv::{Op, StorageClass};

fn flatten(values: &HashMap<u32, &Instruction>, id: u32) -> Vec<u32> {
    let constant = values[&id];
    match constant.class.opcode {
        Op::Constant => vec![constant.operands[0].unwrap_literal_bit32()],
        _ => constant.operands.iter().flat_map(|it| flatten(values, it.unwrap_id_ref())).collect(),
    }
}

#[test]
fn a_table_of_256_by_256_keeps_every_element() {
    let blob = parse(include_bytes!("../../../tests/shaders/memory/large-table.dxil")).unwrap();
    let translation = translate(&[&blob], "main", &Options::default(), &Target::default());
    let all = load_words(translation.unwrap().words).unwrap().types_global_values;
    let values = all.iter().filter_map(|it| Some((it.result_id?, it))).collect();
    let mut variables = all.iter().filter(|it| it.class.opcode == Op::Variable);
    let table = variables.find(|it| it.operands[0].unwrap_storage_class() == StorageClass::Private);
    let elements = flatten(&values, table.unwrap().operands[1].unwrap_id_ref());
    let expected: Vec<u32> =
        (0..1 << 16).map(|at| (at >> 8) ^ (at & 255)).chain([1000, 1001]).collect();
    assert!(elements.starts_with(&expected));
}
