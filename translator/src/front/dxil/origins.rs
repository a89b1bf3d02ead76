//! Finds the variable behind each pointer and the resource behind each handle, and records it in
//! the value's type. A value that can have several goes to [`choices`].

use rustc_hash::FxHashMap;

use super::choices;
use super::metadata::shape_from_properties;
use crate::ResourceClass;
use crate::analysis::Cfg;
use crate::arena::Map;
use crate::error::{Result, ensure, unsupported};
use crate::ir::{DxOp, Family, Op, Program, Spv, Type, Value, VariableId};
use crate::passes::optimize::dead_code;
use crate::shader::{Range, Resource};

/// A round carries an origin once around each loop. Real code needs two.
const MAX_ROUNDS: usize = 16;

/// Each access to a choice is repeated for each of its origins.
const MAX_ORIGINS: usize = 256;

/// The graph is made anew if a value has several origins.
pub(crate) fn resolve_origins(program: &mut Program, cfg: &mut Cfg) -> Result<()> {
    let is_unknown =
        |value: Value| program.ty(value) == program.ty(value).erased() && is_open(program, value);
    if !program.family(Family::Reference).any(is_unknown) {
        return Ok(());
    }
    let open: Vec<Value> = code(program, cfg).filter(|&value| is_open(program, value)).collect();
    let can_look_ahead = open.iter().any(|&value| matches!(program.op(value), Op::Phi | Op::Load));

    let held = Map::filled(program.variables.len(), Vec::new());
    let (mut origins, mut found) = (Origins { several: FxHashMap::default(), held }, Vec::new());
    for round in 0.. {
        let mut changed = false;
        for &value in &open {
            changed |=
                origins.visit(program, value, &mut found).map_err(|it| program.blame(value, it))?;
        }
        if !(changed && can_look_ahead) {
            break;
        } else if round == MAX_ROUNDS {
            return Err(unsupported!("a pointer or handle that passes through so many loops"));
        }
    }
    open.into_iter().for_each(|value| drop_annotation(program, value));
    if !origins.several.is_empty() {
        let code: Vec<Value> = code(program, cfg).collect();
        choices::expand(program, &origins, &code)?;
        dead_code::run(program, None)?;
        *cfg = Cfg::new(program);
    }
    Ok(())
}

fn code(program: &Program, cfg: &Cfg) -> impl Iterator<Item = Value> {
    cfg.blocks.values().iter().flat_map(|block| block.code(program))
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
    handle: Type,
    [basic, detail]: [Value; 2],
) -> Result<Type> {
    let Some(resource) = handle.resource().map(|id| program.resources[id]) else {
        return Ok(Type::HANDLE);
    };
    let annotated = shape_from_properties(program.immediate(basic)?, program.immediate(detail)?)?;
    let fits = match resource.range {
        Range::Registers(registers) => registers.class == annotated.class,
        Range::ResourceHeap => annotated.class != ResourceClass::Sampler,
        Range::SamplerHeap => annotated.class == ResourceClass::Sampler,
    };
    ensure!(fits, "a handle is annotated as another class of resource");
    if resource.shape == Some(annotated) {
        return Ok(handle);
    }
    program.intern_resource(Resource { shape: Some(annotated), ..resource }).map(Type::handle)
}

/// An origin is the type of a pointer into one variable, or of a handle within one range of registers.
pub(super) struct Origins {
    /// The values that have more than one. Any other has its origin in its type.
    pub several: FxHashMap<Value, Vec<Type>>,
    /// Those of the pointers or handles in each variable.
    pub held: Map<VariableId, Vec<Type>>,
}

impl Origins {
    /// Those of a value. One that is not known yet is an erased type.
    pub fn of<'a>(&'a self, program: &'a Program, value: Value) -> &'a [Type] {
        self.several.get(&value).map_or(std::slice::from_ref(&program.values[value].ty), |it| it)
    }

    /// Says whether anything has changed. `found` is scratch space.
    fn visit(
        &mut self,
        program: &mut Program,
        value: Value,
        found: &mut Vec<Type>,
    ) -> Result<bool> {
        let (op, own, count) =
            (program.op(value), program.ty(value), program.operands(value).len());
        found.clear();
        let sources = match op {
            Op::Store => return self.store(program, value, found),
            Op::Phi => (0..count).step_by(2),
            Op::Spirv(Spv::Select) => (1..count).step_by(1),
            _ => (0..1).step_by(1),
        };
        for at in sources {
            let source = program.operands(value)[at];
            for index in 0..self.of(program, source).len() {
                let origin = self.of(program, source)[index];
                match op {
                    Op::Load => {
                        for &held in origin.variable().map_or(&[][..], |id| &self.held[id]) {
                            add(program, found, own, held)?;
                        }
                    }
                    Op::Dx(_) => {
                        let properties = [1, 2].map(|at| program.operands(value)[at]);
                        found.push(annotated_type(program, origin, properties)?);
                    }
                    _ => add(program, found, own, origin)?,
                }
            }
        }
        if found.is_empty() {
            found.push(own.erased());
        }
        let changed = self.of(program, value) != found;
        if let [only] = found[..] {
            program.values[value].ty = only;
        } else if changed {
            program.values[value].ty = own.erased();
            self.several.insert(value, found.clone());
        }
        Ok(changed)
    }

    fn store(
        &mut self,
        program: &mut Program,
        store: Value,
        found: &mut Vec<Type>,
    ) -> Result<bool> {
        let [pointer, stored] = [0, 1].map(|at| program.operands(store)[at]);
        let mut changed = false;
        for index in 0..self.of(program, pointer).len() {
            let Some(variable) = self.of(program, pointer)[index].variable() else { continue };
            found.clone_from(&self.held[variable]);
            for index in 0..self.of(program, stored).len() {
                let origin = self.of(program, stored)[index];
                add(program, found, found.first().map_or(origin, |&first| first), origin)?;
            }
            changed |= self.held[variable] != *found;
            self.held[variable].clone_from(found);
        }
        Ok(changed)
    }
}

/// Adds to the origins of a value of type `own`. A handle that was chosen at run time may differ
/// between lanes.
fn add(program: &mut Program, origins: &mut Vec<Type>, own: Type, new: Type) -> Result<()> {
    ensure!(own.erased() == new.erased(), "a pointer is used as a handle");
    let resource = |ty: Type| ty.resource().map(|id| program.resources[id]);
    if let Some(Resource { range, shape, .. }) = resource(new) {
        let same = origins.iter().position(|&it| resource(it).is_some_and(|it| it.range == range));
        let known = same.and_then(|at| resource(origins[at]));
        let shape = shape.filter(|_| known.is_none_or(|known| known.shape == shape));
        let merged =
            Type::handle(program.intern_resource(Resource { range, shape, non_uniform: true })?);
        match same {
            Some(at) => origins[at] = merged,
            None => origins.push(merged),
        }
    } else if new.variable().is_some() && !origins.contains(&new) {
        origins.push(new);
    }
    if origins.len() > MAX_ORIGINS {
        return Err(unsupported!("choosing among over {MAX_ORIGINS} declared resources or arrays"));
    }
    Ok(())
}
