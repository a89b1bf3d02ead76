//! Structures that the library returns, with the memory that they point to.

use ferry_interop::Arena;

/// C sees only `view`, which is first so that its address is that of the whole.
#[repr(C)]
pub struct Owned<View, Hidden = ()> {
    view: View,
    pub hidden: Hidden,
    arena: Arena,
}

impl<View, Hidden> Owned<View, Hidden> {
    pub fn new(hidden: Hidden, make_view: impl FnOnce(&Hidden, &mut Arena) -> View) -> Box<Self> {
        let mut arena = Arena::default();
        Box::new(Self { view: make_view(&hidden, &mut arena), hidden, arena })
    }
}
