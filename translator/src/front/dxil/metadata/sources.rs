//! The source files that `-Zi` puts in a module.

use super::node::Metadata;
use crate::arena::Span;
use crate::front::dxil::bitcode::{Bitcode, Node};

/// The name of the file that holds a scope, as a span of the metadata's text.
pub(crate) fn file_of_scope(bitcode: &Bitcode, scope: u64) -> Option<Span> {
    let metadata = &bitcode.metadata;
    let &Node::Scope(file) = metadata.node(scope.try_into().ok()?)? else { return None };
    let &Node::File(name) = metadata.node(file)? else { return None };
    let &Node::Text(name) = metadata.node(name)? else { return None };
    Some(name).filter(|name| name.len() <= crate::limits::NAME_BYTES.max)
}

/// The name and the text of each file, as such spans. The main file is first.
pub(crate) fn source_files(bitcode: &Bitcode) -> impl Iterator<Item = (Span, Span)> {
    let files = Metadata::list(bitcode, &bitcode.metadata.named.sources).fields();
    files.filter_map(|file| Some((file.field(0).text_span().ok()?, file.field(1).long_text()?)))
}
