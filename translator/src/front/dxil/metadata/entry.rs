//! Entry points: found by name when a blob is parsed, decoded when one is translated.

use rustc_hash::FxHashMap;

use super::node::Metadata;
use super::{signature, work_graph};
use crate::error::{Result, ensure, invalid};
use crate::front::dxil::bitcode::{Attributes, Bitcode, Node};
use crate::shader::{EntryPoint, Mesh, Primitive, WaveSize, thread_group};
use crate::{NodeLaunch, Stage};

mod tag {
    pub const FLAGS: u32 = 0;
    pub const GEOMETRY: u32 = 1;
    pub const DOMAIN: u32 = 2;
    pub const HULL: u32 = 3;
    pub const THREADS: u32 = 4;
    pub const KIND: u32 = 8;
    pub const MESH: u32 = 9;
    pub const AMPLIFICATION: u32 = 10;
    pub const WAVE_SIZE: u32 = 11;
    pub const WAVE_SIZE_RANGE: u32 = 23;
}

mod flag {
    pub const NO_MATH_REFACTORING: u64 = 1 << 1;
    pub const EARLY_DEPTH_STENCIL: u64 = 1 << 3;
    pub const NATIVE_16_BIT: u64 = 1 << 23;
    /// From Shader Model 6.7. An older blob does not say whether it had `-res-may-alias`.
    pub const RESOURCES_MAY_NOT_ALIAS: u64 = 1 << 33;
}

#[derive(Debug)]
pub(crate) struct Export {
    /// The name in HLSL, unless overloads share that; then the mangled one.
    pub name: String,
    pub stage: Stage,
    record: Node,
}

impl Export {
    pub fn mangled_name<'a>(&'a self, bitcode: &'a Bitcode) -> &'a str {
        Metadata::list(bitcode, &self.record).field(1).text().unwrap_or(&self.name)
    }
}

#[derive(Debug, Default)]
pub(crate) struct Exports {
    pub list: Vec<Export>,
    /// It stays empty where the only entry point has only one name.
    by_name: FxHashMap<String, usize>,
    /// The shader flags of all records together. A library keeps them in a record of their own.
    flags: u64,
    minor_version: u32,
}

impl Exports {
    pub fn read(bitcode: &Bitcode) -> Result<Self> {
        let model = Metadata::list(bitcode, &bitcode.metadata.named.shader_model).field(0);
        ensure!(!model.is_null(), "the bitcode has no dx.shaderModel");
        let profile_stage = stage_of_profile(model.field(0).text()?)?;
        let mut exports = Self { minor_version: model.field(2).number()?, ..Self::default() };
        let records = Metadata::list(bitcode, &bitcode.metadata.named.entry_points);
        for record in records.fields() {
            let properties = record.field(4);
            exports.flags |= properties.tagged(tag::FLAGS).bits().unwrap_or(0);
            let kind = properties.tagged(tag::KIND).optional_number();
            if let Some(stage) = profile_stage.or_else(|| Stage::from_kind(kind?)) {
                exports.add(
                    record.field(1).text()?,
                    stage,
                    Node::List(record.span()),
                    records.span().len() == 1,
                )?;
            }
        }
        Ok(exports)
    }

    fn add(&mut self, mangled: &str, stage: Stage, record: Node, is_alone: bool) -> Result<()> {
        ensure!(!mangled.contains('\0'), "the name {mangled:?} holds a zero byte");
        let (at, plain) = (self.list.len(), plain_name(mangled));
        if is_alone && plain == mangled {
            self.list.push(Export { name: plain.into(), stage, record });
            return Ok(());
        }
        ensure!(
            self.by_name.insert(mangled.into(), at).is_none(),
            "two entry points are named {mangled:?}"
        );
        let is_first_overload =
            plain == mangled || *self.by_name.entry(plain.into()).or_insert(at) == at;
        self.list.push(Export {
            name: if is_first_overload { plain } else { mangled }.into(),
            stage,
            record,
        });
        Ok(())
    }

    pub fn find(&self, name: &str) -> Option<&Export> {
        let first = self.list.first().filter(|it| it.name == name);
        first.or_else(|| self.by_name.get(name).map(|&at| &self.list[at]))
    }

    pub fn native_16_bit(&self) -> bool {
        self.flags & flag::NATIVE_16_BIT != 0
    }
}

/// A library's profile has no stage.
fn stage_of_profile(profile: &str) -> Result<Option<Stage>> {
    Ok(Some(match profile {
        "lib" => return Ok(None),
        "ps" => Stage::Pixel,
        "vs" => Stage::Vertex,
        "gs" => Stage::Geometry,
        "hs" => Stage::Hull,
        "ds" => Stage::Domain,
        "cs" => Stage::Compute,
        "ms" => Stage::Mesh,
        "as" => Stage::Amplification,
        _ => return Err(invalid!("{profile:?} is not a shader profile")),
    }))
}

/// `\x01?Name@@YAXXZ` is `Name`.
pub(crate) fn plain_name(mangled: &str) -> &str {
    let rest = mangled.trim_start_matches('\x01').strip_prefix('?');
    rest.and_then(|rest| rest.split('@').next()).unwrap_or(mangled)
}

/// Where an entry point's code is, and how to read it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Functions {
    /// A hull shader that passes its control points through has none.
    pub main: Option<u32>,
    pub patch_constants: Option<u32>,
    /// dxilconv made it from DXBC.
    pub is_converted: bool,
}

