//! `ferry_root_signature_*`

use ferry_interop::{Arena, serialize_root_signature};
use ferry_translator::internal::{flat_parameter, root_data_numbers, stage_flags};
use ferry_translator::{
    BindingMap, RootData, RootLayoutOptions, RootParameter, RootSignature, Slot, StaticSampler,
};

use crate::arguments::{array, flags, nonzero, size_through, structure};
use crate::failure::{Result, bad_argument, create, destroy};
use crate::numbers::{self, range};
use crate::owned::Owned;
use crate::types::*;

pub type Signature = Owned<FerryRootSignature, Placement>;

pub struct Placement {
    pub bindings: BindingMap,
    pub is_local: bool,
}

#[unsafe(no_mangle)]
unsafe extern "C" fn ferry_root_signature_create(
    info: *const FerryRootSignatureInfo,
    out: *mut *mut Signature,
) -> u32 {
    let first_size = size_through!(FerryRootSignatureInfo, static_sampler_binding: u32);
    // SAFETY: the header's contract.
    unsafe {
        create(out, || {
            let info = structure(info, first_size, "info")?;
            let data = array(info.data.cast(), info.data_size, "data")?;
            let signature = match (data, info.description.is_null()) {
                (_, true) => RootSignature::parse(data),
                ([], false) => RootSignature::parse(
                    &serialize_root_signature(info.description).map_err(bad_argument)?,
                ),
                _ => return Err(bad_argument("data and description are both given")),
            };
            lay_out(&signature?, &info)
        })
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn ferry_root_signature_destroy(signature: *mut Signature) {
    // SAFETY: the header's contract.
    unsafe { destroy(signature) }
}

fn lay_out(signature: &RootSignature, info: &FerryRootSignatureInfo) -> Result<Box<Signature>> {
    let _ = flags(info.flags, &[])?;
    let (set, first) = (info.static_sampler_set, info.static_sampler_binding);
    let samplers = &signature.static_samplers;
    let end = first.checked_add(samplers.len() as u32);
    let end = end.ok_or_else(|| bad_argument("static_sampler_binding is too large"))?;
    let mut options = RootLayoutOptions::default();
    options.push_constant_bytes =
        nonzero(info.max_push_constants_size).unwrap_or(options.push_constant_bytes);
    options.static_samplers = Slot { set, binding: first };
    let layout = signature.layout(&options)?;
    let placement = Placement { bindings: layout.bindings, is_local: signature.is_local() };
    Ok(Owned::new(placement, |_, arena| FerryRootSignature {
        size: size_of::<FerryRootSignature>(),
        flags: signature.flags,
        push_constant_bytes: layout.push_constant_bytes,
        spill_buffer_bytes: layout.spilled_bytes,
        shader_record_bytes: layout.shader_record_bytes,
        parameter_count: signature.parameters.len(),
        parameters: arena.pointers(signature.parameters.iter().zip(layout.parameters), parameter),
        static_sampler_count: samplers.len(),
        static_samplers: arena.pointers(samplers.iter().zip(first..end), |_, (it, binding)| {
            sampler(it, Slot { set, binding })
        }),
    }))
}

fn parameter(
    arena: &mut Arena,
    (it, (data, bytes)): (&RootParameter, (RootData, u32)),
) -> FerryRootParameter {
    let (source_type, ranges) = flat_parameter(&it.kind);
    let (place, offset) = root_data_numbers(Some(data));
    FerryRootParameter {
        size: size_of::<FerryRootParameter>(),
        source: numbers::source(source_type),
        stages: stage_flags(it.stages),
        place,
        offset,
        bytes,
        reserved: 0,
        range_count: ranges.len(),
        ranges: arena
            .pointers(ranges, |_, it| range(it.class, it.space, it.first, it.count, it.offset)),
    }
}

fn sampler(it: &StaticSampler, Slot { set, binding }: Slot) -> FerryStaticSampler {
    FerryStaticSampler {
        size: size_of::<FerryStaticSampler>(),
        set,
        binding,
        stages: stage_flags(it.stages),
        filter: it.filter,
        address_modes: it.address_modes,
        mip_lod_bias: it.mip_lod_bias,
        max_anisotropy: it.max_anisotropy,
        comparison: it.comparison,
        border_color: it.border_color,
        min_lod: it.min_lod,
        max_lod: it.max_lod,
        shader_register: it.register,
        space: it.space,
        flags: it.flags,
    }
}
