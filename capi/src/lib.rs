//! libferry. `include/ferry.h` is its contract, and says what each function asks of its caller.

#[macro_use]
mod header;

mod arguments;
mod bindings;
mod blob;
mod cache;
mod failure;
#[cfg(test)]
mod layouts;
mod numbers;
mod owned;
mod platform;
mod reflection;
mod report;
mod request;
mod root_signature;
mod target;
mod types;

#[unsafe(no_mangle)]
extern "C" fn ferry_api_version() -> u32 {
    types::API_VERSION
}
