//! Legal, sensible proposals, made from a commander's knowledge alone.

mod bombers;
mod fighters;
mod orders;
mod response;
mod siting;

use adjutant_engine::Rng;

pub use orders::{orders, pairs};
pub use response::{mended_response, response};
pub(crate) use siting::scout;
pub use siting::{compound, layout};

use crate::{
    Kind,
    map::{Aircraft, NM, Point},
    plan::{Flight, Formation, Plan, Play, Role, TimeOfDay, Wing},
    view::Command,
};

/// A new plan that plays `cards`: every bomber against the richest target, with an escort.
pub fn plan(command: &Command, cards: Vec<Play>) -> Plan {
    let empty = Plan {
        cards: Vec::new(),
        start_time: TimeOfDay::new(8 + command.camp.whim % 8, 0),
        attack: Wing::default(),
        defence: Wing::default(),
        formations: Vec::new(),
        flak: command.camp.surveyed_flak.clone(),
        aaa: command.camp.surveyed_aaa.clone(),
        convoys: Vec::new(),
        notes: String::new(),
    };
    complete(command, Plan { cards, ..empty }, true)
}

/// `plan` with `cards` in place of its own, changed as little as makes it legal.
pub fn mend(command: &Command, plan: Plan, cards: Vec<Play>) -> Plan {
    let has_bombers = !plan.formations.is_empty();
    complete(command, Plan { cards, ..plan }, has_bombers)
}

/// Brings into line the parts of a draft that follow from its other parts: air starts and convoys
/// from the cards, spares from the team, and loads from the aircraft.
pub fn align(command: &Command, plan: &mut Plan) {
    let mut rng = Rng::with_seed(command.camp.whim.into());
    let target =
        plan.formations.first().map_or(command.enemy_home().at, |formation| formation.target.at);
    for role in Role::BOTH {
        let air_start_nm = plan.air_start_nm(command.rules(), role);
        fighters::align(command, plan.wing_mut(role), air_start_nm, target, &mut rng);
    }
    siting::align_convoys(command, plan, &mut rng);
}

/// A flight to add to the plan's wing for `role`.
pub fn extra_flight(command: &Command, plan: &Plan, role: Role) -> Option<Flight> {
    let wing = plan.wing(role);
    let idle = |aircraft: &&Aircraft| {
        command.camp.forces.ready_of(&aircraft.id).saturating_sub(wing.slots_of(&aircraft.id))
    };
    let target =
        plan.formations.first().map_or(command.enemy_home().at, |formation| formation.target.at);
    let flight = fighters::flight(
        command,
        plan,
        role,
        command.home().fighters.iter().max_by_key(idle)?,
        wing.flights.len(),
        target,
    );
    Some(Flight {
        size: command.team_sizes()[1].saturating_sub(wing.slots()).clamp(1, Flight::LARGEST.into())
            as u8,
        ..flight
    })
}

/// A formation to add to the plan, if the map has room for one.
pub fn extra_formation(command: &Command, plan: &Plan) -> Option<Formation> {
    let mut rng = Rng::with_seed(u64::from(command.camp.whim) + plan.formations.len() as u64);
    let formation = bombers::formation(
        command,
        richest_target(command, &mut rng),
        &bombers::ALTITUDES,
        &mut rng,
    )?;
    Some(Formation {
        size: u32::from(formation.size).saturating_sub(plan.bombers()).max(1) as u8,
        ..formation
    })
}

/// A legal route to a formation's aim point at the altitude of its bomb run, if there is room.
pub fn reroute(command: &Command, formation: &Formation) -> Option<Formation> {
    let mut rng =
        Rng::with_seed(u64::from(command.camp.whim) + u64::from(formation.target.altitude_ft));
    let routed = bombers::formation(
        command,
        formation.target.at,
        &[formation.target.altitude_ft],
        &mut rng,
    )?;
    Some(Formation { size: formation.size, ..routed })
}

/// Keeps what is legal in `plan`, and supplies the rest.
fn complete(command: &Command, mut plan: Plan, wants_bombers: bool) -> Plan {
    let mut rng = Rng::with_seed(command.camp.whim.into());
    let target = richest_target(command, &mut rng);
    bombers::mend(command, &mut plan.formations);
    if wants_bombers && plan.formations.is_empty() {
        plan.formations.extend(bombers::formation(command, target, &bombers::ALTITUDES, &mut rng));
    }
    for role in Role::BOTH {
        *plan.wing_mut(role) = fighters::wing(command, &plan, role, target, &mut rng);
    }
    siting::place_guns_and_convoys(command, &mut plan, &mut rng);
    plan
}

/// The middle of the thickest cluster among a few of the enemy's buildings; now and then its
/// hangars instead, so that its guns cannot all stand in one place.
fn richest_target(command: &Command, rng: &mut Rng) -> Point {
    let standing = |kind| {
        command
            .enemy
            .iter()
            .filter(|mark| mark.standing && mark.kind == kind)
            .map(|mark| mark.at)
            .collect::<Vec<_>>()
    };
    let (buildings, hangars) = (standing(Kind::Building), standing(Kind::Hangar));
    let targets = if buildings.is_empty() || hangars.len() > 4 && rng.u8(..8) == 0 {
        hangars
    } else {
        buildings
    };
    let reach = command.rules().ground.group_across_nm * NM / 2.0;
    let clusters = (0..4).filter_map(|_| rng.choice(&targets)).map(|&one| {
        targets.iter().copied().filter(|other| other.is_within(reach, one)).collect::<Vec<_>>()
    });
    let (field, territory) = (command.enemy_home().at, command.rules().ground.territory_nm * NM);
    let middle = clusters.max_by_key(Vec::len).and_then(Point::mean);
    middle.filter(|middle| middle.is_within(territory, field)).unwrap_or(field)
}
