//! Calls between libraries.
//!
//! A shader is translated alone first, and with other libraries only if it calls into one. So the
//! cache key of most shaders does not depend on what else their pipeline holds.

use std::collections::HashSet;
use std::sync::Arc;

use ferry_cache::{Blob, Cause, Error, Request};
use ferry_translator::{Reflection, Translation};

use super::stage::Shader;
use crate::device::Device;
use crate::failure::Failure;

/// The first of each blob.
pub fn distinct<'a>(blobs: impl Iterator<Item = &'a Blob>) -> impl Iterator<Item = Blob> {
    let mut seen = HashSet::new();
    blobs.filter(move |blob| seen.insert(blob.hash())).cloned()
}

/// Translates the shaders in parallel, and gives one result for each.
pub(super) fn compile(
    device: &Device,
    shaders: &[&Shader],
) -> Vec<Result<Arc<Translation>, Error>> {
    // Failures are not stored, so a linked shader would otherwise fail alone again in every run.
    let stored = shaders.iter().map(|shader| Some(Ok(device.cache.lookup(&shader.linked()?)?)));
    let mut results: Vec<_> = stored.collect();
    for is_linking in [false, true] {
        let request = |(shader, result): (&&Shader, &Option<_>)| match result {
            None => Some(shader.request.clone()),
            Some(Err(error)) if is_linking && is_unresolved(error) => shader.linked(),
            Some(_) => None,
        };
        let wanted = shaders.iter().zip(&results).map(request).enumerate();
        let (places, requests): (Vec<_>, Vec<_>) =
            wanted.filter_map(|(place, request)| Some((place, request?))).unzip();
        for (place, result) in places.into_iter().zip(device.cache.get_all(&requests)) {
            results[place] = Some(result);
        }
    }
    results.into_iter().flatten().collect()
}

fn is_unresolved(error: &Error) -> bool {
    matches!(error.cause, Cause::Translator(ferry_translator::Error::UnresolvedFunction(_)))
}

impl Shader {
    /// Has a worker translate the shader for later.
    pub fn prefetch(&self, device: &Device) {
        device.cache.prefetch(self.request.clone());
        self.linked().into_iter().for_each(|request| device.cache.prefetch(request));
    }

    /// A miss is translated in the background, so that the next try finds it.
    pub(super) fn look_up(&self, device: &Device) -> Option<Arc<Translation>> {
        let linked = || device.cache.lookup(&self.linked()?);
        let found = device.cache.lookup(&self.request).or_else(linked);
        if found.is_none() {
            self.prefetch(device);
        }
        found
    }

    /// A feature that the device lacks is reported, and is no error.
    pub fn reflect(&self) -> Result<Reflection, Failure> {
        let mut request = self.linked().unwrap_or_else(|| self.request.clone());
        request.target.grant_needed_features = true;
        Ok(request.reflect()?)
    }

    /// The request with the other libraries, if there are any that the shader might call.
    fn linked(&self) -> Option<Request> {
        let own = self.request.blob.hash();
        let all = self.libraries.iter().flat_map(|list| list.iter());
        let others: Vec<_> = distinct(all.filter(|blob| blob.hash() != own)).collect();
        (!others.is_empty()).then(|| {
            let mut request = self.request.clone();
            request.libraries = others;
            request
        })
    }
}
