//! Games omit `NonUniformResourceIndex` on an index that they load, or that a branch chooses.

use super::{Definition, Phase};
use crate::passes::lower::non_uniform;

pub(super) const WORKAROUND: Definition = Definition {
    name: "aggressive-non-uniform",
    description: "Treats a resource index that may differ between lanes as \
        `NonUniformResourceIndex`. That is Ferry's default, so this only overrules \
        `infer-non-uniform=false`.",
    phase: Phase::Source,
    run: |u| non_uniform::infer(&mut u.program, &mut u.facts),
};

#[cfg(test)]
mod tests {
    use crate::Feature;

    #[test]
    fn a_loaded_index_is_marked_though_inference_is_off() {
        let input = "resource r0 t0 count=8 RawBuffer
             %thread: i32 = dx.ThreadId axis=0
             (%index, _, _, _, _: i32) = dx.BufferLoad handle=r0[0] coordinates=(%thread, undef)
             %handle: handle<r0> = offset stride=1 r0[0], %index
             (%a, _, _, _, _: i32) = dx.BufferLoad handle=%handle coordinates=(0, undef)
             return";
        let test = super::WORKAROUND
            .test("workarounds non-uniform")
            .options(|it| it.infer_non_uniform = false)
            .target(|it| it.features.insert(Feature::StorageBufferArrayNonUniformIndexing));
        assert!(test.output(input).contains("resource r1 t0 count=8 RawBuffer non_uniform"));
        test.options(|it| it.workarounds = Default::default()).check_unchanged(input);
    }
}
