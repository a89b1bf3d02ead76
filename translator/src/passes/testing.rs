//! Tests of passes: IR text in, IR text out. `docs/ir.md` has an example.

use std::fs;
use std::path::PathBuf;

use rustc_hash::FxHashMap;

use super::pipeline::{INPUT_PASSES, PASSES, Unit, run_unverified};
use crate::analysis::Cfg;
use crate::error::Result;
use crate::front::Input;
use crate::host::Host;
use crate::ir::{Program, Progress, Value, Verifier, parse, print};
use crate::passes::optimize::dead_code;
use crate::shader::{Names, Registers};
use crate::{Error, Field, Options, Target};

/// Runs the passes that are named, with spaces between them, and compares as [`assert_same`] does.
#[track_caller]
pub(crate) fn check(passes: &str, input: &str, expected: &str) {
    PassTest::new(passes).check(input, expected);
}

/// The same with options or a target. A first "pass" named `front` is the checks that input gets.
pub(crate) struct PassTest<'a> {
    passes: &'a str,
    pub options: Options,
    pub target: Target,
    host: Option<Host<'a>>,
}

impl<'a> PassTest<'a> {
    pub fn new(passes: &'a str) -> Self {
        Self { passes, options: Options::default(), target: Target::default(), host: None }
    }

    pub fn options(mut self, change: impl FnOnce(&mut Options)) -> Self {
        change(&mut self.options);
        self
    }

    pub fn target(mut self, change: impl FnOnce(&mut Target)) -> Self {
        change(&mut self.target);
        self
    }

    pub fn host(self, host: Host<'a>) -> Self {
        Self { host: Some(host), ..self }
    }

    /// Sets one of the target's named limits.
    pub fn limit(self, name: &str, value: u32) -> Self {
        self.target(|it| assert!(it.limits.set(name, value), "no limit is named {name:?}"))
    }

    #[track_caller]
    pub fn check(&self, input: &str, expected: &str) {
        assert_same(&self.output(input), expected);
    }

    /// For a long output: compares only the lines that hold one of these words.
    #[track_caller]
    pub fn check_lines(&self, input: &str, words: &str, expected: &str) {
        let output = self.output(input);
        let lines = output.lines().filter(|it| words.split(' ').any(|word| it.contains(word)));
        assert_same(&lines.collect::<Vec<_>>().join("\n"), expected);
    }

    /// The passes must leave the program as it is.
    #[track_caller]
    pub fn check_unchanged(&self, input: &str) {
        self.check(input, &PassTest::new("").output(input));
    }

    /// The passes must fail, with a message that holds this text.
    #[track_caller]
    pub fn check_error(&self, input: &str, message: &str) {
        match self.run(input) {
            Ok(output) => panic!("no error, but:\n{output}"),
            Err(error) => assert!(error.to_string().contains(message), "another error: {error}"),
        }
    }

    /// What [`check`](Self::check) compares.
    #[track_caller]
    pub fn output(&self, input: &str) -> String {
        match self.run(input) {
            Ok(output) => output,
            Err(error) => panic!("{error}"),
        }
    }

    /// The size that the passes want the pipeline to require.
    pub fn subgroup_size(&self, input: &str) -> Option<u32> {
        self.run_with_size(input).unwrap().1
    }

    fn run(&self, text: &str) -> Result<String, Error> {
        Ok(self.run_with_size(text)?.0)
    }

    fn run_with_size(&self, text: &str) -> Result<(String, Option<u32>), Error> {
        let (mut program, entry) = parse(text);
        let before = print(&program, &entry);
        let mut names = self.passes.split_whitespace().peekable();
        let mut unit;
        if names.next_if_eq(&"front").is_some() {
            let cfg = dead_code::remove_unreachable_blocks(&mut program);
            let input = Input::checked(entry, program, cfg)?;
            unit = Unit::new(input, &NoNames, &self.options, &self.target);
            unit.run(INPUT_PASSES)?;
        } else {
            let cfg = Cfg::new(&program);
            let input = Input { entry, program, cfg, uses: None, has_registers: true };
            unit = Unit::new(input, &NoNames, &self.options, &self.target);
            let Unit { program, usage, .. } = &mut unit;
            usage.precise = program.has_precise;
            let calls = program.instructions().filter_map(|it| program.as_call(it));
            calls.for_each(|it| usage.insert(it.op));
        }
        if let Some(host) = &self.host {
            unit.set_host(host, None);
        }
        let (mut verifier, mut progress) = (Verifier::default(), Progress::default());
        verifier.verify(&unit.program, progress, "parsing")?;
        for name in names {
            let Some(at) = PASSES.iter().position(|&it| it == name) else {
                panic!("no pass is named {name:?}")
            };
            run_unverified(&mut unit, at..at + 1)?;
            progress.is_structured |= name == "structurize";
            verifier.verify(&unit.program, progress, name)?;
        }
        Ok((without_given(&before, &print(&unit.program, &unit.entry)), unit.subgroup_size))
    }
}

