//! Pairs `⟨σ,P⟩`, and the order that their codes put on them.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;
use num_bigint::BigUint;

use super::code::Code;
use crate::machines::coding::{self, Pairing};
use crate::model::{Datum, Error, Result, text};

/// `⟨σ,P⟩`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Pair {
    /// `σ`.
    pub sequence: Code,
    /// `P`.
    pub indices: Code,
}

impl Pair {
    /// `σ` in brackets, with a long run of one datum as a power.
    pub(super) fn spelled(&self) -> String {
        let run = |(count, datum): (usize, Datum<u64>)| match count {
            ..=4 => text::show(&vec![datum; count]),
            _ => format!("{datum}^{count}"),
        };
        format!("({})", self.sequence.data().dedup_with_count().map(run).join(","))
    }
}

impl fmt::Display for Pair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "⟨{},{}⟩", self.spelled(), self.indices)
    }
}

/// The pairing function, which the paper leaves open, and on which its "least" depends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Order {
    /// `⟨i,j⟩ = (i+j)(i+j+1)/2 + i`.
    #[default]
    Cantor,
    /// `⟨i,j⟩ = (i+j)(i+j+1)/2 + j`.
    Mirrored,
}

/// Compares as the codes of pairs do: by the diagonal `i + j`, and then by the place on it.
pub(crate) type Rank = (Code, Code);

impl Order {
    /// Both pairings.
    pub const ALL: [Self; 2] = [Self::Cantor, Self::Mirrored];

    /// The canonical index of `pair`.
    pub fn code(self, pair: &Pair) -> BigUint {
        let pairing = if self == Self::Cantor { Pairing::Cantor } else { Pairing::CantorMirrored };
        pairing.pair(&pair.sequence.number(), &pair.indices.number())
    }

    /// `pair` with its code.
    pub(crate) fn show(self, pair: &Pair) -> String {
        format!("{pair} = {}", coding::abbreviated(&self.code(pair)))
    }

    #[inline]
    pub(crate) fn rank(self, Pair { sequence, indices }: &Pair) -> Rank {
        (sequence.plus(indices), if self == Self::Cantor { sequence } else { indices }.clone())
    }

    /// Whether `⟨sequence, ∅⟩`, the least pair with this sequence, comes before `rank`.
    #[inline]
    pub(crate) fn opens_before(self, sequence: &Code, (diagonal, place): &Rank) -> bool {
        (sequence, if self == Self::Cantor { sequence } else { &Code::EMPTY }) < (diagonal, place)
    }

    /// `U = ⋃ content(σ′)` over `⟨σ′,P′⟩ ≤ pair` is an initial segment of the numbers. This is its length.
    pub fn mentioned(self, pair: &Pair) -> u64 {
        // The least pair that mentions x is ⟨(x), ∅⟩. It starts or ends the diagonal 2^(x+1).
        let diagonal = pair.sequence.plus(&pair.indices);
        let is_early = self == Self::Cantor && pair.indices != Code::EMPTY && diagonal.count() == 1;
        diagonal.bits().saturating_sub(1 + u64::from(is_early))
    }
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Self::Cantor { "cantor" } else { "mirrored" })
    }
}

impl FromStr for Order {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.trim().to_lowercase().trim_start_matches(['+', ' ']) {
            "cantor" | "i" => Ok(Self::Cantor),
            "mirrored" | "j" => Ok(Self::Mirrored),
            _ => Err(Error::input(format!("there is no pairing called `{text}`"))
                .remedy("choose cantor, which is (i+j)(i+j+1)/2 + i, or mirrored, which ends in + j")),
        }
    }
}
