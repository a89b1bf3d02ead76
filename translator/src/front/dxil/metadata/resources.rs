//! The resources that a module declares.

use rustc_hash::FxHashMap;

use super::node::Metadata;
use crate::arena::Span;
use crate::error::Result;
use crate::front::dxil::bitcode::{Bitcode, ConstantKind, TypeId, TypeKind, skim_metadata};
use crate::host::{self, HostResource};
use crate::shader::{AGS_REGISTER_SPACE, Registers, Shape};
use crate::{ResourceClass, ResourceKind, limits};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Declaration {
    pub registers: Registers,
    pub shape: Shape,
    has_counter: bool,
    /// A span of the metadata's text. It is empty in a blob that was stripped of its reflection.
    pub name: Span,
    /// The type of its variable, by which reflection finds its layout.
    pub ty: Option<TypeId>,
    /// Its accesses are NVAPI's intrinsics.
    pub is_nvapi: bool,
}

/// The three ways in which code names a declaration.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Key {
    Id(ResourceClass, u32),
    Register { class: ResourceClass, space: u32, first: u32 },
    Variable(u32),
}

#[derive(Debug, Default)]
pub(crate) struct Declarations {
    list: Vec<Declaration>,
    index: FxHashMap<Key, u32>,
}

impl Declarations {
    pub fn read(bitcode: &Bitcode) -> Result<Self> {
        let mut table = Self::default();
        let classes = Metadata::list(bitcode, &bitcode.metadata.named.resources).field(0);
        let count: usize = classes.fields().take(4).map(|list| list.fields().len()).sum();
        table.list.reserve(count);
        table.index.reserve(2 * count);
        for (class, list) in classes.fields().take(4).enumerate() {
            let class = ResourceClass::decode(class as u32)?;
            for node in list.fields() {
                let declaration = read_declaration(class, node)?;
                let Registers { space, first, .. } = declaration.registers;
                let at = table.list.len() as u32;
                table.index.insert(Key::Id(class, node.field(0).number()?), at);
                table.index.insert(Key::Register { class, space, first }, at);
                if let Some(ConstantKind::Variable(variable)) =
                    node.field(1).constant().map(|c| c.kind)
                {
                    table.index.insert(Key::Variable(variable), at);
                }
                table.list.push(declaration);
            }
        }
        Ok(table)
    }

    /// DXC moves the names to the reflection, whose metadata starts with the same declarations:
    /// those of each class, and then the list of them. If it does not, the names stay empty.
    pub fn recover_names(&mut self, bitcode: &mut Bitcode, reflection: &[u8]) {
        const FEWEST_FIELDS: usize = 8;
        if reflection.is_empty() || self.list.first().is_none_or(|first| first.name.len() > 0) {
            return;
        }
        let mut classes = self.list.chunk_by(|a, b| a.registers.class == b.registers.class);
        let (mut names, mut class, mut seen) =
            (Vec::with_capacity(self.list.len()), classes.next(), 0);
        let skimmed = skim_metadata(reflection, &mut bitcode.metadata.text, |fields, nodes| {
            if class.is_some_and(|class| class.len() == seen) {
                if fields.len() != seen || fields.last() != Some(&(nodes.len() as u64 - 1)) {
                    return true;
                }
                (class, seen) = (classes.next(), 0);
            } else if fields.len() >= FEWEST_FIELDS
                && let Some(&Some(name)) = nodes.get((fields[2] as usize).wrapping_sub(1))
            {
                names.push(name);
                seen += 1;
            }
            class.is_none()
        });
        let (Ok(()), None) = (skimmed, class) else { return };
        for (declaration, name) in self.list.iter_mut().zip(names) {
            if name.len() <= limits::NAME_BYTES.max {
                declaration.name = name;
            }
        }
    }

    pub fn len(&self) -> usize {
        self.list.len()
    }

    pub fn for_host(&self) -> Vec<HostResource> {
        let classes = self.list.chunk_by(|a, b| a.registers.class == b.registers.class);
        let numbered = classes.flat_map(|class| class.iter().zip(0..));
        let describe = |(it, index): (&Declaration, u32)| {
            let Registers { class, space, first, count } = it.registers;
            let declaration = Some(host::Declaration { index, space, first, count });
            let (kind, size, has_counter) = (it.shape.kind, it.shape.size, it.has_counter);
            HostResource { class, kind, declaration, size, has_counter }
        };
        let is_vendors = |it: &Declaration| it.is_nvapi || it.registers.space == AGS_REGISTER_SPACE;
        numbered.filter(|(it, _)| !is_vendors(it)).map(describe).collect()
    }

