//! `ferry_blob_*`

use std::ffi::{c_char, c_void};
use std::ptr;

use ferry_cache::Blob;
use ferry_translator::internal::stage_bit;

use crate::arguments::{self, array, object};
use crate::failure::{Failure, create, destroy, guard};
use crate::owned::Owned;
use crate::types::*;

#[unsafe(no_mangle)]
unsafe extern "C" fn ferry_blob_create(
    data: *const c_void,
    size: usize,
    out: *mut *mut Blob,
) -> u32 {
    // SAFETY: the header's contract.
    unsafe { create(out, || Ok(Box::new(Blob::new(array(data.cast(), size, "data")?)?))) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn ferry_blob_destroy(blob: *mut Blob) {
    // SAFETY: the header's contract.
    unsafe { destroy(blob) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn ferry_blob_get_entry_points(
    blob: *const Blob,
    out: *mut *mut Owned<FerryEntryPoints>,
) -> u32 {
    // SAFETY: the header's contract.
    unsafe { create(out, || Ok(entry_points(object(blob, "blob")?)?)) }
}

fn entry_points(blob: &Blob) -> Result<Box<Owned<FerryEntryPoints>>, ferry_cache::Error> {
    let all = blob.entry_points()?;
    Ok(Owned::new((), |_, arena| FerryEntryPoints {
        size: size_of::<FerryEntryPoints>(),
        count: all.len(),
        items: arena.pointers(&all, |arena, (name, stage)| FerryEntryPoint {
            size: size_of::<FerryEntryPoint>(),
            name: arena.text(&**name),
            stage: stage_bit(*stage),
            reserved: 0,
        }),
    }))
}

#[unsafe(no_mangle)]
unsafe extern "C" fn ferry_entry_points_destroy(list: *mut Owned<FerryEntryPoints>) {
    // SAFETY: the header's contract.
    unsafe { destroy(list) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn ferry_blob_find_root_signature(
    blob: *const Blob,
    entry_point: *const c_char,
    is_local: u32,
    data: *mut *const c_void,
    size: *mut usize,
) -> u32 {
    // SAFETY: the header's contract.
    guard(|| unsafe {
        object(data, "data").and(object(size, "data_size"))?;
        (*data, *size) = (ptr::null(), 0);
        let (blob, name) = (object(blob, "blob")?, arguments::entry_point(entry_point)?);
        let found = find_root_signature(blob, name, is_local != 0)?;
        (*data, *size) = (found.as_ptr().cast(), found.len());
        Ok(())
    })
}

fn find_root_signature<'a>(
    blob: &'a Blob,
    name: &str,
    is_local: bool,
) -> Result<&'a [u8], Failure> {
    let found = match is_local {
        true => blob.local_root_signature(name)?,
        false => blob.global_root_signature(name)?,
    };
    let has_part = || {
        ferry_translator::parts(blob.bytes()).is_ok_and(|all| all.iter().any(|it| it.0 == *b"RTS0"))
    };
    let found = found.filter(|_| blob.summary().stage.is_none() || has_part());
    found.ok_or_else(|| {
        Failure(NOT_FOUND, format!("the blob has no such root signature for {name:?}"))
    })
}
