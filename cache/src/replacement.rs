//! Modules that stand in for translations, to try a fix or to hunt a fault.

use std::path::Path;
use std::sync::Arc;
use std::{fs, io};

use ferry_translator::Translation;

use crate::codec::{bytes_to_words, damaged, words_to_bytes};
use crate::engine::Engine;
use crate::validation::Waiter;
use crate::{Blob, Cause, Outcome, Request, dump};

const SPIRV_MAGIC: u32 = 0x0723_0203;
const HEADER_WORDS: usize = 5;
const OP_ENTRY_POINT: u32 = 15;

/// Swaps in the replacement that `folder` holds, if any. It is read afresh, and never stored under
/// the original's key.
pub(crate) fn apply(
    engine: &Arc<Engine>,
    folder: &Path,
    request: &Request,
    original: Outcome,
) -> Outcome {
    let own_name = match &original {
        Ok(original) => Some(&original.entry_point[..]),
        Err(error) => error.names.entry_point.as_deref(),
    };
    let stems: Vec<_> = stems(request, own_name.unwrap_or(&request.entry_point)).collect();
    let find = |extension| {
        stems.iter().map(|stem| folder.join(format!("{stem}.{extension}"))).find(|it| it.is_file())
    };
    let (path, replacement) = match (&original, find("spv"), find("dxil")) {
        (Ok(original), Some(path), _) => {
            let replacement = read(&path, original).map_err(|error| error.to_string());
            let validate =
                |it| engine.validator.validate(Waiter::Caller, &it).map(|_| Arc::new(it));
            (path, replacement.and_then(validate))
        }
        (_, _, Some(path)) => match translate(engine, &path, request).transpose() {
            Some(replacement) => (path, replacement),
            None => return original,
        },
        _ => return original,
    };
    tracing::info!("{} replaces shader {:?}", path.display(), request.blob.hash());
    replacement
        .map_err(|why| request.error(Cause::Replacement(format!("{}: {why}", path.display()))))
}

/// Translates another blob as the original would have been. `None` if it is the original, which a
/// copy of a dump holds under that name.
fn translate(
    engine: &Arc<Engine>,
    path: &Path,
    original: &Request,
) -> Result<Option<Arc<Translation>>, String> {
    let bytes = fs::read(path).map_err(|error| error.to_string())?;
    let blob = Blob::new(&bytes).map_err(|error| error.cause.to_string())?;
    if blob.hash() == original.blob.hash() {
        return Ok(None);
    }
    let name = if blob.is_one_stage() { "main" } else { &original.entry_point };
    let mut request = Request::new(blob, name, original.options.clone(), original.target.clone());
    request.libraries.clone_from(&original.libraries);
    let translation = engine.get(&request).map_err(|error| error.cause.to_string())?;
    let stage = original.blob.summary().stage.or_else(|| {
        let module = original.blob.module().ok()?;
        let name = module.entry_point_name(&original.entry_point)?;
        module.entry_points().find(|it| it.0 == name).map(|it| it.1)
    });
    match stage.filter(|&stage| stage != translation.stage) {
        Some(stage) => Err(format!("this is a {} shader, not a {stage} shader", translation.stage)),
        None => Ok(Some(translation)),
    }
}

/// From the narrowest to the widest.
fn stems(request: &Request, entry_point: &str) -> impl Iterator<Item = String> {
    let shader = request.blob.hash().short();
    let is_plain = entry_point.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    let of_entry_point = is_plain.then(|| format!("{shader}.{entry_point}"));
    let of_blob = request.blob.is_one_stage().then_some(shader);
    [Some(dump::stem(request)), of_entry_point, of_blob].into_iter().flatten()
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
