//! Memory that passes between shaders.
//!
//! DXIL hands over a pointer to any memory. SPIR-V wants a variable of a special storage class, so
//! each such call gets one, and copies in and out.

use super::body::Body;
use super::values::Operand;
use crate::error::{Result, ensure, invalid};
use crate::front::dxil::bitcode::{Function, TypeId, TypeKind};
use crate::ir::{BarrierFlags, DxOp, Op, Storage, Type, Value};
use crate::{Stage, limits};

impl Body<'_, '_> {
    /// The memory behind the parameters of an entry point.
    pub fn incoming_arguments(&mut self, function: &Function) -> Result<Vec<Value>> {
        let storages: &[Storage] = match self.loader.entry.stage {
            _ if self.call.continuation.is_some() => &[],
            Stage::AnyHit | Stage::ClosestHit => {
                &[Storage::IncomingRayPayload, Storage::HitAttributes]
            }
            Stage::Miss => &[Storage::IncomingRayPayload],
            Stage::Callable => &[Storage::IncomingCallableData],
            _ => &[],
        };
        let parameters = self.types.members(function.parameters).iter().zip(storages);
        let arguments = parameters.map(|(parameter, &storage)| {
            let ty = self.pointee(parameter.ty)?;
            let incoming = self.payload(ty, storage)?;
            if storage != Storage::HitAttributes {
                return Ok(incoming);
            }
            // HLSL may write to its parameter, which SPIR-V may not.
            let local = self.variable(ty, 1, Storage::Local)?;
            self.copy(ty, incoming, local).map(|()| local)
        });
        arguments.collect()
    }

    /// A call whose last argument points to a payload or to attributes.
    pub fn call_with_payload(
        &mut self,
        op: DxOp,
        function: &Function,
        start: usize,
    ) -> Result<Operand> {
        let (mut arguments, ty, own) = self.split_last_pointer(op, function, start)?;
        let payload = match op {
            DxOp::DispatchMesh => self.task_payload(ty, own)?,
            DxOp::ReportHit => return self.report_hit(ty, own, arguments),
            DxOp::CallShader => self.filled_payload(ty, own, Storage::CallableData)?,
            _ => self.filled_payload(ty, own, Storage::RayPayload)?,
        };
        arguments.push(payload);
        let call = self.push(Op::Dx(op), Type::VOID, &arguments);
        match op {
            DxOp::DispatchMesh => self.end_shader(),
            _ => self.copy(ty, payload, own)?,
        }
        Ok(Operand::scalar(call))
    }

    /// The other arguments, what the last one points to, and that pointer.
    pub fn split_last_pointer(
        &mut self,
        op: DxOp,
        function: &Function,
        start: usize,
    ) -> Result<(Vec<Value>, TypeId, Value)> {
        let mut arguments = self.loader.program.operands.split_off(start);
        let parameter = self.types.members(function.parameters).last();
        let (Some(own), Some(parameter)) = (arguments.pop(), parameter) else {
            return Err(invalid!("a call to {op:?} has the wrong operands"));
        };
        Ok((arguments, self.pointee(parameter.ty)?, own))
    }

    /// A hit that is turned down gets the old attributes back, or lavapipe would keep its own.
    fn report_hit(&mut self, ty: TypeId, own: Value, mut arguments: Vec<Value>) -> Result<Operand> {
        let (attributes, old) =
            (self.payload(ty, Storage::HitAttributes)?, self.variable(ty, 1, Storage::Local)?);
        self.copy(ty, attributes, old)?;
        self.copy(ty, own, attributes)?;
        arguments.push(attributes);
        let is_accepted = self.push(Op::Dx(DxOp::ReportHit), Type::BOOL, &arguments);
        let is_refused = self.builder().not(is_accepted);
        let refused = self.builder().begin_if(is_refused);
        self.copy(ty, old, attributes)?;
        self.builder().end_if(refused);
        Ok(Operand::scalar(is_accepted))
    }

    pub fn mesh_payload(&mut self, function: &Function) -> Result<Operand> {
        ensure!(self.loader.entry.stage == Stage::Mesh, "only a mesh shader can get a payload");
        self.payload(self.pointee(function.result)?, Storage::TaskPayload).map(Operand::scalar)
    }

