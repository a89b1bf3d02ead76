//! The application's own set and pipeline layouts, and whether a shader fits one.
//!
//! A driver crashes on a descriptor that the layout lacks, or silently reads another. Only what
//! Vulkan forbids is refused: whatever the layer has not seen or does not know is taken to fit.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use ash::vk::{self, DescriptorType as Type};
use dashmap::DashMap;
use ferry_translator::{DescriptorType as Kind, Slot};

use crate::spirv::{Need, Variable};
use crate::vulkan::{self, Chain};

/// What each kind of variable is called, and the types of descriptor that can back it.
pub const KINDS: [(Kind, &str, &[Type]); 8] = [
    (Kind::Sampler, "a sampler", &[Type::SAMPLER, Type::COMBINED_IMAGE_SAMPLER]),
    (Kind::SampledImage, "a sampled image", &[Type::SAMPLED_IMAGE, Type::COMBINED_IMAGE_SAMPLER]),
    (Kind::StorageImage, "a storage image", &[Type::STORAGE_IMAGE]),
    (Kind::UniformTexelBuffer, "a uniform texel buffer", &[Type::UNIFORM_TEXEL_BUFFER]),
    (Kind::StorageTexelBuffer, "a storage texel buffer", &[Type::STORAGE_TEXEL_BUFFER]),
    (
        Kind::UniformBuffer,
        "a uniform buffer",
        &[Type::UNIFORM_BUFFER, Type::UNIFORM_BUFFER_DYNAMIC, Type::INLINE_UNIFORM_BLOCK],
    ),
    (
        Kind::StorageBuffer,
        "a storage buffer",
        &[Type::STORAGE_BUFFER, Type::STORAGE_BUFFER_DYNAMIC],
    ),
    (
        Kind::AccelerationStructure,
        "an acceleration structure",
        &[Type::ACCELERATION_STRUCTURE_KHR, Type::ACCELERATION_STRUCTURE_NV],
    ),
];

#[derive(Default)]
pub struct Layouts {
    pub sets: DashMap<vk::DescriptorSetLayout, Arc<SetLayout>>,
    pub pipelines: DashMap<vk::PipelineLayout, Arc<PipelineLayout>>,
}

pub struct SetLayout(HashMap<u32, Binding>);

struct Binding {
    /// Its type, or those that a mutable descriptor can have.
    types: Vec<Type>,
    count: u32,
    stages: vk::ShaderStageFlags,
    /// Its descriptors come from updates of a set, and from nowhere else.
    is_updated: bool,
}

/// That of a pipeline, or of a shader object.
pub struct PipelineLayout {
    /// `None` for a null layout, and for one that the layer made itself.
    sets: Vec<Option<Arc<SetLayout>>>,
    push_constants: Vec<vk::PushConstantRange>,
}

/// Why a shader does not fit a layout.
pub struct Mismatch {
    /// `None` for push constants.
    pub slot: Option<Slot>,
    /// The rest of a sentence that starts with the resource's name.
    pub text: String,
}

impl SetLayout {
    pub unsafe fn read(info: &vk::DescriptorSetLayoutCreateInfo) -> Self {
        // SAFETY: the chain of a valid create info is valid, and each array has its count of items.
        // A list of types is read only for a mutable binding.
        unsafe {
            let mutable = Chain::new(info.p_next).find::<vk::MutableDescriptorTypeCreateInfoEXT>();
            let mutable = mutable.unwrap_or_default();
            let count = mutable.mutable_descriptor_type_list_count as usize;
            let lists = vulkan::slice(mutable.p_mutable_descriptor_type_lists, count);
            let given = vulkan::slice(info.p_bindings, info.binding_count as usize);
            let bindings = given.iter().enumerate().map(|(index, it)| {
                let types = match (it.descriptor_type, lists.get(index)) {
                    (Type::MUTABLE_EXT, Some(list)) => {
                        vulkan::slice(list.p_descriptor_types, list.descriptor_type_count as usize)
                    }
                    _ => std::slice::from_ref(&it.descriptor_type),
                };
                let (count, stages) = (it.descriptor_count, it.stage_flags);
                use vk::DescriptorSetLayoutCreateFlags as Flags;
                let is_fixed = types == [Type::SAMPLER] && !it.p_immutable_samplers.is_null();
                let has_no_set = Flags::PUSH_DESCRIPTOR_KHR | Flags::DESCRIPTOR_BUFFER_EXT;
                let is_updated = !is_fixed && !info.flags.intersects(has_no_set);
                (it.binding, Binding { types: types.to_vec(), count, stages, is_updated })
            });
            Self(bindings.collect())
        }
    }

