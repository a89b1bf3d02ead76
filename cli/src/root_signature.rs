//! From the root signature flags to each request's binding map.
//!
//! A pack serves only if the layer puts a shader's registers in the same places.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use ferry_cache::{Error, Request};
use ferry_translator::{BindingMap, RootLayoutOptions, RootSignature};

#[derive(clap::Args)]
pub struct RootSignatureFlags {
    /// Bind as this root signature says: a serialised one, a shader that embeds one, or with
    /// `embedded` each shader's own
    #[arg(long, value_name = "FILE|embedded", conflicts_with = "ShiftFlags")]
    pub root_signature: Option<PathBuf>,
    /// The local root signature of ray-tracing shaders [default: embedded, if the global one is]
    #[arg(long, value_name = "FILE|embedded", requires = "root_signature")]
    local_root_signature: Option<PathBuf>,
    /// The device's maxPushConstantsSize; root parameters past it spill [default: 256]
    #[arg(long, value_name = "N", requires = "root_signature")]
    push_constant_bytes: Option<u32>,
}

/// The flags, with their files read.
pub struct RootSignatures {
    global: Choice,
    local: Option<Choice>,
    layout: RootLayoutOptions,
}

enum Choice {
    Embedded,
    Given(RootSignature),
}

impl RootSignatureFlags {
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.root_signature.iter().chain(&self.local_root_signature)
    }

    pub fn layout_options(&self) -> RootLayoutOptions {
        let mut layout = RootLayoutOptions::default();
        layout.push_constant_bytes = self.push_constant_bytes.unwrap_or(layout.push_constant_bytes);
        layout
    }

    pub fn load(&self) -> Result<Option<RootSignatures>> {
        let Some(global) = self.root_signature.as_deref() else { return Ok(None) };
        let layout = self.layout_options();
        let load = |path: &Path, is_local| {
            Choice::read(path, is_local, &layout).with_context(|| path.display().to_string())
        };
        let global = load(global, false)?;
        let local = self.local_root_signature.as_deref().map(|it| load(it, true)).transpose()?;
        let local = local.or(matches!(global, Choice::Embedded).then_some(Choice::Embedded));
        Ok(Some(RootSignatures { global, local, layout }))
    }
}

impl Choice {
    fn read(path: &Path, is_local: bool, layout: &RootLayoutOptions) -> Result<Self> {
        if path.as_os_str() == "embedded" {
            return Ok(Self::Embedded);
        }
        let signature = RootSignature::parse(&fs::read(path)?)?;
        let kind = if signature.is_local() { "local" } else { "global" };
        ensure!(signature.is_local() == is_local, "this is a {kind} root signature");
        // Its faults are then reported once, and not for every shader.
        signature.layout(layout)?;
        Ok(Self::Given(signature))
    }

    fn resolve<'a>(
        &self,
        embedded: impl FnOnce() -> Result<Option<&'a [u8]>, Error>,
    ) -> Result<Option<RootSignature>> {
        Ok(match self {
            Self::Embedded => embedded()?.map(RootSignature::parse).transpose()?,
            Self::Given(signature) => Some(signature.clone()),
        })
    }
}

impl RootSignatures {
    pub fn bindings(&self, request: &Request) -> Result<BindingMap> {
        let Request { blob, entry_point, .. } = request;
        let global = self.global.resolve(|| blob.global_root_signature(entry_point))?;
        let local = match &self.local {
            Some(local) if has_shader_record(request)? => {
                local.resolve(|| blob.local_root_signature(entry_point))?
            }
            _ => None,
        };
        ensure!(
            global.is_some() || local.is_some(),
            "the library associates no root signature with {entry_point:?}"
        );
        let (mut bindings, mut layout) = (BindingMap::default(), self.layout);
        if let Some(global) = global {
            bindings = global.layout(&layout)?.bindings;
            layout.static_samplers.binding += global.static_samplers.len() as u32;
        }
        if let Some(local) = local {
            bindings.add_local(&local.layout(&layout)?.bindings)?;
        }
        Ok(bindings)
    }
}

fn has_shader_record(Request { blob, entry_point, .. }: &Request) -> Result<bool> {
    if blob.summary().stage.is_some() {
        return Ok(false);
    }
    let all = blob.entry_points()?;
    Ok(all
        .iter()
        .any(|(name, stage)| stage.is_ray_tracing() && (name == entry_point || all.len() == 1)))
}
