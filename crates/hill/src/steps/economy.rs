//! Steps 1 to 4, and 8: the economy and the war against it.

use std::iter::repeat_n;

use strum::VariantArray;

use crate::{
    AreaId, Choice, Event, Question, Section,
    event::Modifiers,
    pack::{Bloc, Face, Pile, Row, Track, Trait},
    play::Play,
    position::{Kind, TOP_OF_TRACK},
};

/// Each step that Germany's track is below this costs a Resource.
const SAFE_SKIES: u8 = 3;

impl Play<'_, '_> {
    pub(super) fn bombing(&mut self) {
        let cover = self.now.air[Track::Germany as usize];
        self.now.bombed = SAFE_SKIES.saturating_sub(cover);
        if self.now.bombed > 0 {
            self.tell(Event::Bombed { resources: self.now.bombed });
        }
        self.stir(-i8::from(cover == 0));
        for &track in Track::VARIANTS {
            let is_worn = self
                .pack
                .rules
                .air_wears_above
                .is_some_and(|kept| self.now.air[track as usize] > kept);
            self.shift_air(track, -i8::from(is_worn));
        }
    }

    pub(super) fn replacements(&mut self) {
        let is_weary = self.now.fanaticism <= self.pack.rules.low_fanaticism;
        let army = self
            .now
            .row(Row::Wehrmacht)
            .saturating_add(std::mem::take(&mut self.now.extra_replacements));
        self.shift_strategic(self.now.row(Row::StrategicWarfare).min(TOP_OF_TRACK) as i8);
        self.ask(Question::Replacements {
            army: army.saturating_sub(is_weary.into()),
            air: self.now.row(Row::Luftwaffe),
        });
    }

    pub(super) fn list_replacements(&self, army: u8, air: u8, out: &mut Vec<Choice>) {
        let (now, rules) = (&*self.now, &self.pack.rules);
        if army > 0 {
            let may_recruit = now.count(Kind::is_german) < rules.german_armies.into();
            let may_motorise = now.count(|kind| kind == Kind::Panzer) < rules.panzer_armies.into();
            for area in self.pack.area_ids().filter(|&area| !now.areas[area].is_isolated) {
                if may_recruit
                    && self.pack.areas[area].is(Trait::Home)
                    && now.areas[area].has_room(Kind::Reduced)
                {
                    out.push(Choice::Recruit(area));
                }
                let kinds = now.areas[area].kinds(|army| {
                    army.kind == Kind::Reduced || army.kind == Kind::Regular && may_motorise
                });
                out.extend(kinds.into_iter().map(|kind| Choice::Lift(area, kind)));
            }
        }
        let tracks = Track::VARIANTS
            .iter()
            .filter(|&&track| air > 0 && now.air[track as usize] < TOP_OF_TRACK);
        out.extend(tracks.copied().map(Choice::Reinforce).chain([Choice::Done]));
    }

    pub(super) fn replace(&mut self, army: u8, air: u8, choice: Choice) {
        match choice {
            Choice::Recruit(area) => self.field(area, Kind::Reduced),
            Choice::Lift(area, kind) => {
                let armies = &mut self.now.areas[area].armies;
                armies.remove(
                    armies.iter().position(|army| army.kind == kind).expect("it was listed"),
                );
                self.field(area, if kind == Kind::Reduced { Kind::Regular } else { Kind::Panzer });
            }
            Choice::Reinforce(track) => {
                self.shift_air(track, 1);
                return self.ask(Question::Replacements { army, air: air - 1 });
            }
            _ => return self.finish(),
        }
        self.ask(Question::Replacements { army: army - 1, air });
    }

    fn field(&mut self, area: AreaId, kind: Kind) {
        self.now.areas[area].add(kind);
        self.tell(Event::Army { kind, area: self.pack.areas[area].name });
    }

    pub(super) fn satellite_replacements(&mut self) {
        let dice = self.now.pooled(self.pack).count();
        if dice > 0 {
            let throw = self.throw(
                "satellites",
                repeat_n(self.pack.dice.yellow, dice),
                Modifiers::default(),
                &[Face::Cross],
            );
            if throw.hits > 0 && self.deployments().next().is_some() {
                self.ask(Question::SatelliteArmy);
            }
            self.tell(Event::SatelliteRoll { throw });
        }
    }

