//! What cards and events do, and the tracks that they move.

use std::fmt::Display;

use crate::{
    AreaId, CountryId, Event, GeneralId, Player, Section,
    ids::ids,
    pack::{Bloc, Effect, Front, Group, Pile, Rarity, Track},
    play::Play,
    position::{Control, Kind, MOST_FANATICISM, Post, Status, TOP_OF_TRACK},
};

impl Play<'_, '_> {
    pub fn set_up_scenario(&mut self) {
        let scenario = self.setup.scenario();
        self.apply(&scenario.effects);
        self.now.record.occupied.clear();
        for &(area, reduced, regular, panzer) in &scenario.armies {
            for (kind, count) in
                [(Kind::Reduced, reduced), (Kind::Regular, regular), (Kind::Panzer, panzer)]
            {
                for _ in 0..count {
                    if self.now.areas[area.id].has_room(kind) {
                        self.now.areas[area.id].add(kind);
                    }
                }
            }
        }
    }

    pub fn deal_objectives(&mut self) {
        let mut cards: Vec<_> = (0..self.pack.objectives.len()).collect();
        for &player in self.setup.players().iter().filter(|_| self.setup.is_competitive()) {
            let card = cards.remove(self.roll(format_args!("{player}'s objectives"), cards.len()));
            self.cliques[player as usize].objective = Some(card);
            self.whisper(player, Event::Dealt { player, card: self.pack.objectives[card].name });
        }
    }

    /// Draws one of the pile's events whose year has come, unless one of them was already drawn.
    pub fn draw_event(
        &mut self,
        pile: Pile,
        purpose: impl Display,
        already: Option<usize>,
    ) -> Option<usize> {
        let is_open = |&index: &usize| {
            let event = &self.pack.events[index];
            event.pile == pile
                && event.year <= self.now.turn.year
                && already != Some(index)
                && (event.rarity == Rarity::Common || !self.now.events_drawn[index])
        };
        let open: Vec<_> = (0..self.pack.events.len()).filter(is_open).collect();
        self.draw(purpose, &open).inspect(|&index| self.resolve_event(index))
    }

    pub fn resolve_event(&mut self, index: usize) {
        let event = &self.pack.events[index];
        self.now.events_drawn[index] = true;
        self.tell(Event::Happened { card: event.name });
        self.apply(&event.effects);
    }

    pub fn apply(&mut self, effects: &[Effect]) {
        let turn = self.now.turn;
        for effect in effects {
            match *effect {
                Effect::Fanaticism(by) => self.stir(by),
                Effect::Resources(by) => {
                    self.now.extra_resources = self.now.extra_resources.saturating_add(by);
                }
                Effect::Air(track, by) => self.shift_air(track, by),
                Effect::StrategicWarfare(by) => self.shift_strategic(by),
                Effect::Technology => self.now.technology = self.now.technology.saturating_add(1),
                Effect::Replacements(points) => {
                    self.now.extra_replacements =
                        self.now.extra_replacements.saturating_add(points);
                }
                Effect::Attrition(front, steps) => {
                    let areas =
                        self.pack.area_ids().filter(|&area| self.pack.areas[area].front == front);
                    if let Some(area) = areas.max_by_key(|&area| self.now.areas[area].steps()) {
                        self.lose(area, steps);
                    }
                }
                Effect::Prestige(section, by) => self.pay(self.now.holder(section), by.into()),
                Effect::Blame(front) => self.blame(front),
                Effect::Fortify(area) => {
                    self.now.areas[area.id].is_fortified |= self.now.is_axis(area.id);
                }
                Effect::Occupy(country) => {
                    self.pack
                        .areas_of(country.id)
                        .for_each(|area| self.set_control(area, Control::Axis));
                    self.now.record.occupied.push((country.id, turn));
                }
                Effect::Satellite(country) => self.activate(country.id),
                Effect::Defect(country) => {
                    self.now.satellites.retain(|&other| other != country.id);
                    for ground in &mut self.now.areas {
                        ground.armies.retain(|army| army.kind != Kind::Satellite(country.id));
                    }
                }
                Effect::Axis(ref areas) => {
                    ids(areas).for_each(|area| self.set_control(area, Control::Axis));
                }
                Effect::Neutral(ref areas) => {
                    ids(areas).for_each(|area| self.set_control(area, Control::Neutral));
                }
                Effect::Western(ref areas) => ids(areas).for_each(|area| self.provoke(area)),
                Effect::NoWesternOffensive => self.now.no_western_offensive = true,
                Effect::NoSovietLine => self.now.no_soviet_line = true,
                Effect::NoSovietOffensive => {
                    let exposed = self.pack.area_ids().filter(|&area| {
                        self.now.is_exposed(self.pack, area, Bloc::Soviet)
                            && !self.now.areas[area].is_spared
                    });
                    if let Some(area) = exposed.min_by_key(|&area| self.now.areas[area].steps()) {
                        self.now.areas[area].is_spared = true;
                    }
                }
                Effect::Landing => {
                    self.now.landings_in_box = self.now.landings_in_box.saturating_add(1);
                }
                Effect::UsaAtWar => drop(self.now.usa_at_war.get_or_insert(turn)),
                Effect::UssrAtWar => self.start_soviet_war(),
                Effect::Plot => self.plot(),
            }
        }
    }

