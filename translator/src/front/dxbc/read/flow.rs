//! Branches, loops, switches and calls, as blocks.

use super::{Reader, Statement};
use crate::Stage;
use crate::error::{Result, ensure, invalid};
use crate::front::dxbc::decode::{Instruction, Tokens};
use crate::front::dxbc::opcodes::Opcode;
use crate::front::dxbc::tokens::{RegisterFile, flag};
use crate::ir::{Op, Spv, Type, Value};
use crate::limits;

/// Direct3D skips a call that is nested deeper.
const MAX_CALL_DEPTH: usize = 32;

enum Kind {
    If,
    Else,
    Loop,
    Switch { terminator: Value, default: Option<Value>, cases: Vec<[Value; 2]> },
}

struct Construct {
    kind: Kind,
    /// The label that its next part, or what follows it, will have.
    next: Value,
    break_to: Option<Value>,
    continue_to: Option<Value>,
}

/// A phase or a subroutine that is being read.
struct Frame<'a> {
    label: Option<u32>,
    rest: Tokens<'a>,
    /// How many constructs belong to its callers.
    outer_constructs: usize,
    /// Where it returns to, if anything but its end does.
    exit: Option<Value>,
}

#[derive(Default)]
pub(super) struct Flow<'a> {
    frames: Vec<Frame<'a>>,
    constructs: Vec<Construct>,
    loops: usize,
    /// The last block has its terminator, so what follows cannot be reached.
    is_closed: bool,
}

impl<'a> Flow<'a> {
    pub fn enter(&mut self, label: Option<u32>, rest: Tokens<'a>) {
        let outer_constructs = self.constructs.len();
        self.frames.push(Frame { label, rest, outer_constructs, exit: None });
    }

    pub fn is_in_loop(&self) -> bool {
        self.loops > 0
    }

    /// A subroutine cannot leave its caller's.
    fn innermost(&self) -> Option<&Construct> {
        self.constructs[self.frames.last()?.outer_constructs..].last()
    }
}

