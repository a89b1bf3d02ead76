//! What the table says of one of Direct3D's operations, and the check of a call against it.

use std::ops::Range;

use super::{DxOp, Family, Instruction, Op, Program, Type, Value};
use crate::Stage;
use crate::error::{Result, ensure};
use crate::hint::usually;
use crate::shader::Signature;

macro_rules! names {
    ($($name:ident)*) => {
        /// The name of an operand, or of a run of them.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Arg {
            $($name,)*
        }

        const NAME_COUNT: usize = [$(Arg::$name,)*].len();
    };
}

names! {
    Access Addend Address Alignment Axis Base Bias Channel Clamp Column Comparand Condition
    Coordinates Count Counts Direction Distance Element GradientX GradientY Handle Hint HintBits
    HitOffset HitStride Index IsClamped IsNonUniform IsPerThread IsUnsigned Kind Lane Left Level Map
    Mask Memory MissIndex Mode NeedsAll Object Offset Offsets Operation Output Payload Primitive
    Query Ray RayFlags Records Reference Right Row Sample Sampler Source Stream Stride Table Values Vertex
    Width
}

/// What an operation does besides giving its results.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Class {
    Pure,
    Effect,
    /// An effect that all threads of a group may have to reach together.
    Barrier,
    /// Reads the other lanes of its wave.
    Wave,
    /// Reads the other lanes of its quad.
    Quad,
    /// Takes differences across its quad.
    Derivative,
}

pub(crate) struct Description {
    pub operands: &'static [u8],
    /// The name of each run of operands, and how many letters it has.
    pub names: &'static [(Arg, u8)],
    /// Some operand repeats.
    pub is_variadic: bool,
    /// A bit for each operand that must be constant.
    pub immediates: u32,
    pub results: &'static [u8],
    pub overloads: &'static [u8],
    pub stages: u32,
    pub class: Class,
    pub family: Family,
}

/// For each name, where its operands start and end. Those of a name that is absent are none.
pub(super) type Positions = [[u8; 2]; NAME_COUNT];

/// In [`Positions`]: it depends on how many operands the call has.
const VARIES: [u8; 2] = [u8::MAX; 2];

pub(super) const fn positions(mut names: &[(Arg, u8)], is_variadic: bool) -> Positions {
    let (mut positions, mut start) = ([[0; 2]; NAME_COUNT], 0);
    while let &[(name, letters), ref rest @ ..] = names {
        positions[name as usize] = if is_variadic { VARIES } else { [start, start + letters] };
        (names, start) = (rest, start + letters);
    }
    positions
}

pub(super) const fn immediates(letters: &[u8]) -> u32 {
    match letters {
        [first, rest @ ..] => immediates(rest) << 1 | first.is_ascii_uppercase() as u32,
        [] => 0,
    }
}

pub(super) mod stages {
    use crate::Stage;

    const fn only(stage: Stage) -> u32 {
        1 << stage as u32
    }

    pub const ANY: u32 = u32::MAX;
    pub const VERTEX: u32 = only(Stage::Vertex);
    pub const HULL: u32 = only(Stage::Hull);
    pub const DOMAIN: u32 = only(Stage::Domain);
    pub const GEOMETRY: u32 = only(Stage::Geometry);
    pub const PIXEL: u32 = only(Stage::Pixel);
    pub const MESH: u32 = only(Stage::Mesh);
    pub const AMPLIFICATION: u32 = only(Stage::Amplification);
    pub const NODE: u32 = only(Stage::Node);
    pub const RAY_GENERATION: u32 = only(Stage::RayGeneration);
    pub const INTERSECTION: u32 = only(Stage::Intersection);
    pub const ANY_HIT: u32 = only(Stage::AnyHit);

