use adjutant_engine::Faults;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    Kind, Phase, Seat, Setup, Side, Unit,
    camp::{Mark, Pilot},
    layout::Layout,
    mission::Resumption,
    orders::{self, Orders},
    plan::{Flight, MOST_PILOTS, Plan},
    response::Response,
    survey::Survey,
    tally::{Correction, LONGEST_NOTE, MOST_ITEMS, Tally},
    view::{Command, MissionView, View},
    words::{check_length, is_same_name, list},
};

const MOST_MARKS: usize = 50;
const LONGEST_LABEL: usize = 80;

/// What a seat can do. A mission is named by its `attacker`. The staff are the referee and the
/// organiser.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Action {
    /// A commander places the buildings before week 1.
    Layout(Layout),
    /// A commander hands in the week's plan and cards.
    Plan(Box<Plan>),
    /// A commander answers the enemy's cards, or confirms that there is nothing to answer.
    Respond(Response),
    /// A commander who played Hangar Queens chooses pairs: `[repaired, written off]`.
    Pair(Vec<[Unit; 2]>),
    /// A commander spends points.
    Build(Orders),
    /// A commander takes back what they handed in, while the enemy's is not in.
    Withdraw,
    /// A commander agrees to a tally, and drops any challenge to it.
    Accept {
        attacker: Side,
    },
    /// A commander asks the staff to look at one own unit's outcome.
    Challenge {
        attacker: Side,
        unit: Unit,
        note: String,
    },
    /// A commander, or the referee, names another pilot for a slot. An empty name opens it.
    Reseat {
        attacker: Side,
        unit: Unit,
        pilot: String,
    },
    /// A commander marks their map.
    Mark(Mark),
    Unmark(Mark),
    /// A commander gives up the war.
    Capitulate,
    /// A pilot, or their commander, adds a name to the side's list.
    SignUp(Pilot),
    SignOff {
        name: String,
    },
    /// The staff let a side fly with too few pilots this week.
    AllowShortTeam {
        side: Side,
    },
    /// The staff take a mission file, and both sides are told.
    Fetch {
        attacker: Side,
    },
    /// The staff hand in what happened in a mission.
    Report {
        attacker: Side,
        tally: Tally,
    },
    /// The staff let the battle model stand in for a mission.
    Model {
        attacker: Side,
    },
    /// The staff change some units' outcomes.
    Correct(Correction),
    /// The staff close a tally as it stands.
    Settle {
        attacker: Side,
    },
    /// The staff drop a tally, so that the mission is flown again.
    Refly {
        attacker: Side,
    },
    /// The referee has a mission flown on from where it was cut short.
    Resume {
        attacker: Side,
        from: Resumption,
    },
    /// The referee moves things to where the organiser's own mission file has them.
    Survey(Survey),
}

impl Action {
    pub(crate) fn check(&self, setup: &Setup, view: &View, faults: &mut Faults) {
        if view.phase == Phase::Over {
            return faults.add("A9", "the war is over");
        }
        if let Err(who) = self.check_seat(view.seat) {
            return faults.add("A2", format!("only {who} may do this"));
        }
        if let Some(phases) = self.phases().filter(|phases| !phases.contains(&view.phase)) {
            let phases = phases.iter().map(Phase::to_string).collect::<Vec<_>>().join(" or ");
            return faults.add(
                "A2",
                format!(
                    "this belongs in the {phases} phase; week {} is in the {} phase",
                    view.week, view.phase
                ),
            );
        }
        match (self, self.mission(), view.command(setup)) {
            (Self::Survey(survey), ..) => survey.check(setup, view, faults),
            (Self::SignUp(pilot), ..) => check_sign_up(pilot, setup, view, faults),
            (Self::SignOff { name }, ..) if !is_listed(name, view) => {
                faults.add("A3", "nobody of that name has signed up");
            }
            (_, Some(attacker), _) => match &view.missions[attacker] {
                Some(mission) => self.check_mission(mission, faults),
                None => faults
                    .add("A2", format!("there is no {} attack this week", attacker.adjective())),
            },
            (_, None, Some(command)) => self.check_command(&command, faults),
            (_, None, None) => {}
        }
    }

