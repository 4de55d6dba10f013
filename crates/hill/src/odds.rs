//! A battle's chances before any card is turned or die rolled. They are exact, not sampled.

use std::{iter::repeat_n, ops::RangeInclusive};

use crate::{
    AreaId, GeneralId, Position, Question, Setup,
    choice::Battle,
    combat::axis_pool,
    event::{MOST_DICE, Modifiers},
    pack::{Colour, Face},
};

#[derive(Debug, Clone, PartialEq)]
pub struct Odds {
    pub axis_dice: Vec<Colour>,
    pub allied_die: Colour,
    /// From the weakest Combat card that gives a battle to the strongest.
    pub allied_dice: RangeInclusive<usize>,
    /// The Axis's, and the Allies'. Both are counted in the dice.
    pub modifiers: [Modifiers; 2],
    /// The chance that the Axis wins, if there is a battle.
    pub win: f64,
    /// The steps that it loses to hits, on average.
    pub losses: f64,
}

impl Position {
    /// The odds in `area`, attacked from `from` or else defended, under `leader`. There are none
    /// if no Combat card attacks this year.
    pub fn odds(
        &self,
        setup: &Setup,
        area: AreaId,
        from: Option<AreaId>,
        leader: Option<GeneralId>,
    ) -> Option<Odds> {
        let pack = &setup.pack;
        let mut battles: Vec<_> = match self.question {
            Some(Question::Leader(battle)) if battle.area == area => vec![battle],
            _ => pack
                .combat_cards
                .iter()
                .map(|card| Battle::from_card(setup, self, card, area, from))
                .collect(),
        };
        battles.retain(|battle| battle.allied_dice > 0);
        let fighters = self.fighters(pack, area, from);
        let leader = leader.filter(|_| fighters.iter().any(|kind| kind.is_german()));
        let modifiers = self.modifiers(pack, *battles.first()?, leader);
        let (allied_die, hitting) = self.allied_die(self.enemy_in(area));
        let chance = |colour, hits: &[Face]| {
            pack.dice.of(colour).iter().filter(|face| hits.contains(face)).count() as f64 / 6.0
        };
        let axis_dice: Vec<_> = axis_pool(&fighters, modifiers[0]).collect();
        let own = hits(axis_dice.iter().map(|&colour| chance(colour, &[Face::Cross])));
        let pool = |battle: &Battle| {
            usize::from(battle.allied_dice)
                .saturating_add_signed(modifiers[1].total())
                .min(MOST_DICE)
        };

        let (mut win, mut losses) = (0.0, 0.0);
        for battle in &battles {
            for (theirs, share) in
                (0_u8..).zip(hits(repeat_n(chance(allied_die, hitting), pool(battle))))
            {
                let wins =
                    (0..).zip(&own).filter(|&(ours, _)| battle.is_won_by(ours - i16::from(theirs)));
                win += share * wins.map(|(_, share)| share).sum::<f64>() / battles.len() as f64;
                losses +=
                    share * f64::from(theirs / pack.rules.hits_per_step) / battles.len() as f64;
            }
        }
        let allied_dice = battles.iter().map(pool).min()?..=battles.iter().map(pool).max()?;
        Some(Odds { axis_dice, allied_die, allied_dice, modifiers, win, losses })
    }

    /// Where the best attack on `area` could come from, under the cards in play.
    pub fn best_approach(&self, setup: &Setup, area: AreaId) -> Option<AreaId> {
        let pack = &setup.pack;
        let cards = self.campaigns(pack).filter(|&card| pack.directives[card].lists(area));
        let origins = cards.flat_map(|card| self.approaches(pack, card, area)).chain([area]);
        let manned = origins.filter(|&from| !self.areas[from].armies.is_empty());
        let win = |from| {
            self.odds(setup, area, Some(from), self.leader_of(pack, area, Some(from)))
                .map_or(0.0, |odds| odds.win)
        };
        manned.max_by(|&a, &b| win(a).total_cmp(&win(b)))
    }
}

/// The chance of each number of hits, from none, with dice that hit by these chances.
fn hits(dice: impl Iterator<Item = f64>) -> Vec<f64> {
    dice.fold(vec![1.0], |before, chance| {
        let missed = before.iter().map(|share| share * (1.0 - chance)).chain([0.0]);
        let hit = [0.0].into_iter().chain(before.iter().map(|share| share * chance));
        missed.zip(hit).map(|(missed, hit)| missed + hit).collect()
    })
}
