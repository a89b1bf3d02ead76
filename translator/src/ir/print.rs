//! Writes the text form, which `docs/ir.md` describes. It takes faulty programs too, for messages.

use std::fmt::Write;

use rustc_hash::FxHashMap;

use super::capabilities::{extension_of, feature_of};
use super::header::{Text, write_field, write_header};
use super::types::widen_half;
use super::{
    Arg, Composite, DxOp, Flags, Function, ImageFormat, ImageType, Op, Program, Type, Value,
    Variable,
};
use crate::arena::Map;
use crate::shader::{ComponentType, EntryPoint, Range, Registers, Resource, Shape};

/// By [`ResourceClass`](crate::ResourceClass).
pub(super) const REGISTER_LETTERS: [char; 4] = ['t', 'u', 'b', 's'];

pub(crate) fn print(program: &Program, entry: &EntryPoint) -> String {
    let (mut printer, mut out) = (Printer::new(program), String::new());
    write_header(&mut out, entry);
    printer.declarations(&mut out);
    for id in program.functions.keys() {
        let Function { name, parameter, label, result } = program.functions[id];
        let (own, ty) = (printer.operand(parameter), printer.ty(program.ty(parameter)));
        _ = writeln!(out, "\nfunction f{} {name:?} {own}: {ty}", id.0);
        program.between(label, label).for_each(|value| printer.line(&mut out, value));
        _ = writeln!(out, "  yield {}", printer.operand(result));
    }
    out.push('\n');
    let has_branches = program.instructions().skip(1).any(|it| program.ty(it) == Type::LABEL);
    let code = program.instructions().skip(usize::from(!has_branches));
    code.for_each(|value| printer.line(&mut out, value));
    out
}

/// One instruction, as [`print`] writes it.
pub(super) fn print_instruction(program: &Program, value: Value) -> String {
    Printer::new(program).instruction(value)
}

/// `GradientX` is written `gradient_x`.
pub(super) fn operand_name(name: Arg) -> String {
    let mut text = String::new();
    for letter in format!("{name:?}").chars() {
        text.extend((letter.is_uppercase() && !text.is_empty()).then_some('_'));
        text.push(letter.to_ascii_lowercase());
    }
    text
}

/// A constant of this type needs no suffix: the type that the table gives the operand, or else
/// that of the first operand of the same name.
pub(super) fn implied_type(op: DxOp, name: Arg, index: usize, first: Option<Type>) -> Option<Type> {
    op.fixed_type(name, index).or(first).filter(|ty| ty.is_number())
}

struct Printer<'a> {
    program: &'a Program,
    /// Values, labels and globals each count from 0. A terminator has the number of its label.
    numbers: Map<Value, Option<u32>>,
    /// What the declarations say of each value.
    attributes: FxHashMap<Value, Vec<String>>,
    instances: FxHashMap<Type, usize>,
}

impl<'a> Printer<'a> {
    fn new(program: &'a Program) -> Self {
        let declared = &program.declarations;
        let mut numbers = Map::filled(program.values.len(), None);
        declared.globals.iter().zip(0..).for_each(|(&it, number)| numbers[it] = Some(number));
        let functions = program.functions.values().iter();
        let functions = functions
            .flat_map(|it| [it.parameter].into_iter().chain(program.between(it.label, it.label)));
        let (mut values, mut labels, mut label) = (0.., 0.., None);
        for value in functions.chain(program.instructions()) {
            if program.ty(value) == Type::LABEL {
                label = labels.next();
                numbers[value] = label;
            } else if program.op(value).is_terminator() {
                numbers[value] = label;
            } else if program.ty(value) != Type::VOID {
                numbers[value] = values.next();
            }
            let used = program.results(value).filter(|&it| program.op(it) == Op::Result);
            used.for_each(|result| numbers[result] = values.next());
        }

        let mut attributes = FxHashMap::<Value, Vec<String>>::default();
        let mut add = |value, text| attributes.entry(value).or_default().push(text);
        declared.built_ins.iter().for_each(|&(it, value)| add(value, format!("BuiltIn={it:?}")));
        for &(value, decoration, operand) in &declared.decorations {
            let operand = operand.map_or(String::new(), |operand| format!("={operand}"));
            add(value, format!("{decoration:?}{operand}"));
        }
        for &(value, name) in &declared.names {
            add(value, format!("name={:?}", &declared.text[name.range()]));
        }
        Self { program, numbers, attributes, instances: FxHashMap::default() }
    }

