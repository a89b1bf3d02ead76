//! Splits the tokenised program into instructions, and those into operands.

use super::opcodes::Opcode;
use super::tokens::{
    ComponentCount, ExtendedOpcode, ExtendedOperand, IndexRepresentation, RegisterFile,
    SelectionMode, field, flag,
};
use crate::error::{Fault, Result, ensure, invalid, unsupported};

/// `sample_d_cl_s` has this many.
pub(super) const MAX_OPERANDS: usize = 8;
/// Direct3D allows two, as in `cb0[x0[r0.x].x]`.
const MAX_INDEX_NESTING: u32 = 4;
const NO_SWIZZLE: u8 = 0b11_10_01_00;

/// An instruction whose operands have not been read.
#[derive(Clone, Copy)]
pub(super) struct Instruction<'a> {
    pub opcode: Opcode,
    token: u32,
    /// The immediate offsets of a texture access, in texels.
    pub texel_offsets: [i8; 3],
    /// What follows the opcode tokens.
    pub rest: Tokens<'a>,
}

impl Instruction<'_> {
    pub fn has(self, flag: u32) -> bool {
        self.token & flag != 0
    }

    /// The first `count` of the bits whose meaning depends on the opcode.
    pub fn controls(self, count: u32) -> u32 {
        field(self.token, 11, count)
    }

    /// Whether any of these components of the result is `precise`.
    pub fn is_precise(self, mask: u8) -> bool {
        field(self.token, 19, 4) as u8 & mask != 0
    }

    pub fn saturates(self) -> bool {
        self.has(flag::SATURATE)
    }
}

/// A number plus, perhaps, a register's component.
#[derive(Clone, Copy, Default)]
pub(super) struct Index<'a> {
    pub offset: u32,
    /// The tokens of the operand to add, or none.
    relative: &'a [u32],
}

impl<'a> Index<'a> {
    pub fn relative(self) -> Option<Result<Operand<'a>>> {
        (!self.relative.is_empty()).then(|| Tokens(self.relative).operand())
    }
}

#[derive(Clone, Copy)]
pub(super) struct Operand<'a> {
    pub file: RegisterFile,
    /// The components that it writes, as a destination.
    pub mask: u8,
    swizzle: u8,
    pub negate: bool,
    pub absolute: bool,
    pub non_uniform: bool,
    index_count: u8,
    indices: [Index<'a>; 3],
    /// One, two or four words of an immediate.
    words: &'a [u32],
}

impl<'a> Operand<'a> {
    pub const NULL: Self = Self {
        file: RegisterFile::Null,
        mask: 0,
        swizzle: 0,
        negate: false,
        absolute: false,
        non_uniform: false,
        index_count: 0,
        indices: [Index { offset: 0, relative: &[] }; 3],
        words: &[],
    };

    /// The component that the swizzle puts in `lane`.
    pub fn component(&self, lane: usize) -> usize {
        usize::from(self.swizzle >> (2 * lane) & 3)
    }

    /// A scalar stands for all four components.
    pub fn immediate(&self, lane: usize) -> u32 {
        self.words.get(lane % self.words.len().max(1)).copied().unwrap_or(0)
    }

    pub fn indices<const N: usize>(&self) -> Result<[Index<'a>; N]> {
        let (file, count) = (self.file, self.index_count);
        ensure!(usize::from(count) == N, "a register of the kind {file:?} has {count} indices");
        Ok(std::array::from_fn(|at| self.indices[at]))
    }

    /// Indices that must all be numbers.
    pub fn numbers<const N: usize>(&self) -> Result<[u32; N]> {
        let indices = self.indices::<N>()?;
        let is_fixed = indices.iter().all(|index| index.relative.is_empty());
        ensure!(is_fixed, "a register of the kind {:?} cannot be indexed here", self.file);
        Ok(indices.map(|index| index.offset))
    }

    /// The row of an input or output, which may follow a vertex.
    pub fn last_index(&self) -> Option<Index<'a>> {
        self.indices[..usize::from(self.index_count)].last().copied()
    }
}

/// The components of a mask, from x on.
pub(super) fn lanes(mask: u8) -> impl Iterator<Item = usize> + Clone {
    (0..4).filter(move |lane| mask >> lane & 1 != 0)
}

/// Tokens that are yet to be read.
#[derive(Clone, Copy)]
pub(super) struct Tokens<'a>(pub &'a [u32]);

impl<'a> Tokens<'a> {
    #[inline]
    pub fn word(&mut self) -> Result<u32> {
        Ok(self.take(1)?[0])
    }

