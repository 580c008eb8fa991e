//! Validations as people and scripts read them.

use std::path::Path;

use indexmap::IndexMap;
use itertools::Itertools;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::run::{marked_steps, replay, steps};
use super::{Cell, Report, Table};
use crate::engines::validate::{self, Ledger, Progress, Request, Subject, Validation, Witness};
use crate::formats::{catalog, learner_file, ledger_file};
use crate::model::{Outcome, Result, counted, grouped, text};
use crate::row;

/// One variant of one construction, with each counterexample in full.
#[derive(Clone, Debug)]
pub struct ValidationReport {
    /// The result.
    pub validation: Validation,
    /// The file that the first counterexample was saved in, if it was.
    pub saved: Option<String>,
}

/// Many validations, a line each.
#[derive(Clone, Debug)]
pub enum Overview {
    /// For each construction its variants, the default first. All is well if the defaults hold.
    Variants(Vec<Vec<Validation>>),
    /// Mutants, with the ones that survive named.
    Mutants(Vec<Validation>),
}

impl From<Validation> for ValidationReport {
    fn from(validation: Validation) -> Self {
        Self { validation, saved: None }
    }
}

impl ValidationReport {
    /// Saves the first counterexample, if there is one, as a learner file, which its command then names.
    pub fn save_witness(&mut self, path: &Path) -> Result<()> {
        if let Some((_, witness)) = self.validation.refutations().next() {
            super::save(path, &learner_file::write(&witness.learner))?;
            self.saved = Some(path.display().to_string());
        }
        Ok(())
    }
}

impl Report for ValidationReport {
    fn text(&self) -> String {
        let it = &self.validation;
        let mut text = heading(it);
        text.extend(it.premises.iter().map(|premise| format!("Premise: {premise}\n")));
        let scopes = it.sweeps.iter().map(|swept| {
            let scope = format!("{}{}", swept.scope, if swept.complete { "" } else { ", up to a failure" });
            row![scope, swept.worlds, swept.met_premises, swept.skipped]
        });
        text += &format!("\n{}\n", Table::new(["scope", "worlds", "met premises", "skipped"], scopes).text());
        text += &format!("\n{}\n\n", claims(it).text());
        text.extend(it.measures.iter().map(|(name, sum)| format!("{name}: {}\n", grouped(sum))));
        let mut saved = self.saved.as_deref();
        for (claim, witness) in it.refutations() {
            text = format!("{}\n\n{}", text.trim_end(), counterexample(it, claim, witness, saved.take()));
        }
        format!("{}\n\n{}: {}\n", text.trim_end(), it.outcome(), conclusion(it))
    }

    fn table(&self) -> Option<Table<'_>> {
        Some(claims(&self.validation))
    }

    fn plot(&self) -> Result<Option<String>> {
        let witness = self.validation.refutations().next().map(|(_, witness)| witness);
        witness.map(|witness| super::learner::diagram(&witness.learner, &witness.text)?.svg()).transpose()
    }

    fn outcome(&self) -> Option<Outcome> {
        Some(self.validation.outcome())
    }
}

impl Serialize for ValidationReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        as_json(&self.validation, self.saved.as_deref()).serialize(serializer)
    }
}

impl Overview {
    /// Tests the variants of each of `subjects`, or else its `mutants`.
    pub fn of(
        subjects: &[Box<dyn Subject>],
        mutants: bool,
        request: &Request,
        progress: &(dyn Fn(Progress) + Sync),
    ) -> Result<Self> {
        let test = if mutants { validate::mutants } else { validate::variants };
        let all: Vec<_> = subjects.iter().map(|subject| test(&**subject, request, progress)).try_collect()?;
        Ok(if mutants { Self::Mutants(all.concat()) } else { Self::Variants(all) })
    }

    fn all(&self) -> Box<dyn Iterator<Item = &Validation> + '_> {
        match self {
            Self::Variants(constructions) => Box::new(constructions.iter().flatten()),
            Self::Mutants(mutants) => Box::new(mutants.iter()),
        }
    }

    fn conclusion(&self) -> String {
        match self {
            Self::Variants(constructions) => {
                let defaults = constructions.iter().flat_map(|variants| variants.first());
                let worlds = counted(defaults.map(|it| it.total(|swept| swept.worlds)).sum::<u64>(), "world");
                format!("the default variants of {}, in {worlds}", counted(constructions.len(), "construction"))
            }
            Self::Mutants(mutants) if mutants.is_empty() => "there are no mutants to test".to_owned(),
            Self::Mutants(mutants) => {
                let (caught, survivors): (Vec<_>, Vec<_>) = self.all().partition(|it| it.outcome() == Outcome::Refuted);
                let survivors = survivors.iter().map(|it| {
                    let expected = if it.is_harmless { ", as it should" } else { "" };
                    format!("\n{} survives{expected}: it {}", it.variant.name, it.variant.about)
                });
                format!("{} of {} caught{}", caught.len(), counted(mutants.len(), "mutant"), survivors.format(""))
            }
        }
    }
}

