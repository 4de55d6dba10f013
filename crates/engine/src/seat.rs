use std::{
    fmt::{Debug, Display},
    ops::BitOr,
};

use serde::{Deserialize, Serialize};

/// A place at a game. It displays as its name in links and on the command line.
pub trait Seat: Copy + Eq + Debug + Display + Send + Sync + 'static {
    /// Every seat. Stored audiences refer to this order, so new seats go last.
    const ALL: &'static [Self];
    /// The seat that sees everything.
    const REFEREE: Self;

    /// What the seat is for.
    fn role(self) -> Role;

    /// The seat's place in [`ALL`](Seat::ALL).
    fn index(self) -> usize {
        Self::ALL.iter().position(|&seat| seat == self).expect("ALL lists every seat")
    }

    /// The seat with this name, in any letter case.
    fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|seat| seat.to_string().eq_ignore_ascii_case(name.trim()))
    }
}

/// What a seat is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// Runs the game: may rewind it, and set its pace.
    Staff,
    /// Takes decisions, so may have a deadline or a stand-in.
    Player,
    /// Its link is shared by many.
    Crowd,
}

/// The seats that may know something.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Audience(u32);

impl Audience {
    /// Every seat, including any that a later version adds.
    pub const EVERYONE: Self = Self(u32::MAX);

    /// `seat` and the referee.
    pub fn of<S: Seat>(seat: S) -> Self {
        Self(1 << seat.index() | 1 << S::REFEREE.index())
    }

    /// Whether `seat` is in the audience.
    pub fn includes(self, seat: impl Seat) -> bool {
        self.0 & 1 << seat.index() != 0
    }
}

impl BitOr for Audience {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
