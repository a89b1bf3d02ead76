//! Vulkan's rules for stage interfaces and quads that neither Khronos' validators nor the drivers
//! here enforce. Every shader test is held to them.

use std::collections::{BTreeMap, HashMap};

use anyhow::{Context, Result, ensure};
use rspirv::dr::{self, Operand};
use rspirv::spirv::{Capability, Decoration, ExecutionMode, Op, StorageClass, Word};

use crate::corpus;
use crate::execute::Code;
use crate::spec::{Options, Pipeline, Stage};

const LOCATIONS: u32 = 32;
const INTERPOLATION: [Decoration; 5] = {
    use Decoration::*;
    [PerVertexKHR, Flat, NoPerspective, Sample, Centroid]
};

/// An input or an output that has a location.
#[derive(Clone, Debug)]
struct Variable {
    is_input: bool,
    decorations: BTreeMap<Decoration, u32>,
    /// The lengths of its arrays, from the outermost.
    arrays: Vec<u32>,
    lanes: u32,
    is_float: bool,
}

impl Variable {
    fn has(&self, decoration: Decoration) -> bool {
        self.decorations.contains_key(&decoration)
    }

    fn place(&self) -> [u32; 2] {
        [Decoration::Location, Decoration::Component]
            .map(|it| self.decorations.get(&it).copied().unwrap_or(0))
    }

    /// Its arrays without the one over vertices.
    fn rows(&self, stage: Stage) -> &[u32] {
        let is_per_vertex = match stage {
            Stage::Hull => !self.has(Decoration::Patch),
            Stage::Domain | Stage::Geometry => self.is_input && !self.has(Decoration::Patch),
            Stage::Mesh => true,
            _ => self.has(Decoration::PerVertexKHR),
        };
        &self.arrays[usize::from(is_per_vertex)..]
    }

    fn locations(&self, stage: Stage) -> std::ops::Range<u32> {
        self.place()[0]..self.place()[0] + self.rows(stage).iter().product::<u32>()
    }
}

/// Translates each stage for a device with every feature. What is refused is the run's business.
pub fn check(pipeline: &Pipeline, code: &[Code]) -> Result<()> {
    if pipeline.traces_rays() {
        return Ok(());
    }
    let options = pipeline.options.as_ref().map(Options::for_translator).unwrap_or_default();
    let mut shaders: Vec<_> = pipeline.shaders.iter().zip(code).collect();
    shaders.sort_by_key(|(shader, _)| shader.stage);
    let (mut target, mut previous) = (corpus::all_features(), None);
    // rspirv cannot read its instruction.
    target.features.remove(ferry_translator::Feature::MixedFloatDotProduct);
    for (shader, code) in &shaders {
        let stage = shader.stage;
        target.pipeline.feeds_rasterizer =
            shaders.iter().all(|(other, _)| other.stage <= stage || other.stage == Stage::Pixel);
        let Ok(translation) = ferry_translator::parse(&code.dxil)
            .and_then(|it| ferry_translator::translate(&[&it], &shader.entry, &options, &target))
        else {
            return Ok(());
        };
        let module = ferry_translator::internal::load_spirv(&translation.words)?;
        let own = variables(&module);
        check_variables(stage, &own)
            .and_then(|()| check_modes(stage, &module))
            .and_then(|()| super::controls::check(&module))
            .and_then(|()| {
                previous.as_ref().map_or(Ok(()), |(earlier, theirs): &(_, Vec<_>)| {
                    check_match((*earlier, theirs), (stage, &own))
                })
            })
            .with_context(|| format!("the {stage:?} shader breaks a rule of Vulkan"))?;
        previous = Some((stage, own));
        target.pipeline.previous_stage = ferry_translator::inspect(&code.dxil).ok();
    }
    Ok(())
}

fn variables(module: &dr::Module) -> Vec<Variable> {
    let by_id: HashMap<Word, &dr::Instruction> =
        module.types_global_values.iter().filter_map(|it| Some((it.result_id?, it))).collect();
    let operand = |of: &dr::Instruction, index: usize| by_id[&of.operands[index].unwrap_id_ref()];
    let mut decorations: BTreeMap<Word, BTreeMap<Decoration, u32>> = BTreeMap::new();
    for annotation in module.annotations.iter().filter(|it| it.class.opcode == Op::Decorate) {
        let value = match annotation.operands.get(2) {
            Some(&Operand::LiteralBit32(value)) => value,
            _ => 0,
        };
        let all = decorations.entry(annotation.operands[0].unwrap_id_ref()).or_default();
        all.insert(annotation.operands[1].unwrap_decoration(), value);
    }
    let placed = decorations.into_iter().filter(|(_, all)| all.contains_key(&Decoration::Location));
    let describe = |(id, decorations): (Word, _)| {
        let pointer = by_id[&by_id[&id].result_type?];
        let (mut ty, mut arrays, mut lanes) = (operand(pointer, 1), Vec::new(), 1);
        while ty.class.opcode == Op::TypeArray {
            arrays.push(operand(ty, 1).operands[0].unwrap_literal_bit32());
            ty = operand(ty, 0);
        }
        if ty.class.opcode == Op::TypeVector {
            (lanes, ty) = (ty.operands[1].unwrap_literal_bit32(), operand(ty, 0));
        }
        let is_input = pointer.operands[0].unwrap_storage_class() == StorageClass::Input;
        Some(Variable {
            is_input,
            decorations,
            arrays,
            lanes,
            is_float: ty.class.opcode == Op::TypeFloat,
        })
    };
    placed.filter_map(describe).collect()
}