impl Report for Overview {
    fn text(&self) -> String {
        let mut text = format!("{}\n", self.table().map(Table::text).unwrap_or_default());
        if let Self::Mutants(_) = self {
            let doubt = if self.outcome() == Some(Outcome::Unknown) { "unknown: " } else { "" };
            return format!("{text}\n{doubt}{}\n", self.conclusion());
        }
        // The most telling failure is the first in which a run breaks a criterion.
        let failures = self.all().flat_map(|it| it.refutations().map(move |(claim, witness)| (it, claim, witness)));
        if let Some((it, claim, witness)) = failures.min_by_key(|(.., witness)| witness.criterion.is_none()) {
            text += &format!("\n{}\n{}", heading(it), counterexample(it, claim, witness, None));
            text += "\nSee any other in full with: inlimit validate CONSTRUCTION --variant VARIANT\n";
        }
        format!("{text}\n{}: {}\n", self.outcome().unwrap_or(Outcome::Unknown), self.conclusion())
    }

    fn table(&self) -> Option<Table<'_>> {
        let rows = self.all().map(|it| {
            let mut cells = row![&it.construction.name, &it.variant.name, it.outcome().to_string()];
            cells.extend([it.total(|swept| swept.worlds), it.total(|swept| swept.met_premises)].map(Cell::from));
            let refuted = it.claims.iter().filter(|(_, claim)| claim.verdict.witness().is_some()).collect_vec();
            cells.push(refuted.iter().map(|(name, _)| name).join(", ").into());
            cells.push(refuted.first().map(|(_, claim)| claim.verdict.scope()).into());
            cells
        });
        let version = if let Self::Mutants(_) = self { "mutant" } else { "variant" };
        Some(Table::new(["construction", version, "verdict", "worlds", "met_premises", "fails", "among"], rows))
    }

    /// A surviving mutant refutes nothing: it leaves open whether the claims and the scope would notice a fault.
    fn outcome(&self) -> Option<Outcome> {
        match self {
            Self::Variants(constructions) => {
                constructions.iter().flat_map(|it| it.first()).map(Validation::outcome).max()
            }
            Self::Mutants(mutants) => {
                let is_settled = |it: &Validation| it.is_harmless || it.outcome() == Outcome::Refuted;
                Some(if !mutants.is_empty() && mutants.iter().all(is_settled) {
                    Outcome::Bounded
                } else {
                    Outcome::Unknown
                })
            }
        }
    }
}

impl Serialize for Overview {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let key = if let Self::Mutants(_) = self { "mutants" } else { "variants" };
        let all = self.all().map(|validation| as_json(validation, None)).collect_vec();
        json!({ "verdict": self.outcome(), "scope": self.conclusion(), key: all }).serialize(serializer)
    }
}

/// A shard that is done. It has no verdict before it is merged, and its JSON is its file.
#[derive(Clone, Debug)]
pub struct ShardReport(pub Ledger);

impl Report for ShardReport {
    fn text(&self) -> String {
        let tallies = || self.0.accounts.iter().map(|account| &account.tally);
        let worlds = counted(tallies().map(|tally| tally.worlds).sum::<u64>(), "world");
        let failures = if tallies().any(|tally| tally.has_failure()) { "with" } else { "without" };
        format!("Shard {} is done: {worlds}, {failures} failures. `inlimit merge` gives the verdict.\n", self.0.shard)
    }
}

impl Serialize for ShardReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        ledger_file::Versioned::from(&self.0).serialize(serializer)
    }
}

fn heading(Validation { construction, variant, .. }: &Validation) -> String {
    let source = if construction.about.is_empty() { String::new() } else { format!(" ({})", construction.about) };
    let reading =
        if variant.about.is_empty() { String::new() } else { format!("Variant {}: {}\n", variant.name, variant.about) };
    format!("{}{source}\n{reading}", construction.name)
}

fn conclusion(it: &Validation) -> String {
    let (tested, untested) = (it.total(|swept| swept.met_premises), it.untested().join(", "));
    let passed = format!("no counterexample in {}", counted(tested, "world"));
    match it.outcome() {
        Outcome::Refuted => it.refutations().map(|(claim, _)| claim).join(", "),
        _ if tested == 0 && it.total(|swept| swept.skipped) > 0 => "no world could be examined".to_owned(),
        _ if tested == 0 => "vacuous, since no world met the premises".to_owned(),
        _ if untested.is_empty() => passed,
        _ => format!("{passed}, but {untested} never applied"),
    }
}

