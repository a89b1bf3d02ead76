//! Parsed blobs, and their entry points.

use std::ffi::{CString, c_char, c_void};
use std::io::Write;
use std::sync::OnceLock;

use ferry_translator::{Module, Stage, disassemble, internal};

use crate::abi::{self, Out, Status, Text, c_string, object, slice, stage_number};
use crate::log::{Failure, Result, answer, bad_argument, guard};
use crate::nodes::NamedNode;
use crate::subobjects::Subobject;

/// `dxil_spv_parsed_blob`. Several threads may read it.
pub struct Blob {
    pub(crate) module: Module,
    pub(crate) entries: Vec<Entry>,
    pub(crate) subobjects: Vec<Subobject>,
    /// DXBC has none.
    pub(crate) bitcode: Option<Vec<u8>>,
    text: OnceLock<CString>,
}

pub(crate) struct Entry {
    /// The mangled one.
    pub name: String,
    pub c_name: CString,
    plain_name: CString,
    pub stage: Stage,
    /// It is read when first asked for.
    pub node: OnceLock<Option<NamedNode>>,
}

impl Blob {
    fn parse(bytes: &[u8]) -> Result<Box<Self>> {
        let parsed = || -> std::result::Result<_, ferry_translator::Error> {
            let module = ferry_translator::parse(bytes)?;
            let entry = |(name, stage): (&str, Stage)| Entry {
                name: name.into(),
                c_name: c_string(name),
                plain_name: c_string(Module::plain_name(name)),
                stage,
                node: OnceLock::new(),
            };
            let entries = internal::exports(&module).into_iter().map(entry).collect();
            let is_container = bytes.starts_with(b"DXBC");
            let subobjects =
                if is_container { internal::subobjects_in_place(bytes)? } else { vec![] };
            Ok(Box::new(Self {
                module,
                entries,
                subobjects: subobjects.into_iter().filter_map(Subobject::new).collect(),
                bitcode: internal::bitcode(bytes)?.map(|[code, _]| code.into()),
                text: OnceLock::new(),
            }))
        };
        parsed().map_err(|error| Failure(abi::ERROR_PARSER, error.to_string()))
    }

    pub(crate) fn entry(&self, index: u32) -> Result<&Entry> {
        let count = self.entries.len();
        let missing =
            || bad_argument(format!("there is no entry point {index}; there are {count}"));
        self.entries.get(index as usize).ok_or_else(missing)
    }

    /// By its mangled name or its plain one.
    pub(crate) fn find(&self, name: &str) -> Option<u32> {
        let by = |name_of: fn(&Entry) -> &CString| {
            self.entries.iter().position(|it| name_of(it).as_bytes() == name.as_bytes())
        };
        by(|it| &it.c_name).or_else(|| by(|it| &it.plain_name)).map(|index| index as u32)
    }

