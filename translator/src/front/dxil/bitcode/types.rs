//! A module's type table, and how each type lies in memory.

use super::stream::{Block, Entry, Fields};
use crate::arena::{Map, Span, keys};
use crate::error::{Result, ensure, invalid, unsupported};
use crate::hint::Push;
use crate::ir::Type;
use crate::limits;
use crate::reused::reusable;

keys! {
    /// An index into the type table.
    TypeId(u32);
}

const GROUPSHARED_ADDRESS_SPACE: u64 = 3;
/// LLVM needs a few bits over 64 for a loop, and 128 for a product.
const MAX_INTEGER_BITS: u64 = 1024;

#[derive(Clone, Copy, Debug)]
pub(crate) enum TypeKind {
    /// Void, a number or `%dx.types.Handle`.
    Scalar(Type),
    /// One of more than 64 bits. Its scalars are 32-bit limbs.
    WideInteger {
        bits: u32,
    },
    Pointer {
        pointee: TypeId,
        groupshared: bool,
    },
    Array {
        element: TypeId,
        length: u32,
    },
    Vector {
        element: TypeId,
        length: u32,
    },
    /// The span is of [`Types::members`].
    Struct(Span),
    Function {
        result: TypeId,
        parameters: Span,
    },
    /// Labels, metadata and opaque structs: no value has such a type.
    Other,
}

/// Sizes and counts saturate: whoever uses one checks it against a limit.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Layout {
    pub size: u32,
    alignment: u32,
    /// How many scalars a value of this type splits into.
    pub scalars: u32,
    /// Their type, if they all have the same.
    pub uniform: Option<Type>,
    /// The size of the smallest of them.
    pub smallest: u32,
    /// A struct whose members are all scalars.
    pub is_flat: bool,
    depth: u32,
}

/// A struct's field or a function's parameter.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Member {
    pub ty: TypeId,
    pub offset: u32,
    /// How many scalars come before it.
    pub first_scalar: u32,
    /// Its type in the IR, or void if it is not a scalar.
    pub scalar: Type,
}

#[derive(Debug, Default)]
pub(crate) struct Types {
    kinds: Map<TypeId, TypeKind>,
    layouts: Map<TypeId, Layout>,
    members: Vec<Member>,
    /// NVAPI's intrinsics hide in accesses to a buffer of this struct.
    pub nvapi_struct: Option<TypeId>,
}

reusable!(Types { kinds, layouts, members; nvapi_struct });

impl Types {
    pub fn read(&mut self, mut block: Block, fields: &mut Fields) -> Result<()> {
        const ENTRY_COUNT: u32 = 1;
        const STRUCT_NAME: u32 = 19;
        let mut is_handle = false;
        loop {
            match block.next_rarely(fields, &[STRUCT_NAME])? {
                Entry::Record(ENTRY_COUNT, fields) => {
                    let count = fields.first().map_or(0, |&count| count.min(1024) as usize);
                    self.kinds.reserve(count);
                    self.members.reserve(3 * count);
                }
                Entry::Text(_, name) if name.is("struct.NvShaderExtnStruct") => {
                    self.nvapi_struct = Some(self.kinds.next_key());
                }
                Entry::Text(_, name) => is_handle = name.is("dx.types.Handle"),
                Entry::Record(..) if std::mem::take(&mut is_handle) => {
                    self.kinds.push(TypeKind::Scalar(Type::HANDLE));
                }
                Entry::Record(code, fields) => {
                    let kind = self.decode(code, fields)?;
                    self.kinds.push(kind);
                }
                Entry::Block(_) => {}
                Entry::End => return Ok(()),
            }
        }
    }

    pub fn len(&self) -> usize {
        self.kinds.len()
    }

