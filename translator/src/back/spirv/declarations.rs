//! Types, constants, variables and their decorations. Each is declared once, when first used.

use rustc_hash::FxHashMap;

use super::{Id, Writer};
use crate::hint::{rarely, usually};
use crate::ir::{
    Capability, Composite, Decoration, Flags, ImageType, Program, Scope, Small, Spv, Type, Value,
};
use crate::reused::{Reused, reused};

/// The flags that stand for a decoration of whatever has them.
const FLAG_DECORATIONS: [(Flags, Decoration); 6] = [
    (Flags::NON_UNIFORM, Decoration::NonUniform),
    (Flags::NON_WRITABLE, Decoration::NonWritable),
    (Flags::NON_READABLE, Decoration::NonReadable),
    (Flags::ALIASED, Decoration::Aliased),
    (Flags::COHERENT, Decoration::Coherent),
    (Flags::RELAXED, Decoration::RelaxedPrecision),
];

pub(super) struct TypeIds {
    /// The latest type for each hash, in front of all of them.
    recent: [(Type, Id); 64],
    all: Reused<FxHashMap<Type, Id>>,
}

impl TypeIds {
    pub fn new(program: &Program) -> Self {
        let all = reused!(FxHashMap<Type, Id>, 24 + 2 * program.composite_count());
        Self { recent: [(Type::LABEL, 0); 64], all }
    }

    #[inline(always)]
    pub fn recent(&self, ty: Type) -> Option<Id> {
        let (known, id) = self.recent[ty.short_hash()];
        usually(known == ty).then_some(id)
    }
}

