//! The module level of LLVM 3.7 bitcode. Function bodies are only located; [`super::read`] reads them.

mod abbreviation;
mod attributes;
mod bits;
mod constants;
mod memo;
mod metadata;
mod stream;
mod text;
mod types;

pub(crate) use attributes::Attributes;
pub(crate) use bits::unrotate_sign;
pub(crate) use constants::{Constant, ConstantKind, Constants};
pub(crate) use metadata::{Metadata, Node};
pub(crate) use stream::{Block, Entry, Extent, FUNCTION_ID_WIDTH, Fields};
pub(crate) use types::{Member, TypeId, TypeKind, Types};

use std::borrow::Cow;

use crate::arena::Span;
use crate::error::{Result, ensure, invalid};
use crate::hint::Push;
use crate::limits;
use crate::reused::{Reused, reusable, reused};
use attributes::AttributeTables;

use stream::BlockInfo;
use text::Text;

pub(crate) mod block_id {
    pub const INFO: u32 = 0;
    pub const MODULE: u32 = 8;
    pub const ATTRIBUTE_LISTS: u32 = 9;
    pub const ATTRIBUTE_GROUPS: u32 = 10;
    pub const CONSTANTS: u32 = 11;
    pub const FUNCTION: u32 = 12;
    pub const SYMBOLS: u32 = 14;
    pub const METADATA: u32 = 15;
    pub const METADATA_ATTACHMENTS: u32 = 16;
    pub const TYPES: u32 = 17;
}

const TRIPLE: u32 = 2;
const DATA_LAYOUT: u32 = 3;
const VARIABLE: u32 = 7;
const FUNCTION: u32 = 8;

#[derive(Debug)]
pub(crate) struct GlobalVariable {
    /// The type of what it holds.
    pub ty: TypeId,
    pub groupshared: bool,
    /// A value number.
    pub initializer: Option<u64>,
}

/// What a call to a function means.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Linkage {
    Defined(Extent),
    /// `dx.op.*`
    Operation,
    /// Debug information and lifetime markers.
    Marker,
    /// Another library defines it.
    External,
}

#[derive(Debug)]
pub(crate) struct Function {
    pub result: TypeId,
    pub parameters: Span,
    pub linkage: Linkage,
    /// Whether other libraries can call it.
    pub exported: bool,
    pub attributes: Attributes,
    name: Span,
}

#[derive(Debug, Default)]
pub(crate) struct Bitcode {
    bytes: Vec<u8>,
    block_info: Cow<'static, BlockInfo>,
    names: Vec<u8>,
    pub types: Types,
    /// Indexed by value number.
    pub constants: Constants,
    pub variables: Vec<GlobalVariable>,
    pub functions: Vec<Function>,
    pub metadata: Metadata,
    /// The data layout gives `half` two bytes, not the four of minimum precision.
    pub packs_16_bit: bool,
}

reusable!(Bitcode { bytes, names, types, constants, variables, functions, metadata; block_info, packs_16_bit });

impl Bitcode {
    pub fn read(bitcode: &[u8]) -> Result<Reused<Self>> {
        limits::BITCODE_BYTES.check(bitcode.len())?;
        let mut module = reused!(Bitcode).long_lived();
        let mut bytes = std::mem::take(&mut module.bytes);
        bytes.reserve(bitcode.len() + bits::PADDING);
        bytes.extend_from_slice(bitcode);
        bytes.extend([0; bits::PADDING]);
        ModuleReader::new(&mut module).read(&bytes, bitcode.len())?;
        module.bytes = bytes;
        Ok(module)
    }

    pub fn open(&self, extent: Extent) -> Block<'_> {
        Block::open(&self.bytes, extent, &self.block_info)
    }

    pub fn name_of(&self, function: &Function) -> &[u8] {
        function.name.of(&self.names)
    }
}