    fn find(&self, key: Key) -> Option<&Declaration> {
        self.index.get(&key).map(|&at| &self.list[at as usize])
    }

    pub fn by_id(&self, class: ResourceClass, id: u32) -> Option<&Declaration> {
        self.find(Key::Id(class, id))
    }

    pub fn by_register(
        &self,
        class: ResourceClass,
        space: u32,
        first: u32,
    ) -> Option<&Declaration> {
        self.find(Key::Register { class, space, first })
    }

    pub fn name<'a>(&self, bitcode: &'a Bitcode, registers: Registers) -> Option<&'a str> {
        let declaration = self.by_register(registers.class, registers.space, registers.first)?;
        let name = str::from_utf8(declaration.name.of(&bitcode.metadata.text)).ok()?;
        Some(name).filter(|name| !name.is_empty() && !name.contains('\0'))
    }

    /// In a library, a resource is a global variable.
    pub fn by_variable(&self, variable: u32) -> Option<&Declaration> {
        self.find(Key::Variable(variable))
    }
}

/// Decodes the two words of `%dx.types.ResourceProperties`.
pub(crate) fn shape_from_properties(basic: u32, detail: u32) -> Result<Shape> {
    let kind = ResourceKind::decode(basic & 0xff)?;
    let flag = |bit: u32| basic >> bit & 1 != 0;
    let class = match kind {
        ResourceKind::CBuffer => ResourceClass::Cbv,
        ResourceKind::Sampler => ResourceClass::Sampler,
        _ if flag(12) => ResourceClass::Uav,
        _ => ResourceClass::Srv,
    };
    Ok(Shape {
        rasterizer_ordered: flag(13),
        // The second is `reordercoherent`.
        globally_coherent: flag(14) || flag(16),
        ..Shape::new(class, kind, detail & 0xff, detail)?
    })
}

fn read_declaration(class: ResourceClass, node: Metadata) -> Result<Declaration> {
    const COMPONENT_TYPE_TAG: u32 = 0;
    const STRIDE_TAG: u32 = 1;
    const FEEDBACK_TYPE_TAG: u32 = 2;
    const REORDER_COHERENT_TAG: u32 = 4;
    let view = |tags: Metadata| {
        let tag = |tag| tags.tagged(tag).optional_number().unwrap_or(0);
        let kind = ResourceKind::decode(node.field(6).number()?)?;
        Shape::new(class, kind, tag(COMPONENT_TYPE_TAG), tag(STRIDE_TAG) | tag(FEEDBACK_TYPE_TAG))
    };
    let shape = match class {
        ResourceClass::Srv => view(node.field(8))?,
        ResourceClass::Uav => Shape {
            globally_coherent: node.field(7).number()? != 0
                || node.field(10).tagged(REORDER_COHERENT_TAG).bits() == Some(1),
            rasterizer_ordered: node.field(9).number()? != 0,
            ..view(node.field(10))?
        },
        ResourceClass::Cbv => Shape::new(class, ResourceKind::CBuffer, 0, node.field(6).number()?)?,
        ResourceClass::Sampler => Shape::new(class, ResourceKind::Sampler, 0, 0)?,
    };
    let (space, first, count) =
        (node.field(3).number()?, node.field(4).number()?, node.field(5).number()?);
    let registers = Registers {
        class,
        space,
        first,
        count: Some(count).filter(|&count| count != u32::MAX && count != 0),
    };
    let is_nvapi = class == ResourceClass::Uav && holds_nvapi_struct(node.field(1)).is_some();
    let (name, ty) = (node.field(2).text_span()?, node.field(1).declared_type());
    let has_counter = class == ResourceClass::Uav && node.field(8).optional_number() > Some(0);
    Ok(Declaration { registers, shape, has_counter, name, ty, is_nvapi })
}

fn holds_nvapi_struct(variable: Metadata) -> Option<()> {
    let types = &variable.bitcode.types;
    let magic = types.nvapi_struct?;
    let buffer = match types.kind(variable.declared_type()?) {
        TypeKind::Pointer { pointee, .. } => types.id(pointee.0.into()).ok()?,
        _ => variable.declared_type()?,
    };
    (types.member(buffer, 0).ok()?.ty == magic).then_some(())
}
