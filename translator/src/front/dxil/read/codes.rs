//! LLVM's codes for the records of a function, and for what some of them do.

macro_rules! codes {
    ($($(#[$doc:meta])* $name:ident { $($variant:ident = $code:pat,)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(super) enum $name {
            $($variant,)*
        }

        impl $name {
            #[inline(always)]
            pub fn decode(code: u64) -> Option<Self> {
                match code {
                    $($code => Some(Self::$variant),)*
                    _ => None,
                }
            }
        }
    )*};
}

pub(super) const BINARY_CODE: u16 = 2;
pub(super) const EXTRACT_CODE: u8 = 26;

codes! {
    /// A record of a function's block.
    Code {
        DeclareBlocks = 1,
        Binary = 2,
        Cast = 3,
        ExtractElement = 6,
        InsertElement = 7,
        Shuffle = 8,
        Compare = 9 | 28,
        Return = 10,
        Branch = 11,
        Switch = 12,
        Unreachable = 15,
        Phi = 16,
        Alloca = 19,
        Load = 20 | 41,
        ExtractValue = 26,
        InsertValue = 27,
        Select = 29,
        SameLocation = 33,
        Call = 34,
        Location = 35,
        Atomic = 38,
        GetElementPointer = 43,
        Store = 44 | 45,
        CompareExchange = 37 | 46,
    }

    /// On floats, the signed division and remainder stand for theirs. Each is at the place of its code.
    Operator {
        Add = 0,
        Sub = 1,
        Mul = 2,
        UDiv = 3,
        SDiv = 4,
        URem = 5,
        SRem = 6,
        Shl = 7,
        LShr = 8,
        AShr = 9,
        And = 10,
        Or = 11,
        Xor = 12,
    }

    Cast {
        Truncate = 0,
        ZeroExtend = 1,
        SignExtend = 2,
        FloatToUnsigned = 3,
        FloatToSigned = 4,
        UnsignedToFloat = 5,
        SignedToFloat = 6,
        FloatToFloat = 7 | 8,
        Bitcast = 11,
        AddressSpace = 12,
    }

    /// An ordered comparison is false if either float is NaN, and an unordered one is true.
    Predicate {
        False = 0,
        OrderedEqual = 1,
        OrderedGreater = 2,
        OrderedGreaterOrEqual = 3,
        OrderedLess = 4,
        OrderedLessOrEqual = 5,
        OrderedNotEqual = 6,
        Ordered = 7,
        Unordered = 8,
        UnorderedEqual = 9,
        UnorderedGreater = 10,
        UnorderedGreaterOrEqual = 11,
        UnorderedLess = 12,
        UnorderedLessOrEqual = 13,
        UnorderedNotEqual = 14,
        True = 15,
        Equal = 32,
        NotEqual = 33,
        UnsignedGreater = 34,
        UnsignedGreaterOrEqual = 35,
        UnsignedLess = 36,
        UnsignedLessOrEqual = 37,
        SignedGreater = 38,
        SignedGreaterOrEqual = 39,
        SignedLess = 40,
        SignedLessOrEqual = 41,
    }

    ReadModifyWrite {
        Exchange = 0,
        Add = 1,
        Sub = 2,
        And = 3,
        Or = 5,
        Xor = 6,
        SignedMax = 7,
        SignedMin = 8,
        UnsignedMax = 9,
        UnsignedMin = 10,
    }
}
