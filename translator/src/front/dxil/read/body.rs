//! One function body: its records, its blocks and the branches between them.

use super::codes::{BINARY_CODE, Code, EXTRACT_CODE};
use super::values::{Numbering, Operand, Record};
use super::{Call, Loader};
use crate::error::{Result, ensure, invalid, unsupported};
use crate::front::dxil::Module;
use crate::front::dxil::bitcode::{
    Entry, Extent, FUNCTION_ID_WIDTH, Fields, Types, block_id, unrotate_sign,
};
use crate::front::dxil::metadata::control_hints;
use crate::hint::Push;
use crate::ir::{Builder, Flags, Line, Op, Program, Type, Value};
use crate::limits;

pub(super) struct Body<'a, 'm> {
    pub loader: &'a mut Loader<'m>,
    pub numbering: &'a mut Numbering,
    pub call: &'a Call,
    pub module: &'m Module,
    pub types: &'m Types,
    /// The label of each LLVM block.
    labels: Vec<Value>,
    /// The terminator of each that has been read. An inlined call splits a block in between.
    terminators: Vec<Value>,
    /// Their edges are LLVM's block numbers until [`finish`](Self::finish) maps them.
    phis: Vec<Value>,
    /// Where the `return`s of an inlined body meet.
    exit: Option<Value>,
    /// The jump there from each, and what it returns.
    returns: Vec<(Value, Option<Operand>)>,
    /// The first IR instruction of each LLVM instruction, if attachments or lines will refer to them.
    pub starts: Vec<Value>,
    keeps_starts: bool,
    /// The latest location.
    pub line: Option<Line>,
    /// Scratch space for the operands of one instruction.
    pub operands: Vec<Operand>,
    /// And for the types of its results.
    pub result_types: Vec<Type>,
}

impl<'a, 'm> Body<'a, 'm> {
    pub fn read(
        loader: &'a mut Loader<'m>,
        numbering: &'a mut Numbering,
        call: &'a Call,
        extent: Extent,
        fields: &mut Fields,
    ) -> Result<()> {
        let module = loader.modules[call.callee.module];
        if call.entry != Program::ENTRY {
            loader.program.at_end().place(call.entry);
        }
        let mut body = Self {
            keeps_starts: loader.wants_lines
                || module.bitcode.metadata.kinds.precise.is_some()
                || module.bitcode.metadata.kinds.has_hints,
            line: None,
            exit: call.continuation.map(|_| loader.program.new_label()),
            loader,
            numbering,
            call,
            module,
            types: &module.bitcode.types,
            labels: Vec::new(),
            terminators: Vec::new(),
            phis: Vec::new(),
            returns: Vec::new(),
            starts: Vec::new(),
            operands: Vec::new(),
            result_types: Vec::with_capacity(8),
        };
        if body.keeps_starts {
            body.starts.reserve(extent.byte_count() / 6);
        }
        body.number_parameters(extent)?;
        let mut block = module.bitcode.open(extent);
        let binary_layouts = block.binary_layouts(BINARY_CODE);
        loop {
            // Arithmetic, calls and their results are nine tenths of a shader, and have short ways.
            while let Some(fields) = block.next_binary(&binary_layouts) {
                if let Err(fault) = body.begin_instruction().and_then(|()| body.binary(fields)) {
                    return Err(body.blame(fault, block));
                }
            }
            if let Some(rest) = block.next_call(fields) {
                if let Err(fault) =
                    body.begin_instruction().and_then(|()| body.call_to(&mut Record(rest)))
                {
                    return Err(body.blame(fault, block));
                }
                continue;
            } else if let Some(pair) = block.next_pair::<FUNCTION_ID_WIDTH>(EXTRACT_CODE) {
                if let Err(fault) = body.usual_extract(pair, extent) {
                    return Err(body.blame(fault, block));
                }
                continue;
            }
            match block.next(fields, &[])? {
                Entry::Record(code, fields) => {
                    if let Err(fault) = body.record(code, Record(fields), extent) {
                        return Err(body.blame(fault, block));
                    }
                }
                Entry::Text(..) => {}
                Entry::Block(extent) => body.sub_block(extent, fields)?,
                Entry::End => return body.finish(),
            }
        }
    }

