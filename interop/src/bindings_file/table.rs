//! Typed values from TOML, and mistakes that know their place in the text.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

pub type Value<'a> = Spanned<DeValue<'a>>;
pub type Result<T> = std::result::Result<T, Mistake>;

pub struct Mistake {
    /// In bytes from the start of the text.
    pub offset: usize,
    pub cause: String,
}

impl Mistake {
    pub fn at<T>(place: &Spanned<T>, cause: impl Into<String>) -> Self {
        Self { offset: place.span().start, cause: cause.into() }
    }
}

/// A table that has only known keys.
pub struct Table<'a>(&'a DeTable<'a>);

impl<'a> Table<'a> {
    /// `name` is what the file's author calls it.
    pub fn new(value: &'a Value<'a>, name: &str, keys: &[&str]) -> Result<Self> {
        let table = value.get_ref().as_table();
        let table = table.ok_or_else(|| Mistake::at(value, format!("{name} must be a table")))?;
        let unknown = table.keys().filter(|key| !keys.contains(&key.get_ref().as_ref()));
        match unknown.min_by_key(|key| key.span().start) {
            Some(key) => Err(Mistake::at(
                key,
                format!("{name} has no key `{}`; its keys are {}", key.get_ref(), keys.join(", ")),
            )),
            None => Ok(Self(table)),
        }
    }

    pub fn value(&self, key: &str) -> Option<&'a Value<'a>> {
        self.0.get(key)
    }

    /// `None` if the key is absent. It is a mistake if `read` does not take its value.
    pub fn get<T>(
        &self,
        key: &str,
        expected: &str,
        read: impl FnOnce(&'a DeValue<'a>) -> Option<T>,
    ) -> Result<Option<T>> {
        let Some(value) = self.value(key) else { return Ok(None) };
        let mistake = || Mistake::at(value, format!("`{key}` must be {expected}"));
        read(value.get_ref()).map(Some).ok_or_else(mistake)
    }

    pub fn offset(&self, key: &str) -> Result<Option<u32>> {
        let aligned = |it| number(it).filter(|offset| offset % 4 == 0);
        self.get(key, "an offset in bytes, and a multiple of 4", aligned)
    }

    pub fn number(&self, key: &str) -> Result<Option<u32>> {
        self.get(key, "a whole number from 0 to 4294967295, without quotes", number)
    }
}

pub fn number(value: &DeValue) -> Option<u32> {
    let integer = value.as_integer()?;
    u32::from_str_radix(integer.as_str(), integer.radix()).ok()
}
