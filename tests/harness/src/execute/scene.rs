//! Builds a test's acceleration structures.

use crate::gpu::{AccelerationStructure, Device};
use crate::spec::Pipeline;
use crate::spec::rays::{Boxes, Instance, Transform, Triangles};
use anyhow::{Context, Result};
use ash::vk::{self, AccelerationStructureTypeKHR as Level, GeometryTypeKHR as Kind};
use std::collections::BTreeMap;

const IDENTITY: Transform = [1., 0., 0., 0., 0., 1., 0., 0., 0., 0., 1., 0.];

/// A geometry with its count of primitives.
type Geometry = (vk::AccelerationStructureGeometryKHR<'static>, u32);

/// The top-level structures by name. Each is an array, most often of one.
pub type Scenes = BTreeMap<String, Vec<AccelerationStructure>>;

pub fn build_all(device: &Device, pipeline: &Pipeline) -> Result<Scenes> {
    let mut builder = Builder { device, pipeline, bottom: BTreeMap::new() };
    for bottom in &pipeline.acceleration_structures.bottom {
        let triangles = bottom.triangles.iter().map(|triangles| builder.triangles(triangles));
        let boxes = bottom.boxes.iter().map(|boxes| builder.boxes(boxes));
        let geometries = triangles.chain(boxes).collect::<Result<Vec<_>>>()?;
        let built = device.acceleration_structure(Level::BOTTOM_LEVEL, &geometries)?;
        builder.bottom.insert(&bottom.name, built.address);
    }
    let mut scenes = Scenes::new();
    for top in &pipeline.acceleration_structures.top {
        for instances in top.elements() {
            let geometry = [builder.instances(instances)?];
            let built = device.acceleration_structure(Level::TOP_LEVEL, &geometry)?;
            scenes.entry(top.name.clone()).or_default().push(built);
        }
    }
    Ok(scenes)
}

struct Builder<'a> {
    device: &'a Device<'a>,
    pipeline: &'a Pipeline,
    bottom: BTreeMap<&'a str, vk::DeviceAddress>,
}

impl Builder<'_> {
    fn upload(&self, bytes: &[u8]) -> Result<vk::DeviceOrHostAddressConstKHR> {
        let usage = vk::BufferUsageFlags::ACCELERATION_STRUCTURE_BUILD_INPUT_READ_ONLY_KHR
            | vk::BufferUsageFlags::SHADER_DEVICE_ADDRESS;
        let device_address = self.device.buffer(bytes, usage)?.address;
        Ok(vk::DeviceOrHostAddressConstKHR { device_address })
    }

    fn upload_named(&self, name: &str) -> Result<vk::DeviceOrHostAddressConstKHR> {
        self.upload(self.pipeline.buffer(name)?.bytes())
    }

    fn triangles(&self, spec: &Triangles) -> Result<Geometry> {
        let mut triangles = vk::AccelerationStructureGeometryTrianglesDataKHR::default()
            .vertex_format(vk::Format::R32G32B32_SFLOAT)
            .vertex_data(self.upload_named(&spec.vertex_buffer)?)
            .vertex_stride(spec.vertex_stride.unwrap_or(12).into())
            .max_vertex(spec.vertex_count.saturating_sub(1))
            .index_type(spec.index_type());
        let mut corners = spec.vertex_count;
        if let Some(indices) = &spec.index_buffer {
            (triangles.index_data, corners) = (self.upload_named(indices)?, spec.index_count);
        }
        if let Some(transform) = spec.transform {
            triangles.transform_data =
                self.upload(transform.map(f32::to_le_bytes).as_flattened())?;
        }
        let data = vk::AccelerationStructureGeometryDataKHR { triangles };
        Ok((geometry(Kind::TRIANGLES, data, spec.opaque), corners / 3))
    }

    fn boxes(&self, spec: &Boxes) -> Result<Geometry> {
        let aabbs = vk::AccelerationStructureGeometryAabbsDataKHR::default()
            .data(self.upload_named(&spec.buffer)?)
            .stride(spec.stride.unwrap_or(24).into());
        let data = vk::AccelerationStructureGeometryDataKHR { aabbs };
        Ok((geometry(Kind::AABBS, data, spec.opaque), spec.count))
    }

    fn instances(&self, list: &[Instance]) -> Result<Geometry> {
        // Each is a `VkAccelerationStructureInstanceKHR`.
        let mut bytes = Vec::new();
        for instance in list {
            let bottom = self.bottom.get(&*instance.bottom);
            let bottom = bottom.with_context(|| format!("no BLAS is named {}", instance.bottom))?;
            bytes.extend(instance.transform.unwrap_or(IDENTITY).map(f32::to_le_bytes).concat());
            bytes.extend(&instance.id.to_le_bytes()[..3]);
            bytes.push(instance.instance_mask.unwrap_or(0xff));
            bytes.extend(&instance.hit_group_offset.to_le_bytes()[..3]);
            bytes.push(instance.flags());
            bytes.extend(bottom.to_le_bytes());
        }
        let instances = vk::AccelerationStructureGeometryInstancesDataKHR::default();
        let instances = instances.data(self.upload(&bytes)?);
        let data = vk::AccelerationStructureGeometryDataKHR { instances };
        Ok((geometry(Kind::INSTANCES, data, None), list.len() as u32))
    }
}

fn geometry(
    kind: Kind,
    data: vk::AccelerationStructureGeometryDataKHR<'static>,
    opaque: Option<bool>,
) -> vk::AccelerationStructureGeometryKHR<'static> {
    // Tests count the calls of any-hit shaders.
    let mut flags = vk::GeometryFlagsKHR::NO_DUPLICATE_ANY_HIT_INVOCATION;
    if opaque.unwrap_or(true) {
        flags |= vk::GeometryFlagsKHR::OPAQUE;
    }
    vk::AccelerationStructureGeometryKHR::default().geometry_type(kind).geometry(data).flags(flags)
}
