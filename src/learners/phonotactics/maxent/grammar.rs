//! Weighted constraints.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::automata::{Regular, Symbol, Word};
use crate::learners::phonotactics::NaturalClass;
use crate::learners::string_extension::{Grammar, Grammars, Local, markers};
use crate::model::{Numbering, Result, Stage};

/// A penalty for each occurrence of a sequence of classes. A word boundary is a class of its own.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Constraint {
    /// The penalty.
    pub weight: f64,
    /// The classes.
    pub classes: Vec<NaturalClass>,
}

impl fmt::Display for Constraint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "*{}", self.classes.iter().map(|class| &class.name).format(""))
    }
}

impl PartialEq for Constraint {
    fn eq(&self, other: &Self) -> bool {
        self.weight.to_bits() == other.weight.to_bits() && self.classes == other.classes
    }
}

impl Eq for Constraint {}

impl Hash for Constraint {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.weight.to_bits().hash(hasher);
    }
}

/// A maximum-entropy grammar, with a categorical one that stands for it where a language is wanted.
#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "Parts", into = "Parts")]
pub struct Weighted(Arc<Parts>);

#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Parts {
    constraints: Vec<Constraint>,
    likely: Grammar<Local>,
}

impl From<Parts> for Weighted {
    fn from(parts: Parts) -> Self {
        Self(Arc::new(parts))
    }
}

impl From<Weighted> for Parts {
    fn from(weighted: Weighted) -> Self {
        Arc::unwrap_or_clone(weighted.0)
    }
}

impl Weighted {
    pub(super) fn new(constraints: Vec<Constraint>, likely: Grammar<Local>) -> Self {
        Parts { constraints, likely }.into()
    }

    /// The constraints, in the order in which they were found.
    pub fn constraints(&self) -> &[Constraint] {
        &self.0.constraints
    }

    /// The `n`-grams that the weights make likely enough. Its language is this grammar's.
    pub fn likely(&self) -> &Grammar<Local> {
        &self.0.likely
    }

    /// The constraints that `word` violates, each with the number of times.
    pub fn violations(&self, word: &[Symbol]) -> Vec<(&Constraint, usize)> {
        let [left, right] = markers();
        let on_tier = word.iter().copied().filter(|&symbol| self.likely().function().sees(symbol));
        let marked = [left].into_iter().chain(on_tier).chain([right]).collect_vec();
        let count = |Constraint { classes, .. }: &Constraint| {
            let fits = |window: &&[Symbol]| classes.iter().zip(*window).all(|(class, &it)| class.members.contains(it));
            marked.windows(classes.len().max(1)).filter(fits).count()
        };
        self.constraints().iter().map(|it| (it, count(it))).filter(|&(_, count)| count > 0).collect()
    }

    /// The weighted sum of the violations, which Hayes and Wilson call the score.
    pub fn penalty(&self, word: &[Symbol]) -> f64 {
        Self::total(&self.violations(word))
    }

    /// The weighted sum of these violations.
    pub(crate) fn total(violations: &[(&Constraint, usize)]) -> f64 {
        violations.iter().fold(0.0, |sum, &(constraint, count)| sum + constraint.weight * count as f64)
    }
}

pub(super) struct WeightedGrammars;

impl Numbering for WeightedGrammars {
    type Language = Regular;
    type Index = Weighted;

    fn name(&self, grammar: &Weighted) -> String {
        format!("M{}", grammar.constraints().len())
    }

    fn at_stage(&self, grammar: &Weighted, stage: Stage) -> Result<Regular> {
        Grammars::PERMITTED.at_stage(grammar.likely(), stage)
    }

    fn language(&self, grammar: &Weighted) -> Result<Regular> {
        grammar.likely().language()
    }

    fn contains(&self, grammar: &Weighted, word: &Word) -> Result<bool> {
        Ok(grammar.likely().accepts(word))
    }

    fn describe(&self, grammar: &Weighted, previous: Option<&Weighted>) -> Result<String> {
        Grammars::PERMITTED.describe(grammar.likely(), previous.map(Weighted::likely))
    }

    fn size(&self, grammar: &Weighted) -> Option<u64> {
        Some(grammar.constraints().len() as u64)
    }
}