    pub(super) fn deployments(&self) -> impl Iterator<Item = Choice> {
        self.now.pooled(self.pack).flat_map(move |country| {
            let is_fit = move |&area: &AreaId| {
                !self.now.areas[area].is_isolated
                    && self.now.areas[area].has_room(Kind::Satellite(country))
            };
            self.pack
                .areas_of(country)
                .filter(is_fit)
                .map(move |area| Choice::Deploy(country, area))
        })
    }

    pub(super) fn deploy(&mut self, choice: Choice) {
        if let Choice::Deploy(country, area) = choice {
            self.field(area, Kind::Satellite(country));
        }
        self.finish();
    }

    /// A marker goes one way in a step, so that the step must end.
    pub(super) fn list_allocations(&self, before: [u8; 7], out: &mut Vec<Choice>) {
        let (allocated, resources) = (self.now.allocated(), self.now.resources(self.pack).into());
        let is_last_turn = self.now.turn == self.setup.scenario().last;
        for &row in
            Row::VARIANTS.iter().filter(|&&row| !(is_last_turn && row == Row::ConsumerGoods))
        {
            let (level, was) = (self.now.row(row), before[row as usize]);
            out.extend((allocated < resources && level >= was).then_some(Choice::Raise(row)));
            out.extend((level > 0 && level <= was).then_some(Choice::Lower(row)));
        }
        if allocated <= resources || out.is_empty() {
            out.push(Choice::Done);
        }
    }

    pub(super) fn allocate(&mut self, before: [u8; 7], choice: Choice) {
        let (row, to) = match choice {
            Choice::Raise(row) => (row, self.now.row(row) + 1),
            Choice::Lower(row) => (row, self.now.row(row) - 1),
            _ => {
                let cut = before[Row::ConsumerGoods as usize]
                    .saturating_sub(self.now.row(Row::ConsumerGoods));
                self.stir(0_i8.saturating_sub_unsigned(cut));
                return self.finish();
            }
        };
        self.now.table[row as usize] = to;
        self.tell(Event::Allocated { row, to });
    }

    pub(super) fn strategic_warfare(&mut self) {
        let (dice, level) = (&self.pack.dice, usize::from(self.now.strategic_warfare));
        let pool =
            repeat_n(dice.grey, self.now.technology.into()).chain(std::iter::repeat(dice.white));
        let axis = self.throw("submarines", pool.take(level), Modifiers::default(), &[Face::Cross]);
        let dice = self.turn_combat_card("bombers").strategic.of(self.now.turn.year);
        let allied = self.allied_throw("bombers", Bloc::Western, dice, Modifiers::default());
        let events =
            axis.faces.iter().chain(&allied.faces).filter(|&&face| face == Face::Card).count();
        let (ours, theirs) = (axis.hits, allied.hits);
        self.tell(Event::Campaigns { axis, allied });
        if ours > theirs {
            self.shift_air(Track::West, 1);
            self.pay(self.now.holder(Section::Production), 1);
        } else if theirs > ours {
            self.ask(Question::AirLosses { left: theirs - ours });
        }
        (0..events.min(2)).fold(None, |last, number| {
            self.draw_event(Pile::Strategic, format_args!("event {number}"), last)
        });
    }

    pub(super) fn list_air_losses(&self, out: &mut Vec<Choice>) {
        out.extend((self.now.strategic_warfare > 0).then_some(Choice::LoseStrategic));
        out.extend((self.now.air[Track::Germany as usize] > 0).then_some(Choice::LoseGermany));
        if out.is_empty() {
            out.push(Choice::Done);
        }
    }

    pub(super) fn take_air_loss(&mut self, left: u8, choice: Choice) {
        match choice {
            Choice::LoseStrategic => self.shift_strategic(-1),
            Choice::LoseGermany => self.shift_air(Track::Germany, -1),
            _ => return self.finish(),
        }
        self.now.question = (left > 1).then_some(Question::AirLosses { left: left - 1 });
    }
}
