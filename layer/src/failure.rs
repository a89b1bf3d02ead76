//! Failures, and the results that stand for them.

use ash::vk;

use crate::message::Message;
use crate::report::Reporter;

/// Why a pipeline or shader object does not go to the driver.
#[derive(Clone, Debug)]
pub enum Failure {
    /// A shader or a root signature is at fault, and this is the message.
    Invalid(Message),
    /// A shader is not in the cache, and the application does not want to wait for it.
    CompileRequired,
    /// The layer below failed a command of the layer's own.
    Driver(vk::Result),
}

impl Failure {
    /// Tells the application, and gives the result: `on_invalid` if a shader is at fault.
    pub fn report(&self, reporter: &Reporter, on_invalid: vk::Result) -> vk::Result {
        match self {
            Self::Invalid(message) => {
                reporter.error(message.clone());
                on_invalid
            }
            Self::CompileRequired => vk::Result::PIPELINE_COMPILE_REQUIRED,
            Self::Driver(result) => *result,
        }
    }
}

impl From<ferry_cache::Error> for Failure {
    fn from(error: ferry_cache::Error) -> Self {
        Self::Invalid(error.to_string().into())
    }
}

impl From<String> for Failure {
    fn from(message: String) -> Self {
        Self::Invalid(message.into())
    }
}

/// An error outranks `VK_PIPELINE_COMPILE_REQUIRED`, which outranks the rest. `first` wins a tie.
pub fn worse(first: vk::Result, second: vk::Result) -> vk::Result {
    let rank =
        |result: vk::Result| (result.as_raw() < 0, result == vk::Result::PIPELINE_COMPILE_REQUIRED);
    if rank(second) > rank(first) { second } else { first }
}
