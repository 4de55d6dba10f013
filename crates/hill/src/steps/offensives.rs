//! Steps 11 to 13: where battles are fought, in what order, and under whom.

use crate::{
    AreaId, Choice, Event, GeneralId, Player, Question, Season, Step,
    choice::Battle,
    ids::ids,
    pack::{Bloc, Trait},
    play::Play,
    position::{Control, Pawn, Post},
};

/// Nobody lands in Germany before this year.
const INVASION_YEAR: u16 = 1944;

impl Play<'_, '_> {
    pub(super) fn axis_offensive(&mut self) {
        self.rest();
        self.ask(Question::Pawns);
    }

    fn has_pawn(&self, area: AreaId) -> bool {
        self.now.pawns.iter().any(|pawn| pawn.area == area)
    }

    pub(super) fn list_pawns(&self, out: &mut Vec<Choice>) {
        for card in self.now.campaigns(self.pack) {
            for area in self.pack.directives[card].targets() {
                let is_enemy = self.now.areas[area].control.bloc().is_some();
                if is_enemy
                    && self.now.is_attackable(self.pack, card, area)
                    && !self.has_pawn(area)
                    && !out.contains(&Choice::Area(area))
                {
                    out.push(Choice::Area(area));
                }
            }
        }
        out.push(Choice::Done);
    }

    pub(super) fn place_pawn(&mut self, choice: Choice) {
        if let Choice::Area(area) = choice {
            self.now.pawns.push(Pawn { area, leader: None });
            return self.tell(Event::Pawn { area: self.pack.areas[area].name });
        }
        let idle = self
            .now
            .campaigns(self.pack)
            .filter(|&card| !self.pack.directives[card].targets().any(|area| self.has_pawn(area)));
        for card in idle.collect::<Vec<_>>() {
            self.discard(card);
            self.stir(-1);
        }
        self.call_for_offers(Question::AttackOffers);
    }

    fn call_for_offers(&mut self, question: Question) {
        let is_manned = |pawn: &&Pawn| {
            question == Question::AttackOffers || self.now.areas[pawn.area].germans() > 0
        };
        self.now.posts =
            self.now.pawns.iter().filter(is_manned).map(|pawn| Post::Area(pawn.area)).collect();
        self.ask(question);
    }

    pub(super) fn list_attacks(&self, out: &mut Vec<Choice>) {
        for &Pawn { area, .. } in
            self.now.pawns.iter().filter(|pawn| self.now.areas[pawn.area].control.bloc().is_some())
        {
            let cards = self
                .now
                .campaigns(self.pack)
                .filter(|&card| self.pack.directives[card].lists(area));
            for from in cards.flat_map(|card| self.now.approaches(self.pack, card, area)) {
                if self.now.areas[from].armies.iter().any(|army| army.spent == 0)
                    && !out.contains(&Choice::Attack { area, from })
                {
                    out.push(Choice::Attack { area, from });
                }
            }
            out.extend(
                (!self.now.areas[area].armies.is_empty())
                    .then_some(Choice::Attack { area, from: area }),
            );
        }
        // Pawns that no army can reach are picked up.
        out.extend(out.is_empty().then_some(Choice::Done));
    }

    pub(super) fn allied_offensive(&mut self, bloc: Bloc) {
        let is_skipped = match bloc {
            Bloc::Western => self.now.no_western_offensive,
            Bloc::Soviet => self.now.ussr_at_war.is_none() || self.now.no_soviet_line,
        };
        if is_skipped {
            return self.next_battle();
        }
        if bloc == Bloc::Western && self.now.turn.season != Season::Winter {
            self.landings();
        }
        let is_target = |&area: &AreaId| {
            let is_spared = bloc == Bloc::Soviet && self.now.areas[area].is_spared;
            self.now.is_exposed(self.pack, area, bloc) && !is_spared
        };
        for area in self.pack.area_ids().filter(is_target).collect::<Vec<_>>() {
            if self.now.areas[area].control == Control::Neutral {
                self.activate(self.pack.areas[area].country.id);
                self.set_control(area, Control::Axis);
            }
            self.now.pawns.push(Pawn { area, leader: None });
        }
        self.call_for_offers(Question::DefenceOffers);
    }

