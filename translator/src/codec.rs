//! Little-endian numbers, counted bytes and lists: the pieces of every stored form, the cache's
//! files included.

#![allow(missing_docs, reason = "only Ferry's own crates see this")]

/// Bytes that are being written.
#[derive(Default)]
pub struct Encoder(pub Vec<u8>);

impl Encoder {
    pub fn put(&mut self, value: &impl Stored) -> &mut Self {
        value.write(self);
        self
    }

    pub fn raw(&mut self, bytes: &[u8]) -> &mut Self {
        self.0.extend_from_slice(bytes);
        self
    }

    /// A `u32` length, then the bytes.
    pub fn counted(&mut self, bytes: &[u8]) -> &mut Self {
        self.put(&(bytes.len() as u32)).raw(bytes)
    }

    pub fn words(&mut self, words: &[u32]) {
        words.iter().for_each(|word| word.write(self));
    }

    pub fn long(&mut self, number: u64) {
        number.write(self);
    }

    pub fn optional(&mut self, word: Option<u32>) {
        self.words(&[word.is_some().into(), word.unwrap_or(0)]);
    }

    pub fn text(&mut self, text: &str) {
        self.counted(text.as_bytes());
    }

    pub fn list<T>(&mut self, items: &[T], mut write: impl FnMut(&mut Self, &T)) {
        self.words(&[items.len() as u32]);
        items.iter().for_each(|item| write(self, item));
    }

    /// The last words of a form, without the zeros at their end. More can be added later, and
    /// what was stored before reads as if they were zero.
    pub fn trailing(&mut self, words: &[u32]) {
        self.words(&words[..words.iter().rposition(|&word| word != 0).map_or(0, |last| last + 1)]);
    }

    pub fn finish(self) -> Vec<u8> {
        self.0
    }
}

/// The bytes that are still to be read. Each method gives `None` if they are not what it reads.
pub struct Decoder<'a>(pub &'a [u8]);

impl<'a> Decoder<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self(bytes)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn get<T: Stored>(&mut self) -> Option<T> {
        T::read(self)
    }

    pub fn raw<const N: usize>(&mut self) -> Option<[u8; N]> {
        let (bytes, rest) = self.0.split_first_chunk()?;
        self.0 = rest;
        Some(*bytes)
    }

    pub fn counted(&mut self) -> Option<&'a [u8]> {
        let length = self.word()? as usize;
        let (bytes, rest) = self.0.split_at_checked(length)?;
        self.0 = rest;
        Some(bytes)
    }

    pub fn word(&mut self) -> Option<u32> {
        self.get()
    }

    pub fn words<const N: usize>(&mut self) -> Option<[u32; N]> {
        self.get()
    }

    pub fn long(&mut self) -> Option<u64> {
        self.get()
    }

    pub fn trailing(&mut self) -> Option<u32> {
        if self.is_empty() { Some(0) } else { self.word() }
    }

    pub fn optional(&mut self) -> Option<Option<u32>> {
        self.words().map(|[present, word]| (present != 0).then_some(word))
    }

    pub fn text(&mut self) -> Option<String> {
        String::from_utf8(self.counted()?.to_vec()).ok()
    }

    /// The list grows as items are read, so a false count allocates nothing.
    pub fn list<T>(&mut self, mut read: impl FnMut(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        (0..self.word()?).map(|_| read(self)).collect()
    }
}

/// A type with a stored form.
pub trait Stored: Sized {
    fn write(&self, out: &mut Encoder);
    fn read(from: &mut Decoder) -> Option<Self>;
}

/// A struct or an enum of [`stored!`]. Its `Option` is stored as a list.
pub trait Record: Stored {}

macro_rules! numbers {
    ($($type:ty),*) => {$(
        impl Stored for $type {
            fn write(&self, out: &mut Encoder) {
                out.raw(&self.to_le_bytes());
            }

            fn read(from: &mut Decoder) -> Option<Self> {
                from.raw().map(Self::from_le_bytes)
            }
        }
    )*};
}
numbers!(u8, u32, u64);

impl Stored for bool {
    fn write(&self, out: &mut Encoder) {
        u32::from(*self).write(out);
    }

    fn read(from: &mut Decoder) -> Option<Self> {
        from.word().map(|word| word != 0)
    }
}

impl Stored for String {
    fn write(&self, out: &mut Encoder) {
        out.text(self);
    }

    fn read(from: &mut Decoder) -> Option<Self> {
        from.text()
    }
}

impl Stored for Option<u32> {
    fn write(&self, out: &mut Encoder) {
        out.optional(*self);
    }

    fn read(from: &mut Decoder) -> Option<Self> {
        from.optional()
    }
}

impl<T: Record> Stored for Option<T> {
    fn write(&self, out: &mut Encoder) {
        out.list(self.as_slice(), |out, item| item.write(out));
    }

    fn read(from: &mut Decoder) -> Option<Self> {
        Some(from.list(T::read)?.pop())
    }
}

impl<T: Stored> Stored for Vec<T> {
    fn write(&self, out: &mut Encoder) {
        out.list(self, |out, item| item.write(out));
    }

    fn read(from: &mut Decoder) -> Option<Self> {
        from.list(T::read)
    }
}

impl<T: Stored + Copy + Default, const N: usize> Stored for [T; N] {
    fn write(&self, out: &mut Encoder) {
        self.iter().for_each(|item| item.write(out));
    }

    fn read(from: &mut Decoder) -> Option<Self> {
        let mut items = [T::default(); N];
        for item in &mut items {
            *item = from.get()?;
        }
        Some(items)
    }
}

/// Gives a type its stored form: a struct's fields in this order, or an enum's number and then the
/// fields of that variant. A field or a variant that is not listed is a compile error.
macro_rules! stored {
    (struct $name:ident { $($field:tt),* $(,)? }) => {
        impl $crate::codec::Record for $name {}
        impl $crate::codec::Stored for $name {
            fn write(&self, out: &mut $crate::codec::Encoder) {
                $(out.put(&self.$field);)*
            }

            fn read(from: &mut $crate::codec::Decoder) -> Option<Self> {
                Some(Self { $($field: from.get()?),* })
            }
        }
    };
    (enum $name:ident {
        $($number:literal => $variant:ident $({ $($field:ident),* })? $(($item:ident))?),* $(,)?
    }) => {
        impl $crate::codec::Record for $name {}
        impl $crate::codec::Stored for $name {
            fn write(&self, out: &mut $crate::codec::Encoder) {
                match self {$(
                    Self::$variant $({ $($field),* })? $(($item))? => {
                        out.put(&($number as u32)) $($(.put($field))*)? $(.put($item))?;
                    }
                )*}
            }

            fn read(from: &mut $crate::codec::Decoder) -> Option<Self> {
                match from.word()? {
                    $($number => {
                        $($(let $field = from.get()?;)*)?
                        $(let $item = from.get()?;)?
                        Some(Self::$variant $({ $($field),* })? $(($item))?)
                    })*
                    _ => None,
                }
            }
        }
    };
}
pub(crate) use stored;
