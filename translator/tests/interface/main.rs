//! The translator's API beside translation itself, which `tests/shaders` covers by running it.

mod debugging;
mod dxbc;
mod economy;
mod large_tables;
mod options;
mod reflection;
mod root_signatures;
mod settings;
mod subobjects;

const MATERIAL: &[u8] = include_bytes!("../shaders/material.dxil");
