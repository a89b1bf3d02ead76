//! Reading and writing operands, with their indices, swizzles, masks and modifiers.

use super::registers::first;
use super::{ANY, Reader, Statement, Vector};
use crate::Stage;
use crate::error::{Result, ensure, invalid, unsupported};
use crate::front::dxbc::declarations::{Array, PhaseKind};
use crate::front::dxbc::decode::{Index, Operand, lanes};
use crate::front::dxbc::tokens::RegisterFile;
use crate::ir::{DxOp, Flags, Op, Spv, Storage, Type, Value, Variable};
use crate::shader::{Range, Resource, Shape, Signature};

/// A destination whose indices have been worked out.
#[derive(Clone, Copy)]
pub(super) enum Place {
    Null,
    /// The first of four components.
    Register(usize),
    /// A pointer to a row of an indexable temporary, and its components.
    Row(Value, u8),
    /// The first component of a file of outputs, and a row that varies.
    Indexed(usize, Value),
}

/// Makes a value for each component of a mask.
#[inline]
pub(super) fn each(mask: u8, mut make: impl FnMut(usize) -> Result<Value>) -> Result<Vector> {
    let mut vector = [Value::NONE; 4];
    for lane in lanes(mask) {
        vector[lane] = make(lane)?;
    }
    Ok(vector)
}

/// The components that a swizzle brings into the lanes of a mask.
#[inline]
pub(super) fn components(operand: &Operand, mask: u8) -> u8 {
    lanes(mask).fold(0, |all, lane| all | 1 << operand.component(lane))
}

#[inline]
pub(super) fn swizzle(operand: &Operand, vector: Vector) -> Vector {
    std::array::from_fn(|lane| vector[operand.component(lane)])
}

