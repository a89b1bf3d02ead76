//! The front end for Shader Model 4 and 5: a tokenised program on untyped registers.

#[cfg(test)]
pub(super) mod coverage;
mod declarations;
mod decode;
mod opcodes;
mod rdef;
mod read;
mod resources;
mod signature;
mod tokens;

use rustc_hash::FxHashMap;

use super::container::{DxbcParts, SignaturePart};
use crate::error::Result;
use crate::ir::Program;
use crate::shader::{EntryPoint, Registers};
use crate::{Field, ResourceClass, Stage};
use declarations::Declarations;
use rdef::{InputType, Layout, Rdef};

/// The blob does not keep the name.
pub(super) const ENTRY_POINT: &str = "main";

#[derive(Debug)]
pub(super) struct Dxbc {
    pub stage: Stage,
    model: (u32, u32),
    /// What follows the version and the length.
    tokens: Vec<u32>,
    signatures: [Option<SignaturePart<Vec<u8>>>; 3],
    rdef: Vec<u8>,
    /// By class, space and first register.
    bindings: FxHashMap<(ResourceClass, u32, u32), Described>,
}

/// What `RDEF` says of a resource.
#[derive(Clone, Copy, Debug)]
struct Described {
    name_offset: u32,
    input_type: InputType,
    layout: Option<Layout>,
}

impl Dxbc {
    pub fn parse(parts: &DxbcParts) -> Self {
        let rdef = Rdef::new(parts.rdef);
        let layouts: FxHashMap<_, _> = rdef.layouts().collect();
        let bindings =
            rdef.bindings().map(|it @ rdef::Binding { name_offset, input_type, .. }| {
                let layout = layouts.get(it.name).copied();
                ((it.class(), it.space, it.register), Described { name_offset, input_type, layout })
            });
        Self {
            stage: parts.stage,
            model: parts.model,
            tokens: parts.tokens.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect(),
            signatures: parts.signatures.map(|part| part.map(SignaturePart::to_owned)),
            rdef: parts.rdef.into(),
            bindings: bindings.collect(),
        }
    }

    /// Registers are variables in the program, and whatever only moves bits is an integer.
    pub fn read(&self) -> Result<(EntryPoint<'_>, Program)> {
        let (entry, declarations) = Declarations::read(self)?;
        let program = read::read(&entry, &declarations, self.tokens.len())?;
        Ok((entry, program))
    }

    fn described(&self, Registers { class, space, first, .. }: Registers) -> Option<Described> {
        self.bindings.get(&(class, space, first)).copied()
    }

    pub fn name(&self, registers: Registers) -> Option<&str> {
        let name = Rdef::new(&self.rdef).text(self.described(registers)?.name_offset);
        name.filter(|name| !name.is_empty())
    }

    /// The members of each of these constant buffers.
    pub fn fields(&self, buffers: &[Registers]) -> Result<Vec<Vec<Field>>> {
        let (rdef, mut count) = (Rdef::new(&self.rdef), 0);
        let layouts = buffers.iter().map(|&registers| self.described(registers)?.layout);
        layouts.map(|it| it.map_or(Ok(Vec::new()), |it| rdef.fields(it, &mut count))).collect()
    }
}
