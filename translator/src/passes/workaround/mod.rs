//! Workarounds for games that rely on what Direct3D leaves open. A program asks for each by name.
//!
//! A file holds one pass, and a [`Definition`] for each name under which it is offered.

mod aggressive_non_uniform;
mod concurrent_groups;
mod control_hints;
mod finite_rsqrt;
pub(super) mod flush_nan;
mod force_non_uniform;
mod fuse_precise_mad;
mod gradient_to_bias;
mod groupshared_barriers;
mod ignore_shading_rate;
mod maximal_reconvergence;
mod propagate_precise;
mod robust_arrays;
mod robust_heaps;
pub(super) mod robust_mesh_outputs;
mod robust_quad_reads;
pub(super) mod robust_root_cbvs;
mod skip_small_cube_mips;
pub(super) mod uav_barriers;
pub(super) mod wave_size;
mod zero_undefined_phis;

use super::pipeline::Unit;
use crate::error::Result;

/// Where in the pipeline a workaround runs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Phase {
    /// First of all, from Direct3D's level to Direct3D's level.
    Source,
    /// The same, once each resource has its row in the binding table.
    Bound,
    /// On structured code at SPIR-V's level, which has its execution modes.
    Final,
}

struct Definition {
    name: &'static str,
    /// Its row in the manual.
    description: &'static str,
    phase: Phase,
    run: fn(&mut Unit) -> Result<()>,
}

/// Those of one phase run in this order.
const PASSES: &[Definition] = &[
    force_non_uniform::WORKAROUND,
    aggressive_non_uniform::WORKAROUND,
    robust_arrays::PRIVATE,
    robust_arrays::LOCAL,
    robust_arrays::STATIC,
    robust_arrays::GROUPSHARED,
    robust_heaps::WORKAROUND,
    robust_mesh_outputs::WORKAROUND,
    robust_root_cbvs::WORKAROUND,
    robust_quad_reads::WORKAROUND,
    zero_undefined_phis::WORKAROUND,
    groupshared_barriers::WORKAROUND,
    uav_barriers::EXTEND,
    uav_barriers::FORCE,
    wave_size::ONE,
    wave_size::CLAMP,
    finite_rsqrt::WORKAROUND,
    propagate_precise::WORKAROUND,
    flush_nan::WORKAROUND,
    fuse_precise_mad::WORKAROUND,
    gradient_to_bias::EQUAL_SCALES,
    gradient_to_bias::ANY_SCALES,
    skip_small_cube_mips::WORKAROUND,
    ignore_shading_rate::WORKAROUND,
    maximal_reconvergence::WORKAROUND,
    control_hints::UNROLL,
    control_hints::LOOP,
    control_hints::FLATTEN,
    control_hints::BRANCH,
    concurrent_groups::WORKAROUND,
];

/// A named change to translation, for shaders that rely on what Direct3D leaves undefined.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Workaround(u8);

impl Workaround {
    /// Every workaround that this version knows.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..PASSES.len() as u8).map(Self)
    }

    /// The one of this name, such as `robust-arrays`.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::all().find(|workaround| workaround.name() == name)
    }

    /// Its name everywhere: in flags, variables, the extension and stored requests.
    pub fn name(self) -> &'static str {
        PASSES[usize::from(self.0)].name
    }

    /// What it changes.
    pub fn description(self) -> &'static str {
        PASSES[usize::from(self.0)].description
    }
}

impl std::fmt::Debug for Workaround {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name())
    }
}

/// A set of [`Workaround`]s.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Workarounds(std::collections::BTreeSet<Workaround>);

impl Workarounds {
    /// Adds a workaround.
    pub fn insert(&mut self, workaround: Workaround) {
        self.0.insert(workaround);
    }

    /// Whether the set holds a workaround.
    pub fn contains(&self, workaround: Workaround) -> bool {
        self.0.contains(&workaround)
    }

    /// The workarounds of the set, in the order of [`Workaround::all`].
    pub fn iter(&self) -> impl Iterator<Item = Workaround> {
        self.0.iter().copied()
    }
}

impl FromIterator<Workaround> for Workarounds {
    fn from_iter<I: IntoIterator<Item = Workaround>>(workarounds: I) -> Self {
        Self(workarounds.into_iter().collect())
    }
}

pub(super) fn run(unit: &mut Unit, phase: Phase) -> Result<()> {
    let wanted = unit.options.workarounds.iter().map(|it| &PASSES[usize::from(it.0)]);
    wanted.filter(|it| it.phase == phase).try_for_each(|it| (it.run)(unit))
}

#[cfg(test)]
impl Definition {
    /// A test of these passes, with this workaround on.
    fn test(&self, passes: &'static str) -> super::testing::PassTest<'static> {
        let workaround = Workaround::from_name(self.name).unwrap();
        super::testing::PassTest::new(passes).options(|it| it.workarounds.insert(workaround))
    }
}
