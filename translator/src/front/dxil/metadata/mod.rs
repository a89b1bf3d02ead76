//! What DXIL's metadata says: entry points, resources, signatures and source files.
//!
//! Only this module knows where things lie in metadata.

mod annotations;
mod entry;
mod hints;
mod node;
mod resources;
mod signature;
mod sources;
mod work_graph;

pub(crate) use annotations::Annotations;
pub(crate) use entry::{Export, Exports, Functions, plain_name, read_entry_point};
pub(crate) use hints::control_hints;
pub(crate) use resources::{Declaration, Declarations, shape_from_properties};
pub(crate) use sources::{file_of_scope, source_files};
