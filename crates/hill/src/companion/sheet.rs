//! What the companion keeps for the table, and what each action does to it.

use adjutant_engine::words::list;

use super::{Action, Party};
use crate::{
    Season, Section, Step, Turn,
    chart::{self, PAY_ACTIVATED, PAY_IN_COMMAND, When},
};

data! {
    pub struct Sheet {
        pub turn: Turn,
        pub step: Step,
        /// Which Operations Phase this is, from 1, and how many the turn has.
        pub phase: u8,
        pub phases: u8,
        /// Whether this step's roll against collapse, or its Prestige, has been dealt with.
        pub is_settled: bool,
        /// The player who holds each Section.
        pub sections: [usize; 4],
        pub prestige: Vec<i16>,
        pub fanaticism: i16,
        pub resources: i16,
        /// The markers in the Landing box.
        pub landings: i16,
        pub markers: Vec<Marker>,
        /// How the game ended, as a sentence.
        pub ending: Option<String>,
    }

    #[derive(Copy)]
    #[serde(rename_all = "kebab-case")]
    pub enum Counter { Prestige(usize), Fanaticism, Resources, Landings }

    /// What one player is paid for at the New Year.
    #[derive(Copy, Default)]
    pub struct Reckoning {
        /// Prestige from their Section cards.
        pub sections: i8,
        pub in_command: u8,
        pub activated: u8,
    }
}

words! {
    pub enum Marker {
        NoWesternOffensive,
        NoSovietOffensive,
        #[strum(to_string = "USSR at war")]
        UssrAtWar,
        #[strum(to_string = "USA at war")]
        UsaAtWar,
    }
}

impl Sheet {
    pub const MOST_PHASES: u8 = 4;

    pub(super) fn new(party: &Party) -> Self {
        Self {
            turn: party.first,
            step: Step::SectionCards,
            phase: 1,
            phases: party.first.operations_phases(),
            is_settled: false,
            sections: [0, 1, 2, 3].map(|section| section % party.names.len()),
            prestige: vec![0; party.names.len()],
            fanaticism: 0,
            resources: 0,
            landings: 0,
            // Both were at war by 1942.
            markers: if party.first.year > 1941 {
                vec![Marker::UssrAtWar, Marker::UsaAtWar]
            } else {
                Vec::new()
            },
            ending: None,
        }
    }

    pub fn has(&self, marker: Marker) -> bool {
        self.markers.contains(&marker)
    }

