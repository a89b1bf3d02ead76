//! The drop-in, called as a program calls it.

#![allow(
    clippy::undocumented_unsafe_blocks,
    reason = "each block is a call of the C API or Vulkan"
)]

mod bindings;
mod blobs;
mod c_client;
mod capabilities;
mod checks;
mod client;
mod device;
mod header;
mod quirks;
mod remappers;
mod stages;
mod vendor;
