//! Validation that a result waits for: `FERRY_VALIDATE=full`, and replacements.

use std::sync::{Arc, OnceLock};
use std::time::Instant;

use ferry_translator::{Features, Translation};
use parking_lot::Mutex;

use super::protocol::Urgency;
use super::{Launcher, Validator, Verdict, helper::Helper};
use crate::{Counters, exit, platform};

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

/// Who waits for a piece of work.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Waiter {
    /// One of the program's threads, inside a call to the cache.
    Caller,
    /// It is a prefetch, so the program may exit at any moment.
    Nobody,
}

pub(crate) struct Foreground {
    is_enabled: bool,
    in_process: OnceLock<Option<Validator>>,
    launcher: Option<Arc<Launcher>>,
    idle_helpers: Mutex<Vec<Helper>>,
    counters: Arc<Mutex<Counters>>,
}

impl Foreground {
    pub fn new(
        is_enabled: bool,
        launcher: Option<Arc<Launcher>>,
        counters: Arc<Mutex<Counters>>,
    ) -> Arc<Self> {
        let (in_process, idle_helpers) = Default::default();
        Arc::new(Self { is_enabled, in_process, launcher, idle_helpers, counters })
    }

    /// A worker that gets no helper validates in this process. It must find the library loaded
    /// and guarded, because nothing can make `exit` wait for a thread that is still loading it.
    pub fn prepare_for_prefetches(&self) {
        self.in_process();
    }

    /// `Ok(false)` if the validator is switched off or cannot be had.
    pub fn validate(&self, waiter: Waiter, translation: &Translation) -> Result<bool, String> {
        let Some(validator) = self.in_process() else { return Ok(false) };
        let start = Instant::now();
        let verdict = (waiter == Waiter::Nobody).then(|| self.ask_helper(translation)).flatten();
        let verdict = verdict.or_else(|| {
            exit::with_validator(|| validator.validate(&translation.words, translation.features))
        });
        self.counters.lock().validation_time += start.elapsed();
        verdict.transpose().map(|passed| passed.is_some())
    }

    fn ask_helper(&self, translation: &Translation) -> Option<Verdict> {
        let idle = self.idle_helpers.lock().pop();
        let helper = idle.or_else(|| {
            // A caller may come to wait for the prefetch.
            let helper = self.launcher.as_ref()?.start(Urgency::Normal).ok()?;
            helper.wait_until_ready().ok()?.ok().map(|()| helper)
        })?;
        let verdict = helper.validate(translation).ok()?;
        self.idle_helpers.lock().push(helper);
        Some(verdict)
    }

    fn in_process(&self) -> Option<&Validator> {
        if !self.is_enabled {
            return None;
        }
        if let Some(known) = self.in_process.get() {
            return known.as_ref();
        }
        // The system's loader does not say why it failed, and a shortage passes.
        if platform::is_out_of_descriptors() {
            return None;
        }
        let load = || {
            let warn = |why: &_| tracing::warn!("{why}; only Ferry's built-in checks run");
            let validator = Validator::load().inspect_err(warn).ok()?;
            exit::guard_validator(|| _ = validator.validate(WARM_UP, Features::default()));
            Some(validator)
        };
        self.in_process.get_or_init(load).as_ref()
    }
}
