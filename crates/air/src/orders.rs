//! A7: what a commander buys, and A11's pairs of damaged aircraft.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
};

use adjutant_engine::Faults;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    Kind, Unit,
    forces::Forces,
    layout::Compound,
    map::Ground,
    rules::Ruleset,
    view::Command,
    words::{count, list},
};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Orders {
    /// How many of each type.
    pub fighters: BTreeMap<String, u16>,
    pub bombers: u16,
    pub flak: u16,
    /// Lots of AAA guns.
    pub aaa_lots: u16,
    /// Founds a group. Its sites take the next numbers, and one of them must be ordered.
    pub new_group: Option<Compound>,
    /// The numbers of the sites to build on.
    pub buildings: Vec<u32>,
    /// The same, rushed.
    pub rushed: Vec<u32>,
    /// The numbers of ruined hangars to rebuild, if the ruleset names a price.
    pub hangars: Vec<u32>,
    /// Damaged aircraft to repair, if the ruleset names a price.
    pub repairs: Vec<Unit>,
}

/// A line of the bill.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Purchase {
    pub item: Item,
    pub count: u64,
    pub points: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Item {
    New(Kind),
    RushedBuilding,
    Repair,
}

impl Orders {
    /// The lines of the bill that are not empty.
    pub fn bill(&self, rules: &Ruleset) -> impl Iterator<Item = Purchase> + use<> {
        let prices = &rules.prices;
        let line = |item, count: u64, price: u32| Purchase {
            item,
            count,
            points: count * u64::from(price),
        };
        let lots = line(Item::New(Kind::Aaa), self.aaa_lots.into(), prices.aaa);
        let lines = [
            line(
                Item::New(Kind::Fighter),
                self.fighters.values().copied().map(u64::from).sum(),
                prices.fighter,
            ),
            line(Item::New(Kind::Bomber), self.bombers.into(), prices.bomber),
            line(Item::New(Kind::Flak), self.flak.into(), prices.flak),
            Purchase { count: lots.count * u64::from(prices.guns_in_lot), ..lots },
            line(Item::New(Kind::Building), self.buildings.len() as u64, prices.building),
            line(Item::RushedBuilding, self.rushed.len() as u64, prices.rushed_building),
            line(Item::New(Kind::Hangar), self.hangars.len() as u64, prices.hangar.unwrap_or(0)),
            line(Item::Repair, self.repairs.len() as u64, prices.repair.unwrap_or(0)),
        ];
        lines.into_iter().filter(|line| line.count > 0)
    }

    pub fn cost(&self, rules: &Ruleset) -> u64 {
        self.bill(rules).map(|line| line.points).sum()
    }

    /// Delivers aircraft and guns, and starts construction, at the end of `week`.
    pub(crate) fn deliver(&self, rules: &Ruleset, week: u32, forces: &mut Forces) {
        self.fighters
            .iter()
            .for_each(|(aircraft, &count)| forces.add_fighters(aircraft, count.into()));
        forces.add_bombers(self.bombers.into());
        forces.add_flak(self.flak.into());
        forces.add_guns(
            u32::from(self.aaa_lots) * rules.prices.guns_in_lot,
            rules.limits.guns_in_group,
        );
        self.repairs.iter().for_each(|unit| forces.repair(unit.kind, unit.number));
        self.new_group.iter().for_each(|compound| forces.found_group(compound));
        let economy = &rules.economy;
        let works = [
            (Kind::Building, &self.buildings, economy.building_weeks),
            (Kind::Building, &self.rushed, economy.rushed_weeks),
            (Kind::Hangar, &self.hangars, economy.building_weeks),
        ];
        for (kind, numbers, weeks) in works {
            for &number in numbers {
                if let Some(site) = forces.site_mut(kind, number) {
                    site.due = Some(week + weeks);
                }
            }
        }
    }

    pub(crate) fn check(&self, command: &Command, faults: &mut Faults) {
        let (rules, camp) = (command.rules(), command.camp);
        if camp.must_pair {
            return faults.add("A11", "choose your pairs of damaged aircraft before you build");
        }
        if self.cost(rules) > camp.points.into() {
            faults.add(
                "A7",
                format!(
                    "you have {}; these orders cost {}",
                    count(camp.points, "point"),
                    self.cost(rules)
                ),
            );
        }
        for unknown in
            self.fighters.keys().filter(|id| command.home().fighter(id).is_none()).take(10)
        {
            let message = format!(
                "your side flies {}, not {unknown:?}",
                list(command.home().fighters.iter().map(|aircraft| &aircraft.id))
            );
            faults.within("fighters", |faults| faults.add("A7", message));
        }
        for line in self.bill(rules) {
            if let Item::New(kind @ (Kind::Fighter | Kind::Bomber | Kind::Flak | Kind::Aaa)) =
                line.item
            {
                let total =
                    line.count + u64::from(camp.forces.count(kind) + camp.forces.pending(kind));
                if total > rules.most(kind).into() {
                    faults.add(
                        "A7",
                        format!(
                            "a side may have {}; these orders make {total}",
                            count(rules.most(kind), kind.noun())
                        ),
                    );
                }
            }
        }
        if let Some(compound) = &self.new_group {
            faults.within("new_group", |faults| self.check_new_group(compound, command, faults));
        }
        self.check_sites(command, faults);
        self.check_repairs(command, faults);
    }

