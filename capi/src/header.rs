//! What `types.rs` is written in.

/// A structure of the header. All zeros is one of its values.
pub trait Structure: Copy {}

/// Also lists what it declares, for the test that compares it with the header.
macro_rules! header {
    ($(const $constant:ident = $value:literal;)* $(struct $name:ident { $($field:ident: $type:ty,)* })*) => {
        $(#[allow(dead_code, reason = "ferry-interop numbers what both headers have")]
        pub const $constant: u32 = $value;)*
        $(
            #[repr(C)]
            #[derive(Clone, Copy)]
            pub struct $name { $(pub $field: $type,)* }
            impl $crate::header::Structure for $name {}
        )*
        #[cfg(test)]
        pub const CONSTANTS: &[(&str, u32)] = &[$((stringify!($constant), $value),)*];
        #[cfg(test)]
        pub const LAYOUTS: &[$crate::layouts::Layout] = &[$((
            stringify!($name),
            size_of::<$name>(),
            &[$((stringify!($field), std::mem::offset_of!($name, $field), size_of::<$type>()),)*],
        ),)*];
    };
}
