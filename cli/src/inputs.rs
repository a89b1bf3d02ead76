//! From files and flags to requests: what every command that takes shaders has in common.

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Context, Result, anyhow, ensure};
use ferry_cache::{Blob, Cause, Error, LibrarySet, Request, read_dump};
use ferry_interop::BindingsFile;
use ferry_translator::Error::UnresolvedFunction;
use ferry_translator::{Options, Target};

use crate::options::OptionFlags;
use crate::retarget::Devices;
use crate::root_signature::{RootSignatureFlags, RootSignatures};

#[derive(clap::Args)]
pub struct InputFlags {
    /// Take only this entry point
    #[arg(long, value_name = "NAME")]
    entry: Option<String>,
    /// Look in this library for the functions that an input lacks; repeat it for several
    #[arg(long, value_name = "LIBRARY")]
    link: Vec<PathBuf>,
    #[command(flatten, next_help_heading = "Bindings and code")]
    pub root_signature: RootSignatureFlags,
    /// Take register shifts and an explicit table of bindings from this TOML file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["ShiftFlags", "root_signature"])]
    bindings: Option<PathBuf>,
    #[command(flatten)]
    options: OptionFlags,
}

impl InputFlags {
    /// The files that these flags name.
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.link.iter().chain(&self.bindings).chain(self.root_signature.files())
    }
}

pub struct Inputs<'a> {
    flags: &'a InputFlags,
    pub devices: Devices,
    libraries: LibrarySet,
    root_signatures: Option<RootSignatures>,
    bindings: Option<BindingsFile>,
}

impl<'a> Inputs<'a> {
    pub fn new(flags: &'a InputFlags, targets: &[Target]) -> Result<Self> {
        let library = |path: &PathBuf| {
            let blob = read_blob(path)?;
            ensure!(blob.summary().stage.is_none(), "this is one shader, not a library");
            blob.entry_points()?;
            Ok(blob)
        };
        let libraries =
            flags.link.iter().map(|path| library(path).with_context(|| path.display().to_string()));
        let libraries = libraries.collect::<Result<_>>()?;
        let bindings = flags.bindings.as_deref().map(BindingsFile::read).transpose();
        let bindings = bindings.map_err(|cause| anyhow!(cause))?;
        Ok(Self {
            flags,
            devices: Devices {
                choices: targets.iter().cloned().map(Into::into).collect(),
                view_alignment: None,
            },
            libraries,
            bindings,
            root_signatures: flags.root_signature.load()?,
        })
    }

    /// One request for each entry point of `file` and each target.
    pub fn requests(&self, file: &Path) -> Result<Vec<Request>> {
        let name = || file.display().to_string();
        let mut requests = match is_dump(file) {
            true => vec![read_dump(file)?],
            false => self.entry_points(file).with_context(name)?,
        };
        for request in &mut requests {
            // A dump may list libraries that the shader does not call. The layer's keys do not.
            let dumped = request.libraries.drain(..).collect();
            request.libraries = LibrarySet::resolve(&request.blob, &[&dumped]);
            self.apply_flags(request).with_context(name)?;
        }
        Ok(requests.iter().flat_map(|it| self.devices.requests(it, is_dump(file))).collect())
    }

    /// The request again with the libraries, if it failed for want of a function. The layer also
    /// links only then, so that a pack's keys are the ones that it asks for.
    pub fn linked(&self, request: &Request, error: &Error) -> Option<Request> {
        let is_unresolved = matches!(error.cause, Cause::Translator(UnresolvedFunction(_)));
        let given = is_unresolved.then(|| request.libraries.iter().cloned().collect())?;
        let mut linked = request.clone();
        linked.libraries = LibrarySet::resolve(&request.blob, &[&given, &self.libraries]);
        (linked.libraries.len() > request.libraries.len()).then_some(linked)
    }

    /// Does `work` with the request, and again with the libraries if it wanted one of their functions.
    pub fn alone_or_linked<T>(
        &self,
        request: &Request,
        work: impl Fn(&Request) -> Result<T, Error>,
    ) -> Result<T, Error> {
        work(request).or_else(|error| work(&self.linked(request, &error).ok_or(error)?))
    }

    fn entry_points(&self, file: &Path) -> Result<Vec<Request>> {
        let blob = read_blob(file)?;
        let linked = self.libraries.blobs().iter().find(|library| library.hash() == blob.hash());
        let blob = linked.cloned().unwrap_or(blob);
        // Where one request will do, the parse is left to a worker.
        let names = if blob.summary().stage.is_some() || self.flags.entry.is_some() {
            vec!["main".to_owned()]
        } else {
            blob.entry_points()?.into_iter().map(|(name, _)| name).collect()
        };
        let may_be_empty = linked.is_some();
        ensure!(
            may_be_empty || !names.is_empty(),
            "shader {:?}: this library has no entry point",
            blob.hash()
        );
        let request =
            |name| Request::new(blob.clone(), name, Options::default(), Target::default());
        Ok(names.into_iter().map(request).collect())
    }

    fn apply_flags(&self, request: &mut Request) -> Result<()> {
        self.flags.options.apply(&mut request.options);
        if let Some(entry) = &self.flags.entry {
            request.entry_point.clone_from(entry);
        }
        if let Some(file) = &self.bindings {
            (request.options.shifts, request.options.bindings) = (file.shifts, file.map.clone());
            file.fill_options(&mut request.options);
        }
        if let Some(root_signatures) = &self.root_signatures {
            request.options.bindings = root_signatures.bindings(request)?;
        }
        Ok(())
    }
}

fn read_blob(path: &Path) -> Result<Blob> {
    Ok(Blob::new(&read(path)?)?)
}

/// Reads a file, or for `-` standard input, which gives the same bytes each time.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    static STDIN: OnceLock<io::Result<Vec<u8>>> = OnceLock::new();
    if !is_stdin(path) {
        return Ok(fs::read(path)?);
    }
    let stdin = STDIN.get_or_init(|| {
        let mut bytes = Vec::new();
        io::stdin().read_to_end(&mut bytes).map(|_| bytes)
    });
    stdin.as_ref().cloned().map_err(|error| anyhow!("{error}"))
}

pub fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub fn is_dump(file: &Path) -> bool {
    file.extension().is_some_and(|extension| extension == "request")
}

/// Names the file, and the entry point as its author knows it.
pub fn describe(file: &Path, request: &Request, mut error: Error) -> anyhow::Error {
    if request.entry_point == "main" && request.blob.entry_points().is_err() {
        error.entry_point = None;
    }
    anyhow!("{}: {error}", file.display())
}
