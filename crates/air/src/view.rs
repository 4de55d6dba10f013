//! A10: what a seat may know. A view starts empty, and each field adds one thing.

use adjutant_engine::Game;
use schemars::JsonSchema;
use serde::Serialize;

use crate::{
    BySide, Campaign, Ending, Kind, Phase, Seat, Setup, Side, Unit,
    camp::{Brief, Camp, Pilot},
    forces::{Forces, SiteState},
    map::{Home, Point},
    mission::{Deployment, Mission, Operation, Roster},
    plan::TimeOfDay,
    rules::Ruleset,
    tally::TallyView,
    weather::{Sky, Weather},
};

#[derive(Debug, Serialize, JsonSchema)]
pub struct View<'a> {
    pub seat: Seat,
    pub week: u32,
    pub phase: Phase,
    pub sky: Sky,
    pub weather: Option<Weather>,
    /// Next week's sky.
    pub forecast: Option<Sky>,
    pub ending: Option<Ending>,
    /// Who is waited for. A commander learns this only of themselves.
    pub awaited: Vec<Seat>,
    /// A commander's own; both for the referee, and for all once the war is over.
    pub camps: BySide<Option<&'a Camp>>,
    /// For a side's pilots.
    pub squadron: Option<Squadron<'a>>,
    /// Hangars and resource buildings, which never move and which everyone knows.
    pub landmarks: BySide<Vec<Landmark>>,
    /// The weeks from which each side is known to have a convoy coming.
    pub convoys: BySide<Vec<u32>>,
    /// This week's missions, by attacker.
    pub missions: BySide<Option<MissionView<'a>>>,
}

#[derive(Debug, Clone, Copy, Serialize, JsonSchema)]
pub struct Squadron<'a> {
    pub pilots: &'a [Pilot],
    /// While there are missions to fly.
    pub brief: Option<Brief<'a>>,
}

/// A building or hangar as its enemy sees it: without a number.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, JsonSchema)]
pub struct Landmark {
    pub kind: Kind,
    pub at: Point,
    pub standing: bool,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct MissionView<'a> {
    pub start_time: TimeOfDay,
    /// How many seconds had been flown, if the mission was cut short and goes on.
    pub resumed_at: Option<u32>,
    /// The airframes and trucks of each side whose camp is in view.
    pub rosters: BySide<Option<&'a Roster>>,
    /// The units that this seat may name, while the results are open.
    pub units: Option<Vec<Unit>>,
    pub tally: Option<TallyView<'a>>,
    /// Everything, for the referee.
    pub operation: Option<&'a Operation>,
}

impl<'a> View<'a> {
    pub(crate) fn new(campaign: &'a Campaign, seat: Seat) -> Self {
        let &Campaign { week, phase, sky, weather, forecast, ending, .. } = campaign;
        let sees_all = seat == Seat::Referee || phase == Phase::Over;
        let camps = BySide::new(|side| {
            (sees_all || seat == Seat::Commander(side)).then_some(&campaign.camps[side])
        });
        let is_briefed =
            |side| seat == Seat::Pilots(side) && matches!(phase, Phase::Missions | Phase::Results);
        let squadron =
            Side::BOTH.into_iter().find(|&side| seat == Seat::Pilots(side)).map(|side| {
                let camp = &campaign.camps[side];
                Squadron { pilots: &camp.pilots, brief: camp.brief().filter(|_| is_briefed(side)) }
            });
        let mut awaited = campaign.waiting_for();
        awaited.retain(|&other| seat.is_staff() || other == seat);
        let landmarks = BySide::new(|side| match phase {
            Phase::Layout => Vec::new(),
            _ => landmarks(&campaign.camps[side].forces),
        });
        let convoys = BySide::new(|side| {
            let known = campaign.camps[side]
                .convoys
                .iter()
                .filter(|convoy| convoy.due > convoy.ordered || phase >= Phase::Missions);
            known.map(|convoy| convoy.due).collect()
        });
        let missions = BySide::new(|attacker| {
            let operation = campaign.operations[attacker].as_ref()?;
            // The organiser learns what flew only once it has been flown.
            let may_name =
                |side: Side| camps[side].is_some() || seat.is_staff() && operation.tally.is_some();
            let named = || Side::BOTH.into_iter().filter(|&side| may_name(side));
            let is_open = phase <= Phase::Results && named().next().is_some();
            Some(MissionView {
                start_time: operation.start_time,
                resumed_at: operation.resumed.as_ref().map(|resumption| resumption.second),
                rosters: BySide::new(|side| {
                    (camps[side].is_some() || is_briefed(side)).then_some(&operation.rosters[side])
                }),
                units: is_open.then(|| {
                    named()
                        .flat_map(|side| {
                            operation.rosters[side].units(side, &campaign.camps[side].forces)
                        })
                        .collect()
                }),
                tally: TallyView::new(campaign, operation, seat, sees_all),
                operation: sees_all.then_some(operation),
            })
        });
        Self {
            seat,
            week,
            phase,
            sky,
            weather,
            forecast,
            ending,
            awaited,
            camps,
            squadron,
            landmarks,
            convoys,
            missions,
        }
    }

