//! Why a blob could not be translated.

use crate::Feature;

/// The cause of a failed [`parse`](crate::parse) or [`translate`](crate::translate).
///
/// Names that come from the blob are escaped, so a message is safe to print. Where a blob has
/// debug information, the text of an error in its code gives the file and line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The bytes are something other than DXIL or DXBC. The text says what, and what to do.
    #[error("not DXIL: {0}")]
    NotDxil(&'static str),
    /// The container around the bitcode is truncated or inconsistent.
    #[error("damaged container: {0}")]
    Container(String),
    /// The bitcode breaks a rule of LLVM or DXIL.
    #[error("invalid DXIL: {0}")]
    Invalid(String),
    /// The same for a Shader Model 4 or 5 program.
    #[error("invalid DXBC: {0}")]
    InvalidDxbc(String),
    /// The blob has no entry point of this name.
    #[error("no entry point is named {requested:?}; the blob has {available:?}")]
    #[non_exhaustive]
    UnknownEntryPoint {
        /// The name that was asked for.
        requested: String,
        /// The names that the blob offers.
        available: Vec<String>,
    },
    /// The shader calls a function that none of the libraries defines.
    #[error("the shader calls {0:?}, which no library defines")]
    UnresolvedFunction(String),
    /// Valid DXIL that Ferry does not translate.
    #[error("{0} is not supported")]
    Unsupported(String),
    /// The shader needs a Vulkan feature that the target lacks.
    #[error("the shader needs {}, which is not enabled on this device", .0.name())]
    MissingFeature(Feature),
    /// The shader asks for more than the device gives, such as a wave size.
    #[error("{0}")]
    DeviceLimit(String),
    /// A register has no valid Vulkan binding, or an input no valid location.
    #[error("{0}")]
    Binding(String),
    /// A root signature is missing, damaged or contradicts itself.
    #[error("bad root signature: {0}")]
    RootSignature(String),
    /// The options do not fit the shader.
    #[error("bad option: {0}")]
    Options(String),
    /// The shader is larger than one of Ferry's stated limits.
    #[error("the shader exceeds Ferry's limit of {limit} {what}")]
    #[non_exhaustive]
    TooLarge {
        /// What is counted.
        what: &'static str,
        /// The most that Ferry takes.
        limit: usize,
    },
    /// The built-in check refused Ferry's own output.
    #[error("Ferry made invalid SPIR-V ({0}); please report this shader")]
    Internal(String),
}

/// An [`Error`] and its place in the source in one word, so that results come back in registers.
#[derive(Debug)]
pub(crate) struct Fault(Box<(Error, Option<String>)>);

impl Fault {
    pub fn at(mut self, place: Option<String>) -> Self {
        self.0.1 = self.0.1.take().or(place);
        self
    }

    /// For a fault in DXBC, which shares DXIL's checks.
    pub fn in_dxbc(mut self) -> Self {
        if let Error::Invalid(text) = &mut self.0.0 {
            self.0.0 = Error::InvalidDxbc(std::mem::take(text));
        }
        self
    }

    /// The error with its file and line in its text, if it has both a line and a text.
    pub fn located(self) -> Error {
        let (mut error, Some(place)) = *self.0 else { return self.0.0 };
        match &mut error {
            Error::Unsupported(what) => *what = format!("at {place}, {what}"),
            Error::Invalid(text)
            | Error::DeviceLimit(text)
            | Error::Binding(text)
            | Error::Options(text) => *text = format!("{text} (at {place})"),
            _ => {}
        }
        error
    }
}

impl From<Error> for Fault {
    #[cold]
    fn from(error: Error) -> Self {
        Self(Box::new((error, None)))
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        fault.0.0
    }
}

pub(crate) type Result<T, E = Fault> = std::result::Result<T, E>;

/// An [`Error::Invalid`] from a format string.
macro_rules! invalid {
    ($($message:tt)*) => { $crate::error::cold($crate::Error::Invalid, format_args!($($message)*)) };
}

/// An [`Error::Unsupported`] from a format string.
macro_rules! unsupported {
    ($($what:tt)*) => { $crate::error::cold($crate::Error::Unsupported, format_args!($($what)*)) };
}

/// Returns an [`Error::Invalid`] unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $($message:tt)*) => {{
        let holds: bool = $condition;
        if !holds {
            return Err($crate::error::invalid!($($message)*));
        }
    }};
}

pub(crate) use {ensure, invalid, unsupported};

/// Keeps formatting out of the hot paths.
#[cold]
#[inline(never)]
pub(crate) fn cold(kind: fn(String) -> Error, message: std::fmt::Arguments) -> Fault {
    kind(message.to_string()).into()
}

/// The text of a panic that was caught.
pub fn panic_message(payload: &(dyn std::any::Any + Send)) -> &str {
    let owned = payload.downcast_ref::<String>().map(String::as_str);
    owned.or(payload.downcast_ref::<&str>().copied()).unwrap_or("no message")
}
