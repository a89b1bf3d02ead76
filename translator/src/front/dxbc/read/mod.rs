//! From instructions to the IR, one scalar at a time, with subroutines inlined.

mod arithmetic;
mod doubles;
mod flow;
mod memory;
mod operands;
mod registers;
mod signatures;
mod textures;

use rustc_hash::FxHashMap;

use super::declarations::{Declarations, Phase, PhaseKind};
use super::decode::{Instruction, MAX_OPERANDS, Operand};
use super::opcodes::Opcode;
use super::tokens::RegisterFile;
use crate::error::{Result, ensure};
use crate::ir::{Builder, DxOp, Op, Program, Type, Value};
use crate::shader::{EntryPoint, Signature};
use crate::{Stage, limits};

/// A value for each component. One outside the mask at hand is [`Value::NONE`].
type Vector = [Value; 4];

/// As the type to read: whichever the register has.
const ANY: Type = Type::VOID;

/// An instruction with its operands.
#[derive(Clone, Copy)]
struct Statement<'s, 'a> {
    instruction: Instruction<'a>,
    results: &'s [Operand<'a>],
    sources: &'s [Operand<'a>],
}

struct Reader<'a> {
    entry: &'a EntryPoint<'a>,
    declarations: &'a Declarations<'a>,
    program: Program,
    phase: usize,
    /// Which instance of a fork or join phase is being read.
    instance: u32,
    registers: registers::Registers,
    cells: signatures::Cells,
    flow: flow::Flow<'a>,
    /// Pointers to the arrays that have been used, by the keys of their declarations.
    arrays: FxHashMap<(usize, RegisterFile, u32), Value>,
    /// Instructions so far, each time that they were inlined.
    steps: usize,
}

pub(super) fn read(
    entry: &EntryPoint,
    declarations: &Declarations,
    tokens: usize,
) -> Result<Program> {
    let mut reader = Reader {
        entry,
        declarations,
        program: Program::new(false, 64 + tokens.min(1 << 20)),
        phase: 0,
        instance: 0,
        registers: registers::Registers::new(declarations.temps),
        cells: signatures::Cells::new(entry),
        flow: flow::Flow::default(),
        arrays: FxHashMap::default(),
        steps: 0,
    };
    reader.program.expect_resources(declarations.resources.len());
    match entry.stage {
        Stage::Hull => reader.hull_shader()?,
        _ => reader.run_phase(0)?,
    }
    reader.end_shader()?;
    Ok(reader.program)
}

