//! Turns a pack's names into ids, and finds every fault on the way.

use std::ops::RangeInclusive;

use adjutant_engine::{Faults, Refusal, words::is_same_name};

use super::{Deck, Effect, FIRST_YEAR, Face, Goal, Pack, Trait};
use crate::{
    Name,
    ids::{Ref, ids},
    position::MOST_GERMANS,
};

const RULE: &str = "H9";
const YEARS: RangeInclusive<u16> = FIRST_YEAR..=1945;
const MOST_ITEMS: usize = 200;

struct Names {
    areas: Vec<Name>,
    countries: Vec<Name>,
}

impl Pack {
    /// The pack, ready to be played.
    pub fn linked(mut self) -> Result<Self, Refusal> {
        Faults::collect(|faults| self.check_sizes(faults))?;
        Faults::collect(|faults| {
            self.link(faults);
            self.check_lines(faults);
            self.check_numbers(faults);
        })?;
        Ok(self)
    }

    fn check_sizes(&self, faults: &mut Faults) {
        for (name, length, least) in [
            ("countries", self.countries.len(), 1),
            ("areas", self.areas.len(), 1),
            ("generals", self.generals.len(), 0),
            ("directives", self.directives.len(), 0),
            ("events", self.events.len(), 0),
            ("combat_cards", self.combat_cards.len(), 1),
            ("objectives", self.objectives.len(), 4),
            ("scenarios", self.scenarios.len(), 1),
        ] {
            faults.bound(RULE, name, length, least..=MOST_ITEMS);
        }
    }

    fn link(&mut self, faults: &mut Faults) {
        // Dice follow from names, so their spaces must be plain ones.
        let countries = self.countries.iter_mut().map(|country| &mut country.name);
        for name in self.areas.iter_mut().map(|area| &mut area.name).chain(countries) {
            let words: Vec<_> = name.split_whitespace().collect();
            *name = Name::from(&words.join(" ")).unwrap_or(*name);
        }
        let names = Names {
            areas: self.areas.iter().map(|area| area.name).collect(),
            countries: self.countries.iter().map(|country| country.name).collect(),
        };
        for (list, known) in [("areas", &names.areas), ("countries", &names.countries)] {
            faults.each(list, known.iter().enumerate(), |faults, (index, name)| {
                if known[..index].iter().any(|other| is_same_name(other, name)) {
                    faults.add(RULE, format!("the name {name} is used twice"));
                }
            });
        }
        faults.each("areas", &mut self.areas, |faults, area| {
            faults.within("country", |faults| {
                find(&names.countries, "country", &mut area.country, faults);
            });
            names.link_areas("borders", &mut area.borders, faults);
            names.link_areas("lines", &mut area.lines, faults);
        });
        faults.each("directives", &mut self.directives, |faults, card| {
            names.link_areas("requires", &mut card.requires, faults);
            names.link_areas("objectives", &mut card.objectives, faults);
            names.link_areas("areas", &mut card.areas, faults);
            names.link_effects(&mut card.effects, faults);
        });
        faults.each("events", &mut self.events, |faults, event| {
            names.link_effects(&mut event.effects, faults);
        });
        faults.each("objectives", &mut self.objectives, |faults, objective| {
            if let Goal::Holds(area) = &mut objective.goal {
                find(&names.areas, "area", area, faults);
            }
        });
        faults.each("scenarios", &mut self.scenarios, |faults, scenario| {
            names.link_effects(&mut scenario.effects, faults);
            faults.each("armies", &mut scenario.armies, |faults, (area, ..)| {
                find(&names.areas, "area", area, faults);
            });
        });
    }

    fn check_lines(&self, faults: &mut Faults) {
        faults.each("areas", self.area_ids(), |faults, id| {
            let area = &self.areas[id];
            for (field, list) in [("borders", &area.borders), ("lines", &area.lines)] {
                faults.each(field, list, |faults, to| {
                    let other = &self.areas[to.id];
                    let back = if field == "borders" { &other.borders } else { &other.lines };
                    let is_known = is_same_name(&other.name, &to.name);
                    if is_known && (to.id == id || !ids(back).any(|from| from == id)) {
                        let message = format!(
                            "this runs one way: {} must list {} too",
                            other.name, area.name
                        );
                        faults.add(RULE, message);
                    }
                });
            }
        });
    }

