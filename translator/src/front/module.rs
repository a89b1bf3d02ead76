//! A parsed blob, of either kind.

use std::sync::OnceLock;

use super::container::{Code, Container};
use super::dxbc::{self, Dxbc};
use super::dxil;
use crate::error::Result;
use crate::host::HostResource;
use crate::shader::{Names, Registers};
use crate::{Error, Field, Node, Stage};

/// How many names an error lists.
const NAMES_SHOWN: usize = 16;

/// A parsed blob. It is immutable, so its entry points can be translated in parallel.
#[derive(Debug)]
pub struct Module {
    pub(super) form: Form,
    /// DXC moves debug information into a second copy of the code. It is read when asked for.
    debug_bitcode: Vec<u8>,
    debug: OnceLock<Option<Box<Module>>>,
    /// The name and the text of each source file, where a PDB keeps them apart from the code.
    sources: Vec<(String, String)>,
}

#[derive(Debug)]
#[expect(clippy::large_enum_variant, reason = "a box would cost DXIL an allocation")]
pub(super) enum Form {
    Dxil(dxil::Module),
    Dxbc(Dxbc),
}

impl Module {
    pub(crate) fn parse(blob: &[u8]) -> Result<Self> {
        let Container { code, summary } = Container::read(blob)?;
        Ok(match code {
            Code::Dxil { bitcode, reflection, debug } => {
                let module = dxil::Module::parse(bitcode, reflection, summary.stage.is_none())?;
                Self::new(Form::Dxil(module), debug)
            }
            Code::Dxbc(parts) => Self::new(Form::Dxbc(Dxbc::parse(&parts)), &[]),
        })
    }

    fn new(form: Form, debug_bitcode: &[u8]) -> Self {
        Self {
            form,
            debug_bitcode: debug_bitcode.into(),
            debug: OnceLock::new(),
            sources: Vec::new(),
        }
    }

    pub(super) fn source_text(&self, name: &str) -> Option<&str> {
        fn plain(name: &str) -> impl Iterator<Item = &str> {
            name.split(['/', '\\']).filter(|&part| part != ".")
        }
        self.sources.iter().find(|it| plain(&it.0).eq(plain(name))).map(|it| it.1.as_str())
    }

    pub(super) fn as_dxil(&self) -> Option<&dxil::Module> {
        if let Form::Dxil(module) = &self.form { Some(module) } else { None }
    }

    fn as_dxbc(&self) -> Option<&Dxbc> {
        if let Form::Dxbc(dxbc) = &self.form { Some(dxbc) } else { None }
    }

    /// The name and stage of each entry point. That of DXBC is always `"main"`.
    pub fn entry_points(&self) -> impl Iterator<Item = (&str, Stage)> {
        let exports = self.as_dxil().into_iter().flat_map(dxil::Module::entry_points);
        exports.chain(self.as_dxbc().map(|dxbc| (dxbc::ENTRY_POINT, dxbc.stage)))
    }

    /// The name in [`entry_points`](Self::entry_points) of the one that `name` asks for. Its mangled
    /// name finds it too, and so does `"main"` where there is only one. DXBC keeps no name, so any
    /// finds its entry point.
    pub fn entry_point_name(&self, name: &str) -> Option<&str> {
        search(&[self], name).map(|(_, name)| name)
    }

    /// The name in HLSL of a function whose name may be mangled.
    pub fn plain_name(name: &str) -> &str {
        dxil::metadata::plain_name(name)
    }

    /// The mangled names of the functions that other libraries can call, in no fixed order.
    pub fn exported_functions(&self) -> impl Iterator<Item = &[u8]> {
        self.as_dxil().into_iter().flat_map(dxil::Module::exported_functions)
    }

    /// The mangled names of the functions that it declares, and leaves to other libraries.
    pub fn imported_functions(&self) -> impl Iterator<Item = &[u8]> {
        self.as_dxil().into_iter().flat_map(dxil::Module::imported_functions)
    }

