//! What is flown: which airframe takes which slot, and where everything stands.

use std::f64::consts::TAU;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    BySide, Kind, Seat, Setup, Side, Unit,
    camp::{Brief, Intel},
    forces::{Fleet, Forces},
    map::{Aircraft, Home, NM, Point, Stand},
    plan::{Flight, Formation, Plan, Role, Route, Start, TimeOfDay, Wing},
    tally::{Finding, Outcome, Tally},
    weather::Weather,
};

/// The guns of an AAA group stand in a ring of this radius, in metres.
const BATTERY_RADIUS: f64 = 45.0;

/// What a campaign keeps of one of this week's missions.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Operation {
    /// Tells this mission from another that a rewind made of the same week.
    pub build: u32,
    pub start_time: TimeOfDay,
    pub rosters: BySide<Roster>,
    pub shift: Shift,
    /// Set if the mission was cut short and goes on in a new file.
    pub resumed: Option<Resumption>,
    pub tally: Option<Tally>,
    pub accepted: BySide<bool>,
}

/// A mission at the moment when it was cut short.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Resumption {
    /// How long it had run.
    pub second: u32,
    /// What had happened by then.
    pub tally: Tally,
    /// The aircraft in the air, and the trucks on the road.
    pub underway: Vec<Pose>,
    /// Aircraft whose sortie was over.
    pub retired: Vec<Unit>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Pose {
    pub unit: Unit,
    pub at: Point,
    pub altitude_ft: u32,
    pub has_bombed: bool,
}

impl Resumption {
    /// Whether `unit` has no further part in the mission.
    pub fn is_out(&self, unit: Unit) -> bool {
        let is_settled = |finding: &Finding| {
            finding.unit == unit && matches!(finding.outcome, Outcome::Lost | Outcome::Arrived)
        };
        self.retired.contains(&unit) || self.tally.findings.iter().any(is_settled)
    }

    pub fn pose(&self, unit: Unit) -> Option<&Pose> {
        self.underway.iter().find(|pose| pose.unit == unit)
    }

    /// Adds what had happened before to the `tally` of the rest. The worse outcome counts.
    pub(crate) fn carry_into(&self, tally: &mut Tally) {
        tally
            .findings
            .iter_mut()
            .flat_map(|finding| &mut finding.second)
            .for_each(|second| *second = second.saturating_add(self.second));
        for earlier in &self.tally.findings {
            let finding = tally.finding_mut(earlier.unit);
            let kills = [&earlier.kills[..], &finding.kills].concat();
            if self.is_out(earlier.unit)
                || earlier.outcome > finding.outcome.max(Outcome::Ready)
                || finding.evidence.is_empty()
            {
                *finding = earlier.clone();
            }
            finding.kills = kills;
        }
        tally.sightings.extend(&self.tally.sightings);
    }
}

/// The numbers of a side's airframes and trucks in one mission, in the order of its plan.
#[derive(Debug, Clone, Default, PartialEq, Hash, Serialize, Deserialize, JsonSchema)]
pub struct Roster {
    pub fighters: Vec<u32>,
    pub spares: Vec<u32>,
    pub bombers: Vec<u32>,
    pub convoys: Vec<Vec<u32>>,
}

/// A11: what the defender's cards did to the bombers' start.
#[derive(Debug, Clone, Copy, Default, PartialEq, Hash, Serialize, Deserialize, JsonSchema)]
pub struct Shift {
    pub late_minutes: u32,
    pub early_minutes: u32,
    pub no_nearer_nm: u32,
}

impl Operation {
    /// Who must act before `side` has accepted the tally.
    pub(crate) fn awaits(&self, side: Side) -> Option<Seat> {
        let is_challenged = || {
            self.tally
                .iter()
                .flat_map(|tally| &tally.findings)
                .any(|finding| finding.unit.side == side && finding.challenge.is_some())
        };
        (!self.accepted[side])
            .then(|| if is_challenged() { Seat::Referee } else { Seat::Commander(side) })
    }
}

impl Roster {
    /// A3: airframes for `wing`. Those in `other` fly the week's other mission and are taken last.
    pub(crate) fn allot(forces: &Forces, wing: &Wing, other: &Self) -> Self {
        let mut roster = Self::default();
        for flight in &wing.flights {
            let fleet = forces.fighters.iter().filter(|fleet| fleet.aircraft == flight.aircraft);
            for _ in 0..flight.size {
                roster.fighters.extend(roster.pick(fleet.clone(), other));
            }
        }
        roster
    }

