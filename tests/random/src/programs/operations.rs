//! Each operation in HLSL, beside what it gives. None has an undefined case.

pub struct Operation {
    /// With `$a` and `$b` for the operands, `$S` and `$F` for the signed and float types of their
    /// width, and `$M` for that width less one.
    pub hlsl: &'static str,
    /// From the operands and their width. The caller truncates the result.
    pub evaluate: fn(u64, u64, u32) -> u64,
}

impl Operation {
    /// As far as `vkd3d-compiler` has it.
    pub fn is_in_model_five(&self) -> bool {
        !["int64_t", "int16_t", "reversebits"].iter().any(|word| self.hlsl.contains(word))
    }
}

const fn operation(hlsl: &'static str, evaluate: fn(u64, u64, u32) -> u64) -> Operation {
    Operation { hlsl, evaluate }
}

pub const OPERATIONS: &[Operation] = &[
    operation("$a + $b", |a, b, _| a.wrapping_add(b)),
    operation("$a - $b", |a, b, _| a.wrapping_sub(b)),
    operation("$a * $b", |a, b, _| a.wrapping_mul(b)),
    operation("$a ^ $b", |a, b, _| a ^ b),
    operation("$a | $b", |a, b, _| a | b),
    operation("$a & ~$b", |a, b, _| a & !b),
    operation("$a / ($b | 1)", |a, b, _| a / (b | 1)),
    operation("$a % ($b | 1)", |a, b, _| a % (b | 1)),
    operation("($S)$a / ($S)($b << 2 | 2)", |a, b, w| {
        (signed(a, w) / signed(b << 2 | 2, w)) as u64
    }),
    operation("($S)$a % ($S)($b << 2 | 2)", |a, b, w| {
        (signed(a, w) % signed(b << 2 | 2, w)) as u64
    }),
    operation("$a << ($b & $M)", |a, b, w| a << (b % u64::from(w))),
    operation("$a >> ($b & $M)", |a, b, w| a >> (b % u64::from(w))),
    operation("($S)$a >> ($S)($b & $M)", |a, b, w| (signed(a, w) >> (b % u64::from(w))) as u64),
    operation("min($a, $b)", |a, b, _| a.min(b)),
    operation("max(($S)$a, ($S)$b)", |a, b, w| signed(a, w).max(signed(b, w)) as u64),
    operation("$a < $b ? 5 : 2", |a, b, _| if a < b { 5 } else { 2 }),
    operation(
        "($S)$a >= ($S)$b ? 1 : 6",
        |a, b, w| if signed(a, w) >= signed(b, w) { 1 } else { 6 },
    ),
    operation("(uint64_t)(int64_t)($S)$a >> 9 ^ $b", |a, b, w| signed(a, w) as u64 >> 9 ^ b),
    operation("countbits((uint)$a) + $b", |a, b, _| b.wrapping_add((a as u32).count_ones().into())),
    operation("reversebits((uint)$a) ^ $b", |a, b, _| u64::from((a as u32).reverse_bits()) ^ b),
    operation("mad($a, $b, $a)", |a, b, _| a.wrapping_mul(b).wrapping_add(a)),
    operation("firstbithigh((uint)$a | 1) ^ $b", |a, b, _| u64::from((a as u32 | 1).ilog2()) ^ b),
    operation("firstbitlow((uint)$a | 1024) ^ $b", |a, b, _| {
        u64::from((a | 1024).trailing_zeros()) ^ b
    }),
    operation("dot(uint2((uint)$a, 3), uint2(5, (uint)$b))", |a, b, _| {
        (a as u32).wrapping_mul(5).wrapping_add((b as u32).wrapping_mul(3)).into()
    }),
    operation("asuint((float)(uint)($a & 32767)) ^ $b", |a, b, _| {
        u64::from(((a & 32767) as f32).to_bits()) ^ b
    }),
    operation("(int)floor((float)(int)(int16_t)$a * 0.125) + ($S)($b & 255)", |a, b, _| {
        ((signed(a, 16) >> 3) + (b & 255) as i64) as u64
    }),
    // These are exact even in a half.
    operation("($S)(($F)($a & 255) - ($F)($b & 255))", |a, b, _| (a & 255).wrapping_sub(b & 255)),
    operation("(uint)(($F)($a & 1023) / ($F)4) ^ $b", |a, b, _| ((a & 1023) / 4) ^ b),
    operation("(uint)max(abs(($F)($a & 63) - ($F)32), ($F)($b & 31))", |a, b, _| {
        (a & 63).abs_diff(32).max(b & 31)
    }),
    operation("($F)($a & 15) * ($F)0.5 <= ($F)($b & 7) ? 3 : 4", |a, b, _| {
        if a & 15 <= 2 * (b & 7) { 3 } else { 4 }
    }),
    operation("(uint)(($F)($a & 31) * ($F)($b & 31) + ($F)3)", |a, b, _| (a & 31) * (b & 31) + 3),
];

