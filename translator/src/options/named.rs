//! Options by name: the one form in which every interface takes an option of a simple type.

use super::Options;
use crate::Slot;

/// The name, the meaning and the text form of one field of [`Options`].
pub struct NamedOption<O = Options> {
    pub(super) name: &'static str,
    pub(super) description: &'static str,
    pub(super) syntax: fn() -> String,
    pub(super) is_default: fn(&O) -> bool,
    pub(super) print: fn(&O) -> String,
    pub(super) parse: fn(&mut O, &str) -> Option<()>,
}

/// A name that Ferry does not know, or a value that does not fit its option.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct OptionError(String);

impl OptionError {
    pub(crate) fn unknown<'a>(
        kind: &str,
        name: &str,
        known: impl Iterator<Item = &'a str>,
    ) -> Self {
        let known = known.collect::<Vec<_>>().join(", ");
        Self(format!("there is no {kind} {name:?}; this version of Ferry has: {known}"))
    }
}

impl<O> NamedOption<O> {
    /// Lower-case words joined by hyphens, such as `flip-y`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What it does, in a line of Markdown.
    pub fn description(&self) -> &'static str {
        self.description.trim_ascii()
    }

    /// How its values are written, such as `true|false` or `N|none`.
    pub fn syntax(&self) -> String {
        (self.syntax)()
    }

    /// Whether its values are `true` and `false`.
    pub fn is_switch(&self) -> bool {
        self.syntax() == bool::syntax()
    }

    /// Its value in `options`, as [`set`](Self::set) takes it.
    pub fn get(&self, options: &O) -> String {
        (self.print)(options)
    }

    /// Reads a value into `options`.
    pub fn set(&self, options: &mut O, value: &str) -> Result<(), OptionError> {
        (self.parse)(options, value).ok_or_else(|| {
            OptionError(format!("the option {} takes {}, not {value:?}", self.name, self.syntax()))
        })
    }

    pub(super) fn find<'a>(all: &'a [Self], name: &str) -> Result<&'a Self, OptionError> {
        let found = all.iter().find(|option| option.name == name);
        found.ok_or_else(|| OptionError::unknown("option", name, all.iter().map(Self::name)))
    }
}

impl<O> std::fmt::Debug for NamedOption<O> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name)
    }
}

/// The type of a named option. What `print` gives is stored, so it stays as it was released.
pub(super) trait Value: Sized + PartialEq {
    fn syntax() -> String;
    fn parse(text: &str) -> Option<Self>;
    fn print(&self) -> String;
}

impl Value for bool {
    fn syntax() -> String {
        "true|false".into()
    }

    fn parse(text: &str) -> Option<Self> {
        text.parse().ok()
    }

    fn print(&self) -> String {
        self.to_string()
    }
}

impl Value for u32 {
    fn syntax() -> String {
        "N".into()
    }

    fn parse(text: &str) -> Option<Self> {
        text.parse().ok()
    }

    fn print(&self) -> String {
        self.to_string()
    }
}

impl Value for Slot {
    fn syntax() -> String {
        "SET:BINDING".into()
    }

    fn parse(text: &str) -> Option<Self> {
        let (set, binding) = text.split_once(':')?;
        Some(Self { set: u32::parse(set)?, binding: u32::parse(binding)? })
    }

    fn print(&self) -> String {
        format!("{}:{}", self.set, self.binding)
    }
}

impl<T: Value> Value for Option<T> {
    fn syntax() -> String {
        T::syntax() + "|none"
    }

    fn parse(text: &str) -> Option<Self> {
        if text == "none" { Some(None) } else { T::parse(text).map(Some) }
    }

    fn print(&self) -> String {
        self.as_ref().map_or("none".into(), T::print)
    }
}

impl<T: Value> Value for Vec<T> {
    fn syntax() -> String {
        T::syntax() + ",..."
    }

    fn parse(text: &str) -> Option<Self> {
        text.split_terminator(',').map(T::parse).collect()
    }

    fn print(&self) -> String {
        self.iter().map(T::print).collect::<Vec<_>>().join(",")
    }
}

/// Declares an enum that can be the type of a named option, with the text of each variant.
macro_rules! choice {
    (
        $(#[$about:meta])*
        pub enum $name:ident { $($(#[$doc:meta])* $text:literal $variant:ident,)* }
    ) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$doc])* $variant,)*
        }

        impl $crate::options::named::Value for $name {
            fn syntax() -> String {
                [$($text),*].join("|")
            }

            fn parse(text: &str) -> Option<Self> {
                match text {
                    $($text => Some(Self::$variant),)*
                    _ => None,
                }
            }

            fn print(&self) -> String {
                String::from(match self { $(Self::$variant => $text,)* })
            }
        }
    };
}

/// Declares a struct of options with its defaults, and lists the named ones in its `NAMED`.
macro_rules! options {
    (
        $(#[$about:meta])*
        $visibility:vis struct $options:ident {
            $($(#[$doc:meta])* $field:ident: $type:ty = $default:expr,)*
        }
        named {$(
            $(#[doc = $text:literal])+
            $name:literal $option:ident: $value:ty = $initial:expr,
        )*}
    ) => {
        $(#[$about])*
        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        $visibility struct $options {
            $($(#[$doc])* pub $field: $type,)*
            $($(#[doc = $text])+ pub $option: $value,)*
        }

        impl Default for $options {
            fn default() -> Self {
                Self { $($field: $default,)* $($option: $initial,)* }
            }
        }

        impl $options {
            const NAMED: &[$crate::NamedOption<Self>] = &[$($crate::NamedOption {
                name: $name,
                description: concat!($($text),+),
                syntax: <$value as $crate::options::named::Value>::syntax,
                is_default: |options| options.$option == { let it: $value = $initial; it },
                print: |options| $crate::options::named::Value::print(&options.$option),
                parse: |options, text| {
                    $crate::options::named::Value::parse(text).map(|it| options.$option = it)
                },
            },)*];
        }
    };
}
