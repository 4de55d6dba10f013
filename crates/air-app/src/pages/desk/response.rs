//! Answering the enemy's cards.

use adjutant_air::{
    Kind, Unit,
    plan::{Basket, Role},
    response::{Demand, Response},
    words::{count, list},
};
use maud::{Markup, html};

use super::{Drawing, Editor};
use crate::{
    mapping::Plotter,
    pages::fields::{chip, radio},
};

impl Editor<'_> {
    pub(super) fn response(&self, response: &Response) -> Drawing {
        let (command, camp) = (self.command, self.command.camp);
        let wings = [(Role::Attack, &response.attack), (Role::Defence, &response.defence)];
        let panel = html! {
            @for (index, &demand) in camp.demands.iter().enumerate() {
                @let part = format!("give_up[{index}]");
                section.card.stack {
                    h3 { (demand) }
                    (self.victims(&part, demand, response.give_up.get(index).map_or(&[], Vec::as_slice)))
                    (self.marking.list_under(&[&part]))
                }
            }
            @for (role, wing) in wings.into_iter().filter_map(|(role, wing)| Some((role, wing.as_ref()?))) {
                p.notice {
                    "Your "
                    (role)
                    " then flies "
                    (list(
                        wing.flights.iter()
                            .map(|flight| format!("{} × {}", flight.size, command.home().type_name(&flight.aircraft))),
                    ))
                    ", and parks "
                    (count(wing.spares.len(), "spare"))
                    "."
                }
            }
            @if let Some(sizes) = &response.formation_sizes {
                p.notice { "Your formations then have " (list(sizes)) " bombers." }
            }
            (self.marking.list_at("give_up"))
            (self.visit.intel_fold(command.side))
        };
        let demands = if camp.demands.is_empty() {
            "No card asks anything of you. Both sides always confirm, so that the wait tells \
             nothing."
        } else {
            "The enemy's cards take something from you. Choose what."
        };
        Drawing {
            title: "Plans are locked".to_owned(),
            lead: format!("The sky: {}. {demands}", command.sky),
            panel,
            layer: html! { @if let Some(plan) = &camp.plan { (Plotter::page(command.setup).guns(plan)) } },
            submit: "Confirm",
            focus: (!camp.demands.is_empty())
                .then(|| self.visit.territory(&self.visit.view, command.side)),
        }
    }

    fn victims(&self, part: &str, demand: Demand, given: &[Unit]) -> Markup {
        let (forces, side) = (&self.command.camp.forces, self.command.side);
        let kinds = match demand {
            Demand::Flak(_) => vec![Kind::Flak],
            Demand::AaaGroup => Vec::new(),
            Demand::Sabotage(basket)
                if basket.counts().any(|(kind, named)| named > forces.count(kind)) =>
            {
                Basket::KINDS.into()
            }
            Demand::Sabotage(basket) => {
                basket.counts().filter(|&(_, named)| named > 0).map(|(kind, _)| kind).collect()
            }
        };
        let chips = |kind, legend: &str, numbers: &[u32]| {
            let units = numbers.iter().map(|&number| Unit::new(side, kind, number));
            html! {
                @if !numbers.is_empty() {
                    fieldset.chips {
                        legend.sentence { (legend) }
                        @for unit in units { (chip(part, unit, unit.number, given.contains(&unit))) }
                    }
                }
            }
        };
        html! {
            @for kind in kinds {
                @if kind == Kind::Fighter {
                    @for fleet in &forces.fighters {
                        (chips(kind, self.command.home().type_name(&fleet.aircraft), &fleet.ready))
                    }
                } @else {
                    (chips(kind, &format!("{}s", kind.noun()), &forces.available(kind)))
                }
            }
            @if demand == Demand::AaaGroup {
                fieldset.chips {
                    legend { "AAA groups" }
                    @for battery in &forces.aaa {
                        @let guns: Vec<_> = battery
                            .guns
                            .iter()
                            .map(|&gun| Unit::new(side, Kind::Aaa, gun))
                            .collect();
                        (radio(
                            part,
                            &guns,
                            format!("Group {}: {}", battery.number, count(guns.len(), "gun")),
                            guns == given,
                        ))
                    }
                }
            }
        }
    }
}
