//! Proposes what to give up to the enemy's cards.

use adjutant_engine::Rng;

use super::fighters;
use crate::{
    Kind, Unit,
    forces::Forces,
    plan::{Basket, Flight, Role},
    response::{Demand, Response},
    view::Command,
};

/// Gives up what is missed least, and mends the plan.
pub fn response(command: &Command) -> Response {
    if command.camp.demands.is_empty() {
        return Response::default();
    }
    let mut forces = command.camp.forces.clone();
    let give_up = command.camp.demands.iter().map(|&demand| match demand {
        Demand::Flak(count) => {
            (0..count).filter_map(|_| take(command, &mut forces, Kind::Flak)).collect()
        }
        Demand::AaaGroup => {
            let guns = forces
                .aaa
                .iter()
                .map(|battery| battery.guns.clone())
                .max_by_key(Vec::len)
                .unwrap_or_default();
            guns.iter().for_each(|&gun| forces.destroy(Kind::Aaa, gun));
            guns.into_iter().map(|gun| Unit::new(command.side, Kind::Aaa, gun)).collect()
        }
        Demand::Sabotage(basket) => sabotaged(command, &mut forces, basket),
    });
    mended_response(command, give_up.collect())
}

/// The response that gives up these units, and changes the plan as little as it must.
pub fn mended_response(command: &Command, give_up: Vec<Vec<Unit>>) -> Response {
    let mut camp = command.camp.clone();
    give_up.iter().flatten().for_each(|unit| camp.forces.destroy(unit.kind, unit.number));
    let (after, Some(plan)) = (Command { camp: &camp, ..*command }, &camp.plan) else {
        return Response { give_up, ..Response::default() };
    };
    let mut rng = Rng::with_seed(camp.whim.into());
    let [attack, defence] = Role::BOTH.map(|role| {
        let (old, mut wing) = (plan.wing(role), plan.wing(role).clone());
        fighters::fit_team(&after, &mut wing, old.slots(), |aircraft, place| {
            let start = fighters::start(
                &after,
                crate::plan::Start::Hot,
                plan.air_start_nm(after.rules(), role),
                after.enemy_home().at,
                place as u32,
            );
            Flight { start, ..Flight::usual(aircraft) }
        });
        let due = wing.spares_due(&after, old.slots());
        fighters::park(&after, &mut wing, due, &mut rng);
        (wing != *old).then_some(wing)
    });
    let mut left = camp.forces.count(Kind::Bomber);
    let formation_sizes = (plan.bombers() > left).then(|| {
        let sizes = plan.formations.iter().map(|formation| {
            let size = left.min(formation.size.into());
            left -= size;
            size as u8
        });
        sizes.collect()
    });
    Response { give_up, attack, defence, formation_sizes }
}

fn sabotaged(command: &Command, forces: &mut Forces, basket: Basket) -> Vec<Unit> {
    let rules = command.rules();
    let worth =
        |units: &[Unit]| units.iter().map(|unit| u64::from(rules.shares(unit.kind))).sum::<u64>();
    let named = basket.counts().flat_map(|(kind, count)| std::iter::repeat_n(kind, count as usize));
    let mut units: Vec<_> = named.filter_map(|kind| take(command, forces, kind)).collect();
    // Dearest first, and only what fits, so that nothing that is given up could have been kept.
    let mut kinds = Basket::KINDS;
    kinds.sort_by_key(|&kind| std::cmp::Reverse(rules.shares(kind)));
    let (due, mut made_up) = (basket.shares(rules).saturating_sub(worth(&units)), Vec::new());
    let mut trial = forces.clone();
    while worth(&made_up) < due {
        let fits = kinds
            .into_iter()
            .filter(|&kind| worth(&made_up) + u64::from(rules.shares(kind)) <= due);
        let Some(unit) =
            fits.chain(kinds.into_iter().rev()).find_map(|kind| take(command, &mut trial, kind))
        else {
            break;
        };
        made_up.push(unit);
    }
    // The last may have overshot by more than some earlier, cheaper ones are worth.
    while let Some(index) = made_up.iter().position(|unit| worth(&made_up) >= due + worth(&[*unit]))
    {
        made_up.remove(index);
    }
    made_up.iter().for_each(|unit| forces.destroy(unit.kind, unit.number));
    units.append(&mut made_up);
    units
}

/// Removes the newest unit of a kind; for fighters, of the most plentiful type.
fn take(command: &Command, forces: &mut Forces, kind: Kind) -> Option<Unit> {
    let number = match kind {
        Kind::Fighter => {
            *forces.fighters.iter().max_by_key(|fleet| fleet.ready.len())?.ready.last()?
        }
        _ => forces.available(kind).pop()?,
    };
    forces.destroy(kind, number);
    Some(Unit::new(command.side, kind, number))
}