    /// Adds the spares, of each type in turn.
    pub(crate) fn park(&mut self, forces: &Forces, wing: &Wing, other: &Self) {
        for turn in 0..wing.spares.len() {
            let fleets = forces.fighters.iter().cycle().skip(turn).take(forces.fighters.len());
            self.spares.extend(self.pick(fleets, other));
        }
    }

    fn pick<'a>(
        &self,
        fleets: impl Iterator<Item = &'a Fleet> + Clone,
        other: &Self,
    ) -> Option<u32> {
        let mut free =
            fleets.flat_map(|fleet| &fleet.ready).copied().filter(|&number| !self.has(number));
        free.clone().find(|&number| !other.has(number)).or_else(|| free.next())
    }

    fn has(&self, fighter: u32) -> bool {
        self.fighters.contains(&fighter) || self.spares.contains(&fighter)
    }

    /// Every unit that a side with these `forces` has in the mission.
    pub(crate) fn units(&self, side: Side, forces: &Forces) -> Vec<Unit> {
        let mut units = Vec::with_capacity(256);
        let mut add = |kind, numbers: &[u32]| {
            units.extend(numbers.iter().map(|&number| Unit::new(side, kind, number)));
        };
        add(Kind::Fighter, &self.fighters);
        add(Kind::Fighter, &self.spares);
        add(Kind::Bomber, &self.bombers);
        self.convoys.iter().for_each(|trucks| add(Kind::Truck, trucks));
        for kind in [Kind::Flak, Kind::Aaa, Kind::Building, Kind::Hangar] {
            add(kind, &forces.available(kind));
        }
        units
    }
}

/// A whole mission. Only the referee's view has one.
#[derive(Debug, Clone, Copy)]
pub struct Mission<'a> {
    pub setup: &'a Setup,
    pub week: u32,
    pub attacker: Side,
    pub weather: Weather,
    pub operation: &'a Operation,
    pub sides: BySide<Deployment<'a>>,
}

impl<'a> Mission<'a> {
    pub fn units(&self) -> Vec<Unit> {
        self.sides.iter().flat_map(|(side, own)| own.roster.units(side, own.forces)).collect()
    }

    /// The slots and bombers.
    pub fn flyers(&self) -> Vec<Unit> {
        let of = |(_, own): (Side, &Deployment)| {
            own.slots()
                .into_iter()
                .map(|slot| slot.unit)
                .chain(own.formations().flat_map(|(_, units)| units))
                .collect::<Vec<_>>()
        };
        self.sides.iter().flat_map(of).collect()
    }

    /// The bombers as they really start, after the defender's cards.
    pub fn raids(&self) -> impl Iterator<Item = (Formation, Vec<Unit>)> {
        let Shift { early_minutes, no_nearer_nm, .. } = self.operation.shift;
        let planned = self.sides[self.attacker].formations();
        planned.map(move |(formation, units)| {
            (formation.advanced(early_minutes * 60, f64::from(no_nearer_nm) * NM), units)
        })
    }
}

/// One side's part in a mission, as that side knows it.
#[derive(Debug, Clone, Copy)]
pub struct Deployment<'a> {
    pub side: Side,
    pub role: Role,
    pub home: &'a Home,
    pub forces: &'a Forces,
    pub plan: &'a Plan,
    pub roster: &'a Roster,
    pub intel: &'a [Intel],
    /// What its slots ask for, if the ruleset says so.
    pub password: Option<u32>,
}

/// A place for one pilot.
#[derive(Debug, Clone, Copy)]
pub struct Slot<'a> {
    pub unit: Unit,
    pub flight: &'a Flight,
    pub aircraft: &'a Aircraft,
    /// The flight's number in its wing, and the slot's in its flight, from 1.
    pub position: [usize; 2],
    /// Empty if anyone may take the slot.
    pub pilot: &'a str,
    /// Where it starts, unless in the air.
    pub stand: Option<&'a Stand>,
}

/// A unit that stands still.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Piece {
    pub unit: Unit,
    pub at: Point,
}

