//! Corpora as people write them.

use inlimit::formats::Source;
use inlimit::formats::corpus::{Column, Corpus, Layout, Options, Respelling, Split};
use inlimit::model::text;
use itertools::Itertools;

/// The members as `k.a.t`, with a count that is not 1 after a colon; or the error.
fn read_with(text: &str, options: &Options) -> String {
    let show = |(word, count): (&[_], f64)| {
        format!("{}{}", word.iter().join("."), if count == 1.0 { String::new() } else { format!(":{count}") })
    };
    Corpus::parse(&Source::new("file", text), options)
        .map_or_else(|it| it.to_string(), |it| it.members().map(show).join("|"))
}

fn read(text: &str) -> String {
    read_with(text, &Options::default())
}

#[test]
fn layouts_are_found() {
    for (text, expected) in [
        ("cat\n\nDog\r\n", "c.a.t|D.o.g"),
        ("K\nSH\nS K R\nCH\n", "K|SH|S.K.R|CH"),
        ("a\nb\n", "a|b"),
        ("word\nwork\n", "w.o.r.d|w.o.r.k"),
        ("word\nk a t\n", "k.a.t"),
        ("# a comment\n# a b #\n# c #\n", "a.b|c"),
        ("K R,12\nEY,0.5\nZH,0\n", "K.R:12|EY:0.5"),
        ("My data\n\nCount;Word\n1,5;ab\n;\n2;c\n", "a.b:1.5|c:2"),
        ("id\tspelling\tIPA\n7\tshe\tʃi\n", "ʃ.i"),
        ("1,ab\n2,cd\n3,ef\n", "a.b|c.d|e.f"),
        ("Wort,Anzahl\nab,2\nc,3\nTotal,5\n", "a.b:2|c:3"),
        ("ab\tgrammatical\nba\tungrammatical\n", "a.b"),
        ("0101,5\n11,2\n", "0.1.0.1:5|1.1:2"),
        ("cat 12\ndog 3\n", "c.a.t:12|d.o.g:3"),
        ("   12 k a\n    3 o\n", "k.a:12|o:3"),
        (";;; header\nA  AH0\nCAT  K AE1 T\nCAT(1)  K AA1 T # odd\n", "AH0|K.AE1.T|K.AA1.T"),
        ("cat K AE1 T\n", "K.AE1.T"),
        ("C V\nC V V\nC V C\n", "C.V|C.V.V|C.V.C"),
        ("3 12\n1 2 10 11\n0 1 0\n1 0\n", "10.11|"),
        ("ε\nab\n", "|a.b"),
        ("ε\nλε\n", "ε|λ.ε"),
        ("word,count\n,4\n\"a , b\",2\n", ":4|a.,.b:2"),
        ("a,b\nab\nba\n", "a.,.b|a.b|b.a"),
        ("\"a\t3\nb\t2\n", "\".a:3|b:2"),
    ] {
        assert_eq!(read(text), expected, "{text:?}");
    }
}

#[test]
fn letters_are_cut_as_a_phonetician_would() {
    assert_eq!(read("d͡ʒaᵐba\npʰaː\n"), "d͡ʒ.a.ᵐb.a|pʰ.aː");
    assert_eq!(read("e\u{303}\n\u{1ebd}\u{200b}\n"), "\u{1ebd}|\u{1ebd}");
    let declared = Options { symbols: "ch,sch,tʃ".parse().unwrap(), ..Options::default() };
    assert_eq!(read_with("schach\ntʃat\n", &declared), "sch.a.ch|tʃ.a.t");
    assert_eq!(read_with("pʰa", &Options { split: Some(Split::Characters), ..Options::default() }), "p.ʰ.a");
    assert_eq!(read_with("CH\nSH", &Options { split: Some(Split::Spaces), ..Options::default() }), "CH|SH");
}

#[test]
fn options_settle_what_is_ambiguous() {
    let rename = [("g".parse().unwrap(), "ɡ".parse().unwrap())].into();
    let respelled = Options { respelling: Respelling { no_stress: true, rename }, ..Options::default() };
    assert_eq!(read_with("ˈga\naɡ", &respelled), "ɡ.a|a.ɡ");
    assert_eq!(read_with("K AE1 T\nm a1", &respelled), "K.AE.T|m.a1");
    assert_eq!(read_with("a , b", &Options { layout: Some(Layout::Words), ..Options::default() }), "a.,.b");
    assert_eq!(read_with("cat,k a", &Options { words: Some(Column::Number(2)), ..Options::default() }), "k.a");
    assert_eq!(read_with("a\n\nb\n", &Options { keep_blank: true, ..Options::default() }), "a||b");
}

