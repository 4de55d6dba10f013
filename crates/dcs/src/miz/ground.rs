//! Vehicles and static objects.

use super::{Mission, Waypoint, route};
use crate::{Coalition, Position, lua::Table, table, units};

#[derive(Debug, Clone)]
pub struct VehicleGroup<'a> {
    pub coalition: Coalition,
    pub name: String,
    pub vehicle: &'a units::Vehicle,
    /// At least one waypoint, at the first vehicle's place. A gun has only that one.
    pub route: Vec<Waypoint>,
    pub vehicles: Vec<Vehicle>,
}

#[derive(Debug, Clone)]
pub struct Vehicle {
    pub name: String,
    pub at: Position,
}

#[derive(Debug, Clone)]
pub struct Static<'a> {
    pub coalition: Coalition,
    pub name: String,
    pub at: Position,
    pub kind: StaticType<'a>,
}

#[derive(Debug, Clone, Copy)]
pub enum StaticType<'a> {
    /// Shown on maps.
    Structure(&'a units::Structure),
    /// Hidden on maps.
    Parked(&'a units::Aircraft),
}

impl<'a> Mission<'a> {
    /// Adds a group that no map shows.
    pub fn add_vehicles(&mut self, group: VehicleGroup<'a>) {
        let heading = route::first_heading(&group.route);
        let units = group.vehicles.into_iter().map(|Vehicle { name, at }| {
            let unit = self.new_unit(name, &group.vehicle.id, at, heading);
            unit.with(
                table! { "skill" => "Average", "playerCanDrive" => false, "coldAtStart" => false },
            )
        });
        let fields = table! {
            "task" => "Ground Nothing",
            "taskSelected" => true,
            "visible" => false,
            "uncontrollable" => false,
            "units" => Table::list(units),
        };
        let mut table = route::group(group.name, &group.route).with(fields);
        // The editor's drawn line for each leg, which it works out again if this is empty.
        table.child("route").child("spans");
        self.add_group(group.coalition, "vehicle", table, true);
        self.require(group.vehicle.module.as_deref());
    }

    pub fn add_static(&mut self, object: Static<'a>) {
        let Static { coalition, name, at: [x, y], kind } = object;
        let (type_id, fields) = match kind {
            StaticType::Structure(structure) => (
                &structure.id,
                table! { "category" => "Fortifications", "shape_name" => &structure.shape, "rate" => 100 },
            ),
            StaticType::Parked(aircraft) => {
                self.require(aircraft.module.as_deref());
                (&aircraft.id, table! { "category" => "Planes", "rate" => 20 })
            }
        };
        let point = table! {
            "x" => x,
            "y" => y,
            "alt" => 0,
            "speed" => 0,
            "name" => "",
            "type" => "",
            "action" => "",
            "formation_template" => "",
        };
        let group = table! {
            "name" => name.clone(),
            "x" => x,
            "y" => y,
            "heading" => 0,
            "dead" => false,
            "route" => table! { "points" => Table::list([point]) },
            "units" => Table::list([self.new_unit(name, type_id, [x, y], 0.0).with(fields)]),
        };
        self.add_group(coalition, "static", group, matches!(kind, StaticType::Parked(_)));
    }
}
