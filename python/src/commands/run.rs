//! `run`.

use inlimit::Result;
use inlimit::engines::run::Options;
use inlimit::formats::catalog::{Domain, Task};
use inlimit::formats::{Source, corpus, text_file};
use inlimit::model::{AnyLearner, Datum, Language, text};
use inlimit::report::run::RunReport;
use inlimit::texts::{Presentable, Recipe};
use pyo3::prelude::*;

use super::answer;
use super::strings::{Words, reading};
use crate::keywords::Keywords;
use crate::language::{Element, Set};
use crate::report::Report;
use crate::spec::Spec;

/// A sequence in the notation, or its data with `None` for a pause.
enum Text {
    Notation(String),
    Data(Vec<Option<Element>>),
}

struct Run {
    name: String,
    text: Option<Text>,
    corpus: Option<Source>,
    reading: corpus::Options,
    tokens: bool,
    recipe: Recipe,
    options: Options<Set>,
}

#[pyfunction]
pub fn run(py: Python, learner: Spec, corpus: Option<Words>, options: Keywords) -> PyResult<Report> {
    let mut job = Run {
        name: learner.name.clone(),
        text: options.get("text")?,
        corpus: None,
        reading: reading(&options)?,
        tokens: options.flag("tokens")?,
        recipe: recipe(&options)?,
        options: Options {
            target: options.get("target")?,
            criterion: options.parsed("criterion")?,
            stage: options.get("stage")?.unwrap_or(Options::<()>::default().stage),
            explain: options.flag("why")?,
        },
    };
    answer(py, learner.is_python(), None, move |session| {
        job.corpus = corpus.as_ref().map(Words::read).transpose()?;
        learner.load(session, job.domain())?.apply(job)
    })
}

fn recipe(options: &Keywords) -> PyResult<Recipe> {
    Ok(Recipe {
        steps: options.get("steps")?,
        seed: options.get("seed")?,
        shuffle: options.flag("shuffle")?,
        pauses: options.get("pauses")?,
        repeats: options.get("repeats")?,
        draw: options.parsed("draw")?,
        grammar: options.read("grammar", |text: String| text_file::grammar(&text))?,
        generator: options.read("generator", |text: String| text_file::generator(&text))?,
        noise: options.get("noise")?,
        intrusions: options.get("intrusions")?,
        noise_kind: options.parsed("noise_kind")?,
    })
}

impl Run {
    fn domain(&self) -> Option<Domain> {
        let of_text = || match self.text.as_ref()? {
            Text::Notation(text) => Some(Domain::of_data(text)),
            Text::Data(data) => data.iter().flatten().next().map(Element::domain),
        };
        let of_recipe = self.recipe.writes_words().then_some(Domain::Strings);
        self.options
            .target
            .as_ref()
            .and_then(Set::domain)
            .or_else(of_text)
            .or(of_recipe)
            .or_else(|| self.corpus.as_ref().map(|corpus| text_file::domain(corpus, &self.reading)))
    }
}

impl Task for Run {
    type Output = Result<Report>;

    fn on<L: Presentable>(self, learner: AnyLearner<L>) -> Result<Report> {
        let given = match self.text {
            Some(text) => Some(text.to::<L>().map_err(|error| error.origin("text"))?),
            None => self.corpus.map(|it| text_file::data::<L>(&it, &self.reading, self.tokens)).transpose()?,
        };
        let Options { target, criterion, stage, explain } = self.options;
        let target = target.as_ref().map(Set::to::<L>).transpose().map_err(|error| error.origin("target"))?;
        let text = self.recipe.presentation(&learner, given, target.as_ref(), criterion.as_ref())?;
        RunReport::of(&self.name, &learner, &text, &Options { target, criterion, stage, explain }).map(Report::new)
    }
}

impl Text {
    fn to<L: Language>(&self) -> Result<Vec<Datum<L::Element>>> {
        let datum = |it: &Option<Element>| it.as_ref().map_or(Ok(Datum::Pause), |x| x.to::<L>().map(Datum::Member));
        match self {
            Self::Notation(notation) => text::parse::<L>(notation),
            Self::Data(data) => data.iter().map(datum).collect(),
        }
    }
}

impl FromPyObject<'_, '_> for Text {
    type Error = PyErr;

    fn extract(value: Borrowed<PyAny>) -> PyResult<Self> {
        value.extract().map(Self::Notation).or_else(|_| value.extract().map(Self::Data))
    }
}