/// For the IR's own methods. `edit` gets a program and its instructions after the first label.
#[track_caller]
pub(crate) fn assert_edit(input: &str, edit: impl FnOnce(&mut Program, &[Value]), expected: &str) {
    let (mut program, entry) = parse(input);
    let (before, code) = (print(&program, &entry), Vec::from_iter(program.instructions().skip(1)));
    edit(&mut program, &code);
    Verifier::default().verify(&program, Progress::default(), "the edit").unwrap();
    assert_same(&without_given(&before, &print(&program, &entry)), expected);
}

/// Leaves out the header, and the resources and variables that have not changed.
fn without_given(before: &str, after: &str) -> String {
    let shown = ["capability", "extension", "feature", "mode", "warning", "global"];
    let declarations = before.lines().take_while(|line| !line.is_empty());
    let given =
        Vec::from_iter(declarations.filter(|line| !shown.iter().any(|it| line.starts_with(it))));
    after.lines().filter(|line| !given.contains(line)).flat_map(|line| [line, "\n"]).collect()
}

/// Indentation, blank lines, comments and the names of values, globals and labels do not count.
#[track_caller]
pub(crate) fn assert_same(actual: &str, expected: &str) {
    let [left, right] = [expected, actual].map(canonical);
    if left != right {
        let lines = diff::slice(&left, &right).into_iter().map(|line| match line {
            diff::Result::Left(line) => format!("- {line}\n"),
            diff::Result::Both(line, _) => format!("  {line}\n"),
            diff::Result::Right(line) => format!("+ {line}\n"),
        });
        panic!("the IR differs (- expected, + actual):\n{}", lines.collect::<String>());
    }
}

/// Numbers each kind of name in the order in which the text first has it.
fn canonical(text: &str) -> Vec<String> {
    const SIGILS: [char; 3] = ['%', '@', '^'];
    let mut numbers = SIGILS.map(|_| FxHashMap::default());
    let mut rename = |line| {
        let (mut out, mut rest): (String, &str) = (String::new(), line);
        while let Some(at) = rest.find(SIGILS) {
            let (head, tail) = rest.split_at(at + 1);
            let end = tail.find(|it: char| !it.is_alphanumeric() && it != '_');
            let (name, tail) = tail.split_at(end.unwrap_or(tail.len()));
            let known = &mut numbers[SIGILS.iter().position(|&it| head.ends_with(it)).unwrap()];
            let next = known.len();
            out += &format!("{head}{}", known.entry(name).or_insert(next));
            rest = tail;
        }
        out + rest
    };
    let lines = text.lines().map(|line| line.split_once(" ; ").map_or(line, |it| it.0).trim());
    lines.filter(|line| !line.is_empty() && !line.starts_with(';')).map(&mut rename).collect()
}

pub(crate) fn blobs_under(path: PathBuf, extension: &str) -> Vec<PathBuf> {
    match fs::read_dir(&path) {
        Ok(entries) => {
            entries.flat_map(|entry| blobs_under(entry.unwrap().path(), extension)).collect()
        }
        Err(_) => {
            Vec::from_iter(path.extension().is_some_and(|it| it == extension).then_some(path))
        }
    }
}

/// Text has no names from HLSL.
pub(crate) struct NoNames;

impl Names for NoNames {
    fn name(&self, _: Registers) -> Option<&str> {
        None
    }

    fn search_name(&self, _: Registers) -> Option<&str> {
        None
    }

    fn fields(&self, buffers: &[Registers]) -> Result<Vec<Vec<Field>>> {
        Ok(vec![Vec::new(); buffers.len()])
    }
}
