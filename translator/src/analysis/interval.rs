//! What is known of an integer of up to 32 bits: an interval, and the bits that may be set.

use crate::hint::usually;

/// The integer is congruent to a number from `min` to `max`, so that `x - 1 + 1` loses nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Interval {
    min: i64,
    max: i64,
    ones: u32,
    width: u8,
}

/// How two integers compare.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Relation {
    Equal,
    NotEqual,
    /// With a `gap` of 0 they may be equal.
    Below {
        gap: u8,
        is_signed: bool,
    },
    Above {
        gap: u8,
        is_signed: bool,
    },
}

/// All bits up to the highest of a number.
fn smear(number: u32) -> u32 {
    (u64::from(u32::MAX) >> number.leading_zeros()) as u32
}

/// All bits from this one up.
fn from_bit(bit: u32) -> u32 {
    (u64::MAX << bit.min(32)) as u32
}

impl Interval {
    pub fn any(width: u32) -> Self {
        let ones = !from_bit(width);
        Self { min: 0, max: ones.into(), ones, width: width.min(32) as u8 }
    }

    #[inline(always)]
    pub fn constant(width: u32, bits: u64) -> Self {
        let bits = bits as u32 & !from_bit(width);
        let unused = 32 - width.clamp(1, 32);
        let number = ((bits << unused) as i32 >> unused).into();
        Self { min: number, max: number, ones: bits, width: width.min(32) as u8 }
    }

    pub fn between(width: u32, min: i64, max: i64) -> Self {
        Self::any(width).with(min, max, u32::MAX)
    }

    /// Another of this width, in the one form that each has: `min` is a signed number.
    fn with(self, mut min: i64, mut max: i64, mut ones: u32) -> Self {
        let (mask, modulus) = (!from_bit(self.width.into()), self.modulus());
        ones &= mask;
        if max.saturating_sub(min) >= modulus - 1 {
            (min, max) = (0, modulus - 1);
        }
        let turns = min.wrapping_add(modulus / 2) & -modulus;
        (min, max) = (min.wrapping_sub(turns), max.wrapping_sub(turns));
        if min < 0 && max >= 0 && ones <= mask / 2 {
            min = 0;
        }
        if min >= 0 && max < modulus {
            let stray = smear(max as u32 & !ones);
            max = i64::from(max as u32 & !stray | ones & stray).max(min);
            ones &= smear(max as u32);
        }
        Self { min, max, ones: if min == max { min as u32 & mask } else { ones }, ..self }
    }

    fn modulus(self) -> i64 {
        1 << self.width
    }

    fn unknown(self) -> Self {
        Self::any(self.width.into())
    }

    pub fn unsigned(self) -> [i64; 2] {
        match [self.min, self.max] {
            [min, max] if usually((min >= 0) & (max < self.modulus())) => [min, max],
            [_, ..0] => [self.min, self.max].map(|it| it + self.modulus()),
            _ => [0, self.ones.into()],
        }
    }

    pub fn signed(self) -> [i64; 2] {
        let half = self.modulus() / 2;
        if self.max < half { [self.min, self.max] } else { [-half, half - 1] }
    }

    pub fn bounds(self, is_signed: bool) -> [i64; 2] {
        if is_signed { self.signed() } else { self.unsigned() }
    }

    pub fn as_constant(self) -> Option<i64> {
        (self.min == self.max).then_some(self.min)
    }

    pub fn is_natural(self) -> bool {
        self.signed()[0] >= 0
    }

    /// False where it is not sure.
    pub fn contains(self, other: Self) -> bool {
        let within = |[min, max]: [i64; 2]| self.min <= min && max <= self.max;
        other.ones & !self.ones == 0 && (within([other.min, other.max]) || within(other.unsigned()))
    }

    pub fn union(self, other: Self) -> Self {
        self.with(self.min.min(other.min), self.max.max(other.max), self.ones | other.ones)
    }

    /// What both say of one value.
    pub(super) fn meet(self, other: Self) -> Self {
        let ([a, b], [c, d]) = (self.unsigned(), other.unsigned());
        self.with(a.max(c).min(b.min(d)), b.min(d), self.ones & other.ones)
    }

    /// A guess at all that a loop makes of a value, from how one round has grown it. Low bits
    /// that are lost after the first round go on being lost, as when a value is halved.
    pub(super) fn widen(self, grown: Self, is_first: bool) -> Self {
        let (far, all) = (self.modulus() / 4, self.union(grown));
        let min = match all.min {
            min if min >= self.min => min,
            0.. => 0,
            min => min.min(-far),
        };
        let max = if all.max > self.max { all.max.max(far) } else { all.max };
        let zeros = all.ones.trailing_zeros();
        let keeps_zeros = is_first || zeros == self.ones.trailing_zeros();
        self.with(min, max, from_bit(if keeps_zeros { zeros } else { 0 }))
    }

