//! The operands and results of SPIR-V's image instructions.

use crate::ir::{Builder, Call, Capability, ImageOperands, Index, Spv, Type, Value};

/// Optional ones must be added in the order of their bits.
pub(super) struct Operands {
    values: [Value; 12],
    length: usize,
    mask: ImageOperands,
    mask_at: usize,
}

impl Operands {
    pub fn new(required: &[Value]) -> Self {
        let mut values = [Value::NONE; 12];
        values[..required.len()].copy_from_slice(required);
        Self {
            values,
            length: required.len() + 1,
            mask: ImageOperands::NONE,
            mask_at: required.len(),
        }
    }

    pub fn add(&mut self, kind: ImageOperands, values: &[Value]) {
        self.mask |= kind;
        self.values[self.length..][..values.len()].copy_from_slice(values);
        self.length += values.len();
    }

    /// Gives the first operand, the image, last: a sampled image has to be made just before its use.
    pub fn finish(&mut self, b: &mut Builder, image: Value) -> &[Value] {
        self.values[0] = image;
        if self.mask.is_empty() {
            return &self.values[..self.mask_at];
        }
        self.values[self.mask_at] = b.literal(self.mask.bits());
        &self.values[..self.length]
    }
}

/// An offset counts only its low bits, as a signed number.
pub(super) fn texel_offset(b: &mut Builder, offset: Value, bits: u8) -> Index {
    if let Some(constant) = b.index(offset).as_constant() {
        return (Type::int(bits).sign_extend(constant.into()) as u32).into();
    }
    let (start, width) = (b.u32(0), b.u32(bits.into()));
    b.value(Spv::BitFieldSExtract, Type::I32, &[offset, start, width]).into()
}

/// Takes the sparse form of an instruction if its status is read. A status is 1 if all was mapped.
pub(super) fn read_image(
    b: &mut Builder,
    call: Call,
    [plain, sparse]: [Spv; 2],
    ty: Type,
    operands: &[Value],
) -> Value {
    let Some(status) = b.used_result(call.value, 4) else { return b.value(plain, ty, operands) };
    b.capability(Capability::SparseResidency);
    let [code, texel] = b.pair(sparse, [Type::I32, ty], operands);
    let is_mapped = b.unary(Spv::ImageSparseTexelsResident, Type::BOOL, code);
    let mapped = b.bool_to(is_mapped, Type::I32, 1);
    b.replace(status, mapped);
    texel
}

/// A scalar, from a comparison, stands for all four components.
pub(super) fn set_texel_results(b: &mut Builder, call: Call, texel: Value) -> Value {
    b.set_results(call, 4, |b, index, ty| {
        let component = b.lane(texel, index);
        b.component_to_value(component, ty)
    })
}
