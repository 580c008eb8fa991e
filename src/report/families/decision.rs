//! What `decide` says of a class.

use indexmap::IndexMap;
use itertools::Itertools;
use serde::Serialize;

use crate::engines::decide::{Answer, Decider, Goal, MindChanges, Question, TellTale, Witness};
use crate::families::{Automatic, Member};
use crate::model::{Datum, Language, Outcome, Result, Verdict, known, text};
use crate::report::{Report, Table, command};
use crate::row;

/// The criteria of an overview.
const OVERVIEW: [&str; 5] = ["Ex", "Fin", "SMon", "Ex*", "noisy"];

/// What to find out about a class.
#[derive(Clone, Debug)]
pub struct DecisionOptions {
    /// The one criterion to decide. Without it the report is an overview.
    pub goal: Option<Goal>,
    /// For how many members to show a tell-tale.
    pub members: usize,
    /// Up to how many mind changes an overview tries.
    pub mind_changes: u64,
}

impl DecisionOptions {
    /// The most members, and the most mind changes, that a user may ask for.
    pub const MAX: u16 = 1000;
}

impl Default for DecisionOptions {
    fn default() -> Self {
        Self { goal: None, members: 4, mind_changes: 16 }
    }
}

/// The verdicts on a class.
#[derive(Clone, Debug, Serialize)]
#[serde(bound = "L: Language")]
pub struct Decision<L> {
    /// The verdict on the one criterion, if one was asked for.
    #[serde(flatten)]
    pub verdict: Option<Verdict<Witness<L>>>,
    /// The families whose union the class is.
    pub families: Vec<String>,
    /// By criterion.
    pub criteria: IndexMap<String, Finding<L>>,
    /// In an overview, `Fin` from an informant.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub finite_from_informant: Option<Finding<L>>,
    /// In an overview, the least number of mind changes that is enough, if there is one.
    pub mind_changes: Option<u64>,
    /// In an overview, all that is known of mind changes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mind_change_bound: Option<MindChanges>,
}

/// The verdict on one criterion, with what follows from it.
#[derive(Clone, Debug, Serialize)]
#[serde(bound = "L: Language")]
pub struct Finding<L> {
    /// The verdict.
    #[serde(flatten)]
    pub answer: Answer<L>,
    /// After a yes, the learner as `run` takes it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub learner: Option<String>,
    /// After a yes, the tell-tales of the first members.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tell_tales: Vec<TellTale<L>>,
    /// A command that runs the learner, or that sets the adversary on one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub replay: Option<String>,
}

impl<L: Automatic> Decision<L> {
    /// Decides what `options` ask of the class, which the user named by `arguments`.
    pub fn new(decider: &Decider<L>, arguments: &[String], options: &DecisionOptions) -> Result<Self> {
        let members =
            known(decider.class().members().take(options.members).collect::<Result<Vec<_>>>())?.unwrap_or_default();
        let find = |goal: &Goal| Finding::new(decider, goal, arguments, &members);
        let families = decider.class().families().map(ToString::to_string).collect();
        let (verdict, criteria, finite_from_informant, bound) = match &options.goal {
            Some(goal) => {
                let finding = find(goal)?;
                (Some(finding.answer.verdict.clone()), IndexMap::from([(goal.to_string(), finding)]), None, None)
            }
            None => {
                let criteria = OVERVIEW.into_iter().map(|name| Ok((name.to_owned(), find(&name.parse()?)?)));
                let criteria = criteria.collect::<Result<_>>()?;
                (None, criteria, Some(find(&"Inf Fin".parse()?)?), Some(decider.mind_changes(options.mind_changes)?))
            }
        };
        let mind_changes = bound.and_then(MindChanges::count);
        Ok(Self { verdict, families, criteria, finite_from_informant, mind_changes, mind_change_bound: bound })
    }

    /// Each criterion with its finding.
    pub(crate) fn findings(&self) -> impl Iterator<Item = (&str, &Finding<L>)> {
        let from_informant = self.finite_from_informant.iter().map(|finding| ("Inf Fin", finding));
        self.criteria.iter().map(|(name, finding)| (name.as_str(), finding)).chain(from_informant)
    }

    fn details(&self, name: &str, finding: &Finding<L>) -> String {
        let label = |member: &Member<L>| member.label(self.families.len());
        let verdict = &finding.answer.verdict;
        let Some(witness) = verdict.witness() else {
            let mut text = format!("{name}: {} ({})\n", verdict.outcome(), verdict.scope());
            if !finding.tell_tales.is_empty() {
                let row = |it: &TellTale<L>| {
                    row![it.member.language.to_string(), label(&it.member), it.bound, it.tell_tale.to_string()]
                };
                let table = Table::new(["member", "from", "bound", "tell-tale"], finding.tell_tales.iter().map(row));
                text += &format!("\n{}\n\n", table.text());
            }
            return text + &finding.replay.iter().map(|command| format!("Run the learner: {command}\n")).join("");
        };
        let member = row![None::<u64>, witness.member.language.to_string(), label(&witness.member)];
        let rivals = witness.rivals.iter().map(|it| row![it.bound, it.member.language.to_string(), label(&it.member)]);
        let table = Table::new(["fits up to", "member", "from"], [member].into_iter().chain(rivals)).text();
        let mut text = format!("{name}: refuted. {}.\n\n{table}\n\n", sentence(&witness.reason));
        if let Some(pattern) = &witness.pattern {
            let (b, family) = (&pattern.bound, &self.families[pattern.family]);
            text += &format!("For every {b} in {}, take {family} with {}.\n", pattern.bounds, pattern.parameters);
        }
        text + &finding.replay.iter().map(|command| format!("Watch the adversary: {command}\n")).join("")
    }
}

