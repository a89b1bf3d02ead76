//! From one request to those that other devices would make in its place.

use ferry_cache::Request;
use ferry_interop::BUFFER_RANGES;
use ferry_translator::{Feature, Heaps};

use crate::known_devices::left_to_programs;
use crate::target::Choice;

pub struct Devices {
    /// Empty for the default target, or for a dump's own.
    pub choices: Vec<Choice>,
    /// The `bufferViewAlignment` of the program's heaps.
    pub view_alignment: Option<u32>,
}

impl Devices {
    /// Each has the pipeline's state as it was.
    pub fn requests(&self, request: &Request, is_recorded: bool) -> Vec<Request> {
        if self.choices.is_empty() {
            return vec![request.clone()];
        }
        let mut all = Vec::new();
        for Choice { target, known_alignment } in &self.choices {
            let mut moved = request.clone();
            moved.target = target.clone();
            moved.target.pipeline = request.target.pipeline.clone();
            let Some(alignment) = *known_alignment else {
                all.push(moved);
                continue;
            };
            let given = request.options.bindings.heaps;
            if is_recorded {
                let recorded = request.target.features;
                left_to_programs()
                    .filter(|&it| recorded.contains(it))
                    .for_each(|it| moved.target.features.insert(it));
                // A program that lays out its own heaps does so on every device.
                let is_mutable = recorded.contains(Feature::MutableDescriptorType);
                moved.options.bindings.heaps = given.or((!is_mutable).then_some(Heaps::typed()));
            }
            let chosen = self.heaps_of_the_layer(given, alignment);
            let as_given = moved.options.bindings.heaps.unwrap_or(Heaps::mutable());
            if let Some(heaps) = chosen.filter(|&heaps| heaps != as_given) {
                all.push(moved.clone());
                moved.options.bindings.heaps = Some(heaps);
            }
            all.push(moved);
        }
        all
    }

    /// What the layer chooses on a known device, unless `given` is not of the layer's making.
    fn heaps_of_the_layer(&self, given: Option<Heaps>, alignment: u32) -> Option<Heaps> {
        let mut heaps = Heaps::mutable();
        let given = given.unwrap_or(heaps);
        (heaps.last_resource, heaps.last_sampler) = (given.last_resource, given.last_sampler);
        heaps.buffer_ranges =
            self.view_alignment.filter(|it| it % alignment != 0).map(|_| BUFFER_RANGES);
        ((given.counters, given.samplers) == (heaps.counters, heaps.samplers)).then_some(heaps)
    }
}
