//! Pairing damaged aircraft, and spending points.

use adjutant_air::{
    Kind, Unit, forces::Fleet, orders::Orders, planner, view::Command, words::count,
};
use adjutant_engine::Rng;
use adjutant_host::{Error, Result};
use maud::{Markup, html};

use super::{Drawing, Editor};
use crate::pages::fields::{
    bare_number, chip, insert_button, remove_button, select, set_button, tool_button,
};

pub(super) fn found_group(command: &Command, orders: &mut Orders) -> Result<()> {
    orders.new_group = Some(
        planner::compound(command, &mut Rng::with_seed(command.camp.whim.into()))
            .ok_or_else(|| Error::invalid("there is no room for another group"))?,
    );
    orders.buildings.push(command.camp.forces.sites(Kind::Building).count() as u32 + 1);
    Ok(())
}

/// Drops the orders for the sites of a group that is no longer to be founded.
pub(super) fn align(command: &Command, orders: &mut Orders) {
    let vacant = vacant_sites(command, orders);
    [&mut orders.buildings, &mut orders.rushed]
        .into_iter()
        .for_each(|numbers| numbers.retain(|number| vacant.contains(number)));
}

/// The sites that can be ordered: a new group's first, since it must have one, and then the rest.
fn vacant_sites(command: &Command, orders: &Orders) -> Vec<u32> {
    let forces = &command.camp.forces;
    let first_new = forces.sites(Kind::Building).count() as u32 + 1;
    let mut new =
        (first_new..).take(orders.new_group.as_ref().map_or(0, |group| group.sites.len()));
    let old =
        forces.sites(Kind::Building).filter(|(_, site)| site.is_vacant()).map(|(number, _)| number);
    new.next().into_iter().chain(old).chain(new).collect()
}

