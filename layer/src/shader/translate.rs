//! Translates all shaders of one command together.

use std::ffi::CString;
use std::sync::Arc;

use ash::vk;
use ferry_cache::{Cause, Error};
use ferry_translator::Translation;

use super::subgroups::{self, Subgroups};
use super::{linking, stage::Shader};
use crate::device::Device;
use crate::failure::Failure;
use crate::message::Message;
use crate::spirv;
use crate::stages::STAGES;
use crate::vulkan::Chain;

/// The shaders of one pipeline or shader object, which succeed or fail together.
pub struct ShaderSet {
    /// One for each stage: `None` where it is not DXIL.
    pub shaders: Vec<Option<Shader>>,
    /// False if only the cache may be asked.
    pub may_compile: bool,
}

/// A translation that fits its stage and its device.
pub struct Translated {
    translation: Arc<Translation>,
    /// Its words with the address of its report, if it is checked.
    checked: Option<Vec<u32>>,
    pub entry_point: CString,
    pub wants_robustness: bool,
    subgroups: Subgroups,
}

impl Translated {
    pub fn words(&self) -> &[u32] {
        self.checked.as_ref().unwrap_or(&self.translation.words)
    }

    /// What goes down for the application's `pSpecializationInfo`. Only a rule makes it count.
    pub fn specialization<T>(&self, given: *const T) -> *const T {
        let counts = !given.is_null() && spirv::has_specialization_constants(self.words());
        if counts { given } else { std::ptr::null() }
    }

    pub fn writes_coverage(&self) -> bool {
        self.translation.writes_coverage
    }

    pub fn writes_depth(&self) -> bool {
        self.translation.writes_depth
    }

    /// Chains the subgroup size. Returns `flags` with the bit for `varying` sizes cleared and
    /// the bit for `full` subgroups set, each where the shader needs it.
    pub fn fit_subgroups(&self, chain: &mut Chain, flags: u32, varying: u32, full: u32) -> u32 {
        let flags = if self.subgroups.must_be_full { flags | full } else { flags };
        let Some(size) = self.subgroups.required_size else { return flags };
        let info = vk::PipelineShaderStageRequiredSubgroupSizeCreateInfo::default();
        chain.push(info.required_subgroup_size(size));
        flags & !varying
    }
}

/// Gives one result for each set, and in it one entry for each stage.
pub fn translate_all(
    device: &Device,
    sets: Vec<Result<ShaderSet, Failure>>,
) -> Vec<Result<Vec<Option<Translated>>, Failure>> {
    let compiling = sets.iter().flatten().filter(|set| set.may_compile);
    let shaders = compiling.flat_map(|set| set.shaders.iter().flatten());
    let mut compiled = linking::compile(device, &shaders.collect::<Vec<_>>()).into_iter();

    let mut fetch = |shader: &Shader, may_compile| {
        let found = if may_compile { compiled.next() } else { shader.try_get(device) };
        shader.accept(device, found.ok_or(Failure::CompileRequired)?)
    };
    let fill = |set: Result<ShaderSet, Failure>| {
        let ShaderSet { shaders, may_compile } = set?;
        // Every shader is fetched before the first failure ends the set.
        let fetched = shaders.iter().map(|shader| Some(fetch(shader.as_ref()?, may_compile)));
        let fetched: Vec<_> = fetched.collect();
        // An error outranks a miss: trying again would be in vain.
        let mut failures = fetched.iter().flatten().filter_map(|it| it.as_ref().err());
        match failures.find(|failure| matches!(failure, Failure::Invalid(_))) {
            Some(invalid) => Err(invalid.clone()),
            None => fetched.into_iter().map(Option::transpose).collect(),
        }
    };
    sets.into_iter().map(fill).collect()
}

impl Shader {
    fn accept(
        &self,
        device: &Device,
        result: Result<Arc<Translation>, Error>,
    ) -> Result<Translated, Failure> {
        let translation = result.map_err(|error| self.explain(device, &error.cause))?;
        let fault = |text| Failure::Invalid(self.message(device, &translation, text));
        let (kind, flag) = (translation.stage, self.flag);
        if !STAGES.contains(&(flag, kind)) {
            return Err(fault(format!(
                "this is a {kind} shader, but its stage is given as {flag:?}"
            )));
        }
        self.check_fit(device, &translation)?;
        let subgroups = Subgroups::choose(&translation, self.subgroup_size, &device.capabilities);
        let subgroups = subgroups.map_err(fault)?;
        let entry_point = CString::new(translation.entry_point.as_str())
            .map_err(|_| fault("the entry point's name holds a null character".into()))?;
        self.warn(device, &translation);
        let checked = device.checks.as_ref().map_or(Ok(None), |checks| {
            let title = || self.message(device, &translation, String::new()).text;
            let layout = self.layout.as_ref().map(|(_, layout)| &**layout);
            checks.attach(&device.bindings.device, &translation.words, layout, title)
        })?;
        Ok(Translated {
            checked,
            translation,
            entry_point,
            wants_robustness: self.wants_robustness,
            subgroups,
        })
    }

    /// The translator took the application's subgroup size and its layout's sets for the device's.
    fn explain(&self, device: &Device, cause: &Cause) -> Failure {
        use ferry_translator::Error::{Binding, DeviceLimit};
        let text = match (cause, self.subgroup_size) {
            (Cause::Translator(DeviceLimit(_)), Some(given)) => {
                format!("{cause}{}", subgroups::against_application(given))
            }
            (Cause::Translator(Binding(text)), _) if self.lacks_heaps && text.contains("Heap") => {
                "the shader indexes a heap, but the device has no heaps; chain \
                 VkDeviceDxilHeapCreateInfoFERRY to its create info"
                    .into()
            }
            _ => cause.to_string(),
        };
        Failure::Invalid(self.origin.error(device, &self.request, text))
    }

    pub(super) fn message(
        &self,
        device: &Device,
        translation: &Translation,
        text: String,
    ) -> Message {
        self.origin.message(device, &self.request.blob, &translation.entry_point, text)
    }

    fn warn(&self, device: &Device, translation: &Translation) {
        for warning in translation.warnings.iter().chain(&self.doubts) {
            device.reporter.warn_once(self.message(device, translation, warning.clone()));
        }
        if self.guesses_blending && device.capabilities.has_dual_source_blending {
            let mut other = self.request.target.clone();
            other.pipeline.dual_source_blending = true;
            if !translation.holds_for(&other) {
                device.reporter.warn_once(
                    "where blending is dynamic or compiled apart, SV_Target1 is taken to be a \
                     second render target; set VkShaderDxilPipelineStateFERRY::dualSourceBlending",
                );
            }
        }
    }
}
