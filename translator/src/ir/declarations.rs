//! What a SPIR-V module has besides its code. Lowering passes fill it, and the back end copies it.

use super::capabilities::{extension_of, feature_of};
use super::{
    BuiltIn, Capability, Decoration, ExecutionMode, Op, Program, StorageClass, Type, Value,
};
use crate::arena::Span;
use crate::reused::reusable;
use crate::{Feature, Features};

#[derive(Debug, Default)]
pub(crate) struct Declarations {
    /// Every variable, those of the function too.
    pub globals: Vec<Value>,
    pub built_ins: Vec<(BuiltIn, Value)>,
    /// Those that no flag stands for, each with its operand if it takes one.
    pub decorations: Vec<(Value, Decoration, Option<u32>)>,
    /// Spans of `text`.
    pub names: Vec<(Value, Span)>,
    /// The same for results of instructions, which may have been removed since.
    pub result_names: Vec<(Value, Span)>,
    pub text: String,
    /// Spans of `mode_operands`.
    pub modes: Vec<(ExecutionMode, Span)>,
    pub mode_operands: Vec<u32>,
    pub capabilities: Vec<Capability>,
    pub newer_capabilities: Vec<super::newer::NewerCapability>,
    pub extensions: Vec<&'static str>,
    pub features: Features,
    /// Text for whoever reads the module, in order.
    pub strings: Vec<String>,
    /// Non-semantic instructions for a driver or a tool to find.
    pub signals: Vec<crate::host::Note>,
    /// The departures from Direct3D that Vulkan forces.
    pub warnings: Vec<String>,
}

reusable!(Declarations { globals, built_ins, decorations, names, result_names, text, modes, mode_operands, capabilities, newer_capabilities, extensions, strings, signals, warnings; features });

impl Program {
    /// Declares a variable, and gives the pointer to it.
    pub fn global(&mut self, class: StorageClass, ty: Type, initializer: Option<Value>) -> Value {
        let value = self.leaf(Op::Global, ty.pointer_in(class));
        self.set_operands(value, initializer.as_slice());
        if self.declarations.globals.is_empty() {
            self.declarations.globals.reserve(32);
            self.declarations.decorations.reserve(64);
        }
        self.declarations.globals.push(value);
        value
    }

    /// Declares a specialization constant, only the first time. It is a global that is no pointer,
    /// whose initializer is its default.
    pub fn spec_constant(&mut self, id: u32, ty: Type, default: u64) -> Value {
        self.declared_spec_constant(id).unwrap_or_else(|| {
            let (value, default) = (self.leaf(Op::Global, ty), self.constant(ty, default));
            self.set_operands(value, &[default]);
            self.declarations.globals.push(value);
            self.decorate_with(value, Decoration::SpecId, id);
            value
        })
    }

    pub fn declared_spec_constant(&self, id: u32) -> Option<Value> {
        let mut all = self.declarations.decorations.iter();
        all.find(|it| (it.1, it.2) == (Decoration::SpecId, Some(id))).map(|it| it.0)
    }

    pub fn declared_built_in(&self, built_in: BuiltIn, class: StorageClass) -> Option<Value> {
        let mut all = self.declarations.built_ins.iter();
        let found = all
            .find(|&&(it, value)| it == built_in && self.ty(value).storage_class() == Some(class));
        found.map(|&(_, value)| value)
    }

    pub fn decorate(&mut self, value: Value, decoration: Decoration) {
        self.declarations.decorations.push((value, decoration, None));
    }

    pub fn decorate_with(&mut self, value: Value, decoration: Decoration, operand: u32) {
        self.declarations.decorations.push((value, decoration, Some(operand)));
    }

    pub fn name(&mut self, value: Value, name: &str) {
        let Declarations { names, text, .. } = &mut *self.declarations;
        if names.is_empty() {
            names.reserve(16);
            text.reserve(256);
        }
        names.push((value, Span::new(text.len(), text.len() + name.len())));
        text.push_str(name);
    }

    /// The name goes to whatever stands for the value in the end, if anything does.
    pub fn name_result(&mut self, value: Value, name: &str) {
        let Declarations { result_names, text, .. } = &mut *self.declarations;
        result_names.push((value, Span::new(text.len(), text.len() + name.len())));
        text.push_str(name);
    }

    pub fn mode(&mut self, mode: ExecutionMode, operands: &[u32]) {
        let Declarations { modes, mode_operands, .. } = &mut *self.declarations;
        if modes.is_empty() {
            modes.reserve(4);
            mode_operands.reserve(12);
        }
        modes.push((mode, Span::append(mode_operands, operands.iter().copied())));
    }

    /// Also notes the extension and the Vulkan feature that come with it.
    #[inline]
    pub fn capability(&mut self, capability: Capability) {
        if !self.has_capability(capability) {
            self.add_capability(capability);
        }
    }

    fn add_capability(&mut self, capability: Capability) {
        self.declarations.capabilities.push(capability);
        feature_of(capability).into_iter().for_each(|feature| self.require(feature));
        extension_of(capability).into_iter().for_each(|extension| self.extension(extension));
    }

    #[inline(never)]
    pub fn has_capability(&self, capability: Capability) -> bool {
        self.declarations.capabilities.contains(&capability)
    }

    pub fn extension(&mut self, extension: &'static str) {
        if !self.declarations.extensions.contains(&extension) {
            self.declarations.extensions.push(extension);
        }
    }

    /// The translation fails at its end if the target does not grant this.
    pub fn require(&mut self, feature: Feature) {
        self.declarations.features.insert(feature);
    }

    /// Notes a departure from Direct3D that Vulkan forces.
    pub fn warn(&mut self, warning: &str) {
        if !self.declarations.warnings.iter().any(|earlier| earlier == warning) {
            self.declarations.warnings.push(warning.into());
        }
    }
}
