//! Reads the bodies that an entry point needs, straight into the IR, and checks them as it goes.
//!
//! Vectors and structs are split into scalars, and calls are inlined by reading the callee again at
//! each call.

mod arithmetic;
mod body;
mod calls;
mod codes;
mod constants;
mod hit_objects;
mod initializers;
mod lines;
mod memory;
mod operators;
mod payloads;
mod records;
mod registers;
mod values;
mod wide_integers;

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::Module;
use super::bitcode::Fields;
use super::metadata::Functions;
use crate::arena::Span;
use crate::error::{Result, ensure, invalid, unsupported};
use crate::hint::{cold_path, rarely};
use crate::ir::{DxOp, Family, Op, Program, Storage, Type, Value, Variable};
use crate::limits;
use crate::reused::{Reused, reused};
use crate::shader::EntryPoint;
use body::Body;
use values::Numbering;

/// Real code passes a value through a few casts at most before it is defined.
const MAX_FORWARD_STEPS: usize = 256;

/// A function of one of the modules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Callee {
    module: usize,
    function: u32,
}

/// A call whose body is still to be read.
#[derive(Debug)]
struct Call {
    callee: Callee,
    arguments: Vec<Value>,
    /// The label of the callee's first block.
    entry: Value,
    /// Where it goes when it returns, or `None` if the shader then ends.
    continuation: Option<Value>,
    /// `Forward` values that stand for what it returns.
    results: Vec<Value>,
    /// The callers, outermost first.
    stack: Vec<Callee>,
}

/// What the readers of all bodies add to.
struct Loader<'a> {
    modules: &'a [&'a Module],
    program: Program,
    calls: Vec<Call>,
    /// The scalars of every vector and struct value.
    parts: Reused<Vec<Value>>,

    entry: &'a EntryPoint<'a>,
    is_converted: bool,
    wants_lines: bool,
    /// The index of each source file, by its module and its name there.
    files: FxHashMap<(usize, Span), u32>,
    /// And by its name with forward slashes, as DXC on Windows spells one name both ways.
    file_names: FxHashMap<String, u32>,
    /// Something other than a phi uses a value before it is read.
    looks_ahead: bool,
    /// How many elements the initializers have had so far.
    initial_elements: u32,
    /// Variables that DXIL does not declare: by storage, and by size or number if there are several.
    implicit_variables: FxHashMap<(Storage, u32), Value>,
}

pub(crate) fn read(
    modules: &[&Module],
    module: usize,
    entry: &EntryPoint,
    functions: Functions,
    wants_lines: bool,
) -> Result<Program> {
    let body = functions.main.and_then(|function| modules[module].body(function));
    // Measured on production shaders, with room for what lowering adds, so that the arenas seldom grow.
    let expected_values = 96 + body.map_or(0, |extent| extent.byte_count()) / 3;
    let mut loader = Loader {
        modules,
        program: Program::new(modules[module].native_16_bit, expected_values),
        calls: Vec::with_capacity(1),
        parts: reused!(Vec<Value>),
        entry,
        is_converted: functions.is_converted,
        wants_lines,
        files: FxHashMap::default(),
        file_names: FxHashMap::default(),
        looks_ahead: false,
        initial_elements: 0,
        implicit_variables: FxHashMap::default(),
    };
    loader.program.expect_resources(modules[module].resources.len().min(64));
    if rarely(wants_lines) {
        loader.read_source_files();
    }
    loader.queue_entry_point(module, functions);

    let mut numberings: Vec<Reused<Numbering>> =
        modules.iter().map(|_| reused!(Numbering)).collect();
    let mut fields = Fields::default();
    let mut bytes_read = 0;
    while let Some(call) = loader.calls.pop() {
        let module = modules[call.callee.module];
        if module.native_16_bit != loader.program.native_16_bit {
            return Err(unsupported!("linking libraries with and without -enable-16bit-types"));
        }
        let extent = module
            .body(call.callee.function)
            .ok_or_else(|| invalid!("an entry point has no body"))?;
        bytes_read += extent.byte_count();
        limits::INLINED_BYTES.check(bytes_read)?;
        loader.parts.reserve(extent.byte_count() / 16);
        Body::read(&mut loader, &mut numberings[call.callee.module], &call, extent, &mut fields)?;
    }
    let mut program = loader.program;
    if loader.looks_ahead {
        let all = Span::new(0, program.operands.len());
        resolve_forward_references(&mut program, all)?;
    } else {
        let mut phis = Family::Phi.start();
        while let Some(phi) = phis.next(&program) {
            let operands = program.values[phi].operands;
            resolve_forward_references(&mut program, operands)?;
        }
    }
    program.forget_aliases();
    Ok(program)
}

fn resolve_forward_references(program: &mut Program, operands: Span) -> Result<()> {
    for operand in &mut program.operands[operands.range()] {
        let mut steps = 0;
        while let Op::Alias(definition) = program.values[*operand].op {
            cold_path();
            *operand = definition;
            steps += 1;
            ensure!(steps < MAX_FORWARD_STEPS, "a value is defined by itself");
        }
        ensure!(program.values[*operand].op != Op::Forward, "a value is used but never defined");
    }
    Ok(())
}

impl Loader<'_> {
    /// A hull shader's two functions run one after the other.
    fn queue_entry_point(&mut self, module: usize, functions: Functions) {
        let mut queue = |function: u32, entry: Value, continuation: Option<Value>| {
            let (callee, (arguments, results, stack)) =
                (Callee { module, function }, Default::default());
            self.calls.push(Call { callee, arguments, entry, continuation, results, stack });
        };
        let Some(patch_constants) = functions.patch_constants else {
            return functions.main.into_iter().for_each(|main| queue(main, Program::ENTRY, None));
        };
        let mut b = self.program.at_end();
        if let Some(main) = functions.main {
            let (entry, after) = (b.new_label(), b.new_label());
            queue(main, entry, Some(after));
            b.jump(entry);
            b.place(after);
        }
        let entry = b.new_label();
        queue(patch_constants, entry, None);
        b.dx(DxOp::PatchConstantPhase, Type::VOID, &[]);
        b.jump(entry);
    }

    /// Gives a pointer to a variable that DXIL does not declare, which is made the first time.
    fn implicit_variable(
        &mut self,
        key: (Storage, u32),
        make: impl FnOnce() -> Variable,
    ) -> Result<Value> {
        Ok(match self.implicit_variables.entry(key) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(new) => *new.insert(self.program.add_variable(make())?),
        })
    }

    fn forward(&mut self, ty: Type) -> Value {
        self.looks_ahead = true;
        self.program.leaf(Op::Forward, ty.erased())
    }

    fn define_forward(&mut self, forward: Value, definition: Value) -> Result<()> {
        let (expected, found) = (self.program.ty(forward), self.program.ty(definition).erased());
        ensure!(expected == found, "a value is used as {expected} but defined as {found}");
        self.program.replace(forward, definition);
        Ok(())
    }
}
