//! The engine's suite, over random and bot play.

use adjutant_air::{
    Action, Campaign, Event, Kind, Phase, Seat, Side,
    camp::{Convoy, Intel, Mark},
    forces::{Group, Site, SiteState},
    map::Point,
    orders::Item,
    response::Demand,
    rules::{Approach, FighterCount, Ruleset},
    tally::{Finding, Outcome, Remark, Sighting},
};
use adjutant_engine::{
    Match, Rng, Seat as _, Skill, Told,
    conformance::{Examiner, examine},
    simulate,
};

use crate::island::*;

struct Auditor;

impl Examiner<Campaign> for Auditor {
    const MOST_ACTIONS: usize = 5000;

    /// Points, airframes, guns and cards are what the start and the events add up to.
    fn audit(&self, game: &Match<Campaign>, events: &[Told<Event>]) {
        for (own, camp) in game.state.camps.iter() {
            let (rules, start) = (&game.setup.rules, &game.setup.rules.start[own]);
            let kinds = [Kind::Fighter, Kind::Bomber, Kind::Flak, Kind::Aaa];
            let mut units = [
                start.fighters.total() + start.damaged_fighters.total(),
                start.bombers + start.damaged_bombers,
                start.flak,
                start.aaa,
            ]
            .map(u64::from);
            let mut points = u64::from(start.points);
            let index = |kind| kinds.iter().position(|&known| known == kind);
            for Told { event, .. } in events {
                match *event {
                    Event::Income { side, points: earned, .. } if side == own => {
                        points += u64::from(earned);
                    }
                    Event::Lapsed { side, points: lapsed } if side == own => {
                        points -= u64::from(lapsed);
                    }
                    Event::Spent { side, purchase } if side == own => {
                        points -= purchase.points;
                        let Item::New(kind) = purchase.item else { continue };
                        index(kind).into_iter().for_each(|index| units[index] += purchase.count);
                    }
                    Event::Lost { side, units: ref lost, .. } if side == own => lost
                        .iter()
                        .filter_map(|unit| index(unit.kind))
                        .for_each(|index| units[index] -= 1),
                    _ => {}
                }
            }
            assert_eq!(u64::from(camp.points), points);
            assert_eq!(
                kinds.map(|kind| u64::from(camp.forces.count(kind) + camp.forces.pending(kind))),
                units
            );
            let is_in_play = game.state.phase >= Phase::Responses && game.state.forecast.is_none();
            let cards = camp.deck.hand.len()
                + camp.deck.pile.len()
                + camp.deck.discards.len()
                + if is_in_play { camp.played(rules).count() } else { 0 };
            assert!(
                game.state.phase == Phase::Over
                    || cards
                        == rules.cards.iter().map(|card| usize::from(card.copies)).sum::<usize>()
            );
        }
    }

    fn disguise(&self, game: &Match<Campaign>, seat: Seat, rng: &mut Rng) -> Campaign {
        let (mut state, somewhere) = (game.state.clone(), Point::new(rng.i32(..), 0));
        for side in Side::BOTH.into_iter().filter(|&side| seat != Seat::Commander(side)) {
            let camp = &mut state.camps[side];
            (camp.points, camp.whim, camp.must_pair) = (rng.u32(..), rng.u32(..), rng.bool());
            camp.deck.hand.push("A secret card".into());
            camp.demands.push(Demand::AaaGroup);
            camp.marks.push(Mark { at: somewhere, label: "A secret mark".into() });
            // The organiser knows who has handed in, and names the units of a flown mission.
            camp.submitted = if seat.is_staff() {
                camp.submitted.take().map(|_| Action::Withdraw)
            } else {
                rng.bool().then_some(Action::Withdraw)
            };
            if seat == Seat::Pilots(side) {
                continue;
            }
            camp.password = rng.u32(..);
            camp.pilots.clear();
            camp.intel.push(Intel { week: 1, kind: Kind::Flak, at: somewhere });
            camp.convoys.extend((state.phase < Phase::Missions).then_some(Convoy {
                trucks: 1,
                points_each: 1,
                ordered: 1,
                due: 1,
            }));
            camp.plan.iter_mut().for_each(|plan| {
                (plan.notes, plan.flak, plan.formations, plan.cards) =
                    ("A secret note".into(), vec![], vec![], vec![]);
            });
            camp.forces.fighters[0].ready.push(999);
            camp.forces.bombers.damaged.push(999);
            camp.forces.groups.push(Group {
                centre: somewhere,
                sites: vec![Site { at: somewhere, state: SiteState::Empty, due: Some(9) }],
            });
            for operation in state.operations.iter_mut().flat_map(|(_, operation)| operation) {
                (operation.build, operation.shift.late_minutes) = (rng.u32(..), rng.u32(..));
                operation.tally.iter_mut().for_each(|tally| {
                    tally.sightings.push(Sighting { by: side, kind: Kind::Flak, at: somewhere });
                });
                if !seat.is_staff() || operation.tally.is_none() {
                    operation.rosters[side].bombers.push(999);
                }
                if let Some(tally) = operation.tally.as_mut().filter(|_| !seat.is_staff()) {
                    tally.findings.push(Finding::new(
                        unit(side, Kind::Fighter, 999),
                        Outcome::Lost,
                        "A secret loss",
                    ));
                    tally.remarks.extend(
                        [None, Some(side)]
                            .map(|side| Remark { side, text: "A secret remark".into() }),
                    );
                    operation.accepted[side] = rng.bool();
                }
            }
        }
        state
    }

