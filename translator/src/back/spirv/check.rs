//! One pass over finished words, against rspirv's grammar: operand counts, ids and capabilities.
//!
//! It stands between Ferry and every driver. Counts and capabilities follow from an instruction's
//! first word, and the writer refuses a value that has no id. So a release build checks only the
//! first instruction of each opcode and length, and a debug build all.

use std::sync::LazyLock;

use rspirv::grammar::{INSTRUCTION_TABLE, LogicalOperand, OperandKind, OperandQuantifier};

use crate::Error;
use crate::error::{Fault, Result};
use crate::ir::Spv;

const HEADER_WORDS: usize = 5;

/// What the grammar says of one opcode. An unknown opcode allows no length.
#[derive(Clone, Copy, Default)]
struct Rule {
    /// Bit n says whether n operands are allowed. The top bit stands for all longer lists.
    lengths: u32,
    /// Bit n says whether operand n is an id. The top bit stands for all later operands.
    ids: u16,
    /// One past the instruction's index in the grammar, if it needs a capability.
    gated: u16,
}

/// rspirv finds an instruction by linear search, so its grammar is indexed once.
static RULES: LazyLock<Vec<Rule>> = LazyLock::new(|| {
    let last = INSTRUCTION_TABLE.iter().map(|instruction| instruction.opcode as usize).max();
    let mut rules = vec![Rule::default(); last.unwrap_or(0) + 1];
    for (instruction, position) in INSTRUCTION_TABLE.iter().zip(1..) {
        let gated = if instruction.capabilities.is_empty() { 0 } else { position };
        rules[instruction.opcode as usize] = Rule { gated, ..Rule::of(instruction.operands) };
    }
    let mixed_dot = crate::ir::newer::MIXED_DOT_OPCODE as usize;
    rules.resize(rules.len().max(mixed_dot + 1), Rule::default());
    rules[mixed_dot] = Rule { lengths: 1 << 5, ids: 0x1f, ..Rule::default() };
    // A later revision adds the hit kind.
    rules[Spv::HitObjectRecordFromQueryEXT as usize].lengths |= 1 << 5;
    rules
});

impl Rule {
    fn of(operands: &[LogicalOperand]) -> Self {
        use OperandKind::*;
        let (mut ids, mut fewest, mut most) = (0, 0, Some(0));
        for (index, operand) in operands.iter().enumerate() {
            let is_id = matches!(
                operand.kind,
                IdResultType | IdResult | IdRef | IdScope | IdMemorySemantics | PairIdRefIdRef
            );
            let repeats = operand.quantifier == OperandQuantifier::ZeroOrMore;
            fewest += u32::from(operand.quantifier == OperandQuantifier::One);
            // After an operand of unknown length, positions are unknown too.
            if is_id && most.is_some() && index < 15 {
                ids |= if repeats { u16::MAX << index } else { 1 << index };
            }
            let is_literal = matches!(
                operand.kind,
                LiteralInteger | LiteralExtInstInteger | StorageClass | GroupOperation
            );
            most = most.filter(|_| !repeats && (is_id || is_literal)).map(|most: u32| most + 1);
        }
        let lengths =
            u32::MAX << fewest.min(31) & u32::MAX >> 31_u32.saturating_sub(most.unwrap_or(31));
        Self { lengths, ids, ..Self::default() }
    }
}

#[inline(never)]
pub(super) fn check(words: &[u32], checks_repeats: bool) -> Result<()> {
    const CAPABILITY: u32 = 2 << 16 | Spv::Capability as u32;
    let Some((&[_, _, _, bound, _], words)) = words.split_first_chunk::<HEADER_WORDS>() else {
        return Err(fault("no header", 0));
    };
    let pairs = words.as_chunks().0;
    let declared = &pairs[..pairs.iter().take_while(|[first, _]| *first == CAPABILITY).count()];
    // The latest first word that has passed, for each hash. At the start, none has its own.
    let (mut passed, mut at) = ([0; 256], 0);
    passed[0] = 1;
    while let Some(&first) = words.get(at) {
        let known = &mut passed[(first.wrapping_mul(0x9e37_79b1) >> 24) as usize];
        if *known != first {
            check_instruction(first, &words[at + 1..], bound, declared)?;
            if !checks_repeats {
                *known = first;
            }
        }
        at += (first >> 16) as usize;
    }
    if at == words.len() { Ok(()) } else { Err(fault("the wrong number of operands", 0)) }
}

