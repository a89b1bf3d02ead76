//! What a translation declares. It is read from the words, which are all that a cache hit has.

mod interface;
mod words;

use std::collections::HashMap;
use std::ops::Range;

use ferry_translator::{DescriptorType, Slot};
use rspirv::spirv::{Decoration, Dim, Op, StorageClass};

pub use interface::{Interfaces, Side};
use words::instructions;
pub use words::{HEADER_WORDS, declarations};

/// The `Sampled` operand of a storage image.
const READ_WRITE: u32 = 2;

pub fn has_specialization_constants(words: &[u32]) -> bool {
    declarations(words).any(|(opcode, _)| opcode == Op::SpecConstant)
}

/// A variable that the pipeline layout must provide for.
pub struct Variable {
    id: u32,
    pub need: Need,
}

pub enum Need {
    /// A `count` of `None` is a runtime array.
    Descriptor { slot: Slot, kind: DescriptorType, count: Option<u32> },
    /// These bytes, if the block is an array of words as Ferry's are.
    PushConstants(Option<Range<u32>>),
}

impl Variable {
    /// Whether any instruction reaches through it. Vulkan asks nothing for one that is only declared.
    pub fn is_used(&self, words: &[u32]) -> bool {
        use Op::*;
        instructions(words).any(|(opcode, operands)| {
            let takes_pointer = matches!(
                opcode,
                Load | AccessChain
                    | InBoundsAccessChain
                    | RawAccessChainNV
                    | ArrayLength
                    | ImageTexelPointer
            );
            takes_pointer && operands.get(2) == Some(&self.id)
        })
    }
}

/// The descriptors and push constants of a module. Those of a type that Ferry never makes, as a
/// replacement module might have, are left out.
pub fn variables(words: &[u32]) -> Vec<Variable> {
    use DescriptorType::*;
    let (mut sets, mut bindings, mut constants) = (HashMap::new(), HashMap::new(), HashMap::new());
    // For a block, an opaque type, or an array of or a pointer to one: its kind and their number.
    // A block's kind depends on its variable.
    let mut types = HashMap::<u32, (Option<DescriptorType>, Option<u32>)>::new();
    // The bytes of an array of words, of a block of one, and of a pointer to that.
    let (mut bytes, mut offsets) = (HashMap::<u32, Range<u32>>::new(), HashMap::new());
    let mut variables = Vec::new();
    for instruction in declarations(words) {
        let extent = match instruction {
            (Op::MemberDecorate, &[id, 0, it, offset]) if it == Decoration::Offset as u32 => {
                offsets.insert(id, offset);
                None
            }
            (Op::TypeArray, &[id, _, length]) => {
                constants.get(&length).map(|&words: &u32| (id, 0..words.saturating_mul(4)))
            }
            (Op::TypeStruct, &[id, array]) => (offsets.get(&id).zip(bytes.get(&array)))
                .map(|(&start, array)| (id, start..start.saturating_add(array.end))),
            (Op::TypePointer, &[id, _, to]) => bytes.get(&to).map(|it| (id, it.clone())),
            _ => None,
        };
        bytes.extend(extent);
        let like = |id, count| types.get(&id).map(|&(kind, _)| (kind, count));
        let one = |kind| Some((Some(kind), Some(1)));
        let (id, declared) = match instruction {
            (Op::Decorate, &[id, decoration, value]) => {
                match Decoration::from_u32(decoration) {
                    Some(Decoration::DescriptorSet) => sets.insert(id, value),
                    Some(Decoration::Binding) => bindings.insert(id, value),
                    _ => None,
                };
                continue;
            }
            (Op::Decorate, &[id, it]) if it == Decoration::Block as u32 => {
                (id, Some((None, Some(1))))
            }
            (Op::Constant, &[_, id, value]) => {
                constants.insert(id, value);
                continue;
            }
            (Op::TypeSampler, &[id]) => (id, one(Sampler)),
            (Op::TypeAccelerationStructureKHR, &[id]) => (id, one(AccelerationStructure)),
            (Op::TypeImage, &[id, _, dim, _, _, _, sampled, ..]) => {
                let kind = match (Dim::from_u32(dim), sampled == READ_WRITE) {
                    (Some(Dim::DimSubpassData), _) => continue,
                    (Some(Dim::DimBuffer), true) => StorageTexelBuffer,
                    (Some(Dim::DimBuffer), false) => UniformTexelBuffer,
                    (_, true) => StorageImage,
                    (_, false) => SampledImage,
                };
                (id, one(kind))
            }
            (Op::TypeArray, &[id, of, length]) => (id, like(of, constants.get(&length).copied())),
            (Op::TypeRuntimeArray, &[id, of]) => (id, like(of, None)),
            (Op::TypePointer, &[id, _, to]) => (id, types.get(&to).copied()),
            (Op::Variable, &[pointer, id, class, ..]) => {
                let descriptor = |of_block| {
                    let &(kind, count) = types.get(&pointer)?;
                    let slot = Slot { set: *sets.get(&id)?, binding: *bindings.get(&id)? };
                    Some(Need::Descriptor { slot, kind: kind.or(of_block)?, count })
                };
                let need = match StorageClass::from_u32(class) {
                    Some(StorageClass::PushConstant) => {
                        Some(Need::PushConstants(bytes.get(&pointer).cloned()))
                    }
                    Some(StorageClass::UniformConstant) => descriptor(None),
                    Some(StorageClass::Uniform) => descriptor(Some(UniformBuffer)),
                    Some(StorageClass::StorageBuffer) => descriptor(Some(StorageBuffer)),
                    _ => None,
                };
                variables.extend(need.map(|need| Variable { id, need }));
                continue;
            }
            _ => continue,
        };
        types.extend(declared.map(|declared| (id, declared)));
    }
    variables
}
