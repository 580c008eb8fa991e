//! Which column of a table is which.

use itertools::Itertools;

use super::layout::SAMPLE;
use super::sheet::Row;
use super::{Column, Corpus, Entry, Options, Sheet};
use crate::model::{Error, Result};

// The headers that are understood, with the best first.
const WORDS: &str = "segments phones phonemes transcription pronunciation pron ipa form forms onset onsets word words \
                     string strings";
const COUNTS: &str = "count counts frequency freq tokens tokencount tokenfrequency typecount typefrequency weight";
const LABELS: &str =
    "label labels grammatical grammaticality categoricaljudgment wellformed accepted acceptable member";
const RATINGS: &str = "rating ratings meanrating likertrating likert acceptability response judgment judgement";
const SUBJECTS: &str = "subject subjectid participant participantid";

/// A header without its letter case and punctuation.
fn plain(header: &str) -> String {
    header.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

fn is_among(names: &str, header: &str) -> bool {
    names.split(' ').contains(&&*plain(header))
}

fn mentions(parts: &str, header: &str) -> bool {
    parts.split(' ').any(|part| plain(header).contains(part))
}

pub(super) fn names_words(line: &str) -> bool {
    !line.contains(' ') && is_among(WORDS, line)
}

/// Whether `cell` is a number in somebody's notation.
pub(super) fn is_number(cell: &str) -> bool {
    cell.contains(|c: char| c.is_ascii_digit())
        && cell.replace([',', '.', '\u{a0}', '\u{202f}'], "").parse::<f64>().is_ok()
}

fn is_missing(cell: &str) -> bool {
    ["", "na", "n/a", "#n/a", "nan", "null", "-"].iter().any(|it| cell.eq_ignore_ascii_case(it))
}

fn number(cell: &str) -> Result<f64> {
    if let Some((whole, part)) = cell.split_once(',')
        && part.len() == 3
        && whole != "0"
    {
        return Err(Error::input(format!("the comma in `{cell}` may set off thousands or decimals"))
            .remedy("write numbers as 1234 or 1.234"));
    }
    let number = cell.parse().or_else(|_| cell.replace(',', ".").replace('−', "-").parse::<f64>()).ok();
    number.filter(|number| number.abs() <= 1e15).ok_or_else(|| {
        Error::input(format!("`{cell}` is not a number below 10^15")).remedy("write numbers as 1234 or 1.234")
    })
}

pub(super) fn count(cell: &str) -> Result<f64> {
    if cell.is_empty() {
        return Err(Error::input("this word has no count").remedy("add one, or give --counts none"));
    }
    match number(cell)? {
        ..0.0 => Err(Error::input(format!("the count {cell} is negative")).remedy("correct it, or give --counts none")),
        count => Ok(count),
    }
}

fn label_in_words(cell: &str) -> Option<bool> {
    let among = |names: &str| names.split(' ').any(|name| name.eq_ignore_ascii_case(cell));
    let yes = among("true yes grammatical legal licit positive pos accept accepted good +");
    (yes || among("false no ungrammatical illegal illicit negative neg reject rejected bad -")).then_some(yes)
}

/// Whether a label could answer any question, and not only whether a word is in the language.
fn is_plain_answer(cell: &str) -> bool {
    is_among("true false yes no positive negative pos neg good bad", cell) || cell == "+"
}

fn label(cell: &str) -> Result<Option<bool>> {
    match (label_in_words(cell), number(cell)) {
        (Some(label), _) => Ok(Some(label)),
        (_, Ok(digit @ (0.0 | 1.0))) => Ok(Some(digit == 1.0)),
        _ if is_missing(cell) => Ok(None),
        _ => Err(Error::input(format!("`{cell}` is no label"))
            .remedy("write true or false, 1 or 0, grammatical or ungrammatical; or give --labels none")),
    }
}

/// A header has no number, and has a known name or stands above numbers or labels.
fn starts_with_header(rows: &[Row], options: &Options) -> bool {
    let Some((first, below)) = rows.split_first() else { return false };
    let below = &below[..below.len().min(SAMPLE)];
    let heads = |is_value: fn(&str) -> bool| {
        let is_headed = |(column, cell): (usize, &str)| {
            let mut values = below.iter().map(|row| row.cell(column)).filter(|it| !is_missing(it)).peekable();
            !is_missing(cell) && !is_value(cell) && values.peek().is_some() && values.all(is_value)
        };
        first.cells().enumerate().any(is_headed)
    };
    let is_known = |cell: &str| {
        let is_name = names_words(cell) || [COUNTS, LABELS, RATINGS].iter().any(|names| is_among(names, cell));
        is_name && label_in_words(cell).is_none()
    };
    let is_chosen = |cell: &str| options.columns().any(|it| matches!(it, Column::Name(it) if plain(it) == plain(cell)));
    !first.cells().any(is_number)
        && (first.cells().any(|cell| is_known(cell) || is_chosen(cell))
            || heads(is_number)
            || heads(|cell| label_in_words(cell).is_some()))
}

struct Table<'s, 'a> {
    sheet: &'s Sheet<'a>,
    header: Option<&'s Row<'a>>,
    body: &'s [Row<'a>],
    /// The columns that have something in them and no role yet.
    free: Vec<usize>,
}

