//! A `VkDeviceCreateInfo` that features and extensions can be added to.

use std::ffi::{CStr, CString};
use std::ptr;

use ash::prelude::VkResult;
use ash::vk;
use ferry_interop::{Field, PhysicalDevice, Switch, query_feature};

use super::properties::Properties;
use crate::instance::Instance;
use crate::vulkan::{self, Chain};

pub struct DeviceRequest<'a> {
    instance: &'a Instance,
    physical: vk::PhysicalDevice,
    api_version: u32,
    supported_extensions: Vec<vk::ExtensionProperties>,
    info: vk::DeviceCreateInfo<'a>,
    extensions: Vec<&'a CStr>,
    pub chain: Chain<'a>,
    /// The features and extensions that the application had not asked for.
    pub auto_enabled: Vec<CString>,
    /// Supported features whose structure lies behind one that the layer does not know.
    pub out_of_reach: Vec<&'static str>,
}

impl<'a> DeviceRequest<'a> {
    /// The application's request without Ferry's extension.
    pub unsafe fn new(
        instance: &'a Instance,
        physical: vk::PhysicalDevice,
        info: &vk::DeviceCreateInfo<'a>,
    ) -> VkResult<Self> {
        // SAFETY: the physical device belongs to the instance, and the create info is valid.
        unsafe {
            let mut chain = Chain::new(info.p_next);
            if let Some(&features) = info.p_enabled_features.as_ref() {
                chain.push(vk::PhysicalDeviceFeatures2::default().features(features));
            }
            let mut extensions =
                vulkan::names(info.pp_enabled_extension_names, info.enabled_extension_count);
            extensions.retain(|&name| name != ferry_ext::NAME);
            Ok(Self {
                instance,
                physical,
                api_version: instance.api_version(physical),
                supported_extensions: instance.extensions_below(physical)?,
                info: vk::DeviceCreateInfo { p_enabled_features: ptr::null(), ..*info },
                extensions,
                chain,
                auto_enabled: Vec::new(),
                out_of_reach: Vec::new(),
            })
        }
    }

    /// Lends the create info as it now stands.
    pub fn with_info<R>(&self, create: impl FnOnce(&vk::DeviceCreateInfo) -> R) -> R {
        let names: Vec<_> = self.extensions.iter().map(|name| name.as_ptr()).collect();
        let info = vk::DeviceCreateInfo { p_next: self.chain.first(), ..self.info };
        create(&info.enabled_extension_names(&names))
    }

    pub fn has_extension(&self, name: &CStr) -> bool {
        self.extensions.contains(&name)
    }

    /// Whether any structure of the request sets the feature with this name.
    pub fn has_feature(&self, name: &str) -> bool {
        Field::of_feature(name).any(|field| self.chain.feature(field) == Some(true))
    }

    pub fn is_on(&self, switch: &Switch) -> bool {
        let is_implied = switch.implied_by().is_some_and(|name| self.has_extension(name));
        is_implied || (self.has_feature(switch.name) && self.is_provided(switch))
    }

    pub fn supports(&self, switch: &Switch) -> bool {
        if !self.is_provided(switch) && self.supported_provider(switch).is_none() {
            return false;
        }
        // SAFETY: the device belongs to the instance, and knows the structure.
        let query = |field| unsafe { query_feature(&self.instance.next, self.physical, field) };
        switch.field().is_some_and(query)
    }

    /// The device as far as the request's extensions go.
    pub fn physical(&self) -> PhysicalDevice<'_> {
        let Self { instance, physical, api_version, extensions, .. } = self;
        // SAFETY: a valid request names only extensions that its device has.
        unsafe { PhysicalDevice::new(&instance.next, *physical, *api_version, extensions) }
    }

    /// Those of extensions are filled in only if the request has the extension.
    pub fn properties(&self) -> Properties {
        let mut all = Properties::default();
        let mut query = vk::PhysicalDeviceProperties2::default()
            .push_next(&mut all.vulkan12)
            .push_next(&mut all.vulkan13);
        if self.has_extension(vk::KHR_ACCELERATION_STRUCTURE_NAME) {
            query = query.push_next(&mut all.acceleration);
        }
        // SAFETY: the device belongs to the instance, and has the extension of each structure.
        unsafe { self.instance.next.get_physical_device_properties2(self.physical, &mut query) };
        all.core = query.properties.limits;
        all
    }

    /// Turns a feature and its extension on, if the device supports them.
    pub fn turn_on(&mut self, switch: &Switch) {
        let is_ready = switch.needs.is_none_or(|needed| self.has_feature(needed));
        if self.is_on(switch) || !is_ready || !self.supports(switch) {
            return;
        }
        // A feature may be in the chain only once, so the application's structure comes first.
        let chained = Field::of_feature(switch.name).find(|&f| self.chain.feature(f).is_some());
        match (chained.or_else(|| switch.own_field()), switch.implied_by()) {
            (Some(field), _) if self.chain.set_feature(field) => {
                if let (false, Some(name)) =
                    (self.is_provided(switch), self.supported_provider(switch))
                {
                    self.turn_on_extension(name);
                }
                self.auto_enabled.extend(CString::new(switch.name));
            }
            (Some(_), _) => self.out_of_reach.push(switch.name),
            (None, Some(name)) => self.turn_on_extension(name),
            (None, None) => {}
        }
    }

    /// Turns an extension on, if the device supports it.
    pub fn turn_on_extension(&mut self, name: &'static CStr) {
        if !self.has_extension(name) && self.supports_extension(name) {
            self.extensions.push(name);
            self.auto_enabled.push(name.into());
        }
    }

    /// Whether the version or an enabled extension brings the feature's structure.
    fn is_provided(&self, switch: &Switch) -> bool {
        let has = |name: &CStr| self.has_extension(name);
        switch.field().is_some_and(|field| field.is_provided(self.api_version, has))
    }

    fn supported_provider(&self, switch: &Switch) -> Option<&'static CStr> {
        switch.field()?.extensions().iter().copied().find(|name| self.supports_extension(name))
    }

    fn supports_extension(&self, name: &CStr) -> bool {
        self.supported_extensions.iter().any(|known| known.extension_name_as_c_str() == Ok(name))
    }
}
