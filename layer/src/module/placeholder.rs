//! The SPIR-V that the driver gets while a module's DXIL waits for its pipeline.

use std::sync::atomic::{AtomicU64, Ordering};

pub const SPIRV_MAGIC: u32 = 0x0723_0203;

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
