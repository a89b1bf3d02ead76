//! What a shader passes to its neighbours, for the layer to link it to a stage in SPIR-V.

use crate::error::Result;
use crate::ir::{Arg, Family};
use crate::passes::Layout;
use crate::passes::pipeline::{INPUT_PASSES, Unit};
use crate::shader::Signature;
use crate::{Error, Module, Options, Target};

/// One location's worth of an input or an output.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Varying {
    /// The name in upper case, and the index.
    pub semantic: Option<(String, u32)>,
    /// Its `Location`.
    pub location: u32,
    /// Its first component there.
    pub component: u32,
    /// How many components it has.
    pub columns: u32,
    /// `float`, `int` or `uint`.
    pub scalar: &'static str,
    /// It is a later row of the array or matrix before it.
    pub continues: bool,
    /// A patch constant, or a mesh shader's value for each primitive.
    pub is_per_patch: bool,
    /// False for an input that the code does not read.
    pub is_used: bool,
    /// Its list has all that the source declares, in that order. SPIR-V keeps only locations.
    pub is_declared_in_order: bool,
}

/// The inputs and the outputs that have a location, in the order of their declaration.
pub fn varyings(
    module: &Module,
    entry_point: &str,
    options: &Options,
    target: &Target,
) -> std::result::Result<[Vec<Varying>; 2], Error> {
    crate::lower(&[module], entry_point, options, target, INPUT_PASSES, list)
}

fn list(unit: Unit) -> Result<[Vec<Varying>; 2]> {
    let Unit { entry, program, options, mut facts, remapped, .. } = unit;
    let named = program.calls(Family::Io).filter_map(|call| {
        Some((call.op.signature(entry.stage), program.as_constant(call.optional(Arg::Element)?)?))
    });
    let named: Vec<_> = named.collect();
    let mut layout = Layout { entry: &entry, options, facts: &mut facts, remapped: &remapped };
    let mut sides = [Vec::new(), Vec::new()];
    for signature in [Signature::Input, Signature::Output, Signature::PatchConstant] {
        let is_per_patch = signature == Signature::PatchConstant;
        let is_input =
            signature == Signature::Input || is_per_patch && entry.stage == crate::Stage::Domain;
        for (id, element) in entry.elements(signature).iter().enumerate() {
            let (locations, component) = layout.locations(signature, element);
            let rows = locations.into_iter().zip(&element.indices).enumerate();
            sides[usize::from(!is_input)].extend(rows.map(|(row, (location, &index))| Varying {
                semantic: Some((element.semantic.to_ascii_uppercase(), index)),
                location,
                component,
                columns: element.columns,
                scalar: element.component.name(),
                continues: row > 0,
                is_declared_in_order: true,
                is_per_patch,
                is_used: !is_input || named.contains(&(signature, id as u64)),
            }));
        }
    }
    Ok(sides)
}
