//! What the runners share: finding files, working through them, and listing results by cause.

use anyhow::{Context, Result};
use parking_lot::Mutex;
use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};

/// The files under `path` with one of these extensions, sorted. A file stands for itself.
/// Hidden folders and cargo's `target` are left out.
pub fn files_under(path: &Path, extensions: &[&str]) -> Result<Vec<PathBuf>> {
    if path.is_file() {
        return Ok(vec![path.into()]);
    }
    let mut files = Vec::new();
    for entry in path.read_dir().with_context(|| format!("cannot read {}", path.display()))? {
        let entry = entry?;
        let (name, path) = (entry.file_name().to_string_lossy().into_owned(), entry.path());
        if entry.file_type()?.is_dir() {
            if !name.starts_with('.') && name != "target" {
                files.extend(files_under(&path, extensions)?);
            }
        } else if extensions.iter().any(|extension| name.ends_with(&format!(".{extension}"))) {
            files.push(path);
        }
    }
    files.sort();
    Ok(files)
}

/// Maps `items` on `jobs` threads, or one for each core, and keeps their order.
pub fn parallel_map<T: Sync, R: Send>(
    items: &[T],
    jobs: Option<usize>,
    work: impl Fn(&T) -> R + Sync,
) -> Vec<R> {
    let jobs = jobs.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from));
    let queue = Mutex::new(items.iter().enumerate());
    let next = || queue.lock().next();
    let results = Mutex::new(BTreeMap::new());
    std::thread::scope(|scope| {
        for _ in 0..jobs.max(1) {
            scope.spawn(|| {
                while let Some((index, item)) = next() {
                    let result = work(item);
                    results.lock().insert(index, result);
                }
            });
        }
    });
    results.into_inner().into_values().collect()
}

/// `println!`, which does not panic when the reader has left, as `head` does.
#[macro_export]
macro_rules! say {
    ($($text:tt)*) => {{
        use std::io::Write;
        _ = writeln!(std::io::stdout(), $($text)*);
    }};
}

/// Names grouped by cause. It prints the commonest cause first.
#[derive(Default)]
pub struct ByCause {
    /// By the cause without its numbers: the first full cause, and the names.
    groups: BTreeMap<String, (String, Vec<String>)>,
    /// How many names to print for each cause. `None` prints all.
    pub shown: Option<usize>,
}

impl ByCause {
    /// Causes count as one if their first lines differ only in numbers.
    pub fn add(&mut self, cause: &str, name: String) {
        let line = cause.lines().next().unwrap_or_default();
        let words = line.split(|c: char| !c.is_alphanumeric());
        let key = words.filter(|word| !word.starts_with(|c: char| c.is_ascii_digit())).collect();
        self.groups.entry(key).or_insert_with(|| (line.into(), Vec::new())).1.push(name);
    }

    pub fn count(&self) -> usize {
        self.groups.values().map(|(_, names)| names.len()).sum()
    }
}

impl fmt::Display for ByCause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut groups: Vec<_> = self.groups.values().collect();
        groups.sort_by_key(|(_, names)| std::cmp::Reverse(names.len()));
        for (cause, names) in groups {
            writeln!(f, "{:5}  {cause}", names.len())?;
            for name in names.iter().take(self.shown.unwrap_or(usize::MAX)) {
                writeln!(f, "         {name}")?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn causes_that_differ_in_numbers_are_one() {
        let mut causes = ByCause::default();
        causes.add("an i16 is odd", "a".into());
        causes.add("ID %12 is undefined\nmore", "b".into());
        causes.add("ID %7 is undefined", "c".into());
        let printed = causes.to_string();
        let words: Vec<_> = printed.split_whitespace().collect();
        assert_eq!(words.join(" "), "2 ID %12 is undefined b c 1 an i16 is odd a");
    }
}
