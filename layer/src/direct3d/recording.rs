//! The heaps, root signatures and root arguments of one command buffer.
//!
//! Direct3D keeps graphics and compute arguments apart, and Vulkan has one set of push constants.
//! But a Direct3D command list has one pipeline at a time, so the one that was bound last says whose
//! arguments the next draw or dispatch needs. Draws then need not pass through the layer.

use ash::vk::{self, Handle, PipelineBindPoint as Point};
use ferry_ext::{DescriptorHeap, DescriptorHeapType, DxilRootParameter, DxilRootStorage};
use ferry_ext::{DxilSourceType, RootSignature};

use super::{heaps::DescriptorHeaps, spill::SpillMemory};
use crate::bindings::Bindings;
use crate::failure::Failure;

/// A command buffer that is recording, and its device. All of it is valid, which makes
/// [`Recording`]'s methods safe.
pub struct Context<'a> {
    commands: vk::CommandBuffer,
    bindings: &'a Bindings,
    heaps: &'a DescriptorHeaps,
}

impl<'a> Context<'a> {
    /// # Safety
    /// `commands` is recording on this thread, and belongs to the device that has the other two.
    /// The heaps and root signatures that it has been given are alive.
    pub unsafe fn new(
        commands: vk::CommandBuffer,
        bindings: &'a Bindings,
        heaps: &'a DescriptorHeaps,
    ) -> Self {
        Self { commands, bindings, heaps }
    }
}

#[derive(Default)]
pub struct Recording {
    /// Graphics, then compute, which serves ray tracing too.
    roots: [Root; 2],
    /// Resources, then samplers. Either may be null.
    heap_sets: [vk::DescriptorSet; 2],
    /// Where a pipeline was last bound.
    active: Option<Point>,
    spill: SpillMemory,
}

/// A root signature and its arguments.
#[derive(Default)]
struct Root {
    signature: RootSignature,
    layout: vk::PipelineLayout,
    sampler_set: vk::DescriptorSet,
    parameters: Vec<DxilRootParameter>,
    pushed: Vec<u8>,
    spilled: Vec<u8>,
}

fn root_index(point: Point) -> Option<usize> {
    match point {
        Point::GRAPHICS => Some(0),
        Point::COMPUTE | Point::RAY_TRACING_KHR => Some(1),
        _ => None,
    }
}

fn checked_root_index(point: Point) -> Result<usize, String> {
    root_index(point).ok_or_else(|| format!("bindPoint is {point:?}, which has no root signature"))
}

impl Recording {
    pub fn begin(&mut self) {
        self.roots.iter_mut().for_each(|root| root.signature = RootSignature::default());
        (self.heap_sets, self.active) = Default::default();
        self.spill.rewind();
    }

    /// # Safety
    /// The command buffer is of this device, and is not pending.
    pub unsafe fn release(&mut self, device: &ash::Device) {
        // SAFETY: nothing reads the memory any more.
        unsafe { self.spill.release(device) }
    }

    pub fn bind_pipeline(&mut self, context: &Context, point: Point) {
        if self.active.replace(point) != Some(point) {
            self.restore(context);
        }
    }

    pub fn set_heaps(
        &mut self,
        context: &Context,
        resources: DescriptorHeap,
        samplers: DescriptorHeap,
    ) -> Result<(), Failure> {
        self.heap_sets = [
            context.heaps.set_of(resources, DescriptorHeapType::RESOURCES, "resourceHeap")?,
            context.heaps.set_of(samplers, DescriptorHeapType::SAMPLERS, "samplerHeap")?,
        ];
        self.restore(context);
        Ok(())
    }

    /// As in Direct3D, setting the same signature again keeps its arguments. They are pushed afresh,
    /// in case other commands have disturbed them.
    pub fn set_signature(
        &mut self,
        context: &Context,
        point: Point,
        signature: RootSignature,
    ) -> Result<(), Failure> {
        let index = checked_root_index(point)?;
        let root = &mut self.roots[index];
        if signature.is_null() {
            root.signature = signature;
        } else if signature != root.signature {
            let found = context.bindings.properties(signature)?;
            if found.pipeline_layout.is_null() {
                return Err(String::from("the root signature is a local one").into());
            }
            // SAFETY: the root signature is alive.
            let (parameters, ranges) =
                unsafe { (found.parameters(), found.push_constant_ranges()) };
            *root = Root {
                signature,
                layout: found.pipeline_layout,
                sampler_set: found.static_sampler_set,
                parameters: parameters.to_vec(),
                pushed: vec![0; ranges.first().map_or(0, |range| range.size as usize)],
                spilled: vec![0; found.spill_size as usize],
            };
            // A shader may load an argument that is never set, on a path that does not use it.
            if !root.spilled.is_empty() {
                root.store_spilled(context, &mut self.spill)?;
            }
        }
        if self.active.and_then(root_index) == Some(index) {
            self.restore(context);
        }
        Ok(())
    }

