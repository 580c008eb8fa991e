//! Finds the layout of a corpus, and the words in its lines.

use std::path::Path;

use itertools::Itertools;

use super::{Column, Corpus, Entry, Layout, Options, Sheet, Split, columns, delimiter};
use crate::formats::Source;
use crate::model::{Error, Result};

/// How many lines are looked at to find the layout.
pub(super) const SAMPLE: usize = 1000;

/// The words of `source`, with the way to split them if the layout settles that. The rest goes into `corpus`.
pub(super) fn entries<'a>(
    source: &'a Source,
    options: &Options,
    corpus: &mut Corpus,
) -> Result<(Vec<Entry<'a>>, Option<Split>)> {
    let filled = || source.text.lines().map(str::trim).filter(|line| !line.is_empty());
    let sample = filled().filter(|line| !is_comment(line) && *line != "#").take(SAMPLE).collect_vec();
    let layout = options.layout.map_or_else(|| detect(source, &sample, options), Ok)?;
    let lines = || filled().filter(|line| !is_comment(line));
    let entries = match layout {
        Layout::Words => Ok(words(source, options, corpus)),
        Layout::Table => {
            let delimiter = options.delimiter.or_else(|| delimiter(&sample, true)).unwrap_or(b',');
            columns::entries(&Sheet::parse(source, delimiter, is_comment)?, options, corpus)
        }
        Layout::Counted => counted(source, &sample, lines(), options, corpus),
        Layout::Cmu => cmu(source, lines(), corpus),
        Layout::Abbadingo => abbadingo(source, lines(), corpus),
    };
    Ok((entries?, matches!(layout, Layout::Cmu | Layout::Abbadingo).then_some(Split::Spaces)))
}

/// `# a b #` is no comment, but a word between boundary marks.
fn is_comment(line: &str) -> bool {
    let is_marked_word = || line.split([',', ';', '\t']).next().is_some_and(|cell| cell.trim_end().ends_with(" #"));
    line.starts_with(['#', '/', ';', '`'])
        && (["##", "// ", ";;;", "```"].iter().any(|mark| line.starts_with(mark))
            || line.starts_with("# ") && !is_marked_word())
}

/// Whether more than half of `lines` pass `test`.
pub(super) fn mostly(lines: &[&str], test: impl Fn(&str) -> bool) -> bool {
    2 * lines.iter().filter(|line| test(line)).count() > lines.len()
}

fn detect(source: &Source, sample: &[&str], options: &Options) -> Result<Layout> {
    let extension = Path::new(&source.name).extension().unwrap_or_default();
    let is_named_table = ["csv", "tsv"].iter().any(|it| extension.eq_ignore_ascii_case(it));
    let names_a_column = options.columns().any(|column| *column != Column::Absent);
    let Some((first, rest)) = sample.split_first() else { return Ok(Layout::Words) };
    if options.delimiter.is_some() || options.header.is_some() || names_a_column {
        return Ok(Layout::Table);
    }
    if sample.iter().take(5).any(|line| abbadingo_header(line).is_some())
        && mostly(rest, |line| abbadingo_line(line).is_some())
    {
        return Ok(Layout::Abbadingo);
    }
    // Without a vowel, `C V` would be the headword `C` and the phone `V`.
    let has_vowel = |phones: &str| phones.split_whitespace().any(is_vowel_with_stress);
    let has_headword = |line: &str| cmu_line(line).is_some_and(|(word, phones)| !is_phone(word) && has_vowel(phones));
    if mostly(sample, has_headword) && (has_headword(first) || !first.contains('\t')) {
        return Ok(Layout::Cmu);
    }
    if delimiter(sample, is_named_table).is_some() || is_named_table {
        return Ok(Layout::Table);
    }
    let Some(count_is_first) = count_side(sample) else { return Ok(Layout::Words) };
    // After a single word a number is its count. After several symbols it might be a tone.
    match sample.iter().find(|line| line.split_whitespace().count() > 2).filter(|_| !count_is_first) {
        None => Ok(Layout::Counted),
        Some(line) => {
            let error = Error::input("the lines end in a number, which may be a count or a symbol");
            Err(source.blame(error.remedy("give --layout counted or --layout words"), line))
        }
    }
}