    /// Each marker turns a card. If that gives dice, it attacks a beach by lot and goes on the map.
    fn landings(&mut self) {
        let (pack, year, mut landed) = (self.pack, self.now.turn.year, Vec::new());
        for marker in 0..self.now.landings_in_box {
            let card = self.turn_combat_card(format_args!("landing {marker}"));
            let allied_dice = self.setup.allied_dice(card.landing, year);
            let is_beach = |&area: &AreaId| {
                self.now.is_axis(area)
                    && !landed.contains(&area)
                    && (year >= INVASION_YEAR || !pack.areas[area].is(Trait::Home))
                    && ids(&pack.areas[area].lines)
                        .any(|from| self.now.areas[from].control == Control::Allied(Bloc::Western))
            };
            let beaches: Vec<_> =
                pack.area_ids().filter(|_| allied_dice > 0).filter(is_beach).collect();
            let Some(area) = self.draw(format_args!("beach {marker}"), &beaches) else { continue };
            self.now.landings_in_box -= 1;
            self.now.landings_on_map = self.now.landings_on_map.saturating_add(1);
            landed.push(area);
            self.tell(Event::Landed { area: pack.areas[area].name });
            let battle = Battle { area, from: None, allied_dice, is_landing: true };
            self.fight(battle, self.now.leader_of(pack, area, None));
        }
    }

    /// Asks for the next battle, or ends the step and clears its markers.
    pub(super) fn next_battle(&mut self) {
        match self.now.step {
            _ if self.now.pawns.is_empty() => self.finish(),
            Step::AxisOffensive => return self.ask(Question::AttackOrder),
            _ => return self.ask(Question::DefenceOrder),
        }
        if self.now.step == Step::WesternOffensive {
            self.now.no_western_offensive = false;
        } else if self.now.step == Step::SovietOffensive {
            self.now.no_soviet_line = false;
            self.now.areas.iter_mut().for_each(|ground| ground.is_spared = false);
        }
    }

    pub(super) fn open_battle(&mut self, choice: Choice) {
        let (area, from) = match choice {
            Choice::Attack { area, from } => (area, Some(from)),
            Choice::Area(area) => (area, None),
            _ => {
                self.now.pawns.clear();
                return self.next_battle();
            }
        };
        let leader = self.now.leader_of(self.pack, area, from);
        self.now.pawns.retain(|pawn| pawn.area != area);
        let card = self.turn_combat_card(self.pack.areas[area].name);
        let battle = Battle::from_card(self.setup, self.now, card, area, from);
        let has_germans =
            self.now.fighters(self.pack, area, from).iter().any(|kind| kind.is_german());
        match leader {
            _ if from.is_none()
                && (battle.allied_dice == 0 || !self.now.areas[area].control.has_axis_disk()) => {}
            None if has_germans => return self.ask(Question::Leader(battle)),
            leader => self.fight(battle, leader.filter(|_| has_germans)),
        }
        self.next_battle();
    }

    /// The player's most junior Available general who is not promised to another battle.
    fn spare_general(&self, player: Player) -> Option<GeneralId> {
        let free = self
            .now
            .available(Some(player))
            .filter(|&id| self.now.pawns.iter().all(|pawn| pawn.leader != Some(id)));
        free.min_by_key(|&id| self.pack.generals[id].seniority)
    }

    pub(super) fn list_suppliers(&self, out: &mut Vec<Choice>) {
        let players = self
            .setup
            .players()
            .iter()
            .copied()
            .filter(|&player| self.spare_general(player).is_some());
        out.extend(players.map(Choice::Player).chain([Choice::Done]));
    }

    pub(super) fn supply_leader(&mut self, battle: Battle, choice: Choice) {
        let leader =
            if let Choice::Player(player) = choice { self.spare_general(player) } else { None };
        self.fight(battle, leader);
        self.next_battle();
    }
}
