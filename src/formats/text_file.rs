//! What a text comes from, in a file: its data, a grammar or a generator.

use super::corpus::{Corpus, Options};
use super::{Source, program_file};
use crate::machines::{self, Model, expression};
use crate::model::{Datum, Error, Result, text};
use crate::texts::Presentable;
use crate::texts::grammar::Pcfg;

/// The data in `source`. Numbers are sequences, line after line. Words are a corpus that is read by `options`, with
/// a datum for each row, or with `tokens` as many as its count says.
pub fn data<L: Presentable>(source: &Source, options: &Options, tokens: bool) -> Result<Vec<Datum<L::Element>>> {
    if !L::HAS_WORDS {
        return Ok(source.parse_lines(text::parse::<L>)?.concat());
    }
    let corpus = Corpus::parse(source, options)?;
    let words = if tokens { corpus.tokens()? } else { corpus.text() };
    words.into_iter().map(|datum| datum.try_map(L::of_word)).collect()
}

/// The grammar that `name` is, or that the file of this name holds.
pub fn grammar(name: &str) -> Result<Pcfg> {
    if ["->", "→", "::="].iter().any(|arrow| name.contains(arrow)) {
        return name.parse();
    }
    let source = Source::read(name)?;
    source.text.parse().map_err(|error: Error| error.origin(&source.name))
}

/// The expression that `name` is, or that the file of this name holds.
pub fn generator(name: &str) -> Result<expression::Program> {
    match program_file::load(name, Some(Model::Expressions))? {
        machines::Program::Expression(program) => Ok(program),
        machines::Program::Registers(_) => Err(Error::input("a generator is an expression, not a register machine")),
    }
}
