//! The static samplers of a device's root signatures.
//!
//! A device may allow as few as 4,000 samplers, and a game may have thousands of root signatures
//! with the same few. Like Direct3D, the layer counts only those that differ.

use std::collections::hash_map::{Entry, HashMap};

use ash::vk;
use parking_lot::Mutex;

use crate::failure::Failure;

/// The members of a create info that a static sampler sets.
type Key = (usize, [i32; 8], [u32; 7]);

/// Its samplers belong to no one root signature, so none's allocation callbacks are used for them.
pub struct SamplerPool {
    /// `maxSamplerAllocationCount`
    limit: u32,
    /// Each sampler, and the number of its users.
    samplers: Mutex<HashMap<Key, (vk::Sampler, usize)>>,
}

impl SamplerPool {
    pub fn new(limit: u32) -> Self {
        Self { limit, samplers: Mutex::default() }
    }

    /// Gives one sampler for each create info. After an error, none of them is held.
    ///
    /// # Safety
    /// The create infos are valid for `device`, which is the same in every call.
    pub unsafe fn acquire(
        &self,
        device: &ash::Device,
        infos: &[vk::SamplerCreateInfo],
    ) -> Result<Vec<vk::Sampler>, Failure> {
        let acquire = |info| {
            let mut samplers = self.samplers.lock();
            let is_full = samplers.len() >= self.limit as usize;
            let (sampler, users) = match samplers.entry(key(info)) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(_) if is_full => {
                    return Err(Failure::from(format!(
                        "the root signatures would have more than {} different static samplers \
                         (maxSamplerAllocationCount)",
                        self.limit
                    )));
                }
                Entry::Vacant(new) => {
                    // SAFETY: the create info is valid for the device.
                    let made = unsafe { device.create_sampler(info, None) };
                    new.insert((made.map_err(Failure::Driver)?, 0))
                }
            };
            *users += 1;
            Ok(*sampler)
        };
        let each = infos.iter().enumerate().map(|(index, info)| {
            // SAFETY: those before it were just acquired, and nothing has used them.
            acquire(info).inspect_err(|_| unsafe { self.release(device, &infos[..index]) })
        });
        each.collect()
    }

    /// # Safety
    /// These were acquired from `device`, and what the caller made with them is destroyed.
    pub unsafe fn release(&self, device: &ash::Device, infos: &[vk::SamplerCreateInfo]) {
        let mut samplers = self.samplers.lock();
        for info in infos {
            let Entry::Occupied(mut entry) = samplers.entry(key(info)) else { continue };
            entry.get_mut().1 -= 1;
            if entry.get().1 == 0 {
                // SAFETY: its last user is gone.
                unsafe { device.destroy_sampler(entry.remove().0, None) };
            }
        }
    }
}

fn key(info: &vk::SamplerCreateInfo) -> Key {
    let enums = [
        info.mag_filter.as_raw(),
        info.min_filter.as_raw(),
        info.mipmap_mode.as_raw(),
        info.address_mode_u.as_raw(),
        info.address_mode_v.as_raw(),
        info.address_mode_w.as_raw(),
        info.compare_op.as_raw(),
        info.border_color.as_raw(),
    ];
    let numbers = [
        info.mip_lod_bias.to_bits(),
        info.max_anisotropy.to_bits(),
        info.min_lod.to_bits(),
        info.max_lod.to_bits(),
        info.anisotropy_enable,
        info.compare_enable,
        info.unnormalized_coordinates,
    ];
    // Each reduction mode is a static, so its address names it.
    (info.p_next.addr(), enums, numbers)
}
