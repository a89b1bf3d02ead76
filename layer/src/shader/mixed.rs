//! Links a DXIL stage to a neighbour in SPIR-V.
//!
//! DXC packs DXIL's values into rows, among which `SV_Position` has one, and gives each of SPIR-V's
//! a location of its own. The first of these that serves every input that is read applies: the
//! locations as they are, the semantics, the order of declaration.

use ash::vk;
use ferry_cache::Request;
use ferry_translator::internal::Varying;

use crate::spirv::Side;

/// A stage that is not DXIL.
#[derive(Clone)]
pub struct Neighbour {
    pub flag: vk::ShaderStageFlags,
    /// That which faces the DXIL stage. `None` where the layer has not seen the code.
    pub side: Option<Side>,
}

/// An input, and the output that feeds it.
type Pair<'a> = (&'a Varying, &'a Varying);

/// Sets the options that move the request's inputs and outputs, unless the application has. Gives
/// a warning for each side whose link is in doubt.
pub fn link(request: &mut Request, neighbours: &[Option<Neighbour>; 2]) -> Vec<String> {
    let options = &request.options;
    let is_stated = [
        !options.input_locations.is_empty() || request.target.pipeline.previous_stage.is_some(),
        !options.output_locations.is_empty(),
    ]
    .map(|it| it || !options.patch_locations.is_empty());
    let sides = [0, 1].into_iter().filter(|&side| !is_stated[side]).filter_map(|side| {
        let neighbour = neighbours[side].as_ref()?;
        Some((side, neighbour.flag, neighbour.side.as_ref()?))
    });
    let sides: Vec<_> = sides.collect();
    // A shader that cannot be read fails when it is translated.
    let own = (!sides.is_empty()).then(|| ferry_cache::internal::varyings(request)).flatten();
    let Some(mut own) = own else { return Vec::new() };

    let mut warnings = Vec::new();
    for (side, flag, other) in sides {
        // Only between a hull and a domain shader does the position have a location.
        let is_position =
            |it: &Varying| it.semantic.as_ref().is_some_and(|it| it.0 == "SV_POSITION");
        if other.uses_position
            && let Some(at) = own[side].iter().position(is_position)
        {
            own[side].remove(at);
            request.options.control_point_position = true;
        }
        let (is_input, own, other) = (side == 0, &own[side], &other.varyings);
        let option = if is_input { "input-locations" } else { "output-locations" };
        let (inputs, outputs) = if is_input { (own, other) } else { (other, own) };
        let moved = pair(inputs, outputs).and_then(|pairs| {
            let pairs = pairs.into_iter().map(|it| if is_input { it } else { (it.1, it.0) });
            places(own, &pairs.collect::<Vec<_>>())
        });
        match moved {
            Ok(lists) => {
                for (name, list) in [option, "patch-locations"].into_iter().zip(lists) {
                    let result = (!list.is_empty()).then(|| request.options.set(name, &list));
                    warnings.extend(result.and_then(Result::err).map(|why| why.to_string()));
                }
            }
            Err(cause) => warnings.push(format!(
                "the {flag:?} stage is SPIR-V, and {cause}; give both stages the same semantics, \
                 or set the option {option}"
            )),
        }
    }
    warnings
}

/// There are no pairs if nothing has to move.
fn pair<'a>(inputs: &'a [Varying], outputs: &'a [Varying]) -> Result<Vec<Pair<'a>>, String> {
    let by = |find: &dyn Fn(&Varying) -> Option<&'a Varying>| -> Vec<Pair<'a>> {
        inputs.iter().filter_map(|input| Some((input, find(input)?))).collect()
    };
    let in_place = by(&|input| outputs.iter().find(|output| covers(output, input)));
    let by_semantic = by(&|input| {
        outputs
            .iter()
            .find(|it| it.semantic.is_some() && it.semantic == input.semantic && is_like(it, input))
    });
    let by_order = by(&|input| in_order(input, inputs, outputs));

    let read = || inputs.iter().filter(|input| input.is_used);
    let source = |pairs: &[Pair<'a>], input| pairs.iter().find(|it| it.0 == input).map(|it| it.1);
    let unfed = |pairs: &[Pair<'a>]| read().find(|&input| source(pairs, input).is_none());
    let crossed = |pairs: &[Pair<'a>]| {
        read().find_map(|input| {
            let (fed, named) = (source(pairs, input)?, source(&by_semantic, input)?);
            (fed != named).then_some((input, fed))
        })
    };
    let Some(misplaced) = unfed(&in_place) else {
        return crossed(&in_place).map_or(Ok(Vec::new()), |(input, output)| {
            let [input, output] = [input, output].map(describe);
            Err(format!("the input {input} is linked by its location to the output {output}"))
        });
    };
    let Some(unnamed) = unfed(&by_semantic) else { return Ok(by_semantic) };
    if unfed(&by_order).is_none() && crossed(&by_order).is_none() {
        return Ok(by_order);
    }
    let input = describe(if by_semantic.is_empty() { misplaced } else { unnamed });
    Err(format!("neither semantics nor order say which output feeds the input {input}"))
}

/// The output that has the input's position and its type. A compiler drops what a stage does not
/// use, so where the two differ in number, a location of SPIR-V's is taken for the position.
fn in_order<'a>(
    input: &Varying,
    inputs: &[Varying],
    outputs: &'a [Varying],
) -> Option<&'a Varying> {
    let position = inputs.iter().position(|it| it == input)?;
    let at = |all: &[Varying], position: usize| match all[position].is_declared_in_order {
        true => position,
        false => all[position].location as usize,
    };
    let found = match inputs.len() == outputs.len() {
        true => position,
        false => (0..outputs.len()).find(|&it| at(outputs, it) == at(inputs, position))?,
    };
    Some(&outputs[found]).filter(|it| is_like(it, input) && it.columns == input.columns)
}

