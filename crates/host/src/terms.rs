//! What a group has agreed beside the rules. It is stored and committed with the game's state.

use std::collections::BTreeMap;

use adjutant_engine::Skill;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Seats are keyed by name.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Terms {
    pub stand_ins: BTreeMap<String, StandIn>,
    pub pace: Option<Pace>,
    /// One for each person who is waited for, while there is a pace.
    pub deadlines: BTreeMap<String, Deadline>,
    /// Those that were met in this chapter. Taking a move back must not buy a new one.
    pub met: BTreeMap<String, Deadline>,
    /// The hash of the set-up that is in force from each round on.
    pub amendments: BTreeMap<u32, String>,
}

/// Who plays a seat for its holder.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum StandIn {
    Bot(Skill),
    /// Someone with a link of their own, until the seat is taken back.
    Deputy,
}

/// How long a player has for each decision.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Pace {
    pub hours: f64,
    pub fallback: Fallback,
}

adjutant_engine::word! {
    /// What happens when a deadline passes.
    #[derive(clap::ValueEnum)]
    pub enum Fallback {
        /// The game waits
        Wait,
        /// The player's draft is mended and handed in; without one, a bot decides
        Draft,
        /// A bot decides
        Bot,
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Deadline {
    /// Seconds since 1970.
    pub due: i64,
    pub urgency: Urgency,
    /// Whether the player has used their one postponement of it.
    pub is_postponed: bool,
}

adjutant_engine::word! {
    pub enum Urgency {
        Distant,
        /// A quarter of the time is left.
        Near,
        Overdue,
    }
}
