//! The memory of Direct3D's level.

use super::{Op, Program, StorageClass, Type, Value};
use crate::error::{Result, unsupported};
use crate::hint::usually;
use crate::limits;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Storage {
    Local,
    Static,
    Groupshared,
    TaskPayload,
    RayPayload,
    IncomingRayPayload,
    CallableData,
    IncomingCallableData,
    HitAttributes,
    /// A work graph's queue memory, which is a buffer and has no cells of its own.
    Records,
}

impl Storage {
    /// Whether all threads of a group see it.
    pub fn is_shared(self) -> bool {
        matches!(self, Self::Groupshared | Self::TaskPayload)
    }

    pub fn class(self) -> StorageClass {
        match self {
            Self::Local => StorageClass::Function,
            Self::Static | Self::Records => StorageClass::Private,
            Self::Groupshared => StorageClass::Workgroup,
            Self::TaskPayload => StorageClass::TaskPayloadWorkgroupEXT,
            Self::RayPayload => StorageClass::RayPayloadKHR,
            Self::IncomingRayPayload => StorageClass::IncomingRayPayloadKHR,
            Self::CallableData => StorageClass::CallableDataKHR,
            Self::IncomingCallableData => StorageClass::IncomingCallableDataKHR,
            Self::HitAttributes => StorageClass::HitAttributeKHR,
        }
    }
}

/// Memory of any type, as a flat array of cells. Pointer casts then need no code.
#[derive(Debug)]
pub(crate) struct Variable {
    pub storage: Storage,
    /// The variable's scalar type if it has only one, else 32-bit words.
    pub cell: Type,
    pub cell_count: u32,
    /// The bytes that a pointer's offset counts: a cell, or less if narrower scalars share cells.
    pub granule: u32,
    /// The bits of each cell. Empty means all zero.
    pub initializer: Option<Vec<u64>>,
    /// The SPIR-V variable, once it has been declared.
    pub global: Option<Value>,
}

impl Variable {
    pub fn words(storage: Storage, cell_count: u32) -> Self {
        Self { storage, cell: Type::I32, cell_count, granule: 4, initializer: None, global: None }
    }
}

impl Program {
    /// Gives a pointer to its start.
    pub fn add_variable(&mut self, variable: Variable) -> Result<Value> {
        limits::VARIABLES.check(self.variables.len() + 1)?;
        let id = self.variables.push(variable);
        Ok(self.constant(Type::pointer(id), 0))
    }

    /// What one of Direct3D's pointers points into.
    #[inline]
    pub fn variable_of(&self, pointer: Value) -> Option<&Variable> {
        self.ty(pointer).variable().map(|id| &self.variables[id])
    }

    /// The index of a pointer that is nothing more, as most into an array are.
    #[inline]
    pub fn plain_index(&self, pointer: Value) -> Option<Value> {
        let Op::Offset { stride } = self.op(pointer) else { return None };
        let [base, index] = [0, 1].map(|at| self.operand(pointer, at));
        let is_plain = self.variable_of(pointer)?.granule == stride
            && self.as_constant(base) == Some(0)
            && self.ty(index) == Type::I32;
        is_plain.then_some(index)
    }

    /// What a load, a store or an atomic moves.
    #[inline(always)]
    pub fn accessed_type(&self, access: Value) -> Type {
        self.ty(if self.op(access) == Op::Store { self.operand(access, 1) } else { access })
    }

    /// How far one step of an `Offset` moves a pointer or handle of this type.
    #[inline]
    pub fn stride_in_granules(&self, ty: Type, stride: u32) -> Result<u32> {
        let Some(variable) = ty.variable() else { return Ok(stride) };
        let granule = self.variables[variable].granule;
        if usually(stride == granule) {
            return Ok(1);
        } else if !stride.is_multiple_of(granule) {
            return Err(unsupported!("a pointer into the middle of a {granule}-byte scalar"));
        }
        Ok(stride / granule)
    }

    /// The type that holds a number in memory, or in a 32-bit component.
    #[inline]
    pub fn widened(&self, ty: Type) -> Type {
        ty.widened(self.native_16_bit)
    }
}
