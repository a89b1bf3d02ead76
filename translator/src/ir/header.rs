//! What an entry point declares, in the text form: `name=value` for each field that is set.

use std::fmt::Write;

use super::Storage;
#[cfg(test)]
use super::parse::Tokens;
use crate::shader::{
    ComponentType, DenormMode, Domain, Element, EntryPoint, Geometry, Hull, Interpolation, Mesh,
    Partitioning, Primitive, Sampling, SystemValue,
};
use crate::{
    GridField, Node, NodeId, NodeLaunch, NodeOutput, NodeRecord, ResourceClass, ResourceKind,
    Stage, WaveSize,
};

pub(super) trait Text: Sized {
    fn text(&self) -> String;

    #[cfg(test)]
    fn read(tokens: &mut Tokens) -> Self;
}

/// Types that are written as `Debug` writes them, each with how it is read.
macro_rules! scalars {
    ($tokens:ident; $($ty:ty => $read:expr,)*) => {$(
        impl Text for $ty {
            fn text(&self) -> String {
                format!("{self:?}")
            }

            #[cfg(test)]
            fn read($tokens: &mut Tokens) -> Self {
                $read
            }
        }
    )*};
}

scalars! { tokens;
    u32 => tokens.parsed(),
    u64 => tokens.parsed(),
    f32 => tokens.parsed(),
    bool => tokens.parsed(),
    String => tokens.string(),
    &str => tokens.string().leak(),
    Stage => tokens.one_of(Stage::all()),
    Domain => tokens.numbered(Self::decode),
    Partitioning => tokens.numbered(Self::decode),
    SystemValue => tokens.numbered(Self::decode),
    ComponentType => tokens.numbered(Self::decode),
    Interpolation => tokens.numbered(Self::decode),
    ResourceClass => tokens.numbered(Self::decode),
    ResourceKind => tokens.numbered(Self::decode),
    DenormMode => tokens.one_of([Self::Preserve, Self::FlushToZero]),
    NodeLaunch => tokens.one_of([Self::Broadcasting, Self::Coalescing, Self::Thread]),
    Primitive => {
        use Primitive::*;
        let plain = [Point, Line, Triangle, LineWithAdjacency, TriangleWithAdjacency];
        tokens.one_of(plain.into_iter().chain((1..=32).map(Patch)))
    },
    Storage => {
        use Storage::*;
        let rays = [RayPayload, IncomingRayPayload, CallableData, IncomingCallableData];
        let others = [Local, Static, Groupshared, TaskPayload, HitAttributes, Records];
        tokens.one_of(others.into_iter().chain(rays))
    },
}

impl<T: Text> Text for Option<T> {
    fn text(&self) -> String {
        self.as_ref().map_or("none".into(), T::text)
    }

    #[cfg(test)]
    fn read(tokens: &mut Tokens) -> Self {
        (!tokens.eat_word("none")).then(|| T::read(tokens))
    }
}

impl<T: Text> Text for Vec<T> {
    fn text(&self) -> String {
        format!("[{}]", self.iter().map(T::text).collect::<Vec<_>>().join(", "))
    }

    #[cfg(test)]
    fn read(tokens: &mut Tokens) -> Self {
        tokens.list("[", "]", T::read)
    }
}

impl Text for [u32; 3] {
    fn text(&self) -> String {
        self.to_vec().text()
    }

    #[cfg(test)]
    fn read(tokens: &mut Tokens) -> Self {
        Vec::read(tokens).try_into().unwrap_or_else(|_| tokens.fail("three numbers"))
    }
}

/// Appends ` name=value`, only ` name` for true, and nothing for the default.
pub(super) fn write_field<T: Text>(out: &mut String, name: &str, value: &T, default: Option<T>) {
    match value.text() {
        text if default.is_some_and(|it| it.text() == text) => {}
        text if text == "true" => _ = write!(out, " {name}"),
        text => _ = write!(out, " {name}={text}"),
    }
}

