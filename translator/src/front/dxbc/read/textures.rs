//! Textures and typed buffers.

use super::operands::{components, each, swizzle};
use super::signatures::type_of;
use super::{Reader, Statement, Vector};
use crate::error::{Result, ensure};
use crate::front::dxbc::decode::Operand;
use crate::front::dxbc::opcodes::Opcode;
use crate::front::dxbc::tokens::{RegisterFile, ResinfoReturnType, flag};
use crate::ir::{Class, DxOp, Spv, Type, Value};
use crate::{ResourceClass, ResourceKind};

/// How many coordinates lie within a slice, and how many there are in all.
pub(super) fn coordinates(kind: ResourceKind) -> (usize, usize) {
    use ResourceKind::*;
    match kind {
        Texture1DArray => (1, 2),
        Texture2D | Texture2DMS | StructuredBuffer => (2, 2),
        Texture2DArray | Texture2DMSArray => (2, 3),
        Texture3D | TextureCube => (3, 3),
        TextureCubeArray => (3, 4),
        _ => (1, 1),
    }
}

fn is_cube(kind: ResourceKind) -> bool {
    matches!(kind, ResourceKind::TextureCube | ResourceKind::TextureCubeArray)
}

fn is_buffer(kind: ResourceKind) -> bool {
    matches!(kind, ResourceKind::TypedBuffer | ResourceKind::TBuffer)
}

fn is_multisampled(kind: ResourceKind) -> bool {
    matches!(kind, ResourceKind::Texture2DMS | ResourceKind::Texture2DMSArray)
}

fn sampling_op(opcode: Opcode) -> DxOp {
    use Opcode::*;
    match opcode {
        Sample | SampleClampStatus => DxOp::Sample,
        SampleB | SampleBClampStatus => DxOp::SampleBias,
        SampleL | SampleLStatus => DxOp::SampleLevel,
        SampleD | SampleDClampStatus => DxOp::SampleGrad,
        SampleC | SampleCClampStatus => DxOp::SampleCmp,
        SampleCLz | SampleCLzStatus => DxOp::SampleCmpLevelZero,
        Gather4 | Gather4Status | Gather4Po | Gather4PoStatus => DxOp::TextureGather,
        _ => DxOp::TextureGatherCmp,
    }
}