    /// The chart's reminders for this step, less those that do not apply now.
    pub fn reminders(&self, party: &Party) -> impl Iterator<Item = &'static str> {
        let applies = move |when| match when {
            When::Always => true,
            When::Summer => self.turn.season == Season::Summer,
            When::LastTurn => self.turn == party.last,
            When::LastPhase => self.phase == self.phases,
            When::Landings => self.landings > 0 && self.turn.season != Season::Winter,
            When::Competitive => party.is_competitive,
        };
        self.step
            .line()
            .reminders
            .iter()
            .filter(move |&&(when, _)| applies(when))
            .map(|&(_, text)| text)
    }

    /// Carries out a checked action, and says what happened.
    pub(super) fn take(
        &mut self,
        party: &Party,
        action: Action,
        mut roll: impl FnMut() -> u8,
    ) -> Vec<String> {
        match action {
            Action::Next | Action::Back => self.advance(party),
            Action::Adjust { counter, by } => vec![self.adjust(party, counter, by.into())],
            Action::Mark { marker, is_on } => {
                self.markers.retain(|&other| other != marker);
                self.markers.extend(is_on.then_some(marker));
                vec![format!("{marker}: {}.", if is_on { "on" } else { "off" })]
            }
            Action::Hold { section, player } => {
                self.sections[section as usize] = player;
                vec![format!("{} took {section}.", party.names[player])]
            }
            Action::Phases(phases) => {
                self.phases = phases;
                vec![format!(
                    "This turn has {}.",
                    adjutant_engine::words::count(phases, "Operations Phase")
                )]
            }
            Action::Project { factor, has_marker, die } => {
                self.try_project(party, factor - u8::from(has_marker), die.unwrap_or_else(roll))
            }
            Action::Collapse { disks, die } => {
                let mut rolled = String::new();
                let collapses = chart::collapses(disks, || {
                    let die = die.unwrap_or_else(&mut roll);
                    rolled = format!(", on a roll of {die}");
                    die
                });
                let verdict = format!(
                    "Germany {} with {}{rolled}.",
                    if collapses { "collapsed" } else { "held" },
                    adjutant_engine::words::count(disks, "disk")
                );
                self.is_settled = true;
                if collapses { vec![self.end(party, &verdict)] } else { vec![verdict] }
            }
            Action::Reckon(rows) => {
                self.is_settled = true;
                let pay = |row: Reckoning| {
                    i16::from(row.sections)
                        + PAY_IN_COMMAND * i16::from(row.in_command)
                        + PAY_ACTIVATED * i16::from(row.activated)
                };
                rows.into_iter()
                    .enumerate()
                    .map(|(player, row)| self.adjust(party, Counter::Prestige(player), pay(row)))
                    .collect()
            }
        }
    }

    fn advance(&mut self, party: &Party) -> Vec<String> {
        if self.step == Step::VictoryCheck && self.turn == party.last && self.phase == self.phases {
            return vec![self.end(party, "The last turn is over.")];
        }
        let mut notes = Vec::new();
        loop {
            let spent = match self.step {
                Step::WesternOffensive => Some(Marker::NoWesternOffensive),
                Step::SovietOffensive => Some(Marker::NoSovietOffensive),
                _ => None,
            };
            self.markers.retain(|&marker| Some(marker) != spent);
            let before = self.turn;
            (self.step, self.turn, self.phase) = self.step.next(self.turn, self.phase, self.phases);
            if self.turn != before {
                self.phases = self.turn.operations_phases();
            }
            notes.push(match self.step {
                Step::WesternOffensive if self.has(Marker::NoWesternOffensive) => {
                    "The Western Offensive was skipped, and its marker taken off.".to_owned()
                }
                Step::SovietOffensive if !self.has(Marker::UssrAtWar) => {
                    "The Soviet Offensive was skipped: the USSR is not at war.".to_owned()
                }
                _ => break,
            });
        }
        self.is_settled = false;
        notes.push(format!("Step {}, {}.", self.step.number(), self.step));
        let victor = chart::automatic_victor(&self.prestige)
            .filter(|_| party.is_competitive && self.step == Step::VictoryCheck);
        self.ending =
            victor.map(|player| format!("Automatic Victory: {} wins.", party.names[player]));
        notes.extend(self.ending.clone());
        notes
    }

    fn adjust(&mut self, party: &Party, counter: Counter, by: i16) -> String {
        let (name, value, least) = match counter {
            Counter::Prestige(player) => {
                (format!("{}'s Prestige", party.names[player]), &mut self.prestige[player], -999)
            }
            Counter::Fanaticism => ("Fanaticism".to_owned(), &mut self.fanaticism, 0),
            Counter::Resources => ("Resources".to_owned(), &mut self.resources, 0),
            Counter::Landings => ("Landing markers".to_owned(), &mut self.landings, 0),
        };
        let from = std::mem::replace(value, (*value + by).clamp(least, 999));
        format!("{name} went from {from} to {value}.")
    }

    fn try_project(&mut self, party: &Party, needed: u8, rolled: u8) -> Vec<String> {
        let verdict =
            if rolled >= needed { "it advances" } else { "it fails, and may take the -1 marker" };
        let producer = Counter::Prestige(self.sections[Section::Production as usize]);
        let pay =
            (rolled >= needed && party.is_competitive).then(|| self.adjust(party, producer, 1));
        [format!("The Project needed {needed} and rolled {rolled}: {verdict}.")]
            .into_iter()
            .chain(pay)
            .collect()
    }

    fn end(&mut self, party: &Party, cause: &str) -> String {
        let best = self.prestige.iter().max();
        let leaders =
            party.names.iter().zip(&self.prestige).filter(|&(_, prestige)| Some(prestige) == best);
        let standing = party.is_competitive.then(|| {
            format!(
                " Ahead before the Objectives cards are scored: {}.",
                list(leaders.map(|(name, _)| name))
            )
        });
        self.ending.insert(format!("{cause}{}", standing.unwrap_or_default())).clone()
    }
}
