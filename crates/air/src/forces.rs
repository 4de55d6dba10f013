//! What a side has (A1).

use std::ops::Range;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    Kind, Setup, Side,
    layout::{Compound, Layout},
    map::Point,
    rules::Ruleset,
};

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
pub struct Forces {
    /// One fleet for each type.
    pub fighters: Vec<Fleet>,
    pub bombers: Fleet,
    /// The numbers of the flak units. A plan says where guns stand.
    pub flak: Vec<u32>,
    pub aaa: Vec<Battery>,
    /// A hangar's number is its place in this list, from 1.
    pub hangars: Vec<Site>,
    /// A building's number is its site's place among the sites of all groups, from 1.
    pub groups: Vec<Group>,
    serials: Serials,
}

/// The numbers of the airframes of one type.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
pub struct Fleet {
    pub aircraft: String,
    pub ready: Vec<u32>,
    pub damaged: Vec<u32>,
}

/// An AAA group.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
pub struct Battery {
    pub number: u32,
    pub guns: Vec<u32>,
}

/// A group of resource buildings.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
pub struct Group {
    pub centre: Point,
    pub sites: Vec<Site>,
}

/// The place of a building or hangar.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
pub struct Site {
    pub at: Point,
    pub state: SiteState,
    /// The week in which it will stand, while it is under construction.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub due: Option<u32>,
}

adjutant_engine::word! {
    #[strum(serialize_all = "lowercase")]
    pub enum SiteState {
        /// Never completed.
        Empty,
        Standing,
        Ruin,
    }
}

/// The last number given out of each kind: no number is used twice.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
struct Serials {
    fighter: u32,
    bomber: u32,
    flak: u32,
    aaa: u32,
    battery: u32,
    truck: u32,
}

fn issue(last: &mut u32, count: u32) -> Range<u32> {
    *last += count;
    *last - count + 1..*last + 1
}

impl Site {
    pub fn stands(&self) -> bool {
        self.state == SiteState::Standing
    }

    /// Whether a building can be ordered here.
    pub fn is_vacant(&self) -> bool {
        !self.stands() && self.due.is_none()
    }
}

impl Fleet {
    pub fn len(&self) -> u32 {
        (self.ready.len() + self.damaged.len()) as u32
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }
}

impl Forces {
    /// A side's starting forces, with its buildings where `layout` puts them.
    pub(crate) fn starting(setup: &Setup, side: Side, layout: &Layout) -> Self {
        let (home, start) = (setup.home(side), &setup.rules.start[side]);
        let mut forces = Self::default();
        for (index, aircraft) in home.fighters.iter().enumerate() {
            let [ready, damaged] = [&start.fighters, &start.damaged_fighters].map(|count| {
                issue(
                    &mut forces.serials.fighter,
                    count.of(&aircraft.id, index, home.fighters.len()),
                )
                .collect()
            });
            forces.fighters.push(Fleet { aircraft: aircraft.id.clone(), ready, damaged });
        }
        forces.bombers.aircraft.clone_from(&home.bomber.id);
        forces.add_bombers(start.bombers);
        forces.bombers.damaged.extend(issue(&mut forces.serials.bomber, start.damaged_bombers));
        forces.add_flak(start.flak);
        forces.add_guns(start.aaa, setup.rules.limits.guns_in_group);
        forces.lay_out(layout, start.buildings);
        forces
    }

    /// Puts up the hangars and the first `buildings` of the layout's sites.
    pub(crate) fn lay_out(&mut self, layout: &Layout, buildings: u32) {
        self.hangars = layout
            .hangars
            .iter()
            .map(|&at| Site { at, state: SiteState::Standing, due: None })
            .collect();
        self.groups.clear();
        layout.groups.iter().for_each(|compound| self.found_group(compound));
        // The first group was complete on day 1, so what it lacks at a takeover has been bombed.
        self.groups[0].sites.iter_mut().for_each(|site| site.state = SiteState::Ruin);
        self.sites_mut(Kind::Building)
            .take(buildings as usize)
            .for_each(|site| site.state = SiteState::Standing);
    }

