//! The stored form of a binding map. Every later version reads it, so these lists never change:
//! what is added to a map is stored as an option of its own.

use crate::codec::stored;
use crate::{BindingMap, BindingRule, CounterForm, Heaps, RootData, Slot, Source, Spill};
use crate::{ResourceClass, Stages};

stored!(struct BindingMap { rules, is_complete, spill, heaps });
stored!(struct BindingRule { class, space, first, stages, count, source });
stored!(struct Slot { set, binding });
stored!(struct Stages { 0 });
stored!(enum ResourceClass { 0 => Srv, 1 => Uav, 2 => Cbv, 3 => Sampler });
stored!(enum RootData { 0 => Push(offset), 1 => Spilled(offset), 2 => ShaderRecord(offset) });
stored!(enum Spill { 0 => Address(offset), 1 => UniformBuffer(slot) });
stored!(enum CounterForm { 0 => StorageBuffers, 1 => TexelBuffers, 2 => Addresses });
stored!(enum Source {
    0 => Descriptor { slot, counter },
    1 => Table { start_shift, offset, start },
    2 => Constants { words, data },
    3 => Address(data),
});
stored!(struct Heaps {
    sampled_images, storage_images, uniform_texel_buffers, storage_texel_buffers, storage_buffers,
    uniform_buffers, acceleration_structures, samplers, counters,
    acceleration_structures_by_address, constant_buffers_as_storage, raw_buffers_as_texels,
    counter_form, buffer_ranges, last_resource, last_sampler,
});