    fn check_new_group(&self, compound: &Compound, command: &Command, faults: &mut Faults) {
        let (limits, forces) = (&command.rules().limits, &command.camp.forces);
        if forces.groups.len() >= limits.resource_groups as usize {
            faults.add(
                "A7",
                format!("a side may have {}", count(limits.resource_groups, "resource group")),
            );
        }
        let built = forces.built_in_newest_group();
        if built < limits.sites_in_group {
            faults.add(
                "A7",
                format!(
                    "a new group may be started once the newest has had {} buildings; it has had \
                     {built}",
                    limits.sites_in_group
                ),
            );
        }
        let old_sites = forces.sites(Kind::Building).count() as u32;
        if !self.buildings.iter().chain(&self.rushed).any(|&number| number > old_sites) {
            faults.add(
                "A7",
                format!(
                    "a new group starts with a building: order one of its sites, which are \
                     numbered from {}",
                    old_sites + 1
                ),
            );
        }
        compound.check(
            command.rules(),
            &mut Ground::built(command.setup, command.side, forces),
            faults,
        );
    }

    fn check_sites(&self, command: &Command, faults: &mut Faults) {
        let (rules, forces) = (command.rules(), &command.camp.forces);
        if !self.hangars.is_empty() && rules.prices.hangar.is_none() {
            return faults.add("A6", "this ruleset names no price for a hangar");
        }
        let new_sites = self.new_group.as_ref().map_or(0, |_| rules.limits.sites_in_group);
        let last_site = forces.sites(Kind::Building).count() as u32 + new_sites;
        let mut ordered = BTreeSet::new();
        for (field, kind, numbers) in [
            ("buildings", Kind::Building, &self.buildings),
            ("rushed", Kind::Building, &self.rushed),
            ("hangars", Kind::Hangar, &self.hangars),
        ] {
            faults.each(
                field,
                numbers.iter().take(rules.most(kind) as usize + 1),
                |faults, &number| match forces.site(kind, number) {
                    _ if !ordered.insert((kind, number)) => {
                        faults.add("A7", format!("site {number} is ordered twice"));
                    }
                    Some(site) if !site.is_vacant() => faults.add(
                        "A7",
                        format!("{} {number} already stands or is under construction", kind.noun()),
                    ),
                    None if kind == Kind::Hangar || !(1..=last_site).contains(&number) => {
                        faults.add("A7", format!("there is no site {number}"));
                    }
                    _ => {}
                },
            );
        }
    }

    fn check_repairs(&self, command: &Command, faults: &mut Faults) {
        if !self.repairs.is_empty() && command.rules().prices.repair.is_none() {
            return faults.add("A6", "this ruleset names no price for a repair");
        }
        faults.within("repairs", |faults| check_damaged(&self.repairs, command, faults));
    }
}

/// The type of `unit`, if it is one of the commander's damaged aircraft.
fn damaged_type<'a>(unit: Unit, command: &Command<'a>) -> Option<&'a str> {
    let fleet = command
        .camp
        .forces
        .fleets(unit.kind)
        .iter()
        .find(|fleet| fleet.damaged.contains(&unit.number));
    fleet.filter(|_| unit.side == command.side).map(|fleet| fleet.aircraft.as_str())
}

fn check_damaged(units: &[Unit], command: &Command, faults: &mut Faults) {
    let mut named = BTreeSet::new();
    if let Some(unit) =
        units.iter().find(|&&unit| damaged_type(unit, command).is_none() || !named.insert(unit))
    {
        faults.add("A6", format!("{unit} is not one of your damaged aircraft, or is named twice"));
    }
}

pub(crate) fn check_pairs(pairs: &[[Unit; 2]], command: &Command, faults: &mut Faults) {
    if !command.camp.must_pair {
        return faults.add(
            "A11",
            "you have no pairs to choose: that takes a card, and two damaged aircraft of one type",
        );
    }
    check_damaged(pairs.as_flattened(), command, faults);
    if let Some([first, second]) = pairs
        .iter()
        .find(|&&[first, second]| damaged_type(first, command) != damaged_type(second, command))
    {
        faults.add("A11", format!("a pair is of one type; {first} and {second} are not"));
    }
}

impl fmt::Display for Purchase {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let noun = match self.item {
            Item::New(kind) => kind.noun(),
            Item::RushedBuilding => "rushed resource building",
            Item::Repair => "repair",
        };
        f.write_str(&count(self.count, noun))
    }
}
