//! What happens, each as a sentence.

use std::fmt;

use adjutant_engine::words::count;
use arrayvec::ArrayVec;

use crate::{
    Name, Player, Section, Step, Turn,
    pack::{Bloc, Face, Row, Track},
    position::{Cause, Control, Kind},
};

pub const MOST_DICE: usize = 12;

data! {
    #[derive(strum::Display)]
    #[serde(rename_all = "kebab-case")]
    #[schemars(rename = "HillEvent")]
    pub enum Event {
        #[strum(to_string = "The turn of {turn} began.")]
        Began { turn: Turn },
        #[strum(to_string = "{player} made a choice in {step}.")]
        Chose { player: Player, step: Step },
        #[strum(to_string = "{player} took back a choice.")]
        Undone { player: Player },
        #[strum(to_string = "{player} changed their standing orders.")]
        Ordered { player: Player },
        #[strum(to_string = "{player} was dealt the Objectives card “{card}”.")]
        Dealt { player: Player, card: Name },
        #[strum(to_string = "{player} made a sealed choice for {post}.")]
        Sealed { player: Player, post: Name },
        #[strum(to_string = "{player} overruled {victim} in {step}.")]
        Overruled { player: Player, victim: Player, step: Step },
        #[strum(to_string = "{player}'s Prestige went from {from} to {to}.")]
        Prestige { player: Player, from: i16, to: i16 },
        #[strum(to_string = "Fanaticism went from {from} to {to}.")]
        Fanaticism { from: u8, to: u8 },
        #[strum(to_string = "The {track} air track went from {from} to {to}.")]
        Air { track: Track, from: u8, to: u8 },
        #[strum(to_string = "The Strategic Warfare track went from {from} to {to}.")]
        Strategic { from: u8, to: u8 },
        #[strum(to_string = "Bombing cost Germany {resources} of its Resources.")]
        Bombed { resources: u8 },
        #[strum(to_string = "A {kind} army took the field in {area}.")]
        Army { kind: Kind, area: Name },
        #[strum(to_string = "The Satellites rolled {throw}.")]
        SatelliteRoll { throw: Throw },
        #[strum(to_string = "{row} was set to {to}.")]
        Allocated { row: Row, to: u8 },
        #[strum(to_string = "“{card}” was planned.")]
        Planned { card: Name },
        #[strum(to_string = "“{card}” was played.")]
        Played { card: Name },
        #[strum(to_string = "“{card}” needed {needed} and rolled {rolled}.")]
        Rolled { card: Name, needed: u8, rolled: u8 },
        #[strum(to_string = "“{card}” was achieved.")]
        Achieved { card: Name },
        #[strum(to_string = "“{card}” was discarded.")]
        Discarded { card: Name },
        #[strum(to_string = "Event: {card}.")]
        Happened { card: Name },
        #[strum(to_string = "At sea and in the air, the Axis rolled {axis} and the West {allied}.")]
        Campaigns { axis: Throw, allied: Throw },
        #[strum(to_string = "A {kind} army moved from {from} to {to}.")]
        Moved { kind: Kind, from: Name, to: Name },
        #[strum(to_string = "{player} put {general} forward for {post}.")]
        Offered { player: Player, general: Name, post: Name },
        #[strum(to_string = "{general} took command of {post}.")]
        Appointed { general: Name, post: Name },
        #[strum(to_string = "{general} left his post.")]
        Relieved { general: Name },
        #[strum(to_string = "{general} was Questioned.")]
        Questioned { general: Name },
        #[strum(to_string = "{general} kept his command.")]
        Kept { general: Name },
        #[strum(to_string = "{general} was dismissed.")]
        Dismissed { general: Name },
        #[strum(to_string = "An Axis Combat pawn went to {area}.")]
        Pawn { area: Name },
        #[strum(to_string = "The Western Allies landed in {area}.")]
        Landed { area: Name },
        #[strum(to_string = "{general} led the battle for {area}.")]
        Led { general: Name, area: Name },
        #[strum(to_string = "The Axis attacked {area} with {axis}, against {allied}.")]
        Attacked { area: Name, axis: Throw, allied: Throw },
        #[strum(to_string = "{bloc} forces attacked {area} with {allied}, against {axis}.")]
        Defended { bloc: Bloc, area: Name, axis: Throw, allied: Throw },
        #[strum(to_string = "The armies in {area} went from {from} steps to {to}.")]
        Losses { area: Name, from: u8, to: u8 },
        #[strum(to_string = "{area} became {control}.")]
        Control { area: Name, control: Control },
        #[strum(to_string = "{area} is Isolated.")]
        Isolated { area: Name },
        #[strum(to_string = "{country} became a Satellite.")]
        Satellite { country: Name },
        #[strum(to_string = "The Soviet war began.")]
        SovietWar,
        #[strum(to_string = "The officers' plot needed {needed} and rolled {rolled}.")]
        Plot { needed: u8, rolled: u8 },
        #[strum(to_string = "Germany held {areas} home areas, and rolled {rolled} against collapse.")]
        Endurance { areas: u8, rolled: u8 },
        #[strum(to_string = "{player} took {section}.")]
        Took { player: Player, section: Section },
        #[strum(to_string = "{player} gave up {general}.")]
        GaveUp { player: Player, general: Name },
        #[strum(to_string = "{general} joined {player}.")]
        Joined { player: Player, general: Name },
        #[strum(to_string = "{player}'s Objectives card was “{card}”.")]
        Revealed { player: Player, card: Name },
        #[strum(to_string = "The game ended: {cause}.")]
        Ended { cause: Cause },
    }

    /// One side's dice.
    pub struct Throw {
        pub modifiers: Modifiers,
        pub faces: ArrayVec<Face, 12>,
        pub hits: u8,
    }

    /// Dice that were added or taken away.
    #[derive(Copy, Default)]
    pub struct Modifiers {
        pub leader: i8,
        pub air: i8,
        pub ground: i8,
        pub winter: i8,
        pub supply: i8,
    }
}

impl Event {
    /// The name of the area in which it happened.
    pub fn area(&self) -> Option<Name> {
        match *self {
            Self::Army { area, .. }
            | Self::Moved { to: area, .. }
            | Self::Appointed { post: area, .. }
            | Self::Offered { post: area, .. }
            | Self::Pawn { area }
            | Self::Landed { area }
            | Self::Led { area, .. }
            | Self::Attacked { area, .. }
            | Self::Defended { area, .. }
            | Self::Losses { area, .. }
            | Self::Control { area, .. }
            | Self::Isolated { area } => Some(area),
            _ => None,
        }
    }
}

impl Modifiers {
    pub fn named(self) -> [(&'static str, i8); 5] {
        let Self { leader, air, ground, winter, supply } = self;
        [
            ("leader", leader),
            ("air", air),
            ("ground", ground),
            ("winter", winter),
            ("supply", supply),
        ]
    }

    pub fn total(self) -> isize {
        self.named().iter().map(|&(_, dice)| isize::from(dice)).sum()
    }
}

impl fmt::Display for Throw {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let dice = self.faces.len();
        write!(
            f,
            "{} on {dice} {}",
            count(self.hits, "hit"),
            if dice == 1 { "die" } else { "dice" }
        )?;
        self.modifiers.fmt(f)
    }
}

/// Nothing, or a space and a list in brackets.
impl fmt::Display for Modifiers {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let applied = self.named().into_iter().filter(|&(_, dice)| dice != 0);
        let applied: Vec<_> = applied.map(|(name, dice)| format!("{name} {dice:+}")).collect();
        if applied.is_empty() { Ok(()) } else { write!(f, " ({})", applied.join(", ")) }
    }
}
