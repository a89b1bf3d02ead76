//! Calls between libraries.
//!
//! A shader is translated alone first. Only if it calls a function that its library lacks is it
//! linked, and then with just the libraries that define what its own imports. So neither its cache
//! key nor its cost depends on what else the pipeline holds.

use std::sync::Arc;

use ferry_cache::{Cause, Error, LibrarySet, Request};
use ferry_translator::{Reflection, Translation};

use super::stage::Shader;
use crate::device::Device;
use crate::failure::Failure;

pub(super) type Outcome = Result<Arc<Translation>, Error>;

/// Translates the shaders in parallel, and gives one result for each.
pub(super) fn compile(device: &Device, shaders: &[&Shader]) -> Vec<Outcome> {
    // Failures are not stored, so a linked shader would otherwise fail alone again in every run.
    let stored = shaders.iter().map(|shader| {
        let alone = shader.has_neighbours().then(|| device.cache.lookup(&shader.request))?;
        alone.or_else(|| device.cache.lookup(&shader.linked()?)).map(Ok)
    });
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

    /// Does not wait. After `None` the shader is translated in the background, and a later try
    /// gives its translation or its error.
    pub(super) fn try_get(&self, device: &Device) -> Option<Outcome> {
        let alone = device.cache.try_get(&self.request);
        if alone.as_ref().is_some_and(|known| !known.as_ref().is_err_and(is_unresolved)) {
            return alone;
        }
        let found = match self.linked() {
            // The linked error counts only once the shader is known to need linking.
            Some(linked) => {
                device.cache.try_get(&linked).filter(|it| it.is_ok() || alone.is_some())
            }
            None => alone,
        };
        if found.is_none() {
            self.prefetch(device);
        }
        found
    }

    /// A feature that the device lacks is reported, and is no error.
    pub fn reflect(&self, device: &Device) -> Result<Reflection, Failure> {
        let mut request = self.linked().unwrap_or_else(|| self.request.clone());
        request.target.grant_needed_features = true;
        let explain = |error: Error| self.origin.error(device, &request, error.cause);
        request.reflect().map_err(|error| Failure::Invalid(explain(error)))
    }

    fn has_neighbours(&self) -> bool {
        let mut all = self.libraries.iter().flat_map(|set| set.blobs());
        all.any(|blob| blob.hash() != self.request.blob.hash())
    }

    /// The request with the libraries that the shader might call, if there are any.
    fn linked(&self) -> Option<Request> {
        let [own, of_pipeline] = self.has_neighbours().then_some(&self.libraries)?;
        let libraries = LibrarySet::resolve(&self.request.blob, &[own, of_pipeline]);
        (!libraries.is_empty()).then(|| {
            let mut request = self.request.clone();
            request.libraries = libraries;
            request
        })
    }
}
