//! Texts: what a learner is shown. A text is any iterator of [`Datum`].

use std::{fmt, iter};

use itertools::Itertools;
use rand::RngExt;
use serde::{Serialize, Serializer};

use super::{Error, Language, Result, coins};

/// One position of a text or an informant.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Datum<E> {
    /// `#`: no information.
    Pause,
    /// `x`: a member of the target.
    Member(E),
    /// `!x`: not a member. Only informants have these; a learner made for texts reads them as pauses.
    NonMember(E),
}

impl<E> Datum<E> {
    /// What an informant says of `element`.
    pub fn marked(element: E, is_member: bool) -> Self {
        if is_member { Self::Member(element) } else { Self::NonMember(element) }
    }

    /// A datum of the same kind, with its element converted.
    pub(crate) fn try_map<T>(self, convert: impl FnOnce(E) -> Result<T>) -> Result<Datum<T>> {
        match self {
            Self::Pause => Ok(Datum::Pause),
            Self::Member(element) => convert(element).map(Datum::Member),
            Self::NonMember(element) => convert(element).map(Datum::NonMember),
        }
    }

    /// What this datum adds to the content.
    pub fn member(&self) -> Option<&E> {
        match self {
            Self::Member(element) => Some(element),
            Self::Pause | Self::NonMember(_) => None,
        }
    }
}

impl<E: fmt::Display> fmt::Display for Datum<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Pause => f.write_str("#"),
            Self::Member(element) => element.fmt(f),
            Self::NonMember(element) => write!(f, "!{element}"),
        }
    }
}

impl<E: fmt::Display> Serialize for Datum<E> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// Reads a finite sequence such as `1,3,#,#`, with or without round brackets. The empty one is blank or `()`.
pub fn parse<L: Language>(text: &str) -> Result<Vec<Datum<L::Element>>> {
    let inner = text.trim();
    let inner = inner.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).unwrap_or(inner).trim();
    let datum = |item| parse_datum::<L>(item).map_err(|error| error.at_slice(text, item));
    inner.split_terminator(',').map(str::trim).map(datum).collect()
}

/// Reads one datum: `#`, an element, or `!` and an element.
pub(crate) fn parse_datum<L: Language>(text: &str) -> Result<Datum<L::Element>> {
    match (text, text.strip_prefix('!')) {
        ("", _) => Err(Error::input("a datum is missing here").remedy("write `#` for a pause")),
        ("#", _) => Ok(Datum::Pause),
        (_, Some(element)) => L::parse_element(element.trim_start()).map(Datum::NonMember),
        (_, None) => L::parse_element(text).map(Datum::Member),
    }
}

/// Writes a sequence as [`parse`] reads it.
pub fn show<E: fmt::Display>(sequence: &[Datum<E>]) -> String {
    sequence.iter().join(",")
}

/// The canonical text: the members in increasing order, and then pauses for ever.
pub fn canonical<L: Language>(language: &L) -> impl Iterator<Item = Datum<L::Element>> {
    language.elements().map(Datum::Member).chain(iter::repeat(Datum::Pause))
}

/// The canonical informant: every element in increasing order, marked as a member or not.
/// The elements are those of `universe`, such as [`Language::everything`].
pub fn informant<L: Language>(language: &L, universe: &L) -> impl Iterator<Item = Datum<L::Element>> {
    let mark = |element: L::Element| Datum::marked(element.clone(), language.contains(&element));
    universe.elements().map(mark).chain(iter::repeat(Datum::Pause))
}

/// A seeded way to disorder a text.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shuffle {
    /// The same seed gives the same text on every machine.
    pub seed: u64,
    /// The chance that a position is a pause.
    pub pauses: f64,
    /// The chance that a position repeats an earlier datum.
    pub repeats: f64,
}

impl Shuffle {
    /// Sets up to this size are shuffled whole.
    const WHOLE: u64 = 1_000_000;
    /// Of a larger set, the next datum is one of this many least members that are still unseen.
    const WINDOW: usize = 8;

    /// A random text for `language`.
    pub fn text<L: Language>(self, language: &L) -> Result<impl Iterator<Item = Datum<L::Element>>> {
        let window = language.size().filter(|&size| size <= Self::WHOLE).map_or(Self::WINDOW, |size| size as usize);
        let data = self.mix(language.elements().map(Datum::Member), window)?;
        Ok(data.chain(iter::repeat(Datum::Pause)))
    }

    /// All of `data`, each drawn from the next `window` still unseen, with pauses and repeats in between.
    pub fn mix<E: Clone>(
        self,
        mut data: impl Iterator<Item = Datum<E>>,
        window: usize,
    ) -> Result<impl Iterator<Item = Datum<E>>> {
        if !(self.pauses >= 0.0 && self.repeats >= 0.0 && self.pauses + self.repeats < 1.0) {
            return Err(Error::input("the chances of a pause and of a repeat leave no room for new data")
                .remedy("give chances that are at least 0 and add up to less than 1"));
        }
        let mut random = coins(self.seed, 0);
        let mut unseen: Vec<_> = data.by_ref().take(window.max(1)).collect();
        let mut seen: Vec<Datum<E>> = Vec::new();
        Ok(iter::from_fn(move || {
            if unseen.is_empty() {
                return None;
            }
            let chance: f64 = random.random();
            if chance < self.pauses {
                return Some(Datum::Pause);
            }
            if chance < self.pauses + self.repeats && !seen.is_empty() {
                return Some(seen[random.random_range(0..seen.len())].clone());
            }
            seen.push(unseen.swap_remove(random.random_range(0..unseen.len())));
            unseen.extend(data.next());
            seen.last().cloned()
        }))
    }
}
