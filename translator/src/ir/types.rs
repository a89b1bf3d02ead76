//! The types of values. All are scalars: vectors and structs are split as they are read.

use super::{ResourceId, VariableId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Type {
    Void,
    Bool,
    /// 2 to 64 bits, without a sign.
    Int(u8),
    Float(u8),
    /// At run time, an offset into this variable.
    Pointer(VariableId),
    /// At run time, a register number or heap index within this resource.
    Handle(ResourceId),
}

impl Type {
    pub const I8: Self = Self::Int(8);
    pub const I16: Self = Self::Int(16);
    pub const I32: Self = Self::Int(32);
    pub const I64: Self = Self::Int(64);
    pub const F16: Self = Self::Float(16);
    pub const F32: Self = Self::Float(32);
    pub const F64: Self = Self::Float(64);
    /// A pointer whose variable is not known yet.
    pub const POINTER: Self = Self::Pointer(VariableId(u16::MAX));
    /// A handle whose resource is not known yet.
    pub const HANDLE: Self = Self::Handle(ResourceId(u16::MAX));

    pub fn is_number(self) -> bool {
        matches!(self, Self::Bool | Self::Int(_) | Self::Float(_))
    }

    pub fn is_integer(self) -> bool {
        matches!(self, Self::Bool | Self::Int(_))
    }

    pub fn is_float(self) -> bool {
        matches!(self, Self::Float(_))
    }

    /// What a pointer points into, if that is known.
    #[inline]
    pub fn variable(self) -> Option<VariableId> {
        match self {
            Self::Pointer(variable) if self != Self::POINTER => Some(variable),
            _ => None,
        }
    }

    /// What a handle is of, if that is known.
    #[inline]
    pub fn resource(self) -> Option<ResourceId> {
        match self {
            Self::Handle(resource) if self != Self::HANDLE => Some(resource),
            _ => None,
        }
    }

    /// The type as LLVM sees it: without what a pointer or handle refers to.
    #[inline]
    pub fn erased(self) -> Self {
        match self {
            Self::Pointer(_) => Self::POINTER,
            Self::Handle(_) => Self::HANDLE,
            _ => self,
        }
    }

    pub fn bits(self) -> u32 {
        match self {
            Self::Void => 0,
            Self::Bool => 1,
            Self::Int(bits) | Self::Float(bits) => bits.into(),
            Self::Pointer(_) | Self::Handle(_) => 32,
        }
    }

    /// All ones, in this type's width.
    pub fn mask(self) -> u64 {
        u64::MAX.checked_shr(64 - self.bits()).unwrap_or(0)
    }

    /// Reads bits of this width as a signed number.
    pub fn sign_extend(self, bits: u64) -> i64 {
        let unused = (64 - self.bits()) % 64;
        (bits << unused) as i64 >> unused
    }

    /// Bytes in memory. Minimum-precision types take as many as full ones.
    pub fn size(self, native_16_bit: bool) -> u32 {
        match self.bits() {
            8 => 1,
            16 if native_16_bit => 2,
            ..=32 => 4,
            _ => 8,
        }
    }

    /// The bits of a constant in its [`size`](Self::size).
    ///
    /// Narrow integers are sign-extended because DXC writes `x - 1` as `x + -1`.
    pub fn stored_bits(self, bits: u64, native_16_bit: bool) -> u64 {
        let room = Self::Int(8 * self.size(native_16_bit) as u8).mask();
        match self {
            Self::F16 if !native_16_bit => widen_half(bits as u32).into(),
            Self::Int(_) => self.sign_extend(bits) as u64 & room,
            _ => bits,
        }
    }
}

/// The bits of the float that equals a half.
fn widen_half(half: u32) -> u32 {
    let (sign, magnitude) = (half >> 15 << 31, half & 0x7fff);
    sign | match magnitude {
        0x7c00.. => 0x7f80_0000 | magnitude << 13,
        0x0400.. => (magnitude << 13) + ((127 - 15) << 23),
        _ => (magnitude as f32 / (1 << 24) as f32).to_bits(),
    }
}

impl std::fmt::Display for Type {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Void => f.write_str("void"),
            Self::Bool | Self::Int(_) => write!(f, "i{}", self.bits()),
            Self::Float(bits) => write!(f, "f{bits}"),
            Self::Pointer(_) => f.write_str("pointer"),
            Self::Handle(_) => f.write_str("handle"),
        }
    }
}
