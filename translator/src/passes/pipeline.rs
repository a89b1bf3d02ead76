//! The passes, in order.

use std::ops::Range;

use super::lower::*;
use super::optimize::{dead_code, half_pairs, half_round_trips, idle_guards};
use super::optimize::{infer_types, mem2reg, multiply_adds, value_numbering};
use super::workaround::{self, Phase};
use crate::analysis::{Cfg, Usage, UseCounts};
use crate::binding::{BindingTable, HostBindings};
use crate::error::Result;
use crate::facts::Facts;
use crate::front::{self, Input};
use crate::hint::usually;
use crate::host::{Host, HostResource, StageSummary};
use crate::ir::{Program, Progress, Type, Verifier};
use crate::shader::{EntryPoint, Names};
use crate::{Options, Target, limits, structurize};

/// An entry point on its way to SPIR-V. Each pass borrows the parts that it needs.
pub(crate) struct Unit<'a> {
    pub entry: EntryPoint<'a>,
    pub program: Program,
    pub usage: Usage,
    pub options: &'a Options,
    pub facts: Facts<'a>,
    pub bindings: BindingTable<'a>,
    pub host: Option<&'a Host<'a>>,
    /// What the host has said of the signatures.
    pub remapped: io::Remapped,
    /// The subgroup size that the pipeline must require.
    pub subgroup_size: Option<u32>,
    pub size_hints: wave_size_hints::Hints,
    /// `None` unless the shader is to be checked.
    checker: Option<Box<checks::Checker>>,
    /// As of the last pass that needed it. The next one [refreshes](Cfg::refresh) it.
    cfg: Cfg,
    /// Left for dead-code removal by the pass just before it.
    uses: Option<UseCounts>,
    has_registers: bool,
}

/// Places in [`PASSES`].
pub(crate) type Passes = Range<usize>;

pub(crate) const ALL_PASSES: Passes = 0..PASSES.len();
/// The passes that make a front end's program valid input.
pub(crate) const INPUT_PASSES: Passes = 0..3;

/// After this pass, nothing of Direct3D's level is left.
const LAST_LOWERING: &str = "undefined-values";

macro_rules! passes {
    ($unit:ident; $($name:literal => $run:expr,)*) => {
        pub(crate) const PASSES: &[&str] = &[$($name,)*];

        /// One function, so that a pass with nothing to do costs not even a call.
        pub(crate) fn run_unverified($unit: &mut Unit, passes: Passes) -> Result<()> {
            let mut places = 0..;
            $(if usually(places.next().is_some_and(|at| passes.contains(&at))) {
                let result: Result<()> = $run;
                result?;
            })*
            Ok(())
        }
    };
}

