//! A2 step 3: what a commander gives up to the enemy's cards, and how the plan is mended.

use std::fmt;

use adjutant_engine::Faults;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    Kind, Side, Unit,
    camp::Camp,
    forces::Forces,
    plan::{Basket, Plan, Role, Wing},
    rules::Ruleset,
    view::Command,
    words::count,
};

/// What an enemy's card takes.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Demand {
    /// This many flak units.
    Flak(u32),
    /// Every gun of one of the fullest groups.
    AaaGroup,
    Sabotage(Basket),
}

/// A commander with no demands confirms with an empty response.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Response {
    /// The units given up, one list for each demand.
    pub give_up: Vec<Vec<Unit>>,
    /// Replaces the attack's fighters, if the losses made them illegal.
    pub attack: Option<Wing>,
    /// Replaces the defence's fighters, if the losses made them illegal.
    pub defence: Option<Wing>,
    /// A smaller size for each formation, if too few bombers are left. 0 cancels one.
    pub formation_sizes: Option<Vec<u8>>,
}

impl Response {
    /// Takes what is given up from the camp's forces, and mends its plan.
    pub(crate) fn apply(self, camp: &mut Camp) {
        self.give_up.iter().flatten().for_each(|unit| camp.forces.destroy(unit.kind, unit.number));
        camp.demands.clear();
        let Some(plan) = &mut camp.plan else { return };
        plan.drop_lost_guns(&camp.forces);
        for (role, wing) in [(Role::Attack, self.attack), (Role::Defence, self.defence)] {
            if let Some(wing) = wing {
                *plan.wing_mut(role) = wing;
            }
        }
        for (formation, size) in
            plan.formations.iter_mut().zip(self.formation_sizes.into_iter().flatten())
        {
            formation.size = size;
        }
        plan.formations.retain(|formation| formation.size > 0);
    }

    pub(crate) fn check(&self, command: &Command, faults: &mut Faults) {
        let demands = &command.camp.demands;
        if self.give_up.len() != demands.len() {
            let message = format!(
                "the enemy's cards make {}; this answers {}",
                count(demands.len(), "demand"),
                self.give_up.len()
            );
            return faults.within("give_up", |faults| faults.add("A11", message));
        }
        if demands.is_empty() && *self == Self::default() {
            return;
        }
        let mut camp = command.camp.clone();
        faults.each("give_up", demands.iter().zip(&self.give_up), |faults, (demand, units)| {
            demand.check(units, command.side, &camp.forces, command.rules(), faults);
            units
                .iter()
                .take(MOST_UNITS)
                .for_each(|unit| camp.forces.destroy(unit.kind, unit.number));
        });
        let after = Command { camp: &camp, ..*command };
        if let Some(plan) = &camp.plan {
            faults.within("attack", |faults| {
                check_wing(plan, Role::Attack, self.attack.as_ref(), &after, faults);
            });
            faults.within("defence", |faults| {
                check_wing(plan, Role::Defence, self.defence.as_ref(), &after, faults);
            });
            faults.within("formation_sizes", |faults| {
                check_sizes(plan, self.formation_sizes.as_deref(), &camp.forces, faults);
            });
        }
    }
}

/// More than any side can have.
const MOST_UNITS: usize = 6000;

fn check_wing(plan: &Plan, role: Role, new: Option<&Wing>, command: &Command, faults: &mut Faults) {
    let (old, forces) = (plan.wing(role), &command.camp.forces);
    let check = |wing: &Wing, faults: &mut Faults| {
        wing.check(command, plan.air_start_nm(command.rules(), role), old.slots(), faults);
    };
    let Some(new) = new.filter(|&new| new != old) else { return check(old, faults) };
    let (legal, illegal): (Vec<_>, Vec<_>) =
        old.flights.iter().partition(|flight| !old.overdraws(forces, &flight.aircraft));
    let keeps_flights = if illegal.is_empty() {
        new.flights == old.flights
    } else {
        legal.iter().all(|flight| new.flights.contains(flight)) && new.slots() <= old.slots()
    };
    let keeps_spares = new.spares.iter().filter(|stand| old.spares.contains(stand)).count()
        >= new.spares.len().min(old.spares.len());
    if !keeps_flights || !keeps_spares {
        faults.add(
            "A2",
            "only what the enemy's cards made illegal may change: flights that lack aircraft, and \
             the number of spares",
        );
    }
    check(new, faults);
}

