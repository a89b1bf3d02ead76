//! What is measured: from a blob in memory to the words of each of its entry points.

use ferry_translator::{Options, Target};

/// Takes the words of one entry point.
pub type Sink<'a> = &'a mut dyn FnMut(&[u32]);

pub struct Translator {
    pub name: &'static str,
    /// `None` if any entry point is refused.
    pub translate: fn(&[u8], Sink) -> Option<()>,
}

/// Ferry comes first.
pub const TRANSLATORS: &[Translator] = &[
    Translator { name: "Ferry", translate: ferry },
    #[cfg(feature = "peer")]
    Translator {
        name: "dxil-spirv",
        translate: |blob, sink| crate::peer::translate(blob, Default::default(), sink),
    },
];

fn ferry(blob: &[u8], sink: Sink) -> Option<()> {
    let module = ferry_translator::parse(blob).ok()?;
    let (options, target) = (Options::default(), Target::default());
    for (name, _) in module.entry_points() {
        sink(&ferry_translator::translate(&[&module], name, &options, &target).ok()?.words);
    }
    Some(())
}
