//! `FERRY_BINDINGS`

use std::fs;

use ash::vk;
use ferry_ext::{DxilRegisterShifts, ShaderDxilCreateInfo};
use ferry_layer_tests::create::{Create, compute};
use ferry_layer_tests::mock::{self, Device, Instance};
use ferry_layer_tests::process::{isolated, scratch, set_variable, take_request};
use ferry_layer_tests::shaders::*;
use ferry_translator::{RootData, Slot, Source};

pub fn use_file(text: &str) {
    fs::write(scratch().join("game.toml"), text).unwrap();
    set_variable("FERRY_BINDINGS", scratch().join("game.toml"));
}

#[test]
fn the_file_replaces_the_defaults_and_nothing_that_the_program_gives() {
    isolated(|| {
        use_file("shifts.t = 5\n[[rule]]\nregister = 'u0'\nset = 3\nbinding = 9\n");
        let device = Device::with_heaps();
        let chosen = |info| {
            device.computes(&[info]).unwrap();
            let options = take_request(SQUARES).options;
            (options.shifts.t, options.bindings.rules.last().map(|rule| rule.source))
        };
        let stage = device.compute_stage(SQUARES);
        let of_file = Source::Descriptor { slot: Slot { set: 3, binding: 9 }, counter: None };
        assert_eq!(chosen(compute(stage)), (5, Some(of_file)));

        let shifts = DxilRegisterShifts { t: 77, ..Default::default() };
        let mut own = ShaderDxilCreateInfo::default().register_shifts(&shifts);
        assert_eq!(chosen(compute(stage.push_next(&mut own))), (77, None));
        let rooted = compute(stage).layout(device.layout(ROOT_UAV));
        assert_eq!(chosen(rooted), (1000, Some(Source::Address(RootData::Push(12)))));
    });
}

#[test]
fn a_mistake_fails_the_devices_that_have_the_extension() {
    isolated(|| {
        let create = |extensions: &[_]| {
            Instance::new(vk::API_VERSION_1_3).create_device(Default::default(), extensions).err()
        };
        use_file("[shifts]\nx = 1\n");
        assert_eq!(create(&[]), None);
        assert_eq!(create(&[ferry_ext::NAME]), Some(vk::Result::ERROR_INITIALIZATION_FAILED));
        mock::expect_message(&["FERRY_BINDINGS", "game.toml: line 2", "no key `x`"]);
        set_variable("FERRY_BINDINGS", "absent.toml");
        assert_eq!(create(&[ferry_ext::NAME]), Some(vk::Result::ERROR_INITIALIZATION_FAILED));
        mock::expect_message(&["absent.toml", "No such file"]);
    });
}
