//! Reflection: what the emitter has used and declared.

use rustc_hash::FxHashMap;

use super::Emitter;
use super::descriptors::Handle;
use super::interface::Signature;
use crate::dxil::{Annotations, ComponentType, Range, Registers};
use crate::error::Result;
use crate::{Reflection, RegisterRange, ResourceKind, SignatureElement, UsedResource};

/// By range, kind and size. Only reflection keeps them.
pub(super) type Uses =
    Option<FxHashMap<(Range, crate::ResourceClass, ResourceKind, u32), UsedResource>>;

impl Emitter<'_> {
    #[inline]
    pub fn note_use(&mut self, handle: Handle, update: impl FnOnce(&mut UsedResource)) {
        let (Some(uses), Handle { range, shape, source, .. }) = (&mut self.uses, handle) else {
            return;
        };
        let registers = match range {
            Range::Registers(Registers { space, first, count, .. }) => {
                Some(RegisterRange { space, first, count })
            }
            _ => None,
        };
        let (class, kind, size) = (shape.class, shape.kind, shape.size);
        update(uses.entry((range, class, kind, size)).or_insert_with(|| {
            let (name, descriptor, counter, fields) = Default::default();
            UsedResource { name, class, kind, registers, size, source, descriptor, counter, fields }
        }));
    }

    pub fn reflect(mut self, required_subgroup_size: Option<u32>) -> Result<Reflection> {
        let mut descriptors: Vec<_> =
            self.descriptors.declared.iter().filter_map(|view| view.binding).collect();
        descriptors.sort_by_key(|it| (it.slot.set, it.slot.binding, it.descriptor_type));
        descriptors.dedup();
        let (entry, warnings) = (self.shader.entry, self.warnings.clone());
        Ok(Reflection {
            entry_point: entry.name.into(),
            stage: entry.stage,
            thread_group: entry.threads,
            wave_size: entry.wave_size,
            required_subgroup_size,
            node: entry.node.clone(),
            resources: self.used_resources()?,
            descriptors,
            push_constants: self.root_blocks.push_constants.take().map(|block| block.bytes),
            shader_record: self.root_blocks.shader_record.take().map(|block| block.bytes),
            inputs: self.signature(Signature::Input),
            outputs: self.signature(Signature::Output),
            patch_constants: self.signature(Signature::PatchConstant),
            features: self.facts.finish().1,
            warnings,
        })
    }

    fn used_resources(&mut self) -> Result<Vec<UsedResource>> {
        let modules = self.shader.modules;
        let mut annotations: Vec<Option<Annotations>> = modules.iter().map(|_| None).collect();
        let mut resources = Vec::new();
        for ((range, ..), mut used) in self.uses.take().unwrap_or_default() {
            if let Range::Registers(registers) = range
                && let Some((at, name)) = (modules.iter().enumerate())
                    .find_map(|(at, module)| Some((at, module.reflected_name(registers)?)))
            {
                let (bitcode, declarations) = modules[at].reflection();
                let declaration =
                    declarations.by_register(registers.class, registers.space, registers.first);
                if let Some(ty) = declaration.and_then(|declaration| declaration.ty)
                    && matches!(used.kind, ResourceKind::CBuffer | ResourceKind::TBuffer)
                {
                    let annotations =
                        annotations[at].get_or_insert_with(|| Annotations::read(bitcode));
                    used.fields = annotations.fields(ty)?;
                }
                used.name = Some(name.into());
            }
            resources.push(used);
        }
        resources
            .sort_by_key(|it| (it.registers.is_none(), it.class, it.registers, it.kind, it.size));
        Ok(resources)
    }

    /// An input that is never read is listed where it would be.
    fn signature(&mut self, signature: Signature) -> Vec<SignatureElement> {
        let elements = self.elements(signature).iter().enumerate();
        let reflected = elements.map(|(id, element)| {
            let (locations, component) = self.locations(signature, id);
            SignatureElement {
                semantic: element.semantic.into(),
                indices: element.indices.clone(),
                scalar: match element.component {
                    ComponentType::Unsigned => "uint",
                    ComponentType::Signed => "int",
                    ComponentType::Float => "float",
                },
                columns: element.columns,
                stream: element.stream,
                locations,
                component,
            }
        });
        reflected.collect()
    }
}
