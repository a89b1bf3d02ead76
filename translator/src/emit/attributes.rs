//! The inputs of a vertex shader.

use super::Emitter;
use super::interface::{Signature, built_in_of};
use super::ports::{Cell, Form, Port};
use super::values::component_ty;
use crate::dxil::Element;
use crate::error::Result;
use crate::spirv::StorageClass;
use crate::{Error, Stage};

impl Emitter<'_> {
    /// The location of one row of a vertex attribute, or `None` if the options' map lacks it.
    pub fn attribute_location(&self, element: &Element, row: u32) -> Option<u32> {
        let map = &self.shader.options.vertex_inputs;
        if !map.is_empty() {
            return map
                .iter()
                .find(|input| element.row_of(&input.semantic, input.index) == Some(row))
                .map(|input| input.location);
        }
        let is_attribute = |other: &&Element| {
            built_in_of(other.system_value, Signature::Input, Stage::Vertex).is_none()
        };
        let earlier =
            self.shader.entry.inputs.iter().take_while(|other| !std::ptr::eq(*other, element));
        Some(earlier.filter(is_attribute).map(Element::rows).sum::<u32>() + row)
    }

    fn mapped_location(&self, element: &Element, row: u32) -> Result<u32> {
        self.attribute_location(element, row).ok_or_else(|| {
            Error::Options(format!(
                "no location is given for the vertex input {:?} {}",
                element.semantic, element.indices[row as usize]
            ))
        })
    }

    pub fn attribute(&mut self, element: &Element, port: Port) -> Result<Port> {
        let location = self.mapped_location(element, 0)?;
        (1..element.rows()).try_for_each(|row| self.mapped_location(element, row).map(drop))?;
        Ok(self.declare_port_at(port, location))
    }

    /// The map can send the rows of a matrix anywhere. Those are copied into one array.
    pub fn gather_scattered_attributes(&mut self) -> Result<()> {
        let map = &self.shader.options.vertex_inputs;
        if let Some(input) = map
            .iter()
            .enumerate()
            .find_map(|(at, input)| map[..at].iter().find(|other| other.location == input.location))
        {
            return Err(Error::Options(format!(
                "two vertex inputs have location {}",
                input.location
            )));
        }
        for (id, element) in
            self.shader.entry.inputs.iter().enumerate().filter(|(_, element)| element.rows() > 1)
        {
            let locations: Option<Vec<u32>> =
                (0..element.rows()).map(|row| self.attribute_location(element, row)).collect();
            let is_scattered = |locations: &Vec<u32>| {
                locations.windows(2).any(|pair| pair[0].checked_add(1) != Some(pair[1]))
            };
            let Some(locations) = locations.filter(is_scattered) else { continue };
            let (component, form) = (
                component_ty(element.component),
                Form::Grid { rows: element.rows(), columns: element.columns },
            );
            let whole = self.declare_port(Port::new(StorageClass::Private, component, form));
            for (location, row) in locations.into_iter().zip(0..) {
                let part = self.declare_port_at(
                    Port::new(StorageClass::Input, component, Form::vector(element.columns)),
                    location,
                );
                for column in 0..element.columns {
                    let value = self.read_port(part, Cell::at(0, column));
                    self.write_port(whole, Cell::at(row, column), value);
                }
            }
            self.interface.ports[Signature::Input as usize][id] = Some(whole);
        }
        Ok(())
    }
}
