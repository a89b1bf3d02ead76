//! The device and the pipeline that a shader is translated for.

use crate::codec::{Decoder, Encoder};
use crate::device_limit::NAMES;
use crate::{Driver, Feature, Features, Stage, Summary};

/// Everything about device and pipeline that can change the SPIR-V.
///
/// A [`Translation`](crate::Translation) records which of these facts it read, so it serves every
/// target that would get the same code.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Target {
    /// What is enabled on the device.
    pub features: Features,
    /// Grants any feature that a shader cannot do without, even if `features` lacks it.
    pub grant_needed_features: bool,
    /// The device's limits.
    pub limits: Limits,
    /// The state of the pipeline around the shader.
    pub pipeline: PipelineState,
    /// The driver's profile.
    pub driver: Driver,
}

impl Default for Target {
    /// Plain Vulkan 1.3 with scalar block layout, plus whatever a shader cannot do without.
    fn default() -> Self {
        let plain = [
            Feature::ScalarBlockLayout,
            Feature::Multiview,
            Feature::SubgroupExtendedTypes,
            Feature::DemoteToHelperInvocation,
            Feature::SubgroupSizeControl,
            Feature::IntegerDotProduct,
            Feature::Maintenance4,
        ];
        Self { grant_needed_features: true, ..Self::new(plain.into_iter().collect()) }
    }
}

impl Target {
    /// A device with exactly these features, and no limits until the caller sets them.
    pub fn new(features: Features) -> Self {
        Self {
            features,
            grant_needed_features: false,
            limits: Limits::default(),
            pipeline: PipelineState::default(),
            driver: Driver::Generic,
        }
    }

    /// A form for stored runs. Every later version reads it.
    pub fn to_bytes(&self) -> Vec<u8> {
        let (limits, pipeline) = (&self.limits, &self.pipeline);
        let mut out = Encoder::default();
        let features: Vec<Feature> = self.features.iter().collect();
        out.list(&features, |out, feature| out.text(feature.name()));
        out.words(&[self.grant_needed_features.into(), limits.descriptor_sets]);
        out.words(&[limits.shared_memory_bytes, limits.workgroup_invocations]);
        out.words(&[limits.min_subgroup_size, limits.max_subgroup_size]);
        for stages in [limits.subgroup_stages, limits.required_subgroup_size_stages] {
            out.words(&[stages.0]);
        }
        out.words(&[pipeline.feeds_rasterizer, pipeline.draws_points].map(u32::from));
        out.words(&[pipeline.dual_source_blending.into()]);
        out.optional(pipeline.sample_count);
        out.list(pipeline.previous_stage.as_slice(), |out, summary| summary.encode(out));
        let neighbours = [pipeline.follows_spirv, pipeline.precedes_spirv].map(u32::from);
        let named: Vec<_> = limits.named().filter(|&(_, value)| value != u32::MAX).collect();
        let last = [pipeline.rasterized_stream, neighbours[0], neighbours[1], named.len() as u32];
        let has_profile = self.driver != Driver::Generic;
        if has_profile {
            out.words(&last)
        } else {
            out.trailing(&last)
        }
        for (name, value) in named {
            out.text(name);
            out.words(&[value]);
        }
        if has_profile {
            out.text(self.driver.name());
        }
        out.finish()
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote. `None` if the bytes are anything else.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let mut from = Decoder::new(bytes);
        let features = from.list(|from| Feature::from_name(&from.text()?))?;
        let mut target = Self {
            features: features.into_iter().collect(),
            grant_needed_features: from.word()? != 0,
            limits: Limits {
                descriptor_sets: from.word()?,
                shared_memory_bytes: from.word()?,
                workgroup_invocations: from.word()?,
                min_subgroup_size: from.word()?,
                max_subgroup_size: from.word()?,
                subgroup_stages: Stages(from.word()?),
                required_subgroup_size_stages: Stages(from.word()?),
                ..Limits::default()
            },
            pipeline: PipelineState {
                feeds_rasterizer: from.word()? != 0,
                draws_points: from.word()? != 0,
                dual_source_blending: from.word()? != 0,
                sample_count: from.optional()?,
                previous_stage: from.list(Summary::decode)?.pop(),
                rasterized_stream: from.trailing()?,
                follows_spirv: from.trailing()? != 0,
                precedes_spirv: from.trailing()? != 0,
            },
            driver: Driver::Generic,
        };
        for _ in 0..from.trailing()? {
            target.limits.set(&from.text()?, from.word()?).then_some(())?;
        }
        if !from.is_empty() {
            target.driver = Driver::from_name(&from.text()?)?;
        }
        from.is_empty().then_some(target)
    }
}

