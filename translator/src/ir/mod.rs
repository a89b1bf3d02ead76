//! The IR: one entry point in SSA form, in dense arenas. `docs/ir.md` describes it.
//!
//! Operations are of two levels. A front end gives Direct3D's ([`Op::Dx`], and memory as flat
//! variables), on scalars and with calls inlined. Lowering passes replace those by SPIR-V's
//! ([`Op::Spirv`]). Arithmetic on which the two agree has SPIR-V's name from the start.
//!
//! What a front end must give, besides what [`crate::front::Input`] and the pass `checks` do for it:
//! - every instruction has the operands and types of its operation;
//! - each block is a label, then phis, then other instructions, then one terminator;
//! - no block branches to the entry.

mod builder;
mod capabilities;
mod composites;
mod constants;
mod declarations;
mod description;
mod direct3d;
mod header;
mod immediates;
mod layout;
mod lines;
pub(crate) mod newer;
mod ops;
#[cfg(test)]
mod parse;
mod print;
mod types;
mod variables;
mod verify;
mod worklist;

pub(crate) use rspirv::spirv::{
    BuiltIn, Capability, CooperativeMatrixUse as MatrixUse, Decoration, Dim, ExecutionMode,
    GlslStd450Op as Glsl, GroupOperation, ImageFormat, ImageOperands, Op as Spv, Scope,
    StorageClass,
};

pub(crate) use builder::{Builder, Call, Index};
pub(crate) use capabilities::feature_of;
pub(crate) use composites::{Composite, ImageType, Small};
pub(crate) use declarations::Declarations;
pub(crate) use description::{Arg, Class};
pub(crate) use direct3d::DxOp;
pub(crate) use immediates::{
    Access, AtomicOp, BarrierFlags, HeapTable, PackMode, QuadDirection, WaveFold,
};
pub(crate) use lines::{Line, Lines, SourceFile};
pub(crate) use ops::{Flags, Op, core_set, is_among};
#[cfg(test)]
pub(crate) use parse::parse;
pub(crate) use print::print;
pub(crate) use types::Type;
pub(crate) use variables::{Storage, Variable};
pub(crate) use verify::{Progress, Verifier};
pub(crate) use worklist::Family;

use rustc_hash::FxHashMap;

use crate::arena::{Map, Span, keys};
use crate::error::{Fault, Result};
use crate::hint::{Push, rarely};
use crate::limits;
use crate::reused::{Reused, reused};
use crate::shader::Resource;

keys! {
    /// An instruction and the value that it gives, or a value that needs none, such as a constant.
    Value(u32);
    /// A dense number for each label.
    BlockId(u32);
    VariableId(u16);
    ResourceId(u16);
    FunctionId(u16);
}

impl Value {
    /// No value. It also closes the ring of instructions.
    pub const NONE: Self = Self(0);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Instruction {
    pub op: Op,
    pub ty: Type,
    /// A span of [`Program::operands`].
    pub operands: Span,
    pub flags: Flags,
    /// How many results it has, if it has several. They are the values that follow it.
    pub result_count: u16,
    previous: Value,
    next: Value,
}

const _: () = assert!(size_of::<Instruction>() == 32);

impl Instruction {
    #[inline(always)]
    fn new(op: Op, ty: Type, operands: Span, flags: Flags) -> Self {
        Self { op, ty, operands, flags, result_count: 0, previous: Value::NONE, next: Value::NONE }
    }
}

/// Straight-line code that is worth sharing. It is made lowered, and no pass looks into it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Function {
    pub name: &'static str,
    pub parameter: Value,
    /// Closes the ring of its instructions.
    pub label: Value,
    pub result: Value,
}

#[derive(Debug)]
pub(crate) struct Program {
    pub values: Reused<Map<Value, Instruction>>,
    pub operands: Reused<Vec<Value>>,
    pub labels: Map<BlockId, Value>,
    pub functions: Map<FunctionId, Function>,
    pub variables: Map<VariableId, Variable>,
    pub resources: Map<ResourceId, Resource>,
    resource_ids: FxHashMap<Resource, ResourceId>,
    pub declarations: Reused<Declarations>,
    constants: Reused<constants::Constants>,
    composites: Reused<composites::Composites>,
    worklists: worklist::Worklists,
    /// Some operand may name a value that has been replaced.
    has_aliases: bool,
    /// Some instruction works on a type that [is narrow](Type::is_narrow).
    pub has_narrow_types: bool,
    /// False if all numbers are sure to be bools or of 32 bits.
    pub has_rare_widths: bool,
    /// A bit for each function of `GLSL.std.450` that has been called.
    glsl_functions: u128,
    /// `OpIsNan` or `OpIsInf` has been made.
    pub has_class_tests: bool,
    /// 16-bit types are exactly that, not minimum precision.
    pub native_16_bit: bool,
    /// Some instruction was made [`Flags::PRECISE`].
    pub has_precise: bool,
    pub ray_query_count: u32,
    /// Some query has `RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS`.
    pub queries_allow_micromaps: bool,
    /// The UAV whose struct has the name of NVAPI's.
    pub nvapi_view: Option<crate::shader::Registers>,
    pub lines: Lines,
}

