//! A test file: named sections, and directives in comments.

mod condition;
mod script;

pub use condition::holds;
pub use script::{Compile, Run, Script};

use anyhow::{Context, Result};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub struct TestFile {
    pub path: PathBuf,
    text: String,
}

impl TestFile {
    pub fn read(path: &Path) -> Result<Self> {
        let bytes =
            std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        Ok(Self { path: path.into(), text: String::from_utf8_lossy(&bytes).into_owned() })
    }

    /// The text under each `#--- name` or `//--- name`, up to the next.
    pub fn sections(&self) -> BTreeMap<&str, String> {
        let mut sections = BTreeMap::<&str, String>::new();
        let mut current = "end";
        for line in self.text.lines() {
            match line.strip_prefix("#--- ").or(line.strip_prefix("//--- ")) {
                Some(name) => current = name.trim(),
                None => sections.entry(current).or_default().extend([line, "\n"]),
            }
        }
        sections.remove("end");
        sections
    }

    /// Every `KEYWORD: text` in order, with or without a comment sign before it.
    pub fn directives(&self) -> impl Iterator<Item = (&str, &str)> {
        self.text.lines().filter_map(|line| {
            let (keyword, text) = line.trim_start_matches(['#', '/', ' ', '\t']).split_once(':')?;
            let is_keyword =
                keyword.chars().all(|c| matches!(c, 'A'..='Z' | '0'..='9' | '-' | '_'));
            is_keyword.then_some((keyword, text.trim()))
        })
    }

    /// The comma-separated items of every directive with this keyword.
    pub fn items(&self, keyword: &str) -> Vec<&str> {
        let lines = self.directives().filter(|&(found, _)| found == keyword);
        lines.flat_map(|(_, text)| text.split(',')).map(str::trim).collect()
    }

    /// The DXBC forms that a `DXBC: MODEL` line asks for, beside the DXIL.
    pub fn dxbc_forms(&self, script: &Script) -> Vec<Compile> {
        let model = self.items("DXBC").pop();
        script.compiles.iter().filter_map(|compile| Some(compile.as_dxbc(model?))).collect()
    }

    pub fn script(&self) -> Result<Script> {
        let lines = self.directives().filter(|&(keyword, _)| keyword == "RUN");
        let text: String = lines.flat_map(|(_, line)| [line, "\n"]).collect();
        Script::parse(&text.replace("\\\n", " "))
    }
}
