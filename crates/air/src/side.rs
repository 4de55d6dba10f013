use std::{
    fmt,
    ops::{Index, IndexMut},
};

use adjutant_engine::{Audience, Role};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

adjutant_engine::word! {
    /// One of the two teams.
    #[derive(strum::EnumString)]
    #[strum(serialize_all = "lowercase", ascii_case_insensitive)]
    pub enum Side {
        Allies,
        Axis,
    }
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Allies, Self::Axis];

    pub fn enemy(self) -> Self {
        match self {
            Self::Allies => Self::Axis,
            Self::Axis => Self::Allies,
        }
    }

    /// `Allies` or `Axis`.
    pub fn title(self) -> &'static str {
        BySide { allies: "Allies", axis: "Axis" }[self]
    }

    /// `Allied` or `Axis`.
    pub fn adjective(self) -> &'static str {
        BySide { allies: "Allied", axis: "Axis" }[self]
    }

    /// The side's commander, and the referee.
    pub(crate) fn command(self) -> Audience {
        Audience::of(Seat::Commander(self))
    }

    /// The side's commander and pilots, and the referee.
    pub(crate) fn team(self) -> Audience {
        self.command() | Audience::of(Seat::Pilots(self))
    }
}

/// One `T` for each side.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "BySide_{T}")]
pub struct BySide<T> {
    pub allies: T,
    pub axis: T,
}

impl<T> BySide<T> {
    pub fn new(mut make: impl FnMut(Side) -> T) -> Self {
        Self { allies: make(Side::Allies), axis: make(Side::Axis) }
    }

    pub fn iter(&self) -> impl Iterator<Item = (Side, &T)> {
        [(Side::Allies, &self.allies), (Side::Axis, &self.axis)].into_iter()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (Side, &mut T)> {
        [(Side::Allies, &mut self.allies), (Side::Axis, &mut self.axis)].into_iter()
    }
}

impl<T> BySide<Option<T>> {
    /// Both values, if both are there.
    pub fn both(self) -> Option<BySide<T>> {
        Some(BySide { allies: self.allies?, axis: self.axis? })
    }
}

impl<T> Index<Side> for BySide<T> {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        match side {
            Side::Allies => &self.allies,
            Side::Axis => &self.axis,
        }
    }
}

impl<T> IndexMut<Side> for BySide<T> {
    fn index_mut(&mut self, side: Side) -> &mut T {
        match side {
            Side::Allies => &mut self.allies,
            Side::Axis => &mut self.axis,
        }
    }
}

/// A place at the campaign.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(into = "String")]
#[schemars(with = "String")]
pub enum Seat {
    /// Sees everything, and runs the week.
    Referee,
    /// Runs the week but sees no plan, so may also fly.
    Organiser,
    Commander(Side),
    /// All of a side's pilots share this seat.
    Pilots(Side),
    /// Sees only what both sides know.
    Public,
}

impl Seat {
    /// Whether the seat runs the week: fetches missions and hands in results.
    pub fn is_staff(self) -> bool {
        matches!(self, Self::Referee | Self::Organiser)
    }

    /// The side that the seat fights for.
    pub fn side(self) -> Option<Side> {
        match self {
            Self::Commander(side) | Self::Pilots(side) => Some(side),
            Self::Referee | Self::Organiser | Self::Public => None,
        }
    }

    pub(crate) fn staff() -> Audience {
        Audience::of(Self::Organiser)
    }
}

impl adjutant_engine::Seat for Seat {
    const ALL: &[Self] = &[
        Self::Referee,
        Self::Organiser,
        Self::Commander(Side::Allies),
        Self::Commander(Side::Axis),
        Self::Pilots(Side::Allies),
        Self::Pilots(Side::Axis),
        Self::Public,
    ];
    const REFEREE: Self = Self::Referee;

    fn role(self) -> Role {
        match self {
            Self::Referee | Self::Organiser => Role::Staff,
            Self::Commander(_) => Role::Player,
            Self::Pilots(_) | Self::Public => Role::Crowd,
        }
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Referee => f.write_str("referee"),
            Self::Organiser => f.write_str("organiser"),
            Self::Commander(side) => write!(f, "{side}"),
            Self::Pilots(side) => write!(f, "{side}-pilots"),
            Self::Public => f.write_str("public"),
        }
    }
}

impl From<Seat> for String {
    fn from(seat: Seat) -> Self {
        seat.to_string()
    }
}