    /// The fleets of fighters or of bombers.
    pub fn fleets(&self, kind: Kind) -> &[Fleet] {
        match kind {
            Kind::Fighter => &self.fighters,
            Kind::Bomber => std::slice::from_ref(&self.bombers),
            _ => &[],
        }
    }

    pub(crate) fn fleets_mut(&mut self, kind: Kind) -> &mut [Fleet] {
        match kind {
            Kind::Fighter => &mut self.fighters,
            Kind::Bomber => std::slice::from_mut(&mut self.bombers),
            _ => &mut [],
        }
    }

    /// How many fighters of one type are ready.
    pub fn ready_of(&self, aircraft: &str) -> u32 {
        self.fighters
            .iter()
            .find(|fleet| fleet.aircraft == aircraft)
            .map_or(0, |fleet| fleet.ready.len() as u32)
    }

    /// The sites of the buildings or of the hangars, with their numbers.
    pub fn sites(&self, kind: Kind) -> impl Iterator<Item = (u32, &Site)> {
        let hangars = if kind == Kind::Hangar { &self.hangars[..] } else { &[] };
        let groups = if kind == Kind::Building { &self.groups[..] } else { &[] };
        (1..).zip(hangars.iter().chain(groups.iter().flat_map(|group| &group.sites)))
    }

    pub(crate) fn sites_mut(&mut self, kind: Kind) -> impl Iterator<Item = &mut Site> {
        let hangars = if kind == Kind::Hangar { &mut self.hangars[..] } else { &mut [] };
        let groups = if kind == Kind::Building { &mut self.groups[..] } else { &mut [] };
        hangars.iter_mut().chain(groups.iter_mut().flat_map(|group| &mut group.sites))
    }

    pub fn site(&self, kind: Kind, number: u32) -> Option<&Site> {
        self.sites(kind).nth(number.checked_sub(1)? as usize).map(|(_, site)| site)
    }

    pub(crate) fn site_mut(&mut self, kind: Kind, number: u32) -> Option<&mut Site> {
        self.sites_mut(kind).nth(number.checked_sub(1)? as usize)
    }

    /// The numbers of the units of a kind that are ready or standing.
    pub fn available(&self, kind: Kind) -> Vec<u32> {
        match kind {
            Kind::Fighter | Kind::Bomber => {
                self.fleets(kind).iter().flat_map(|fleet| &fleet.ready).copied().collect()
            }
            Kind::Flak => self.flak.clone(),
            Kind::Aaa => self.aaa.iter().flat_map(|battery| &battery.guns).copied().collect(),
            _ => self
                .sites(kind)
                .filter(|(_, site)| site.stands())
                .map(|(number, _)| number)
                .collect(),
        }
    }

    /// How many units of a kind are ready or standing.
    pub fn count(&self, kind: Kind) -> u32 {
        let count = match kind {
            Kind::Fighter | Kind::Bomber => {
                self.fleets(kind).iter().map(|fleet| fleet.ready.len()).sum()
            }
            Kind::Flak => self.flak.len(),
            Kind::Aaa => self.aaa.iter().map(|battery| battery.guns.len()).sum(),
            _ => self.sites(kind).filter(|(_, site)| site.stands()).count(),
        };
        count as u32
    }

    /// How many units of a kind are damaged or under construction.
    pub fn pending(&self, kind: Kind) -> u32 {
        let damaged: usize = self.fleets(kind).iter().map(|fleet| fleet.damaged.len()).sum();
        (damaged + self.sites(kind).filter(|(_, site)| site.due.is_some()).count()) as u32
    }

    /// A7: how many sites of the newest group have been built on, standing or not.
    pub fn built_in_newest_group(&self) -> u32 {
        self.groups
            .last()
            .into_iter()
            .flat_map(|group| &group.sites)
            .filter(|site| site.state != SiteState::Empty)
            .count() as u32
    }

