//! Lists whose memory stays with the thread, for its next shader.
//!
//! A translation makes over a hundred lists. Allocators are slow with those of a kilobyte or more, and
//! give the largest back to the system, which must then map them again.

use std::any::Any;
use std::cell::RefCell;
use std::ops::{Deref, DerefMut};
use std::sync::atomic::{AtomicUsize, Ordering};

use rustc_hash::FxHashMap;

use crate::hint::cold_path;

thread_local! {
    /// For each site. They share one variable, as under MinGW each takes a TLS index for good.
    static SPARES: RefCell<Vec<Box<dyn Any>>> = const { RefCell::new(Vec::new()) };
}

pub(crate) trait Reusable: Default + 'static {
    /// Makes it equal to the default, and gives how many bytes it still has room for.
    fn reset(&mut self) -> usize;
}

impl<T: 'static> Reusable for Vec<T> {
    fn reset(&mut self) -> usize {
        self.clear();
        self.capacity() * size_of::<T>()
    }
}

impl Reusable for String {
    fn reset(&mut self) -> usize {
        self.clear();
        self.capacity()
    }
}

/// The order of its entries then depends on earlier shaders, so it is only for looking up.
impl<K: 'static, V: 'static> Reusable for FxHashMap<K, V> {
    fn reset(&mut self) -> usize {
        self.clear();
        self.capacity() * size_of::<(K, V)>()
    }
}

/// Implements [`Reusable`] for a struct. Its lists come first, and then all its other fields.
macro_rules! reusable {
    ($name:ident { $($list:ident),+ $(; $($other:ident),+)? }) => {
        impl $crate::reused::Reusable for $name {
            fn reset(&mut self) -> usize {
                let Self { $($list,)+ $($($other,)+)? } = self;
                $($(*$other = Default::default();)+)?
                0 $(+ $crate::reused::Reusable::reset($list))+
            }
        }
    };
}
pub(crate) use reusable;

/// Made by [`reused!`]. When dropped, it leaves its memory for the next that is made at that site.
#[derive(Debug)]
pub(crate) struct Reused<T: Reusable> {
    value: T,
    site: usize,
    /// More is freed, so that one huge shader does not weigh on a thread for good.
    max_bytes: usize,
}

/// The default of a type, or a list of that type with room for so many items, or filled with one.
macro_rules! reused {
    ($ty:ty) => {{
        static SITE: std::sync::LazyLock<usize> =
            std::sync::LazyLock::new($crate::reused::new_site);
        $crate::reused::Reused::<$ty>::new(*SITE)
    }};
    ($ty:ty, [$item:expr; $length:expr]) => {{
        let mut list = reused!($ty);
        list.resize($length, $item);
        list
    }};
    ($ty:ty, $capacity:expr) => {{
        let mut list = reused!($ty);
        list.reserve($capacity);
        list
    }};
}
pub(crate) use reused;

pub(crate) fn new_site() -> usize {
    static COUNT: AtomicUsize = AtomicUsize::new(0);
    COUNT.fetch_add(1, Ordering::Relaxed)
}

impl<T: Reusable> Reused<T> {
    #[inline]
    pub fn new(site: usize) -> Self {
        let mut reused = Self { value: T::default(), site, max_bytes: 1 << 20 };
        reused.swap_with_spare();
        reused
    }

    /// For a part of a parsed module. A program may keep many of those, so each inherits little memory.
    #[inline]
    pub fn long_lived(mut self) -> Self {
        self.max_bytes = 64 << 10;
        self
    }

    /// A thread that is ending has no spares.
    #[inline(never)]
    fn swap_with_spare(&mut self) {
        _ = SPARES.try_with(|spares| {
            let spares = &mut *spares.borrow_mut();
            match spares.get_mut(self.site).and_then(|spare| spare.downcast_mut()) {
                Some(spare) => std::mem::swap(spare, &mut self.value),
                None => {
                    cold_path();
                    spares.resize_with(spares.len().max(self.site + 1), || Box::new(()));
                    spares[self.site] = Box::new(std::mem::take(&mut self.value));
                }
            }
        });
    }
}

impl<T: Reusable> Drop for Reused<T> {
    fn drop(&mut self) {
        if self.value.reset() <= self.max_bytes {
            self.swap_with_spare();
        }
    }
}

impl<T: Reusable> Deref for Reused<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T: Reusable> DerefMut for Reused<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        &mut self.value
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn list() -> Reused<Vec<u8>> {
        reused!(Vec<u8>)
    }

    #[test]
    fn the_next_list_of_a_site_has_the_room_but_not_the_items() {
        list().resize(1000, 7);
        let (next, beside, elsewhere) = (list(), list(), reused!(Vec<u8>));
        assert_eq!((next.len(), next.capacity()), (0, 1000));
        assert_eq!([beside.capacity(), elsewhere.capacity()], [0, 0]);
    }

    #[test]
    fn too_much_room_is_freed() {
        for (bytes, kept) in [(1 << 20, [1 << 20, 0]), ((1 << 20) + 1, [0, 0])] {
            let left_by = |mut first: Reused<Vec<u8>>| {
                *first = Vec::with_capacity(bytes);
                drop(first);
                std::mem::take(&mut *list()).capacity()
            };
            assert_eq!([left_by(list()), left_by(list().long_lived())], kept);
        }
    }

    #[test]
    fn a_list_can_be_made_and_dropped_while_its_thread_ends() {
        struct Late(std::sync::mpsc::Sender<usize>);
        impl Drop for Late {
            fn drop(&mut self) {
                self.0.send(list().len()).unwrap();
            }
        }
        thread_local!(static LATE: RefCell<Option<Late>> = const { RefCell::new(None) });
        let (sender, receiver) = std::sync::mpsc::channel();
        std::thread::spawn(|| {
            LATE.set(Some(Late(sender)));
            list().push(1);
        });
        assert_eq!(receiver.recv(), Ok(0));
    }
}
