//! Which root signatures or which table a shader is translated with.

use std::sync::Arc;

use ash::vk::Handle;
use ferry_cache::{Blob, Hash};
use ferry_ext::ShaderDxilRootSignatureFlags as Flags;
use ferry_ext::{ShaderDxilBindingMap, ShaderDxilRootSignatureInfo};
use ferry_interop::BindingsFile;
use ferry_translator::{BindingMap, Options, RegisterShifts};

use super::descriptor_device::DescriptorDevice;
use super::{map, registry::Bindings, signature::SignatureLayout};
use crate::vulkan::{self, Chain};

/// What the structures on a module or a stage say of its registers.
#[derive(Clone, Default)]
pub struct BindingSource {
    global: Option<Global>,
    local: Option<SignatureRef>,
}

#[derive(Clone)]
enum Global {
    Map(Arc<BindingMap>),
    Signature(SignatureRef),
}

#[derive(Clone)]
enum SignatureRef {
    Object(Arc<SignatureLayout>),
    Embedded,
}

impl BindingSource {
    /// Reads the structures and takes them out of the chain.
    pub fn take(device: &Bindings, chain: &mut Chain) -> Result<Self, String> {
        let table = chain.take::<ShaderDxilBindingMap>();
        let info = chain.take::<ShaderDxilRootSignatureInfo>().unwrap_or_default();
        vulkan::check_flags(info.flags.as_raw(), Flags::KNOWN.as_raw())?;
        let named = |handle: ferry_ext::RootSignature, is_local| match handle.is_null() {
            true => Ok(info.flags.contains(Flags::EMBEDDED).then_some(SignatureRef::Embedded)),
            false => device.definition(handle, is_local).map(|it| Some(SignatureRef::Object(it))),
        };
        let global = match (table, named(info.root_signature, false)?) {
            (Some(_), Some(_)) => {
                return Err("a binding map and a global root signature are both given".into());
            }
            // SAFETY: a chain's nodes are valid, with all that they point to.
            (Some(table), None) => Some(Global::Map(Arc::new(unsafe { map::read(&table) }?))),
            (None, named) => named.map(Global::Signature),
        };
        Ok(Self { global, local: named(info.local_root_signature, true)? })
    }

    pub fn is_empty(&self) -> bool {
        self.global.is_none() && self.local.is_none()
    }

    /// For the global part and then the local one: a tag, and the hash of what it holds.
    pub fn to_bytes(&self) -> Vec<u8> {
        let tagged = |tag: u8, hash: Hash| [&[tag][..], hash.as_bytes()].concat();
        let of_signature = |signature: Option<&SignatureRef>| match signature {
            None => vec![0],
            Some(SignatureRef::Embedded) => vec![1],
            Some(SignatureRef::Object(layout)) => tagged(2, layout.hash),
        };
        let global = match &self.global {
            None => of_signature(None),
            Some(Global::Signature(signature)) => of_signature(Some(signature)),
            Some(Global::Map(map)) => {
                let mut options = Options::default();
                options.bindings = BindingMap::clone(map);
                tagged(3, Hash::of(&options.to_bytes()))
            }
        };
        [global, of_signature(self.local.as_ref())].concat()
    }

    /// Each part of `self`, or else that of `fallback`. Register shifts count as a global part.
    pub fn or(self, has_shifts: bool, fallback: Self) -> Self {
        Self {
            global: self.global.or(fallback.global.filter(|_| !has_shifts)),
            local: self.local.or(fallback.local),
        }
    }

    /// `layout` is the root signature of the pipeline's layout. Register shifts outrank it.
    /// The shifts are `None` unless they come from `defaults`, which all else outranks.
    pub fn resolve(
        &self,
        device: &DescriptorDevice,
        shader: (&Blob, &str),
        has_shifts: bool,
        layout: Option<&Arc<SignatureLayout>>,
        defaults: &BindingsFile,
        may_have_record: bool,
    ) -> Result<(Option<RegisterShifts>, BindingMap), String> {
        let find = |named: &SignatureRef, is_local| match named {
            SignatureRef::Object(definition) => Ok(Some(definition.clone())),
            SignatureRef::Embedded => embedded(device, shader, is_local),
        };
        let named = match &self.global {
            Some(Global::Signature(named)) => find(named, false)?,
            _ => None,
        };
        let (shifts, mut bindings) =
            match (&self.global, named.as_ref().or(layout.filter(|_| !has_shifts))) {
                (Some(Global::Map(map)), _) => (None, BindingMap::clone(map)),
                (_, Some(definition)) => (None, definition.layout.bindings.clone()),
                _ if has_shifts => (None, BindingMap::default()),
                _ => (Some(defaults.shifts), defaults.map.clone()),
            };
        bindings.heaps = bindings.heaps.or(device.custom_heaps);

        let local = self.local.as_ref().filter(|_| may_have_record);
        if let Some(local) = local.map(|named| find(named, true)).transpose()?.flatten() {
            let first_sampler = match local.parsed.static_samplers.is_empty() {
                true => 0,
                false => (layout.into_iter().chain(&named))
                    .find_map(|global| global.first_sampler_of(&local))
                    .ok_or(
                        "the local root signature has static samplers, so the global one must \
                         list it in pLocalRootSignatures",
                    )?,
            };
            let placed = local.parsed.layout(&device.layout_options(first_sampler));
            placed.and_then(|it| bindings.add_local(&it.bindings)).map_err(|it| it.to_string())?;
        }
        Ok((shifts, bindings))
    }
}

/// A library may leave a root signature to the application. Any other shader must embed its own.
fn embedded(
    device: &DescriptorDevice,
    (blob, entry_point): (&Blob, &str),
    is_local: bool,
) -> Result<Option<Arc<SignatureLayout>>, String> {
    let find = if is_local { Blob::local_root_signature } else { Blob::global_root_signature };
    let code = find(blob, entry_point).map_err(|error| error.cause.to_string())?;
    code.map(|code| SignatureLayout::new(device, code, &[]).map(Arc::new)).transpose()
}