    fn declarations(&mut self, out: &mut String) {
        let (program, declared) = (self.program, &self.program.declarations);
        if program.native_16_bit {
            out.push_str("native_16_bit\n");
        }
        if let Some(view) = program.nvapi_view {
            _ = writeln!(out, "nvapi_view {} {}", view.first, view.space);
        }
        if program.ray_query_count > 0 {
            _ = writeln!(out, "ray_queries {}", program.ray_query_count);
        }
        for (index, resource) in program.resources.values().iter().enumerate() {
            _ = writeln!(out, "resource r{index} {}", describe_resource(resource));
        }
        for (index, variable) in program.variables.values().iter().enumerate() {
            _ = writeln!(out, "variable v{index} {}", self.variable(variable));
        }

        // What a capability brings with it goes without saying.
        let capabilities = || declared.capabilities.iter().copied();
        let mut lines: Vec<_> = capabilities().map(|it| format!("capability {it:?}\n")).collect();
        lines.extend(declared.newer_capabilities.iter().map(|it| format!("newer {it:?}\n")));
        let extensions = (declared.extensions.iter())
            .filter(|&&name| !capabilities().any(|it| extension_of(it) == Some(name)));
        lines.extend(extensions.map(|name| format!("extension {name}\n")));
        let features = (declared.features.iter())
            .filter(|&feature| !capabilities().any(|it| feature_of(it) == Some(feature)));
        lines.extend(features.map(|feature| format!("feature {}\n", feature.name())));
        lines.sort();
        out.extend(lines);
        for &(mode, operands) in &declared.modes {
            let operands = operands.of(&declared.mode_operands).iter().map(|it| format!(" {it}"));
            _ = writeln!(out, "mode {mode:?}{}", operands.collect::<String>());
        }
        declared.warnings.iter().for_each(|warning| _ = writeln!(out, "warning {warning:?}"));
        for &global in &declared.globals {
            _ = write!(out, "global {}: {}", self.operand(global), self.ty(program.ty(global)));
            program
                .operands(global)
                .iter()
                .for_each(|&it| _ = write!(out, " = {}", self.operand(it)));
            _ = writeln!(out, "{}", self.attributes(global, Flags::NONE));
        }
    }

    fn variable(&mut self, variable: &Variable) -> String {
        let Variable { storage, cell, cell_count, granule, initializer, global } = variable;
        let mut out = format!("{storage:?} {}[{cell_count}]", self.ty(*cell));
        write_field(&mut out, "granule", granule, Some(cell.size(self.program.native_16_bit)));
        write_field(&mut out, "initializer", initializer, Some(None));
        out.extend(global.map(|global| format!(" global={}", self.operand(global))));
        out
    }

    fn line(&mut self, out: &mut String, value: Value) {
        let (program, text) = (self.program, self.instruction(value));
        _ = match program.lines.of(value) {
            _ if program.ty(value) == Type::LABEL => writeln!(out, "{text}"),
            Some(line) => writeln!(out, "  {text}  ; {}", program.lines.describe(line)),
            None => writeln!(out, "  {text}"),
        };
    }

    fn instruction(&mut self, value: Value) -> String {
        let program = self.program;
        let (op, ty, operands) = (program.op(value), program.ty(value), program.operands(value));
        let name = match op {
            Op::Label(_) => return format!("{}:", self.operand(value)),
            Op::Dx(op) => format!("dx.{op:?}"),
            Op::Spirv(op) => format!("Op{op:?}"),
            Op::Glsl(op) => format!("glsl.{op:?}"),
            Op::Call(function) => format!("call f{}", function.0),
            Op::Offset { stride } => format!("offset stride={stride}"),
            Op::Atomic(op) => format!("atomic {op:?}"),
            _ => format!("{op:?}").to_lowercase(),
        };
        let operands = match op {
            Op::Dx(op) if op.takes(operands.len()) => self.named_operands(op, operands),
            Op::Phi => {
                let edges = operands.chunks(2).map(|edge| format!("[{}]", self.operands(edge)));
                edges.collect::<Vec<_>>().join(", ")
            }
            _ => self.operands(operands),
        };
        let results = match ty {
            _ if program.results(value).len() > 0 => format!("({}) = ", self.results(value)),
            Type::VOID => String::new(),
            _ => format!("{}: {} = ", self.operand(value), self.ty(ty)),
        };
        let (space, implied) = (if operands.is_empty() { "" } else { " " }, op.implied_flags(ty));
        format!("{results}{name}{space}{operands}{}", self.attributes(value, implied))
    }

