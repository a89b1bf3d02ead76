//! The flags that set the translator's options.

use std::ffi::OsString;

use ferry_translator::{Options, VertexInput};

use crate::report::Usage;

#[derive(clap::Args)]
#[command(next_help_heading = "Bindings and code")]
pub struct OptionFlags {
    /// Added to b registers to give their bindings; or DXC's `-fvk-b-shift N all` [default: 0]
    #[arg(long, value_name = "N")]
    b_shift: Option<u32>,
    /// The same for t registers [default: 1000]
    #[arg(long, value_name = "N")]
    t_shift: Option<u32>,
    /// The same for u registers [default: 2000]
    #[arg(long, value_name = "N")]
    u_shift: Option<u32>,
    /// The same for s registers [default: 3000]
    #[arg(long, value_name = "N")]
    s_shift: Option<u32>,
    /// The same for the counters of u registers [default: 4000]
    #[arg(long, value_name = "N")]
    counter_shift: Option<u32>,
    /// Put a vertex input at an attribute location, as in TEXCOORD1=4; repeat for each input
    #[arg(long, value_name = "SEMANTIC=LOCATION", value_parser = vertex_input)]
    vertex_input: Vec<VertexInput>,
    /// Negate SV_Position.y
    #[arg(long)]
    flip_y: bool,
    /// Do not make SV_Position invariant
    #[arg(long)]
    no_invariant_position: bool,
    /// Treat all floating-point arithmetic as precise
    #[arg(long)]
    force_precise: bool,
    /// Cap the tessellation factors of hull shaders
    #[arg(long, value_name = "N")]
    max_tessellation_factor: Option<u32>,
}

impl OptionFlags {
    /// Changes only what a flag was given for.
    pub fn apply(&self, options: &mut Options) {
        let shifts = &mut options.shifts;
        shifts.b = self.b_shift.unwrap_or(shifts.b);
        shifts.t = self.t_shift.unwrap_or(shifts.t);
        shifts.u = self.u_shift.unwrap_or(shifts.u);
        shifts.s = self.s_shift.unwrap_or(shifts.s);
        shifts.counter = self.counter_shift.unwrap_or(shifts.counter);
        if !self.vertex_input.is_empty() {
            options.vertex_inputs = self.vertex_input.clone();
        }
        options.flip_y |= self.flip_y;
        options.invariant_position &= !self.no_invariant_position;
        options.force_precise |= self.force_precise;
        options.max_tessellation_factor =
            self.max_tessellation_factor.or(options.max_tessellation_factor);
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

/// Rewrites DXC's `-fvk-t-shift N all` as `--t-shift N`: clap has no long flags with one dash.
pub fn respell_dxc_flags(mut args: impl Iterator<Item = OsString>) -> Result<Vec<OsString>, Usage> {
    let mut respelt = Vec::new();
    while let Some(arg) = args.next() {
        match arg.to_str() {
            Some(flag @ ("-fvk-b-shift" | "-fvk-t-shift" | "-fvk-u-shift" | "-fvk-s-shift")) => {
                let (Some(shift), Some(_)) = (args.next(), args.next().filter(|it| it == "all"))
                else {
                    return Err(Usage(format!(
                        "write `{flag} N all`: a shift holds in every space"
                    )));
                };
                respelt.extend([flag.replace("fvk", "").into(), shift]);
            }
            Some("--") => respelt.extend([arg].into_iter().chain(&mut args)),
            _ => respelt.push(arg),
        }
    }
    Ok(respelt)
}

#[test]
fn a_semantic_ends_in_its_index() {
    assert_eq!(vertex_input("TEXCOORD12=4"), Ok(VertexInput::new("TEXCOORD", 12, 4)));
    assert_eq!(vertex_input("NORMAL=1"), Ok(VertexInput::new("NORMAL", 0, 1)));
    assert!(["NORMAL", "7=1", "NORMAL=x"].iter().all(|text| vertex_input(text).is_err()));
}
