//! The part of LLVM's FileCheck that shader tests use.

use anyhow::{Context, Result, bail, ensure};
use regex_lite::Regex;

/// Matches `lines` in order against `printed`, and counts them. A line is what follows the prefix,
/// such as `-NEXT`, and its pattern.
pub fn check<'a>(lines: impl Iterator<Item = (&'a str, &'a str)>, printed: &str) -> Result<usize> {
    let mut rest = printed;
    let mut forbidden = Vec::new();
    let mut count = 0;
    for (kind, pattern) in lines {
        count += 1;
        let line_breaks = match kind {
            "-NOT" => {
                forbidden.push(pattern);
                continue;
            }
            "" | "-LABEL" => None,
            "-SAME" => Some(0),
            "-NEXT" => Some(1),
            _ => bail!("CHECK{kind} is not supported"),
        };
        let missing = || format!("\n{pattern:?} is not in its place in:\n{rest:.1000}");
        let found = regex(pattern)?.find(rest).with_context(missing)?;
        let skipped = &rest[..found.start()];
        ensure!(line_breaks.is_none_or(|count| count == skipped.matches('\n').count()), missing());
        ensure_absent(&std::mem::take(&mut forbidden), skipped)?;
        rest = &rest[found.end()..];
    }
    ensure_absent(&forbidden, rest)?;
    Ok(count)
}

fn ensure_absent(patterns: &[&str], text: &str) -> Result<()> {
    for pattern in patterns {
        ensure!(!regex(pattern)?.is_match(text), "\n{pattern:?} is in:\n{text:.1000}");
    }
    Ok(())
}

/// Text is literal, except that any run of blanks matches any other, and `{{...}}` is a regex.
fn regex(pattern: &str) -> Result<Regex> {
    let blanks = Regex::new(r"[ \t]+")?;
    let pieces = pattern.split("{{").flat_map(|piece| piece.splitn(2, "}}")).enumerate();
    let source = pieces.map(|(index, piece)| match index % 2 {
        0 => blanks.replace_all(&regex_lite::escape(piece), " +").into_owned(),
        _ => format!("(?:{piece})"),
    });
    Ok(Regex::new(&source.collect::<String>())?)
}

#[cfg(test)]
mod tests {
    fn passes(lines: &[(&str, &str)]) -> bool {
        super::check(lines.iter().copied(), "Name:   A\nData: [ 1, 2.5 ]\nName: B\n").is_ok()
    }

    #[test]
    fn patterns_match_in_order() {
        assert!(passes(&[("", "Name: A"), ("-NEXT", "[ 1,"), ("-SAME", "{{2\\.[0-9]}} ]")]));
        assert!(!passes(&[("", "Name: B"), ("", "Name: A")]));
        assert!(!passes(&[("", "Name: A"), ("-NEXT", "Name: B")]));
    }

    #[test]
    fn a_forbidden_pattern_counts_between_its_neighbours() {
        assert!(!passes(&[("", "Name: A"), ("-NOT", "2.5"), ("", "Name: B")]));
        assert!(passes(&[("", "Name: B"), ("-NOT", "2.5")]));
    }
}