fn words<'a>(source: &'a Source, options: &Options, corpus: &mut Corpus) -> Vec<Entry<'a>> {
    let (mut entries, mut blanks, mut comments) = (Vec::new(), 0, 0);
    let text = if options.keep_blank { &source.text } else { source.text.trim_end() };
    for line in text.lines().map(str::trim) {
        match line {
            "" if !options.keep_blank => blanks += 1,
            "#" => corpus.pauses.push(entries.len()),
            _ if is_comment(line) => comments += 1,
            _ => entries.push(Entry { spelling: line.into(), line }),
        }
    }
    // In a list of spelled words, `word` is a word like any other.
    if entries.first().is_some_and(|first| columns::names_words(first.line))
        && entries.iter().take(SAMPLE).any(|entry| entry.line.contains(' '))
    {
        corpus.notes.push(format!("Took the first line, `{}`, for a header.", entries.remove(0).line));
    }
    corpus.note(comments, "comment line", "");
    corpus.note(blanks, "blank line", "; with --keep-blank, a blank line is the empty word");
    entries
}

fn split_count(line: &str, count_is_first: bool) -> Option<(&str, &str)> {
    let (word, count) = match count_is_first {
        true => line.split_once(char::is_whitespace).map(|(count, word)| (word, count))?,
        false => line.rsplit_once(char::is_whitespace)?,
    };
    Some((word.trim(), count))
}

/// Whether the counts come first, if nearly every line has one number, at one of its ends.
fn count_side(sample: &[&str]) -> Option<bool> {
    [false, true].into_iter().find(|&count_is_first| {
        let fits = |line: &&&str| {
            split_count(line, count_is_first).is_some_and(|(word, count)| {
                columns::is_number(count) && !word.split_whitespace().any(columns::is_number)
            })
        };
        let misfits = sample.len() - sample.iter().filter(fits).count();
        misfits <= sample.len().div_ceil(10) && 2 * misfits < sample.len()
    })
}

fn counted<'a>(
    source: &Source,
    sample: &[&str],
    lines: impl Iterator<Item = &'a str>,
    options: &Options,
    corpus: &mut Corpus,
) -> Result<Vec<Entry<'a>>> {
    let count_is_first = count_side(sample).unwrap_or(false);
    let is_header = |line: &str| split_count(line, count_is_first).is_some_and(|(word, _)| columns::names_words(word));
    let mut lines = lines.peekable();
    lines.next_if(|line| is_header(line) && !line.contains(|c: char| c.is_ascii_digit()));
    let entry = |line: &'a str| {
        let (word, count) = split_count(line, count_is_first).unwrap_or((line, ""));
        let count = columns::count(count).map_err(|error| source.blame(error, line))?;
        Ok((Entry { spelling: word.into(), line }, count))
    };
    let (entries, counts) = lines.map(entry).collect::<Result<_>>()?;
    corpus.annotations.counts = options.counts.is_none().then_some(counts);
    Ok(entries)
}

/// Whether `token` is a vowel of the ARPABET, without its stress.
pub(super) fn is_vowel(token: &str) -> bool {
    matches!(
        token.as_bytes(),
        [b'A', b'A' | b'E' | b'H' | b'O' | b'W' | b'X' | b'Y']
            | [b'E', b'H' | b'R' | b'Y']
            | [b'I', b'H' | b'X' | b'Y']
            | [b'O', b'W' | b'Y']
            | [b'U', b'H' | b'W' | b'X']
            | b"AXR"
    )
}

fn is_vowel_with_stress(token: &str) -> bool {
    is_vowel(token.strip_suffix(['0', '1', '2']).unwrap_or(token))
}

