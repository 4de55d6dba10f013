//! A11: the cards that go in with a plan.

use std::fmt;

use adjutant_engine::Faults;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    Kind,
    rules::{Card, Effect, Ruleset},
    view::Command,
    words::{count, list},
};

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Play {
    /// The card's name.
    pub card: String,
    /// What a sabotage card destroys.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub victims: Option<Basket>,
}

/// Counts of the kinds that can be sabotaged. `aaa` counts guns.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Basket {
    pub fighters: u16,
    pub bombers: u16,
    pub flak: u16,
    pub aaa: u16,
    pub buildings: u16,
}

impl Play {
    /// A play of `card`, whose sabotage takes the `preferred` kinds first.
    pub fn new(rules: &Ruleset, card: &Card, preferred: impl IntoIterator<Item = Kind>) -> Self {
        let victims = match card.effect {
            Effect::Sabotage { points } => Some(Basket::filled(rules, points, preferred)),
            _ => None,
        };
        Self { card: card.name.clone(), victims }
    }
}

impl Basket {
    pub const KINDS: [Kind; 5] =
        [Kind::Fighter, Kind::Bomber, Kind::Flak, Kind::Aaa, Kind::Building];

    /// As much of each kind as `points` pay for, in the given order.
    fn filled(rules: &Ruleset, points: u32, order: impl IntoIterator<Item = Kind>) -> Self {
        let mut left = points * rules.prices.guns_in_lot;
        let mut counts = [0; 5];
        for kind in order.into_iter().chain(Self::KINDS) {
            if let Some(index) = Self::KINDS.iter().position(|&known| known == kind) {
                let count = (left / rules.shares(kind)).min(u32::from(u16::MAX - counts[index]));
                counts[index] += count as u16;
                left -= count * rules.shares(kind);
            }
        }
        let [fighters, bombers, flak, aaa, buildings] = counts;
        Self { fighters, bombers, flak, aaa, buildings }
    }

    pub fn counts(self) -> impl Iterator<Item = (Kind, u32)> {
        Self::KINDS
            .into_iter()
            .zip([self.fighters, self.bombers, self.flak, self.aaa, self.buildings].map(u32::from))
    }

    /// Its worth in [shares](Ruleset::shares).
    pub fn shares(self, rules: &Ruleset) -> u64 {
        self.counts().map(|(kind, count)| u64::from(count) * u64::from(rules.shares(kind))).sum()
    }
}

impl fmt::Display for Basket {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let named = self.counts().filter(|&(_, number)| number > 0);
        f.write_str(&list(named.map(|(kind, number)| count(number, kind.noun()))))
    }
}

pub(crate) fn check(plays: &[Play], command: &Command, faults: &mut Faults) {
    let (rules, hand) = (command.rules(), &command.camp.deck.hand);
    if plays.len() > hand.len() {
        let message =
            format!("you hold {}; the plan plays {}", count(hand.len(), "card"), plays.len());
        return faults.within("cards", |faults| faults.add("A11", message));
    }
    let mut unplayed: Vec<_> = hand.iter().collect();
    let mut value = 0;
    faults.each("cards", plays, |faults, play| {
        let held = unplayed.iter().position(|&name| *name == play.card);
        let Some(card) = held.and_then(|index| rules.card(unplayed.swap_remove(index))) else {
            return faults.add(
                "A11",
                format!("you hold no {:?} to play; your hand is {}", play.card, list(hand)),
            );
        };
        value += u32::from(card.value);
        match card.effect {
            Effect::Sabotage { points } => {
                check_victims(play.victims.unwrap_or_default(), points, rules, faults);
            }
            _ if play.victims.is_some() => {
                faults.add("A11", format!("{} names no victims", card.name));
            }
            _ => {}
        }
    });
    let most = rules.deck.value_per_week;
    if value > most {
        faults.within("cards", |faults| {
            faults
                .add("A11", format!("a week's cards may be worth {most}; these are worth {value}"));
        });
    }
}

/// The victims must use up the card's points, as nearly as prices allow.
fn check_victims(victims: Basket, points: u32, rules: &Ruleset, faults: &mut Faults) {
    let (budget, named) = (u64::from(points * rules.prices.guns_in_lot), victims.shares(rules));
    let has_room =
        Basket::KINDS.iter().any(|&kind| named + u64::from(rules.shares(kind)) <= budget);
    if named > budget || has_room {
        faults.add(
            "A11",
            format!(
                "sabotage names victims worth {points} points; these are worth {}",
                rules.points(named)
            ),
        );
    }
}
