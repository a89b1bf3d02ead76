//! From a `FerryRequest` to the cache's own.

use ferry_cache::Request;
use ferry_interop::{copy, set_swizzles, workarounds_in};
use ferry_translator::{Options, StreamOutputEntry, Target, VertexInput};

use crate::arguments::{array, entry_point, flags, nonzero, object, size_through, structure, text};
use crate::bindings;
use crate::failure::{Result, bad_argument};
use crate::types::*;

const FLAGS: &[u32] = &[
    REQUEST_FLIP_Y,
    REQUEST_NO_INVARIANT_POSITION,
    REQUEST_FORCE_PRECISE,
    REQUEST_HAS_LATER_STAGE,
    REQUEST_DRAWS_POINTS,
    REQUEST_DUAL_SOURCE_BLENDING,
    REQUEST_DEBUG_INFO,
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
        let given = request.libraries.drain(..).collect();
        request.libraries = ferry_cache::LibrarySet::resolve(&request.blob, &[&given]);
        Ok(request)
    }
}

unsafe fn options(given: &FerryRequest) -> Result<Options> {
    let has = flags(given.flags, FLAGS)?;
    let mut options = Options::default();
    options.flip_y = has(REQUEST_FLIP_Y);
    options.invariant_position = !has(REQUEST_NO_INVARIANT_POSITION);
    options.force_precise = has(REQUEST_FORCE_PRECISE);
    options.debug_info = has(REQUEST_DEBUG_INFO);
    options.max_tessellation_factor = nonzero(given.max_tessellation_factor);
    // SAFETY: the pointers of a valid structure.
    unsafe {
        options.bindings = bindings::read(given)?;
        if let Some(given) = given.shifts.as_ref() {
            let shifts = &mut options.shifts;
            copy!(given => shifts: b, t, u, s, counter);
        }
        for input in array(given.vertex_inputs, given.vertex_input_count, "vertex_inputs")? {
            let semantic = text(input.semantic, "a semantic")?;
            options.vertex_inputs.push(VertexInput::new(semantic, input.index, input.location));
        }
        for entry in array(given.stream_output, given.stream_output_count, "stream_output")? {
            options.stream_output.push(stream_output_entry(entry)?);
        }
        let swizzles = array(given.output_swizzles, given.output_swizzle_count, "output_swizzles")?;
        let swizzles = swizzles.iter().map(|it| [it.r, it.g, it.b, it.a].map(u32::cast_signed));
        set_swizzles(&mut options, swizzles).map_err(bad_argument)?;
        if !given.workarounds.is_null() {
            let all = workarounds_in(text(given.workarounds, "workarounds")?);
            options.workarounds = all.collect::<std::result::Result<_, _>>()?;
        }
        for option in array(given.options, given.option_count, "options")? {
            let name = text(option.name, "an option's name")?;
            options.set(name, text(option.value, "an option's value")?)?;
        }
    }
    options.stream_output_strides = given.stream_output_strides;
    Ok(options)
}

unsafe fn stream_output_entry(given: &FerryStreamOutputEntry) -> Result<StreamOutputEntry> {
    let _ = flags(given.flags, &[])?;
    let mut entry = StreamOutputEntry::default();
    if !given.semantic.is_null() {
        // SAFETY: the pointer of a valid structure.
        entry.semantic = unsafe { text(given.semantic, "a semantic") }?.into();
    }
    copy!(given => entry: index, stream, buffer, first_component, component_count);
    Ok(entry)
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