pub(crate) fn read_entry_point<'a>(
    bitcode: &'a Bitcode,
    exports: &Exports,
    export: &'a Export,
) -> Result<(EntryPoint<'a>, Functions)> {
    let record = Metadata::list(bitcode, &export.record);
    let (signatures, properties) = (record.field(2), record.field(4));
    let own_flags = properties.tagged(tag::FLAGS).bits().unwrap_or(0);
    let producer =
        Metadata::list(bitcode, &bitcode.metadata.named.producer).field(0).field(0).text();
    let mut functions = Functions {
        main: record.field(0).function(),
        patch_constants: None,
        is_converted: producer.is_ok_and(|name| name.starts_with("dxbc2dxil")),
    };
    ensure!(
        functions.main.is_some() || export.stage == Stage::Hull,
        "the entry point has no function"
    );
    let attributes: Attributes =
        functions.main.map(|at| bitcode.functions[at as usize].attributes).unwrap_or_default();
    let mut entry = EntryPoint {
        inputs: signature::read(signatures.field(0))?,
        outputs: signature::read(signatures.field(1))?,
        patch_constants: signature::read(signatures.field(2))?,
        wave_size: read_wave_size(properties)?,
        early_depth_stencil: own_flags & flag::EARLY_DEPTH_STENCIL != 0,
        all_precise: exports.flags & flag::NO_MATH_REFACTORING != 0,
        distinct_uavs: exports.flags & flag::RESOURCES_MAY_NOT_ALIAS != 0,
        float32_denorms: attributes.float32_denorms,
        waves_include_helpers: attributes.waves_include_helpers,
        ..EntryPoint::new(&export.name, export.stage, (6, exports.minor_version))
    };
    match export.stage {
        Stage::Compute => entry.threads = Some(read_threads(properties.tagged(tag::THREADS))?),
        Stage::Amplification => {
            entry.threads = Some(read_threads(properties.tagged(tag::AMPLIFICATION).field(0))?)
        }
        Stage::Mesh => read_mesh(&mut entry, properties.tagged(tag::MESH))?,
        Stage::Node => read_node(&mut entry, properties)?,
        Stage::Hull => {
            let state = properties.tagged(tag::HULL);
            functions.patch_constants = state.field(0).function();
            ensure!(functions.patch_constants.is_some(), "a hull shader has no patch function");
            read_hull(&mut entry, state, functions.main.is_none())?;
        }
        Stage::Domain => {
            let state = properties.tagged(tag::DOMAIN);
            entry.set_patch(state.field(0).number()?, state.field(1).number()?)?;
        }
        Stage::Geometry => read_geometry(&mut entry, properties.tagged(tag::GEOMETRY))?,
        _ => {}
    }
    Ok((entry, functions))
}

fn read_node(entry: &mut EntryPoint, properties: Metadata) -> Result<()> {
    let node = work_graph::read(properties)?;
    entry.threads = Some(match node.launch {
        NodeLaunch::Thread => [node.records_per_group, 1, 1],
        _ => read_threads(properties.tagged(tag::THREADS))?,
    });
    entry.node = Some(node);
    Ok(())
}

fn read_hull(entry: &mut EntryPoint, state: Metadata, passes_through: bool) -> Result<()> {
    let number = |at| state.field(at).number();
    entry.set_patch(number(3)?, number(1)?)?;
    entry.set_hull(number(2)?, number(4)?, number(5)?, f32::from_bits(number(6)?))?;
    entry.hull.iter_mut().for_each(|hull| hull.passes_through = passes_through);
    Ok(())
}

fn read_mesh(entry: &mut EntryPoint, state: Metadata) -> Result<()> {
    let (vertices, primitives) = (state.field(1).number()?, state.field(2).number()?);
    ensure!(vertices.max(primitives) <= 256, "a mesh shader emits more than Direct3D allows");
    let output = match state.field(3).number()? {
        1 => Primitive::Line,
        2 => Primitive::Triangle,
        other => return Err(invalid!("{other} is not a mesh topology")),
    };
    entry.threads = Some(read_threads(state.field(0))?);
    // Direct3D allows none at all; Vulkan wants one.
    entry.mesh =
        Some(Mesh { output, max_vertices: vertices.max(1), max_primitives: primitives.max(1) });
    Ok(())
}

fn read_geometry(entry: &mut EntryPoint, state: Metadata) -> Result<()> {
    let number = |at| state.field(at).number();
    entry.set_geometry(number(0)?, number(3)?, number(1)?, number(4)?)
}

fn read_threads(list: Metadata) -> Result<[u32; 3]> {
    thread_group([list.field(0).number()?, list.field(1).number()?, list.field(2).number()?])
}

fn read_wave_size(properties: Metadata) -> Result<Option<WaveSize>> {
    let lists = [tag::WAVE_SIZE_RANGE, tag::WAVE_SIZE].map(|tag| properties.tagged(tag));
    let Some(list) = lists.into_iter().find(|list| !list.is_null()) else { return Ok(None) };
    let given = |index| list.field(index).optional_number().filter(|&size| size != 0);
    let min = list.field(0).number()?;
    let size = WaveSize { min, max: given(1).unwrap_or(min), preferred: given(2) };
    let is_legal = |size: u32| size.is_power_of_two() && (4..=128).contains(&size);
    ensure!(
        is_legal(size.min) && is_legal(size.max),
        "WaveSize({}, {}) is not allowed",
        size.min,
        size.max
    );
    Ok(Some(size))
}
