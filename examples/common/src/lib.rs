//! An instance and a device with Ferry loaded, as an application would make them.
//!
//! ```no_run
//! use ash::vk;
//! use ferry_example_common::{Device, EXTENSION_NAME, Instance, Setup};
//!
//! let instance = Instance::new(&Setup::from_env()?)?;
//! let device = Device::new(&instance, &[EXTENSION_NAME], &mut Default::default())?;
//! let buffer = device.buffer(&[0; 16], vk::BufferUsageFlags::TRANSFER_DST)?;
//! device.submit(|commands| unsafe { device.cmd_fill_buffer(commands, buffer.raw, 0, 16, !0) })?;
//! assert_eq!(buffer.read(), [0xff; 16]);
//! assert_eq!(instance.take_messages(), []);
//! # anyhow::Ok(())
//! ```

mod acceleration;
mod buffer;
mod descriptors;
mod device;
mod instance;
mod messages;
mod objects;
mod setup;

pub use acceleration::AccelerationStructure;
pub use buffer::Buffer;
pub use descriptors::{Descriptor, Place, Sets, Table};
pub use device::Device;
pub use instance::Instance;
pub use messages::Message;
pub use objects::whole_image;
pub use setup::{Setup, built_layer, write_manifests};

/// The name of Ferry's device extension.
pub const EXTENSION_NAME: &std::ffi::CStr = ferry_ext::NAME;
