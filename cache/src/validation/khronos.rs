//! Khronos' SPIR-V validator, loaded at run time.

use std::ffi::{CStr, c_char, c_int, c_void};
use std::mem::ManuallyDrop;
use std::path::Path;
use std::{env, ptr};

use ferry_translator::{Feature, Features};

use crate::platform::{self, VALIDATOR as LIBRARY};

/// Older versions refuse good modules.
const OLDEST_VERSION: (u32, u32) = (2026, 4);
const SPV_ENV_VULKAN_1_3: c_int = 25;

type Handle = *mut c_void;

/// `spv_const_binary_t`
#[repr(C)]
struct Binary {
    code: *const u32,
    word_count: usize,
}

/// `spv_diagnostic_t`
#[repr(C)]
struct Diagnostic {
    position: [usize; 3],
    error: *const c_char,
    is_text_source: bool,
}

/// Khronos' validator, from `libSPIRV-Tools-shared.so`. Once loaded, the library stays loaded.
#[derive(Clone, Debug)]
pub struct Validator {
    create_context: unsafe extern "C" fn(c_int) -> Handle,
    destroy_context: unsafe extern "C" fn(Handle),
    create_options: unsafe extern "C" fn() -> Handle,
    destroy_options: unsafe extern "C" fn(Handle),
    set_scalar_block_layout: unsafe extern "C" fn(Handle, bool),
    set_allow_offset_operand: unsafe extern "C" fn(Handle, bool),
    validate: unsafe extern "C" fn(Handle, Handle, &Binary, &mut *mut Diagnostic) -> c_int,
    destroy_diagnostic: unsafe extern "C" fn(*mut Diagnostic),
}

/// Why Khronos' validator cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("Khronos' validator is not available ({0})")]
pub struct NoValidator(String);

impl Validator {
    /// Loads the library that `FERRY_VALIDATOR` names. Without that variable, takes the first that
    /// is recent enough: beside this program or layer; on Linux in `../lib` or `../lib/ferry` from
    /// there, and on Windows in the Vulkan SDK; or on the system.
    pub fn load() -> Result<Self, NoValidator> {
        Self::load_as_if_in(platform::own_file().as_deref().and_then(Path::parent))
    }

    /// Does what [`load`](Self::load) would do for a program or layer in `folder`.
    pub fn load_as_if_in(folder: Option<&Path>) -> Result<Self, NoValidator> {
        if let Some(path) = env::var_os("FERRY_VALIDATOR").filter(|path| !path.is_empty()) {
            return Self::load_from(Path::new(&path));
        }
        let folders = platform::validator_folders(folder).into_iter();
        let beside = folders.map(|folder| folder.join(LIBRARY)).filter(|path| path.exists());
        let mut faults = Vec::new();
        for path in beside.chain([LIBRARY.into()]) {
            match Self::load_from(&path) {
                Ok(validator) => return Ok(validator),
                Err(NoValidator(fault)) => faults.push(fault),
            }
        }
        Err(NoValidator(faults.join("; ")))
    }

    /// Loads the library at `path`, unless it is older than SPIRV-Tools 2026.4.
    pub fn load_from(path: &Path) -> Result<Self, NoValidator> {
        let library =
            Library(ManuallyDrop::new(platform::open_library(path).map_err(NoValidator)?));
        // SAFETY: the type is that of `libspirv.h`, and the result is a static string.
        let version = unsafe {
            let version: unsafe extern "C" fn() -> *const c_char =
                library.function(c"spvSoftwareVersionString")?;
            text(version())
        };
        if parse_version(&version).is_none_or(|version| version < OLDEST_VERSION) {
            let (path, (year, release)) = (path.display(), OLDEST_VERSION);
            return Err(NoValidator(format!("{path} is {version}, older than {year}.{release}")));
        }
        // SAFETY: each field has the type that `libspirv.h` gives its function.
        unsafe {
            Ok(Self {
                create_context: library.function(c"spvContextCreate")?,
                destroy_context: library.function(c"spvContextDestroy")?,
                create_options: library.function(c"spvValidatorOptionsCreate")?,
                destroy_options: library.function(c"spvValidatorOptionsDestroy")?,
                set_scalar_block_layout: library
                    .function(c"spvValidatorOptionsSetScalarBlockLayout")?,
                set_allow_offset_operand: library
                    .function(c"spvValidatorOptionsSetAllowOffsetTextureOperand")?,
                validate: library.function(c"spvValidateWithOptions")?,
                destroy_diagnostic: library.function(c"spvDiagnosticDestroy")?,
            })
        }
    }

    /// Checks a module for Vulkan 1.3 with scalar block layout, and returns the first fault.
    ///
    /// `features` are those of its translation: `maintenance8` allows variable texture offsets.
    pub fn validate(&self, words: &[u32], features: Features) -> Result<(), String> {
        let binary = Binary { code: words.as_ptr(), word_count: words.len() };
        let mut diagnostic = ptr::null_mut();
        // SAFETY: context, options and diagnostic belong to this call, and each is destroyed after
        // its last use. Destroying a null diagnostic does nothing.
        unsafe {
            let context = (self.create_context)(SPV_ENV_VULKAN_1_3);
            let options = (self.create_options)();
            (self.set_scalar_block_layout)(options, true);
            (self.set_allow_offset_operand)(options, features.contains(Feature::Maintenance8));
            let status = (self.validate)(context, options, &binary, &mut diagnostic);
            let message = diagnostic.as_ref().map(|diagnostic| text(diagnostic.error));
            (self.destroy_diagnostic)(diagnostic);
            (self.destroy_options)(options);
            (self.destroy_context)(context);
            if status == 0 { Ok(()) } else { Err(one_line(&message.unwrap_or_default())) }
        }
    }
}

struct Library(ManuallyDrop<libloading::Library>);

impl Library {
    /// # Safety
    /// `F` is the function pointer type of `name`.
    unsafe fn function<F: Copy>(&self, name: &CStr) -> Result<F, NoValidator> {
        // SAFETY: the library is never closed, and the caller vouches for the type.
        let symbol = unsafe { self.0.get::<F>(name.to_bytes_with_nul()) };
        symbol.map(|symbol| *symbol).map_err(|why| NoValidator(format!("{name:?}: {why}")))
    }
}

/// # Safety
/// `string` is null or a C string.
unsafe fn text(string: *const c_char) -> String {
    // SAFETY: the caller vouches for the string.
    let string = (!string.is_null()).then(|| unsafe { CStr::from_ptr(string) });
    string.unwrap_or_default().to_string_lossy().into_owned()
}

/// Reads `v2026.4`, `2026.4` or `v2026.4-dev`.
fn parse_version(version: &str) -> Option<(u32, u32)> {
    let mut numbers = version.trim_start_matches('v').split(|c: char| !c.is_ascii_digit());
    Some((numbers.next()?.parse().ok()?, numbers.next()?.parse().ok()?))
}

/// A message quotes an instruction on a line of its own, with names that came from the blob.
fn one_line(message: &str) -> String {
    let words = message.split(|c: char| c.is_whitespace() || c.is_control());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

#[test]
fn versions_are_compared_as_numbers() {
    assert!(parse_version("v2023.1").unwrap() < OLDEST_VERSION);
    assert!(parse_version("2026.10").unwrap() > OLDEST_VERSION);
    assert_eq!(parse_version("v2026.4-dev"), Some((2026, 4)));
    assert_eq!(parse_version("unknown"), None);
}
