//! Vulkan objects that the layer makes for the application.

use ash::vk;

use crate::failure::Failure;

/// Objects that are destroyed together.
#[derive(Default)]
pub struct Objects {
    pub set_layouts: Vec<vk::DescriptorSetLayout>,
    pub pool: Option<vk::DescriptorPool>,
    pub pipeline_layout: Option<vk::PipelineLayout>,
}

impl Objects {
    /// Runs `make`, and destroys what it has made if it fails.
    pub unsafe fn make<T>(
        below: &ash::Device,
        allocator: Option<&vk::AllocationCallbacks>,
        make: impl FnOnce(&mut Self) -> Result<T, vk::Result>,
    ) -> Result<(Self, T), Failure> {
        let mut objects = Self::default();
        match make(&mut objects) {
            Ok(made) => Ok((objects, made)),
            Err(result) => {
                // SAFETY: nothing has used the objects.
                unsafe { objects.destroy(below, allocator) };
                Err(Failure::Driver(result))
            }
        }
    }

    pub unsafe fn destroy(&self, below: &ash::Device, allocator: Option<&vk::AllocationCallbacks>) {
        // SAFETY: the objects are of this device and this allocator, and no longer in use.
        unsafe {
            self.pipeline_layout
                .iter()
                .for_each(|&it| below.destroy_pipeline_layout(it, allocator));
            self.pool.iter().for_each(|&it| below.destroy_descriptor_pool(it, allocator));
            for &layout in &self.set_layouts {
                below.destroy_descriptor_set_layout(layout, allocator);
            }
        }
    }
}
