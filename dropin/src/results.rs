//! What a converter says once it has run.

use std::ffi::{CString, c_char};

use ferry_translator::Feature;
use ferry_translator::internal::Hosted;

use crate::abi::{self, Bool, CompiledSpirv, Out, Status, c_string, object};
use crate::converter::Converter;
use crate::log::{Failure, Result, answer, guard};

pub(crate) struct Compiled {
    pub hosted: Hosted,
    /// Its name in the blob.
    entry_point: CString,
    warnings: CString,
}

impl Compiled {
    pub fn new(hosted: Hosted, entry_point: CString) -> Self {
        let lines: String = hosted.translation.warnings.iter().flat_map(|it| [it, "\n"]).collect();
        Self { hosted, entry_point, warnings: c_string(&lines) }
    }
}

pub(crate) fn compiled<'a>(converter: Option<&'a Converter>) -> Result<&'a Compiled> {
    let missing = || Failure(abi::ERROR_GENERIC, "the converter has not run, or has failed".into());
    object(converter)?.compiled.as_ref().ok_or_else(missing)
}

#[unsafe(no_mangle)]
pub extern "C" fn dxil_spv_converter_get_compiled_spirv(
    converter: Option<&Converter>,
    spirv: Out<CompiledSpirv>,
) -> Status {
    guard(|| {
        let words = &compiled(converter)?.hosted.translation.words[..];
        spirv.set(CompiledSpirv { data: words.as_ptr().cast(), size: size_of_val(words) })
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn dxil_spv_converter_get_compiled_entry_point(
    converter: Option<&Converter>,
    name: Out<*const c_char>,
) -> Status {
    guard(|| name.set(compiled(converter)?.entry_point.as_ptr()))
}

#[unsafe(no_mangle)]
pub extern "C" fn dxil_spv_converter_get_analysis_warnings(
    converter: Option<&Converter>,
) -> *const c_char {
    answer(|| {
        let warnings = object(converter)?.compiled.as_ref().map(|it| &it.warnings);
        Ok(warnings.filter(|it| !it.is_empty()).map_or(std::ptr::null(), |it| it.as_ptr()))
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn dxil_spv_converter_uses_subgroup_size(converter: Option<&Converter>) -> Bool {
    answer(|| Ok(compiled(converter)?.hosted.reads_subgroup_size.into()))
}

#[unsafe(no_mangle)]
pub extern "C" fn dxil_spv_converter_uses_shader_feature(
    converter: Option<&Converter>,
    feature: u32,
) -> Bool {
    answer(|| {
        let used = compiled(converter)?.hosted.translation.features;
        let narrow = [Feature::Float16, Feature::Int16, Feature::StorageBuffer16BitAccess];
        let is_used = narrow.into_iter().any(|it| used.contains(it));
        Ok((feature == abi::SHADER_FEATURE_NATIVE_16BIT_OPERATIONS && is_used).into())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn dxil_spv_converter_get_compute_workgroup_dimensions(
    converter: Option<&Converter>,
    x: Out<u32>,
    y: Out<u32>,
    z: Out<u32>,
) -> Status {
    guard(|| {
        let threads = compiled(converter)?.hosted.threads.unwrap_or_default();
        [x, y, z].into_iter().zip(threads).try_for_each(|(out, size)| out.set(size))
    })
}

/// Of a range, the size that the shader prefers, or else the least.
#[unsafe(no_mangle)]
pub extern "C" fn dxil_spv_converter_get_compute_required_wave_size(
    converter: Option<&Converter>,
    size: Out<u32>,
) -> Status {
    guard(|| {
        let wanted = compiled(converter)?.hosted.wave_size;
        size.set(wanted.map_or(0, |it| it.preferred.unwrap_or(it.min)))
    })
}

/// A single size has no maximum.
#[unsafe(no_mangle)]
pub extern "C" fn dxil_spv_converter_get_compute_wave_size_range(
    converter: Option<&Converter>,
    min: Out<u32>,
    max: Out<u32>,
    preferred: Out<u32>,
) -> Status {
    guard(|| {
        let wanted = compiled(converter)?.hosted.wave_size;
        min.set(wanted.map_or(0, |it| it.min))?;
        max.set(wanted.filter(|it| it.max != it.min).map_or(0, |it| it.max))?;
        preferred.set(wanted.and_then(|it| it.preferred).unwrap_or(0))
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn dxil_spv_converter_get_compute_heuristic_max_wave_size(
    converter: Option<&Converter>,
    size: Out<u32>,
) -> Status {
    guard(|| {
        size.set(compiled(converter)?.hosted.translation.suggested_max_subgroup_size.unwrap_or(0))
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn dxil_spv_converter_get_compute_heuristic_min_wave_size(
    converter: Option<&Converter>,
    size: Out<u32>,
) -> Status {
    guard(|| {
        size.set(compiled(converter)?.hosted.translation.suggested_min_subgroup_size.unwrap_or(0))
    })
}
