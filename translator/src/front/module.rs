//! A parsed blob.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::container::Container;
use super::dxil::bitcode::{Bitcode, Extent, Linkage};
use super::dxil::metadata::{
    Annotations, Declarations, Export, Exports, Functions, plain_name, read_entry_point,
};
use crate::error::Result;
use crate::shader::{EntryPoint, Names, Registers};
use crate::{Error, Field, Stage};

/// How many names an error lists.
const NAMES_SHOWN: usize = 16;

/// A parsed blob. It is immutable, so its entry points can be translated in parallel.
#[derive(Debug)]
pub struct Module {
    pub(super) bitcode: Bitcode,
    pub(super) resources: Declarations,
    pub(super) native_16_bit: bool,
    exports: Exports,
    /// The functions that other libraries can call.
    linkable: FxHashMap<Vec<u8>, u32>,
    /// DXC moves names and layouts into a second module without code. It is read when asked for.
    reflection_bitcode: Vec<u8>,
    reflection: OnceLock<Option<(Bitcode, Declarations)>>,
    /// And it moves debug information into a third, which has the code too.
    debug_bitcode: Vec<u8>,
    debug: OnceLock<Option<Box<Module>>>,
}

impl Module {
    pub(crate) fn parse(blob: &[u8]) -> Result<Self> {
        let Container { bitcode, reflection, debug, summary } = Container::read(blob)?;
        let mut module = Self::read(bitcode, summary.stage.is_none())?;
        module.resources.recover_names(&mut module.bitcode, reflection);
        (module.reflection_bitcode, module.debug_bitcode) = (reflection.into(), debug.into());
        Ok(module)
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
            reflection_bitcode: Vec::new(),
            reflection: OnceLock::new(),
            debug_bitcode: Vec::new(),
            debug: OnceLock::new(),
        })
    }

    /// The name and stage of each entry point.
    pub fn entry_points(&self) -> impl Iterator<Item = (&str, Stage)> {
        self.exports.list.iter().map(|export| (export.name.as_str(), export.stage))
    }

    /// The name in [`entry_points`](Self::entry_points) of the one that `name` asks for. Its mangled
    /// name finds it too, and so does `"main"` where there is only one.
    pub fn entry_point_name(&self, name: &str) -> Option<&str> {
        find_export(&[self], name).map(|(_, export)| export.name.as_str())
    }

    /// The name in HLSL of a function whose name may be mangled.
    pub fn plain_name(name: &str) -> &str {
        plain_name(name)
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

    /// The form of this module that has line numbers, if there is one.
    pub(crate) fn with_lines(&self) -> Option<&Self> {
        let read = || Self::read(&self.debug_bitcode, !self.linkable.is_empty()).ok().map(Box::new);
        let module = self.debug.get_or_init(read).as_deref().unwrap_or(self);
        module.bitcode.metadata.has_scopes.then_some(module)
    }

    fn reflection(&self) -> (&Bitcode, &Declarations) {
        let kept = self.reflection.get_or_init(|| {
            let bitcode = Bitcode::read(&self.reflection_bitcode).ok()?;
            Declarations::read(&bitcode).ok().map(|resources| (bitcode, resources))
        });
        kept.as_ref().map_or((&self.bitcode, &self.resources), |kept| (&kept.0, &kept.1))
    }
}

impl Names for &[&Module] {
    fn name(&self, registers: Registers) -> Option<&str> {
        self.iter().find_map(|module| module.resources.name(&module.bitcode, registers))
    }

    fn search_name(&self, registers: Registers) -> Option<&str> {
        let mut reflections = self.iter().map(|module| module.reflection());
        reflections.find_map(|(bitcode, resources)| resources.name(bitcode, registers))
    }

    fn fields(&self, buffers: &[Registers]) -> Result<Vec<Vec<Field>>> {
        let mut annotations: Vec<Option<Annotations>> = self.iter().map(|_| None).collect();
        let fields_of = |&registers: &Registers| {
            for (module, annotations) in self.iter().zip(&mut annotations) {
                let (bitcode, resources) = module.reflection();
                if resources.name(bitcode, registers).is_some() {
                    let found =
                        resources.by_register(registers.class, registers.space, registers.first);
                    let Some(ty) = found.and_then(|declaration| declaration.ty) else { break };
                    return annotations
                        .get_or_insert_with(|| Annotations::read(bitcode))
                        .fields(ty);
                }
            }
            Ok(Vec::new())
        };
        buffers.iter().map(fields_of).collect()
    }
}

/// Gives the index of the module that has the entry point, too.
pub(super) fn find_entry_point<'a>(
    modules: &[&'a Module],
    name: &str,
) -> Result<(usize, EntryPoint<'a>, Functions)> {
    let (at, export) = find_export(modules, name).ok_or_else(|| {
        let all = modules.iter().flat_map(|module| module.entry_points());
        let available = all.take(NAMES_SHOWN).map(|(name, _)| name.into()).collect();
        Error::UnknownEntryPoint { requested: name.into(), available }
    })?;
    let (entry, functions) = read_entry_point(&modules[at].bitcode, &modules[at].exports, export)?;
    Ok((at, entry, functions))
}

fn find_export<'a>(modules: &[&'a Module], name: &str) -> Option<(usize, &'a Export)> {
    let numbered = || modules.iter().enumerate();
    numbered().find_map(|(at, module)| Some((at, module.exports.find(name)?))).or_else(|| {
        let mut all =
            numbered().flat_map(|(at, module)| module.exports.list.iter().map(move |e| (at, e)));
        all.next().filter(|_| name == "main" && all.next().is_none())
    })
}