    pub fn counts(&self) -> BTreeMap<u32, u32> {
        self.0.iter().map(|(&number, binding)| (number, binding.count)).collect()
    }

    /// Its count, and whether updates of a set write it.
    pub fn size_of(&self, binding: u32) -> Option<(u32, bool)> {
        self.0.get(&binding).map(|it| (it.count, it.is_updated))
    }
}

impl Layouts {
    /// The result keeps what it needs of the sets, which may be destroyed before it.
    pub fn combine(
        &self,
        sets: &[vk::DescriptorSetLayout],
        push_constants: &[vk::PushConstantRange],
    ) -> Arc<PipelineLayout> {
        Arc::new(PipelineLayout {
            sets: sets.iter().map(|set| self.sets.get(set).map(|it| it.clone())).collect(),
            push_constants: push_constants.into(),
        })
    }
}

impl PipelineLayout {
    pub fn set(&self, index: u32) -> Option<&SetLayout> {
        self.sets.get(index as usize)?.as_deref()
    }

    /// Vulkan allows a stage only one.
    pub fn push_range(&self, stage: vk::ShaderStageFlags) -> Option<vk::PushConstantRange> {
        self.push_constants.iter().copied().find(|range| range.stage_flags.contains(stage))
    }

    /// `variables` are those of `words`.
    pub fn check(
        &self,
        words: &[u32],
        variables: &[Variable],
        stage: vk::ShaderStageFlags,
    ) -> Result<(), Mismatch> {
        let mismatch = variables.iter().find_map(|variable| {
            let mismatch = match variable.need {
                Need::Descriptor { slot, kind, count } => Mismatch {
                    slot: Some(slot),
                    text: self.descriptor_problem(slot, kind, count, stage)?,
                },
                Need::PushConstants(_) if self.push_range(stage).is_some() => return None,
                Need::PushConstants(_) => Mismatch {
                    slot: None,
                    text: format!(
                        "is in push constants, but the layout has no range of them for {stage:?}"
                    ),
                },
            };
            variable.is_used(words).then_some(mismatch)
        });
        mismatch.map_or(Ok(()), Err)
    }

    fn descriptor_problem(
        &self,
        Slot { set, binding }: Slot,
        kind: Kind,
        count: Option<u32>,
        stage: vk::ShaderStageFlags,
    ) -> Option<String> {
        let &(_, name, backing) = KINDS.iter().find(|row| row.0 == kind)?;
        let is_known =
            |it: &Type| *it == Type::INPUT_ATTACHMENT || KINDS.iter().any(|row| row.2.contains(it));
        let problem = match self.sets.get(set as usize) {
            None => format!("has no set {set}"),
            Some(layout) => match layout.as_ref()?.0.get(&binding) {
                None => "has no such binding".into(),
                Some(found)
                    if found.types.iter().all(|it| is_known(it) && !backing.contains(it)) =>
                {
                    let names: Vec<_> = found.types.iter().map(|it| format!("{it:?}")).collect();
                    format!("has {} there", names.join(" or "))
                }
                Some(found) if count.is_some_and(|needed| needed > found.count) => {
                    format!("has a descriptorCount of {} there", found.count)
                }
                Some(found) if !found.stages.contains(stage) => {
                    format!("gives that binding to {:?}, and not to {stage:?}", found.stages)
                }
                Some(_) => return None,
            },
        };
        let array = count.filter(|&count| count > 1).map(|count| format!(" array of {count}"));
        let array = array.unwrap_or_default();
        Some(format!("is {name}{array} at set {set}, binding {binding}, but the layout {problem}"))
    }
}
