//! Assembles DXBC, to reach what `vkd3d-compiler` never emits. `docs/testing.md` has its syntax.

mod names;
mod operand;

use anyhow::{Context, Result, bail};
use operand::{arguments, mask, number, operand, split};

const SIGNATURES: [(&str, &[u8; 4]); 3] =
    [(".input", b"ISG1"), (".output", b"OSG1"), (".patch", b"PSG1")];

/// A semantic's name, and the words of its record.
type Row = (String, [u32; 8]);

/// An unsigned container.
pub fn assemble(text: &str) -> Result<Vec<u8>> {
    let lines = text.lines().map(|line| line.split("//").next().unwrap_or_default().trim());
    let text = lines.collect::<Vec<_>>().join("\n").replace(",\n", ", ");
    let mut lines = text.lines().filter(|line| !line.is_empty());
    let mut tokens = vec![version(lines.next().unwrap_or_default()).context("no profile")?, 0];
    let mut signatures = <[Vec<Row>; 3]>::default();
    for line in lines {
        let (head, rest) = line.split_once(' ').unwrap_or((line, ""));
        let result = match SIGNATURES.iter().position(|(keyword, _)| *keyword == head) {
            Some(at) => row(rest).map(|row| signatures[at].push(row)),
            None => instruction(head, rest).map(|words| tokens.extend(words)),
        };
        result.with_context(|| line.to_owned())?;
    }
    tokens[1] = tokens.len() as u32;
    let names = SIGNATURES.iter().map(|(_, name)| *name);
    let mut parts: Vec<_> = names.zip(signatures.iter().map(|rows| signature(rows))).collect();
    parts.push((if tokens[0] & 0xf0 == 0x40 { b"SHDR" } else { b"SHEX" }, bytes(&tokens)));
    Ok(container(&parts))
}

fn version(profile: &str) -> Option<u32> {
    let [stage, major, minor] = profile.split('_').collect::<Vec<_>>()[..] else { return None };
    Some(names::program_type(stage)? << 16 | number(major)? << 4 | number(minor)?)
}

fn instruction(head: &str, operands: &str) -> Result<Vec<u32>> {
    let words: Vec<_> = head.split('_').collect();
    let (opcode, length) = (1..=words.len())
        .rev()
        .find_map(|length| Some((names::opcode(&words[..length].join("_"))?, length)))
        .context("unknown instruction")?;
    let (mnemonic, mut tokens) = (words[..length].join("_"), vec![opcode]);
    for &suffix in &words[length..] {
        if let Some(offsets) = arguments(suffix, "aoffimmi") {
            let fields = offsets.zip([9, 13, 17]).map(|(it, at)| Some((number(it)? & 15) << at));
            tokens.push(1 | fields.sum::<Option<u32>>().context("bad offset")?);
            tokens[0] |= 1 << 31;
        } else if let Some(letters) = arguments(suffix, "precise") {
            tokens[0] |= mask(&letters.collect::<String>())? << 19;
        } else {
            tokens[0] |= names::controls(&mnemonic, suffix).context("unknown suffix")?;
        }
    }
    for (at, text) in split(operands, ',').enumerate() {
        match number(text).or(names::return_type(text)).or(names::system_value(text)) {
            Some(count) if mnemonic.ends_with("control_point_count") => tokens[0] |= count << 11,
            Some(word) => tokens.push(word),
            None => tokens.extend(operand(text, at < names::destinations(&mnemonic))?),
        }
    }
    if mnemonic == "dcl_immediateConstantBuffer" {
        tokens[0] |= 3 << 11;
        tokens.insert(1, tokens.len() as u32 + 1);
    } else {
        tokens[0] |= (tokens.len() as u32) << 24;
    }
    Ok(tokens)
}

/// `SEMANTIC REGISTER.MASK TYPE`, and perhaps a system value and a stream. A dash is no register.
fn row(text: &str) -> Result<Row> {
    let [semantic, place, ty, ref notes @ ..] = text.split_whitespace().collect::<Vec<_>>()[..]
    else {
        bail!("a semantic, a register and a type are needed");
    };
    let name = semantic.trim_end_matches(|it: char| it.is_ascii_digit());
    let (index, ty) = (number(&semantic[name.len()..]).unwrap_or(0), names::component_type(ty));
    let (register, letters) = place.split_once('.').unwrap_or((place, "xyzw"));
    let register = number(register.trim_start_matches(char::is_alphabetic)).unwrap_or(u32::MAX);
    let (mut stream, mut system_value) = (0, 0);
    for note in notes {
        match note.strip_prefix('m').and_then(number) {
            Some(number) => stream = number,
            None => system_value = names::system_value(note).context("unknown system value")?,
        }
    }
    let ty = ty.context("unknown type")?;
    Ok((name.into(), [stream, 0, index, system_value, ty, register, mask(letters)?, 0]))
}

fn signature(rows: &[Row]) -> Vec<u8> {
    let (mut records, mut text) = (vec![rows.len() as u32, 8], Vec::new());
    for &(ref name, mut words) in rows {
        words[1] = (8 + 32 * rows.len() + text.len()) as u32;
        records.extend(words);
        text.extend(name.bytes().chain([0]));
    }
    text.resize(text.len().next_multiple_of(4), 0);
    [bytes(&records), text].concat()
}

/// An unsigned container of these parts.
pub fn container(parts: &[(&[u8; 4], Vec<u8>)]) -> Vec<u8> {
    let (mut offsets, mut body, start) = (Vec::new(), Vec::new(), 32 + 4 * parts.len());
    for (name, data) in parts {
        offsets.push((start + body.len()) as u32);
        body.extend([&name[..], &bytes(&[data.len() as u32]), data].concat());
    }
    let header = [0, 0, 0, 0, 1, (start + body.len()) as u32, parts.len() as u32];
    [&b"DXBC"[..], &bytes(&header), &bytes(&offsets), &body].concat()
}

fn bytes(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}