impl Program {
    /// The label of the first block.
    pub const ENTRY: Value = Value(1);
    /// A ray query's handle is its index, with its template's flags from this bit.
    pub const RAY_FLAGS_SHIFT: u32 = 16;

    /// The entry block is open.
    pub fn new(native_16_bit: bool, expected_values: usize) -> Self {
        let mut program = Self {
            values: reused!(Map<Value, Instruction>, expected_values + 2),
            operands: reused!(Vec<Value>, 2 * expected_values),
            labels: Map::with_capacity(8 + expected_values / 16),
            functions: Map::default(),
            variables: Map::default(),
            resources: Map::default(),
            resource_ids: FxHashMap::default(),
            declarations: reused!(Declarations),
            constants: constants::Constants::new(expected_values / 16),
            composites: reused!(composites::Composites),
            worklists: worklist::Worklists::new(expected_values / 4),
            has_aliases: false,
            has_narrow_types: false,
            has_rare_widths: false,
            glsl_functions: 0,
            has_class_tests: false,
            native_16_bit,
            has_precise: false,
            ray_query_count: 0,
            queries_allow_micromaps: false,
            nvapi_view: None,
            lines: Lines::default(),
        };
        program.leaf(Op::Removed, Type::VOID);
        let entry = program.new_label();
        program.insert(entry, Value::NONE);
        program
    }

    /// A value that has no operands, and no place yet.
    #[inline]
    pub fn leaf(&mut self, op: Op, ty: Type) -> Value {
        // Most bytes are immediates, which lowering drops. `note_instruction` finds the others.
        if ty != Type::I8 {
            self.note_type(ty);
        }
        self.allocate(op, ty, Span::default(), Flags::NONE)
    }

    #[inline(always)]
    fn allocate(&mut self, op: Op, ty: Type, operands: Span, flags: Flags) -> Value {
        self.values.push(Instruction::new(op, ty, operands, flags))
    }

    /// The label of a block that is yet to be placed.
    pub fn new_label(&mut self) -> Value {
        let id = self.labels.push(self.values.next_key());
        self.allocate(Op::Label(id), Type::LABEL, Span::default(), Flags::EFFECT)
    }

    /// An instruction before another, whose operands are the pool from `start` on.
    #[inline(always)]
    pub fn create_from(&mut self, op: Op, ty: Type, start: usize, before: Value) -> Value {
        let operands = Span::new(start, self.operands.len());
        if op.is_ordinary() & ty.is_ordinary() {
            return self.link(Instruction::new(op, ty, operands, Flags::NONE), before);
        }
        let value = self.link(Instruction::new(op, ty, operands, op.implied_flags(ty)), before);
        self.enlist(value, op, ty);
        self.note_instruction(op, ty, start);
        value
    }

    /// Keeps the facts that spare passes a search of the whole program.
    #[inline(always)]
    fn note_instruction(&mut self, op: Op, ty: Type, start: usize) {
        self.note_type(ty);
        self.note_function(op);
        // Where a byte gives another type, it comes first, or after a pointer.
        let position = match op {
            Op::Spirv(_) | Op::Switch | Op::Copy => start,
            Op::Store | Op::Offset { .. } => start + 1,
            _ => return,
        };
        if rarely(self.operands.get(position).is_some_and(|&it| self.ty(it) == Type::I8)) {
            self.note_type(Type::I8);
        }
    }

    #[inline(always)]
    fn note_type(&mut self, ty: Type) {
        if ty.has_rare_width() {
            self.has_rare_widths = true;
            self.has_narrow_types |= ty.is_narrow(self.native_16_bit);
        }
    }

    #[inline(always)]
    fn note_function(&mut self, op: Op) {
        match op {
            Op::Glsl(function) => self.glsl_functions |= 1 << function as u32,
            Op::Spirv(op) => self.has_class_tests |= matches!(op, Spv::IsNan | Spv::IsInf),
            _ => {}
        }
    }

    pub fn calls_any(&self, functions: &[Glsl]) -> bool {
        functions.iter().any(|&function| self.glsl_functions >> function as u32 & 1 != 0)
    }

    #[inline(always)]
    pub fn create(&mut self, op: Op, ty: Type, operands: &[Value], before: Value) -> Value {
        let start = self.operands.len();
        // Short lists, which are nearly all, take no call to `memcpy`.
        match *operands {
            [a] => self.operands.push_in_room(a),
            [a, b] => self.operands.extend([a, b]),
            [a, b, c] => self.operands.extend([a, b, c]),
            [a, b, c, d] => self.operands.extend([a, b, c, d]),
            _ => self.operands.extend_from_slice(operands),
        }
        self.create_from(op, ty, start, before)
    }

