//! Prudence restricts no learner (Jain and Sharma, *Prudence in Vacillatory Language Identification*).
//!
//! [`Prudent`] is the `M″` of their Theorem 4, and for `b = 1` Fulk's Theorem 2. [`bc`] has Theorem 3. The files follow
//! the proof: `proof.rs` has MidentN and `M′`, `hypothesis.rs` has `plausible`, `impossible` and `h`, and `output.rs` has
//! the four steps of `M″`. `stabilizing/` answers their quantifiers over pairs and sequences.
//!
//! ```
//! use inlimit::constructions::prudence::{Prudent, Settings};
//! use inlimit::learners::Enumerate;
//! use inlimit::model::{AnyLearner, Bound, Learner, Numbering, text};
//! use inlimit::sets::Periodic;
//!
//! let given = Enumerate::<Periodic>::new(vec!["{1}".parse()?, "2N+1".parse()?])?;
//! let learner = Prudent::new(AnyLearner::new(given), &Settings::new(Bound::AtMost(1)))?;
//! let guess = learner.guess(&learner.after(&text::parse::<Periodic>("1,3,5,7,9,11,13,15")?)?)?.unwrap();
//! assert_eq!(learner.name(&guess), "h(1,(3),{1},{1,3})");
//! assert_eq!(learner.language(&guess)?, "2N+1".parse()?);
//! # Ok::<(), inlimit::Error>(())
//! ```

pub(crate) mod automaton;
pub mod bc;
mod code;
pub(crate) mod given;
pub(crate) mod hypothesis;
pub(crate) mod learner;
mod memo;
mod output;
mod pair;
pub(crate) mod proof;
pub(crate) mod stabilizing;
pub(crate) mod stages;
mod versions;

pub use code::Code;
pub use hypothesis::Hypothesis;
pub use learner::{Prudent, Settings};
pub use pair::{Order, Pair};
pub use versions::{Parts, Version};
