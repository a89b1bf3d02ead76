//! One test at one wave size, in this process.

use super::blobs::Blobs;
use super::messages::{Messages, expect_error};
use super::validate::validate;
use super::{NotApplicable, Outcome};
use crate::check;
use crate::execute::{self, Code, Support};
use crate::file::TestFile;
use crate::gpu::{Instance, Setup};
use crate::spec::Pipeline;
use anyhow::{Result, bail, ensure};
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

#[derive(Serialize, Deserialize)]
pub struct Job {
    pub path: PathBuf,
    pub blobs: Blobs,
    pub setup: Setup,
    pub mode: Mode,
}

#[derive(Serialize, Deserialize, Clone)]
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
            let mut pipeline = Pipeline::parse(&sections, &run.pipeline)?;
            let source = sections.get("source.hlsl").map_or("", String::as_str);
            pipeline.buffers.iter_mut().for_each(|buffer| buffer.view_as_declared(source));
            if let Some(part) = pipeline.unhandled_part() {
                bail!(NotApplicable(format!("the harness does not bind {part}")));
            }
            if self.setup.layer.is_none()
                && (pipeline.options.is_some() || pipeline.has_own_layout())
            {
                bail!(NotApplicable(
                    "DXC's SPIR-V does not take Ferry's options or layouts".into()
                ));
            }
            let code = run.blobs.iter().map(|blob| self.blobs.load(blob, &pipeline));
            let code = code.collect::<Result<Vec<_>>>()?;
            ensure!(
                pipeline.blob_indices().all(|index| index < code.len())
                    && (pipeline.traces_rays() || code.len() == pipeline.shaders.len()),
                "%offloader needs a blob for each shader"
            );
            ensure!(!code.is_empty(), "the pipeline has no shaders");
            for compile in &script.compiles {
                let name = compile.suffix().trim_start_matches('-').into();
                pipeline.blobs.insert(name, self.blobs.load(&compile.output, &pipeline)?.dxil);
            }
            execute::choose_signature(&mut pipeline, &code[0]);
            if self.setup.layer.is_some() {
                check::interface::check(&pipeline, &code)?;
            }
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
        if let Some(checks) = &pipeline.check {
            // SAFETY: a job has its own process, and no instance, and so no other thread, yet.
            unsafe { std::env::set_var("FERRY_CHECK", checks) }
        }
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

        let mut messages = Messages::new(&instance, &support);
        let device = Support::create_device(&instance, &names, pipeline);
        let device = messages.check(device)?;
        // An invalid pipeline could crash the driver, so it never runs.
        let prepared =
            messages.check(execute::prepare(&device, &names, pipeline, code, required_size))?;
        ensure!(pipeline.expected_error.is_none(), "the pipeline was created without an error");
        messages.check(prepared.run(pipeline))?;
        drop(device);
        messages.check(Ok(()))?;
        if let Some(expected) = &pipeline.expected_warning {
            messages.expect_warning(expected)?;
        }
        if pipeline.check.is_some() {
            messages.expect_findings(&pipeline.expected_findings)?;
        }
        Ok(wave_size.unwrap_or(support.wave_size))
    }
}
