//! Checked shaders: code that finds a shader's own faults as it runs, and keeps them harmless.
//!
//! Each check is a file. It tells a [`Checker`] what went wrong, which knows where findings go.

mod bounds;
mod buffer;
mod descriptor_qa;
mod descriptors;
mod host_buffer;
mod instruction_qa;
mod nan;
mod non_uniform;
mod places;
mod races;
mod skip;

use rustc_hash::FxHashSet;

use crate::analysis::Usage;
use crate::binding::{BindingTable, accesses};
use crate::error::Result;
use crate::facts::Facts;
use crate::host::{DescriptorQa, HostChecks, InstrumentationKind};
use crate::ir::{Builder, Program, Storage, Value, Variable};
use crate::shader::EntryPoint;
use crate::{Check, Options, limits};
use buffer::ReportBuffer;
use instruction_qa::InstructionQa;
use places::Places;

/// What the two passes share.
pub(crate) struct Checker {
    wanted: Vec<Check>,
    places: Places,
    buffer: ReportBuffer,
    /// A host's buffers, which take the place of `buffer`.
    instruction_qa: Option<InstructionQa>,
    descriptor_qa: Option<DescriptorQa>,
    /// How many instructions have been given a number for those.
    instructions: u32,
}

/// The bugs that a host tells apart.
#[derive(Clone, Copy)]
enum Kind {
    Descriptor,
    SamplerHeap,
    LocalArray,
    StaticArray,
    SharedArray,
    RootBuffer,
    MeshVertex,
    MeshPrimitive,
    NonUniform,
    Float,
    Race,
}

/// What a shader can do wrong.
struct Bug<'a> {
    kind: Kind,
    /// The instruction that does it.
    at: Value,
    /// With the fields that `report.rs` fills in.
    text: &'a str,
    /// Up to three words.
    values: &'a [Value],
}

impl Checker {
    pub fn new(options: &Options, entry: &EntryPoint) -> Option<Box<Self>> {
        (!options.check.is_empty())
            .then(|| Self::with(options.check.clone(), HostChecks::default(), entry))
    }

    pub fn for_host(checks: HostChecks, entry: &EntryPoint) -> Option<Box<Self>> {
        use InstrumentationKind::*;
        let wanted = match checks.instructions.map(|it| it.kind) {
            None => checks.descriptors.map(|_| Vec::new())?,
            Some(AnyNan | WrittenNan) => vec![Check::Nan],
            Some(Indices) => vec![Check::Descriptors, Check::Bounds, Check::NonUniform],
            Some(Races) => vec![Check::Races],
        };
        Some(Self::with(wanted, checks, entry))
    }

    fn with(wanted: Vec<Check>, host: HostChecks, entry: &EntryPoint) -> Box<Self> {
        Box::new(Self {
            wanted,
            places: Places::default(),
            buffer: ReportBuffer::new(entry.stage),
            instruction_qa: host.instructions.map(InstructionQa::new),
            descriptor_qa: host.descriptors,
            instructions: 0,
        })
    }

    fn wants(&self, check: Check) -> bool {
        self.wanted.contains(&check) || self.wanted.contains(&Check::All)
    }

    /// On the code as it was written, before Ferry adds marks and guards of its own.
    pub fn check_source(
        &mut self,
        program: &mut Program,
        entry: &EntryPoint,
        table: &BindingTable,
        usage: &mut Usage,
        facts: &mut Facts,
    ) -> Result<()> {
        self.places.name_resources(program, table.names);
        if self.instruction_qa.as_ref().is_some_and(|it| it.kind == InstrumentationKind::AnyNan) {
            nan::report_first(self, program, entry, usage)?;
        } else if self.wants(Check::Nan) {
            nan::run(self, program, entry, usage)?;
        }
        if self.wants(Check::NonUniform) {
            non_uniform::run(self, program, entry, usage, facts)?;
        }
        if self.wants(Check::Bounds) {
            bounds::arrays(self, program, entry, facts)?;
        }
        Ok(())
    }

    /// Once each resource has its row.
    pub fn check_resources(
        &mut self,
        program: &mut Program,
        entry: &EntryPoint,
        table: &BindingTable,
        facts: &mut Facts,
    ) -> Result<()> {
        if self.wants(Check::Bounds) {
            bounds::root_buffers(self, program, table)?;
        }
        if let Some(qa) = self.descriptor_qa {
            descriptor_qa::run(self, program, table, qa)?;
        }
        if self.wants(Check::Descriptors) {
            descriptors::run(self, program, table, facts)?;
        }
        if self.wants(Check::Races) {
            races::run(self, program, entry, table, facts)?;
        }
        Ok(())
    }

    fn report_if(&mut self, b: &mut Builder, happens: Value, bug: Bug) -> Result<()> {
        match self.instruction_qa {
            None => self.buffer.report_if(b, happens, &at_line(b, bug.at, bug.text), bug.values),
            Some(_) => {
                let instruction = self.number_instruction(b, bug.at, bug.text);
                self.tell_host_if(b, happens, instruction, |b, qa| qa.value_of(b, &bug));
            }
        }
        limits::check_lowered_values(b.values.len())
    }

    fn tell_host_if(
        &mut self,
        b: &mut Builder,
        happens: Value,
        instruction: Value,
        value: impl FnOnce(&mut Builder, &mut InstructionQa) -> Value,
    ) {
        let Some(qa) = &mut self.instruction_qa else { return };
        buffer::allow_stores(b, self.buffer.stage);
        let open = b.begin_if(happens);
        let value = value(b, qa);
        qa.report(b, instruction, value);
        b.end_if(open);
    }

    /// A host prints only this number, so the module says in a string what it stands for.
    fn number_instruction(&mut self, b: &mut Builder, at: Value, text: &str) -> Value {
        self.instructions += 1;
        let text = format!("ferry.instruction {}: {}", self.instructions, at_line(b, at, text));
        b.declarations.strings.push(text);
        b.u32(self.instructions)
    }
}

fn at_line(program: &Program, instruction: Value, text: &str) -> String {
    Places::line(program, instruction).map_or(text.into(), |line| format!("{line}: {text}"))
}

/// A pointer to a word of the thread's own, which starts as 0.
fn counter(program: &mut Program) -> Result<Value> {
    program.add_variable(Variable {
        initializer: Some(Vec::new()),
        ..Variable::words(Storage::Static, 1)
    })
}

/// An instruction that accesses resources, and its handles.
type Access = (Value, Vec<Value>);

/// Those of each block, in order. A check of a handle holds for the rest of its block.
fn accesses_by_block(program: &Program) -> Result<Vec<Vec<Access>>> {
    let mut all = FxHashSet::default();
    accesses(program, |access, _, _| {
        all.insert(access);
        Ok(())
    })?;
    let (mut blocks, mut block) = (Vec::new(), Vec::new());
    for value in program.instructions() {
        if program.op(value).is_terminator() {
            blocks.push(std::mem::take(&mut block));
        } else if all.contains(&value) {
            let operands = program.operands(value).iter().map(|&it| program.resolve(it));
            let has_shape =
                |&it: &Value| program.resource_of(it).is_some_and(|it| it.shape.is_some());
            block.push((value, operands.filter(has_shape).collect()));
        }
    }
    Ok(blocks)
}
