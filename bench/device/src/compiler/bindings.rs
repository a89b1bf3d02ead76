//! The two ways to bind that are compared. `bench/src/peer.rs` gives dxil-spirv the same.

use clap::ValueEnum;
use ferry_translator::{BindingRule, CounterForm, Heaps, Options, ResourceClass, RootData, Source};

/// `b0` and `b1` of space 0 are root descriptors.
const ROOT_CBVS: u32 = 2;
/// Each class has one table, with a range of this many registers for each of these spaces.
const TABLE_SPACES: u32 = 8;
const SPACE_STRIDE: u32 = 1024;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Bindings {
    /// A binding for each register
    Plain,
    /// One root signature that fits any shader: two root CBVs, and a table for each class
    Root,
}

impl Bindings {
    pub fn title(self) -> &'static str {
        match self {
            Self::Plain => "plain bindings",
            Self::Root => "root signature",
        }
    }

    /// What follows a maker's name in a file's.
    pub fn suffix(self) -> &'static str {
        match self {
            Self::Plain => "",
            Self::Root => "+root",
        }
    }

    pub fn options(self) -> Options {
        use ResourceClass::*;
        let (mut options, mut heaps) = (Options::default(), Heaps::typed());
        heaps.counter_form = CounterForm::TexelBuffers;
        options.bindings.heaps = Some(heaps);
        if self == Self::Plain {
            return options;
        }
        // dxil-spirv always counts on it.
        options.aligned_root_cbvs = true;
        let rules = &mut options.bindings.rules;
        for register in 0..ROOT_CBVS {
            let address = Source::Address(RootData::Push(8 * register));
            rules.push(BindingRule::new(Cbv, 0, register, Some(1), address));
        }
        for (class, table) in [Cbv, Srv, Uav, Sampler].into_iter().zip(0..) {
            let start = Some(RootData::Push(8 * ROOT_CBVS + 4 * table));
            for space in 0..TABLE_SPACES {
                let source = Source::Table { start, start_shift: 0, offset: space * SPACE_STRIDE };
                rules.push(BindingRule::new(class, space, 0, None, source));
            }
        }
        options
    }
}
