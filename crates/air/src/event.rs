use std::{collections::BTreeSet, fmt};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    Ending, Kind, Phase, Side, Unit,
    camp::Strength,
    orders::Purchase,
    tally::{LogbookEntry, Source},
    weather::{Sky, Weather},
    words::{count, list},
};

/// Something that happened in a campaign.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Event {
    WeekBegan { week: u32, sky: Sky },
    Mustered { side: Side, week: u32, strength: Strength },
    Submitted { side: Side, phase: Phase },
    Withdrew { side: Side },
    Marked { side: Side },
    ShortTeamAllowed { side: Side },
    SignedUp { side: Side, pilot: String },
    SignedOff { side: Side, pilot: String },
    Reseated { side: Side, attacker: Side, pilot: String },
    Surveyed,
    LayoutsLocked,
    PlansLocked { sky: Sky },
    CardDrawn { side: Side, card: String },
    CardPlayed { side: Side, card: String },
    CardRevealed { side: Side, card: String },
    CardReturned { side: Side, card: String },
    CardAbolished { side: Side, card: String },
    MissionsReady { weather: Weather },
    MissionSkipped { attacker: Side },
    Grounded,
    Fetched { attacker: Side },
    TallyIn { attacker: Side, source: Source, unfinished: bool },
    Reopened { attacker: Side, resumed_at: Option<u32> },
    Forecast { week: u32, sky: Sky },
    BombersShifted { side: Side, late_minutes: u32, early_minutes: u32 },
    Accepted { side: Side, attacker: Side },
    Challenged { unit: Unit, note: String },
    Corrected { attacker: Side, note: String },
    Settled { attacker: Side },
    ResultsClosed { week: u32 },
    Lost { side: Side, cause: Cause, units: Vec<Unit> },
    Standing { side: Side, buildings: u32, hangars: u32, buildings_lost: u32, hangars_lost: u32 },
    Flew { side: Side, week: u32, sorties: Vec<LogbookEntry> },
    Damaged { side: Side, units: Vec<Unit> },
    Restored { side: Side, buildings: u32 },
    Repaired { side: Side, units: Vec<Unit>, still_damaged: u32 },
    Income { side: Side, buildings: u32, trucks: u32, points: u32 },
    Spent { side: Side, purchase: Purchase },
    Lapsed { side: Side, points: u32 },
    Completed { side: Side, kind: Kind, count: u32 },
    Ended(Ending),
}

adjutant_engine::word! {
    /// Why units were lost.
    pub enum Cause {
        #[strum(serialize = "to the enemy's cards")]
        Cards,
        #[strum(serialize = "in the missions")]
        Missions,
        #[strum(serialize = "to a lucky strike")]
        LuckyStrike,
        #[strum(serialize = "as write-offs")]
        WrittenOff,
    }
}