impl<L: Automatic> Finding<L> {
    fn new(decider: &Decider<L>, goal: &Goal, arguments: &[String], members: &[Member<L>]) -> Result<Self> {
        let answer = decider.decide(goal)?;
        let mut finding = Self { learner: None, tell_tales: Vec::new(), replay: None, answer };
        match (finding.answer.verdict.outcome(), finding.answer.question) {
            (Outcome::Proved, Some(question)) => {
                for member in members.iter().filter(|_| question.has_tell_tales()) {
                    finding.tell_tales.extend(known(decider.tell_tale(question, member.clone()))?.flatten());
                }
                let learner = called("tell-tale", arguments, (*goal != Goal::default()).then_some(goal));
                let everything = decider.class().everything();
                // The example should be short, and yet reach its tell-tale.
                let size = |it: &TellTale<L>| everything.up_to(it.bound).ok()?.size().filter(|&size| size <= 32);
                let reached = finding.tell_tales.iter().rev().find_map(|it| Some((&it.member, size(it)?.max(8))));
                finding.replay = reached.or(members.first().map(|member| (member, 8))).map(|(member, steps)| {
                    let data = match question {
                        Question::FiniteFromInformant | Question::LimitFromInformant => {
                            ["--text".to_owned(), informant(&everything, &member.language, steps as usize)]
                        }
                        _ => ["--steps".to_owned(), steps.to_string()],
                    };
                    command(["run", &learner, "--target", &member.language.to_string(), &data[0], &data[1]])
                });
                finding.learner = Some(learner);
            }
            (Outcome::Refuted, Some(Question::Limit | Question::Anomalies(_))) => {
                // The game is only worth watching against a learner that names the sublanguages.
                let rival = finding.answer.verdict.witness().map(|witness| witness.rivals[0].member.clone());
                let has_tell_tale = rival.map(|rival| known(decider.tell_tale(Question::Limit, rival))).transpose()?;
                finding.replay = has_tell_tale.flatten().flatten().map(|_| {
                    let (learner, goal) = (called("minimal", arguments, None), goal.to_string());
                    let families = arguments.iter().map(String::as_str);
                    command(["decide"].into_iter().chain(families).chain(["--criterion", &goal, "--against", &learner]))
                });
            }
            _ => {}
        }
        Ok(finding)
    }

    /// `yes`, `no` or `unknown`.
    pub(crate) fn learnable(&self) -> &'static str {
        learnable(self.answer.verdict.outcome())
    }

    fn why(&self) -> &str {
        match (self.answer.verdict.witness(), self.answer.question.filter(|_| self.learner.is_some())) {
            (Some(witness), _) => &witness.reason,
            (_, Some(question)) => question.assurance(),
            _ => self.answer.verdict.scope(),
        }
    }
}

impl<L: Automatic> Report for Decision<L> {
    fn text(&self) -> String {
        const MOST_LISTED: usize = 12;
        let listed = self
            .families
            .iter()
            .take(MOST_LISTED)
            .zip(1..)
            .map(|(family, number)| format!("Family {number}: {family}\n"));
        let mut text = listed.collect::<String>();
        text.extend(self.families.len().checked_sub(MOST_LISTED + 1).map(|more| format!("and {} more\n", more + 1)));
        if let Some(bound) = self.mind_change_bound {
            let rows = self.findings().map(|(name, finding)| row![name, finding.learnable(), finding.why()]);
            text +=
                &format!("\n{}\n\nMind changes: {bound}\n", Table::new(["criterion", "learnable", "why"], rows).text());
        }
        // An overview spells out `Ex`, and after a no also `Ex*` if that holds.
        let is_no = |name| self.criteria.get(name).is_some_and(|it: &Finding<L>| it.answer.verdict.witness().is_some());
        for (name, finding) in self.findings() {
            if self.verdict.is_some() || name == "Ex" || (name == "Ex*" && is_no("Ex") && finding.learner.is_some()) {
                text += &format!("\n{}\n", self.details(name, finding).trim_end());
            }
        }
        text
    }

    fn table(&self) -> Option<Table<'_>> {
        let rows = self
            .findings()
            .map(|(name, it)| row![name, it.answer.verdict.outcome().to_string(), it.why(), it.learner.as_ref()]);
        let bound =
            self.mind_change_bound.map(|bound| row!["mind changes", None::<u64>, bound.to_string(), None::<u64>]);
        Some(Table::new(["criterion", "verdict", "why", "learner"], rows.chain(bound)))
    }

    fn outcome(&self) -> Option<Outcome> {
        self.verdict.as_ref().map(Verdict::outcome)
    }
}

pub(super) fn learnable(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Proved => "yes",
        Outcome::Refuted => "no",
        Outcome::Bounded | Outcome::Unknown => "unknown",
    }
}

/// A built-in learner for the class that `arguments` name.
fn called(name: &str, arguments: &[String], goal: Option<&Goal>) -> String {
    let is_plain = |it: &str| {
        !it.contains(['\\', '"']) && (it.ends_with('}') && !it.contains("where") || !it.contains([',', '=', '(', ')']))
    };
    let quoted = |it: &String| match it {
        _ if is_plain(it) => it.clone(),
        _ if it.contains('"') => format!("'{it}'"),
        _ => format!("\"{it}\""),
    };
    format!("{name}({})", arguments.iter().map(quoted).chain(goal.map(|goal| format!("criterion={goal}"))).join(", "))
}

/// The start of the canonical informant.
fn informant<L: Language>(everything: &L, language: &L, length: usize) -> String {
    text::show(&text::informant(language, everything).take(length).filter(|it| *it != Datum::Pause).collect_vec())
}

/// With a capital, unless it starts with a set.
fn sentence(clause: &str) -> String {
    let mut characters = clause.chars();
    characters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(characters).collect()
}
