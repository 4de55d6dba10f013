//! A5: from what was observed of an aircraft to its outcome.

use crate::{
    Setup, Unit,
    forces::Forces,
    map::{NM, Point},
    tally::{Finding, Outcome},
};

/// What a record of a mission shows of one aircraft.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Sortie {
    pub unit: Unit,
    pub end: End,
    /// When and where it was last seen.
    pub second: u32,
    pub at: Point,
    /// Whether it showed damage at any time: a ground crew's repair does not undo that.
    pub damaged: bool,
    /// Whether a wing or the tail came off.
    pub broken: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum End {
    /// Destroyed, or bailed out of.
    Destroyed,
    /// Still flying when the record ends.
    Flying,
    /// A bomber at its exit point.
    Exited,
    /// On the ground, on its wheels or its belly.
    Down,
    /// It vanished in the air: its pilot left the slot or was disconnected.
    Left,
}

impl Sortie {
    /// The outcome, with a question where the record cannot prove it.
    pub fn judge(&self, setup: &Setup, forces: &Forces) -> Finding {
        let (rules, field) = (&setup.rules, setup.home(self.unit.side).at);
        let places = forces.groups.iter().map(|group| group.centre).chain([field]);
        let miles = places.map(|place| place.distance(self.at)).fold(f64::INFINITY, f64::min)
            / rules.losses.mile();
        let (limit, from_field) =
            (f64::from(rules.losses.recovery_miles), field.distance(self.at) / rules.losses.mile());
        let as_it_was = if self.damaged || self.broken { Outcome::Damaged } else { Outcome::Ready };
        let is_home = self.at.is_within(rules.ground.airfield_nm * NM, field);

        let (outcome, evidence, question) = match self.end {
            End::Destroyed => (Outcome::Lost, "Destroyed.".to_owned(), None),
            End::Flying if self.broken => (
                Outcome::Lost,
                "Still in the air at the end, without a wing or the tail.".to_owned(),
                Some("Was it falling?"),
            ),
            End::Flying => (as_it_was, "Still flying at the end.".to_owned(), None),
            End::Exited => (as_it_was, "Reached its exit point.".to_owned(), None),
            End::Down if is_home => (as_it_was, "Back on the home field.".to_owned(), None),
            End::Down if miles > limit => (
                Outcome::Lost,
                format!("Put down {miles:.1} miles from home; the limit is {limit}."),
                None,
            ),
            End::Down if self.broken => (
                Outcome::Lost,
                format!(
                    "Put down {miles:.1} miles from home; its model shows a wing or the tail gone."
                ),
                Some("Did it really lose a wing or the tail?"),
            ),
            End::Down => (
                Outcome::Damaged,
                format!(
                    "Put down {miles:.1} miles from home; nothing shows a wing or the tail gone."
                ),
                Some("Were its wings whole and its tail on?"),
            ),
            End::Left if self.broken => (
                Outcome::Lost,
                "Left in the air without a wing or the tail.".to_owned(),
                Some("Was it falling?"),
            ),
            End::Left if from_field > limit => (
                Outcome::Lost,
                format!(
                    "Left in the air {from_field:.1} miles from the home field; the limit is \
                     {limit}."
                ),
                Some("Was it a lost connection that should cost nothing?"),
            ),
            End::Left => (
                as_it_was,
                format!("Left in the air {from_field:.1} miles from the home field."),
                self.damaged.then_some("It left after a hit. Would it have got home?"),
            ),
        };
        Finding {
            second: Some(self.second),
            at: Some(self.at),
            question: question.map(str::to_owned),
            ..Finding::new(self.unit, outcome, evidence)
        }
    }
}