impl Reader<'_> {
    /// The lanes of a source, as `ty`. That says what its modifiers mean, too.
    pub fn read(&mut self, operand: &Operand, mask: u8, ty: Type) -> Result<Vector> {
        let is_modified = operand.negate || operand.absolute;
        let ty = if is_modified && ty == ANY { Type::F32 } else { ty };
        let mut vector = self.read_unmodified(operand, mask, ty)?;
        for lane in lanes(mask).filter(|_| is_modified) {
            vector[lane] = self.modify(operand, vector[lane]);
        }
        Ok(vector)
    }

    pub fn scalar(&mut self, operand: &Operand, ty: Type) -> Result<Value> {
        Ok(self.read(operand, 1, ty)?[0])
    }

    /// The first `count` lanes, and nothing defined in the others.
    pub fn leading(&mut self, operand: &Operand, count: usize, ty: Type) -> Result<Vector> {
        let mut vector = self.read(operand, (1 << count) - 1, ty)?;
        vector[count..].iter_mut().for_each(|lane| *lane = self.program.undef(ty));
        Ok(vector)
    }

    pub fn modify(&mut self, operand: &Operand, mut value: Value) -> Value {
        let (ty, mut b) = (self.program.ty(value), self.b());
        let negation = if ty.is_float() { Spv::FNegate } else { Spv::SNegate };
        if operand.absolute && ty.is_float() {
            value = b.dx(DxOp::FAbs, ty, &[value]);
        } else if operand.absolute {
            let negated = b.unary(negation, ty, value);
            value = b.dx(DxOp::IMax, ty, &[value, negated]);
        }
        if operand.negate { b.unary(negation, ty, value) } else { value }
    }

    pub fn read_unmodified(&mut self, operand: &Operand, mask: u8, ty: Type) -> Result<Vector> {
        use RegisterFile::*;
        let (wanted, word) = (components(operand, mask), if ty == ANY { Type::I32 } else { ty });
        let vector = match operand.file {
            Immediate32 | Immediate64 => {
                return each(mask, |lane| {
                    Ok(self.program.constant(word, operand.immediate(lane).into()))
                });
            }
            Temp => {
                let first = self.temp(operand)?;
                let vector = each(wanted, |component| self.register(first + component, ty))?;
                return Ok(swizzle(operand, vector));
            }
            ConstantBuffer => self.constants(operand, word)?,
            ImmediateConstantBuffer => self.immediate_constants(operand, wanted, word)?,
            IndexableTemp => {
                let (row, present) = self.indexable_row(operand)?;
                each(wanted, |component| match present >> component & 1 {
                    0 => Ok(self.program.u32(0)),
                    _ => Ok(self.load_word(row, component, word)),
                })?
            }
            PatchConstant if self.entry.stage == Stage::Hull => {
                self.own_patch_constants(operand, wanted)?
            }
            PatchConstant => self.load_elements(Signature::PatchConstant, operand, wanted)?,
            Input | InputControlPoint => self.load_elements(Signature::Input, operand, wanted)?,
            OutputControlPoint => self.load_elements(Signature::Output, operand, wanted)?,
            CycleCounter => {
                let call = self.b().dx_with_results(DxOp::CycleCounterLegacy, &[Type::I32; 2], &[]);
                self.results(call)
            }
            file => each(wanted, |component| self.system_value(file, component))?,
        };
        let vector = each(wanted, |component| Ok(self.cast(vector[component], ty)))?;
        Ok(swizzle(operand, vector))
    }

    /// The first four results of an operation. Those that it lacks are zero.
    pub fn results(&mut self, call: Value) -> Vector {
        let mut results = self.program.results(call);
        [(); 4].map(|()| results.next().unwrap_or_else(|| self.program.u32(0)))
    }

    fn system_value(&mut self, file: RegisterFile, component: usize) -> Result<Value> {
        use RegisterFile::*;
        let (instance, mut b) = (self.instance, self.b());
        let (op, ty, axis) = match file {
            ForkInstanceId | JoinInstanceId => return Ok(b.u32(instance)),
            ThreadId | ThreadGroupId | ThreadIdInGroup | DomainPoint if component == 3 => {
                return Ok(b.u32(0));
            }
            ThreadId => (DxOp::ThreadId, Type::I32, Some(Type::I32)),
            ThreadGroupId => (DxOp::GroupId, Type::I32, Some(Type::I32)),
            ThreadIdInGroup => (DxOp::ThreadIdInGroup, Type::I32, Some(Type::I32)),
            DomainPoint => (DxOp::DomainLocation, Type::F32, Some(Type::I8)),
            ThreadIdInGroupFlattened => (DxOp::FlattenedThreadIdInGroup, Type::I32, None),
            PrimitiveId => (DxOp::PrimitiveID, Type::I32, None),
            OutputControlPointId => (DxOp::OutputControlPointID, Type::I32, None),
            GsInstanceId => (DxOp::GSInstanceID, Type::I32, None),
            InputCoverage => (DxOp::Coverage, Type::I32, None),
            InnerCoverage => (DxOp::InnerCoverage, Type::I32, None),
            _ => return Err(invalid!("a register of the kind {file:?} is read")),
        };
        let axis = axis.map(|ty| b.constant(ty, component as u64));
        Ok(b.dx(op, ty, axis.as_slice()))
    }

    #[inline]
    fn temp(&self, operand: &Operand) -> Result<usize> {
        let [number] = operand.numbers()?;
        ensure!(number < self.declarations.temps, "r{number} is not declared");
        Ok(first::TEMP + 4 * number as usize)
    }

    pub fn index(&mut self, index: Index) -> Result<Value> {
        let Some(relative) = index.relative() else { return Ok(self.program.u32(index.offset)) };
        let value = self.scalar(&relative?, Type::I32)?;
        Ok(match self.program.as_constant(value) {
            Some(known) => self.program.u32(index.offset.wrapping_add(known as u32)),
            None if index.offset == 0 => value,
            None => self.b().add(value, u64::from(index.offset)),
        })
    }

    /// Shader Model 5.1 names a range, and then a register in it.
    fn range_handle(
        &mut self,
        file: RegisterFile,
        id: u32,
        register: Index,
        is_marked: bool,
    ) -> Result<(Value, Shape)> {
        let declaration = self.declarations.resources.get(&(file, id));
        let declaration =
            declaration.ok_or_else(|| invalid!("the {file:?} {id} is not declared"))?;
        let (registers, shape) = (declaration.registers, declaration.shape);
        if declaration.is_direct3d_11_ags {
            return Err(unsupported!("the AMD AGS extension of Direct3D 11 at {registers}"));
        } else if declaration.is_nvapi {
            self.program.nvapi_view = Some(registers);
        }
        let register = self.index(register)?;
        let known = self.program.as_constant(register).map(|known| known as u32);
        let is_inside = |known: u32| {
            known >= registers.first
                && registers.count.is_none_or(|count| known - registers.first < count)
        };
        ensure!(known.is_none_or(is_inside), "a register lies outside the range at {registers}");
        let resource = Resource {
            range: Range::Registers(registers),
            shape: Some(shape),
            non_uniform: is_marked && known.is_none(),
        };
        let ty = Type::handle(self.program.intern_resource(resource)?);
        Ok(match known {
            Some(known) => (self.program.constant(ty, known.into()), shape),
            None => (self.b().retype(register, ty), shape),
        })
    }

    pub fn handle(&mut self, operand: &Operand) -> Result<(Value, Shape)> {
        let [id, register] = match self.entry.model >= (5, 1) {
            true => operand.indices()?,
            false => operand.numbers::<1>().and(operand.indices().map(|[only]| [only; 2]))?,
        };
        self.range_handle(operand.file, id.offset, register, operand.non_uniform)
    }

    fn constants(&mut self, operand: &Operand, ty: Type) -> Result<Vector> {
        let [id, register, row] = match self.entry.model >= (5, 1) {
            true => operand.indices()?,
            false => operand.indices().map(|[id, row]| [id, id, row])?,
        };
        let (handle, _) =
            self.range_handle(operand.file, id.offset, register, operand.non_uniform)?;
        let row = self.index(row)?;
        let call = self.remember([handle.0, row.0, ty.is_float().into()], |reader| {
            reader.b().dx_with_results(DxOp::CBufferLoadLegacy, &[ty; 4], &[handle, row])
        });
        Ok(self.results(call))
    }

    /// A row of zeros after the last stands for all that are out of range.
    fn immediate_constants(&mut self, operand: &Operand, wanted: u8, ty: Type) -> Result<Vector> {
        let ([row], words) = (operand.indices()?, self.declarations.immediate_constants);
        let row = self.index(row)?;
        if let Some(row) = self.program.as_constant(row) {
            let row = words.chunks(4).nth(row as usize).unwrap_or(&[0; 4]);
            return each(wanted, |component| Ok(self.program.constant(ty, row[component].into())));
        }
        let start = self.array_once((0, operand.file, 0), || Variable {
            initializer: Some(words.iter().chain(&[0; 4]).map(|&word| word.into()).collect()),
            ..Variable::words(Storage::Static, words.len() as u32 + 4)
        })?;
        let last = self.program.u32(words.len() as u32 / 4);
        let row = self.b().dx(DxOp::UMin, Type::I32, &[row, last]);
        let row = self.offset(start, row, 16);
        self.program.add_flags(row, Flags::IN_BOUNDS);
        each(wanted, |component| Ok(self.load_word(row, component, ty)))
    }

    fn array_once(
        &mut self,
        key: (usize, RegisterFile, u32),
        make: impl FnOnce() -> Variable,
    ) -> Result<Value> {
        if let Some(&start) = self.arrays.get(&key) {
            return Ok(start);
        }
        let start = self.program.add_variable(make())?;
        Ok(*self.arrays.entry(key).or_insert(start))
    }

    /// A pointer to the start of an indexable temporary or of groupshared memory, and its stride.
    pub fn array(&mut self, file: RegisterFile, id: u32) -> Result<(Value, Option<u32>)> {
        let key = (self.phase, file, id);
        let array = self.declarations.arrays.get(&key);
        let &Array { stride, words } =
            array.ok_or_else(|| invalid!("the {file:?} {id} is not declared"))?;
        let storage =
            if file == RegisterFile::Groupshared { Storage::Groupshared } else { Storage::Local };
        Ok((self.array_once(key, || Variable::words(storage, words))?, stride))
    }

    fn indexable_row(&mut self, operand: &Operand) -> Result<(Value, u8)> {
        let [id, row] = operand.indices()?;
        let (start, stride) = self.array(operand.file, id.offset)?;
        let (row, stride) = (self.index(row)?, stride.unwrap_or(16));
        Ok((self.offset(start, row, stride), (1 << (stride / 4)) - 1))
    }

    pub fn offset(&mut self, pointer: Value, index: Value, stride: u32) -> Value {
        if self.program.as_constant(index) == Some(0) {
            return pointer;
        }
        self.program.append(Op::Offset { stride }, self.program.ty(pointer), &[pointer, index])
    }

    fn word_pointer(&mut self, pointer: Value, word: usize) -> Value {
        let (word, flags) = (self.program.u32(word as u32), self.program.values[pointer].flags);
        let pointer = self.offset(pointer, word, 4);
        self.b().flagged(pointer, flags.only(Flags::IN_BOUNDS))
    }

    pub fn load_word(&mut self, pointer: Value, word: usize, ty: Type) -> Value {
        let pointer = self.word_pointer(pointer, word);
        self.program.append(Op::Load, ty, &[pointer])
    }

    pub fn store_word(&mut self, pointer: Value, word: usize, value: Value) {
        let pointer = self.word_pointer(pointer, word);
        self.program.append(Op::Store, Type::VOID, &[pointer, value]);
    }

    #[inline]
    pub fn place_of(&mut self, operand: &Operand) -> Result<Place> {
        use RegisterFile::*;
        Ok(match operand.file {
            Temp => Place::Register(self.temp(operand)?),
            Null => Place::Null,
            Output => {
                let is_patch = self.current_phase().kind == PhaseKind::Patch;
                let file = if is_patch { first::PATCH_CONSTANT } else { first::OUTPUT };
                let [row] = operand.indices()?;
                let row = self.index(row)?;
                self.fixed_row(row)?
                    .map_or(Place::Indexed(file, row), |row| Place::Register(file + 4 * row))
            }
            IndexableTemp => {
                self.indexable_row(operand).map(|(row, present)| Place::Row(row, present))?
            }
            Depth | DepthGreaterEqual | DepthLessEqual => Place::Register(first::DEPTH),
            OutputCoverage => Place::Register(first::COVERAGE),
            StencilRef => Place::Register(first::STENCIL),
            file => return Err(invalid!("a register of the kind {file:?} is written")),
        })
    }

    #[inline]
    pub fn write_to(&mut self, place: Place, mask: u8, vector: Vector) -> Result<()> {
        match place {
            Place::Null => {}
            Place::Register(first) => {
                lanes(mask).for_each(|lane| self.registers.set(first + lane, vector[lane]))
            }
            Place::Row(row, present) => {
                lanes(mask & present).for_each(|lane| self.store_word(row, lane, vector[lane]))
            }
            Place::Indexed(file, row) => self.write_indexed_output(file, row, mask, vector)?,
        }
        Ok(())
    }

    /// Writes the statement's first result.
    #[inline]
    pub fn write(&mut self, statement: Statement, vector: Vector) -> Result<()> {
        let place = self.place_of(&statement.results[0])?;
        let vector = self.saturated(statement, statement.results[0].mask, vector);
        self.write_to(place, statement.results[0].mask, vector)
    }

    #[inline]
    pub fn saturated(&mut self, statement: Statement, mask: u8, mut vector: Vector) -> Vector {
        for lane in lanes(mask).filter(|_| statement.instruction.saturates()) {
            if self.program.ty(vector[lane]) == Type::F32 {
                vector[lane] = self.b().dx(DxOp::Saturate, Type::F32, &[vector[lane]]);
            }
        }
        vector
    }
}
