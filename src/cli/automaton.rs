//! `inlimit automaton`.

use std::path::{Path, PathBuf};

use clap::{Args, Subcommand, value_parser};
use inlimit::automata::{Dfa, Regular, Word};
use inlimit::engines::compare::compare;
use inlimit::engines::score::classify;
use inlimit::formats::catalog::{self, Domain};
use inlimit::formats::{Source, att};
use inlimit::learners::merging::{Canonical, Merging, Operation, Samples};
use inlimit::model::{Datum, Outcome, text};
use inlimit::report::Report;
use inlimit::report::automaton::{
    self, AutomatonReport, ClosureReport, ExtensionReport, ListReport, MatchReport, MembershipReport, WordList,
};
use inlimit::{Error, Result};

use super::{Output, Status, parse, paths};

const SET: &str = "An expression in slashes, a file with one, an AT&T file or a .json grammar; `-` is standard input";
const LEARNER: &str = "reversible(k), terminal or distinguishable(f)";

#[derive(Subcommand)]
pub enum Action {
    /// Show the minimal automaton of a set, and convert it with -o
    #[command(visible_alias = "convert", after_help = "Example:\n  inlimit automaton show '/a+b?/' -o a.att -o a.syms")]
    Show {
        #[arg(help = SET)]
        set: String,
        #[command(flatten)]
        files: Files,
    },
    /// Test whether two sets are equal, and find the least words that tell them apart
    #[command(after_help = "Example:\n  inlimit automaton compare learned.att '/(ab)*/'")]
    Compare {
        #[arg(help = SET)]
        first: String,
        /// Another such set
        second: String,
        /// Test only whether the first is a subset of the second
        #[arg(long)]
        subset: bool,
    },
    /// List the words of a set, shortest first or at random
    #[command(after_help = "Example:\n  inlimit automaton words '/(C?V)*C?/' -n 5 --random --max-length 8")]
    Words {
        #[arg(help = SET)]
        set: String,
        /// How many words
        #[arg(short = 'n', long, default_value_t = 20, value_parser = value_parser!(u32).range(..=10_000_000))]
        count: u32,
        /// Draw a length, and then a word of that length, each with even chances
        #[arg(long)]
        random: bool,
        /// The least length of a random word
        #[arg(long, value_name = "N", default_value_t = 0, requires = "random")]
        min_length: usize,
        /// The greatest length of a random word
        #[arg(long, value_name = "N", default_value_t = 12, requires = "random")]
        max_length: usize,
    },
    /// Show the prefix tree of some words
    #[command(after_help = "Example:\n  inlimit automaton prefix-tree ab,aab --plot tree.svg")]
    PrefixTree {
        /// The words, with commas between them
        #[arg(allow_hyphen_values = true)]
        words: String,
        #[command(flatten)]
        files: Files,
    },
    /// Show the f-canonical automaton of a set
    #[command(after_help = "Example:\n  inlimit automaton canonical terminal '/a+b?/'")]
    Canonical {
        #[arg(help = LEARNER)]
        learner: String,
        #[arg(help = SET)]
        set: String,
        #[command(flatten)]
        files: Files,
    },
    /// Test whether a set is in the class that a learner identifies: k-reversible, strictly k-local, and so on
    #[command(after_help = "Example:\n  inlimit automaton member 'sl(2)' '/(C?V)*C?/'")]
    Member(InClass),
    /// List a characteristic sample: words on which a learner guesses the set
    #[command(after_help = "Example:\n  inlimit automaton sample 'reversible(1)' '/a+b+/'")]
    Sample(InClass),
    /// Search for operations under which the class of a merging learner is not closed
    #[command(after_help = "Example:\n  inlimit automaton closure 'reversible(1)' --under union")]
    Closure {
        #[arg(help = LEARNER)]
        learner: String,
        /// union, intersection, difference, concatenation, complement, star or reversal [default: all]
        #[arg(long, value_name = "OPERATION", value_delimiter = ',')]
        under: Vec<String>,
        /// The symbols of the samples
        #[arg(long, value_name = "SYMBOLS", default_value = "ab")]
        alphabet: String,
        /// The most words in a sample
        #[arg(long, value_name = "N", default_value_t = 2)]
        words: usize,
        /// The greatest length of a word in a sample
        #[arg(long, value_name = "N", default_value_t = 4, value_parser = value_parser!(u64).range(..=100))]
        length: u64,
    },
    /// Convert a decision tree over regular patterns into a decision list
    #[command(after_help = "Example:\n  inlimit automaton list 'if *a* then (if *b* then + else -) else -'")]
    List {
        /// The tree, or a file with it
        #[arg(allow_hyphen_values = true)]
        tree: String,
        /// Symbols that a star stands for, besides those in the patterns
        #[arg(long, value_name = "SYMBOLS", default_value = "", hide_default_value = true)]
        alphabet: String,
        #[command(flatten)]
        files: Files,
    },
    /// Match words against a pattern with variables
    #[command(after_help = "Example:\n  inlimit automaton match 'x1 b x1' aba,abb")]
    Match {
        /// Symbols and the variables x1, x2, … with spaces between them
        #[arg(allow_hyphen_values = true)]
        pattern: String,
        /// The words, with commas between them
        #[arg(allow_hyphen_values = true)]
        words: String,
    },
}

