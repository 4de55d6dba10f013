//! Steps 14 to 16: objectives, supply and victory.

use crate::{
    AreaId, CardId, Event, GeneralId, Season, chart,
    ids::ids,
    pack::{Mark, Trait},
    play::Play,
    position::{Cause, Ending, Post, Status},
};

const MARGINAL_WIN: usize = 16;

impl Play<'_, '_> {
    pub(super) fn objective_check(&mut self) {
        let is_last_phase = self.now.phase == self.now.turn.operations_phases();
        for id in self.now.campaigns(self.pack).collect::<Vec<_>>() {
            if ids(&self.pack.directives[id].objectives).all(|area| self.now.is_axis(area)) {
                self.achieve(id);
            } else if is_last_phase {
                self.fall_short(id);
            }
        }
        for officer in self.now.generals.iter_mut().filter(|_| is_last_phase) {
            if let Status::InCommand { attacked, .. } = &mut officer.status {
                *attacked = None;
            }
        }
    }

    fn fall_short(&mut self, id: CardId) {
        let card = &self.pack.directives[id];
        for general in GeneralId::all(&self.pack.generals) {
            if let Status::InCommand { post: Post::Area(at), attacked } =
                self.now.generals[general].status
                && card.targets().any(|area| area == at || Some(area) == attacked)
            {
                self.question(general);
            }
        }
        if !card.is(Mark::Recyclable) || self.now.turn.season == Season::Autumn {
            self.discard(id);
        }
    }

    pub(super) fn supply_check(&mut self) {
        let pack = self.pack;
        let is_source = |&area: &AreaId| {
            self.now.areas[area].control.has_axis_disk() && pack.areas[area].is(Trait::Base)
                || self.now.is_open_port(pack, area)
        };
        let supplied = self.now.reach(pack, pack.area_ids().filter(is_source));
        for area in pack.area_ids() {
            let ground = &mut self.now.areas[area];
            let is_cut_off = ground.control.has_axis_disk() && !supplied[area];
            match (std::mem::replace(&mut ground.is_isolated, is_cut_off), is_cut_off) {
                (true, true) => self.lose(area, 1),
                (false, true) => self.tell(Event::Isolated { area: pack.areas[area].name }),
                _ => {}
            }
        }
    }

    pub(super) fn victory_check(&mut self) {
        let held = self.pack.area_ids().filter(|&area| self.now.is_axis(area)).count();
        if held > self.now.record.peak.0 {
            self.now.record.peak = (held, self.now.turn.year);
        }
        if chart::automatic_victor(&self.now.prestige[..self.cliques.len()]).is_some() {
            self.end(Cause::AutomaticVictory);
        } else if self.collapses() {
            self.end(Cause::Collapse);
        } else if self.now.turn == self.setup.scenario().last
            && self.now.phase == self.now.turn.operations_phases()
        {
            self.end(Cause::LastTurn);
        }
    }

    fn collapses(&mut self) -> bool {
        let homes =
            self.pack.areas.iter().zip(&self.now.areas).filter(|(area, _)| area.is(Trait::Home));
        let areas = homes.filter(|(_, ground)| ground.control.has_axis_disk()).count() as u8;
        chart::collapses(areas, || {
            let rolled = self.d6("collapse");
            self.tell(Event::Endurance { areas, rolled });
            rolled
        })
    }

    fn end(&mut self, cause: Cause) {
        let (pack, players) = (self.pack, self.setup.players());
        for &player in players {
            let Some(card) = self.cliques[player as usize].objective else { continue };
            self.tell(Event::Revealed { player, card: pack.objectives[card].name });
            if cause != Cause::AutomaticVictory {
                self.pay(player, self.now.objective_prestige(pack, player, card, cause));
            }
        }
        let now = &*self.now;
        let land = pack.area_ids().filter(|&area| now.is_axis(area)).map(|area| {
            usize::from(pack.countries[pack.areas[area].country.id].scores)
                + usize::from(now.areas[area].is_fortified)
        });
        let points = (!self.setup.is_competitive()).then(|| {
            usize::from(now.fanaticism) + land.sum::<usize>() + now.finished_projects(pack)
        });
        let best = self.scores().max();
        let winners = players.iter().copied().filter(|&player| match points {
            Some(points) => cause != Cause::Collapse && points >= MARGINAL_WIN,
            None => Some(now.prestige[player as usize]) == best,
        });
        self.now.ending = Some(Ending { cause, winners: winners.collect(), points });
        self.tell(Event::Ended { cause });
    }
}