impl Reader<'_> {
    /// Runs an operation that gives four values and a status, and writes what the statement wants
    /// of them through the resource's swizzle.
    pub fn fetch(
        &mut self,
        statement: Statement,
        resource: &Operand,
        op: DxOp,
        ty: Type,
        operands: &[Value],
    ) -> Result<()> {
        let status = statement.results.get(1).map(|it| self.place_of(it)).transpose()?;
        let call = self.b().dx_with_results(op, &[ty, ty, ty, ty, Type::I32], operands);
        let vector = self.results(call);
        self.write(statement, swizzle(resource, vector))?;
        let code = self.program.result(call, 4);
        status.map_or(Ok(()), |place| self.write_to(place, statement.results[1].mask, [code; 4]))
    }

    fn immediate_offsets(&mut self, statement: Statement, kind: ResourceKind) -> Vector {
        let (count, offsets) = (
            if is_cube(kind) { 0 } else { coordinates(kind).0 },
            statement.instruction.texel_offsets,
        );
        std::array::from_fn(|axis| match offsets[..count].get(axis) {
            Some(&offset) => self.program.u32(offset as u32),
            None => self.program.undef(Type::I32),
        })
    }

    pub fn sample(&mut self, statement: Statement) -> Result<()> {
        use Opcode::{Gather4Po, Gather4PoC, Gather4PoCStatus, Gather4PoStatus};
        let (opcode, sources) = (statement.instruction.opcode, statement.sources);
        let op = sampling_op(opcode);
        if op.class() == Class::Derivative {
            self.check_derivative(opcode)?;
        }
        let has_offsets =
            matches!(opcode, Gather4Po | Gather4PoC | Gather4PoStatus | Gather4PoCStatus);
        let (views, rest) = sources[1 + usize::from(has_offsets)..].split_at(2);
        let ((texture, shape), (sampler, _)) = (self.handle(&views[0])?, self.handle(&views[1])?);
        let (axes, count) = coordinates(shape.kind);
        let offsets = match has_offsets && !is_cube(shape.kind) {
            true => self.leading(&sources[1], 2, Type::I32)?,
            false => self.immediate_offsets(statement, shape.kind),
        };
        let mut operands = Vec::with_capacity(16);
        operands.extend([texture, sampler]);
        operands.extend(self.leading(&sources[0], count, Type::F32)?);
        let is_gather = matches!(op, DxOp::TextureGather | DxOp::TextureGatherCmp);
        operands.extend(&offsets[..2]);
        operands.push(if is_gather {
            self.program.u32(views[1].component(0) as u32)
        } else {
            offsets[2]
        });
        for (at, source) in rest.iter().enumerate() {
            match op {
                DxOp::SampleGrad if at < 2 => {
                    operands.extend(&self.leading(source, axes, Type::F32)?[..3])
                }
                _ => operands.push(self.scalar(source, Type::F32)?),
            }
        }
        // FXC gives a clamp of 0 where only the status is wanted, which then needs no feature.
        if matches!(op, DxOp::Sample | DxOp::SampleBias | DxOp::SampleGrad | DxOp::SampleCmp) {
            let clamp = operands.pop_if(|_| statement.results.len() == 2);
            let clamp = clamp.filter(|&it| self.program.as_constant(it) != Some(0));
            operands.push(clamp.unwrap_or_else(|| self.program.undef(Type::F32)));
        }
        let is_comparison = matches!(op, DxOp::SampleCmp | DxOp::SampleCmpLevelZero);
        let ty = if is_comparison { Type::F32 } else { type_of(shape.component) };
        self.fetch(statement, &views[0], op, ty, &operands)
    }

    pub fn level_of_detail(&mut self, statement: Statement) -> Result<()> {
        self.check_derivative(Opcode::Lod)?;
        let (resource, sources) = (&statement.sources[1], statement.sources);
        let ((texture, shape), (sampler, _)) = (self.handle(resource)?, self.handle(&sources[2])?);
        let [u, v, w, _] = self.leading(&sources[0], coordinates(shape.kind).0, Type::F32)?;
        let vector = each(components(resource, statement.results[0].mask), |component| {
            let is_clamped = self.program.bool(component == 0);
            Ok(match component {
                0 | 1 => self.b().dx(
                    DxOp::CalculateLOD,
                    Type::F32,
                    &[texture, sampler, u, v, w, is_clamped],
                ),
                _ => self.program.u32(0),
            })
        })?;
        self.write(statement, swizzle(resource, vector))
    }

    pub fn load_texel(&mut self, statement: Statement) -> Result<()> {
        let (address, resource) = (&statement.sources[0], &statement.sources[1]);
        let (handle, shape) = self.handle(resource)?;
        let (kind, ty) = (shape.kind, type_of(shape.component));
        let [x, y, z, _] = self.leading(address, coordinates(kind).1, Type::I32)?;
        if is_buffer(kind) {
            return self.fetch(statement, resource, DxOp::BufferLoad, ty, &[handle, x, y]);
        }
        let sample = statement.sources.get(2);
        ensure!(
            sample.is_some() == is_multisampled(kind),
            "a {kind:?} is read by {}",
            statement.instruction.opcode.mnemonic()
        );
        let level = match sample {
            Some(sample) => self.scalar(sample, Type::I32)?,
            None if shape.class == ResourceClass::Uav => self.program.undef(Type::I32),
            None => self.read(address, 0b1000, Type::I32)?[3],
        };
        let [u, v, w, _] = self.immediate_offsets(statement, kind);
        self.fetch(statement, resource, DxOp::TextureLoad, ty, &[handle, level, x, y, z, u, v, w])
    }

    pub fn store_texel(&mut self, statement: Statement) -> Result<()> {
        let (handle, shape) = self.handle(&statement.sources[0])?;
        let [x, y, z, _] =
            self.leading(&statement.sources[1], coordinates(shape.kind).1, Type::I32)?;
        let [r, g, b, a] = self.read(&statement.sources[2], 0xf, type_of(shape.component))?;
        let mask = self.program.constant(Type::I8, 0xf);
        match is_buffer(shape.kind) {
            true => self.b().dx(DxOp::BufferStore, Type::VOID, &[handle, x, y, r, g, b, a, mask]),
            false => {
                self.b().dx(DxOp::TextureStore, Type::VOID, &[handle, x, y, z, r, g, b, a, mask])
            }
        };
        Ok(())
    }

    fn sizes(&mut self, handle: Value, level: Value) -> Vector {
        let call = self.b().dx_with_results(DxOp::GetDimensions, &[Type::I32; 4], &[handle, level]);
        self.results(call)
    }

    /// `resinfo` gives the sizes, then zeros, and last the number of mips.
    pub fn dimensions(&mut self, statement: Statement) -> Result<()> {
        let (resource, form) =
            (&statement.sources[1], ResinfoReturnType::decode(statement.instruction.controls(2))?);
        let (handle, shape) = self.handle(resource)?;
        let kind = shape.kind;
        ensure!(kind.has_texels() && !is_buffer(kind), "resinfo is given a {kind:?}");
        let (axes, count) = coordinates(kind);
        let [axes, count] = [axes, count].map(|it| it - usize::from(is_cube(kind)));
        let has_mips = shape.class == ResourceClass::Srv && !is_multisampled(kind);
        let (level, zero) = (self.scalar(&statement.sources[0], Type::I32)?, self.program.u32(0));
        let sizes = self.sizes(handle, if has_mips { level } else { zero });
        let vector = each(components(resource, statement.results[0].mask), |component| {
            let mut b = self.b();
            let size = match component {
                3 if has_mips => sizes[3],
                3 => {
                    let is_bound = b.differ(sizes[0], 0);
                    b.resize(is_bound, Type::I32)
                }
                _ if component >= count => return Ok(zero),
                _ if has_mips || level == zero => sizes[component],
                _ => {
                    let is_there = b.equal(level, 0);
                    b.select(is_there, sizes[component], 0)
                }
            };
            if form == ResinfoReturnType::Uint {
                return Ok(size);
            }
            let (size, one) = (b.unary(Spv::ConvertUToF, Type::F32, size), b.float(Type::F32, 1.0));
            let is_inverted = form == ResinfoReturnType::ReciprocalFloat && component < axes;
            Ok(if is_inverted { b.fdiv(one, size) } else { size })
        })?;
        self.write(statement, swizzle(resource, vector))
    }

    /// `bufinfo`, `sampleinfo` and `samplepos`
    pub fn query(&mut self, statement: Statement) -> Result<()> {
        let (opcode, resource) = (statement.instruction.opcode, &statement.sources[0]);
        let is_rasterizer = resource.file == RegisterFile::Rasterizer && opcode != Opcode::Bufinfo;
        let view = (!is_rasterizer).then(|| self.handle(resource)).transpose()?;
        if let Some((_, shape)) = view {
            let kind = shape.kind;
            let fits = if opcode == Opcode::Bufinfo {
                is_buffer(kind) || kind.is_untyped()
            } else {
                is_multisampled(kind)
            };
            ensure!(fits, "{} is given a {kind:?}", opcode.mnemonic());
        }
        let (handle, zero) = (view.map(|(handle, _)| handle), self.program.u32(0));
        let vector = match (opcode, handle) {
            (Opcode::Bufinfo, Some(handle)) => [self.sizes(handle, zero)[0]; 4],
            (Opcode::Samplepos, _) => {
                let (sample, types) =
                    (self.scalar(&statement.sources[1], Type::I32)?, [Type::F32; 2]);
                let call = match handle {
                    Some(handle) => self.b().dx_with_results(
                        DxOp::Texture2DMSGetSamplePosition,
                        &types,
                        &[handle, sample],
                    ),
                    None => self.b().dx_with_results(
                        DxOp::RenderTargetGetSamplePosition,
                        &types,
                        &[sample],
                    ),
                };
                self.results(call)
            }
            _ => {
                let mut count = match handle {
                    Some(handle) => self.sizes(handle, zero)[3],
                    None => self.b().dx(DxOp::RenderTargetGetSampleCount, Type::I32, &[]),
                };
                if !statement.instruction.has(flag::RETURNS_UINT) {
                    count = self.b().unary(Spv::ConvertUToF, Type::F32, count);
                }
                [count, zero, zero, zero]
            }
        };
        self.write(statement, swizzle(resource, vector))
    }
}
