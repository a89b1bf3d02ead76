//! From a `FerryRequest` to the cache's own.

use ferry_cache::Request;
use ferry_translator::{BindingMap, Options, Target, VertexInput};

use crate::arguments::{array, entry_point, flags, nonzero, object, size_through, structure, text};
use crate::failure::{Result, bad_argument};
use crate::root_signature::Signature;
use crate::types::*;

const FLAGS: &[u32] = &[
    REQUEST_FLIP_Y,
    REQUEST_NO_INVARIANT_POSITION,
    REQUEST_FORCE_PRECISE,
    REQUEST_HAS_LATER_STAGE,
    REQUEST_DRAWS_POINTS,
    REQUEST_DUAL_SOURCE_BLENDING,
];

/// # Safety
/// `given` is null or as the header describes it.
pub unsafe fn read(given: *const FerryRequest) -> Result<Request> {
    // SAFETY: the caller's promise.
    unsafe {
        let given =
            structure(given, size_through!(FerryRequest, rasterized_stream: u32), "request")?;
        let (blob, name) = (object(given.blob, "blob")?.clone(), entry_point(given.entry_point)?);
        let mut request = Request::new(blob, name, options(&given)?, target(&given)?);
        for &library in array(given.libraries, given.library_count, "libraries")? {
            request.libraries.push(object(library, "a library")?.clone());
        }
        Ok(request)
    }
}

unsafe fn options(given: &FerryRequest) -> Result<Options> {
    let has = flags(given.flags, FLAGS)?;
    let mut options = Options::default();
    options.flip_y = has(REQUEST_FLIP_Y);
    options.invariant_position = !has(REQUEST_NO_INVARIANT_POSITION);
    options.force_precise = has(REQUEST_FORCE_PRECISE);
    options.max_tessellation_factor = nonzero(given.max_tessellation_factor);
    // SAFETY: the pointers of a valid structure. A root signature is the start of a `Signature`.
    unsafe {
        let [global, local] = [given.root_signature, given.local_root_signature]
            .map(|it| it.cast::<Signature>().as_ref());
        options.bindings = bindings(global, local)?;
        if let Some(&FerryShifts { b, t, u, s, counter }) = given.shifts.as_ref() {
            if global.or(local).is_some() {
                return Err(bad_argument("shifts cannot be given with a root signature"));
            }
            let shifts = &mut options.shifts;
            (shifts.b, shifts.t, shifts.u, shifts.s, shifts.counter) = (b, t, u, s, counter);
        }
        for input in array(given.vertex_inputs, given.vertex_input_count, "vertex_inputs")? {
            let semantic = text(input.semantic, "a semantic")?;
            options.vertex_inputs.push(VertexInput::new(semantic, input.index, input.location));
        }
    }
    Ok(options)
}

fn bindings(global: Option<&Signature>, local: Option<&Signature>) -> Result<BindingMap> {
    if global.is_some_and(|it| it.hidden.is_local) {
        return Err(bad_argument("root_signature is a local one"));
    } else if local.is_some_and(|it| !it.hidden.is_local) {
        return Err(bad_argument("local_root_signature is a global one"));
    }
    let mut bindings = global.map(|it| it.hidden.bindings.clone()).unwrap_or_default();
    if let Some(local) = local {
        bindings.add_local(&local.hidden.bindings)?;
    }
    Ok(bindings)
}

unsafe fn target(given: &FerryRequest) -> Result<Target> {
    let has = flags(given.flags, FLAGS)?;
    if given.sample_count.count_ones() > 1 {
        return Err(bad_argument(format!("{} is no sample count", given.sample_count)));
    }
    // SAFETY: the pointers of a valid structure.
    let (target, previous) = unsafe { (given.target.as_ref(), given.previous_stage.as_ref()) };
    let mut target = target.cloned().unwrap_or_default();
    let pipeline = &mut target.pipeline;
    pipeline.feeds_rasterizer = !has(REQUEST_HAS_LATER_STAGE);
    pipeline.draws_points = has(REQUEST_DRAWS_POINTS);
    pipeline.dual_source_blending = has(REQUEST_DUAL_SOURCE_BLENDING);
    pipeline.sample_count = nonzero(given.sample_count);
    pipeline.rasterized_stream = given.rasterized_stream;
    pipeline.previous_stage = previous.map(|blob| blob.summary().clone());
    Ok(target)
}
