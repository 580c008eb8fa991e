//! The census of register machines.

use indexmap::IndexMap;
use serde::Serialize;

use crate::engines::machines::records;
use crate::machines::Proof;
use crate::machines::register::census::Census;
use crate::model::{Outcome, Verdict};
use crate::report::{Report, Table, command, grouped};
use crate::row;

/// A census. Its verdict is about the claim that no machine of this size outdoes the two records.
#[derive(Clone, Debug, Serialize)]
pub struct CensusReport {
    #[serde(flatten)]
    verdict: Verdict<()>,
    instructions: usize,
    steps: u64,
    machines: u64,
    halting: u64,
    never: IndexMap<Proof, u64>,
    holdouts: u64,
    champion: Option<Champion>,
    largest_register: Option<Largest>,
    #[serde(skip_serializing_if = "Option::is_none")]
    listed_holdouts: Option<Vec<String>>,
}

#[derive(Clone, Debug, Serialize)]
struct Champion {
    program: String,
    steps: u64,
}

#[derive(Clone, Debug, Serialize)]
struct Largest {
    program: String,
    value: u64,
}

impl CensusReport {
    /// The report of a census of this size and budget. If it `lists_holdouts`, they are its table.
    pub fn new(census: &Census, instructions: usize, steps: u64, lists_holdouts: bool) -> Self {
        let (longest, largest) = (&census.champion, &census.largest_register);
        Self {
            verdict: records(census, instructions, steps),
            instructions,
            steps,
            machines: census.machines(),
            halting: census.halting,
            never: Proof::ALL.into_iter().zip(census.never).collect(),
            holdouts: census.holdouts,
            champion: (census.halting > 0)
                .then(|| Champion { program: longest.program.to_string(), steps: longest.value }),
            largest_register: (largest.value > 0)
                .then(|| Largest { program: largest.program.to_string(), value: largest.value }),
            listed_holdouts: lists_holdouts.then(|| census.listed_holdouts.iter().map(ToString::to_string).collect()),
        }
    }

    fn counts(&self) -> Table<'_> {
        let never = self.never.iter().map(|(proof, &count)| row![format!("never halts: {proof}"), count]);
        let rest = [row!["holdout", self.holdouts], row!["all", self.machines]];
        Table::new(["fate", "machines"], [row!["halts", self.halting]].into_iter().chain(never).chain(rest))
    }
}

impl Report for CensusReport {
    fn text(&self) -> String {
        let mut text = self.counts().text() + "\n\n";
        if let Some(holdouts) = self.listed_holdouts.as_ref().filter(|it| !it.is_empty()) {
            text += &format!(
                "Holdouts, {} of {}:\n{}\n\n",
                grouped(holdouts.len()),
                grouped(self.holdouts),
                holdouts.join("\n")
            );
        }
        text.extend(self.champion.iter().map(|it| format!("Most steps: {}, by {}\n", grouped(it.steps), it.program)));
        text.extend(
            self.largest_register
                .iter()
                .map(|it| format!("Largest register: {}, by {}\n", grouped(it.value), it.program)),
        );
        text += &format!("{}: {}\n", self.verdict.outcome(), self.verdict.scope());
        text.extend(self.champion.iter().map(|it| format!("Replay: {}\n", command(["machine", "run", &it.program]))));
        text
    }

    fn table(&self) -> Option<Table<'_>> {
        Some(match &self.listed_holdouts {
            Some(holdouts) => Table::new(["holdout"], holdouts.iter().map(|program| row![program])),
            None => self.counts(),
        })
    }

    fn outcome(&self) -> Option<Outcome> {
        Some(self.verdict.outcome())
    }
}
