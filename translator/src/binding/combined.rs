//! A texture and a sampler at one binding are a combined image sampler.
//!
//! Vulkan lets an image variable and a sampler variable each take their half of such a descriptor,
//! so the SPIR-V keeps the two. A sampler can then still be used with another texture.

use super::{BindingTable, Owner, Slot};
use crate::shader::Range;
use crate::{DescriptorBinding, DescriptorType};

impl BindingTable<'_> {
    /// Whether `owner` is the half that the one resource at `slot` lacks.
    #[cold]
    pub(super) fn completes(&self, slot: Slot, owner: Owner, kind: DescriptorType) -> bool {
        let other_half = match kind {
            DescriptorType::Sampler => DescriptorType::SampledImage,
            DescriptorType::SampledImage => DescriptorType::Sampler,
            _ => return false,
        };
        let has_registers = |owner| matches!(owner, Owner::Range(Range::Registers(_)));
        let mut others = self.views.iter().filter(|view| view.owner != owner).filter_map(|view| {
            view.binding.filter(|it| it.slot == slot).map(|it| (view.owner, it.descriptor_type))
        });
        has_registers(owner) && others.all(|it| has_registers(it.0) && it.1 == other_half)
    }

    /// Gives both halves of each pair the one descriptor that the layout must have.
    pub fn combine_samplers(&mut self) {
        let of_type = |wanted| {
            let bindings = self.views.iter().filter_map(|view| view.binding);
            bindings.filter(move |it| it.descriptor_type == wanted)
        };
        let pairs = of_type(DescriptorType::Sampler).filter_map(|sampler| {
            let image = of_type(DescriptorType::SampledImage).find(|it| it.slot == sampler.slot)?;
            Some(DescriptorBinding {
                descriptor_type: DescriptorType::CombinedImageSampler,
                count: image
                    .count
                    .zip(sampler.count)
                    .map(|(images, samplers)| images.max(samplers)),
                ..image
            })
        });
        let pairs: Vec<_> = pairs.collect();
        let of_views = self.views.iter_mut().map(|view| &mut view.binding);
        let of_rows = self.rows.values_mut().iter_mut().flatten().map(|row| &mut row.descriptor);
        for binding in of_views.chain(of_rows).flatten() {
            *binding = pairs.iter().copied().find(|it| it.slot == binding.slot).unwrap_or(*binding);
        }
    }
}
