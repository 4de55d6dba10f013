//! Buildings, parked spares, guns and convoys.

use std::f64::consts::PI;

use adjutant_air::{
    Kind, Side, Unit,
    map::Point,
    mission::{Deployment, Piece},
    plan::Route,
    rules::Equipment,
};
use adjutant_dcs::{
    miz::{Action, Static, StaticType, Vehicle, VehicleGroup, Waypoint},
    table,
    units::CATALOGUE,
};

use super::{
    aircraft::facts,
    stage::{Stage, coalition},
};

/// Metres between the trucks of a convoy at its start.
const TRUCK_SPACING: f64 = 12.0;

impl<'a> Stage<'a> {
    pub(super) fn add_ground(&mut self, own: &Deployment) {
        own.structures().for_each(|piece| self.add_structure(piece));
        own.spares().for_each(|(piece, aircraft)| {
            self.add_static(piece, StaticType::Parked(facts(aircraft)));
        });
        own.flak().for_each(|piece| self.add_guns(&[piece]));
        own.batteries().for_each(|(_, guns)| self.add_guns(&guns.collect::<Vec<_>>()));
        own.convoys().for_each(|(route, trucks)| self.add_convoy(route, &trucks));
    }

    pub(super) fn add_structure(&mut self, piece: Piece) {
        let equipment = self.equipment(piece.unit.side);
        let id =
            if piece.unit.kind == Kind::Hangar { &equipment.hangar } else { &equipment.building };
        self.add_static(
            piece,
            StaticType::Structure(
                CATALOGUE.structure(id).expect("the set-up has only known types"),
            ),
        );
    }

    /// One group of flak or AAA.
    pub(super) fn add_guns(&mut self, guns: &[Piece]) {
        let guns: Vec<_> = guns.iter().copied().filter(|gun| self.is_in(gun.unit)).collect();
        let Some(&Piece { unit, at }) = guns.first() else { return };
        let equipment = self.equipment(unit.side);
        guns.iter().for_each(|gun| self.watch(gun.unit, gun.at, table! {}));
        self.add_vehicles(
            if unit.kind == Kind::Flak { &equipment.flak } else { &equipment.aaa },
            &guns,
            vec![Waypoint::new(at.into(), 0.0, 0.0, Action::OffRoad)],
        );
    }

    fn add_static(&mut self, Piece { unit, at }: Piece, kind: StaticType<'a>) {
        if self.is_in(unit) {
            self.miz.add_static(Static {
                coalition: coalition(unit.side),
                name: unit.to_string(),
                at: at.into(),
                kind,
            });
            self.watch(unit, at, table! { "static" => true });
        }
    }

    fn add_convoy(&mut self, route: &Route, trucks: &[Unit]) {
        let trucks: Vec<_> = trucks.iter().copied().filter(|&unit| self.is_in(unit)).collect();
        let Some(&first) = trucks.first() else { return };
        let (rules, points) =
            (&self.setup.rules.convoys, remaining(route, self.pose(first).map(|pose| pose.at)));
        let (start, end) = (points[0], points[points.len() - 1]);
        let behind = start.bearing(points[1]) + PI;
        let column: Vec<_> = (0..)
            .zip(trucks)
            .map(|(place, unit)| Piece {
                unit,
                at: start.step(behind, f64::from(place) * TRUCK_SPACING),
            })
            .collect();
        for truck in &column {
            let goal = table! {
                "x" => end.north,
                "y" => end.east,
                "radius" => rules.arrival_m,
                "after" => 0,
            };
            self.watch(truck.unit, truck.at, table! { "goal" => goal });
        }
        // DCS moves an `On Road` point to the nearest road, which may pass wide of the destination.
        let speed = f64::from(rules.speed_kmh) / 3.6;
        let roads = points.iter().map(|&at| Waypoint::new(at.into(), 0.0, speed, Action::OnRoad));
        let waypoints =
            roads.chain([Waypoint::new(end.into(), 0.0, speed, Action::OffRoad)]).collect();
        self.add_vehicles(&self.equipment(first.side).truck, &column, waypoints);
    }

    fn add_vehicles(&mut self, id: &str, pieces: &[Piece], route: Vec<Waypoint>) {
        self.miz.add_vehicles(VehicleGroup {
            coalition: coalition(pieces[0].unit.side),
            name: format!("{} group", pieces[0].unit),
            vehicle: CATALOGUE.vehicle(id).expect("the set-up has only known types"),
            route,
            vehicles: pieces
                .iter()
                .map(|piece| Vehicle { name: piece.unit.to_string(), at: piece.at.into() })
                .collect(),
        });
    }

    fn equipment(&self, side: Side) -> &'a Equipment {
        self.setup.rules.theatre_rules().equipment(side)
    }
}

/// The points of a route that lie ahead of a convoy that has `reached` a place.
fn remaining(Route(points): &Route, reached: Option<Point>) -> Vec<Point> {
    let Some(here) = reached else { return points.clone() };
    let leg = (1..points.len())
        .min_by_key(|&end| here.distance_to_line(points[end - 1], points[end]) as u64)
        .unwrap_or(1);
    [&[here], &points[leg..]].concat()
}
