//! The bounds within which a ruleset makes a playable campaign.

use std::{collections::BTreeMap, fmt::Display, ops::RangeInclusive};

use adjutant_engine::Faults;
use strum::VariantArray;

use super::{Effect, Ruleset, Start};
use crate::{Kind, Side, weather::Row, words::list};

/// Checks that each named field of a table lies in its range.
macro_rules! bounds {
    ($faults:expr, $table:expr, $($field:ident: $range:expr),+ $(,)?) => {{
        $($faults.bound("A1", stringify!($field), $table.$field, $range);)+
    }};
}

impl Ruleset {
    /// Adds every fault of the ruleset, with the path to its field.
    pub fn check(&self, faults: &mut Faults) {
        if !self.theatres.contains_key(&self.theatre) {
            let message = format!(
                "there is no [theatres.{}]; this file has {}",
                self.theatre,
                list(self.theatres.keys())
            );
            faults.within("theatre", |faults| faults.add("A1", message));
        }
        self.check_flying(faults);
        self.check_economy(faults);
        self.check_ground(faults);
        faults.within("weather", |faults| check_table(&self.weather, 10, faults));
        faults.within("wind", |faults| check_table(&self.wind, 50, faults));
        self.check_cards(faults);
        // The limits on starting forces are products of other limits, which must be sane first.
        if Faults::none(|faults| self.check_economy(faults)) {
            for (name, side) in [("start.allies", Side::Allies), ("start.axis", Side::Axis)] {
                faults.within(name, |faults| self.check_start(&self.start[side], faults));
            }
        }
    }

    fn check_start(&self, start: &Start, faults: &mut Faults) {
        let fighters = start.fighters.total() + start.damaged_fighters.total();
        faults.bound("A1", "fighters", fighters, 0..=self.most(Kind::Fighter));
        let bombers = start.bombers.saturating_add(start.damaged_bombers);
        faults.bound("A1", "bombers", bombers, 0..=self.most(Kind::Bomber));
        bounds!(faults, start,
            flak: 0..=self.most(Kind::Flak),
            aaa: 0..=self.most(Kind::Aaa),
            buildings: 0..=self.most(Kind::Building),
            hangars: 0..=self.most(Kind::Hangar),
            cards: 0..=self.cards.iter().map(|card| u32::from(card.copies)).sum(),
            points: 0..=1_000_000,
        );
    }

    fn check_flying(&self, faults: &mut Faults) {
        faults.within("campaign", |faults| {
            bounds!(
                faults, self.campaign,
                last_week: 1..=200,
                mission_minutes: 10..=480,
                airfields_apart_km: 0..=1000
            );
            let (year, month, day) = self.campaign.first_day;
            if !(1900..=2090).contains(&year) || jiff::civil::Date::new(year, month, day).is_err() {
                faults.within("first_day", |faults| {
                    faults.add("A1", "must be a date from 1900 to 2090: [year, month, day]");
                });
            }
        });
        faults.within("fighters", |faults| {
            bounds!(
                faults, self.fighters,
                min_pilots: 1..=32,
                max_pilots: self.fighters.min_pilots..=32,
                spares_percent: 0..=200,
                scarce_spares_percent: 0..=200
            );
        });
        faults.within("bombers", |faults| {
            let rules = &self.bombers;
            bounds!(faults, rules,
                max_in_mission: 0..=48,
                min_altitude_ft: 500..=40_000,
                max_altitude_ft: rules.min_altitude_ft..=40_000,
                min_indicated_kt: 80..=300,
                approach_minutes: 0..=240,
                ft_per_extra_minute: 100..=40_000,
                standoff_nm: 0..=200,
                final_minutes: 0..=240,
                run_in_nm: 1..=50,
            );
            let limits = &rules.speed_limits;
            if limits.first().is_none_or(|limit| limit.from_ft != 0)
                || !limits.is_sorted_by(|low, high| low.from_ft < high.from_ft)
            {
                faults.within("speed_limits", |faults| {
                    faults.add("A4", "must start at `from_ft = 0` and go upwards");
                });
            }
            faults.each(
                "speed_limits",
                limits,
                |faults, limit| bounds!(faults, limit, kt: rules.min_indicated_kt..=500),
            );
        });
        faults.within("flak", |faults| {
            bounds!(
                faults, self.flak,
                power: 0.0..=100.0,
                rounds_per_minute: 0..=60,
                error_m: 0..=5000,
                most_bursts_per_second: 1..=20
            );
            check_span("reach_m", self.flak.reach_m, 20_000, faults);
        });
        faults.within("losses", |faults| bounds!(faults, self.losses, recovery_miles: 0..=500));
        faults.within(
            "intel",
            |faults| bounds!(faults, self.intel, sight_nm: 0.0..=20.0, keep_weeks: 1..=20),
        );
    }

