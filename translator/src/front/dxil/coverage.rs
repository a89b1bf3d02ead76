//! Keeps the table of `docs/coverage.md` true to the opcode table and the shader tests' blobs.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use super::opcodes::operation_of;
use crate::front::dxbc;
use crate::ir::{DxOp, Op, Program, Type, Value};
use crate::passes::testing::blobs_under;

/// All that follows this line of the page is generated.
const MARKER: &str = "<!-- scripts/coverage writes all below this line. -->\n";
/// The cause that `not-run.txt` gives for a blob that is only there to be refused.
const REFUSED: &str = "ExpectedError";
const OPCODES: std::ops::Range<u64> = 0..1024;
/// The overloads, with their letters in the opcode table.
const TYPES: [(u8, Type); 8] = [
    (b'b', Type::BOOL),
    (b'c', Type::I8),
    (b'w', Type::I16),
    (b'i', Type::I32),
    (b'l', Type::I64),
    (b'h', Type::F16),
    (b'f', Type::F32),
    (b'd', Type::F64),
];

#[derive(Default)]
struct Evidence {
    is_run: bool,
    overloads_run: BTreeSet<u8>,
    /// Why tests that have the operation do not run.
    obstacles: BTreeSet<String>,
}

/// The type of the call's first overloaded result or operand, as a letter of the opcode table.
fn overload(program: &Program, call: Value, op: DxOp) -> Option<u8> {
    let description = op.description();
    let value = match description.results {
        [b'o'] => call,
        [b'o', ..] => program.results(call).next().unwrap_or(call),
        _ => program.operands(call)[description.operands.iter().position(|&it| it == b'o')?],
    };
    TYPES.iter().find(|&&(_, ty)| ty == program.ty(value)).map(|&(letter, _)| letter)
}

/// The calls that a blob's entry points reach. A library may have some that it cannot link alone.
fn calls_in(blob: &Path) -> BTreeSet<(DxOp, Option<u8>)> {
    let module = crate::parse(&fs::read(blob).unwrap()).unwrap();
    let parsed = module.as_dxil().unwrap();
    let mut calls = BTreeSet::new();
    for (name, _) in parsed.entry_points() {
        let (entry, functions) = parsed.entry_point(name).unwrap();
        let Ok(program) = super::read(&[parsed], 0, &entry, functions, false) else { continue };
        for value in program.values.keys() {
            if let Op::Dx(op) = program.op(value) {
                calls.insert((op, overload(&program, value, op)));
            }
        }
    }
    // Reading dissolves some operations. Those have a function that is named after them.
    for function in &parsed.bitcode.functions {
        let name = String::from_utf8_lossy(parsed.bitcode.name_of(function));
        let class = name.strip_prefix("dx.op.").and_then(|rest| rest.split('.').next());
        let is_named =
            |op: &DxOp| class.is_some_and(|it| it.eq_ignore_ascii_case(&format!("{op:?}")));
        calls.extend(OPCODES.filter_map(operation_of).find(is_named).map(|op| (op, None)));
    }
    calls
}

fn gather(tests: &Path, not_run: &BTreeMap<PathBuf, &str>) -> BTreeMap<DxOp, Evidence> {
    let mut found = BTreeMap::<DxOp, Evidence>::new();
    for blob in blobs_under(tests.into(), "dxil") {
        let obstacle = not_run.get(&blob).copied();
        if obstacle == Some(REFUSED) {
            continue;
        }
        for (op, overload) in calls_in(&blob) {
            let evidence = found.entry(op).or_default();
            evidence.is_run |= obstacle.is_none();
            evidence.overloads_run.extend(overload.filter(|_| obstacle.is_none()));
            evidence.obstacles.extend(obstacle.map(|it| format!("`{}`", it.replace('|', "\\|"))));
        }
    }
    found
}

fn table(found: &BTreeMap<DxOp, Evidence>) -> String {
    let (mut rows, mut counts) = (String::new(), [0; 3]);
    for (opcode, op) in OPCODES.filter_map(|it| Some((it, operation_of(it)?))) {
        let (kind, detail) = match found.get(&op) {
            Some(Evidence { is_run: true, overloads_run, .. }) => {
                let [run, others] = [true, false].map(|is_run| {
                    let types = TYPES.iter().filter(|(letter, _)| {
                        op.description().overloads.contains(letter)
                            && overloads_run.contains(letter) == is_run
                    });
                    types.map(|(_, ty)| ty.to_string()).collect::<Vec<_>>().join(", ")
                });
                // The overloads of an operation that reading dissolves are not known.
                (
                    0,
                    if others.is_empty() || run.is_empty() {
                        run
                    } else {
                        format!("{run}; not run with {others}")
                    },
                )
            }
            Some(Evidence { obstacles, .. }) => {
                (1, obstacles.iter().cloned().collect::<Vec<_>>().join("; "))
            }
            None => (2, String::new()),
        };
        counts[kind] += 1;
        let status = ["run", "validated only", "unsupported"][kind];
        writeln!(rows, "| {opcode} | {op:?} | {status} | {detail} |").unwrap();
    }
    let ([run, validated, unsupported], all) = (counts, counts.iter().sum::<u32>());
    format!(
        "\nOf {all} operations, {run} are run, {validated} validated only and {unsupported} unsupported.\n\n\
         | Opcode | Operation | Status | Overloads, or why it does not run |\n|---|---|---|---|\n{rows}"
    )
}

#[test]
fn coverage_page_is_fresh() {
    let repository = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let path = repository.join("docs/coverage.md");
    let page = fs::read_to_string(&path).unwrap();
    let (prose, _) = page.split_once(MARKER).expect("the page has lost its marker");
    let tests = repository.join("tests/shaders");
    let list = fs::read_to_string(tests.join("not-run.txt")).unwrap();
    let not_run: BTreeMap<_, _> = (list.lines().filter_map(|line| line.split_once('\t')))
        .map(|(blob, cause)| (tests.join(blob), cause))
        .collect();
    let dxbc =
        blobs_under(tests.clone(), "dxbc").into_iter().filter(|it| !not_run.contains_key(it));
    let dxbc = dxbc::coverage::table(dxbc.map(|blob| fs::read(blob).unwrap()));
    let fresh = [prose, MARKER, &dxbc, &table(&gather(&tests, &not_run))].concat();
    if env::var_os("FERRY_REWRITE_COVERAGE").is_some() {
        fs::write(path, fresh).unwrap();
    } else {
        assert!(page == fresh, "docs/coverage.md is stale: run scripts/coverage");
    }
}
