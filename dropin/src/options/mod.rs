//! The options of a converter. One that has no row is reported as unsupported.

/// `NAME = number, c_name { fields } => |settings| body;` declares an option and what it does. The
/// body sees each field by its name, a `dxil_spv_bool` as `bool`, and may use `?`.
macro_rules! options {
    ($($name:ident = $number:literal, $c_name:ident { $($field:ident: $ty:ty),* $(,)? }
        => |$settings:ident| $body:expr;)*) => {
        pub(super) const ROWS: &[super::Row] = &[$({
            #[repr(C)]
            #[derive(Clone, Copy)]
            struct Fields {
                base: u32,
                $($field: <$ty as super::Field>::Raw,)*
            }
            super::Row {
                number: $number,
                name: stringify!($name),
                apply: |$settings, option| {
                    // SAFETY: the caller of `apply` has read this number from the option.
                    let Fields { $($field,)* .. } = unsafe { option.cast::<Fields>().read() };
                    $(let $field = <$ty as super::Field>::from_raw($field);)*
                    $body;
                    Ok(())
                },
                #[cfg(test)]
                layout: layout_of!(Fields, stringify!($c_name), $($field: <$ty as super::Field>::Raw,)*),
            }
        },)*];
    };
}

mod bindings;
pub(crate) mod checks;
pub(crate) mod device;
mod pipeline;
pub(crate) mod quirks;
mod vendor;

use crate::abi::{Bool, Status, Text, object_mut};
use crate::converter::{Converter, Settings};
use crate::log::{Failure, Result, bad_argument, guard, unsupported};

pub(crate) const OPTIONS: &[&[Row]] =
    &[bindings::ROWS, checks::ROWS, device::ROWS, pipeline::ROWS, quirks::ROWS, vendor::ROWS];

pub(crate) struct Row {
    pub number: u32,
    pub name: &'static str,
    /// The pointer is to an option of this number.
    apply: unsafe fn(&mut Settings, *const u32) -> Result<()>,
    #[cfg(test)]
    pub layout: crate::abi::header::Layout,
}

/// A member of an option, as C has it and as the option's body sees it.
trait Field {
    type Raw: Copy;
    fn from_raw(raw: Self::Raw) -> Self;
}

impl Field for bool {
    type Raw = Bool;

    fn from_raw(raw: Bool) -> Self {
        raw != 0
    }
}

macro_rules! plain_fields {
    ($($ty:ty),*) => {$(
        impl Field for $ty {
            type Raw = Self;

            fn from_raw(raw: Self) -> Self {
                raw
            }
        }
    )*};
}

plain_fields!(u32, u64, [Bool; 4], *const u32, Text<'_>);

fn find(number: u32) -> Option<&'static Row> {
    OPTIONS.iter().copied().flatten().find(|row| row.number == number)
}

#[unsafe(no_mangle)]
pub extern "C" fn dxil_spv_converter_supports_option(number: u32) -> Bool {
    find(number).is_some().into()
}

/// `option` points to the number that every option starts with.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dxil_spv_converter_add_option(
    converter: Option<&mut Converter>,
    option: *const u32,
) -> Status {
    guard(|| {
        let settings = &mut object_mut(converter)?.settings;
        // SAFETY: the API's contract.
        let &number =
            unsafe { option.as_ref() }.ok_or_else(|| bad_argument("an option is null"))?;
        let row =
            find(number).ok_or_else(|| unsupported(format!("option {number} is not supported")))?;
        // SAFETY: the row is that of the option's number.
        let outcome = unsafe { (row.apply)(settings, option) };
        outcome.map_err(|Failure(status, cause)| Failure(status, format!("{}: {cause}", row.name)))
    })
}
