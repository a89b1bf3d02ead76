//! A module serves other options exactly where translating with them gives the same words.

use std::fs;
use std::path::Path;

use ferry_translator::internal::{holds_with, keyed_options};
use ferry_translator::*;

/// One change to each option that is out of the key, and to each part of the heaps.
fn changes() -> Vec<fn(&mut Options)> {
    fn heaps(it: &mut Options) -> &mut Heaps {
        it.bindings.heaps.get_or_insert(Heaps::typed())
    }
    fn rule(it: &mut Options, source: Source) {
        it.bindings.rules.push(BindingRule::new(ResourceClass::Cbv, 77, 0, Some(1), source));
    }
    vec![
        |it| it.shifts.b += 500,
        |it| it.shifts.t += 500,
        |it| it.shifts.u += 500,
        |it| it.shifts.s += 500,
        |it| it.shifts.counter += 500,
        |it| it.flip_y = true,
        |it| it.invariant_position = false,
        |it| it.max_tessellation_factor = Some(3),
        |it| it.output_swizzles[0] = [2, 1, 0, 3],
        |it| it.vertex_inputs = vec![VertexInput::new("position", 0, 9)],
        |it| it.stream_output = vec![StreamOutputEntry::default()],
        |it| it.bindings.is_complete ^= true,
        |it| it.bindings.rules.reverse(),
        |it| it.bindings.spill = Some(Spill::UniformBuffer(Slot { set: 3, binding: 0 })),
        |it| rule(it, Source::Address(RootData::Push(200))),
        |it| rule(it, Source::Address(RootData::Push(1))),
        |it| rule(it, Source::Descriptor { slot: Slot::default(), counter: None }),
        |it| _ = heaps(it),
        |it| it.bindings.heaps = Some(Heaps::mutable()),
        |it| heaps(it).samplers.binding = 1,
        |it| heaps(it).counters.binding = 1,
        |it| heaps(it).counter_form = CounterForm::Addresses,
        |it| heaps(it).counter_form = CounterForm::TexelBuffers,
        |it| heaps(it).constant_buffers_as_storage = true,
        |it| heaps(it).raw_buffers_as_texels = true,
        |it| heaps(it).acceleration_structures_by_address = true,
        |it| heaps(it).buffer_ranges = Some(Slot { set: 1, binding: 1 }),
        |it| heaps(it).last_resource = Some(7),
        |it| heaps(it).last_sampler = Some(7),
    ]
}

/// The defaults, and the blob's own root signature with and without spilling.
fn starts(blob: &[u8]) -> Vec<Options> {
    let with_room = |room| {
        let (mut layout, mut options) = (RootLayoutOptions::default(), Options::default());
        layout.push_constant_bytes = room;
        options.bindings = RootSignature::parse(blob).ok()?.layout(&layout).ok()?.bindings;
        Some(options)
    };
    [Some(Options::default()), with_room(256), with_room(8)].into_iter().flatten().collect()
}

#[test]
fn what_holds_gives_the_same_words() {
    let (root, target) =
        (Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests"), Target::default());
    let folders = ["layer/shaders", "shaders/heap", "shaders/tessellation"];
    let files = folders.iter().flat_map(|it| fs::read_dir(root.join(it)).unwrap());
    let (mut served, mut refused) = (0, 0);
    for path in
        files.map(|it| it.unwrap().path()).filter(|it| it.extension() == Some("dxil".as_ref()))
    {
        let blob = fs::read(&path).unwrap();
        let Ok(module) = parse(&blob) else { continue };
        let Some((name, _)) = module.entry_points().next() else { continue };
        let translate = |options: &Options| translate(&[&module], name, options, &target).ok();
        for start in starts(&blob) {
            let Some(stored) = translate(&start) else { continue };
            let stored = Translation::from_parts(stored.words.clone(), &stored.details()).unwrap();
            assert!(holds_with(&stored, &start, &target), "{path:?}");
            for (number, change) in changes().into_iter().enumerate() {
                let mut options = start.clone();
                change(&mut options);
                assert_eq!(keyed_options(&options), Options::default());
                if holds_with(&stored, &options, &target) {
                    let fresh = translate(&options).map(|it| it.words);
                    assert!(fresh.as_ref() == Some(&stored.words), "{path:?}, change {number}");
                    served += 1;
                } else {
                    refused += 1;
                }
            }
        }
    }
    assert!(served > refused && refused > 100, "{served} and {refused}");
}