passes! { u;
    // Only live code is checked, and nothing is declared or required for the rest.
    "mem2reg" => if u.has_registers {
        if let Some(uses) = u.uses.take() {
            dead_code::run(&mut u.program, Some(uses))?;
        }
        mem2reg::run(&mut u.program, &u.cfg)
    } else {
        Ok(())
    },
    "infer-types" => {
        if u.has_registers {
            infer_types::run(&mut u.program);
        }
        Ok(())
    },
    "checks" => {
        dead_code::run(&mut u.program, u.uses.take())?;
        front::check_operations(&u.program, &u.entry).map(|usage| u.usage = usage)
    },

    // From Direct3D's level to Direct3D's level.
    "vendor" => vendor::run(&mut u.program, &mut u.entry, &mut u.usage, u.options, &mut u.facts),
    "buffer-layouts" => buffer_layouts::run(&mut u.program, u.entry.stage, u.bindings.names, u.options),
    "host-device" => u.host.map_or(Ok(()), |host| {
        u.facts.host = host.device;
        micromaps::run(&mut u.program, &u.entry, &u.usage, host.device.micromaps)
    }),
    "wave-size-hints" => {
        u.size_hints = wave_size_hints::find(&u.program, &u.entry, &u.usage);
        Ok(())
    },
    "workarounds" => workaround::run(u, Phase::Source),
    "host-wave-size" => u.host.and_then(|it| it.wave_size).map_or(Ok(()), |size| {
        workaround::wave_size::force(&mut u.program, &mut u.entry, size)
    }),
    "source-checks" => u.checker.as_mut().map_or(Ok(()), |it| {
        it.check_source(&mut u.program, &u.entry, &u.bindings, &mut u.usage, &mut u.facts)
    }),
    "non-uniform" => non_uniform::run(&mut u.program, u.options, &mut u.facts),
    "precise" => precise::run(&mut u.program, &u.entry, u.options, &mut u.usage),
    "locations" => locations::run(&mut u.entry, u.options),
    "patch-constants" => patch_constants::run(&mut u.entry, &mut u.facts),
    "remap-io" => u.host.map_or(Ok(()), |host| {
        io::Remapped::ask(&host.graphics, &u.entry, u.options, &mut u.facts).map(|it| u.remapped = it)
    }),
    "view-instancing" => u.host.map_or(Ok(()), |host| {
        view_instancing::run(&mut u.program, &mut u.entry, &u.usage, host.graphics.views)
    }),
    "hull" => {
        let is_spread = u.layout().spreads_patch_constants()?;
        hull::run(&mut u.program, &u.entry, is_spread)
    },
    "gather-offsets" => gather_offsets::run(&mut u.program, &u.usage, &mut u.facts),
    "input-derivatives" => input_derivatives::run(&mut u.program, u.entry.stage),
    "compute-derivatives" => compute_derivatives::run(&mut u.program, &u.entry, &mut u.usage, &mut u.facts),
    "quad-shuffles" => quad_shuffles::run(&mut u.program, &u.entry, &u.usage, &mut u.facts),
    "work-graphs" => work_graphs::run(&mut u.program, &u.entry, &mut u.usage, u.host.is_some()),
    "resolve-bindings" => u.bindings.resolve(&u.program),
    "bound-workarounds" => workaround::run(u, Phase::Bound),
    "resource-checks" => u.checker.as_mut().map_or(Ok(()), |it| {
        it.check_resources(&mut u.program, &u.entry, &u.bindings, &mut u.facts)
    }),
    "idle-guards" => match u.options.optimize {
        true => idle_guards::run(&mut u.program, &u.entry, &mut u.cfg, &mut u.facts),
        false => Ok(()),
    },
    "folded-halves" => {
        folded_halves::run(&mut u.program, u.options.optimize, &mut u.facts);
        Ok(())
    },
    "counted-loops" => {
        counted_loops::run(&mut u.program, &mut u.cfg, &mut u.facts);
        Ok(())
    },
    "loop-limits" => {
        loop_limits::run(&mut u.program, &mut u.cfg, &mut u.facts);
        Ok(())
    },
    "bounds-checks" => bounds_checks::run(&mut u.program, &u.entry, &mut u.facts),
    "large-tables" => large_tables::run(&mut u.program, &mut u.facts),

    // To SPIR-V's level. A pass may leave operations for a later one.
    "hit-objects" => hit_objects::run(&mut u.program, &mut u.facts),
    "rays" => rays::run(&mut u.program, &u.entry, &mut u.facts),
    "ray-queries" => ray_queries::run(&mut u.program, &mut u.facts),
    "sampler-feedback" => sampler_feedback::run(&mut u.program, &u.bindings, u.host.is_some()),
    "interlock" => interlock::run(&mut u.program, &u.entry, &u.usage),
    "io" => {
        let (entry, remapped) = (&u.entry, &u.remapped);
        let layout = io::Layout { entry, options: u.options, facts: &mut u.facts, remapped };
        io::run(&mut u.program, &u.usage, layout)
    },
    "sample-positions" => sample_positions::run(&mut u.program, &u.usage, &u.bindings, &u.remapped, &mut u.facts),
    "pixel" => pixel::run(&mut u.program, &u.entry, &u.usage),
    "mesh" => mesh::run(&mut u.program, &u.entry),
    "threads" => threads::run(&mut u.program, &u.entry, &u.usage, &mut u.facts),
    "texel-windows" => texel_windows::run(&mut u.program, &u.bindings),
    "input-attachments" => input_attachments::run(&mut u.program, u.entry.stage, &u.bindings),
    "member-names" => names::members(&mut u.program, &u.bindings),
    "constant-buffers" => constant_buffers::run(&mut u.program, &u.bindings),
    "by-name" => by_name::run(&mut u.program, u.entry.stage, u.bindings.names, u.options),
    "buffers" => buffers::run(&mut u.program, &u.bindings, &mut u.facts),
    "matrices" => buffers::matrices::run(&mut u.program, &u.bindings, &mut u.facts),
    "textures" => textures::run(&mut u.program, &u.bindings, u.facts.host.reads_need_formats),
    "resource-names" => names::resources(&mut u.program, &u.bindings, u.host.is_some()),
    "bindings" => bindings::run(&mut u.program, &u.entry, &mut u.bindings, &mut u.facts),
    "variables" => variables::run(&mut u.program, &mut u.facts),
    "memory-model" => memory_model::run(&mut u.program, &u.entry, &u.bindings),
    "references" => references::run(&mut u.program),
    "waves" => waves::run(&mut u.program, &u.entry, &mut u.facts),
    "helper-lanes" => helper_lanes::run(&mut u.program, &u.entry, &u.facts),
    "late-discard" => late_discard::run(&mut u.program, &mut u.facts),
    "floats" => floats::run(&mut u.program, &mut u.facts),
    "integers" => integers::run(&mut u.program),
    "bits" => bits::run(&mut u.program, &mut u.facts),
    "half-round-trips" => match u.options.optimize {
        true => half_round_trips::run(&mut u.program, &mut u.facts),
        false => Ok(()),
    },
    "half-pairs" => {
        if u.options.optimize {
            half_pairs::run(&mut u.program);
        }
        Ok(())
    },
    "conversions" => conversions::run(&mut u.program),
    "narrow-types" => narrow_types::run(&mut u.program, u.options.min_precision, &mut u.facts),
    "undefined-values" => undefined_values::run(&mut u.program),
    "vulkan-memory-model" => vulkan_memory_model::run(&mut u.program, u.options, &u.bindings),

    // At SPIR-V's level.
    "value-numbering" => {
        let cfg = u.cfg.refresh(&u.program);
        u.uses = Some(value_numbering::run(&mut u.program, cfg, u.options.optimize));
        Ok(())
    },
    "multiply-adds" => {
        if let Some(uses) = &mut u.uses {
            multiply_adds::run(&mut u.program, uses, u.entry.stage, &mut u.facts);
        }
        Ok(())
    },
    "dead-code" => dead_code::run(&mut u.program, u.uses.take()),
    "control-hints" => {
        if !u.options.control_hints {
            let cfg = u.cfg.refresh(&u.program);
            structurize::drop_hints(&mut u.program, cfg);
        }
        Ok(())
    },
    "structurize" => {
        debug_assert!(u.cfg.is_current(&u.program), "a branch has changed since value numbering");
        structurize::run(&mut u.program, &mut u.cfg)
    },
    "modes" => modes::run(&mut u.program, &u.entry, &u.usage, &mut u.facts, &mut u.subgroup_size),
    "final-workarounds" => workaround::run(u, Phase::Final),
    "features" => u.program.declarations.features.iter().try_for_each(|it| u.facts.require(it)),
    "module-size" => check_size(&u.program),
    "device-limits" => device_limits::run(&u.program, &u.entry, &mut u.facts),
}

