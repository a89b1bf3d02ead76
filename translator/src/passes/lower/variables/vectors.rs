//! Makes a groupshared variable an array of vectors again, for a driver that would otherwise read
//! it a scalar at a time. DXC has flattened it, but each access still has a lane that never varies.

use crate::analysis::lane_of;
use crate::arena::Map;
use crate::driver::Behavior;
use crate::facts::Facts;
use crate::ir::{Family, Op, Program, Storage, Variable, VariableId};

/// Gives how many lanes each variable is to have. Without any vectors the map is empty.
pub(super) fn choose_lanes(program: &Program, facts: &mut Facts) -> Map<VariableId, u32> {
    let most =
        |variable: &Variable| match (variable.storage, variable.cell.bits(), variable.granule) {
            (Storage::Groupshared, 32, 4) if variable.global.is_none() => {
                1 << variable.cell_count.trailing_zeros().min(2)
            }
            _ => 1,
        };
    if program.variables.values().iter().all(|it| most(it) == 1)
        || !facts.trusts(Behavior::WantsSharedVectors)
    {
        return Map::default();
    }
    let mut lanes: Map<VariableId, u32> = program.variables.values().iter().map(most).collect();
    for access in program.family(Family::Memory) {
        let pointer = program.operand(access, 0);
        let is_cell = !matches!(program.op(access), Op::Atomic(_))
            && program.accessed_type(access).size(program.native_16_bit) == 4;
        let lanes = &mut lanes[super::variable_of(program, pointer)];
        while *lanes > 1 && (!is_cell || lane_of(program, pointer, *lanes).is_none()) {
            *lanes /= 2;
        }
    }
    lanes
}

#[cfg(test)]
mod tests {
    use crate::Driver;
    use crate::passes::testing::PassTest;

    fn check(driver: Driver, step: u32, expected: &str) {
        let code = format!(
            "threads [8, 1, 1] \n variable v0 Groupshared f32[64]
             %id: i32 = OpUndef
             %first: i32 = OpIMul %id, {step}
             %second: i32 = OpIAdd %first, 1
             %at: pointer<v0> = offset stride=4 v0[0], %second
             %x: f32 = load %at
             store v0[7], %x
             return"
        );
        let test = PassTest::new("variables references value-numbering dead-code");
        test.target(|it| it.driver = driver).check_lines(&code, "Workgroup Extract", expected);
    }

    #[test]
    fn a_variable_has_as_many_lanes_as_every_access_allows() {
        check(
            Driver::Nvidia,
            12,
            "global @v: ptr<Workgroup, array<f32x4, 16>>
             %a: ptr<Workgroup, f32x4> = OpAccessChain @v, %index
             %x: f32 = OpCompositeExtract %vector, #1
             %b: ptr<Workgroup, f32> = OpAccessChain @v, 1, 3",
        );
        check(
            Driver::Nvidia,
            6,
            "global @v: ptr<Workgroup, array<f32x2, 32>>
             %a: ptr<Workgroup, f32x2> = OpAccessChain @v, %index
             %x: f32 = OpCompositeExtract %vector, #1
             %b: ptr<Workgroup, f32> = OpAccessChain @v, 3, 1",
        );
    }

    #[test]
    fn an_unknown_lane_or_another_driver_keeps_it_flat() {
        for (driver, step) in [(Driver::Nvidia, 3), (Driver::Generic, 4)] {
            check(
                driver,
                step,
                "global @v: ptr<Workgroup, array<f32, 64>>
                 %a: ptr<Workgroup, f32> = OpAccessChain @v, %index
                 %b: ptr<Workgroup, f32> = OpAccessChain @v, 7",
            );
        }
    }
}
