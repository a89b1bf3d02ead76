//! Khronos' SPIR-V validator, loaded at run time.

use std::ffi::{CStr, CString, OsStr, c_char, c_int, c_void};
use std::mem::{self, MaybeUninit};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::{env, ptr};

use ferry_translator::{Feature, Features};

const LIBRARY: &str = "libSPIRV-Tools-shared.so";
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
    /// is recent enough: beside this program or layer, in `../lib` or `../lib/ferry` from there, or
    /// on the system.
    pub fn load() -> Result<Self, NoValidator> {
        Self::load_as_if_in(own_folder().as_deref())
    }

    /// Does what [`load`](Self::load) would do for a program or layer in `folder`.
    pub fn load_as_if_in(folder: Option<&Path>) -> Result<Self, NoValidator> {
        if let Some(path) = env::var_os("FERRY_VALIDATOR").filter(|path| !path.is_empty()) {
            return Self::load_from(Path::new(&path));
        }
        let folders = folder
            .into_iter()
            .flat_map(|own| ["", "../lib", "../lib/ferry"].map(|it| own.join(it)));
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
        let library = Library::open(path)?;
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

struct Library(Handle);

impl Library {
    fn open(path: &Path) -> Result<Self, NoValidator> {
        let path = CString::new(path.as_os_str().as_bytes())
            .map_err(|error| NoValidator(error.to_string()))?;
        // SAFETY: the path is a C string, and loading SPIRV-Tools asks nothing of the caller.
        let handle = unsafe { libc::dlopen(path.as_ptr(), libc::RTLD_NOW | libc::RTLD_LOCAL) };
        if handle.is_null() { Err(loader_error()) } else { Ok(Self(handle)) }
    }

    /// # Safety
    /// `F` is the function pointer type of `name`.
    unsafe fn function<F>(&self, name: &CStr) -> Result<F, NoValidator> {
        // SAFETY: the library is never closed, and the caller vouches for the type.
        unsafe {
            let address = libc::dlsym(self.0, name.as_ptr());
            if address.is_null() { Err(loader_error()) } else { Ok(mem::transmute_copy(&address)) }
        }
    }
}

fn loader_error() -> NoValidator {
    // SAFETY: `dlerror` gives null, or a string that lives until this thread's next call.
    NoValidator(unsafe { text(libc::dlerror()) })
}

/// # Safety
/// `string` is null or a C string.
unsafe fn text(string: *const c_char) -> String {
    // SAFETY: the caller vouches for the string.
    let string = (!string.is_null()).then(|| unsafe { CStr::from_ptr(string) });
    string.unwrap_or_default().to_string_lossy().into_owned()
}

/// The folder of the shared library or program that holds this code.
fn own_folder() -> Option<PathBuf> {
    let file_at = |address: *const c_void| {
        let mut info = MaybeUninit::uninit();
        // SAFETY: `dladdr` takes any address, and fills `info` when it succeeds.
        unsafe { (libc::dladdr(address, info.as_mut_ptr()) != 0).then(|| info.assume_init()) }
    };
    let own = file_at(own_folder as *const c_void)?;
    // SAFETY: `getauxval` has no preconditions.
    let program = file_at(unsafe { libc::getauxval(libc::AT_PHDR) } as *const c_void)?;
    let file = if own.dli_fbase == program.dli_fbase {
        // For the program, `dladdr` only repeats `argv[0]`.
        env::current_exe().ok()?
    } else {
        // SAFETY: the name is a C string that lives as long as this code is loaded.
        OsStr::from_bytes(unsafe { CStr::from_ptr(own.dli_fname) }.to_bytes()).into()
    };
    Some(file.parent()?.to_owned())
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
