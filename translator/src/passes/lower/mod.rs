//! From Direct3D's operations, with Direct3D's rules, to those that SPIR-V has.
//!
//! `built_ins` and `descriptors` are no passes: they build what several passes need.

pub(super) mod bindings;
pub(super) mod bits;
pub(super) mod bounds_checks;
pub(super) mod buffers;
mod built_ins;
pub(super) mod constant_buffers;
pub(super) mod conversions;
mod descriptors;
pub(super) mod device_limits;
pub(super) mod floats;
pub(super) mod gather_offsets;
pub(super) mod helper_lanes;
pub(super) mod hit_objects;
pub(super) mod hull;
pub(super) mod input_attachments;
pub(super) mod integers;
pub(super) mod interlock;
pub(super) mod io;
pub(super) mod memory_model;
pub(super) mod mesh;
pub(super) mod modes;
pub(super) mod narrow_types;
pub(super) mod non_uniform;
pub(super) mod patch_constants;
pub(super) mod pixel;
pub(super) mod precise;
pub(super) mod quad_shuffles;
pub(super) mod ray_queries;
pub(super) mod rays;
pub(super) mod references;
pub(super) mod sample_positions;
pub(super) mod sampler_feedback;
pub(super) mod texel_windows;
pub(super) mod textures;
pub(super) mod threads;
pub(super) mod undefined_values;
pub(super) mod variables;
pub(super) mod view_instancing;
pub(super) mod vulkan_memory_model;
pub(super) mod waves;
pub(super) mod work_graphs;