    /// What the viewing commander has to plan with.
    pub fn command(&'a self, setup: &'a Setup) -> Option<Command<'a>> {
        let Seat::Commander(side) = self.seat else { return None };
        Some(Command {
            setup,
            side,
            week: self.week,
            sky: self.sky,
            camp: self.camps[side]?,
            enemy: &self.landmarks[side.enemy()],
        })
    }

    /// Who has signed up for `side`, if this seat may know.
    pub fn pilots(&self, side: Side) -> Option<&'a [Pilot]> {
        self.camps[side].map(|camp| &camp.pilots[..]).or(self
            .squadron
            .filter(|_| self.seat.side() == Some(side))
            .map(|squadron| squadron.pilots))
    }

    /// A side's part in a mission, if this seat may know it and the results are still open.
    pub fn deployment(
        &self,
        setup: &'a Setup,
        attacker: Side,
        side: Side,
    ) -> Option<Deployment<'a>> {
        let roster =
            self.missions[attacker].as_ref().filter(|_| self.phase <= Phase::Results)?.rosters
                [side]?;
        let brief = self.camps[side]
            .and_then(Camp::brief)
            .or(self.squadron.and_then(|squadron| squadron.brief))?;
        Some(Deployment::new(setup, side, attacker, brief, roster))
    }

    /// The whole of a mission, for the referee, while its results are still open.
    pub fn mission(&self, setup: &'a Setup, attacker: Side) -> Option<Mission<'a>> {
        Some(Mission {
            setup,
            week: self.week,
            attacker,
            weather: self.weather?,
            operation: self.missions[attacker].as_ref()?.operation?,
            sides: BySide::new(|side| self.deployment(setup, attacker, side)).both()?,
        })
    }
}

fn landmarks(forces: &Forces) -> Vec<Landmark> {
    let mut landmarks = Vec::with_capacity(
        forces.hangars.len() + forces.groups.iter().map(|group| group.sites.len()).sum::<usize>(),
    );
    for kind in [Kind::Hangar, Kind::Building] {
        let built = forces.sites(kind).filter(|(_, site)| site.state != SiteState::Empty);
        built.for_each(|(_, site)| {
            landmarks.push(Landmark { kind, at: site.at, standing: site.stands() });
        });
    }
    landmarks
}

/// A commander's knowledge: all that checks, proposals and bots go by.
#[derive(Debug, Clone, Copy)]
pub struct Command<'a> {
    pub setup: &'a Setup,
    pub side: Side,
    pub week: u32,
    pub sky: Sky,
    pub camp: &'a Camp,
    pub enemy: &'a [Landmark],
}

impl<'a> Command<'a> {
    pub fn rules(&self) -> &'a Ruleset {
        &self.setup.rules
    }

    pub fn home(&self) -> &'a Home {
        self.setup.home(self.side)
    }

    pub fn enemy_home(&self) -> &'a Home {
        self.setup.home(self.side.enemy())
    }

    /// A4: the enemy's airfield, and its hangars and buildings that stand.
    pub fn targets(&self) -> impl Iterator<Item = Point> {
        self.enemy
            .iter()
            .filter(|landmark| landmark.standing)
            .map(|landmark| landmark.at)
            .chain([self.enemy_home().at])
    }

    /// A3: the fewest and the most pilots of a team.
    pub fn team_sizes(&self) -> [u32; 2] {
        let rules = &self.rules().fighters;
        let least = if self.camp.short_team { 0 } else { rules.min_pilots };
        [least.min(self.camp.forces.count(Kind::Fighter)), rules.max_pilots]
    }

    /// A4: the lowest and highest true airspeed of the side's bombers at an altitude, in knots.
    pub fn bomber_speeds(&self, altitude_ft: u32) -> [u32; 2] {
        let [slowest, fastest] = self.rules().bombers.speed_range(altitude_ft);
        [slowest, fastest.min(self.home().bomber.top_speed_kt)]
    }
}