    fn unaware(&self, _: &Campaign, actor: Seat, action: &Action) -> Vec<Seat> {
        let outsiders = Seat::ALL
            .iter()
            .copied()
            .filter(|seat| !seat.is_staff() && seat.side() != actor.side());
        if actor.is_staff() || *action == Action::Capitulate {
            Vec::new()
        } else {
            outsiders.collect()
        }
    }
}

/// Every knob turned, and cards so cheap that they pile up.
fn turn_every_knob(rules: &mut Ruleset) {
    (
        rules.repairs.retry,
        rules.economy.keep_points,
        rules.deck.value_per_week,
        rules.deck.draws_per_week,
    ) = (false, false, 9, 4);
    (rules.prices.hangar, rules.prices.repair, rules.prices.guns_in_lot, rules.prices.fighter) =
        (Some(30), Some(4), 4, 7);
    (
        rules.start.axis.fighters,
        rules.start.axis.bombers,
        rules.start.axis.flak,
        rules.start.axis.buildings,
    ) = (FighterCount::Shared(5), 3, 1, 33);
    (rules.start.allies.flak, rules.start.allies.aaa, rules.start.allies.cards) = (24, 54, 12);
    rules.cards.iter_mut().for_each(|card| card.copies = 2);
    rules.theatres.get_mut("Normandy").unwrap().approach = Approach::Route;
}

fn examine_many(skill: Skill, change: fn(&mut Ruleset)) {
    let setup = setup_with(|rules| {
        rules.campaign.last_week = 12;
        change(rules);
    });
    (0..4).for_each(|seed| examine(&Auditor, setup, seed, skill));
}

#[test]
fn plain_bots_conform() {
    examine_many(Skill::Plain, |_| {});
}

#[test]
fn random_bots_conform() {
    examine_many(Skill::Random, |_| {});
}

#[test]
fn random_bots_conform_with_every_knob_turned() {
    examine_many(Skill::Random, turn_every_knob);
}

#[test]
fn many_more_campaigns_end_without_a_refusal() {
    for setup in [setup_with(|_| {}), setup_with(turn_every_knob)] {
        for skill in [Skill::Plain, Skill::Random] {
            let endings =
                simulate::<Campaign, _>(setup, 0..150, skill, |finished| finished.state.ending)
                    .unwrap();
            assert!(endings.iter().all(Option::is_some));
        }
    }
}

#[test]
fn the_plain_bot_finds_a_use_for_every_card() {
    let (setup, mut unplayed) = (setup_with(|_| {}), rules().cards);
    for seed in 0..30 {
        let mut war = War::of(setup, seed);
        while let Some(&seat) = adjutant_engine::Game::waiting_for(&war.game.state).first() {
            war.act(seat, war.game.propose(seat, Skill::Plain, &mut Rng::with_seed(0)).unwrap());
        }
        let diary = war.diary(Allies);
        unplayed.retain(|card| !diary.contains(&format!("The Allies played “{}”", card.name)));
        assert!(!diary.contains("went back to the Allied hand"), "a card was played into a storm");
    }
    assert_eq!(unplayed, []);
}
