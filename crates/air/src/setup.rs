use adjutant_engine::{Faults, Refusal, Rng};
use serde::{Deserialize, Serialize};

use crate::{
    Side,
    map::{Home, NM, Point, Theatre},
    planner,
    rules::Ruleset,
};

/// What stays fixed and public through a campaign.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    pub rules: Ruleset,
    pub theatre: Theatre,
}

impl Setup {
    /// Joins a ruleset that passed its [check](Ruleset::check) to a theatre, if a campaign can be
    /// fought with both. Faults have paths within the theatre's table of the ruleset.
    pub fn new(rules: Ruleset, theatre: Theatre) -> Result<Self, Refusal> {
        let setup = Self { rules, theatre };
        Faults::collect(|faults| {
            faults.within("allies", |faults| setup.check_home(Side::Allies, faults));
            faults.within("axis", |faults| {
                setup.check_home(Side::Axis, faults);
                faults.within("airfield", |faults| setup.check_distance(faults));
            });
        })?;
        Ok(setup)
    }

    pub fn home(&self, side: Side) -> &Home {
        &self.theatre.homes[side]
    }

    /// A7: whether `point` is on the map and far enough from the coast.
    pub fn is_inland(&self, point: Point) -> bool {
        self.theatre.bounds.contains(point)
            && self.theatre.land.is_inland(point, self.rules.ground.inland_m)
    }

    /// The day on which a week's missions are flown.
    pub fn date(&self, week: u32) -> jiff::civil::Date {
        let (year, month, day) = self.rules.campaign.first_day;
        jiff::civil::date(year, month, day) + jiff::Span::new().weeks(week - 1)
    }

    fn check_distance(&self, faults: &mut Faults) {
        let apart = self.home(Side::Allies).at.distance(self.home(Side::Axis).at) / 1000.0;
        let territories = 2.0 * self.rules.ground.territory_nm * NM / 1000.0;
        let least = territories.max(self.rules.campaign.airfields_apart_km.into());
        if apart < least {
            faults.add(
                "A1",
                format!(
                    "the home airfields must be {least:.0} km apart; these are {:.0}",
                    apart.floor()
                ),
            );
        }
    }

    fn check_home(&self, side: Side, faults: &mut Faults) {
        let (home, rules, start) = (self.home(side), &self.rules.fighters, &self.rules.start[side]);
        for count in [&start.fighters, &start.damaged_fighters] {
            let of_type = |(index, aircraft): (usize, &crate::map::Aircraft)| {
                count.of(&aircraft.id, index, home.fighters.len())
            };
            if home.fighters.is_empty()
                || home.fighters.iter().enumerate().map(of_type).sum::<u32>() != count.total()
            {
                faults.within("fighters", |faults| {
                    faults.add(
                        "A1",
                        format!("must list at least one type, and each that [start.{side}] counts"),
                    );
                });
                return;
            }
        }
        faults.within("airfield", |faults| {
            let spares =
                rules.max_pilots * rules.spares_percent.max(rules.scarce_spares_percent) / 100;
            let (needed, found) = (rules.max_pilots + spares, home.stands.len() as u32);
            if found < needed {
                faults.add(
                    "A3",
                    format!(
                        "{} pilots and {spares} spares need {needed} stands; {} has {found} that \
                         fit these fighters",
                        rules.max_pilots, home.name
                    ),
                );
            } else if let Err(lack) = planner::scout(self, side, &mut Rng::with_seed(0)) {
                faults.add("A7", format!("{} {lack}", home.name));
            }
        });
    }
}