/// Reflection runs no back end, and must fail as a translation does. Each result takes an id.
fn check_size(program: &Program) -> Result<()> {
    if program.values.len() <= limits::OUTPUT_IDS.max {
        return Ok(());
    }
    limits::OUTPUT_IDS
        .check(program.instructions().filter(|&it| program.ty(it) != Type::VOID).count())
}

impl<'a> Unit<'a> {
    pub fn new(
        input: Input<'a>,
        names: &'a dyn Names,
        options: &'a Options,
        target: &'a Target,
    ) -> Self {
        let Input { entry, program, cfg, uses, has_registers } = input;
        Self {
            bindings: BindingTable::new(options, names, entry.stage, program.resources.len()),
            checker: checks::Checker::new(options, &entry),
            entry,
            program,
            usage: Usage::default(),
            options,
            facts: Facts::new(target),
            host: None,
            remapped: io::Remapped::default(),
            subgroup_size: None,
            size_hints: Default::default(),
            cfg,
            uses,
            has_registers,
        }
    }

    /// `declared` are the resources of the blob, where it lists them.
    pub fn set_host(&mut self, host: &'a Host<'a>, declared: Option<Vec<HostResource>>) {
        self.host = Some(host);
        self.checker = checks::Checker::for_host(host.checks, &self.entry).or(self.checker.take());
        self.bindings.host = host.resources.map(|remapper| HostBindings {
            remapper,
            tables: host.heap_tables,
            declared,
            placements: Vec::new(),
        });
    }

    pub fn layout(&mut self) -> io::Layout<'_, 'a> {
        let Self { entry, options, facts, remapped, .. } = self;
        io::Layout { entry, options, facts, remapped }
    }

    /// What a host must know of the stage, once the passes have run.
    pub fn stage_summary(&mut self) -> StageSummary {
        let has_patch = self.entry.domain.is_some() || self.entry.mesh.is_some();
        let views = self.host.and_then(|host| host.graphics.views);
        StageSummary {
            input_vertices: self.entry.input_vertices.unwrap_or(0),
            patch_location: has_patch.then(|| self.layout().vertex_rows()),
            uses_multiview: views
                .is_some_and(|it| view_instancing::uses_multiview(&self.entry, it)),
        }
    }

    /// `passes` are the next of [`PASSES`]. With debug assertions, the verifier follows each from
    /// `checks` on.
    pub fn run(&mut self, passes: Passes) -> Result<()> {
        self.facts.trusts_driver = self.options.optimize;
        if !cfg!(debug_assertions) {
            return run_unverified(self, passes);
        }
        let (mut verifier, mut progress) = (Verifier::default(), Progress::default());
        for at in passes {
            run_unverified(self, at..at + 1)?;
            let name = PASSES[at];
            progress.is_lowered |= name == LAST_LOWERING;
            progress.is_structured |= name == "structurize";
            if at + 1 >= INPUT_PASSES.end {
                verifier.verify(&self.program, progress, name)?;
            }
        }
        Ok(())
    }
}
