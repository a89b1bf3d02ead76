//! The one way in which a translation reads its [`Target`]: every answer is recorded.
//!
//! Questions are as narrow as the code that depends on them ("are there three sets?", not "how
//! many sets?"), so that one cached translation serves as many targets as it can.

use crate::codec::{Decoder, Encoder};
use crate::device_limit::Limit;
use crate::driver::Behavior;
use crate::error::Result;
use crate::shader::linkage::{Outputs, Place, Semantic};
use crate::{Error, Feature, Features, Stage, Target, host};

macro_rules! questions {
    ($($(#[$doc:meta])* $name:ident,)*) => {
        /// Something to ask of a target. Most take one number.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Question {
            $($(#[$doc])* $name,)*
        }

        const QUESTIONS: &[Question] = &[$(Question::$name,)*];
    };
}

questions! {
    /// Is this feature enabled?
    Has,
    /// May a shader that cannot do without this feature use it?
    Grants,
    HasDescriptorSet,
    FitsSharedMemory,
    FitsWorkgroup,
    RunsSubgroupSize,
    HasSubgroupOpsIn,
    CanSetSubgroupSizeIn,
    FeedsRasterizer,
    DrawsPoints,
    BlendsDualSource,
    /// The rasterizer's sample count, or 0.
    SampleCount,
    RasterizedStream,
    /// How many rows the previous stage writes, if more than this number; else this number.
    PreviousRowsAtLeast,
    /// Where the previous stage writes the input of this semantic and place.
    PreviousPlace,
    /// The same for an index into the clip or cull distances.
    PreviousDistance,
    FollowsMeshShader,
    FollowsSpirv,
    PrecedesSpirv,
    /// The same as `PreviousRowsAtLeast`, for a hull shader's patch constants.
    PreviousPatchRowsAtLeast,
    /// The components of a row of those. The low four bits are the answer if they are not known.
    PreviousPatchRow,
    /// The lesser of a number and a [`Limit`].
    AtMost,
    /// The same as `PreviousPlace`, for a patch constant.
    PreviousPatchPlace,
    /// Does the driver show this [`Behavior`]?
    DriverShows,
    /// Is the previous stage known not to write this semantic?
    PreviousLacks,
}

impl Question {
    fn answer(self, subject: u64, target: &Target) -> u32 {
        let about = subject as u32;
        let (limits, pipeline) = (&target.limits, &target.pipeline);
        let enabled =
            || Feature::ALL.get(about as usize).is_some_and(|&f| target.features.contains(f));
        let stage_in =
            |stages: crate::Stages| Stage::from_kind(about).is_some_and(|s| stages.contains(s));
        let previous = pipeline.previous_stage.as_ref().and_then(|stage| stage.outputs.as_ref());
        let follows =
            |stage| pipeline.previous_stage.as_ref().is_some_and(|it| it.stage == Some(stage));
        let stream = if follows(Stage::Geometry) { pipeline.rasterized_stream } else { 0 };
        match self {
            Self::Has => enabled().into(),
            Self::Grants => (target.grant_needed_features || enabled()).into(),
            Self::DriverShows => target.driver.shows(about).into(),
            Self::HasDescriptorSet => (about < limits.descriptor_sets).into(),
            Self::FitsSharedMemory => (about <= limits.shared_memory_bytes).into(),
            Self::FitsWorkgroup => (about <= limits.workgroup_invocations).into(),
            Self::RunsSubgroupSize => {
                (limits.min_subgroup_size..=limits.max_subgroup_size).contains(&about).into()
            }
            Self::HasSubgroupOpsIn => stage_in(limits.subgroup_stages).into(),
            Self::CanSetSubgroupSizeIn => stage_in(limits.required_subgroup_size_stages).into(),
            Self::FeedsRasterizer => pipeline.feeds_rasterizer.into(),
            Self::DrawsPoints => pipeline.draws_points.into(),
            Self::BlendsDualSource => pipeline.dual_source_blending.into(),
            Self::SampleCount => pipeline.sample_count.unwrap_or(0),
            Self::RasterizedStream => pipeline.rasterized_stream,
            Self::PreviousRowsAtLeast => {
                previous.map_or(about, |outputs| outputs.rows().max(about))
            }
            Self::PreviousPlace => {
                let (semantic, own) = (Semantic(subject >> 16), Place::from_bits(subject as u16));

                let place =
                    |outputs: &Outputs| outputs.place(semantic, own, stream, !follows(Stage::Mesh));
                previous.map_or(own, place).bits().into()
            }
            Self::PreviousLacks => {
                previous.is_some_and(|outputs| !outputs.has(Semantic(subject), stream)).into()
            }
            Self::PreviousDistance => previous
                .and_then(|outputs| outputs.distances_before(Semantic(subject >> 16), stream))
                .unwrap_or(about & 0xffff),
            Self::FollowsMeshShader => follows(Stage::Mesh).into(),
            Self::FollowsSpirv => pipeline.follows_spirv.into(),
            Self::PrecedesSpirv => pipeline.precedes_spirv.into(),
            Self::PreviousPatchRowsAtLeast => previous.map_or(0, Outputs::patch_rows).max(about),
            Self::PreviousPatchRow => previous
                .filter(|outputs| outputs.patch_rows() > 0)
                .map_or(about & 0xf, |outputs| outputs.patch_components(about >> 4).into()),
            Self::PreviousPatchPlace => previous
                .and_then(|outputs| outputs.patch_place(Semantic(subject >> 16)))
                .map_or(about & 0xffff, |place| place.bits().into()),
            Self::AtMost => {
                limits.named.get((subject >> 32) as usize).map_or(0, |&it| it.min(about))
            }
        }
    }
}

/// A question, what it was about, and the answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fact {
    question: Question,
    about: u64,
    answer: u32,
}

impl Fact {
    pub fn holds_for(self, target: &Target) -> bool {
        self.question.answer(self.about, target) == self.answer
    }

    /// In words, unless it holds.
    pub fn difference(self, target: &Target) -> Option<String> {
        let (old, new) = (self.answer, self.question.answer(self.about, target));
        let feature = Feature::ALL.get(self.about as usize).map_or("a feature", |it| it.name());
        let limit =
            crate::device_limit::NAMES.get((self.about >> 32) as usize).unwrap_or(&"a limit");
        (old != new).then(|| match self.question {
            Question::Has | Question::Grants if new == 0 => {
                format!("{feature}, which this device lacks")
            }
            Question::Has | Question::Grants => format!("{feature}, which this device has"),
            Question::DriverShows => format!("the driver, which is {} here", target.driver.name()),
            Question::AtMost => format!("{limit}, which allowed {old} and allows {new}"),
            question => format!("{question:?}({}), which was {old} and is {new}", self.about),
        })
    }

    pub fn encode(self, out: &mut Encoder) {
        out.words(&[self.question as u32, self.answer]);
        out.long(self.about);
    }

    pub fn decode(from: &mut Decoder) -> Option<Self> {
        let ([question, answer], about) = (from.words()?, from.long()?);
        Some(Self { question: *QUESTIONS.get(question as usize)?, about, answer })
    }
}

/// A target that can only be read on the record.
pub(crate) struct Facts<'a> {
    target: &'a Target,
    recorded: Vec<Fact>,
    required: Features,
    /// Whether a driver may be left to give Direct3D's results by itself.
    pub trusts_driver: bool,
    /// It is not recorded, as a host's translations are not cached.
    pub host: host::Device,
}

impl<'a> Facts<'a> {
    pub fn new(target: &'a Target) -> Self {
        Self {
            target,
            recorded: Vec::with_capacity(16),
            trusts_driver: true,
            required: Features::default(),
            host: Default::default(),
        }
    }

    pub fn ask(&mut self, question: Question, about: u32) -> u32 {
        self.record(question, about.into())
    }

    pub fn previous_place(&mut self, semantic: Semantic, own: Place) -> Place {
        let about = semantic.0 << 16 | u64::from(own.bits());
        Place::from_bits(self.record(Question::PreviousPlace, about) as u16)
    }

    pub fn previous_lacks(&mut self, semantic: Semantic) -> bool {
        self.record(Question::PreviousLacks, semantic.0) != 0
    }

    pub fn previous_patch_place(&mut self, semantic: Semantic, own: Place) -> Place {
        let about = semantic.0 << 16 | u64::from(own.bits());
        Place::from_bits(self.record(Question::PreviousPatchPlace, about) as u16)
    }

    pub fn previous_distance(&mut self, semantic: Semantic, own: u32) -> u32 {
        self.record(Question::PreviousDistance, semantic.0 << 16 | u64::from(own as u16))
    }

    fn record(&mut self, question: Question, about: u64) -> u32 {
        let fact = Fact { question, about, answer: question.answer(about, self.target) };
        if !self.recorded.contains(&fact) {
            self.recorded.push(fact);
        }
        fact.answer
    }

    pub fn check(&mut self, question: Question, about: u32) -> bool {
        self.ask(question, about) != 0
    }

    /// For a feature that only improves the code. Whoever then uses it also requires it.
    pub fn has(&mut self, feature: Feature) -> bool {
        self.check(Question::Has, feature as u32)
    }

    /// Ask only where the answer changes the code, so that drivers share all other modules.
    pub fn driver(&mut self, behavior: Behavior) -> bool {
        self.check(Question::DriverShows, behavior as u32)
    }

    /// For a feature that is worth needing, though the code can do without it.
    pub fn grants(&mut self, feature: Feature) -> bool {
        !self.host.withheld.contains(feature) && self.check(Question::Grants, feature as u32)
    }

    /// The same for a behaviour that only saves a fix-up.
    pub fn trusts(&mut self, behavior: Behavior) -> bool {
        self.trusts_driver && self.driver(behavior)
    }

    /// For a feature that the code cannot do without.
    pub fn require(&mut self, feature: Feature) -> Result<()> {
        if !self.required.contains(feature) && !self.grants(feature) {
            return Err(Error::MissingFeature(feature).into());
        }
        self.required.insert(feature);
        Ok(())
    }

    /// As much of `amount` as the device allows.
    pub fn at_most(&mut self, limit: Limit, amount: u32) -> u32 {
        self.record(Question::AtMost, (limit as u64) << 32 | u64::from(amount))
    }

    pub fn fits(&mut self, limit: Limit, amount: u32) -> bool {
        amount == 0 || self.at_most(limit, amount) == amount
    }

    /// For an amount that the code cannot do without. `what` follows it in the message.
    pub fn need(&mut self, limit: Limit, amount: u32, what: &str) -> Result<()> {
        if self.fits(limit, amount) {
            return Ok(());
        }
        let (name, value) = (limit.name(), self.target.limits.named[limit as usize]);
        let cause =
            format!("the shader needs {amount} {what}, but this device's {name} is {value}");
        Err(Error::DeviceLimit(cause).into())
    }

    /// For error messages only: a failure is never cached, so nothing is recorded.
    pub fn limits_for_message(&self) -> &crate::Limits {
        &self.target.limits
    }

    /// The facts that were read and the features that were required.
    pub fn finish(self) -> (Vec<Fact>, Features) {
        (self.recorded, self.required)
    }
}
