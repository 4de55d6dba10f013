use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    weather::{Sky, Wind},
    words::count,
};

/// A11: a mission card.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Card {
    pub name: String,
    pub value: u8,
    pub copies: u8,
    pub effect: Effect,
}

/// What a card does. It displays as the card's text.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "kebab-case", deny_unknown_fields)]
pub enum Effect {
    LuckyStrike { percent: u32, at_least: u32 },
    ShellGame { percent: u32 },
    Weather { skies: Vec<Sky>, winds: Vec<Wind>, priority: u32 },
    Supplies { trucks: u32, points_each: u32, weeks_ahead: u32 },
    LateBombers { minutes: [u32; 2] },
    EarlyBombers { minutes: [u32; 2], no_nearer_nm: u32 },
    RemoveFlak { units: u32 },
    RemoveAaa { groups: u32 },
    AirStart { within_nm: u32 },
    Draw { cards: u32 },
    Sabotage { points: u32 },
    RepairChance { percent: u32 },
    HangarQueens,
}

impl Effect {
    /// Whether the card goes back to the hand in a week without missions.
    pub fn needs_missions(&self) -> bool {
        matches!(
            self,
            Self::LuckyStrike { .. }
                | Self::ShellGame { .. }
                | Self::Supplies { weeks_ahead: 0, .. }
                | Self::LateBombers { .. }
                | Self::EarlyBombers { .. }
                | Self::AirStart { .. }
        )
    }
}

impl fmt::Display for Effect {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fn either<T: fmt::Display>(items: &[T]) -> String {
            items.iter().map(T::to_string).collect::<Vec<_>>().join(" or ")
        }
        match self {
            Self::LuckyStrike { percent, at_least } => write!(
                f,
                "Your bombers destroy {percent}% more targets, rounded up, and at least \
                 {at_least}."
            ),
            Self::ShellGame { percent } => write!(
                f,
                "{percent}% of the resource buildings that you lose in this week's missions, \
                 rounded up, are restored free."
            ),
            Self::Weather { skies, winds, .. } => {
                write!(f, "The sky is {}, and the wind {}.", either(skies), either(winds))
            }
            Self::Supplies { trucks, points_each, weeks_ahead } => {
                let when = match weeks_ahead {
                    0 => "This week".to_owned(),
                    1 => "Next week".to_owned(),
                    weeks => format!("In {weeks} weeks"),
                };
                write!(
                    f,
                    "{when} a convoy of {} drives in your defence mission; each that arrives \
                     brings {}.",
                    count(trucks, "truck"),
                    count(points_each, "point")
                )
            }
            Self::LateBombers { minutes: [low, high] } => {
                write!(f, "The enemy's bombers start {low} to {high} minutes late.")
            }
            Self::EarlyBombers { minutes: [low, high], no_nearer_nm } => write!(
                f,
                "The enemy's bombers start {low} to {high} minutes further along their route, no \
                 nearer than {no_nearer_nm} NM to the target. If their fighters start in the air, \
                 they start that much later instead."
            ),
            Self::RemoveFlak { units } => {
                write!(f, "The enemy gives up {} for good.", count(units, "flak unit"))
            }
            Self::RemoveAaa { groups } => {
                write!(f, "The enemy gives up {groups} of its fullest AAA groups for good.")
            }
            Self::AirStart { within_nm } => write!(
                f,
                "Your attacking fighters start in the air, within {within_nm} NM of your airfield."
            ),
            Self::Draw { cards } => {
                write!(f, "Draw {}, playable from next week.", count(cards, "card"))
            }
            Self::Sabotage { points } => write!(
                f,
                "Name aircraft, guns or resource buildings worth {points} points: the enemy loses \
                 them before the missions."
            ),
            Self::RepairChance { percent } => {
                write!(f, "This week's repair chance is {percent}%, whatever your hangars.")
            }
            Self::HangarQueens => f.write_str(
                "Before the repair rolls, pair damaged aircraft of one type: in each pair one is \
                 repaired and the other written off.",
            ),
        }
    }
}
