//! Vulkan's enumerants, written by name.

use ash::vk;
use serde::{Deserialize, Deserializer, de::Error};

/// Compares names without case and underscores, so `TriangleList` is `TRIANGLE_LIST`.
pub fn same_name(a: &str, b: &str) -> bool {
    let plain = |name: &str| name.replace('_', "").to_ascii_lowercase();
    plain(a) == plain(b)
}

/// The flags whose condition holds.
pub fn union<T: Default + std::ops::BitOr<Output = T>>(
    flags: impl IntoIterator<Item = (bool, T)>,
) -> T {
    flags.into_iter().filter(|(set, _)| *set).fold(T::default(), |all, (_, flag)| all | flag)
}

/// A Vulkan enumerant that YAML gives by its name without the prefix.
#[derive(Clone, Copy, Debug)]
pub struct Named<T>(pub T);

macro_rules! named {
    ($($type:ty: $core_values:expr,)*) => {$(
        impl<'de> Deserialize<'de> for Named<$type> {
            fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                let name = String::deserialize(from)?;
                let mut values = $core_values.map(<$type>::from_raw);
                let found = values.find(|value| same_name(&format!("{value:?}"), &name));
                let unknown = || Error::custom(format!("{name} is no {}", stringify!($type)));
                found.map(Named).ok_or_else(unknown)
            }
        }
    )*};
}

named! {
    vk::BlendFactor: 0..=18,
    vk::CullModeFlags: 1..=2,
    vk::Filter: 0..=1,
    vk::Format: 1..=130,
    vk::PrimitiveTopology: 0..=10,
    vk::SamplerMipmapMode: 0..=1,
}

/// In the order of `VkCompareOp`.
#[derive(Deserialize, Clone, Copy)]
pub enum Compare {
    Never,
    Less,
    Equal,
    LessEqual,
    Greater,
    NotEqual,
    GreaterEqual,
    Always,
}

impl From<Compare> for vk::CompareOp {
    fn from(compare: Compare) -> Self {
        Self::from_raw(compare as i32)
    }
}

pub fn vulkan_format(name: &str) -> Option<vk::Format> {
    Named::deserialize(serde_json::Value::from(name)).ok().map(|Named(format)| format)
}
