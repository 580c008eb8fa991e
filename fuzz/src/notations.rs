//! What is typed on a command line.

use inlimit::Result;
use inlimit::automata::{Regular, Word};
use inlimit::engines::decide::Goal;
use inlimit::families::{AnyClass, Automatic, Budget, Class};
use inlimit::formats::catalog::{self, Domain, Loaded};
use inlimit::formats::{Source, family_file, program_file};
use inlimit::learners::patterns::{DecisionTree, Pattern, RegularPattern};
use inlimit::learners::string_extension::Alphabet;
use inlimit::machines::{BigSet, Machine, Model, Program};
use inlimit::model::{Criterion, Language, text};
use inlimit::sets::Periodic;
use inlimit::texts::Recipe;
use inlimit::texts::grammar::Pcfg;

use crate::checks::{answer, confined, members, round_trip, run};

pub fn set(text: &str) -> Result<()> {
    answer(round_trip::<BigSet>(text));
    let (set, odds) = (round_trip::<Periodic>(text)?, "2N+1".parse()?);
    members(&set);
    assert_eq!(set.intersection(&odds)?.union(&set.difference(&odds)?)?, set);
    assert!(set.up_to(9)?.is_subset(&set)? && set.is_empty() == set.elements().next().is_none());
    Ok(())
}

pub fn criterion(text: &str) -> Result<()> {
    answer(round_trip::<Goal>(text));
    round_trip::<Criterion>(text).map(drop)
}

pub fn families(text: &str) -> Result<()> {
    fn confirm<L: Automatic>(class: &Class<L>) -> Result<()> {
        class.members().take(2).try_for_each(|member| class.confirm(&member?))
    }
    match AnyClass::new(family_file::parse(&Source::new("families", text))?, Budget::states(500))? {
        AnyClass::Numbers(class) => confirm(&class),
        AnyClass::Strings(class) => confirm(&class),
    }
}

pub fn regex(text: &str) -> Result<()> {
    round_trip::<Regular>(text).map(|set| members(&set))
}

pub fn program(text: &str) -> Result<()> {
    for model in Model::ALL {
        let Some(program) = answer(program_file::parse(&Source::new("program", text), Some(model))) else { continue };
        assert_eq!(Program::parse(&program.to_string(), Some(model)).as_ref(), Ok(&program));
        if let Some(index) = answer(model.index(&program)) {
            assert_eq!(model.program(&index).as_ref(), Ok(&program));
        }
        answer(Machine::new(&program).and_then(|mut machine| machine.fate(3, 100)));
    }
    Ok(())
}

pub fn sequence(text: &str) -> Result<()> {
    fn of<L: Language>(text: &str) -> Result<()> {
        let sequence = text::parse::<L>(text)?;
        assert_eq!(text::parse::<L>(&text::show(&sequence)), Ok(sequence));
        Ok(())
    }
    answer(text.parse::<Alphabet>());
    answer(round_trip::<Word>(text));
    answer(of::<Periodic>(text));
    answer(of::<BigSet>(text));
    of::<Regular>(text)
}

pub fn pattern(text: &str) -> Result<()> {
    let word = Word::segmented("abab")?;
    answer(round_trip::<Pattern>(text).and_then(|pattern| pattern.matches(&word)));
    answer(round_trip::<RegularPattern>(text).map(|pattern| pattern.matches(&word)));
    let tree = round_trip::<DecisionTree>(text)?;
    assert_eq!(tree.to_list()?.accepts(&word), tree.accepts(&word));
    Ok(())
}

/// Stochastic grammars, distributions and kinds of noise.
pub fn recipe(text: &str) -> Result<()> {
    let short = Recipe { steps: Some(3), ..Recipe::default() };
    let recipes = [
        text.parse().map(|draw| Recipe { draw: Some(draw), ..short.clone() }),
        text.parse().map(|kind| Recipe { noise_kind: Some(kind), noise: Some(0.9), ..short.clone() }),
        round_trip::<Pcfg>(text).map(|grammar| Recipe { grammar: Some(grammar), ..short.clone() }),
    ];
    for recipe in recipes.into_iter().filter_map(answer) {
        answer(recipe.text::<Periodic>(None, Some(&"2N".parse()?)));
        answer(recipe.text::<Regular>(None, Some(&"/a+b?/".parse()?)));
    }
    Ok(())
}

pub fn learner(text: &str) -> Result<()> {
    match catalog::load(confined(text)?, Domain::Numbers)? {
        Loaded::Numbers(learner) => run(&learner, "1,#,0"),
        Loaded::Strings(learner) => run(&learner, "pit,#,ti"),
        Loaded::Codes(learner) => run(&learner, "1,#,0"),
    }
}
