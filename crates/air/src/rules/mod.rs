//! The ruleset: every number and card of the campaign. `ruleset.toml` explains each field.

mod amendment;
mod cards;
mod check;

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use cards::{Card, Effect};

use crate::{
    BySide, Kind, Side,
    map::NM,
    weather::{Row, Sky, Wind},
};

/// The built-in ruleset, commented for editing.
pub const BUILT_IN: &str = include_str!("../../ruleset.toml");

/// Declares tables of the ruleset, where a misspelt field is an error.
macro_rules! sections {
    ($($(#[$doc:meta])* struct $name:ident { $($(#[$field_doc:meta])* $field:ident: $type:ty,)* })*) => {$(
        $(#[$doc])*
        #[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
        #[serde(deny_unknown_fields)]
        pub struct $name { $($(#[$field_doc])* pub $field: $type,)* }
    )*};
}

sections! {
    /// A campaign keeps its own copy.
    struct Ruleset {
        theatre: String,
        start: BySide<Start>,
        campaign: CampaignRules,
        fighters: FighterRules,
        bombers: BomberRules,
        flak: FlakRules,
        losses: LossRules,
        repairs: RepairRules,
        economy: Economy,
        prices: Prices,
        limits: Limits,
        ground: GroundRules,
        weather: BTreeMap<Sky, Row>,
        wind: BTreeMap<Wind, Row>,
        intel: IntelRules,
        convoys: ConvoyRules,
        deck: DeckRules,
        cards: Vec<Card>,
        model: ModelRules,
        theatres: BTreeMap<String, TheatreRules>,
    }

    /// A1.
    struct Start {
        fighters: FighterCount,
        bombers: u32,
        damaged_fighters: FighterCount,
        damaged_bombers: u32,
        flak: u32,
        aaa: u32,
        buildings: u32,
        hangars: u32,
        cards: u32,
        points: u32,
    }

    struct CampaignRules {
        last_week: u32,
        mission_minutes: u32,
        airfields_apart_km: u32,
        /// Year, month and day of week 1.
        first_day: (i16, i8, i8),
        slot_passwords: bool,
    }

    /// A3.
    struct FighterRules {
        min_pilots: u32,
        max_pilots: u32,
        spares_percent: u32,
        scarce_spares_percent: u32,
        scarce_at: Option<u32>,
    }

    /// A4.
    struct BomberRules {
        max_in_mission: u32,
        min_altitude_ft: u32,
        max_altitude_ft: u32,
        min_indicated_kt: u32,
        speed_limits: Vec<SpeedLimit>,
        limits_are: Airspeed,
        approach_minutes: u32,
        approach_up_to_ft: u32,
        ft_per_extra_minute: u32,
        standoff_nm: u32,
        final_minutes: u32,
        run_in_nm: u32,
    }

    struct SpeedLimit {
        from_ft: u32,
        kt: u32,
    }

    /// A1.
    struct FlakRules {
        power: f64,
        rounds_per_minute: u32,
        reach_m: [u32; 2],
        error_m: u32,
        most_bursts_per_second: u32,
    }

    /// A5.
    struct LossRules {
        recovery_miles: u32,
        miles: Mile,
    }

    /// A6.
    struct RepairRules {
        percent_per_hangar: u32,
        retry: bool,
    }

    /// A7.
    struct Economy {
        points_per_building: u32,
        keep_points: bool,
        building_weeks: u32,
        rushed_weeks: u32,
        hangar_worth: u32,
    }

    struct Prices {
        fighter: u32,
        bomber: u32,
        flak: u32,
        aaa: u32,
        guns_in_lot: u32,
        building: u32,
        rushed_building: u32,
        hangar: Option<u32>,
        repair: Option<u32>,
    }

    struct Limits {
        fighters: u32,
        bombers: u32,
        flak_in_area: u32,
        aaa_groups_in_area: u32,
        guns_in_group: u32,
        resource_groups: u32,
        sites_in_group: u32,
    }

    struct GroundRules {
        airfield_nm: f64,
        resources_nm: f64,
        territory_nm: f64,
        group_across_nm: f64,
        inland_m: u32,
        runway_length_m: u32,
        runway_width_m: u32,
    }

    /// A10.
    struct IntelRules {
        sight_nm: f64,
        keep_weeks: u32,
    }

    struct ConvoyRules {
        minutes: u32,
        leeway_minutes: u32,
        speed_kmh: u32,
        road_percent: u32,
        arrival_m: u32,
    }

    /// A11.
    struct DeckRules {
        value_per_week: u32,
        draws_per_week: u32,
        reshuffle: bool,
    }

    /// The battle model's chances, in per cent.
    struct ModelRules {
        fighter_downed: u8,
        bomber_intercepted: u8,
        flak_hit: u8,
        aaa_hit: u8,
        damaged_per_downed: u8,
        bomb_hit: u8,
        strafing_hit: u8,
        convoy_found: u8,
    }

    struct TheatreRules {
        approach: Approach,
        allies: Equipment,
        axis: Equipment,
    }

    /// A side's airfield and unit types, by their names in DCS.
    struct Equipment {
        airfield: AirfieldName,
        fighters: Vec<String>,
        bomber: String,
        flak: String,
        aaa: String,
        truck: String,
        building: String,
        hangar: String,
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "a number of fighters, or a table of a number for each type")]
pub enum FighterCount {
    Shared(u16),
    ByType(BTreeMap<String, u16>),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "an airfield's name or id")]
pub enum AirfieldName {
    Id(u32),
    Name(String),
}

adjutant_engine::word! {
    #[strum(serialize_all = "lowercase")]
    pub enum Airspeed {
        True,
        Indicated,
    }
}

adjutant_engine::word! {
    #[strum(serialize_all = "lowercase")]
    pub enum Mile {
        Nautical,
        Statute,
    }
}

adjutant_engine::word! {
    /// How A4 measures the time to target.
    pub enum Approach {
        Straight,
        Route,
    }
}

impl Ruleset {
    pub fn card(&self, name: &str) -> Option<&Card> {
        self.cards.iter().find(|card| card.name == name)
    }

    /// The settings of the chosen theatre.
    ///
    /// # Panics
    /// If the ruleset did not pass [`check`](Self::check).
    pub fn theatre_rules(&self) -> &TheatreRules {
        &self.theatres[&self.theatre]
    }

    /// A3: how many spares a side parks when `flying` of its `ready` fighters fly, for a team of
    /// `slots`.
    pub fn spares(&self, side: Side, slots: u32, flying: u32, ready: u32) -> u32 {
        let rules = &self.fighters;
        let percent = if ready <= self.scarce_at(side) {
            rules.scarce_spares_percent
        } else {
            rules.spares_percent
        };
        (slots * percent / 100).min(ready.saturating_sub(flying))
    }

    /// A3: with this many ready fighters or fewer, a side parks fewer spares.
    pub fn scarce_at(&self, side: Side) -> u32 {
        self.fighters.scarce_at.unwrap_or(self.start[side].fighters.total() / 2)
    }

    /// A6: the chance of a repair, in per cent, without cards.
    pub fn repair_chance(&self, hangars: u32) -> u32 {
        (hangars * self.repairs.percent_per_hangar).min(100)
    }

    /// The most that a side may have of a kind that it can order by number.
    pub fn most(&self, kind: Kind) -> u32 {
        let (limits, areas) = (&self.limits, crate::map::Area::ALL.len() as u32);
        match kind {
            Kind::Fighter => limits.fighters,
            Kind::Bomber => limits.bombers,
            Kind::Flak => limits.flak_in_area * areas,
            Kind::Aaa => limits.guns_in_group * limits.aaa_groups_in_area * areas,
            Kind::Building => limits.resource_groups * limits.sites_in_group,
            Kind::Hangar | Kind::Truck => 50,
        }
    }

    /// What one unit is worth at build prices, in shares. A point has
    /// [`guns_in_lot`](Prices::guns_in_lot) shares, so that one gun is worth a whole number.
    pub fn shares(&self, kind: Kind) -> u32 {
        let prices = &self.prices;
        match kind {
            Kind::Fighter => prices.fighter * prices.guns_in_lot,
            Kind::Bomber => prices.bomber * prices.guns_in_lot,
            Kind::Flak => prices.flak * prices.guns_in_lot,
            Kind::Aaa => prices.aaa,
            Kind::Building => prices.building * prices.guns_in_lot,
            Kind::Hangar => self.economy.hangar_worth * prices.guns_in_lot,
            Kind::Truck => 0,
        }
    }

    /// `shares` as points, to a tenth.
    pub fn points(&self, shares: u64) -> f64 {
        (shares as f64 * 10.0 / f64::from(self.prices.guns_in_lot)).round() / 10.0
    }
}

impl TheatreRules {
    pub fn equipment(&self, side: Side) -> &Equipment {
        BySide { allies: &self.allies, axis: &self.axis }[side]
    }
}

impl FighterCount {
    pub fn total(&self) -> u32 {
        match self {
            Self::Shared(total) => (*total).into(),
            Self::ByType(counts) => counts.values().copied().map(u32::from).sum(),
        }
    }

    /// How many are of the type `id`, which is number `index` of a side's `types`.
    pub(crate) fn of(&self, id: &str, index: usize, types: usize) -> u32 {
        match self {
            Self::Shared(total) => ((usize::from(*total) + types - 1 - index) / types) as u32,
            Self::ByType(counts) => counts
                .iter()
                .filter(|(name, _)| name.trim().eq_ignore_ascii_case(id))
                .map(|(_, &count)| u32::from(count))
                .sum(),
        }
    }
}

impl BomberRules {
    /// A4: how many minutes from its target a formation at this altitude must start.
    pub fn minutes_out(&self, altitude_ft: u32) -> u32 {
        self.approach_minutes
            + altitude_ft.saturating_sub(self.approach_up_to_ft).div_ceil(self.ft_per_extra_minute)
    }

    /// A4: the lowest and highest true airspeed at this altitude, in knots.
    pub fn speed_range(&self, altitude_ft: u32) -> [u32; 2] {
        // The standard atmosphere's density against sea level, below the tropopause.
        let density = (1.0 - 6.875_586e-6 * f64::from(altitude_ft.min(60_000))).powf(4.255_88);
        let true_kt = |indicated: u32| f64::from(indicated) / density.sqrt();
        let limit = self
            .speed_limits
            .iter()
            .rfind(|limit| limit.from_ft <= altitude_ft)
            .map_or(0, |limit| limit.kt);
        let highest = match self.limits_are {
            Airspeed::True => limit,
            Airspeed::Indicated => true_kt(limit) as u32,
        };
        [true_kt(self.min_indicated_kt).ceil() as u32, highest]
    }
}

impl LossRules {
    /// In metres.
    pub fn mile(&self) -> f64 {
        match self.miles {
            Mile::Nautical => NM,
            Mile::Statute => 1609.344,
        }
    }
}

impl ConvoyRules {
    /// The straight-line metres that a convoy gains in a minute of winding road.
    pub fn metres_per_minute(&self) -> f64 {
        f64::from(self.speed_kmh) * 1000.0 / 60.0 * 100.0 / f64::from(self.road_percent)
    }
}