fn check_sizes(plan: &Plan, sizes: Option<&[u8]>, forces: &Forces, faults: &mut Faults) {
    let planned: Vec<_> = plan.formations.iter().map(|formation| formation.size).collect();
    let sizes = sizes.unwrap_or(&planned);
    let (flying, due) = (
        sizes.iter().copied().map(u32::from).sum::<u32>(),
        plan.bombers().min(forces.count(Kind::Bomber)),
    );
    if sizes.len() != planned.len() || sizes.iter().zip(&planned).any(|(new, old)| new > old) {
        faults.add("A2", "each formation needs a size, no larger than planned");
    } else if flying != due {
        faults.add(
            "A4",
            format!("{due} of the planned bombers are left to fly; the formations have {flying}"),
        );
    }
}

impl Demand {
    fn check(
        self,
        units: &[Unit],
        side: Side,
        forces: &Forces,
        rules: &Ruleset,
        faults: &mut Faults,
    ) {
        let mut available = Basket::KINDS.map(|kind| (kind, forces.available(kind)));
        for unit in units {
            let numbers =
                available.iter_mut().find(|(kind, _)| *kind == unit.kind && unit.side == side);
            if numbers
                .and_then(|(_, numbers)| {
                    numbers.extract_if(.., |number| *number == unit.number).next()
                })
                .is_none()
            {
                return faults.add(
                    "A11",
                    format!(
                        "{unit} is not yours to give up: it must be ready or standing, and named \
                         once"
                    ),
                );
            }
        }
        let given = |kind| units.iter().filter(|unit| unit.kind == kind).count() as u32;
        match self {
            Self::Flak(demanded) => {
                let due = demanded.min(forces.count(Kind::Flak));
                if given(Kind::Flak) != due || units.len() as u32 != due {
                    faults.add(
                        "A11",
                        format!("you must give up {}, and nothing else", count(due, "flak unit")),
                    );
                }
            }
            Self::AaaGroup => {
                let fullest =
                    forces.aaa.iter().map(|battery| battery.guns.len()).max().unwrap_or(0);
                let is_given = |guns: &[u32]| {
                    units.iter().all(|unit| unit.kind == Kind::Aaa && guns.contains(&unit.number))
                };
                if units.len() != fullest
                    || !(units.is_empty()
                        || forces.aaa.iter().any(|battery| is_given(&battery.guns)))
                {
                    faults.add(
                        "A11",
                        format!(
                            "you must give up all {fullest} guns of one of your fullest AAA groups"
                        ),
                    );
                }
            }
            Self::Sabotage(basket) => {
                for (kind, named) in
                    basket.counts().map(|(kind, named)| (kind, named.min(forces.count(kind))))
                {
                    if given(kind) < named {
                        faults.add(
                            "A11",
                            format!(
                                "the sabotage takes {}; this gives up {}",
                                count(named, kind.noun()),
                                given(kind)
                            ),
                        );
                    }
                }
                let worth = |kind, number| u64::from(number) * u64::from(rules.shares(kind));
                let sum = |number: &dyn Fn(Kind) -> u32| {
                    Basket::KINDS.iter().map(|&kind| worth(kind, number(kind))).sum::<u64>()
                };
                let (paid, due) =
                    (sum(&given), basket.shares(rules).min(sum(&|kind| forces.count(kind))));
                let could_keep_one = basket
                    .counts()
                    .any(|(kind, named)| given(kind) > named && paid >= due + worth(kind, 1));
                if paid < due || could_keep_one {
                    faults.add(
                        "A11",
                        format!(
                            "the sabotage takes {} points' worth; this gives up {}",
                            rules.points(due),
                            rules.points(paid)
                        ),
                    );
                }
            }
        }
    }
}

impl fmt::Display for Demand {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Flak(units) => write!(f, "Give up {}.", count(units, "flak unit")),
            Self::AaaGroup => write!(f, "Give up one of your fullest AAA groups."),
            Self::Sabotage(basket) => {
                write!(f, "Sabotage took {basket}. Make up what you lack from the other kinds.")
            }
        }
    }
}