fn by_kind(units: &[Unit]) -> String {
    Kind::tally(units.iter().map(|unit| unit.kind))
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let the = |side: &Side| format!("The {}", side.title());
        let attack = |attacker: &Side| format!("{} attack", attacker.adjective());
        match self {
            Self::WeekBegan { week, sky } => write!(f, "Week {week} began. Forecast: {sky}."),
            Self::Mustered { side, strength: has, .. } => {
                let kinds = [
                    (has.fighters, Kind::Fighter),
                    (has.bombers, Kind::Bomber),
                    (has.flak, Kind::Flak),
                    (has.aaa, Kind::Aaa),
                    (has.buildings, Kind::Building),
                ];
                write!(
                    f,
                    "{} mustered {}.",
                    the(side),
                    list(kinds.map(|(number, kind)| count(number, kind.noun())))
                )
            }
            Self::Submitted { side, phase } => {
                write!(f, "{} finished the {phase} phase.", the(side))
            }
            Self::Withdrew { side } => {
                write!(f, "{} took back what they had handed in.", the(side))
            }
            Self::Marked { side } => write!(f, "{} changed their map marks.", the(side)),
            Self::ShortTeamAllowed { side } => {
                write!(f, "{} may fly with a short team this week.", the(side))
            }
            Self::SignedUp { side, pilot } => {
                write!(f, "{pilot} signed up for the {}.", side.title())
            }
            Self::SignedOff { side, pilot } => {
                write!(f, "{pilot} was taken off the {} list.", side.adjective())
            }
            Self::Reseated { side, attacker, pilot } => match pilot.as_str() {
                "" => write!(f, "{} opened a slot in the {}.", the(side), attack(attacker)),
                pilot => {
                    write!(f, "{} gave {pilot} a slot in the {}.", the(side), attack(attacker))
                }
            },
            Self::Surveyed => {
                write!(f, "Positions were taken from the organiser's own mission file.")
            }
            Self::LayoutsLocked => write!(f, "Both sides placed their buildings."),
            Self::PlansLocked { sky } => write!(f, "Plans were locked. Sky: {sky}."),
            Self::CardDrawn { side, card } => write!(f, "{} drew “{card}”.", the(side)),
            Self::CardPlayed { side, card } => write!(f, "{} played “{card}”.", the(side)),
            Self::CardRevealed { side, card } => {
                write!(f, "“{card}” came to light: the {} played it.", side.title())
            }
            Self::CardReturned { side, card } => {
                write!(f, "“{card}” went back to the {} hand.", side.adjective())
            }
            Self::CardAbolished { side, card } => write!(
                f,
                "“{card}” left the {} hand, as the new rules have no such card.",
                side.adjective()
            ),
            Self::MissionsReady { weather } => {
                write!(f, "The missions were made. Weather: {weather}.")
            }
            Self::MissionSkipped { attacker } => {
                write!(f, "{} had no aircraft to attack with.", the(attacker))
            }
            Self::Grounded => write!(f, "Storms grounded every aircraft."),
            Self::Fetched { attacker } => {
                write!(f, "The mission file of the {} was fetched.", attack(attacker))
            }
            Self::TallyIn { attacker, source: Source::Model, .. } => {
                write!(f, "The battle model stood in for the {}: nobody flew it.", attack(attacker))
            }
            Self::TallyIn { attacker, source: Source::Void, .. } => {
                write!(f, "The {} was declared void.", attack(attacker))
            }
            Self::TallyIn { attacker, unfinished: false, .. } => {
                write!(f, "The tally of the {} came in.", attack(attacker))
            }
            Self::TallyIn { attacker, .. } => {
                write!(f, "An unfinished tally of the {} came in.", attack(attacker))
            }
            Self::Reopened { attacker, resumed_at: None } => {
                write!(f, "The {} is to be flown again.", attack(attacker))
            }
            Self::Reopened { attacker, resumed_at: Some(second) } => {
                write!(f, "The {} is to be flown on from minute {}.", attack(attacker), second / 60)
            }
            Self::Forecast { week, sky } => write!(f, "Forecast for week {week}: {sky}."),
            Self::BombersShifted { side, late_minutes, early_minutes } => {
                let shifts = [(late_minutes, "late"), (early_minutes, "further along their route")];
                let shifts = shifts
                    .into_iter()
                    .filter(|&(&minutes, _)| minutes > 0)
                    .map(|(minutes, how)| format!("{minutes} minutes {how}"));
                write!(f, "The {} bombers started {}.", side.adjective(), list(shifts))
            }
            Self::Accepted { side, attacker } => {
                write!(f, "{} accepted the tally of the {}.", the(side), attack(attacker))
            }
            Self::Challenged { unit, note } => {
                write!(f, "The outcome of {unit} was challenged: “{note}”")
            }
            Self::Corrected { attacker, note } => {
                write!(f, "The tally of the {} was corrected: “{note}”", attack(attacker))
            }
            Self::Settled { attacker } => {
                write!(f, "The referee settled the tally of the {}.", attack(attacker))
            }
            Self::ResultsClosed { week } => write!(f, "The results of week {week} were closed."),
            Self::Lost { side, cause, units } => {
                write!(f, "{} lost {} {cause}.", the(side), by_kind(units))
            }
            Self::Standing { side, buildings, hangars, buildings_lost, hangars_lost } => {
                let lost = [(buildings_lost, "resource building"), (hangars_lost, "hangar")]
                    .into_iter()
                    .filter(|&(&number, _)| number > 0);
                let (lost, buildings, hangars) = (
                    list(lost.map(|(number, noun)| count(number, noun))),
                    count(buildings, "building"),
                    count(hangars, "hangar"),
                );
                write!(
                    f,
                    "{} have {buildings} and {hangars} standing, with {lost} newly in ruins.",
                    the(side)
                )
            }
            Self::Flew { side, sorties, .. } => write!(
                f,
                "{} flew for the {}.",
                list(sorties.iter().map(|sortie| &sortie.pilot).collect::<BTreeSet<_>>()),
                side.title()
            ),
            Self::Damaged { side, units } => {
                write!(f, "{} had {} damaged.", the(side), by_kind(units))
            }
            Self::Restored { side, buildings } => {
                write!(f, "{} had {} restored.", the(side), count(buildings, "resource building"))
            }
            Self::Repaired { side, units, still_damaged } => write!(
                f,
                "{} repaired {}; {still_damaged} stayed damaged.",
                the(side),
                by_kind(units)
            ),
            Self::Income { side, buildings, trucks: 0, points } => write!(
                f,
                "{} earned {} from {}.",
                the(side),
                count(points, "point"),
                count(buildings, "building")
            ),
            Self::Income { side, buildings, trucks, points } => {
                write!(
                    f,
                    "{} earned {} from {} and {}.",
                    the(side),
                    count(points, "point"),
                    count(buildings, "building"),
                    count(trucks, "truck")
                )
            }
            Self::Spent { side, purchase } => {
                write!(f, "{} spent {} on {purchase}.", the(side), count(purchase.points, "point"))
            }
            Self::Lapsed { side, points } => {
                write!(f, "{} let {} lapse.", the(side), count(points, "point"))
            }
            Self::Completed { side, kind, count: number } => {
                write!(f, "{} completed {}.", the(side), count(number, kind.noun()))
            }
            Self::Ended(ending) => write!(f, "{ending}"),
        }
    }
}