    #[inline(never)]
    fn number_parameters(&mut self, extent: Extent) -> Result<()> {
        let numbering = &mut *self.numbering;
        let module_values = self.module.bitcode.constants.list.len();
        numbering.operands.truncate(module_values);
        numbering.operands.reserve(module_values + extent.byte_count() / 6);
        numbering.operands.resize(module_values, Operand::UNREAD);
        numbering.local_constants.list.clear();
        numbering.local_constants.pool.clear();

        let function = &self.module.bitcode.functions[self.call.callee.function as usize];
        let incoming = self.incoming_arguments(function)?;
        let mut arguments = self.call.arguments.iter().chain(&incoming);
        for parameter in self.types.members(function.parameters) {
            let operand = self.assemble_typed(parameter.ty, |body, _, ty, _| {
                let argument = arguments.next().filter(|&&value| body.can_pass(value, ty));
                argument
                    .copied()
                    .ok_or_else(|| invalid!("a function is called with the wrong arguments"))
            })?;
            self.define(operand)?;
        }
        self.numbering.first_local_constant = self.numbering.operands.len();
        Ok(())
    }

    /// The address of a library's resource is already its handle.
    fn can_pass(&self, value: Value, parameter: Type) -> bool {
        let ty = self.type_of(value);
        ty == parameter || (ty, parameter) == (Type::HANDLE, Type::POINTER)
    }

    #[inline(never)]
    fn sub_block(&mut self, extent: Extent, fields: &mut Fields) -> Result<()> {
        let block = self.module.bitcode.open(extent);
        match (extent.id, self.module.bitcode.metadata.kinds.precise) {
            (block_id::CONSTANTS, _) => {
                let Numbering { operands, local_constants, first_local_constant, .. } =
                    &mut *self.numbering;
                ensure!(operands.len() == *first_local_constant, "constants follow instructions");
                local_constants.read(block, self.types, fields)?;
                operands
                    .resize(*first_local_constant + local_constants.list.len(), Operand::UNREAD);
                self.import_local_words();
                Ok(())
            }
            (block_id::METADATA_ATTACHMENTS, precise) if self.keeps_starts => {
                block.for_each_record(fields, |_, fields| {
                    // A function's own attachments have no instruction number, so an even length.
                    if let [instruction, pairs @ ..] = fields
                        && pairs.len() % 2 == 0
                    {
                        for pair in pairs.chunks(2) {
                            let flags = match Some(pair[0]) == precise {
                                true => Flags::PRECISE,
                                false if self.is_terminator(*instruction as usize) => {
                                    control_hints(&self.module.bitcode, pair[1])
                                }
                                false => continue,
                            };
                            self.mark(*instruction as usize, flags);
                        }
                    }
                    Ok(())
                })
            }
            _ => Ok(()),
        }
    }

    /// Hints are for terminators, each of which is the last value of its instruction.
    fn is_terminator(&self, instruction: usize) -> bool {
        let program = &self.loader.program;
        let end = self.starts.get(instruction.saturating_add(1)).copied();
        program.op(Value(end.unwrap_or(program.values.next_key()).0 - 1)).is_terminator()
    }

    /// The last instruction has no successor.
    fn mark(&mut self, instruction: usize, flags: Flags) {
        let program = &mut self.loader.program;
        let Some(start) = self.starts.get(instruction).filter(|_| flags != Flags::NONE) else {
            return;
        };
        let end = self.starts.get(instruction + 1).copied().unwrap_or(program.values.next_key());
        for value in (start.0..end.0).map(Value) {
            let op = program.op(value);
            program.add_flags(
                value,
                flags.when(if flags == Flags::PRECISE {
                    op.is_placed()
                } else {
                    op.is_terminator()
                }),
            );
        }
    }

    #[inline(always)]
    fn usual_extract(&mut self, pair: [u64; 2], extent: Extent) -> Result<()> {
        match self.known_member(pair) {
            Some(member) => {
                self.begin_instruction().and_then(|()| self.define(Operand::scalar(member)))
            }
            None => self.record(EXTRACT_CODE.into(), Record(&pair), extent),
        }
    }

    #[inline(always)]
    fn begin_instruction(&mut self) -> Result<()> {
        ensure!(
            self.terminators.len() < self.labels.len(),
            "an instruction lies outside any block"
        );
        limits::INSTRUCTIONS.check(self.loader.program.values.len())?;
        limits::OPERANDS.check(self.loader.program.operands.len())?;
        if self.keeps_starts {
            self.starts.push_in_room(self.loader.program.values.next_key());
        }
        Ok(())
    }

