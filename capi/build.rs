//! Link options of libferry.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if std::env::var_os("CARGO_CFG_UNIX").is_some() {
        // A thread's destructors may need the code after the library is closed.
        println!("cargo::rustc-link-arg-cdylib=-Wl,-z,nodelete,-soname,libferry.so.1");
    }
}