impl Writer<'_> {
    #[inline(always)]
    pub fn ty(&mut self, ty: Type) -> Id {
        let at = ty.short_hash();
        if rarely(self.types.recent[at].0 != ty) {
            self.types.recent[at] = (ty, self.find_type(ty));
        }
        self.types.recent[at].1
    }

    #[inline(never)]
    fn find_type(&mut self, ty: Type) -> Id {
        if let Some(&id) = self.types.all.get(&ty) {
            return id;
        }
        let id = match (ty.storage_class(), self.program.composite(ty)) {
            (Some(class), _) => {
                let pointee = self.ty(ty.pointee());
                self.declare_type(Spv::TypePointer, &[class as u32, pointee])
            }
            (_, Some(composite)) => self.composite_type(composite),
            _ if ty == Type::VOID => self.declare_type(Spv::TypeVoid, &[]),
            _ if !ty.is_number() || ty.is_narrow(self.program.native_16_bit) => {
                self.refuse(&format_args!("the type {ty}"))
            }
            _ if ty.lanes() > 1 => {
                let element = self.ty(ty.element());
                self.declare_type(Spv::TypeVector, &[element, ty.lanes() as u32])
            }
            _ if ty == Type::BOOL => self.declare_type(Spv::TypeBool, &[]),
            _ if ty.is_float() => self.declare_type(Spv::TypeFloat, &[ty.bits()]),
            _ => self.declare_type(Spv::TypeInt, &[ty.bits(), ty.is_signed().into()]),
        };
        self.types.all.insert(ty, id);
        id
    }

    fn declare_type(&mut self, op: Spv, operands: &[u32]) -> Id {
        let id = self.new_id();
        self.declarations.write(op, &[id], operands);
        id
    }

    fn composite_type(&mut self, composite: Composite) -> Id {
        match composite {
            Composite::Array { element, length, packed } => {
                let element_id = self.ty(element);
                let id = match length.map(|length| self.shared_u32(length)) {
                    Some(length) => self.declare_type(Spv::TypeArray, &[element_id, length]),
                    None => self.declare_type(Spv::TypeRuntimeArray, &[element_id]),
                };
                if packed {
                    self.decorate(id, Decoration::ArrayStride, &[element.bytes()]);
                }
                id
            }
            Composite::Block { array, offset, flags, .. } => {
                let array = self.ty(array);
                let id = self.declare_type(Spv::TypeStruct, &[array]);
                self.decorate(id, Decoration::Block, &[]);
                self.annotations.write(
                    Spv::MemberDecorate,
                    &[id, 0, Decoration::Offset as u32, offset],
                    &[],
                );
                for decoration in decorations_of(flags) {
                    self.annotations.write(Spv::MemberDecorate, &[id, 0, decoration as u32], &[]);
                }
                id
            }
            Composite::Pair(first, second) => {
                let members = [first, second].map(|member| self.ty(member));
                self.declare_type(Spv::TypeStruct, &members)
            }
            Composite::Transform => {
                let column = self.ty(Type::F32.times(3));
                self.declare_type(Spv::TypeMatrix, &[column, 4])
            }
            Composite::Image(ImageType {
                texel,
                dimension,
                arrayed,
                multisampled,
                storage,
                format,
            }) => {
                let (texel, sampled) = (self.ty(texel), if storage { 2 } else { 1 });
                let shape = [dimension as u32, 0, arrayed.into(), multisampled.into()];
                self.declare_type(
                    Spv::TypeImage,
                    &[texel, shape[0], shape[1], shape[2], shape[3], sampled, format as u32],
                )
            }
            Composite::SampledImage(image) => {
                let image = self.ty(image);
                self.declare_type(Spv::TypeSampledImage, &[image])
            }
            Composite::Sampler => self.declare_type(Spv::TypeSampler, &[]),
            Composite::AccelerationStructure => {
                self.declare_type(Spv::TypeAccelerationStructureKHR, &[])
            }
            Composite::RayQuery => self.declare_type(Spv::TypeRayQueryKHR, &[]),
            Composite::HitObject => {
                let is_nv = self.program.has_capability(Capability::ShaderInvocationReorderNV);
                let op = if is_nv { Spv::TypeHitObjectNV } else { Spv::TypeHitObjectEXT };
                self.declare_type(op, &[])
            }
            Composite::Small(small) => self.small_type(small),
            Composite::Matrix { component, role } => {
                let component = self.ty(component);
                let [scope, size, role] =
                    [Scope::Subgroup as u32, 16, role as u32].map(|it| self.shared_u32(it));
                let operands = [component, scope, size, size, role];
                self.declare_type(Spv::TypeCooperativeMatrixKHR, &operands)
            }
            Composite::TypeName(ty) => self.ty(ty),
        }
    }

    /// SPIR-V declares a scalar once, so one of 16 bits is shared with the number.
    fn small_type(&mut self, small: Small) -> Id {
        use rspirv::spirv::FPEncoding::{Float8E4M3EXT, Float8E5M2EXT};
        let (number, op, operands): (Type, Spv, &[u32]) = match small {
            Small::Byte => return self.declare_type(Spv::TypeInt, &[8, 0]),
            Small::E4M3 => return self.declare_type(Spv::TypeFloat, &[8, Float8E4M3EXT as u32]),
            Small::E5M2 => return self.declare_type(Spv::TypeFloat, &[8, Float8E5M2EXT as u32]),
            Small::Short => (Type::I16, Spv::TypeInt, &[16, 0]),
            Small::Half => (Type::F16, Spv::TypeFloat, &[16]),
        };
        let known = self.types.all.get(&number).copied();
        let id = known.unwrap_or_else(|| self.declare_type(op, operands));
        self.types.all.insert(number, id);
        id
    }

    /// It shares the program's constant, if there is one.
    pub fn shared_u32(&mut self, number: u32) -> Id {
        if let Some(constant) = self.program.find_u32(number) {
            return self.id(constant);
        } else if let Some(&id) = self.own_numbers.get(&number) {
            return id;
        }
        let id = self.constant(Type::I32, number.into());
        self.own_numbers.insert(number, id);
        id
    }

    /// Of a function with one parameter, or none.
    pub fn function_type(&mut self, types: &[Type]) -> Id {
        let mut ids = [0; 2];
        ids.iter_mut().zip(types).for_each(|(id, &ty)| *id = self.ty(ty));
        if let Some(&(_, id)) = self.function_types.iter().find(|&&(known, _)| known == ids) {
            return id;
        }
        let id = self.declare_type(Spv::TypeFunction, &ids[..types.len()]);
        self.function_types.push((ids, id));
        id
    }

    pub fn constant(&mut self, ty: Type, bits: u64) -> Id {
        if let Some(Composite::TypeName(named)) = self.program.composite(ty) {
            return self.ty(named);
        }
        let head = [self.ty(ty), self.new_id()];
        let (words, out) = ([bits as u32, (bits >> 32) as u32], &mut self.declarations);
        match ty {
            Type::BOOL if bits == 0 => out.write(Spv::ConstantFalse, &head, &[]),
            Type::BOOL => out.write(Spv::ConstantTrue, &head, &[]),
            _ if !ty.is_number() || ty.lanes() > 1 => out.write(Spv::ConstantNull, &head, &[]),
            _ if ty.bits() == 64 => out.write(Spv::Constant, &head, &words),
            _ => out.write(Spv::Constant, &head, &words[..1]),
        }
        head[1]
    }

    pub fn composite_constant(&mut self, value: Value) -> Id {
        let members: Vec<Id> = self.program.operands(value).iter().map(|&it| self.id(it)).collect();
        let head = [self.ty(self.program.ty(value)), self.new_id()];
        self.declarations.write(Spv::ConstantComposite, &head, &members);
        head[1]
    }

    pub fn spec_constant(&mut self, global: Value) {
        let (program, ty) = (self.program, self.program.ty(global));
        let default = program.as_constant(program.operand(global, 0)).unwrap_or(0);
        let head = [self.ty(ty), self.new_id()];
        match (ty, default) {
            (Type::BOOL, 0) => self.declarations.write(Spv::SpecConstantFalse, &head, &[]),
            (Type::BOOL, _) => self.declarations.write(Spv::SpecConstantTrue, &head, &[]),
            _ => self.declarations.write(Spv::SpecConstant, &head, &[default as u32]),
        }
        self.ids[global] = head[1];
    }

    /// One that is local goes into the code.
    pub fn variable(&mut self, global: Value, is_local: bool) -> Id {
        let (program, ty) = (self.program, self.program.ty(global));
        let initializer = program.operands(global).first().map(|&it| self.id(it));
        let head = [self.ty(ty), self.new_id(), ty.storage_class().map_or(0, |class| class as u32)];
        let section = if is_local { &mut self.code } else { &mut self.declarations };
        section.write(Spv::Variable, &head, initializer.as_slice());
        self.ids[global] = head[1];
        self.decorate_by_flags(head[1], program.values[global].flags);
        head[1]
    }

    pub fn decorations(&mut self) {
        let declared = &self.program.declarations;
        for &(built_in, global) in &declared.built_ins {
            let id = self.id(global);
            self.decorate(id, Decoration::BuiltIn, &[built_in as u32]);
        }
        for &(value, decoration, operand) in &declared.decorations {
            let id = self.id(value);
            self.decorate(id, decoration, operand.as_slice());
        }
    }

    pub fn decorate(&mut self, id: Id, decoration: Decoration, operands: &[u32]) {
        self.annotations.write(Spv::Decorate, &[id, decoration as u32], operands);
    }

    pub fn decorate_by_flags(&mut self, id: Id, flags: Flags) {
        decorations_of(flags).for_each(|decoration| self.decorate(id, decoration, &[]));
    }
}

fn decorations_of(flags: Flags) -> impl Iterator<Item = Decoration> {
    FLAG_DECORATIONS.into_iter().filter(move |&(flag, _)| flags.contains(flag)).map(|(_, it)| it)
}
