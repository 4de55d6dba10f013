//! A11: what cards do when plans lock, and what becomes of them after the missions.

use adjutant_engine::Audience;
use strum::VariantArray;

use super::Week;
use crate::{
    Event, Phase, Side,
    camp::Convoy,
    mission::Shift,
    plan::Role,
    purpose::Purpose,
    response::Demand,
    rules::Effect,
    weather::{Sky, Wind, roll_row},
};

impl<'a> Week<'a, '_> {
    /// Step 3: cards take effect, weather first.
    pub(super) fn play_cards(&mut self) {
        let (rules, week) = (&self.setup.rules, self.campaign.week);
        let (skies, _) = self.allowed_weather();
        if !skies.contains(&self.campaign.sky) {
            self.campaign.sky =
                roll_row(&rules.weather, skies, Purpose::PrayedSky(week), self.table);
        }
        self.enter(Phase::Responses, Event::PlansLocked { sky: self.campaign.sky });
        for side in Side::BOTH {
            let plays = self.campaign.camps[side]
                .plan
                .iter()
                .flat_map(|plan| plan.cards.clone())
                .collect::<Vec<_>>();
            for (play, card) in
                plays.iter().filter_map(|play| Some((play, rules.card(&play.card)?)))
            {
                let camp = &mut self.campaign.camps[side];
                camp.deck.hand.extract_if(.., |name| *name == card.name).next();
                self.table
                    .tell(side.command(), Event::CardPlayed { side, card: card.name.clone() });
                let demands = match card.effect {
                    Effect::RemoveFlak { units } => vec![Demand::Flak(units)],
                    Effect::RemoveAaa { groups } => vec![Demand::AaaGroup; groups as usize],
                    Effect::Sabotage { .. } => {
                        vec![Demand::Sabotage(play.victims.unwrap_or_default())]
                    }
                    Effect::Supplies { trucks, points_each, weeks_ahead } => {
                        camp.convoys.push(Convoy {
                            trucks,
                            points_each,
                            ordered: week,
                            due: week + weeks_ahead,
                        });
                        Vec::new()
                    }
                    Effect::Draw { cards } => {
                        camp.deck.draw(rules, side, cards, self.table);
                        Vec::new()
                    }
                    _ => Vec::new(),
                };
                self.campaign.camps[side.enemy()].demands.extend(demands);
            }
        }
        self.reveal(|effect| {
            matches!(
                effect,
                Effect::RemoveFlak { .. }
                    | Effect::RemoveAaa { .. }
                    | Effect::Sabotage { .. }
                    | Effect::Supplies { weeks_ahead: 1.., .. }
            )
        });
    }

    /// The skies and winds that the strongest weather card allows. The Allies' wins a tie.
    pub(super) fn allowed_weather(&self) -> (&'a [Sky], &'a [Wind]) {
        let played = [Side::Axis, Side::Allies]
            .into_iter()
            .flat_map(|side| self.campaign.camps[side].played(&self.setup.rules));
        let prayers = played.filter_map(|(_, effect)| match effect {
            Effect::Weather { skies, winds, priority } => {
                Some((priority, (&skies[..], &winds[..])))
            }
            _ => None,
        });
        prayers
            .max_by_key(|&(priority, _)| priority)
            .map_or((Sky::VARIANTS, Wind::VARIANTS), |(_, allowed)| allowed)
    }

    /// What the defender's cards do to the start of `attacker`'s bombers.
    pub(super) fn roll_shift(&mut self, attacker: Side) -> Shift {
        let (rules, week, camps) = (&self.setup.rules, self.campaign.week, &self.campaign.camps);
        let is_surprise = camps[attacker]
            .plan
            .as_ref()
            .is_some_and(|plan| plan.air_start_nm(rules, Role::Attack).is_some());
        let mut shift = Shift::default();
        // Copies of one effect are counted apart from the other, so that their order is no choice.
        let (mut late_cards, mut early_cards) = (0, 0);
        for (_, effect) in camps[attacker.enemy()].played(rules) {
            match *effect {
                Effect::LateBombers { minutes } => {
                    shift.late_minutes += self.table.roll_between(
                        Purpose::LateBombers(week, attacker),
                        late_cards,
                        minutes,
                    );
                    late_cards += 1;
                }
                Effect::EarlyBombers { minutes, no_nearer_nm } => {
                    let minutes = self.table.roll_between(
                        Purpose::EarlyBombers(week, attacker),
                        early_cards,
                        minutes,
                    );
                    early_cards += 1;
                    *if is_surprise {
                        &mut shift.late_minutes
                    } else {
                        &mut shift.early_minutes
                    } += minutes;
                    shift.no_nearer_nm = shift.no_nearer_nm.max(no_nearer_nm);
                }
                _ => {}
            }
        }
        shift
    }

    /// In a week without missions, the cards that need them go back to the hand. A convoy that
    /// drove, because only the enemy's attack was missing, has used its card.
    pub(super) fn return_unused_cards(&mut self) {
        let (rules, is_storm) = (&self.setup.rules, !self.campaign.sky.fighters_fly());
        let is_unused = |effect: &Effect| {
            effect.needs_missions() && (is_storm || !matches!(effect, Effect::Supplies { .. }))
        };
        for (side, camp) in self.campaign.camps.iter_mut() {
            if is_storm {
                camp.convoys.retain(|convoy| convoy.due > convoy.ordered);
            }
            let Some(plan) = &mut camp.plan else { continue };
            for play in plan.cards.extract_if(.., |play| {
                rules.card(&play.card).is_some_and(|card| is_unused(&card.effect))
            }) {
                camp.deck.hand.push(play.card.clone());
                self.table.tell(side.command(), Event::CardReturned { side, card: play.card });
            }
        }
    }

    /// The end of step 4: cards come to light and are spent, and each side draws.
    pub(super) fn renew_cards(&mut self) {
        self.reveal(|effect| effect.needs_missions() && !matches!(effect, Effect::Supplies { .. }));
        let rules = &self.setup.rules;
        for (side, camp) in self.campaign.camps.iter_mut() {
            let spent: Vec<_> = camp.played(rules).map(|(name, _)| name.to_owned()).collect();
            camp.deck.discards.extend(spent);
            camp.deck.draw(rules, side, rules.deck.draws_per_week, self.table);
        }
    }

    /// Tells everyone of the played cards whose effect is `chosen`.
    pub(super) fn reveal(&mut self, chosen: impl Fn(&Effect) -> bool) {
        for (side, camp) in self.campaign.camps.iter() {
            for (name, _) in camp.played(&self.setup.rules).filter(|(_, effect)| chosen(effect)) {
                self.table
                    .tell(Audience::EVERYONE, Event::CardRevealed { side, card: name.to_owned() });
            }
        }
    }
}
