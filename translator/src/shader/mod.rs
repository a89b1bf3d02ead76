//! What any front end says of an entry point besides its code: stage, signatures and resources.

mod entry;
pub(crate) mod linkage;
mod resources;
mod signature;
mod system_values;
mod work_graph;

pub use entry::WaveSize;
pub(crate) use entry::{
    DenormMode, Domain, EntryPoint, Geometry, Hull, Mesh, Partitioning, Primitive, thread_group,
};
pub(crate) use resources::{AGS_REGISTER_SPACE, Names, Range, Registers, Resource, Shape};
pub use resources::{ResourceClass, ResourceKind};
pub(crate) use signature::{
    ComponentType, Element, Interpolation, Sampling, Signature, SystemValue, check_signature,
};
pub use work_graph::{GridField, Node, NodeId, NodeLaunch, NodeOutput, NodeRecord};

/// Declares an enum that Direct3D numbers, with a checked conversion from its number.
macro_rules! numbered {
    ($(#[$doc:meta])* $visibility:vis $name:ident { $($(#[$variant_doc:meta])* $variant:ident = $number:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        $visibility enum $name {
            $($(#[$variant_doc])* $variant = $number,)*
        }

        impl $name {
            pub(crate) fn decode(number: u32) -> $crate::error::Result<Self> {
                match number {
                    $($number => Ok(Self::$variant),)*
                    _ => Err($crate::error::invalid!("{number} is not a {}", stringify!($name))),
                }
            }
        }
    };
}
pub(crate) use numbered;