fn signed(value: u64, bits: u32) -> i64 {
    (value << (64 - bits)) as i64 >> (64 - bits)
}

pub struct WaveOp {
    /// With `$a` for the operand.
    pub hlsl: &'static str,
    /// From the operand of each active lane of the wave, and this lane's place among them.
    pub evaluate: fn(&[u32], usize) -> u32,
}

/// A wave operation whose result is the same whichever lanes run it together.
pub const OWN_VALUE: WaveOp =
    WaveOp { hlsl: "WaveReadLaneAt($a, WaveGetLaneIndex())", evaluate: |all, own| all[own] };

pub const WAVE_OPS: &[WaveOp] = &[
    WaveOp { hlsl: "WaveActiveSum($a)", evaluate: |all, _| sum(all) },
    WaveOp { hlsl: "WavePrefixSum($a)", evaluate: |all, own| sum(&all[..own]) },
    WaveOp { hlsl: "WaveReadLaneFirst($a)", evaluate: |all, _| all[0] },
    WaveOp { hlsl: "WaveActiveMax($a)", evaluate: |all, _| all.iter().fold(0, |a, &b| a.max(b)) },
    WaveOp { hlsl: "WaveActiveBitXor($a)", evaluate: |all, _| all.iter().fold(0, |a, b| a ^ b) },
    WaveOp {
        hlsl: "(uint)WaveActiveMin((int)$a)",
        evaluate: |all, _| all.iter().fold(i32::MAX, |a, &b| a.min(b as i32)) as u32,
    },
    WaveOp {
        hlsl: "WavePrefixProduct($a | 1)",
        evaluate: |all, own| all[..own].iter().fold(1, |a, b| a.wrapping_mul(b | 1)),
    },
    WaveOp {
        hlsl: "(WaveActiveSum((uint64_t)$a) >> 32)",
        evaluate: |all, _| (all.iter().map(|&it| u64::from(it)).sum::<u64>() >> 32) as u32,
    },
    WaveOp { hlsl: "WaveActiveCountBits(($a & 1) == 0)", evaluate: |all, _| evens(all) },
    WaveOp { hlsl: "WavePrefixCountBits(($a & 1) == 0)", evaluate: |all, own| evens(&all[..own]) },
    WaveOp {
        hlsl: "dot(countbits(WaveActiveBallot(($a & 1) == 0)), (uint4)1)",
        evaluate: |all, _| evens(all),
    },
    WaveOp { hlsl: "WaveActiveAnyTrue(($a & 1) == 0)", evaluate: |all, _| (evens(all) > 0).into() },
    WaveOp {
        hlsl: "WaveActiveAllEqual($a & 1)",
        evaluate: |all, _| all.iter().all(|value| value & 1 == all[0] & 1).into(),
    },
    WaveOp {
        hlsl: "($a ^ (uint)WaveIsFirstLane())",
        evaluate: |all, own| all[own] ^ u32::from(own == 0),
    },
];

fn evens(values: &[u32]) -> u32 {
    values.iter().filter(|&value| value & 1 == 0).count() as u32
}

fn sum(values: &[u32]) -> u32 {
    values.iter().fold(0, |sum, &value| sum.wrapping_add(value))
}
