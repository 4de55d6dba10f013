//! A2: the steps of a week. Each file carries out one stretch, and every action has been checked.

mod aftermath;
mod cards;
mod missions;
mod pilots;
mod results;

use adjutant_engine::{Audience, Rng, Table};
use strum::VariantArray;

use crate::{
    Action, BySide, Campaign, Cause, Ending, Event, Kind, Phase, Seat, Setup, Side, Unit, Victory,
    camp::{Deck, Mark},
    forces::{Forces, SiteState},
    orders::Orders,
    planner,
    purpose::Purpose,
    survey::Survey,
    weather::{Sky, roll_row},
};

/// A campaign in the middle of an action.
pub(crate) struct Week<'a, 't> {
    pub campaign: &'a mut Campaign,
    pub setup: &'a Setup,
    pub table: &'a mut Table<'t, Campaign>,
}

impl Week<'_, '_> {
    pub fn open_campaign(&mut self) {
        let rules = &self.setup.rules;
        for (side, camp) in self.campaign.camps.iter_mut() {
            let mut rng =
                Rng::with_seed(self.table.roll(Purpose::Layout(side), 0, u32::MAX).into());
            camp.forces =
                Forces::starting(self.setup, side, &planner::layout(self.setup, side, &mut rng));
            camp.points = rules.start[side].points;
            camp.deck = Deck::new(rules);
        }
        self.campaign.sky = self.roll_forecast(1);
        self.open_week();
        for (side, camp) in self.campaign.camps.iter_mut() {
            camp.deck.draw(rules, side, rules.start[side].cards, self.table);
        }
    }

    /// Keeps what a commander hands in until the enemy's is in too, and then ends the phase.
    pub fn submit(&mut self, side: Side, submission: Action) {
        self.campaign.camps[side].submitted = Some(submission);
        self.table.tell(
            side.command() | Seat::staff(),
            Event::Submitted { side, phase: self.campaign.phase },
        );
        if self.campaign.camps[side.enemy()].submitted.is_none() {
            return;
        }
        for side in Side::BOTH {
            let camp = &mut self.campaign.camps[side];
            match camp.submitted.take() {
                Some(Action::Layout(layout)) => {
                    camp.forces.lay_out(&layout, self.setup.rules.start[side].buildings);
                }
                Some(Action::Plan(plan)) => camp.plan = Some(*plan),
                Some(Action::Respond(response)) => {
                    let units = response.give_up.concat();
                    response.apply(camp);
                    self.tell_lost(side, Cause::Cards, units);
                }
                Some(Action::Build(orders)) => self.build(side, &orders),
                other => unreachable!("{other:?} is not something to hand in"),
            }
        }
        match self.campaign.phase {
            Phase::Layout => self.enter(Phase::Planning, Event::LayoutsLocked),
            Phase::Planning => self.play_cards(),
            Phase::Responses => self.make_missions(),
            _ => self.next_week(),
        }
    }

    pub fn withdraw(&mut self, side: Side) {
        self.campaign.camps[side].submitted = None;
        self.table.tell(side.command() | Seat::staff(), Event::Withdrew { side });
    }

    pub fn mark(&mut self, side: Side, change: impl FnOnce(&mut Vec<Mark>)) {
        change(&mut self.campaign.camps[side].marks);
        self.table.tell(side.command(), Event::Marked { side });
    }

    pub fn survey(&mut self, survey: &Survey) {
        self.campaign.camps.iter_mut().for_each(|(side, camp)| survey.apply(side, camp));
        self.table.tell(Audience::EVERYONE, Event::Surveyed);
    }

    pub fn allow_short_team(&mut self, side: Side) {
        self.campaign.camps[side].short_team = true;
        self.table.tell(side.command() | Seat::staff(), Event::ShortTeamAllowed { side });
    }

    pub fn end(&mut self, winner: Option<Side>, by: Victory) {
        let ending = Ending {
            winner,
            by,
            worth: BySide::new(|side| self.campaign.camps[side].worth(&self.setup.rules)),
        };
        self.campaign.ending = Some(ending);
        self.enter(Phase::Over, Event::Ended(ending));
    }

    fn build(&mut self, side: Side, orders: &Orders) {
        let (rules, camp) = (&self.setup.rules, &mut self.campaign.camps[side]);
        orders.deliver(rules, self.campaign.week, &mut camp.forces);
        for purchase in orders.bill(rules) {
            camp.points -= purchase.points as u32;
            self.table.tell(side.command(), Event::Spent { side, purchase });
        }
        if !rules.economy.keep_points && camp.points > 0 {
            self.table.tell(
                side.command(),
                Event::Lapsed { side, points: std::mem::take(&mut camp.points) },
            );
        }
    }

    fn next_week(&mut self) {
        let campaign = &mut *self.campaign;
        campaign.week += 1;
        campaign.phase = Phase::Planning;
        campaign.sky = campaign.forecast.take().expect("the forecast follows the missions");
        campaign.weather = None;
        campaign.operations = BySide::default();
        self.open_week();
    }

    fn open_week(&mut self) {
        let week = self.campaign.week;
        self.table.tell(Audience::EVERYONE, Event::WeekBegan { week, sky: self.campaign.sky });
        for (side, camp) in self.campaign.camps.iter_mut() {
            for kind in [Kind::Building, Kind::Hangar] {
                let mut count = 0;
                for site in camp
                    .forces
                    .sites_mut(kind)
                    .filter(|site| site.due.is_some_and(|due| due <= week))
                {
                    (site.state, site.due) = (SiteState::Standing, None);
                    count += 1;
                }
                if count > 0 {
                    self.table.tell(side.command(), Event::Completed { side, kind, count });
                }
            }
            camp.short_team = false;
            camp.password =
                self.table.roll_between(Purpose::Password(week, side), 0, [100_000, 999_999]);
            camp.whim = self.table.roll(Purpose::Planner(week, side), 0, u32::MAX);
            self.table
                .tell(side.command(), Event::Mustered { side, week, strength: camp.strength() });
        }
    }

    fn roll_forecast(&mut self, week: u32) -> Sky {
        roll_row(&self.setup.rules.weather, Sky::VARIANTS, Purpose::Forecast(week), self.table)
    }

    fn enter(&mut self, phase: Phase, announcement: Event) {
        self.campaign.phase = phase;
        self.table.tell(Audience::EVERYONE, announcement);
    }

    fn destroy(&mut self, side: Side, cause: Cause, units: Vec<Unit>) {
        units
            .iter()
            .for_each(|unit| self.campaign.camps[side].forces.destroy(unit.kind, unit.number));
        self.tell_lost(side, cause, units);
    }

    fn tell_lost(&mut self, side: Side, cause: Cause, units: Vec<Unit>) {
        if !units.is_empty() {
            self.table.tell(side.command(), Event::Lost { side, cause, units });
        }
    }
}
