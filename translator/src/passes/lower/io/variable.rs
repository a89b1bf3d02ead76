//! The SPIR-V variable behind a signature element, and how to reach one component of it.

use crate::Stage;
use crate::ir::{
    Builder, BuiltIn, Composite, Decoration, Index, Program, StorageClass, Type, Value,
};
use crate::passes::lower::built_ins;

#[derive(Clone, Copy, Debug)]
pub(super) struct IoVariable {
    /// [`Value::NONE`] until it is declared.
    pub pointer: Value,
    pub class: StorageClass,
    /// Always 32 bits or a bool, so that 16-bit elements need no device feature.
    pub component: Type,
    /// The whole is an array with this many vertices.
    pub vertices: Option<u32>,
    pub form: Form,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Form {
    /// An array of rows if there are several, each a vector if it has several columns.
    Grid { rows: u32, columns: u32 },
    /// Row after row from index `first`, in an array of `length` scalars.
    Flat { first: u32, columns: u32, length: u32 },
}

impl Form {
    pub fn vector(columns: u32) -> Self {
        Self::Grid { rows: 1, columns }
    }

    /// How many locations it takes.
    pub fn rows(self) -> u32 {
        match self {
            Self::Grid { rows: count, .. } | Self::Flat { length: count, .. } => count,
        }
    }

    pub fn columns(self) -> u32 {
        match self {
            Self::Grid { columns, .. } | Self::Flat { columns, .. } => columns,
        }
    }
}

/// One component of a variable.
#[derive(Clone, Copy, Default)]
pub(super) struct Cell {
    pub vertex: Index,
    pub row: Index,
    pub column: u32,
}

impl Cell {
    pub fn at(row: u32, column: u32) -> Self {
        Self { row: row.into(), column, ..Self::default() }
    }
}

impl IoVariable {
    pub fn new(class: StorageClass, component: Type, form: Form) -> Self {
        Self { pointer: Value::NONE, class, component, vertices: None, form }
    }

    /// One that has the type of a built-in, and is yet to be declared.
    pub fn like(program: &mut Program, built_in: BuiltIn, class: StorageClass) -> Self {
        let ty = built_ins::type_of(program, built_in);
        match program.composite(ty) {
            Some(Composite::Array { element, length: Some(length), .. }) => {
                Self::new(class, element, Form::Flat { first: 0, columns: 1, length })
            }
            _ => Self::new(class, ty.element(), Form::vector(ty.lanes() as u32)),
        }
    }

    pub fn built_in_output(program: &mut Program, stage: Stage, built_in: BuiltIn) -> Self {
        Self::like(program, built_in, StorageClass::Output).declare_as(program, stage, built_in)
    }

    pub fn ty(self, program: &mut Program) -> Type {
        let (element, length) = match self.form {
            Form::Grid { rows, columns } => {
                (self.component.times(columns as usize), Some(rows).filter(|&rows| rows > 1))
            }
            Form::Flat { length, .. } => (self.component, Some(length)),
        };
        let lengths = length.into_iter().chain(self.vertices);
        lengths.fold(element, |ty, length| program.array_type(ty, length))
    }

    pub fn declare(self, program: &mut Program) -> Self {
        let ty = self.ty(program);
        Self { pointer: program.global(self.class, ty, None), ..self }
    }

    pub fn declare_as(self, program: &mut Program, stage: Stage, built_in: BuiltIn) -> Self {
        let ty = self.ty(program);
        Self { pointer: built_ins::declare(program, stage, built_in, self.class, ty), ..self }
    }

    pub fn declare_at(self, program: &mut Program, location: u32, component: u32) -> Self {
        let declared = self.declare(program);
        program.decorate_with(declared.pointer, Decoration::Location, location);
        if component > 0 {
            program.decorate_with(declared.pointer, Decoration::Component, component);
        }
        declared
    }

    fn access(self, b: &mut Builder, ty: Type, indices: [Option<Index>; 3]) -> Value {
        let (mut values, mut count) = ([Value::NONE; 3], 0);
        for index in indices.into_iter().flatten() {
            values[count] = index.value(b);
            count += 1;
        }
        b.access(ty, self.pointer, &values[..count])
    }

    fn cell_pointer(self, b: &mut Builder, cell: Cell) -> Value {
        let (outer, inner) = match self.form {
            Form::Grid { rows, columns } => {
                ((rows > 1).then_some(cell.row), (columns > 1).then_some(cell.column.into()))
            }
            Form::Flat { first, columns, .. } => {
                (Some(cell.row.times(b, columns).plus(first + cell.column)), None)
            }
        };
        self.access(b, self.component, [self.vertices.map(|_| cell.vertex), outer, inner])
    }

    /// For interpolation, which takes whole vectors. Gives the pointer and the cell's lane.
    pub fn row_pointer(self, b: &mut Builder, cell: Cell) -> (Value, usize) {
        let Form::Grid { rows, columns } = self.form else {
            return (self.cell_pointer(b, cell), 0);
        };
        let ty = self.component.times(columns as usize);
        (self.access(b, ty, [None, (rows > 1).then_some(cell.row), None]), cell.column as usize)
    }

    /// Columns that the variable lacks read as zero.
    pub fn read(self, b: &mut Builder, cell: Cell) -> Value {
        if cell.column >= self.form.columns() {
            return b.constant(self.component, 0);
        }
        let pointer = self.cell_pointer(b, cell);
        if self.class == StorageClass::Input { b.load_invariant(pointer) } else { b.load(pointer) }
    }

    pub fn write(self, b: &mut Builder, cell: Cell, value: Value) {
        if cell.column < self.form.columns() {
            let pointer = self.cell_pointer(b, cell);
            b.store(pointer, value);
        }
    }
}

/// Part of an output that a second variable must also hold when the vertex is finished.
#[derive(Clone, Copy)]
pub(super) struct Mirror {
    pub from: IoVariable,
    pub first: Cell,
    pub to: IoVariable,
    pub stream: u32,
}

impl Mirror {
    pub fn copy(self, b: &mut Builder) {
        for column in 0..self.to.form.columns() {
            let value =
                self.from.read(b, Cell { column: self.first.column + column, ..self.first });
            let value = b.bitcast(value, self.to.component);
            self.to.write(b, Cell::at(0, column), value);
        }
    }
}
