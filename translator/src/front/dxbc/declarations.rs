//! One pass over the program, for what it declares and where its phases and subroutines lie.

use rustc_hash::FxHashMap;

use super::decode::{Instruction, Tokens};
use super::opcodes::Opcode;
use super::resources::{self, Declaration};
use super::tokens::{CustomDataClass, RegisterFile, flag};
use super::{Dxbc, ENTRY_POINT, signature};
use crate::error::{Result, ensure};
use crate::shader::linkage::SIGNATURE_ROWS;
use crate::shader::{DenormMode, EntryPoint, Interpolation, Signature, thread_group};
use crate::{Stage, limits};

/// Direct3D's limit for `r#`, for each `x#`, and for the immediate constant buffer.
const MAX_REGISTERS: u32 = 4096;
/// An instance of a phase writes one patch constant at least.
const MAX_INSTANCES: u32 = 4 * SIGNATURE_ROWS as u32;
const MAX_TESSELLATION_FACTOR: f32 = 64.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum PhaseKind {
    /// The whole program, outside a hull shader.
    Main,
    ControlPoint,
    /// A fork or a join phase.
    Patch,
}

pub(super) struct Phase<'a> {
    pub kind: PhaseKind,
    /// From its first instruction to the end of the program. A label or another phase ends it.
    pub code: Tokens<'a>,
    pub instances: u32,
    /// The rows that its index ranges cover: of inputs, and of outputs.
    pub indexed_rows: [u32; 2],
}

/// An indexable temporary or a block of groupshared memory.
#[derive(Clone, Copy)]
pub(super) struct Array {
    /// In bytes. Raw memory has none.
    pub stride: Option<u32>,
    pub words: u32,
}

#[derive(Default)]
pub(super) struct Declarations<'a> {
    pub phases: Vec<Phase<'a>>,
    /// By phase and label.
    pub subroutines: FxHashMap<(usize, u32), Tokens<'a>>,
    pub temps: u32,
    /// By phase, register file and number.
    pub arrays: FxHashMap<(usize, RegisterFile, u32), Array>,
    pub immediate_constants: &'a [u32],
    pub resources: FxHashMap<(RegisterFile, u32), Declaration>,
}

/// The numbers of a stage's declarations. Zero is none.
#[derive(Default)]
struct Modes {
    threads: [u32; 3],
    input_primitive: u32,
    topology: u32,
    max_vertices: u32,
    instances: u32,
    input_points: u32,
    output_points: u32,
    domain: u32,
    partitioning: u32,
    tessellator_output: u32,
    max_factor: Option<f32>,
}

impl<'a> Declarations<'a> {
    pub fn read(dxbc: &'a Dxbc) -> Result<(EntryPoint<'a>, Self)> {
        let [inputs, outputs, patch_constants] =
            [Signature::Input, Signature::Output, Signature::PatchConstant]
                .map(|it| signature::read(dxbc.signatures[it as usize].as_ref(), dxbc.stage, it));
        let mut entry = EntryPoint {
            inputs: inputs?,
            outputs: outputs?,
            patch_constants: patch_constants?,
            all_precise: true,
            float32_denorms: Some(DenormMode::FlushToZero),
            ..EntryPoint::new(ENTRY_POINT, dxbc.stage, dxbc.model)
        };
        let (mut this, mut modes, mut tokens) =
            (Self::default(), Modes::default(), Tokens(&dxbc.tokens));
        this.begin_phase(PhaseKind::Main, tokens);
        let mut has_code = false;
        while !tokens.0.is_empty() {
            let instruction = tokens.instruction()?;
            let phase = this.phases.len() - 1;
            match instruction.opcode {
                Opcode::HsControlPointPhase | Opcode::HsForkPhase | Opcode::HsJoinPhase => {
                    let is_patch = instruction.opcode != Opcode::HsControlPointPhase;
                    ensure!(dxbc.stage == Stage::Hull, "a {} shader has phases", dxbc.stage);
                    ensure!(is_patch || phase == 0, "the control point phase is not the first");
                    limits::BLOCKS.check(phase)?;
                    this.begin_phase(
                        if is_patch { PhaseKind::Patch } else { PhaseKind::ControlPoint },
                        tokens,
                    );
                    has_code = false;
                }
                Opcode::Label => {
                    let [label] = { instruction.rest }.operand()?.numbers()?;
                    let is_new = this.subroutines.insert((phase, label), tokens).is_none();
                    ensure!(is_new, "two subroutines have the label {label}");
                    has_code = true;
                }
                opcode if opcode.is_declaration() => {
                    this.declare(dxbc, instruction, &mut entry, &mut modes)?;
                    if !has_code {
                        this.phases[phase].code = tokens;
                    }
                }
                _ => has_code = true,
            }
        }
        modes.apply(&mut entry)?;
        Ok((entry, this))
    }

    fn begin_phase(&mut self, kind: PhaseKind, code: Tokens<'a>) {
        self.phases.push(Phase { kind, code, instances: 1, indexed_rows: [0; 2] });
    }