fn is_phone(token: &str) -> bool {
    is_vowel_with_stress(token)
        || matches!(token.as_bytes(), [letter] if b"BDFGKLMNPQRSTVWYZ".contains(letter))
        || matches!(token, "CH" | "DH" | "DX" | "EL" | "EM" | "EN" | "HH" | "JH" | "NG" | "SH" | "TH" | "WH" | "ZH")
}

fn split_headword(line: &str) -> Option<(&str, &str)> {
    let (headword, rest) = line.split_at(line.bytes().position(|byte| byte == b' ' || byte == b'\t')?);
    Some((headword, rest[..rest.bytes().position(|byte| byte == b'#').unwrap_or(rest.len())].trim_ascii()))
}

fn cmu_line(line: &str) -> Option<(&str, &str)> {
    split_headword(line).filter(|(headword, phones)| {
        let is_cell = headword.trim_start_matches([',', ';']).contains([',', ';', '|']);
        !is_cell && !columns::is_number(headword) && !phones.is_empty() && phones.split_whitespace().all(is_phone)
    })
}

fn cmu<'a>(source: &Source, lines: impl Iterator<Item = &'a str>, corpus: &mut Corpus) -> Result<Vec<Entry<'a>>> {
    let mut lines = lines.peekable();
    let is_title = |line: &&str| split_headword(line).is_none_or(|(_, rest)| rest.contains(char::is_lowercase));
    let titles = lines.peeking_take_while(is_title).take(5).count();
    corpus.note(titles, "line", " above the first pronunciation");
    let entry = |line: &'a str| match split_headword(line).filter(|(_, phones)| !phones.is_empty()) {
        Some((_, phones)) => Ok(Entry { spelling: phones.into(), line }),
        None => Err(source.blame(Error::input("this headword has no phones").remedy("write `cat K AE1 T`"), line)),
    };
    let entries = lines.map(entry).collect();
    corpus.notes.push("Read the pronunciations, without their headwords.".to_owned());
    entries
}

fn abbadingo_header(line: &str) -> Option<usize> {
    let (words, symbols) = line.split_whitespace().collect_tuple()?;
    symbols.parse::<usize>().ok().and(words.parse().ok())
}

/// The label, which is `-1` for none, and the symbols.
fn abbadingo_line(line: &str) -> Option<(Option<bool>, &str)> {
    let (label, rest) = line.split_once(char::is_whitespace)?;
    let (length, word) = rest.trim_start().split_once(char::is_whitespace).unwrap_or((rest.trim_start(), ""));
    let label = [("1", Some(true)), ("0", Some(false)), ("-1", None)].into_iter().find(|it| it.0 == label)?.1;
    (length.parse() == Ok(word.split_whitespace().count())).then_some((label, word))
}

fn abbadingo<'a>(
    source: &Source,
    mut lines: impl Iterator<Item = &'a str>,
    corpus: &mut Corpus,
) -> Result<Vec<Entry<'a>>> {
    let Some(header) = lines.next() else { return Ok(Vec::new()) };
    let complain = |message: &str, line| {
        let layout =
            "the first line is `words symbols`, and each other is `label length symbols…`, labelled 1, 0 or -1";
        source.blame(Error::input(message).remedy(layout), line)
    };
    let expected = abbadingo_header(header).ok_or_else(|| complain("this is no Abbadingo header", header))?;
    let entry = |line: &'a str| match abbadingo_line(line) {
        Some((label, word)) => Ok((Entry { spelling: word.into(), line }, label)),
        None => Err(complain("this line has no label, or not as many symbols as its length says", line)),
    };
    let (entries, labels): (Vec<_>, _) = lines.map(entry).collect::<Result<_>>()?;
    if entries.len() != expected {
        return Err(complain(
            &format!("the header promises {expected} words, but there are {}", entries.len()),
            header,
        ));
    }
    corpus.annotations.labels = Some(labels);
    Ok(entries)
}