    pub fn may_found_group(&self, rules: &Ruleset) -> bool {
        self.groups.len() < rules.limits.resource_groups as usize
            && self.built_in_newest_group() >= rules.limits.sites_in_group
    }

    /// A9: what the forces are worth, in half [shares](Ruleset::shares).
    pub(crate) fn half_shares(&self, rules: &Ruleset) -> u64 {
        let halves = |kind: Kind| {
            2 * self.count(kind) + self.pending(kind) * if kind.is_aircraft() { 1 } else { 2 }
        };
        <Kind as strum::VariantArray>::VARIANTS
            .iter()
            .map(|&kind| u64::from(halves(kind)) * u64::from(rules.shares(kind)))
            .sum()
    }

    pub(crate) fn destroy(&mut self, kind: Kind, number: u32) {
        let other = |unit: &u32| *unit != number;
        match kind {
            Kind::Fighter | Kind::Bomber => {
                for fleet in self.fleets_mut(kind) {
                    fleet.ready.retain(other);
                    fleet.damaged.retain(other);
                }
            }
            Kind::Flak => self.flak.retain(other),
            Kind::Aaa => self.aaa.retain_mut(|battery| {
                battery.guns.retain(other);
                !battery.guns.is_empty()
            }),
            Kind::Building | Kind::Hangar | Kind::Truck => {
                self.set_site(kind, number, SiteState::Ruin);
            }
        }
    }

    pub(crate) fn set_site(&mut self, kind: Kind, number: u32, state: SiteState) {
        if let Some(site) = self.site_mut(kind, number) {
            site.state = state;
        }
    }

    pub(crate) fn damage(&mut self, kind: Kind, number: u32) {
        self.fleets_mut(kind)
            .iter_mut()
            .for_each(|fleet| transfer(number, &mut fleet.ready, &mut fleet.damaged));
    }

    pub(crate) fn repair(&mut self, kind: Kind, number: u32) {
        self.fleets_mut(kind)
            .iter_mut()
            .for_each(|fleet| transfer(number, &mut fleet.damaged, &mut fleet.ready));
    }

    pub(crate) fn add_fighters(&mut self, aircraft: &str, count: u32) {
        if let Some(fleet) = self.fighters.iter_mut().find(|fleet| fleet.aircraft == aircraft) {
            fleet.ready.extend(issue(&mut self.serials.fighter, count));
        }
    }

    pub(crate) fn add_bombers(&mut self, count: u32) {
        self.bombers.ready.extend(issue(&mut self.serials.bomber, count));
    }

    pub(crate) fn add_flak(&mut self, count: u32) {
        self.flak.extend(issue(&mut self.serials.flak, count));
    }

    /// New guns fill the gaps in old groups before they form new ones.
    pub(crate) fn add_guns(&mut self, count: u32, guns_in_group: u32) {
        for gun in issue(&mut self.serials.aaa, count) {
            match self.aaa.iter_mut().find(|battery| battery.guns.len() < guns_in_group as usize) {
                Some(battery) => battery.guns.push(gun),
                None => self.aaa.push(Battery {
                    number: issue(&mut self.serials.battery, 1).start,
                    guns: vec![gun],
                }),
            }
        }
    }

    pub(crate) fn issue_trucks(&mut self, count: u32) -> Vec<u32> {
        issue(&mut self.serials.truck, count).collect()
    }

    pub(crate) fn found_group(&mut self, compound: &Compound) {
        let sites =
            compound.sites.iter().map(|&at| Site { at, state: SiteState::Empty, due: None });
        self.groups.push(Group { centre: compound.centre, sites: sites.collect() });
    }
}

fn transfer(number: u32, from: &mut Vec<u32>, to: &mut Vec<u32>) {
    to.extend(from.extract_if(.., |unit| *unit == number));
}
