//! Code as the application passes it.

use std::collections::hash_map::{Entry, HashMap};
use std::sync::atomic::{AtomicU64, Ordering};

use ash::vk;
use ferry_cache::{Blob, Error};

use super::Settings;
use crate::device::Device;
use crate::vulkan;

const SPIRV_MAGIC: u32 = 0x0723_0203;

/// A blob, and the settings that came with it.
#[derive(Clone)]
pub struct Dxil {
    pub blob: Blob,
    pub settings: Settings,
}

/// The code of one command. A library that many of its stages point to is copied and read once.
pub struct Sources<'a> {
    pub device: &'a Device,
    by_address: HashMap<*const [u8], Blob>,
}

impl<'a> Sources<'a> {
    pub fn new(device: &'a Device) -> Self {
        Self { device, by_address: HashMap::new() }
    }

    /// `None` for code that is the driver's business. `entry_point` is only for the error.
    pub fn read(
        &mut self,
        code: &[u8],
        entry_point: Option<&str>,
        settings: Settings,
    ) -> Result<Option<Dxil>, Error> {
        if !is_dxil(self.device, code) {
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

impl Dxil {
    /// Bare bitcode counts, as only a parse could tell.
    pub fn is_library(&self) -> bool {
        self.blob.summary().stage.is_none()
    }

    /// The bytes of a module. They need not fill whole words.
    pub unsafe fn code_of<'a>(info: &vk::ShaderModuleCreateInfo<'a>) -> &'a [u8] {
        // SAFETY: `codeSize` counts bytes.
        unsafe { vulkan::slice(info.p_code.cast(), info.code_size) }
    }
}

/// Whether code is Ferry's to translate or refuse.
fn is_dxil(device: &Device, code: &[u8]) -> bool {
    let is_spirv = code.starts_with(&SPIRV_MAGIC.to_le_bytes())
        || code.starts_with(&SPIRV_MAGIC.to_be_bytes());
    let is_direct3d = code.starts_with(b"DXBC") || code.starts_with(b"BC\xc0\xde");
    is_direct3d || !(is_spirv || device.abilities.takes_glsl)
}

/// An empty compute shader for the real module that stands in for DXIL.
///
/// No two are equal, because a driver may give equal modules one handle.
pub fn placeholder() -> Vec<u32> {
    static MADE: AtomicU64 = AtomicU64::new(0);
    let serial = MADE.fetch_add(1, Ordering::Relaxed);
    let op = |opcode: u32, operands: &[u32]| {
        [&[(operands.len() as u32 + 1) << 16 | opcode], operands].concat()
    };
    let [main, void, signature, label, uint, low, high, bound] = [1, 2, 3, 4, 5, 6, 7, 8];
    [
        vec![SPIRV_MAGIC, 0x0001_0000, 0, bound, 0],
        op(17, &[1]),                                        // OpCapability Shader
        op(14, &[0, 1]),                                     // OpMemoryModel Logical GLSL450
        op(15, &[5, main, u32::from_le_bytes(*b"DXIL"), 0]), // OpEntryPoint GLCompute
        op(16, &[main, 17, 1, 1, 1]),                        // OpExecutionMode LocalSize
        op(19, &[void]),                                     // OpTypeVoid
        op(33, &[signature, void]),                          // OpTypeFunction
        op(21, &[uint, 32, 0]),                              // OpTypeInt
        op(43, &[uint, low, serial as u32]),                 // OpConstant
        op(43, &[uint, high, (serial >> 32) as u32]),        // OpConstant
        op(54, &[void, main, 0, signature]),                 // OpFunction
        op(248, &[label]),                                   // OpLabel
        op(253, &[]),                                        // OpReturn
        op(56, &[]),                                         // OpFunctionEnd
    ]
    .concat()
}
