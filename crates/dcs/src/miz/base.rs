//! What is in a mission, and how to take things out of one that is used as a base.

use super::{Mission, RESOURCES};
use crate::{
    Position,
    lua::{Table, Value},
};

/// A unit of a mission.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Placed<'m> {
    pub id: u32,
    pub name: &'m str,
    pub type_id: &'m str,
    pub group: &'m str,
    pub at: Position,
}

impl Mission<'_> {
    /// Every unit, statics included.
    pub fn units(&self) -> impl Iterator<Item = Placed<'_>> {
        self.groups().flat_map(move |group| {
            group.children("units").map(move |unit| Placed {
                id: unit.number("unitId").unwrap_or(0.0) as u32,
                name: self.name_of(unit),
                type_id: unit.text("type").unwrap_or(""),
                group: self.name_of(group),
                at: ["x", "y"].map(|axis| unit.number(axis).unwrap_or(0.0)),
            })
        })
    }

    /// The content of a script or picture.
    pub fn resource(&self, file_name: &str) -> Option<&[u8]> {
        self.files.get(&format!("{RESOURCES}{file_name}")).map(AsRef::as_ref)
    }

    /// Removes the units whose names are `chosen`, and the groups that this leaves empty.
    pub fn remove_units(&mut self, chosen: impl Fn(&str) -> bool) {
        let ids: std::collections::BTreeSet<_> =
            self.units().filter(|unit| chosen(unit.name)).map(|unit| unit.id).collect();
        let countries = self
            .mission
            .child("coalition")
            .tables_mut()
            .flat_map(|coalition| coalition.child("country").tables_mut());
        for category in countries.flat_map(Table::tables_mut) {
            let groups = category.child("group");
            for group in groups.tables_mut() {
                retain(group.child("units"), |unit| {
                    unit.table()
                        .and_then(|unit| unit.number("unitId"))
                        .is_none_or(|id| !ids.contains(&(id as u32)))
                });
            }
            retain(groups, |group| {
                group.table().is_some_and(|group| group.children("units").next().is_some())
            });
        }
    }

    /// Removes what an earlier run of this library added besides units: its triggers, and the
    /// files whose names start with `prefix`.
    pub fn remove_own(&mut self, prefix: &str) {
        self.disarm_own_triggers();
        self.files
            .retain(|path, _| path.rsplit('/').next().is_none_or(|name| !name.starts_with(prefix)));
        self.resources.0.retain(|(_, name)| {
            name.text().is_some_and(|name| self.files.contains_key(&format!("{RESOURCES}{name}")))
        });
        for pictures in ["pictureFileNameB", "pictureFileNameR"] {
            retain(self.mission.child(pictures), |key| {
                key.text().is_some_and(|key| self.resources.get(key).is_some())
            });
        }
    }

    /// Forgets the required modules that none of the units' types can be the cause of.
    pub fn forget_unused_modules(&mut self) {
        let catalogue = &crate::units::CATALOGUE;
        let module_of = |id| {
            let vehicle = || catalogue.vehicle(id).map(|vehicle| vehicle.module.as_deref());
            catalogue
                .aircraft(id)
                .map(|aircraft| aircraft.module.as_deref())
                .or_else(vehicle)
                .or_else(|| catalogue.structure(id).map(|_| None))
        };
        // A type that the catalogue lacks could need any of them.
        if let Some(used) =
            self.units().map(|unit| module_of(unit.type_id)).collect::<Option<Vec<_>>>()
        {
            self.mission
                .child("requiredModules")
                .0
                .retain(|(_, module)| used.contains(&module.text()));
        }
    }

    pub(super) fn find_last_ids(&mut self) {
        // Ids this high are a damaged file's, and would leave no room for more.
        let highest =
            |ids: &mut dyn Iterator<Item = u32>| ids.filter(|&id| id < 1 << 30).max().unwrap_or(0);
        let last_unit = highest(&mut self.units().map(|unit| unit.id));
        let last_group = highest(
            &mut self.groups().filter_map(|group| group.number("groupId")).map(|id| id as u32),
        );
        (self.last_unit, self.last_group) = (last_unit, last_group);
    }

    /// Older files keep names in the dictionary.
    fn name_of<'m>(&'m self, object: &'m Table) -> &'m str {
        let name = object.text("name").unwrap_or("");
        if name.starts_with("DictKey_") { self.dictionary.text(name).unwrap_or(name) } else { name }
    }
}

/// Keeps some items of a list, and numbers them anew.
fn retain(list: &mut Table, keep: impl Fn(&Value) -> bool) {
    if !list.values().all(&keep) {
        list.0.sort_by_key(
            |(key, _)| if let crate::lua::Key::Index(index) = key { *index } else { 0 },
        );
        *list = Table::list(
            std::mem::take(&mut list.0).into_iter().map(|(_, value)| value).filter(keep),
        );
    }
}
