//! Vertex, instance and index buffers, and the draw command that reads them.

use super::container::default_location;
use crate::gpu::Device;
use crate::spec::{Attribute, Draw, Pipeline};
use anyhow::{Context, Result};
use ash::vk::{self, BufferUsageFlags as Usage, VertexInputRate as Rate};

#[derive(Default)]
pub struct VertexInput {
    pub bindings: Vec<vk::VertexInputBindingDescription>,
    pub attributes: Vec<vk::VertexInputAttributeDescription>,
    buffers: Vec<vk::Buffer>,
    indices: Option<(vk::Buffer, vk::IndexType)>,
    /// How many vertices or indices to draw.
    count: u32,
    draw: Draw,
}

impl VertexInput {
    pub fn new(device: &Device, pipeline: &Pipeline, vertex_shader: &[u8]) -> Result<Self> {
        let (spec, draw) = (&pipeline.bindings, pipeline.draw);
        let mut input = Self { draw, ..Default::default() };
        let mut available = None;
        let streams = [
            (&spec.vertex_buffer, &spec.vertex_attributes, Rate::VERTEX),
            (&spec.instance_buffer, &spec.instance_attributes, Rate::INSTANCE),
        ];
        for (name, attributes, input_rate) in streams {
            let Some(name) = name else { continue };
            let (bytes, binding) = (pipeline.buffer(name)?.bytes(), input.buffers.len() as u32);
            let stride = attributes.iter().map(|it| (it.format.size() * it.channels) as u32).sum();
            input.buffers.push(device.buffer(bytes, Usage::VERTEX_BUFFER)?.raw);
            input.bindings.push(vk::VertexInputBindingDescription { binding, stride, input_rate });
            for &Attribute { ref name, format, channels, offset } in attributes {
                let mapped = pipeline.options.as_ref().and_then(|it| it.vertex_location(name));
                let Some(location) = mapped.or(default_location(vertex_shader, name)) else {
                    continue;
                };
                let format = format.vulkan(channels)?;
                input.attributes.push(vk::VertexInputAttributeDescription {
                    location,
                    binding,
                    format,
                    offset,
                });
            }
            if input_rate == Rate::VERTEX {
                let vertices = (bytes.len() as u32).checked_div(stride);
                available = vertices.and_then(|count| count.checked_sub(draw.first_vertex));
            }
        }
        if let Some(name) = &spec.index_buffer {
            let data = pipeline.buffer(name)?;
            let size = data.format.size();
            let index_type = if size == 2 { vk::IndexType::UINT16 } else { vk::IndexType::UINT32 };
            input.indices =
                Some((device.buffer(data.bytes(), Usage::INDEX_BUFFER)?.raw, index_type));
            available = ((data.bytes().len() / size) as u32).checked_sub(draw.first_index);
        }
        let count = pipeline.dispatch_parameters.vertex_count.or(available);
        input.count = count.context("the draw needs VertexCount or a vertex buffer")?;
        Ok(input)
    }

    pub fn draw(&self, device: &Device, commands: vk::CommandBuffer) {
        let Draw { instance_count, first_instance, first_vertex, first_index, base_vertex } =
            self.draw;
        let (count, instances) = (self.count, instance_count.unwrap_or(1));
        // SAFETY: `commands` is rendering, with a pipeline bound.
        unsafe {
            for (binding, &buffer) in (0..).zip(&self.buffers) {
                device.cmd_bind_vertex_buffers(commands, binding, &[buffer], &[0]);
            }
            if let Some((buffer, index_type)) = self.indices {
                device.cmd_bind_index_buffer(commands, buffer, 0, index_type);
                device.cmd_draw_indexed(
                    commands,
                    count,
                    instances,
                    first_index,
                    base_vertex,
                    first_instance,
                );
            } else {
                device.cmd_draw(commands, count, instances, first_vertex, first_instance);
            }
        }
    }
}