    /// Neighbours of one type share it, and one that is dead is `_`.
    fn results(&mut self, call: Value) -> String {
        let (program, mut texts) = (self.program, Vec::new());
        let mut results = program.results(call).peekable();
        while let Some(result) = results.next() {
            let (ty, is_used) = (program.ty(result), program.op(result) == Op::Result);
            let mut text = if is_used { self.operand(result) } else { "_".into() };
            if results.peek().is_none_or(|&next| program.ty(next) != ty) {
                _ = write!(text, ": {}", self.ty(ty));
            }
            texts.push(text);
        }
        texts.join(", ")
    }

    fn named_operands(&mut self, op: DxOp, operands: &[Value]) -> String {
        let mut texts = Vec::new();
        for &(name, letters) in op.description().names {
            let run = op.operands_named(name, operands);
            let first = self.program.ty(self.program.resolve(run[0]));
            let values = run.iter().enumerate().map(|(index, &value)| {
                self.value(value, implied_type(op, name, index, (index > 0).then_some(first)))
            });
            let (name, values) = (operand_name(name), values.collect::<Vec<_>>().join(", "));
            texts.push(if letters > 1 {
                format!("{name}=({values})")
            } else {
                name + "=" + &values
            });
        }
        texts.join(" ")
    }

    fn operands(&mut self, values: &[Value]) -> String {
        values.iter().map(|&value| self.operand(value)).collect::<Vec<_>>().join(", ")
    }

    fn operand(&mut self, value: Value) -> String {
        self.value(value, None)
    }

    fn value(&mut self, value: Value, implied: Option<Type>) -> String {
        let (program, value) = (self.program, self.program.resolve(value));
        let (op, ty) = (program.op(value), program.ty(value));
        let is_scalar = ty.is_number() && ty.lanes() == 1;
        let (text, default) = match (op, program.as_constant(value), self.numbers[value]) {
            (Op::Global, _, Some(number)) => return format!("@{number}"),
            (_, _, Some(number)) if matches!(ty, Type::LABEL | Type::VOID) => {
                return format!("^{number}");
            }
            (_, _, Some(number)) => return format!("%{number}"),
            (Op::Undef, ..) => ("undef".into(), Type::I32),
            (Op::Composite, ..) => {
                (format!("[{}]", self.operands(program.operands(value))), Type::VOID)
            }
            (_, Some(bits), _) => match (ty.resource(), ty.variable()) {
                (Some(resource), _) => return format!("r{}[{bits}]", resource.0),
                (_, Some(variable)) => return format!("v{}[{bits}]", variable.0),
                _ if ty == Type::LITERAL => return format!("#{}", integer(bits)),
                _ if ty == Type::BOOL => return (bits != 0).to_string(),
                _ if !is_scalar && !ty.is_reference() => ("zero".into(), Type::VOID),
                _ => float(ty, bits).map_or((integer(bits), Type::I32), |it| (it, Type::F32)),
            },
            _ => return "<missing>".into(),
        };
        if ty == implied.unwrap_or(default) { text } else { text + ":" + &self.ty(ty) }
    }

    fn attributes(&self, value: Value, implied: Flags) -> String {
        let mut texts = flag_names(self.program.values[value].flags.without(implied));
        texts.extend(self.attributes.get(&value).into_iter().flatten().cloned());
        if texts.is_empty() { String::new() } else { format!(" {{{}}}", texts.join(", ")) }
    }

    fn ty(&mut self, ty: Type) -> String {
        if let Some(class) = ty.storage_class() {
            return format!("ptr<{class:?}, {}>", self.ty(ty.pointee()));
        }
        match (self.program.composite(ty), ty.resource(), ty.variable()) {
            (Some(composite), ..) => self.composite(ty, composite),
            (_, Some(resource), _) => format!("handle<r{}>", resource.0),
            (_, _, Some(variable)) => format!("pointer<v{}>", variable.0),
            _ if ty.is_number() && ty.bits() == 1 => ty.to_string().replace("i1", "bool"),
            _ => ty.to_string(),
        }
    }

