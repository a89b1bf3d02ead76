//! Options that are workarounds for games.

use ferry_translator::Workaround;

use crate::converter::Settings;
use crate::log::{Result, unsupported};

c_constants! {}

/// Turns one of Ferry's workarounds on or off.
pub(super) fn switch(settings: &mut Settings, name: &str, is_on: bool) -> Result<()> {
    let workaround = name.parse::<Workaround>().map_err(|it| unsupported(it.to_string()))?;
    let set = &mut settings.options.workarounds;
    *set = set.iter().filter(|&it| it != workaround).chain(is_on.then_some(workaround)).collect();
    Ok(())
}

options! {
    PRECISE_CONTROL = 30, option_precise_control { force_precise: bool, propagate_precise: bool } => |it| {
        it.options.force_precise = force_precise;
        switch(it, "propagate-precise", propagate_precise)?
    };
}
