//! What an instruction does. Each variant lists its operands.

use super::{AtomicOp, BlockId, Class, DxOp, Family, FunctionId, Glsl, Spv, Type, Value};

/// As `matches!`, but by a table for SPIR-V's core: a jump for each opcode is hard to predict.
macro_rules! is_among {
    ($op:expr, $($member:ident)|+) => {
        match const { &$crate::ir::core_set(&[$($member),+]) }.get($op as usize) {
            Some(&is_member) => is_member,
            None => {
                $crate::hint::cold_path();
                matches!($op, $($member)|+)
            }
        }
    };
}

pub(crate) use is_among;

pub(crate) const fn core_set(mut members: &[Spv]) -> [bool; 384] {
    let mut set = [false; 384];
    while let [member, rest @ ..] = members {
        if (*member as usize) < set.len() {
            set[*member as usize] = true;
        }
        members = rest;
    }
    set
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Op {
    // Values that have no place in a block.
    /// An index into the constants' bits. A vector or a composite of this kind is all zeros.
    Constant(u32),
    /// A constant vector or composite of its operands.
    Composite,
    Undef,
    /// A SPIR-V variable, with its initializer if it has one.
    Global,
    /// That of a [`Function`](super::Function).
    Parameter,
    /// `instruction`: one of its results.
    Result,
    /// A value that is used before a front end has read it. None is left afterwards.
    Forward,
    /// It has been replaced by this value.
    Alias(Value),
    Removed,

    // Both levels.
    Label(BlockId),
    /// `value, terminator` for each edge.
    Phi,
    /// `value`, as a type that has the same form at run time.
    Copy,
    /// `label`
    Jump,
    /// `condition, if_true, if_false`
    Branch,
    /// `selector, default`, and `constant, label` for each case.
    Switch,
    Return,
    Unreachable,

    // Direct3D's level.
    /// The operands that [`DxOp`]'s table names.
    Dx(DxOp),
    /// `base, index`: a pointer moved by `index * stride` bytes, or a handle by as many registers.
    Offset {
        stride: u32,
    },
    /// `pointer`
    Load,
    /// `pointer, value`
    Store,
    /// `pointer, value`, and `comparand` for a compare-exchange. Gives the old value.
    Atomic(AtomicOp),

    // SPIR-V's level.
    /// The operands that SPIR-V gives it, after its result. A literal is a constant of its own type.
    Spirv(Spv),
    /// The same for `GLSL.std.450`.
    Glsl(Glsl),
    /// `argument`
    Call(FunctionId),
    /// `f16x2, f16x2, f32`: `OpFDot2MixAcc32VALVE`, which is [newer](super::newer) than [`Spv`].
    MixedDot,
}

impl Op {
    /// Whether it lies in a block.
    #[inline]
    pub fn is_placed(self) -> bool {
        use Op::*;
        !matches!(
            self,
            Constant(_)
                | Composite
                | Undef
                | Global
                | Parameter
                | Result
                | Forward
                | Alias(_)
                | Removed
        )
    }

    /// Whether any instruction may use it.
    #[inline]
    pub fn is_everywhere(self) -> bool {
        matches!(self, Self::Constant(_) | Self::Composite | Self::Undef | Self::Global)
    }

    #[inline]
    pub fn is_terminator(self) -> bool {
        use Spv::{EmitMeshTasksEXT, IgnoreIntersectionKHR, Kill, TerminateRayKHR};
        matches!(
            self,
            Self::Jump
                | Self::Branch
                | Self::Switch
                | Self::Return
                | Self::Unreachable
                | Self::Spirv(IgnoreIntersectionKHR | TerminateRayKHR | EmitMeshTasksEXT | Kill)
        )
    }

    /// The first operand that is a label, and the step to the next.
    #[inline]
    pub fn target_positions(self) -> (usize, usize) {
        match self {
            Self::Jump => (0, 1),
            Self::Branch => (1, 1),
            Self::Switch => (1, 2),
            _ => (usize::MAX, 1),
        }
    }

    /// One of SPIR-V's own atomic instructions, to which [`Atomic`](Self::Atomic) is lowered.
    #[inline(always)]
    pub fn is_low_atomic(self) -> bool {
        use Spv::*;
        matches!(self, Self::Spirv(op) if is_among!(
            op,
            AtomicIAdd | AtomicISub | AtomicAnd | AtomicOr | AtomicXor | AtomicSMin | AtomicSMax
                | AtomicUMin | AtomicUMax | AtomicExchange | AtomicCompareExchange
        ))
    }

    /// The flags that every such instruction has.
    #[inline(always)]
    pub fn implied_flags(self, ty: Type) -> Flags {
        use Spv::*;
        let has_effects = match self {
            Self::Dx(op) => op.has_effects(),
            Self::Spirv(op)
                if self.is_low_atomic()
                    || is_among!(op, ReportIntersectionKHR | RayQueryProceedKHR | ReadClockKHR) =>
            {
                true
            }
            Self::Atomic(_) | Self::Label(_) => true,
            _ => ty == Type::VOID,
        };
        if has_effects { Flags::EFFECT } else { Flags::NONE }
    }

    /// The commonest of those that have no flag and no family, and that [`Program`](super::Program)
    /// need not note.
    #[inline(always)]
    pub(super) fn is_ordinary(self) -> bool {
        use Spv::*;
        matches!(self, Self::Spirv(op) if is_among!(
            op,
            IAdd | IMul | ShiftRightLogical | BitwiseAnd | Select | AccessChain | Load | SampledImage | CompositeConstruct | CompositeExtract
        ))
    }

    #[inline(always)]
    pub fn is_float_arithmetic(self) -> bool {
        use Spv::*;
        match self {
            Self::Spirv(op) => is_among!(op, FAdd | FSub | FMul | FDiv),
            _ => self == Self::Glsl(Glsl::Fma),
        }
    }

    /// Whether its result depends on nothing but its operands.
    #[inline(always)]
    pub fn is_pure(self) -> bool {
        use Spv::*;
        match self {
            Self::Spirv(op) => is_among!(
                op,
                IAdd | ISub
                    | IMul
                    | UDiv
                    | SDiv
                    | UMod
                    | SNegate
                    | FAdd
                    | FSub
                    | FMul
                    | FDiv
                    | FRem
                    | FNegate
                    | Dot
                    | VectorTimesScalar
                    | ShiftLeftLogical
                    | ShiftRightLogical
                    | ShiftRightArithmetic
                    | BitwiseAnd
                    | BitwiseOr
                    | BitwiseXor
                    | Not
                    | BitCount
                    | BitReverse
                    | BitFieldInsert
                    | BitFieldSExtract
                    | BitFieldUExtract
                    | LogicalAnd
                    | LogicalOr
                    | LogicalNot
                    | LogicalEqual
                    | LogicalNotEqual
                    | Select
                    | IEqual
                    | INotEqual
                    | ULessThan
                    | ULessThanEqual
                    | UGreaterThan
                    | UGreaterThanEqual
                    | SLessThan
                    | SLessThanEqual
                    | SGreaterThan
                    | SGreaterThanEqual
                    | FOrdEqual
                    | FOrdNotEqual
                    | FOrdLessThan
                    | FOrdLessThanEqual
                    | FOrdGreaterThan
                    | FOrdGreaterThanEqual
                    | FUnordEqual
                    | FUnordNotEqual
                    | FUnordLessThan
                    | FUnordLessThanEqual
                    | FUnordGreaterThan
                    | FUnordGreaterThanEqual
                    | IsNan
                    | IsInf
                    | UConvert
                    | SConvert
                    | FConvert
                    | ConvertFToU
                    | ConvertFToS
                    | ConvertUToF
                    | ConvertSToF
                    | Bitcast
                    | CompositeConstruct
                    | CompositeExtract
                    | VectorShuffle
                    | VectorExtractDynamic
                    | AccessChain
                    | SampledImage
                    | ArrayLength
            ),
            Self::Glsl(_) | Self::Call(_) => true,
            _ => false,
        }
    }

    /// Whether its result depends on which lanes run it together.
    #[inline]
    pub fn is_convergent(self) -> bool {
        use Spv::*;
        match self {
            Self::Dx(op) => !matches!(op.class(), Class::Pure | Class::Effect),
            Self::Spirv(
                ImageSampleImplicitLod
                | ImageSampleDrefImplicitLod
                | ImageSparseSampleImplicitLod
                | ImageSparseSampleDrefImplicitLod
                | ImageQueryLod
                | DPdx
                | DPdy
                | DPdxFine
                | DPdyFine
                | DPdxCoarse
                | DPdyCoarse
                | ControlBarrier
                | MemoryBarrier
                | CooperativeMatrixMulAddKHR
                | CooperativeMatrixLoadKHR
                | CooperativeMatrixStoreKHR
                | CooperativeMatrixConvertNV
                | SetMeshOutputsEXT
                | EmitMeshTasksEXT
                | EndInvocationInterlockEXT,
            ) => true,
            _ => self.family() == Some(Family::Subgroup),
        }
    }

    /// The same as asking for its [family](Self::family), without a jump on what it is.
    #[inline(always)]
    pub(super) fn is_of(self, family: Family) -> bool {
        use Family::*;
        match (family, self) {
            (Memory | Phi | Return | Subgroup | RawAccessChain, _) => self.family() == Some(family),
            (_, op) => matches!(op, Self::Dx(op) if op.description().family == family),
        }
    }

    /// The worklist on which a pass finds it.
    #[inline(always)]
    pub fn family(self) -> Option<Family> {
        use Spv::*;
        Some(match self {
            Self::Dx(op) => op.description().family,
            Self::Load | Self::Store | Self::Atomic(_) => Family::Memory,
            Self::Phi => Family::Phi,
            Self::Return => Family::Return,
            Self::Spirv(RawAccessChainNV) => Family::RawAccessChain,
            Self::Spirv(op)
                if is_among!(
                    op,
                    GroupNonUniformElect
                        | GroupNonUniformAll
                        | GroupNonUniformAny
                        | GroupNonUniformBroadcast
                        | GroupNonUniformBroadcastFirst
                        | GroupNonUniformBallot
                        | GroupNonUniformBallotBitCount
                        | GroupNonUniformBallotFindLSB
                        | GroupNonUniformShuffle
                        | GroupNonUniformIAdd
                        | GroupNonUniformFAdd
                        | GroupNonUniformIMul
                        | GroupNonUniformFMul
                        | GroupNonUniformSMin
                        | GroupNonUniformUMin
                        | GroupNonUniformFMin
                        | GroupNonUniformSMax
                        | GroupNonUniformUMax
                        | GroupNonUniformFMax
                        | GroupNonUniformBitwiseAnd
                        | GroupNonUniformBitwiseOr
                        | GroupNonUniformBitwiseXor
                        | GroupNonUniformPartitionEXT
                        | GroupNonUniformQuadBroadcast
                        | GroupNonUniformQuadSwap
                ) =>
            {
                Family::Subgroup
            }
            _ => return None,
        })
    }
}

/// What is said of an instruction, a variable or a block besides its operands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Flags(u16);

macro_rules! flags {
    ($($(#[$doc:meta])* $name:ident = $bit:literal;)*) => {
        impl Flags {
            $($(#[$doc])* pub const $name: Self = Self(1 << $bit);)*
            pub const NAMED: &[(&str, Self)] = &[$((stringify!($name), Self::$name),)*];
        }
    };
}

flags! {
    /// It stays even if nothing uses its result.
    EFFECT = 0;
    /// Floating-point arithmetic that must be done exactly as written.
    PRECISE = 1;
    /// An `Offset` that the shader promises to keep inside its variable, or an operation that needs
    /// no further guard.
    IN_BOUNDS = 2;
    /// A load from memory that cannot change while the shader runs.
    INVARIANT = 3;
    /// A subgroup operation in which helper lanes take part.
    WITH_HELPERS = 4;
    /// A pointer or a descriptor that can differ between lanes.
    NON_UNIFORM = 5;
    NON_WRITABLE = 6;
    NON_READABLE = 7;
    ALIASED = 8;
    COHERENT = 9;
    /// Floating-point arithmetic that a driver may do in 16 bits.
    RELAXED = 10;
    /// A conversion that the driver may compute as it compiles, and would then lose a denormal half.
    MAY_FLUSH = 11;
    /// The shader's hints, on a branch and on a loop's latch.
    FLATTEN = 12;
    DONT_FLATTEN = 13;
    UNROLL = 14;
    DONT_UNROLL = 15;
}

impl Flags {
    pub const NONE: Self = Self(0);

    #[inline]
    pub fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    #[inline]
    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    #[inline]
    pub fn only(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    /// These flags if the condition holds, and else none.
    #[inline]
    pub fn when(self, holds: bool) -> Self {
        if holds { self } else { Self::NONE }
    }
}

impl std::ops::BitOr for Flags {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl std::ops::BitOrAssign for Flags {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}