    /// Says who may take the action, if `seat` may not.
    fn check_seat(&self, seat: Seat) -> Result<(), &'static str> {
        let (is_allowed, who) = match self {
            Self::Resume { .. } | Self::Survey(_) => (seat == Seat::Referee, "the referee"),
            Self::AllowShortTeam { .. }
            | Self::Fetch { .. }
            | Self::Report { .. }
            | Self::Model { .. }
            | Self::Correct(_)
            | Self::Settle { .. }
            | Self::Refly { .. } => (seat.is_staff(), "the referee or the organiser"),
            Self::Reseat { unit, .. } => (
                seat == Seat::Commander(unit.side) || seat == Seat::Referee,
                "its commander or the referee",
            ),
            Self::Challenge { unit, .. } => {
                (seat == Seat::Commander(unit.side), "the unit's own commander")
            }
            Self::SignUp(_) | Self::SignOff { .. } => {
                (seat.side().is_some(), "a pilot or a commander")
            }
            _ => (matches!(seat, Seat::Commander(_)), "a commander"),
        };
        if is_allowed { Ok(()) } else { Err(who) }
    }

    fn check_command(&self, command: &Command, faults: &mut Faults) {
        let camp = command.camp;
        match self {
            Self::Layout(layout) => layout.check(command, faults),
            Self::Plan(plan) => plan.check(command, faults),
            Self::Respond(response) => response.check(command, faults),
            Self::Pair(pairs) => orders::check_pairs(pairs, command, faults),
            Self::Build(orders) => orders.check(command, faults),
            Self::Withdraw if camp.submitted.is_none() => {
                faults.add("A2", "you have handed in nothing that could be taken back");
            }
            Self::Mark(_) if camp.marks.len() >= MOST_MARKS => {
                faults.add("A10", format!("a map may have {MOST_MARKS} marks"));
            }
            Self::Mark(mark) => check_length("a label", &mark.label, LONGEST_LABEL, faults),
            Self::Unmark(mark) if !camp.marks.contains(mark) => {
                faults.add("A10", "your map has no such mark");
            }
            _ => {}
        }
    }

    fn check_mission(&self, mission: &MissionView, faults: &mut Faults) {
        let units = mission.units.as_deref();
        match (self, &mission.tally) {
            (Self::Report { tally, .. }, _) => tally.check(units, faults),
            (Self::Model { .. }, Some(_)) => faults.add("A2", "this mission already has a tally"),
            (Self::Correct(_) | Self::Refly { .. } | Self::Resume { .. }, None) => {
                faults.add("A5", "this mission has no tally yet");
            }
            (Self::Correct(correction), _) => correction.check(units, faults),
            (Self::Resume { from, .. }, _) => {
                faults.within("from.tally", |faults| from.tally.check(units, faults));
                if from.second > 24 * 3600
                    || from.underway.len().max(from.retired.len()) > MOST_ITEMS
                {
                    faults.add("A5", "no mission is that long or that large");
                }
            }
            (Self::Challenge { unit, note, .. }, _) => {
                if !units.is_some_and(|units| units.contains(unit)) {
                    faults.add("A5", format!("{unit} is not in this mission"));
                }
                check_length("a note", note, LONGEST_NOTE, faults);
            }
            (Self::Reseat { unit, pilot, .. }, _) => {
                if unit.kind != Kind::Fighter
                    || !mission.rosters[unit.side]
                        .is_some_and(|roster| roster.fighters.contains(&unit.number))
                {
                    faults.add("A3", format!("{unit} is not a slot of this mission"));
                }
                check_length("a name", pilot, Flight::LONGEST_NAME, faults);
            }
            _ => {}
        }
    }

    /// The phases in which the action may be taken, unless it may in any.
    fn phases(&self) -> Option<&'static [Phase]> {
        Some(match self {
            Self::Layout(_) => &[Phase::Layout],
            Self::Plan(_) | Self::AllowShortTeam { .. } => &[Phase::Planning],
            Self::Respond(_) => &[Phase::Responses],
            Self::Model { .. } | Self::Reseat { .. } => &[Phase::Missions],
            Self::Fetch { .. }
            | Self::Report { .. }
            | Self::Correct(_)
            | Self::Refly { .. }
            | Self::Resume { .. } => &[Phase::Missions, Phase::Results],
            Self::Accept { .. } | Self::Challenge { .. } | Self::Settle { .. } => &[Phase::Results],
            Self::Pair(_) | Self::Build(_) => &[Phase::Building],
            Self::Withdraw
            | Self::Mark(_)
            | Self::Unmark(_)
            | Self::Capitulate
            | Self::SignUp(_)
            | Self::SignOff { .. }
            | Self::Survey(_) => return None,
        })
    }

    fn mission(&self) -> Option<Side> {
        match *self {
            Self::Accept { attacker }
            | Self::Challenge { attacker, .. }
            | Self::Reseat { attacker, .. }
            | Self::Fetch { attacker }
            | Self::Report { attacker, .. }
            | Self::Model { attacker }
            | Self::Correct(Correction { attacker, .. })
            | Self::Settle { attacker }
            | Self::Refly { attacker }
            | Self::Resume { attacker, .. } => Some(attacker),
            _ => None,
        }
    }
}

fn own_pilots<'a>(view: &View<'a>) -> &'a [Pilot] {
    view.seat.side().and_then(|side| view.pilots(side)).unwrap_or_default()
}

fn is_listed(name: &str, view: &View) -> bool {
    own_pilots(view).iter().any(|pilot| is_same_name(&pilot.name, name))
}

fn check_sign_up(pilot: &Pilot, setup: &Setup, view: &View, faults: &mut Faults) {
    if pilot.name.trim().is_empty() {
        faults.add("A3", "a pilot needs a name");
    }
    check_length("a name", &pilot.name, Flight::LONGEST_NAME, faults);
    if own_pilots(view).len() >= MOST_PILOTS && !is_listed(&pilot.name, view) {
        faults.add("A3", format!("a side may have {MOST_PILOTS} pilots on its list"));
    }
    let Some(home) = view.seat.side().map(|side| setup.home(side)) else { return };
    if pilot.aircraft.len() > home.fighters.len()
        || pilot.aircraft.iter().any(|id| home.fighter(id).is_none())
    {
        faults.add(
            "A3",
            format!("your side flies {}", list(home.fighters.iter().map(|aircraft| &aircraft.id))),
        );
    }
}
