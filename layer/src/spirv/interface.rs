//! The inputs and outputs of SPIR-V, which a DXIL stage beside it is linked to.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use ash::vk::ShaderStageFlags as Flags;
use ferry_translator::internal::{Varying, split_semantic};
use rspirv::spirv::{BuiltIn, Decoration, ExecutionModel, Op, StorageClass};

use super::words::{declarations, instructions};
use crate::module::SPIRV_MAGIC;

/// More than any device has locations. A larger type is no varying.
const MAX_ROWS: usize = 256;

/// The graphics entry points of a module.
pub struct Interfaces(Vec<EntryPoint>);

struct EntryPoint {
    stage: Flags,
    name: String,
    /// Inputs and outputs.
    sides: [Side; 2],
}

/// The inputs or the outputs of an entry point.
#[derive(Clone)]
pub struct Side {
    /// By location.
    pub varyings: Vec<Varying>,
    /// It accesses the built-in `Position` of an array of vertices.
    pub uses_position: bool,
}

impl Interfaces {
    pub fn of_code(code: &[u8]) -> Option<Arc<Self>> {
        let is_spirv = code.starts_with(&SPIRV_MAGIC.to_le_bytes());
        is_spirv.then(|| Self::read(&ferry_ext::code_words(code)))?.map(Arc::new)
    }

    /// `None` if there is no such entry point.
    pub fn read(words: &[u32]) -> Option<Self> {
        let entry_points = declarations(words).filter_map(|instruction| {
            let (Op::EntryPoint, &[model, _, ref rest @ ..]) = instruction else { return None };
            let name = text(rest);
            Some((stage_of(model)?, rest.get(name.len() / 4 + 1..)?, name))
        });
        let entry_points: Vec<_> = entry_points.collect();
        if entry_points.is_empty() {
            return None;
        }
        let module = Module::read(words);
        let describe = |(stage, ids, name): (_, &[u32], _)| {
            let sides = [StorageClass::Input, StorageClass::Output].map(|class| {
                let of_ids = ids.iter().filter_map(|&id| module.varyings(id, stage, class));
                let mut all: Vec<_> = of_ids.flatten().collect();
                all.sort_by_key(|it| (it.is_per_patch, it.location, it.component));
                let uses_position = ids.iter().any(|&id| module.is_position(id, class));
                Side { varyings: all, uses_position }
            });
            EntryPoint { stage, name, sides }
        };
        Some(Self(entry_points.into_iter().map(describe).collect()))
    }

    /// Its inputs and its outputs.
    pub fn of(&self, stage: Flags, name: &str) -> Option<&[Side; 2]> {
        self.0.iter().find(|it| it.stage == stage && it.name == name).map(|it| &it.sides)
    }
}

fn stage_of(model: u32) -> Option<Flags> {
    Some(match ExecutionModel::from_u32(model)? {
        ExecutionModel::Vertex => Flags::VERTEX,
        ExecutionModel::TessellationControl => Flags::TESSELLATION_CONTROL,
        ExecutionModel::TessellationEvaluation => Flags::TESSELLATION_EVALUATION,
        ExecutionModel::Geometry => Flags::GEOMETRY,
        ExecutionModel::MeshEXT | ExecutionModel::MeshNV => Flags::MESH_EXT,
        ExecutionModel::Fragment => Flags::FRAGMENT,
        _ => return None,
    })
}

fn text(words: &[u32]) -> String {
    let bytes = words.iter().flat_map(|word| word.to_le_bytes()).take_while(|&byte| byte != 0);
    String::from_utf8_lossy(&bytes.collect::<Vec<_>>()).into()
}

/// Those of a variable, or of a member of a block.
#[derive(Clone, Default)]
struct Decorations {
    location: Option<u32>,
    component: u32,
    is_patch: bool,
    is_per_primitive: bool,
    is_per_vertex: bool,
    is_position: bool,
    semantic: Option<String>,
}

