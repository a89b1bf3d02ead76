//! Failures, and the results that stand for them.

use ash::vk;

use crate::device::Device;
use crate::report::Reporter;

/// Why a pipeline or shader object does not go to the driver.
#[derive(Clone, Debug)]
pub enum Refusal {
    /// A shader or a root signature is at fault, and this is the message.
    Fault(String),
    /// A shader is not in the cache, and the application does not want to wait for it.
    CompileRequired,
    /// The layer below failed a command of the layer's own.
    Driver(vk::Result),
}

impl Refusal {
    /// Tells the application, and gives the result: `on_fault` if a shader is at fault.
    pub fn report(&self, device: &Device, on_fault: vk::Result) -> vk::Result {
        self.report_to(&device.reporter, on_fault)
    }

    pub fn report_to(&self, reporter: &Reporter, on_fault: vk::Result) -> vk::Result {
        match self {
            Self::Fault(message) => {
                reporter.error(message);
                on_fault
            }
            Self::CompileRequired => vk::Result::PIPELINE_COMPILE_REQUIRED,
            Self::Driver(result) => *result,
        }
    }
}

impl From<ferry_cache::Error> for Refusal {
    fn from(error: ferry_cache::Error) -> Self {
        Self::Fault(error.to_string())
    }
}

impl From<String> for Refusal {
    fn from(message: String) -> Self {
        Self::Fault(message)
    }
}

/// An error outranks `VK_PIPELINE_COMPILE_REQUIRED`, which outranks the rest. `first` wins a tie.
pub fn worse(first: vk::Result, second: vk::Result) -> vk::Result {
    let rank =
        |result: vk::Result| (result.as_raw() < 0, result == vk::Result::PIPELINE_COMPILE_REQUIRED);
    if rank(second) > rank(first) { second } else { first }
}
