//! Membership in the classes of string extension learners, against the definitions of the classes.

use std::collections::BTreeSet;

use inlimit::automata::{Regular, Word};
use inlimit::engines::score::classify;
use inlimit::formats::catalog::{Domain, load};
use inlimit::model::Language;
use itertools::Itertools;
use proptest::prelude::*;

use crate::support::{inlimit, replay, seeded};
use crate::{all_words, any_dfa};

type Elements = BTreeSet<String>;
type Function = fn(&Word) -> Elements;

fn spelled(word: &Word) -> String {
    word.iter().join("")
}

fn bigrams(word: &Word) -> Elements {
    format!("<{}>", spelled(word)).chars().tuple_windows().map(|(a, b)| format!("{a}{b}")).collect()
}

fn subsequences(word: &Word) -> Elements {
    (0..=2).flat_map(|k| word.iter().combinations(k)).map(|it| it.iter().join("")).collect()
}

fn whole(elements: Elements) -> Elements {
    [elements.iter().join(",")].into()
}

const CLASSES: [(&str, Function); 4] = [
    ("sl(2)", bigrams),
    ("sp(2)", subsequences),
    ("lt(2)", |word| whole(bigrams(word))),
    ("pt(2)", |word| whole(subsequences(word))),
];

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_set_is_in_a_class_unless_a_stranger_has_only_the_elements_of_members(dfa in any_dfa(3)) {
        let set = Regular::from(dfa);
        for (name, f) in CLASSES {
            let classified = classify(&load(name, Domain::Strings)?.strings()?, &set)?.unwrap();
            prop_assert!(classified.sample.iter().all(|word| set.contains(word)));
            let grammar: Elements = classified.sample.iter().flat_map(f).collect();
            let accepts = |word: &Word| f(word).is_subset(&grammar);
            match classified.verdict.witness() {
                Some(word) => prop_assert!(accepts(word) && !set.contains(word), "{name} {set}"),
                None => prop_assert!(all_words("ab", 7).iter().all(|it| accepts(it) == set.contains(it)), "{name} {set}"),
            }
        }
    }
}

#[test]
fn the_classes_differ_and_each_refutation_replays() {
    let learners = ["sl(2)", "sl(3)", "sp(2)", "tsl(2, tier=C)", "lt(2)", "parikh(C)"];
    for (set, expected) in
        [("/(C?V)*C?/", [0, 0, 1, 1, 0, 1]), ("/V*C?V*/", [1, 1, 0, 0, 1, 0]), ("/V*CV*/", [1, 1, 1, 0, 1, 0])]
    {
        let status = |learner| {
            let ran = inlimit(&["automaton", "member", learner, set, "--json"]);
            if ran.status == 1 {
                assert!(replay(ran.json()["replay"].as_str().unwrap()).stdout.contains("<- breaks Cons"));
            }
            ran.status
        };
        assert_eq!(learners.map(status), expected, "{set}");
    }
    assert_eq!(inlimit(&["automaton", "member", "parikh", "/a*/"]).status, 3);
    assert_eq!(inlimit(&["automaton", "sample", "sp(2)", "/V*C?V*/"]).stdout, "ε\nC\nV\nCV\nVC\nVV\n");
}
