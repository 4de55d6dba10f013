//! The battle model: a few chances from the ruleset that stand in for a flown mission.
//!
//! It is a model, not a simulation of DCS. It knows numbers, altitude, wind, what stands near the
//! aim point and the cards, and nothing of skill or tactics.

use adjutant_engine::Rng;

use crate::{
    Side, Unit,
    map::{NM, Point},
    mission::{Deployment, Mission, Piece},
    plan::{Formation, Load, Start},
    rules::ModelRules,
    tally::{Finding, Outcome, Sighting, Source, Tally},
};

const FLAK_REACH: f64 = 6000.0;
const AAA_REACH: f64 = 2000.0;
/// Bombs fall on what stands this many metres from the aim point.
const BOMB_PATTERN: f64 = 600.0;
/// The altitude at which the ruleset's chances for flak and bombs hold.
const REFERENCE_FT: f64 = 10_000.0;

struct Battle<'a> {
    chances: &'a ModelRules,
    rng: &'a mut Rng,
    defence: Deployment<'a>,
    /// What the defender still has on the ground.
    targets: Vec<Piece>,
    tally: Tally,
}

pub(crate) fn fly(mission: &Mission, rng: &mut Rng) -> Tally {
    let (attack, defence) =
        (mission.sides[mission.attacker], mission.sides[mission.attacker.enemy()]);
    let targets = defence.structures().chain(defence.sightable()).collect();
    let tally = Tally { source: Source::Model, ..Tally::default() };
    let mut battle = Battle { chances: &mission.setup.rules.model, rng, defence, targets, tally };

    let (attackers, defenders) = (attack.slots(), defence.slots());
    let has_surprise = attackers.iter().any(|slot| matches!(slot.flight.start, Start::Air(_)));
    // A laden fighter is half an escort, and one that starts high is worth more.
    let escort: f64 =
        attackers.iter().map(|slot| if slot.flight.load == Load::Guns { 1.0 } else { 0.5 }).sum();
    let escort = escort * if has_surprise { 1.4 } else { 1.0 };
    let patrol = defenders.len() as f64;
    let dogfight = |own: f64, enemy: f64| 2.0 * enemy / (own + enemy).max(1.0);

    for slot in &defenders {
        battle.survives(
            slot.unit,
            percent(battle.chances.fighter_downed) * dogfight(patrol, escort),
            "Modelled: hit by a fighter.",
        );
    }
    let mut raiders = attackers;
    raiders.retain(|slot| {
        battle.survives(
            slot.unit,
            percent(battle.chances.fighter_downed) * dogfight(escort, patrol),
            "Modelled: hit by a fighter.",
        )
    });

    // Bombers that are off their time meet their escort late or not at all.
    let shift = mission.operation.shift;
    let cover =
        escort * (1.0 - f64::from(shift.late_minutes + shift.early_minutes) / 30.0).max(0.0);
    let full_team = f64::from(mission.setup.rules.fighters.max_pilots);
    let interception = percent(battle.chances.bomber_intercepted) * patrol / full_team * patrol
        / (patrol + cover).max(1.0);
    let mut overflown = Vec::new();
    for (formation, bombers) in attack.formations() {
        if battle.raid(formation, &bombers, interception, mission.weather.wind_speed) {
            overflown.push(formation.target.at);
        }
    }
    let has_bombers = !attack.roster.bombers.is_empty();
    for slot in raiders.iter().filter(|slot| slot.flight.load != Load::Guns || !has_bombers) {
        let field = defence.home.at;
        let nearest = slot
            .flight
            .waypoints
            .iter()
            .map(|waypoint| waypoint.at)
            .min_by_key(|at| at.distance(field) as u64);
        let aim = nearest.unwrap_or(field);
        if battle.strafe(slot.unit, slot.flight.load, aim) {
            overflown.push(aim);
        }
    }
    battle.drive_convoys(raiders.len());
    battle.report(mission.attacker, &overflown, mission.setup.rules.intel.sight_nm * NM);
    battle.tally
}

fn percent(chance: u8) -> f64 {
    f64::from(chance) / 100.0
}

