//! `VkShaderDxilLibrariesFERRY`

use std::sync::Arc;

use ash::vk;
use ferry_cache::{Blob, LibrarySet};
use ferry_ext::ShaderDxilLibraries;

use crate::vulkan::{self, Chain};

/// Libraries, in the order in which they are searched for a function.
pub type Libraries = Arc<LibrarySet>;

/// Reads the structure, if there is one, and takes it out of the chain.
pub fn take(
    chain: &mut Chain,
    library: impl Fn(vk::ShaderModule) -> Option<Blob>,
) -> Option<Result<Libraries, String>> {
    let info = chain.take::<ShaderDxilLibraries>()?;
    // SAFETY: a chain's nodes are valid, with all that they point to.
    let modules =
        unsafe { vulkan::array(info.p_libraries, info.library_count as usize, "pLibraries") };
    let blob = |(index, &module)| {
        library(module)
            .ok_or_else(|| format!("pLibraries[{index}] is not a module of a DXIL library"))
    };
    let set = modules.and_then(|modules| modules.iter().enumerate().map(blob).collect());
    Some(set.map(Arc::new))
}