    /// Adds an instruction at the end of the program.
    #[inline(always)]
    pub fn append(&mut self, op: Op, ty: Type, operands: &[Value]) -> Value {
        self.create(op, ty, operands, Value::NONE)
    }

    /// A shorter way for arithmetic on 32 bits.
    #[inline(always)]
    pub fn append_arithmetic(
        &mut self,
        op: Spv,
        ty: Type,
        operands: [Value; 2],
        flags: Flags,
    ) -> Value {
        let operands = Span::append(&mut self.operands, operands);
        self.has_precise |= flags.contains(Flags::PRECISE);
        self.link(Instruction::new(Op::Spirv(op), ty, operands, flags), Value::NONE)
    }

    /// Gives several results to the instruction that was just made.
    #[inline]
    pub fn add_results(&mut self, call: Value, types: &[Type]) {
        debug_assert_eq!(call.0 + 1, self.values.next_key().0);
        let operands = Span::append(&mut self.operands, [call]);
        self.values[call].result_count = types.len() as u16;
        types.iter().for_each(|&ty| self.note_type(ty));
        let result = |&ty: &Type| Instruction::new(Op::Result, ty, operands, Flags::NONE);
        self.values.extend(types.iter().map(result));
    }

    /// The results of an instruction that has several, whether they are used or not.
    #[inline]
    pub fn results(&self, call: Value) -> impl ExactSizeIterator<Item = Value> + use<> {
        (call.0 + 1..call.0 + 1 + u32::from(self.values[call].result_count)).map(Value)
    }

    /// One of those, which the instruction must have.
    #[inline]
    pub fn result(&self, call: Value, index: usize) -> Value {
        debug_assert!(index < self.values[call].result_count.into());
        Value(call.0 + 1 + index as u32)
    }

    /// The same, unless it has been found to be dead.
    #[inline]
    pub fn used_result(&self, call: Value, index: usize) -> Option<Value> {
        Some(self.result(call, index)).filter(|&result| self.op(result) == Op::Result)
    }

    /// Changes what an instruction does, and keeps its operands and type.
    #[inline(always)]
    pub fn set_op(&mut self, value: Value, op: Op) {
        let instruction = &mut self.values[value];
        let (ty, family) = (instruction.ty, instruction.op.family());
        instruction.op = op;
        instruction.flags = instruction.flags.without(Flags::EFFECT) | op.implied_flags(ty);
        if family != op.family() {
            self.enlist(value, op, Type::VOID);
        }
        self.note_function(op);
    }

    pub fn set_operands(&mut self, value: Value, operands: &[Value]) {
        self.values[value].operands = Span::append(&mut self.operands, operands.iter().copied());
    }

    pub fn set_operand(&mut self, value: Value, index: usize, operand: Value) {
        self.operands[self.values[value].operands.range()][index] = operand;
    }

    pub fn add_flags(&mut self, value: Value, flags: Flags) {
        self.values[value].flags |= flags;
        self.has_precise |= flags.contains(Flags::PRECISE);
    }

    pub fn intern_resource(&mut self, resource: Resource) -> Result<ResourceId> {
        let id =
            *self.resource_ids.entry(resource).or_insert_with(|| self.resources.push(resource));
        limits::RESOURCES.check(self.resources.len()).map(|()| id)
    }

    pub fn expect_resources(&mut self, count: usize) {
        self.resources.reserve(count);
        self.resource_ids.reserve(count);
    }

    /// Blames a fault on the line of an instruction.
    #[cold]
    pub fn blame(&self, value: Value, fault: impl Into<Fault>) -> Fault {
        fault.into().at(self.lines.near(value).map(|line| self.lines.describe(line)))
    }

    #[inline]
    pub fn op(&self, value: Value) -> Op {
        self.values[value].op
    }

    #[inline]
    pub fn ty(&self, value: Value) -> Type {
        self.values[value].ty
    }

    #[inline]
    pub fn has_flags(&self, value: Value, flags: Flags) -> bool {
        self.values[value].flags.contains(flags)
    }

    /// As they are stored: one that has been replaced is an [`Op::Alias`].
    #[inline]
    pub fn operands(&self, value: Value) -> &[Value] {
        self.values[value].operands.of(&self.operands)
    }

    #[inline]
    pub fn operand(&self, value: Value, index: usize) -> Value {
        self.resolve(self.operands(value)[index])
    }

    /// What a handle is of.
    #[inline]
    pub fn resource_of(&self, handle: Value) -> Option<&Resource> {
        self.ty(handle).resource().map(|id| &self.resources[id])
    }
}
