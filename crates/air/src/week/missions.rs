//! Step 4: the two missions are made.

use std::hash::{DefaultHasher, Hash, Hasher};

use adjutant_engine::Audience;

use super::Week;
use crate::{
    BySide, Event, Kind, Phase, Side,
    mission::{Deployment, Mission, Operation, Roster, Shift},
    plan::Role,
    rules::Effect,
    weather::Weather,
};

impl Week<'_, '_> {
    pub(super) fn make_missions(&mut self) {
        let (week, sky) = (self.campaign.week, self.campaign.sky);
        if !sky.fighters_fly() {
            self.table.tell(Audience::EVERYONE, Event::Grounded);
            return self.skip_missions();
        }
        let weather =
            Weather::roll(&self.setup.rules, week, sky, self.allowed_weather().1, self.table);
        self.campaign.weather = Some(weather);
        self.reveal(|effect| matches!(effect, Effect::Supplies { weeks_ahead: 0, .. }));
        let mut rosters = BySide::new(|side| self.allot_airframes(side));
        for attacker in Side::BOTH {
            let mut rosters = BySide::new(|side| {
                std::mem::take(&mut rosters[side][Role::of(side, attacker) as usize])
            });
            if rosters[attacker].fighters.is_empty() && rosters[attacker].bombers.is_empty() {
                self.table.tell(Audience::EVERYONE, Event::MissionSkipped { attacker });
                continue;
            }
            let defender = &mut self.campaign.camps[attacker.enemy()];
            let convoys: Vec<_> = defender.convoys_due(week).map(|convoy| convoy.trucks).collect();
            rosters[attacker.enemy()].convoys =
                convoys.into_iter().map(|trucks| defender.forces.issue_trucks(trucks)).collect();
            let shift = if rosters[attacker].bombers.is_empty() {
                Shift::default()
            } else {
                self.roll_shift(attacker)
            };
            self.campaign.operations[attacker] = self.operation(attacker, rosters, shift);
        }
        if self.campaign.operations == BySide::default() {
            return self.skip_missions();
        }
        self.enter(Phase::Missions, Event::MissionsReady { weather });
    }

    /// A side's rosters for its attack and its defence.
    fn allot_airframes(&self, side: Side) -> [Roster; 2] {
        let camp = &self.campaign.camps[side];
        let (forces, Some(plan)) = (&camp.forces, &camp.plan) else { return Default::default() };
        let mut attack = Roster::allot(forces, &plan.attack, &Roster::default());
        let mut defence = Roster::allot(forces, &plan.defence, &attack);
        attack.park(forces, &plan.attack, &defence);
        defence.park(forces, &plan.defence, &attack);
        if self.campaign.sky.bombers_fly() {
            attack.bombers = forces.available(Kind::Bomber);
            attack.bombers.truncate(plan.bombers() as usize);
        }
        [attack, defence]
    }

    fn operation(
        &self,
        attacker: Side,
        rosters: BySide<Roster>,
        shift: Shift,
    ) -> Option<Operation> {
        let camps = &self.campaign.camps;
        let mut hasher = DefaultHasher::new();
        (&rosters, shift, self.campaign.weather).hash(&mut hasher);
        camps.iter().for_each(|(_, camp)| (&camp.plan, &camp.forces).hash(&mut hasher));
        let start_time = camps[attacker].plan.as_ref()?.start_time;
        Some(Operation {
            build: hasher.finish() as u32,
            start_time,
            rosters,
            shift,
            resumed: None,
            tally: None,
            accepted: BySide::default(),
        })
    }

    fn skip_missions(&mut self) {
        self.return_unused_cards();
        self.finish_missions();
        self.close_results();
    }

    /// The missions have been flown: new cards, next week's forecast, and the results to accept.
    pub(super) fn finish_missions(&mut self) {
        // A mission that is flown again brings no second card.
        if self.campaign.forecast.is_some() {
            self.campaign.phase = Phase::Results;
            return;
        }
        self.renew_cards();
        for (side, operation) in self.campaign.operations.iter() {
            if let Some(Operation { shift: Shift { late_minutes, early_minutes, .. }, .. }) =
                *operation
                && late_minutes + early_minutes > 0
            {
                self.table.tell(
                    Audience::EVERYONE,
                    Event::BombersShifted { side, late_minutes, early_minutes },
                );
            }
        }
        let week = self.campaign.week + 1;
        let sky = self.roll_forecast(week);
        self.campaign.forecast = Some(sky);
        self.enter(Phase::Results, Event::Forecast { week, sky });
    }

    pub(super) fn mission(&self, attacker: Side) -> Option<Mission<'_>> {
        let (campaign, setup) = (&*self.campaign, self.setup);
        let operation = campaign.operations[attacker].as_ref()?;
        let sides = BySide::new(|side| {
            Some(Deployment::new(
                setup,
                side,
                attacker,
                campaign.camps[side].brief()?,
                &operation.rosters[side],
            ))
        });
        Some(Mission {
            setup,
            week: campaign.week,
            attacker,
            weather: campaign.weather?,
            operation,
            sides: sides.both()?,
        })
    }
}
