//! How large a shader may be. Each limit is far above real use, and bounds time or memory.

use crate::Error;
use crate::error::{Fault, Result};

#[derive(Clone, Copy)]
pub(crate) struct Limit {
    pub max: usize,
    what: &'static str,
}

impl Limit {
    #[inline]
    pub fn check(self, count: usize) -> Result<()> {
        if count <= self.max { Ok(()) } else { Err(self.exceeded()) }
    }

    #[cold]
    pub fn exceeded(self) -> Fault {
        Error::TooLarge { what: self.what, limit: self.max }.into()
    }
}

/// It comes from a host's call and not from a blob, so `docs/drop-in.md` states it.
pub(crate) const NOTE_WORDS: Limit =
    Limit { max: 65_000, what: "words of a host's debug information" };

/// Stops lowering early where the module could never be within [`OUTPUT_IDS`].
#[inline]
pub(crate) fn check_lowered_values(count: usize) -> Result<()> {
    if count <= 3 * INSTRUCTIONS.max { Ok(()) } else { Err(OUTPUT_IDS.exceeded()) }
}

macro_rules! limits {
    ($($name:ident = $max:expr, $what:literal;)*) => {
        $(pub(crate) const $name: Limit = Limit { max: $max, what: $what };)*

        #[test]
        fn the_manual_states_each_limit() {
            let page = include_str!("../../docs/limits.md").to_lowercase().replace(',', "");
            for Limit { max, what } in [$($name,)*] {
                let row = format!("| {what} | {max} |").to_lowercase().replace(',', "");
                assert!(page.contains(&row), "docs/limits.md lacks {row}");
            }
        }
    };
}

limits! {
    BITCODE_BYTES = 256 << 20, "bytes of bitcode";
    NAME_BYTES = 16 << 10, "bytes in a name";
    TYPE_DEPTH = 64, "levels in a type or a constant";
    VALUE_SCALARS = 1 << 16, "scalars in one value";
    VARIABLE_BYTES = 16 << 20, "bytes in one variable";
    INITIALIZER_ELEMENTS = 4 << 20, "elements in the initialised arrays of an entry point";
    VARIABLES = 65_000, "variables in an entry point";
    RESOURCES = 65_000, "resources in an entry point";
    INSTRUCTIONS = 4 << 20, "instructions in an entry point, with calls inlined";
    OPERANDS = 32 << 20, "operands in an entry point, with calls inlined";
    BLOCKS = 1 << 20, "basic blocks in an entry point, with calls inlined";
    INLINED_BYTES = 256 << 20, "bytes of bitcode in an entry point, with calls inlined";
    CALL_DEPTH = 256, "nested calls";
    LOOP_DEPTH = 400, "nested loops";
    IRREDUCIBLE_LOOPS = 64, "loops with several entries";
    SWITCH_CASES = 16_383, "cases in a switch";
    JOIN_EDGES = 32_000, "branches to one block";
    ROOT_SIGNATURE_RANGES = 65_536, "parameters, samplers or ranges in a root signature";
    ROOT_DATA_BYTES = 4096, "bytes of root arguments";
    SUBOBJECT_BYTES = 256 << 20, "bytes of subobjects";
    REFLECTED_FIELDS = 1 << 20, "fields in the constant buffers of an entry point";
    NODE_OUTPUTS = 4096, "outputs of a node";
    RAY_QUERIES = 4096, "ray queries in an entry point";
    HIT_OBJECTS = 4096, "hit objects that a loop can keep";
    OUTPUT_IDS = 4_194_303, "SPIR-V ids";
}
