//! The layer as applications meet it. `lavapipe`, `loading` and `layouts` need the tools that
//! `scripts/test` sets up. The other modules run on a mock driver.

mod batches;
mod commands;
mod errors;
mod features;
mod inert;
mod lavapipe;
mod layouts;
mod lifetime;
mod loading;
mod options;
mod pipeline_state;
mod robustness;
mod routes;
mod subgroups;
