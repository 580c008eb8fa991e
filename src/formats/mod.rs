//! Files and names in: learners, corpora and automata.

pub mod att;
pub mod batch_file;
pub mod catalog;
pub mod corpus;
mod document;
pub mod family_file;
pub mod features;
pub mod grammar_file;
pub mod learner_file;
pub mod ledger_file;
pub mod program_file;
mod source;
pub mod text_file;

pub use source::{MAX_FILE_BYTES, Source};
