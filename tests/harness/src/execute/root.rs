//! Root signatures, made as an application would, and their arguments.

use super::views::Views;
use super::{Code, container};
use crate::gpu::{Descriptor, Device, Table};
use crate::spec::Pipeline;
use crate::spec::rays::Record;
use crate::spec::root::{RootParameter, RootParameterKind as Kind, root_data};
use anyhow::{Context, Result, bail, ensure};
use ash::vk;
use ferry_ext::{DxilRootData, DxilRootStorage as Storage, RootSignature};
use ferry_ext::{RootSignatureCreateInfo, RootSignatureProperties};
use std::collections::BTreeMap;

const EMBEDDED: &str = "Embedded";

/// As in Direct3D, a pipeline that names no root signature has the one that its first shader embeds.
pub fn choose_signature(pipeline: &mut Pipeline, first: &Code) {
    let embeds = first.spirv.is_none() && container::has_root_signature(&first.dxil);
    match pipeline.root_signature.as_deref() {
        Some("None") => pipeline.root_signature = None,
        None if embeds => {
            pipeline.root_signature = Some(EMBEDDED.into());
            pipeline.blobs.insert(EMBEDDED.into(), first.dxil.clone());
        }
        _ => {}
    }
    if pipeline.root_signature.is_some() {
        pipeline.heaps.get_or_insert_default();
    }
}

pub struct Signatures {
    pub global: Option<RootSignatureProperties<'static>>,
    pub locals: BTreeMap<String, RootSignature>,
}

impl Signatures {
    pub fn create(device: &Device, pipeline: &Pipeline) -> Result<Self> {
        let mut locals = BTreeMap::new();
        for name in pipeline.shaders.iter().flat_map(|shader| &shader.local_root_signature) {
            if !locals.contains_key(name) {
                locals.insert(name.clone(), create(device, pipeline.blob(name)?, &[])?);
            }
        }
        let Some(name) = &pipeline.root_signature else { return Ok(Self { global: None, locals }) };
        let handles: Vec<_> = locals.values().copied().collect();
        let global = create(device, pipeline.blob(name)?, &handles)?;
        // SAFETY: the device owns the root signature.
        let global = Some(unsafe { device.ferry()?.root_signature_properties(global) });
        Ok(Self { global, locals })
    }
}

fn create(device: &Device, blob: &[u8], locals: &[RootSignature]) -> Result<RootSignature> {
    let ferry = device.ferry()?;
    let info = RootSignatureCreateInfo::default().code(blob).local_root_signatures(locals);
    // SAFETY: `info` is complete, and the signature is destroyed once, when the device is idle.
    unsafe {
        let signature = ferry.create_root_signature(&info, None);
        let signature = signature.context("vkCreateRootSignatureFERRY")?;
        device.on_drop(move |_| ferry.destroy_root_signature(signature, None));
        Ok(signature)
    }
}

/// The bytes of the global root arguments.
#[derive(Default)]
pub struct Arguments {
    pushed: Vec<u8>,
    spilled: Vec<u8>,
    /// Where in the push constants the address of the spilled bytes goes.
    spill_address: u32,
}

impl Arguments {
    /// Tables without a `HeapIndex` take the `table_starts` in turn.
    pub(super) fn global(
        views: &mut Views,
        signature: Option<&RootSignatureProperties>,
        table_starts: &[u32],
    ) -> Result<Self> {
        let (pipeline, mut starts) = (views.pipeline, table_starts.iter().copied());
        let tables: Vec<_> = table_starts.iter().map(|_| RootParameter::default()).collect();
        let parameters = match pipeline.root_parameters() {
            [] if signature.is_some() => &tables[..],
            given => given,
        };
        let spill_address = pipeline.binding_map.as_ref().and_then(|map| map.spill_address);
        let mut all = Self { spill_address: spill_address.unwrap_or(0), ..Self::default() };
        for (index, parameter) in parameters.iter().enumerate() {
            let mut bytes = argument(views, parameter, &mut starts)?;
            let mut data = root_data([parameter.push, parameter.spilled, None]);
            if let Some(signature) = signature {
                // SAFETY: the root signature lives as long as the device.
                let place = unsafe { signature.parameters() }.get(index).copied();
                let place = place.context("the root signature has fewer parameters")?;
                ensure!(bytes.len() <= place.size as usize, "root argument {index} is too long");
                bytes.resize(place.size as usize, 0);
                data = place.data;
            }
            all.put(data, &bytes)?;
        }
        Ok(all)
    }

    fn put(&mut self, data: DxilRootData, bytes: &[u8]) -> Result<()> {
        let all = match data.storage {
            Storage::PUSH_CONSTANTS => &mut self.pushed,
            Storage::SPILLED => &mut self.spilled,
            _ => bail!("without a root signature, a root parameter needs Push or Spilled"),
        };
        let range = data.offset as usize..data.offset as usize + bytes.len();
        all.resize(all.len().max(range.end), 0);
        all[range].copy_from_slice(bytes);
        Ok(())
    }

    pub fn spills(&self) -> bool {
        !self.spilled.is_empty()
    }

    pub(super) fn bind(mut self, views: &Views, table: &mut Table) -> Result<()> {
        if self.spills() {
            // A uniform buffer is read in whole rows.
            self.spilled.resize(self.spilled.len().next_multiple_of(16), 0);
            let buffer = views.plain_buffer(&self.spilled)?;
            if let Some(slot) = views.pipeline.binding_map.as_ref().and_then(|it| it.spill_slot) {
                let kind = vk::DescriptorType::UNIFORM_BUFFER;
                table.set(slot, 0, kind, Descriptor::of(buffer.raw))?;
            } else {
                let data = root_data([Some(self.spill_address), None, None]);
                self.put(data, &buffer.address.to_le_bytes())?;
            }
        }
        table.push_constants(self.pushed);
        Ok(())
    }
}

/// What follows a shader record's handle, laid out as Direct3D does.
pub(super) fn record_arguments(views: &mut Views, record: &Record) -> Result<Vec<u8>> {
    let mut all = record.local_root_data.clone();
    for parameter in &record.root_parameters {
        let mut bytes = argument(views, parameter, &mut std::iter::empty())?;
        if parameter.kind != Kind::Constant {
            all.resize(all.len().next_multiple_of(8), 0);
            bytes.resize(8, 0);
        }
        all.extend(bytes);
    }
    Ok(all)
}

fn argument(
    views: &mut Views,
    parameter: &RootParameter,
    table_starts: &mut dyn Iterator<Item = u32>,
) -> Result<Vec<u8>> {
    Ok(match parameter.kind {
        Kind::Constant => views.pipeline.buffer(&parameter.name)?.bytes().into(),
        Kind::DescriptorTable => {
            let start = parameter.heap_index.or_else(|| table_starts.next());
            start.context("a table needs a HeapIndex or a descriptor set")?.to_le_bytes().into()
        }
        Kind::RootDescriptor => {
            let resource = parameter.resource.as_ref().context("Resource is missing")?;
            let [view] = &views.make(resource)?[..] else { bail!("a root descriptor is no array") };
            view.address.to_le_bytes().into()
        }
    })
}