    fn composite(&mut self, ty: Type, composite: Composite) -> String {
        match composite {
            Composite::Array { element, length, packed } => {
                let name = if packed { "packed" } else { "array" };
                let length = length.map_or(String::new(), |length| format!(", {length}"));
                format!("{name}<{}{length}>", self.ty(element))
            }
            Composite::Block { array, offset, instance, flags } => {
                let (mut out, next) = (self.ty(array), self.instances.len() + 1);
                write_field(&mut out, "offset", &offset, Some(0));
                if instance != 0 {
                    _ = write!(out, " instance={}", self.instances.entry(ty).or_insert(next));
                }
                flag_names(flags).iter().for_each(|flag| _ = write!(out, " {flag}"));
                format!("block<{out}>")
            }
            Composite::Pair(first, second) => {
                format!("pair<{}, {}>", self.ty(first), self.ty(second))
            }
            Composite::Image(image) => {
                let ImageType { texel, dimension, arrayed, multisampled, storage, format } = image;
                let mut out = format!("{} {dimension:?}", self.ty(texel));
                write_field(&mut out, "arrayed", &arrayed, Some(false));
                write_field(&mut out, "multisampled", &multisampled, Some(false));
                write_field(&mut out, "storage", &storage, Some(false));
                out.extend((format != ImageFormat::Unknown).then(|| format!(" {format:?}")));
                format!("image<{out}>")
            }
            Composite::SampledImage(image) => format!("sampled<{}>", self.ty(image)),
            Composite::Transform => "transform".into(),
            Composite::Sampler => "sampler".into(),
            Composite::AccelerationStructure => "acceleration_structure".into(),
            Composite::RayQuery => "ray_query".into(),
            Composite::HitObject => "hit_object".into(),
            Composite::Small(small) => format!("small<{small:?}>"),
            Composite::Matrix { component, role } => {
                format!("matrix<{} {role:?}>", self.ty(component))
            }
            Composite::TypeName(ty) => format!("type<{}>", self.ty(ty)),
        }
    }
}

fn describe_resource(&Resource { range, shape, non_uniform }: &Resource) -> String {
    let (mut out, own_class) = match range {
        Range::Registers(Registers { class, space, first, count }) => {
            let mut out = format!("{}{first}", REGISTER_LETTERS[class as usize]);
            write_field(&mut out, "space", &space, Some(0));
            write_field(&mut out, "count", &count, Some(Some(1)));
            (out, Some(class))
        }
        Range::ResourceHeap => ("resource_heap".into(), None),
        Range::SamplerHeap => ("sampler_heap".into(), None),
    };
    if let Some(shape) = shape {
        let Shape { class, kind, component, size, globally_coherent, rasterizer_ordered } = shape;
        _ = write!(out, " {}", kind.text());
        write_field(&mut out, "class", &class, own_class);
        write_field(&mut out, "component", &component, Some(ComponentType::Unsigned));
        write_field(&mut out, "size", &size, Some(0));
        write_field(&mut out, "globally_coherent", &globally_coherent, Some(false));
        write_field(&mut out, "rasterizer_ordered", &rasterizer_ordered, Some(false));
    }
    write_field(&mut out, "non_uniform", &non_uniform, Some(false));
    out
}

fn flag_names(flags: Flags) -> Vec<String> {
    let set = Flags::NAMED.iter().filter(|&&(_, flag)| flags.contains(flag));
    set.map(|(name, _)| name.to_lowercase()).collect()
}

/// Large numbers are mostly masks, or the bits of floats.
fn integer(bits: u64) -> String {
    if bits < 0x7c00 { bits.to_string() } else { format!("{bits:#x}") }
}

/// The shortest decimal that reads back. An infinity or a NaN has none, and is written as its bits.
fn float(ty: Type, bits: u64) -> Option<String> {
    let single = |bits: u32| Some(f32::from_bits(bits)).filter(|it| it.is_finite());
    match ty {
        Type::F16 => single(widen_half(bits as u32)).map(|it| format!("{it:?}")),
        Type::F32 => single(bits as u32).map(|it| format!("{it:?}")),
        Type::F64 => {
            Some(f64::from_bits(bits)).filter(|it| it.is_finite()).map(|it| format!("{it:?}"))
        }
        _ => None,
    }
}