/// [Skims](metadata::skim) a module's metadata, and decodes nothing else.
pub(crate) fn skim_metadata(
    bitcode: &[u8],
    text: &mut Vec<u8>,
    is_last: impl FnMut(&[u64], &[Option<Span>]) -> bool,
) -> Result<()> {
    let (no_info, fields) = (BlockInfo::default(), &mut Fields::default());
    let mut module = Block::open(bitcode, find_module(bitcode, bitcode.len(), fields)?, &no_info);
    loop {
        match module.next_rarely(fields, &[TRIPLE, DATA_LAYOUT, VARIABLE, FUNCTION])? {
            Entry::Block(extent) if extent.id == block_id::METADATA => {
                return metadata::skim(
                    Block::open(bitcode, extent, &no_info),
                    fields,
                    text,
                    is_last,
                );
            }
            Entry::End => return Ok(()),
            _ => {}
        }
    }
}

fn find_module(bytes: &[u8], length: usize, fields: &mut Fields) -> Result<Extent> {
    match Block::open(bytes, Extent::whole(length), &BlockInfo::default())
        .next_rarely(fields, &[])?
    {
        Entry::Block(extent) if extent.id == block_id::MODULE => Ok(extent),
        _ => Err(invalid!("the bitcode is not an LLVM 3.7 module")),
    }
}

struct ModuleReader<'a> {
    module: &'a mut Bitcode,
    attributes: AttributeTables,
    /// The functions that have a body, in the order of their bodies.
    defined: Vec<usize>,
    bodies_read: usize,
    has_types: bool,
}

impl<'a> ModuleReader<'a> {
    fn new(module: &'a mut Bitcode) -> Self {
        let (attributes, defined) = Default::default();
        Self { module, attributes, defined, bodies_read: 0, has_types: false }
    }

    fn read(mut self, bytes: &[u8], length: usize) -> Result<()> {
        let (no_info, fields) = (BlockInfo::default(), &mut Fields::default());
        let mut block = Block::open(bytes, find_module(bytes, length, fields)?, &no_info);
        loop {
            match block.next_rarely(fields, &[TRIPLE, DATA_LAYOUT])? {
                Entry::Record(code, fields) => self.record(code, fields)?,
                Entry::Text(DATA_LAYOUT, text) => self.module.packs_16_bit = packs_16_bit(text),
                Entry::Text(..) => {}
                Entry::Block(extent) => self.block(bytes, extent, fields)?,
                Entry::End => break,
            }
        }
        ensure!(self.bodies_read == self.defined.len(), "a function has no body");
        Ok(())
    }

    fn record(&mut self, code: u32, fields: &[u64]) -> Result<()> {
        const VERSION: u32 = 1;

        const ALIAS: u32 = 9;
        match (code, fields) {
            (VERSION, _) => ensure!(fields == [1], "the module's version is not LLVM 3.7's"),

            (VARIABLE, &[ty, flags, initializer, ..]) => self.variable(ty, flags, initializer)?,
            (FUNCTION, &[ty, _convention, is_declaration, linkage, attributes, ..]) => {
                self.function(ty, is_declaration == 0, linkage, attributes)?;
            }
            (VARIABLE | FUNCTION | ALIAS, _) => {
                return Err(invalid!("a global is malformed, or an alias"));
            }
            _ => {}
        }
        Ok(())
    }

    fn variable(&mut self, ty: u64, flags: u64, initializer: u64) -> Result<()> {
        let module = &mut *self.module;
        let ty = module.types.id(ty)?;
        let names_pointee = flags & 2 != 0;
        let (ty, groupshared) = match module.types.kind(ty) {
            _ if names_pointee => (ty, flags >> 2 == 3),
            TypeKind::Pointer { pointee, groupshared } => {
                (module.types.id(pointee.0.into())?, groupshared)
            }
            _ => return Err(invalid!("a global variable is not a pointer")),
        };
        let kind = ConstantKind::Variable(module.variables.len() as u32);
        module.constants.list.push(Constant { ty, kind });
        module.variables.push(GlobalVariable {
            ty,
            groupshared,
            initializer: initializer.checked_sub(1),
        });
        Ok(())
    }

