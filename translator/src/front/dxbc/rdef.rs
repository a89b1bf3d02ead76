//! The `RDEF` part: the names of resources, and the layouts of constant buffers.
//!
//! No translation depends on it being whole, so what is damaged counts as stripped.

use std::ffi::CStr;

use crate::codec::Decoder;
use crate::error::Result;
use crate::shader::numbered;
use crate::{Field, ResourceClass, limits};

numbered! {
    /// `D3D_SHADER_INPUT_TYPE`
    pub(super) InputType {
        CBuffer = 0,
        TBuffer = 1,
        Texture = 2,
        Sampler = 3,
        RwTyped = 4,
        Structured = 5,
        RwStructured = 6,
        ByteAddress = 7,
        RwByteAddress = 8,
        Append = 9,
        Consume = 10,
        RwStructuredWithCounter = 11,
    }
}

numbered! {
    /// `D3D_SHADER_VARIABLE_CLASS`
    VariableClass {
        Scalar = 0,
        Vector = 1,
        MatrixRows = 2,
        MatrixColumns = 3,
        Object = 4,
        Struct = 5,
    }
}

/// By `D3D_SHADER_VARIABLE_TYPE`. A minimum precision takes 32 bits in a buffer.
fn scalar_name(variable_type: u32) -> Option<&'static str> {
    Some(match variable_type {
        1 => "bool",
        2 | 55 | 56 => "int",
        3 | 52..=54 => "float",
        19 | 57 => "uint",
        39 => "double",
        _ => return None,
    })
}

const BUFFER_BYTES: u32 = 24;
const MEMBER_BYTES: u32 = 12;

/// A resource, or an array of them.
#[derive(Clone, Copy)]
pub(super) struct Binding<'a> {
    pub name: &'a str,
    /// Where [`Rdef::text`] finds the name again.
    pub name_offset: u32,
    pub input_type: InputType,
    pub space: u32,
    pub register: u32,
}

impl Binding<'_> {
    pub fn class(self) -> ResourceClass {
        use InputType::*;
        match self.input_type {
            CBuffer => ResourceClass::Cbv,
            Sampler => ResourceClass::Sampler,
            TBuffer | Texture | Structured | ByteAddress => ResourceClass::Srv,
            RwTyped | RwStructured | RwByteAddress | Append | Consume | RwStructuredWithCounter => {
                ResourceClass::Uav
            }
        }
    }
}

/// The layout of a constant buffer, or of a structured buffer's element.
#[derive(Clone, Copy, Debug)]
pub(super) struct Layout {
    pub size: u32,
    variables: Table,
}

#[derive(Clone, Copy, Debug, Default)]
struct Table {
    count: u32,
    offset: u32,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Rdef<'a> {
    bytes: &'a [u8],
    buffers: Table,
    bindings: Table,
    /// Major and minor. Records grew with Shader Model 5.0 and 5.1.
    version: [u8; 2],
}

impl<'a> Rdef<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        let header = Decoder::new(bytes).words().unwrap_or_default();
        let [buffer_count, buffers, binding_count, bindings, version] = header;
        Self {
            bytes,
            buffers: Table { count: buffer_count, offset: buffers },
            bindings: Table { count: binding_count, offset: bindings },
            version: [(version >> 8) as u8, version as u8],
        }
    }

    fn words<const N: usize>(self, offset: u32) -> Option<[u32; N]> {
        Decoder::new(self.bytes.get(offset as usize..)?).words()
    }

    pub fn text(self, offset: u32) -> Option<&'a str> {
        let rest = self.bytes.get(offset as usize..)?;
        let rest = &rest[..rest.len().min(limits::NAME_BYTES.max)];
        CStr::from_bytes_until_nul(rest).ok()?.to_str().ok()
    }

    fn records(self, table: Table, size: u32) -> impl Iterator<Item = Decoder<'a>> {
        let rest = self.bytes.get(table.offset as usize..).unwrap_or_default();
        rest.chunks_exact(size as usize).take(table.count as usize).map(Decoder::new)
    }

    pub fn bindings(self) -> impl Iterator<Item = Binding<'a>> {
        let size = if self.version >= [5, 1] { 40 } else { 32 };
        self.records(self.bindings, size).take(limits::RESOURCES.max).filter_map(move |mut it| {
            let [name, input_type, _, _, _, register, _, _] = it.words()?;
            let [space] = it.words().unwrap_or_default();
            let input_type = InputType::decode(input_type).ok()?;
            Some(Binding { name: self.text(name)?, name_offset: name, input_type, space, register })
        })
    }

    /// Each with the name of its binding.
    pub fn layouts(self) -> impl Iterator<Item = (&'a str, Layout)> {
        let records = self.records(self.buffers, BUFFER_BYTES).take(limits::RESOURCES.max);
        records.filter_map(move |mut record| {
            let [name, count, offset, size] = record.words()?;
            Some((self.text(name)?, Layout { size, variables: Table { count, offset } }))
        })
    }

    fn variables(self, layout: Layout) -> impl Iterator<Item = [u32; 5]> {
        let size = if self.version >= [5, 0] { 40 } else { 24 };
        self.records(layout.variables, size).filter_map(|mut record| record.words())
    }

    /// The name of a structured buffer's struct. Shader Model 4 keeps none.
    pub fn element_type(self, layout: Layout) -> Option<&'a str> {
        let [.., ty] = self.variables(layout).next().filter(|_| self.version >= [5, 0])?;
        self.words::<9>(ty).and_then(|[.., name]| self.text(name))
    }

    /// `count` has the fields of the entry point so far.
    pub fn fields(self, layout: Layout, count: &mut usize) -> Result<Vec<Field>> {
        let variables = self.variables(layout).map(|[name, offset, _, _, ty]| [name, ty, offset]);
        self.members(&mut { variables }, 0, count)
    }

    fn members(
        self,
        members: &mut dyn Iterator<Item = [u32; 3]>,
        depth: usize,
        count: &mut usize,
    ) -> Result<Vec<Field>> {
        limits::TYPE_DEPTH.check(depth)?;
        let mut fields = Vec::new();
        for [name, ty, offset] in members {
            let name = self.text(name).unwrap_or_default();
            *count += 1 + name.len() / 64;
            limits::REFLECTED_FIELDS.check(*count)?;
            let Some([kind, size, counts, first_member]) = self.words(ty) else { continue };
            let [[class, scalar], [rows, columns], [length, member_count]] =
                [kind, size, counts].map(|word| [word & 0xffff, word >> 16]);
            let (class, scalar) = (VariableClass::decode(class).ok(), scalar_name(scalar));
            let table = Table { count: member_count, offset: first_member };
            let mut members = self.records(table, MEMBER_BYTES).filter_map(|mut it| it.words());
            fields.push(Field {
                name: name.into(),
                offset,
                scalar,
                rows: scalar.map_or(1, |_| rows),
                columns: scalar.map_or(1, |_| columns),
                is_row_major: class == Some(VariableClass::MatrixRows),
                dimensions: (length > 0).then_some(length).into_iter().collect(),
                fields: self.members(&mut members, depth + 1, count)?,
            });
        }
        Ok(fields)
    }
}
