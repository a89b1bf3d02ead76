//! Windows.

use std::ffi::OsString;
use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind};
use std::os::windows::ffi::OsStringExt;
use std::os::windows::fs::{FileExt as _, OpenOptionsExt};
use std::path::{self, Path, PathBuf};
use std::{env, ptr};

use libloading::os::windows::{
    LOAD_LIBRARY_SEARCH_DEFAULT_DIRS, LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR, Library,
};
use windows_sys::Win32::Foundation::{
    ERROR_NO_SYSTEM_RESOURCES, ERROR_NOT_ENOUGH_MEMORY, ERROR_TOO_MANY_OPEN_FILES,
};
use windows_sys::Win32::System::LibraryLoader::{GetModuleFileNameW, GetModuleHandleExW};

pub const VALIDATOR: &str = "SPIRV-Tools-shared.dll";
pub const HOME: &str = "LOCALAPPDATA";

const FILE_FLAG_OPEN_REPARSE_POINT: u32 = 0x20_0000;
const FILE_READ_ATTRIBUTES: u32 = 0x80;
const FILE_WRITE_ATTRIBUTES: u32 = 0x100;
const ERROR_SHARING_VIOLATION: i32 = 32;
const FROM_ADDRESS_WITHOUT_A_REFERENCE: u32 = 0x4 | 0x2;
const MAX_PATH_UNITS: u32 = 32768;

#[link(name = "ntdll")]
unsafe extern "system" {
    safe fn RtlDllShutdownInProgress() -> u8;
}

pub fn folder_of_caches(variable: impl Fn(&str) -> Option<PathBuf>) -> Option<PathBuf> {
    variable(HOME)
}

/// Where to look for the validator, given the folder of this code.
pub fn validator_folders(own: Option<&Path>) -> Vec<PathBuf> {
    let sdk = env::var_os("VULKAN_SDK").map(|sdk| Path::new(&sdk).join("Bin"));
    own.map(Path::to_owned).into_iter().chain(sdk.filter(|it| it.is_absolute())).collect()
}

/// Changes when the process loses its other threads: an exit ends them wherever they are, and only
/// then destroys the globals of DLLs, which may hold a device or a cache.
pub fn generation() -> u32 {
    RtlDllShutdownInProgress().into()
}

/// It inherits the access list of its parent, which in the user's profile is private.
pub fn create_private_folder(path: &Path) -> io::Result<()> {
    fs::create_dir_all(path)
}

pub fn create_new(path: &Path, _mode: u32) -> io::Result<File> {
    File::create_new(path)
}

pub fn open_without_blocking(path: &Path) -> io::Result<File> {
    File::open(path)
}

/// Follows no link.
pub fn open_entry(path: &Path) -> io::Result<File> {
    File::options().read(true).custom_flags(FILE_FLAG_OPEN_REPARSE_POINT).open(path)
}

pub fn open_to_touch(path: &Path) -> io::Result<File> {
    File::options()
        .access_mode(FILE_READ_ATTRIBUTES | FILE_WRITE_ATTRIBUTES)
        .custom_flags(FILE_FLAG_OPEN_REPARSE_POINT)
        .open(path)
}

/// Owners are not checked: the folder's access list keeps others out.
pub fn is_another_users(_: &Metadata) -> bool {
    false
}

/// A file that one holder has at a time.
pub struct Locked {
    pub file: File,
}

impl Locked {
    /// Creates it if need be. Fails with `WouldBlock` while another holds it.
    pub fn open(path: &Path) -> io::Result<Self> {
        let mut options = File::options();
        options.read(true).write(true).create(true).share_mode(0);
        match options.custom_flags(FILE_FLAG_OPEN_REPARSE_POINT).open(path) {
            Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION) => {
                Err(ErrorKind::WouldBlock.into())
            }
            opened => opened.map(|file| Self { file }),
        }
    }
}

/// As Unix has it, except that these move the file's cursor.
pub trait FileExt {
    fn read_exact_at(&self, bytes: &mut [u8], offset: u64) -> io::Result<()>;
    fn write_all_at(&self, bytes: &[u8], offset: u64) -> io::Result<()>;
}

impl FileExt for File {
    fn read_exact_at(&self, bytes: &mut [u8], offset: u64) -> io::Result<()> {
        until_done(bytes.len(), |done| self.seek_read(&mut bytes[done..], offset + done as u64))
    }

    fn write_all_at(&self, bytes: &[u8], offset: u64) -> io::Result<()> {
        until_done(bytes.len(), |done| self.seek_write(&bytes[done..], offset + done as u64))
    }
}

fn until_done(total: usize, mut step: impl FnMut(usize) -> io::Result<usize>) -> io::Result<()> {
    let mut done = 0;
    while done < total {
        match step(done)? {
            0 => return Err(ErrorKind::UnexpectedEof.into()),
            more => done += more,
        }
    }
    Ok(())
}

/// Whether the process or the system is out of handles or memory for the moment.
pub fn is_shortage(error: &io::Error) -> bool {
    let shortages = [ERROR_TOO_MANY_OPEN_FILES, ERROR_NOT_ENOUGH_MEMORY, ERROR_NO_SYSTEM_RESOURCES];
    error.raw_os_error().is_some_and(|code| shortages.contains(&(code as u32)))
}

/// A process may have 16 million handles.
pub fn is_out_of_descriptors() -> bool {
    false
}

pub fn open_library(path: &Path) -> Result<libloading::Library, String> {
    // The program's folder and the system's, but not the working folder.
    let (mut file, mut search) = (path.to_owned(), LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
    if path.file_name() != Some(path.as_os_str()) {
        // Its own folder may have the DLLs that it needs, and that flag takes only a full path.
        file = path::absolute(path).map_err(|why| format!("{}: {why}", path.display()))?;
        search |= LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR;
    }
    // SAFETY: loading SPIRV-Tools asks nothing of the caller.
    let library = unsafe { Library::load_with_flags(file, search) };
    library.map(Into::into).map_err(|why| {
        let cause = std::error::Error::source(&why).map(ToString::to_string);
        format!("{}: {}", path.display(), cause.unwrap_or_else(|| why.to_string()))
    })
}

/// The DLL or program that holds this code.
pub fn own_file() -> Option<PathBuf> {
    let (mut module, mut path) = (ptr::null_mut(), vec![0; MAX_PATH_UNITS as usize]);
    // SAFETY: the address is in this module, and `path` has that much room.
    let length = unsafe {
        if GetModuleHandleExW(FROM_ADDRESS_WITHOUT_A_REFERENCE, own_file as *const u16, &mut module)
            == 0
        {
            return None;
        }
        GetModuleFileNameW(module, path.as_mut_ptr(), MAX_PATH_UNITS)
    };
    Some(OsString::from_wide(&path[..length as usize]).into())
}

/// There is no `fork`, and an exit ends the other threads before any DLL's globals are destroyed.
pub fn add_handlers(_before_exit: extern "C" fn(), _after_fork: extern "C" fn()) {}

/// Windows sends no signal to an existing thread.
pub fn without_signals<T>(spawn: impl FnOnce() -> T) -> T {
    spawn()
}
