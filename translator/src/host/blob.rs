//! What a host reads from a blob without translating it.

use super::HostResource;
use crate::binding::{declared_and_used, used_resources};
use crate::front::container::{Code, Container};
use crate::passes::pipeline::INPUT_PASSES;
use crate::{Error, Module, Stage};

/// The mangled name and the stage of each entry point.
pub fn exports(module: &Module) -> Vec<(&str, Stage)> {
    module.mangled_names().zip(module.entry_points().map(|(_, stage)| stage)).collect()
}

/// The resources that a blob declares, by class.
pub fn declared_resources(module: &Module) -> Result<Vec<HostResource>, Error> {
    if let Some(declared) = module.declared_resources() {
        return Ok(declared);
    }
    // DXBC says which buffers have counters only by using them. The pass after those for input
    // takes out the vendors' UAVs.
    let (options, target) = Default::default();
    crate::lower(&[module], "main", &options, &target, 0..INPUT_PASSES.end + 1, |unit| {
        Ok(declared_and_used(None, &used_resources(&unit.program)))
    })
}

/// The bitcode of a blob of DXIL, and that of its reflection, which may be empty.
pub fn bitcode(blob: &[u8]) -> Result<Option<[&[u8]; 2]>, Error> {
    Ok(match Container::read(blob)?.code {
        Code::Dxil { bitcode, reflection, .. } => Some([bitcode, reflection]),
        Code::Dxbc(_) => None,
    })
}
