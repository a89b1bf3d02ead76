//! Blits between 3D and 2D images, which the automatic `maintenance8` has other rules for.

use ash::vk::{self, Filter, Handle, ImageLayout, ImageType};
use ferry_harness::gpu::{Device, Instance, Setup};
use ferry_layer_tests::mock;
use ferry_layer_tests::process::{isolated, pinned_tools};

const COLOR: vk::ImageAspectFlags = vk::ImageAspectFlags::COLOR;
const GENERAL: ImageLayout = ImageLayout::GENERAL;

/// An image of 2 by 1 texels in each of its slices or layers.
struct Image {
    raw: vk::Image,
    whole: vk::BufferImageCopy,
    bytes: usize,
}

impl Image {
    fn new(device: &Device, kind: ImageType, texels: &[u8]) -> Self {
        let count = texels.len() as u32 / 2;
        let (depth, layers) = if kind == ImageType::TYPE_3D { (count, 1) } else { (1, count) };
        let extent = vk::Extent3D { width: 2, height: 1, depth };
        let info = vk::ImageCreateInfo::default()
            .image_type(kind)
            .format(vk::Format::R8_UNORM)
            .extent(extent)
            .mip_levels(1)
            .array_layers(layers)
            .samples(vk::SampleCountFlags::TYPE_1)
            .usage(vk::ImageUsageFlags::TRANSFER_SRC | vk::ImageUsageFlags::TRANSFER_DST);
        let raw = device.image(&info, COLOR).unwrap();
        let layers = vk::ImageSubresourceLayers::default().aspect_mask(COLOR).layer_count(layers);
        let whole = vk::BufferImageCopy::default().image_subresource(layers).image_extent(extent);
        let buffer = device.buffer(texels, vk::BufferUsageFlags::TRANSFER_SRC).unwrap().raw;
        let copy =
            |it| unsafe { device.cmd_copy_buffer_to_image(it, buffer, raw, GENERAL, &[whole]) };
        device.submit(copy).unwrap();
        Self { raw, whole, bytes: texels.len() }
    }

    fn read(&self, device: &Device) -> Vec<u8> {
        let to = device.buffer(&vec![0; self.bytes], vk::BufferUsageFlags::TRANSFER_DST).unwrap();
        let copy = |commands| unsafe {
            device.cmd_copy_image_to_buffer(commands, self.raw, GENERAL, to.raw, &[self.whole]);
        };
        device.submit(copy).unwrap();
        to.read()
    }
}

/// Blits with each form of the command, mirrored in x. Each image comes with its range in z.
fn blit(
    device: &Device,
    (source, from): (&Image, [i32; 2]),
    (kind, before, to): (ImageType, &[u8], [i32; 2]),
    filter: Filter,
) -> Vec<u8> {
    let corners = |x: [i32; 2], z: [i32; 2]| {
        [0, 1].map(|at| vk::Offset3D { x: x[at], y: at as i32, z: z[at] })
    };
    let [first, second] = [(); 2].map(|()| Image::new(device, kind, before));
    macro_rules! region {
        ($type:ident) => {
            [vk::$type::default()
                .src_subresource(source.whole.image_subresource)
                .src_offsets(corners([0, 2], from))
                .dst_subresource(first.whole.image_subresource)
                .dst_offsets(corners([2, 0], to))]
        };
    }
    let (old, new) = (region!(ImageBlit), region!(ImageBlit2));
    let info = vk::BlitImageInfo2::default().src_image(source.raw).dst_image(second.raw);
    let info = info.src_image_layout(GENERAL).dst_image_layout(GENERAL).filter(filter);
    let record = |commands| unsafe {
        device.cmd_blit_image(commands, source.raw, GENERAL, first.raw, GENERAL, &old, filter);
        device.cmd_blit_image2(commands, &info.regions(&new));
    };
    device.submit(record).unwrap();
    assert_eq!(first.read(device), second.read(device));
    first.read(device)
}

#[test]
fn a_blit_that_scales_in_depth_stays_valid_and_keeps_its_result() {
    let Some(_) = pinned_tools() else { return };
    isolated(|| {
        let instance = Instance::new(&Setup::from_env().unwrap()).unwrap();
        let device = Device::new(&instance, &[ferry_ext::NAME], &mut Default::default()).unwrap();
        let automatic = unsafe { device.ferry().unwrap().automatic_features() }.unwrap();
        assert!(automatic.contains(&"maintenance8".into()), "the driver lacks maintenance8");

        // The specification samples at the middle of the range, where slice n spans n to n + 1.
        let volume = Image::new(&device, ImageType::TYPE_3D, &[10, 11, 20, 21, 40, 41, 80, 81]);
        for (range, filter, expected) in [
            ([0, 3], Filter::NEAREST, 20),
            ([4, 1], Filter::LINEAR, 40),
            ([0, 4], Filter::NEAREST, 40),
            ([0, 4], Filter::LINEAR, 30),
            ([4, 2], Filter::LINEAR, 60),
            ([3, 4], Filter::LINEAR, 80),
            ([4, 4], Filter::LINEAR, 80),
        ] {
            let flat = (ImageType::TYPE_2D, &[0; 2][..], [0, 1]);
            let result = blit(&device, (&volume, range), flat, filter);
            assert_eq!(result, [expected + 1, expected], "{range:?} {filter:?}");
        }
        let flat = Image::new(&device, ImageType::TYPE_2D, &[1, 2]);
        // Lavapipe ignores the range of a 3D destination, so the next test checks the regions.
        blit(&device, (&flat, [0, 1]), (ImageType::TYPE_3D, &[0; 8], [4, 1]), Filter::LINEAR);
        drop(device);
        assert_eq!(instance.take_messages(), []);
    });
}

#[test]
fn a_layer_goes_to_each_slice_and_blits_of_maintenance8_go_down_as_they_are() {
    isolated(|| unsafe {
        let device = mock::Device::plain();
        let image =
            |kind| device.create_image(&vk::ImageCreateInfo::default().image_type(kind), None);
        let [flat, volume] = [ImageType::TYPE_2D, ImageType::TYPE_3D].map(|it| image(it).unwrap());
        // A command buffer shares its device's dispatch table.
        let commands = vk::CommandBuffer::from_raw(device.handle().as_raw());
        let written = |source, layers, range: [i32; 2]| {
            let region = [vk::ImageBlit2::default()
                .src_subresource(vk::ImageSubresourceLayers::default().layer_count(layers))
                .dst_offsets(range.map(|z| vk::Offset3D { z, ..Default::default() }))];
            let info = vk::BlitImageInfo2::default().src_image(source).dst_image(volume);
            device.cmd_blit_image2(commands, &info.regions(&region));
            std::mem::take(&mut mock::seen().blit_depths)
        };
        assert_eq!(written(flat, 1, [4, 1]), [[1, 2], [2, 3], [3, 4]]);
        assert_eq!(written(flat, 3, [4, 1]), [[4, 1]]);
        assert_eq!(written(volume, 1, [4, 1]), [[4, 1]]);
    });
}
