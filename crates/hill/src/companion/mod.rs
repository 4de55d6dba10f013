//! H10: a companion for people who play the real box. It follows the [chart](crate::chart) alone,
//! and knows nothing of our map, cards or numbers.

mod sheet;

use std::fmt;

use adjutant_engine::{
    Audience, Faults, Game, Refusal, Rng, Role, Skill, Table, words::is_same_name,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
pub use sheet::{Counter, Marker, Reckoning, Sheet};

use crate::{Season, Section, Step, Turn};

/// Stepping back goes this far; a rewind goes further.
const REMEMBERED: usize = 30;
const LONGEST_NAME: usize = 24;

/// The published scenarios, with their first and last turns.
pub const SCENARIOS: [(&str, Turn, Turn); 5] = {
    const fn turn(season: Season, year: u16) -> Turn {
        Turn { year, season }
    }
    let (outbreak, end) = (turn(Season::Autumn, 1939), turn(Season::Spring, 1945));
    [
        ("1939-45", outbreak, end),
        ("1939-41", outbreak, turn(Season::Spring, 1941)),
        ("1941-45", turn(Season::Summer, 1941), end),
        ("1942-45", turn(Season::Summer, 1942), end),
        ("1943-45", turn(Season::Summer, 1943), end),
    ]
};

/// Who is at the table, and what they play.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Party {
    pub names: Vec<String>,
    pub first: Turn,
    pub last: Turn,
    pub is_competitive: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Seat {
    /// The shared tablet.
    Table,
    Public,
}

data! {
    pub struct Companion {
        pub sheet: Sheet,
        /// Earlier sheets, oldest first.
        past: Vec<Sheet>,
        /// Stepping back does not lower it, so no die is ever rolled twice.
        rolls: u32,
    }

    /// A player is a place in the list of names, from 0. A `die` of null asks for a roll.
    #[serde(rename_all = "kebab-case")]
    #[schemars(rename = "CompanionAction")]
    pub enum Action {
        Next,
        Back,
        Adjust { counter: Counter, by: i8 },
        Mark { marker: Marker, is_on: bool },
        Hold { section: Section, player: usize },
        /// How many Operations Phases this turn has.
        Phases(u8),
        Project { factor: u8, has_marker: bool, die: Option<u8> },
        Collapse { disks: u8, die: Option<u8> },
        /// The New Year's Prestige, for each player.
        Reckon(Vec<Reckoning>),
    }

    /// A line of the table's diary.
    #[schemars(rename = "CompanionEvent")]
    pub struct Note(pub String);
}

#[derive(Debug, Serialize, JsonSchema)]
#[schemars(rename = "CompanionView")]
pub struct View<'a> {
    pub sheet: &'a Sheet,
    pub may_act: bool,
    pub can_go_back: bool,
}

impl Party {
    pub fn new(
        names: &[String],
        scenario: Option<&str>,
        is_cooperative: bool,
    ) -> Result<Self, Refusal> {
        let names: Vec<_> = names
            .iter()
            .map(|name| name.trim().to_owned())
            .filter(|name| !name.is_empty())
            .collect();
        let found = SCENARIOS
            .iter()
            .find(|(name, ..)| scenario.is_none_or(|asked| is_same_name(asked, name)));
        Faults::collect(|faults| {
            faults.bound("H10", "players", names.len(), 1..=4);
            if names
                .iter()
                .any(|name| name.chars().count() > LONGEST_NAME || name.contains(char::is_control))
            {
                faults.add("H10", format!("a name is one line of up to {LONGEST_NAME} characters"));
            }
            if found.is_none() {
                faults.add(
                    "H2",
                    format!(
                        "the scenarios are {}",
                        adjutant_engine::words::list(SCENARIOS.map(|(name, ..)| name))
                    ),
                );
            }
        })?;
        let &(_, first, last) = found.unwrap_or(&SCENARIOS[0]);
        Ok(Self { is_competitive: !is_cooperative && names.len() > 1, names, first, last })
    }
}

