//! The maximum-entropy learner (Hayes and Wilson, *A Maximum Entropy Model of Phonotactics and Phonotactic Learning*).
//!
//! A constraint is a sequence of natural classes, a word's penalty is the weighted sum of its violations, and its
//! probability is in proportion to `e^−penalty` among all strings up to the longest word. Expected counts are exact
//! and not sampled, and the next constraint is the one with the greatest gain.

mod descent;
mod field;
mod grammar;
mod search;

pub use grammar::{Constraint, Weighted};

use itertools::Itertools;

use self::field::Field;
use super::lexicon::Lexicon;
use super::{Features, Fit, NaturalClass};
use crate::automata::{Regular, Symbol};
use crate::learners::string_extension::{Alphabet, Grammar, Local, markers};
use crate::model::{Error, Numbering, Result};

/// Adds constraints one by one, and weighs them all anew each time.
#[derive(Clone, Debug)]
pub struct MaxEnt {
    /// The features that define the classes. Without them, each symbol is a class.
    pub features: Option<Features>,
    /// The symbols that are seen, if that is not all of them.
    pub tier: Option<Alphabet>,
    /// The most classes in a constraint, counting a word boundary.
    pub n: usize,
    /// The most constraints.
    pub constraints: usize,
    /// The least gain in log-likelihood for which a constraint is added.
    pub gain: f64,
    /// The factor of the sum of squared weights in the loss.
    pub l2: f64,
    /// The grammar's language has the words whose every `n`-gram is expected at least this often in data of this size.
    pub cutoff: f64,
}

impl Default for MaxEnt {
    fn default() -> Self {
        Self { features: None, tier: None, n: 2, constraints: 100, gain: 1.0, l2: 1e-5, cutoff: 0.5 }
    }
}

impl MaxEnt {
    /// Fails if a parameter is out of its range.
    pub(crate) fn check(&self) -> Result<()> {
        let is_positive = |value: f64| value > 0.0 && value.is_finite();
        let complaint = match self {
            _ if !(1..=4).contains(&self.n) => "n must be between 1 and 4",
            _ if self.constraints > 2000 => "there may be at most 2000 constraints",
            _ if ![self.gain, self.l2, self.cutoff].into_iter().all(is_positive) => {
                "gain, l2 and cutoff must be positive"
            }
            _ => return Ok(()),
        };
        Err(Error::input(complaint))
    }

    /// The strictly local grammar of the `n`-grams that are expected often enough.
    fn likely(&self, lexicon: &Lexicon, field: &Field, expected: &[f64]) -> Result<Grammar<Local>> {
        let ([left, right], tier) = (markers(), Vec::from(lexicon.tier.clone()));
        let factor = |cell| {
            let symbols = field.symbols(cell).enumerate();
            let marker = |at| if at + 1 == self.n { right } else { left };
            let padded = symbols.map(|(at, symbol)| tier.get(symbol).copied().unwrap_or(marker(at)));
            padded.dedup_by(|&a, &b| a == left && b == left).collect::<Vec<_>>()
        };
        let likely = expected.iter().positions(|&count| count >= self.cutoff).map(factor);
        // A window that reaches back past the start of a word is no factor, unless it is the whole word.
        let factors = likely.filter(|it| it.len() == self.n || it.last() == Some(&right)).map(FromIterator::from_iter);
        Grammar::new(Local { tier: self.tier.clone(), ..Local::new(self.n)? }, &lexicon.alphabet, factors)
    }
}

impl Fit for MaxEnt {
    type Grammar = Weighted;

    fn numbering(&self) -> &impl Numbering<Language = Regular, Index = Weighted> {
        &grammar::WeightedGrammars
    }

    fn fit<'a>(&self, words: impl IntoIterator<Item = (&'a [Symbol], f64)>) -> Result<Weighted> {
        self.check()?;
        let unattested = self.features.as_ref().map(|features| features.segments().clone()).unwrap_or_default();
        let lexicon = Lexicon::new(words, self.tier.as_ref(), self.features.as_ref(), &unattested)?;
        let classes = match &self.features {
            Some(features) => features.natural_classes(&lexicon.tier)?,
            None => Features::of_segments(&lexicon.tier).natural_classes(&lexicon.tier)?,
        };
        let members = |class: &NaturalClass| class.members.iter().flat_map(|it| lexicon.tier.position(it)).collect();
        // The word boundary is the last symbol and the last class.
        let sets: Vec<Vec<usize>> = classes.iter().map(members).chain([vec![lexicon.tier.len()]]).collect();
        let mut field = Field::new(&lexicon, self.n, self.l2)?;
        let (mut chosen, mut weights) = (Vec::new(), Vec::new());
        while chosen.len() < self.constraints && !lexicon.tier.is_empty() {
            let Some(best) = search::best(&field, &field.expected(&weights), &sets, &chosen, self.gain)? else { break };
            field.add_constraint(best.iter().map(|&class| &sets[class][..]));
            chosen.push(best);
            weights.push(0.0);
            weights = descent::minimise(weights, |weights| field.loss(weights));
        }
        let likely = self.likely(&lexicon, &field, &field.expected(&weights))?;
        let class = |(at, class): (usize, usize)| {
            let marker = markers()[usize::from(at > 0)];
            let boundary = || NaturalClass { name: marker.to_string(), members: vec![marker].into() };
            classes.get(class).cloned().unwrap_or_else(boundary)
        };
        let constraints =
            chosen.into_iter().zip(weights).filter(|&(_, weight)| weight > 0.0).map(|(classes, weight)| Constraint {
                weight,
                classes: classes.into_iter().enumerate().map(class).collect(),
            });
        Ok(Weighted::new(constraints.collect(), likely))
    }
}
