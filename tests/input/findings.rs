//! Inputs that once broke a parser.

use inlimit::families::Family;
use inlimit::sets::Periodic;

use crate::{Scratch, assert_refused};

#[test]
fn a_union_of_progressions_prints_with_the_shortest_periods() {
    for text in ["3N | 502N", "3N | 23N | 266N", "2N | 4N+1", "3N | 3N+1"] {
        assert_eq!(text.parse::<Periodic>().unwrap().to_string(), text);
    }
}

#[test]
fn a_bracket_inside_a_word_does_not_hide_the_nesting_of_a_family() {
    for condition in [r#"x = ")""#, r"x in /\)/"] {
        let text = format!("{{x : {}true{}}}", format!("({condition} & ").repeat(20_000), ")".repeat(20_000));
        assert!(text.parse::<Family>().unwrap_err().to_string().contains("100 deep"));
    }
}

#[test]
fn a_shard_that_names_the_wrong_world_is_bad_input() {
    let saved = include_str!("released/checkpoints/stopped.json");
    for position in [r#""block":0,"offset":228"#, r#""block":0,"offset":0"#, r#""block":1,"offset":114"#] {
        let damaged = saved.replace(r#""block":0,"offset":114"#, position);
        assert_refused(&Scratch::new().run("merge FILE", damaged), "not there");
    }
}