    /// Writes `bytes` into the argument of a parameter, from its byte `start`.
    pub fn set_argument(
        &mut self,
        context: &Context,
        point: Point,
        (number, kind): (u32, DxilSourceType),
        start: usize,
        bytes: &[u8],
    ) -> Result<(), Failure> {
        let index = checked_root_index(point)?;
        let root = &mut self.roots[index];
        let parameter = root.parameter(number, kind, start + bytes.len())?;
        let offset = parameter.data.offset as usize + start;
        let changed = if parameter.data.storage == DxilRootStorage::SPILLED {
            root.spilled[offset..][..bytes.len()].copy_from_slice(bytes);
            root.store_spilled(context, &mut self.spill)?;
            0..size_of::<vk::DeviceAddress>()
        } else {
            root.pushed[offset..][..bytes.len()].copy_from_slice(bytes);
            offset..offset + bytes.len()
        };
        if self.active.and_then(root_index) == Some(index) {
            root.push(context, changed);
        }
        Ok(())
    }

    /// Binds the sets and pushes the arguments for the pipeline that was bound last.
    fn restore(&self, context: &Context) {
        let Some((point, index)) = self.active.zip(self.active.and_then(root_index)) else {
            return;
        };
        let (root, device) = (&self.roots[index], &context.bindings.device.next);
        if root.signature.is_null() {
            return;
        }
        let mut first = 0;
        for run in
            [root.sampler_set, self.heap_sets[0], self.heap_sets[1]].split(|set| set.is_null())
        {
            if !run.is_empty() {
                // SAFETY: every root signature of the device has these three set layouts.
                unsafe {
                    device.cmd_bind_descriptor_sets(
                        context.commands,
                        point,
                        root.layout,
                        first,
                        run,
                        &[],
                    )
                }
            }
            first += run.len() as u32 + 1;
        }
        root.push(context, 0..root.pushed.len());
    }
}

impl Root {
    fn parameter(
        &self,
        number: u32,
        kind: DxilSourceType,
        end: usize,
    ) -> Result<DxilRootParameter, String> {
        let name = |kind| match kind {
            DxilSourceType::TABLE => "a descriptor table",
            DxilSourceType::CONSTANTS => "root constants",
            _ => "a root descriptor",
        };
        match self.parameters.get(number as usize) {
            _ if self.signature.is_null() => {
                Err("this bind point has no root signature; call vkCmdSetRootSignatureFERRY first"
                    .into())
            }
            None => Err(format!(
                "there is no root parameter {number}: the root signature has {}",
                self.parameters.len()
            )),
            Some(it) if it.source_type != kind => Err(format!(
                "root parameter {number} is {}, not {}",
                name(it.source_type),
                name(kind)
            )),
            Some(it) if end > it.size as usize => Err(format!(
                "root parameter {number} has {} constants, and these end at {}",
                it.size / 4,
                end / 4
            )),
            Some(&it) => Ok(it),
        }
    }

    fn store_spilled(&mut self, context: &Context, spill: &mut SpillMemory) -> Result<(), Failure> {
        // SAFETY: the context's command buffer is recording, and its device has that memory.
        let address = unsafe {
            spill.append(&context.bindings.device.next, &context.heaps.memory, &self.spilled)
        };
        let address = address.map_err(Failure::Driver)?.to_le_bytes();
        self.pushed[..address.len()].copy_from_slice(&address);
        Ok(())
    }

    fn push(&self, context: &Context, range: std::ops::Range<usize>) {
        let (device, stages) = (&context.bindings.device.next, vk::ShaderStageFlags::ALL);
        if !range.is_empty() {
            // SAFETY: the layout has one range for all stages, as large as `pushed`.
            unsafe {
                device.cmd_push_constants(
                    context.commands,
                    self.layout,
                    stages,
                    range.start as u32,
                    &self.pushed[range],
                )
            }
        }
    }
}
