//! A sum of products starts with a bare multiplication. What is added to the sum can go there in
//! place of a later addition: `dot(a, b) + c` and `mul(m, float4(p, 1))` then take one instruction less.
//!
//! Direct3D lets arithmetic that is not `precise` be reordered. Stages before the rasterizer are
//! left alone, where two shaders must get the same position from the same formula.

use crate::Stage;
use crate::analysis::UseCounts;
use crate::driver::Behavior;
use crate::facts::Facts;
use crate::ir::{Flags, Glsl, Op, Program, Spv, Type, Value};

/// How many products a sum may have, and how far back it may start. Its factors live that much longer.
const MAX_PRODUCTS: usize = 8;
const MAX_DISTANCE: usize = 128;

/// It follows value numbering, and keeps its counts true.
pub(crate) fn run(program: &mut Program, uses: &mut UseCounts, stage: Stage, facts: &mut Facts) {
    if !matches!(stage, Stage::Compute | Stage::Pixel) || !facts.trusts(Behavior::FusesMultiplyAdds)
    {
        return;
    }
    let is_addition = |&it: &Value| program.op(it) == Op::Spirv(Spv::FAdd) && is_plain(program, it);
    let mut products = Vec::new();
    for addition in Vec::from_iter(program.instructions().filter(is_addition)) {
        let [left, right] = [0, 1].map(|index| program.operand(addition, index));
        let mut sum = Sum { program, uses, products: &mut products };
        let addend = [(left, right), (right, left)].into_iter().find(|&(terms, addend)| {
            sum.products.clear();
            // A driver fuses a lone product with the addition by itself.
            sum.product(addend).is_none()
                && sum.gather(terms).is_some_and(|first| is_near(sum.program, first, addition))
                && sum.products.len() > 1
        });
        if let Some((_, addend)) = addend {
            rebuild(program, uses, addition, addend, &products);
        }
    }
}

fn is_plain(program: &Program, value: Value) -> bool {
    program.ty(value) == Type::F32 && program.values[value].flags == Flags::NONE
}

/// In the same block, so that nothing moves into a loop.
fn is_near(program: &Program, first: Value, last: Value) -> bool {
    let code = program.between(first, Value::NONE).take(MAX_DISTANCE);
    code.take_while(|&it| !program.op(it).is_terminator()).any(|it| it == last)
}

struct Sum<'a> {
    program: &'a Program,
    uses: &'a UseCounts,
    /// The factors of each term, from the last to the first.
    products: &'a mut Vec<[Value; 2]>,
}

impl Sum<'_> {
    /// An instruction that goes when its one user does.
    fn part(&self, value: Value) -> Option<(Op, &[Value])> {
        (is_plain(self.program, value) && self.uses.is_used_once(value))
            .then(|| (self.program.op(value), self.program.operands(value)))
    }

    fn product(&self, value: Value) -> Option<[Value; 2]> {
        let (Op::Spirv(Spv::FMul), &[left, right]) = self.part(value)? else { return None };
        Some([left, right])
    }

    /// Gives the instruction of the first term, if every term is a product.
    fn gather(&mut self, mut value: Value) -> Option<Value> {
        while self.products.len() < MAX_PRODUCTS {
            let (factors, rest) = match self.part(value)? {
                (Op::Glsl(Glsl::Fma), &[left, right, rest]) => ([left, right], rest),
                (Op::Spirv(Spv::FAdd), &[left, right]) => match self.product(right) {
                    Some(factors) => (factors, left),
                    None => (self.product(left)?, right),
                },
                (Op::Spirv(Spv::Dot), &[left, right]) => {
                    return self.gather_dot([left, right]).map(|()| value);
                }
                _ => {
                    self.products.push(self.product(value)?);
                    return Some(value);
                }
            };
            self.products.push(factors);
            value = rest;
        }
        None
    }

    fn gather_dot(&mut self, vectors: [Value; 2]) -> Option<()> {
        let program = self.program;
        let [left, right] = vectors.map(|vector| {
            let is_spelt_out = program.op(vector) == Op::Spirv(Spv::CompositeConstruct);
            Some(program.operands(vector))
                .filter(|it| is_spelt_out && it.len() == program.ty(vector).lanes())
        });
        self.products.extend(left?.iter().zip(right?).rev().map(|(&x, &y)| [x, y]));
        Some(())
    }
}

/// The addition becomes the last multiply-add, so that its users stay as they are.
fn rebuild(
    program: &mut Program,
    uses: &mut UseCounts,
    addition: Value,
    mut sum: Value,
    products: &[[Value; 2]],
) {
    let first_new = program.values.next_key();
    program.operands(addition).iter().for_each(|&operand| _ = uses.subtract(operand));
    for (index, &[left, right]) in products.iter().enumerate().rev() {
        let operands = [left, right, sum];
        let mut tally = uses.tally(program.values.len());
        operands.into_iter().for_each(|operand| tally.add(operand));
        if index == 0 {
            program.set_op(addition, Op::Glsl(Glsl::Fma));
            program.set_operands(addition, &operands);
        } else {
            sum = program.before(addition).glsl(Glsl::Fma, operands);
            uses.tally(program.values.len()).define(program.values.values(), sum);
        }
    }
    program.inherit_line(addition, first_new);
}

#[cfg(test)]
mod tests {
    use crate::Driver;
    use crate::passes::testing::PassTest;

    /// The floats `%a` to `%e` are given, and `%sum` is kept.
    fn output(driver: Driver, stage: &str, code: &str) -> String {
        let given = ["a", "b", "c", "d", "e"].map(|it| format!("%{it}: f32 = OpUndef\n")).concat();
        let code =
            format!("{stage}\n{given}{code}\n%kept: f32 = OpFNegate %sum {{effect}}\nreturn");
        let test = PassTest::new("floats value-numbering multiply-adds dead-code");
        test.target(|it| it.driver = driver).output(&code)
    }

    #[test]
    fn an_addend_takes_the_place_of_the_first_product() {
        let expected = "%first: f32 = dx.FMad left=%a right=%b addend=%e
             %sum: f32 = dx.FMad left=%c right=%d addend=%first";
        for terms in [
            "%ab: f32 = OpFMul %a, %b \n %terms: f32 = dx.FMad left=%c right=%d addend=%ab",
            "%ab: f32 = OpFMul %a, %b \n %cd: f32 = OpFMul %c, %d \n %terms: f32 = OpFAdd %ab, %cd",
            "%terms: f32 = dx.Dot2 left=(%a, %c) right=(%b, %d)",
        ] {
            let code = format!("{terms} \n %sum: f32 = OpFAdd %e, %terms");
            assert_eq!(output(Driver::Nvidia, "", &code), output(Driver::Generic, "", expected));
        }
    }

    #[test]
    fn a_sum_stays_if_it_is_precise_or_shared_or_may_be_a_position() {
        let dot = "%terms: f32 = dx.Dot2 left=(%a, %c) right=(%b, %d)";
        for (stage, rest) in [
            ("", "%sum: f32 = OpFAdd %e, %terms {precise}"),
            ("", "%once: f32 = OpFAdd %e, %terms \n %sum: f32 = OpFDiv %once, %terms"),
            ("", "jump ^next \n ^next: \n %sum: f32 = OpFAdd %e, %terms"),
            ("entry Vertex \"main\" 6.0", "%sum: f32 = OpFAdd %e, %terms"),
        ] {
            let code = format!("{dot} \n {rest}");
            assert_eq!(output(Driver::Nvidia, stage, &code), output(Driver::Generic, stage, &code));
        }
    }
}
