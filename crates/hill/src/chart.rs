//! The sequence of play as one table, which the engine, the companion and the printed aid all read.
//! It holds only what the chart says, in our own words.

use crate::{
    Section::{self, Okw, Operations, Personnel, Production},
    Step,
    sequence::Phase,
};

/// The lead over the last player that ends the game.
pub const WINNING_LEAD: i16 = 20;
/// With fewer Axis disks in Germany, it collapses without a roll.
pub const FEWEST_DISKS: u8 = 3;
pub const PAY_IN_COMMAND: i16 = 2;
pub const PAY_ACTIVATED: i16 = 1;

/// One step's line of the table.
#[derive(Debug)]
pub struct Line {
    pub phase: Phase,
    pub segment: Option<&'static str>,
    /// The first decides, unless a rule names another.
    pub who: &'static [Section],
    pub reminders: &'static [(When, &'static str)],
}

/// When a reminder applies.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum When {
    Always,
    Summer,
    LastTurn,
    LastPhase,
    /// A marker is in the Landing box, and it is not winter.
    Landings,
    Competitive,
}

use When::{Always, Competitive, Landings, LastPhase, LastTurn, Summer};

const ECONOMY: (Phase, Option<&str>) = (Phase::Administrative, Some("Economy"));
const DIRECTIVES: (Phase, Option<&str>) = (Phase::Administrative, None);
const MANOEUVRE: (Phase, Option<&str>) = (Phase::Operations, None);
const COMBAT: (Phase, Option<&str>) = (Phase::Operations, Some("Operations orders the combats"));
const END: (Phase, Option<&str>) = (Phase::Operations, Some("End"));
const NEW_YEAR: (Phase, Option<&str>) = (Phase::NewYear, None);

const fn line(
    (phase, segment): (Phase, Option<&'static str>),
    who: &'static [Section],
    reminders: &'static [(When, &'static str)],
) -> Line {
    Line { phase, segment, who, reminders }
}

#[rustfmt::skip]
static TABLE: [Line; 20] = [
    line(ECONOMY, &[Production], &[
        (Always, "Germany's Air/Naval Control track takes effect."),
    ]),
    line(ECONOMY, &[Operations], &[
        (Always, "Take the Wehrmacht, Luftwaffe and Strategic replacements."),
    ]),
    line(ECONOMY, &[Operations], &[
        (Always, "Roll one yellow die for each Satellite that has armies in the Force Pool."),
        (Always, "Any cross brings one Satellite army, in a supplied Home Area of its own."),
    ]),
    line(ECONOMY, &[Production], &[
        (Always, "Move the markers as you like. Their total may not pass the Resources."),
        (LastTurn, "Consumer Goods are locked on the scenario's last turn."),
    ]),
    line(DIRECTIVES, &[Production], &[
        (Always, "Play any Production cards. A Project rolls 1d6 against its Advance Factor, less its -1 marker."),
        (Always, "Equal or higher: it advances, Production gains 1 Prestige, and the marker comes off."),
        (Always, "Lower: it may take the -1 marker."),
    ]),
    line(DIRECTIVES, &[Okw], &[
        (Always, "Play any Political cards. Diplomacy that succeeds turns a Neutral into a Satellite."),
    ]),
    line(DIRECTIVES, &[Okw], &[
        (Always, "Play any Military cards."),
        (Summer, "A summer without one costs 1 Fanaticism."),
    ]),
    line(MANOEUVRE, &[Production], &[
        (Always, "Roll for the war of submarines and bombers."),
    ]),
    line(MANOEUVRE, &[Operations], &[
        (Always, "First Operational, Front by Front; then Strategic; then Air."),
    ]),
    line(MANOEUVRE, &[Personnel], &[
        (Always, "An area has two Heads of Army Group with 5 German armies, one with 2 to 4, and otherwise none."),
        (Always, "Too few: add Vacancy markers. Too many: the General of lowest Seniority goes."),
        (Always, "Then Dismissals and Appointments. Personnel breaks ties, and cannot be overruled."),
    ]),
    line(COMBAT, &[Okw], &[
        (
            Always,
            "Each area on a card in play may take one Combat pawn, if it is Disputed, or Allied \
             and next to an Axis area. In Amphibious Combat, an Amphibious Line counts too.",
        ),
        (Always, "A card that gets no pawn is discarded, and costs 1 Fanaticism."),
    ]),
    line(COMBAT, &[Operations], &[
        (Always, "A No Western Offensive marker in the Operations box cancels this step."),
        (Landings, "Landings come first, if a marker is in the Landing box and it is not winter."),
        (Always, "Pawns go in every Disputed area with a Western disk, and every Axis area next to a Western one."),
        (Always, "Fight them all, then take off the No Western Offensive markers."),
    ]),
    line(COMBAT, &[Operations], &[
        (Always, "Only once the USSR is at war, and only on the Eastern Front."),
        (
            Always,
            "Pawns go in every Disputed area with a Soviet disk, and every Axis or Neutral area \
             next to a Soviet one. Such a Neutral becomes a Satellite.",
        ),
        (Always, "Fight them all, then take off the No Soviet Offensive markers."),
    ]),
    line(END, &[Okw], &[
        (Always, "A card whose objectives are all held takes effect, such as Occupy or France Surrenders."),
        (
            LastPhase,
            "In the turn's last phase any other card fails. Heads of Army Group in its areas, or \
             who fought, are Questioned. Discard it, unless it is recyclable and the year goes \
             on.",
        ),
    ]),
    line(END, &[Operations], &[
        (Always, "Check each Axis Port, then the supply of each area with an Axis disk. Bases need none."),
    ]),
    line(END, &[Okw], &[
        (Competitive, "Automatic Victory: a leader who is 20 Prestige or more above the last player wins."),
        (Always, "With 3 or more Axis disks in Germany, it collapses if 1d6 beats their number."),
    ]),
    line(NEW_YEAR, &[], &[
        (Competitive, "Pay Prestige: the Section cards, 2 for each General in Command, and 1 for each Activated one."),
        (Always, "Activated Generals become Available. Directives that were not discarded go back to their decks."),
        (Always, "Resolve the USA, USSR and Obligatory Unique events that remain, Strategic and Combat."),
        (Always, "Landing markers on the map, and in this year's box, go to the Landing box."),
    ]),
    line(NEW_YEAR, &[], &[
        (Always, "Share out the Sections anew."),
    ]),
    line(NEW_YEAR, &[], &[
        (Always, "Share out the General cards."),
    ]),
    line(NEW_YEAR, &[Okw, Production], &[
        (Always, "OKW picks up to 5 Military and 4 Political cards, and Production up to 4 Production cards."),
    ]),
];

impl Step {
    pub fn line(self) -> &'static Line {
        &TABLE[self as usize]
    }
}

/// The place in `prestige` of whoever has won an Automatic Victory. Tied leaders play on.
pub fn automatic_victor(prestige: &[i16]) -> Option<usize> {
    let (&last, &best) = prestige.iter().min().zip(prestige.iter().max())?;
    let mut leaders = (0..prestige.len()).filter(|&index| prestige[index] == best);
    leaders.next().filter(|_| leaders.next().is_none() && best.saturating_sub(last) >= WINNING_LEAD)
}

/// Whether Germany collapses with so many Axis disks. `roll` is called only if a die can decide.
pub fn collapses(disks: u8, roll: impl FnOnce() -> u8) -> bool {
    match disks {
        ..FEWEST_DISKS => true,
        6.. => false,
        _ => roll() > disks,
    }
}
