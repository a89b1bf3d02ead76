//! Reads the text form, for tests. It panics at bad syntax, and leaves all else to the verifier.
//!
//! Values, globals and labels may have any name. A text without a header is a compute shader.

#[cfg(test)]
mod tests;
mod tokens;
mod values;

pub(super) use tokens::Tokens;

use std::sync::LazyLock;

use rspirv::grammar::{GLSL_STD_450_INSTRUCTION_TABLE, INSTRUCTION_TABLE};
use rustc_hash::FxHashMap;

use super::header::{Text, read_header_line};
use super::newer::NewerCapability;
use super::print::{REGISTER_LETTERS, implied_type, operand_name};
use super::{
    AtomicOp, DxOp, Flags, Function, FunctionId, Glsl, Op, Program, Type, Value, Variable,
    VariableId,
};
use crate::shader::{ComponentType, EntryPoint, Range, Registers, Resource, Shape};
use crate::{Feature, ResourceClass, Stage};

/// Every operation whose name is all that it takes.
static OPERATIONS: LazyLock<FxHashMap<String, Op>> = LazyLock::new(|| {
    use Op::*;
    let own = [Phi, Copy, Jump, Branch, Switch, Return, Unreachable, Load, Store, MixedDot];
    let own = own.into_iter().map(|op| (format!("{op:?}").to_lowercase(), op));
    let dx = DxOp::ALL.iter().map(|&op| (format!("dx.{op:?}"), Dx(op)));
    let spirv = INSTRUCTION_TABLE.iter().map(|it| (format!("Op{:?}", it.opcode), Spirv(it.opcode)));
    let glsl = GLSL_STD_450_INSTRUCTION_TABLE.iter();
    let glsl = glsl.filter_map(|it| self::Glsl::from_u32(it.opcode.into()));
    own.chain(dx)
        .chain(spirv)
        .chain(glsl.map(|op| (format!("glsl.{op:?}"), Op::Glsl(op))))
        .collect()
});

/// What holds operands. They are read when every name is known.
enum User {
    Instruction(Value),
    Function(FunctionId),
    Variable(VariableId),
}

struct Parser<'a> {
    program: Program,
    names: FxHashMap<&'a str, Value>,
    users: Vec<(User, Tokens<'a>)>,
    /// Where code goes: before the label of a function, or at the end.
    end: Value,
    label: Option<Value>,
    /// The last instruction of each label's block.
    terminators: FxHashMap<Value, Value>,
}

pub(crate) fn parse(text: &str) -> (Program, EntryPoint<'static>) {
    let mut entry = EntryPoint::new("main", Stage::Compute, (6, 6));
    entry.threads = Some([1; 3]);
    let (names, users, terminators) = Default::default();
    let program = Program::new(false, 0);
    let mut parser = Parser { program, names, users, end: Value::NONE, label: None, terminators };
    for mut tokens in text.lines().map(Tokens::new).filter(|tokens| !tokens.is_empty()) {
        let is_whole = read_header_line(&mut tokens, &mut entry) || parser.declaration(&mut tokens);
        match if is_whole { None } else { parser.definition(&mut tokens) } {
            Some(user) => parser.users.push((user, tokens)),
            None => tokens.finish(),
        }
    }
    for (user, mut tokens) in std::mem::take(&mut parser.users) {
        match user {
            User::Instruction(value) => parser.operands(value, &mut tokens),
            User::Function(id) => {
                parser.program.functions[id].result = parser.operand(&mut tokens, None)
            }
            User::Variable(id) => {
                parser.program.variables[id].global = Some(parser.operand(&mut tokens, None))
            }
        }
        tokens.finish();
    }
    (parser.program, entry)
}

