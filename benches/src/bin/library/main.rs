//! Does what a command line of `jobs.py` says through the library: `library run fin --target 2N --steps 1000`.
//!
//! It prints the command's report. Its CPU time ends when the result is there, before that is put into words.

mod line;

use cpu_time::ProcessTime;
use inlimit::Result;
use inlimit::automata::Regular;
use inlimit::engines::decide::{Decider, Goal, generate};
use inlimit::engines::diagonal::{diagonalise, opponents};
use inlimit::engines::{adversary, check, implies, pac, run, score, validate};
use inlimit::families::{AnyClass, Automatic, Budget, Class};
use inlimit::formats::batch_file::{self, AnyBatch};
use inlimit::formats::catalog::{self, Domain, Loaded};
use inlimit::formats::corpus::Corpus;
use inlimit::formats::grammar_file::GrammarFile;
use inlimit::formats::{Source, att, family_file, learner_file, program_file};
use inlimit::learners::Explicit;
use inlimit::learners::families::FormulaLearner;
use inlimit::learners::merging::{Canonical, Merging};
use inlimit::machines::Model;
use inlimit::machines::expression::MAX_STEPS;
use inlimit::machines::register::census::census;
use inlimit::machines::table::{HaltingTable, Scope};
use inlimit::model::text::Shuffle;
use inlimit::model::{AnyLearner, Datum, Language};
use inlimit::report::automaton::{AutomatonReport, MembershipReport};
use inlimit::report::batch::BatchReport;
use inlimit::report::checking::{AdversaryReport, CheckReport, ImpliesReport};
use inlimit::report::diagonal::DiagonalReport;
use inlimit::report::families::{Decision, DecisionOptions, GenerationReport, VerificationReport};
use inlimit::report::grammar::GrammarReport;
use inlimit::report::pac::PacReport;
use inlimit::report::run::RunReport;
use inlimit::report::scores::ScoreReport;
use inlimit::report::validate::{Overview, ValidationReport};
use inlimit::report::{Report, machines};
use inlimit::sets::Periodic;
use inlimit::texts::{Presentable, Recipe};

use self::line::Line;

struct Job {
    line: Line,
    start: ProcessTime,
}

fn main() -> Result<()> {
    let job = Job { line: Line::new(&std::env::args().skip(1).collect::<Vec<_>>()), start: ProcessTime::now() };
    match job.line.words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["run", learner] => job.run(learner),
        ["check", learner] => job.check(learner),
        ["implies", premise, conclusion] => job.implies(premise, conclusion),
        ["adversary", learner] => job.adversary(learner),
        ["validate"] => job.validate_all(),
        ["validate", construction] => job.validate(construction),
        ["decide", family] => match AnyClass::new(family_file::load(&[family])?, Budget::default())? {
            AnyClass::Numbers(class) => job.decide(class),
            AnyClass::Strings(class) => job.decide(class),
        },
        ["generate", family] => job.generate(family),
        ["machine", "run", program] => job.machine_run(program),
        ["machine", "table"] => job.machine_table(),
        ["machine", "census"] => job.machine_census(),
        ["learn", learner, corpus] => job.learn(learner, corpus),
        ["score", grammar, words] => job.score(grammar, words),
        ["automaton", "show", set] => job.finish(&AutomatonReport::new(Regular::from(att::load(set)?).dfa())?),
        ["automaton", "member", learner, set] => job.member(learner, set),
        ["batch", file] => job.batch(file),
        ["pac", learner] => job.pac(learner),
        ["diagonal", learner] => job.diagonal(learner),
        _ => panic!("no job has this command"),
    }
}

fn corpus(path: &str) -> Result<Corpus> {
    Corpus::parse(&Source::read(path)?, &Default::default())
}

fn of_numbers(name: &str) -> Result<AnyLearner<Periodic>> {
    catalog::load(name, Domain::Numbers)?.numbers()
}

