//! `ferry_target_*`

use std::ffi::{CString, c_char};
use std::ptr;
use std::sync::LazyLock;

use ferry_translator::internal::{FEATURE_TABLE, stages_of};
use ferry_translator::{Driver, Feature, Limits, Stages, Target};

use crate::arguments::{array, flags, nonzero, size_through, structure, text};
use crate::failure::{Result, bad_argument, create, destroy};
use crate::types::*;

#[unsafe(no_mangle)]
unsafe extern "C" fn ferry_target_create(
    info: *const FerryTargetInfo,
    out: *mut *mut Target,
) -> u32 {
    let first_size = size_through!(FerryTargetInfo, required_subgroup_size_stages: usize);
    // SAFETY: the header's contract.
    unsafe { create(out, || read(&structure(info, first_size, "info")?).map(Box::new)) }
}

unsafe fn read(info: &FerryTargetInfo) -> Result<Target> {
    let mut target = Target::default();
    target.grant_needed_features =
        flags(info.flags, &[TARGET_GRANT_NEEDED_FEATURES])?(TARGET_GRANT_NEEDED_FEATURES);
    if info.reserved != 0 {
        return Err(bad_argument(format!("reserved cannot be {}", info.reserved)));
    }
    target.driver = Driver::from_id(info.driver_id);
    let limits = &mut target.limits;
    for (limit, given) in [
        (&mut limits.descriptor_sets, info.max_bound_descriptor_sets),
        (&mut limits.shared_memory_bytes, info.max_compute_shared_memory_size),
        (&mut limits.workgroup_invocations, info.max_compute_work_group_invocations),
        (&mut limits.min_subgroup_size, info.min_subgroup_size),
        (&mut limits.max_subgroup_size, info.max_subgroup_size),
    ] {
        *limit = nonzero(given).unwrap_or(*limit);
    }
    let (min, max) = (limits.min_subgroup_size, limits.max_subgroup_size);
    if min > max || !min.is_power_of_two() || !max.is_power_of_two() {
        return Err(bad_argument(format!("no device has subgroups of {min} to {max}")));
    }
    // SAFETY: the pointers of a valid structure.
    unsafe {
        let stages = |given: *const u32| given.as_ref().map_or(Stages::ALL, |&it| stages_of(it));
        limits.subgroup_stages = stages(info.subgroup_supported_stages);
        limits.required_subgroup_size_stages = stages(info.required_subgroup_size_stages);
        for limit in array(info.limits, info.limit_count, "limits")? {
            let name = text(limit.name, "a limit")?;
            if !limits.set(name, limit.value) {
                return Err(bad_argument(format!("ferry_limit_name does not list {name:?}")));
            }
        }
        for &name in array(info.features, info.feature_count, "features")? {
            target.features.insert(feature(text(name, "a feature")?)?);
        }
    }
    Ok(target)
}

fn feature(name: &str) -> Result<Feature> {
    let found = Feature::from_name(name);
    found.ok_or_else(|| bad_argument(format!("ferry_feature_name does not list {name:?}")))
}

#[unsafe(no_mangle)]
unsafe extern "C" fn ferry_target_destroy(target: *mut Target) {
    // SAFETY: the header's contract.
    unsafe { destroy(target) }
}

#[unsafe(no_mangle)]
extern "C" fn ferry_feature_name(index: usize) -> *const c_char {
    FEATURE_TABLE.get(index).map_or(ptr::null(), |row| row.c_name.as_ptr())
}

#[unsafe(no_mangle)]
extern "C" fn ferry_limit_name(index: usize) -> *const c_char {
    static NAMES: LazyLock<Vec<CString>> = LazyLock::new(|| {
        Limits::default().named().map(|it| ferry_interop::c_string(it.0)).collect()
    });
    NAMES.get(index).map_or(ptr::null(), |name| name.as_ptr())
}