    /// Only a pointer may name a later type, so no type contains itself.
    fn decode(&mut self, code: u32, fields: &[u64]) -> Result<TypeKind> {
        let length = |length: u64| u32::try_from(length).unwrap_or(u32::MAX);
        Ok(match (code, fields) {
            (2, _) => TypeKind::Scalar(Type::VOID),
            (3, _) => TypeKind::Scalar(Type::F32),
            (4, _) => TypeKind::Scalar(Type::F64),
            (10, _) => TypeKind::Scalar(Type::F16),
            (5 | 6 | 16, _) => TypeKind::Other,
            (7, [1]) => TypeKind::Scalar(Type::BOOL),
            (7, &[width @ 2..=64]) => TypeKind::Scalar(Type::int(width as u8)),
            (7, &[width @ 65..=MAX_INTEGER_BITS]) => TypeKind::WideInteger { bits: width as u32 },
            (7, [width]) => return Err(unsupported!("an integer of {width} bits")),
            (8, [pointee, space @ ..]) => TypeKind::Pointer {
                pointee: TypeId(length(*pointee)),
                groupshared: space == [GROUPSHARED_ADDRESS_SPACE],
            },
            (11, &[count, element]) => {
                TypeKind::Array { element: self.id(element)?, length: length(count) }
            }
            (12, &[count @ 1..=1024, element]) => {
                let element = self.id(element)?;
                let is_number =
                    matches!(self.kind(element), TypeKind::Scalar(ty) if ty.is_number());
                ensure!(is_number, "a vector's elements are not numbers");
                TypeKind::Vector { element, length: length(count) }
            }
            (18 | 20, [_packed, members @ ..]) => TypeKind::Struct(self.push_members(members)?),
            (21, [_variadic, result, parameters @ ..]) => TypeKind::Function {
                result: self.id(*result)?,
                parameters: self.push_members(parameters)?,
            },
            _ => return Err(invalid!("type record {code} is malformed or not allowed")),
        })
    }

    fn push_members(&mut self, ids: &[u64]) -> Result<Span> {
        let start = self.members.len();
        for &id in ids {
            let ty = self.id(id)?;
            let scalar =
                if let TypeKind::Scalar(scalar) = self.kind(ty) { scalar } else { Type::VOID };
            self.members.push_in_room(Member { ty, offset: 0, first_scalar: 0, scalar });
        }
        Ok(Span::new(start, self.members.len()))
    }

    /// Runs once the module has said whether 16-bit types take two bytes or four.
    pub fn lay_out(&mut self, native_16_bit: bool) -> Result<()> {
        self.layouts.reserve(self.kinds.len());
        for id in self.kinds.keys() {
            let scalar = |ty: Type| {
                let size = ty.size(native_16_bit);
                Layout {
                    size,
                    alignment: size,
                    scalars: 1,
                    uniform: Some(ty),
                    smallest: size,
                    ..Layout::default()
                }
            };
            let layout = match self.kinds[id] {
                TypeKind::Scalar(Type::VOID) | TypeKind::Function { .. } | TypeKind::Other => {
                    Layout { alignment: 1, ..Layout::default() }
                }
                TypeKind::Scalar(ty) => scalar(ty),
                TypeKind::WideInteger { bits } => Layout {
                    size: bits.div_ceil(64) * 8,
                    alignment: 8,
                    scalars: bits.div_ceil(32),
                    smallest: 4,
                    ..Layout::default()
                },
                TypeKind::Pointer { .. } => scalar(Type::POINTER),
                TypeKind::Array { element, length } | TypeKind::Vector { element, length } => {
                    let element = self.layouts[element];
                    Layout {
                        size: element.size.saturating_mul(length),
                        scalars: element.scalars.saturating_mul(length),
                        depth: element.depth + 1,
                        is_flat: false,
                        ..element
                    }
                }
                TypeKind::Struct(members) => self.lay_out_struct(members),
            };
            limits::TYPE_DEPTH.check(layout.depth as usize)?;
            self.layouts.push(layout);
        }
        Ok(())
    }

