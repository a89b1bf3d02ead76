//! The boolean expressions of `REQUIRES`, `UNSUPPORTED` and `XFAIL`.

use anyhow::{Context, Result, bail, ensure};
use regex_lite::Regex;
use std::iter::Peekable;

/// Evaluates names joined by `!`, `&&`, `||` and parentheses. `*` is true.
pub fn holds(condition: &str, has: &dyn Fn(&str) -> bool) -> Result<bool> {
    let token = Regex::new(r"&&|\|\||[-+=.\w]+|\S")?;
    let tokens = token.find_iter(condition).map(|token| token.as_str()).peekable();
    let mut parser = Parser { tokens, has };
    let value = parser.any().with_context(|| format!("in the condition {condition:?}"))?;
    ensure!(parser.tokens.next().is_none(), "the condition {condition:?} has text left over");
    Ok(value)
}

struct Parser<'a, I: Iterator> {
    tokens: Peekable<I>,
    has: &'a dyn Fn(&str) -> bool,
}

impl<'t, I: Iterator<Item = &'t str>> Parser<'_, I> {
    fn any(&mut self) -> Result<bool> {
        let mut value = self.all()?;
        while self.tokens.next_if_eq(&"||").is_some() {
            value |= self.all()?;
        }
        Ok(value)
    }

    fn all(&mut self) -> Result<bool> {
        let mut value = self.one()?;
        while self.tokens.next_if_eq(&"&&").is_some() {
            value &= self.one()?;
        }
        Ok(value)
    }

    fn one(&mut self) -> Result<bool> {
        match self.tokens.next() {
            Some("*") => Ok(true),
            Some("!") => Ok(!self.one()?),
            Some("(") => {
                let value = self.any()?;
                ensure!(self.tokens.next() == Some(")"), "a parenthesis is not closed");
                Ok(value)
            }
            Some(name) if name.starts_with(char::is_alphanumeric) => Ok((self.has)(name)),
            _ => bail!("a name is missing"),
        }
    }
}

#[cfg(test)]
mod tests {
    fn holds(condition: &str) -> Option<bool> {
        super::holds(condition, &|name| name == "Yes-1").ok()
    }

    #[test]
    fn operators_bind_as_in_c() {
        assert_eq!(holds("Yes-1 || No && No"), Some(true));
        assert_eq!(holds("(Yes-1 || No) && No"), Some(false));
        assert_eq!(holds("!No && !!Yes-1"), Some(true));
    }

    #[test]
    fn a_malformed_condition_is_an_error() {
        for condition in ["", "No &&", "(No", "No No"] {
            assert_eq!(holds(condition), None, "{condition}");
        }
    }
}
