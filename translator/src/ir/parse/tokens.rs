//! The words, strings and punctuation of one line.

use std::fmt::Debug;
use std::str::FromStr;

use crate::error::Result;
use crate::ir::header::Text;

#[derive(Clone, Copy)]
pub(in crate::ir) struct Tokens<'a> {
    line: &'a str,
    /// It starts with no space.
    rest: &'a str,
}

impl<'a> Tokens<'a> {
    pub fn new(line: &'a str) -> Self {
        Self { line, rest: line.trim_start() }
    }

    pub fn fail(&self, expected: &str) -> ! {
        let column = self.line.len() - self.rest.len();
        panic!("the IR does not parse: expected {expected}\n{}\n{:column$}^", self.line, "")
    }

    /// Nothing but a comment is left.
    pub fn is_empty(&self) -> bool {
        self.rest.is_empty() || self.sees(";")
    }

    pub fn finish(&self) {
        if !self.is_empty() {
            self.fail("the end of the line");
        }
    }

    pub fn sees(&self, prefix: &str) -> bool {
        self.rest.starts_with(prefix)
    }

    pub fn eat(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).map(|rest| self.rest = rest.trim_start()).is_some()
    }

    pub fn expect(&mut self, prefix: &str) {
        if !self.eat(prefix) {
            self.fail(&format!("`{prefix}`"));
        }
    }

    pub fn peek(&self) -> &'a str {
        let is_letter = |it: char| it.is_ascii_alphanumeric() || "_.-%@^#".contains(it);
        &self.rest[..self.rest.find(|it| !is_letter(it)).unwrap_or(self.rest.len())]
    }

    pub fn word(&mut self) -> &'a str {
        let word = self.peek();
        self.eat(word);
        word
    }

    pub fn eat_word(&mut self, word: &str) -> bool {
        self.peek() == word && self.eat(word)
    }

    pub fn expect_word(&mut self, word: &str) {
        if !self.eat_word(word) {
            self.fail(&format!("`{word}`"));
        }
    }

    /// Takes the next word, if `read` makes something of it.
    pub fn take<T>(&mut self, read: impl FnOnce(&'a str) -> Option<T>) -> Option<T> {
        read(self.peek()).inspect(|_| _ = self.word())
    }

    pub fn parsed<T: FromStr>(&mut self) -> T {
        self.take(|word| word.parse().ok()).unwrap_or_else(|| self.fail(std::any::type_name::<T>()))
    }

    /// The number in a word such as `r2`.
    pub fn id(&mut self, letter: char) -> Option<u16> {
        self.take(|word| word.strip_prefix(letter)?.parse().ok())
    }

    /// The choice that `Debug` writes as what comes next.
    pub fn one_of<T: Debug>(&mut self, choices: impl IntoIterator<Item = T>) -> T {
        let length = self.peek().len();
        let found = choices.into_iter().find(|choice| {
            let text = format!("{choice:?}");
            text.len() >= length && self.eat(&text)
        });
        found.unwrap_or_else(|| self.fail(std::any::type_name::<T>()))
    }

    pub fn numbered<T: Debug>(&mut self, decode: fn(u32) -> Result<T>) -> T {
        self.one_of((0..64).filter_map(|number| decode(number).ok()))
    }

    /// With Rust's escapes.
    pub fn string(&mut self) -> String {
        let Some(rest) = self.rest.strip_prefix('"') else { self.fail("a string") };
        let (mut letters, mut text) = (rest.chars(), String::new());
        loop {
            let letter = match letters.next() {
                Some('"') => break,
                Some('\\') => match letters.next() {
                    Some('n') => Some('\n'),
                    Some('r') => Some('\r'),
                    Some('t') => Some('\t'),
                    Some('0') => Some('\0'),
                    Some('u') => {
                        let digits = letters.by_ref().skip(1).take_while(|&it| it != '}');
                        let code = u32::from_str_radix(&digits.collect::<String>(), 16);
                        code.ok().and_then(char::from_u32)
                    }
                    other => other,
                },
                other => other,
            };
            text.push(letter.unwrap_or_else(|| self.fail("a whole string")));
        }
        self.rest = letters.as_str().trim_start();
        text
    }

    /// Items with commas between them.
    pub fn list<T>(
        &mut self,
        open: &str,
        close: &str,
        mut item: impl FnMut(&mut Self) -> T,
    ) -> Vec<T> {
        let mut items = Vec::new();
        self.expect(open);
        while !self.eat(close) {
            if !items.is_empty() {
                self.expect(",");
            }
            items.push(item(self));
        }
        items
    }

    /// `name=value`, or only `name` for true.
    pub fn field<T: Text>(&mut self, name: &str, default: Option<T>) -> T {
        if !self.eat_word(name) {
            return default.unwrap_or_else(|| self.fail(&format!("`{name}`")));
        }
        let has_value = self.eat("=");
        self.value_or_true(has_value)
    }

    pub fn value_or_true<T: Text>(&mut self, has_value: bool) -> T {
        if has_value { T::read(self) } else { T::read(&mut Tokens::new("true")) }
    }
}
