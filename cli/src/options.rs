//! The flags that set the translator's options.

use ferry_translator::{Options, VertexInput, Workaround};

use crate::named::NamedFlags;
use crate::shifts::ShiftFlags;

#[derive(clap::Args)]
pub struct OptionFlags {
    #[command(flatten)]
    shifts: ShiftFlags,
    /// Put a vertex input at an attribute location, as in TEXCOORD1=4; repeat for each input
    #[arg(long, value_name = "SEMANTIC=LOCATION", value_parser = vertex_input)]
    vertex_input: Vec<VertexInput>,
    #[command(flatten)]
    named: NamedFlags,
    /// Turn on a workaround for games; repeat it for several. An unknown name prints the list
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    workaround: Vec<Workaround>,
}

impl OptionFlags {
    /// Changes only what a flag was given for.
    pub fn apply(&self, options: &mut Options) {
        self.shifts.apply(options);
        if !self.vertex_input.is_empty() {
            options.vertex_inputs = self.vertex_input.clone();
        }
        self.named.apply(options);
        self.workaround.iter().for_each(|&workaround| options.workarounds.insert(workaround));
    }
}

fn vertex_input(text: &str) -> Result<VertexInput, &'static str> {
    let parse = || {
        let (semantic, location) = text.split_once('=')?;
        let name = semantic.trim_end_matches(|c: char| c.is_ascii_digit());
        let index = if name == semantic { 0 } else { semantic[name.len()..].parse().ok()? };
        (!name.is_empty()).then_some(VertexInput::new(name, index, location.parse().ok()?))
    };
    parse().ok_or("expected a semantic and a location, as in TEXCOORD1=4")
}

#[test]
fn a_semantic_ends_in_its_index() {
    assert_eq!(vertex_input("TEXCOORD12=4"), Ok(VertexInput::new("TEXCOORD", 12, 4)));
    assert_eq!(vertex_input("NORMAL=1"), Ok(VertexInput::new("NORMAL", 0, 1)));
    assert!(["NORMAL", "7=1", "NORMAL=x"].iter().all(|text| vertex_input(text).is_err()));
}
