//! The result of a translation.

use crate::codec::{Decoder, Encoder};
use crate::facts::Fact;
use crate::settings::Settings;
use crate::{Feature, Features, Options, Stage, Target};

/// A SPIR-V module, and what a pipeline must know to use it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Translation {
    /// SPIR-V 1.6 with one entry point.
    pub words: Vec<u32>,
    /// The name of that entry point: the one it has in HLSL.
    pub entry_point: String,
    /// The stage of that entry point.
    pub stage: Stage,
    /// The subgroup size that the pipeline must require, for `WaveSize`.
    pub required_subgroup_size: Option<u32>,
    /// The features that the module needs.
    pub features: Features,
    /// Where the module departs from Direct3D because Vulkan cannot express the rule.
    pub warnings: Vec<String>,
    /// It writes `SV_Coverage`. Direct3D then turns alpha-to-coverage off, and Vulkan does not.
    pub writes_coverage: bool,
    /// It writes a depth. Direct3D clamps that to the viewport's range; Vulkan does so only with
    /// `depthClampEnable`.
    pub writes_depth: bool,
    /// The least subgroup size that a compute shader without `WaveSize` seems to be written for.
    pub suggested_min_subgroup_size: Option<u32>,
    /// The greatest. Both are guesses, and any size of the device is valid.
    pub suggested_max_subgroup_size: Option<u32>,
    pub(crate) facts: Vec<Fact>,
    pub(crate) settings: Settings,
}

impl Translation {
    /// Whether translating the same blob and options for `target` would give this very result.
    pub fn holds_for(&self, target: &Target) -> bool {
        self.facts.iter().all(|fact| fact.holds_for(target))
    }

    /// Everything but the words. Only a translator with the same
    /// [`FINGERPRINT`](crate::FINGERPRINT) can read these bytes.
    pub fn details(&self) -> Vec<u8> {
        let mut out = Encoder::default();
        out.text(&self.entry_point);
        out.words(&[self.stage as u32]);
        out.optional(self.required_subgroup_size);
        let features: Vec<Feature> = self.features.iter().collect();
        out.list(&features, |out, &feature| out.words(&[feature as u32]));
        out.list(&self.warnings, |out, warning| out.text(warning));
        out.list(&self.facts, |out, fact| fact.encode(out));
        out.put(&self.settings);
        let [min, max] = [self.suggested_min_subgroup_size, self.suggested_max_subgroup_size]
            .map(|size| size.unwrap_or(0));
        out.trailing(&[self.writes_coverage.into(), self.writes_depth.into(), min, max]);
        out.finish()
    }

    /// Joins words and [`details`](Self::details) again. `None` if the details are damaged.
    pub fn from_parts(words: Vec<u32>, details: &[u8]) -> Option<Self> {
        let mut from = Decoder::new(details);
        let translation = Self {
            words,
            entry_point: from.text()?,
            stage: Stage::from_kind(from.word()?)?,
            required_subgroup_size: from.optional()?,
            features: Features::from_iter(
                from.list(|from| Feature::ALL.get(from.word()? as usize).copied())?,
            ),
            warnings: from.list(Decoder::text)?,
            facts: from.list(Fact::decode)?,
            settings: from.get()?,
            writes_coverage: from.trailing()? != 0,
            writes_depth: from.trailing()? != 0,
            suggested_min_subgroup_size: Some(from.trailing()?).filter(|&size| size != 0),
            suggested_max_subgroup_size: Some(from.trailing()?).filter(|&size| size != 0),
        };
        from.is_empty().then_some(translation)
    }
}

/// As [`Translation::holds_for`], for any options whose [keyed part](crate::internal::keyed_options)
/// is the same.
pub fn holds_with(it: &Translation, options: &Options, target: &Target) -> bool {
    it.holds_for(target) && it.settings.hold_for(it.stage, options, target)
}

/// What keeps [`holds_with`] from holding, in words.
pub fn differences(it: &Translation, options: &Options, target: &Target) -> Vec<String> {
    let facts = it.facts.iter().filter_map(|fact| fact.difference(target));
    facts.chain(it.settings.differences(it.stage, options, target)).collect()
}

/// The bytes of the parts that grow with the shader.
pub fn size_in_memory(it: &Translation) -> usize {
    4 * it.words.capacity() + it.settings.size_in_memory()
}
