//! A theatre for tests, and a campaign that is easy to steer.

use adjutant_air::{
    Action, BySide, Campaign, Event, Kind, Phase, Seat, Setup, Side, Unit,
    camp::Camp,
    map::{Aircraft, Bounds, Home, Point, Runway, Stand, Theatre},
    plan::{Plan, Play},
    planner,
    rules::{BUILT_IN, Ruleset},
    tally::{Finding, Outcome, Tally},
    view::Command,
    weather::Sky,
};
use adjutant_engine::{Game, Match, Rng, Skill, Told, content::Source};

pub use Side::{Allies, Axis};

pub fn rules() -> Ruleset {
    Source { name: "built-in", text: BUILT_IN }.parse().unwrap()
}

/// Land from 100 km south to 100 km north, with the airfields 120 km apart on it.
pub fn setup_with(change: impl FnOnce(&mut Ruleset)) -> &'static Setup {
    let aircraft = |id: &str, top_speed_kt| Aircraft {
        id: id.into(),
        name: id.into(),
        top_speed_kt,
        ceiling_ft: 32_000,
        usual_fuel_percent: 70,
        usual_frequency: 124.0.into(),
        bands: vec![[100.0.into(), 156.0.into()]],
        carries_bombs: true,
        carries_rockets: id == "P-51",
    };
    let homes = BySide::new(|side| {
        let at = Point::new(if side == Allies { 60_000 } else { -60_000 }, 0);
        Home {
            airfield: side as u32,
            name: format!("{side} field"),
            at,
            runways: vec![Runway { through: at, heading: 0.0 }],
            stands: (0..30)
                .map(|index| Stand {
                    index,
                    label: index.to_string(),
                    at: at.shifted([f64::from(index) * 30.0, 600.0]),
                })
                .collect(),
            fighters: if side == Allies { ["P-51", "Spitfire"] } else { ["Bf 109", "Fw 190"] }
                .map(|id| aircraft(id, 400))
                .into(),
            bomber: aircraft("bomber", 264),
        }
    });
    let coast = [(-1, -1), (-1, 1), (1, 1), (1, -1)]
        .map(|(north, east)| Point::new(north * 100_000, east * 24_000));
    let bounds = Bounds {
        south_west: Point::new(-500_000, -500_000),
        north_east: Point::new(500_000, 500_000),
    };
    let mut rules = rules();
    change(&mut rules);
    Box::leak(Box::new(
        Setup::new(
            rules,
            Theatre { name: "Island".into(), bounds, land: vec![coast.to_vec()].into(), homes },
        )
        .unwrap(),
    ))
}

pub struct War {
    pub game: Match<'static, Campaign>,
    pub events: Vec<Told<Event>>,
}

pub fn unit(side: Side, kind: Kind, number: u32) -> Unit {
    Unit::new(side, kind, number)
}

pub fn bombed(side: Side, kind: Kind, count: u32) -> Vec<Finding> {
    (1..=count)
        .map(|number| Finding {
            bombed: true,
            ..Finding::new(unit(side, kind, number), Outcome::Lost, "")
        })
        .collect()
}

impl War {
    /// Week 1, about to be planned, under a clear sky.
    pub fn new() -> Self {
        Self::of(setup_with(|_| {}), 1)
    }

    pub fn of(setup: &'static Setup, seed: u64) -> Self {
        let mut war = Self { game: Match::start(setup, seed).0, events: Vec::new() };
        war.until(Phase::Planning);
        war.game.state.sky = Sky::Clear;
        war
    }

    pub fn under(mut self, sky: Sky) -> Self {
        self.game.state.sky = sky;
        self
    }

    pub fn camp(&self, side: Side) -> &Camp {
        &self.game.state.camps[side]
    }

    pub fn camp_mut(&mut self, side: Side) -> &mut Camp {
        &mut self.game.state.camps[side]
    }

    pub fn count(&self, side: Side, kind: Kind) -> u32 {
        self.camp(side).forces.count(kind)
    }

