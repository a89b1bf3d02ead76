use super::stored::write_named;
use super::*;
use crate::codec::Encoder;
use crate::{BindingRule, Heaps, ResourceClass, RootData, Slot, Source, Spill};

choice! {
    pub enum Width {
        "full" Full,
        "half" Half,
    }
}

options! {
    struct Sample {}
    named {
        /// A choice, in
        /// two lines.
        "width" width: Width = Width::Full,
        /// A place.
        "table" table: Option<Slot> = None,
        /// A list.
        "sizes" sizes: Vec<u32> = Vec::new(),
        /// A switch.
        "guards" guards: bool = true,
    }
}

fn set(sample: &mut Sample, name: &str, value: &str) -> Result<(), String> {
    let set = NamedOption::find(Sample::NAMED, name).and_then(|it| it.set(sample, value));
    set.map_err(|error| error.to_string())
}

fn stored(sample: &Sample) -> Vec<u8> {
    let mut out = Encoder::default();
    write_named(&mut out, Sample::NAMED, sample);
    out.finish()
}

fn bytes(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

#[test]
fn each_type_reads_what_it_prints() {
    let mut sample = Sample::default();
    let values = ["half", "3:7", "16,32", "false"];
    for (option, value) in Sample::NAMED.iter().zip(values) {
        option.set(&mut sample, value).unwrap();
        assert_eq!(option.get(&sample), value);
    }
    let table = Some(Slot { set: 3, binding: 7 });
    assert_eq!(sample, Sample { width: Width::Half, table, sizes: vec![16, 32], guards: false });
    for option in Sample::NAMED {
        option.set(&mut sample, &option.get(&Sample::default())).unwrap();
    }
    assert_eq!(sample, Sample::default());
    assert_eq!(Sample::NAMED[0].description(), "A choice, in two lines.");
}

#[test]
fn a_mistake_says_what_is_allowed() {
    let mut sample = Sample::default();
    let error = set(&mut sample, "widht", "half").unwrap_err();
    assert!(error.contains("\"widht\"") && error.ends_with("width, table, sizes, guards"));
    let error = set(&mut sample, "width", "Half").unwrap_err();
    assert_eq!(error, "the option width takes full|half, not \"Half\"");
    for (name, value) in [("table", "3"), ("sizes", "1,,2"), ("sizes", "-1"), ("guards", "")] {
        assert!(set(&mut sample, name, value).is_err());
    }
    assert_eq!(sample, Sample::default());
}

#[test]
fn only_changed_options_are_stored_and_by_name() {
    let mut sample = Sample::default();
    assert_eq!(stored(&sample), []);
    set(&mut sample, "width", "half").unwrap();
    set(&mut sample, "sizes", "+08").unwrap();
    let expected = b"\x03\0\0\0\x05\0\0\0sizes\x01\0\0\08\x03\0\0\0\x05\0\0\0width\x04\0\0\0half";
    assert_eq!(stored(&sample), expected);
}

#[test]
fn a_stored_name_is_read_or_refuses_the_whole() {
    let with =
        |named: &[u8]| Options::from_bytes(&[&Options::default().to_bytes(), named].concat());
    assert!(with(b"\x03\0\0\0\x06\0\0\0flip-y\x04\0\0\0true").unwrap().flip_y);
    assert_eq!(with(b"\x03\0\0\0\x06\0\0\0flop-y\x04\0\0\0true"), None);
}

#[test]
fn every_named_option_has_its_own_name_and_key() {
    let mut keys = vec![Options::default().to_bytes()];
    for option in Options::named() {
        let name = option.name();
        let is_plain = |it: u8| it.is_ascii_lowercase() || it.is_ascii_digit() || it == b'-';
        assert!(name.bytes().all(is_plain) && !name.starts_with("no-"), "{name}");
        let examples = [
            (",...", ""),
            ("+...", ""),
            ("NAME[@STAGE]=PLACE", "a=push:4"),
            ("NAME[@STAGE]=BYTES", "a@pixel=16"),
            ("SEMANTIC=LOCATION", "A=1"),
            ("[.COMPONENT]", ".2"),
            ("SET:BINDING", "1:12345"),
            ("N", "12345"),
        ];
        let syntax = examples.iter().fold(option.syntax(), |text, it| text.replace(it.0, it.1));
        let mut options = Options::default();
        for value in syntax.split('|') {
            if options == Options::default() {
                options.set(name, value).unwrap();
            }
        }
        let key = options.to_bytes();
        assert_eq!(Options::from_bytes(&key), Some(options), "{name}");
        assert!(!keys.contains(&key), "{name}");
        keys.push(key);
    }
}

#[test]
fn workarounds_are_stored_by_name() {
    let names = ["robust-arrays", "force-non-uniform"];
    let workarounds = names.iter().map(|name| name.parse().unwrap()).collect();
    let options = Options { workarounds, ..Options::default() };
    let mut stored = Options::default().to_bytes();
    stored.extend(b"\x04\0\0\0\x11\0\0\0force-non-uniform\x04\0\0\0\x0d\0\0\0robust-arrays");
    assert_eq!(options.to_bytes(), stored);
    assert_eq!(Options::from_bytes(&stored), Some(options));
    *stored.last_mut().unwrap() = b'z';
    assert_eq!(Options::from_bytes(&stored), None);
}

/// The expected words are version 1 of the format, written out.
#[test]
fn the_first_options_keep_their_bytes() {
    let slot = Slot { set: 8, binding: 9 };
    let rule = |source| BindingRule::new(ResourceClass::Cbv, 4, 5, Some(6), source);
    let entry = StreamOutputEntry {
        stream: 1,
        semantic: "TEXT".into(),
        index: 2,
        first_component: 3,
        component_count: 4,
        buffer: 5,
    };
    let rules = [
        Source::Descriptor { slot, counter: Some(slot) },
        Source::Table { start: Some(RootData::Push(12)), start_shift: 2, offset: 7 },
        Source::Constants { data: RootData::Spilled(16), words: 3 },
        Source::Address(RootData::ShaderRecord(24)),
    ];
    let heaps = Heaps { raw_buffers_as_texels: true, last_sampler: Some(15), ..Heaps::typed() };
    let options = Options {
        vertex_inputs: vec![VertexInput::new("TEXT", 1, 2)],
        flip_y: true,
        max_tessellation_factor: Some(16),
        stream_output: vec![entry],
        stream_output_strides: [4, 8, 12, 16],
        debug_info: true,
        bindings: BindingMap {
            rules: rules.map(rule).into(),
            is_complete: true,
            spill: Some(Spill::UniformBuffer(slot)),
            heaps: Some(heaps),
        },
        ..Options::default()
    };
    let (text, all) = (u32::from_le_bytes(*b"TEXT"), u32::MAX);
    let expected: [&[u32]; 13] = [
        &[0, 1000, 2000, 3000, 4000, 1, 4, text, 1, 2, 1, 1, 0, 1, 16],
        &[0x0302_0100; 8],
        &[1, 4, text, 1, 2, 3, 4, 5, 4, 8, 12, 16],
        &[1, 4],
        &[2, 4, 5, all, 1, 6, 0, 8, 9, 1, 8, 9],
        &[2, 4, 5, all, 1, 6, 1, 2, 7, 1, 0, 12],
        &[2, 4, 5, all, 1, 6, 2, 3, 1, 16],
        &[2, 4, 5, all, 1, 6, 3, 2, 24],
        &[1, 1, 1, 8, 9, 1],
        &[1, 5010, 1, 5011, 1, 5012, 1, 5013, 1, 5014, 1, 5015, 1, 5016, 2, 5000, 1, 5000],
        &[0, 0, 1, 0, 0],
        &[0, 0, 1, 15],
        &[2],
    ];
    assert_eq!(options.to_bytes(), bytes(&expected.concat()));
    assert_eq!(Options::from_bytes(&options.to_bytes()), Some(options));
}
