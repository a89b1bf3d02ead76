//! The types of values.

use std::hint::select_unpredictable;

use super::{ResourceId, StorageClass, VariableId};
use crate::hint::{rarely, usually};

/// One word, so that types compare at once. From the top: the storage class of a SPIR-V pointer to
/// the rest; a kind; and a width and lanes, or an id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Type(u32);

const WIDTH: u32 = 0xff;
const LANES_SHIFT: u32 = 8;
/// The lanes, less one.
const LANES: u32 = 3 << LANES_SHIFT;
const ID: u32 = (1 << 20) - 1;

const INTEGER: u32 = 1 << 20;
const FLOAT: u32 = 2 << 20;
/// Only where an image or an attribute has a signed format.
const SIGNED: u32 = 3 << 20;
const POINTER: u32 = 4 << 20;
const HANDLE: u32 = 5 << 20;
const COMPOSITE: u32 = 6 << 20;
const LABEL: u32 = 7 << 20;
const LITERAL: u32 = 8 << 20;
/// With the storage class, so that a SPIR-V pointer is of none of those kinds.
const KIND: u32 = !ID;

/// One past an index into [`CLASSES`].
const CLASS_SHIFT: u32 = 24;

pub(super) const CLASSES: [StorageClass; 20] = {
    use StorageClass::*;
    [
        UniformConstant,
        Input,
        Uniform,
        Output,
        Workgroup,
        Private,
        Function,
        PushConstant,
        Image,
        StorageBuffer,
        PhysicalStorageBuffer,
        TaskPayloadWorkgroupEXT,
        RayPayloadKHR,
        IncomingRayPayloadKHR,
        CallableDataKHR,
        IncomingCallableDataKHR,
        HitAttributeKHR,
        ShaderRecordBufferKHR,
        HitObjectAttributeEXT,
        HitObjectAttributeNV,
    ]
};

impl Type {
    pub const VOID: Self = Self(0);
    pub const BOOL: Self = Self::int(1);
    pub const I8: Self = Self::int(8);
    pub const I16: Self = Self::int(16);
    pub const I32: Self = Self::int(32);
    pub const I64: Self = Self::int(64);
    pub const S32: Self = Self(SIGNED | 32);
    pub const S64: Self = Self(SIGNED | 64);
    pub const F16: Self = Self(FLOAT | 16);
    pub const F32: Self = Self(FLOAT | 32);
    pub const F64: Self = Self(FLOAT | 64);
    /// One of Direct3D's pointers whose variable is not known yet, or a hit object.
    pub const POINTER: Self = Self(POINTER);
    /// A handle whose resource is not known yet.
    pub const HANDLE: Self = Self(HANDLE);
    pub const LABEL: Self = Self(LABEL);
    /// A word that SPIR-V takes as it is, in place of an id.
    pub const LITERAL: Self = Self(LITERAL);

    /// 1 to 64 bits, without a sign.
    pub const fn int(bits: u8) -> Self {
        Self(INTEGER | bits as u32)
    }

    /// 16, 32 or 64 bits.
    pub const fn float(bits: u8) -> Self {
        Self(FLOAT | bits as u32)
    }

    /// One of Direct3D's pointers: at run time, an offset into this variable.
    pub fn pointer(variable: VariableId) -> Self {
        Self(POINTER | (u32::from(variable.0) + 1))
    }

    /// At run time, a register number or heap index within this resource.
    pub fn handle(resource: ResourceId) -> Self {
        Self(HANDLE | (u32::from(resource.0) + 1))
    }

    pub(super) fn from_composite_index(index: usize) -> Self {
        Self(COMPOSITE | index as u32)
    }

    #[inline]
    pub fn composite_index(self) -> Option<usize> {
        (self.0 & KIND == COMPOSITE).then_some((self.0 & ID) as usize)
    }

