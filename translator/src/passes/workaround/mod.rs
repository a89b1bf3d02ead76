//! Workarounds for games that rely on what Direct3D leaves open. A program asks for each by name.
//!
//! Each is one file, which has a `NAME`, a `DESCRIPTION` for the manual, and a `run` that takes the
//! program at Direct3D's level and leaves it there.

use crate::error::Result;
use crate::ir::Program;
use crate::shader::EntryPoint;

struct Pass {
    name: &'static str,
    description: &'static str,
    run: fn(&mut Program, &EntryPoint) -> Result<()>,
}

macro_rules! workarounds {
    ($($file:ident,)*) => {
        const PASSES: &[Pass] =
            &[$(Pass { name: $file::NAME, description: $file::DESCRIPTION, run: $file::run },)*];
    };
}

mod force_non_uniform;
mod robust_arrays;
mod robust_mesh_outputs;

// In the order in which they run.
workarounds! {
    force_non_uniform,
    robust_arrays,
    robust_mesh_outputs,
}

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

pub(super) fn run(program: &mut Program, entry: &EntryPoint, wanted: &Workarounds) -> Result<()> {
    wanted.iter().try_for_each(|it| (PASSES[usize::from(it.0)].run)(program, entry))
}
