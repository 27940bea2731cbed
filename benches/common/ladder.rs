//! A word ladder puzzle with `String` states, written as a beginner would write it. A move changes
//! one letter of a word, and must give another word.

use std::collections::HashSet;

const LETTERS: &[u8] = b"abcdefghij";
const LENGTH: u32 = 6;

/// A pseudo-random half of all the six-letter words over `LETTERS`.
pub struct Dictionary(HashSet<String>);

impl Dictionary {
    pub fn new() -> Self {
        let count = LETTERS.len().pow(LENGTH);
        let spell = |number: usize| {
            let letter = |place| LETTERS[number / LETTERS.len().pow(place) % LETTERS.len()] as char;
            (0..LENGTH).map(letter).collect()
        };
        let is_word =
            |&number: &usize| (number as u64).pow(2).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 63 == 0;
        Self((0..count).filter(is_word).map(spell).collect())
    }

    /// Returns a start and a goal: two words with no letter in common.
    pub fn ends(&self) -> (String, String) {
        (self.0.iter().min().unwrap().clone(), self.0.iter().max().unwrap().clone())
    }

    /// The words that differ from `word` in one letter.
    pub fn neighbours(&self, word: &str) -> Vec<String> {
        let (mut letters, mut words) = (word.as_bytes().to_vec(), Vec::new());
        for (place, old) in word.bytes().enumerate() {
            for &letter in LETTERS.iter().filter(|&&letter| letter != old) {
                letters[place] = letter;
                words.extend(self.0.get(std::str::from_utf8(&letters).unwrap()).cloned());
            }
            letters[place] = old;
        }
        words
    }
}
