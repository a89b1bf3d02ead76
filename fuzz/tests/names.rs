//! Names from a blob stay data.

use std::path::Path;

use ferry_fuzz::bitstream::{Item, METADATA, SYMBOLS};
use ferry_fuzz::{Seed, container, every_feature};
use ferry_translator::{Options, Target, disassemble, parse, translate};

/// Clears a terminal in two ways, and forges a line of a log.
const HOSTILE: &str = "\u{1b}[J\u{9b}J\r\nERROR";

/// Lengthens every name but those that Ferry must recognise.
fn rename(module: &mut Item) {
    let Item::Block { items: blocks, .. } = module else { return };
    for block in blocks {
        let Item::Block { id, items } = block else { continue };
        for item in items {
            let Item::Record { code: 1, fields } = item else { continue };
            let name: Vec<u8> = match *id {
                METADATA => fields.iter().map(|&byte| byte as u8).collect(),
                SYMBOLS => fields[1..].iter().map(|&byte| byte as u8).collect(),
                _ => continue,
            };
            let is_profile = matches!(&name[..], [_, b's'] | b"lib");
            if !is_profile {
                // A mangled name is shown only as far as this.
                let end = name.iter().position(|&byte| byte == b'@').unwrap_or(name.len());
                let at = fields.len() - name.len() + end;
                fields.splice(at..at, HOSTILE.bytes().map(u64::from));
            }
        }
    }
}

#[test]
fn no_message_holds_a_control_character_from_a_name() {
    let mut unbound = Options::default();
    unbound.bindings.is_complete = true;
    let bare = Target::new(Default::default());
    let settings = [
        (Options::default(), every_feature()),
        (Options::default(), bare),
        (unbound, every_feature()),
    ];
    let mut messages = Vec::new();
    for seed in Seed::find(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/shaders")).unwrap()
    {
        let Some(blob) = container::with_module(&seed.blob, b"DXIL", rename) else { continue };
        let module = match parse(&container::with_module(&blob, b"STAT", rename).unwrap_or(blob)) {
            Ok(module) => module,
            Err(error) => {
                messages.push(error.to_string());
                continue;
            }
        };
        for name in module.entry_points().map(|(name, _)| name).chain(["absent"]) {
            let text = disassemble(&[&module], name).unwrap_or_default();
            messages.extend(text.split('\n').map(String::from));
            for (options, target) in &settings {
                match translate(&[&module], name, options, target) {
                    Ok(translation) => messages.extend(translation.warnings),
                    Err(error) => messages.push(error.to_string()),
                }
            }
        }
    }
    assert!(messages.iter().filter(|message| message.contains("ERROR")).count() > 500);
    messages.retain(|message| message.contains(char::is_control));
    assert!(messages.is_empty(), "{:#?}", &messages[..messages.len().min(20)]);
}
