//! Tells the compiler which way a branch goes.
//!
//! Most code runs only a few times for each shader, so the processor has forgotten its branches, and
//! pays for each that is taken. With a hint, the usual path is a straight line.

/// As `std::hint::cold_path`, which is newer than the oldest Rust that Ferry builds with.
#[cold]
#[inline]
pub(crate) fn cold_path() {}

#[inline(always)]
pub(crate) fn rarely(holds: bool) -> bool {
    if holds {
        cold_path();
    }
    holds
}

#[inline(always)]
pub(crate) fn usually(holds: bool) -> bool {
    !rarely(!holds)
}

pub(crate) trait Push<T> {
    /// As `push`, for a vector that usually has room. `push` itself jumps over its call to grow.
    fn push_in_room(&mut self, item: T);
}

impl<T> Push<T> for Vec<T> {
    #[inline(always)]
    fn push_in_room(&mut self, item: T) {
        if rarely(self.len() == self.capacity()) {
            self.reserve(1);
        }
        self.push(item);
    }
}
