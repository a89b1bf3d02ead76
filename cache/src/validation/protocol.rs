//! What a cache and its helper process say to each other, and the helper's side of it.
//!
//! A message is a little-endian `u32` length and that many bytes. The helper sends [`GREETING`] and
//! a result, which says whether it found the validator. Then, for each list of feature names and
//! module that it gets, it sends a result. A result is 0, or 1 and a message.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::{env, thread};

use ferry_translator::{Feature, Features, Translation};

use super::{Validator, Verdict};
use crate::codec::{bytes_to_words, damaged, words_to_bytes};
use crate::platform;

/// The argument that makes the `ferry` command a helper.
pub const HELPER_COMMAND: &str = "validation-helper";
/// An upgrade can replace the helper under a running program, so this names the protocol's version.
const GREETING: &[u8] = b"Ferry's validation helper, version 1";
/// The folder that the search for the validator starts from.
const FOLDER: &str = "FERRY_HELPER_FOLDER";
const IS_URGENT: &str = "FERRY_HELPER_IS_URGENT";
/// The validator recurses. Only the pages that it touches cost memory.
const STACK_SIZE: usize = 256 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Urgency {
    Low,
    Normal,
}

/// The variables that configure a helper.
pub(super) fn variables(folder: Option<&Path>, urgency: Urgency) -> Vec<(OsString, OsString)> {
    let folder = folder.map(|folder| (FOLDER.into(), folder.into()));
    let urgency = (urgency == Urgency::Normal).then(|| (IS_URGENT.into(), "1".into()));
    folder.into_iter().chain(urgency).collect()
}

/// Makes this process a helper, which ends as soon as the cache that started it hangs up.
pub fn run_helper() -> ! {
    let (mut input, mut output) = platform::become_helper(env::var_os(IS_URGENT).is_some());
    let (sender, modules) = mpsc::channel::<(Features, Vec<u32>)>();
    let mut serve = move || {
        let validator = Validator::load_as_if_in(env::var_os(FOLDER).map(PathBuf::from).as_deref());
        send(&mut output, GREETING)?;
        send_result(&mut output, validator.as_ref().map(|_| ()).map_err(ToString::to_string))?;
        let validator = validator.map_err(io::Error::other)?;
        modules.iter().try_for_each(|(features, words)| {
            send_result(&mut output, validator.validate(&words, features))
        })
    };
    let worker = thread::Builder::new().stack_size(STACK_SIZE).spawn(move || {
        let _ = serve();
        platform::exit_at_once()
    });
    // This thread stays free, to notice the hang-up in the middle of a long validation.
    while worker.is_ok() && receive_module(&mut input).is_ok_and(|it| sender.send(it).is_ok()) {}
    platform::exit_at_once()
}

/// Whether the helper found the validator.
pub(super) fn receive_greeting(input: &mut impl Read) -> io::Result<Verdict> {
    if receive(input)? != GREETING {
        return Err(damaged("it belongs to another version of Ferry"));
    }
    receive_result(input)
}

pub(super) fn send_module(output: &mut impl Write, translation: &Translation) -> io::Result<()> {
    let features: Vec<_> = translation.features.iter().map(|feature| feature.name()).collect();
    send(output, features.join(",").as_bytes())?;
    send(output, &words_to_bytes(&translation.words))
}

fn receive_module(input: &mut impl Read) -> io::Result<(Features, Vec<u32>)> {
    let names = receive(input)?;
    let names: Vec<_> = names.split(|&byte| byte == b',').collect();
    let features = Feature::ALL.iter().copied().filter(|it| names.contains(&it.name().as_bytes()));
    Ok((features.collect(), bytes_to_words(&receive(input)?)?))
}

fn send_result(output: &mut impl Write, result: Verdict) -> io::Result<()> {
    send(output, &result.map_or_else(|why| [&[1], why.as_bytes()].concat(), |()| vec![0]))
}

pub(super) fn receive_result(input: &mut impl Read) -> io::Result<Verdict> {
    match &receive(input)?[..] {
        [0] => Ok(Ok(())),
        [1, why @ ..] => Ok(Err(String::from_utf8_lossy(why).into_owned())),
        _ => Err(damaged("its answer makes no sense")),
    }
}

fn send(output: &mut impl Write, message: &[u8]) -> io::Result<()> {
    let length = u32::try_from(message.len()).map_err(io::Error::other)?;
    output.write_all(&[&length.to_le_bytes(), message].concat())?;
    output.flush()
}

fn receive(input: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut length = [0; 4];
    input.read_exact(&mut length)?;
    let (length, mut message) = (u64::from(u32::from_le_bytes(length)), Vec::new());
    if input.take(length).read_to_end(&mut message)? as u64 == length {
        Ok(message)
    } else {
        Err(io::ErrorKind::UnexpectedEof.into())
    }
}
