//! A tracing subscriber that collects warnings, and steps into translations as their spans open.

use std::fmt::{Debug, Write};
use std::sync::{Arc, Mutex, Once, OnceLock};

use ferry_cache::Blob;
use tracing::field::Field;
use tracing::span::{Attributes, Id, Record};
use tracing::{Event, Level, Metadata, Subscriber};

type Hook = Arc<dyn Fn() + Send + Sync>;

static HOOKS: Mutex<Vec<(String, Hook)>> = Mutex::new(Vec::new());
static WARNINGS: Mutex<Vec<String>> = Mutex::new(Vec::new());

pub fn start() {
    static START: Once = Once::new();
    START.call_once(|| tracing::subscriber::set_global_default(Observer).unwrap());
}

/// The warnings and errors since [`start`] that mention `text`.
pub fn warnings(text: impl ToString) -> Vec<String> {
    WARNINGS.lock().unwrap().iter().filter(|it| it.contains(&text.to_string())).cloned().collect()
}

/// Runs `hook` inside every translation of `blob`.
pub fn on_translation(blob: &Blob, hook: impl Fn() + Send + Sync + 'static) {
    on_span("translate", blob, hook);
}

pub fn on_span(name: &str, blob: &Blob, hook: impl Fn() + Send + Sync + 'static) {
    start();
    HOOKS.lock().unwrap().push((format!("{name} {:?}", blob.hash()), Arc::new(hook)));
}

/// Holds the first translation of a blob until it is dropped.
pub struct Hold(Arc<[OnceLock<()>; 2]>);

impl Hold {
    pub fn new(blob: &Blob) -> Self {
        let events = Arc::<[OnceLock<()>; 2]>::default();
        let hold = Self(events.clone());
        on_translation(blob, move || {
            let [reached, released] = &*events;
            if reached.set(()).is_ok() {
                released.wait();
            }
        });
        hold
    }

    pub fn wait_until_reached(&self) {
        self.0[0].wait();
    }
}

impl Drop for Hold {
    fn drop(&mut self) {
        self.0[1].get_or_init(|| ());
    }
}

struct Observer;

fn collect(text: &mut String) -> impl FnMut(&Field, &dyn Debug) {
    |_, value| write!(text, "{value:?} ").unwrap()
}

impl Subscriber for Observer {
    fn enabled(&self, metadata: &Metadata) -> bool {
        metadata.is_span() || *metadata.level() <= Level::WARN
    }

    fn new_span(&self, span: &Attributes) -> Id {
        let mut fields = format!("{} ", span.metadata().name());
        span.record(&mut collect(&mut fields));
        let hook = HOOKS.lock().unwrap().iter().find(|it| fields.contains(&it.0)).cloned();
        hook.inspect(|(_, hook)| hook());
        Id::from_u64(1)
    }

    fn event(&self, event: &Event) {
        let mut fields = String::new();
        event.record(&mut collect(&mut fields));
        WARNINGS.lock().unwrap().push(fields);
    }

    fn record(&self, _: &Id, _: &Record) {}
    fn record_follows_from(&self, _: &Id, _: &Id) {}
    fn enter(&self, _: &Id) {}
    fn exit(&self, _: &Id) {}
}
