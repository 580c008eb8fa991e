//! Membership in the class of a learner, and the closure properties of a class.

use std::fmt::Write;

use itertools::Itertools;
use serde::Serialize;

use crate::automata::{Regular, Word};
use crate::engines::score::Classified;
use crate::learners::merging::{Canonical, Conflict, Counterexample, Merging, Operation, Samples};
use crate::model::{Outcome, Result, Verdict};
use crate::report::{Report, Table, command};
use crate::row;

/// A larger sample is no use on a command line.
const LONGEST_REPLAY: usize = 1000;

/// Whether a language is in the class of a string extension learner.
#[derive(Clone, Debug, Serialize)]
pub struct ExtensionReport {
    #[serde(flatten)]
    classified: Classified,
    class: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    replay: Option<String>,
}

impl ExtensionReport {
    /// The learner of the class is called `name` on the command line. The replay ends on the word that it overshoots by.
    pub fn new(classified: Classified, name: &str) -> Self {
        let stranger = classified.verdict.witness().filter(|_| classified.sample.len() <= LONGEST_REPLAY);
        let text =
            stranger.map(|word| classified.sample.iter().map(Word::to_string).chain([format!("!{word}")]).join(","));
        let replay = text.map(|text| command(["run", name, "--text", &text, "--criterion", "Inf Cons"]));
        Self { classified, class: name.to_owned(), replay }
    }
}

impl Report for ExtensionReport {
    fn text(&self) -> String {
        let (verdict, class) = (&self.classified.verdict, &self.class);
        let mut text = match verdict.witness() {
            None => format!("proved: the language is in the class of {class} ({})\n", verdict.scope()),
            Some(word) => format!(
                "refuted: the language is not in the class of {class}\n\
                 {word} is no member, but each grammar that accepts all members accepts it too.\n"
            ),
        };
        text.extend(self.replay.iter().map(|replay| format!("replay: {replay}\n")));
        text
    }

    fn outcome(&self) -> Option<Outcome> {
        Some(self.classified.verdict.outcome())
    }
}

/// Whether a language is in the class of a merging learner.
#[derive(Clone, Debug, Serialize)]
pub struct MembershipReport {
    #[serde(flatten)]
    verdict: Verdict<Conflict>,
    class: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    replay: Option<String>,
}

impl MembershipReport {
    /// Tests the language of `canonical`. The learner of the class is called `name` on the command line.
    pub fn new(canonical: &Canonical, name: &str) -> Result<Self> {
        let verdict = canonical.membership()?;
        let members = verdict.witness().map(|conflict| conflict.words().iter().take(3).unique().join(","));
        let replay = members.map(|text| command(["run", name, "--text", &text, "--why"]));
        Ok(Self { verdict, class: canonical.function().to_string(), replay })
    }
}

fn explained(conflict: &Conflict) -> String {
    let ([first, second], [both_first, both_second, member, stranger]) = (&conflict.prefixes, conflict.words());
    format!(
        "f({first}) = f({second}) = {}, and {both_first} and {both_second} are members, so the two prefixes must have \
         the same endings.\nBut {member} is a member and {stranger} is not.\n",
        conflict.value
    )
}

impl Report for MembershipReport {
    fn text(&self) -> String {
        let (outcome, scope, class) = (self.verdict.outcome(), self.verdict.scope(), &self.class);
        match self.verdict.witness().zip(self.replay.as_ref()) {
            None => format!("{outcome}: the language is {class} ({scope})\n"),
            Some((conflict, replay)) => {
                format!("{outcome}: the language is not {class}\n{}replay: {replay}\n", explained(conflict))
            }
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        Some(self.verdict.outcome())
    }
}

/// What a search says about the closure of a class under each of some operations.
#[derive(Clone, Debug, Serialize)]
pub struct ClosureReport {
    /// The weightiest of the verdicts.
    #[serde(flatten)]
    verdict: Option<Verdict<Counterexample>>,
    class: String,
    operations: Vec<Searched>,
}

#[derive(Clone, Debug, Serialize)]
struct Searched {
    operation: Operation,
    #[serde(flatten)]
    verdict: Verdict<Counterexample>,
    #[serde(skip_serializing_if = "Option::is_none")]
    replay: Option<String>,
}

impl ClosureReport {
    /// Searches the guesses on `samples`. The learner is called `name` on the command line.
    pub fn new(learner: &Merging, name: &str, operations: &[Operation], samples: &Samples) -> Result<Self> {
        let search = |&operation: &Operation| {
            let verdict = learner.closure(operation, samples)?;
            let replay = verdict.witness().map(|it| command(["automaton", "member", name, &it.result.to_string()]));
            Ok(Searched { operation, verdict, replay })
        };
        let operations = operations.iter().map(search).collect::<Result<Vec<_>>>()?;
        let verdict = operations.iter().rev().map(|it| &it.verdict).max_by_key(|it| it.outcome()).cloned();
        Ok(Self { verdict, class: learner.function().to_string(), operations })
    }
}

impl Report for ClosureReport {
    fn text(&self) -> String {
        let mut text = format!("Are the {} languages closed?\n\n", self.class);
        text += &(self.table().map(Table::text).unwrap_or_default() + "\n\n");
        for scope in self.operations.iter().map(|it| it.verdict.scope()).unique() {
            _ = writeln!(text, "scope: {scope}");
        }
        if let [Searched { verdict, replay: Some(replay), .. }] = &self.operations[..] {
            verdict.witness().into_iter().for_each(|found| text += &explained(&found.conflict));
            _ = writeln!(text, "replay: {replay}");
        }
        text
    }

    fn table(&self) -> Option<Table<'_>> {
        let rows = self.operations.iter().map(|Searched { operation, verdict, .. }| {
            let operand = |at| verdict.witness().and_then(|found| found.operands.get(at)).map(Regular::to_string);
            let result = verdict.witness().map(|found| found.result.to_string());
            row![operation.to_string(), verdict.outcome().to_string(), operand(0), operand(1), result]
        });
        Some(Table::new(["operation", "verdict", "first", "second", "result"], rows))
    }

    fn outcome(&self) -> Option<Outcome> {
        self.verdict.as_ref().map(Verdict::outcome)
    }
}
