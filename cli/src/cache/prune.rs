//! `ferry cache prune` and `ferry cache clear`

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, bail};
use ferry_cache::{Config, DiskCache, FileError, parse_size};
use indicatif::HumanBytes;

use super::given_or_default;
use crate::report::{Usage, count};

#[derive(clap::Args)]
pub struct Prune {
    /// A cache folder [default: the layer's]
    folder: Option<PathBuf>,
    /// The size to get down to, such as 200M [default: FERRY_CACHE_SIZE, or 1G]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    max_size: Option<u64>,
    /// Also remove the entries of other translator versions
    #[arg(long)]
    other_versions: bool,
}

impl Prune {
    pub fn run(&self) -> Result<()> {
        let limit = self.max_size.unwrap_or_else(|| Config::from_env().disk_limit);
        remove_from(self.folder.as_ref(), |disk| disk.prune(limit, self.other_versions))
    }
}

#[derive(clap::Args)]
pub struct Clear {
    /// A cache folder [default: the layer's]
    folder: Option<PathBuf>,
}

impl Clear {
    pub fn run(&self) -> Result<()> {
        remove_from(self.folder.as_ref(), DiskCache::clear)
    }
}

fn remove_from(
    folder: Option<&PathBuf>,
    remove: impl FnOnce(&DiskCache) -> Result<ferry_cache::Usage, FileError>,
) -> Result<()> {
    let folder = given_or_default(folder)?;
    if folder.is_file() {
        bail!(Usage(format!("{} is a file, not a cache folder", folder.display())));
    }
    let removed = remove(&DiskCache::new(&folder))?;
    let (files, bytes) = (count(removed.files, "file"), HumanBytes(removed.bytes));
    Ok(writeln!(io::stdout(), "{}: removed {files}, {bytes}", folder.display())?)
}

fn size(text: &str) -> Result<u64, &'static str> {
    parse_size(text).ok_or("expected a size such as 512M or 2G")
}