    /// A SPIR-V pointer to this type.
    #[inline]
    pub fn pointer_in(self, class: StorageClass) -> Self {
        let position = CLASSES.iter().position(|&it| it == class);
        debug_assert!(position.is_some(), "{class:?} is not listed");
        Self(self.0 | position.map_or(0, |at| at as u32 + 1) << CLASS_SHIFT)
    }

    /// A pointer to this type, in the storage class of another pointer.
    #[inline]
    pub fn pointer_like(self, other: Self) -> Self {
        Self(self.0 | other.0 >> CLASS_SHIFT << CLASS_SHIFT)
    }

    /// That of a SPIR-V pointer.
    #[inline]
    pub fn storage_class(self) -> Option<StorageClass> {
        CLASSES.get(((self.0 >> CLASS_SHIFT) as usize).wrapping_sub(1)).copied()
    }

    /// What a SPIR-V pointer points to. Any other type stays as it is.
    #[inline]
    pub fn pointee(self) -> Self {
        Self(self.0 & ((1 << CLASS_SHIFT) - 1))
    }

    /// A vector of one to four of this number. One is a scalar.
    pub const fn times(self, lanes: usize) -> Self {
        Self(self.0 & !LANES | (lanes as u32 - 1) << LANES_SHIFT)
    }

    #[inline]
    pub fn lanes(self) -> usize {
        if self.is_number() { ((self.0 & LANES) >> LANES_SHIFT) as usize + 1 } else { 1 }
    }

    /// The type of one lane of a number.
    #[inline]
    pub fn element(self) -> Self {
        self.times(1)
    }

    /// A scalar or a vector.
    #[inline]
    pub fn is_number(self) -> bool {
        (INTEGER..POINTER).contains(&self.0)
    }

    /// A bool is one too.
    #[inline]
    pub fn is_integer(self) -> bool {
        matches!(self.0 & KIND, INTEGER | SIGNED)
    }

    #[inline]
    pub fn is_signed(self) -> bool {
        self.0 & KIND == SIGNED
    }

    #[inline]
    pub fn is_float(self) -> bool {
        self.0 & KIND == FLOAT
    }

    /// One of Direct3D's pointers or handles.
    #[inline]
    pub fn is_reference(self) -> bool {
        (POINTER..COMPOSITE).contains(&self.0)
    }

    /// A 32-bit number, a composite or a SPIR-V pointer.
    #[inline(always)]
    pub(super) fn is_ordinary(self) -> bool {
        (self.0 >= COMPOSITE) | (self.0 & WIDTH == 32) & (self.0 < POINTER)
    }

    /// A number that is neither a bool nor of 32 bits.
    #[inline(always)]
    pub fn has_rare_width(self) -> bool {
        // A set of widths, where 64 is bit 0, so that this is one branch.
        rarely(u64::from(self.is_number()) << (self.0 % 64) & !(1 << 1 | 1 << 32) != 0)
    }

    /// A number that Vulkan lacks, or that is of minimum precision. It is held in a wider one.
    #[inline(always)]
    pub fn is_narrow(self, native_16_bit: bool) -> bool {
        let width = self.0 & WIDTH;
        self.has_rare_width() && width != 64 && (width != 16 || !native_16_bit)
    }

    /// The number that holds a narrow one. Any other type stays as it is.
    #[inline]
    pub fn widened(self, native_16_bit: bool) -> Self {
        match self.is_narrow(native_16_bit) {
            true => Self(self.0 & !WIDTH | if self.bits() > 32 { 64 } else { 32 }),
            false => self,
        }
    }

    fn origin(self, kind: u32) -> Option<u16> {
        let id = self.0.wrapping_sub(kind | 1);
        (id < u16::MAX.into()).then_some(id as u16)
    }

    /// What one of Direct3D's pointers points into, if that is known.
    #[inline]
    pub fn variable(self) -> Option<VariableId> {
        self.origin(POINTER).map(VariableId)
    }

