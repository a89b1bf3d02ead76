//! The memory that the modules waiting for the disk keep alive.

use std::collections::HashMap;

use crate::Request;

#[derive(Default)]
pub(crate) struct Backlog {
    bytes: u64,
    /// How many of them hold each blob, by its address. All exports of a library share one copy.
    holders: HashMap<usize, usize>,
}

impl Backlog {
    /// Counts a module of `size` bytes with its request, and gives the total from before.
    pub fn add(&mut self, request: &Request, size: u64) -> u64 {
        let before = self.bytes;
        self.bytes += size;
        for bytes in request.blobs().map(|blob| blob.bytes()) {
            let holders = self.holders.entry(bytes.as_ptr().addr()).or_default();
            self.bytes += if *holders == 0 { bytes.len() as u64 } else { 0 };
            *holders += 1;
        }
        before
    }

    pub fn remove(&mut self, request: &Request, size: u64) {
        self.bytes -= size;
        for bytes in request.blobs().map(|blob| blob.bytes()) {
            match self.holders.remove(&bytes.as_ptr().addr()) {
                Some(holders @ 2..) => _ = self.holders.insert(bytes.as_ptr().addr(), holders - 1),
                _ => self.bytes -= bytes.len() as u64,
            }
        }
    }
}

#[test]
fn a_shared_blob_counts_once() {
    let bytes = include_bytes!("../tests/shaders/library.dxil");
    let (blob, size) = (|| crate::Blob::new(bytes).unwrap(), bytes.len() as u64);
    let alone = Request::new(blob(), "main", Default::default(), Default::default());
    let linked = Request { libraries: vec![blob()], ..alone.clone() };
    let mut backlog = Backlog::default();
    assert_eq!(backlog.add(&alone, 10), 0);
    assert_eq!(backlog.add(&linked, 20), size + 10);
    assert_eq!(backlog.bytes, 2 * size + 30);
    backlog.remove(&alone, 10);
    assert_eq!(backlog.bytes, 2 * size + 20);
    backlog.remove(&linked, 20);
    assert!(backlog.bytes == 0 && backlog.holders.is_empty());
}
