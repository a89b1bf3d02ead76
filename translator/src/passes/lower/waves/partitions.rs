//! Operations on groups of lanes within a wave: one instruction where the device has partitioned
//! subgroups, and else a loop in which one group leaves each round.

use super::{MASK, as_number, ballot, broadcast_first, group, neutral_value, scan};
use crate::facts::Facts;
use crate::ir::{Arg, Builder, Call, Capability, Flags, GroupOperation, Spv, Type, Value};
use crate::{Feature, Stage};

/// Declares them if so.
fn has_partitions(b: &mut Builder, facts: &mut Facts) -> bool {
    let has = facts.has(Feature::PartitionedSubgroups) && facts.has(Feature::SubgroupPartitioned);
    if has {
        b.capability(Capability::GroupNonUniformPartitionedEXT);
        b.require(Feature::SubgroupPartitioned);
    }
    has
}

/// The lanes whose integers are this lane's, helpers too.
fn partition(b: &mut Builder, value: Value) -> Value {
    if b.widened(b.ty(value)).bits() != 32 {
        b.require(Feature::SubgroupExtendedTypes);
    }
    b.unary(Spv::GroupNonUniformPartitionEXT, MASK, value)
}

/// The lanes that take part. The bits of the others mean nothing in a mask.
fn active_lanes(b: &mut Builder) -> Value {
    let everyone = b.bool(true);
    ballot(b, everyone)
}

/// Whether this lane's integers are those of the first lane that runs it, helper or not.
fn matches_first(b: &mut Builder, value: Value) -> Value {
    let first = broadcast_first(b, value);
    b.add_flags(first, Flags::WITH_HELPERS);
    let same = b.equal(value, first);
    if b.ty(same) == Type::BOOL { same } else { b.unary(Spv::All, Type::BOOL, same) }
}

/// Floats are compared as bits, or a NaN would match no lane.
pub(super) fn find_matches(b: &mut Builder, facts: &mut Facts, call: Call) -> Value {
    let bits_of = |&element: &Value| {
        let value =
            if b.ty(element).is_float() { b.widen(element) } else { as_number(b, element, false) };
        b.bitcast(value, b.ty(value).as_integer())
    };
    let elements: Vec<Value> = call.list(Arg::Values).iter().map(bits_of).collect();
    let active = active_lanes(b);
    let mask = if has_partitions(b, facts) {
        elements.iter().fold(active, |so_far, &element| {
            let matching = partition(b, element);
            b.and(matching, so_far)
        })
    } else {
        let matching = match_in_rounds(b, &elements);
        b.and(matching, active)
    };
    b.set_results(call, 4, |b, word, _| b.lane(mask, word))
}

fn match_in_rounds(b: &mut Builder, elements: &[Value]) -> Value {
    b.repeat_until(|b| {
        let first = matches_first(b, elements[0]);
        let matches = elements[1..].iter().fold(first, |so_far, &element| {
            let matches = matches_first(b, element);
            b.both(so_far, matches)
        });
        let lanes = ballot(b, matches);
        (matches, b.flagged(lanes, Flags::WITH_HELPERS))
    })
}

/// `op` over the lanes of `mask` that come before this one.
pub(super) fn prefix(
    b: &mut Builder,
    stage: Stage,
    facts: &mut Facts,
    op: Spv,
    value: Value,
    mask: Value,
) -> Value {
    let (ty, active) = (b.ty(value), active_lanes(b));
    let members = b.and(mask, active);
    if has_partitions(b, facts) {
        // A partition must hold every lane that runs it, and no mask holds a helper.
        let members = if stage == Stage::Pixel { partition(b, members) } else { members };
        let kind = b.literal(GroupOperation::PartitionedExclusiveScanEXT as u32);
        return group(b, op, ty, &[kind, value, members]);
    }
    let neutral = neutral_value(b, op, ty).unwrap_or(value);
    b.repeat_until(|b| {
        let is_member = matches_first(b, members);
        let value = b.select(is_member, value, neutral);
        (is_member, scan(b, op, GroupOperation::ExclusiveScan, ty, value))
    })
}

#[cfg(test)]
mod tests {
    use crate::Feature::{PartitionedSubgroups, SubgroupPartitioned};
    use crate::passes::testing::PassTest;

    /// `PartitionedExclusiveScan` is 8.
    #[test]
    fn a_device_with_partitions_needs_no_loop() {
        let features = [PartitionedSubgroups, SubgroupPartitioned];
        PassTest::new("waves").target(|it| it.features = features.into_iter().collect()).check_lines(
            "(%word, _, _, _: i32) = dx.WaveMatch values=(7)
             %sum: i32 = dx.WaveMultiPrefixOp source=5 mask=(%word, 0, 0, 0) operation=0 is_unsigned=1
             return",
            "OpGroup",
            "%active: i32x4 = OpGroupNonUniformBallot 3, true
             %same: i32x4 = OpGroupNonUniformPartitionEXT 7
             %still: i32x4 = OpGroupNonUniformBallot 3, true
             %sum: i32 = OpGroupNonUniformIAdd 3, #8, 5, %members",
        );
    }
}
