//! What an instruction does. Each variant lists its arguments.

use super::Value;
use crate::dxil::DxOp;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Op {
    /// Belongs to no block, like `Undef`. An integer is zero-extended.
    Constant(Bits),
    Undef,
    /// A value that is used before it is read. None is left in use once loading ends.
    Forward(Option<Value>),
    /// One value for each predecessor, in the order of `Program::phi_sources` from this index.
    Phi(u32),
    /// `value`, as a type that has the same form at run time.
    Copy,
    /// `left, right`
    Binary(BinaryOp),
    /// `left, right`
    Compare(Predicate),
    /// `value`
    Cast(CastOp),
    /// `condition, if_true, if_false`
    Select,
    /// `base, index`: a pointer moved by `index * stride` bytes, or a handle by as many registers.
    Offset {
        stride: u32,
        in_bounds: bool,
    },
    /// `pointer`
    Load,
    /// `pointer, value`
    Store,
    /// `pointer, value`, and `comparand` for a compare-exchange. Gives the old value.
    Atomic(AtomicOp),
    /// The operands of a `dx.op` call, without its opcode. If it has several results, they are
    /// the `Result`s that follow it, and it has no value itself.
    Dx(DxOp),
    /// `call`
    Result,
    /// Work for the stage that no DXIL instruction spells out.
    Stage(StageOp),
    Jump,
    /// `condition`. The first target is taken if it holds.
    Branch,
    /// `selector`. The first target is the default.
    Switch,
    Return,
    Unreachable,
}

/// 64 bits with the alignment of 32, which keeps instructions small.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bits([u32; 2]);

impl Bits {
    #[inline]
    pub fn new(bits: u64) -> Self {
        Self([bits as u32, (bits >> 32) as u32])
    }

    #[inline]
    pub fn get(self) -> u64 {
        u64::from(self.0[0]) | u64::from(self.0[1]) << 32
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BinaryOp {
    Add,
    Sub,
    Mul,
    UDiv,
    SDiv,
    URem,
    SRem,
    Shl,
    LShr,
    AShr,
    And,
    Or,
    Xor,
    FAdd,
    FSub,
    FMul,
    FDiv,
    FRem,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Relation {
    Equal,
    NotEqual,
    Greater,
    GreaterOrEqual,
    Less,
    LessOrEqual,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Predicate {
    Unsigned(Relation),
    Signed(Relation),
    /// False if either float is NaN.
    Ordered(Relation),
    /// True if either float is NaN.
    Unordered(Relation),
    NeitherIsNan,
    EitherIsNan,
    Always(bool),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CastOp {
    Truncate,
    ZeroExtend,
    SignExtend,
    FloatToUnsigned,
    FloatToSigned,
    UnsignedToFloat,
    SignedToFloat,
    FloatToFloat,
    Bitcast,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum AtomicOp {
    Add,
    Sub,
    And,
    Or,
    Xor,
    SignedMin,
    SignedMax,
    UnsignedMin,
    UnsignedMax,
    Exchange,
    CompareExchange,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum StageOp {
    /// Waits until every control point of the patch has been written.
    PatchBarrier,
    /// Runs once as the shader ends, in the one block that returns.
    Epilogue,
    /// `launch block, queue memory`: finds a node's records, and gives whether there are any.
    NodeLaunch,
}