#[derive(Args)]
pub struct Files {
    /// Save the automaton as .att, its symbol table .syms, .dot, .svg, or an expression in .re; may be repeated
    #[arg(short, long = "output", value_name = "FILE")]
    outputs: Vec<PathBuf>,
}

#[derive(Args)]
pub struct InClass {
    /// reversible(k), terminal or distinguishable(f); or sl(k), tsl(k, tier), sp(k), lt(k), pt(k) or parikh
    learner: String,
    #[arg(help = SET)]
    set: String,
}

impl Action {
    pub fn execute(self, output: &Output) -> Result<Status> {
        match self {
            Action::Show { set, files } => files.show(&AutomatonReport::new(load(&set)?.dfa())?, output),
            Action::Compare { first, second, subset } => {
                output.emit(&compare(&load(&first)?, &load(&second)?, subset)?)
            }
            Action::Words { set, count, random: false, .. } => {
                output.emit(&WordList::first(load(&set)?.dfa().words(), count as usize)?)
            }
            Action::Words { set, count, min_length, max_length, .. } => {
                let lengths = min_length..=max_length;
                output.emit(&WordList::random(load(&set)?.dfa(), count as usize, lengths, output.seed())?)
            }
            Action::PrefixTree { words, files } => {
                files.show(&AutomatonReport::new(&Dfa::prefix_tree(members(&words)?))?, output)
            }
            Action::Canonical { learner, set, files } => {
                let canonical = Canonical::new(&load(&set)?, merging(&learner)?.function())?;
                files.show(&AutomatonReport::canonical(&canonical)?, output)
            }
            Action::Member(of) => of.answer(false, output),
            Action::Sample(of) => of.answer(true, output),
            Action::Closure { learner, under, alphabet, words, length } => {
                let under = under.iter().map(|name| parse("--under", name)).collect::<Result<Vec<_>>>()?;
                let operations = if under.is_empty() { &Operation::ALL[..] } else { &under };
                let samples = Samples { alphabet: symbols(&alphabet)?, words, length };
                output.emit(&ClosureReport::new(&merging(&learner)?, &learner, operations, &samples)?)
            }
            Action::List { tree, alphabet, files } => {
                let source =
                    if PathBuf::from(&tree).is_file() { Source::read(&tree)? } else { Source::new("TREE", &tree) };
                let report = ListReport::new(&source.parse()?, &symbols(&alphabet)?)?;
                files.save(|path| automaton::save(report.language.dfa(), path))?;
                output.emit(&report)
            }
            Action::Match { pattern, .. } if pattern.replace("<*>", "").replace(r"\*", "").contains('*') => {
                Err(Error::input("a pattern with variables has no `*`").remedy(
                    "write x1, x2, … for words that are not empty, or <*> for the symbol; `automaton list` reads stars",
                ))
            }
            Action::Match { pattern, words } => {
                output.emit(&MatchReport::new(parse("PATTERN", &pattern)?, members(&words)?)?)
            }
        }
    }
}

impl Files {
    fn show(&self, report: &AutomatonReport, output: &Output) -> Result<Status> {
        self.save(|path| report.save(path))?;
        output.emit(report)
    }

    fn save(&self, save: impl Fn(&Path) -> Result<()>) -> Result<()> {
        self.outputs.iter().try_for_each(|path| paths::check_output(path))?;
        self.outputs.iter().try_for_each(|path| save(path))
    }
}

impl InClass {
    /// Whether the set is in the class, or if it is and a `sample` is wanted, that.
    fn answer(&self, sample: bool, output: &Output) -> Result<Status> {
        let (name, set) = (&self.learner, load(&self.set)?);
        let learner = catalog::load(name, Domain::Strings)?.strings()?;
        if let Some(classified) = classify(&learner, &set)? {
            return match classified.verdict.outcome() {
                Outcome::Proved if sample => output.emit(&WordList { words: classified.sample }),
                _ => output.emit(&ExtensionReport::new(classified, name)),
            };
        }
        let merging = learner.downcast::<Merging>().ok_or_else(|| {
            Error::input(format!("membership in the class of `{name}` is not decided"))
                .remedy(format!("use {LEARNER}; or sl, sp, lt, pt, parikh, or tsl with a tier"))
        })?;
        let canonical = Canonical::new(&set, merging.function())?;
        match MembershipReport::new(&canonical, name)? {
            report if sample && report.outcome() == Some(Outcome::Proved) => {
                output.emit(&WordList { words: canonical.sample()? })
            }
            report => output.emit(&report),
        }
    }
}

fn load(set: &str) -> Result<Regular> {
    att::load(set).map(Regular::from)
}

fn merging(name: &str) -> Result<Merging> {
    let learner = catalog::load(name, Domain::Strings)?.strings()?;
    let other = || Error::input(format!("`{name}` does not merge states")).remedy(format!("use {LEARNER}"));
    learner.downcast().cloned().ok_or_else(other)
}

fn members(sequence: &str) -> Result<Vec<Word>> {
    let data = text::parse::<Regular>(sequence).map_err(|error| error.origin("WORDS"))?;
    Ok(data.iter().filter_map(Datum::member).cloned().collect())
}

fn symbols(alphabet: &str) -> Result<Word> {
    Word::alphabet(alphabet).map_err(|error| error.origin("--alphabet"))
}
