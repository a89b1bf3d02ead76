//! The options for the intrinsics of AGS and NVAPI. Their values are the shader tests' concern.

use std::cell::RefCell;
use std::rc::Rc;

use crate::client::abi::VULKAN_DESCRIPTOR_TYPE_SSBO as SSBO;
use crate::client::{Converter, bound, dxil};

const FLOAT8_SUPPORT: u32 = 46;
const NVAPI: u32 = 47;

const MATRICES: &[u8] = include_bytes!("../../../tests/shaders/vendor/ags-matrices-floats.dxil");

/// The registers and spaces of the UAVs that the remapper is asked about.
fn uavs_of(converter: Converter) -> Vec<(u32, u32)> {
    let asked = Rc::new(RefCell::new(Vec::new()));
    let list = asked.clone();
    let remap = move |question: crate::client::Question| {
        let (register, space) = (question.d3d.register_index, question.d3d.register_space);
        list.borrow_mut().extend((question.class == 'u').then_some((register, space)));
        Some(bound((question.class == 'u').into(), register, SSBO).into())
    };
    converter.remap(remap).run();
    asked.take()
}

#[test]
fn float8_support_chooses_the_devices_formats_and_conversions() {
    let run = |members| {
        let converter = Converter::new(MATRICES).option(FLOAT8_SUPPORT, &[members]);
        converter.remap(|it| Some(bound(0, it.d3d.register_index, SSBO).into())).run()
    };
    run(0).has("OpCooperativeMatrixMulAddKHR").lacks("Float8").lacks("ConversionsNV");
    run(1).has("Float8CooperativeMatrixEXT").lacks("ConversionsNV");
    run(0x100).has("ConversionsNV").lacks("Float8");
}

/// A game's root signature need not have it.
#[test]
fn the_uav_of_ags_is_not_remapped() {
    assert_eq!(uavs_of(Converter::new(MATRICES)), [(0, 0)]);
}

#[test]
fn the_option_names_the_uav_of_nvapi() {
    let blob = dxil(
        "cs_6_0",
        "struct Record { uint opcode; uint rest[63]; };
         RWStructuredBuffer<Record> nv : register(u7, space3);
         RWStructuredBuffer<uint> output : register(u0);
         [numthreads(1, 1, 1)] void main() {
             const uint GET_LANE_ID = 8;
             nv[nv.IncrementCounter()].opcode = GET_LANE_ID;
             output[0] = nv.IncrementCounter();
         }",
    );
    let run = |members: [u32; 3]| Converter::new(&blob).option(NVAPI, &members).run();
    run([1, 7, 3]).has("SubgroupLocalInvocationId").lacks("OpAtomic");
    for elsewhere in [[0, 7, 3], [1, 7, 0], [1, 6, 3]] {
        run(elsewhere).has("OpAtomicIAdd");
    }
    assert_eq!(uavs_of(Converter::new(&blob).option(NVAPI, &[1, 7, 3])), [(0, 0)]);
}
