//! A commander who follows the planner and plays cards when they would help, and a referee who
//! lets the battle model fly.

use crate::{
    Action, Kind, Phase, Setup, Side,
    layout::Layout,
    plan::Play,
    planner,
    rules::{Card, Effect},
    view::{Command, MissionView, View},
};

/// A card is kept for a better week unless it brings this many points for each point of its value.
const WORTHWHILE: f64 = 4.0;

pub(crate) fn act(setup: &Setup, view: &View) -> Option<Action> {
    view.awaited.contains(&view.seat).then_some(())?;
    let mission = |is_open: &dyn Fn(&MissionView) -> bool| {
        Side::BOTH
            .into_iter()
            .find(|&attacker| view.missions[attacker].as_ref().is_some_and(is_open))
    };
    let Some(command) = view.command(setup) else {
        let is_challenged = |mission: &MissionView| {
            mission
                .tally
                .iter()
                .flat_map(|tally| &tally.findings)
                .any(|finding| finding.challenge.is_some())
        };
        let unflown =
            mission(&|mission| mission.tally.is_none()).map(|attacker| Action::Model { attacker });
        return unflown
            .or_else(|| mission(&is_challenged).map(|attacker| Action::Settle { attacker }));
    };
    Some(match view.phase {
        Phase::Layout => Action::Layout(Layout::of(&command.camp.forces)),
        Phase::Planning => Action::Plan(Box::new(planner::plan(&command, cards(&command)))),
        Phase::Responses => Action::Respond(planner::response(&command)),
        Phase::Results => {
            let is_unaccepted = |mission: &MissionView| {
                mission
                    .tally
                    .as_ref()
                    .is_some_and(|tally| tally.accepted[command.side] == Some(false))
            };
            Action::Accept { attacker: mission(&is_unaccepted)? }
        }
        Phase::Building if command.camp.must_pair => Action::Pair(planner::pairs(&command)),
        Phase::Building => Action::Build(planner::orders(&command)),
        Phase::Missions | Phase::Over => return None,
    })
}

/// The cards in hand that bring most for their value, as many as the week allows.
fn cards(command: &Command) -> Vec<Play> {
    let (rules, hand) = (command.rules(), &command.camp.deck.hand);
    let rated = hand
        .iter()
        .filter_map(|name| rules.card(name))
        .map(|card| (gain(command, &card.effect) / f64::from(card.value), card));
    // A full hand stops the deck from turning over, so then anything useful goes.
    let least = if hand.len() > 5 { f64::MIN_POSITIVE } else { WORTHWHILE };
    let mut rated: Vec<_> = rated.filter(|&(rate, _)| rate >= least).collect();
    rated.sort_by(|a, b| b.0.total_cmp(&a.0));
    let (mut left, mut chosen) = (rules.deck.value_per_week, Vec::<&Card>::new());
    for (_, card) in rated {
        let is_weather = |card: &Card| matches!(card.effect, Effect::Weather { .. });
        let clashes = is_weather(card) && chosen.iter().any(|other| is_weather(other));
        if u32::from(card.value) <= left && !clashes {
            left -= u32::from(card.value);
            chosen.push(card);
        }
    }
    chosen.into_iter().map(|card| Play::new(rules, card, [Kind::Building, Kind::Fighter])).collect()
}

/// A rough guess at what an effect would bring this week, in points.
fn gain(command: &Command, effect: &Effect) -> f64 {
    let (rules, forces, sky) = (command.rules(), &command.camp.forces, command.sky);
    let prices = &rules.prices;
    let when = |condition: bool, points: f64| if condition { points } else { 0.0 };
    // About one bomber in three destroys a building.
    let worth_of_raid =
        |bombers: u32| f64::from(bombers.min(rules.bombers.max_in_mission) * prices.building) / 3.0;
    let (own_raid, enemy_raid) = (
        worth_of_raid(forces.count(Kind::Bomber)),
        worth_of_raid(forces.count(Kind::Building) * 3),
    );
    let damaged = f64::from(
        forces.pending(Kind::Fighter)
            + forces.pending(Kind::Bomber)
            + if sky.fighters_fly() { 4 } else { 0 },
    );
    let repair_chance = f64::from(rules.repair_chance(forces.count(Kind::Hangar)));
    match *effect {
        Effect::LuckyStrike { percent, .. } => {
            when(sky.bombers_fly(), own_raid * f64::from(percent) / 100.0)
        }
        Effect::ShellGame { percent } => {
            when(sky.bombers_fly(), enemy_raid * f64::from(percent) / 100.0)
        }
        Effect::Weather { ref skies, .. } => {
            // The weather is the same for both, so it helps the side that would gain more by a raid.
            let enemy_buildings = command
                .enemy
                .iter()
                .filter(|mark| mark.standing && mark.kind == Kind::Building)
                .count() as u32;
            let is_behind = forces.count(Kind::Building) < enemy_buildings;
            let edge = own_raid - enemy_raid * if is_behind { 1.2 } else { 0.8 };
            let lets_bombers_fly = skies.iter().all(|sky| sky.bombers_fly());
            when(lets_bombers_fly != sky.bombers_fly(), if lets_bombers_fly { edge } else { -edge })
        }
        Effect::Supplies { trucks, points_each, weeks_ahead } => {
            let drives = if weeks_ahead == 0 {
                sky.fighters_fly()
            } else {
                command.week + weeks_ahead <= rules.campaign.last_week
            };
            when(drives, f64::from(trucks * points_each) * 0.8)
        }
        Effect::LateBombers { minutes: [_, most] }
        | Effect::EarlyBombers { minutes: [_, most], .. } => {
            when(sky.bombers_fly(), f64::from(most))
        }
        Effect::RemoveFlak { units } => f64::from(units * prices.flak),
        Effect::RemoveAaa { groups } => {
            f64::from(groups * rules.limits.guns_in_group * prices.aaa)
                / f64::from(prices.guns_in_lot)
        }
        Effect::AirStart { .. } => when(
            sky.fighters_fly(),
            f64::from(forces.count(Kind::Fighter).min(rules.fighters.max_pilots) * prices.fighter)
                / 6.0,
        ),
        Effect::Draw { cards } => {
            when(command.camp.deck.hand.len() <= 4, f64::from(cards) * 2.0 * WORTHWHILE)
        }
        Effect::Sabotage { points } => points.into(),
        Effect::RepairChance { percent } => {
            damaged * f64::from(prices.fighter) * (f64::from(percent) - repair_chance) / 200.0
        }
        Effect::HangarQueens => {
            damaged * f64::from(prices.fighter) * (50.0 - repair_chance) / 100.0
        }
    }
}
