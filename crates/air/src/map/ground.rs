use adjutant_engine::Faults;
use schemars::JsonSchema;
use serde::Serialize;

use super::{NM, Point};
use crate::{Setup, Side, forces::Forces};

/// The three areas of a side's territory (A7). They do not overlap.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Area {
    Airfield,
    #[strum(serialize = "resource")]
    Resources,
    Terrain,
}

impl Area {
    pub const ALL: [Self; 3] = [Self::Airfield, Self::Resources, Self::Terrain];
}

/// The room that something needs. DCS publishes no sizes for buildings, so these are generous.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Footprint {
    Building,
    Hangar,
    Stand,
    Flak,
    AaaGroup,
    Convoy,
}

impl Footprint {
    /// In metres.
    pub fn radius(self) -> f64 {
        match self {
            Self::Building | Self::Hangar => 50.0,
            Self::Stand => 40.0,
            Self::Flak => 15.0,
            Self::AaaGroup => 60.0,
            Self::Convoy => 250.0,
        }
    }

    fn noun(self) -> &'static str {
        match self {
            Self::Building => "a building site",
            Self::Hangar => "a hangar",
            Self::Stand => "a parking stand",
            Self::Flak => "a flak unit",
            Self::AaaGroup => "an AAA group",
            Self::Convoy => "a convoy",
        }
    }
}

/// Why something cannot stand where it was put.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Obstacle {
    Water,
    Runway,
    Neighbour(Footprint, Point),
}

/// A side's territory, with all that has been put on it so far.
#[derive(Debug, Clone)]
pub struct Ground<'a> {
    setup: &'a Setup,
    field: Point,
    /// A point of each runway, and a step of one metre along it.
    runways: Vec<(Point, [f64; 2])>,
    group_centres: Vec<Point>,
    taken: Vec<(Point, Footprint)>,
}

impl<'a> Ground<'a> {
    /// The territory with only its airfield on it.
    pub fn bare(setup: &'a Setup, side: Side) -> Self {
        let home = setup.home(side);
        let runways = home.runways.iter().map(|runway| {
            let (east, north) = runway.heading.sin_cos();
            (runway.through, [north, east])
        });
        Self {
            setup,
            field: home.at,
            runways: runways.collect(),
            group_centres: Vec::new(),
            taken: home.stands.iter().map(|stand| (stand.at, Footprint::Stand)).collect(),
        }
    }

    /// The territory with its hangars and every building site, but without guns.
    pub fn built(setup: &'a Setup, side: Side, forces: &Forces) -> Self {
        let mut ground = Self::bare(setup, side);
        ground.taken.extend(forces.hangars.iter().map(|site| (site.at, Footprint::Hangar)));
        for group in &forces.groups {
            ground.add_group(group.centre);
            ground.taken.extend(group.sites.iter().map(|site| (site.at, Footprint::Building)));
        }
        ground
    }

    /// The area that `point` belongs to, if it is in the territory.
    pub fn area(&self, point: Point) -> Option<Area> {
        let rules = &self.setup.rules.ground;
        let is_near = |nm: f64, centre: Point| point.is_within(nm * NM, centre);
        if is_near(rules.airfield_nm, self.field) {
            Some(Area::Airfield)
        } else if self.group_centres.iter().any(|&centre| is_near(rules.resources_nm, centre)) {
            Some(Area::Resources)
        } else {
            is_near(rules.territory_nm, self.field).then_some(Area::Terrain)
        }
    }

    /// What is in the way of putting something at `point`.
    pub fn obstacle(&self, point: Point, footprint: Footprint) -> Option<Obstacle> {
        let radius = footprint.radius();
        let overlaps = |&&(at, other): &&(Point, Footprint)| {
            point.is_within(radius + other.radius() - 0.5, at)
        };
        if self.is_on_runway(point, radius) {
            Some(Obstacle::Runway)
        } else if !self.setup.is_inland(point) {
            Some(Obstacle::Water)
        } else {
            self.taken.iter().find(overlaps).map(|&(at, other)| Obstacle::Neighbour(other, at))
        }
    }

    pub(crate) fn add_group(&mut self, centre: Point) {
        self.group_centres.push(centre);
    }

    pub(crate) fn take(&mut self, point: Point, footprint: Footprint) {
        self.taken.push((point, footprint));
    }

    /// Puts something at `point`, with a fault if anything is in its way.
    pub(crate) fn place(&mut self, point: Point, footprint: Footprint, faults: &mut Faults) {
        let what = footprint.noun();
        if let Some(obstacle) = self.obstacle(point, footprint) {
            let message = match obstacle {
                Obstacle::Water => format!(
                    "{what} must stand at least {} m inland",
                    self.setup.rules.ground.inland_m
                ),
                Obstacle::Runway => format!("{what} may not stand on a runway"),
                Obstacle::Neighbour(other, at) => format!(
                    "{what} must stand {:.0} m from {}; this one is {:.0} m from it",
                    footprint.radius() + other.radius(),
                    other.noun(),
                    point.distance(at).floor(),
                ),
            };
            faults.add("A7", message);
        }
        self.take(point, footprint);
    }

    /// The distance from the airfield, in nautical miles.
    pub(crate) fn nm_from_field(&self, point: Point) -> f64 {
        self.field.distance(point) / NM
    }

    fn is_on_runway(&self, point: Point, radius: f64) -> bool {
        let rules = &self.setup.rules.ground;
        self.runways.iter().any(|&(through, [runway_north, runway_east])| {
            let [north, east] = through.to(point);
            let along = north * runway_north + east * runway_east;
            let across = east * runway_north - north * runway_east;
            along.abs() < f64::from(rules.runway_length_m) / 2.0 + radius
                && across.abs() < f64::from(rules.runway_width_m) / 2.0 + radius
        })
    }
}
