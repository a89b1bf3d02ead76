use ferry_translator::DescriptorType::*;
use ferry_translator::RootData::Push;
use ferry_translator::*;

use crate::MATERIAL;

fn reflected(options: &Options) -> Reflection {
    reflect(&[&parse(MATERIAL).unwrap()], "main", options, &Target::default()).unwrap()
}

pub fn named<'a>(reflection: &'a Reflection, name: &str) -> &'a UsedResource {
    reflection.resources.iter().find(|it| it.name.as_deref() == Some(name)).unwrap()
}

pub fn describe(fields: &[Field]) -> Vec<String> {
    let describe = |it: &Field| {
        let (ty, order) =
            (it.scalar.unwrap_or("struct"), if it.is_row_major { "row_major " } else { "" });
        format!(
            "{order}{ty}{}x{} {}{:?} at {}",
            it.rows, it.columns, it.name, it.dimensions, it.offset
        )
    };
    fields.iter().map(describe).collect()
}

fn place(binding: Option<DescriptorBinding>) -> Option<(u32, u32, DescriptorType, Option<u32>)> {
    binding.map(|it| (it.slot.set, it.slot.binding, it.descriptor_type, it.count))
}

#[test]
fn used_resources_have_their_default_bindings() {
    let reflection = reflected(&Options::default());
    let resources = reflection.resources.iter();
    let places: Vec<_> =
        resources.map(|it| (it.name.as_deref().unwrap(), place(it.descriptor).unwrap())).collect();
    let expected = [
        ("Shadow", (0, 1002, SampledImage, Some(1))),
        ("Albedo", (2, 1005, SampledImage, None)),
        ("Visits", (1, 2003, StorageBuffer, Some(1))),
        ("Draw", (0, 0, UniformBuffer, Some(1))),
        ("Scene", (0, 1, UniformBuffer, Some(1))),
        ("Compare", (0, 3001, Sampler, Some(1))),
    ];
    assert_eq!(places, expected);
    let visits = named(&reflection, "Visits");
    assert_eq!((visits.size, place(visits.counter)), (8, Some((1, 4003, StorageBuffer, Some(1)))));
    assert_eq!((reflection.descriptors.len(), reflection.push_constants), (7, None));
    assert!(reflection.features.contains(Feature::FragmentStoresAndAtomics));
}

#[test]
fn a_root_signature_moves_them() {
    let mut options = Options::default();
    options.bindings =
        RootSignature::parse(MATERIAL).unwrap().layout(&Default::default()).unwrap().bindings;
    let reflection = reflected(&options);
    let table = |offset| Source::Table { start: Some(Push(20)), start_shift: 0, offset };
    let sources =
        ["Draw", "Scene", "Shadow", "Visits", "Albedo"].map(|name| named(&reflection, name).source);
    let constants = Source::Constants { data: Push(0), words: 3 };
    assert_eq!(sources, [constants, Source::Address(Push(12)), table(2), table(5), table(15)]);
    assert_eq!(place(named(&reflection, "Shadow").descriptor), Some((1, 5010, SampledImage, None)));
    assert_eq!(place(named(&reflection, "Compare").descriptor), Some((0, 0, Sampler, Some(1))));
    assert_eq!(reflection.push_constants, Some(0..32));
    assert!(reflection.features.contains(Feature::BufferDeviceAddress));
}

#[test]
fn a_constant_buffer_has_the_layout_that_hlsl_gives_it() {
    let reflection = reflected(&Options::default());
    let scene = &named(&reflection, "Scene").fields;
    // A light is 100 bytes, and the second starts a new register.
    assert_eq!(
        describe(scene),
        ["float4x3 View[] at 0", "struct1x1 Lights[2] at 48", "bool1x1 IsLit[] at 260"]
    );
    let light = [
        "float1x3 position[] at 0",
        "float1x1 radius[] at 12",
        "row_major float3x4 frame[] at 16",
        "uint1x1 masks[3] at 64",
    ];
    assert_eq!(describe(&scene[1].fields), light);
}

#[test]
fn signatures_have_their_packed_rows_as_locations() {
    let describe = |it: &SignatureElement| {
        (it.semantic.clone(), it.locations.clone(), it.component, it.scalar)
    };
    let reflection = reflected(&Options::default());
    let expected = [
        ("SV_Position", vec![], 0, "float"),
        ("UV", vec![1], 0, "float"),
        ("UV", vec![1], 2, "float"),
        ("LAYER", vec![2, 3], 0, "uint"),
    ];
    let expected = expected
        .map(|(name, locations, component, ty)| (name.to_string(), locations, component, ty));
    assert_eq!(reflection.inputs.iter().map(describe).collect::<Vec<_>>(), expected);
    assert_eq!(reflection.outputs[0].locations, [1]);
}
