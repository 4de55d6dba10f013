//! A bot that strays from the plain one's action at random, to reach corners of the rules.

use adjutant_engine::{Game, Rng};

use super::plain;
use crate::{
    Action, Campaign, Kind, Setup, Side,
    camp::{Mark, Pilot},
    orders::Orders,
    plan::{Basket, Load, Plan, Play, Role},
    planner,
    tally::{Correction, Finding, Outcome, Tally},
    view::{Command, View},
};

pub(crate) fn act(setup: &Setup, view: &View, rng: &mut Rng) -> Option<Action> {
    let sensible = plain::act(setup, view)?;
    let strays = std::iter::repeat_with(|| stray(setup, view, sensible.clone(), rng)).take(4);
    strays.flatten().find(|action| Campaign::allows(setup, view, action).is_ok()).or(Some(sensible))
}

fn stray(setup: &Setup, view: &View, sensible: Action, rng: &mut Rng) -> Option<Action> {
    let command = view.command(setup);
    let units = |attacker: Side| {
        view.missions[attacker].as_ref().and_then(|mission| mission.units.as_ref())
    };
    let outcome = |kind, rng: &mut Rng| rng.choice(Outcome::possible(kind)).copied();
    Some(match sensible {
        _ if rng.u16(..2000) == 0 => Action::Capitulate,
        _ if rng.u8(..20) == 0 => {
            Action::Mark(Mark { at: command?.enemy_home().at, label: rng.u32(..).to_string() })
        }
        _ if rng.u8(..20) == 0 => {
            Action::SignUp(Pilot { name: format!("Pilot {}", rng.u8(..20)), aircraft: Vec::new() })
        }
        Action::Layout(_) => Action::Layout(planner::layout(setup, command?.side, rng)),
        Action::Plan(_) => Action::Plan(Box::new(plan(&command?, rng))),
        Action::Pair(mut pairs) => {
            pairs.truncate(rng.usize(..4));
            Action::Pair(pairs)
        }
        Action::Build(orders) if rng.bool() => Action::Build(spend(&command?, orders, rng)),
        Action::Accept { attacker } if rng.u8(..8) == 0 => Action::Challenge {
            attacker,
            unit: *rng.choice(units(attacker)?)?,
            note: "Look again.".into(),
        },
        Action::Model { attacker } if rng.u8(..3) == 0 => {
            let share = rng.f64().powi(3);
            let findings = units(attacker)?.iter().filter_map(|&unit| {
                (rng.f64() < share).then(|| {
                    Some(Finding {
                        bombed: rng.bool(),
                        ..Finding::new(unit, outcome(unit.kind, rng)?, "")
                    })
                })?
            });
            Action::Report {
                attacker,
                tally: Tally { findings: findings.collect(), ..Tally::default() },
            }
        }
        Action::Settle { attacker } if rng.bool() => {
            let unit = *rng.choice(units(attacker)?)?;
            Action::Correct(Correction {
                attacker,
                units: vec![unit],
                outcome: outcome(unit.kind, rng)?,
                bombed: false,
                note: "Seen on the recording.".into(),
            })
        }
        other => other,
    })
}

fn plan(command: &Command, rng: &mut Rng) -> Plan {
    let (rules, mut hand) = (command.rules(), command.camp.deck.hand.clone());
    rng.shuffle(&mut hand);
    let mut kinds = Basket::KINDS;
    rng.shuffle(&mut kinds);
    let mut left = rules.deck.value_per_week;
    let affordable = hand
        .iter()
        .filter_map(|name| rules.card(name))
        .filter(|card| left.checked_sub(card.value.into()).inspect(|&rest| left = rest).is_some());
    let cards: Vec<_> = affordable.map(|card| Play::new(rules, card, kinds)).collect();

    let mut plan = match &command.camp.plan {
        Some(last) if rng.bool() => last.clone(),
        _ => planner::plan(command, Vec::new()),
    };
    for role in Role::BOTH {
        for flight in &mut plan.wing_mut(role).flights {
            flight.size = rng.u8(1..=4);
            flight.load =
                *rng.choice(&[Load::Guns, Load::Guns, Load::Bombs]).unwrap_or(&Load::Guns);
        }
    }
    plan.formations.retain_mut(|formation| {
        formation.size = rng.u8(0..=12);
        formation.size > 0
    });
    planner::mend(command, plan, cards)
}

fn spend(command: &Command, mut orders: Orders, rng: &mut Rng) -> Orders {
    let vacant = command.camp.forces.sites(Kind::Building).filter(|(_, site)| site.is_vacant());
    match rng.u8(..4) {
        0 => orders = Orders::default(),
        1 => {
            orders = Orders {
                flak: rng.u16(..5),
                aaa_lots: rng.u16(..8),
                bombers: rng.u16(..3),
                ..Orders::default()
            }
        }
        2 => {
            orders = Orders {
                rushed: vacant.map(|(number, _)| number).take(rng.usize(..3)).collect(),
                ..Orders::default()
            }
        }
        _ => orders.fighters.clear(),
    }
    orders
}
