//! Lowers the structured program to SPIR-V, one file for each family of operations.
//!
//! Types, variables and capabilities are declared when first used, so a module asks only for what
//! its live code needs.

mod atomic;
mod barrier;
mod bits;
mod buffer;
mod built_ins;
mod constant_buffer;
mod convert;
mod descriptors;
mod dispatch;
mod elements;
mod float;
mod flow;
mod integer;
mod interface;
mod memory;
mod modes;
mod pixel;
mod ports;
mod quad;
mod query;
mod sample;
mod stream_output;
mod texel;
mod threads;
mod values;
mod vertex;
mod wave;

use crate::analysis::{Liveness, Usage};
use crate::arena::Map;
use crate::dxil::{DxOp, EntryPoint};
use crate::error::Result;
use crate::facts::Facts;
use crate::ir::{Program, Type, Value, VariableId};
use crate::spirv::{self, Builder, Id, Val};
use crate::structure::Structure;
use crate::{Module, Options, Target, Translation, limits};

pub(crate) use modes::execution_model;

/// What the earlier passes have made, and what the caller has asked for.
#[derive(Clone, Copy)]
pub(crate) struct Shader<'a> {
    pub modules: &'a [&'a Module],
    pub entry: &'a EntryPoint<'a>,
    pub program: &'a Program,
    pub live: &'a Liveness,
    pub usage: &'a Usage,
    pub options: &'a Options,
}

struct Emitter<'a> {
    b: Builder,
    shader: Shader<'a>,
    program: &'a Program,
    facts: Facts<'a>,
    /// `Val::NONE` until a value is emitted, or a constant is first used.
    values: Map<Value, Val>,
    variables: Map<VariableId, Id>,
    descriptors: descriptors::Descriptors,
    interface: interface::Interface,
    warnings: Vec<String>,
}

/// A `dx.op` call. The opcode table has vouched for the number and types of its arguments.
#[derive(Clone, Copy)]
struct Call<'a> {
    op: DxOp,
    value: Value,
    ty: Type,
    arguments: &'a [Value],
}

pub(crate) fn emit(shader: Shader, structure: &Structure, target: &Target) -> Result<Translation> {
    let Shader { program, entry, .. } = shader;
    let mut emitter = Emitter {
        b: Builder::new(program.instructions.len()),
        shader,
        program,
        facts: Facts::new(target),
        values: Map::filled(program.instructions.len(), Val::NONE),
        variables: Map::filled(program.variables.len(), 0),
        descriptors: descriptors::Descriptors::new(shader.options),
        interface: interface::Interface::default(),
        warnings: Vec::new(),
    };
    emitter.declare_interface()?;
    emitter.prologue();
    emitter.function(structure)?;
    emitter.decorate_descriptors();
    emitter.check_groupshared_size()?;
    emitter.declare_modes()?;
    let required_subgroup_size = emitter.choose_subgroup_size()?;

    let Emitter { b, mut facts, warnings, .. } = emitter;
    limits::OUTPUT_IDS.check(b.id_count())?;
    b.required_features().iter().try_for_each(|feature| facts.require(feature))?;
    let words = b.finish(execution_model(entry.stage)?, entry.name);
    spirv::check(&words)?;
    let (facts, features) = facts.finish();
    Ok(Translation {
        words,
        entry_point: entry.name.into(),
        stage: entry.stage,
        required_subgroup_size,
        features,
        warnings,
        facts,
    })
}

impl Emitter<'_> {
    /// Notes a departure from Direct3D that Vulkan forces.
    fn warn(&mut self, warning: &str) {
        if !self.warnings.iter().any(|earlier| earlier == warning) {
            self.warnings.push(warning.into());
        }
    }
}
