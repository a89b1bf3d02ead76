//! Whether a translation fits the application's own layout and vertex attributes, and what to do
//! if it does not. Names cost a second translation, so they are looked up only for a message.

use ash::vk::{self, ShaderStageFlags};
use ferry_translator::{DescriptorType, ResourceKind, Translation, UsedResource};

use super::origin::{describe, describe_mismatch};
use super::stage::Shader;
use crate::device::Device;
use crate::failure::Failure;
use crate::spirv::{self, Interfaces, Need, Variable};

const GLOBALS: &str = "$Globals";
const MANUAL: &str = "docs/vk-attributes.md";

impl Shader {
    /// What would crash a driver is an error. What only reads the wrong values is a warning.
    pub(super) fn check_fit(
        &self,
        device: &Device,
        translation: &Translation,
    ) -> Result<(), Failure> {
        let words = &translation.words;
        let warn = |text| device.reporter.warn_once(self.message(device, translation, text));
        self.missing_attribute(translation).into_iter().for_each(warn);
        let Some((handle, layout)) = &self.layout else { return Ok(()) };
        let (variables, range) = (spirv::variables(words), layout.push_range(self.flag));
        if let Err(mismatch) = layout.check(words, &variables, self.flag) {
            let resources = self.resources(device);
            let at_fault = resources.iter().find(|resource| {
                resource.descriptor.is_some_and(|it| Some(it.slot) == mismatch.slot)
            });
            let advice = at_fault.and_then(|it| advice(it, range)).map(|it| format!(". {it}"));
            let text = describe_mismatch(&resources, &mismatch) + &advice.unwrap_or_default();
            let mut message = self.message(device, translation, text);
            message.objects.extend(device.names.object(*handle));
            return Err(Failure::Invalid(message));
        }
        self.unpushed_bytes(&variables, range).into_iter().for_each(warn);
        if self.may_misread_globals(words, &variables, range)
            && device.searched.insert(self.request.key())
            && let Some(globals) = self.resources(device).iter().find(|it| is_globals(it))
            && let (Some(_), Some(advice)) = (globals.descriptor, advice(globals, range))
        {
            warn(format!("{} is read from a uniform buffer. {advice}", describe(globals)));
        }
        Ok(())
    }

    fn resources(&self, device: &Device) -> Vec<UsedResource> {
        self.reflect(device).map(|it| it.resources).unwrap_or_default()
    }

    fn missing_attribute(&self, translation: &Translation) -> Option<String> {
        let attributes = self.attributes.as_ref()?;
        let interfaces = Interfaces::read(&translation.words)?;
        let [inputs, _] = interfaces.of(self.flag, &translation.entry_point)?;
        let location = inputs
            .varyings
            .iter()
            .find(|it| it.is_used && !attributes.contains(&it.location))?
            .location;
        Some(format!(
            "the pipeline has no vertex attribute at location {location}. Inputs take locations \
             from 0, in order; for others, add a [[vertex_layout]] to FERRY_BINDINGS ({MANUAL})"
        ))
    }

    fn unpushed_bytes(
        &self,
        variables: &[Variable],
        range: Option<vk::PushConstantRange>,
    ) -> Option<String> {
        let given = range.map(|it| it.offset..it.offset.saturating_add(it.size))?;
        let needed = variables.iter().find_map(|variable| match &variable.need {
            Need::PushConstants(bytes) => bytes.clone(),
            Need::Descriptor { .. } => None,
        })?;
        (needed.start < given.start || needed.end > given.end).then(|| {
            format!(
                "its push constants are the bytes {needed:?}, but the layout gives {:?} the bytes {given:?}",
                self.flag
            )
        })
    }

    /// The application has constants for this very stage, and the shader takes none, but has a
    /// uniform buffer. A range for all stages says nothing of one.
    fn may_misread_globals(
        &self,
        words: &[u32],
        variables: &[Variable],
        range: Option<vk::PushConstantRange>,
    ) -> bool {
        let mut needs = variables.iter().map(|it| &it.need);
        let is_pushed_to =
            range.is_some_and(|it| !it.stage_flags.contains(ShaderStageFlags::ALL_GRAPHICS));
        let ignores_pushes =
            is_pushed_to && !needs.clone().any(|it| matches!(it, Need::PushConstants(_)));
        (ignores_pushes || self.is_specialized && !spirv::has_specialization_constants(words))
            && needs.any(|it| {
                matches!(it, Need::Descriptor { kind: DescriptorType::UniformBuffer, .. })
            })
    }
}

fn is_globals(resource: &UsedResource) -> bool {
    resource.name.as_deref() == Some(GLOBALS)
}

/// How to give a constant buffer the place that its attributes gave it in SPIR-V.
fn advice(resource: &UsedResource, range: Option<vk::PushConstantRange>) -> Option<String> {
    const HOW: &str = "add to the file that FERRY_BINDINGS names a [[rule]] with";
    let offset = range.map_or(0, |it| it.offset);
    if is_globals(resource)
        && let Some(first) = resource.fields.first()
    {
        let names: Vec<_> = resource.fields.iter().map(|it| it.name.as_str()).collect();
        return Some(format!(
            "It holds the global variables {}, since DXIL keeps no [[vk::push_constant]] or \
             [[vk::constant_id]]. For each, {HOW} its name, as in name = {:?}, and either \
             constants = {offset} (its offset) or constant_id and default ({MANUAL})",
            names.join(", "),
            first.name
        ));
    }
    let registers =
        resource.registers.filter(|_| resource.kind == ResourceKind::CBuffer && range.is_some())?;
    let keys = match &resource.name {
        Some(name) => format!("name = {name:?}"),
        None => format!(
            "register = \"b{}\", space = {}, words = {}",
            registers.first,
            registers.space,
            resource.size.div_ceil(4)
        ),
    };
    Some(format!(
        "To read it from push constants, {HOW} {keys} and constants = {offset} ({MANUAL})"
    ))
}