    /// Whatever follows cannot be reached.
    pub fn end_shader(&mut self) {
        let mut b = self.builder();
        let unreachable = b.new_label();
        b.push(Op::Return, Type::VOID, &[]);
        b.place(unreachable);
    }

    pub fn pointee(&self, pointer: TypeId) -> Result<TypeId> {
        match self.types.kind(pointer) {
            TypeKind::Pointer { pointee, .. } => self.types.id(pointee.0.into()),
            _ => Err(invalid!("a payload is not passed by pointer")),
        }
    }

    /// An entry point may have several outgoing payloads, but one variable of each other kind.
    pub fn payload(&mut self, ty: TypeId, storage: Storage) -> Result<Value> {
        let size = self.types.layout(ty).size;
        let is_outgoing = matches!(storage, Storage::RayPayload | Storage::CallableData);
        let key = (storage, if is_outgoing { size } else { 0 });
        let payload = match self.loader.implicit_variables.get(&key) {
            Some(&known) => known,
            None => self.variable(ty, 1, storage)?,
        };
        self.loader.implicit_variables.insert(key, payload);
        let program = &mut self.loader.program;
        if let Some(id) = program.ty(payload).variable().filter(|_| storage != Storage::TaskPayload)
        {
            // Plain words, as the shader on the other side may declare another struct.
            limits::VARIABLE_BYTES.check(size as usize)?;
            let variable = &mut program.variables[id];
            let words = variable.cell_count * variable.cell.size(program.native_16_bit) / 4;
            (variable.cell, variable.cell_count) = (Type::I32, words.max(size.div_ceil(4)).max(1));
            if storage == Storage::HitAttributes {
                // A triangle's are two floats, and the shader cannot tell what it has hit.
                (variable.cell, variable.cell_count) = (Type::F32, variable.cell_count.max(2));
            }
            variable.granule = if program.native_16_bit { 2 } else { 4 };
        }
        Ok(payload)
    }

    pub fn filled_payload(&mut self, ty: TypeId, own: Value, storage: Storage) -> Result<Value> {
        let payload = self.payload(ty, storage)?;
        self.copy(ty, own, payload).map(|()| payload)
    }

    /// A whole groupshared variable becomes the payload. Anything else is the first thread's.
    fn task_payload(&mut self, ty: TypeId, own: Value) -> Result<Value> {
        let (program, key) = (&mut self.loader.program, (Storage::TaskPayload, 0));
        let barrier = program.u32(BarrierFlags::GROUP);
        program.append(Op::Dx(DxOp::Barrier), Type::VOID, &[barrier]);
        if let (Some(id), Some(0)) = (program.ty(own).variable(), program.as_constant(own))
            && !self.loader.implicit_variables.contains_key(&key)
        {
            let variable = &mut program.variables[id];
            let cell_size = variable.cell.size(program.native_16_bit);
            if variable.storage == Storage::Groupshared
                && variable.cell_count == self.types.layout(ty).size.div_ceil(cell_size)
            {
                variable.storage = Storage::TaskPayload;
                self.loader.implicit_variables.insert(key, own);
                return Ok(own);
            }
        }
        let mut b = self.builder();
        let thread = b.dx(DxOp::FlattenedThreadIdInGroup, Type::I32, &[]);
        let is_first = b.equal(thread, 0);
        let first = b.begin_if(is_first);
        let payload = self.filled_payload(ty, own, Storage::TaskPayload)?;
        self.builder().end_if(first);
        Ok(payload)
    }

    pub fn copy(&mut self, ty: TypeId, from: Value, to: Value) -> Result<()> {
        let count = self.types.layout(ty).scalars;
        limits::VALUE_SCALARS.check(count as usize)?;
        for (scalar, offset) in (0..count).map(|index| self.types.scalar(ty, index)) {
            ensure!(scalar.is_number(), "a payload holds a {scalar}");
            let (from, to) = (self.moved(from, offset)?, self.moved(to, offset)?);
            let value = self.push(Op::Load, scalar, &[from]);
            self.push(Op::Store, Type::VOID, &[to, value]);
        }
        limits::INSTRUCTIONS.check(self.loader.program.values.len())
    }
}