/// Structs, with the value that each field has if the text leaves it out.
macro_rules! records {
    ($($ty:ty { $($field:ident $(= $default:expr)?),* })*) => {$(
        impl Text for $ty {
            fn text(&self) -> String {
                let (Self { $($field),* }, mut out) = (self, String::new());
                $(write_field(&mut out, stringify!($field), $field, None$(.or(Some($default)))?);)*
                format!("{{{}}}", out.trim_start())
            }

            #[cfg(test)]
            fn read(tokens: &mut Tokens) -> Self {
                tokens.expect("{");
                let record = Self {
                    $($field: tokens.field(stringify!($field), None$(.or(Some($default)))?)),*
                };
                tokens.expect("}");
                record
            }
        }
    )*};
}

records! {
    Element<'_> {
        semantic, indices = vec![0], system_value = SystemValue::Arbitrary,
        component = ComponentType::Float,
        interpolation = Interpolation::Perspective(Sampling::Center), columns, first_row = None,
        first_column = 0, stream = 0
    }
    WaveSize { min, max, preferred = None }
    Hull {
        passes_through = false, output_control_points, partitioning, output, clockwise = false,
        max_factor = 64.0
    }
    Geometry { input, output, max_vertices, instances = 1 }
    Mesh { output, max_vertices, max_primitives }
    NodeId { name, index = 0 }
    GridField { offset, components, bits }
    NodeRecord { size = 0, grid = None, tracks_sharing = false, is_coherent = false }
    NodeOutput {
        target, array_size = Some(1), allows_sparse_nodes = false, record = NodeRecord::default(),
        max_records, shares_budget_with = None
    }
    Node {
        id, launch, is_program_entry = false, shares_input_of = None,
        local_root_arguments_index = None, max_recursion_depth = 0, dispatch_grid = None,
        max_dispatch_grid = None, input = NodeRecord::default(), records_per_group = 1,
        outputs = Vec::new()
    }
}

/// A line for each field of an entry point that is set, and for each element of a signature.
macro_rules! header {
    ($($field:ident)*; $($signature:ident as $keyword:literal)*) => {
        pub(super) fn write_header(out: &mut String, entry: &EntryPoint) {
            let EntryPoint { name, stage, model, $($field,)* $($signature,)* } = entry;
            _ = writeln!(out, "entry {stage:?} {name:?} {}.{}", model.0, model.1);
            $(match $field.text().as_str() {
                "none" | "false" => {}
                "true" => _ = writeln!(out, "{}", stringify!($field)),
                text => _ = writeln!(out, "{} {text}", stringify!($field)),
            })*
            $(for (index, element) in $signature.iter().enumerate() {
                _ = writeln!(out, "{} {index} {}", $keyword, element.text());
            })*
        }

        /// Says whether the line is one of the header's.
        #[cfg(test)]
        pub(super) fn read_header_line(tokens: &mut Tokens, entry: &mut EntryPoint) -> bool {
            if tokens.eat_word("entry") {
                let (stage, name) = (Text::read(tokens), Text::read(tokens));
                let model = tokens.word().split_once('.');
                let model = model.and_then(|it| it.0.parse().ok().zip(it.1.parse().ok()));
                *entry = EntryPoint::new(name, stage, model.unwrap_or_else(|| tokens.fail("a model")));
            } $(else if tokens.eat_word(stringify!($field)) {
                entry.$field = tokens.value_or_true(!tokens.is_empty());
            })* $(else if tokens.eat_word($keyword) {
                tokens.expect_word(&entry.$signature.len().to_string());
                entry.$signature.push(Text::read(tokens));
            })* else {
                return false;
            }
            true
        }
    };
}

header! {
    threads wave_size input_vertices domain hull geometry mesh node early_depth_stencil all_precise
    distinct_uavs
    float32_denorms waves_include_helpers;
    inputs as "input" outputs as "output" patch_constants as "patch_constant"
}
