//! Direct3D leaves an index past a thread's own array undefined, but games rely on it being harmless.

use crate::error::Result;
use crate::ir::{Program, Storage};
use crate::passes::lower::bounds_checks::guard_variables;
use crate::shader::EntryPoint;

pub(super) const NAME: &str = "robust-arrays";
pub(super) const DESCRIPTION: &str =
    "Past the end of a local, static or constant array, reads give zero and writes vanish.";

pub(super) fn run(program: &mut Program, entry: &EntryPoint) -> Result<()> {
    guard_variables(program, entry, |storage, _| {
        matches!(storage, Storage::Local | Storage::Static)
    })
}

#[cfg(test)]
mod tests {
    use crate::Workaround;
    use crate::passes::testing::PassTest;

    fn with_workaround() -> PassTest<'static> {
        let workaround = Workaround::from_name(super::NAME).unwrap();
        PassTest::new("workarounds").options(|it| it.workarounds.insert(workaround))
    }

    #[test]
    fn a_local_array_is_guarded_whatever_the_shader_promises() {
        let input = "variable v0 Local i32[3]
             %index: i32 = OpUndef
             %pointer: pointer<v0> = offset stride=4 v0[0], %index {in_bounds}
             store %pointer, 7
             return";
        PassTest::new("workarounds").check_unchanged(input);
        with_workaround().check(
            input,
            "^entry:
               %index: i32 = OpUndef
               %pointer: pointer<v0> = offset stride=4 v0[0], %index {in_bounds}
               %cell: i32 = copy %pointer
               %is_inside: bool = OpULessThanEqual %cell, 2
               branch %is_inside, ^inside, ^after
             ^inside:
               %safe: pointer<v0> = copy %cell
               store %safe, 7 {in_bounds}
               jump ^after
             ^after:
               return",
        );
    }
}