    fn function(&mut self, ty: u64, has_body: bool, linkage: u64, attributes: u64) -> Result<()> {
        const INTERNAL: u64 = 3;
        const PRIVATE: u64 = 9;
        let module = &mut *self.module;
        let mut ty = module.types.id(ty)?;
        if let TypeKind::Pointer { pointee, .. } = module.types.kind(ty) {
            ty = module.types.id(pointee.0.into())?;
        }
        let TypeKind::Function { result, parameters } = module.types.kind(ty) else {
            return Err(invalid!("a function's type is not a function type"));
        };
        if has_body {
            self.defined.push(module.functions.len());
        }
        let kind = ConstantKind::Function(module.functions.len() as u32);
        module.constants.list.push_in_room(Constant { ty, kind });
        module.functions.push_in_room(Function {
            result,
            parameters,
            linkage: Linkage::External,
            exported: has_body && !matches!(linkage, INTERNAL | PRIVATE),
            attributes: self.attributes.list(attributes),
            name: Span::default(),
        });
        Ok(())
    }

    fn block(&mut self, bytes: &[u8], extent: Extent, fields: &mut Fields) -> Result<()> {
        let module = &mut *self.module;
        let block = Block::open(bytes, extent, &module.block_info);
        match extent.id {
            block_id::INFO => module.block_info = BlockInfo::read(bytes, extent, fields)?,
            block_id::ATTRIBUTE_GROUPS => self.attributes.read_groups(block, fields)?,
            block_id::ATTRIBUTE_LISTS => self.attributes.read_lists(block, fields)?,
            block_id::TYPES => {
                ensure!(!std::mem::replace(&mut self.has_types, true), "there are two type tables");
                module.types.read(block, fields)?;
                // Each kind of function has a type of its own.
                module.functions.reserve(module.types.len() / 2);
                module.constants.list.reserve(64 + 2 * module.types.len());
            }
            block_id::CONSTANTS => module.constants.read(block, &module.types, fields)?,
            block_id::METADATA => module.metadata.read(block, fields)?,
            block_id::SYMBOLS => self.name_functions(bytes, extent, fields)?,
            block_id::FUNCTION => {
                let index = self.defined.get(self.bodies_read);
                let index = *index.ok_or_else(|| invalid!("a body has no function"))?;
                module.functions[index].linkage = Linkage::Defined(extent);
                self.bodies_read += 1;
            }
            _ => {}
        }
        Ok(())
    }

    fn name_functions(&mut self, bytes: &[u8], extent: Extent, fields: &mut Fields) -> Result<()> {
        const VALUE: u32 = 1;
        let module = &mut *self.module;
        let mut block = Block::open(bytes, extent, &module.block_info);
        module.names.reserve(block.byte_count() * 4 / 3);
        loop {
            match block.next_rarely(fields, &[VALUE])? {
                Entry::Text(_, mut text) => {
                    let value = text.next().and_then(|at| module.constants.list.get(at as usize));
                    if let Some(ConstantKind::Function(index)) = value.map(|value| value.kind) {
                        module.functions[index as usize].set_name(text, &mut module.names);
                    }
                }
                Entry::End => return Ok(()),
                _ => {}
            }
        }
    }
}

/// Whether a data layout aligns `half` to 16 bits.
fn packs_16_bit(mut layout: Text) -> bool {
    let mut latest = 0_u32;
    layout.any(|field| {
        latest = latest << 8 | u32::from(field as u8);
        latest.to_be_bytes() == *b"f16:"
    }) && layout.next() == Some(b'1'.into())
}

impl Function {
    fn set_name(&mut self, name: Text, names: &mut Vec<u8>) {
        self.name = name.append_to(names);
        let name = self.name.of(names);
        if name.starts_with(b"dx.op.") {
            self.linkage = Linkage::Operation;
        } else if name.starts_with(b"llvm.dbg.") || name.starts_with(b"llvm.lifetime.") {
            self.linkage = Linkage::Marker;
        }
    }
}
