//! All that differs between operating systems. Both offer the same items.

#[cfg(unix)]
mod unix;
#[cfg(unix)]
mod unix_helper;
#[cfg(windows)]
mod windows;
#[cfg(windows)]
mod windows_helper;

#[cfg(unix)]
pub use {unix::*, unix_helper::*};
#[cfg(windows)]
pub use {windows::*, windows_helper::*};
