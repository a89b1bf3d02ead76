//! Ferry's own `Options` key, as the extension and the translator take it.

use ash::vk;
use ferry_ext as ext;
use ferry_interop::c_string;
use ferry_translator as translator;
use serde::Deserialize;
use serde_json::Value;
use std::collections::BTreeMap;
use std::ffi::CString;

#[derive(Deserialize, Default)]
#[serde(default, rename_all = "PascalCase")]
pub struct Options {
    flip_y: bool,
    no_invariant_position: bool,
    force_precise: bool,
    no_robustness: bool,
    max_tessellation_factor: u32,
    /// For `b`, `t`, `u`, `s` and counters.
    shifts: Option<[u32; 5]>,
    vertex_inputs: BTreeMap<String, u32>,
    output_swizzles: Vec<[u8; 4]>,
    stream_output: Vec<StreamOutput>,
    stream_output_strides: [u32; 4],
    workarounds: Vec<Workaround>,
    #[serde(flatten)]
    named: Named,
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
struct Workaround(translator::Workaround);

impl TryFrom<String> for Workaround {
    type Error = translator::OptionError;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        name.parse().map(Self)
    }
}

/// All other keys: the translator's named options, each with its value as text.
#[derive(Deserialize, Default)]
#[serde(try_from = "BTreeMap<String, Value>")]
struct Named(Vec<(String, String)>);

impl TryFrom<BTreeMap<String, Value>> for Named {
    type Error = translator::OptionError;

    fn try_from(keys: BTreeMap<String, Value>) -> Result<Self, Self::Error> {
        let read = |(key, value): (String, Value)| {
            let mut names = translator::Options::named().iter().map(|option| option.name());
            let name = names.find(|name| name.replace('-', "").eq_ignore_ascii_case(&key));
            let name = name.map_or(key, String::from);
            let value = value.as_str().map_or_else(|| value.to_string(), String::from);
            translator::Options::default().set(&name, &value).map(|()| (name, value))
        };
        keys.into_iter().map(read).collect::<Result<_, _>>().map(Self)
    }
}

#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields, rename_all = "PascalCase")]
struct StreamOutput {
    stream: u32,
    /// Empty for a gap.
    semantic: String,
    first_component: u32,
    component_count: u32,
    buffer: u32,
}

/// Splits `TEXCOORD2` into name and index.
pub fn split_semantic(semantic: &str) -> (&str, u32) {
    let name = semantic.trim_end_matches(|c: char| c.is_ascii_digit());
    (name, semantic[name.len()..].parse().unwrap_or(0))
}

fn c_semantic(semantic: &str) -> (CString, u32) {
    let (name, index) = split_semantic(semantic);
    (c_string(name), index)
}

impl Options {
    pub fn shifts(&self) -> ext::DxilRegisterShifts {
        let given =
            |[b, t, u, s, counter]: [u32; 5]| ext::DxilRegisterShifts { b, t, u, s, counter };
        self.shifts.map(given).unwrap_or_default()
    }

    pub fn vertex_location(&self, semantic: &str) -> Option<u32> {
        self.vertex_inputs.get(semantic).copied()
    }

