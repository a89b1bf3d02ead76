//! Named data: inputs, outputs and expected values.

use super::names::{Named, vulkan_format};
use super::number::{Format, Value};
use anyhow::{Context, Result, bail, ensure};
use ash::vk;
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(try_from = "Written")]
pub struct Buffer {
    pub name: String,
    pub format: Format,
    pub channels: usize,
    pub stride: usize,
    /// The bytes of each resource of an array. A single resource has one element.
    pub elements: Vec<Vec<u8>>,
    /// The shape, where the data is an image.
    pub texels: Option<Texels>,
    pub initial_counter: u32,
    /// After a run, the counter of each element that has one.
    pub counters: Vec<u32>,
    view_format: Option<vk::Format>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "PascalCase")]
struct Written {
    name: String,
    format: Format,
    channels: Option<usize>,
    stride: Option<usize>,
    array_size: Option<usize>,
    data: Option<Vec<Value>>,
    fill_size: Option<usize>,
    fill_value: Option<Value>,
    output_props: Option<Texels>,
    // Ferry's own:
    view_format: Option<Named<vk::Format>>,
    initial_counter: Option<u32>,
}

/// The shape of an image. Its data is ordered by mip, slice, z, y, x and sample.
#[derive(Deserialize, Clone, Copy)]
#[serde(default, deny_unknown_fields, rename_all = "PascalCase")]
pub struct Texels {
    pub width: u32,
    pub height: u32,
    pub depth: u32,
    pub mip_levels: u32,
    // Ferry's own:
    pub array_slices: u32,
    pub samples: u32,
}

impl Default for Texels {
    fn default() -> Self {
        Self { width: 1, height: 1, depth: 1, mip_levels: 1, array_slices: 1, samples: 1 }
    }
}

impl Texels {
    pub fn extent(&self, mip: u32) -> vk::Extent3D {
        let shrink = |size: u32| size.checked_shr(mip).unwrap_or(0).max(1);
        let [width, height, depth] = [self.width, self.height, self.depth].map(shrink);
        vk::Extent3D { width, height, depth }
    }

    /// How many texels the mips before `mip` have.
    pub fn count_before(&self, mip: u32) -> usize {
        let count = |vk::Extent3D { width, height, depth }| {
            [width, height, depth, self.array_slices, self.samples].map(|size| size as usize)
        };
        (0..mip).map(|mip| count(self.extent(mip)).iter().product::<usize>()).sum()
    }

    pub fn count(&self) -> usize {
        self.count_before(self.mip_levels)
    }
}

impl Buffer {
    /// The bytes of the first element, which is the only one unless this is an array.
    pub fn bytes(&self) -> &[u8] {
        &self.elements[0]
    }

    pub fn shape(&self) -> Result<Texels> {
        self.texels.with_context(|| format!("{} is an image, so it needs OutputProps", self.name))
    }

    /// DXIL reads a 64-bit value as two unsigned words, but Vulkan's atomics need a 64-bit format.
    pub fn choose_64_bit_view(&mut self, has_atomics: bool) {
        if self.format.size() == 8 && self.view_format.is_none() {
            self.view_format = match has_atomics {
                true => Some(vk::Format::R64_UINT),
                false => Format::UInt32.vulkan(2 * self.channels).ok(),
            };
        }
    }

    /// The outside suite gives signed data to buffers of `uint`, which Vulkan does not allow.
    pub fn view_as_declared(&mut self, hlsl: &str) {
        let is_unsigned = hlsl.contains(&format!("Buffer<uint> {} ", self.name));
        if is_unsigned && self.format == Format::Int32 && self.view_format.is_none() {
            self.view_format = Format::UInt32.vulkan(self.channels).ok();
        }
    }

    /// The format in which a texture, target or typed buffer sees the data.
    pub fn view_format(&self) -> Result<vk::Format> {
        self.view_format.map_or_else(|| self.format.vulkan(self.channels), Ok)
    }
}

impl Format {
    pub fn vulkan(self, channels: usize) -> Result<vk::Format> {
        let number = match self {
            Format::Depth32 => return Ok(vk::Format::D32_SFLOAT),
            _ if self.is_float() => "SFLOAT",
            _ if self.is_signed_integer() => "SINT",
            _ => "UINT",
        };
        let parts = ["R", "G", "B", "A"].map(|channel| format!("{channel}{}", 8 * self.size()));
        let name = parts.get(..channels).map(|parts| parts.concat() + number);
        let format = name.and_then(|name| vulkan_format(&name));
        format.with_context(|| format!("no format has {channels} channels of {self:?}"))
    }
}

impl Written {
    fn elements(&self) -> Result<Vec<Vec<u8>>> {
        let count = self.array_size.unwrap_or(1);
        ensure!(count > 0, "ArraySize is 0");
        if let Some(size) = self.fill_size {
            let value = self.format.encode(self.fill_value.as_slice())?;
            let pattern = if value.is_empty() { vec![0] } else { value };
            return Ok(vec![pattern.into_iter().cycle().take(size).collect(); count]);
        }
        let data = self.data.as_deref().context("it needs Data or FillSize")?;
        if count == 1 {
            return Ok(vec![self.format.encode(data)?]);
        }
        ensure!(data.len() == count, "Data needs {count} lists");
        let encode = |element: &Value| match element {
            Value::List(values) => self.format.encode(values),
            _ => bail!("Data needs {count} lists"),
        };
        data.iter().map(encode).collect()
    }
}

impl TryFrom<Written> for Buffer {
    type Error = String;

    fn try_from(written: Written) -> Result<Self, String> {
        let name = &written.name;
        let elements = written.elements().map_err(|error| format!("{name}: {error:#}"))?;
        let (channels, stride) = (written.channels.unwrap_or(1), written.stride.unwrap_or(0));
        let texel = if stride > 0 { stride } else { channels * written.format.size() };
        let texels = written.output_props.filter(|texels| texels.count() > 0 && texels.width > 0);
        let size = texels.map_or(elements[0].len(), |texels| texels.count() * texel);
        if let Some(odd) = elements.iter().find(|element| element.len() != size) {
            return Err(format!("{name} has {} bytes where {size} are needed", odd.len()));
        }
        Ok(Self {
            name: written.name,
            format: written.format,
            channels,
            stride,
            elements,
            texels,
            initial_counter: written.initial_counter.unwrap_or(0),
            counters: Vec::new(),
            view_format: written.view_format.map(|Named(format)| format),
        })
    }
}