impl<'a> Reader<'a> {
    #[inline]
    fn b(&mut self) -> Builder<'_> {
        self.program.at_end()
    }

    fn current_phase(&self) -> &'a Phase<'a> {
        &self.declarations.phases[self.phase]
    }

    /// Instances are unrolled, since each has its number only to choose its output by.
    fn hull_shader(&mut self) -> Result<()> {
        let phases = &self.declarations.phases;
        match phases.get(1).map(|phase| phase.kind) {
            Some(PhaseKind::ControlPoint) => self.run_phase(1)?,
            _ => self.pass_control_point_through()?,
        }
        self.store_outputs(Signature::Output, 0)?;
        self.b().dx(DxOp::PatchConstantPhase, Type::VOID, &[]);
        for (index, phase) in phases.iter().enumerate().filter(|it| it.1.kind == PhaseKind::Patch) {
            for instance in 0..phase.instances {
                self.instance = instance;
                self.run_phase(index)?;
            }
        }
        Ok(())
    }

    /// Outputs are registers until here. A geometry shader's leave with each vertex.
    fn end_shader(&mut self) -> Result<()> {
        self.open_block();
        match self.entry.stage {
            Stage::Hull => self.store_outputs(Signature::PatchConstant, 0)?,
            Stage::Geometry => {}
            _ => self.store_outputs(Signature::Output, 0)?,
        }
        self.registers.abandon();
        self.close_block(Op::Return, &[]).map(drop)
    }

    fn run_phase(&mut self, phase: usize) -> Result<()> {
        self.phase = phase;
        self.flow.enter(None, self.current_phase().code);
        let mut operands = [Operand::NULL; MAX_OPERANDS];
        while let Some(instruction) = self.next_instruction()? {
            let (opcode, mut rest) = (instruction.opcode, instruction.rest);
            let operands = &mut operands[..opcode.operand_count()];
            for operand in operands.iter_mut() {
                *operand = rest.operand()?;
            }
            let (results, sources) = operands.split_at(opcode.result_count());
            self.statement(Statement { instruction, results, sources })?;
            self.steps += 1;
            limits::INSTRUCTIONS.check(self.steps.max(self.program.values.len()))?;
        }
        Ok(())
    }

    fn statement(&mut self, statement: Statement<'_, 'a>) -> Result<()> {
        use Opcode::*;
        let opcode = statement.instruction.opcode;
        match opcode {
            Else | Endif | Endloop | Case | Opcode::Default | Endswitch => {
                return self.continue_construct(statement);
            }
            // Only Direct3D's debug device acts on the last two.
            Nop | Abort | DebugBreak => return Ok(()),
            _ if opcode.is_declaration() => return Ok(()),
            _ => self.open_block(),
        }
        match opcode {
            If | Loop | Switch | Break | Breakc | Continue | Continuec | Ret | Retc | Call
            | Callc => self.branch(statement),
            Discard => {
                let condition = self.condition(statement)?;
                self.b().dx(DxOp::Discard, Type::VOID, &[condition]);
                Ok(())
            }
            Emit | Cut | EmitThenCut | EmitStream | CutStream | EmitThenCutStream => {
                self.emit(statement)
            }
            EvalSnapped | EvalSampleIndex | EvalCentroid => self.evaluate(statement),
            Dadd | Dmul | Ddiv | Dmin | Dmax | Dfma | Drcp | Dmov | Dmovc | Deq | Dne | Dlt
            | Dge | Dtof | Dtoi | Dtou | Ftod | Itod | Utod => self.double(statement),
            Sample | SampleB | SampleL | SampleD | SampleC | SampleCLz | SampleClampStatus
            | SampleBClampStatus | SampleLStatus | SampleDClampStatus | SampleCClampStatus
            | SampleCLzStatus | Gather4 | Gather4C | Gather4Po | Gather4PoC | Gather4Status
            | Gather4CStatus | Gather4PoStatus | Gather4PoCStatus => self.sample(statement),
            Lod => self.level_of_detail(statement),
            Ld | Ld2dms | LdUavTyped | LdStatus | Ld2dmsStatus | LdUavTypedStatus => {
                self.load_texel(statement)
            }
            StoreUavTyped => self.store_texel(statement),
            Resinfo => self.dimensions(statement),
            Bufinfo | Sampleinfo | Samplepos => self.query(statement),
            LdRaw | LdStructured | LdRawStatus | LdStructuredStatus => self.load_words(statement),
            StoreRaw | StoreStructured => self.store_words(statement),
            ImmAtomicAlloc | ImmAtomicConsume => self.update_counter(statement),
            Sync => self.sync(statement),
            Dp2 | Dp3 | Dp4 => self.dot(statement),
            Sincos | Imul | Umul | Udiv | Uaddc | Usubb | Swapc => self.two_results(statement),
            _ => match memory::atomic_op(opcode) {
                Some(op) => self.atomic(op, statement),
                None => self.componentwise(statement),
            },
        }
    }

    /// Shader Model 5 has quads in no other stage.
    fn check_derivative(&self, opcode: Opcode) -> Result<()> {
        let stage = self.entry.stage;
        ensure!(stage == Stage::Pixel, "{} is not allowed in a {stage} shader", opcode.mnemonic());
        Ok(())
    }
}