impl Editor<'_> {
    pub(super) fn pairs(&self, pairs: &[[Unit; 2]]) -> Drawing {
        let (command, forces) = (self.command, &self.command.camp.forces);
        let panel = html! {
            section.card.stack {
                ul.plain {
                    @for (index, [repaired, spent]) in pairs.iter().enumerate() {
                        li.row {
                            span.grow { "Repair " (repaired) " from " (spent) }
                            (remove_button("", index, "this pair"))
                        }
                    }
                }
                @for (kind, fleet) in [Kind::Fighter, Kind::Bomber]
                    .into_iter()
                    .flat_map(|kind| forces.fleets(kind).iter().map(move |fleet| (kind, fleet))) {
                    @let unpaired: Vec<_> = fleet
                        .damaged
                        .iter()
                        .map(|&number| Unit::new(command.side, kind, number))
                        .filter(|unit| !pairs.as_flattened().contains(unit))
                        .collect();
                    div.row {
                        span.grow {
                            (command.home().type_name(&fleet.aircraft))
                            ": "
                            (unpaired.len())
                            " will roll"
                        }
                        @if let Some(pair) = unpaired.first_chunk::<2>() {
                            (insert_button("", pairs.len(), pair, "Pair two"))
                        }
                    }
                }
            }
        };
        let lead = format!(
            "In each pair one is repaired and the other written off. The rest each have a chance \
             of {}%.",
            command.camp.repair_chance(command.rules())
        );
        Drawing {
            title: "Pair damaged aircraft".to_owned(),
            lead,
            panel,
            layer: html! {},
            submit: "Roll for the rest",
            focus: None,
        }
    }

    pub(super) fn orders(&self, orders: &Orders) -> Drawing {
        let (command, camp, rules) = (self.command, self.command.camp, self.command.rules());
        let (forces, prices, next_week) = (&camp.forces, &rules.prices, command.week + 1);
        let line = |name: &str, has: String, price: u32, path: &str, ordered: u16| {
            html! {
                tr {
                    th scope="row" {
                        (name)
                        br;
                        span.hint { (has) }
                    }
                    td.number { (price) }
                    td { (bare_number(path, name, ordered, 9999)) }
                }
            }
        };
        let ready =
            |fleet: &Fleet| format!("{} ready, {} damaged", fleet.ready.len(), fleet.damaged.len());
        let due_next_week =
            forces.sites(Kind::Building).filter(|(_, site)| site.due == Some(next_week)).count()
                + [
                    (&orders.buildings, rules.economy.building_weeks),
                    (&orders.rushed, rules.economy.rushed_weeks),
                ]
                .iter()
                .filter(|&&(_, weeks)| weeks == 1)
                .map(|(sites, _)| sites.len())
                .sum::<usize>();
        let income = (forces.count(Kind::Building) as usize + due_next_week)
            * rules.economy.points_per_building as usize;
        let left = i64::from(camp.points) - orders.cost(rules) as i64;
        let panel = html! {
            dl.figures.budget {
                div {
                    dt { "To spend" }
                    dd { (camp.points) }
                }
                div {
                    dt { "Left" }
                    dd.bad[left < 0] { (left) }
                }
                div {
                    dt { "Next income" }
                    dd { (income) }
                }
            }
            p.hint {
                "Next week's income is that if no building is lost. Unspent points "
                (if rules.economy.keep_points { "are kept." } else { "lapse." })
            }
            section.card.stack {
                h3 { "Ready in week " (next_week) }
                table.orders {
                    thead {
                        tr {
                            th { "Order" }
                            th.number { "Price" }
                            th { "Number" }
                        }
                    }
                    tbody {
                        @for (fleet, aircraft) in forces.fighters.iter().zip(&command.home().fighters) {
                            (line(
                                &aircraft.name,
                                ready(fleet),
                                prices.fighter,
                                &format!("fighters.{}", aircraft.id),
                                orders.fighters.get(&aircraft.id).copied().unwrap_or(0),
                            ))
                        }
                        (line(
                            &command.home().bomber.name,
                            ready(&forces.bombers),
                            prices.bomber,
                            "bombers",
                            orders.bombers,
                        ))
                        (line(
                            "Flak unit",
                            format!("{} of {}", forces.count(Kind::Flak), rules.most(Kind::Flak)),
                            prices.flak,
                            "flak",
                            orders.flak,
                        ))
                        (line(
                            &count(prices.guns_in_lot, "AAA gun"),
                            format!("{} of {}", forces.count(Kind::Aaa), rules.most(Kind::Aaa)),
                            prices.aaa,
                            "aaa_lots",
                            orders.aaa_lots,
                        ))
                    }
                }
                (self.marking.list_under(&["fighters"]))
            }
            (self.construction(orders))
            (self.extras(orders))
            p.row { (tool_button("propose", "Let a bot choose")) (tool_button("clear", "Order nothing")) }
        };
        Drawing {
            title: "Build".to_owned(),
            lead: format!(
                "Week {} is over. The forecast for the next: {}.",
                command.week,
                self.visit.view.forecast.unwrap_or(command.sky)
            ),
            panel,
            layer: html! {
                @if let Some(group) = &orders.new_group { (self.compound("new_group", group, "planned")) }
            },
            submit: "Hand in the orders",
            focus: Some(self.plotter.focus([command.home().at], rules.ground.territory_nm)),
        }
    }

    fn construction(&self, orders: &Orders) -> Markup {
        let (command, rules, forces) =
            (self.command, self.command.rules(), &self.command.camp.forces);
        let vacant = vacant_sites(command, orders);
        let choice = |path, label: &str, weeks: u32, price: u32, own: &[u32], others: &[u32]| {
            let free: Vec<_> =
                vacant.iter().copied().filter(|number| !others.contains(number)).collect();
            let most = free.len().min(own.len().max((command.camp.points / price) as usize));
            select(
                path,
                &format!("{label}: {price} points, stands in week {}", command.week + weeks),
                (0..=most).map(|number| (&free[..number], number.to_string(), number == own.len())),
            )
        };
        html! {
            section.card.stack {
                h3 { "Resource buildings" }
                p.hint {
                    (forces.count(Kind::Building))
                    " stand, "
                    (forces.pending(Kind::Building))
                    " are being built, and "
                    (count(vacant.len(), "site"))
                    " can be built on."
                }
                (choice(
                    "buildings",
                    "Build",
                    rules.economy.building_weeks,
                    rules.prices.building,
                    &orders.buildings,
                    &orders.rushed,
                ))
                (choice(
                    "rushed",
                    "Rush",
                    rules.economy.rushed_weeks,
                    rules.prices.rushed_building,
                    &orders.rushed,
                    &orders.buildings,
                ))
                div.row {
                    @if orders.new_group.is_some() {
                        span.grow { "Drag the new group on the map." }
                        (set_button("new_group", (), "Do not found it"))
                    } @else if forces.may_found_group(rules) { (tool_button("found", "Found a new group")) }
                }
                (self.marking.list_under(&["new_group", "buildings", "rushed"]))
            }
        }
    }

    /// Hangars and repairs, if the ruleset sells them.
    fn extras(&self, orders: &Orders) -> Markup {
        let (prices, forces) = (&self.command.rules().prices, &self.command.camp.forces);
        let damaged = [Kind::Fighter, Kind::Bomber].into_iter().flat_map(|kind| {
            forces
                .fleets(kind)
                .iter()
                .flat_map(|fleet| &fleet.damaged)
                .map(move |&number| Unit::new(self.command.side, kind, number))
        });
        html! {
            @if let Some(price) = prices.hangar {
                fieldset.chips {
                    legend { "Rebuild hangars, for " (price) " each" }
                    @for (number, _) in forces.sites(Kind::Hangar).filter(|(_, site)| site.is_vacant()) {
                        (chip("hangars", number, number, orders.hangars.contains(&number)))
                    }
                }
            }
            @if let Some(price) = prices.repair {
                fieldset.chips {
                    legend { "Buy repairs, for " (price) " each" }
                    @for unit in damaged { (chip("repairs", unit, unit, orders.repairs.contains(&unit))) }
                }
            }
            (self.marking.list_under(&["hangars", "repairs"]))
        }
    }
}
