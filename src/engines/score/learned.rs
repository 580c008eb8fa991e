//! A grammar of any kind, apart from the learner that found it.

use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::automata::{Regular, Symbol, Word};
use crate::learners::patterns::{Over, Pattern};
use crate::learners::phonotactics::{Dai, Fit, MaxEnt, Refitting, Weighted};
use crate::learners::string_extension::{
    Alphabet, Extension, Factor, Grammar, InducedTier, Local, Parikh, Piecewise, Polarity, StringExtension, Testable,
};
use crate::model::{AnyLearner, Datum, Error, Learner, Numbering, Result};

/// The most forbidden factors that are listed.
const MAX_FORBIDDEN: usize = 10_000_000;

/// What `learn` finds, saves and reloads.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Learned {
    /// Permitted substrings, perhaps on a tier.
    StrictlyLocal(Grammar<Local>),
    /// Permitted subsequences.
    StrictlyPiecewise(Grammar<Piecewise>),
    /// Permitted sets of substrings.
    LocallyTestable(Grammar<Testable<Local>>),
    /// Permitted sets of subsequences.
    PiecewiseTestable(Grammar<Testable<Piecewise>>),
    /// Permitted counts of symbols.
    Parikh(Grammar<Parikh>),
    /// Weighted constraints.
    Maxent(Weighted),
    /// A pattern, and the symbols that may fill its variables.
    Pattern(Pattern, Alphabet),
    /// Any regular language.
    Automaton(#[serde(with = "automaton")] Regular),
}

/// Matches a [`Learned`], with one arm for the string extension grammar of every kind that has one.
macro_rules! by_kind {
    ($learned:expr, $grammar:ident => $extension:expr, $($other:pat => $arm:expr),+ $(,)?) => {
        match $learned {
            Learned::StrictlyLocal($grammar) => $extension,
            Learned::StrictlyPiecewise($grammar) => $extension,
            Learned::LocallyTestable($grammar) => $extension,
            Learned::PiecewiseTestable($grammar) => $extension,
            Learned::Parikh($grammar) => $extension,
            $($other => $arm),+
        }
    };
}
pub(super) use by_kind;

/// The last guess of `learner` on `data`, each with its count, and the way in which the learner shows its grammars.
///
/// Counts matter to the statistical learners alone, and those are fitted once, to all the data.
pub fn learn<'a>(
    learner: &AnyLearner<Regular>,
    data: impl Iterator<Item = (Datum<&'a [Symbol]>, f64)> + Clone,
) -> Result<(Learned, Polarity)> {
    let (grammar, polarity) = last_guess(learner, data.clone())?;
    check_tier(grammar.tier(), data.filter_map(|(datum, _)| datum.member().copied()).flatten().copied())?;
    Ok((grammar, polarity))
}

/// A tier that has none of the words' `symbols` is a slip: `AA`, say, is read as the letter A.
pub(super) fn check_tier(tier: Option<&Alphabet>, mut symbols: impl Iterator<Item = Symbol>) -> Result<()> {
    match tier.filter(|tier| !tier.is_empty() && !symbols.any(|symbol| tier.contains(symbol))) {
        Some(tier) => Err(Error::input(format!("no word has a symbol of the tier {}", tier.iter().join(" "))).remedy(
            "spell the tier as the words do, with longer symbols in braces: tier={AA,IY}, or tier=<AA> for one",
        )),
        None => Ok(()),
    }
}

fn last_guess<'a>(
    learner: &AnyLearner<Regular>,
    data: impl Iterator<Item = (Datum<&'a [Symbol]>, f64)> + Clone,
) -> Result<(Learned, Polarity)> {
    let counted = data.clone().filter_map(|(datum, count)| Some((*datum.member()?, count)));
    let words = counted.clone().map(|(word, _)| word);
    macro_rules! extensions {
        ($($kind:ident: $learner:ty),*) => {$(
            if let Some(learner) = learner.downcast::<$learner>() {
                return Ok((Learned::$kind(learner.learn(words)?), learner.polarity()));
            }
        )*};
    }
    extensions!(
        StrictlyLocal: StringExtension<Local>,
        StrictlyLocal: InducedTier,
        StrictlyPiecewise: StringExtension<Piecewise>,
        LocallyTestable: StringExtension<Testable<Local>>,
        PiecewiseTestable: StringExtension<Testable<Piecewise>>,
        Parikh: StringExtension<Parikh>
    );
    if let Some(dai) = learner.downcast::<Refitting<Dai>>() {
        return Ok((Learned::StrictlyLocal(dai.method().fit(counted)?), Polarity::Forbidden));
    }
    if let Some(maxent) = learner.downcast::<Refitting<MaxEnt>>() {
        return Ok((Learned::Maxent(maxent.method().fit(counted)?), Polarity::Forbidden));
    }
    let mut state = learner.start();
    for (datum, _) in data {
        learner.step(&mut state, &owned(datum))?;
    }
    let guess = learner.guess(&state)?.ok_or_else(|| Error::input("the learner makes no guess on these data"))?;
    let learned = match guess.get::<Over<Arc<Pattern>>>() {
        Ok(guess) => Learned::Pattern(Pattern::clone(&guess.description), guess.alphabet().into()),
        Err(_) => Learned::Automaton(learner.numbering().language(&guess)?),
    };
    Ok((learned, Polarity::Permitted))
}

