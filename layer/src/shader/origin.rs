//! How a message says which shader it is about.

use std::ffi::CString;
use std::fmt::Display;

use ash::vk;
use ferry_cache::{Blob, Request};
use ferry_translator::{ResourceClass, RootData, Source, UsedResource};

use crate::device::Device;
use crate::layouts::Mismatch;
use crate::message::Message;

/// Where a stage's code came from.
#[derive(Clone, Default)]
pub struct Origin {
    /// Null for code that came without one.
    pub module: vk::ShaderModule,
    /// From a `VkDebugUtilsObjectNameInfoEXT` on the stage.
    pub name: Option<CString>,
}

impl Origin {
    /// This may parse the blob, to find the entry point that `"main"` stands for.
    pub fn error(&self, device: &Device, request: &Request, text: impl Display) -> Message {
        let Request { blob, entry_point, .. } = request;
        let all = (entry_point == "main").then(|| blob.entry_points().ok()).flatten();
        let name = match all.as_deref() {
            Some([(only, _)]) => only,
            _ => entry_point,
        };
        self.message(device, blob, name, text)
    }

    /// In the form of the cache's errors, with the names that the application would know it by.
    pub fn message(
        &self,
        device: &Device,
        blob: &Blob,
        entry_point: &str,
        text: impl Display,
    ) -> Message {
        let module = device.names.object(self.module);
        let name = self.name.as_deref().or(module.as_ref().and_then(|it| it.name.as_deref()));
        let name = name.map(|name| name.to_string_lossy());
        let labels = [("named", name.as_deref()), ("PDB", blob.pdb_name())].into_iter();
        let labels = labels.filter_map(|(label, name)| Some(format!("{label} \"{}\"", name?)));
        let labels = labels.collect::<Vec<_>>().join(", ");
        let labels = if labels.is_empty() { labels } else { format!(" ({labels})") };
        let text = format!("shader {} {entry_point:?}{labels}: {text}", blob.hash().short());
        Message { text, objects: module.into_iter().collect() }
    }
}

/// Says which of a shader's `resources` does not fit its layout, and why.
pub fn describe_mismatch(resources: &[UsedResource], Mismatch { slot, text }: &Mismatch) -> String {
    let slot = *slot;
    let subject = resources.iter().find_map(|resource| {
        let [is_there, is_counter] = [resource.descriptor, resource.counter]
            .map(|it| it.is_some_and(|it| Some(it.slot) == slot));
        let is_pushed = matches!(
            resource.source,
            Source::Constants { data: RootData::Push(_), .. } | Source::Address(RootData::Push(_))
        );
        if is_there || (is_pushed && slot.is_none()) {
            Some(describe(resource))
        } else {
            is_counter.then(|| format!("the counter of {}", describe(resource)))
        }
    });
    let unnamed = if slot.is_some() { "a table that the shader reads" } else { "a root argument" };
    format!("{} {text}", subject.as_deref().unwrap_or(unnamed))
}

/// A resource as HLSL declares it.
pub fn describe(resource: &UsedResource) -> String {
    let (letter, heap) = match resource.class {
        ResourceClass::Uav => ('u', "ResourceDescriptorHeap"),
        ResourceClass::Cbv => ('b', "ResourceDescriptorHeap"),
        ResourceClass::Sampler => ('s', "SamplerDescriptorHeap"),
        _ => ('t', "ResourceDescriptorHeap"),
    };
    let Some(registers) = resource.registers else { return format!("an element of {heap}") };
    let name = resource.name.as_ref().map_or("the resource".into(), |name| format!("{name:?}"));
    format!("{name} at register({letter}{}, space{})", registers.first, registers.space)
}