#[test]
fn a_column_with_a_header_of_its_own_drops_no_word() {
    for header in ["id", "stress", "logfreq", "frequency rank", "Lg10WF", "word_log_freq"] {
        assert_eq!(read(&format!("word,{header}\na,0\nb,7\n")), "a|b", "{header}");
    }
    let counts = "n FREQcount BlogFreq phonological_frequency syllable_frequency wordcount occurrences per_million";
    for header in counts.split(' ') {
        assert_eq!(read(&format!("word,{header}\na,0\nb,7\n")), "b:7", "{header}");
    }
    let (legal, second) = ("word,legal\na,0\nb,1\n", Some(Column::Number(2)));
    assert!(read(legal).starts_with("file:1: the column `legal` may or may not count"), "{}", read(legal));
    let settled = [
        Options { counts: second.clone(), ..Options::default() },
        Options { labels: second.clone(), ..Options::default() },
        Options { ratings: second, ..Options::default() },
        Options { counts: Some(Column::Absent), ..Options::default() },
    ];
    assert_eq!(settled.map(|options| read_with(legal, &options)), ["b", "b", "a|b", "a|b"]);
    assert_eq!(["syllables", "Anzahl"].map(|header| read(&format!("word,{header}\na,1\nb,7\n"))), ["a|b", "a|b:7"]);
    let loans = "word,loan\na,no\nb,yes\n";
    assert!(read(loans).starts_with("file:1: the column `loan` may or may not"), "{}", read(loans));
    let with = |labels| read_with(loans, &Options { labels: Some(labels), ..Options::default() });
    assert_eq!([with(Column::Absent), with(Column::Number(2))], ["a|b", "b"]);
    assert_eq!(read("word,loan,status\na,no,grammatical\nb,yes,ungrammatical\n"), "a");
    assert_eq!(["word,judgment\na,yes\nb,no\n", "a,yes\nb,no\n"].map(read), ["a"; 2]);
}

#[test]
fn errors_name_the_line_and_the_cause() {
    for (text, expected) in [
        ("", "file: there are no words"),
        ("ɡa\nga\n", "file:2: there are both `g` (U+0067) and `ɡ` (U+0261)"),
        ("apple\nice cream\nstrawberry\n", "file:2: this word has spaces in it, but `strawberry` has none"),
        ("cat,k a t\ndog,d o g\n", "file:1: the words may be in any of the columns 1, 2"),
        ("m a 1\nm a 3\n", "file:1: the lines end in a number"),
        ("a,1\nb,-2\n", "file:2: the count -2 is negative"),
        ("a,1\nb,2\nc\n", "file:3: this word has no count"),
        ("a;1,234\n", "file:1: the comma in `1,234`"),
        ("a,1\nb,2\nc,inf\n", "file:3: `inf` is not a number"),
        ("a,1\n\"b,2\nc,3\n", "file:2: a quotation mark"),
        ("3 2\n1 1 0\n1 1 1\n", "file:1: the header promises 3 words, but there are 2"),
        ("3 2\n1 1 0\n1 1 1\n1 2 1\n", "file:4: this line has no label, or not as many symbols"),
        ("ab\na⋉b\n", "file:2: `⋉` marks the edge"),
    ] {
        assert!(read(text).starts_with(expected), "{text:?}: {}", read(text));
    }
}

#[test]
fn a_corpus_is_a_text() {
    let corpus = |text| Corpus::parse(&Source::new("file", text), &Options::default()).unwrap();
    assert_eq!(text::show(&corpus("#\nab\n#\n#\nc\n#").text()), "#,ab,#,#,c,#");
    let labelled = corpus("word,count,label\na,1.5,yes\nb,1,no\nc,0,yes\n");
    assert_eq!([labelled.text(), labelled.tokens().unwrap()].map(|it| text::show(&it)), ["a,!b", "a,a,!b"]);
}
