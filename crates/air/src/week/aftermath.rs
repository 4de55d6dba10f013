//! Steps 6 and 7: losses, after-action cards, repairs, income and the victory check.

use std::cmp::Ordering;

use adjutant_engine::Audience;

use super::Week;
use crate::{
    BySide, Cause, Event, Kind, Phase, Side, Unit, Victory,
    camp::Intel,
    forces::SiteState,
    map::Ground,
    mission::Piece,
    purpose::Purpose,
    rules::Effect,
    tally::{Finding, Outcome, Source, Tally},
};

impl Week<'_, '_> {
    pub(super) fn close_results(&mut self) {
        self.enter(Phase::Building, Event::ResultsClosed { week: self.campaign.week });
        Side::BOTH.into_iter().for_each(|side| self.write_logbook(side));
        let lost = BySide::new(|side| self.units_found(side, Outcome::Lost));
        let lucky = BySide::new(|side| self.lucky_strike(side.enemy(), &lost[side]));
        for side in Side::BOTH {
            let ruins = lost[side]
                .iter()
                .chain(&lucky[side])
                .filter(|unit| unit.kind == Kind::Building)
                .copied()
                .collect();
            let standing = |week: &Self| {
                [Kind::Building, Kind::Hangar]
                    .map(|kind| week.campaign.camps[side].forces.count(kind))
            };
            let before = standing(self);
            self.destroy(side, Cause::Missions, lost[side].clone());
            self.destroy(side, Cause::LuckyStrike, lucky[side].clone());
            self.damage(side);
            self.shell_game(side, ruins);
            let [buildings, hangars] = standing(self);
            let event = Event::Standing {
                side,
                buildings,
                hangars,
                buildings_lost: before[0] - buildings,
                hangars_lost: before[1] - hangars,
            };
            self.table.tell(Audience::EVERYONE, event);
            self.gather_intel(side);
            self.collect_income(side);
        }
        let rules = &self.setup.rules;
        let is_depleted = BySide::new(|side| self.campaign.camps[side].is_depleted(rules));
        let is_over = is_depleted.allies
            || is_depleted.axis
            || self.campaign.week >= rules.campaign.last_week;
        for side in Side::BOTH {
            // Pairs never add to a side's worth, so the end of the war does not wait for them.
            if !is_over && self.can_pair(side) {
                self.campaign.camps[side].must_pair = true;
            } else {
                self.repair(side, &[]);
            }
        }
        match (is_depleted.allies, is_depleted.axis) {
            (true, false) => self.end(Some(Side::Axis), Victory::Depletion),
            (false, true) => self.end(Some(Side::Allies), Victory::Depletion),
            _ if is_over => self.end(self.worth_more(), Victory::Worth),
            _ => {}
        }
    }

    fn tallies(&self) -> impl Iterator<Item = &Tally> {
        self.campaign
            .operations
            .iter()
            .filter_map(|(_, operation)| operation.as_ref()?.tally.as_ref())
    }

    fn findings(&self, side: Side) -> impl Iterator<Item = &Finding> {
        self.tallies()
            .flat_map(|tally| &tally.findings)
            .filter(move |finding| finding.unit.side == side)
    }

    /// The distinct units of `side` that either mission gave `outcome`.
    fn units_found(&self, side: Side, outcome: Outcome) -> Vec<Unit> {
        let mut units: Vec<_> = self
            .findings(side)
            .filter(|finding| finding.outcome == outcome)
            .map(|finding| finding.unit)
            .collect();
        units.sort();
        units.dedup();
        units
    }

    /// The targets that `attacker`'s Lucky Strike adds to those already `lost`.
    fn lucky_strike(&mut self, attacker: Side, lost: &[Unit]) -> Vec<Unit> {
        let Some((count, mut structures, mut movables)) = self.lucky_targets(attacker, lost) else {
            return Vec::new();
        };
        let purpose = Purpose::LuckyStrike(self.campaign.week, attacker);
        (0..count)
            .map_while(|index| {
                self.table.draw(
                    purpose,
                    index,
                    if structures.is_empty() { &mut movables } else { &mut structures },
                )
            })
            .collect()
    }

    /// How many targets the card adds, then the structures and the other things it can hit.
    fn lucky_targets(&self, attacker: Side, lost: &[Unit]) -> Option<(u32, Vec<Unit>, Vec<Unit>)> {
        let mission = self.mission(attacker)?;
        let (attack, defence) = (mission.sides[attacker], mission.sides[attacker.enemy()]);
        let findings = &mission
            .operation
            .tally
            .as_ref()
            .filter(|tally| tally.source != Source::Void)?
            .findings;
        let bombed = findings
            .iter()
            .filter(|finding| {
                finding.bombed
                    && finding.outcome == Outcome::Lost
                    && finding.unit.side == defence.side
            })
            .count() as u32;
        let extras =
            self.campaign.camps[attacker].played(&self.setup.rules).filter_map(|(_, effect)| {
                match *effect {
                    Effect::LuckyStrike { percent, at_least } => {
                        Some((bombed * percent).div_ceil(100).max(at_least))
                    }
                    _ => None,
                }
            });
        let count = extras.reduce(|sum, extra| sum + extra)?;
        let ground = Ground::built(self.setup, defence.side, defence.forces);
        let areas: Vec<_> = attack
            .formations()
            .filter_map(|(formation, _)| ground.area(formation.target.at))
            .collect();
        let is_in_reach = |piece: &Piece| {
            !lost.contains(&piece.unit)
                && ground.area(piece.at).is_some_and(|area| areas.contains(&area))
        };
        let [structures, movables] =
            [defence.structures().collect::<Vec<_>>(), defence.sightable().collect()].map(
                |pieces| {
                    let mut units: Vec<_> =
                        pieces.into_iter().filter(is_in_reach).map(|piece| piece.unit).collect();
                    units.sort();
                    units
                },
            );
        Some((count, structures, movables))
    }

