//! Writes a lowered, structured program as SPIR-V. It gives each value an id, and decides nothing.

mod check;
mod code;
mod declarations;
mod load;
mod section;
mod source;

use rspirv::spirv::{AddressingModel, ExecutionModel, MAGIC_NUMBER, MemoryModel};

use crate::arena::Map;
use crate::error::Result;
use crate::hint::rarely;
use crate::ir::newer::{MICROMAP_MODE, NewerCapability};
use crate::ir::{
    Capability, ExecutionMode, FunctionId, Op, Program, Spv, StorageClass, Type, Value,
};
use crate::reused::{Reused, reused};
use crate::shader::EntryPoint;
use crate::{Error, Stage, limits};
pub use load::load_spirv;
use section::Section;

type Id = u32;

const VERSION_1_6: u32 = 0x0001_0600;
const FAST_MATH: ExecutionMode = ExecutionMode::FPFastMathDefault;
const GLSL_INSTRUCTIONS: Id = 1;
const MAIN: Id = 2;
/// The program's other functions follow from here, and then its source files.
const FIRST_FUNCTION: Id = 3;
/// A value that has no id yet.
const UNASSIGNED: Id = u32::MAX;

struct Writer<'a> {
    program: &'a Program,
    next_id: Id,
    /// For a literal, the word itself. For a terminator, the id of its block.
    ids: Reused<Map<Value, Id>>,
    types: declarations::TypeIds,
    function_types: Vec<([Id; 2], Id)>,
    called: Vec<FunctionId>,
    /// The constants that declarations need, and the program lacks.
    own_numbers: rustc_hash::FxHashMap<u32, Id>,
    imports: Section,
    strings: Section,
    id_modes: Section,
    annotations: Reused<Section>,
    declarations: Reused<Section>,
    code: Reused<Section>,
    uses_glsl: bool,
    /// An operation or a type that a pass should have lowered.
    left_over: Option<String>,
}

pub(crate) fn write(program: &Program, entry: &EntryPoint) -> Result<Vec<u32>> {
    let declared = &program.declarations;
    let mut writer = Writer {
        program,
        next_id: FIRST_FUNCTION + (program.functions.len() + program.lines.files.len()) as u32,
        ids: reused!(Map<Value, Id>, [UNASSIGNED; program.values.len()]),
        types: declarations::TypeIds::new(program),
        function_types: Vec::new(),
        called: Vec::new(),
        own_numbers: Default::default(),
        imports: Section::default(),
        strings: Section::default(),
        id_modes: Section::default(),
        annotations: reused!(Section, 64 + 8 * declared.decorations.len()),
        declarations: reused!(Section, 224 + 4 * program.constants().len()),
        code: reused!(Section, 64 + 4 * program.values.len()),
        uses_glsl: false,
        left_over: None,
    };
    for &(word, constant) in program.constants() {
        let is_literal = program.ty(constant) == Type::LITERAL;
        writer.ids[constant] = if is_literal { word as u32 } else { UNASSIGNED };
    }
    let is_local =
        |global: &&Value| program.ty(**global).storage_class() == Some(StorageClass::Function);
    let mut interface = Vec::with_capacity(declared.globals.len());
    for &global in declared.globals.iter().filter(|it| !is_local(it)) {
        match program.ty(global).storage_class() {
            Some(_) => interface.push(writer.variable(global, false)),
            None => writer.spec_constant(global),
        }
    }
    writer.main(declared.globals.iter().filter(is_local).copied());
    std::mem::take(&mut writer.called).into_iter().for_each(|id| writer.function(id));
    writer.decorations();
    for text in &declared.strings {
        let id = writer.new_id();
        writer.strings.write_text(Spv::String, &[id], text, &[]);
    }
    writer.signals();
    writer.id_modes();
    declared.names.iter().for_each(|&(value, _)| _ = writer.id(value));

    if let Some(what) = writer.left_over {
        return Err(Error::Internal(format!("{what} was not lowered")).into());
    }
    limits::OUTPUT_IDS.check(writer.next_id as usize)?;
    let words = writer.finish(entry, &interface);
    check::check(&words, cfg!(debug_assertions)).map(|()| words)
}