    fn declare(
        &mut self,
        dxbc: &Dxbc,
        instruction: Instruction<'a>,
        entry: &mut EntryPoint,
        modes: &mut Modes,
    ) -> Result<()> {
        use Opcode::*;
        let (mut rest, phase) = (instruction.rest, self.phases.len() - 1);
        match instruction.opcode {
            DclGlobalFlags => {
                entry.all_precise = !instruction.has(flag::REFACTORING_ALLOWED);
                entry.early_depth_stencil = instruction.has(flag::EARLY_DEPTH_STENCIL);
            }
            DclResource
            | DclResourceRaw
            | DclResourceStructured
            | DclUavTyped
            | DclUavRaw
            | DclUavStructured
            | DclConstantBuffer
            | DclSampler => {
                let (key, declaration) = resources::read(dxbc, instruction)?;
                let is_new = self.resources.insert(key, declaration).is_none();
                ensure!(is_new, "{} is declared twice", declaration.registers);
                limits::RESOURCES.check(self.resources.len())?;
            }
            DclTemps => self.temps = self.temps.max(registers(rest.word()?)?),
            DclIndexableTemp => {
                let (id, rows, columns) = (rest.word()?, registers(rest.word()?)?, rest.word()?);
                ensure!((1..=4).contains(&columns), "x{id} has {columns} components");
                self.add_array(
                    RegisterFile::IndexableTemp,
                    id,
                    Some(4 * columns),
                    rows * columns * 4,
                )?;
            }
            DclTgsmRaw | DclTgsmStructured => {
                let ([id], size) = (rest.operand()?.numbers()?, rest.word()?);
                let count =
                    (instruction.opcode == DclTgsmStructured).then(|| rest.word()).transpose()?;
                ensure!(size.is_multiple_of(4), "g{id} is not made of words");
                let bytes = size.saturating_mul(count.unwrap_or(1));
                self.add_array(RegisterFile::Groupshared, id, count.and(Some(size)), bytes)?;
            }
            CustomData => {
                let class = CustomDataClass::decode(instruction.controls(21));
                if matches!(class, Ok(CustomDataClass::ImmediateConstantBuffer)) {
                    let rows = registers((rest.0.len() / 4) as u32)?;
                    self.immediate_constants = &rest.0[..4 * rows as usize];
                }
            }
            DclIndexRange => {
                let (operand, count) = (rest.operand()?, rest.word()?);
                let first = operand.last_index().map_or(0, |index| index.offset);
                let end = first.saturating_add(count);
                ensure!(end as usize <= SIGNATURE_ROWS, "an index range leaves the signature");
                let rows = &mut self.phases[phase].indexed_rows;
                rows[usize::from(operand.file == RegisterFile::Output)] |=
                    ((1_u64 << end) - (1 << first)) as u32;
            }
            DclInputPs | DclInputPsSiv => interpolate(entry, instruction)?,
            DclHsForkPhaseInstanceCount | DclHsJoinPhaseInstanceCount => {
                let count = rest.word()?;
                ensure!(count <= MAX_INSTANCES, "a phase has {count} instances");
                self.phases[phase].instances = count;
            }
            DclThreadGroup => modes.threads = [rest.word()?, rest.word()?, rest.word()?],
            DclInputPrimitive => modes.input_primitive = instruction.controls(6),
            DclOutputTopology => modes.topology = instruction.controls(7),
            DclMaxOutputVertexCount => modes.max_vertices = rest.word()?,
            DclGsInstances => modes.instances = rest.word()?,
            DclInputControlPointCount => modes.input_points = instruction.controls(6),
            DclOutputControlPointCount => modes.output_points = instruction.controls(6),
            DclTessellatorDomain => modes.domain = instruction.controls(2),
            DclTessellatorPartitioning => modes.partitioning = instruction.controls(3),
            DclTessellatorOutputPrimitive => modes.tessellator_output = instruction.controls(3),
            DclHsMaxTessfactor => modes.max_factor = Some(f32::from_bits(rest.word()?)),
            // The signatures have all that the others say.
            _ => {}
        }
        Ok(())
    }

    fn add_array(
        &mut self,
        file: RegisterFile,
        id: u32,
        stride: Option<u32>,
        bytes: u32,
    ) -> Result<()> {
        limits::VARIABLE_BYTES.check(bytes as usize)?;
        ensure!(bytes > 0, "an array of the kind {file:?} is empty");
        self.arrays.insert((self.phases.len() - 1, file, id), Array { stride, words: bytes / 4 });
        limits::VARIABLES.check(self.arrays.len())
    }
}

fn registers(count: u32) -> Result<u32> {
    ensure!(
        count <= MAX_REGISTERS,
        "{count} registers are declared, and Direct3D allows {MAX_REGISTERS}"
    );
    Ok(count)
}

fn interpolate(entry: &mut EntryPoint, instruction: Instruction) -> Result<()> {
    let operand = { instruction.rest }.operand()?;
    let interpolation = Interpolation::decode(instruction.controls(4))?;
    let row = operand
        .last_index()
        .map(|index| index.offset)
        .filter(|_| operand.file == RegisterFile::Input);
    for element in entry.inputs.iter_mut().filter(|element| element.first_row == row) {
        if u32::from(operand.mask) >> element.first_column & ((1 << element.columns) - 1) != 0 {
            element.interpolation = interpolation;
        }
    }
    Ok(())
}

impl Modes {
    fn apply(self, entry: &mut EntryPoint) -> Result<()> {
        entry.early_depth_stencil &= entry.stage == Stage::Pixel;
        match entry.stage {
            Stage::Compute => {
                thread_group(self.threads).map(|threads| entry.threads = Some(threads))
            }
            Stage::Geometry => entry.set_geometry(
                self.input_primitive,
                self.topology,
                self.max_vertices,
                self.instances,
            ),
            Stage::Domain => entry.set_patch(self.domain, self.input_points),
            Stage::Hull => {
                let max_factor = self.max_factor.unwrap_or(MAX_TESSELLATION_FACTOR);
                entry.set_patch(self.domain, self.input_points)?;
                entry.set_hull(
                    self.output_points,
                    self.partitioning,
                    self.tessellator_output,
                    max_factor,
                )
            }
            _ => Ok(()),
        }
    }
}
