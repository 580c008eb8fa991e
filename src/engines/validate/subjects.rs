//! What can be validated.

use itertools::Itertools;

use super::{Request, Sweep, prudence};
use crate::constructions::staged_theorems;
use crate::model::{Error, Label, Result};

/// A theorem as the engine sees it.
pub trait Subject: Sync {
    /// Its names.
    fn describe(&self) -> Description;

    /// The sweeps that `request` asks for, smallest worlds first, for the variant or mutant called `version`.
    fn sweeps(&self, version: &str, request: &Request) -> Result<Vec<Box<dyn Sweep + '_>>>;

    /// The claims whose failure is still looked for after another has failed, where a variant has several errors.
    fn sought(&self, _version: &str) -> &[&str] {
        &[]
    }

    /// The mutants that lack only a part which the proof does not need, so that no claim can catch them.
    fn harmless(&self) -> &[&str] {
        &[]
    }

    /// Whether a command can name this variant or mutant. By default that is so for the built-in ones alone.
    fn has_command(&self, version: &Label) -> bool {
        let label = self.describe().label;
        let built_in = subjects().into_iter().map(|subject| subject.describe()).find(|it| it.label == label);
        built_in.is_some_and(|it| it.variants.contains(version) || it.mutants.contains(version))
    }

    /// For a theorem from outside inlimit, a mark that changes with its code. Counts under another are refused.
    fn fingerprint(&self) -> Option<&str> {
        None
    }
}

/// The names in a theorem.
#[derive(Clone, Debug)]
pub struct Description {
    /// The construction, and its source.
    pub label: Label,
    /// What the proof assumes of the given learner.
    pub premises: Vec<String>,
    /// Its readings. The first is the default.
    pub variants: Vec<Label>,
    /// Its deliberate faults.
    pub mutants: Vec<Label>,
}

impl Description {
    /// The variant or mutant with this name, or else the default variant.
    pub fn version(&self, name: Option<&str>) -> Result<&Label> {
        Label::find(self.variants.iter().chain(&self.mutants), name, "variant")
    }
}

/// The built-in theorems.
pub fn subjects() -> Vec<Box<dyn Subject>> {
    let staged = staged_theorems().into_iter().map(|theorem| Box::new(theorem) as Box<dyn Subject>);
    staged.chain(prudence::subjects()).collect()
}

/// The built-in theorem about the construction `name`.
pub fn subject(name: &str) -> Result<Box<dyn Subject>> {
    let mut subjects = subjects();
    let labels = subjects.iter().map(|subject| subject.describe().label).collect_vec();
    let found = Label::find(labels.iter(), Some(name), "construction")?;
    let position = labels.iter().position(|label| label == found);
    position.map(|position| subjects.swap_remove(position)).ok_or_else(|| Error::internal("a construction is lost"))
}
