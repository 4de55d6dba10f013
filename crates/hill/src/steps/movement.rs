//! Step 9: Operational, Strategic and Air movement.

use strum::VariantArray;

use crate::{
    AreaId, Choice, Event, Question,
    pack::{Front, Track},
    play::Play,
    position::{Army, Kind, Post, TOP_OF_TRACK},
};

impl Play<'_, '_> {
    pub(super) fn movement(&mut self) {
        self.rest();
        self.ask(Question::Marches(Front::West));
    }

    pub(super) fn rest(&mut self) {
        self.now
            .areas
            .iter_mut()
            .flat_map(|ground| &mut ground.armies)
            .for_each(|army| army.spent = 0);
    }

    pub(super) fn list_marches(&self, front: Front, out: &mut Vec<Choice>) {
        let is_on_front = |&area: &AreaId| self.pack.areas[area].front == front;
        for from in self
            .pack
            .area_ids()
            .filter(|&area| !self.now.areas[area].armies.is_empty())
            .filter(is_on_front)
        {
            for army in self.now.areas[from].kinds(can_march) {
                let ways = self
                    .pack
                    .neighbours(from)
                    .filter(is_on_front)
                    .filter(|&to| self.now.areas[to].has_room(army));
                out.extend(ways.map(|to| Choice::March { from, to, army }));
            }
        }
        out.push(Choice::Next);
    }

    pub(super) fn march(&mut self, front: Front, choice: Choice) {
        match (choice, Front::VARIANTS.get(front as usize + 1)) {
            (Choice::March { from, to, army }, _) => self.shift_army(from, to, army, 1),
            (_, Some(&next)) => self.ask(Question::Marches(next)),
            (_, None) => {
                let commanders = self
                    .now
                    .generals
                    .iter()
                    .filter(|officer| matches!(officer.post(), Some(Post::Front(_))));
                let left = self.pack.rules.strategic_moves.saturating_add(commanders.count() as u8);
                self.ask(Question::Transfers { left, of: None });
            }
        }
    }

    pub(super) fn list_transfers(
        &self,
        left: u8,
        of: Option<(AreaId, Kind)>,
        out: &mut Vec<Choice>,
    ) {
        let (now, pack) = (&*self.now, self.pack);
        if let Some((from, kind)) = of {
            let mut reach = now.reach(pack, [from].into_iter());
            let ports = pack.area_ids().filter(|&area| now.is_open_port(pack, area));
            if ports.clone().any(|port| reach[port]) {
                reach = now.reach(pack, ports);
            }
            let ends = pack.area_ids().filter(|&to| {
                to != from && reach[to] && now.is_secure(to) && now.areas[to].has_room(kind)
            });
            out.extend(ends.map(Choice::Area));
            // With nowhere to go, the army stays and the move is lost.
            return out.extend(out.is_empty().then_some(Choice::Area(from)));
        }
        for from in pack.area_ids().filter(|&area| left > 0 && now.is_secure(area)) {
            out.extend(
                now.areas[from]
                    .kinds(|army| army.spent == 0)
                    .into_iter()
                    .map(|kind| Choice::Entrain(from, kind)),
            );
        }
        out.push(Choice::Next);
    }

    pub(super) fn transfer(&mut self, left: u8, of: Option<(AreaId, Kind)>, choice: Choice) {
        match (choice, of) {
            (Choice::Entrain(from, kind), _) => {
                self.ask(Question::Transfers { left, of: Some((from, kind)) });
            }
            (Choice::Area(to), Some((from, kind))) => {
                self.shift_army(from, to, kind, 2);
                self.ask(Question::Transfers { left: left - 1, of: None });
            }
            _ => self.ask(Question::AirMoves { left: self.pack.rules.air_moves }),
        }
    }

    /// Of several armies of a kind, a march takes the one that has moved, and a transfer a fresh one.
    fn shift_army(&mut self, from: AreaId, to: AreaId, kind: Kind, cost: u8) {
        let armies = &mut self.now.areas[from].armies;
        let able = (0..armies.len()).filter(|&index| {
            armies[index].kind == kind
                && if cost == 1 { can_march(&armies[index]) } else { armies[index].spent == 0 }
        });
        let army =
            armies.remove(able.max_by_key(|&index| armies[index].spent).expect("it was listed"));
        self.now.areas[to].armies.push(Army { kind, spent: army.spent + cost });
        self.tell(Event::Moved {
            kind,
            from: self.pack.areas[from].name,
            to: self.pack.areas[to].name,
        });
        self.move_heads(from, to);
    }

    pub(super) fn list_air_moves(&self, left: u8, out: &mut Vec<Choice>) {
        for &from in
            Track::VARIANTS.iter().filter(|&&from| left > 0 && self.now.air[from as usize] > 0)
        {
            let ways = Track::VARIANTS
                .iter()
                .filter(|&&to| to != from && self.now.air[to as usize] < TOP_OF_TRACK);
            out.extend(ways.map(|&to| Choice::Fly { from, to }));
        }
        out.push(Choice::Done);
    }

    pub(super) fn fly(&mut self, left: u8, choice: Choice) {
        let Choice::Fly { from, to } = choice else { return self.finish() };
        self.shift_air(from, -1);
        self.shift_air(to, 1);
        self.ask(Question::AirMoves { left: left - 1 });
    }
}

fn can_march(army: &Army) -> bool {
    army.spent < if army.kind == Kind::Panzer { 2 } else { 1 }
}
