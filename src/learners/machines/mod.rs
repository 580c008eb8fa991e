//! Learners whose hypotheses are programs of the [toy machines](crate::machines).

mod enumeration;
mod programmed;
mod self_describing;

pub use enumeration::{Evidence, FirstProgram};
pub use programmed::Programmed;
pub use self_describing::SelfDescribing;
