//! What may change while a campaign runs.

use adjutant_engine::{Faults, words::is_same_name};

use super::{Limits, Ruleset};

impl Ruleset {
    /// The parts that what already stands on the map depends on.
    pub const FIXED: [&str; 4] = ["theatre", "theatres", "start", "ground"];

    /// `new`, with each card that these rules have spelt as it is here. A card goes by its name, so
    /// an editor's stray space would take it out of everyone's hand.
    pub fn respell(&self, new: &Self) -> Self {
        let (mut new, names) = (new.clone(), || self.cards.iter().map(|card| &card.name));
        for card in &mut new.cards {
            let exact = names().find(|&name| *name == card.name);
            if let Some(name) =
                exact.or_else(|| names().find(|name| is_same_name(name, &card.name)))
            {
                card.name.clone_from(name);
            }
        }
        new
    }

    /// Adds what keeps `new` from following these rules at the start of `week`. It does not look
    /// at the campaign, so a refusal betrays nothing of either side.
    pub fn check_amendment(&self, new: &Self, week: u32, faults: &mut Faults) {
        let is_kept = [
            self.theatre == new.theatre,
            self.theatres == new.theatres,
            self.start == new.start,
            self.ground == new.ground,
        ];
        for (part, _) in Self::FIXED.into_iter().zip(is_kept).filter(|&(_, is_kept)| !is_kept) {
            faults.within(part, |faults| faults.add("A1", "this cannot change during a campaign"));
        }
        faults.within("limits", |faults| {
            for ((name, old), (_, new)) in self.limits.named().into_iter().zip(new.limits.named()) {
                if new < old {
                    faults.within(name, |faults| {
                        faults.add(
                            "A7",
                            format!(
                                "a limit cannot fall, as a side may have reached it; it is {old}"
                            ),
                        );
                    });
                }
            }
        });
        if week > self.campaign.last_week.min(new.campaign.last_week) {
            faults.add("A9", format!("the war would be over before week {week}"));
        }
    }
}

impl Limits {
    fn named(&self) -> [(&'static str, u32); 7] {
        [
            ("fighters", self.fighters),
            ("bombers", self.bombers),
            ("flak_in_area", self.flak_in_area),
            ("aaa_groups_in_area", self.aaa_groups_in_area),
            ("guns_in_group", self.guns_in_group),
            ("resource_groups", self.resource_groups),
            ("sites_in_group", self.sites_in_group),
        ]
    }
}