fn claims(validation: &Validation) -> Table<'_> {
    let rows = validation.claims.iter().map(|(name, claim)| {
        row![name, claim.verdict.outcome().to_string(), claim.applicable, claim.violations, &claim.statement]
    });
    Table::new(["claim", "verdict", "applicable", "violations", "statement"], rows)
}

fn counterexample(it: &Validation, claim: &str, witness: &Witness, saved: Option<&str>) -> String {
    let file = learner_file::write(&witness.learner);
    let file = file.lines().skip(1).map(|line| format!("    {line}").trim_end().to_owned()).join("\n");
    let run = match witness.trace.breach() {
        Some(_) => steps(&witness.trace),
        None => marked_steps(&witness.trace, |n| (n == witness.text.len()).then(|| format!("<- breaks {claim}"))),
    };
    let mut text = format!("{claim} fails when the given learner is\n\n{file}\n\n");
    if !witness.stages.is_empty() {
        text += &format!("The new hypotheses, stage by stage:\n\n{}\n\n", stages(witness));
    }
    let replay = if it.has_command { format!("Replay: {}\n", command(witness, saved)) } else { String::new() };
    format!("{text}The run of the new learner:\n\n{run}\n\n{}\n{replay}", witness.explanation)
}

/// A column for each stage at which some hypothesis grows.
fn stages(witness: &Witness) -> String {
    let stages = witness.stages.iter().flat_map(|it| &it.growth).map(|step| step.0).sorted().dedup().collect_vec();
    let rows = witness.stages.iter().map(|it| {
        let at = |&stage: &u64| it.growth.iter().rfind(|step| step.0 <= stage).map(|step| &step.1).into();
        row![&it.hypothesis].into_iter().chain(stages.iter().map(at)).collect()
    });
    Table::new(["stage".to_owned()].into_iter().chain(stages.iter().map(u64::to_string)), rows).text()
}

/// Without a file, the command carries the learner inline.
fn command(witness: &Witness, saved: Option<&str>) -> String {
    let is_plain = |file: &&str| !file.contains([',', '(', ')', '[', ']', '{', '}', '=', '"', '\'']);
    let given = saved.filter(is_plain).map_or_else(|| learner_file::write_inline(&witness.learner), str::to_owned);
    if witness.needs_validation && catalog::entries().any(|entry| entry.name() == witness.construction) {
        let options = witness.arguments.iter().map(|argument| format!("--{argument}"));
        let arguments = ["validate", &witness.construction, "--learner", &given].map(str::to_owned);
        return super::command(arguments.into_iter().chain(options));
    }
    let learner = format!("{}({})", witness.construction, [&given].into_iter().chain(&witness.arguments).join(", "));
    let target = witness.target.as_ref().map(|it| it.to_string());
    let criterion = witness.criterion.as_ref().map(|it| it.to_string());
    replay(&learner, &witness.text, target.as_deref(), criterion.as_deref())
}

fn as_json(validation: &Validation, mut saved: Option<&str>) -> Value {
    let mut claims = IndexMap::new();
    for (name, claim) in &validation.claims {
        let witness = claim.verdict.witness().map(|witness| {
            json!({
                "claim": name,
                "learner": learner_file::write(&witness.learner),
                "text": text::show(&witness.text),
                "explanation": witness.explanation,
                "stages": witness.stages,
                "run": witness.trace,
                "replay": validation.has_command.then(|| command(witness, saved.take())),
            })
        });
        let (verdict, scope) = (claim.verdict.outcome(), claim.verdict.scope());
        claims.insert(
            name,
            json!({
                "verdict": verdict,
                "scope": scope,
                "statement": claim.statement,
                "applicable": claim.applicable,
                "violations": claim.violations,
                "witness": witness,
            }),
        );
    }
    json!({
        "construction": validation.construction.name,
        "variant": validation.variant.name,
        "verdict": validation.outcome(),
        "scope": validation.scope(),
        "witness": claims.values().map(|claim| &claim["witness"]).find(|witness| !witness.is_null()),
        "premises": validation.premises,
        "worlds": validation.total(|swept| swept.worlds),
        "met_premises": validation.total(|swept| swept.met_premises),
        "skipped": validation.total(|swept| swept.skipped),
        "sweeps": validation.sweeps,
        "claims": claims,
        "measures": validation.measures,
    })
}
