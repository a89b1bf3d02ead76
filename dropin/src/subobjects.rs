//! The subobjects of a ray-tracing library.

use std::ffi::{CString, c_char};

use ferry_translator::SubobjectKind as Kind;

use crate::abi::{self, Out, RdatSubobject, c_string, object};
use crate::blob::Blob;
use crate::log::{answer, bad_argument, guard};

/// What C's form of a subobject points to.
#[derive(Default)]
pub(crate) struct Subobject {
    kind: u32,
    name: CString,
    hit_group_type: u32,
    _exports: Vec<CString>,
    export_pointers: Vec<*const c_char>,
    args: [u32; 2],
    /// In the caller's own bytes, since vkd3d-proton reads it after it has freed the parsed blob.
    payload: Option<*const [u8]>,
}

impl Subobject {
    /// `None` for a kind that the API lacks.
    pub fn new((subobject, payload): (ferry_translator::Subobject, &[u8])) -> Option<Self> {
        let (mut it, mut exports) = (Self::default(), Vec::new());
        it.kind = match subobject.kind {
            Kind::StateObjectConfig { flags, .. } => {
                it.args = [flags, 0];
                abi::RDAT_SUBOBJECT_KIND_STATE_OBJECT_CONFIG
            }
            Kind::GlobalRootSignature(_) => {
                it.payload = Some(payload);
                abi::RDAT_SUBOBJECT_KIND_GLOBAL_ROOT_SIGNATURE
            }
            Kind::LocalRootSignature(_) => {
                it.payload = Some(payload);
                abi::RDAT_SUBOBJECT_KIND_LOCAL_ROOT_SIGNATURE
            }
            Kind::Association { subobject, exports: names, .. } => {
                exports = std::iter::once(subobject).chain(names).collect();
                abi::RDAT_SUBOBJECT_KIND_SUBOBJECT_TO_EXPORTS_ASSOCIATION
            }
            Kind::ShaderConfig { max_payload_bytes, max_attribute_bytes, .. } => {
                it.args = [max_payload_bytes, max_attribute_bytes];
                abi::RDAT_SUBOBJECT_KIND_RAYTRACING_SHADER_CONFIG
            }
            Kind::PipelineConfig { max_recursion_depth, flags, has_flags, .. } => {
                it.args = [max_recursion_depth, flags];
                match has_flags {
                    true => abi::RDAT_SUBOBJECT_KIND_RAYTRACING_PIPELINE_CONFIG1,
                    false => abi::RDAT_SUBOBJECT_KIND_RAYTRACING_PIPELINE_CONFIG,
                }
            }
            Kind::HitGroup { is_procedural, any_hit, closest_hit, intersection, .. } => {
                exports =
                    [any_hit, closest_hit, intersection].map(Option::unwrap_or_default).into();
                it.hit_group_type = match is_procedural {
                    true => abi::HIT_GROUP_TYPE_PROCEDURAL,
                    false => abi::HIT_GROUP_TYPE_TRIANGLE,
                };
                abi::RDAT_SUBOBJECT_KIND_HIT_GROUP
            }
            _ => return None,
        };
        let exports: Vec<_> = exports.iter().map(|name| c_string(name)).collect();
        let export_pointers = exports.iter().map(|name| name.as_ptr()).collect();
        Some(Self { name: c_string(&subobject.name), export_pointers, _exports: exports, ..it })
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn dxil_spv_parsed_blob_get_num_rdat_subobjects(blob: Option<&Blob>) -> u32 {
    answer(|| Ok(object(blob)?.subobjects.len() as u32))
}

#[unsafe(no_mangle)]
pub extern "C" fn dxil_spv_parsed_blob_get_rdat_subobject(
    blob: Option<&Blob>,
    index: u32,
    subobject: Out<RdatSubobject>,
) {
    guard(|| {
        let missing = || bad_argument(format!("there is no subobject {index}"));
        let it = object(blob)?.subobjects.get(index as usize).ok_or_else(missing)?;
        subobject.set(RdatSubobject {
            kind: it.kind,
            subobject_name: it.name.as_ptr(),
            hit_group_type: it.hit_group_type,
            exports: it.export_pointers.as_ptr(),
            num_exports: it.export_pointers.len() as u32,
            args: it.args,
            payload: it.payload.map_or(std::ptr::null(), |bytes| bytes.cast()),
            payload_size: it.payload.map_or(0, |bytes| bytes.len()),
        })
    });
}
