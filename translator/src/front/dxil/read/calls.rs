//! Calls: `dx.op` operations are decoded, and functions are queued to be inlined.

use super::body::Body;
use super::values::{Operand, Record};
use super::{Call, Callee};
use crate::error::{Result, ensure, invalid, unsupported};
use crate::front::dxil::bitcode::{ConstantKind, Function, Linkage, Member, TypeId, TypeKind};
use crate::front::dxil::metadata::{Declaration, plain_name};
use crate::front::dxil::opcodes::operation_of;
use crate::front::dxil::origins::annotated_type;
use crate::hint::{Push, cold_path, rarely, usually};
use crate::ir::{DxOp, Instruction, Op, Program, Type, Value};
use crate::shader::{Range, Resource};
use crate::{Error, ResourceClass, limits};

/// Opcodes with this bit belong to the table of previews.
const PREVIEW_OPCODES: u64 = 1 << 31;

impl Body<'_, '_> {
    pub fn call(&mut self, record: &mut Record) -> Result<()> {
        const NAMES_TYPE: u64 = 1 << 15;
        let (_attributes, convention) = (record.field()?, record.field()?);
        if convention & NAMES_TYPE != 0 {
            record.field()?;
        }
        self.call_to(record)
    }

    /// The record starts at the callee.
    #[inline(never)]
    pub fn call_to(&mut self, record: &mut Record) -> Result<()> {
        let bitcode = &self.module.bitcode;
        let callee = bitcode
            .constants
            .list
            .get(self.number(record.field()?) as usize)
            .map(|constant| constant.kind);
        let Some(ConstantKind::Function(index)) = callee else {
            return Err(invalid!("a call is indirect"));
        };
        let function = &bitcode.functions[index as usize];
        let result = match function.linkage {
            Linkage::Operation => return self.operation((function, index), record),
            Linkage::Marker => return Ok(()),
            Linkage::Defined(_) => {
                self.inline(Callee { function: index, ..self.call.callee }, function, record)?
            }
            Linkage::External => self.inline(self.link(function)?, function, record)?,
        };
        self.define_result(function, result)
    }

    #[inline(always)]
    fn define_result(&mut self, function: &Function, result: Operand) -> Result<()> {
        match self.types.kind(function.result) {
            TypeKind::Scalar(Type::VOID) => Ok(()),
            _ => self.define(result),
        }
    }

    #[cold]
    fn link(&self, function: &Function) -> Result<Callee> {
        let name = self.module.bitcode.name_of(function);
        let mut modules = self.loader.modules.iter().enumerate();
        let found = modules.find_map(|(module, library)| {
            Some(Callee { module, function: library.linkable(name)? })
        });
        found.ok_or_else(|| {
            Error::UnresolvedFunction(plain_name(&String::from_utf8_lossy(name)).into()).into()
        })
    }

    /// Appends the scalars of each argument to the IR's pool, and says where they start.
    #[inline(always)]
    fn push_arguments(&mut self, parameters: &[Member], record: &mut Record) -> Result<usize> {
        let start = self.loader.program.operands.len();
        let fields = record.0.split_off(..parameters.len());
        let fields = fields.ok_or_else(|| invalid!("an instruction lacks an operand"))?;
        for (parameter, &relative) in parameters.iter().zip(fields) {
            match self.known_scalar(relative) {
                Some(value) => self.loader.program.operands.push_in_room(value),
                None => self.push_parts(relative, parameter.ty)?,
            }
        }
        Ok(start)
    }

    #[inline(never)]
    fn push_parts(&mut self, relative: u64, ty: TypeId) -> Result<()> {
        let argument = self.numbered_unchecked(self.number(relative), ty)?;
        for index in 0..argument.count {
            let value = self.part(argument, index);
            self.loader.program.operands.push_in_room(value);
        }
        limits::OPERANDS.check(self.loader.program.operands.len())
    }

    #[cold]
    fn inline(
        &mut self,
        callee: Callee,
        function: &Function,
        record: &mut Record,
    ) -> Result<Operand> {
        let stack = [&self.call.stack[..], &[self.call.callee]].concat();
        ensure!(!stack.contains(&callee), "a function calls itself");
        limits::CALL_DEPTH.check(stack.len())?;
        limits::BLOCKS.check(self.loader.program.labels.len())?;

        let start = self.push_arguments(self.types.members(function.parameters), record)?;
        let arguments = self.loader.program.operands[start..].to_vec();
        let result =
            self.assemble_typed(function.result, |body, _, ty, _| Ok(body.loader.forward(ty)))?;
        let results = (0..result.count).map(|index| self.part(result, index)).collect();
        let mut b = self.builder();
        let (entry, continuation) = (b.new_label(), b.new_label());
        b.jump(entry);
        b.place(continuation);
        self.loader.calls.push(Call {
            callee,
            arguments,
            entry,
            continuation: Some(continuation),
            results,
            stack,
        });
        Ok(result)
    }

