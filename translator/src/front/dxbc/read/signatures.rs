//! Input and output registers as the elements of signatures.
//!
//! An index range can span any elements, so a row that varies is a choice among all of the range.

use super::operands::{components, each, swizzle};
use super::registers::first;
use super::{ANY, Reader, Statement, Vector};
use crate::Stage;
use crate::error::{Result, ensure, invalid};
use crate::front::dxbc::decode::{Operand, lanes};
use crate::front::dxbc::opcodes::Opcode;
use crate::front::dxbc::tokens::RegisterFile;
use crate::ir::{DxOp, Type, Value};
use crate::shader::linkage::SIGNATURE_ROWS;
use crate::shader::{ComponentType, Element, EntryPoint, Interpolation, Signature, SystemValue};

/// The element at each component of each row of each signature, in stream 0.
pub(super) struct Cells([[[Option<u16>; 4]; SIGNATURE_ROWS]; 3]);

impl Cells {
    pub fn new(entry: &EntryPoint) -> Self {
        let mut cells = [[[None; 4]; SIGNATURE_ROWS]; 3];
        for (rows, elements) in
            cells.iter_mut().zip([&entry.inputs, &entry.outputs, &entry.patch_constants])
        {
            for (element, id) in elements.iter().zip(0..) {
                if let (Some(row), 0) = (element.first_row, element.stream) {
                    rows[row as usize][element.first_column as usize..][..element.columns as usize]
                        .fill(Some(id));
                }
            }
        }
        Self(cells)
    }
}

pub(super) fn type_of(component: ComponentType) -> Type {
    if component == ComponentType::Float { Type::F32 } else { Type::I32 }
}

/// An operation on an element, and its operands after the element, the row and the column.
type Load<'a> = (DxOp, &'a [Value]);