    pub fn with_command<T>(&self, side: Side, work: impl FnOnce(&Command) -> T) -> T {
        work(&self.game.state.view(Seat::Commander(side)).command(self.game.setup).unwrap())
    }

    pub fn act(&mut self, seat: Seat, action: Action) {
        self.events.extend(
            self.game.act(seat, action).unwrap_or_else(|refusal| panic!("{refusal}")).events,
        );
    }

    pub fn order(&mut self, side: Side, action: Action) {
        self.act(Seat::Commander(side), action);
    }

    /// What the rules say to an action: nothing if it is legal.
    pub fn faults(&self, side: Side, action: &Action) -> String {
        let refusal =
            Campaign::allows(self.game.setup, &self.game.state.view(Seat::Commander(side)), action)
                .err();
        refusal.map_or(String::new(), |refusal| refusal.to_string())
    }

    /// Deals `cards`, and returns a plan that plays them and bombs the enemy's first group.
    pub fn plan(&mut self, side: Side, cards: &[&str]) -> Plan {
        let rules = &self.game.setup.rules;
        self.camp_mut(side).deck.hand = cards.iter().map(|&name| name.to_owned()).collect();
        let plays = cards
            .iter()
            .map(|name| Play::new(rules, rules.card(name).unwrap(), [Kind::Fighter]))
            .collect();
        let aim = self.camp(side.enemy()).forces.groups[0].centre;
        self.with_command(side, |command| {
            let mut plan = planner::plan(command, plays);
            for formation in &mut plan.formations {
                formation.target.at = aim;
                *formation = planner::reroute(command, formation).unwrap();
            }
            plan
        })
    }

    /// Both sides hand in plans with these cards.
    pub fn lock(&mut self, allies: &[&str], axis: &[&str]) -> &mut Self {
        for (side, cards) in [(Allies, allies), (Axis, axis)] {
            let plan = self.plan(side, cards);
            self.order(side, Action::Plan(Box::new(plan)));
        }
        self
    }

    /// Lets bots go on to `phase`.
    pub fn until(&mut self, phase: Phase) -> &mut Self {
        while self.game.state.phase != phase {
            let seat = self.game.state.waiting_for()[0];
            self.act(seat, self.game.propose(seat, Skill::Plain, &mut Rng::with_seed(0)).unwrap());
        }
        self
    }

    /// Flies the week's missions with these findings, and closes the results.
    pub fn fly(&mut self, allied_attack: Vec<Finding>, axis_attack: Vec<Finding>) -> &mut Self {
        self.until(Phase::Missions);
        let flown: Vec<_> = [(Allies, allied_attack), (Axis, axis_attack)]
            .into_iter()
            .filter(|&(attacker, _)| self.game.state.operations[attacker].is_some())
            .collect();
        for (attacker, findings) in flown.clone() {
            self.act(
                Seat::Referee,
                Action::Report { attacker, tally: Tally { findings, ..Tally::default() } },
            );
        }
        flown
            .into_iter()
            .for_each(|(attacker, _)| self.act(Seat::Referee, Action::Settle { attacker }));
        self
    }

    /// Orders nothing, and opens the next week under a clear sky.
    pub fn next_week(&mut self) -> &mut Self {
        for side in Side::BOTH {
            if self.camp(side).submitted.is_none() {
                self.order(side, Action::Build(Default::default()));
            }
        }
        self.game.state.sky = Sky::Clear;
        self
    }

    pub fn quiet_week(&mut self) -> &mut Self {
        self.lock(&[], &[]).fly(vec![], vec![])
    }

    /// Everything that a side's commander has been told.
    pub fn diary(&self, side: Side) -> String {
        self.events
            .iter()
            .filter(|told| told.audience.includes(Seat::Commander(side)))
            .map(|told| format!("{}\n", told.event))
            .collect()
    }

    pub fn knows_of(&self, side: Side, card: &str) -> bool {
        self.diary(side).contains(&format!("“{card}” came to light"))
    }
}