    fn text(&self) -> Result<&CString> {
        if let Some(text) = self.text.get() {
            return Ok(text);
        }
        let entries = self.entries.iter().map(|it| disassemble(&[&self.module], &it.name));
        let text = entries.collect::<std::result::Result<Vec<_>, _>>()?.join("\n");
        Ok(self.text.get_or_init(|| c_string(&text)))
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn dxil_spv_parse_dxil_blob(
    data: *const c_void,
    size: usize,
    blob: Out<Option<Box<Blob>>>,
) -> Status {
    // SAFETY: the API's contract.
    guard(|| blob.set_with(|| Blob::parse(unsafe { slice(data.cast(), size)? }).map(Some)))
}

/// Ferry tells bare bitcode from a container by itself.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dxil_spv_parse_dxil(
    data: *const c_void,
    size: usize,
    blob: Out<Option<Box<Blob>>>,
) -> Status {
    // SAFETY: the contract is the same.
    unsafe { dxil_spv_parse_dxil_blob(data, size, blob) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn dxil_spv_parse_reflection_dxil_blob(
    data: *const c_void,
    size: usize,
    blob: Out<Option<Box<Blob>>>,
) -> Status {
    // SAFETY: the API's contract.
    guard(|| match internal::bitcode(unsafe { slice(data.cast(), size)? }) {
        Ok(Some([_, part])) if !part.is_empty() => blob.set_with(|| Blob::parse(part).map(Some)),
        Ok(_) => Err(Failure(abi::ERROR_NO_DATA, String::new())),
        Err(error) => Err(Failure(abi::ERROR_PARSER, error.to_string())),
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn dxil_spv_parsed_blob_free(blob: Option<Box<Blob>>) {
    drop(blob);
}

#[unsafe(no_mangle)]
pub extern "C" fn dxil_spv_parsed_blob_dump_llvm_ir(blob: Option<&Blob>) {
    guard(|| {
        let _ = std::io::stderr().write_all(object(blob)?.text()?.as_bytes());
        Ok(())
    });
}

#[unsafe(no_mangle)]
pub extern "C" fn dxil_spv_parsed_blob_get_disassembled_ir(
    blob: Option<&Blob>,
    text: Out<*const c_char>,
) -> Status {
    guard(|| text.set(object(blob)?.text()?.as_ptr()))
}

#[unsafe(no_mangle)]
pub extern "C" fn dxil_spv_parsed_blob_get_raw_ir(
    blob: Option<&Blob>,
    data: Out<*const c_void>,
    size: Out<usize>,
) -> Status {
    guard(|| {
        let missing = || Failure(abi::ERROR_GENERIC, "DXBC has no bitcode".into());
        let bitcode = object(blob)?.bitcode.as_ref().ok_or_else(missing)?;
        data.set(bitcode.as_ptr().cast())?;
        size.set(bitcode.len())
    })
}

/// That of the first entry point.
#[unsafe(no_mangle)]
pub extern "C" fn dxil_spv_parsed_blob_get_shader_stage(blob: Option<&Blob>) -> u32 {
    answer(|| Ok(object(blob)?.entries.first().map_or(0, |it| stage_number(it.stage))))
}

#[unsafe(no_mangle)]
pub extern "C" fn dxil_spv_parsed_blob_get_shader_stage_for_entry(
    blob: Option<&Blob>,
    name: Text,
) -> u32 {
    answer(|| {
        let blob = object(blob)?;
        let index = name.optional().map_or(Some(0), |name| blob.find(&name));
        let entry = index.and_then(|index| blob.entries.get(index as usize));
        Ok(entry.map_or(abi::STAGE_UNKNOWN, |it| stage_number(it.stage)))
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn dxil_spv_parsed_blob_get_entry_index_by_name(
    blob: Option<&Blob>,
    name: Text,
    index: Out<u32>,
) -> Status {
    guard(|| {
        let name = name.get()?;
        let missing = || Failure(abi::ERROR_GENERIC, format!("no entry point is named {name:?}"));
        index.set(object(blob)?.find(&name).ok_or_else(missing)?)
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn dxil_spv_parsed_blob_get_num_entry_points(
    blob: Option<&Blob>,
    count: Out<u32>,
) -> Status {
    guard(|| count.set(object(blob)?.entries.len() as u32))
}

#[unsafe(no_mangle)]
pub extern "C" fn dxil_spv_parsed_blob_get_entry_point_name(
    blob: Option<&Blob>,
    index: u32,
    name: Out<*const c_char>,
) -> Status {
    guard(|| name.set(object(blob)?.entry(index)?.c_name.as_ptr()))
}

#[unsafe(no_mangle)]
pub extern "C" fn dxil_spv_parsed_blob_get_entry_point_demangled_name(
    blob: Option<&Blob>,
    index: u32,
    name: Out<*const c_char>,
) -> Status {
    guard(|| name.set(object(blob)?.entry(index)?.plain_name.as_ptr()))
}