impl<'a> Parser<'a> {
    /// Says whether the line is one of those that name no value.
    fn declaration(&mut self, tokens: &mut Tokens) -> bool {
        let (program, start) = (&mut self.program, *tokens);
        match tokens.word() {
            "native_16_bit" => program.native_16_bit = true,
            "nvapi_view" => {
                let (class, first, space) = (ResourceClass::Uav, tokens.parsed(), tokens.parsed());
                program.nvapi_view = Some(Registers { class, space, first, count: Some(1) })
            }
            "ray_queries" => program.ray_query_count = tokens.parsed(),
            "capability" => program.capability(tokens.parsed()),
            "newer" => {
                let known = [NewerCapability::MicromapsInQueries, NewerCapability::MixedDot];
                let named = |word: &str| known.into_iter().find(|it| format!("{it:?}") == word);
                let capability = tokens.take(named).unwrap_or_else(|| tokens.fail("a capability"));
                program.newer_capability(capability)
            }
            "extension" => program.extension(tokens.word().to_owned().leak()),
            "feature" => program.require(
                tokens.take(Feature::from_name).unwrap_or_else(|| tokens.fail("a feature")),
            ),
            "warning" => program.warn(&tokens.string()),
            "mode" => {
                let mode = tokens.parsed();
                let operands = std::iter::from_fn(|| tokens.take(|word| word.parse().ok()));
                program.mode(mode, &operands.collect::<Vec<u32>>());
            }
            "resource" => {
                tokens.expect_word(&format!("r{}", program.resources.len()));
                let resource = read_resource(tokens);
                let id = program.resources.push(resource);
                program.resource_ids.entry(resource).or_insert(id);
            }
            _ => {
                *tokens = start;
                return false;
            }
        }
        true
    }

    /// Reads a line as far as its operands.
    fn definition(&mut self, tokens: &mut Tokens<'a>) -> Option<User> {
        if tokens.eat_word("variable") {
            self.variable(tokens)
        } else if tokens.eat_word("global") {
            let (name, ty) = self.typed_name(tokens);
            let class = ty.storage_class().unwrap_or_else(|| tokens.fail("a type with `ptr`"));
            let global = self.program.global(class, ty.pointee(), None);
            self.define(name, global, tokens);
            tokens.eat("=");
            Some(User::Instruction(global))
        } else if tokens.eat_word("function") {
            tokens.expect_word(&format!("f{}", self.program.functions.len()));
            let (name, (own, ty)) = (Text::read(tokens), self.typed_name(tokens));
            let (parameter, label) =
                (self.program.leaf(Op::Parameter, ty), self.program.new_label());
            self.define(own, parameter, tokens);
            self.program.start_ring(label);
            self.program.functions.push(Function { name, parameter, label, result: parameter });
            self.end = label;
            None
        } else if tokens.eat_word("yield") {
            self.end = Value::NONE;
            self.program.functions.keys().next_back().map(User::Function)
        } else if tokens.sees("^") {
            let label = match self.label {
                None => Program::ENTRY,
                Some(_) => {
                    let label = self.program.new_label();
                    self.program.at_end().place(label)
                }
            };
            self.label = Some(label);
            self.define(tokens.word(), label, tokens);
            tokens.expect(":");
            None
        } else {
            Some(User::Instruction(self.instruction(tokens)))
        }
    }

    fn variable(&mut self, tokens: &mut Tokens) -> Option<User> {
        tokens.expect_word(&format!("v{}", self.program.variables.len()));
        let (storage, cell) = (Text::read(tokens), self.ty(tokens));
        let id = self.program.variables.push(Variable {
            storage,
            cell,
            cell_count: values::bracketed(tokens),
            granule: tokens.field("granule", Some(cell.size(self.program.native_16_bit))),
            initializer: tokens.field("initializer", Some(None)),
            global: None,
        });
        tokens.eat("global=").then_some(User::Variable(id))
    }

    fn instruction(&mut self, tokens: &mut Tokens<'a>) -> Value {
        let single = tokens.sees("%").then(|| self.typed_name(tokens));
        let (mut names, mut types) = (Vec::new(), Vec::new());
        if tokens.sees("(") {
            tokens.list("(", ")", |tokens| {
                names.push(tokens.word());
                if tokens.eat(":") {
                    types.resize(names.len(), self.ty(tokens));
                }
            });
        }
        if single.is_some() || !names.is_empty() {
            tokens.expect("=");
        }
        let op = match tokens.take(|word| OPERATIONS.get(word).copied()) {
            Some(op) => op,
            None if tokens.eat_word("offset") => {
                Op::Offset { stride: tokens.field("stride", None) }
            }
            None if tokens.eat_word("atomic") => Op::Atomic(tokens.numbered(AtomicOp::decode)),
            None => match tokens.eat_word("call").then(|| tokens.id('f')).flatten() {
                Some(id) => Op::Call(FunctionId(id)),
                None => tokens.fail("an operation"),
            },
        };
        let value =
            self.program.before(self.end).push(op, single.map_or(Type::VOID, |it| it.1), &[]);
        single.into_iter().for_each(|(name, _)| self.define(name, value, tokens));
        self.program.add_results(value, &types);
        for (name, result) in names.into_iter().zip(self.program.results(value)) {
            match name {
                "_" => self.program.remove(result),
                _ => self.define(name, result, tokens),
            }
        }
        if self.end == Value::NONE {
            self.terminators.insert(*self.label.get_or_insert(Program::ENTRY), value);
        }
        value
    }

