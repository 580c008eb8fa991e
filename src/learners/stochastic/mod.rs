//! Bayesian learning over an enumerable family of distributions (Horning, *A Study of Grammatical Inference*;
//! Osherson, Stob and Weinstein, *Systems That Learn*; both as presented by Jardine).
//!
//! On independent draws from a member of the family, the guess converges to that distribution with probability 1.
//! On draws from anything else, nothing is promised.
//!
//! ```
//! use inlimit::automata::Word;
//! use inlimit::learners::stochastic::{Bayes, Grammars};
//! use inlimit::model::{Datum, Learner, Numbering};
//! use inlimit::texts::grammar::Pcfg;
//!
//! let source: Pcfg = "S -> a S b | c".parse()?;
//! let text: Vec<_> = source.words(0).take(50).map(|word| word.map(Datum::Member)).collect::<Result<_, _>>()?;
//! let horning = Bayes(Grammars::new(&Word::alphabet("abc")?, 6)?);
//! let guess = horning.guess(&horning.after(&text)?)?.unwrap();
//! assert_eq!(horning.numbering().describe(&guess, None)?, "S -> c | a S b");
//! # Ok::<(), inlimit::Error>(())
//! ```

mod bayes;
mod enumeration;
mod grammars;
mod segments;

pub use bayes::{Bayes, Distributions, Posterior};
pub use grammars::Grammars;
pub use segments::Segments;
