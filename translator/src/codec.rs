//! Little-endian words, strings and lists: the pieces of every stored form.

#[derive(Default)]
pub(crate) struct Encoder(Vec<u8>);

impl Encoder {
    pub fn words(&mut self, words: &[u32]) {
        words.iter().for_each(|word| self.0.extend(word.to_le_bytes()));
    }

    pub fn long(&mut self, number: u64) {
        self.0.extend(number.to_le_bytes());
    }

    pub fn optional(&mut self, word: Option<u32>) {
        self.words(&[word.is_some().into(), word.unwrap_or(0)]);
    }

    pub fn text(&mut self, text: &str) {
        self.words(&[text.len() as u32]);
        self.0.extend(text.as_bytes());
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

pub(crate) struct Decoder<'a>(&'a [u8]);

impl<'a> Decoder<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self(bytes)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn word(&mut self) -> Option<u32> {
        let (word, rest) = self.0.split_first_chunk()?;
        self.0 = rest;
        Some(u32::from_le_bytes(*word))
    }

    pub fn words<const N: usize>(&mut self) -> Option<[u32; N]> {
        let mut words = [0; N];
        for word in &mut words {
            *word = self.word()?;
        }
        Some(words)
    }

    pub fn long(&mut self) -> Option<u64> {
        self.words().map(|[low, high]| u64::from(high) << 32 | u64::from(low))
    }

    pub fn trailing(&mut self) -> Option<u32> {
        if self.is_empty() { Some(0) } else { self.word() }
    }

    pub fn optional(&mut self) -> Option<Option<u32>> {
        self.words().map(|[present, word]| (present != 0).then_some(word))
    }

    pub fn text(&mut self) -> Option<String> {
        let length = self.word()? as usize;
        let (text, rest) = self.0.split_at_checked(length)?;
        self.0 = rest;
        String::from_utf8(text.to_vec()).ok()
    }

    /// The list grows as items are read, so a false count allocates nothing.
    pub fn list<T>(&mut self, mut read: impl FnMut(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        (0..self.word()?).map(|_| read(self)).collect()
    }
}
