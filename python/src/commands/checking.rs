//! `check`, `implies`, `adversary` and `decide`.

use inlimit::engines::check::{self as checker, Question};
use inlimit::engines::decide::Decider;
use inlimit::engines::{adversary as opponent, implies as implication};
use inlimit::families::{AnyClass, Automatic, Budget, Class};
use inlimit::formats::catalog::{Domain, Loaded, Task};
use inlimit::formats::{family_file, learner_file};
use inlimit::learners::Explicit;
use inlimit::model::{AnyLearner, Language};
use inlimit::report::checking::{AdversaryReport, CheckReport, ImpliesReport, picture};
use inlimit::report::families::{Decision, DecisionOptions, VerificationReport};
use inlimit::{Result, analysis};
use itertools::Itertools;
use pyo3::prelude::*;

use super::answer;
use crate::keywords::{Keywords, parse};
use crate::language::Set;
use crate::report::Report;
use crate::session::Session;
use crate::spec::Spec;

#[pyfunction]
pub fn check(py: Python, learner: Spec, targets: Vec<Set>, options: Keywords) -> PyResult<Report> {
    let job = Check {
        name: learner.name.clone(),
        targets,
        question: Question::new(options.parsed("criterion")?, options.flag("informant")?),
        random: options.flag("random")?,
        universe: options.get("universe")?,
        states: options.within("states", 1..=analysis::Budget::MAX.states)?,
    };
    answer(py, learner.is_python(), options.threads()?, move |session| {
        let learner = learner.load(session, job.targets.iter().chain(&job.universe).find_map(Set::domain))?;
        let families = || family_file::load(&job.targets.iter().map(Set::notation).collect_vec());
        let is_plain = !job.random && job.universe.is_none();
        match VerificationReport::of(&job.name, &learner, &job.question, is_plain, families)? {
            Some(report) => Ok(Report::new(report)),
            None => learner.apply(job),
        }
    })
}

struct Check {
    name: String,
    targets: Vec<Set>,
    question: Question,
    random: bool,
    universe: Option<Set>,
    states: Option<usize>,
}

impl Task for Check {
    type Output = Result<Report>;

    fn on<L: Language>(self, learner: AnyLearner<L>) -> Result<Report> {
        let Self { name, targets, question, random, universe, states } = self;
        let class: Vec<L> = targets.iter().map(Set::to).collect::<Result<_>>().map_err(|it| it.origin("targets"))?;
        let universe = universe.as_ref().map(Set::to).transpose().map_err(|it| it.origin("universe"))?;
        let checked = checker::ask(&learner, &class, &question, &checker::Options { random, universe, states })?;
        let picture = picture(&learner, &question, &checked).ok();
        Ok(Report::new(CheckReport { learner: name, question, checked, picture }))
    }
}

#[pyfunction]
pub fn implies(py: Python, premise: String, conclusion: String, elements: u64) -> PyResult<Report> {
    answer(py, false, None, move |_| {
        let (premise, conclusion) = (parse("premise", &premise)?, parse("conclusion", &conclusion)?);
        let verdict = implication::implies(&premise, &conclusion, elements)?;
        let write = |learner| learner_file::write_inline(&Explicit::FiniteState(learner));
        Ok(Report::new(ImpliesReport::new(&premise, &conclusion, verdict, write)))
    })
}

#[pyfunction]
pub fn adversary(py: Python, learner: Spec, limit: Set, options: Keywords) -> PyResult<Report> {
    let job = Adversary { name: learner.name.clone(), limit, options: play(&options)? };
    answer(py, learner.is_python(), None, move |session| learner.load(session, job.limit.domain())?.apply(job))
}

struct Adversary {
    name: String,
    limit: Set,
    options: opponent::Options,
}

impl Task for Adversary {
    type Output = Result<Report>;

    fn on<L: Language>(self, learner: AnyLearner<L>) -> Result<Report> {
        let limit: L = self.limit.to().map_err(|error| error.origin("limit"))?;
        let attack = opponent::adversary(&learner, &limit, |b| limit.up_to(b), &self.options)?;
        Ok(Report::new(AdversaryReport { learner: self.name, attack }))
    }
}

fn play(options: &Keywords) -> PyResult<opponent::Options> {
    let default = opponent::Options::default();
    Ok(opponent::Options {
        rounds: options.within("rounds", 1..=opponent::Options::MAX_ROUNDS)?.unwrap_or(default.rounds),
        patience: options.within("patience", 1..=opponent::Options::MAX_PATIENCE)?.unwrap_or(default.patience),
        ..default
    })
}

#[pyfunction]
pub fn decide(py: Python, families: Vec<Set>, against: Option<Spec>, options: Keywords) -> PyResult<Report> {
    let (default, is_python) = (DecisionOptions::default(), against.as_ref().is_some_and(Spec::is_python));
    let budget = Budget::states(options.get("states")?.unwrap_or(Budget::DEFAULT_STATES));
    let job = Decide {
        families: families.iter().map(Set::notation).collect(),
        options: DecisionOptions {
            goal: options.parsed("criterion")?,
            members: options.within("members", 0..=DecisionOptions::MAX.into())?.unwrap_or(default.members),
            mind_changes: options
                .within("mind_changes", 0..=DecisionOptions::MAX.into())?
                .map_or(default.mind_changes, |it| it as u64),
        },
        against,
        play: play(&options)?,
    };
    answer(py, is_python, None, move |session| match AnyClass::new(family_file::load(&job.families)?, budget)? {
        AnyClass::Numbers(class) => job.on(session, class, Domain::Numbers, Loaded::numbers),
        AnyClass::Strings(class) => job.on(session, class, Domain::Strings, Loaded::strings),
    })
}

struct Decide {
    families: Vec<String>,
    options: DecisionOptions,
    against: Option<Spec>,
    play: opponent::Options,
}

impl Decide {
    fn on<L: Automatic>(
        self,
        session: &Session,
        class: Class<L>,
        domain: Domain,
        narrow: fn(Loaded) -> Result<AnyLearner<L>>,
    ) -> Result<Report> {
        let decider = Decider::new(class);
        let Some(spec) = self.against else {
            return Decision::new(&decider, &self.families, &self.options).map(Report::new);
        };
        let name = spec.name.clone();
        let learner = spec.load(session, Some(domain)).and_then(narrow).map_err(|error| error.origin("against"))?;
        let attack = decider.attack(&self.options.goal.unwrap_or_default(), &learner, self.play)?;
        Ok(Report::new(AdversaryReport { learner: name, attack }))
    }
}