impl Reader<'_> {
    pub fn fixed_row(&self, row: Value) -> Result<Option<usize>> {
        let row = self.program.as_constant(row).map(|row| row as usize);
        ensure!(
            row.is_none_or(|row| row < SIGNATURE_ROWS),
            "a register lies outside its signature"
        );
        Ok(row)
    }

    /// Without a declared range, any row may be meant.
    fn indexed_rows(&self, is_output: bool) -> impl Iterator<Item = usize> + use<> {
        let rows = self.current_phase().indexed_rows[usize::from(is_output)];
        (0..SIGNATURE_ROWS).filter(move |row| rows == 0 || rows >> row & 1 != 0)
    }

    fn choose(&mut self, wanted: Value, row: usize, chosen: Value, others: Value) -> Value {
        let [chosen, others] = [chosen, others].map(|value| self.cast(value, Type::I32));
        let mut b = self.b();
        let is_wanted = b.equal(wanted, row as u64);
        b.select(is_wanted, chosen, others)
    }

    /// `load` gives a component of a row, if there is one. All else is zero.
    fn read_row(
        &mut self,
        operand: &Operand,
        wanted: u8,
        mut load: impl FnMut(&mut Self, usize, usize) -> Result<Option<Value>>,
    ) -> Result<Vector> {
        let row =
            self.index(operand.last_index().ok_or_else(|| invalid!("an input has no index"))?)?;
        let (fixed, zero) = (self.fixed_row(row)?, self.program.u32(0));
        each(wanted, |component| match fixed {
            Some(row) => Ok(load(self, row, component)?.unwrap_or(zero)),
            None => self.indexed_rows(false).try_fold(zero, |others, candidate| {
                let value = load(self, candidate, component)?;
                Ok(value.map_or(others, |value| self.choose(row, candidate, value, others)))
            }),
        })
    }

    fn load_cell(
        &mut self,
        signature: Signature,
        [row, component]: [usize; 2],
        (op, more): Load,
    ) -> Option<Value> {
        let id = self.cells.0[signature as usize][row][component]?;
        let element = &self.entry.elements(signature)[usize::from(id)];
        let ty = type_of(element.component);
        let is_constant = element.interpolation == Interpolation::Flat || ty != Type::F32;
        let undefined = [self.program.undef(Type::I32)];
        let (op, more) = match op {
            DxOp::EvalSnapped | DxOp::EvalSampleIndex | DxOp::EvalCentroid if is_constant => {
                (DxOp::LoadInput, &undefined[..])
            }
            _ => (op, more),
        };
        let load = |reader: &mut Self| {
            let mut operands = [Value::NONE; 5];
            operands[..3]
                .copy_from_slice(&reader.cell(id.into(), component as u32 - element.first_column));
            operands[3..][..more.len()].copy_from_slice(more);
            reader.b().dx(op, ty, &operands[..3 + more.len()])
        };
        // No handle is `Value::NONE`, so this is not the key of a constant buffer's row.
        let key = |vertex: Value| [Value::NONE.0, (4 * row + component) as u32, vertex.0];
        Some(if op == DxOp::LoadInput { self.remember(key(more[0]), load) } else { load(self) })
    }

    /// The operands that name an element, its row and a column.
    fn cell(&mut self, id: u32, column: u32) -> [Value; 3] {
        [self.program.u32(id), self.program.u32(0), self.program.constant(Type::I8, column.into())]
    }

    pub fn load_elements(
        &mut self,
        signature: Signature,
        operand: &Operand,
        wanted: u8,
    ) -> Result<Vector> {
        let is_hull = self.entry.stage == Stage::Hull;
        let (op, vertices) = match signature {
            Signature::Input => (DxOp::LoadInput, self.entry.input_vertices),
            Signature::Output if is_hull => (
                DxOp::LoadOutputControlPoint,
                self.entry.hull.map(|hull| hull.output_control_points),
            ),
            Signature::Output => return Err(invalid!("only a hull shader can read its outputs")),
            Signature::PatchConstant => (DxOp::LoadPatchConstant, None),
        };
        let vertex = match vertices {
            Some(count) => {
                let [vertex, _] = operand.indices()?;
                let vertex = self.index(vertex)?;
                let is_there = self.program.as_constant(vertex).is_none_or(|it| it < count.into());
                ensure!(is_there, "a vertex is read that is not there");
                vertex
            }
            None => operand.indices::<1>().map(|_| self.program.undef(Type::I32))?,
        };
        let more = &[vertex][..usize::from(op != DxOp::LoadPatchConstant)];
        self.read_row(operand, wanted, |reader, row, component| {
            Ok(reader.load_cell(signature, [row, component], (op, more)))
        })
    }

    /// What a join phase reads of the fork phases.
    pub fn own_patch_constants(&mut self, operand: &Operand, wanted: u8) -> Result<Vector> {
        self.read_row(operand, wanted, |reader, row, component| {
            reader.register(first::PATCH_CONSTANT + 4 * row + component, ANY).map(Some)
        })
    }

    pub fn evaluate(&mut self, statement: Statement) -> Result<()> {
        let (input, mask) = (&statement.sources[0], statement.results[0].mask);
        let is_input = input.file == RegisterFile::Input && self.entry.stage == Stage::Pixel;
        ensure!(is_input, "only a pixel shader's input can be interpolated");
        let (op, count) = match statement.instruction.opcode {
            Opcode::EvalSnapped => (DxOp::EvalSnapped, 2),
            Opcode::EvalSampleIndex => (DxOp::EvalSampleIndex, 1),
            _ => (DxOp::EvalCentroid, 0),
        };
        let more = match statement.sources.get(1) {
            Some(place) => self.leading(place, count, Type::I32)?,
            None => [Value::NONE; 4],
        };
        let vector = self.read_row(input, components(input, mask), |reader, row, component| {
            Ok(reader.load_cell(Signature::Input, [row, component], (op, &more[..count])))
        })?;
        let vector = swizzle(input, vector);
        let vector = each(mask, |lane| {
            let value = self.cast(vector[lane], Type::F32);
            Ok(self.modify(input, value))
        })?;
        self.write(statement, vector)
    }

    pub fn write_indexed_output(
        &mut self,
        file: usize,
        row: Value,
        mask: u8,
        vector: Vector,
    ) -> Result<()> {
        for candidate in self.indexed_rows(true) {
            for lane in lanes(mask) {
                let old = self.register(file + 4 * candidate + lane, ANY)?;
                let new = self.choose(row, candidate, vector[lane], old);
                self.registers.set(file + 4 * candidate + lane, new);
            }
        }
        Ok(())
    }

    /// Copies the output registers to the elements of a stream.
    pub fn store_outputs(&mut self, signature: Signature, stream: u32) -> Result<()> {
        self.open_block();
        let (op, file) = match signature {
            Signature::PatchConstant => (DxOp::StorePatchConstant, first::PATCH_CONSTANT),
            _ => (DxOp::StoreOutput, first::OUTPUT),
        };
        let elements = self.entry.elements(signature).iter().zip(0..);
        for (element, id) in elements.filter(|(element, _)| element.stream == stream) {
            let &Element { first_row, first_column, system_value, .. } = element;
            let first = match (first_row, system_value) {
                (Some(row), _) => file + (4 * row + first_column) as usize,
                (_, SystemValue::Coverage) => first::COVERAGE,
                (_, SystemValue::StencilRef) => first::STENCIL,
                _ => first::DEPTH,
            };
            for column in 0..element.columns {
                let value = self.register(first + column as usize, type_of(element.component))?;
                let [id, row, column] = self.cell(id, column);
                self.b().dx(op, Type::VOID, &[id, row, column, value]);
            }
        }
        Ok(())
    }

    /// For a hull shader without a control point phase.
    pub fn pass_control_point_through(&mut self) -> Result<()> {
        let point = self.b().dx(DxOp::OutputControlPointID, Type::I32, &[]);
        for at in 0..4 * SIGNATURE_ROWS {
            if let Some(value) =
                self.load_cell(Signature::Input, [at / 4, at % 4], (DxOp::LoadInput, &[point]))
            {
                self.registers.set(first::OUTPUT + at, value);
            }
        }
        Ok(())
    }

    pub fn emit(&mut self, statement: Statement) -> Result<()> {
        let [stream] = statement.sources.first().map_or(Ok([0]), Operand::numbers)?;
        ensure!(stream < 4, "there is no stream {stream}");
        let op = match statement.instruction.opcode {
            Opcode::Emit | Opcode::EmitStream => DxOp::EmitStream,
            Opcode::Cut | Opcode::CutStream => DxOp::CutStream,
            _ => DxOp::EmitThenCutStream,
        };
        if op != DxOp::CutStream {
            self.store_outputs(Signature::Output, stream)?;
        }
        let stream = self.program.constant(Type::I8, stream.into());
        self.b().dx(op, Type::VOID, &[stream]);
        Ok(())
    }
}
