//! DXIL as the application gave it.

use ferry_cache::Blob;

use super::settings::Settings;

/// A blob, and the settings that came with it.
#[derive(Clone)]
pub struct Dxil {
    pub blob: Blob,
    pub settings: Settings,
}

impl Dxil {
    /// Bare bitcode counts, as only a parse could tell.
    pub fn is_library(&self) -> bool {
        self.blob.summary().stage.is_none()
    }
}

/// Whether code starts as a DXBC container or as LLVM bitcode does.
pub fn is_direct3d(code: &[u8]) -> bool {
    code.starts_with(b"DXBC") || code.starts_with(b"BC\xc0\xde")
}
