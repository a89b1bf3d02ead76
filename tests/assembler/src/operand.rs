//! Operands, such as `-|cb0[r1.x + 2].yzw|`, `l(1, 2.5, -3, 0xff)` or `t0[r0.x] {nonuniform}`.

use super::names;
use anyhow::{Context, Result, bail, ensure};

const EXTENDED: u32 = 1 << 31;
const ONE_COMPONENT: u32 = 1;
const FOUR_COMPONENTS: u32 = 2;

/// The parts between the separators that are outside all brackets.
pub fn split(text: &str, separator: char) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    let parts = text.split(move |letter| {
        depth += i32::from("([".contains(letter)) - i32::from(")]".contains(letter));
        letter == separator && depth == 0
    });
    parts.map(str::trim).filter(|part| !part.is_empty())
}

/// An integer, or the bits of a float.
pub fn number(text: &str) -> Option<u32> {
    match text.strip_prefix("0x") {
        Some(digits) => u32::from_str_radix(digits, 16).ok(),
        None => (text.parse::<i64>().map(|it| it as u32).ok())
            .or_else(|| text.parse().map(f32::to_bits).ok()),
    }
}

/// What `name(...)` encloses.
pub fn arguments<'a>(text: &'a str, name: &str) -> Option<impl Iterator<Item = &'a str>> {
    Some(split(text.strip_prefix(name)?.strip_prefix('(')?.strip_suffix(')')?, ','))
}

pub fn components(letters: &str) -> Result<Vec<u32>> {
    let component = |letter| "xyzw".find(letter).map(|at| at as u32);
    letters.chars().map(component).collect::<Option<_>>().context("a component is not x, y, z or w")
}

pub fn mask(letters: &str) -> Result<u32> {
    Ok(components(letters)?.iter().map(|component| 1 << component).sum())
}

pub fn operand(text: &str, is_destination: bool) -> Result<Vec<u32>> {
    let (text, note) = text.split_once(" {").unwrap_or((text, ""));
    let mut modifiers = match note {
        "" => 0,
        "min16f}" => 1 << 14,
        "min16i}" => 4 << 14,
        "min16u}" => 5 << 14,
        "nonuniform}" => 1 << 17,
        _ => bail!("unknown note {{{note}"),
    };
    modifiers |= u32::from(text.starts_with('-')) << 6 | u32::from(text.ends_with('|')) << 7;
    let text = text.trim_matches(['-', '|']);
    let mut tokens = if let Some(numbers) = arguments(text, "l") {
        let words = numbers.map(number).collect::<Option<Vec<_>>>().context("bad number")?;
        ensure!([1, 4].contains(&words.len()), "an immediate has one or four components");
        let count = if words.len() == 1 { ONE_COMPONENT } else { FOUR_COMPONENTS };
        [vec![4 << 12 | count], words].concat()
    } else if let Some(numbers) = arguments(text, "d") {
        let bits = numbers.map(|it| it.parse().map(f64::to_bits)).collect::<Result<Vec<_>, _>>()?;
        let count = if bits.len() == 1 { ONE_COMPONENT } else { FOUR_COMPONENTS };
        let words = bits.iter().flat_map(|&bits| [bits as u32, (bits >> 32) as u32]);
        [5 << 12 | count].into_iter().chain(words).collect()
    } else {
        register(text, is_destination)?
    };
    if modifiers != 0 {
        tokens[0] |= EXTENDED;
        tokens.insert(1, modifiers | 1);
    }
    Ok(tokens)
}

fn register(text: &str, is_destination: bool) -> Result<Vec<u32>> {
    let mut parts = split(text, '.');
    let (place, letters) = (parts.next().unwrap_or_default(), parts.next());
    let (name, indices) =
        place.split_at(place.find(|it: char| !it.is_alphabetic()).unwrap_or(place.len()));
    let kind = names::register(name).with_context(|| format!("unknown register {name:?}"))?;
    let selection = match letters {
        None if ["s", "u", "g", "m", "label", "null"].contains(&name) => 0,
        None if indices.is_empty() => ONE_COMPONENT,
        _ => FOUR_COMPONENTS | selection(letters.unwrap_or("xyzw"), is_destination)?,
    };
    let mut tokens = vec![kind << 12 | selection];
    let (first, rest) = indices.split_at(indices.find('[').unwrap_or(indices.len()));
    let rest = rest.strip_prefix('[').and_then(|it| it.strip_suffix(']')).unwrap_or_default();
    for (at, index) in
        [first].into_iter().chain(rest.split("][")).filter(|it| !it.is_empty()).enumerate()
    {
        let (mut offset, mut relative) = (None, Vec::new());
        for term in split(index, '+') {
            match number(term) {
                Some(number) => offset = Some(number),
                None => relative = operand(term, false)?,
            }
        }
        let representation = if relative.is_empty() { 0 } else { 2 + u32::from(offset.is_some()) };
        tokens[0] += (1 << 20) + (representation << (22 + 3 * at));
        tokens.extend(offset.into_iter().chain(relative));
    }
    Ok(tokens)
}

/// A short swizzle repeats its last component.
fn selection(letters: &str, is_destination: bool) -> Result<u32> {
    Ok(match components(letters)?[..] {
        _ if is_destination => mask(letters)? << 4,
        [one] => 2 << 2 | one << 4,
        ref all => {
            (0..4).fold(1 << 2, |bits, at| bits | all[at.min(all.len() - 1)] << (4 + 2 * at))
        }
    })
}
