//! Memory that the host maps and shaders reach by address. It lasts as long as the device.

use std::sync::atomic::{AtomicU32, Ordering};

use ash::prelude::VkResult;
use ash::vk::{self, MemoryPropertyFlags as Properties};
use parking_lot::Mutex;

const CHUNK_BYTES: usize = 1 << 20;
const ALIGNMENT: usize = 32;

/// A part of a buffer. It starts as zeros.
#[derive(Clone, Copy)]
pub struct Block {
    pub buffer: vk::Buffer,
    pub offset: u64,
    pub address: u64,
    /// Mapped until [`Memory::release`], after which nothing uses a block.
    words: &'static [AtomicU32],
}

impl Block {
    pub fn write(&self, start: usize, words: &[u32]) {
        let places = self.words.iter().skip(start);
        places.zip(words).for_each(|(place, &word)| place.store(word, Ordering::Relaxed));
    }

    pub fn read(&self) -> Vec<u32> {
        self.words.iter().map(|word| word.load(Ordering::Acquire)).collect()
    }

    /// Clears the first word, and says whether it was set.
    pub fn take_flag(&self) -> bool {
        let is_set = self.words[0].load(Ordering::Acquire) != 0;
        if is_set {
            self.words[0].store(0, Ordering::SeqCst);
        }
        is_set
    }
}

/// The low word first.
pub fn halves(address: u64) -> [u32; 2] {
    [address as u32, (address >> 32) as u32]
}

pub struct Memory {
    types: vk::PhysicalDeviceMemoryProperties,
    families: Vec<u32>,
    /// Each with what is left of it.
    chunks: Mutex<Vec<(vk::DeviceMemory, Block)>>,
}

impl Memory {
    pub fn new(types: vk::PhysicalDeviceMemoryProperties, mut families: Vec<u32>) -> Self {
        families.sort_unstable();
        families.dedup();
        Self { types, families, chunks: Mutex::default() }
    }

    pub fn allocate(&self, below: &ash::Device, bytes: usize) -> VkResult<Block> {
        let (bytes, mut chunks) = (bytes.next_multiple_of(ALIGNMENT), self.chunks.lock());
        let at = chunks.iter().position(|(_, rest)| size_of_val(rest.words) >= bytes);
        if at.is_none() {
            // SAFETY: the device is alive, and has `bufferDeviceAddress`.
            chunks.push(unsafe { self.new_chunk(below, bytes.max(CHUNK_BYTES)) }?);
        }
        let at = at.unwrap_or(chunks.len() - 1);
        let (rest, step) = (&mut chunks[at].1, bytes as u64);
        let (words, later) = rest.words.split_at(bytes / 4);
        let block = Block { words, ..*rest };
        *rest = Block {
            offset: rest.offset + step,
            address: rest.address + step,
            words: later,
            ..block
        };
        words.iter().for_each(|word| word.store(0, Ordering::Relaxed));
        Ok(block)
    }

    unsafe fn new_chunk(
        &self,
        below: &ash::Device,
        bytes: usize,
    ) -> VkResult<(vk::DeviceMemory, Block)> {
        use vk::BufferUsageFlags as Usage;
        let usage = Usage::SHADER_DEVICE_ADDRESS | Usage::STORAGE_BUFFER | Usage::TRANSFER_DST;
        let mut info = vk::BufferCreateInfo::default().size(bytes as u64).usage(usage);
        if self.families.len() > 1 {
            info =
                info.sharing_mode(vk::SharingMode::CONCURRENT).queue_family_indices(&self.families);
        }
        // SAFETY: the objects are this function's own, and the mapping has `bytes` bytes.
        unsafe {
            let buffer = below.create_buffer(&info, None)?;
            let mapped = self.memory_for(below, buffer).and_then(|memory| {
                let start = below
                    .bind_buffer_memory(buffer, memory, 0)
                    .and_then(|()| below.map_memory(memory, 0, vk::WHOLE_SIZE, Default::default()));
                Ok((memory, start.inspect_err(|_| below.free_memory(memory, None))?))
            });
            let (memory, start) = mapped.inspect_err(|_| below.destroy_buffer(buffer, None))?;
            let address = below
                .get_buffer_device_address(&vk::BufferDeviceAddressInfo::default().buffer(buffer));
            let words = std::slice::from_raw_parts(start.cast(), bytes / 4);
            Ok((memory, Block { buffer, offset: 0, address, words }))
        }
    }

    /// Shaders use it far more than the host does, so the device's own memory comes first.
    unsafe fn memory_for(
        &self,
        below: &ash::Device,
        buffer: vk::Buffer,
    ) -> VkResult<vk::DeviceMemory> {
        // SAFETY: the buffer is of this device.
        let needs = unsafe { below.get_buffer_memory_requirements(buffer) };
        let mapped = Properties::HOST_VISIBLE | Properties::HOST_COHERENT;
        let types = self.types.memory_types_as_slice().iter().map(|it| it.property_flags).zip(0..);
        let mut usable: Vec<_> = types
            .filter(|&(flags, index)| {
                needs.memory_type_bits >> index & 1 != 0
                    && flags.contains(mapped)
                    && !flags.contains(Properties::DEVICE_COHERENT_AMD)
            })
            .collect();
        usable.sort_by_key(|(flags, _)| !flags.contains(Properties::DEVICE_LOCAL));
        let allocate = |(_, index): (Properties, u32)| {
            let mut flags = vk::MemoryAllocateFlagsInfo::default()
                .flags(vk::MemoryAllocateFlags::DEVICE_ADDRESS);
            let info = vk::MemoryAllocateInfo::default().allocation_size(needs.size);
            // SAFETY: the type is one of the device's.
            unsafe {
                below.allocate_memory(&info.memory_type_index(index).push_next(&mut flags), None)
            }
            .ok()
        };
        usable.into_iter().find_map(allocate).ok_or(vk::Result::ERROR_OUT_OF_DEVICE_MEMORY)
    }

    /// # Safety
    /// The device is idle, and no block is used again.
    pub unsafe fn release(&self, below: &ash::Device) {
        for (memory, rest) in self.chunks.lock().drain(..) {
            // SAFETY: both were made by `new_chunk`, without an allocator.
            unsafe {
                below.destroy_buffer(rest.buffer, None);
                below.free_memory(memory, None);
            }
        }
    }
}
