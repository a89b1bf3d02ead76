//! The promise: any bytes give either valid SPIR-V or an error that names the cause.

use std::thread;
use std::time::{Duration, Instant};

use ferry_cache::Validator;
use ferry_translator::{Error, Feature, Options, RootSignature, Target, Translation};

/// What Ferry may take of a caller's stack.
const STACK_BYTES: usize = 256 << 10;
const TOO_SLOW: Duration = Duration::from_secs(20);

#[derive(Debug, PartialEq, Eq)]
pub enum Verdict {
    Valid,
    Refused,
    Broken(String),
}

pub fn judge(blob: &[u8], validator: &Validator) -> Verdict {
    let start = Instant::now();
    let outcome = thread::scope(|scope| {
        let thread =
            thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || translate(blob));
        thread.expect("a thread can be started").join()
    });
    let results = match outcome {
        Ok(_) if start.elapsed() > TOO_SLOW => {
            return Verdict::Broken(format!("it took over {TOO_SLOW:?}"));
        }
        Ok(results) => results,
        Err(panic) => {
            let message = panic.downcast_ref::<String>().map(String::as_str);
            let message = message.or(panic.downcast_ref::<&str>().copied()).unwrap_or_default();
            return Verdict::Broken(format!("a panic: {message}"));
        }
    };
    let mut verdict = Verdict::Refused;
    for result in results {
        match result.map(|done| validator.validate(&done.words, done.features)) {
            Ok(Ok(())) => verdict = Verdict::Valid,
            Ok(Err(fault)) => return Verdict::Broken(fault),
            Err(error @ Error::Internal(_)) => return Verdict::Broken(error.to_string()),
            Err(error) if error.to_string().contains(char::is_control) => {
                return Verdict::Broken(format!("a control character in {error:?}"));
            }
            Err(_) => {}
        }
    }
    verdict
}

/// Goes through every parser, and takes the target and the bindings from the blob itself.
fn translate(blob: &[u8]) -> Vec<Result<Translation, Error>> {
    _ = ferry_translator::subobjects(blob);
    let mut options = Options::default();
    if let Ok(layout) = RootSignature::parse(blob).and_then(|it| it.layout(&Default::default())) {
        options.bindings = layout.bindings;
    }
    let mut target = match blob.iter().fold(0, |parity, byte| parity ^ byte) % 2 {
        0 => Target::default(),
        _ => Target::new(Feature::ALL.iter().copied().collect()),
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