impl adjutant_engine::Seat for Seat {
    const ALL: &[Self] = &[Self::Table, Self::Public];
    const REFEREE: Self = Self::Table;

    fn role(self) -> Role {
        if self == Self::Table { Role::Staff } else { Role::Crowd }
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Game for Companion {
    const NAME: &str = "companion";
    const BEST_BOT: Option<Skill> = None;

    type Setup = Party;
    type Seat = Seat;
    type Action = Action;
    type Event = Note;
    type View<'a> = View<'a>;

    fn start(party: &Party, _: &mut Table<Self>) -> Self {
        Self { sheet: Sheet::new(party), past: Vec::new(), rolls: 0 }
    }

    fn waiting_for(&self) -> Vec<Seat> {
        self.sheet.ending.is_none().then_some(Seat::Table).into_iter().collect()
    }

    fn chapter(&self) -> impl fmt::Display + PartialEq + 'static {
        self.sheet.turn
    }

    fn view(&self, seat: Seat) -> View<'_> {
        View {
            sheet: &self.sheet,
            may_act: seat == Seat::Table,
            can_go_back: !self.past.is_empty(),
        }
    }

    fn check(party: &Party, view: &View, action: &Action, faults: &mut Faults) {
        let (sheet, players) = (view.sheet, 0..=party.names.len() - 1);
        let step = match *action {
            _ if !view.may_act => return faults.add("H10", "this seat only watches"),
            Action::Back if view.can_go_back => return,
            Action::Back => return faults.add("H10", "there is nothing to step back to"),
            _ if sheet.ending.is_some() => return faults.add("H2", "the game is over"),
            Action::Hold { player, .. }
            | Action::Adjust { counter: Counter::Prestige(player), .. } => {
                return faults.bound("H10", "player", player, players);
            }
            Action::Phases(phases) => {
                return faults.bound("H2", "phases", phases, sheet.phase..=Sheet::MOST_PHASES);
            }
            Action::Next | Action::Adjust { .. } | Action::Mark { .. } => return,
            Action::Project { factor, die, .. } => {
                faults.bound("H1", "factor", factor, 1..=7);
                faults.bound("H1", "die", die.unwrap_or(1), 1..=6);
                Step::ProductionDirective
            }
            Action::Collapse { die, .. } => {
                faults.bound("H1", "die", die.unwrap_or(1), 1..=6);
                Step::VictoryCheck
            }
            Action::Reckon(ref rows) => {
                faults.bound("H1", "players", rows.len(), party.names.len()..=party.names.len());
                Step::Adjustment
            }
        };
        if sheet.step != step || sheet.is_settled {
            faults.add("H1", format!("that is done once, in step {}, {step}", step.number()));
        }
    }

    fn perform(&mut self, party: &Party, _: Seat, action: Action, table: &mut Table<Self>) {
        let notes = if action == Action::Back {
            self.sheet = self.past.pop().expect("it was checked");
            vec![format!("Stepped back: {}, {}.", self.sheet.turn, self.sheet.step)]
        } else {
            self.past.push(self.sheet.clone());
            self.past.drain(..self.past.len().saturating_sub(REMEMBERED));
            self.sheet.take(party, action, || {
                self.rolls += 1;
                table.roll("the table's die", self.rolls, 6) as u8 + 1
            })
        };
        notes.into_iter().for_each(|note| table.tell(Audience::EVERYONE, Note(note)));
    }

    /// The real game is on the table, so all that a bot can do is turn the page.
    fn bot(_: &Party, view: &View, _: Skill, _: &mut Rng) -> Option<Action> {
        (view.may_act && view.sheet.ending.is_none()).then_some(Action::Next)
    }

    fn first_draft(_: &Party, _: &View) -> Option<Action> {
        None
    }
}
