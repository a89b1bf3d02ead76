use ferry_translator::ResourceClass::{Cbv, Srv, Uav};
use ferry_translator::RootData::{Push, Spilled};
use ferry_translator::*;

use crate::MATERIAL;

const ALL: u32 = 0;
const VERTEX: u32 = 1;
const PIXEL: u32 = 5;
const OPEN: u32 = u32::MAX;

/// Version 1.2, with one table for each `(visibility, ranges)`. A range is a type, a count, a
/// register, a space, flags and an offset.
fn serialise(tables: &[(u32, &[[u32; 6]])], samplers: &[[u32; 14]]) -> Vec<u8> {
    let (count, payloads_at) = (tables.len() as u32, 24 + 12 * tables.len() as u32);
    let (mut parameters, mut payloads) = (Vec::new(), Vec::new());
    for &(visibility, ranges) in tables {
        let at = payloads_at + 4 * payloads.len() as u32;
        parameters.extend([0, visibility, at]);
        payloads.extend([ranges.len() as u32, at + 8]);
        payloads.extend(ranges.as_flattened());
    }
    let header =
        vec![3, count, 24, samplers.len() as u32, payloads_at + 4 * payloads.len() as u32, 0];
    let words = [header, parameters, payloads, samplers.concat()].concat();
    words.into_iter().flat_map(u32::to_le_bytes).collect()
}

fn lay_out(blob: &[u8], push_constant_bytes: u32) -> Result<RootLayout, Error> {
    let mut options = RootLayoutOptions::default();
    options.push_constant_bytes = push_constant_bytes;
    RootSignature::parse(blob)?.layout(&options)
}

fn refusal(tables: &[(u32, &[[u32; 6]])]) -> String {
    lay_out(&serialise(tables, &[]), 256).unwrap_err().to_string()
}

fn translation_error(rules: &[BindingRule]) -> String {
    let mut options = Options::default();
    options.bindings = lay_out(MATERIAL, 256).unwrap().bindings;
    options.bindings.rules.splice(..0, rules.iter().copied());
    options.bindings.rules.retain(|rule| !rules.is_empty() || (rule.class, rule.space) != (Srv, 0));
    translate(&[&parse(MATERIAL).unwrap()], "main", &options, &Target::default())
        .unwrap_err()
        .to_string()
}

#[test]
fn an_embedded_signature_is_what_its_source_says() {
    let signature = RootSignature::parse(MATERIAL).unwrap();
    let [constants, scene, table, output] = &signature.parameters[..] else { panic!() };
    assert!(matches!(constants.kind, RootParameterKind::Constants { register: 0, words: 3, .. }));
    assert!(constants.stages.contains(Stage::Compute) && !constants.stages.contains(Stage::Hull));
    assert!(matches!(scene.kind, RootParameterKind::Descriptor { class: Cbv, register: 1, .. }));
    assert_eq!(scene.stages, Stages::from_iter([Stage::Pixel]));
    assert!(matches!(output.kind, RootParameterKind::Descriptor { class: Uav, register: 0, .. }));
    let RootParameterKind::Table(ranges) = &table.kind else { panic!() };
    let ranges: Vec<_> =
        ranges.iter().map(|it| (it.class, it.space, it.first, it.count, it.offset)).collect();
    assert_eq!(ranges, [(Srv, 0, 0, Some(4), 0), (Uav, 1, 2, Some(2), 4), (Srv, 2, 0, None, 10)]);
    let [sampler] = signature.static_samplers[..] else { panic!() };
    assert_eq!((sampler.filter, sampler.address_modes), (0x94, [1, 4, 1]));
    assert_eq!((sampler.comparison, sampler.border_color, sampler.max_lod), (2, 1, 4.0));

    let version_1_0 = RootSignature::parse(include_bytes!("../shaders/material-1.0.dxil"));
    assert_eq!(version_1_0, Ok(signature));
}