    /// Lends `work` the module's create info with the extension's structs chained to it.
    pub fn chained_to<T>(
        &self,
        module: vk::ShaderModuleCreateInfo<'_>,
        work: impl FnOnce(vk::ShaderModuleCreateInfo<'_>) -> T,
    ) -> T {
        let input_names: Vec<_> = self.vertex_inputs.keys().map(|name| c_semantic(name)).collect();
        let inputs: Vec<_> = (input_names.iter().zip(self.vertex_inputs.values()))
            .map(|((name, index), &location)| ext::DxilVertexInput::new(name, *index, location))
            .collect();
        let output_names: Vec<_> =
            self.stream_output.iter().map(|output| c_semantic(&output.semantic)).collect();
        let outputs: Vec<_> = (self.stream_output.iter().zip(&output_names))
            .map(|(output, (name, index))| {
                let entry = ext::DxilStreamOutputEntry::default()
                    .stream(output.stream)
                    .semantic_index(*index)
                    .first_component(output.first_component)
                    .component_count(output.component_count)
                    .buffer(output.buffer);
                if name.is_empty() { entry } else { entry.semantic_name(name) }
            })
            .collect();
        let swizzles: Vec<_> = self.output_swizzles.iter().map(component_mapping).collect();
        let shifts = self.shifts();
        let mut info = ext::ShaderDxilCreateInfo::default()
            .flags(self.flags())
            .max_tessellation_factor(self.max_tessellation_factor)
            .vertex_inputs(&inputs)
            .output_swizzles(&swizzles)
            .stream_output_entries(&outputs)
            .stream_output_strides(self.stream_output_strides);
        // Shifts outrank a root signature.
        if self.shifts.is_some() {
            info = info.register_shifts(&shifts);
        }
        let texts: Vec<_> =
            self.named.0.iter().map(|it| (c_string(&it.0), c_string(&it.1))).collect();
        let named: Vec<_> = texts.iter().map(|it| ext::DxilOption::new(&it.0, &it.1)).collect();
        let mut named = ext::ShaderDxilOptions::default().options(&named);
        let names: Vec<_> = self.workarounds.iter().map(|it| c_string(it.0.name())).collect();
        let names: Vec<_> = names.iter().map(|name| name.as_ptr()).collect();
        let mut workarounds = ext::ShaderDxilWorkarounds::default().workarounds(&names);
        work(module.push_next(&mut info).push_next(&mut named).push_next(&mut workarounds))
    }

    fn flags(&self) -> ext::ShaderDxilCreateFlags {
        use ext::ShaderDxilCreateFlags as Flags;
        let flags = [
            (self.flip_y, Flags::FLIP_Y),
            (self.no_invariant_position, Flags::NO_INVARIANT_POSITION),
            (self.force_precise, Flags::FORCE_PRECISE),
            (self.no_robustness, Flags::NO_ROBUSTNESS),
        ];
        super::names::union(flags)
    }

    /// For shaders that are translated without the layer.
    pub fn for_translator(&self) -> translator::Options {
        let mut options = translator::Options::default();
        options.flip_y = self.flip_y;
        options.invariant_position = !self.no_invariant_position;
        options.force_precise = self.force_precise;
        options.max_tessellation_factor = Some(self.max_tessellation_factor).filter(|&cap| cap > 0);
        let (to, from) = (&mut options.shifts, self.shifts());
        (to.b, to.t, to.u, to.s, to.counter) = (from.b, from.t, from.u, from.s, from.counter);
        for (semantic, &location) in &self.vertex_inputs {
            let (name, index) = split_semantic(semantic);
            options.vertex_inputs.push(translator::VertexInput::new(name, index, location));
        }
        for (to, from) in options.output_swizzles.iter_mut().zip(&self.output_swizzles) {
            *to = *from;
        }
        options.stream_output = self.stream_output.iter().map(stream_output_entry).collect();
        options.stream_output_strides = self.stream_output_strides;
        options.workarounds = self.workarounds.iter().map(|it| it.0).collect();
        for (name, value) in &self.named.0 {
            options.set(name, value).expect("the YAML was checked when it was read");
        }
        options
    }
}

fn component_mapping(components: &[u8; 4]) -> vk::ComponentMapping {
    let red = vk::ComponentSwizzle::R.as_raw();
    let [r, g, b, a] =
        components.map(|index| vk::ComponentSwizzle::from_raw(red + i32::from(index)));
    vk::ComponentMapping { r, g, b, a }
}

fn stream_output_entry(output: &StreamOutput) -> translator::StreamOutputEntry {
    let (name, index) = split_semantic(&output.semantic);
    let mut entry = translator::StreamOutputEntry::default();
    entry.stream = output.stream;
    entry.semantic = name.into();
    entry.index = index;
    entry.first_component = output.first_component;
    entry.component_count = output.component_count;
    entry.buffer = output.buffer;
    entry
}

#[test]
fn other_keys_are_named_options() {
    let read = |yaml| serde_norway::from_str::<Options>(yaml).map(|it| it.for_translator());
    let options = read("{ DebugInfo: true, InvariantPosition: false, FlipY: true }").unwrap();
    assert!(options.debug_info && !options.invariant_position && options.flip_y);
    assert!(read("{ DebugInfos: true }").unwrap_err().to_string().contains("debug-info"));
    assert!(read("{ DebugInfo: 2 }").is_err());
}
