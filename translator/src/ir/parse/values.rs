//! Types, constants and the names of values.

use super::{Parser, Tokens};
use crate::ir::types::widen_half;
use crate::ir::{Composite, Flags, ImageFormat, ImageType, ResourceId, Type, Value, VariableId};

impl Parser<'_> {
    pub fn operand(&mut self, tokens: &mut Tokens, implied: Option<Type>) -> Value {
        if tokens.peek().starts_with(['%', '@', '^']) {
            let known = tokens.take(|name| self.names.get(name).copied());
            return known.unwrap_or_else(|| tokens.fail("a name that is defined"));
        } else if tokens.sees("[") {
            let members = tokens.list("[", "]", |tokens| self.operand(tokens, None));
            tokens.expect(":");
            let ty = self.ty(tokens);
            return self.program.composite_constant(ty, members);
        }
        let handle = tokens.id('r').map(|id| Type::handle(ResourceId(id)));
        if let Some(ty) = handle.or_else(|| tokens.id('v').map(|id| Type::pointer(VariableId(id))))
        {
            return self.program.constant(ty, bracketed(tokens).into());
        }
        let (start, word) = (*tokens, tokens.word());
        let ty = match word {
            "true" | "false" => return self.program.bool(word == "true"),
            _ if word.starts_with('#') => Type::LITERAL,
            _ if tokens.eat(":") => self.ty(tokens),
            _ if integer(word).is_some() || word == "undef" => implied.unwrap_or(Type::I32),
            _ => implied.unwrap_or(Type::F32),
        };
        let bits = match word {
            "undef" => return self.program.undef(ty),
            "zero" => Some(0),
            _ if ty.is_float() && !word.starts_with("0x") => float(ty, word),
            _ => integer(word.trim_start_matches('#')),
        };
        self.program.constant(ty, bits.unwrap_or_else(|| start.fail(&format!("a value of {ty}"))))
    }

    pub fn ty(&mut self, tokens: &mut Tokens) -> Type {
        let (start, name) = (*tokens, tokens.word());
        let composite = match name {
            "transform" => Composite::Transform,
            "sampler" => Composite::Sampler,
            "acceleration_structure" => Composite::AccelerationStructure,
            "ray_query" => Composite::RayQuery,
            "hit_object" => Composite::HitObject,
            _ if tokens.eat("<") => {
                let ty = self.type_with_arguments(name, tokens);
                tokens.expect(">");
                return ty.unwrap_or_else(|| start.fail("a type"));
            }
            "handle" => return Type::HANDLE,
            "pointer" => return Type::POINTER,
            _ => return number_type(name).unwrap_or_else(|| start.fail("a type")),
        };
        self.program.composite_type(composite)
    }

    fn type_with_arguments(&mut self, name: &str, tokens: &mut Tokens) -> Option<Type> {
        let composite = match name {
            "handle" => return tokens.id('r').map(|id| Type::handle(ResourceId(id))),
            "pointer" => return tokens.id('v').map(|id| Type::pointer(VariableId(id))),
            "ptr" => {
                let class = tokens.parsed();
                tokens.expect(",");
                return Some(self.ty(tokens).pointer_in(class));
            }
            "array" | "packed" => Composite::Array {
                element: self.ty(tokens),
                length: tokens.eat(",").then(|| tokens.parsed()),
                packed: name == "packed",
            },
            "block" => Composite::Block {
                array: self.ty(tokens),
                offset: tokens.field("offset", Some(0)),
                instance: tokens.field("instance", Some(0)),
                flags: std::iter::from_fn(|| flag(tokens)).fold(Flags::NONE, |all, it| all | it),
            },
            "pair" => Composite::Pair(self.ty(tokens), tokens.eat(",").then(|| self.ty(tokens))?),
            "image" => Composite::Image(ImageType {
                texel: self.ty(tokens),
                dimension: tokens.one_of((0..7).filter_map(crate::ir::Dim::from_u32)),
                arrayed: tokens.field("arrayed", Some(false)),
                multisampled: tokens.field("multisampled", Some(false)),
                storage: tokens.field("storage", Some(false)),
                format: tokens.take(|word| word.parse().ok()).unwrap_or(ImageFormat::Unknown),
            }),
            "small" => {
                use crate::ir::Small::*;
                Composite::Small(tokens.one_of([Byte, Short, Half, E4M3, E5M2]))
            }
            "matrix" => Composite::Matrix { component: self.ty(tokens), role: tokens.parsed() },
            "type" => Composite::TypeName(self.ty(tokens)),
            "sampled" => Composite::SampledImage(self.ty(tokens)),
            _ => return None,
        };
        Some(self.program.composite_type(composite))
    }
}

pub(super) fn flag(tokens: &mut Tokens) -> Option<Flags> {
    tokens.take(|word| Flags::NAMED.iter().find(|it| it.0.to_lowercase() == word).map(|it| it.1))
}

pub(super) fn bracketed(tokens: &mut Tokens) -> u32 {
    tokens.expect("[");
    let number = tokens.parsed();
    tokens.expect("]");
    number
}

fn number_type(name: &str) -> Option<Type> {
    let (scalar, lanes) = name.split_once('x').unwrap_or((name, "1"));
    let scalar = match scalar {
        "bool" => Type::BOOL,
        "s32" => Type::S32,
        "s64" => Type::S64,
        "f16" => Type::F16,
        "f32" => Type::F32,
        "f64" => Type::F64,
        _ => Type::int(scalar.strip_prefix('i')?.parse().ok()?),
    };
    Some(scalar.times(lanes.parse().ok()?))
}

fn integer(word: &str) -> Option<u64> {
    match word.strip_prefix("0x") {
        Some(digits) => u64::from_str_radix(digits, 16).ok(),
        None => word.parse::<i128>().ok().map(|number| number as u64),
    }
}

/// A half must be exact.
fn float(ty: Type, word: &str) -> Option<u64> {
    let single = word.parse::<f32>().ok()?.to_bits();
    match ty {
        Type::F64 => word.parse().ok().map(f64::to_bits),
        Type::F32 => Some(single.into()),
        _ => (0..0x7c00)
            .map(|it| single >> 31 << 15 | it)
            .find(|&it| widen_half(it) == single)
            .map(u64::from),
    }
}