impl<'s, 'a> Table<'s, 'a> {
    fn new(sheet: &'s Sheet<'a>, options: &Options) -> Self {
        let width = sheet.rows.iter().map(Row::width).max().unwrap_or(0);
        let is_header = |at| options.header.unwrap_or_else(|| starts_with_header(&sheet.rows[at..], options));
        let titles = Some(sheet.titles()).filter(|&titles| width > 1 && is_header(titles)).unwrap_or(0);
        let header = sheet.rows.get(titles).filter(|_| is_header(titles));
        let body = &sheet.rows[titles + usize::from(header.is_some())..];
        let free = (0..width).filter(|&column| body.iter().any(|row| !row.cell(column).is_empty())).collect();
        Self { sheet, header, body, free }
    }

    fn sample(&self, column: usize) -> impl Iterator<Item = &'s str> {
        self.body.iter().map(move |row| row.cell(column)).filter(|it| !is_missing(it)).take(SAMPLE)
    }

    fn mostly(&self, column: usize, test: impl Fn(&str) -> bool) -> bool {
        2 * self.sample(column).filter(|cell| test(cell)).count() > self.sample(column).count()
    }

    fn name(&self, column: usize) -> Option<&'s str> {
        self.header.map(|header| header.cell(column)).filter(|name| !name.is_empty())
    }

    fn title(&self, column: usize) -> String {
        self.name(column).map_or_else(|| format!("{}", column + 1), |name| format!("`{name}`"))
    }

    fn claim(&mut self, column: Option<usize>) -> Option<usize> {
        self.free.retain(|&it| Some(it) != column);
        column
    }

    /// The column that the user chose.
    fn chosen(&mut self, choice: &Option<Column>) -> Result<Option<usize>> {
        let width = self.sheet.rows.iter().map(Row::width).max().unwrap_or(0);
        let (found, name) = match choice {
            None | Some(Column::Absent) => return Ok(None),
            Some(Column::Number(number)) => (number.checked_sub(1).filter(|&it| it < width), number.to_string()),
            Some(Column::Name(name)) => {
                (self.header.and_then(|row| row.cells().position(|it| plain(it) == plain(name))), format!("`{name}`"))
            }
        };
        let all = (0..width).map(|column| self.title(column)).join(", ");
        let missing = Error::input(format!("there is no column {name}")).remedy(format!("the columns are {all}"));
        self.claim(found).map(Some).ok_or(missing)
    }

    /// The free column with the best of these headers.
    fn headed(&self, names: &str) -> Option<usize> {
        let header = self.header?;
        names.split(' ').find_map(|name| self.free.iter().copied().find(|&column| plain(header.cell(column)) == name))
    }

    /// Whether these numbers are counts. A 0 would drop its word, so under a strange header they must look the part.
    fn has_counts(&self, column: usize) -> Result<bool> {
        let Some(name) = self.name(column) else { return Ok(true) };
        let is_logarithm = |word: &str| word.starts_with("log") || word.starts_with("lg");
        let is_tally = |row: &Row| row.cell(column).parse::<u64>().is_ok_and(|count| count > 0);
        if is_among("id index item year", name)
            || mentions("rank zipf", name)
            || name.to_lowercase().split(|c: char| !c.is_alphabetic()).any(is_logarithm)
        {
            Ok(false)
        } else if is_among("n", name) || mentions("freq token count occurrence million", name) {
            Ok(true)
        } else if mentions("length syll stress", name) {
            Ok(false)
        } else if self.body.iter().all(is_tally) {
            Ok(true)
        } else {
            let number = column + 1;
            let error = Error::input(format!("the column `{name}` may or may not count the words")).remedy(format!(
                "give --counts {number}, or --labels {number} if 1 marks the words of the language, or --counts none"
            ));
            Err(self.sheet.blame(error, self.header.unwrap_or(&self.body[0])))
        }
    }

    /// The column among `candidates` that holds labels. Under a header such as `loan`, a yes may mean anything.
    fn labelled(&self, candidates: &[usize]) -> Result<Option<usize>> {
        let labelled = candidates.iter().copied().filter(|&it| self.mostly(it, |cell| label_in_words(cell).is_some()));
        let is_clear = |column: usize| {
            self.name(column).is_none_or(|name| is_among(RATINGS, name)) || !self.mostly(column, is_plain_answer)
        };
        match (labelled.clone().find(|&column| is_clear(column)), labelled.clone().next(), self.header) {
            (None, Some(column), Some(header)) => {
                let error =
                    format!("the column {} may or may not say which words are in the language", self.title(column));
                let remedy = format!("give --labels {} if it does, and otherwise --labels none", column + 1);
                Err(self.sheet.blame(Error::input(error).remedy(remedy), header))
            }
            (clear, ..) => Ok(clear),
        }
    }

    fn only_text(&self) -> Result<usize> {
        let texts = self.free.iter().copied().filter(|&column| !self.mostly(column, is_number)).collect_vec();
        let is_spaced = |&column: &usize| self.sample(column).any(|cell| cell.contains(' '));
        match texts[..] {
            [] => Ok(self.free.first().copied().unwrap_or(0)),
            [column] => Ok(column),
            [first, ..] if is_spaced(&first) && !texts[1..].iter().any(is_spaced) => Ok(first),
            _ => {
                let titles = texts.iter().map(|&column| self.title(column)).join(", ");
                let error = Error::input(format!("the words may be in any of the columns {titles}"))
                    .remedy("choose one with --column; or give --layout words if each whole line is a word");
                Err(self.sheet.blame(error, &self.body[0]))
            }
        }
    }

    fn values<T>(&self, column: Option<usize>, parse: impl Fn(&str) -> Result<T>) -> Result<Option<Vec<T>>> {
        let value = |row: &Row, column| parse(row.cell(column)).map_err(|error| self.sheet.blame(error, row));
        column.map(|column| self.body.iter().map(|row| value(row, column)).collect()).transpose()
    }
}

