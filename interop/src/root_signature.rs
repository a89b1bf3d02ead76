//! `D3D12_VERSIONED_ROOT_SIGNATURE_DESC`, as a C program lays it out.

use std::ffi::c_void;

use ferry_translator::ResourceClass::{Cbv, Sampler, Srv, Uav};
use ferry_translator::{
    DescriptorRangeDesc, RootParameterDesc, RootSignatureDesc, StaticSamplerDesc,
};

/// As a count, this is unbounded; as an offset, appended.
const OPEN: u32 = u32::MAX;
/// The translator takes no more of anything, and a count that was never set is likely larger.
const MAX_COUNT: u32 = 65_536;

#[repr(C)]
#[derive(Clone, Copy)]
struct Array {
    count: u32,
    start: *const c_void,
}

/// All three versions of the description have this layout. What they point to differs.
#[repr(C)]
struct Description {
    parameters: Array,
    samplers: Array,
    flags: u32,
}

#[repr(C)]
struct Versioned {
    version: u32,
    description: Description,
}

#[repr(C)]
struct Parameter {
    kind: u32,
    payload: Payload,
    visibility: u32,
}

#[repr(C)]
union Payload {
    table: Array,
    constants: [u32; 3],
    descriptor: [u32; 2],
}

/// Serialises a description of version 1.0, 1.1 or 1.2.
///
/// # Safety
/// `description` points to a `D3D12_VERSIONED_ROOT_SIGNATURE_DESC`, each of whose pointers is null
/// or leads to its count of items.
pub unsafe fn serialize_root_signature(description: *const c_void) -> Result<Vec<u8>, String> {
    // SAFETY: the pointer is null or leads to such a structure.
    let versioned = unsafe { description.cast::<Versioned>().as_ref() };
    let Versioned { version, description } = versioned.ok_or("the description is null")?;
    // Version 1.1 gave ranges a word of flags, and 1.2 gave samplers one.
    let (range_words, sampler_words) = match version {
        1 => (5, 13),
        2 => (6, 13),
        3 => (6, 14),
        _ => return Err(format!("the description's Version is {version}, and not 1, 2 or 3")),
    };
    let mut read = RootSignatureDesc::default();
    read.flags = description.flags;
    // SAFETY: the version gives the size of each array's items.
    unsafe {
        for it in description.parameters.items::<Parameter>(1, "pParameters")? {
            read.parameters.push(parameter(it, range_words)?);
        }
        let samplers = description.samplers.items(sampler_words, "pStaticSamplers")?;
        read.static_samplers = samplers.chunks(sampler_words).map(sampler).collect();
    }
    Ok(read.serialize())
}

impl Array {
    /// Each item is `length` of `T`.
    unsafe fn items<'a, T>(self, length: usize, name: &str) -> Result<&'a [T], String> {
        match self.count {
            0 => Ok(&[]),
            count if self.start.is_null() => {
                Err(format!("{name} is null, but its count is {count}"))
            }
            count if count > MAX_COUNT => Err(format!("{name} cannot have {count} items")),
            // SAFETY: the pointer leads to that many items.
            count => Ok(unsafe {
                std::slice::from_raw_parts(self.start.cast(), count as usize * length)
            }),
        }
    }
}

unsafe fn parameter(it: &Parameter, range_words: usize) -> Result<RootParameterDesc, String> {
    let visibility = it.visibility;
    // SAFETY: the type says which member of the union was written.
    unsafe {
        Ok(match it.kind {
            0 => {
                let words = it.payload.table.items(range_words, "pDescriptorRanges")?;
                let ranges = words.chunks(range_words).map(range).collect::<Result<_, _>>()?;
                RootParameterDesc::Table { ranges, visibility }
            }
            1 => {
                let [register, space, words] = it.payload.constants;
                RootParameterDesc::Constants { register, space, words, visibility }
            }
            kind @ 2..=4 => {
                let (class, [register, space]) =
                    ([Cbv, Srv, Uav][kind as usize - 2], it.payload.descriptor);
                RootParameterDesc::Descriptor { class, register, space, visibility }
            }
            kind => return Err(format!("{kind} is not a type of root parameter")),
        })
    }
}

fn range(words: &[u32]) -> Result<DescriptorRangeDesc, String> {
    let class = [Srv, Uav, Cbv, Sampler].get(words[0] as usize).copied();
    let class = class.ok_or_else(|| format!("{} is not a type of descriptor range", words[0]))?;
    let [count, offset] = [words[1], words[words.len() - 1]].map(|it| (it != OPEN).then_some(it));
    Ok(DescriptorRangeDesc { class, count, first: words[2], space: words[3], offset })
}

fn sampler(words: &[u32]) -> StaticSamplerDesc {
    StaticSamplerDesc {
        filter: words[0],
        address_modes: [words[1], words[2], words[3]],
        mip_lod_bias: f32::from_bits(words[4]),
        max_anisotropy: words[5],
        comparison: words[6],
        border_color: words[7],
        min_lod: f32::from_bits(words[8]),
        max_lod: f32::from_bits(words[9]),
        register: words[10],
        space: words[11],
        visibility: words[12],
        flags: words.get(13).copied().unwrap_or(0),
    }
}