/// A set of [`Stage`]s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Stages(pub(crate) u32);

impl Stages {
    /// Every stage.
    pub const ALL: Self = Self(u32::MAX);

    /// Whether the set holds a stage.
    pub fn contains(self, stage: Stage) -> bool {
        self.0 >> stage as u32 & 1 != 0
    }
}

impl FromIterator<Stage> for Stages {
    fn from_iter<I: IntoIterator<Item = Stage>>(stages: I) -> Self {
        Self(stages.into_iter().fold(0, |bits, stage| bits | 1 << stage as u32))
    }
}

/// The limits of a device. The default has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Limits {
    /// `maxBoundDescriptorSets`
    pub descriptor_sets: u32,
    /// `maxComputeSharedMemorySize`
    pub shared_memory_bytes: u32,
    /// `maxComputeWorkGroupInvocations`
    pub workgroup_invocations: u32,
    /// `minSubgroupSize`
    pub min_subgroup_size: u32,
    /// `maxSubgroupSize`
    pub max_subgroup_size: u32,
    /// `subgroupSupportedStages`
    pub subgroup_stages: Stages,
    /// `requiredSubgroupSizeStages`
    pub required_subgroup_size_stages: Stages,
    pub(crate) named: [u32; NAMES.len()],
}

impl Limits {
    /// The other limits, by their names in Vulkan, such as `maxVertexOutputComponents` and
    /// `maxMeshWorkGroupSize[0]`. `-minTexelGatherOffset` is negated, a boolean is 0 or 1, and
    /// `u32::MAX` is no limit.
    pub fn named(&self) -> impl Iterator<Item = (&'static str, u32)> {
        NAMES.iter().copied().zip(self.named)
    }

    /// Sets one of the [`named`](Self::named) limits. False if there is none of this name.
    #[must_use]
    pub fn set(&mut self, name: &str, value: u32) -> bool {
        let index = NAMES.iter().position(|&it| it == name);
        index.map(|index| self.named[index] = value).is_some()
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            descriptor_sets: u32::MAX,
            shared_memory_bytes: u32::MAX,
            workgroup_invocations: u32::MAX,
            min_subgroup_size: 4,
            max_subgroup_size: 128,
            subgroup_stages: Stages::ALL,
            required_subgroup_size_stages: Stages::ALL,
            named: [u32::MAX; NAMES.len()],
        }
    }
}

/// What Direct3D takes from the pipeline, and SPIR-V must have in the shader.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct PipelineState {
    /// No tessellation or geometry stage follows this one. True by default.
    pub feeds_rasterizer: bool,
    /// The topology or polygon mode is, or may be, points: a vertex shader then writes a size of 1.
    pub draws_points: bool,
    /// Blending reads `SV_Target1` as the second source of attachment 0.
    pub dual_source_blending: bool,
    /// The rasterizer's sample count, if it is known.
    pub sample_count: Option<u32>,
    /// The geometry shader's stream that is rasterized.
    pub rasterized_stream: u32,
    /// The DXIL stage before this one, from [`inspect`](crate::inspect), if it is known.
    pub previous_stage: Option<Summary>,
    /// The stage before this one was not translated by Ferry, so an array of inputs stays one.
    pub follows_spirv: bool,
    /// The same for the stage after this one, and outputs.
    pub precedes_spirv: bool,
}

impl Default for PipelineState {
    fn default() -> Self {
        Self {
            feeds_rasterizer: true,
            draws_points: false,
            dual_source_blending: false,
            sample_count: None,
            rasterized_stream: 0,
            previous_stage: None,
            follows_spirv: false,
            precedes_spirv: false,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn named_limits_and_neighbours_are_stored_after_all_that_was_before() {
        let (plain, mut target) = (Target::default().to_bytes(), Target::default());
        assert!(target.limits.set("maxMeshOutputVertices", 0) && !target.limits.set("max", 1));
        target.pipeline.precedes_spirv = true;
        let bytes = target.to_bytes();
        assert!(bytes.starts_with(&plain));
        assert_eq!(Target::from_bytes(&bytes), Some(target));
        assert_eq!(Target::from_bytes(&plain), Some(Target::default()));
    }

    #[test]
    fn a_profile_is_stored_last() {
        for &driver in Driver::ALL {
            let target = Target { driver, ..Target::default() };
            assert!(target.to_bytes().starts_with(&Target::default().to_bytes()));
            assert_eq!(Target::from_bytes(&target.to_bytes()), Some(target));
        }
    }
}
