use std::{fmt, str::FromStr};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    Side,
    words::{count, list},
};

adjutant_engine::word! {
    /// What a unit is.
    #[derive(strum::EnumString)]
    #[strum(serialize_all = "lowercase", ascii_case_insensitive)]
    pub enum Kind {
        Fighter,
        Bomber,
        Flak,
        Aaa,
        Building,
        Hangar,
        Truck,
    }
}

impl Kind {
    pub fn is_aircraft(self) -> bool {
        matches!(self, Self::Fighter | Self::Bomber)
    }

    /// Whether it never moves, so that the enemy knows where it is (A10).
    pub fn is_structure(self) -> bool {
        matches!(self, Self::Building | Self::Hangar)
    }

    /// `2 fighters and 1 hangar`.
    pub fn tally(kinds: impl IntoIterator<Item = Self>) -> String {
        let mut kinds: Vec<_> = kinds.into_iter().collect();
        kinds.sort();
        list(kinds.chunk_by(Self::eq).map(|same| count(same.len(), same[0].noun())))
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Fighter => "fighter",
            Self::Bomber => "bomber",
            Self::Flak => "flak unit",
            Self::Aaa => "AAA gun",
            Self::Building => "resource building",
            Self::Hangar => "hangar",
            Self::Truck => "truck",
        }
    }
}

/// An identity that lasts the campaign (A1). It is also the unit's name in a mission file.
///
/// ```
/// use adjutant_air::{Kind, Side, Unit};
///
/// assert_eq!("axis-building-7".parse(), Ok(Unit::new(Side::Axis, Kind::Building, 7)));
/// ```
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(into = "String", try_from = "String")]
#[schemars(description = "A unit's lasting name, such as `axis-building-7`.")]
pub struct Unit {
    pub side: Side,
    pub kind: Kind,
    pub number: u32,
}

impl Unit {
    pub fn new(side: Side, kind: Kind, number: u32) -> Self {
        Self { side, kind, number }
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}-{}-{}", self.side, self.kind, self.number)
    }
}

impl FromStr for Unit {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let parse = || {
            let (side, rest) = name.trim().split_once('-')?;
            let (kind, number) = rest.split_once('-')?;
            Some(Self::new(side.parse().ok()?, kind.parse().ok()?, number.parse().ok()?))
        };
        parse().ok_or_else(|| format!("{name:?} is not a unit's name, such as \"axis-building-7\""))
    }
}

impl TryFrom<String> for Unit {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        name.parse()
    }
}

impl From<Unit> for String {
    fn from(unit: Unit) -> Self {
        unit.to_string()
    }
}