    pub const GROUPS: u32 = only(Stage::Compute) | MESH | AMPLIFICATION | NODE;
    pub const QUADS: u32 = GROUPS | PIXEL;
    pub const TESSELLATION: u32 = HULL | DOMAIN;
    pub const PRIMITIVES: u32 = TESSELLATION | GEOMETRY;
    pub const RASTER: u32 = VERTEX | PRIMITIVES | MESH | PIXEL;
    pub const HITS: u32 = INTERSECTION | ANY_HIT | only(Stage::ClosestHit);
    pub const TRACED: u32 = HITS | only(Stage::Miss);
    pub const TRACERS: u32 = RAY_GENERATION | only(Stage::ClosestHit) | only(Stage::Miss);
    pub const CALLERS: u32 = TRACERS | only(Stage::Callable);
    pub const RAYS: u32 = HITS | CALLERS;
}

impl DxOp {
    pub fn class(self) -> Class {
        self.description().class
    }

    pub fn has_effects(self) -> bool {
        matches!(self.class(), Class::Effect | Class::Barrier)
            || matches!(self, Self::WriteSamplerFeedback | Self::WriteSamplerFeedbackBias)
    }

    /// The signature that its operand `Element` is an index into.
    #[inline]
    pub fn signature(self, stage: Stage) -> Signature {
        match self {
            Self::LoadPatchConstant | Self::StorePatchConstant | Self::StorePrimitiveOutput => {
                Signature::PatchConstant
            }
            Self::StoreOutput | Self::StoreVertexOutput => Signature::Output,
            Self::LoadOutputControlPoint if stage == Stage::Hull => Signature::Output,
            _ => Signature::Input,
        }
    }

    /// Where the operands of this name are, among `count`. It is empty if the operation has none.
    #[inline(always)]
    pub fn positions_of(self, name: Arg, count: usize) -> Range<usize> {
        match self.positions()[name as usize] {
            VARIES => self.variadic_positions_of(name, count),
            [start, end] => start.into()..end.into(),
        }
    }

    #[cold]
    fn variadic_positions_of(self, name: Arg, count: usize) -> Range<usize> {
        let (Description { operands, names, .. }, mut letter, mut start) =
            (self.description(), 0, 0);
        for &(own, letters) in *names {
            letter += usize::from(letters);
            let repeats = operands[letter - 1] == b'*';
            let end = if repeats {
                count - (operands.len() - letter)
            } else {
                start + usize::from(letters)
            };
            if own == name {
                return start..end;
            }
            start = end;
        }
        0..0
    }

    #[inline]
    pub fn operands_named(self, name: Arg, operands: &[Value]) -> &[Value] {
        &operands[self.positions_of(name, operands.len())]
    }

    /// Whether a call can have so many operands.
    pub(super) fn takes(self, count: usize) -> bool {
        let letters = self.description().operands;
        count == letters.len() || letters.contains(&b'*') && count + 1 >= letters.len()
    }

    /// The type of an operand, by its name and its place in that run, if all overloads agree on it.
    pub(super) fn fixed_type(self, name: Arg, index: usize) -> Option<Type> {
        let Description { operands, names, .. } = self.description();
        let at = names.iter().position(|&(own, _)| own == name)?;
        let start: usize = names[..at].iter().map(|&(_, letters)| usize::from(letters)).sum();
        let letter = *operands[start..][..names[at].1.into()].get(index)?;
        Some(type_of(letter)).filter(|&ty| ty != Type::VOID)
    }

    pub fn runs_in(self, stage: Stage) -> bool {
        self.description().stages >> stage as u32 & 1 != 0
    }

    /// Checks the types of a call, and that its immediate operands are constant.
    pub fn check_call(self, program: &Program, operands: &[Value], results: &[Type]) -> Result<()> {
        let description = self.description();
        let (values, mut overload) = (program.values.values(), Type::VOID);
        let operand_fits = |letter: u8, value: &Value| {
            let Instruction { op, ty, .. } = &values[value.0 as usize];
            // Mesa writes a word where DXC writes a byte. A constant means the same in either.
            (fits(letter, *ty, &mut overload) || (letter, *ty) == (b'C', Type::I32))
                && (letter & LOWER_CASE != 0 || matches!(op, Op::Constant(_)))
        };
        ensure!(
            fits_pattern(description.operands, operands, operand_fits),
            "a call to {self:?} has the wrong operands"
        );
        ensure!(
            fits_pattern(description.results, results, |it, &ty| fits(it, ty, &mut overload)),
            "a call to {self:?} has the wrong result"
        );
        ensure!(
            overload == Type::VOID
                || description.overloads.iter().any(|&it| type_of(it) == overload)
                || description.overloads == b"n" && overload.is_integer(),
            "{self:?} has no {overload} overload"
        );
        Ok(())
    }
}

