//! The inputs and outputs of a stage.

use super::node::Metadata;
use super::numbered;
use crate::error::{Result, ensure, invalid};
use crate::linkage::{MOST_ELEMENTS, SIGNATURE_ROWS, Semantic};

numbered! {
    /// DXIL's `SemanticKind`.
    pub(crate) SystemValue {
        Arbitrary = 0,
        VertexID = 1,
        InstanceID = 2,
        Position = 3,
        RenderTargetArrayIndex = 4,
        ViewportArrayIndex = 5,
        ClipDistance = 6,
        CullDistance = 7,
        PrimitiveID = 10,
        SampleIndex = 12,
        IsFrontFace = 13,
        Coverage = 14,
        InnerCoverage = 15,
        Target = 16,
        Depth = 17,
        DepthLessEqual = 18,
        DepthGreaterEqual = 19,
        StencilRef = 20,
        TessFactor = 25,
        InsideTessFactor = 26,
        Barycentrics = 28,
        ShadingRate = 29,
        CullPrimitive = 30,
    }
}

/// How the values of an element or a typed view are read. Their width is each access's business.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum ComponentType {
    Unsigned,
    Signed,
    Float,
}

impl ComponentType {
    pub fn decode(number: u32) -> Result<Self> {
        match number {
            1 | 3 | 5 | 7 | 17 | 18 => Ok(Self::Unsigned),
            2 | 4 | 6 => Ok(Self::Signed),
            8..=16 => Ok(Self::Float),
            _ => Err(invalid!("{number} is not a component type")),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sampling {
    Center,
    Centroid,
    Sample,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Interpolation {
    Flat,
    Perspective(Sampling),
    Linear(Sampling),
}

impl Interpolation {
    fn decode(number: u32) -> Result<Self> {
        Ok(match number {
            1 => Self::Flat,
            0 | 2 => Self::Perspective(Sampling::Center),
            3 => Self::Perspective(Sampling::Centroid),
            4 => Self::Linear(Sampling::Center),
            5 => Self::Linear(Sampling::Centroid),
            6 => Self::Perspective(Sampling::Sample),
            7 => Self::Linear(Sampling::Sample),
            _ => return Err(invalid!("{number} is not an interpolation mode")),
        })
    }

    pub fn sampling(self) -> Sampling {
        match self {
            Self::Flat => Sampling::Center,
            Self::Perspective(sampling) | Self::Linear(sampling) => sampling,
        }
    }
}

/// A rectangle of rows and columns with one semantic.
#[derive(Clone, Debug)]
pub(crate) struct Element<'a> {
    pub semantic: &'a str,
    /// The semantic index of each row. There is at least one row.
    pub indices: Vec<u32>,
    pub system_value: SystemValue,
    pub component: ComponentType,
    pub interpolation: Interpolation,
    pub columns: u32,
    /// `None` for a value that takes no part in packing.
    pub first_row: Option<u32>,
    pub first_column: u32,
    pub stream: u32,
}

impl<'a> Element<'a> {
    pub fn rows(&self) -> u32 {
        self.indices.len() as u32
    }

    /// The row after its last, or 0 if it is not packed.
    pub fn end_row(&self) -> u32 {
        self.first_row.map_or(0, |first| first + self.rows())
    }

    pub fn semantic_of(&self, row: u32) -> Semantic {
        Semantic::new(self.semantic.as_bytes(), self.indices[row as usize])
    }

    /// One row as an element of its own.
    pub fn row(&self, row: u32) -> Self {
        let first_row = self.first_row.map(|first| first + row);
        Self { indices: vec![self.indices[row as usize]], first_row, ..*self }
    }

    /// The row that has this semantic.
    pub fn row_of(&self, semantic: &str, index: u32) -> Option<u32> {
        let row = self.indices.iter().position(|&own| own == index)?;
        self.semantic.eq_ignore_ascii_case(semantic).then_some(row as u32)
    }

    fn read(node: Metadata<'a>) -> Result<Self> {
        const STREAM_TAG: u32 = 0;
        let semantic = node.field(1).text()?;
        let (rows, columns) = (node.field(6).number()?, node.field(7).number()?);
        let first_row = Some(node.field(8).number()?).filter(|&row| row != u32::MAX);
        let first_column = if first_row.is_some() { node.field(9).number()? } else { 0 };
        let stream = node.field(10).tagged(STREAM_TAG).optional_number().unwrap_or(0);
        let fits =
            |first: u32, count: u32, room: u32| count > 0 && first.saturating_add(count) <= room;
        ensure!(
            fits(first_row.unwrap_or(0), rows, SIGNATURE_ROWS as u32)
                && fits(first_column, columns, 4)
                && stream < 4,
            "{semantic:?} lies outside its signature"
        );
        Ok(Self {
            semantic,
            indices: (0..rows as usize)
                .map(|row| node.field(4).field(row).number())
                .collect::<Result<_>>()?,
            system_value: SystemValue::decode(node.field(3).number()?)?,
            component: ComponentType::decode(node.field(2).number()?)?,
            interpolation: Interpolation::decode(node.field(5).number()?)?,
            columns,
            first_row,
            first_column,
            stream,
        })
    }
}

/// Elements are listed in the order of their ids, and no two share a component.
pub(super) fn read(list: Metadata<'_>) -> Result<Vec<Element<'_>>> {
    ensure!(list.fields().len() <= MOST_ELEMENTS, "a signature has too many elements");
    let mut taken = [[0_u8; SIGNATURE_ROWS]; 4];
    let mut elements = Vec::with_capacity(list.fields().len());
    for (id, node) in list.fields().enumerate() {
        ensure!(node.field(0).number()? as usize == id, "signature elements are out of order");
        let element = Element::read(node)?;
        let components = ((1 << element.columns) - 1) << element.first_column;
        for row in element.first_row.unwrap_or(0)..element.end_row() {
            let taken = &mut taken[element.stream as usize][row as usize];
            ensure!(*taken & components == 0, "{:?} overlaps another element", element.semantic);
            *taken |= components;
        }
        elements.push(element);
    }
    Ok(elements)
}