    fn typed_name(&mut self, tokens: &mut Tokens<'a>) -> (&'a str, Type) {
        let name = tokens.word();
        tokens.expect(":");
        (name, self.ty(tokens))
    }

    fn define(&mut self, name: &'a str, value: Value, tokens: &Tokens) {
        if self.names.insert(name, value).is_some() {
            tokens.fail(&format!("only one definition of {name}"));
        }
    }

    fn operands(&mut self, value: Value, tokens: &mut Tokens) {
        let (op, mut operands) = (self.program.op(value), Vec::new());
        // A call with the wrong number of operands is written without their names.
        if let (Op::Dx(op), true) = (op, tokens.peek().starts_with(char::is_lowercase)) {
            self.named_operands(op, tokens, &mut operands);
        }
        while !tokens.is_empty() && !tokens.sees("{") {
            if !operands.is_empty() {
                tokens.expect(",");
            }
            if op == Op::Phi {
                let edge = tokens.list("[", "]", |tokens| self.operand(tokens, None));
                operands.extend(edge.iter().map(|it| self.terminators.get(it).unwrap_or(it)));
            } else {
                operands.push(self.operand(tokens, None));
            }
        }
        self.program.set_operands(value, &operands);
        if tokens.sees("{") {
            tokens.list("{", "}", |tokens| self.attribute(value, tokens));
        }
        let program = &mut self.program;
        program.note_instruction(
            op,
            program.ty(value),
            program.values[value].operands.start as usize,
        );
        program.has_precise |= program.has_flags(value, Flags::PRECISE);
    }

    fn named_operands(&mut self, op: DxOp, tokens: &mut Tokens, operands: &mut Vec<Value>) {
        for &(name, letters) in op.description().names {
            tokens.expect_word(&operand_name(name));
            tokens.expect("=");
            let start = operands.len();
            let mut next = |tokens: &mut Tokens| {
                let first = operands.get(start).map(|&it| self.program.ty(it));
                let implied = implied_type(op, name, operands.len() - start, first);
                operands.push(self.operand(tokens, implied));
            };
            if letters > 1 { _ = tokens.list("(", ")", next) } else { next(tokens) }
        }
    }

    fn attribute(&mut self, value: Value, tokens: &mut Tokens) {
        let program = &mut self.program;
        if let Some(flag) = values::flag(tokens) {
            program.add_flags(value, flag);
        } else if tokens.eat("name=") {
            program.name(value, &tokens.string());
        } else if tokens.eat("BuiltIn=") {
            program.declarations.built_ins.push((tokens.parsed(), value));
        } else {
            let (decoration, operand) = (tokens.parsed(), tokens.eat("=").then(|| tokens.parsed()));
            program.declarations.decorations.push((value, decoration, operand));
        }
    }
}

fn read_resource(tokens: &mut Tokens) -> Resource {
    let register = tokens.take(|word| {
        let class = REGISTER_LETTERS.iter().position(|&letter| word.starts_with(letter))?;
        ResourceClass::decode(class as u32).ok().zip(word[1..].parse().ok())
    });
    let range = match register {
        Some((class, first)) => Range::Registers(Registers {
            class,
            space: tokens.field("space", Some(0)),
            first,
            count: tokens.field("count", Some(Some(1))),
        }),
        None if tokens.eat_word("resource_heap") => Range::ResourceHeap,
        None if tokens.eat_word("sampler_heap") => Range::SamplerHeap,
        None => tokens.fail("a register or a heap"),
    };
    let shape = tokens.peek().starts_with(char::is_uppercase).then(|| Shape {
        kind: Text::read(tokens),
        class: tokens.field("class", register.map(|(class, _)| class)),
        component: tokens.field("component", Some(ComponentType::Unsigned)),
        size: tokens.field("size", Some(0)),
        globally_coherent: tokens.field("globally_coherent", Some(false)),
        rasterizer_ordered: tokens.field("rasterizer_ordered", Some(false)),
    });
    Resource { range, shape, non_uniform: tokens.field("non_uniform", Some(false)) }
}
