//! Where hangars and resource buildings stand (A1, A7).

use adjutant_engine::Faults;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    Side,
    forces::Forces,
    map::{Area, Footprint, Ground, NM, Point},
    rules::Ruleset,
    view::Command,
};

/// Metres between the sites of a standard group.
const SITE_SPACING: f64 = 120.0;

/// A side's buildings before week 1.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Layout {
    pub hangars: Vec<Point>,
    pub groups: Vec<Compound>,
}

/// The sites of a group of resource buildings.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Compound {
    pub centre: Point,
    pub sites: Vec<Point>,
}

impl Layout {
    /// The layout that `forces` have.
    pub fn of(forces: &Forces) -> Self {
        let groups = forces.groups.iter().map(|group| Compound {
            centre: group.centre,
            sites: group.sites.iter().map(|site| site.at).collect(),
        });
        Self {
            hangars: forces.hangars.iter().map(|site| site.at).collect(),
            groups: groups.collect(),
        }
    }

    /// How many groups a side starts with.
    pub(crate) fn group_count(rules: &Ruleset, side: Side) -> usize {
        rules.start[side].buildings.div_ceil(rules.limits.sites_in_group).max(1) as usize
    }

    pub(crate) fn check(&self, command: &Command, faults: &mut Faults) {
        // What stands was proposed as legal, or surveyed in the editor, which sees the real ground.
        if *self == Self::of(&command.camp.forces) {
            return;
        }
        let &Command { setup, side, .. } = command;
        let rules = &setup.rules;
        let (hangars, groups) =
            (rules.start[side].hangars as usize, Self::group_count(rules, side));
        if (self.hangars.len(), self.groups.len()) != (hangars, groups) {
            let found = format!("{} and {}", self.hangars.len(), self.groups.len());
            return faults.add(
                "A1",
                format!(
                    "the numbers of hangars and resource groups must be {hangars} and {groups}; \
                     these are {found}"
                ),
            );
        }
        let mut ground = Ground::bare(setup, side);
        faults.each("hangars", &self.hangars, |faults, &at| {
            if ground.area(at) != Some(Area::Airfield) {
                let (most, nm) = (rules.ground.airfield_nm, ground.nm_from_field(at));
                faults.add(
                    "A7",
                    format!(
                        "a hangar must stand within {most} NM of the airfield; this one is \
                         {nm:.1} NM out"
                    ),
                );
            }
            ground.place(at, Footprint::Hangar, faults);
        });
        faults.each("groups", &self.groups, |faults, compound| {
            compound.check(rules, &mut ground, faults);
        });
    }
}

impl Compound {
    /// Sites in rows around `centre`.
    pub fn standard(rules: &Ruleset, centre: Point) -> Self {
        let count = rules.limits.sites_in_group;
        let columns = f64::from(count).sqrt().ceil() as u32;
        let from_middle =
            |place: u32, of: u32| (f64::from(place) - f64::from(of - 1) / 2.0) * SITE_SPACING;
        let site = |index| {
            centre.shifted([
                from_middle(index / columns, count.div_ceil(columns)),
                from_middle(index % columns, columns),
            ])
        };
        Self { centre, sites: (0..count).map(site).collect() }
    }

    /// Checks every site, and puts the group on the ground.
    pub(crate) fn check(&self, rules: &Ruleset, ground: &mut Ground, faults: &mut Faults) {
        let (count, limits) = (rules.limits.sites_in_group, &rules.ground);
        if self.sites.len() != count as usize {
            return faults.add(
                "A7",
                format!("a group has {count} sites; this one has {}", self.sites.len()),
            );
        }
        faults.each("sites", &self.sites, |faults, &at| {
            let (from_field, from_centre) =
                (ground.nm_from_field(at), at.distance(self.centre) / NM);
            if from_field <= limits.airfield_nm || from_field > limits.territory_nm {
                let (least, most) = (limits.airfield_nm, limits.territory_nm);
                faults.add(
                    "A7",
                    format!(
                        "a site must lie {least} to {most} NM from the airfield; this one is \
                         {from_field:.1} NM out"
                    ),
                );
            }
            if from_centre > limits.group_across_nm / 2.0 {
                let across = limits.group_across_nm;
                faults.add(
                    "A7",
                    format!(
                        "a group must fit in a circle {across} NM across; this site is \
                         {from_centre:.2} NM from its centre"
                    ),
                );
            }
            ground.place(at, Footprint::Building, faults);
        });
        ground.add_group(self.centre);
    }
}
