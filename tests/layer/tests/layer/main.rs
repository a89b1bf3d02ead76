//! The layer as applications meet it. `lavapipe`, `binding_models`, `blits`, `messengers`, `loading`,
//! `both_apis`, `direct3d`, `layouts` and `valid_usage` need the tools that `scripts/test` sets up.
//! The other modules run on a mock driver.

mod batches;
mod binding_models;
mod bindings_file;
mod blits;
mod both_apis;
mod commands;
mod direct3d;
mod errors;
mod features;
mod heaps;
mod inert;
mod lavapipe;
mod layouts;
mod libraries;
mod lifetime;
mod loading;
mod messengers;
mod options;
mod pipeline_layouts;
mod pipeline_state;
mod pixel_state;
mod reflection;
mod robustness;
mod root_signatures;
mod routes;
mod spreading;
mod static_samplers;
mod structure;
mod subgroups;
mod valid_usage;
mod validation;
