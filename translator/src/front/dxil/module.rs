//! A parsed DXIL module.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::bitcode::{Bitcode, Extent, Linkage};
use super::metadata::{Annotations, Declarations, Export, Exports, Functions, read_entry_point};
use crate::error::{Result, invalid};
use crate::host::HostResource;
use crate::reused::{Reused, reused};
use crate::shader::{EntryPoint, Registers};
use crate::{Field, Stage};

#[derive(Debug)]
pub(crate) struct Module {
    pub(super) bitcode: Reused<Bitcode>,
    pub(super) resources: Declarations,
    pub(super) native_16_bit: bool,
    exports: Exports,
    /// The functions that other libraries can call.
    linkable: FxHashMap<Vec<u8>, u32>,
    /// DXC moves names and layouts into a second module without code. It is read when asked for.
    reflection_bitcode: Reused<Vec<u8>>,
    reflection: OnceLock<Option<Box<Reflection>>>,
}

type Reflection = (Reused<Bitcode>, Declarations);

impl Module {
    pub fn parse(bitcode: &[u8], reflection: &[u8], is_library: bool) -> Result<Self> {
        let mut module = Self::read(bitcode, is_library)?;
        module.resources.recover_names(&mut module.bitcode, reflection);
        module.reflection_bitcode.extend_from_slice(reflection);
        Ok(module)
    }

    /// The same code with debug information.
    pub fn read_debug_form(&self, bitcode: &[u8]) -> Result<Self> {
        Self::read(bitcode, !self.linkable.is_empty())
    }

    fn read(bitcode: &[u8], is_library: bool) -> Result<Self> {
        let mut bitcode = Bitcode::read(bitcode)?;
        let exports = Exports::read(&bitcode)?;
        let native_16_bit = exports.native_16_bit() || bitcode.packs_16_bit;
        bitcode.types.lay_out(native_16_bit)?;
        let linkable = (bitcode.functions.iter().zip(0..))
            .filter(|(function, _)| function.exported && is_library)
            .map(|(function, index)| (bitcode.name_of(function).to_vec(), index))
            .collect();
        Ok(Self {
            resources: Declarations::read(&bitcode)?,
            bitcode,
            native_16_bit,
            exports,
            linkable,
            reflection_bitcode: reused!(Vec<u8>).long_lived(),
            reflection: OnceLock::new(),
        })
    }

    /// The name and stage of each entry point.
    pub fn entry_points(&self) -> impl Iterator<Item = (&str, Stage)> {
        self.exports.list.iter().map(|export| (export.name.as_str(), export.stage))
    }

    pub fn mangled_names(&self) -> impl Iterator<Item = &str> {
        self.exports.list.iter().map(|export| export.mangled_name(&self.bitcode))
    }

    pub fn declared_resources(&self) -> Vec<HostResource> {
        self.resources.for_host()
    }

    /// By its name in HLSL, or its mangled one.
    pub fn export(&self, name: &str) -> Option<&Export> {
        self.exports.find(name)
    }

    pub fn entry_point(&self, name: &str) -> Result<(EntryPoint<'_>, Functions)> {
        let export =
            self.export(name).ok_or_else(|| invalid!("no entry point is named {name:?}"))?;
        read_entry_point(&self.bitcode, &self.exports, export)
    }

    /// The mangled names of the functions that other libraries can call, in no fixed order.
    pub fn exported_functions(&self) -> impl Iterator<Item = &[u8]> {
        self.linkable.keys().map(Vec::as_slice)
    }

    /// The mangled names of the functions that it declares, and leaves to other libraries.
    pub fn imported_functions(&self) -> impl Iterator<Item = &[u8]> {
        let functions = self.bitcode.functions.iter();
        let external = functions.filter(|function| matches!(function.linkage, Linkage::External));
        external.map(|function| self.bitcode.name_of(function))
    }

    /// The body of a function that this library exports.
    pub(super) fn linkable(&self, name: &[u8]) -> Option<u32> {
        self.linkable.get(name).copied()
    }

    pub(super) fn body(&self, function: u32) -> Option<Extent> {
        match self.bitcode.functions[function as usize].linkage {
            Linkage::Defined(body) => Some(body),
            _ => None,
        }
    }

    pub fn has_lines(&self) -> bool {
        self.bitcode.metadata.has_scopes
    }

    pub fn name(&self, registers: Registers) -> Option<&str> {
        self.resources.name(&self.bitcode, registers)
    }

    /// The same, by the whole of the reflection, which is slower to read.
    pub fn search_name(&self, registers: Registers) -> Option<&str> {
        let (bitcode, resources) = self.reflection();
        resources.name(bitcode, registers)
    }

    fn reflection(&self) -> (&Bitcode, &Declarations) {
        let kept = self.reflection.get_or_init(|| {
            let bitcode = Bitcode::read(&self.reflection_bitcode).ok()?;
            Declarations::read(&bitcode).ok().map(|resources| Box::new((bitcode, resources)))
        });
        kept.as_ref().map_or((&self.bitcode, &self.resources), |kept| (&kept.0, &kept.1))
    }
}

/// The members of each of these constant buffers.
pub(crate) fn fields(modules: &[&Module], buffers: &[Registers]) -> Result<Vec<Vec<Field>>> {
    let mut annotations: Vec<Option<Annotations>> = modules.iter().map(|_| None).collect();
    let fields_of = |&registers: &Registers| {
        for (module, annotations) in modules.iter().zip(&mut annotations) {
            let (bitcode, resources) = module.reflection();
            if resources.name(bitcode, registers).is_some() {
                let found =
                    resources.by_register(registers.class, registers.space, registers.first);
                let Some(ty) = found.and_then(|declaration| declaration.ty) else { break };
                return annotations.get_or_insert_with(|| Annotations::read(bitcode)).fields(ty);
            }
        }
        Ok(Vec::new())
    };
    buffers.iter().map(fields_of).collect()
}
