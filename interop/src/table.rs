//! The translator's feature table joined to Vulkan's registry, and what else the layer turns on.
//!
//! The layer turns a feature on only if that makes no valid program invalid and changes the result
//! of none.

use std::ffi::CStr;

use ferry_translator::Feature;
use ferry_translator::internal::{EnabledBy, FEATURE_TABLE};

use crate::Switch;

pub enum Source {
    /// A feature that the layer turns on.
    Automatic(Switch),
    /// A feature that only the application turns on.
    Application(Switch),
    /// An extension without a feature, and whether the layer turns it on.
    Extension { name: &'static CStr, is_automatic: bool },
    /// [`PhysicalDevice::has`](crate::PhysicalDevice::has) says whether it holds.
    Property,
}

/// Where each of the translator's features comes from.
pub fn sources() -> impl Iterator<Item = (Feature, Source)> {
    FEATURE_TABLE.iter().map(|row| {
        let switch = Switch::named(row.feature.name());
        let source = match row.enabled_by {
            EnabledBy::Property => Source::Property,
            who if switch.name.starts_with("VK_") => {
                Source::Extension { name: row.c_name, is_automatic: who == EnabledBy::Layer }
            }
            EnabledBy::Layer => Source::Automatic(switch),
            EnabledBy::LayerIf(needed) => Source::Automatic(switch.after(needed)),
            EnabledBy::Application => Source::Application(switch),
        };
        (row.feature, source)
    })
}

pub const ROBUST_BUFFERS: Switch = Switch::named("robustBufferAccess2");
pub const ROBUST_IMAGES: Switch = Switch::named("robustImageAccess2");
pub const PIPELINE_ROBUSTNESS: Switch = Switch::named("pipelineRobustness");

/// Turned on for Direct3D's out-of-bounds behaviour.
pub const FOR_ROBUSTNESS: &[Switch] = &[PIPELINE_ROBUSTNESS, Switch::named("nullDescriptor")];

/// Atomics and barriers use the device scope, which the application's memory model would forbid.
pub const DEVICE_SCOPE: Switch =
    Switch::named("vulkanMemoryModelDeviceScope").after("vulkanMemoryModel");

/// Turned on although no translation depends on them. DXIL never names a storage image's format.
pub const FOR_ALL_SHADERS: &[Switch] = &[
    Switch::named("shaderStorageImageReadWithoutFormat"),
    Switch::named("shaderStorageImageWriteWithoutFormat"),
    Switch::named("computeFullSubgroups"),
    DEVICE_SCOPE,
    Switch::named("cooperativeMatrixRobustBufferAccess").after("cooperativeMatrix"),
    // Gives matrices of 16 by 16 to a device whose own are smaller.
    Switch::named("cooperativeMatrixFlexibleDimensions").after("cooperativeMatrix"),
];

/// Turned on to clamp `SV_Depth` to the viewport's range, unless one of [`DYNAMIC_DEPTH`] is on.
pub const FOR_DEPTH: &[Switch] = &[Switch::named("depthClamp"), Switch::named("depthClipEnable")];

/// With one of these, a draw could have to set the states of [`FOR_DEPTH`] once those are on.
pub const DYNAMIC_DEPTH: &[Switch] = &[
    Switch::named("shaderObject"),
    Switch::named("extendedDynamicState3DepthClampEnable"),
    Switch::named("extendedDynamicState3DepthClipEnable"),
];

pub const MUTABLE_DESCRIPTORS: Switch = Switch::named(Feature::MutableDescriptorType.name());
pub const SAMPLER_MINMAX: Switch = Switch::named("samplerFilterMinmax");
pub const MIRROR_CLAMP: Switch = Switch::named("samplerMirrorClampToEdge");

/// Turned on if the application asks for the layer's heaps.
pub const FOR_HEAPS: &[Switch] = &[
    Switch::named("descriptorBindingPartiallyBound"),
    Switch::named("descriptorBindingUpdateUnusedWhilePending"),
    Switch::named("samplerAnisotropy"),
    SAMPLER_MINMAX,
    MIRROR_CLAMP,
];

/// With all of these, a heap can be written while it is bound.
pub const NEEDED_UPDATES: &[Switch] = &[
    Switch::named("descriptorBindingSampledImageUpdateAfterBind"),
    Switch::named("descriptorBindingStorageImageUpdateAfterBind"),
    Switch::named("descriptorBindingStorageBufferUpdateAfterBind"),
    Switch::named("descriptorBindingUniformTexelBufferUpdateAfterBind"),
    Switch::named("descriptorBindingStorageTexelBufferUpdateAfterBind"),
];

/// Without one of these, such a heap holds that type in another form.
pub const OPTIONAL_UPDATES: &[Switch] = &[
    Switch::named("descriptorBindingUniformBufferUpdateAfterBind"),
    Switch::named("descriptorBindingAccelerationStructureUpdateAfterBind")
        .after("accelerationStructure"),
];

/// The features that the layer turns on for a device without heaps, in that order.
pub fn automatic() -> impl Iterator<Item = Switch> {
    let own = sources().filter_map(|row| match row.1 {
        Source::Automatic(switch) => Some(switch),
        _ => None,
    });
    own.chain([FOR_ALL_SHADERS, FOR_ROBUSTNESS, FOR_DEPTH].concat())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Field, registry};

    fn can_be_set_without_a_version_structure(switch: Switch) -> bool {
        let all = || Field::of_feature(switch.name);
        let ways = all().filter(|field| !field.is_in_version_structure()).count();
        ways == 1 || (ways == 0 && all().count() == 1 && switch.implied_by().is_some())
    }

    #[test]
    fn every_row_names_something_of_its_kind_in_vulkan() {
        let by_value = [Feature::IndependentDenormsFloat32, Feature::IndependentDenormsAll];
        for (feature, source) in sources() {
            let name = feature.name();
            let is_known = match source {
                Source::Automatic(switch) | Source::Application(switch) => {
                    can_be_set_without_a_version_structure(switch)
                }
                Source::Extension { .. } => name.contains(char::is_lowercase),
                Source::Property => {
                    Field::of_property(name).next().is_some()
                        || registry::SUBGROUP_OPERATIONS.iter().any(|row| row.0 == name)
                        || by_value.contains(&feature)
                }
            };
            assert!(is_known, "{name}");
        }
        let others = [
            FOR_ALL_SHADERS,
            FOR_ROBUSTNESS,
            FOR_DEPTH,
            FOR_HEAPS,
            NEEDED_UPDATES,
            OPTIONAL_UPDATES,
        ];
        for switch in others
            .concat()
            .into_iter()
            .chain([ROBUST_BUFFERS, ROBUST_IMAGES])
            .chain(DYNAMIC_DEPTH.to_vec())
        {
            assert!(can_be_set_without_a_version_structure(switch), "{}", switch.name);
        }
    }

    #[test]
    fn a_switch_comes_after_the_one_it_needs() {
        let all: Vec<_> = automatic().collect();
        for (index, switch) in all.iter().enumerate() {
            let Some(needed) = switch.needs else { continue };
            assert!(Field::of_feature(needed).next().is_some(), "{needed}");
            assert!(all[index..].iter().all(|later| later.name != needed), "{}", switch.name);
        }
    }
}