enum Type<'a> {
    Row {
        scalar: &'static str,
        columns: u32,
    },
    /// An array or a matrix.
    Repeated {
        element: u32,
        count: u32,
    },
    Struct(&'a [u32]),
    Pointer(u32),
}

#[derive(Default)]
struct Module<'a> {
    types: HashMap<u32, Type<'a>>,
    /// By id, and by member for a block.
    decorations: HashMap<(u32, Option<u32>), Decorations>,
    /// The class and the type of each input and output.
    variables: HashMap<u32, (StorageClass, u32)>,
    read: HashSet<u32>,
}

impl<'a> Module<'a> {
    fn read(words: &'a [u32]) -> Self {
        let (mut module, mut constants) = (Self::default(), HashMap::new());
        for instruction in instructions(words) {
            match instruction {
                // DXC names each variable for its semantic.
                (Op::Name, &[id, ref name @ ..]) => {
                    let name = text(name);
                    if let Some(semantic) =
                        name.strip_prefix("in.var.").or(name.strip_prefix("out.var."))
                    {
                        module.decorations.entry((id, None)).or_default().semantic =
                            Some(semantic.into());
                    }
                }
                (Op::Decorate | Op::DecorateString, &[id, decoration, ref rest @ ..]) => {
                    module.decorate((id, None), decoration, rest);
                }
                (Op::MemberDecorate, &[id, member, decoration, ref rest @ ..]) => {
                    module.decorate((id, Some(member)), decoration, rest);
                }
                (Op::Constant | Op::SpecConstant, &[_, id, value]) => {
                    constants.insert(id, value);
                }
                (Op::Variable, &[pointer, id, class, ..]) => {
                    if let Some(class @ (StorageClass::Input | StorageClass::Output)) =
                        StorageClass::from_u32(class)
                    {
                        module.variables.insert(id, (class, pointer));
                    }
                }
                (
                    Op::Load | Op::AccessChain | Op::InBoundsAccessChain | Op::CopyObject,
                    &[_, _, id, ..],
                )
                | (Op::CopyMemory, &[_, id, ..])
                | (Op::ExtInst, &[_, _, _, _, id, ..])
                    if module.variables.contains_key(&id) =>
                {
                    module.read.insert(id);
                }
                (opcode, &[id, ref operands @ ..]) => {
                    let declared = module.declared_type(opcode, operands, &constants);
                    module.types.extend(declared.map(|declared| (id, declared)));
                }
                _ => {}
            }
        }
        module
    }

    fn decorate(&mut self, target: (u32, Option<u32>), decoration: u32, operands: &[u32]) {
        let entry = self.decorations.entry(target);
        match (Decoration::from_u32(decoration), operands) {
            (Some(Decoration::Location), &[at]) => entry.or_default().location = Some(at),
            (Some(Decoration::Component), &[at]) => entry.or_default().component = at,
            (Some(Decoration::BuiltIn), &[it]) if it == BuiltIn::Position as u32 => {
                entry.or_default().is_position = true;
            }
            (Some(Decoration::Patch), _) => entry.or_default().is_patch = true,
            (Some(Decoration::PerPrimitiveEXT), _) => entry.or_default().is_per_primitive = true,
            (Some(Decoration::PerVertexKHR), _) => entry.or_default().is_per_vertex = true,
            (Some(Decoration::UserSemantic), _) => {
                entry.or_default().semantic = Some(text(operands))
            }
            _ => {}
        }
    }