#[test]
fn version_1_2_gives_static_samplers_flags() {
    let sampler = |register, flags| [0x15, 1, 1, 1, 0, 1, 1, 3, 0, 0, register, 0, ALL, flags];
    let signature = RootSignature::parse(&serialise(&[], &[sampler(4, 1), sampler(9, 2)])).unwrap();
    let samplers: Vec<_> =
        signature.static_samplers.iter().map(|it| (it.register, it.flags)).collect();
    assert_eq!(samplers, [(4, 1), (9, 2)]);
}

#[test]
fn what_does_not_fit_the_push_constants_spills() {
    let roomy = lay_out(MATERIAL, 32).unwrap();
    assert_eq!(roomy.parameters, [(Push(0), 12), (Push(12), 8), (Push(20), 4), (Push(24), 8)]);
    assert_eq!((roomy.push_constant_bytes, roomy.bindings.spill), (32, None));

    let tight = lay_out(MATERIAL, 24).unwrap();
    assert_eq!(tight.parameters, [(Push(8), 12), (Spilled(0), 8), (Push(20), 4), (Spilled(8), 8)]);
    assert_eq!((tight.spilled_bytes, tight.bindings.spill), (16, Some(Spill::Address(0))));
    assert!(lay_out(MATERIAL, 4).unwrap_err().to_string().contains("cannot hold an address"));
}

#[test]
fn ranges_may_share_registers_only_between_stages() {
    let (first, second): (&[_], &[_]) = (&[[0, OPEN, 2, 1, 0, 0]], &[[0, 1, 70, 1, 0, 0]]);
    assert!(lay_out(&serialise(&[(VERTEX, first), (PIXEL, second)], &[]), 256).is_ok());
    assert!(refusal(&[(ALL, first), (PIXEL, second)]).contains("overlap at register(t70, space1)"));
}

#[test]
fn a_contradictory_table_is_refused() {
    assert!(
        refusal(&[(ALL, &[[0, OPEN, 0, 0, 0, 0], [1, 1, 0, 0, 0, OPEN]])]).contains("appended")
    );
    assert!(
        refusal(&[(ALL, &[[0, 1, 0, 0, 0, 0], [3, 1, 0, 0, 0, 1]])]).contains("mixes samplers")
    );
    assert!(refusal(&[(8, &[])]).contains("visibility"));
}

#[test]
fn every_truncation_is_refused() {
    let whole = serialise(&[(ALL, &[[2, 1, 0, 0, 0, 0]])], &[[1; 14]]);
    assert!(RootSignature::parse(&whole).is_ok());
    assert!((0..whole.len()).all(|length| RootSignature::parse(&whole[..length]).is_err()));
}

#[test]
fn a_misplaced_resource_is_named() {
    assert!(translation_error(&[]).contains(r#"register(t2, space0) "Shadow" is not covered"#));
    let address = |class, space, first| {
        [BindingRule::new(class, space, first, Some(1), Source::Address(Push(0)))]
    };
    assert!(
        translation_error(&address(Srv, 0, 2))
            .contains(r#""Shadow" is a Texture2D, which a root descriptor cannot be"#)
    );
    assert!(
        translation_error(&address(Uav, 1, 3))
            .contains(r#"the counter of register(u3, space1) "Visits" has no binding"#)
    );
}

#[test]
fn a_binding_map_survives_its_stored_form() {
    let (mut options, mut heaps) = (Options::default(), Heaps::mutable());
    let plain = options.to_bytes();
    heaps.buffer_ranges = Some(Slot { set: 1, binding: 2 });
    (heaps.counter_form, heaps.raw_buffers_as_texels, heaps.last_sampler) =
        (CounterForm::Addresses, true, Some(9));
    options.bindings = lay_out(MATERIAL, 24).unwrap().bindings;
    options.bindings.heaps = Some(heaps);
    let bytes = options.to_bytes();
    assert!(bytes.starts_with(&plain));
    assert_eq!(Options::from_bytes(&bytes), Some(options));
    assert!(
        (plain.len() + 1..bytes.len())
            .all(|length| Options::from_bytes(&bytes[..length]).is_none())
    );
}
