//! Keeps blits between 3D and 2D images valid on a device where the layer turned on `maintenance8`.
//!
//! That feature pairs each slice with one array layer, and so forbids the scaling in depth that
//! Vulkan otherwise allows (VUID-vkCmdBlitImage-maintenance8-10579 and 10580). Such a region is
//! replaced by ones of a single slice that write the same texels.

mod average;
mod regions;

use std::sync::Arc;

use ash::vk;
use dashmap::DashMap;

use crate::instance::Instance;
use crate::report::Reporter;
use average::Average;
use regions::Source;

pub struct Blits {
    instance: Arc<Instance>,
    physical: vk::PhysicalDevice,
    /// The device's 3D images.
    volumes: DashMap<vk::Image, Volume>,
}

struct Volume {
    extent: vk::Extent3D,
    is_protected: bool,
    /// Recorded commands may use these for as long as the image lives.
    averages: Vec<Average>,
}

impl Volume {
    fn extent_at(&self, level: u32) -> vk::Extent3D {
        let vk::Extent3D { width, height, depth } = self.extent;
        let [width, height, depth] = [width, height, depth].map(|size| (size >> level).max(1));
        vk::Extent3D { width, height, depth }
    }
}

impl Blits {
    pub fn new(instance: Arc<Instance>, physical: vk::PhysicalDevice) -> Self {
        Self { instance, physical, volumes: DashMap::new() }
    }

    pub fn add_image(&self, image: vk::Image, info: &vk::ImageCreateInfo) {
        if info.image_type == vk::ImageType::TYPE_3D {
            let is_protected = info.flags.contains(vk::ImageCreateFlags::PROTECTED);
            let volume = Volume { extent: info.extent, is_protected, averages: Vec::new() };
            self.volumes.insert(image, volume);
        }
    }

    /// # Safety
    /// No pending command uses the image. `device` gives the one that it belongs to.
    pub unsafe fn remove_image<'a>(&self, image: vk::Image, device: impl Fn() -> &'a ash::Device) {
        for average in self.volumes.remove(&image).into_iter().flat_map(|(_, it)| it.averages) {
            // SAFETY: only commands that use the image use its averages.
            unsafe { average.destroy(device()) };
        }
    }

    /// Whether just one of the images is 3D. Any other blit goes down as it is.
    pub fn mixes_types(&self, source: vk::Image, destination: vk::Image) -> bool {
        self.volumes.contains_key(&source) != self.volumes.contains_key(&destination)
    }

    /// Records a blit that [mixes types](Self::mixes_types).
    ///
    /// # Safety
    /// `vkCmdBlitImage2` would be valid with these, with or without `maintenance8`. `regions` are
    /// taken in place of those of `info`.
    pub unsafe fn record(
        &self,
        device: &ash::Device,
        reporter: &Reporter,
        commands: vk::CommandBuffer,
        info: vk::BlitImageInfo2,
        regions: &[vk::ImageBlit2],
    ) {
        let mut direct = Vec::new();
        let mut source = self.volumes.get_mut(&info.src_image);
        for &region in regions {
            let Some(volume) = source.as_deref_mut() else {
                direct.extend(regions::to_each_slice(region));
                continue;
            };
            let depth = volume.extent_at(region.src_subresource.mip_level).depth;
            match regions::source(&region, depth, info.filter) {
                Source::Unchanged => direct.push(region),
                Source::Slice(slice) => direct.push(regions::from_slice(region, slice)),
                Source::Between(slice) => {
                    let level = region.src_subresource.mip_level;
                    // SAFETY: the blit is valid, and both slices lie in the level.
                    match unsafe { self.average(device, volume, level, slice) } {
                        // SAFETY: the average was made for this image, level and slice.
                        Some(average) => unsafe { average.record(device, commands, info, region) },
                        None => {
                            reporter.warn_once(
                                "a blit from a 3D to a 2D image filters between two slices, which \
                                 the automatic maintenance8 forbids and Ferry cannot replace here; \
                                 blit one slice, or set FERRY_AUTOMATIC_FEATURES=0",
                            );
                            direct.push(region);
                        }
                    }
                }
            }
        }
        if !direct.is_empty() {
            // SAFETY: each region lies within the one that it replaces.
            unsafe { device.cmd_blit_image2(commands, &info.regions(&direct)) };
        }
    }

    unsafe fn average(
        &self,
        device: &ash::Device,
        volume: &mut Volume,
        level: u32,
        slice: i32,
    ) -> Option<Average> {
        let known = volume.averages.iter().find(|it| (it.level, it.slice) == (level, slice));
        if known.is_some() || volume.is_protected {
            return known.copied();
        }
        let (instance, extent) = (&self.instance.next, volume.extent_at(level));
        // SAFETY: the device was made from this physical device.
        let new = unsafe { Average::new(instance, self.physical, device, extent, level, slice) }?;
        volume.averages.push(new);
        Some(new)
    }
}