    /// What a handle is of, if that is known.
    #[inline]
    pub fn resource(self) -> Option<ResourceId> {
        self.origin(HANDLE).map(ResourceId)
    }

    /// The type without what a pointer or handle refers to.
    #[inline]
    pub fn erased(self) -> Self {
        Self(self.0 & select_unpredictable(self.is_reference(), KIND, u32::MAX))
    }

    /// Whether it is the other type, once [erased](Self::erased). No branch depends on either.
    #[inline(always)]
    pub fn is_like(self, erased: Self) -> bool {
        (self == erased) | (Self(self.0 & KIND) == erased) & self.is_reference()
    }

    /// The width of one lane. Whatever is not a number counts as a word.
    #[inline]
    pub fn bits(self) -> u32 {
        if self.is_number() { self.0 & WIDTH } else { 32 }
    }

    pub fn bytes(self) -> u32 {
        self.bits() / 8 * self.lanes() as u32
    }

    /// The integers of the same width and lanes.
    pub fn as_integer(self) -> Self {
        Self(self.0 & ID | INTEGER)
    }

    /// A number below 64 that differs for the commonest types.
    #[inline(always)]
    pub fn short_hash(self) -> usize {
        (self.0.wrapping_mul(0x9e37_79b1) >> 26) as usize
    }

    /// All ones, in this type's width.
    #[inline]
    pub fn mask(self) -> u64 {
        u64::MAX >> (64 - self.bits())
    }

    /// Reads bits of this width as a signed number.
    pub fn sign_extend(self, bits: u64) -> i64 {
        let unused = 64 - self.bits();
        (bits << unused) as i64 >> unused
    }

    /// The bytes that a scalar takes in memory. Minimum-precision types take as many as full ones.
    pub fn size(self, native_16_bit: bool) -> u32 {
        match self.bits() {
            bits if usually(bits == 32) => 4,
            8 => 1,
            16 if native_16_bit => 2,
            ..=32 => 4,
            _ => 8,
        }
    }

    /// The bits of a constant in its [widened](Self::widened) type.
    ///
    /// Narrow integers are sign-extended because DXC writes `x - 1` as `x + -1`.
    pub fn widened_bits(self, bits: u64, native_16_bit: bool) -> u64 {
        match self.is_narrow(native_16_bit) {
            true if self.is_float() => widen_half(bits as u32).into(),
            true => self.sign_extend(bits) as u64 & self.widened(native_16_bit).mask(),
            false => bits,
        }
    }

    /// The bits of a constant in its [`size`](Self::size).
    pub fn stored_bits(self, bits: u64, native_16_bit: bool) -> u64 {
        self.widened_bits(bits, native_16_bit)
            & Self::int(8 * self.size(native_16_bit) as u8).mask()
    }
}

/// The bits of the float that equals a half.
pub(crate) fn widen_half(half: u32) -> u32 {
    let (sign, magnitude) = (half >> 15 << 31, half & 0x7fff);
    sign | match magnitude {
        0x7c00.. => 0x7f80_0000 | magnitude << 13,
        0x0400.. => (magnitude << 13) + ((127 - 15) << 23),
        _ => (magnitude as f32 / (1 << 24) as f32).to_bits(),
    }
}

impl std::fmt::Display for Type {
    /// For messages. The text form spells out what a composite or a reference is.
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let letter = match self.0 & KIND {
            INTEGER => 'i',
            SIGNED => 's',
            FLOAT => 'f',
            0 => return f.write_str("void"),
            HANDLE => return f.write_str("handle"),
            COMPOSITE => return f.write_str("composite"),
            LABEL => return f.write_str("label"),
            LITERAL => return f.write_str("literal"),
            _ => return f.write_str("pointer"),
        };
        write!(f, "{letter}{}", self.bits())?;
        if self.lanes() > 1 { write!(f, "x{}", self.lanes()) } else { Ok(()) }
    }
}
