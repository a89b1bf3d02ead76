//! Translates and validates blobs without running them.

use ferry_cache::Validator;
use ferry_translator::{Feature, Module, Options, Stage, Target};
use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};

/// What became of one entry point.
#[derive(Debug)]
pub enum Verdict {
    Valid,
    /// Khronos' validator refused these words.
    Invalid {
        cause: String,
        words: Vec<u32>,
    },
    /// The translator gave an error or panicked.
    Untranslated {
        cause: String,
    },
}

impl Verdict {
    pub fn cause(&self) -> Option<&str> {
        match self {
            Verdict::Valid => None,
            Verdict::Invalid { cause, .. } | Verdict::Untranslated { cause } => Some(cause),
        }
    }
}

/// One entry point, or a blob that could not be parsed, which has no name and no stage.
#[derive(Debug)]
pub struct Entry {
    pub name: String,
    pub stage: Option<Stage>,
    pub verdict: Verdict,
}

/// A device with every feature, on which the translator takes all its optional paths.
pub fn all_features() -> Target {
    Target::new(Feature::ALL.iter().copied().collect())
}

/// Translates and validates each entry point of `blob`.
pub fn check_blob(
    blob: &[u8],
    options: &Options,
    target: &Target,
    validator: &Validator,
) -> Vec<Entry> {
    let module = match catch(|| ferry_translator::parse(blob)) {
        Ok(module) => module,
        Err(cause) => {
            let verdict = Verdict::Untranslated { cause };
            return vec![Entry { name: String::new(), stage: None, verdict }];
        }
    };
    let entry = |(name, stage): (&str, Stage)| {
        let verdict = check_entry(&module, name, options, target, validator);
        Entry { name: name.into(), stage: Some(stage), verdict }
    };
    module.entry_points().map(entry).collect()
}

fn check_entry(
    module: &Module,
    name: &str,
    options: &Options,
    target: &Target,
    validator: &Validator,
) -> Verdict {
    match catch(|| ferry_translator::translate(&[module], name, options, target)) {
        Err(cause) => Verdict::Untranslated { cause },
        Ok(translation) => match validator.validate(&translation.words, translation.features) {
            Ok(()) => Verdict::Valid,
            Err(fault) => {
                Verdict::Invalid { cause: format!("spirv-val: {fault}"), words: translation.words }
            }
        },
    }
}

thread_local! {
    static PANIC_PLACE: Cell<String> = Cell::default();
}

/// Makes a panic's file and line part of its cause, in place of a report on standard error.
pub fn record_panic_places() {
    panic::set_hook(Box::new(|panic| {
        PANIC_PLACE.set(panic.location().map(|at| format!(" at {at}")).unwrap_or_default());
    }));
}

fn catch<T>(work: impl FnOnce() -> Result<T, ferry_translator::Error>) -> Result<T, String> {
    let result = panic::catch_unwind(AssertUnwindSafe(work)).map_err(|payload| {
        let owned = payload.downcast_ref::<String>().map(String::as_str);
        let text = owned.or(payload.downcast_ref::<&str>().copied()).unwrap_or_default();
        format!("panic{}: {text}", PANIC_PLACE.take())
    })?;
    result.map_err(|error| error.to_string())
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_panic_becomes_a_cause() {
        assert_eq!(super::catch::<()>(|| panic!("bad {}", 1)), Err("panic: bad 1".into()));
    }
}
