//! All that is one side's own. Its commander may know every bit of it (A10).

use adjutant_engine::Table;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    Action, Campaign, Event, Kind, Side,
    forces::Forces,
    map::Point,
    plan::{Plan, Post},
    purpose::Purpose,
    response::Demand,
    rules::{Effect, Ruleset},
};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Camp {
    pub forces: Forces,
    pub points: u32,
    pub deck: Deck,
    /// The newest plan that was locked.
    pub plan: Option<Plan>,
    /// What the commander has handed in for this phase, while the enemy has not.
    pub submitted: Option<Action>,
    /// What the enemy's cards ask the commander to give up.
    pub demands: Vec<Demand>,
    /// Convoys that cards have ordered and that have not yet driven.
    pub convoys: Vec<Convoy>,
    /// Whether the referee lets the side fly with too few pilots this week.
    pub short_team: bool,
    /// Whether repairs wait for the pairs of Hangar Queens.
    pub must_pair: bool,
    pub intel: Vec<Intel>,
    pub marks: Vec<Mark>,
    /// A secret weekly roll that varies the proposals, so that the enemy cannot compute them.
    pub whim: u32,
    /// This week's password for the side's slots.
    pub password: u32,
    /// Who has signed up to fly.
    pub pilots: Vec<Pilot>,
    /// Where the organiser's own mission file puts guns. Proposals start from these.
    pub surveyed_flak: Vec<Post>,
    pub surveyed_aaa: Vec<Post>,
}

/// What a side's pilots are told for this week's missions.
#[derive(Debug, Clone, Copy, Serialize, JsonSchema)]
pub struct Brief<'a> {
    pub forces: &'a Forces,
    pub plan: &'a Plan,
    pub intel: &'a [Intel],
    pub password: u32,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Pilot {
    /// The name that they fly under in DCS.
    pub name: String,
    /// The side's fighter types that they own.
    #[serde(default)]
    pub aircraft: Vec<String>,
}

/// A side's cards, by name (A11).
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Deck {
    pub hand: Vec<String>,
    /// In no order: each draw is a roll.
    pub pile: Vec<String>,
    pub discards: Vec<String>,
    drawn: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Convoy {
    pub trucks: u32,
    pub points_each: u32,
    pub ordered: u32,
    /// It drives in the first week with missions from this one on.
    pub due: u32,
}

/// Where something of the enemy's was seen.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Intel {
    pub week: u32,
    pub kind: Kind,
    pub at: Point,
}

/// A commander's own note on the map.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Mark {
    pub at: Point,
    pub label: String,
}

/// How much is ready or standing. `aaa` counts guns.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Strength {
    pub fighters: u32,
    pub bombers: u32,
    pub flak: u32,
    pub aaa: u32,
    pub buildings: u32,
    pub hangars: u32,
    pub points: u32,
    pub cards: u32,
}

impl Camp {
    pub fn strength(&self) -> Strength {
        let count = |kind| self.forces.count(kind);
        Strength {
            fighters: count(Kind::Fighter),
            bombers: count(Kind::Bomber),
            flak: count(Kind::Flak),
            aaa: count(Kind::Aaa),
            buildings: count(Kind::Building),
            hangars: count(Kind::Hangar),
            points: self.points,
            cards: self.deck.hand.len() as u32,
        }
    }

    pub(crate) fn brief(&self) -> Option<Brief<'_>> {
        Some(Brief {
            forces: &self.forces,
            plan: self.plan.as_ref()?,
            intel: &self.intel,
            password: self.password,
        })
    }

    /// The names and effects of the cards in the newest locked plan.
    pub fn played<'a>(&self, rules: &'a Ruleset) -> impl Iterator<Item = (&'a str, &'a Effect)> {
        self.plan.iter().flat_map(move |plan| plan.played(rules))
    }

    /// The convoys that drive in `week`, in the order of a plan's routes.
    pub fn convoys_due(&self, week: u32) -> impl Iterator<Item = &Convoy> {
        self.convoys.iter().filter(move |convoy| convoy.due <= week)
    }

    /// A6: this week's repair chance, in per cent.
    pub fn repair_chance(&self, rules: &Ruleset) -> u32 {
        let by_card = self.played(rules).filter_map(|(_, effect)| match effect {
            Effect::RepairChance { percent } => Some(*percent),
            _ => None,
        });
        by_card.max().unwrap_or_else(|| rules.repair_chance(self.forces.count(Kind::Hangar)))
    }

    /// A9: whether the side can never earn another point.
    pub fn is_depleted(&self, rules: &Ruleset) -> bool {
        let cheapest = rules.prices.building.min(rules.prices.rushed_building);
        self.forces.count(Kind::Building) + self.forces.pending(Kind::Building) == 0
            && self.points < cheapest
    }

    /// A9: points plus build prices.
    pub fn worth(&self, rules: &Ruleset) -> f64 {
        f64::from(self.points)
            + self.forces.half_shares(rules) as f64 / f64::from(2 * rules.prices.guns_in_lot)
    }
}

impl Deck {
    pub(crate) fn new(rules: &Ruleset) -> Self {
        let pile = rules
            .cards
            .iter()
            .flat_map(|card| std::iter::repeat_n(card.name.clone(), card.copies.into()));
        Self { pile: pile.collect(), ..Self::default() }
    }

    /// Fits the deck to new rules. A held card stays, even if its copies are now fewer, unless it is
    /// abolished: then another is drawn in its place.
    pub(crate) fn refit(&mut self, rules: &Ruleset, side: Side, table: &mut Table<Campaign>) {
        let mut unplaced = Self::new(rules).pile;
        let mut place = |name: &String| {
            unplaced
                .iter()
                .position(|other| other == name)
                .map(|index| unplaced.remove(index))
                .is_some()
        };
        let abolished: Vec<_> =
            self.hand.extract_if(.., |name| !place(name) && rules.card(name).is_none()).collect();
        self.discards.retain(place);
        self.pile = unplaced;
        for card in abolished {
            table.tell(side.command(), Event::CardAbolished { side, card });
            self.draw(rules, side, 1, table);
        }
    }

    pub(crate) fn draw(
        &mut self,
        rules: &Ruleset,
        side: Side,
        count: u32,
        table: &mut Table<Campaign>,
    ) {
        for _ in 0..count {
            if self.pile.is_empty() && rules.deck.reshuffle {
                self.pile.append(&mut self.discards);
            }
            let Some(card) = table.draw(Purpose::Card(side), self.drawn, &mut self.pile) else {
                return;
            };
            self.drawn += 1;
            self.hand.push(card.clone());
            table.tell(side.command(), Event::CardDrawn { side, card });
        }
    }
}
