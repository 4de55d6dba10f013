//! *The Other Side of the Hill*: one to four cliques run Germany's war, and each wants the credit.
//!
//! The [sequence](Step) follows the published chart. The map, cards, dice and numbers are our own,
//! and come from a [`Pack`]. The game is one of listed choices: see [`View::choices`].

/// Derives what all of a game's data needs.
macro_rules! data {
    ($($item:item)*) => {$(
        #[derive(Debug, Clone, PartialEq, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
        #[serde(deny_unknown_fields)]
        $item
    )*};
}

/// Enums of plain words, which are spelt alike in packs, JSON and sentences.
macro_rules! words {
    ($($(#[$meta:meta])* pub enum $name:ident $words:tt)*) => {adjutant_engine::word! {$(
        $(#[$meta])*
        #[strum(serialize_all = "title_case")]
        pub enum $name $words
    )*}};
}

pub mod bot;
pub mod chart;
mod choice;
mod combat;
pub mod companion;
mod effects;
mod event;
mod ids;
mod map;
mod odds;
pub mod pack;
mod play;
pub mod position;
mod seat;
pub mod sequence;
mod setup;
mod steps;
mod trail;
mod war;

pub use choice::{Choice, Question, Topic};
pub use event::{Event, Modifiers, Throw};
pub use ids::{AreaId, CardId, CountryId, GeneralId, Name};
pub use odds::Odds;
pub use pack::Pack;
pub use position::Position;
pub use seat::{Player, Seat};
pub use sequence::{Season, Section, Step, Turn};
pub use setup::{Mode, Setup};
pub use war::{Action, Clique, Standing, View, War};