    #[inline(always)]
    fn operation(
        &mut self,
        (function, index): (&Function, u32),
        record: &mut Record,
    ) -> Result<()> {
        let opcode = record.field()?;
        let opcode = match self.known_scalar(opcode) {
            Some(known) => known,
            None => self.operand_of(&mut Record(&[opcode]), Type::I32)?,
        };
        let (op, types) = (self.decode_opcode(opcode, function)?, self.types);
        let parameters = types.members(function.parameters).get(1..).unwrap_or_default();
        if let TypeKind::Vector { length, .. } = types.kind(function.result) {
            let lanes = self.operation_on_lanes(op, length, parameters, function.result, record)?;
            return self.define(lanes);
        }

        let start = self.push_arguments(parameters, record)?;
        let program = &mut self.loader.program;
        // What is true of a function's declaration holds for each call that keeps to it.
        let (arguments, checked) =
            (&program.operands[start..], &mut self.numbering.checked_functions.0[op as usize]);
        let is_as_declared = is_as_declared(program, op, arguments, parameters);
        if rarely(!is_as_declared || u32::from(*checked) != index + 1) {
            types.list_scalars(function.result, &mut self.result_types)?;
            op.check_call(program, arguments, &self.result_types)?;
            *checked = u16::try_from(index + 1).ok().filter(|_| is_as_declared).unwrap_or(*checked);
        }
        if let Some(result) = self.special_operation(op, function, start)? {
            return self.define_result(function, result);
        }
        if let TypeKind::Scalar(ty) = types.kind(function.result)
            && usually(ty != Type::HANDLE)
        {
            let call = self.push_from(Op::Dx(op), ty, start);
            return if ty == Type::VOID { Ok(()) } else { self.define(Operand::scalar(call)) };
        }
        self.operation_with_results(op, function.result, start)
    }

    /// One that gives a handle or a struct.
    #[inline(never)]
    fn operation_with_results(&mut self, op: DxOp, result: TypeId, start: usize) -> Result<()> {
        let (types, program, results) =
            (self.types, &mut self.loader.program, &mut self.result_types);
        types.list_scalars(result, results)?;
        let only = match results[..] {
            [Type::HANDLE] => self.handle(op, start)?,
            [ty] => self.push_from(Op::Dx(op), ty, start),
            _ => {
                ensure!(results.len() <= u16::MAX.into(), "a call to {op:?} has the wrong result");
                let call = program.create_from(Op::Dx(op), Type::VOID, start, Value::NONE);
                program.add_results(call, results);
                let nesting = Some(result).filter(|&ty| !types.layout(ty).is_flat);
                let members = self.gather_after(call, nesting)?;
                return self.define(members);
            }
        };
        self.define(Operand::scalar(only))
    }

    /// Those that take pointers apart, or stand for something else. `None` for any other.
    #[inline(always)]
    fn special_operation(
        &mut self,
        op: DxOp,
        function: &Function,
        start: usize,
    ) -> Result<Option<Operand>> {
        let result = match op {
            DxOp::TraceRay | DxOp::CallShader | DxOp::ReportHit | DxOp::DispatchMesh => {
                self.call_with_payload(op, function, start)?
            }
            DxOp::GetMeshPayload => self.mesh_payload(function)?,
            DxOp::HitObject_TraceRay
            | DxOp::HitObject_Invoke
            | DxOp::HitObject_FromRayQueryWithAttrs
            | DxOp::HitObject_Attributes => self.hit_object_call(op, function, start)?,
            DxOp::AllocateRayQuery | DxOp::AllocateRayQuery2 => {
                Operand::scalar(self.allocate_ray_query(start)?)
            }
            DxOp::AnnotateNodeHandle
            | DxOp::AnnotateNodeRecordHandle
            | DxOp::GetNodeRecordPtr
            | DxOp::AllocateNodeOutputRecords
            | DxOp::CreateNodeInputRecordHandle => {
                Operand::scalar(self.record_call(op, function, start)?)
            }
            DxOp::TempRegLoad
            | DxOp::TempRegStore
            | DxOp::MinPrecXRegLoad
            | DxOp::MinPrecXRegStore => {
                let ty = self.types.layout(function.result).uniform.unwrap_or(Type::VOID);
                Operand::scalar(self.access_register(op, ty, start)?)
            }
            DxOp::StorePatchConstant if self.loader.is_converted => {
                Operand::scalar(self.store_patch_register(start)?)
            }
            DxOp::IgnoreHit | DxOp::AcceptHitAndEndSearch => {
                let call = self.push(Op::Dx(op), Type::VOID, &[]);
                self.end_shader();
                Operand::scalar(call)
            }
            _ => return Ok(None),
        };
        cold_path();
        Ok(Some(result))
    }

    fn allocate_ray_query(&mut self, start: usize) -> Result<Value> {
        let program = &mut self.loader.program;
        let (index, flags) = (program.ray_query_count, program.immediate(program.operands[start])?);
        let query_flags = program.operands.get(start + 1).and_then(|&it| program.as_constant(it));
        program.queries_allow_micromaps |= query_flags.is_some_and(|it| it & 1 != 0);
        program.ray_query_count += 1;
        limits::RAY_QUERIES.check(program.ray_query_count as usize)?;
        Ok(program.constant(Type::I32, (index | flags << Program::RAY_FLAGS_SHIFT).into()))
    }

