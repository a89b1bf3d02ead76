//! Conversions that the extension and libferry have in common. Their structures differ in layout,
//! but agree in these names and numbers.

use ash::vk::ComponentSwizzle as Swizzle;
use ferry_translator::internal::{counter_form_number, counter_form_of};
use ferry_translator::{Heaps, OptionError, Options, Slot, Workaround};

/// Copies members that two structures both have: `copy!(from => to: a, b)`, or with each value
/// passed through a function, `copy!(from => convert => to: a, b)`.
#[macro_export]
macro_rules! copy {
    ($from:ident => $convert:path => $to:ident: $($member:ident),+) => {
        $($to.$member = $convert($from.$member);)+
    };
    ($from:ident => $to:ident: $($member:ident),+) => {
        $($to.$member = $from.$member;)+
    };
}

/// Converts the slot of each array from one heap layout to another.
#[macro_export]
macro_rules! copy_heap_arrays {
    ($from:ident => $convert:path => $to:ident) => {
        $crate::copy!($from => $convert => $to:
            sampled_images, storage_images, uniform_texel_buffers, storage_texel_buffers,
            storage_buffers, uniform_buffers, acceleration_structures, samplers, counters)
    };
}

const ACCELERATION_STRUCTURE_ADDRESSES: u32 = 0x1;
const CONSTANT_BUFFERS_AS_STORAGE: u32 = 0x2;
const RAW_BUFFERS_AS_TEXELS: u32 = 0x4;
const BUFFER_RANGES: u32 = 0x8;

/// The members of a heap layout besides its arrays.
pub struct HeapForm {
    pub flags: u32,
    pub counter_form: u32,
    pub buffer_ranges: Slot,
    pub resource_bound: u32,
    pub sampler_bound: u32,
}

impl HeapForm {
    pub const KNOWN_FLAGS: u32 = 0xf;

    /// Heaps of this form, whose arrays are still to be placed. `None` for an unknown counter form.
    pub fn read(&self) -> Option<Heaps> {
        let has = |flag| self.flags & flag != 0;
        let mut heaps = Heaps::typed();
        heaps.counter_form = counter_form_of(self.counter_form)?;
        heaps.acceleration_structures_by_address = has(ACCELERATION_STRUCTURE_ADDRESSES);
        heaps.constant_buffers_as_storage = has(CONSTANT_BUFFERS_AS_STORAGE);
        heaps.raw_buffers_as_texels = has(RAW_BUFFERS_AS_TEXELS);
        heaps.buffer_ranges = has(BUFFER_RANGES).then_some(self.buffer_ranges);
        heaps.last_resource = self.resource_bound.checked_sub(1);
        heaps.last_sampler = self.sampler_bound.checked_sub(1);
        Some(heaps)
    }

    pub fn of(heaps: &Heaps) -> Self {
        let flags = [
            (ACCELERATION_STRUCTURE_ADDRESSES, heaps.acceleration_structures_by_address),
            (CONSTANT_BUFFERS_AS_STORAGE, heaps.constant_buffers_as_storage),
            (RAW_BUFFERS_AS_TEXELS, heaps.raw_buffers_as_texels),
            (BUFFER_RANGES, heaps.buffer_ranges.is_some()),
        ];
        Self {
            flags: flags.iter().filter(|row| row.1).map(|row| row.0).sum(),
            counter_form: counter_form_number(heaps.counter_form),
            buffer_ranges: heaps.buffer_ranges.unwrap_or_default(),
            resource_bound: heaps.last_resource.map_or(0, |last| last + 1),
            sampler_bound: heaps.last_sampler.map_or(0, |last| last + 1),
        }
    }
}

/// Takes four `VkComponentSwizzle`s for each of the first render targets.
pub fn set_swizzles(
    options: &mut Options,
    given: impl ExactSizeIterator<Item = [i32; 4]>,
) -> Result<(), String> {
    let (count, targets) = (given.len(), options.output_swizzles.len());
    if count > targets {
        return Err(format!("there are {count} output swizzles for {targets} targets"));
    }
    let components = options.output_swizzles.as_flattened_mut();
    for (component, number) in components.iter_mut().zip(given.flatten()) {
        *component = match Swizzle::from_raw(number) {
            Swizzle::IDENTITY => *component,
            Swizzle::R => 0,
            Swizzle::G => 1,
            Swizzle::B => 2,
            Swizzle::A => 3,
            other => return Err(format!("the output swizzle {other:?} names no component")),
        };
    }
    Ok(())
}

/// Reads names with commas between them.
pub fn workarounds_in(list: &str) -> impl Iterator<Item = Result<Workaround, OptionError>> {
    list.split(',').map(str::trim).filter(|name| !name.is_empty()).map(str::parse)
}