    fn check_numbers(&self, faults: &mut Faults) {
        let homes = self.areas.iter().filter(|area| area.is(Trait::Home)).count();
        if homes < 3 {
            faults.within("areas", |faults| {
                faults.add(RULE, "Germany needs at least three home areas");
            });
        }
        faults.within("rules", |faults| {
            let rules = &self.rules;
            faults.bound(RULE, "hits_per_step", rules.hits_per_step, 1..=12);
            faults.bound(RULE, "breakthrough", rules.breakthrough, 1..=12);
            faults.bound(RULE, "playouts", rules.playouts, 1..=10_000);
            for rate in rules.merit_per_prestige {
                faults.bound(RULE, "merit_per_prestige", rate, 1..=50);
            }
        });
        faults.within("dice", |faults| {
            let dice = &self.dice;
            let all = [
                ("yellow", dice.yellow),
                ("white", dice.white),
                ("grey", dice.grey),
                ("blue", dice.blue),
                ("red", dice.red),
            ];
            for (name, _) in all.into_iter().filter(|(_, faces)| *faces == [Face::Blank; 6]) {
                faults.within(name, |faults| faults.add(RULE, "this die has only blank faces"));
            }
        });
        faults.each("generals", &self.generals, |faults, general| {
            faults.bound(RULE, "year", general.year, YEARS);
            faults.bound(RULE, "attack", general.attack, 0..=6);
            faults.bound(RULE, "defence", general.defence, 0..=6);
        });
        faults.each("directives", &self.directives, |faults, card| {
            card.rolls.iter().for_each(|&roll| faults.bound(RULE, "rolls", roll, 1..=6));
            if (card.deck == Deck::Military) == card.objectives.is_empty() {
                faults.add(RULE, "every Military card needs objectives, and no other may have any");
            }
        });
        faults.each("scenarios", &self.scenarios, |faults, scenario| {
            faults.bound(RULE, "first", scenario.first.year, YEARS);
            faults.bound(RULE, "last", scenario.last.year, YEARS);
            if scenario.last < scenario.first {
                faults.add(RULE, "it ends before it starts");
            }
            faults.each("armies", &scenario.armies, |faults, &(_, reduced, regular, panzer)| {
                if [reduced, regular, panzer].map(usize::from).iter().sum::<usize>() > MOST_GERMANS
                {
                    faults.add(RULE, format!("an area holds at most {MOST_GERMANS} German armies"));
                }
            });
        });
    }
}

impl Names {
    fn link_areas<I: From<u8>>(
        &self,
        field: &'static str,
        list: &mut [Ref<I>],
        faults: &mut Faults,
    ) {
        faults.each(field, list, |faults, area| find(&self.areas, "area", area, faults));
    }

    fn link_effects(&self, effects: &mut [Effect], faults: &mut Faults) {
        faults.each("effects", effects, |faults, effect| match effect {
            Effect::Fortify(area) => find(&self.areas, "area", area, faults),
            Effect::Occupy(country) | Effect::Satellite(country) | Effect::Defect(country) => {
                find(&self.countries, "country", country, faults);
            }
            Effect::Axis(areas) | Effect::Neutral(areas) | Effect::Western(areas) => {
                areas.iter_mut().for_each(|area| find(&self.areas, "area", area, faults));
            }
            _ => {}
        });
    }
}

fn find<I: From<u8>>(known: &[Name], what: &str, named: &mut Ref<I>, faults: &mut Faults) {
    match known.iter().position(|name| is_same_name(name, &named.name)) {
        Some(index) => named.id = I::from(index as u8),
        None => faults.add(RULE, format!("there is no {what} called {:?}", named.name)),
    }
}
