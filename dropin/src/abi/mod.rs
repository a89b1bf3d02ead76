//! The API's numbers and structures. A test holds each to the header.

/// `NAME = number;` is `DXIL_SPV_NAME` in C.
macro_rules! c_constants {
    ($($ty:ty { $($name:ident = $number:expr;)* })*) => {
        $($(pub const $name: $ty = $number;)*)*

        #[cfg(test)]
        pub(crate) const CONSTANTS: &[(&str, i64)] = &[$($((stringify!($name), $name as i64),)*)*];
    };
}

/// The size and offsets of a structure, under their names in C.
#[cfg(test)]
macro_rules! layout_of {
    ($name:ident, $c_name:expr, $($field:ident $($path:literal)?: $ty:ty,)*) => {
        $crate::abi::header::Layout {
            name: $c_name,
            size: size_of::<$name>(),
            fields: &[$((
                [$($path,)? stringify!($field)][0],
                std::mem::offset_of!($name, $field),
                size_of::<$ty>(),
            ),)*],
        }
    };
}

/// `Name = name` is `dxil_spv_name` in C. A string after a field is its path there.
macro_rules! c_structs {
    ($($(#[$meta:meta])* $name:ident = $c_name:ident { $($field:ident $($path:literal)?: $ty:ty,)* })*) => {
        $(
            #[repr(C)]
            #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
            $(#[$meta])*
            pub struct $name { $(pub $field: $ty,)* }
        )*

        #[cfg(test)]
        pub(crate) const LAYOUTS: &[$crate::abi::header::Layout] =
            &[$(layout_of!($name, stringify!($c_name), $($field $($path)?: $ty,)*),)*];
    };
}

#[cfg(test)]
pub(crate) mod header;
mod pointers;

use std::ffi::{c_char, c_void};

use ferry_translator::Stage;
pub use pointers::{Out, Text};
pub(crate) use pointers::{c_string, object, object_mut, slice};

/// `dxil_spv_bool`
pub type Bool = u8;
/// `dxil_spv_result`
pub type Status = i32;
/// A remapping callback. It gives false to fail the shader.
pub type Remapper<D, V> = Option<unsafe extern "C" fn(*mut c_void, *const D, *mut V) -> Bool>;

c_constants! {
    i32 {
        SUCCESS = 0;
        ERROR_GENERIC = -2;
        ERROR_UNSUPPORTED_FEATURE = -3;
        ERROR_PARSER = -4;
        ERROR_INVALID_ARGUMENT = -6;
        ERROR_NO_DATA = -7;
    }
    u32 {
        API_VERSION_MAJOR = 2;
        API_VERSION_MINOR = 72;
        API_VERSION_PATCH = 1;

        LOG_LEVEL_WARN = 1;
        LOG_LEVEL_ERROR = 2;

        STAGE_UNKNOWN = 0;
        STAGE_VERTEX = 1;
        STAGE_HULL = 2;
        STAGE_DOMAIN = 3;
        STAGE_GEOMETRY = 4;
        STAGE_PIXEL = 5;
        STAGE_COMPUTE = 6;
        STAGE_INTERSECTION = 7;
        STAGE_CLOSEST_HIT = 8;
        STAGE_MISS = 9;
        STAGE_ANY_HIT = 10;
        STAGE_RAY_GENERATION = 11;
        STAGE_CALLABLE = 12;
        STAGE_AMPLIFICATION = 13;
        STAGE_MESH = 14;

        RESOURCE_CLASS_SRV = ferry_translator::ResourceClass::Srv as u32;
        RESOURCE_CLASS_UAV = ferry_translator::ResourceClass::Uav as u32;
        RESOURCE_CLASS_CBV = ferry_translator::ResourceClass::Cbv as u32;
        RESOURCE_CLASS_SAMPLER = ferry_translator::ResourceClass::Sampler as u32;
        // Both number the kinds as DXIL does.
        RESOURCE_KIND_TEXTURE_1D = ferry_translator::ResourceKind::Texture1D as u32;
        RESOURCE_KIND_TYPED_BUFFER = ferry_translator::ResourceKind::TypedBuffer as u32;
        RESOURCE_KIND_FEEDBACK_TEXTURE_2D_ARRAY =
            ferry_translator::ResourceKind::FeedbackTexture2DArray as u32;

        VULKAN_DESCRIPTOR_TYPE_IDENTITY = 0;
        VULKAN_DESCRIPTOR_TYPE_SSBO = 1;
        VULKAN_DESCRIPTOR_TYPE_TEXEL_BUFFER = 2;
        VULKAN_DESCRIPTOR_TYPE_BUFFER_DEVICE_ADDRESS = 3;
        VULKAN_DESCRIPTOR_TYPE_UBO = 4;
        VULKAN_DESCRIPTOR_TYPE_INPUT_ATTACHMENT = 5;

        META_DESCRIPTOR_RESOURCE_DESCRIPTOR_HEAP_SIZE = 0;
        META_DESCRIPTOR_RAW_DESCRIPTOR_HEAP_VIEW = 1;
        META_DESCRIPTOR_DYNAMIC_VIEW_INSTANCING_OFFSETS = 2;
        META_DESCRIPTOR_DYNAMIC_VIEW_INSTANCING_MASK = 3;
        META_DESCRIPTOR_KIND_UBO_CONTAINING_CONSTANT = 3;
        META_DESCRIPTOR_KIND_UBO_CONTAINING_BDA = 4;
        META_DESCRIPTOR_KIND_READONLY_SSBO = 5;

        RDAT_SUBOBJECT_KIND_STATE_OBJECT_CONFIG = 0;
        RDAT_SUBOBJECT_KIND_GLOBAL_ROOT_SIGNATURE = 1;
        RDAT_SUBOBJECT_KIND_LOCAL_ROOT_SIGNATURE = 2;
        RDAT_SUBOBJECT_KIND_SUBOBJECT_TO_EXPORTS_ASSOCIATION = 8;
        RDAT_SUBOBJECT_KIND_RAYTRACING_SHADER_CONFIG = 9;
        RDAT_SUBOBJECT_KIND_RAYTRACING_PIPELINE_CONFIG = 10;
        RDAT_SUBOBJECT_KIND_HIT_GROUP = 11;
        RDAT_SUBOBJECT_KIND_RAYTRACING_PIPELINE_CONFIG1 = 12;
        HIT_GROUP_TYPE_TRIANGLE = 0;
        HIT_GROUP_TYPE_PROCEDURAL = 1;

        SHADER_FEATURE_NATIVE_16BIT_OPERATIONS = 0;
    }
}

c_structs! {
    D3dBinding = d3d_binding {
        stage: u32,
        kind: u32,
        resource_index: u32,
        register_space: u32,
        register_index: u32,
        range_size: u32,
        alignment: u32,
    }
    UavD3dBinding = uav_d3d_binding {
        d3d_binding: D3dBinding,
        has_counter: Bool,
    }
    /// `root_constant_index` is also the index of an input attachment.
    VulkanBinding = vulkan_binding {
        set: u32,
        binding: u32,
        root_constant_index: u32,
        heap_root_offset "bindless.heap_root_offset": u32,
        use_heap "bindless.use_heap": Bool,
        descriptor_type: u32,
    }
    SrvVulkanBinding = srv_vulkan_binding {
        buffer_binding: VulkanBinding,
        offset_binding: VulkanBinding,
    }
    UavVulkanBinding = uav_vulkan_binding {
        buffer_binding: VulkanBinding,
        counter_binding: VulkanBinding,
        offset_binding: VulkanBinding,
    }
    /// For push constants, the offset in words is where `set` is.
    CbvVulkanBinding = cbv_vulkan_binding {
        uniform_binding "vulkan.uniform_binding": VulkanBinding,
        push_constant: Bool,
    }
    CompiledSpirv = compiled_spirv {
        data: *const c_void,
        size: usize,
    }
    RdatSubobject = rdat_subobject {
        kind: u32,
        subobject_name: *const c_char,
        hit_group_type: u32,
        exports: *const *const c_char,
        num_exports: u32,
        args: [u32; 2],
        payload: *const c_void,
        payload_size: usize,
    }
}

/// A node is a compute shader to the API.
pub(crate) fn stage_number(stage: Stage) -> u32 {
    match stage {
        Stage::Vertex => STAGE_VERTEX,
        Stage::Hull => STAGE_HULL,
        Stage::Domain => STAGE_DOMAIN,
        Stage::Geometry => STAGE_GEOMETRY,
        Stage::Pixel => STAGE_PIXEL,
        Stage::Compute | Stage::Node => STAGE_COMPUTE,
        Stage::Intersection => STAGE_INTERSECTION,
        Stage::ClosestHit => STAGE_CLOSEST_HIT,
        Stage::Miss => STAGE_MISS,
        Stage::AnyHit => STAGE_ANY_HIT,
        Stage::RayGeneration => STAGE_RAY_GENERATION,
        Stage::Callable => STAGE_CALLABLE,
        Stage::Amplification => STAGE_AMPLIFICATION,
        Stage::Mesh => STAGE_MESH,
        _ => STAGE_UNKNOWN,
    }
}
