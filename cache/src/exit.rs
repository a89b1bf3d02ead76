//! Keeps threads out of Khronos' validator while `exit` destroys its globals.
//!
//! Many programs exit without destroying their device, or destroy it from a global's destructor.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::thread;
use std::time::Duration;

use ferry_translator::Features;

use crate::{Validator, platform};

static IS_WATCHING: AtomicBool = AtomicBool::new(false);
static IS_EXITING: AtomicBool = AtomicBool::new(false);
static RUNNING: AtomicUsize = AtomicUsize::new(0);

/// The validator makes its globals at their first use. This module uses them.
#[rustfmt::skip]
const WARM_UP: &[u32] = &[
    0x0723_0203, 0x0001_0600, 0, 9, 0,
    0x2_0011, 1,              //      OpCapability Shader
    0x3_000e, 0, 1,           //      OpMemoryModel Logical GLSL450
    0x4_000f, 5, 1, 0x6d,     //      OpEntryPoint GLCompute %1 "m"
    0x6_0010, 1, 17, 1, 1, 1, //      OpExecutionMode %1 LocalSize 1 1 1
    0x2_0013, 2,              // %2 = OpTypeVoid
    0x3_0021, 3, 2,           // %3 = OpTypeFunction %2
    0x2_0014, 4,              // %4 = OpTypeBool
    0x3_0029, 4, 5,           // %5 = OpConstantTrue %4
    0x5_0036, 2, 1, 0, 3,     // %1 = OpFunction %2 None %3
    0x2_00f8, 6,              // %6 = OpLabel
    0x2_00f9, 7,              //      OpBranch %7
    0x2_00f8, 7,              // %7 = OpLabel
    0x5_00f5, 4, 8, 5, 6,     // %8 = OpPhi %4 %5 %6
    0x1_00fd,                 //      OpReturn
    0x1_0038,                 //      OpFunctionEnd
];

/// Handlers run in reverse order, so ours is registered once the validator's globals exist.
pub(crate) fn watch(validator: &Validator) {
    extern "C" fn before_exit() {
        IS_EXITING.store(true, SeqCst);
        while RUNNING.load(SeqCst) > 0 {
            thread::sleep(Duration::from_millis(1));
        }
    }
    extern "C" fn after_fork() {
        RUNNING.store(0, SeqCst);
    }
    if !IS_WATCHING.swap(true, SeqCst) {
        let _ = validator.validate(WARM_UP, Features::default());
        platform::add_handlers(before_exit, after_fork);
    }
}

/// Runs `work`, which must not panic, and makes `exit` wait for it. `None` if it is too late.
pub(crate) fn unless_begun<T>(work: impl FnOnce() -> T) -> Option<T> {
    RUNNING.fetch_add(1, SeqCst);
    let result = (!IS_EXITING.load(SeqCst)).then(work);
    RUNNING.fetch_sub(1, SeqCst);
    result
}
