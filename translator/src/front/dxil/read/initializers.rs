//! The first contents of a global variable. They go straight into its cells, as a table can be far
//! larger than any value.

use super::body::Body;
use crate::error::{Result, ensure};
use crate::front::dxil::bitcode::{ConstantKind, TypeId};
use crate::ir::{Storage, Type, Value};
use crate::limits;

/// A variable's cells as they are filled.
struct Cells {
    bits: Vec<u64>,
    cell_size: u32,
    native_16_bit: bool,
}

impl Cells {
    fn write(&mut self, offset: u32, ty: Type, bits: u64) {
        let (size, bits) = (self.cell_size, ty.stored_bits(bits & ty.mask(), self.native_16_bit));
        let mut rest = u128::from(bits) << (8 * (offset % size));
        for cell in self.bits.iter_mut().skip((offset / size) as usize).take(2) {
            *cell |= rest as u64 & Type::int(8 * size as u8).mask();
            rest >>= 8 * size;
        }
    }
}

impl Body<'_, '_> {
    /// Declares a variable that starts as the constant with this number, and gives its address.
    pub fn initialized_variable(&mut self, ty: TypeId, number: u64, depth: usize) -> Result<Value> {
        let kind = self.find_constant(number)?.0.kind;
        let has_contents = !matches!(kind, ConstantKind::Undef | ConstantKind::Null);
        if has_contents {
            self.count_initial_elements(self.types.layout(ty).scalars)?;
        }
        let pointer = self.variable(ty, 1, Storage::Static)?;
        let program = &self.loader.program;
        let Some(id) = program.ty(pointer).variable() else { return Ok(pointer) };
        let (variable, native_16_bit) = (&program.variables[id], program.native_16_bit);
        let mut cells =
            Cells { bits: Vec::new(), cell_size: variable.cell.size(native_16_bit), native_16_bit };
        if has_contents {
            cells.bits.resize(variable.cell_count as usize, 0);
            self.fill(&mut cells, 0, ty, number, depth)?;
        }
        self.loader.program.variables[id].initializer =
            Some(cells.bits).filter(|_| !matches!(kind, ConstantKind::Undef));
        Ok(pointer)
    }

    fn count_initial_elements(&mut self, count: u32) -> Result<()> {
        self.loader.initial_elements = self.loader.initial_elements.saturating_add(count);
        limits::INITIALIZER_ELEMENTS.check(self.loader.initial_elements as usize)
    }

    fn fill(
        &mut self,
        cells: &mut Cells,
        offset: u32,
        ty: TypeId,
        number: u64,
        depth: usize,
    ) -> Result<()> {
        limits::TYPE_DEPTH.check(depth)?;
        let (types, (constant, pool)) = (self.types, self.find_constant(number)?);
        let count = types.layout(ty).scalars;
        ensure!(types.layout(constant.ty).scalars == count, "an initializer has the wrong type");
        let mut write = |index: u32, bits: u64| {
            let (scalar, within) = types.scalar(ty, index);
            cells.write(offset.saturating_add(within), scalar, bits);
        };
        match constant.kind {
            // An empty member takes time too.
            _ if count == 0 => self.count_initial_elements(1)?,
            ConstantKind::Undef | ConstantKind::Null => {}
            ConstantKind::Bits(bits) if count == 1 => write(0, bits),
            ConstantKind::Data(elements) => {
                ensure!(elements.len() >= count as usize, "a constant has too few elements");
                (0..count).zip(elements.of(pool)).for_each(|(index, &bits)| write(index, bits));
            }
            ConstantKind::Aggregate(members) => {
                let (mut index, mut filled) = (0, 0);
                while filled < count {
                    let member = types.member(ty, index as u64)?;
                    let inner = self.constant_field(number, members, index)?;
                    self.fill(
                        cells,
                        offset.saturating_add(member.offset),
                        member.ty,
                        inner,
                        depth + 1,
                    )?;
                    (index, filled) = (index + 1, filled + types.layout(member.ty).scalars);
                }
            }
            _ => {
                let value = self.constant(number, depth)?;
                ensure!(value.count == count, "an initializer has the wrong type");
                for index in 0..count {
                    write(
                        index,
                        self.loader.program.as_constant(self.part(value, index)).unwrap_or(0),
                    );
                }
            }
        }
        Ok(())
    }
}
