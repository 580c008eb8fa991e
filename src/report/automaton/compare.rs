//! How two regular sets lie to each other.

use crate::automata::Word;
use crate::engines::compare::Comparison;
use crate::model::Outcome;
use crate::report::Report;

impl Report for Comparison {
    fn text(&self) -> String {
        let relation = match self.relation {
            "subset" | "superset" => format!("the first set is a proper {} of the second", self.relation),
            relation => format!("the sets are {relation}"),
        };
        let only = |word: &Option<Word>, set| word.as_ref().map(|it| format!("least word only in the {set}: {it}\n"));
        let words = [only(&self.only_first, "first"), only(&self.only_second, "second")].into_iter().flatten();
        format!("{}: {}\n{relation}\n{}", self.verdict.outcome(), self.verdict.scope(), words.collect::<String>())
    }

    fn outcome(&self) -> Option<Outcome> {
        Some(self.verdict.outcome())
    }
}
