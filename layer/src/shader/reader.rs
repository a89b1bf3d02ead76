//! Reads the code that one command brings.

use std::collections::hash_map::{Entry, HashMap};

use ferry_cache::{Blob, Error};

use crate::device::Device;
use crate::module::{Dxil, SPIRV_MAGIC, Settings, is_direct3d};
use crate::vulkan::Chain;

/// A library that many stages of the command point to is copied and hashed once.
pub struct CodeReader<'a> {
    pub device: &'a Device,
    by_address: HashMap<*const [u8], Blob>,
}

impl<'a> CodeReader<'a> {
    pub fn new(device: &'a Device) -> Self {
        Self { device, by_address: HashMap::new() }
    }

    /// Reads the extension's structures, and takes them out of the chain.
    pub fn take_settings(&self, chain: &mut Chain) -> Settings {
        Settings::take(&self.device.bindings, |module| self.device.library(module), chain)
    }

    /// `None` for code that is the driver's business. `entry_point` is only for the error.
    pub fn read(
        &mut self,
        code: &[u8],
        entry_point: Option<&str>,
        settings: Settings,
    ) -> Result<Option<Dxil>, Error> {
        let is_spirv = code.starts_with(&SPIRV_MAGIC.to_le_bytes())
            || code.starts_with(&SPIRV_MAGIC.to_be_bytes());
        if !is_direct3d(code) && (is_spirv || self.device.capabilities.takes_glsl) {
            return Ok(None);
        }
        let blob = match self.by_address.entry(code) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(Blob::new(code).map_err(|mut error| {
                error.entry_point = entry_point.map(str::to_owned);
                error
            })?),
        };
        Ok(Some(Dxil { blob: blob.clone(), settings }))
    }
}
