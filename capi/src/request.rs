//! From a `FerryRequest` to the cache's own.

use ferry_cache::Request;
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
        if let Some(&FerryShifts { b, t, u, s, counter }) = given.shifts.as_ref() {
            let shifts = &mut options.shifts;
            (shifts.b, shifts.t, shifts.u, shifts.s, shifts.counter) = (b, t, u, s, counter);
        }
        for input in array(given.vertex_inputs, given.vertex_input_count, "vertex_inputs")? {
            let semantic = text(input.semantic, "a semantic")?;
            options.vertex_inputs.push(VertexInput::new(semantic, input.index, input.location));
        }
        for entry in array(given.stream_output, given.stream_output_count, "stream_output")? {
            options.stream_output.push(stream_output_entry(entry)?);
        }
        let swizzles = array(given.output_swizzles, given.output_swizzle_count, "output_swizzles")?;
        set_swizzles(&mut options.output_swizzles, swizzles)?;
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
    (entry.index, entry.stream, entry.buffer) = (given.index, given.stream, given.buffer);
    (entry.first_component, entry.component_count) = (given.first_component, given.component_count);
    Ok(entry)
}

fn set_swizzles(targets: &mut [[u8; 4]], given: &[FerrySwizzle]) -> Result<()> {
    if given.len() > targets.len() {
        let (count, most) = (given.len(), targets.len());
        return Err(bad_argument(format!("there are {count} output swizzles for {most} targets")));
    }
    let swizzles = given.iter().flat_map(|it| [it.r, it.g, it.b, it.a]);
    for (component, swizzle) in targets.as_flattened_mut().iter_mut().zip(swizzles) {
        match swizzle {
            SWIZZLE_IDENTITY => {}
            SWIZZLE_R | SWIZZLE_G | SWIZZLE_B | SWIZZLE_A => {
                *component = (swizzle - SWIZZLE_R) as u8
            }
            _ => return Err(bad_argument(format!("the swizzle {swizzle} names no component"))),
        }
    }
    Ok(())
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
