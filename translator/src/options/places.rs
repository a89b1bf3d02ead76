//! Values of the options that stand for DXC's `[[vk::...]]` attributes, which DXIL does not keep.

use super::named::Value;
use crate::{Slot, Stage};

/// Where a resource or a global variable is, by its name in HLSL. [`Options::set`](crate::Options::set)
/// reads one from text.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct NameRule {
    pub(crate) name: String,
    /// `None` for all.
    pub(crate) stage: Option<Stage>,
    pub(crate) place: NamedPlace,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum NamedPlace {
    /// With the binding of its counter, in the same set.
    Binding(Slot, Option<u32>),
    Push(u32),
    Record(u32),
    /// The default is the bits of an `f64`, which holds any 32-bit value.
    Specialization {
        id: u32,
        default: u64,
    },
}

/// As in HLSL's `[shader("...")]`.
fn stage_name(stage: Stage) -> String {
    stage.to_string().replace([' ', '-'], "")
}

/// The parts of `NAME[@STAGE]=VALUE`.
fn split_rule(text: &str) -> Option<(String, Option<Stage>, &str)> {
    let (name, value) = text.split_once('=')?;
    let (name, stage) = match name.split_once('@') {
        Some((name, stage)) => (name, Some(Stage::all().find(|&it| stage_name(it) == stage)?)),
        None => (name, None),
    };
    (!name.is_empty()).then(|| (name.into(), stage, value))
}

fn join_rule(name: &str, stage: Option<Stage>, value: &str) -> String {
    let stage = stage.map(|it| format!("@{}", stage_name(it))).unwrap_or_default();
    format!("{name}{stage}={value}")
}

impl Value for NameRule {
    fn syntax() -> String {
        "NAME[@STAGE]=PLACE".into()
    }

    fn parse(text: &str) -> Option<Self> {
        let (name, stage, place) = split_rule(text)?;
        let offset = |text| u32::parse(text).filter(|offset| offset % 4 == 0);
        let slot =
            |set, binding| Some(Slot { set: u32::parse(set)?, binding: u32::parse(binding)? });
        let place = match place.split(':').collect::<Vec<_>>()[..] {
            ["binding", set, binding] => NamedPlace::Binding(slot(set, binding)?, None),
            ["binding", set, binding, counter] => {
                NamedPlace::Binding(slot(set, binding)?, Some(u32::parse(counter)?))
            }
            ["push", text] => NamedPlace::Push(offset(text)?),
            ["record", text] => NamedPlace::Record(offset(text)?),
            ["constant", id, default] => NamedPlace::Specialization {
                id: u32::parse(id)?,
                default: default.parse::<f64>().ok().filter(|it| !it.is_nan())?.to_bits(),
            },
            _ => return None,
        };
        Some(Self { name, stage, place })
    }

    fn print(&self) -> String {
        let place = match self.place {
            NamedPlace::Binding(slot, None) => format!("binding:{}", slot.print()),
            NamedPlace::Binding(slot, Some(counter)) => {
                format!("binding:{}:{counter}", slot.print())
            }
            NamedPlace::Push(offset) => format!("push:{offset}"),
            NamedPlace::Record(offset) => format!("record:{offset}"),
            NamedPlace::Specialization { id, default } => {
                format!("constant:{id}:{}", f64::from_bits(default))
            }
        };
        join_rule(&self.name, self.stage, &place)
    }
}

/// A number of bytes for a resource, by its name in HLSL. [`Options::set`](crate::Options::set) reads
/// one from text.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct NamedBytes {
    pub(crate) name: String,
    /// `None` for all.
    pub(crate) stage: Option<Stage>,
    pub(crate) bytes: u32,
}

impl Value for NamedBytes {
    fn syntax() -> String {
        "NAME[@STAGE]=BYTES".into()
    }

    fn parse(text: &str) -> Option<Self> {
        let (name, stage, bytes) = split_rule(text)?;
        Some(Self { name, stage, bytes: u32::parse(bytes)? })
    }

    fn print(&self) -> String {
        join_rule(&self.name, self.stage, &self.bytes.print())
    }
}

/// The location and the component of an input or an output, by its semantic.
/// [`Options::set`](crate::Options::set) reads one from text.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SemanticLocation {
    /// In upper case.
    pub(crate) semantic: String,
    pub(crate) index: u32,
    pub(crate) location: u32,
    pub(crate) component: u32,
}

/// The name and the index of a semantic as HLSL writes it, such as `TEXCOORD3`.
pub fn split_semantic(text: &str) -> Option<(&str, u32)> {
    let name = text.trim_end_matches(|it: char| it.is_ascii_digit());
    let index = if name.len() == text.len() { 0 } else { text[name.len()..].parse().ok()? };
    (!name.is_empty()).then_some((name, index))
}

impl Value for SemanticLocation {
    fn syntax() -> String {
        "SEMANTIC=LOCATION[.COMPONENT]".into()
    }

    fn parse(text: &str) -> Option<Self> {
        let (semantic, place) = text.split_once('=')?;
        let (semantic, index) = split_semantic(semantic)?;
        let (location, component) = place.split_once('.').unwrap_or((place, "0"));
        Some(Self {
            semantic: semantic.to_ascii_uppercase(),
            index,
            location: u32::parse(location)?,
            component: u32::parse(component).filter(|&it| it < 4)?,
        })
    }

    fn print(&self) -> String {
        let Self { semantic, index, location, component } = self;
        format!("{semantic}{index}={location}.{component}")
    }
}

/// The location of each input of a vertex shader. [`Options::set`](crate::Options::set) reads one
/// from text.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct VertexLayout(pub(crate) Vec<SemanticLocation>);

impl Value for VertexLayout {
    fn syntax() -> String {
        "SEMANTIC=LOCATION+...".into()
    }

    fn parse(text: &str) -> Option<Self> {
        let attribute = |text| SemanticLocation::parse(text).filter(|it| it.component == 0);
        text.split('+').map(attribute).collect::<Option<_>>().map(Self)
    }

    fn print(&self) -> String {
        self.0.iter().map(Value::print).collect::<Vec<_>>().join("+")
    }
}

#[cfg(test)]
mod tests {
    use crate::Options;

    #[test]
    fn places_are_stored_and_mistakes_are_refused() {
        let mut options = Options::default();
        let names = "$Globals=push:8,a@closesthit=record:0,b=binding:1:2,c=binding:1:3:4,\
                     d@pixel=constant:7:-0.25,e=constant:8:4294967295";
        options.set("bind-by-name", names).unwrap();
        options.set("input-locations", "color=3,TEXCOORD12=0.2").unwrap();
        options.set("vertex-layouts", "POSITION=0+COLOR=2,UV1=3").unwrap();
        assert_eq!(Options::from_bytes(&options.to_bytes()), Some(options.clone()));
        for wrong in ["a=push:2", "=push:0", "a@fragment=push:0", "a=constant:1", "a=binding:1"] {
            assert!(options.set("bind-by-name", wrong).is_err(), "{wrong}");
        }
        for wrong in ["COLOR", "7=0", "COLOR=0.4", "COLOR=-1"] {
            assert!(options.set("input-locations", wrong).is_err(), "{wrong}");
        }
    }
}
