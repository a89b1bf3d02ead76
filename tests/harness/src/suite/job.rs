//! One test at one wave size, in this process.

use super::blobs::Blobs;
use super::{NotApplicable, Outcome};
use crate::execute::{self, Code, Support};
use crate::file::TestFile;
use crate::gpu::{Instance, Message, Setup};
use crate::spec::{Options, Pipeline, Stage};
use crate::{check, corpus};
use anyhow::{Context, Result, anyhow, bail, ensure};
use ferry_cache::Validator;
use ferry_translator::Target;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

#[derive(Serialize, Deserialize)]
pub struct Job {
    pub path: PathBuf,
    pub blobs: Blobs,
    pub setup: Setup,
    pub mode: Mode,
}

#[derive(Serialize, Deserialize)]
pub enum Mode {
    Run {
        wave_size: Option<u32>,
    },
    /// Only translate and validate, for this cause.
    Validate {
        cause: String,
    },
}

impl Job {
    pub fn run(&self) -> Result<Outcome> {
        let file = TestFile::read(&self.path)?;
        let (sections, script) = (file.sections(), file.script()?);
        ensure!(!script.runs.is_empty(), "no RUN line has %offloader");
        for run in &script.runs {
            let yaml = sections.get(&*run.pipeline);
            let yaml = yaml.with_context(|| format!("no section is named {}", run.pipeline))?;
            let mut pipeline = Pipeline::parse(yaml).with_context(|| run.pipeline.clone())?;
            if let Some(part) = pipeline.unhandled_part() {
                bail!(NotApplicable(format!("the harness does not bind {part}")));
            }
            if self.setup.layer.is_none() && pipeline.options.is_some() {
                bail!(NotApplicable("DXC's SPIR-V does not take Ferry's options".into()));
            }
            let code = run.blobs.iter().map(|blob| self.blobs.load(blob, &pipeline));
            let code = code.collect::<Result<Vec<_>>>()?;
            ensure!(
                code.len() == pipeline.shaders.len(),
                "%offloader needs a blob for each shader"
            );
            ensure!(!code.is_empty(), "the pipeline has no shaders");
            let result = match self.mode {
                Mode::Validate { .. } => validate(&pipeline, &code),
                Mode::Run { wave_size } => self
                    .execute(&mut pipeline, &code, wave_size)
                    .and_then(|wave_size| check::check(&file, run, &pipeline, wave_size)),
            };
            expect_error(result, pipeline.expected_error.as_deref())?;
        }
        Ok(match &self.mode {
            Mode::Validate { cause } => Outcome::Validated(cause.clone()),
            Mode::Run { .. } => Outcome::Passed,
        })
    }

    /// Runs the pipeline on a new device, and returns the wave size that it had.
    fn execute(
        &self,
        pipeline: &mut Pipeline,
        code: &[Code],
        wave_size: Option<u32>,
    ) -> Result<u32> {
        let instance = Instance::new(&self.setup)?;
        let support = Support::query(&instance)?;
        let mut names = execute::needs(pipeline, &support);
        if let Some(lacking) = names.iter().find(|name| !support.has(name)) {
            bail!(NotApplicable(format!("the device lacks {lacking}")));
        }
        match self.setup.layer {
            Some(_) => names.extend([ferry_ext::NAME.to_str()?.into()]),
            None => names.extend(support.all_that_spirv_may_use()),
        }
        let sizes = &support.wave_sizes;
        ensure!(wave_size.is_none_or(|size| sizes.contains(&size)), "the wave sizes are {sizes:?}");
        let required_size = wave_size.filter(|_| sizes.start() < sizes.end());

        let mut messages =
            Messages { instance: &instance, support: &support, warnings: Vec::new() };
        let device = Support::create_device(&instance, &names);
        let device = messages.check(device)?;
        // An invalid pipeline could crash the driver, so it never runs.
        let prepared =
            messages.check(execute::prepare(&device, &names, pipeline, code, required_size))?;
        ensure!(pipeline.expected_error.is_none(), "the pipeline was created without an error");
        messages.check(prepared.run(pipeline))?;
        drop(device);
        messages.check(Ok(()))?;
        if let Some(expected) = &pipeline.expected_warning {
            let Messages { warnings, .. } = messages;
            let found = warnings.iter().any(|warning| warning.text.contains(expected));
            ensure!(found, "no warning has {expected:?}\n{warnings:?}");
        }
        Ok(wave_size.unwrap_or(support.wave_size))
    }
}

