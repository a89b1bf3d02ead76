//! Link options of libferry.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if std::env::var_os("CARGO_CFG_UNIX").is_some() {
        // A thread's destructors may need the code after the library is closed.
        println!("cargo::rustc-link-arg-cdylib=-Wl,-z,nodelete,-soname,libferry.so.1");
        // The library is its own helper process: see cache/src/platform/unix_helper.rs.
        println!("cargo::rustc-link-arg-cdylib=-Wl,-e,ferry_helper_entry");
    }
}
