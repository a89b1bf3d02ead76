//! Functions, and one SPIR-V instruction for each of the IR's.

use rspirv::spirv::FunctionControl;

use super::{FIRST_FUNCTION, GLSL_INSTRUCTIONS, Id, MAIN, UNASSIGNED, Writer};
use crate::arena::Key;
use crate::hint::{Push, rarely, usually};
use crate::ir::{
    Capability, Decoration, Flags, Function, FunctionId, Glsl, Instruction, Line, Op, Program, Spv,
    Type, Value,
};
use crate::reused::reused;

/// These leave no trace in SPIR-V.
const SILENT_FLAGS: [Flags; 3] = [Flags::EFFECT, Flags::INVARIANT, Flags::WITH_HELPERS];

impl Writer<'_> {
    #[inline(never)]
    pub fn main(&mut self, locals: impl Iterator<Item = Value>) {
        let (program, mut label) = (self.program, self.id(Program::ENTRY));
        let head = [self.ty(Type::VOID), MAIN, 0, self.function_type(&[Type::VOID])];
        self.code.write(Spv::Function, &head, &[]);
        self.code.write(Spv::Label, &[label], &[]);
        locals.for_each(|local| _ = self.variable(local, true));

        let (mut phis, mut line) = (reused!(Vec<(Value, usize)>), None);
        let (has_lines, mut next) = (!program.lines.is_empty(), program.next(Program::ENTRY));
        while next != Value::NONE {
            if rarely(has_lines) {
                self.mark_line(next, &mut line);
            } else {
                next = self.usual_instructions(next);
            }
            let (value, instruction) = (next, &program.values[next]);
            next = instruction.next();
            match instruction.op {
                Op::Label(_) => {
                    self.ids[program.previous(value)] = label;
                    label = self.id(value);
                    self.code.write(Spv::Label, &[label], &[]);
                }
                Op::Phi => phis.push_in_room((value, self.open_phi(value, instruction))),
                _ => self.other_instruction(value, instruction),
            }
        }
        self.ids[program.previous(Value::NONE)] = label;
        for &(phi, start) in phis.iter() {
            for (&operand, at) in program.operands(phi).iter().zip(start..) {
                self.code.0[at] = self.id(operand);
            }
        }
        self.code.write(Spv::FunctionEnd, &[], &[]);
    }

    /// The short way, for a run of plain results whose operands and types have their ids. Gives the
    /// first instruction that is not such, which a terminator never is.
    #[inline(never)]
    fn usual_instructions(&mut self, mut value: Value) -> Value {
        let (values, pool) = (self.program.values.values(), &self.program.operands[..]);
        let (ids, mut id) = (&mut self.ids.values_mut()[..values.len()], self.next_id);
        let (mut code, mut uses_glsl) = (std::mem::take(&mut self.code.0), self.uses_glsl);
        let mut write = |value: Value| {
            let it = &values[value.index()];
            let is_plain = SILENT_FLAGS.into_iter().fold(it.flags, Flags::without) == Flags::NONE;
            let ty = self.types.recent(it.ty).filter(|_| is_plain & (it.ty != Type::VOID))?;
            let known =
                |operand: Value| Some(ids[operand.index()]).filter(|&id| usually(id != UNASSIGNED));
            usually(code.capacity() - code.len() >= 8).then_some(())?;
            let first = |op: Spv, length: u32| length << 16 | op as u32;
            match (it.op, it.operands.of(pool)) {
                (Op::Spirv(op), &[a, b]) => {
                    code.extend([first(op, 5), ty, id, known(a)?, known(b)?])
                }
                (Op::Spirv(op), &[a]) => code.extend([first(op, 4), ty, id, known(a)?]),
                (Op::Spirv(op), &[a, b, c]) => {
                    code.extend([first(op, 6), ty, id, known(a)?, known(b)?, known(c)?])
                }
                (Op::Spirv(op), &[a, b, c, d]) => {
                    code.extend([first(op, 7), ty, id, known(a)?, known(b)?, known(c)?, known(d)?])
                }
                (Op::Glsl(op), operands @ &[a, ..]) if operands.len() <= 3 => {
                    let [b, c] = [operands.len() / 2, operands.len() - 1].map(|at| operands[at]);
                    let (length, end) = (5 + operands.len(), code.len() + 5 + operands.len());
                    let head = first(Spv::ExtInst, length as u32);
                    code.extend([
                        head,
                        ty,
                        id,
                        GLSL_INSTRUCTIONS,
                        op as u32,
                        known(a)?,
                        known(b)?,
                        known(c)?,
                    ]);
                    code.truncate(end);
                    uses_glsl = true;
                }
                _ => return None,
            }
            (ids[value.index()], id) = (id, id + 1);
            Some(it.next())
        };
        while let Some(next) = write(value) {
            value = next;
        }
        (self.code.0, self.next_id, self.uses_glsl) = (code, id, uses_glsl);
        value
    }

    pub fn function(&mut self, id: FunctionId) {
        let (program, Function { parameter, label, result, .. }) =
            (self.program, self.program.functions[id]);
        let types = [result, parameter].map(|value| program.ty(value));
        let (id, control) = (FIRST_FUNCTION + u32::from(id.0), FunctionControl::INLINE.bits());
        let head = [self.ty(types[0]), id, control, self.function_type(&types)];
        let (parameter, block) = ([self.ty(types[1]), self.id(parameter)], self.id(label));
        self.code.write(Spv::Function, &head, &[]);
        self.code.write(Spv::FunctionParameter, &parameter, &[]);
        self.code.write(Spv::Label, &[block], &[]);
        program
            .between(label, label)
            .for_each(|value| self.other_instruction(value, &program.values[value]));
        let result = self.id(result);
        self.code.write(Spv::ReturnValue, &[result], &[]);
        self.code.write(Spv::FunctionEnd, &[], &[]);
    }

    #[inline(never)]
    fn other_instruction(&mut self, value: Value, instruction: &Instruction) {
        let op = match instruction.op {
            Op::Glsl(op) => {
                self.uses_glsl = true;
                return self.instruction(
                    value,
                    instruction,
                    Spv::ExtInst,
                    &[GLSL_INSTRUCTIONS, op as u32],
                );
            }
            Op::Call(id) => {
                if !self.called.contains(&id) {
                    self.called.push(id);
                }
                return self.instruction(
                    value,
                    instruction,
                    Spv::FunctionCall,
                    &[FIRST_FUNCTION + u32::from(id.0)],
                );
            }
            Op::MixedDot => {
                let start = self.code.0.len();
                self.instruction(value, instruction, Spv::Nop, &[]);
                return self.code.0[start] |= crate::ir::newer::MIXED_DOT_OPCODE;
            }
            Op::Switch => return self.switch(value),
            Op::Spirv(op) => op,
            Op::Jump => Spv::Branch,
            Op::Branch => Spv::BranchConditional,
            Op::Return => Spv::Return,
            Op::Unreachable => Spv::Unreachable,
            op => {
                self.refuse(&op);
                return;
            }
        };
        self.instruction(value, instruction, op, &[]);
    }

    /// `head` goes between the result and the operands.
    #[inline(always)]
    fn instruction(&mut self, value: Value, instruction: &Instruction, op: Spv, head: &[u32]) {
        let Instruction { ty, flags, .. } = *instruction;
        let operands = instruction.operands.of(&self.program.operands);
        let has_result = ty != Type::VOID;
        let length = 1 + 2 * usize::from(has_result) + head.len() + operands.len();
        let first = (length as u32) << 16 | op as u32;
        if has_result {
            let (type_id, id) = (self.ty(ty), self.new_id());
            self.ids[value] = id;
            if rarely(SILENT_FLAGS.into_iter().fold(flags, Flags::without) != Flags::NONE) {
                self.decorate_instruction(id, instruction);
            }
            self.code.0.extend([first, type_id, id]);
        } else {
            self.code.0.push_in_room(first);
        }
        head.iter().for_each(|&word| self.code.0.push_in_room(word));
        for &operand in operands {
            let id = self.id(operand);
            self.code.0.push_in_room(id);
        }
    }

    #[inline(never)]
    fn decorate_instruction(&mut self, id: Id, instruction: &Instruction) {
        use Spv::{ConvertFToS, ConvertFToU, FAdd, FDiv, FMul, FRem, FSub};
        let can_contract = matches!(
            instruction.op,
            Op::Spirv(FAdd | FSub | FMul | FDiv | FRem | ConvertFToS | ConvertFToU)
                | Op::Glsl(Glsl::Fma | Glsl::PackHalf2x16 | Glsl::Exp2)
        );
        if can_contract && instruction.flags.contains(Flags::PRECISE) {
            match self.program.has_capability(Capability::FloatControls2) {
                true => self.decorate(id, Decoration::FPFastMathMode, &[0]),
                false => self.decorate(id, Decoration::NoContraction, &[]),
            }
        }
        self.decorate_by_flags(id, instruction.flags);
    }

    /// Gives the place of its operands, which may be yet to come.
    fn open_phi(&mut self, value: Value, instruction: &Instruction) -> usize {
        let (count, type_id, id) =
            (instruction.operands.len(), self.ty(instruction.ty), self.new_id());
        self.ids[value] = id;
        self.code.0.extend([(3 + count as u32) << 16 | Spv::Phi as u32, type_id, id]);
        match count {
            4 => self.code.0.extend([0; 4]),
            _ => self.code.0.extend(std::iter::repeat_n(0, count)),
        }
        self.code.0.len() - count
    }

    /// A case is a literal of the selector's width.
    fn switch(&mut self, value: Value) {
        let (program, mut words) = (self.program, Vec::new());
        for (index, &operand) in program.operands(value).iter().enumerate() {
            match program.as_constant(operand).filter(|_| index > 0) {
                Some(case) if program.ty(operand).bits() == 64 => {
                    words.extend([case as u32, (case >> 32) as u32])
                }
                Some(case) => words.push(case as u32),
                None => words.push(self.id(operand)),
            }
        }
        self.code.write(Spv::Switch, &[], &words);
    }

    /// A line holds until the next, or to the end of its block.
    fn mark_line(&mut self, value: Value, current: &mut Option<Line>) {
        match self.program.op(value) {
            Op::Label(_) => *current = None,
            op if op == Op::Phi || op.is_terminator() => {}
            _ => {
                if let Some(line) =
                    self.program.lines.of(value).filter(|&line| Some(line) != *current)
                {
                    let place = [self.file_id(line.file), line.number, line.column];
                    self.code.write(Spv::Line, &place, &[]);
                    *current = Some(line);
                }
            }
        }
    }
}