impl<'a> Deployment<'a> {
    pub(crate) fn new(
        setup: &'a Setup,
        side: Side,
        attacker: Side,
        brief: Brief<'a>,
        roster: &'a Roster,
    ) -> Self {
        let Brief { forces, plan, intel, password } = brief;
        let password = setup.rules.campaign.slot_passwords.then_some(password);
        Self {
            side,
            role: Role::of(side, attacker),
            home: setup.home(side),
            forces,
            plan,
            roster,
            intel,
            password,
        }
    }

    pub fn wing(&self) -> &'a Wing {
        self.plan.wing(self.role)
    }

    pub fn slots(&self) -> Vec<Slot<'a>> {
        let wing = self.wing();
        let mut stands =
            self.home.stands.iter().filter(|stand| !wing.spares.contains(&stand.index));
        let positions = (1..).zip(&wing.flights).flat_map(|(number, flight)| {
            (1..=flight.size.into()).map(move |place| (flight, [number, place]))
        });
        let slots =
            positions.zip(&self.roster.fighters).filter_map(|((flight, position), &number)| {
                Some(Slot {
                    unit: self.unit(Kind::Fighter, number),
                    flight,
                    aircraft: self.home.fighter(&flight.aircraft)?,
                    position,
                    pilot: flight.pilots.get(position[1] - 1).map_or("", |name| name.trim()),
                    stand: if matches!(flight.start, Start::Air(_)) { None } else { stands.next() },
                })
            });
        slots.collect()
    }

    /// The parked spares, each with its type.
    pub fn spares(&self) -> impl Iterator<Item = (Piece, &'a str)> {
        self.roster.spares.iter().zip(&self.wing().spares).filter_map(|(&number, &stand)| {
            let fleet = self.forces.fighters.iter().find(|fleet| fleet.ready.contains(&number))?;
            Some((
                Piece { unit: self.unit(Kind::Fighter, number), at: self.home.stand(stand)?.at },
                fleet.aircraft.as_str(),
            ))
        })
    }

    /// The formations that fly, as planned, each with its bombers.
    pub fn formations(self) -> impl Iterator<Item = (&'a Formation, Vec<Unit>)> {
        let mut bombers =
            self.roster.bombers.iter().map(move |&number| self.unit(Kind::Bomber, number));
        let crewed = self.plan.formations.iter().map(move |formation| {
            (formation, bombers.by_ref().take(formation.size.into()).collect::<Vec<_>>())
        });
        crewed.filter(|(_, units)| !units.is_empty())
    }

    pub fn convoys(&self) -> impl Iterator<Item = (&'a Route, Vec<Unit>)> {
        let trucks =
            self.roster.convoys.iter().map(|trucks| {
                trucks.iter().map(|&number| self.unit(Kind::Truck, number)).collect()
            });
        self.plan.convoys.iter().zip(trucks)
    }

    pub fn flak(&self) -> impl Iterator<Item = Piece> {
        self.plan
            .flak
            .iter()
            .map(|post| Piece { unit: self.unit(Kind::Flak, post.number), at: post.at })
    }

    /// Each AAA group's post, and its guns.
    pub fn batteries(&self) -> impl Iterator<Item = (Point, impl Iterator<Item = Piece>)> {
        self.plan.aaa.iter().filter_map(|post| {
            let guns = &self.forces.aaa.iter().find(|battery| battery.number == post.number)?.guns;
            let pieces = guns.iter().enumerate().map(|(place, &number)| Piece {
                unit: self.unit(Kind::Aaa, number),
                at: post.at.step(TAU * place as f64 / guns.len() as f64, BATTERY_RADIUS),
            });
            Some((post.at, pieces))
        })
    }

    /// The hangars and buildings that stand.
    pub fn structures(&self) -> impl Iterator<Item = Piece> {
        [Kind::Hangar, Kind::Building].into_iter().flat_map(move |kind| {
            let standing = self.forces.sites(kind).filter(|(_, site)| site.stands());
            standing.map(move |(number, site)| Piece { unit: self.unit(kind, number), at: site.at })
        })
    }

    /// The guns and parked spares, where intel places them: a group's guns at its post.
    pub fn sightable(&self) -> impl Iterator<Item = Piece> {
        let guns = self.batteries().flat_map(|(at, guns)| guns.map(move |gun| Piece { at, ..gun }));
        self.flak().chain(guns).chain(self.spares().map(|(piece, _)| piece))
    }

    fn unit(&self, kind: Kind, number: u32) -> Unit {
        Unit::new(self.side, kind, number)
    }
}
