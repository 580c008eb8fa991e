//! `inlimit run`.

use std::path::PathBuf;

use clap::{ArgGroup, Args};
use inlimit::Result;
use inlimit::engines::run::Options;
use inlimit::formats::catalog::{self, Domain, Task};
use inlimit::formats::{Source, text_file};
use inlimit::model::{AnyLearner, Stage, text};
use inlimit::report::run::RunReport;
use inlimit::texts::{MAX_STEPS, Presentable, Recipe};

use super::corpus::CorpusArgs;
use super::{Output, Status, parse};

/// Run a learner on a text, and tabulate its mind changes
#[derive(Args)]
#[command(group(ArgGroup::new("input").required(true).multiple(true)
    .args(["text", "corpus", "target", "draw", "grammar", "generator"])))]
#[command(after_help = "Examples:
  inlimit run fin --text '1,3,#,1'
  inlimit run h.toml --target 2N+1 --steps 30 --shuffle --criterion 'Conv Ex'
  inlimit run 'sl(2)' --target '/(C?V)*C?/' --draw 'lengths(0..6)' --noise 0.05 --noise-kind swap --steps 200
  inlimit run 'sl(3)' --corpus words.txt --csv out.csv --plot out.svg")]
pub struct Run {
    /// A learner file, a built-in, or a construction applied to a learner; see `inlimit learners`
    learner: String,
    /// The text, such as `1,3,#,#`
    #[arg(long, value_name = "SEQUENCE", allow_hyphen_values = true)]
    text: Option<String>,
    /// A file of words or numbers, one a line; `-` is standard input
    #[arg(long, value_name = "FILE", conflicts_with = "text")]
    corpus: Option<PathBuf>,
    /// The set to be learned. Without --text or --corpus, its canonical text is used
    #[arg(long, value_name = "SET")]
    target: Option<String>,
    /// How many data to read [default: all that are given; or else 20, or more to show all of a finite target]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=MAX_STEPS as i64))]
    steps: Option<u32>,
    /// Mark where the run first breaks this criterion
    #[arg(long, value_name = "CRITERION")]
    criterion: Option<String>,
    /// Present the data in a random order. For a target's text, --seed alone does so too
    #[arg(long)]
    shuffle: bool,
    /// The chance of a pause at each step. It shuffles data that are not drawn
    #[arg(long, value_name = "CHANCE")]
    pauses: Option<f64>,
    /// Shuffle, with this chance of repeating an earlier datum at each step
    #[arg(long, value_name = "CHANCE")]
    repeats: Option<f64>,
    /// Draw each datum at random: uniform, uniform(n), geometric(mean), zipf(exponent, n), lengths(2..8) or
    /// weights(1: 3, #: 1)
    #[arg(long, value_name = "DISTRIBUTION")]
    draw: Option<String>,
    /// Draw each word from a probabilistic grammar, such as 'S -> a S b [0.4] | a b [0.6]', or from a file with one
    #[arg(long, value_name = "GRAMMAR")]
    grammar: Option<String>,
    /// Let an expression write the text: on the position, its value 0 is a pause and x+1 is x
    #[arg(long, value_name = "PROGRAM")]
    generator: Option<String>,
    /// The chance that a datum is noise
    #[arg(long, value_name = "RATE")]
    noise: Option<f64>,
    /// Let just this many data be noise
    #[arg(long, value_name = "N")]
    intrusions: Option<usize>,
    /// What noise is: outside, a set to draw it from, or substitute, insert, delete or swap in a word [default: outside]
    #[arg(long, value_name = "KIND")]
    noise_kind: Option<String>,
    /// How far to enumerate a language that is not known exactly
    #[arg(long, value_name = "S", default_value_t = Options::<()>::default().stage)]
    stage: Stage,
    /// Add a column that says why the learner guesses as it does
    #[arg(long)]
    why: bool,
    /// Present each word of a corpus as often as its count says
    #[arg(long, requires = "corpus")]
    tokens: bool,
    #[command(flatten)]
    words: CorpusArgs,
}

/// The command with what has been read for it.
struct Job<'a>(&'a Run, Option<Source>, Recipe);

impl Run {
    pub fn execute(self, output: &Output) -> Result<Status> {
        let (corpus, recipe) = (self.corpus.as_ref().map(Source::read).transpose()?, self.recipe(output)?);
        let of_corpus = corpus.iter().map(|corpus| text_file::domain(corpus, &self.words.options()));
        let data = || self.text.as_deref().map(Domain::of_data).into_iter().chain(of_corpus).next();
        let domain = self.target.as_deref().map(Domain::of_set).or_else(data);
        let domain = domain.unwrap_or(if recipe.writes_words() { Domain::Strings } else { Domain::Numbers });
        output.emit(&catalog::load(&self.learner, domain)?.apply(Job(&self, corpus, recipe))?)
    }

    fn recipe(&self, output: &Output) -> Result<Recipe> {
        fn read<T>(option: &str, value: &Option<String>, read: fn(&str) -> Result<T>) -> Result<Option<T>> {
            value.as_deref().map(read).transpose().map_err(|error| error.origin(option))
        }
        Ok(Recipe {
            steps: self.steps.map(|steps| steps as usize),
            seed: output.seed,
            shuffle: self.shuffle,
            pauses: self.pauses,
            repeats: self.repeats,
            draw: read("--draw", &self.draw, str::parse)?,
            grammar: read("--grammar", &self.grammar, text_file::grammar)?,
            generator: read("--generator", &self.generator, text_file::generator)?,
            noise: self.noise,
            intrusions: self.intrusions,
            noise_kind: read("--noise-kind", &self.noise_kind, str::parse)?,
        })
    }
}

impl Task for Job<'_> {
    type Output = Result<RunReport>;

    fn on<L: Presentable>(self, learner: AnyLearner<L>) -> Result<RunReport> {
        let Self(command, corpus, recipe) = self;
        let given = match &command.text {
            Some(text) => Some(text::parse::<L>(text).map_err(|error| error.origin("--text"))?),
            None => corpus.map(|it| text_file::data::<L>(&it, &command.words.options(), command.tokens)).transpose()?,
        };
        let target = command.target.as_deref().map(|it| parse("--target", it)).transpose()?;
        let criterion = command.criterion.as_deref().map(|it| parse("--criterion", it)).transpose()?;
        let text = recipe.presentation(&learner, given, target.as_ref(), criterion.as_ref())?;
        let options = Options { target, criterion, stage: command.stage, explain: command.why };
        RunReport::of(&command.learner, &learner, &text, &options)
    }
}
