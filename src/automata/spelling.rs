//! How symbols are written inside the notations for words, expressions and patterns.

use itertools::Itertools;
use winnow::Parser;
use winnow::ascii::hex_digit1;
use winnow::combinator::{alt, delimited, preceded, repeat};
use winnow::token::{any, none_of};

use super::symbol::composed;
use super::{Symbol, Word, segments};
use crate::model::Error;
use crate::model::syntax::{Input, Parsed, checked, required, slip};

/// `symbols` side by side, with angle brackets where they are needed.
pub(crate) fn spelled(symbols: &[Symbol], special: &str) -> String {
    let short = |symbol: &Symbol| run_together(&[*symbol]);
    let stretch = |stretch: &[Symbol]| {
        if run_together(stretch) {
            escaped(&joined(stretch, None), special, "")
        } else {
            stretch.iter().copied().map(bracketed).join("")
        }
    };
    symbols.chunk_by(|a, b| short(a) && short(b)).map(stretch).join("")
}

/// What [`spelled`] writes: a symbol in angle brackets, or a run of segments. It skips no white space.
pub(crate) fn symbols<'a>(special: &'static str) -> impl FnMut(&mut Input<'a>) -> Parsed<Word> {
    move |input| {
        let run = |input: &mut Input<'a>| {
            let (run, span): (String, _) = repeat(1.., character(special)).with_span().parse_next(input)?;
            Word::segmented(&run).map_err(|error| slip(error, span))
        };
        alt((in_brackets.map(|symbol| Word::from(vec![symbol])), run)).parse_next(input)
    }
}

/// Whether `symbols` read back as themselves when they are written without spaces.
pub(crate) fn run_together(symbols: &[Symbol]) -> bool {
    // In ASCII, each character is a segment.
    let is_short = |all, symbol: &Symbol| Some(all & (symbol.ascii()?.count() == 1));
    symbols
        .iter()
        .try_fold(true, is_short)
        .unwrap_or_else(|| segments(&composed(&joined(symbols, None))).eq(symbols.iter().map(Symbol::as_str)))
}

/// The names of `symbols`, with `gap` between them.
pub(super) fn joined(symbols: &[Symbol], gap: Option<char>) -> String {
    let mut text = String::with_capacity(4 * symbols.len());
    for symbol in symbols {
        text.extend(gap.filter(|_| !text.is_empty()));
        match symbol.ascii() {
            Some(characters) => text.extend(characters),
            None => text.push_str(symbol.as_str()),
        }
    }
    text
}

/// `text` with a backslash before each of `special`, and each of `coded` written as its code point.
pub(super) fn escaped(text: &str, special: &str, coded: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            _ if coded.contains(c) => escaped.extend(c.escape_unicode()),
            _ if special.contains(c) => escaped.extend(['\\', c]),
            _ => escaped.push(c),
        }
    }
    escaped
}

/// `symbol` in angle brackets, safe inside any notation.
pub(super) fn bracketed(symbol: Symbol) -> String {
    format!("<{}>", escaped(symbol.as_str(), r"\<>", ",()[]{}"))
}

/// An escape, or a character other than white space and `special`.
pub(super) fn character<'a>(special: &'static str) -> impl FnMut(&mut Input<'a>) -> Parsed<char> {
    let code_point = |digits| {
        let c = u32::from_str_radix(digits, 16).ok().and_then(char::from_u32);
        c.ok_or_else(|| Error::input("no character has this code"))
    };
    move |input| {
        let coded =
            delimited(r"\u{", checked(required("a hexadecimal code", hex_digit1), code_point), required("`}`", '}'));
        let plain = none_of(|c: char| c == '\\' || c.is_whitespace() || special.contains(c));
        let quoted = preceded('\\', any.verify(|c: &char| !c.is_alphanumeric() || *c == 'ε'));
        alt((plain, coded, quoted)).parse_next(input)
    }
}

/// One symbol in angle brackets.
pub(super) fn in_brackets(input: &mut Input) -> Parsed<Symbol> {
    let name = checked(repeat(0.., character("<>")), |name: String| Symbol::new(&name));
    delimited('<', name, required("`>`", '>')).parse_next(input)
}
