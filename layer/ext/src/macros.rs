//! What the declarations have in common. `generate.py` reads their uses, and writes the C header.

/// Declares a structure that starts with `sType` and `pNext`, and whose default is all zero.
macro_rules! tagged {
    ($(#[$doc:meta])* $name:ident = $s_type:literal, $next:ty { $($fields:tt)* }) => {
        $(#[$doc])*
        #[repr(C)]
        #[derive(Clone, Copy, Debug)]
        pub struct $name<'a> {
            /// This structure's [`STRUCTURE_TYPE`](vk::TaggedStructure::STRUCTURE_TYPE).
            pub s_type: vk::StructureType,
            /// The next structure of the chain, or null.
            pub p_next: $next,
            $($fields)*
            #[doc(hidden)]
            pub _marker: std::marker::PhantomData<&'a ()>,
        }

        // SAFETY: the structure starts as every Vulkan structure does.
        unsafe impl vk::TaggedStructure for $name<'_> {
            const STRUCTURE_TYPE: vk::StructureType = vk::StructureType::from_raw($s_type);
        }
        // SAFETY: its pointers are only followed by unsafe code, as with ash's own structures.
        unsafe impl Send for $name<'_> {}
        // SAFETY: as above.
        unsafe impl Sync for $name<'_> {}

        impl Default for $name<'_> {
            fn default() -> Self {
                let s_type = <Self as vk::TaggedStructure>::STRUCTURE_TYPE;
                // SAFETY: every field is a number or a raw pointer.
                Self { s_type, ..unsafe { std::mem::zeroed() } }
            }
        }
    };
}

/// Makes a handle of a structure that holds one `u64`.
macro_rules! handle {
    ($name:ident) => {
        impl vk::Handle for $name {
            const TYPE: vk::ObjectType = vk::ObjectType::UNKNOWN;

            fn as_raw(self) -> u64 {
                self.0
            }

            fn from_raw(raw: u64) -> Self {
                Self(raw)
            }
        }
    };
}

/// The `push_next` of a structure whose extensions have this trait.
macro_rules! push_next {
    ($extends:ident) => {
        /// Puts `next`, which must have no chain of its own, at the head of the chain.
        #[must_use]
        pub fn push_next(self, next: &'a mut impl $extends) -> Self {
            let next = std::ptr::from_mut(next).cast::<vk::BaseInStructure>();
            // SAFETY: the trait promises that `next` starts as a base structure does.
            let rest = unsafe { &mut (*next).p_next };
            assert!(rest.is_null(), "the structure is part of a chain already");
            *rest = self.p_next.cast();
            Self { p_next: next.cast(), ..self }
        }
    };
}

/// Lets `push_next` take a structure.
macro_rules! extends {
    ($name:ident: $($parent:path),*) => {
        // SAFETY: the extension allows the structure in this parent's chain.
        $(unsafe impl $parent for $name<'_> {})*
    };
}

/// Builder methods that set the field of the same name.
macro_rules! setters {
    ($($field:ident: $type:ty),*) => {
        $(
            #[doc = concat!("Sets `", stringify!($field), "`.")]
            #[must_use]
            pub fn $field(self, $field: $type) -> Self {
                Self { $field, ..self }
            }
        )*
    };
}

/// Lets `push_next` take a structure wherever a shader's options go.
macro_rules! extends_shaders {
    ($name:ident) => {
        extends!($name: vk::ExtendsShaderModuleCreateInfo, vk::ExtendsShaderCreateInfoEXT);
        extends!($name: vk::ExtendsPipelineShaderStageCreateInfo, crate::ExtendsDxilPrefetchInfo);
    };
}

/// A builder method that sets an array and its count.
macro_rules! array_setter {
    ($name:ident: $item:ty = $count:ident, $start:ident) => {
        #[doc = concat!("Sets `", stringify!($start), "` and its count.")]
        #[must_use]
        pub fn $name(self, items: &'a [$item]) -> Self {
            Self { $count: items.len() as u32, $start: items.as_ptr(), ..self }
        }
    };
}

/// A method that reads an array which the layer gave.
macro_rules! array_getter {
    ($name:ident: $item:ty = $count:ident, $start:ident) => {
        #[doc = concat!("The array at `", stringify!($start), "`.")]
        ///
        /// # Safety
        /// The layer filled this structure, and what it describes is still alive.
        pub unsafe fn $name(&self) -> &[$item] {
            match self.$count {
                0 => &[],
                // SAFETY: the caller's promise.
                count => unsafe { std::slice::from_raw_parts(self.$start, count as usize) },
            }
        }
    };
}

/// Declares a flags type, with the methods that ash's have.
macro_rules! flags {
    ($(#[$doc:meta])* $name:ident { $($(#[$about:meta])* $bit:ident = $value:literal,)* }) => {
        $(#[$doc])*
        #[repr(transparent)]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(vk::Flags);

        impl $name {
            $($(#[$about])* pub const $bit: Self = Self($value);)*
            /// Every flag that this revision knows.
            pub const KNOWN: Self = Self($($value)|*);
        }

        #[expect(missing_docs, reason = "these are the methods of every flags type in ash")]
        const _: () = {
            ash::vk_bitflags_wrapped!($name, vk::Flags);
        };
    };
}

/// Declares an enumeration, which can hold any number as C's can.
macro_rules! enumeration {
    ($(#[$doc:meta])* $name:ident { $($(#[$about:meta])* $case:ident = $value:literal,)* }) => {
        $(#[$doc])*
        #[repr(transparent)]
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(i32);

        impl $name {
            $($(#[$about])* pub const $case: Self = Self($value);)*

            /// The value with this number in C.
            pub const fn from_raw(raw: i32) -> Self {
                Self(raw)
            }

            /// This value's number in C.
            pub const fn as_raw(self) -> i32 {
                self.0
            }
        }
    };
}
