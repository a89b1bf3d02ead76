//! Single flight: while one thread fetches a key, others that want it wait for that result.

use std::sync::{Arc, OnceLock};

use dashmap::{DashMap, Entry};
use ferry_translator::Translation;

use crate::error::contain_panic;
use crate::request::Identity;
use crate::{Cause, Hash, Outcome, Request};

/// Only running work is listed, so nobody ever waits for a job that is still in a queue.
#[derive(Default)]
pub(crate) struct SingleFlight(DashMap<Hash, Arc<Flight>>);

struct Flight {
    identity: Identity,
    result: OnceLock<Result<Arc<Translation>, Cause>>,
}

impl SingleFlight {
    /// Runs `fetch`, unless a running flight gives the answer. Returns whether one did, too.
    pub fn share(
        &self,
        identity: Identity,
        request: &Request,
        fetch: impl FnOnce() -> Result<Arc<Translation>, Cause>,
    ) -> (Outcome, bool) {
        let own = Arc::new(Flight { identity, result: OnceLock::new() });
        // A flight for another target may or may not serve this one: only its result tells.
        while let Some(other) = self.register(&own) {
            match other.result.wait() {
                Ok(shader) if request.is_served_by(shader) => return (Ok(shader.clone()), true),
                Err(cause) if other.identity == own.identity => {
                    return (Err(request.error(cause.clone())), true);
                }
                _ => {}
            }
        }
        let result = contain_panic(fetch);
        self.0.remove(&own.identity.key);
        (own.result.get_or_init(|| result).clone().map_err(|cause| request.error(cause)), false)
    }

    /// Lists `flight`, or returns the one that is in its way.
    fn register(&self, flight: &Arc<Flight>) -> Option<Arc<Flight>> {
        match self.0.entry(flight.identity.key) {
            Entry::Occupied(other) => Some(other.get().clone()),
            Entry::Vacant(free) => {
                free.insert(flight.clone());
                None
            }
        }
    }
}
