//! The twenty steps. Each file has a few, with their choices and effects, in the chart's order.

mod checks;
mod command;
mod directives;
mod economy;
mod movement;
mod new_year;
mod offensives;
mod offers;

use crate::{
    Choice, Event, Question, Step,
    pack::{Bloc, Deck},
    play::Play,
    position::Overrule,
};

impl Play<'_, '_> {
    pub fn next_step(&mut self) {
        let now = &mut *self.now;
        if now.overrule == Overrule::InForce {
            now.overrule = Overrule::Used;
        }
        (now.step, now.turn, now.phase) =
            now.step.next(now.turn, now.phase, now.turn.operations_phases());
        if now.step == Step::Bombing {
            now.overrule = Overrule::Unused;
            self.tell(Event::Began { turn: self.now.turn });
        }
        match self.now.step {
            Step::Bombing => self.bombing(),
            Step::GermanReplacements => self.replacements(),
            Step::SatelliteReplacements => self.satellite_replacements(),
            Step::ProductionTable => self.ask(Question::ProductionTable { before: self.now.table }),
            Step::ProductionDirective => self.directives(Deck::Production),
            Step::PoliticalDirective => self.directives(Deck::Political),
            Step::MilitaryDirective => self.directives(Deck::Military),
            Step::StrategicWarfare => self.strategic_warfare(),
            Step::Movement => self.movement(),
            Step::Command => self.command(),
            Step::AxisOffensive => self.axis_offensive(),
            Step::WesternOffensive => self.allied_offensive(Bloc::Western),
            Step::SovietOffensive => self.allied_offensive(Bloc::Soviet),
            Step::ObjectiveCheck => self.objective_check(),
            Step::SupplyCheck => self.supply_check(),
            Step::VictoryCheck => self.victory_check(),
            Step::Adjustment => self.adjustment(),
            Step::SectionCards => self.section_cards(),
            Step::NewGenerals => self.new_generals(),
            Step::Planning => self.ask(Question::Planning(Deck::Military)),
        }
    }

    /// Lists the choices in an open question. There is always one.
    pub fn list(&self, question: Question, out: &mut Vec<Choice>) {
        match question {
            Question::Replacements { army, air } => self.list_replacements(army, air, out),
            Question::SatelliteArmy => out.extend(self.deployments()),
            Question::ProductionTable { before } => self.list_allocations(before, out),
            Question::Directives { deck, budget, .. } => self.list_directives(deck, budget, out),
            Question::Marker { card, .. } => out.extend([Choice::Card(card), Choice::Done]),
            Question::AirLosses { .. } => self.list_air_losses(out),
            Question::Marches(front) => self.list_marches(front, out),
            Question::Transfers { left, of } => self.list_transfers(left, of, out),
            Question::AirMoves { left } => self.list_air_moves(left, out),
            Question::Surplus(area) => out.extend(self.most_junior(area).map(Choice::General)),
            Question::Dismissal(general) => self.list_dismissal(general, out),
            Question::Tie(post) => out.extend(self.most_senior(post).map(Choice::General)),
            Question::Pawns => self.list_pawns(out),
            Question::AttackOrder => self.list_attacks(out),
            Question::DefenceOrder => {
                out.extend(self.now.pawns.iter().map(|pawn| Choice::Area(pawn.area)));
            }
            Question::Leader(_) => self.list_suppliers(out),
            Question::Sections { .. } => self.list_sections(out),
            Question::GivingUp(player) => out.extend(
                self.now.available(Some(player)).map(Choice::General).chain([Choice::Done]),
            ),
            Question::NewGenerals { left, .. } => {
                // Whoever gets all that are left has nothing to choose.
                let count = self.now.available(None).count();
                let offered = if count > left.into() { count } else { 1 };
                out.extend(self.now.available(None).take(offered).map(Choice::General));
            }
            Question::Planning(deck) => self.list_plans(deck, out),
            Question::Proposals | Question::AttackOffers | Question::DefenceOffers => {
                unreachable!("sealed")
            }
        }
    }

    /// Carries out one of the listed choices.
    pub fn choose(&mut self, choice: Choice) {
        match self.now.question.expect("a choice answers a question") {
            Question::Replacements { army, air } => self.replace(army, air, choice),
            Question::SatelliteArmy => self.deploy(choice),
            Question::ProductionTable { before } => self.allocate(before, choice),
            Question::Directives { deck, budget, has_played } => {
                self.direct(deck, budget, has_played, choice);
            }
            Question::Marker { budget, .. } => self.place_marker(budget, choice),
            Question::AirLosses { left } => self.take_air_loss(left, choice),
            Question::Marches(front) => self.march(front, choice),
            Question::Transfers { left, of } => self.transfer(left, of, choice),
            Question::AirMoves { left } => self.fly(left, choice),
            Question::Surplus(_) => self.remove_head(choice),
            Question::Dismissal(general) => self.rule_on(general, choice),
            Question::Tie(post) => self.appoint(post, choice),
            Question::Pawns => self.place_pawn(choice),
            Question::AttackOrder | Question::DefenceOrder => self.open_battle(choice),
            Question::Leader(battle) => self.supply_leader(battle, choice),
            Question::Sections { taken } => self.take_section(taken, choice),
            Question::GivingUp(player) => self.give_up(player, choice),
            Question::NewGenerals { player, left } => self.pick_general(player, left, choice),
            Question::Planning(deck) => self.plan(deck, choice),
            Question::Proposals | Question::AttackOffers | Question::DefenceOffers => {
                unreachable!("sealed")
            }
        }
    }
}
