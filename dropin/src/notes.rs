//! What a module tells capture tools of its root signature, in non-semantic instructions.

use std::ffi::c_void;

use ferry_translator::internal::{Note, Placement};
use ferry_translator::{ResourceClass, RootData, Slot, Source};

use crate::abi::{Text, slice};
use crate::converter::{Converter, change};

const SET: &str = "NonSemantic.dxil-spirv.signature";
/// A tag, a root parameter's index, and its offset and size or its set and binding.
const ROOT_PARAMETER: u32 = 0;
/// A tag, and the caller's bytes as words.
const DATA: u32 = 1;

#[derive(Default)]
pub(crate) struct State {
    pub is_enabled: bool,
    pub source_name: Option<String>,
    /// The index of each root parameter, and its offset in bytes among the root arguments.
    parameters: Vec<(u32, u32)>,
    /// The same for those that are descriptors.
    descriptors: Vec<(u32, Slot)>,
    data: Vec<Note>,
}

impl State {
    /// Says which root parameter a resource comes from.
    pub fn of_resource(&self, class: ResourceClass, placement: &Placement) -> Option<Note> {
        use ResourceClass::*;
        let at = |data: RootData, bytes: u32| {
            let (RootData::Push(offset) | RootData::Spilled(offset)) = data else { return None };
            let &(index, _) = self.parameters.iter().find(|it| it.1 == offset)?;
            Some([index, offset, bytes])
        };
        let (tag, words) = match (placement.place.source, class) {
            _ if !self.is_enabled => return None,
            (Source::Table { start, .. }, Sampler) => ("SamplerTable", at(start?, 4)?),
            (Source::Table { start, .. }, _) => ("ResourceTable", at(start?, 4)?),
            (Source::Constants { data, words }, _) => ("Constant", at(data, 4 * words)?),
            (Source::Address(data), Srv) => ("SRV", at(data, 8)?),
            (Source::Address(data), Uav) => ("UAV", at(data, 8)?),
            (Source::Address(data), _) => ("CBV", at(data, 8)?),
            (Source::Descriptor { slot, .. }, Cbv) => {
                let &(index, _) = self.descriptors.iter().find(|it| it.1 == slot)?;
                ("PushCBV", [index, slot.set, slot.binding])
            }
            _ => return None,
        };
        Some(Note { set: SET, number: ROOT_PARAMETER, tag: Some(tag.into()), words: words.into() })
    }

    pub fn data(&self) -> &[Note] {
        &self.data
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn dxil_spv_converter_add_root_parameter_mapping(
    converter: Option<&mut Converter>,
    index: u32,
    offset: u32,
) {
    change(converter, |it| {
        it.notes.parameters.push((index, offset));
        Ok(())
    });
}

#[unsafe(no_mangle)]
pub extern "C" fn dxil_spv_converter_add_root_descriptor_mapping(
    converter: Option<&mut Converter>,
    index: u32,
    set: u32,
    binding: u32,
) {
    change(converter, |it| {
        it.notes.descriptors.push((index, Slot { set, binding }));
        Ok(())
    });
}

/// A last word is filled with zeros, since a constant of one byte would need `shaderInt8`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dxil_spv_converter_add_non_semantic_debug_info(
    converter: Option<&mut Converter>,
    tag: Text,
    data: *const c_void,
    size: usize,
) {
    change(converter, |it| {
        // SAFETY: the API's contract.
        let bytes: &[u8] = unsafe { slice(data.cast(), size)? };
        let word = |bytes: &[u8]| bytes.iter().rfold(0, |word, &byte| word << 8 | u32::from(byte));
        let (tag, words) = (Some(tag.get()?.into()), bytes.chunks(4).map(word).collect());
        it.notes.data.push(Note { set: SET, number: DATA, tag, words });
        Ok(())
    });
}