    fn damage(&mut self, side: Side) {
        let mut units = self.units_found(side, Outcome::Damaged);
        let forces = &mut self.campaign.camps[side].forces;
        // An airframe that one mission damaged and the other lost is lost.
        units.retain(|unit| {
            forces.fleets(unit.kind).iter().any(|fleet| fleet.ready.contains(&unit.number))
        });
        units.iter().for_each(|unit| forces.damage(unit.kind, unit.number));
        if !units.is_empty() {
            self.table.tell(side.command(), Event::Damaged { side, units });
        }
    }

    fn shell_game(&mut self, side: Side, mut ruins: Vec<Unit>) {
        let camp = &mut self.campaign.camps[side];
        let shares = camp.played(&self.setup.rules).map(|(_, effect)| match effect {
            Effect::ShellGame { percent } => (ruins.len() * *percent as usize).div_ceil(100),
            _ => 0,
        });
        ruins.truncate(shares.sum());
        ruins
            .iter()
            .for_each(|unit| camp.forces.set_site(unit.kind, unit.number, SiteState::Standing));
        if !ruins.is_empty() {
            self.table
                .tell(side.command(), Event::Restored { side, buildings: ruins.len() as u32 });
        }
    }

    fn gather_intel(&mut self, side: Side) {
        let mut seen: Vec<_> = self
            .tallies()
            .flat_map(|tally| &tally.sightings)
            .filter(|sighting| sighting.by == side)
            .map(|sighting| (sighting.kind, sighting.at))
            .collect();
        seen.sort();
        seen.dedup();
        let (week, intel) = (self.campaign.week, &mut self.campaign.camps[side].intel);
        intel.retain(|old| {
            old.week + self.setup.rules.intel.keep_weeks > week
                && seen.binary_search(&(old.kind, old.at)).is_err()
        });
        intel.extend(seen.into_iter().map(|(kind, at)| Intel { week, kind, at }));
    }

    fn collect_income(&mut self, side: Side) {
        let (week, arrived) = (self.campaign.week, self.units_found(side, Outcome::Arrived));
        let camp = &mut self.campaign.camps[side];
        let buildings = camp.forces.count(Kind::Building);
        let (mut trucks, mut points) =
            (0, buildings * self.setup.rules.economy.points_per_building);
        let has_driven = self.campaign.sky.fighters_fly();
        let defence = self.campaign.operations[side.enemy()].as_ref().filter(|operation| {
            operation.tally.as_ref().is_some_and(|tally| tally.source != Source::Void)
        });
        for (index, convoy) in
            camp.convoys.extract_if(.., |convoy| has_driven && convoy.due <= week).enumerate()
        {
            // With no enemy attack, every truck arrives.
            let count = defence.map_or(convoy.trucks, |operation| {
                arrived
                    .iter()
                    .filter(|truck| operation.rosters[side].convoys[index].contains(&truck.number))
                    .count() as u32
            });
            trucks += count;
            points += count * convoy.points_each;
        }
        camp.points += points;
        self.table.tell(side.command(), Event::Income { side, buildings, trucks, points });
    }

    fn can_pair(&self, side: Side) -> bool {
        let camp = &self.campaign.camps[side];
        camp.played(&self.setup.rules).any(|(_, effect)| *effect == Effect::HangarQueens)
            && camp
                .forces
                .fighters
                .iter()
                .chain([&camp.forces.bombers])
                .any(|fleet| fleet.damaged.len() >= 2)
    }

    /// A6: repairs the first of each pair, writes off the second, and rolls for the rest.
    pub fn repair(&mut self, side: Side, pairs: &[[Unit; 2]]) {
        let (rules, week, camp) =
            (&self.setup.rules, self.campaign.week, &mut self.campaign.camps[side]);
        let chance = camp.repair_chance(rules);
        let (mut repaired, mut written_off): (Vec<_>, Vec<_>) =
            pairs.iter().map(|&[first, second]| (first, second)).unzip();
        let mut still_damaged = 0;
        for kind in [Kind::Fighter, Kind::Bomber] {
            let damaged = camp
                .forces
                .fleets(kind)
                .iter()
                .flat_map(|fleet| &fleet.damaged)
                .map(|&number| Unit::new(side, kind, number));
            for unit in damaged.filter(|unit| !pairs.as_flattened().contains(unit)) {
                if self.table.roll(Purpose::Repair(week, unit), 0, 100) < chance {
                    repaired.push(unit);
                } else if rules.repairs.retry {
                    still_damaged += 1;
                } else {
                    written_off.push(unit);
                }
            }
        }
        repaired.iter().for_each(|unit| camp.forces.repair(unit.kind, unit.number));
        camp.must_pair = false;
        if !repaired.is_empty() || still_damaged > 0 {
            self.table
                .tell(side.command(), Event::Repaired { side, units: repaired, still_damaged });
        }
        self.destroy(side, Cause::WrittenOff, written_off);
    }

    fn worth_more(&self) -> Option<Side> {
        let worth = BySide::new(|side| self.campaign.camps[side].worth(&self.setup.rules));
        match worth.allies.total_cmp(&worth.axis) {
            Ordering::Greater => Some(Side::Allies),
            Ordering::Less => Some(Side::Axis),
            Ordering::Equal => None,
        }
    }
}