fn of_strings(name: &str) -> Result<AnyLearner<Regular>> {
    catalog::load(name, Domain::Strings)?.strings()
}

impl Job {
    fn finish(&self, report: &impl Report) -> Result<()> {
        eprintln!("{}", self.start.elapsed().as_secs_f64());
        print!("{}", report.text());
        Ok(())
    }

    fn run(&self, name: &str) -> Result<()> {
        let text = self.line.get::<String>("--corpus").map(|path| corpus(&path).map(|it| it.text())).transpose()?;
        match catalog::load(
            name,
            self.line.get::<String>("--target").map_or(Domain::Strings, |it| Domain::of_set(&it)),
        )? {
            Loaded::Strings(learner) => self.run_on(name, &learner, text),
            Loaded::Numbers(learner) => self.run_on(name, &learner, None),
            Loaded::Codes(learner) => self.run_on(name, &learner, None),
        }
    }

    fn run_on<L: Presentable>(
        &self,
        name: &str,
        learner: &AnyLearner<L>,
        given: Option<Vec<Datum<L::Element>>>,
    ) -> Result<()> {
        let line = &self.line;
        let recipe = Recipe {
            steps: line.get("--steps"),
            seed: line.get("--seed"),
            pauses: line.get("--pauses"),
            draw: line.get("--draw"),
            grammar: line.get("--grammar"),
            noise: line.get("--noise"),
            noise_kind: line.get("--noise-kind"),
            ..Recipe::default()
        };
        let options =
            run::Options { target: line.get("--target"), criterion: line.get("--criterion"), ..Default::default() };
        self.finish(&RunReport::of(name, learner, &recipe.text(given, options.target.as_ref())?, &options)?)
    }

    fn check(&self, name: &str) -> Result<()> {
        let class: Vec<String> = self.line.all("--class");
        if Domain::of_set(&class[0]) == Domain::Strings {
            return self.check_on(name, &of_strings(name)?);
        }
        let learner = of_numbers(name)?;
        let Some(formula) = learner.downcast::<FormulaLearner>() else { return self.check_on(name, &learner) };
        self.finish(&VerificationReport::new(
            name,
            formula,
            family_file::load(&class)?,
            &self.line.need("--criterion"),
        )?)
    }

    fn check_on<L: Language>(&self, name: &str, learner: &AnyLearner<L>) -> Result<()> {
        let question = check::Question::Criterion(self.line.need("--criterion"));
        let checked = check::ask(learner, &self.line.all("--class"), &question, &Default::default())?;
        self.finish(&CheckReport { learner: name.to_owned(), question, checked, picture: None })
    }

    fn implies(&self, premise: &str, conclusion: &str) -> Result<()> {
        let (premise, conclusion) = (premise.parse()?, conclusion.parse()?);
        let verdict = implies::implies(&premise, &conclusion, self.line.need("--elements"))?;
        let written = |learner| learner_file::write_inline(&Explicit::FiniteState(learner));
        self.finish(&ImpliesReport::new(&premise, &conclusion, verdict, written))
    }

    fn adversary(&self, name: &str) -> Result<()> {
        let limit = Periodic::range(0..);
        let options = adversary::Options { rounds: self.line.need("--rounds"), ..Default::default() };
        let attack = adversary::adversary(&of_numbers(name)?, &limit, |b| limit.up_to(b), &options)?;
        self.finish(&AdversaryReport { learner: name.to_owned(), attack })
    }

    fn validate_all(&self) -> Result<()> {
        let each = validate::subjects().into_iter().map(|it| validate::variants(&*it, &Default::default(), &|_| {}));
        self.finish(&Overview::Variants(each.collect::<Result<_>>()?))
    }

    fn validate(&self, construction: &str) -> Result<()> {
        let line = &self.line;
        let request = validate::Request {
            worlds: line.get("--worlds"),
            elements: line.get("--elements"),
            stages: line.get("--stages"),
            states: line.get("--states"),
            samples: line.get("--samples"),
            seed: line.get("--seed").unwrap_or(0),
            ..Default::default()
        };
        self.finish(&ValidationReport::from(validate::validate(&*validate::subject(construction)?, &request, &|_| {})?))
    }