    fn lay_out_struct(&mut self, members: Span) -> Layout {
        let align = |size: u32, to: u32| size.checked_next_multiple_of(to).unwrap_or(u32::MAX);
        let is_flat = members.len() <= limits::VALUE_SCALARS.max;
        let mut whole = Layout { alignment: 1, is_flat, ..Layout::default() };
        for member in &mut self.members[members.range()] {
            let part = self.layouts[member.ty];
            member.offset = align(whole.size, part.alignment);
            member.first_scalar = whole.scalars;
            if whole.scalars == 0 {
                (whole.uniform, whole.smallest) = (part.uniform, part.smallest);
            } else if part.scalars > 0 {
                whole.uniform = whole.uniform.filter(|&ty| part.uniform == Some(ty));
                whole.smallest = whole.smallest.min(part.smallest);
            }
            whole.size = member.offset.saturating_add(part.size);
            whole.scalars = whole.scalars.saturating_add(part.scalars);
            whole.alignment = whole.alignment.max(part.alignment);
            whole.depth = whole.depth.max(part.depth + 1);
            whole.is_flat &= member.scalar != Type::VOID;
        }
        Layout { size: align(whole.size, whole.alignment), ..whole }
    }

    /// Checks a type number from a record.
    #[inline]
    pub fn id(&self, number: u64) -> Result<TypeId> {
        ensure!(number < self.kinds.len() as u64, "type {number} is not defined");
        Ok(TypeId(number as u32))
    }

    #[inline]
    pub fn kind(&self, id: TypeId) -> TypeKind {
        self.kinds[id]
    }

    #[inline]
    pub fn layout(&self, id: TypeId) -> &Layout {
        &self.layouts[id]
    }

    #[inline]
    pub fn members(&self, span: Span) -> &[Member] {
        span.of(&self.members)
    }

    /// The field or element at a constant index.
    pub fn member(&self, id: TypeId, index: u64) -> Result<Member> {
        let member = match self.kind(id) {
            TypeKind::Struct(members) => self.members(members).get(index as usize).copied(),
            TypeKind::Array { element, length } | TypeKind::Vector { element, length } => {
                let layout = self.layout(element);
                (index < length.into()).then(|| Member {
                    ty: element,
                    offset: layout.size.saturating_mul(index as u32),
                    first_scalar: layout.scalars.saturating_mul(index as u32),
                    scalar: Type::VOID,
                })
            }
            _ => None,
        };
        member.ok_or_else(|| invalid!("a type has no member {index}"))
    }

    /// Replaces `list` with the types of the scalars that a type splits into.
    #[inline]
    pub fn list_scalars(&self, id: TypeId, list: &mut Vec<Type>) -> Result<()> {
        let count = self.layout(id).scalars;
        list.clear();
        match self.kind(id) {
            TypeKind::Scalar(Type::VOID) => {}
            TypeKind::Scalar(ty) => list.push(ty),
            TypeKind::Struct(members) if self.layout(id).is_flat => {
                list.extend(self.members(members).iter().map(|member| member.scalar))
            }
            _ => {
                limits::VALUE_SCALARS.check(count as usize)?;
                list.extend((0..count).map(|index| self.scalar(id, index).0));
            }
        }
        Ok(())
    }

    /// The type and byte offset of one of the scalars that a type splits into.
    /// The index must be below [`Layout::scalars`].
    #[inline(always)]
    pub fn scalar(&self, id: TypeId, index: u32) -> (Type, u32) {
        let layout = self.layout(id);
        if let Some(ty) = layout.uniform {
            return (ty, index.saturating_mul(layout.smallest));
        }
        self.nested_scalar(id, index)
    }

    #[inline(never)]
    fn nested_scalar(&self, mut id: TypeId, mut index: u32) -> (Type, u32) {
        let mut offset = 0_u32;
        loop {
            let layout = self.layout(id);
            if let Some(ty) = layout.uniform {
                return (ty, offset.saturating_add(index.saturating_mul(layout.smallest)));
            }
            let (member, member_offset, before) = match self.kind(id) {
                TypeKind::Struct(members) => {
                    let members = self.members(members);
                    let member = members[members.partition_point(|m| m.first_scalar <= index) - 1];
                    (member.ty, member.offset, member.first_scalar)
                }
                TypeKind::Array { element, .. } => {
                    let Layout { size, scalars, .. } = *self.layout(element);
                    (element, size.saturating_mul(index / scalars), index - index % scalars)
                }
                TypeKind::WideInteger { .. } => {
                    return (Type::I32, offset.saturating_add(4 * index));
                }
                _ => return (Type::VOID, offset),
            };
            (id, index, offset) = (member, index - before, offset.saturating_add(member_offset));
        }
    }
}
