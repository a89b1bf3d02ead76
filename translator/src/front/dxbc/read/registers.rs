//! Temporary and output registers.
//!
//! Each component is a variable, for `mem2reg` to put in SSA form. Up to the next join its value is
//! also kept here, so straight code has no loads or stores at all.

use super::{ANY, Reader};
use crate::error::Result;
use crate::ir::{Op, Storage, Type, Value, Variable};
use crate::passes::optimize::mem2reg::reinterpret;
use crate::shader::linkage::SIGNATURE_ROWS;

/// Where each file starts among all components.
pub(super) mod first {
    use super::SIGNATURE_ROWS;

    pub const OUTPUT: usize = 0;
    pub const PATCH_CONSTANT: usize = OUTPUT + 4 * SIGNATURE_ROWS;
    pub const DEPTH: usize = PATCH_CONSTANT + 4 * SIGNATURE_ROWS;
    pub const COVERAGE: usize = DEPTH + 4;
    pub const STENCIL: usize = COVERAGE + 4;
    pub const TEMP: usize = STENCIL + 4;
}

#[derive(Clone, Copy, Default)]
struct Component {
    value: Value,
    /// The stretch of code in which it has that value.
    stretch: u32,
    variable: Value,
    is_dirty: bool,
}

/// A load that cannot change, kept for the rest of its stretch.
#[derive(Clone, Copy, Default)]
struct Remembered {
    key: [u32; 3],
    stretch: u32,
    value: Value,
}

const REMEMBERED: usize = 64;

pub(super) struct Registers {
    components: Vec<Component>,
    /// The components whose variables are out of date.
    dirty: Vec<u32>,
    /// Counts the joins. Within a stretch, each block is reached only from the one before it.
    stretch: u32,
    remembered: [Remembered; REMEMBERED],
}

impl Registers {
    pub fn new(temps: u32) -> Self {
        Self {
            components: vec![Component::default(); first::TEMP + 4 * temps as usize],
            dirty: Vec::with_capacity(32),
            stretch: 1,
            remembered: [Remembered::default(); REMEMBERED],
        }
    }

    pub fn join(&mut self) {
        self.stretch += 1;
    }

    /// For code that ends the shader.
    pub fn abandon(&mut self) {
        self.dirty.drain(..).for_each(|at| self.components[at as usize].is_dirty = false);
    }

    #[inline]
    pub fn set(&mut self, at: usize, value: Value) {
        let component = &mut self.components[at];
        (component.value, component.stretch) = (value, self.stretch);
        if !std::mem::replace(&mut component.is_dirty, true) {
            self.dirty.push(at as u32);
        }
    }
}

impl Reader<'_> {
    #[inline]
    pub fn cast(&mut self, value: Value, ty: Type) -> Value {
        if ty == ANY { value } else { reinterpret(&mut self.program, value, ty, Value::NONE) }
    }

    #[inline]
    pub fn register(&mut self, at: usize, ty: Type) -> Result<Value> {
        let Component { mut value, stretch, variable, .. } = self.registers.components[at];
        if stretch != self.registers.stretch {
            // Outside loops, what has not been stored by now never was.
            value = if variable == Value::NONE && !self.flow.is_in_loop() {
                self.program.u32(0)
            } else {
                let pointer = self.variable_of_register(at)?;
                self.program.append(Op::Load, if ty == ANY { Type::I32 } else { ty }, &[pointer])
            };
            let component = &mut self.registers.components[at];
            (component.value, component.stretch) = (value, self.registers.stretch);
        }
        Ok(self.cast(value, ty))
    }

    fn variable_of_register(&mut self, at: usize) -> Result<Value> {
        let variable = &mut self.registers.components[at].variable;
        if *variable == Value::NONE {
            *variable = self.program.add_variable(Variable::words(Storage::Local, 1))?;
        }
        Ok(*variable)
    }

    /// Brings the variables up to date, at the end of a block.
    pub fn store_registers(&mut self) -> Result<()> {
        while let Some(at) = self.registers.dirty.pop() {
            let pointer = self.variable_of_register(at as usize)?;
            let component = &mut self.registers.components[at as usize];
            component.is_dirty = false;
            self.program.append(Op::Store, Type::VOID, &[pointer, component.value]);
        }
        Ok(())
    }

    /// What `load` gave for this key earlier in the stretch, or gives now.
    #[inline]
    pub fn remember(&mut self, key: [u32; 3], load: impl FnOnce(&mut Self) -> Value) -> Value {
        let at = (key[0].wrapping_mul(29) ^ key[1] ^ key[2].wrapping_mul(13)) as usize % REMEMBERED;
        let (known, stretch) = (self.registers.remembered[at], self.registers.stretch);
        if (known.key, known.stretch) == (key, stretch) {
            return known.value;
        }
        let value = load(self);
        self.registers.remembered[at] = Remembered { key, stretch, value };
        value
    }
}