/// `datum` with its own copy of its word.
pub(crate) fn owned(datum: Datum<&[Symbol]>) -> Datum<Word> {
    match datum {
        Datum::Member(word) => Datum::Member(word.into()),
        Datum::NonMember(word) => Datum::NonMember(word.into()),
        Datum::Pause => Datum::Pause,
    }
}

/// One element or constraint of a grammar.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Listed {
    /// As reports print it.
    pub name: String,
    /// Its weight, where it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weight: Option<f64>,
}

impl Learned {
    /// The symbols that it knows.
    pub fn alphabet(&self) -> Alphabet {
        by_kind!(self,
            grammar => grammar.alphabet(),
            Self::Maxent(weighted) => weighted.likely().alphabet(),
            Self::Pattern(_, alphabet) => alphabet.clone(),
            Self::Automaton(language) => language.alphabet().into(),
        )
    }

    /// The symbols that it sees, if that is not all of them.
    pub fn tier(&self) -> Option<&Alphabet> {
        match self {
            Self::StrictlyLocal(grammar) => grammar.function().tier.as_ref(),
            Self::Maxent(weighted) => weighted.likely().function().tier.as_ref(),
            _ => None,
        }
    }

    /// The number of its permitted elements, its constraints, its pattern's items or its states.
    pub fn size(&self) -> usize {
        by_kind!(self,
            grammar => grammar.size(),
            Self::Maxent(weighted) => weighted.constraints().len(),
            Self::Pattern(pattern, _) => pattern.items().len(),
            Self::Automaton(language) => language.dfa().state_count(),
        )
    }

    /// The words that it accepts.
    pub fn language(&self) -> Result<Regular> {
        by_kind!(self,
            grammar => grammar.language(),
            Self::Maxent(weighted) => weighted.likely().language(),
            Self::Pattern(pattern, alphabet) => pattern.language(&Vec::from(alphabet.clone())),
            Self::Automaton(language) => Ok(language.clone()),
        )
    }

    /// The substrings or subsequences that it forbids.
    pub fn forbidden(&self) -> Result<Vec<Factor>> {
        match self {
            Self::StrictlyLocal(grammar) => grammar.forbidden(MAX_FORBIDDEN),
            Self::StrictlyPiecewise(grammar) => grammar.forbidden(MAX_FORBIDDEN),
            Self::Maxent(weighted) => weighted.likely().forbidden(MAX_FORBIDDEN),
            _ => Err(Error::input("a grammar of this class is no list of forbidden factors")
                .remedy("sl, sp, tsl, dai and maxent have such a list; save this one as .json or .att")),
        }
    }

    /// Its elements or its constraints. A pattern is one element, and an automaton has none.
    pub fn listing(&self, polarity: Polarity) -> Result<Vec<Listed>> {
        fn shown<E: Extension>(grammar: &Grammar<E>, polarity: Polarity) -> Result<Vec<Listed>> {
            let elements = match polarity {
                Polarity::Permitted => grammar.permitted(),
                Polarity::Forbidden => grammar.forbidden(MAX_FORBIDDEN)?,
            };
            Ok(elements.iter().map(grammar.printer()).map(|name| Listed { name, weight: None }).collect())
        }
        by_kind!(self,
            grammar => shown(grammar, polarity),
            Self::Maxent(weighted) => {
                let constraints = weighted.constraints().iter();
                Ok(constraints.map(|it| Listed { name: it.to_string(), weight: Some(it.weight) }).collect_vec())
            },
            Self::Pattern(pattern, _) => Ok(vec![Listed { name: pattern.to_string(), weight: None }]),
            Self::Automaton(_) => Ok(Vec::new()),
        )
    }
}

/// An automaton as its accepting states and its edges. The start is 0.
mod automaton {
    use itertools::Itertools;
    use rustc_hash::FxHashSet;
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

    use crate::automata::{Dfa, MAX_STATES, Regular, State, Symbol};

    #[derive(Serialize, Deserialize)]
    struct Saved {
        accepting: Vec<State>,
        edges: Vec<(State, Symbol, State)>,
    }

    pub fn serialize<S: Serializer>(language: &Regular, serializer: S) -> Result<S::Ok, S::Error> {
        let dfa = language.dfa();
        let accepting = dfa.states().filter(|&state| dfa.is_accepting(state)).collect();
        Saved { accepting, edges: dfa.transitions().collect() }.serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Regular, D::Error> {
        let Saved { accepting, edges } = Saved::deserialize(deserializer)?;
        let accepting = FxHashSet::from_iter(accepting);
        let mut edges = edges.into_iter().map(|(source, symbol, target)| (source, (symbol, target))).into_group_map();
        let leaving = |state: &State| edges.remove(state).unwrap_or_default();
        let dfa = Dfa::explore(Dfa::START, MAX_STATES, leaving, |state| accepting.contains(state));
        dfa.map(Regular::from).map_err(de::Error::custom)
    }
}
