//! The images that a draw writes.

use super::Outputs;
use super::image::{Image, ImageInfo};
use crate::gpu::Device;
use crate::spec::{Pipeline, Texels};
use anyhow::{Result, ensure};
use ash::vk::{self, ImageAspectFlags as Aspect, ImageUsageFlags as Usage};

const VIEW_TYPE: vk::ImageViewType = vk::ImageViewType::TYPE_2D_ARRAY;

/// One attachment. The default stands for none.
#[derive(Clone, Copy, Default)]
pub struct Target {
    pub format: vk::Format,
    view: vk::ImageView,
}

pub struct Targets {
    pub colors: Vec<Target>,
    pub depth: Target,
    pub stencil: Target,
    pub extent: vk::Extent2D,
    layers: u32,
    view_mask: u32,
}

impl Targets {
    pub(super) fn new<'a>(
        device: &'a Device<'a>,
        pipeline: &Pipeline,
        outputs: &mut Outputs<'a>,
    ) -> Result<Self> {
        let texels = shape(pipeline)?;
        let mut colors = Vec::new();
        for name in pipeline.bindings.color_targets() {
            let data = pipeline.buffer(name)?;
            let image =
                Image::new(device, ImageInfo::of(data, VIEW_TYPE, Usage::COLOR_ATTACHMENT)?)?;
            let size = data.bytes().len();
            let is_cleared = pipeline.bindings.render_target.as_ref() == Some(name);
            image.write(
                Aspect::COLOR,
                &if is_cleared { vec![0; size] } else { data.bytes().into() },
            )?;
            outputs.add(name, 0, move || image.read(Aspect::COLOR, size));
            colors.push(Target::of(&image)?);
        }
        let (depth, stencil) = depth_and_stencil(device, pipeline, texels, outputs)?;
        let extent = vk::Extent2D { width: texels.width, height: texels.height };
        let (layers, view_mask) = (texels.array_slices, pipeline.raster.view_mask);
        Ok(Self { colors, depth, stencil, extent, layers, view_mask })
    }

    pub fn begin_rendering(&self, device: &Device, commands: vk::CommandBuffer) {
        let colors: Vec<_> = self.colors.iter().map(Target::attachment).collect();
        let (depth, stencil) = (self.depth.attachment(), self.stencil.attachment());
        let info = vk::RenderingInfo::default()
            .render_area(self.extent.into())
            .layer_count(self.layers)
            .view_mask(self.view_mask)
            .color_attachments(&colors)
            .depth_attachment(&depth)
            .stencil_attachment(&stencil);
        // SAFETY: `commands` is recording.
        unsafe { device.cmd_begin_rendering(commands, &info) }
    }
}

impl Target {
    fn of(image: &Image) -> Result<Self> {
        Ok(Self { format: image.info.format, view: image.view(VIEW_TYPE, image.info.aspects())? })
    }

    pub fn exists(&self) -> bool {
        self.format != vk::Format::UNDEFINED
    }

    fn attachment(&self) -> vk::RenderingAttachmentInfo<'static> {
        let info = vk::RenderingAttachmentInfo::default().image_view(self.view);
        info.image_layout(vk::ImageLayout::GENERAL)
    }
}

/// The shape of the first target. Without one, the area reaches as far as the first viewport.
fn shape(pipeline: &Pipeline) -> Result<Texels> {
    if let Some(name) = pipeline.bindings.targets().next() {
        return pipeline.buffer(name)?.shape();
    }
    let corner = pipeline.raster.viewports.first().map(|it| (it.x + it.width, it.y + it.height));
    let (width, height) = corner.unwrap_or((1.0, 1.0));
    Ok(Texels { width: width as u32, height: height as u32, ..Default::default() })
}

fn depth_and_stencil<'a>(
    device: &'a Device<'a>,
    pipeline: &Pipeline,
    texels: Texels,
    outputs: &mut Outputs<'a>,
) -> Result<(Target, Target)> {
    let bindings = &pipeline.bindings;
    let has_depth = bindings.depth_target.is_some() || bindings.render_target.is_some();
    let has_stencil = bindings.stencil_target.is_some();
    if !has_depth && !has_stencil {
        return Ok(Default::default());
    }
    let format = if has_stencil { vk::Format::D32_SFLOAT_S8_UINT } else { vk::Format::D32_SFLOAT };
    let usage = Usage::DEPTH_STENCIL_ATTACHMENT;
    let info = ImageInfo { format, texels, view_type: VIEW_TYPE, usage, mapped_tiles: None };
    let image = Image::new(device, info)?;
    image.write(Aspect::DEPTH, &1f32.to_le_bytes().repeat(texels.count()))?;
    let aspects = [
        (&bindings.depth_target, Aspect::DEPTH, 4),
        (&bindings.stencil_target, Aspect::STENCIL, 1),
    ];
    for (name, aspect, texel_size) in aspects {
        let Some(name) = name else { continue };
        let (bytes, size) = (pipeline.buffer(name)?.bytes(), texels.count() * texel_size);
        ensure!(bytes.len() == size, "{name} needs {size} bytes");
        image.write(aspect, bytes)?;
        outputs.add(name, 0, move || image.read(aspect, size));
    }
    let target = Target::of(&image)?;
    let keep_if = |is_used| if is_used { target } else { Target::default() };
    Ok((keep_if(has_depth), keep_if(has_stencil)))
}
