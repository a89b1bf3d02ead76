//! Numbers and vectors, and ids that know which they are.

pub(crate) type Id = u32;

/// Integers are unsigned, except where an image or an attribute has a signed format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Scalar {
    Bool,
    U16,
    U32,
    U64,
    I32,
    I64,
    F16,
    F32,
    F64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Ty {
    pub scalar: Scalar,
    /// 1 to 4.
    pub lanes: u8,
}

impl Ty {
    pub const BOOL: Self = Self::of(Scalar::Bool);
    pub const U16: Self = Self::of(Scalar::U16);
    pub const U32: Self = Self::of(Scalar::U32);
    pub const U64: Self = Self::of(Scalar::U64);
    pub const I32: Self = Self::of(Scalar::I32);
    pub const I64: Self = Self::of(Scalar::I64);
    pub const F16: Self = Self::of(Scalar::F16);
    pub const F32: Self = Self::of(Scalar::F32);
    pub const F64: Self = Self::of(Scalar::F64);

    const fn of(scalar: Scalar) -> Self {
        Self { scalar, lanes: 1 }
    }

    pub const fn times(self, lanes: usize) -> Self {
        Self { lanes: lanes as u8, ..self }
    }

    pub fn element(self) -> Self {
        self.times(1)
    }

    pub fn is_float(self) -> bool {
        matches!(self.scalar, Scalar::F16 | Scalar::F32 | Scalar::F64)
    }

    pub fn is_signed(self) -> bool {
        matches!(self.scalar, Scalar::I32 | Scalar::I64)
    }

    /// The width of one lane.
    pub fn bits(self) -> u32 {
        match self.scalar {
            Scalar::Bool => 1,
            Scalar::U16 | Scalar::F16 => 16,
            Scalar::U32 | Scalar::I32 | Scalar::F32 => 32,
            Scalar::U64 | Scalar::I64 | Scalar::F64 => 64,
        }
    }

    pub fn bytes(self) -> u32 {
        self.bits() / 8 * u32::from(self.lanes)
    }

    /// The unsigned integers of the same width.
    pub fn unsigned(self) -> Self {
        let scalar = match self.bits() {
            16 => Scalar::U16,
            64 => Scalar::U64,
            _ => Scalar::U32,
        };
        Self { scalar, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Val {
    pub id: Id,
    pub ty: Ty,
}

impl Val {
    /// The value of an instruction that has none.
    pub const NONE: Self = Self { id: 0, ty: Ty::U32 };
}
