//! Link options of the layer.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if std::env::var_os("CARGO_CFG_UNIX").is_some() {
        // The loader closes the library with each instance, while another's workers or a thread's
        // destructors may still need its code.
        println!("cargo::rustc-link-arg-cdylib=-Wl,-z,nodelete");
        // The library is its own helper process: see cache/src/platform/unix_helper.rs.
        println!("cargo::rustc-link-arg-cdylib=-Wl,-e,ferry_helper_entry");
    }
}
