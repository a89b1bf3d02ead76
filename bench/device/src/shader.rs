//! A shader from a file, with the pipeline layout that its SPIR-V asks for.

use crate::prepared;
use anyhow::{Context, Result, anyhow, bail, ensure};
use ash::vk::{self, DescriptorType as Type};
use ferry_harness::gpu::Device;
use rspirv::dr::{Instruction, Operand};
use rspirv::spirv::{Decoration, Dim, ExecutionModel, Op, StorageClass};
use std::collections::HashMap;
use std::ffi::CString;
use std::path::{Path, PathBuf};

/// The descriptors that an unbounded array gets.
const UNBOUNDED: u32 = 256;

#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub struct Shader {
    pub path: PathBuf,
    pub entry_point: CString,
    /// The size that the pipeline must require.
    pub subgroup_size: Option<u32>,
    /// A `VkShaderStageFlagBits`.
    stage: u32,
    bindings: Vec<Binding>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
struct Binding {
    set: u32,
    number: u32,
    /// A `VkDescriptorType`.
    kind: i32,
    count: u32,
}

impl Shader {
    /// Every layout has as many as Vulkan promises.
    pub const PUSH_CONSTANTS: vk::PushConstantRange =
        vk::PushConstantRange { stage_flags: vk::ShaderStageFlags::ALL, offset: 0, size: 128 };

    pub fn from_spirv(path: &Path) -> Result<Self> {
        Self::new(path, &prepared::read_words(path)?)
    }

    /// Of a compute shader.
    pub fn from_dxil(path: &Path) -> Result<Self> {
        let module = ferry_translator::parse(&prepared::read(path)?)?;
        let (options, target) = Default::default();
        let translation = ferry_translator::translate(&[&module], "main", &options, &target)?;
        ensure!(translation.stage == ferry_translator::Stage::Compute, "it is no compute shader");
        Self::new(path, &translation.words)
    }

    pub fn new(path: &Path, spirv: &[u32]) -> Result<Self> {
        let module =
            ferry_translator::internal::load_spirv(spirv).map_err(|error| anyhow!("{error}"))?;
        let globals = module.types_global_values.iter();
        let globals = Globals(globals.filter_map(|it| Some((it.result_id?, it))).collect());
        let decorated = |wanted: Decoration| -> HashMap<u32, u32> {
            let value = |annotation: &Instruction| match annotation.operands[..] {
                [Operand::IdRef(id), Operand::Decoration(it), Operand::LiteralBit32(value)]
                    if it == wanted =>
                {
                    Some((id, value))
                }
                _ => None,
            };
            module.annotations.iter().filter_map(value).collect()
        };
        let (numbers, mut bindings) = (decorated(Decoration::Binding), Vec::new());
        for (variable, set) in decorated(Decoration::DescriptorSet) {
            let (kind, count) = globals.descriptors(globals.0[&variable])?;
            bindings.push(Binding { set, number: numbers[&variable], kind: kind.as_raw(), count });
        }
        bindings.sort();
        bindings.dedup();
        let is_shared =
            |pair: &[Binding]| (pair[0].set, pair[0].number) == (pair[1].set, pair[1].number);
        ensure!(!bindings.windows(2).any(is_shared), "one binding has several types");
        let entry_point = module.entry_points.first().context("there is no entry point")?;
        let stage = stage_of(entry_point.operands[0].unwrap_execution_model())?.as_raw();
        let entry_point = CString::new(entry_point.operands[2].unwrap_literal_string())?;
        Ok(Self { path: path.into(), entry_point, subgroup_size: None, stage, bindings })
    }

    pub fn stage(&self) -> vk::ShaderStageFlags {
        vk::ShaderStageFlags::from_raw(self.stage)
    }

    pub fn layout(&self, device: &Device) -> Result<vk::PipelineLayout> {
        pipeline_layout(device, &self.set_layouts(device)?)
    }