    fn check_economy(&self, faults: &mut Faults) {
        faults
            .within("repairs", |faults| bounds!(faults, self.repairs, percent_per_hangar: 0..=100));
        faults.within("economy", |faults| {
            bounds!(
                faults, self.economy,
                points_per_building: 0..=1000,
                building_weeks: 1..=20,
                rushed_weeks: 1..=self.economy.building_weeks,
                hangar_worth: 0..=10_000
            );
        });
        faults.within("prices", |faults| {
            const PRICE: RangeInclusive<u32> = 1..=10_000;
            bounds!(
                faults, self.prices,
                fighter: PRICE,
                bomber: PRICE,
                flak: PRICE,
                aaa: PRICE,
                guns_in_lot: 1..=12,
                building: PRICE,
                rushed_building: PRICE
            );
            faults.bound("A1", "hangar", self.prices.hangar.unwrap_or(1), PRICE);
            faults.bound("A1", "repair", self.prices.repair.unwrap_or(1), PRICE);
        });
        faults.within("limits", |faults| {
            bounds!(
                faults, self.limits,
                fighters: 1..=2000,
                bombers: 0..=2000,
                flak_in_area: 0..=30,
                aaa_groups_in_area: 0..=10,
                guns_in_group: 1..=12,
                resource_groups: 1..=20,
                sites_in_group: 1..=50
            );
        });
    }

    fn check_ground(&self, faults: &mut Faults) {
        faults.within("ground", |faults| {
            let rules = &self.ground;
            bounds!(faults, rules,
                airfield_nm: 1.0..=10.0,
                resources_nm: 0.5..=10.0,
                territory_nm: rules.airfield_nm + 2.0 * rules.resources_nm..=50.0,
                group_across_nm: 0.2..=2.0 * rules.resources_nm,
                inland_m: 0..=5000,
                runway_length_m: 0..=8000,
                runway_width_m: 0..=1000,
            );
        });
        faults.within("convoys", |faults| {
            bounds!(
                faults, self.convoys,
                minutes: 10..=self.campaign.mission_minutes,
                leeway_minutes: 1..=self.convoys.minutes / 2,
                speed_kmh: 10..=70,
                road_percent: 100..=300,
                arrival_m: 100..=2000
            );
        });
    }

    fn check_cards(&self, faults: &mut Faults) {
        faults.within(
            "deck",
            |faults| bounds!(faults, self.deck, value_per_week: 0..=20, draws_per_week: 0..=10),
        );
        faults.bound("A1", "cards", self.cards.len(), 0..=100);
        faults.each("cards", self.cards.iter().enumerate().take(100), |faults, (index, card)| {
            if card.name.trim().is_empty()
                || card.name.len() > 100
                || self.cards[..index].iter().any(|other| other.name == card.name)
            {
                faults.within("name", |faults| {
                    faults
                        .add("A11", "each card needs a name of its own, of at most 100 characters");
                });
            }
            bounds!(faults, card, value: 1..=20, copies: 0..=20);
            faults.within("effect", |faults| check_effect(&card.effect, faults));
        });
    }
}

fn check_effect(effect: &Effect, faults: &mut Faults) {
    match *effect {
        Effect::LuckyStrike { percent, at_least } => {
            faults.bound("A1", "percent", percent, 0..=1000);
            faults.bound("A1", "at_least", at_least, 0..=100);
        }
        Effect::ShellGame { percent } | Effect::RepairChance { percent } => {
            faults.bound("A1", "percent", percent, 0..=100);
        }
        Effect::Weather { ref skies, ref winds, .. } => {
            if skies.is_empty() || winds.is_empty() {
                faults.add("A11", "must allow at least one sky and one wind");
            }
        }
        Effect::Supplies { trucks, points_each, weeks_ahead } => {
            faults.bound("A1", "trucks", trucks, 1..=20);
            faults.bound("A1", "points_each", points_each, 0..=1000);
            faults.bound("A1", "weeks_ahead", weeks_ahead, 0..=10);
        }
        Effect::LateBombers { minutes } | Effect::EarlyBombers { minutes, .. } => {
            check_span("minutes", minutes, 120, faults);
        }
        Effect::RemoveFlak { units } => faults.bound("A1", "units", units, 1..=100),
        Effect::RemoveAaa { groups } => faults.bound("A1", "groups", groups, 1..=30),
        Effect::AirStart { within_nm } => faults.bound("A1", "within_nm", within_nm, 2..=200),
        Effect::Draw { cards } => faults.bound("A1", "cards", cards, 1..=20),
        Effect::Sabotage { points } => faults.bound("A1", "points", points, 1..=10_000),
        Effect::HangarQueens => {}
    }
}

fn check_table<K: VariantArray + Ord + Display>(
    rows: &BTreeMap<K, Row>,
    most: u32,
    faults: &mut Faults,
) {
    for key in K::VARIANTS {
        match rows.get(key) {
            None => faults.add("A8", format!("the row for {key} is missing")),
            Some(&Row { range: [low, high], .. }) if low > high || high > most => {
                faults.add(
                    "A8",
                    format!(
                        "the range for {key} must go upwards, to at most {most}; it is [{low}, \
                         {high}]"
                    ),
                );
            }
            Some(_) => {}
        }
    }
    let total: u32 = rows.values().map(|row| u32::from(row.percent)).sum();
    if total != 100 {
        faults.add("A8", format!("the chances must add up to 100; these make {total}"));
    }
}

fn check_span(name: &'static str, [low, high]: [u32; 2], most: u32, faults: &mut Faults) {
    faults.bound("A1", name, high, low..=most);
}
