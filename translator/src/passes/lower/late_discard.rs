//! `discard` on a device that cannot demote a lane to a helper. The lane notes that it is discarded,
//! runs on for its quad without writing to any resource, and is killed where it would return.

use super::built_ins;
use crate::error::Result;
use crate::facts::Facts;
use crate::ir::{Builder, BuiltIn, Capability, Op, Program, Spv, StorageClass, Type, Value};
use crate::{Feature, Stage};

pub(crate) fn run(program: &mut Program, facts: &mut Facts) -> Result<()> {
    if !program.has_capability(Capability::DemoteToHelperInvocation)
        || facts.grants(Feature::DemoteToHelperInvocation)
    {
        return Ok(());
    }
    program.declarations.capabilities.retain(|&it| it != Capability::DemoteToHelperInvocation);
    program.declarations.features.remove(Feature::DemoteToHelperInvocation);
    let code: Vec<Value> = program.instructions().collect();
    let discards =
        code.iter().any(|&it| program.op(it) == Op::Spirv(Spv::DemoteToHelperInvocation));
    let never = program.bool(false);
    let flag = program.global(StorageClass::Private, Type::BOOL, Some(never));
    for value in code {
        let b = &mut program.before(value);
        match b.op(value) {
            Op::Spirv(Spv::DemoteToHelperInvocation) => {
                let yes = b.bool(true);
                b.store(flag, yes);
                b.remove(value);
            }
            Op::Spirv(Spv::IsHelperInvocationEXT) => {
                let began_so = built_ins::read(b, Stage::Pixel, BuiltIn::HelperInvocation);
                let is_discarded = b.load(flag);
                let is_helper = b.either(began_so, is_discarded);
                b.replace(value, is_helper);
            }
            Op::Return if discards => {
                let (is_discarded, kill, rest) = (b.load(flag), b.new_label(), b.new_label());
                b.branch(is_discarded, kill, rest);
                b.place(kill);
                b.statement(Spv::Kill, &[]);
                b.place(rest);
            }
            _ if discards && writes_resource(b, value) => guard(b, value, flag),
            _ => {}
        }
    }
    Ok(())
}

/// A store or an atomic.
fn writes_resource(program: &Program, value: Value) -> bool {
    use StorageClass::{Image, PhysicalStorageBuffer, StorageBuffer};
    let pointer = program.operands(value).first().map(|&it| program.resolve(it));
    let class = pointer.and_then(|it| program.ty(it).storage_class());
    program.op(value) == Op::Spirv(Spv::ImageWrite)
        || program.has_flags(value, crate::ir::Flags::EFFECT)
            && matches!(class, Some(Image | PhysicalStorageBuffer | StorageBuffer))
}

fn guard(b: &mut Builder, write: Value, flag: Value) {
    let is_discarded = b.load(flag);
    let is_live = b.not(is_discarded);
    let live = b.begin_if(is_live);
    let (op, ty, operands) = (b.op(write), b.ty(write), b.operands(write).to_vec());
    let guarded = b.push(op, ty, &operands);
    if ty == Type::VOID {
        b.end_if(live);
        b.remove(write);
    } else {
        let old = b.end_if_with(live, guarded);
        b.replace(write, old);
    }
}

#[cfg(test)]
mod tests {
    use crate::Target;
    use crate::passes::testing::PassTest;

    #[test]
    fn a_discarded_lane_runs_to_its_end_without_writing() {
        let input = r#"entry Pixel "main" 6.0
             capability DemoteToHelperInvocation
             global @word: ptr<StorageBuffer, i32>
             OpDemoteToHelperInvocation
             OpStore @word, 1
             return"#;
        PassTest::new("late-discard").check_unchanged(input);
        PassTest::new("late-discard").target(|it| *it = Target::new(Default::default())).check(
            input,
            "global @word: ptr<StorageBuffer, i32>
             global @flag: ptr<Private, bool> = false
             ^entry:
               OpStore @flag, true
               %discarded: bool = OpLoad @flag
               %live: bool = OpLogicalNot %discarded
               branch %live, ^write, ^written
             ^write:
               OpStore @word, 1
               jump ^written
             ^written:
               %at_end: bool = OpLoad @flag
               branch %at_end, ^kill, ^rest
             ^kill:
               OpKill
             ^rest:
               return",
        );
    }
}
