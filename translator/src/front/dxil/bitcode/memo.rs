//! Some blocks have the same bytes in nearly every module that a compiler writes. They are decoded
//! once for the process.

use std::sync::OnceLock;

use super::stream::Spelling;

/// FidelityFX and MiniEngine together have half as many of any such block.
const FORMS: usize = 16;
const MAX_BYTES: usize = 1024;

struct Form<T> {
    id_width: u32,
    bytes: Box<[u8]>,
    decoded: T,
}

/// It keeps the first forms that it is given, and no later ones.
pub(super) struct Memo<T>([OnceLock<Form<T>>; FORMS]);

impl<T: Clone> Memo<T> {
    pub const fn new() -> Self {
        Self([const { OnceLock::new() }; FORMS])
    }

    pub fn get(&self, spelling: Spelling) -> Option<&T> {
        let mut forms = self.0.iter().map_while(OnceLock::get);
        forms.find(|it| (it.id_width, &*it.bytes) == spelling).map(|it| &it.decoded)
    }

    #[cold]
    pub fn keep(&self, (id_width, bytes): Spelling, decoded: &T) {
        if bytes.len() <= MAX_BYTES
            && let Some(free) = self.0.iter().find(|it| it.get().is_none())
        {
            free.get_or_init(|| Form { id_width, bytes: bytes.into(), decoded: decoded.clone() });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_same_width_and_bytes_find_a_form() {
        let memo = Memo::new();
        memo.keep((3, b"one"), &1);
        memo.keep((3, b"other"), &2);
        let found = [(3, "one"), (3, "other"), (4, "one"), (3, "on")]
            .map(|(width, bytes)| memo.get((width, bytes.as_bytes())).copied());
        assert_eq!(found, [Some(1), Some(2), None, None]);
    }

    #[test]
    fn its_size_is_bounded() {
        let (memo, long) = (Memo::new(), [0; MAX_BYTES + 1]);
        memo.keep((3, &long), &0);
        assert_eq!(memo.get((3, &long)), None);
        (0..100).for_each(|form| memo.keep((3, &[form]), &form));
        assert_eq!((0..100).filter(|&form| memo.get((3, &[form])).is_some()).count(), FORMS);
    }
}