    /// Shader Model 6.9 applies an operation to each lane of its vector operands.
    #[cold]
    fn operation_on_lanes(
        &mut self,
        op: DxOp,
        lanes: u32,
        parameters: &[Member],
        result: TypeId,
        record: &mut Record,
    ) -> Result<Operand> {
        self.operands.clear();
        for parameter in parameters.iter().take(op.description().operands.len() + 1) {
            let operand = self.numbered(self.number(record.field()?), parameter.ty)?;
            ensure!(
                operand.count == 1 || operand.count == lanes,
                "a call to {op:?} has the wrong operands"
            );
            self.operands.push(operand);
        }
        self.assemble_typed(result, |body, lane, ty, _| {
            let call = body.push_lane(Op::Dx(op), ty, lane);
            let program = &body.loader.program;
            op.check_call(program, program.operands(call), &[ty])?;
            Ok(call)
        })
    }

    /// Turns a call that creates a handle into its index, typed by its resource.
    fn handle(&mut self, op: DxOp, start: usize) -> Result<Value> {
        let (program, resources) = (&mut self.loader.program, &self.module.resources);
        let number = |value| program.immediate(value);
        let (declaration, index, non_uniform) = match (op, &program.operands[start..]) {
            (DxOp::CreateHandle, &[class, id, index, non_uniform]) => (
                resources.by_id(ResourceClass::decode(number(class)?)?, number(id)?),
                index,
                number(non_uniform)?,
            ),
            (DxOp::CreateHandleFromBinding, &[first, _, space, class, index, non_uniform]) => {
                let class = ResourceClass::decode(number(class)?)?;
                (
                    resources.by_register(class, number(space)?, number(first)?),
                    index,
                    number(non_uniform)?,
                )
            }
            (DxOp::CreateHandleFromHeap, &[index, is_sampler, non_uniform]) => {
                let range =
                    if number(is_sampler)? != 0 { Range::SamplerHeap } else { Range::ResourceHeap };
                let non_uniform = number(non_uniform)? != 0;
                return self.indexed(Resource { range, shape: None, non_uniform }, index);
            }
            (DxOp::CreateHandleForLib, &[resource]) => return Ok(resource),
            (_, &[handle, basic, detail]) if program.ty(handle).resource().is_some() => {
                let ty = annotated_type(program, program.ty(handle), [basic, detail])?;
                return Ok(self.builder().retype(handle, ty));
            }
            _ => return Ok(self.push_from(Op::Dx(op), Type::HANDLE, start)),
        };
        let declaration =
            declaration.ok_or_else(|| invalid!("a handle is made for an undeclared resource"))?;
        self.declared_handle(declaration, index, non_uniform != 0)
    }

    pub fn declared_handle(
        &mut self,
        declaration: &Declaration,
        register: Value,
        non_uniform: bool,
    ) -> Result<Value> {
        if declaration.is_nvapi {
            self.loader.program.nvapi_view = Some(declaration.registers);
        }
        let range = Range::Registers(declaration.registers);
        self.indexed(Resource { range, shape: Some(declaration.shape), non_uniform }, register)
    }

    fn indexed(&mut self, resource: Resource, index: Value) -> Result<Value> {
        let program = &mut self.loader.program;
        let ty = Type::handle(program.intern_resource(resource)?);
        Ok(match program.as_constant(index) {
            Some(index) => program.constant(ty, index),
            None => program.append(Op::Copy, ty, &[index]),
        })
    }

    #[inline]
    fn decode_opcode(&self, opcode: Value, function: &Function) -> Result<DxOp> {
        let opcode =
            self.loader.program.as_constant(opcode).filter(|_| self.type_of(opcode) == Type::I32);
        let opcode =
            opcode.ok_or_else(|| invalid!("the opcode of a dx.op call is not constant"))?;
        operation_of(opcode).ok_or_else(|| {
            let name = String::from_utf8_lossy(self.module.bitcode.name_of(function));
            match opcode & PREVIEW_OPCODES {
                0 => unsupported!("{name:?} with opcode {opcode}, which DXIL 1.9 does not define,"),
                _ => unsupported!("the preview operation {name:?} ({opcode:#x})"),
            }
        })
    }
}

/// Whether each argument is a scalar of its parameter's type, and constant where it must be.
#[inline(always)]
fn is_as_declared(program: &Program, op: DxOp, arguments: &[Value], parameters: &[Member]) -> bool {
    let (description, values) = (op.description(), program.values.values());
    let count = arguments.len();
    let (mut fits, mut immediates) = (!description.is_variadic, description.immediates);
    fits &= (parameters.len() == count) & (description.operands.len() == count);
    for (argument, parameter) in arguments.iter().zip(parameters) {
        let Instruction { op, ty, .. } = &values[argument.0 as usize];
        fits &=
            ty.is_like(parameter.scalar) & ((immediates & 1 == 0) | matches!(op, Op::Constant(_)));
        immediates >>= 1;
    }
    fits
}
