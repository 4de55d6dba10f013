use adjutant_engine::{
    Faults, Refusal,
    words::{is_same_name, list},
};
use serde::{Deserialize, Deserializer, Serialize, de::Error};
use strum::VariantArray;

use crate::{
    Pack, Player,
    pack::{ByYear, Scenario},
};

words! {
    pub enum Mode { Competitive, Cooperative }
}

/// What stays fixed during a game.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    #[serde(deserialize_with = "linked")]
    pub pack: Pack,
    scenario: usize,
    players: usize,
    pub mode: Mode,
}

impl Setup {
    /// `pack` must be [linked](Pack::linked). Its first scenario is the default.
    pub fn new(
        pack: Pack,
        scenario: Option<&str>,
        players: usize,
        mode: Mode,
    ) -> Result<Self, Refusal> {
        let names = || pack.scenarios.iter().map(|scenario| scenario.name);
        let found =
            names().position(|name| scenario.is_none_or(|asked| is_same_name(asked, &name)));
        Faults::collect(|faults| {
            if found.is_none() {
                faults.add(
                    "H2",
                    format!("there is no such scenario; the pack has {}", list(names())),
                );
            }
            faults.bound(
                "H2",
                "players",
                players,
                if mode == Mode::Competitive { 2 } else { 1 }..=4,
            );
        })?;
        Ok(Self { scenario: found.unwrap_or_default(), pack, players, mode })
    }

    pub fn scenario(&self) -> &Scenario {
        &self.pack.scenarios[self.scenario]
    }

    pub fn players(&self) -> &'static [Player] {
        &Player::VARIANTS[..self.players]
    }

    /// The dice that a part of a Combat card gives in this game. None stay none.
    pub fn allied_dice(&self, part: ByYear, year: u16) -> u8 {
        match part.of(year) {
            0 => 0,
            dice => {
                dice.saturating_add_signed(self.scenario().allied_dice[self.mode as usize]).max(1)
            }
        }
    }

    pub fn is_competitive(&self) -> bool {
        self.mode == Mode::Competitive
    }
}

fn linked<'de, D: Deserializer<'de>>(source: D) -> Result<Pack, D::Error> {
    Pack::deserialize(source)?.linked().map_err(D::Error::custom)
}
