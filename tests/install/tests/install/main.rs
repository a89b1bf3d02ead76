//! Installs the debug binaries that `scripts/test` has built, and uses them from an empty home.

mod home;
mod library;
mod routes;
