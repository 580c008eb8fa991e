//! `learn` and `score`.

use std::path::PathBuf;
use std::sync::Arc;

use clap::ValueEnum;
use inlimit::automata::Symbol;
use inlimit::engines::score::{self as scoring, Learned};
use inlimit::formats::Source;
use inlimit::formats::catalog::Domain;
use inlimit::formats::corpus::{Column, Corpus, Options, Respelling};
use inlimit::formats::grammar_file::GrammarFile;
use inlimit::report::grammar::{self, GrammarReport};
use inlimit::report::scores::ScoreReport;
use inlimit::{Error, Result};
use itertools::Itertools;
use pyo3::prelude::*;
use self_cell::self_cell;

use crate::keywords::Keywords;
use crate::language::{Language, Set};
use crate::report::{AnyReport, Holder, Report};
use crate::session::{Place, raise};
use crate::spec::Spec;

/// A file, or a name and the text that Python has made of some words.
#[derive(FromPyObject)]
pub enum Words {
    Text(String, String),
    File(PathBuf),
}

impl Words {
    pub fn read(&self) -> Result<Source> {
        match self {
            Self::Text(name, text) => Ok(Source::new(name, text)),
            Self::File(path) => Source::read(path),
        }
    }
}

#[pyclass(frozen, module = "inlimit._native")]
pub struct Grammar(Arc<GrammarFile>);

#[pymethods]
impl Grammar {
    #[staticmethod]
    fn load(py: Python, path: PathBuf) -> PyResult<Self> {
        py.detach(|| GrammarFile::parse(&Source::read(path)?)).map(Arc::new).map(Self).map_err(raise)
    }

    #[staticmethod]
    fn of(language: Set) -> PyResult<Self> {
        let grammar = Learned::Automaton(language.to().map_err(raise)?);
        Ok(Self(Arc::new(GrammarFile { learner: String::new(), respelling: Respelling::default(), grammar })))
    }

    fn language(&self, py: Python) -> PyResult<Language> {
        let file = self.0.clone();
        Place::Threads(None).run(py, move |_| file.grammar.language())?.map(Language::from).map_err(raise)
    }

    fn save(&self, py: Python, path: PathBuf) -> PyResult<()> {
        py.detach(|| grammar::save(&self.0, &path)).map_err(raise)
    }
}

type Borrowing<'a> = Box<dyn AnyReport + 'a>;

self_cell!(
    /// A report with the grammar and the words that it borrows.
    struct OnWords {
        owner: (Arc<GrammarFile>, Corpus),
        #[covariant]
        dependent: Borrowing,
    }
);

impl Holder for OnWords {
    fn report(&self) -> &dyn AnyReport {
        &**self.borrow_dependent()
    }
}

#[pyfunction]
pub fn learn(py: Python, learner: Spec, corpus: Words, options: Keywords) -> PyResult<(Report, Grammar)> {
    let options = reading(&options)?;
    let learned = Place::of(learner.is_python(), None).run(py, move |session| {
        let (name, learner) = (learner.name.clone(), learner.load(session, Some(Domain::Strings))?.strings()?);
        let source = corpus.read()?;
        let corpus = Corpus::parse(&source, &options)?;
        let (grammar, shown) = scoring::learn(&learner, corpus.data()).map_err(|error| error.origin(&source.name))?;
        let file = Arc::new(GrammarFile { learner: name, respelling: options.respelling, grammar });
        let report = OnWords::try_new((file.clone(), corpus), |(file, corpus)| {
            GrammarReport::new(&file.learner, corpus, &file.grammar, shown).map(|it| Box::new(it) as _)
        })?;
        Ok((Report::new(report), Grammar(file)))
    });
    learned?.map_err(raise)
}

#[pyfunction]
pub fn score(py: Python, grammar: &Grammar, words: Words, options: Keywords) -> PyResult<Report> {
    let (file, each_row, options) = (grammar.0.clone(), options.flag("each_row")?, reading(&options)?);
    let report = Place::Threads(None).run(py, move |_| {
        let words = Corpus::parse(&words.read()?, &file.for_test_words(options))?;
        OnWords::try_new((file, words), |(file, words)| {
            ScoreReport::new(&file.grammar, words, each_row).map(|it| Box::new(it) as _)
        })
    });
    report?.map(Report::new).map_err(raise)
}

pub fn reading(options: &Keywords) -> PyResult<Options> {
    let column = |name| options.read(name, |text: String| Ok(text.parse::<Column>().unwrap_or_else(|it| match it {})));
    let symbols = |names: Vec<String>| names.iter().map(|name| Symbol::new(name)).collect();
    let pair = |(old, new): (String, String)| Ok((Symbol::new(&old)?, Symbol::new(&new)?));
    let pairs = |pairs: std::collections::BTreeMap<_, _>| pairs.into_iter().map(pair).collect();
    let delimiter = |character: char| match character {
        '"' | '\n' | '\r' | '\u{80}'.. => Err(Error::input("it is one ASCII character, and no quote or line break")),
        _ => Ok(character as u8),
    };
    Ok(Options {
        layout: options.read("layout", choice)?,
        split: options.read("split", choice)?,
        symbols: options.read("symbols", symbols)?.unwrap_or_default(),
        respelling: Respelling {
            no_stress: options.flag("no_stress")?,
            rename: options.read("rename", pairs)?.unwrap_or_default(),
        },
        keep_blank: options.flag("keep_blank")?,
        delimiter: options.read("delimiter", delimiter)?,
        header: options.get("header")?,
        words: column("column")?,
        counts: column("counts")?,
        labels: column("labels")?,
        ratings: column("ratings")?,
        subjects: column("subjects")?,
    })
}

fn choice<T: ValueEnum>(name: String) -> Result<T> {
    T::from_str(&name, true).map_err(|_| {
        let names = T::value_variants().iter().filter_map(T::to_possible_value).map(|it| it.get_name().to_owned());
        Error::input(format!("there is no `{name}`")).remedy(format!("choose from {}", names.format(", ")))
    })
}
