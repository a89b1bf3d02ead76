//! Where Vulkan keeps each feature and boolean property, by its name in the specification.

use std::ffi::CStr;

use ash::vk::{self, StructureType};

use crate::registry;

/// A `VkBool32` in one of the structures that have it.
#[derive(Clone, Copy, Debug)]
pub struct Field {
    s_type: StructureType,
    index: u8,
}

impl Field {
    /// The places of a feature. That in a `VkPhysicalDeviceVulkan1xFeatures` comes first.
    pub fn of_feature(name: &str) -> impl Iterator<Item = Self> {
        Self::find(registry::FEATURES, name)
    }

    pub fn of_property(name: &str) -> impl Iterator<Item = Self> {
        Self::find(registry::PROPERTIES, name)
    }

    fn find(rows: &'static [(&str, i32, u8)], name: &str) -> impl Iterator<Item = Self> {
        let first = rows.partition_point(|row| row.0 < name);
        let rows = rows[first..].iter().take_while(move |row| row.0 == name);
        rows.map(|&(_, s_type, index)| Self { s_type: StructureType::from_raw(s_type), index })
    }

    pub fn s_type(self) -> StructureType {
        self.s_type
    }

    /// The bytes from the start of its structure.
    pub fn offset(self) -> usize {
        size_of::<vk::BaseInStructure>() + size_of::<vk::Bool32>() * usize::from(self.index)
    }

    /// The bytes of its structure.
    pub fn structure_size(self) -> usize {
        self.structure().1.into()
    }

    /// Whether the structure is a `VkPhysicalDeviceVulkan1xFeatures`, which may not be chained
    /// beside the smaller structures that it gathers.
    pub fn is_in_version_structure(self) -> bool {
        self.s_type.as_raw() < 1_000_000_000
    }

    /// The version of Vulkan from which its structure needs no extension.
    pub fn core_since(self) -> Option<u32> {
        self.structure().2.map(|minor| vk::make_api_version(0, 1, minor, 0))
    }

    /// Before that version, any one of these brings its structure. Vulkan 1.3's have none.
    pub fn extensions(self) -> &'static [&'static CStr] {
        self.structure().3
    }

    /// Whether a device with this version and these extensions knows its structure.
    pub fn is_provided(self, api_version: u32, has_extension: impl Fn(&CStr) -> bool) -> bool {
        self.core_since().is_some_and(|version| api_version >= version)
            || self.extensions().iter().any(|name| has_extension(name))
    }

    fn structure(self) -> &'static (i32, u16, Option<u32>, &'static [&'static CStr]) {
        let all = registry::STRUCTURES;
        &all[all.partition_point(|row| row.0 < self.s_type.as_raw())]
    }
}

/// A feature that can be turned on.
#[derive(Clone, Copy, Debug)]
pub struct Switch {
    pub name: &'static str,
    /// A feature that must be on first.
    pub needs: Option<&'static str>,
}

impl Switch {
    pub const fn named(name: &'static str) -> Self {
        Self { name, needs: None }
    }

    pub const fn after(self, needed: &'static str) -> Self {
        Self { needs: Some(needed), ..self }
    }

    /// Its place in the small structure that introduced it. Adding that one is always valid where
    /// a chain lacks the feature.
    pub fn own_field(self) -> Option<Field> {
        Field::of_feature(self.name).find(|field| !field.is_in_version_structure())
    }

    /// Where a device says whether it supports the feature.
    pub fn field(self) -> Option<Field> {
        self.own_field().or_else(|| Field::of_feature(self.name).next())
    }

    /// The extension that had no feature, and whose promotion to core made this one. To enable the
    /// extension is to enable the feature.
    pub fn implied_by(self) -> Option<&'static CStr> {
        Some(match self.name {
            "shaderDrawParameters" => c"VK_KHR_shader_draw_parameters",
            "shaderOutputViewportIndex" | "shaderOutputLayer" => {
                c"VK_EXT_shader_viewport_index_layer"
            }
            "samplerFilterMinmax" => c"VK_EXT_sampler_filter_minmax",
            "samplerMirrorClampToEdge" => c"VK_KHR_sampler_mirror_clamp_to_edge",
            _ => return None,
        })
    }
}
