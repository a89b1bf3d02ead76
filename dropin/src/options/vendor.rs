//! Options for the intrinsics of AMD AGS and NVAPI.

use ferry_translator::Feature::*;

use super::device::set;

options! {
    FLOAT8_SUPPORT = 46, option_float8_support { wmma_fp8: bool, nv_cooperative_matrix2_conversions: bool }
        => |it| {
            set(it, &[Float8CooperativeMatrix, Float8, Int8], wmma_fp8);
            set(it, &[CooperativeMatrixConversions], nv_cooperative_matrix2_conversions)
        };
    // A caller tells a program which intrinsics it may use, by the NV extensions that it has.
    NVAPI = 47, option_nvapi { enabled: bool, register_index: u32, register_space: u32 }
        => |it| {
            it.options.nvapi_register = enabled.then_some(register_index);
            it.options.nvapi_space = register_space;
            set(it, &[InvocationReorderNv, ClusterAccelerationStructure], enabled)
        };
}