impl Writer<'_> {
    #[inline]
    fn new_id(&mut self) -> Id {
        self.next_id += 1;
        self.next_id - 1
    }

    #[inline(always)]
    fn id(&mut self, value: Value) -> Id {
        let id = self.ids[value];
        if rarely(id == UNASSIGNED) { self.assign_id(value) } else { id }
    }

    /// A constant is declared, and a label gets its id, when first used.
    #[inline(never)]
    fn assign_id(&mut self, value: Value) -> Id {
        let program = self.program;
        self.ids[value] = match (program.op(value), program.as_constant(value)) {
            (_, Some(word)) if program.ty(value) == Type::LITERAL => word as u32,
            (_, Some(bits)) => self.constant(program.ty(value), bits),
            (Op::Composite, _) => self.composite_constant(value),
            (Op::Alias(_), _) => self.id(program.resolve(value)),
            (Op::Label(_) | Op::Parameter, _) => self.new_id(),
            (op, _) => self.refuse(&op),
        };
        self.ids[value]
    }

    #[cold]
    fn refuse(&mut self, what: &dyn std::fmt::Debug) -> Id {
        self.left_over.get_or_insert_with(|| format!("{what:?}"));
        0
    }

    fn signals(&mut self) {
        for notes in self.program.declarations.signals.chunk_by(|a, b| a.set == b.set) {
            let set = self.new_id();
            self.imports.write_text(Spv::ExtInstImport, &[set], notes[0].set, &[]);
            for note in notes {
                let mut operands = vec![self.ty(Type::VOID), self.new_id(), set, note.number];
                if let Some(tag) = &note.tag {
                    operands.push(self.new_id());
                    self.strings.write_text(Spv::String, &operands[4..], tag, &[]);
                }
                operands.extend(note.words.iter().map(|&word| self.shared_u32(word)));
                self.declarations.write(Spv::ExtInst, &[], &operands);
            }
        }
    }

    fn file_id(&self, index: u32) -> Id {
        FIRST_FUNCTION + self.program.functions.len() as u32 + index
    }

    /// The modes whose operands are ids. For fast math, the program gives a width and flags.
    fn id_modes(&mut self) {
        let declared = &self.program.declarations;
        if declared.newer_capabilities.contains(&NewerCapability::MicromapsInQueries) {
            let operands = [MAIN, MICROMAP_MODE, self.constant(Type::BOOL, 1)];
            self.id_modes.write(Spv::ExecutionModeId, &operands, &[]);
        }
        for &(mode, operands) in &declared.modes {
            if let (FAST_MATH, &[width, flags]) = (mode, operands.of(&declared.mode_operands)) {
                let ty = self.ty(Type::float(width as u8));
                let operands = [MAIN, mode as u32, ty, self.shared_u32(flags)];
                self.id_modes.write(Spv::ExecutionModeId, &operands, &[]);
            }
        }
    }

    fn finish(self, entry: &EntryPoint, interface: &[Id]) -> Vec<u32> {
        let (program, declared) = (self.program, &self.program.declarations);
        let sections = [&self.annotations, &self.declarations, &self.code];
        let preamble = 128 + interface.len() + 4 * declared.names.len() + declared.text.len() / 4;
        let mut out =
            Section::with_capacity(preamble + sections.iter().map(|it| it.0.len()).sum::<usize>());
        out.0.extend([MAGIC_NUMBER, VERSION_1_6, 0, self.next_id, 0]);
        for &capability in [Capability::Shader].iter().chain(&declared.capabilities) {
            out.write(Spv::Capability, &[capability as u32], &[]);
        }
        for &capability in &declared.newer_capabilities {
            out.write(Spv::Capability, &[capability as u32], &[]);
        }
        declared.extensions.iter().for_each(|name| out.write_text(Spv::Extension, &[], name, &[]));
        if self.uses_glsl {
            out.write_text(Spv::ExtInstImport, &[GLSL_INSTRUCTIONS], "GLSL.std.450", &[]);
        }
        out.0.extend(&self.imports.0);
        let addressing = match program.has_capability(Capability::PhysicalStorageBufferAddresses) {
            true => AddressingModel::PhysicalStorageBuffer64,
            false => AddressingModel::Logical,
        };
        let memory = match program.has_capability(Capability::VulkanMemoryModel) {
            true => MemoryModel::Vulkan,
            false => MemoryModel::GLSL450,
        };
        out.write(Spv::MemoryModel, &[addressing as u32, memory as u32], &[]);
        let model = execution_model(entry.stage) as u32;
        out.write_text(Spv::EntryPoint, &[model, MAIN], entry.name, interface);
        out.0.extend(&self.id_modes.0);
        for &(mode, operands) in declared.modes.iter().filter(|it| it.0 != FAST_MATH) {
            let (head, operands) = ([MAIN, mode as u32], operands.of(&declared.mode_operands));
            if mode == ExecutionMode::LocalSizeId {
                // The IR names the specialization constants by their `SpecId`.
                let sizes = operands.iter().filter_map(|&id| program.declared_spec_constant(id));
                out.write(
                    Spv::ExecutionModeId,
                    &head,
                    &Vec::from_iter(sizes.map(|it| self.ids[it])),
                );
            } else {
                out.write(Spv::ExecutionMode, &head, operands);
            }
        }
        out.0.extend(&self.strings.0);
        let version = 100 * entry.model.0 + 10 * entry.model.1.min(9);
        for (file, index) in program.lines.files.iter().zip(0..) {
            source::write_file(&mut out, self.file_id(index), file, version);
        }
        for &(value, name) in &declared.names {
            out.write_text(Spv::Name, &[self.ids[value]], &declared.text[name.range()], &[]);
        }
        let results =
            declared.result_names.iter().map(|&(value, name)| (program.resolve(value), name));
        let results = results.filter(|&(value, _)| program.as_constant(value).is_none());
        let mut results = Vec::from_iter(results.map(|(value, name)| (self.ids[value], name)));
        results.sort_by_key(|it| it.0);
        results.dedup_by_key(|it| it.0);
        for (id, name) in results.into_iter().filter(|it| it.0 != UNASSIGNED) {
            out.write_text(Spv::Name, &[id], &declared.text[name.range()], &[]);
        }
        sections.iter().for_each(|section| out.0.extend(&section.0));
        out.0
    }
}

fn execution_model(stage: Stage) -> ExecutionModel {
    match stage {
        Stage::Compute | Stage::Node => ExecutionModel::GLCompute,
        Stage::Vertex => ExecutionModel::Vertex,
        Stage::Hull => ExecutionModel::TessellationControl,
        Stage::Domain => ExecutionModel::TessellationEvaluation,
        Stage::Geometry => ExecutionModel::Geometry,
        Stage::Pixel => ExecutionModel::Fragment,
        Stage::Amplification => ExecutionModel::TaskEXT,
        Stage::Mesh => ExecutionModel::MeshEXT,
        Stage::RayGeneration => ExecutionModel::RayGenerationKHR,
        Stage::Intersection => ExecutionModel::IntersectionKHR,
        Stage::AnyHit => ExecutionModel::AnyHitKHR,
        Stage::ClosestHit => ExecutionModel::ClosestHitKHR,
        Stage::Miss => ExecutionModel::MissKHR,
        Stage::Callable => ExecutionModel::CallableKHR,
    }
}