    pub fn start_soviet_war(&mut self) {
        if self.now.ussr_at_war.is_none() {
            self.now.ussr_at_war = Some(self.now.turn);
            self.tell(Event::SovietWar);
        }
    }

    /// A neutral area joins the Western Allies.
    pub fn provoke(&mut self, area: AreaId) {
        if self.now.areas[area].control == Control::Neutral {
            self.set_control(area, Control::Allied(Bloc::Western));
        }
    }

    pub fn is_neutral(&self, country: CountryId) -> bool {
        self.pack.areas_of(country).all(|area| self.now.areas[area].control == Control::Neutral)
    }

    /// Makes a neutral country a Satellite, with one army in the field.
    pub fn activate(&mut self, country: CountryId) {
        if !self.is_neutral(country) || self.now.satellites.contains(&country) {
            return;
        }
        self.tell(Event::Satellite { country: self.pack.countries[country].name });
        self.now.satellites.push(country);
        self.pack.areas_of(country).for_each(|area| self.set_control(area, Control::Axis));
        if let Some(home) =
            self.pack.areas_of(country).next().filter(|_| self.pack.countries[country].armies > 0)
        {
            self.now.areas[home].add(Kind::Satellite(country));
        }
    }

    /// The plot is tried only while Fanaticism is low. Whichever group loses is purged.
    fn plot(&mut self) {
        if self.now.fanaticism > self.pack.rules.low_fanaticism {
            return;
        }
        self.now.record.plots += 1;
        let attempt = self.now.record.plots;
        let (needed, rolled) = (self.now.fanaticism + 3, self.d6(format_args!("plot {attempt}")));
        self.tell(Event::Plot { needed, rolled });
        let purged = if rolled >= needed { Group::Loyalists } else { Group::Dissidents };
        for general in GeneralId::all(&self.pack.generals) {
            let (group, officer) = (self.pack.generals[general].group, self.now.generals[general]);
            let Some(owner) = officer.owner.filter(|_| officer.status != Status::Out) else {
                continue;
            };
            if group == purged {
                self.dismiss(general);
            } else if group == Group::Dissidents {
                self.pay(owner, 1);
            }
        }
        self.stir(if rolled >= needed { -1 } else { 1 });
    }

    pub fn blame(&mut self, front: Front) {
        let commander = self.now.generals_at(Post::Front(front)).next();
        if let Some(general) = commander {
            self.question(general);
        }
    }

    /// The Prestige of each player at the table.
    pub fn scores(&self) -> impl Iterator<Item = i16> {
        self.now.prestige[..self.cliques.len()].iter().copied()
    }

    /// Gives or takes Prestige, where there is such a thing.
    pub fn pay(&mut self, player: Player, by: i16) {
        let from = self.now.prestige[player as usize];
        if self.setup.is_competitive() && by != 0 {
            self.now.prestige[player as usize] = from.saturating_add(by);
            self.tell(Event::Prestige { player, from, to: from.saturating_add(by) });
        }
    }

    pub fn credit(&mut self, section: Section) {
        self.now.merit[section as usize] = self.now.merit[section as usize].saturating_add(1);
    }

    pub fn stir(&mut self, by: i8) {
        if let Some((from, to)) = slide(&mut self.now.fanaticism, by, MOST_FANATICISM) {
            self.tell(Event::Fanaticism { from, to });
        }
    }

    pub fn shift_air(&mut self, track: Track, by: i8) {
        if let Some((from, to)) = slide(&mut self.now.air[track as usize], by, TOP_OF_TRACK) {
            self.tell(Event::Air { track, from, to });
        }
    }

    pub fn shift_strategic(&mut self, by: i8) {
        if let Some((from, to)) = slide(&mut self.now.strategic_warfare, by, TOP_OF_TRACK) {
            self.tell(Event::Strategic { from, to });
        }
    }
}

/// Moves a marker along its track, and says from where to where if it moved.
fn slide(marker: &mut u8, by: i8, top: u8) -> Option<(u8, u8)> {
    let (from, to) = (*marker, marker.saturating_add_signed(by).min(top));
    *marker = to;
    (from != to).then_some((from, to))
}