#[inline(never)]
fn check_instruction(first: u32, tail: &[u32], bound: u32, declared: &[[u32; 2]]) -> Result<()> {
    let (opcode, count) = (first & 0xffff, (first >> 16).wrapping_sub(1) as usize);
    let rule = RULES.get(opcode as usize).copied().unwrap_or_default();
    let is_undefined =
        |(at, id): (usize, &u32)| rule.ids >> at.min(15) & 1 != 0 && !(1..bound).contains(id);
    if rule.lengths >> count.min(31) & 1 == 0 || count > tail.len() {
        Err(fault("the wrong number of operands", opcode))
    } else if tail[..count].iter().enumerate().any(is_undefined) {
        Err(fault("an undefined id", opcode))
    } else if rule.gated != 0 && !is_allowed(rule, declared) {
        Err(fault("an undeclared capability", opcode))
    } else {
        Ok(())
    }
}

#[inline(never)]
fn is_allowed(rule: Rule, declared: &[[u32; 2]]) -> bool {
    let instruction = INSTRUCTION_TABLE.iter().nth(usize::from(rule.gated) - 1);
    let mut needed = instruction.into_iter().flat_map(|instruction| instruction.capabilities);
    needed.any(|&capability| declared.iter().any(|&[_, it]| it == capability as u32))
}

#[cold]
fn fault(what: &str, opcode: u32) -> Fault {
    Error::Internal(format!("{what} in {:?}", Spv::from_u32(opcode))).into()
}

#[cfg(test)]
mod tests {
    use super::super::section::Section;
    use super::*;
    use crate::ir::Capability;

    /// Ids below 10 are defined.
    fn verdict(instructions: &[(Spv, &[u32])]) -> String {
        let mut words = Section(vec![0, 0, 0, 10, 0]);
        instructions.iter().for_each(|&(op, operands)| words.write(op, &[], operands));
        let [quick, thorough] = [false, true].map(|checks_repeats| {
            let checked = check(&words.0, checks_repeats);
            checked.map_or_else(|fault| Error::from(fault).to_string(), |()| "valid".into())
        });
        assert_eq!(quick, thorough);
        quick
    }

    #[test]
    fn refuses_each_kind_of_fault() {
        assert_eq!(verdict(&[(Spv::IAdd, &[1, 2, 1, 1])]), "valid");
        assert!(verdict(&[(Spv::IAdd, &[1, 2, 1])]).contains("number of operands"));
        assert!(
            verdict(&[(Spv::IAdd, &[1, 2, 1, 1]), (Spv::IAdd, &[1, 2, 1, 1, 1])])
                .contains("number of operands")
        );
        assert!(verdict(&[(Spv::IAdd, &[1, 2, 1, 0])]).contains("undefined id"));
        for place in 0..12 {
            let operands: [u32; 12] = std::array::from_fn(|at| if at == place { 99 } else { 1 });
            let verdict = verdict(&[(Spv::Phi, &operands[..place / 2 * 2 + 2])]);
            assert!(verdict.contains("undefined id"), "operand {place}");
        }
        assert!(verdict(&[(Spv::DemoteToHelperInvocation, &[])]).contains("capability"));
    }

    #[test]
    fn accepts_a_declared_capability() {
        let capability = [Capability::DemoteToHelperInvocation as u32];
        let module = [(Spv::Capability, &capability[..]), (Spv::DemoteToHelperInvocation, &[])];
        assert_eq!(verdict(&module), "valid");
    }
}
