//! Direct3D leaves an index past an array undefined, but games rely on it being harmless.

use super::{Definition, Phase};
use crate::ir::Storage;
use crate::passes::lower::bounds_checks::{Wants, guard_variables};
use crate::passes::optimize::idle_guards;
use crate::passes::pipeline::Unit;

pub(super) const PRIVATE: Definition = Definition {
    name: "robust-arrays",
    description: "Past the end of a local, static or constant array, reads give zero and writes \
        vanish.",
    phase: Phase::Source,
    run: |u| guard(u, |it, _| matches!(it, Storage::Local | Storage::Static)),
};

pub(super) const LOCAL: Definition = Definition {
    name: "robust-local-arrays",
    description: "`robust-arrays` for local arrays alone, such as a copy of an array in a \
        constant buffer.",
    phase: Phase::Source,
    run: |u| guard(u, |it, _| it == Storage::Local),
};

pub(super) const STATIC: Definition = Definition {
    name: "robust-static-arrays",
    description: "`robust-arrays` for static and constant arrays alone.",
    phase: Phase::Source,
    run: |u| guard(u, |it, _| it == Storage::Static),
};

pub(super) const GROUPSHARED: Definition = Definition {
    name: "robust-groupshared",
    description: "Past the end of groupshared memory, reads give zero and writes vanish. That is \
        Ferry's default, except where the blob marks an index as in bounds.",
    phase: Phase::Source,
    run: |u| guard(u, |it, _| it.is_shared()),
};

fn guard(u: &mut Unit, wants: Wants) -> crate::error::Result<()> {
    if u.options.optimize {
        idle_guards::of_variables(&mut u.program, &u.entry, wants);
    }
    guard_variables(&mut u.program, &mut u.facts, wants)
}

#[cfg(test)]
mod tests {
    use crate::passes::testing::PassTest;

    #[test]
    fn a_local_array_is_guarded_whatever_the_shader_promises() {
        let input = "variable v0 Local i32[3]
             %index: i32 = OpUndef
             %pointer: pointer<v0> = offset stride=4 v0[0], %index {in_bounds}
             store %pointer, 7
             return";
        PassTest::new("workarounds").check_unchanged(input);
        super::PRIVATE.test("workarounds").check(
            input,
            "^entry:
               %index: i32 = OpUndef
               %pointer: pointer<v0> = offset stride=4 v0[0], %index {in_bounds}
               %is_inside: bool = OpULessThanEqual %index, 2
               branch %is_inside, ^inside, ^after
             ^inside:
               %safe: pointer<v0> = copy %index
               store %safe, 7 {in_bounds}
               jump ^after
             ^after:
               return",
        );
    }

    #[test]
    fn each_name_guards_its_own_storage() {
        let storages = ["Local", "Static", "Groupshared"];
        for (workaround, expected) in [
            (super::PRIVATE, [true, true, false]),
            (super::LOCAL, [true, false, false]),
            (super::STATIC, [false, true, false]),
            (super::GROUPSHARED, [false, false, true]),
        ] {
            let is_guarded = |storage| {
                let input = format!(
                    "variable v0 {storage} i32[3]
                     %index: i32 = OpUndef
                     %pointer: pointer<v0> = offset stride=4 v0[0], %index {{in_bounds}}
                     store %pointer, 7
                     return"
                );
                workaround.test("workarounds bounds-checks").output(&input).contains("branch")
            };
            assert_eq!(storages.map(is_guarded), expected, "{}", workaround.name);
        }
    }
}
