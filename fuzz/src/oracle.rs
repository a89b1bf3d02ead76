//! The promise: any bytes give either valid SPIR-V or an error that names the cause.

use std::collections::HashSet;
use std::fmt::Display;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::{LazyLock, Mutex};
use std::thread;
use std::time::Duration;

use cpu_time::ThreadTime;
use ferry_cache::Validator;
use ferry_translator::{Error, Feature, Options, RootSignature, Target, Translation};

use crate::container;

/// What Ferry may take of a caller's stack.
const STACK_BYTES: usize = 256 << 10;
const TOO_SLOW: Duration = Duration::from_secs(20);

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Refused,
    Valid,
    Broken(String),
}

impl Verdict {
    pub fn refusal(error: &impl Display) -> Self {
        match error.to_string() {
            text if text.contains(char::is_control) => {
                Self::Broken(format!("a control character in {text:?}"))
            }
            _ => Self::Refused,
        }
    }

    /// A fault if there is one. Otherwise valid, if anything was.
    pub fn worst(verdicts: impl IntoIterator<Item = Self>) -> Self {
        verdicts.into_iter().max().unwrap_or(Self::Refused)
    }
}

/// Judges an error, and leaves anything else to `then`.
pub fn verdict_of<T>(result: Result<T, Error>, then: impl FnOnce(T) -> Verdict) -> Verdict {
    match result {
        Ok(value) => then(value),
        Err(error @ Error::Internal(_)) => Verdict::Broken(error.to_string()),
        Err(error) => Verdict::refusal(&error),
    }
}

pub fn verdict_on(results: impl IntoIterator<Item = Result<Translation, Error>>) -> Verdict {
    Verdict::worst(results.into_iter().map(|result| verdict_of(result, validate)))
}

/// Most changes leave the output as it was, and the validator takes far longer than Ferry.
fn validate(translation: Translation) -> Verdict {
    static VALIDATOR: LazyLock<Validator> = LazyLock::new(|| Validator::load().unwrap());
    static PASSED: LazyLock<Mutex<HashSet<u64>>> = LazyLock::new(Mutex::default);
    let Translation { words, features, warnings, .. } = translation;
    if let Some(warning) = warnings.iter().find(|warning| warning.contains(char::is_control)) {
        return Verdict::refusal(warning);
    }
    let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one((&words, features));
    if !PASSED.lock().unwrap().contains(&hash) {
        if let Err(fault) = VALIDATOR.validate(&words, features) {
            return Verdict::Broken(fault);
        }
        PASSED.lock().unwrap().insert(hash);
    }
    Verdict::Valid
}

pub fn every_feature() -> Target {
    Target::new(Feature::ALL.iter().copied().collect())
}

pub fn judge(blob: &[u8]) -> Verdict {
    confined(|| translate(blob), verdict_on)
}

/// Runs `work` with little stack and time. `then` is not held to either.
pub fn confined<T: Send>(work: impl FnOnce() -> T + Send, then: fn(T) -> Verdict) -> Verdict {
    let timed = || {
        let (start, result) = (ThreadTime::now(), work());
        (start.elapsed(), result)
    };
    let outcome = thread::scope(|scope| {
        let thread = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, timed);
        thread.expect("a thread can be started").join()
    });
    match outcome {
        Ok((time, _)) if time > TOO_SLOW => Verdict::Broken(format!("it took {time:?}")),
        Ok((_, result)) => then(result),
        Err(panic) => {
            let message = panic.downcast_ref::<String>().map(String::as_str);
            let message = message.or(panic.downcast_ref::<&str>().copied()).unwrap_or_default();
            Verdict::Broken(format!("a panic: {message}"))
        }
    }
}

/// Goes through every parser, and takes the target and the bindings from the blob itself.
fn translate(blob: &[u8]) -> Vec<Result<Translation, Error>> {
    _ = ferry_translator::subobjects(blob);
    let mut options = Options::default();
    if let Ok(layout) = RootSignature::parse(blob).and_then(|it| it.layout(&Default::default())) {
        options.bindings = layout.bindings;
    }
    let choices = blob.iter().fold(0, |parity, byte| parity ^ byte);
    options.debug_info = choices & 2 != 0 || container::part(blob, b"ILDB").is_some();
    let mut target = match choices & 1 {
        0 => Target::default(),
        _ => every_feature(),
    };
    target.pipeline.previous_stage = ferry_translator::inspect(blob).ok();
    let module = match ferry_translator::parse(blob) {
        Ok(module) => module,
        Err(error) => return vec![Err(error)],
    };
    let entries = module.entry_points().map(|(name, _)| {
        _ = ferry_translator::disassemble(&[&module], name);
        _ = ferry_translator::reflect(&[&module], name, &options, &target);
        ferry_translator::translate(&[&module], name, &options, &target)
    });
    entries.collect()
}