    /// In the order of [`entry_points`](Self::entry_points).
    pub(crate) fn mangled_names(&self) -> impl Iterator<Item = &str> {
        let exports = self.as_dxil().into_iter().flat_map(dxil::Module::mangled_names);
        exports.chain(self.as_dxbc().map(|_| dxbc::ENTRY_POINT))
    }

    /// By class, without those that stand for a vendor's intrinsics. DXBC's are among its code.
    pub(crate) fn declared_resources(&self) -> Option<Vec<HostResource>> {
        self.as_dxil().map(dxil::Module::declared_resources)
    }

    pub(crate) fn node(&self, entry_point: &str) -> Result<Option<Node>> {
        let (_, name) = find_entry_point(&[self], entry_point)?;
        self.as_dxil().map_or(Ok(None), |module| Ok(module.entry_point(name)?.0.node))
    }

    /// The form of this module that has line numbers, if there is one.
    pub(crate) fn with_lines(&self) -> Option<&Self> {
        let read = || {
            let module = self.as_dxil()?.read_debug_form(&self.debug_bitcode).ok()?;
            Some(Box::new(Self {
                sources: self.sources.clone(),
                ..Self::new(Form::Dxil(module), &[])
            }))
        };
        let module = self.debug.get_or_init(read).as_deref().unwrap_or(self);
        module.as_dxil()?.has_lines().then_some(module)
    }
}

/// Parses a blob whose debug information is in the container of a separate PDB. `sources` are the
/// name and the text of each file.
pub fn parse_with_debug(
    blob: &[u8],
    container: &[u8],
    sources: Vec<(String, String)>,
) -> std::result::Result<Module, Error> {
    let debug_bitcode = match Container::read(container)?.code {
        Code::Dxil { bitcode, .. } => bitcode.into(),
        Code::Dxbc(_) => Vec::new(),
    };
    Ok(Module { debug_bitcode, sources, ..Module::parse(blob)? })
}

impl Names for &[&Module] {
    fn name(&self, registers: Registers) -> Option<&str> {
        self.iter().find_map(|module| match &module.form {
            Form::Dxil(module) => module.name(registers),
            Form::Dxbc(dxbc) => dxbc.name(registers),
        })
    }

    fn search_name(&self, registers: Registers) -> Option<&str> {
        self.iter().find_map(|module| match &module.form {
            Form::Dxil(module) => module.search_name(registers),
            Form::Dxbc(dxbc) => dxbc.name(registers),
        })
    }

    fn fields(&self, buffers: &[Registers]) -> Result<Vec<Vec<Field>>> {
        match self.first().and_then(|module| module.as_dxbc()) {
            Some(dxbc) => dxbc.fields(buffers),
            None => dxil::fields(&dxil_modules(self), buffers),
        }
    }
}

/// Those that can be linked.
pub(super) fn dxil_modules<'a>(modules: &[&'a Module]) -> Vec<&'a dxil::Module> {
    modules.iter().filter_map(|module| module.as_dxil()).collect()
}

/// Gives the index of the module that has the entry point, and its own name for it.
pub(super) fn find_entry_point<'a>(modules: &[&'a Module], name: &str) -> Result<(usize, &'a str)> {
    search(modules, name).ok_or_else(|| {
        let all = modules.iter().flat_map(|module| module.entry_points());
        let available = all.take(NAMES_SHOWN).map(|(name, _)| name.into()).collect();
        Error::UnknownEntryPoint { requested: name.into(), available }.into()
    })
}

fn search<'a>(modules: &[&'a Module], name: &str) -> Option<(usize, &'a str)> {
    let numbered = || modules.iter().copied().enumerate();
    let named = numbered().find_map(|(at, module)| match &module.form {
        Form::Dxil(module) => Some((at, module.export(name)?.name.as_str())),
        Form::Dxbc(_) => (at == 0).then_some((at, dxbc::ENTRY_POINT)),
    });
    named.or_else(|| {
        let mut all =
            numbered().flat_map(|(at, module)| module.entry_points().map(move |it| (at, it.0)));
        all.next().filter(|_| name == "main" && all.next().is_none())
    })
}
