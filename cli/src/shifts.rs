//! The flags that say what is added to a register to give its binding.

use std::collections::BTreeSet;
use std::ffi::OsString;

use ferry_translator::{BindingRule, Options, ResourceClass, Slot, Source};

use crate::report::Usage;

#[derive(clap::Args)]
pub struct ShiftFlags {
    /// Added to b registers to give their bindings, in one space or in all; or DXC's
    /// `-fvk-b-shift N SPACE|all` [default: 0]
    #[arg(long, value_name = "[SPACE=]N", value_parser = shift)]
    b_shift: Vec<Shift>,
    /// The same for t registers [default: 1000]
    #[arg(long, value_name = "[SPACE=]N", value_parser = shift)]
    t_shift: Vec<Shift>,
    /// The same for u registers [default: 2000]
    #[arg(long, value_name = "[SPACE=]N", value_parser = shift)]
    u_shift: Vec<Shift>,
    /// The same for s registers [default: 3000]
    #[arg(long, value_name = "[SPACE=]N", value_parser = shift)]
    s_shift: Vec<Shift>,
    /// The same for the counters of u registers [default: 4000]
    #[arg(long, value_name = "[SPACE=]N", value_parser = shift)]
    counter_shift: Vec<Shift>,
}

#[derive(Clone, Copy)]
struct Shift {
    /// `None` for all spaces.
    space: Option<u32>,
    amount: u32,
}

fn shift(text: &str) -> Result<Shift, &'static str> {
    let (space, amount) = text.split_once('=').unwrap_or(("all", text));
    let space = (space != "all").then(|| space.parse()).transpose();
    let shift = space.and_then(|space| Ok(Shift { space, amount: amount.parse()? }));
    shift.map_err(|_| "a shift is a number, and its space is a number or `all`")
}

/// The last shift that was given for just this space, or with `None` for all.
fn find(given: &[Shift], space: Option<u32>) -> Option<u32> {
    given.iter().rfind(|shift| shift.space == space).map(|shift| shift.amount)
}

impl ShiftFlags {
    /// A shift for one space becomes a rule, and so beats the shift for all.
    pub fn apply(&self, options: &mut Options) {
        let shifts = &mut options.shifts;
        shifts.counter = find(&self.counter_shift, None).unwrap_or(shifts.counter);
        let mut rules = Vec::new();
        for (class, given, for_all) in [
            (ResourceClass::Cbv, &self.b_shift, &mut shifts.b),
            (ResourceClass::Srv, &self.t_shift, &mut shifts.t),
            (ResourceClass::Uav, &self.u_shift, &mut shifts.u),
            (ResourceClass::Sampler, &self.s_shift, &mut shifts.s),
        ] {
            *for_all = find(given, None).unwrap_or(*for_all);
            let counters = (class == ResourceClass::Uav).then_some(&self.counter_shift);
            let named = given.iter().chain(counters.into_iter().flatten());
            for space in named.filter_map(|shift| shift.space).collect::<BTreeSet<_>>() {
                let slot = |given: &[Shift], fallback| Slot {
                    set: space,
                    binding: find(given, Some(space)).unwrap_or(fallback),
                };
                let counter = counters.map(|given| slot(given, shifts.counter));
                let source = Source::Descriptor { slot: slot(given, *for_all), counter };
                rules.push(BindingRule::new(class, space, 0, None, source));
            }
        }
        options.bindings.rules.splice(..0, rules);
    }
}

/// Rewrites DXC's `-fvk-t-shift N SPACE` as `--t-shift=SPACE=N`: clap has no long flags with one
/// dash.
pub fn respell_dxc_flags(mut args: impl Iterator<Item = OsString>) -> Result<Vec<OsString>, Usage> {
    let mut respelt = Vec::new();
    while let Some(arg) = args.next() {
        match arg.to_str() {
            Some(flag @ ("-fvk-b-shift" | "-fvk-t-shift" | "-fvk-u-shift" | "-fvk-s-shift")) => {
                let (Some(amount), Some(space)) = (args.next(), args.next()) else {
                    return Err(Usage(format!("write `{flag} N SPACE` or `{flag} N all`")));
                };
                let flag = flag.replace("fvk", "");
                respelt.push(format!("{flag}={}={}", space.display(), amount.display()).into());
            }
            Some("--") => respelt.extend([arg].into_iter().chain(&mut args)),
            _ => respelt.push(arg),
        }
    }
    Ok(respelt)
}