const LOWER_CASE: u8 = 0x20;

/// Void for the letter of the overload.
#[inline(always)]
fn type_of(letter: u8) -> Type {
    const fn slot(letter: u8) -> usize {
        letter as usize % 32
    }
    const TYPES: [Type; 32] = {
        let mut types = [Type::VOID; 32];
        types[slot(b'b')] = Type::BOOL;
        types[slot(b'c')] = Type::I8;
        types[slot(b'w')] = Type::I16;
        types[slot(b'i')] = Type::I32;
        types[slot(b'l')] = Type::I64;
        types[slot(b'h')] = Type::F16;
        types[slot(b'f')] = Type::F32;
        types[slot(b'd')] = Type::F64;
        types[slot(b'r')] = Type::HANDLE;
        types[slot(b'p')] = Type::POINTER;
        types
    };
    TYPES[slot(letter)]
}

/// The first type that stands for the overload fixes it.
#[inline(always)]
fn fits(letter: u8, ty: Type, overload: &mut Type) -> bool {
    let named = type_of(letter);
    if named != Type::VOID {
        return ty == named || ty.erased() == named;
    } else if letter != b'x' && *overload == Type::VOID {
        *overload = ty.erased();
    }
    ty != Type::VOID && (ty == *overload || letter == b'x' || ty.erased() == *overload)
}

/// A star is always last, or last but one.
#[inline(always)]
pub(super) const fn has_star(pattern: &[u8]) -> bool {
    matches!(pattern, [.., b'*'] | [.., b'*', _])
}

/// Whether a pattern has a letter for each item, and each item `fits` its letter.
#[inline(always)]
fn fits_pattern<T>(pattern: &[u8], items: &[T], mut fits: impl FnMut(u8, &T) -> bool) -> bool {
    if usually(!has_star(pattern)) {
        let mut pairs = pattern.iter().zip(items);
        return pattern.len() == items.len() && pairs.all(|(&letter, item)| fits(letter, item));
    }
    let (head, tail) = match pattern {
        [head @ .., b'*'] => (head, &[][..]),
        _ => (&pattern[..pattern.len() - 2], &pattern[pattern.len() - 1..]),
    };
    items.len().checked_sub(head.len() + tail.len()).is_some_and(|repeats| {
        let repeated = std::iter::repeat_n(&head[head.len() - 1], repeats);
        head.iter().chain(repeated).chain(tail).zip(items).all(|(&letter, item)| fits(letter, item))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_runs_of_operands_follow_each_other_to_the_end() {
        for &op in DxOp::ALL {
            let Description { operands, names, is_variadic, .. } = op.description();
            let (count, mut end) = (operands.len() + 3 * usize::from(*is_variadic), 0);
            for &(name, _) in *names {
                let run = op.positions_of(name, count);
                assert_eq!(run.start, end, "{op:?} {name:?}");
                end = run.end;
            }
            assert_eq!(end, count, "{op:?}");
        }
    }

    #[test]
    fn a_star_repeats_the_letter_before_it() {
        let fits = |pattern: &str, items: &str| {
            fits_pattern(pattern.as_bytes(), items.as_bytes(), |letter, &item| letter == item)
        };
        assert!(fits("ab", "ab") && fits("ab*", "ab") && fits("ab*c", "abbbc"));
        assert!(!fits("ab", "abb") && !fits("ab*", "a") && !fits("ab*c", "abbb"));
    }
}
