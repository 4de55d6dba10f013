//! Where the plain bot wants armies.

use crate::{
    AreaId, Pack, Position,
    ids::ids,
    pack::{Bloc, Deck, Trait},
    position::{Control, Place},
};

/// For each area, how much its first army is worth; behind the lines, minus its distance from them.
pub struct Pull(Vec<i32>);

impl Pull {
    pub fn new(pack: &Pack, now: &Position) -> Self {
        let mut worth: Vec<_> = pack.area_ids().map(|area| threat(pack, now, area)).collect();
        for (place, weight) in [(Place::Hand, 250), (Place::InPlay, 1000)] {
            for card in
                now.cards_at(place).filter(|&card| pack.directives[card].deck == Deck::Military)
            {
                let facts = &pack.directives[card];
                for area in facts.targets().filter(|&area| now.is_attackable(pack, card, area)) {
                    let is_objective = ids(&facts.objectives).any(|objective| objective == area);
                    let disputed =
                        Some(area).filter(|&area| now.areas[area].control.has_axis_disk());
                    let base = disputed.or(now
                        .approaches(pack, card, area)
                        .max_by_key(|&from| now.areas[from].steps()));
                    if let Some(base) = base {
                        worth[base] =
                            worth[base].max(if is_objective { weight } else { weight / 2 });
                    }
                }
            }
        }
        let mut ring: Vec<_> = pack.area_ids().filter(|&area| worth[area] > 0).collect();
        for distance in 1..=4 {
            for area in std::mem::take(&mut ring) {
                for next in pack
                    .neighbours(area)
                    .filter(|&next| pack.areas[next].front == pack.areas[area].front)
                {
                    if worth[next] == 0 && now.is_axis(next) {
                        worth[next] = -distance;
                        ring.push(next);
                    }
                }
            }
        }
        Self(worth.into_iter().map(|worth| if worth == 0 { -5 } else { worth }).collect())
    }

    /// The worth of an army that joins `others` in `area`.
    pub fn of(&self, area: AreaId, others: usize) -> i32 {
        if self.0[area] > 0 { 2 * self.0[area] / (3 * others as i32 + 2) } else { self.0[area] * 4 }
    }
}

fn threat(pack: &Pack, now: &Position, area: AreaId) -> i32 {
    let (facts, year) = (&pack.areas[area], i32::from(now.turn.year) - 1939);
    let is_beach =
        || ids(&facts.lines).any(|from| now.areas[from].control == Control::Allied(Bloc::Western));
    let danger = match now.areas[area].control {
        control if !control.has_axis_disk() || now.areas[area].is_isolated => 0,
        _ if now.ussr_at_war.is_some() && now.is_exposed(pack, area, Bloc::Soviet) => {
            200 + 50 * year
        }
        _ if now.is_exposed(pack, area, Bloc::Western) => 100 + 60 * year,
        _ if now.landings_in_box > 0 && is_beach() => 25 * year,
        _ => 0,
    };
    if facts.is(Trait::Home) { danger * 3 / 2 } else { danger }
}