impl<'a> Reader<'a> {
    /// `None` at the end of the phase.
    #[inline]
    pub fn next_instruction(&mut self) -> Result<Option<Instruction<'a>>> {
        use Opcode::{HsControlPointPhase, HsForkPhase, HsJoinPhase, Label, Ret};
        while let Some(frame) = self.flow.frames.last_mut() {
            let (exit, is_nested) =
                (frame.exit, self.flow.constructs.len() > frame.outer_constructs);
            if !frame.rest.0.is_empty() {
                let instruction = frame.rest.instruction()?;
                match instruction.opcode {
                    Label | HsControlPointPhase | HsForkPhase | HsJoinPhase => {}
                    Ret if !is_nested => {}
                    _ => return Ok(Some(instruction)),
                }
            }
            ensure!(!is_nested, "an if, a loop or a switch has no end");
            self.flow.frames.pop();
            exit.map_or(Ok(()), |exit| self.join_at(exit))?;
        }
        Ok(None)
    }

    pub fn close_block(&mut self, op: Op, operands: &[Value]) -> Result<Value> {
        limits::BLOCKS.check(self.program.labels.len())?;
        self.store_registers()?;
        self.flow.is_closed = true;
        Ok(self.program.append(op, Type::VOID, operands))
    }

    /// Gives code that cannot be reached a block too.
    #[inline]
    pub fn open_block(&mut self) {
        if self.flow.is_closed {
            let label = self.program.new_label();
            self.place(label);
        }
    }

    fn place(&mut self, label: Value) {
        self.flow.is_closed = false;
        self.b().place(label);
    }

    fn jump(&mut self, label: Value) -> Result<()> {
        if self.flow.is_closed { Ok(()) } else { self.close_block(Op::Jump, &[label]).map(drop) }
    }

    /// Runs on into a block that other code branches to.
    fn join_at(&mut self, label: Value) -> Result<()> {
        self.jump(label)?;
        self.place(label);
        self.registers.join();
        Ok(())
    }

    /// The test of a `_z` or `_nz` instruction.
    pub fn condition(&mut self, statement: Statement) -> Result<Value> {
        let word = self.scalar(&statement.sources[0], Type::I32)?;
        let is_nonzero = statement.instruction.has(flag::TEST_NONZERO);
        Ok(self.b().compare(if is_nonzero { Spv::INotEqual } else { Spv::IEqual }, word, 0))
    }

    /// Goes on where the test holds, and gives the label for where it does not.
    fn begin_if(&mut self, statement: Statement) -> Result<Value> {
        let condition = self.condition(statement)?;
        let [then, otherwise] = [(); 2].map(|()| self.program.new_label());
        self.close_block(Op::Branch, &[condition, then, otherwise])?;
        self.place(then);
        Ok(otherwise)
    }

    fn open(&mut self, kind: Kind, next: Value, header: Option<Value>) {
        let outer = self.flow.innermost();
        let break_to =
            if matches!(kind, Kind::If) { outer.and_then(|it| it.break_to) } else { Some(next) };
        let continue_to = header.or(outer.and_then(|it| it.continue_to));
        self.flow.constructs.push(Construct { kind, next, break_to, continue_to });
    }

    pub fn branch(&mut self, statement: Statement) -> Result<()> {
        let opcode = statement.instruction.opcode;
        match opcode {
            Opcode::If => {
                let otherwise = self.begin_if(statement)?;
                self.open(Kind::If, otherwise, None);
            }
            Opcode::Loop => {
                let [header, exit] = [(); 2].map(|()| self.program.new_label());
                self.join_at(header)?;
                self.open(Kind::Loop, exit, Some(header));
                self.flow.loops += 1;
                limits::LOOP_DEPTH.check(self.flow.loops)?;
            }
            Opcode::Switch => {
                let selector = self.scalar(&statement.sources[0], Type::I32)?;
                let exit = self.program.new_label();
                let terminator = self.close_block(Op::Switch, &[selector, exit])?;
                self.open(
                    Kind::Switch { terminator, default: None, cases: Vec::new() },
                    exit,
                    None,
                );
            }
            Opcode::Call | Opcode::Callc => self.call(statement)?,
            Opcode::Ret | Opcode::Retc => self.return_from_frame(statement)?,
            _ => {
                let is_break = matches!(opcode, Opcode::Break | Opcode::Breakc);
                let target = self
                    .flow
                    .innermost()
                    .and_then(|it| if is_break { it.break_to } else { it.continue_to });
                let target = target
                    .ok_or_else(|| invalid!("a {} is outside any loop", opcode.mnemonic()))?;
                self.leave_for(target, statement)?;
            }
        }
        Ok(())
    }

    /// Always, or on the statement's test if it has one.
    fn leave_for(&mut self, target: Value, statement: Statement) -> Result<()> {
        if statement.sources.is_empty() {
            return self.jump(target);
        }
        let (condition, rest) = (self.condition(statement)?, self.program.new_label());
        self.close_block(Op::Branch, &[condition, target, rest])?;
        self.place(rest);
        Ok(())
    }

    fn return_from_frame(&mut self, statement: Statement) -> Result<()> {
        if let [.., frame] = &mut self.flow.frames[..]
            && (frame.label.is_some() || self.entry.stage == Stage::Hull)
        {
            let exit = *frame.exit.get_or_insert_with(|| self.program.new_label());
            return self.leave_for(exit, statement);
        }
        let otherwise =
            (!statement.sources.is_empty()).then(|| self.begin_if(statement)).transpose()?;
        self.end_shader()?;
        otherwise.map_or(Ok(()), |otherwise| self.join_at(otherwise))
    }

    fn call(&mut self, statement: Statement) -> Result<()> {
        let [label] = statement.sources[statement.sources.len() - 1].numbers()?;
        let code = self.declarations.subroutines.get(&(self.phase, label));
        let code = *code.ok_or_else(|| invalid!("no subroutine has the label {label}"))?;
        let is_active = self.flow.frames.iter().any(|frame| frame.label == Some(label));
        ensure!(!is_active, "the subroutine at label {label} is recursive");
        if self.flow.frames.len() <= MAX_CALL_DEPTH {
            let is_conditional = statement.instruction.opcode == Opcode::Callc;
            let exit = is_conditional.then(|| self.begin_if(statement)).transpose()?;
            let outer_constructs = self.flow.constructs.len();
            self.flow.frames.push(Frame { label: Some(label), rest: code, outer_constructs, exit });
        }
        Ok(())
    }

    /// Starts the next part of the innermost construct, or ends it.
    pub fn continue_construct(&mut self, statement: Statement) -> Result<()> {
        let opcode = statement.instruction.opcode;
        let misplaced =
            || invalid!("an {:?} does not fit the control flow around it", opcode.mnemonic());
        self.flow.innermost().ok_or_else(misplaced)?;
        let mut construct = self.flow.constructs.pop().ok_or_else(misplaced)?;
        match (opcode, &mut construct.kind) {
            (Opcode::Endif, Kind::If | Kind::Else) => return self.join_at(construct.next),
            (Opcode::Endloop, Kind::Loop) => {
                construct.continue_to.map_or(Ok(()), |header| self.jump(header))?;
                self.flow.loops -= 1;
                return self.join_at(construct.next);
            }
            (Opcode::Endswitch, Kind::Switch { terminator, default, cases }) => {
                self.end_switch(*terminator, default.unwrap_or(construct.next), cases)?;
                return self.join_at(construct.next);
            }
            (Opcode::Else, Kind::If) => {
                let end = self.program.new_label();
                self.jump(end)?;
                self.join_at(std::mem::replace(&mut construct.next, end))?;
                construct.kind = Kind::Else;
            }
            (Opcode::Default, Kind::Switch { default: default @ None, .. }) => {
                *default = Some(self.case_label()?)
            }
            (Opcode::Case, Kind::Switch { cases, .. }) => {
                let number = &statement.sources[0];
                ensure!(number.file == RegisterFile::Immediate32, "a case is not a number");
                cases.push([self.program.u32(number.immediate(0)), self.case_label()?]);
                limits::SWITCH_CASES.check(cases.len())?;
            }
            _ => return Err(misplaced()),
        }
        self.flow.constructs.push(construct);
        Ok(())
    }

    /// Cases with no code between them share one.
    fn case_label(&mut self) -> Result<Value> {
        self.store_registers()?;
        self.registers.join();
        let last = self.program.previous(Value::NONE);
        if matches!(self.program.op(last), Op::Label(_)) {
            return Ok(last);
        }
        let label = self.program.new_label();
        self.join_at(label).map(|()| label)
    }

    fn end_switch(
        &mut self,
        terminator: Value,
        default: Value,
        cases: &[[Value; 2]],
    ) -> Result<()> {
        let mut numbers: Vec<u32> = cases.iter().map(|[number, _]| number.0).collect();
        numbers.sort_unstable();
        ensure!(numbers.windows(2).all(|pair| pair[0] != pair[1]), "a switch has a case twice");
        let selector = self.program.operands(terminator)[0];
        self.program
            .set_operands(terminator, &[&[selector, default], cases.as_flattened()].concat());
        Ok(())
    }
}
