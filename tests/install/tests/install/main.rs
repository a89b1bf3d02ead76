//! Installs the debug binaries that `scripts/test` has built, and uses them from an empty home.

mod crates;
mod drop_in;
mod generated;
mod home;
mod library;
mod manual;
mod packs;
mod routes;
