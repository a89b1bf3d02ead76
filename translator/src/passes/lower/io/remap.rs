//! Asks an embedding host where each signature element goes.
//!
//! The host sees one stage at a time, and links them itself. Without a say from it, an element lies
//! at its packed row and column, on which Direct3D makes neighbouring stages agree.

use rustc_hash::FxHashMap;

use super::layout::Layout;
use crate::error::{Fault, Result};
use crate::facts::Facts;
use crate::host::{Capture, Graphics, IoElement, IoLocation, IoRemapper};
use crate::shader::{Element, EntryPoint, Signature, SystemValue};
use crate::{Error, Options, Stage};

/// No device has so many, and a link holds a location in a byte.
const MAX_LOCATIONS: u32 = 256;

/// The host's answers.
#[derive(Default)]
pub(crate) struct Remapped {
    /// Nothing is known of the neighbouring stages, or of the rasterizer's state.
    pub is_hosted: bool,
    pub patch_location: Option<u32>,
    /// The specialization constant that holds the rasterizer's sample count.
    pub sample_count_id: Option<u32>,
    /// By signature, packed row and column.
    places: FxHashMap<(usize, u32, u32), IoLocation>,
    /// Each with the id of its output.
    pub(super) captures: Vec<(usize, Capture)>,
}

impl Remapped {
    /// Where the host wants one row of an element.
    #[inline]
    pub(super) fn place(&self, signature: Signature, it: &Element, row: u32) -> Option<IoLocation> {
        if self.places.is_empty() {
            return None;
        }
        self.places.get(&(signature as usize, it.first_row? + row, it.first_column)).copied()
    }

    /// Asks about the inputs, the outputs and the patch constants, in the order of each signature.
    pub fn ask(
        host: &Graphics,
        entry: &EntryPoint,
        options: &Options,
        facts: &mut Facts,
    ) -> Result<Self> {
        let Graphics { remapper, patch_location, sample_count_id, .. } = *host;
        let given = Self { is_hosted: true, patch_location, sample_count_id, ..Self::default() };
        let (host, mut layout) =
            (remapper.unwrap_or(&()), Layout { entry, options, facts, remapped: &given });
        check_patch_location(&layout)?;
        let (mut places, mut captures) = (FxHashMap::default(), Vec::new());
        for signature in [Signature::Input, Signature::Output, Signature::PatchConstant] {
            let mut taken = Taken::default();
            for (id, element) in entry.elements(signature).iter().enumerate() {
                if signature == Signature::Output {
                    captures.extend(ask_capture(host, entry.stage, element)?.map(|it| (id, it)));
                }
                let Some(first) = ask_place(host, &mut layout, signature, element)? else {
                    continue;
                };
                taken.claim(element, first)?;
                for row in 0..element.rows() {
                    let packed = element.first_row.unwrap_or(0) + row;
                    let place = IoLocation { location: first.location + row, ..first };
                    places.insert((signature as usize, packed, element.first_column), place);
                }
            }
        }
        Ok(Self { places, captures, ..given })
    }
}

fn check_patch_location(layout: &Layout) -> Result<()> {
    let Some(first) = layout.remapped.patch_location else { return Ok(()) };
    let (entry, is_domain) = (layout.entry, layout.entry.stage == Stage::Domain);
    let rows = Element::span(if is_domain { &entry.inputs } else { &entry.outputs });
    if entry.patch_constants.is_empty() || (rows..MAX_LOCATIONS).contains(&first) {
        return Ok(());
    }
    let cause = format!("patch constants cannot start at location {first}, after {rows} rows");
    Err(Error::Options(cause).into())
}

/// `None` for an element that has no location.
fn ask_place(
    host: &dyn IoRemapper,
    layout: &mut Layout,
    signature: Signature,
    element: &Element,
) -> Result<Option<IoLocation>> {
    let stage = layout.entry.stage;
    let is_patch = signature == Signature::PatchConstant;
    let is_input = signature == Signature::Input || is_patch && stage == Stage::Domain;
    let has_location = match signature {
        Signature::Input => true,
        Signature::Output => stage != Stage::Pixel && layout.is_consumed(element),
        Signature::PatchConstant => layout.patch_packing()?.is_none(),
    };
    if !has_location || element.first_row.is_none() || layout.built_in(signature, element).is_some()
    {
        return Ok(None);
    }
    let (location, question) = (layout.varying(signature, element), describe(element));
    let mut place =
        IoLocation { location, component: element.first_column, is_per_primitive: is_patch };
    let is_attribute = (signature, stage) == (Signature::Input, Stage::Vertex);
    if is_attribute {
        place.component = 0;
        if !host.vertex_input(question, &mut place.location) {
            return Err(refusal(element, "has no location"));
        }
    } else if element.system_value != SystemValue::Arbitrary {
        // Ferry passes some as varyings, but the host knows them only as built-ins.
        return Ok(Some(place));
    }
    let ask = if is_input { IoRemapper::input } else { IoRemapper::output };
    if !ask(host, question, &mut place) {
        return Err(refusal(element, "has no location"));
    }
    place.is_per_primitive &= stage == Stage::Pixel;
    Ok(Some(place))
}

fn ask_capture(host: &dyn IoRemapper, stage: Stage, output: &Element) -> Result<Option<Capture>> {
    let mut capture = None;
    if matches!(stage, Stage::Vertex | Stage::Domain | Stage::Geometry)
        && !matches!(output.system_value, SystemValue::ClipDistance | SystemValue::CullDistance)
        && !host.stream_output(describe(output), &mut capture)
    {
        return Err(refusal(output, "is refused for stream output"));
    }
    Ok(capture)
}

fn describe<'a>(element: &Element<'a>) -> IoElement<'a> {
    IoElement {
        semantic: element.semantic,
        index: element.indices[0],
        first_row: element.first_row.unwrap_or(0),
        rows: element.rows(),
    }
}

/// The components of each location that a signature's elements have been given.
#[derive(Default)]
struct Taken(FxHashMap<u32, u32>);

impl Taken {
    fn claim(&mut self, element: &Element, place: IoLocation) -> Result<()> {
        let IoLocation { location, component, .. } = place;
        if location > MAX_LOCATIONS - element.rows() || component > 4 - element.columns {
            let cause = format!("does not fit at location {location}, component {component}");
            return Err(refusal(element, &cause));
        }
        let components = ((1 << element.columns) - 1) << component;
        for location in location..location + element.rows() {
            let taken = self.0.entry(location).or_default();
            if *taken & components != 0 {
                return Err(refusal(element, &format!("overlaps another at location {location}")));
            }
            *taken |= components;
        }
        Ok(())
    }
}

fn refusal(element: &Element, cause: &str) -> Fault {
    let (semantic, index) = (element.semantic, element.indices[0]);
    Error::Binding(format!("by the host's remapping, {semantic:?} {index} {cause}")).into()
}
