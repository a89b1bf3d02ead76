//! The prefetches that failed, kept for callers who ask again and do not wait.

use dashmap::DashMap;

use crate::request::Identity;
use crate::{Error, Request};

/// More than a game has shaders. Past it all are forgotten, and fail again when asked for.
const MAX_FAILURES: usize = 1 << 16;

#[derive(Default)]
pub(crate) struct Failures(DashMap<Identity, Error>);

impl Failures {
    pub fn insert(&self, request: &Request, error: Error) {
        if self.0.len() >= MAX_FAILURES {
            self.0.clear();
        }
        self.0.insert(request.identity(), error);
    }

    pub fn find(&self, request: &Request) -> Option<Error> {
        self.0.get(&request.identity()).map(|error| error.clone())
    }
}