    #[inline(never)]
    fn record(&mut self, code: u32, mut record: Record, extent: Extent) -> Result<()> {
        let refusal = || invalid!("LLVM instruction {code} is not allowed");
        let (code, record) = (Code::decode(code.into()).ok_or_else(refusal)?, &mut record);
        match code {
            Code::DeclareBlocks => return self.declare_blocks(record.field()?, extent),
            Code::Location | Code::SameLocation => {
                if self.loader.wants_lines {
                    self.read_location(code, record.0);
                }
                return Ok(());
            }
            _ => self.begin_instruction()?,
        }
        let result = match code {
            Code::Binary => return self.binary_in_general(Record(record.0)),
            Code::Cast => self.cast(record)?,
            Code::ExtractElement => self.extract_element(record)?,
            Code::InsertElement => self.insert_element(record)?,
            Code::Shuffle => self.shuffle(record)?,
            Code::Compare => self.compare(record)?,
            Code::Return => return self.ret(record),
            Code::Branch => return self.branch(record),
            Code::Switch => return self.switch(record),
            Code::Unreachable => return self.terminate(Op::Unreachable, &[]),
            Code::Phi => self.phi(record)?,
            Code::Alloca => self.alloca(record)?,
            Code::Load => self.load(record)?,
            Code::ExtractValue => self.extract_value(record)?,
            Code::InsertValue => self.insert_value(record)?,
            Code::Select => self.select(record)?,
            Code::Atomic => self.atomic(record)?,
            Code::GetElementPointer => self.get_element_pointer(record)?,
            Code::Store => return self.store(record),
            Code::CompareExchange => self.compare_exchange(record)?,
            Code::Call => return self.call(record),
            Code::DeclareBlocks | Code::Location | Code::SameLocation => return Err(refusal()),
        };
        self.define(result)
    }

    #[inline(always)]
    pub fn push(&mut self, op: Op, ty: Type, arguments: &[Value]) -> Value {
        self.loader.program.append(op, ty, arguments)
    }