    pub fn set_layouts(&self, device: &Device) -> Result<Vec<vk::DescriptorSetLayout>> {
        let set_layout = |set: u32| -> Result<vk::DescriptorSetLayout> {
            let bindings = self.bindings.iter().filter(|binding| binding.set == set).map(|it| {
                let binding = vk::DescriptorSetLayoutBinding::default().binding(it.number);
                let binding = binding.descriptor_type(Type::from_raw(it.kind));
                binding.descriptor_count(it.count).stage_flags(self.stage())
            });
            let bindings: Vec<_> = bindings.collect();
            let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings);
            // SAFETY: the info struct is complete.
            let layout = unsafe { device.create_descriptor_set_layout(&info, None) }?;
            Ok(device.own(layout, ash::Device::destroy_descriptor_set_layout))
        };
        (0..self.set_count()).map(set_layout).collect()
    }

    pub fn set_count(&self) -> u32 {
        self.bindings.last().map_or(0, |last| last.set.saturating_add(1))
    }
}

fn stage_of(model: ExecutionModel) -> Result<vk::ShaderStageFlags> {
    use vk::ShaderStageFlags as Stage;
    Ok(match model {
        ExecutionModel::Vertex => Stage::VERTEX,
        ExecutionModel::TessellationControl => Stage::TESSELLATION_CONTROL,
        ExecutionModel::TessellationEvaluation => Stage::TESSELLATION_EVALUATION,
        ExecutionModel::Geometry => Stage::GEOMETRY,
        ExecutionModel::Fragment => Stage::FRAGMENT,
        ExecutionModel::GLCompute => Stage::COMPUTE,
        ExecutionModel::TaskEXT => Stage::TASK_EXT,
        ExecutionModel::MeshEXT => Stage::MESH_EXT,
        ExecutionModel::RayGenerationKHR => Stage::RAYGEN_KHR,
        ExecutionModel::IntersectionKHR => Stage::INTERSECTION_KHR,
        ExecutionModel::AnyHitKHR => Stage::ANY_HIT_KHR,
        ExecutionModel::ClosestHitKHR => Stage::CLOSEST_HIT_KHR,
        ExecutionModel::MissKHR => Stage::MISS_KHR,
        ExecutionModel::CallableKHR => Stage::CALLABLE_KHR,
        other => bail!("the device is not made for shaders of {other:?}"),
    })
}

pub fn pipeline_layout(
    device: &Device,
    sets: &[vk::DescriptorSetLayout],
) -> Result<vk::PipelineLayout> {
    let info = vk::PipelineLayoutCreateInfo::default().set_layouts(sets);
    let info = info.push_constant_ranges(&[Shader::PUSH_CONSTANTS]);
    // SAFETY: the info struct is complete.
    let layout = unsafe { device.create_pipeline_layout(&info, None) }?;
    Ok(device.own(layout, ash::Device::destroy_pipeline_layout))
}

/// The types, constants and variables of a valid module, by id.
struct Globals<'a>(HashMap<u32, &'a Instruction>);

impl Globals<'_> {
    fn operand(&self, instruction: &Instruction, index: usize) -> &Instruction {
        self.0[&instruction.operands[index].unwrap_id_ref()]
    }

    fn descriptors(&self, variable: &Instruction) -> Result<(Type, u32)> {
        let held = self.operand(self.0[&variable.result_type.unwrap_or_default()], 1);
        let (element, count) = match held.class.opcode {
            Op::TypeArray => {
                (self.operand(held, 0), self.operand(held, 1).operands[0].unwrap_literal_bit32())
            }
            Op::TypeRuntimeArray => (self.operand(held, 0), UNBOUNDED),
            _ => (held, 1),
        };
        let kind = match (element.class.opcode, variable.operands[0].unwrap_storage_class()) {
            (Op::TypeStruct, StorageClass::Uniform) => Type::UNIFORM_BUFFER,
            (Op::TypeStruct, _) => Type::STORAGE_BUFFER,
            (Op::TypeSampler, _) => Type::SAMPLER,
            (Op::TypeAccelerationStructureKHR, _) => Type::ACCELERATION_STRUCTURE_KHR,
            (Op::TypeImage, _) => {
                match (element.operands[1].unwrap_dim(), element.operands[5].unwrap_literal_bit32())
                {
                    (Dim::DimBuffer, 1) => Type::UNIFORM_TEXEL_BUFFER,
                    (Dim::DimBuffer, _) => Type::STORAGE_TEXEL_BUFFER,
                    (_, 1) => Type::SAMPLED_IMAGE,
                    _ => Type::STORAGE_IMAGE,
                }
            }
            (other, _) => bail!("the device is not made for descriptors of {other:?}"),
        };
        Ok((kind, count))
    }
}