    #[inline]
    fn take(&mut self, count: usize) -> Result<&'a [u32]> {
        let (taken, rest) = self.0.split_at_checked(count).ok_or_else(truncated)?;
        self.0 = rest;
        Ok(taken)
    }

    pub fn instruction(&mut self) -> Result<Instruction<'a>> {
        let token = self.word()?;
        let number = field(token, 0, 11);
        let opcode =
            Opcode::from_number(number).ok_or_else(|| invalid!("{number} is not an opcode"))?;
        let (length, read) = match opcode {
            Opcode::CustomData => (self.word()?, 2),
            Opcode::DclFunctionBody
            | Opcode::DclFunctionTable
            | Opcode::DclInterface
            | Opcode::Fcall => {
                return Err(unsupported!("class linkage, which Direct3D 12 lacks too,"));
            }
            _ => (field(token, 24, 7), 1),
        };
        ensure!(length >= read, "a {} has the length {length}", opcode.mnemonic());
        let mut rest = Tokens(self.take((length - read) as usize)?);
        let mut texel_offsets = [0; 3];
        let mut is_extended = opcode != Opcode::CustomData && token & flag::EXTENDED != 0;
        while is_extended {
            let extension = rest.word()?;
            // The other kinds repeat the resource's declaration.
            if ExtendedOpcode::decode(field(extension, 0, 6))? == ExtendedOpcode::SampleControls {
                texel_offsets = [9, 13, 17].map(|at| (field(extension, at, 4) << 4) as i8 >> 4);
            }
            is_extended = extension & flag::EXTENDED != 0;
        }
        Ok(Instruction { opcode, token, texel_offsets, rest })
    }

    #[inline]
    pub fn operand(&mut self) -> Result<Operand<'a>> {
        self.nested_operand(0)
    }

    fn nested_operand(&mut self, depth: u32) -> Result<Operand<'a>> {
        let token = self.word()?;
        let file = RegisterFile::decode(field(token, 12, 8))?;
        let count = ComponentCount::decode(field(token, 0, 2))?;
        let (mask, swizzle) = match count {
            ComponentCount::Four => selection(token)?,
            ComponentCount::Zero | ComponentCount::One => (1, 0),
        };
        let mask = if file == RegisterFile::Null { 0 } else { mask };
        let index_count = field(token, 20, 2) as u8;
        let mut operand = Operand { file, mask, swizzle, index_count, ..Operand::NULL };

        let mut is_extended = token & flag::EXTENDED != 0;
        while is_extended {
            let extension = self.word()?;
            // A minimum precision lies between these bits. Full precision meets it.
            if ExtendedOperand::decode(field(extension, 0, 6))? == ExtendedOperand::Modifier {
                [operand.negate, operand.absolute, operand.non_uniform] =
                    [6, 7, 17].map(|bit| field(extension, bit, 1) != 0);
            }
            is_extended = extension & flag::EXTENDED != 0;
        }
        for (index, at) in operand.indices.iter_mut().zip(0..u32::from(index_count)) {
            *index = self.index(field(token, 22 + 3 * at, 3), depth)?;
        }
        operand.words = self.take(match (file, count) {
            (RegisterFile::Immediate32 | RegisterFile::Immediate64, ComponentCount::Four) => 4,
            (RegisterFile::Immediate32, _) => 1,
            (RegisterFile::Immediate64, _) => 2,
            _ => 0,
        })?;
        Ok(operand)
    }

    fn index(&mut self, representation: u32, depth: u32) -> Result<Index<'a>> {
        use IndexRepresentation::*;
        let representation = IndexRepresentation::decode(representation)?;
        let offset = match representation {
            Immediate32 | Immediate32PlusRelative => self.word()?,
            Relative => 0,
            Immediate64 | Immediate64PlusRelative => {
                ensure!(self.word()? == 0, "an index needs more than 32 bits");
                self.word()?
            }
        };
        let start = self.0;
        if !matches!(representation, Immediate32 | Immediate64) {
            ensure!(depth < MAX_INDEX_NESTING, "indices are nested too deeply");
            self.nested_operand(depth + 1)?;
        }
        Ok(Index { offset, relative: &start[..start.len() - self.0.len()] })
    }
}

/// The mask and the swizzle of an operand that has four components.
fn selection(token: u32) -> Result<(u8, u8)> {
    let bits = field(token, 4, 8) as u8;
    Ok(match SelectionMode::decode(field(token, 2, 2))? {
        SelectionMode::Mask => (bits & 0xf, NO_SWIZZLE),
        SelectionMode::Swizzle => (0xf, bits),
        SelectionMode::SelectOne => (1 << (bits & 3), (bits & 3) * 0b01_01_01_01),
    })
}

#[cold]
fn truncated() -> Fault {
    invalid!("an instruction is cut short")
}
