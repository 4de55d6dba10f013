//! What follows from the map: Resources, supply, and who can reach whom.

use crate::{
    AreaId, CardId, CountryId, Pack, Player, Position,
    ids::ids,
    pack::{Bloc, Deck, Front, Goal, Mark, Trait},
    position::{Cause, Control, Kind, Place, Status},
};

impl Position {
    pub fn is_axis(&self, area: AreaId) -> bool {
        self.areas[area].control == Control::Axis
    }

    /// Whether it is Axis and in supply.
    pub fn is_secure(&self, area: AreaId) -> bool {
        self.is_axis(area) && !self.areas[area].is_isolated
    }

    pub fn resources(&self, pack: &Pack) -> u8 {
        let held = pack.area_ids().filter(|&area| self.is_secure(area));
        let industry: i32 = held.map(|area| i32::from(pack.areas[area].resources)).sum();
        (industry + i32::from(self.extra_resources) - i32::from(self.bombed)).clamp(0, 99) as u8
    }

    pub fn allocated(&self) -> u32 {
        self.table.iter().copied().map(u32::from).sum()
    }

    pub fn count(&self, test: impl Fn(Kind) -> bool) -> usize {
        self.areas.iter().flat_map(|ground| &ground.armies).filter(|army| test(army.kind)).count()
    }

    /// The Satellites that have armies in the Force Pool.
    pub fn pooled(&self, pack: &Pack) -> impl Iterator<Item = CountryId> {
        self.satellites.iter().copied().filter(|&country| {
            self.count(|kind| kind == Kind::Satellite(country))
                < pack.countries[country].armies.into()
        })
    }

    pub fn is_open_port(&self, pack: &Pack, area: AreaId) -> bool {
        let facts = &pack.areas[area];
        self.is_axis(area)
            && facts.is(Trait::Port)
            && self.air[facts.front as usize] >= pack.rules.port_opens_at
    }

    /// The areas with an Axis disk that a chain of Axis areas joins to one of `sources`.
    pub fn reach(&self, pack: &Pack, sources: impl Iterator<Item = AreaId>) -> Vec<bool> {
        let mut reached = vec![false; self.areas.len()];
        let mut open: Vec<_> = sources.collect();
        open.iter().for_each(|&area| reached[area] = true);
        while let Some(area) = open.pop() {
            for next in
                pack.neighbours(area).filter(|&next| self.areas[next].control.has_axis_disk())
            {
                if !std::mem::replace(&mut reached[next], true) && self.is_axis(next) {
                    open.push(next);
                }
            }
        }
        reached
    }

    /// Whether the chart puts a pawn of `bloc` in `area`, markers aside.
    pub fn is_exposed(&self, pack: &Pack, area: AreaId, bloc: Bloc) -> bool {
        let is_next_to =
            || pack.neighbours(area).any(|next| self.areas[next].control == Control::Allied(bloc));
        (bloc == Bloc::Western || pack.areas[area].front == Front::East)
            && match self.areas[area].control {
                Control::Disputed(with) => with == bloc,
                Control::Axis => is_next_to(),
                Control::Neutral => bloc == Bloc::Soviet && is_next_to(),
                Control::Allied(_) => false,
            }
    }

    /// The Military cards in play.
    pub fn campaigns(&self, pack: &Pack) -> impl Iterator<Item = CardId> {
        self.cards_at(Place::InPlay).filter(|&id| pack.directives[id].deck == Deck::Military)
    }

    /// The Axis areas from which `card` can attack `area`.
    pub fn approaches(
        &self,
        pack: &Pack,
        card: CardId,
        area: AreaId,
    ) -> impl Iterator<Item = AreaId> {
        let lines = ids(&pack.areas[area].lines)
            .filter(move |_| pack.directives[card].is(Mark::Amphibious));
        pack.neighbours(area).chain(lines).filter(|&from| self.is_axis(from))
    }

    /// Whether the chart lets `card` put a pawn in `area`.
    pub fn is_attackable(&self, pack: &Pack, card: CardId, area: AreaId) -> bool {
        match self.areas[area].control {
            Control::Disputed(_) => true,
            Control::Axis => false,
            _ => self.approaches(pack, card, area).next().is_some(),
        }
    }

    pub fn finished_projects(&self, pack: &Pack) -> usize {
        let cards = pack.directives.iter().zip(&self.cards);
        cards
            .filter(|(card, held)| {
                card.deck == Deck::Production
                    && held.progress > 0
                    && card.rolls.len() == usize::from(held.progress)
            })
            .count()
    }

    /// What a player's Objectives card would pay if the game ended now.
    pub fn objective_prestige(
        &self,
        pack: &Pack,
        player: Player,
        card: usize,
        cause: Cause,
    ) -> i16 {
        let card = &pack.objectives[card];
        let is_met = match card.goal {
            Goal::Holds(area) => self.areas[area.id].control.has_axis_disk(),
            Goal::Collapse => cause == Cause::Collapse,
            Goal::Survival => cause != Cause::Collapse,
            Goal::Projects(least) => self.finished_projects(pack) >= least.into(),
            Goal::Armies(least) => self.count(Kind::is_german) >= least.into(),
            Goal::FanaticismAtLeast(least) => self.fanaticism >= least,
            Goal::FanaticismAtMost(most) => self.fanaticism <= most,
        };
        let friends = pack.generals.iter().zip(&self.generals).filter(|(general, officer)| {
            general.group == card.group
                && officer.owner == Some(player)
                && officer.status != Status::Out
        });
        friends.count() as i16 + if is_met { card.prestige.into() } else { 0 }
    }
}