    fn decide<L: Automatic>(&self, class: Class<L>) -> Result<()> {
        let options = DecisionOptions { goal: self.line.get("--criterion"), ..Default::default() };
        self.finish(&Decision::new(&Decider::new(class), &self.line.words[1..], &options)?)
    }

    fn generate(&self, family: &str) -> Result<()> {
        let class = Class::<Periodic>::new(family_file::load(&[family])?, Budget::default())?;
        let target = self.line.need("--target");
        let shuffle = Shuffle { seed: self.line.need("--seed"), pauses: 0.0, repeats: 0.0 };
        let generation = generate(&class, &target, shuffle.text(&target)?.take(self.line.need("--steps")))?;
        let identifiable = Decider::new(class).decide(&Goal::default())?.verdict.outcome();
        self.finish(&GenerationReport { target: target.to_string(), identifiable, generation })
    }

    fn machine_run(&self, program: &str) -> Result<()> {
        let program = program_file::load(program, None)?;
        self.finish(&machines::RunReport::new(&program, &self.line.need("--input"), MAX_STEPS, 0)?)
    }

    fn machine_table(&self) -> Result<()> {
        let last = self.line.need::<String>("--programs").strip_prefix("1..").and_then(|it| it.parse::<u64>().ok());
        let programs = 1..last.expect("the programs 1..N") + 1;
        let table =
            HaltingTable::new(Scope { model: Model::Registers, programs, inputs: 0..65, budget: 10_000 }, |_| {})?;
        self.finish(&machines::TableReport { table, distinct: false })
    }

    fn machine_census(&self) -> Result<()> {
        let (instructions, steps) = (self.line.need("--instructions"), self.line.need("--steps"));
        self.finish(&machines::CensusReport::new(&census(instructions, steps, |_| {})?, instructions, steps, false))
    }

    fn learn(&self, name: &str, path: &str) -> Result<()> {
        let corpus = corpus(path)?;
        let (grammar, shown) = score::learn(&of_strings(name)?, corpus.data())?;
        self.finish(&GrammarReport::new(name, &corpus, &grammar, shown)?)
    }

    fn score(&self, grammar: &str, path: &str) -> Result<()> {
        let file = GrammarFile::parse(&Source::read(grammar)?)?;
        let words = Corpus::parse(&Source::read(path)?, &file.for_test_words(Default::default()))?;
        self.finish(&ScoreReport::new(&file.grammar, &words, false)?)
    }

    fn member(&self, name: &str, set: &str) -> Result<()> {
        let learner = of_strings(name)?;
        let function = learner.downcast::<Merging>().expect("a merging learner").function();
        self.finish(&MembershipReport::new(&Canonical::new(&att::load(set)?.into(), function)?, name)?)
    }

    fn batch(&self, path: &str) -> Result<()> {
        let AnyBatch::Numbers(batch) = batch_file::parse(&Source::read(path)?, self.line.need("--seed"))? else {
            panic!("a batch on numbers is expected")
        };
        self.finish(&BatchReport::new(batch.stream(|_| (), Ok)?))
    }

    fn pac(&self, name: &str) -> Result<()> {
        let line = &self.line;
        let options = pac::Options { trials: line.need("--trials"), seed: line.need("--seed"), ..Default::default() };
        self.finish(&PacReport::new(name, &of_numbers(name)?, &line.all("--class"), &line.need("--domain"), &options)?)
    }

    fn diagonal(&self, name: &str) -> Result<()> {
        let play = diagonalise(&opponents::named(name).expect("an opponent"), 1, self.line.need("--rounds"))?;
        self.finish(&DiagonalReport { play, learner: name.to_owned() })
    }
}