pub(super) fn entries<'a>(sheet: &Sheet<'a>, options: &Options, corpus: &mut Corpus) -> Result<Vec<Entry<'a>>> {
    let mut table = Table::new(sheet, options);
    let choices = [&options.words, &options.labels, &options.counts, &options.ratings, &options.subjects];
    let mut roles = [None; 5];
    for (role, choice) in roles.iter_mut().zip(choices) {
        *role = table.chosen(choice)?;
    }
    for ((role, choice), names) in roles.iter_mut().zip(choices).zip([WORDS, LABELS, COUNTS, RATINGS, SUBJECTS]) {
        // A column headed `judgment` may hold labels, and one headed `label` may hold anything.
        let fits = |&column: &usize| match names {
            LABELS => table.mostly(column, |cell| label(cell).is_ok()),
            RATINGS => table.mostly(column, is_number),
            _ => true,
        };
        let headed = table.headed(names).filter(|column| choice.is_none() && fits(column));
        *role = role.or(table.claim(headed));
    }
    let [mut words, mut labels, mut counts, ratings, subjects] = roles;
    if options.labels.is_none() && labels.is_none() {
        let after_words = table.free.get(usize::from(words.is_none())..).unwrap_or_default();
        labels = table.claim(table.labelled(after_words)?);
    }
    if words.is_none() {
        words = table.claim(Some(table.only_text()?));
    }
    // A lone column of numbers beside the words counts them, unless its header says otherwise or it only numbers the rows.
    if let [column] = table.free[..]
        && (options.counts.is_none() && [counts, labels, ratings] == [None; 3] && table.mostly(column, is_number))
        && !(Some(column) < words && table.sample(column).flat_map(number).tuple_windows().all(|(a, b)| b == a + 1.0))
        && table.has_counts(column)?
    {
        counts = table.claim(Some(column));
    }
    if let (Some(words), Some(counts), Some((last, above))) = (words, counts, table.body.split_last())
        && is_among("total sum grandtotal", last.cell(words))
        && number(last.cell(counts)) == above.iter().map(|row| number(row.cell(counts))).sum()
    {
        table.body = above;
        corpus.note(1, "row", " with the total");
    }
    corpus.annotations.counts = table.values(counts, count)?;
    corpus.annotations.labels = table.values(labels, label)?;
    corpus.annotations.ratings = table.values(ratings, |cell| (!is_missing(cell)).then(|| number(cell)).transpose())?;
    corpus.annotations.subjects = table.values(subjects, |cell| Ok(cell.to_owned()))?;
    let roles =
        [(words, "words"), (counts, "counts"), (labels, "labels"), (ratings, "ratings"), (subjects, "subjects")];
    let mut used = roles.iter().filter_map(|&(column, role)| Some(format!("{} as {role}", table.title(column?))));
    let unused = table.free.iter().map(|&column| table.title(column)).join(", ");
    let unused = if unused.is_empty() { unused } else { format!("; not used: {unused}") };
    corpus.notes.push(format!("Read the columns {}{unused}.", used.join(", ")));
    let entry = |row: &Row<'a>| Entry { spelling: row.cell(words.unwrap_or(0)).to_owned().into(), line: row.line };
    Ok(table.body.iter().map(entry).collect())
}
