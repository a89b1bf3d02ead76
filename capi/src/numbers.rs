//! The translator's enumerations and ranges, as the header gives them.

use ferry_translator::ResourceClass;
use ferry_translator::internal::{SourceType, class_number};

use crate::types::*;

pub fn source(source_type: SourceType) -> u32 {
    match source_type {
        SourceType::Descriptor => SOURCE_DESCRIPTOR,
        SourceType::Table => SOURCE_TABLE,
        SourceType::Constants => SOURCE_CONSTANTS,
        SourceType::Address => SOURCE_ADDRESS,
    }
}

pub fn source_of(number: u32) -> Option<SourceType> {
    use SourceType::*;
    [Descriptor, Table, Constants, Address].into_iter().find(|&it| source(it) == number)
}

pub fn range(
    letter: ResourceClass,
    space: u32,
    first: u32,
    count: Option<u32>,
    offset: u32,
) -> FerryRange {
    FerryRange {
        size: size_of::<FerryRange>(),
        register_class: class_number(letter),
        space,
        first_register: first,
        count: count.unwrap_or(UNBOUNDED),
        offset,
        reserved: 0,
    }
}
