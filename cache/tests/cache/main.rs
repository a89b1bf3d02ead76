//! The cache as a program uses it. The right answer is always that of the bare translator.

mod debugging;
mod disk;
mod full_disk;
mod khronos;
mod libraries;
mod lookup;
mod observer;
mod packs;
mod processes;
mod samples;
mod shortages;
mod support;
mod threads;
mod validation;
