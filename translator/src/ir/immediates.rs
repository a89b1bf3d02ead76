//! What the constant operands of Direct3D's operations mean.

use super::{Arg, Call, DxOp, Program};
use crate::error::{Result, invalid};
use crate::shader::numbered;

numbered! {
    /// `AtomicBinOp` takes those up to `Exchange`.
    pub(crate) AtomicOp {
        Add = 0,
        And = 1,
        Or = 2,
        Xor = 3,
        SignedMin = 4,
        SignedMax = 5,
        UnsignedMin = 6,
        UnsignedMax = 7,
        Exchange = 8,
        Sub = 9,
        CompareExchange = 10,
    }
}

impl AtomicOp {
    /// That of an `AtomicBinOp` or an `AtomicCompareExchange`.
    pub fn of(program: &Program, call: Call) -> Result<Self> {
        let Some(operation) = call.optional(Arg::Operation) else {
            return Ok(Self::CompareExchange);
        };
        let op = Self::decode(program.immediate(operation)?).ok();
        op.filter(|op| !matches!(op, Self::Sub | Self::CompareExchange))
            .ok_or_else(|| invalid!("an atomic's operation is unknown"))
    }
}

numbered! {
    /// What is done through a descriptor.
    pub(crate) Access {
        Query = 0,
        Read = 1,
        Write = 2,
        Atomic = 3,
    }
}

numbered! {
    /// A buffer beside a heap, with two words for each of its descriptors.
    pub(crate) HeapTable {
        BufferRanges = 0,
        CounterAddresses = 1,
        SceneAddresses = 2,
        TexelRanges = 3,
        ViewAddresses = 4,
    }
}

numbered! {
    /// Both APIs number them alike.
    pub(crate) QuadDirection {
        AcrossX = 0,
        AcrossY = 1,
        Diagonal = 2,
    }
}

/// How `Pack4x8` fits a value to a byte. Both clamping modes take signed values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PackMode {
    Truncate,
    ClampUnsigned,
    ClampSigned,
}

impl PackMode {
    pub fn decode(number: u32) -> Self {
        match number {
            1 => Self::ClampUnsigned,
            2 => Self::ClampSigned,
            _ => Self::Truncate,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WaveFold {
    Sum,
    Product,
    Min,
    Max,
    And,
    Or,
    Xor,
}

impl WaveFold {
    /// Each operation numbers its own.
    pub fn decode(op: DxOp, number: u32) -> Result<Self> {
        let folds: &[Self] = match op {
            DxOp::WaveActiveBit => &[Self::And, Self::Or, Self::Xor],
            DxOp::WaveMultiPrefixOp => &[Self::Sum, Self::And, Self::Or, Self::Xor, Self::Product],
            _ => &[Self::Sum, Self::Product, Self::Min, Self::Max],
        };
        folds.get(number as usize).copied().ok_or_else(|| invalid!("{op:?} has no such operation"))
    }

    pub fn is_bitwise(self) -> bool {
        matches!(self, Self::And | Self::Or | Self::Xor)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BarrierFlags {
    /// Only this makes threads wait for each other.
    pub syncs_group: bool,
    pub groupshared: bool,
    pub uavs: bool,
    pub whole_device: bool,
}

impl BarrierFlags {
    /// The `Mode` of a `Barrier` that waits for the group, and orders groupshared memory.
    pub const GROUP: u32 = 0b1001;
    /// That of one that waits for the group, and orders UAVs for the whole device.
    pub const GROUP_AND_DEVICE: u32 = 0b0011;

    /// From the operands `Memory`, if the barrier has it, and `Mode`.
    pub fn decode(op: DxOp, memory: Option<u32>, mode: u32) -> Self {
        const UAV_MEMORY: u32 = 1;
        if op == DxOp::Barrier {
            let [syncs_group, whole_device, group_uavs, groupshared] = bits(mode);
            return Self {
                syncs_group,
                groupshared,
                uavs: whole_device || group_uavs,
                whole_device,
            };
        }
        let [uavs, groupshared, inputs, outputs] = bits(memory.unwrap_or(UAV_MEMORY));
        let [syncs_group, _, whole_device] = bits(mode);
        Self { syncs_group, groupshared, uavs: uavs || inputs || outputs, whole_device }
    }
}

fn bits<const N: usize>(flags: u32) -> [bool; N] {
    std::array::from_fn(|bit| flags >> bit & 1 != 0)
}
