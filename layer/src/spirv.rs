//! What a translation declares. It is read from the words, which are all that a cache hit has.

use std::collections::HashMap;
use std::iter;

use ferry_translator::{DescriptorType, Slot};
use rspirv::spirv::{Decoration, Dim, Op, StorageClass};

pub const HEADER_WORDS: usize = 5;
/// The `Sampled` operand of a storage image.
const READ_WRITE: u32 = 2;

/// The opcode and operands of each instruction.
fn instructions(words: &[u32]) -> impl Iterator<Item = (Op, &[u32])> {
    let mut rest = words.get(HEADER_WORDS..).unwrap_or_default();
    iter::from_fn(move || {
        let first = *rest.first()?;
        let (instruction, after) = rest.split_at_checked(first as usize >> 16)?;
        rest = after;
        Some((Op::from_u32(first & 0xffff).unwrap_or(Op::Nop), instruction.get(1..)?))
    })
}

/// The instructions before the first function.
pub fn declarations(words: &[u32]) -> impl Iterator<Item = (Op, &[u32])> {
    instructions(words).take_while(|&(opcode, _)| opcode != Op::Function)
}

/// A variable that the pipeline layout must provide for.
pub struct Variable {
    id: u32,
    pub need: Need,
}

pub enum Need {
    /// A `count` of `None` is a runtime array.
    Descriptor {
        slot: Slot,
        kind: DescriptorType,
        count: Option<u32>,
    },
    PushConstants,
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
    let mut variables = Vec::new();
    for instruction in declarations(words) {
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
                    Some(StorageClass::PushConstant) => Some(Need::PushConstants),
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
