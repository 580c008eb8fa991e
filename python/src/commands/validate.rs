//! `validate`, its shards, and `merge`.

use std::path::PathBuf;

use inlimit::constructions::staged::{Theorem, World};
use inlimit::engines::validate::{self as engine, Description, Job, Progress, Request, Shard, Subject, Sweep};
use inlimit::formats::catalog::Domain;
use inlimit::formats::ledger_file;
use inlimit::learners::Explicit;
use inlimit::model::{AnyLearner, Label};
use inlimit::report::checkpoint::sweep;
use inlimit::report::families::SimulationReport;
use inlimit::report::validate::{Overview, ValidationReport};
use inlimit::sets::Periodic;
use inlimit::{Error, Result};
use itertools::Itertools;
use pyo3::prelude::*;

use super::strings::Words;
use crate::construction::OwnTheorem;
use crate::keywords::Keywords;
use crate::replay::Replay;
use crate::report::Report;
use crate::session::{Place, Session, raise};
use crate::spec::Spec;

#[derive(FromPyObject)]
pub enum Topic {
    BuiltIn(String),
    Own(OwnTheorem),
}

/// A theorem in Python, with the fingerprint of its code.
struct Own(Theorem, String);

impl Topic {
    fn is_python(&self) -> bool {
        matches!(self, Self::Own(_))
    }

    fn replay(&self) -> Replay {
        match self {
            Self::BuiltIn(_) => Replay::Command,
            Self::Own(theorem) => Replay::Constructed { set_driven: theorem.is_set_driven() },
        }
    }

    fn load(self, session: &Session) -> Result<Box<dyn Subject>> {
        match self {
            Self::BuiltIn(name) => engine::subject(&name),
            Self::Own(theorem) => {
                let fingerprint = theorem.fingerprint.clone();
                Ok(Box::new(Own(theorem.build(session)?, fingerprint)))
            }
        }
    }
}

impl Subject for Own {
    fn describe(&self) -> Description {
        self.0.describe()
    }

    fn sweeps(&self, version: &str, request: &Request) -> Result<Vec<Box<dyn Sweep + '_>>> {
        self.0.sweeps(version, request)
    }

    /// [`Replay::Constructed`] turns the command into a call.
    fn has_command(&self, _: &Label) -> bool {
        true
    }

    fn fingerprint(&self) -> Option<&str> {
        Some(&self.1)
    }
}

/// Progress follows each block, so counts from after an exception never reach a ledger.
fn progress(session: &Session) -> impl Fn(Progress) + Sync {
    |_| session.leave_if_over()
}

#[pyfunction]
pub fn validate(py: Python, topic: Option<Topic>, learner: Option<Spec>, options: Keywords) -> PyResult<Report> {
    let (mut request, mutants) = (request(&options)?, options.flag("mutants")?);
    let checkpoint: Option<PathBuf> = options.get("checkpoint")?;
    let is_python = topic.as_ref().is_some_and(Topic::is_python) || learner.as_ref().is_some_and(Spec::is_python);
    let replay = topic.as_ref().map_or(Replay::Command, Topic::replay);
    let result = Place::of(is_python, options.threads()?).run(py, move |session| {
        if let Some(spec) = learner {
            let (name, is_python) = (spec.name.clone(), spec.is_python());
            let given = spec.load(session, Some(Domain::Numbers))?.numbers()?;
            if let Some(Topic::BuiltIn(construction)) = &topic
                && let Some(report) = SimulationReport::of(construction, &name, &given, &request, mutants)?
            {
                return Ok(Report::new(report));
            }
            request.learner = Some(if is_python { tabulate(&given, &mut request) } else { (&given).try_into() }?);
        }
        let subjects = match topic.map(|topic| topic.load(session)).transpose()? {
            Some(subject) if mutants => vec![subject],
            Some(subject) => {
                let job = Job::new(&*subject, &request)?;
                let ledger = sweep(&job, Shard::WHOLE, checkpoint.as_deref(), &progress(session))?;
                return Ok(Report::new(ValidationReport::from(job.conclude(&[ledger])?)));
            }
            None => engine::subjects(),
        };
        Overview::of(&subjects, mutants, &request, &progress(session)).map(Report::new)
    });
    Report::answer(result?, replay)
}

/// A learner that is code is written out as a table.
fn tabulate(learner: &AnyLearner<Periodic>, request: &mut Request) -> Result<Explicit> {
    let elements = request.elements.take().ok_or_else(|| {
        Error::input("a learner in Python is cut down to a table").remedy("say to how many `elements`")
    })?;
    World::of(learner, elements)?.table().map(Explicit::Table)
}

#[pyfunction]
pub fn shard(py: Python, topic: Topic, number: u32, count: u32, options: Keywords) -> PyResult<String> {
    let (request, checkpoint) = (request(&options)?, options.get::<PathBuf>("checkpoint")?);
    let ledger = Place::of(topic.is_python(), options.threads()?).run(py, move |session| {
        let subject = topic.load(session)?;
        let job = Job::new(&*subject, &Request { count: true, ..request })?;
        ledger_file::write(&sweep(&job, Shard::new(number, count)?, checkpoint.as_deref(), &progress(session))?)
    });
    ledger?.map_err(raise)
}

#[pyfunction]
pub fn merge(py: Python, topic: Topic, shards: Vec<Words>) -> PyResult<Report> {
    let replay = topic.replay();
    let result = Place::of(topic.is_python(), None).run(py, move |session| {
        let subject = topic.load(session)?;
        let ledgers: Vec<_> = shards.iter().map(|shard| ledger_file::parse(&shard.read()?)).try_collect()?;
        Ok(Report::new(ValidationReport::from(engine::merge(&*subject, &ledgers)?)))
    });
    Report::answer(result?, replay)
}

fn request(options: &Keywords) -> PyResult<Request> {
    let default = Request::default();
    Ok(Request {
        variant: options.get("variant")?,
        worlds: options.get("worlds")?,
        elements: options.get("elements")?,
        stages: options.get("stages")?,
        states: options.get("states")?,
        b: options.parsed("b")?,
        pairing: options.get("pairing")?,
        samples: options.get("samples")?,
        seed: options.get("seed")?.unwrap_or(default.seed),
        count: options.flag("count")?,
        max_worlds: options.get("max_worlds")?.unwrap_or(default.max_worlds),
        ..default
    })
}
