//! Reads a test's YAML, with the sections that it includes.

use anyhow::{Context, Result};
use regex_lite::Regex;
use serde::de::DeserializeOwned;
use serde_norway::{Mapping, Value};
use std::collections::BTreeMap;

pub fn read<T: DeserializeOwned>(sections: &BTreeMap<&str, String>, name: &str) -> Result<T> {
    let text = text(sections, name)?;
    match text.lines().any(|line| line.starts_with("Include:")) {
        true => Ok(serde_norway::from_value(with_includes(sections, name)?.into())?),
        // This way an error has its line.
        false => Ok(serde_norway::from_str(&text)?),
    }
}

fn text(sections: &BTreeMap<&str, String>, name: &str) -> Result<String> {
    let yaml = sections.get(name).with_context(|| format!("no section is named {name}"))?;
    // LLVM's reader takes tabs and doubled commas. YAML would lose the sign of -0.
    let yaml = yaml.replace('\t', "    ");
    let yaml = Regex::new(r",\s*,")?.replace_all(&yaml, ",");
    Ok(Regex::new(r"-0([,\]\s])")?.replace_all(&yaml, "-0.0$1").into())
}

fn with_includes(sections: &BTreeMap<&str, String>, name: &str) -> Result<Mapping> {
    let mut own: Mapping = serde_norway::from_str(&text(sections, name)?)?;
    let Some(included) = own.remove("Include") else { return Ok(own) };
    let mut others = sections.clone();
    others.remove(name);
    let mut all = with_includes(&others, included.as_str().context("Include takes a name")?)?;
    merge(&mut all, own);
    Ok(all)
}

/// Lists and mappings grow, and other values are replaced.
fn merge(all: &mut Mapping, more: Mapping) {
    for (key, value) in more {
        match (all.get_mut(&key), value) {
            (Some(Value::Sequence(list)), Value::Sequence(more)) => list.extend(more),
            (Some(Value::Mapping(inner)), Value::Mapping(more)) => merge(inner, more),
            (_, value) => _ = all.insert(key, value),
        }
    }
}