fn check_variables(stage: Stage, all: &[Variable]) -> Result<()> {
    for it in all {
        ensure!(it.locations(stage).end <= LOCATIONS, "{it:?} is past most devices' locations");
        let may_nest = it.is_input && matches!(stage, Stage::Hull | Stage::Geometry);
        ensure!(
            it.arrays.len() < 2 || !it.has(Decoration::Component) || may_nest,
            "{it:?} is an array of arrays with a Component (10584, 10585)"
        );
        let may_be_rasterized = !it.is_input
            && matches!(stage, Stage::Vertex | Stage::Domain | Stage::Geometry | Stage::Mesh)
            && !it.has(Decoration::XfbBuffer);
        ensure!(
            !may_be_rasterized || it.is_float || it.has(Decoration::Flat),
            "{it:?} lacks the Flat that its input must have"
        );
    }
    let inputs = || all.iter().filter(|it| it.is_input && stage == Stage::Pixel);
    for (one, other) in inputs().flat_map(|one| inputs().map(move |other| (one, other))) {
        ensure!(
            !one.locations(stage).contains(&other.place()[0])
                || INTERPOLATION.iter().all(|&it| one.has(it) == other.has(it)),
            "{one:?} and {other:?} share a location, but not their interpolation (10604)"
        );
    }
    Ok(())
}

fn check_match(earlier: (Stage, &[Variable]), later: (Stage, &[Variable])) -> Result<()> {
    for input in later.1.iter().filter(|it| it.is_input) {
        let matches = |output: &Variable| {
            !output.is_input
                && output.place() == input.place()
                && output.rows(earlier.0) == input.rows(later.0)
                && output.lanes >= input.lanes
                && [Decoration::Patch, Decoration::PerPrimitiveEXT]
                    .iter()
                    .all(|&it| output.has(it) == input.has(it))
        };
        ensure!(earlier.1.iter().any(matches), "no output matches {input:?}");
    }
    Ok(())
}

fn check_modes(stage: Stage, module: &dr::Module) -> Result<()> {
    let has = |it| module.capabilities.iter().any(|own| own.operands[0].unwrap_capability() == it);
    ensure!(
        stage != Stage::Pixel
            || !(has(Capability::ShaderLayer) || has(Capability::ShaderViewportIndex)),
        "it asks for a feature that only a writer of the layer or viewport needs"
    );
    let mode = |it| {
        module.execution_modes.iter().find(|own| own.operands[1].unwrap_execution_mode() == it)
    };
    let Some(size) = mode(ExecutionMode::LocalSize) else { return Ok(()) };
    let threads: u32 = size.operands[2..].iter().map(Operand::unwrap_literal_bit32).product();
    let groups = [ExecutionMode::DerivativeGroupLinearKHR, ExecutionMode::DerivativeGroupQuadsKHR];
    ensure!(
        !has(Capability::GroupNonUniformQuad)
            || !threads.is_multiple_of(4)
            || groups.into_iter().any(|it| mode(it).is_some()),
        "no derivative group mode ties its quads to its threads"
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn variable(is_input: bool, location: u32, arrays: &[u32], more: &[Decoration]) -> Variable {
        let decorations = more.iter().map(|&it| (it, 2)).chain([(Decoration::Location, location)]);
        Variable {
            is_input,
            decorations: decorations.collect(),
            arrays: arrays.into(),
            lanes: 2,
            is_float: true,
        }
    }

    #[test]
    fn each_broken_rule_is_found() {
        use Decoration::{Component, Flat, Patch, PerVertexKHR};
        let fault = |stage, all: &[Variable]| check_variables(stage, all).unwrap_err().to_string();
        assert!(fault(Stage::Hull, &[variable(false, 30, &[4], &[Patch])]).contains("past"));
        assert!(
            fault(Stage::Domain, &[variable(true, 0, &[3, 2], &[Component])]).contains("10584")
        );
        let shared = [variable(true, 1, &[3], &[PerVertexKHR]), variable(true, 1, &[], &[Flat])];
        assert!(fault(Stage::Pixel, &shared).contains("10604"));
        let integer = Variable { is_float: false, ..variable(false, 0, &[], &[]) };
        assert!(fault(Stage::Vertex, &[integer]).contains("Flat"));

        let (array, row) = ([variable(false, 1, &[2], &[])], [variable(true, 1, &[], &[])]);
        assert!(check_match((Stage::Vertex, &array), (Stage::Pixel, &row)).is_err());
        assert!(check_match((Stage::Mesh, &array), (Stage::Pixel, &row)).is_ok());
    }
}
