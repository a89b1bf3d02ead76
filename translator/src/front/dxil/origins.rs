//! Finds the variable behind each pointer and the resource behind each handle, and records it in
//! the value's type.

use super::metadata::shape_from_properties;
use crate::ResourceClass;
use crate::analysis::Cfg;
use crate::arena::Map;
use crate::error::{Result, ensure, unsupported};
use crate::ir::{DxOp, Family, Op, Program, Spv, Type, Value, VariableId};
use crate::shader::{Range, Resource};

/// A round carries an origin once around each loop. Real code needs two.
const MAX_ROUNDS: usize = 16;

pub(crate) fn resolve_origins(program: &mut Program, cfg: &Cfg) -> Result<()> {
    let is_unknown =
        |value: Value| program.ty(value) == program.ty(value).erased() && is_open(program, value);
    if !program.family(Family::Reference).any(is_unknown) {
        return Ok(());
    }
    let code = cfg.blocks.values().iter().flat_map(|block| block.code(program));
    let open: Vec<Value> = code.filter(|&value| is_open(program, value)).collect();
    let can_look_ahead = open.iter().any(|&value| matches!(program.op(value), Op::Phi | Op::Load));

    let mut origins =
        Origins { held: Map::filled(program.variables.len(), None), program, changed: false };
    for round in 0.. {
        origins.changed = false;
        open.iter().try_for_each(|&value| {
            origins.visit(value).map_err(|fault| origins.program.blame(value, fault))
        })?;
        if !(origins.changed && can_look_ahead) {
            break;
        } else if round == MAX_ROUNDS {
            return Err(unsupported!("a pointer or handle that passes through so many loops"));
        }
    }
    open.into_iter().for_each(|value| drop_annotation(program, value));
    Ok(())
}

/// The pointers and handles that take their origin from an argument, and the stores of any.
fn is_open(program: &Program, value: Value) -> bool {
    match program.op(value) {
        Op::Store => program.ty(program.operands(value)[1]).is_reference(),
        Op::Offset { .. }
        | Op::Phi
        | Op::Spirv(Spv::Select)
        | Op::Load
        | Op::Dx(DxOp::AnnotateHandle) => program.ty(value).is_reference(),
        _ => false,
    }
}

/// Once the type says all that the annotation did, only the index is left.
fn drop_annotation(program: &mut Program, value: Value) {
    if program.op(value) == Op::Dx(DxOp::AnnotateHandle) {
        program.set_op(value, Op::Copy);
        program.set_operands(value, &[program.operands(value)[0]]);
    }
}

/// The type of a handle with the two words of its properties. Unknown, if its resource is.
pub(super) fn annotated_type(
    program: &mut Program,
    [handle, basic, detail]: [Value; 3],
) -> Result<Type> {
    let Some(&resource) = program.resource_of(handle) else { return Ok(Type::HANDLE) };
    let annotated = shape_from_properties(program.immediate(basic)?, program.immediate(detail)?)?;
    let fits = match resource.range {
        Range::Registers(registers) => registers.class == annotated.class,
        Range::ResourceHeap => annotated.class != ResourceClass::Sampler,
        Range::SamplerHeap => annotated.class == ResourceClass::Sampler,
    };
    ensure!(fits, "a handle is annotated as another class of resource");
    if resource.shape == Some(annotated) {
        return Ok(program.ty(handle));
    }
    program.intern_resource(Resource { shape: Some(annotated), ..resource }).map(Type::handle)
}

struct Origins<'a> {
    program: &'a mut Program,
    /// What the pointers or handles in each variable refer to.
    held: Map<VariableId, Option<Type>>,
    changed: bool,
}

impl Origins<'_> {
    fn visit(&mut self, value: Value) -> Result<()> {
        let (program, own) = (&*self.program, self.program.ty(value));
        let arguments = program.values[value].operands;
        let argument = |origins: &Self, index: usize| {
            origins.program.ty(arguments.of(&origins.program.operands)[index])
        };
        let found = match program.op(value) {
            Op::Offset { .. } => self.merge(own.erased(), argument(self, 0))?,
            Op::Phi | Op::Spirv(Spv::Select) => {
                let (first, step) = if program.op(value) == Op::Phi { (0, 2) } else { (1, 1) };
                let mut choices = (first..arguments.len()).step_by(step);
                choices.try_fold(own.erased(), |ty, index| self.merge(ty, argument(self, index)))?
            }
            Op::Load => match argument(self, 0).variable().and_then(|variable| self.held[variable])
            {
                Some(held) => self.merge(own.erased(), held)?,
                None => own,
            },
            Op::Store => return self.store(argument(self, 0), argument(self, 1)),
            _ => {
                let operands = [0, 1, 2].map(|index| program.operands(value)[index]);
                annotated_type(self.program, operands)?
            }
        };
        self.changed |= found != own;
        self.program.values[value].ty = found;
        Ok(())
    }

    fn store(&mut self, pointer: Type, stored: Type) -> Result<()> {
        if let Some(variable) = pointer.variable() {
            let held = Some(self.merge(self.held[variable].unwrap_or(stored.erased()), stored)?);
            self.changed |= std::mem::replace(&mut self.held[variable], held) != held;
        }
        Ok(())
    }

    /// The origin of a value that may be either. A handle that was chosen at run time may differ
    /// between lanes.
    fn merge(&mut self, known: Type, other: Type) -> Result<Type> {
        ensure!(known.erased() == other.erased(), "a pointer is used as a handle");
        if let Some(other) = other.resource().map(|id| self.program.resources[id]) {
            let known = known.resource().map_or(other, |id| self.program.resources[id]);
            if known.range != other.range {
                return Err(unsupported!("choosing between two resources at run time"));
            }
            let shape = known.shape.filter(|_| known.shape == other.shape);
            return self
                .program
                .intern_resource(Resource { range: known.range, shape, non_uniform: true })
                .map(Type::handle);
        }
        match (known.variable(), other.variable()) {
            (Some(a), Some(b)) if a != b => {
                Err(unsupported!("choosing between two arrays at run time"))
            }
            (None, Some(_)) => Ok(other),
            _ => Ok(known),
        }
    }
}