impl Battle<'_> {
    /// Flies a formation, and says whether any of it came home.
    fn raid(
        &mut self,
        formation: &Formation,
        bombers: &[Unit],
        interception: f64,
        wind_speed: u32,
    ) -> bool {
        let aim = formation.target.at;
        let thin_air = (REFERENCE_FT / f64::from(formation.target.altitude_ft)).sqrt();
        let flak = self.defence.flak().filter(|gun| gun.at.is_within(FLAK_REACH, aim)).count();
        let flak_risk = percent(self.chances.flak_hit) * flak as f64 * thin_air;
        let accuracy =
            percent(self.chances.bomb_hit) * thin_air / (1.0 + f64::from(wind_speed) / 20.0);
        let mut is_anyone_home = false;
        for &bomber in bombers {
            if self.survives(bomber, interception, "Modelled: hit by a fighter.")
                && self.survives(bomber, flak_risk, "Modelled: hit by flak.")
            {
                is_anyone_home = true;
                self.attack(aim, BOMB_PATTERN, accuracy, true);
            }
        }
        is_anyone_home
    }

    /// Flies a fighter's attack on the ground, and says whether it came home.
    fn strafe(&mut self, fighter: Unit, load: Load, aim: Point) -> bool {
        let in_reach = self.targets.iter().filter(|piece| {
            piece.unit.kind == crate::Kind::Aaa && piece.at.is_within(AAA_REACH, aim)
        });
        let survives = self.survives(
            fighter,
            percent(self.chances.aaa_hit) * in_reach.count() as f64,
            "Modelled: hit by AAA.",
        );
        if survives {
            self.attack(
                aim,
                AAA_REACH,
                percent(self.chances.strafing_hit) * if load == Load::Guns { 1.0 } else { 2.0 },
                false,
            );
        }
        survives
    }

    fn attack(&mut self, aim: Point, reach: f64, chance: f64, bombed: bool) {
        if self.rng.f64() >= chance {
            return;
        }
        let in_reach: Vec<_> = (0..self.targets.len())
            .filter(|&index| self.targets[index].at.is_within(reach, aim))
            .collect();
        if let Some(index) = self.rng.choice(in_reach) {
            let Piece { unit, at } = self.targets.swap_remove(index);
            let evidence =
                if bombed { "Modelled: bombed." } else { "Modelled: attacked by a fighter." };
            self.tally.findings.push(Finding {
                at: Some(at),
                bombed,
                ..Finding::new(unit, Outcome::Lost, evidence)
            });
        }
    }

    fn drive_convoys(&mut self, raiders: usize) {
        let defence = self.defence;
        for (_, trucks) in defence.convoys() {
            let is_found = raiders > 0 && self.rng.f64() < percent(self.chances.convoy_found);
            for truck in trucks {
                self.tally.findings.push(if is_found && self.rng.bool() {
                    Finding::new(truck, Outcome::Lost, "Modelled: strafed.")
                } else {
                    Finding::new(truck, Outcome::Arrived, "Modelled: arrived.")
                });
            }
        }
    }

    fn report(&mut self, by: Side, overflown: &[Point], sight: f64) {
        let seen = self.targets.iter().filter(|piece| {
            !piece.unit.kind.is_structure()
                && overflown.iter().any(|&at| piece.at.is_within(sight, at))
        });
        self.tally.sightings =
            seen.map(|piece| Sighting { by, kind: piece.unit.kind, at: piece.at }).collect();
        self.tally.sightings.sort();
        self.tally.sightings.dedup();
    }

    /// Exposes an aircraft to the `risk` of being downed, and says whether it flies on.
    fn survives(&mut self, unit: Unit, risk: f64, evidence: &'static str) -> bool {
        let outcome = match self.rng.f64() {
            luck if luck < risk => Outcome::Lost,
            luck if luck < risk * (1.0 + percent(self.chances.damaged_per_downed)) => {
                Outcome::Damaged
            }
            _ => return true,
        };
        *self.tally.finding_mut(unit) = Finding::new(unit, outcome, evidence);
        outcome != Outcome::Lost
    }
}
