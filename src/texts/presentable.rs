//! What texts need to know of numbers and of strings.

use crate::automata::{Regular, Word};
use crate::machines::BigSet;
use crate::model::{Error, Language, Result};
use crate::sets::Periodic;

/// A kind of language for which texts can be made. Programs write numbers; grammars and edits write strings.
pub trait Presentable: Language {
    /// Whether the elements are strings.
    const HAS_WORDS: bool = false;

    /// The element that is this number.
    fn of_number(_number: u64) -> Result<Self::Element> {
        Err(Error::input("a program writes numbers, and this learner reads strings"))
    }

    /// The element that is this string.
    fn of_word(_word: Word) -> Result<Self::Element> {
        Err(needs_strings())
    }

    /// The string that this element is.
    fn word(_element: &Self::Element) -> Result<&Word> {
        Err(needs_strings())
    }

    /// This language, if it has strings.
    fn regular(&self) -> Result<&Regular> {
        Err(needs_strings())
    }
}

fn needs_strings() -> Error {
    Error::input("lengths, grammars and edits are for strings, and this learner reads numbers")
}

impl Presentable for Periodic {
    fn of_number(number: u64) -> Result<u64> {
        Ok(number)
    }
}

impl Presentable for BigSet {
    fn of_number(number: u64) -> Result<Self::Element> {
        Ok(number.into())
    }
}

impl Presentable for Regular {
    const HAS_WORDS: bool = true;

    fn of_word(word: Word) -> Result<Word> {
        Ok(word)
    }

    fn word(word: &Word) -> Result<&Word> {
        Ok(word)
    }

    fn regular(&self) -> Result<&Self> {
        Ok(self)
    }
}