    pub fn resize(self, width: u32, is_signed: bool) -> Self {
        let is_cut = width <= self.width.into();
        let [min, max] = if is_cut { [self.min, self.max] } else { self.bounds(is_signed) };
        let sign = if min < 0 { from_bit(self.width.into()) } else { 0 };
        Self::any(width).with(min, max, self.ones | sign)
    }

    pub fn add(self, other: Self) -> Self {
        let both = self.ones | other.ones;
        let ones = if self.ones & other.ones == 0 { both } else { from_bit(both.trailing_zeros()) };
        self.with(self.min + other.min, self.max + other.max, ones)
    }

    pub fn negate(self) -> Self {
        self.with(-self.max, -self.min, from_bit(self.ones.trailing_zeros()))
    }

    pub fn mul(self, other: Self) -> Self {
        let ones = match (self.ones, other.ones) {
            (bit, ones) | (ones, bit) if bit.is_power_of_two() => ones.wrapping_mul(bit),
            (left, right) => from_bit(left.trailing_zeros() + right.trailing_zeros()),
        };
        let ends =
            [self.min, self.max].map(|x| [other.min, other.max].map(|y| x.saturating_mul(y)));
        let [[a, b], [c, d]] = ends;
        match (a.min(b).min(c).min(d), a.max(b).max(c).max(d)) {
            (i64::MIN, _) | (_, i64::MAX) => self.unknown(),
            (min, max) => self.with(min, max, ones),
        }
    }

    pub fn and(self, other: Self) -> Self {
        let ([min, max], [_, limit]) = (self.unsigned(), other.unsigned());
        match (self.as_constant(), other.as_constant()) {
            (Some(x), Some(y)) => self.with(x & y, x & y, u32::MAX),
            (_, Some(_)) if self.ones & !other.ones == 0 => self.with(min, max, self.ones),
            _ => self.with(0, max.min(limit), self.ones & other.ones),
        }
    }

    pub fn or(self, other: Self) -> Self {
        if self.ones & other.ones == 0 {
            return self.add(other);
        }
        let ([a, b], [c, d], ones) = (self.unsigned(), other.unsigned(), self.ones | other.ones);
        self.with(a.max(c), (b + d).min(ones.into()), ones)
    }

    pub fn xor(self, other: Self) -> Self {
        if self.ones & other.ones == 0 {
            return self.add(other);
        }
        let either = self.or(other);
        self.with(0, either.unsigned()[1], self.ones | other.ones)
    }

    /// A shift by the width or more is undefined.
    fn shift_counts(self, count: Self) -> Option<[i64; 2]> {
        Some(count.unsigned()).filter(|&[_, most]| most < self.width.into())
    }

    pub fn shl(self, count: Self) -> Self {
        let Some([least, most]) = self.shift_counts(count) else { return self.unknown() };
        self.mul(self.with(1 << least, 1 << most, from_bit(least as u32)))
    }

    pub fn shr(self, count: Self, is_signed: bool) -> Self {
        let Some([least, most]) = self.shift_counts(count) else { return self.unknown() };
        let [min, max] = self.bounds(is_signed);
        let ones = if least == most && min >= 0 { self.ones >> least } else { u32::MAX };
        self.with((min >> least).min(min >> most), (max >> least).max(max >> most), ones)
    }

    /// Nothing is known unless the divisor is positive.
    pub fn div(self, divisor: Self, is_signed: bool) -> Self {
        let ([min, max], [least @ (1..), most]) =
            (self.bounds(is_signed), divisor.bounds(is_signed))
        else {
            return self.unknown();
        };
        self.with((min / least).min(min / most), (max / least).max(max / most), u32::MAX)
    }

    pub fn rem(self, divisor: Self, is_signed: bool) -> Self {
        let ([min, max], [(1..), most]) = (self.bounds(is_signed), divisor.bounds(is_signed))
        else {
            return self.unknown();
        };
        self.with(min.clamp(1 - most, 0), max.clamp(0, most - 1), u32::MAX)
    }

    /// `choose` is the minimum or the maximum.
    pub fn extreme(self, other: Self, is_signed: bool, choose: fn(i64, i64) -> i64) -> Self {
        let ([a, b], [c, d]) = (self.bounds(is_signed), other.bounds(is_signed));
        self.with(choose(a, c), choose(b, d), self.ones | other.ones)
    }

    /// Given that these bits are clear.
    pub(super) fn without_bits(self, bits: u32) -> Self {
        self.with(self.min, self.max, self.ones & !bits)
    }

