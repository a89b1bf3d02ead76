//! Modules that stand in for translations, to try a fix or to hunt a fault.

use std::path::Path;
use std::sync::Arc;
use std::{fs, io};

use ferry_translator::Translation;

use crate::codec::{bytes_to_words, damaged, words_to_bytes};
use crate::engine::Engine;
use crate::validation::Waiter;
use crate::{Cause, Outcome, Request, dump};

const SPIRV_MAGIC: u32 = 0x0723_0203;
const HEADER_WORDS: usize = 5;
const OP_ENTRY_POINT: u32 = 15;

/// Swaps in the replacement that `folder` holds, if any. It is read afresh and never stored.
pub(crate) fn apply(
    engine: &Engine,
    folder: &Path,
    request: &Request,
    original: Arc<Translation>,
) -> Outcome {
    for name in names(request, &original.entry_point) {
        let path = folder.join(name);
        if path.is_file() {
            tracing::info!("{} replaces shader {:?}", path.display(), request.blob.hash());
            let refuse =
                |why| request.error(Cause::Replacement(format!("{}: {why}", path.display())));
            let replacement = read(&path, &original).map_err(|error| refuse(error.to_string()))?;
            engine.validator.validate(Waiter::Caller, &replacement).map_err(refuse)?;
            return Ok(Arc::new(replacement));
        }
    }
    Ok(original)
}

/// From the narrowest to the widest.
fn names(request: &Request, entry_point: &str) -> impl Iterator<Item = String> {
    let shader = request.blob.hash().short();
    let is_plain = entry_point.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    let of_entry_point = is_plain.then(|| format!("{shader}.{entry_point}"));
    let of_blob = request.blob.is_one_stage().then_some(shader);
    [Some(dump::stem(request)), of_entry_point, of_blob].into_iter().flatten().map(|it| it + ".spv")
}

fn read(path: &Path, original: &Translation) -> io::Result<Translation> {
    let words = bytes_to_words(&fs::read(path)?)?;
    let model = entry_points(&original.words).next().map(|(model, _)| model);
    let (_, name) = entry_points(&words).find(|it| Some(it.0) == model).ok_or_else(|| {
        damaged(format!("this is not SPIR-V with a {} entry point", original.stage))
    })?;
    let mut replacement = original.clone();
    (replacement.words, replacement.entry_point) = (words, name);
    Ok(replacement)
}

/// The execution model and name of each `OpEntryPoint`.
fn entry_points(module: &[u32]) -> impl Iterator<Item = (u32, String)> {
    let mut rest =
        module.get(HEADER_WORDS..).filter(|_| module[0] == SPIRV_MAGIC).unwrap_or_default();
    let instructions = std::iter::from_fn(move || {
        let length = (rest.first()? >> 16) as usize;
        rest.split_off(..length).filter(|_| length > 0)
    });
    instructions.filter_map(|instruction| match instruction {
        [first, model, _function, name @ ..] if first & 0xffff == OP_ENTRY_POINT => {
            let name = words_to_bytes(name).into_iter().take_while(|&byte| byte != 0).collect();
            Some((*model, String::from_utf8(name).ok()?))
        }
        _ => None,
    })
}