    fn declared_type(
        &self,
        opcode: Op,
        operands: &'a [u32],
        constants: &HashMap<u32, u32>,
    ) -> Option<Type<'a>> {
        let one = |scalar| Type::Row { scalar, columns: 1 };
        Some(match (opcode, operands) {
            (Op::TypeFloat, [32, ..]) => one("float"),
            (Op::TypeInt, [32, 0]) => one("uint"),
            (Op::TypeInt, [32, _]) => one("int"),
            // Ferry passes only 32-bit values between stages.
            (Op::TypeFloat | Op::TypeInt, _) => one("other"),
            (Op::TypeVector, &[element, columns]) => match *self.types.get(&element)? {
                Type::Row { scalar, .. } => Type::Row { scalar, columns: columns.min(4) },
                _ => return None,
            },
            (Op::TypeMatrix, &[element, count]) => Type::Repeated { element, count },
            (Op::TypeArray, &[element, length]) => {
                Type::Repeated { element, count: *constants.get(&length)? }
            }
            (Op::TypeStruct, members) => Type::Struct(members),
            (Op::TypePointer, &[_, pointee]) => Type::Pointer(pointee),
            _ => return None,
        })
    }

    /// Whether an array of this class is accessed, and is that built-in or a block that starts with it.
    fn is_position(&self, id: u32, class: StorageClass) -> bool {
        let element = || {
            let &(_, pointer) = self.variables.get(&id).filter(|it| it.0 == class)?;
            let Type::Pointer(array) = self.types.get(&pointer)? else { return None };
            let &Type::Repeated { element, .. } = self.types.get(array)? else { return None };
            Some(element)
        };
        let is_marked = |target| self.decorations.get(&target).is_some_and(|it| it.is_position);
        self.read.contains(&id)
            && element().is_some_and(|block| is_marked((id, None)) || is_marked((block, Some(0))))
    }

    /// `None` for a variable of another class.
    fn varyings(&self, id: u32, stage: Flags, class: StorageClass) -> Option<Vec<Varying>> {
        let &(_, pointer) = self.variables.get(&id).filter(|it| it.0 == class)?;
        let &Type::Pointer(mut ty) = self.types.get(&pointer)? else { return None };
        let mut next = self.decorations.get(&(id, None)).cloned().unwrap_or_default();
        let has_vertices = match class {
            StorageClass::Input => !matches!(stage, Flags::VERTEX | Flags::FRAGMENT),
            _ => matches!(stage, Flags::TESSELLATION_CONTROL | Flags::MESH_EXT),
        };
        if (has_vertices && !next.is_patch || next.is_per_vertex)
            && let Some(&Type::Repeated { element, .. }) = self.types.get(&ty)
        {
            ty = element;
        }
        let (mut rows, mut steps) = (Vec::new(), 0..4 * MAX_ROWS);
        self.flatten(ty, &mut next, &mut rows, &mut steps)?;
        let semantic = next.semantic.as_deref().and_then(split_semantic);
        for (row, varying) in (0..).zip(&mut rows) {
            varying.semantic = semantic
                .map(|(name, index)| (name.to_ascii_uppercase(), index.saturating_add(row)));
            varying.is_used = class == StorageClass::Output || self.read.contains(&id);
        }
        Some(rows)
    }

    /// Adds a row for each location. Built-ins have none. `steps` bounds the work on any input.
    fn flatten(
        &self,
        ty: u32,
        next: &mut Decorations,
        rows: &mut Vec<Varying>,
        steps: &mut std::ops::Range<usize>,
    ) -> Option<()> {
        steps.next()?;
        match *self.types.get(&ty)? {
            Type::Row { scalar, columns } => {
                rows.extend(next.location.map(|location| Varying {
                    semantic: None,
                    location,
                    component: next.component.min(3),
                    columns,
                    scalar,
                    continues: false,
                    is_declared_in_order: false,
                    is_per_patch: next.is_patch || next.is_per_primitive,
                    is_used: true,
                }));
                next.location = next.location.and_then(|it| it.checked_add(1));
            }
            Type::Repeated { element, count } => {
                (0..count).try_for_each(|_| self.flatten(element, next, rows, steps))?;
            }
            Type::Struct(members) => {
                for (index, &member) in (0..).zip(members) {
                    let own = self.decorations.get(&(ty, Some(index))).cloned().unwrap_or_default();
                    (next.location, next.component) =
                        (own.location.or(next.location), own.component);
                    next.is_patch |= own.is_patch;
                    next.is_per_primitive |= own.is_per_primitive;
                    self.flatten(member, next, rows, steps)?;
                }
            }
            Type::Pointer(_) => return None,
        }
        Some(())
    }
}