/// Ferry refused a shader with this message.
#[derive(Debug)]
struct Refused(String);

impl std::fmt::Display for Refused {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        // The cause goes first, so that failures group by it rather than by the shader's name.
        let cause = self.0.split_once("\": ").map_or(&*self.0, |(_, cause)| cause);
        write!(f, "Ferry: {cause}")
    }
}

fn expect_error(result: Result<()>, expected: Option<&str>) -> Result<()> {
    let Some(expected) = expected else { return result };
    let error = result.err().context("the shaders were translated without an error")?;
    match error.downcast_ref() {
        Some(Refused(message)) if message.contains(expected) => Ok(()),
        _ => Err(error),
    }
}

struct Messages<'a> {
    instance: &'a Instance,
    support: &'a Support,
    /// Ferry's warnings, which fail no test.
    warnings: Vec<Message>,
}

impl Messages<'_> {
    /// Turns the first message of a step into its error, as it says more than a `VkResult`.
    fn check<T>(&mut self, result: Result<T>) -> Result<T> {
        let (ferrys, others): (Vec<_>, Vec<_>) =
            self.instance.take_messages().into_iter().partition(Message::is_from_ferry);
        if let Some(Message { id, text, .. }) = others.first() {
            bail!("validation: {id}\n{text}");
        }
        if let Some(error) = ferrys.iter().find(|message| message.is_error) {
            ensure!(result.is_err(), "the call succeeded after an error: {error}");
            let mut words = error.text.split([' ', ',']).skip_while(|&word| word != "needs");
            if let Some(lacking) = words.nth(1).filter(|it| self.support.lookup(it) == Some(false))
            {
                bail!(NotApplicable(format!("the device lacks {lacking}")));
            }
            bail!(Refused(error.text.clone()));
        }
        self.warnings.extend(ferrys);
        result
    }
}

/// Translates each shader for the default target and for one with every feature, and validates.
fn validate(pipeline: &Pipeline, code: &[Code]) -> Result<()> {
    let validator = Validator::load().map_err(|error| anyhow!(NotApplicable(error.to_string())))?;
    let options = pipeline.options.as_ref().map(Options::for_translator).unwrap_or_default();
    let mut shaders: Vec<_> =
        pipeline.shaders.iter().map(|shader| shader.stage).zip(code).collect();
    shaders.sort_by_key(|&(stage, _)| stage);
    for mut target in [Target::default(), corpus::all_features()] {
        target.pipeline.draws_points =
            pipeline.bindings.topology() == ash::vk::PrimitiveTopology::POINT_LIST;
        target.pipeline.dual_source_blending = pipeline.raster.blends_two_sources();
        target.pipeline.sample_count = Some(pipeline.samples());
        for (index, (_, code)) in shaders.iter().enumerate() {
            let next = shaders.get(index + 1);
            target.pipeline.feeds_rasterizer = next.is_none_or(|&(stage, _)| stage == Stage::Pixel);
            let entries = corpus::check_blob(&code.dxil, &options, &target, &validator);
            ensure!(!entries.is_empty(), "a blob has no entry point");
            if let Some(cause) = entries.iter().find_map(|entry| entry.verdict.cause()) {
                bail!(Refused(cause.into()));
            }
            target.pipeline.previous_stage = ferry_translator::inspect(&code.dxil).ok();
        }
    }
    Ok(())
}
