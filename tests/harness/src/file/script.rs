//! The `RUN` lines. They are read for their meaning, and never given to a shell.

use anyhow::{Context, Result, bail};

#[derive(Default)]
pub struct Script {
    pub compiles: Vec<Compile>,
    pub runs: Vec<Run>,
    /// Why the harness cannot judge this test.
    pub obstacle: Option<&'static str>,
}

/// `%dxc_target FLAGS -Fo OUTPUT %t/SECTION`, or the same with `%dxbc_target`
pub struct Compile {
    pub is_dxbc: bool,
    pub output: String,
    /// The flags and the section, without `-Fo`.
    pub arguments: Vec<String>,
}

/// `%offloader %t/SECTION OUTPUT... [| FileCheck %s]`
pub struct Run {
    pub pipeline: String,
    pub blobs: Vec<String>,
    pub check_prefix: Option<String>,
    /// The buffer after `-r`, and what a later `imgdiff` compares it with.
    pub image: Option<String>,
    pub golden_image: Option<String>,
}

impl Script {
    pub fn parse(text: &str) -> Result<Self> {
        let mut script = Self::default();
        for line in text.lines() {
            // DXC ignores its SPIR-V flags when it makes DXIL.
            let line = line.replace("%if Vulkan %{", "").replace("%}", "").replace("%t/", "");
            let words: Vec<_> = line.split_whitespace().collect();
            match words[..] {
                ["%dxc_target" | "%dxc_target_lib", ref rest @ ..] => {
                    script.compiles.push(Compile::parse(rest, false)?);
                }
                ["%dxbc_target", ref rest @ ..] => {
                    script.compiles.push(Compile::parse(rest, true)?)
                }
                ["%offloader", ref rest @ ..] => script.runs.push(Run::parse(rest)?),
                ["not", ..] => script.obstacle = Some("it tests an error of the suite's own tool"),
                ["imgdiff", _, golden, ..] => {
                    let run = script.runs.last_mut().context("imgdiff must follow %offloader")?;
                    run.golden_image = Some(golden.replace("%goldenimage_dir/", ""));
                }
                // Sections need no files, and obj2yaml only looks at the compiler's work.
                ["split-file" | "obj2yaml", ..] => {}
                _ => bail!("unknown command: {line}"),
            }
        }
        Ok(script)
    }
}

impl Compile {
    fn parse(words: &[&str], is_dxbc: bool) -> Result<Self> {
        let mut arguments: Vec<String> = words.iter().map(|&word| word.into()).collect();
        let at = words.windows(2).position(|pair| pair[0] == "-Fo").context("-Fo is missing")?;
        let output = arguments.drain(at..at + 2).next_back().unwrap_or_default();
        Ok(Self { is_dxbc, output, arguments })
    }

    /// The same HLSL, compiled to DXBC for a model such as `5_0`.
    pub fn as_dxbc(&self, model: &str) -> Self {
        let argument = |word: &String| match word.split_once("s_6_") {
            Some((stage, _)) => format!("{stage}s_{model}"),
            None => word.clone(),
        };
        let arguments = self.arguments.iter().map(argument).collect();
        Self { is_dxbc: true, output: self.output.clone(), arguments }
    }

    /// What tells this blob from the test's others: `-vs` for `%t-vs.o` and `%t/vs.o`.
    pub fn suffix(&self) -> String {
        let stem = self.output.rsplit_once('.').map_or(&*self.output, |(stem, _)| stem);
        stem.strip_prefix("%t").map_or_else(|| format!("-{stem}"), Into::into)
    }
}

impl Run {
    fn parse(words: &[&str]) -> Result<Self> {
        let mut files = words.iter().skip_while(|word| word.starts_with('-')).copied();
        let pipeline = files.next().context("%offloader needs a pipeline")?.into();
        let blobs =
            files.take_while(|word| !word.starts_with(['-', '|'])).map(Into::into).collect();
        let prefix = words.iter().find_map(|word| word.split_once("-check-prefix="));
        let prefix = prefix.map_or("CHECK", |(_, prefix)| prefix);
        Ok(Self {
            pipeline,
            blobs,
            image: words.windows(2).find(|pair| pair[0] == "-r").map(|pair| pair[1].into()),
            golden_image: None,
            check_prefix: words.contains(&"FileCheck").then(|| prefix.into()),
        })
    }
}
