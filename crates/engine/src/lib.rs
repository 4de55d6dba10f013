//! What every Adjutant game is made of: the [`Game`] trait, seats, checkable dice, batch
//! simulation and one [`conformance`] suite. Nothing here does I/O or reads a clock.

pub mod conformance;
pub mod content;
mod dice;
mod game;
mod refusal;
mod seat;
mod simulation;
mod table;
pub mod words;

pub use dice::{Roll, Seed};
pub use fastrand::Rng;
pub use game::{Game, Skill, Stored};
pub use refusal::{Fault, Faults, Refusal};
pub use seat::{Audience, Role, Seat};
pub use simulation::{Finished, Match, Stuck, simulate};
pub use table::{Outcome, Table, Told};
