//! One pass over finished words, against rspirv's grammar: operand counts, ids and capabilities.
//!
//! It costs a few percent of a translation, so it stands between Ferry and every driver.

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
    /// And needs no capability.
    takes_four_ids: bool,
}

/// rspirv finds an instruction by linear search, so its grammar is indexed once.
static RULES: LazyLock<Vec<Rule>> = LazyLock::new(|| {
    let last = INSTRUCTION_TABLE.iter().map(|instruction| instruction.opcode as usize).max();
    let mut rules = vec![Rule::default(); last.unwrap_or(0) + 1];
    for (instruction, position) in INSTRUCTION_TABLE.iter().zip(1..) {
        let gated = if instruction.capabilities.is_empty() { 0 } else { position };
        let rule = Rule::of(instruction.operands);
        let takes_four_ids = gated == 0 && rule.lengths >> 4 & 1 != 0 && rule.ids & 0xf == 0xf;
        rules[instruction.opcode as usize] = Rule { gated, takes_four_ids, ..rule };
    }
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
pub(super) fn check(words: &[u32]) -> Result<()> {
    const CAPABILITY: u32 = 2 << 16 | Spv::Capability as u32;
    let Some((&[_, _, _, bound, _], mut rest)) = words.split_first_chunk::<HEADER_WORDS>() else {
        return Err(fault("no header", 0));
    };
    let pairs = rest.as_chunks().0;
    let declared = &pairs[..pairs.iter().take_while(|[first, _]| *first == CAPABILITY).count()];
    let (rules, mut allowed) = (RULES.as_slice(), [0_u64; 32]);
    while let Some((&first, tail)) = rest.split_first() {
        let (opcode, count) = (first & 0xffff, (first >> 16).wrapping_sub(1) as usize);
        let rule = rules.get(opcode as usize).copied().unwrap_or_default();
        // Most instructions are a type, a result and two ids.
        if let Some((four, others)) = tail.split_first_chunk::<4>()
            && count == 4
            && rule.takes_four_ids
            && four.iter().fold(0, |all, &id| all | margin(id, bound)) >> 31 == 0
        {
            rest = others;
            continue;
        }
        if rule.lengths >> count.min(31) & 1 == 0 || count > tail.len() {
            return Err(fault("the wrong number of operands", opcode));
        } else if has_undefined_id(tail, count, rule.ids, bound) {
            return Err(fault("an undefined id", opcode));
        }
        rest = &tail[count..];
        if rule.gated != 0 {
            let (word, bit) =
                (usize::from(rule.gated / 64) % allowed.len(), 1 << (rule.gated % 64));
            if allowed[word] & bit == 0 && !is_allowed(rule, declared) {
                return Err(fault("an undeclared capability", opcode));
            }
            allowed[word] |= bit;
        }
    }
    Ok(())
}

/// Negative for zero, and from the bound on.
#[inline(always)]
fn margin(id: u32, bound: u32) -> u32 {
    id.wrapping_sub(1) | (bound - 1).wrapping_sub(id)
}

/// Lengths are unpredictable, so most instructions are checked as eight words, in vector registers.
#[inline(always)]
fn has_undefined_id(operands: &[u32], count: usize, ids: u16, bound: u32) -> bool {
    /// For four bits, four words with those as their signs.
    const SIGNS: [[u32; 4]; 16] = {
        let (mut signs, mut at) = ([[0; 4]; 16], 0);
        while at < 64 {
            signs[at / 4][at % 4] = ((at / 4) as u32) << (31 - at % 4) & 1 << 31;
            at += 1;
        }
        signs
    };
    let margin = |id: u32| margin(id, bound);
    match operands.first_chunk::<8>() {
        Some(eight) if count <= 8 => {
            let ids = usize::from(ids) & ((1 << count) - 1);
            let (low, high) = (SIGNS[ids % 16], SIGNS[ids / 16 % 16]);
            let signs: [u32; 4] = std::array::from_fn(|at| {
                margin(eight[at]) & low[at] | margin(eight[at + 4]) & high[at]
            });
            signs.iter().fold(0, |all, sign| all | sign) != 0
        }
        _ => (operands[..count].iter().enumerate())
            .any(|(at, &id)| ids >> at.min(15) & 1 != 0 && margin(id) >> 31 != 0),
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
        (0..8).for_each(|_| words.write(Spv::Nop, &[], &[]));
        check(&words.0).map_or_else(|fault| Error::from(fault).to_string(), |()| "valid".into())
    }

    #[test]
    fn refuses_each_kind_of_fault() {
        assert_eq!(verdict(&[(Spv::IAdd, &[1, 2, 1, 1])]), "valid");
        assert!(verdict(&[(Spv::IAdd, &[1, 2, 1])]).contains("number of operands"));
        assert!(verdict(&[(Spv::IAdd, &[1, 2, 1, 1, 1])]).contains("number of operands"));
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