fn is_like(output: &Varying, input: &Varying) -> bool {
    let kind = |it: &Varying| (it.scalar.trim_start_matches('u'), it.is_per_patch);
    kind(output) == kind(input)
}

fn covers(output: &Varying, input: &Varying) -> bool {
    is_like(output, input)
        && output.location == input.location
        && output.component <= input.component
        && output.component + output.columns >= input.component + input.columns
}

/// The values of the option for vertices, and of that for patches. Each pair has the DXIL stage's
/// row first.
fn places(own: &[Varying], pairs: &[Pair]) -> Result<[String; 2], String> {
    let mut lists = [Vec::new(), Vec::new()];
    for element in own.chunk_by(|_, row| row.continues) {
        let mut starts = (0..).zip(element).filter_map(|(number, row)| {
            let (_, other) = pairs.iter().find(|pair| pair.0 == row)?;
            Some((other.location.checked_sub(number), other.component))
        });
        let (Some(start), Some((name, index))) = (starts.next(), &element[0].semantic) else {
            continue;
        };
        let ((Some(location), component), true) = (start, starts.all(|it| it == start)) else {
            return Err(format!("it does not have the rows of {name}{index} side by side"));
        };
        let list = &mut lists[usize::from(element[0].is_per_patch)];
        list.push(format!("{name}{index}={location}.{component}"));
    }
    Ok(lists.map(|list| list.join(",")))
}

pub fn describe(varying: &Varying) -> String {
    let Varying { semantic, location, scalar, columns, .. } = varying;
    let name = semantic.as_ref().map(|(name, index)| format!("{name}{index} ")).unwrap_or_default();
    format!("{name}({scalar}{columns} at location {location})")
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each is `SEMANTIC:LOCATION:COLUMNS`, with `_` for no semantic.
    fn side(is_dxil: bool, text: &str) -> Vec<Varying> {
        let varying = |word: &str| {
            let [name, location, columns] = word.split(':').collect::<Vec<_>>()[..] else {
                panic!()
            };
            Varying {
                semantic: (name != "_").then(|| (name.into(), 0)),
                location: location.parse().unwrap(),
                component: 0,
                columns: columns.parse().unwrap(),
                scalar: "float",
                continues: false,
                is_per_patch: false,
                is_used: true,
                is_declared_in_order: is_dxil,
            }
        };
        text.split(' ').map(varying).collect()
    }

    fn moved(dxil_outputs: &str, spirv_inputs: &str) -> Result<String, String> {
        let (outputs, inputs) = (side(true, dxil_outputs), side(false, spirv_inputs));
        let pairs: Vec<_> = pair(&inputs, &outputs)?.into_iter().map(|it| (it.1, it.0)).collect();
        Ok(places(&outputs, &pairs)?[0].clone())
    }

    #[test]
    fn locations_outrank_semantics_which_outrank_order() {
        assert_eq!(moved("A:1:4 B:2:4", "_:1:4 _:2:3").unwrap(), "");
        assert_eq!(moved("A:1:4 B:2:4", "B:0:4 A:1:4").unwrap(), "A0=1.0,B0=0.0");
        assert_eq!(moved("A:1:2 B:2:4", "X:0:2 Y:5:4").unwrap(), "A0=0.0,B0=5.0");
        assert_eq!(moved("A:1:2 B:2:1 C:3:4", "_:0:2 _:2:4").unwrap(), "A0=0.0,C0=2.0");
    }

    #[test]
    fn a_link_that_is_in_doubt_is_left_and_named() {
        for (inputs, cause) in [
            (
                "B:1:4",
                "the input B0 (float4 at location 1) is linked by its location to the output A0",
            ),
            ("_:0:2 _:1:4", "which output feeds the input (float2 at location 0)"),
            ("B:0:4 X:1:4", "which output feeds the input X0"),
        ] {
            let error = moved("A:1:4 B:2:4", inputs).unwrap_err();
            assert!(error.contains(cause), "{error}");
        }
    }
}