    #[inline]
    pub fn builder(&mut self) -> Builder<'_> {
        self.loader.program.at_end()
    }

    fn declare_blocks(&mut self, count: u64, extent: Extent) -> Result<()> {
        let possible = 1..=8 * extent.byte_count() as u64;
        ensure!(
            self.labels.is_empty() && possible.contains(&count),
            "a function declares {count} blocks"
        );
        limits::BLOCKS.check(self.loader.program.labels.len() + count as usize)?;
        self.loader.program.labels.reserve(count as usize);
        self.labels.reserve_exact(count as usize);
        self.labels.push(self.call.entry);
        self.labels.extend((1..count).map(|_| self.loader.program.new_label()));
        self.terminators.reserve_exact(count as usize);
        self.phis.reserve(2 * (count as usize - 1));
        Ok(())
    }

    fn target(&self, number: u64) -> Result<Value> {
        let label = self.labels.get(number as usize).filter(|_| number != 0);
        label.copied().ok_or_else(|| invalid!("a branch goes to block {number}"))
    }

    /// Ends an LLVM block, and opens the next.
    fn terminate(&mut self, op: Op, arguments: &[Value]) -> Result<()> {
        let terminator = self.push(op, Type::VOID, arguments);
        self.terminators.push_in_room(terminator);
        if let Some(next) = self.labels.get(self.terminators.len()).copied().or(self.exit) {
            self.builder().place(next);
        }
        Ok(())
    }

    fn ret(&mut self, record: &mut Record) -> Result<()> {
        let Some(exit) = self.exit else { return self.terminate(Op::Return, &[]) };
        let value = if record.0.is_empty() { None } else { Some(self.operand(record)?) };
        self.terminate(Op::Jump, &[exit])?;
        self.returns.extend(self.terminators.last().map(|&jump| (jump, value)));
        Ok(())
    }

    fn branch(&mut self, record: &mut Record) -> Result<()> {
        let taken = self.target(record.field()?)?;
        let Some(otherwise) = record.optional() else { return self.terminate(Op::Jump, &[taken]) };
        let condition = self.operand_of(record, Type::BOOL)?;
        self.terminate(Op::Branch, &[condition, taken, self.target(otherwise)?])
    }

    fn switch(&mut self, record: &mut Record) -> Result<()> {
        let ty = self.types.id(record.field()?)?;
        if let Some(bits) = self.wide_bits(Some(ty)) {
            return Err(unsupported!("a switch on an integer of {bits} bits"));
        }
        let ty = self.types.layout(ty).uniform.filter(|ty| ty.is_integer());
        let ty = ty.ok_or_else(|| invalid!("a switch is not on an integer"))?;
        let (selector, default) = (self.operand_of(record, ty)?, self.target(record.field()?)?);
        limits::SWITCH_CASES.check(record.0.len() / 2)?;
        let mut cases = Vec::with_capacity(record.0.len() / 2);
        while let Some(number) = record.optional() {
            let case = self.constant(number, 0)?;
            let case = self.loader.program.as_constant(self.as_scalar(case)?);
            let case = case.ok_or_else(|| invalid!("a case of a switch is not constant"))?;
            cases.push((case & ty.mask(), self.target(record.field()?)?));
        }
        cases.sort_unstable();
        ensure!(cases.windows(2).all(|pair| pair[0].0 != pair[1].0), "a switch has a case twice");
        let (mut b, ty) = (self.builder(), if ty == Type::BOOL { Type::I32 } else { ty });
        let mut operands = vec![b.resize(selector, ty), default];
        operands.extend(cases.into_iter().flat_map(|(case, label)| [b.constant(ty, case), label]));
        self.terminate(Op::Switch, &operands)
    }

    fn phi(&mut self, record: &mut Record) -> Result<Operand> {
        let ty = self.types.id(record.field()?)?;
        let work = record.0.len().saturating_mul(self.types.layout(ty).scalars as usize);
        limits::OPERANDS.check(self.loader.program.operands.len().saturating_add(work))?;
        self.operands.clear();
        self.operands.reserve(16);
        let looks_ahead = self.loader.looks_ahead;
        while let Some(relative) = record.optional() {
            let incoming = self.numbered(self.number(unrotate_sign(relative)), ty)?;
            let source = record.field()?;
            ensure!(source < self.labels.len() as u64, "a phi names block {source}");
            self.operands.extend([incoming, Operand::scalar(Value(source as u32))]);
        }
        self.loader.looks_ahead = looks_ahead;
        self.assemble_typed(ty, |body, index, ty, _| {
            let phi = body.push_lane(Op::Phi, ty, index);
            body.phis.push_in_room(phi);
            Ok(phi)
        })
    }

    /// Pushes an instruction on one scalar of each of the scratch operands.
    pub fn push_lane(&mut self, op: Op, ty: Type, lane: u32) -> Value {
        let start = self.loader.program.operands.len();
        for index in 0..self.operands.len() {
            let argument = self.part(self.operands[index], lane);
            self.loader.program.operands.push_in_room(argument);
        }
        self.push_from(op, ty, start)
    }

    /// Pushes an instruction whose operands are the pool from `start` on.
    #[inline(always)]
    pub fn push_from(&mut self, op: Op, ty: Type, start: usize) -> Value {
        self.loader.program.create_from(op, ty, start, Value::NONE)
    }

    #[inline(never)]
    fn finish(mut self) -> Result<()> {
        let is_whole = !self.labels.is_empty() && self.terminators.len() == self.labels.len();
        ensure!(is_whole, "a function ends inside a block");
        ensure!(self.numbering.forward.is_empty(), "a value is used but never defined");
        let program = &mut self.loader.program;
        for &phi in &self.phis {
            let operands = &mut program.operands[program.values[phi].operands.range()];
            for [_, source] in operands.as_chunks_mut().0 {
                *source = self.terminators[source.0 as usize];
            }
        }
        let Some(continuation) = self.call.continuation else { return Ok(()) };

        let incoming =
            |&(jump, value): &(Value, Option<Operand>)| Some([value?, Operand::scalar(jump)]);
        self.operands = self.returns.iter().filter_map(incoming).flatten().collect();
        let results = &self.call.results;
        limits::OPERANDS.check(results.len().saturating_mul(self.operands.len()))?;
        for (&result, index) in results.iter().zip(0..) {
            let ty = self.type_of(result);
            let fits = |value: Operand| {
                value.count as usize == results.len() && self.type_of(self.part(value, index)) == ty
            };
            ensure!(
                self.returns.iter().all(|&(_, value)| value.is_some_and(fits)),
                "a function returns the wrong type"
            );
            let phi = self.push_lane(Op::Phi, ty, index);
            self.loader.define_forward(result, phi)?;
        }
        self.builder().jump(continuation);
        Ok(())
    }
}