    /// Given that it compares so with another. If it cannot, any answer is right.
    pub(super) fn given(self, relation: Relation, other: Self) -> Self {
        let clip = |is_signed: bool, least: i64, most: i64| {
            let [min, max] = self.bounds(is_signed);
            let (min, max) = (min.max(least), max.min(most));
            // The other reading of the sign may have known more.
            if max - min >= self.max - self.min {
                self
            } else {
                self.with(min.min(max), max, self.ones)
            }
        };
        match (relation, other.as_constant()) {
            (Relation::Equal, _) if other.max - other.min < self.max - self.min => other,
            (Relation::NotEqual, Some(it)) if self.min < self.max => {
                let is_it = |end: i64| i64::from((end - it) % self.modulus() == 0);
                self.with(self.min + is_it(self.min), self.max - is_it(self.max), self.ones)
            }
            (Relation::Equal | Relation::NotEqual, _) => self,
            (Relation::Below { gap, is_signed }, _) => {
                clip(is_signed, i64::MIN, other.bounds(is_signed)[1] - i64::from(gap))
            }
            (Relation::Above { gap, is_signed }, _) => {
                clip(is_signed, other.bounds(is_signed)[0] + i64::from(gap), i64::MAX)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const WIDTH: u32 = 4;

    fn has(interval: Interval, number: i64) -> bool {
        let modulus = interval.modulus();
        let bits = number.rem_euclid(modulus);
        let signed = if bits < modulus / 2 { bits } else { bits - modulus };
        let is_within = |[min, max]: [i64; 2], it| (min..=max).contains(&it);
        bits as u32 & !interval.ones == 0
            && (bits - interval.min).rem_euclid(modulus) <= interval.max - interval.min
            && is_within(interval.unsigned(), bits)
            && is_within(interval.signed(), signed)
    }

    /// Each with the numbers that it was made from, as unsigned and as signed.
    fn intervals() -> Vec<(Interval, Vec<[i64; 2]>)> {
        let mut all = Vec::new();
        for (min, ones) in (-8..8).flat_map(|min| [15, 14, 5].map(|ones| (min, ones))) {
            for max in [0, 1, 3, 9, 15].map(|span| min + span) {
                let numbers = (min..=max).map(|it| it & 15).filter(|it| it & !i64::from(ones) == 0);
                let numbers = numbers.map(|it| [it, it - 2 * (it & 8)]).collect();
                all.push((Interval::any(WIDTH).with(min, max, ones), numbers));
            }
        }
        all
    }

    #[test]
    fn every_result_on_four_bits_is_in_its_interval() {
        let all = intervals();
        for ((a, xs), (b, ys)) in all.iter().flat_map(|a| all.iter().map(move |b| (a, b))) {
            let (a, b) = (*a, *b);
            let plain = [a.add(b), a.negate(), a.mul(b), a.and(b), a.or(b), a.xor(b), a.shl(b)];
            let joined = [a.union(b), a.widen(b, true), a.widen(b, false), a.without_bits(6)];
            let sorted = [Relation::NotEqual, Relation::Equal].map(|it| a.given(it, b));
            for is_signed in [false, true] {
                let others = [
                    a.shr(b, is_signed),
                    a.div(b, is_signed),
                    a.rem(b, is_signed),
                    a.extreme(b, is_signed, i64::min),
                    a.extreme(b, is_signed, i64::max),
                    a.resize(3, is_signed),
                    a.resize(6, is_signed),
                ];
                let below = a.given(Relation::Below { gap: 1, is_signed }, b);
                let above = a.given(Relation::Above { gap: 0, is_signed }, b);
                for (x, y) in xs.iter().flat_map(|x| ys.iter().map(move |y| (x, y))) {
                    let (count, [x, y]) = (y[0], [x, y].map(|it| it[usize::from(is_signed)]));
                    let [quotient, rest] =
                        [x.checked_div(y), x.checked_rem(y)].map(|it| it.unwrap_or(-1));
                    let results = [x + y, -x, x * y, x & y, x | y, x ^ y, x << count];
                    let more = [x >> count, quotient, rest, x.min(y), x.max(y), x, x];
                    let mut pairs =
                        plain.into_iter().zip(results).chain(others.into_iter().zip(more));
                    let holds = pairs.all(|(interval, result)| has(interval, result))
                        && joined[..2].iter().all(|&it| has(it, x) && has(it, y))
                        && (x & 6 != 0 || has(joined[2], x))
                        && (x != y || has(a.meet(b), x))
                        && (!a.contains(b) || has(a, y))
                        && has(if x < y { below } else { above }, x)
                        && has(sorted[usize::from(x == y)], x);
                    assert!(holds, "{x} in {a:?} and {y} in {b:?}");
                }
            }
        }
    }
}
