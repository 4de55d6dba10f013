//! The air campaign: Shahdoh's "Axis & Allies", a weekly team-versus-team war for DCS World.
//!
//! Rule numbers (A1 to A11) are those of the rulebook, which also lists where we ruled on what
//! the author's text leaves open. A theatre enters as plain data: nothing here knows DCS.
//!
//! | module | job |
//! | --- | --- |
//! | [`rules`] | the ruleset and its cards |
//! | [`map`] | points, land, the theatre, and where things may stand |
//! | [`forces`], [`camp`] | what a side has, and all else that is its own |
//! | [`layout`], [`plan`], [`response`], [`tally`], [`orders`] | what people hand in, each with its check |
//! | `week` | the steps of a week, in order |
//! | [`mission`], [`sortie`] | what is flown, and what became of an aircraft |
//! | [`view`] | what a seat may know |
//! | [`planner`], `bot`, `model` | proposals, bot commanders and the battle model |

mod action;
mod bot;
pub mod camp;
mod campaign;
mod event;
pub mod forces;
pub mod layout;
pub mod map;
pub mod mission;
mod model;
pub mod orders;
pub mod plan;
pub mod planner;
mod purpose;
pub mod response;
pub mod rules;
mod setup;
mod side;
pub mod sortie;
pub mod survey;
pub mod tally;
mod unit;
pub mod view;
pub mod weather;
mod week;
pub mod words;

pub use action::Action;
pub use campaign::{Campaign, Ending, Phase, Victory};
pub use event::{Cause, Event};
pub use setup::Setup;
pub use side::{BySide, Seat, Side};
pub use unit::{Kind, Unit};
