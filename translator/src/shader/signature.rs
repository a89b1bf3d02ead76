//! The inputs and outputs of a stage.

use super::linkage::{MAX_ELEMENTS, SIGNATURE_ROWS, Semantic};
use super::numbered;
use crate::error::{Result, ensure, invalid};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Signature {
    Input,
    Output,
    /// Or, in a mesh shader, the outputs for each primitive.
    PatchConstant,
}

numbered! {
    /// Numbered as DXIL's `SemanticKind`.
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
    pub fn name(self) -> &'static str {
        match self {
            Self::Unsigned => "uint",
            Self::Signed => "int",
            Self::Float => "float",
        }
    }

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
    pub fn decode(number: u32) -> Result<Self> {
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

    /// How many rows a signature spans.
    pub fn span(elements: &[Self]) -> u32 {
        elements.iter().map(Self::end_row).max().unwrap_or(0)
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
}

/// Each element lies inside the signature, and no two share a component.
pub(crate) fn check_signature(elements: &[Element]) -> Result<()> {
    ensure!(elements.len() <= MAX_ELEMENTS, "a signature has too many elements");
    let mut taken = [[0_u8; SIGNATURE_ROWS]; 4];
    let fits = |first: u32, count: u32, room: u32| count > 0 && first.saturating_add(count) <= room;
    for element @ Element { semantic, columns, first_row, first_column, stream, .. } in elements {
        ensure!(
            fits(first_row.unwrap_or(0), element.rows(), SIGNATURE_ROWS as u32)
                && fits(*first_column, *columns, 4)
                && *stream < 4,
            "{semantic:?} lies outside its signature"
        );
        let components = ((1 << columns) - 1) << first_column;
        for row in first_row.unwrap_or(0)..element.end_row() {
            let taken = &mut taken[*stream as usize][row as usize];
            ensure!(*taken & components == 0, "{semantic:?} overlaps another element");
            *taken |= components;
        }
    }
    Ok(())
}
