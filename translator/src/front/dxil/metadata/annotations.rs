//! The names and offsets of struct members, which only reflection needs.

use rustc_hash::FxHashMap;

use super::node::Metadata;
use crate::error::Result;
use crate::front::dxil::bitcode::{Bitcode, TypeId, TypeKind};
use crate::{Field, limits};

mod tag {
    pub const STRUCTS: u32 = 0;
    pub const MATRIX: u32 = 2;
    pub const OFFSET: u32 = 3;
    pub const NAME: u32 = 6;
    pub const COMPONENT_TYPE: u32 = 7;
}

const ROW_MAJOR: u32 = 1;

/// DXIL's component types, from 1.
#[rustfmt::skip]
const SCALARS: [&str; 18] = [
    "bool", "int16_t", "uint16_t", "int", "uint", "int64_t", "uint64_t", "half", "float", "double",
    "snorm half", "unorm half", "snorm float", "unorm float", "snorm double", "unorm double",
    "int8_t4_packed", "uint8_t4_packed",
];

pub(crate) struct Annotations<'a> {
    bitcode: &'a Bitcode,
    /// For each struct, its size and then a node for each member.
    structs: FxHashMap<TypeId, Metadata<'a>>,
    field_count: usize,
}

impl<'a> Annotations<'a> {
    pub fn read(bitcode: &'a Bitcode) -> Self {
        let mut lists = Metadata::list(bitcode, &bitcode.metadata.named.type_annotations).fields();
        let list = lists.find(|list| list.field(0).optional_number() == Some(tag::STRUCTS));
        let structs = list.into_iter().flat_map(|list| {
            let pairs = (1..list.fields().len()).step_by(2);
            pairs.filter_map(move |at| Some((list.field(at).declared_type()?, list.field(at + 1))))
        });
        Self { bitcode, structs: structs.collect(), field_count: 0 }
    }

    /// The members of the constant buffer, or array of them, that a variable of this type is.
    pub fn fields(&mut self, mut variable: TypeId) -> Result<Vec<Field>> {
        let types = &self.bitcode.types;
        if let TypeKind::Pointer { pointee, .. } = types.kind(variable) {
            variable = types.id(pointee.0.into())?;
        }
        self.members(self.without_arrays(variable).0)
    }

    fn without_arrays(&self, mut ty: TypeId) -> (TypeId, Vec<u32>) {
        let mut dimensions = Vec::new();
        while let TypeKind::Array { element, length } = self.bitcode.types.kind(ty) {
            dimensions.push(length);
            ty = element;
        }
        (ty, dimensions)
    }

    fn members(&mut self, ty: TypeId) -> Result<Vec<Field>> {
        let (TypeKind::Struct(members), Some(&nodes)) =
            (self.bitcode.types.kind(ty), self.structs.get(&ty))
        else {
            return Ok(Vec::new());
        };
        let members = self.bitcode.types.members(members).iter().zip(nodes.fields().skip(1));
        members.map(|(member, node)| self.field(member.ty, node)).collect()
    }

    fn field(&mut self, ty: TypeId, node: Metadata) -> Result<Field> {
        let name = node.tagged(tag::NAME).text().unwrap_or_default();
        self.field_count += 1 + name.len() / 64;
        limits::REFLECTED_FIELDS.check(self.field_count)?;
        let ((element, mut dimensions), matrix) =
            (self.without_arrays(ty), node.tagged(tag::MATRIX));
        let lanes = match self.bitcode.types.kind(element) {
            TypeKind::Vector { length, .. } => Some(length),
            _ => None,
        };
        // A matrix is often lowered to an array of vectors.
        if !matrix.is_null() && lanes.is_some() {
            dimensions.pop();
        }
        let component = node.tagged(tag::COMPONENT_TYPE).optional_number().unwrap_or(0);
        let scalar = SCALARS.get((component as usize).wrapping_sub(1)).copied();
        Ok(Field {
            name: name.into(),
            offset: node.tagged(tag::OFFSET).optional_number().unwrap_or(0),
            scalar,
            rows: matrix.field(0).optional_number().unwrap_or(1),
            columns: matrix.field(1).optional_number().or(lanes).unwrap_or(1),
            is_row_major: matrix.field(2).optional_number() == Some(ROW_MAJOR),
            dimensions,
            fields: if scalar.is_none() { self.members(element)? } else { Vec::new() },
        })
    }
}
