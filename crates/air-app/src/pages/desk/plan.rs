//! The week's plan: its folds, and those for cards, guns and convoys.

use adjutant_air::{
    Kind,
    map::{Area, Ground, Point},
    plan::{LONGEST_NOTES, Plan, Play, Post, Role},
    planner,
    rules::{Card, Effect},
    view::Command,
    words::count,
};
use adjutant_host::{Error, Result};
use maud::{Markup, html};
use serde_json::json;

use super::{Drawing, Editor};
use crate::pages::fields::{Fold, insert_button, number, remove_button, tool_button};

/// Changes a plan as one of its buttons asks: `guns`, `level 0` or `route 0`.
pub(super) fn use_tool(command: &Command, plan: &mut Plan, tool: &str) -> Result<()> {
    let (name, index) = tool.split_once(' ').unwrap_or((tool, ""));
    match (name, index.parse().ok().and_then(|index: usize| plan.formations.get_mut(index))) {
        ("guns", _) => {
            Plan { flak: plan.flak, aaa: plan.aaa, .. } = planner::plan(command, Vec::new());
        }
        ("level", Some(formation)) => {
            for waypoint in formation.inbound.iter_mut().chain(&mut formation.outbound) {
                (waypoint.altitude_ft, waypoint.speed_kt) =
                    (formation.target.altitude_ft, formation.target.speed_kt);
            }
        }
        ("route", Some(formation)) => {
            *formation = planner::reroute(command, formation).ok_or_else(|| {
                Error::invalid("no legal route to that aim point fits on the map at that altitude")
            })?;
        }
        _ => return Err(Error::invalid("there is no such tool")),
    }
    Ok(())
}

impl Editor<'_> {
    pub(super) fn plan(&self, plan: &Plan) -> Drawing {
        let (plotter, command) = (&self.plotter, self.command);
        let notes = Fold {
            faults: self.marking.under(&["notes"]).count(),
            ..Fold::new(
                "notes",
                "Briefing notes",
                if plan.notes.is_empty() { "none" } else { "written" },
            )
        };
        let panel = html! {
            (self.cards(plan))
            (self.bombers(plan))
            (self.wing(plan, Role::Attack))
            (self.wing(plan, Role::Defence))
            (self.guns(plan))
            @if !plan.convoys.is_empty() || self.marking.has("convoys") { (self.convoys(plan)) }
            (notes.around(&html! {
                label {
                    "For your pilots, in both missions"
                    textarea name="notes" rows="5" maxlength=(LONGEST_NOTES) { "\n" (plan.notes) }
                }
                (self.marking.list_under(&["notes"]))
            }))
            (self.visit.intel_fold(command.side))
            p.row { (tool_button("propose", "Start again from a bot's plan")) }
        };
        let layer = html! {
            g.part.of-guns { (plotter.guns(plan)) }
            g.part.of-convoys { (plotter.convoys(&plan.convoys)) }
            g.part.of-defence { (plotter.wing(command.side, Role::Defence, &plan.defence)) }
            g.part.of-attack { (plotter.wing(command.side, Role::Attack, &plan.attack)) }
            g.part.of-bombers { (plotter.formations(&plan.formations)) }
        };
        let outlook = match command.sky {
            sky if sky.bombers_fly() => "",
            sky if sky.fighters_fly() => " Bombers will stay home unless a card clears the sky.",
            _ => " Nobody will fly unless a card changes it.",
        };
        Drawing {
            title: format!("Plan week {}", command.week),
            lead: format!(
                "The forecast: {}.{outlook} Open a part, and drag its points on the map.",
                command.sky
            ),
            panel,
            layer,
            submit: "Hand in the plan",
            focus: Some(
                plotter.focus(
                    plan.formations
                        .iter()
                        .flat_map(|formation| formation.route().map(|waypoint| waypoint.at))
                        .chain([command.home().at, command.enemy_home().at]),
                    18.0,
                ),
            ),
        }
    }

    fn cards(&self, plan: &Plan) -> Markup {
        let (rules, hand) = (self.command.rules(), &self.command.camp.deck.hand);
        let value: u32 = plan
            .cards
            .iter()
            .filter_map(|play| rules.card(&play.card))
            .map(|card| u32::from(card.value))
            .sum();
        let gist =
            format!("{} in hand · {value} of {} played", hand.len(), rules.deck.value_per_week);
        let faults = self.marking.under(&["cards"]).count();
        Fold { faults, is_open: true, ..Fold::new("cards", "Cards", gist) }.around(&html! {
            div.hand {
                @for (place, card) in hand.iter().filter_map(|name| rules.card(name)).enumerate() {
                    @let copies_before = hand[..place]
                        .iter()
                        .filter(|name| **name == card.name)
                        .count();
                    (self.card(
                        plan,
                        card,
                        plan.cards.iter().enumerate().filter(|(_, play)| play.card == card.name).nth(copies_before),
                    ))
                }
            }
            @for (index, play) in plan.cards.iter().enumerate().filter(|(_, play)| !hand.contains(&play.card)) {
                p.row { (play.card) (remove_button("cards", index, &play.card)) }
            }
            (self.marking.list_under(&["cards"]))
        })
    }

    fn card(&self, plan: &Plan, card: &Card, played: Option<(usize, &Play)>) -> Markup {
        let new = played
            .is_none()
            .then(|| Play::new(self.command.rules(), card, [Kind::Building, Kind::Fighter]));
        html! {
            div.playing-card.played[played.is_some()] {
                button
                    type="button"
                    aria-pressed=(played.is_some())
                    data-remove=[played.map(|(index, _)| format!("cards[{index}]"))]
                    data-insert=[new.as_ref().map(|_| format!("cards[{}]", plan.cards.len()))]
                    data-value=[new.map(|play| json!(play))]
                { (card_face(card)) }
                @if let (Some((index, Play { victims: Some(victims), .. })), Effect::Sabotage { .. }) = (played, &card.effect) {
                    div.fields {
                        @for (field, (_, count)) in ["fighters", "bombers", "flak", "aaa", "buildings"]
                            .into_iter()
                            .zip(victims.counts()) {
                                (number(&format!("cards[{index}].victims.{field}"), field, count, 999))
                            }
                    }
                }
            }
        }
    }

    fn guns(&self, plan: &Plan) -> Markup {
        let (command, limits) = (self.command, &self.command.rules().limits);
        let ground = Ground::built(command.setup, command.side, &command.camp.forces);
        let in_area = |posts: &[Post], area| {
            posts.iter().filter(|post| ground.area(post.at) == Some(area)).count()
        };
        let places =
            plan.flak.iter().chain(&plan.aaa).map(|post| post.at).chain([command.home().at]);
        let fold = Fold {
            focus: Some(self.plotter.focus(places, 1.5)),
            faults: self.marking.under(&["flak", "aaa"]).count(),
            ..Fold::new(
                "guns",
                "Guns",
                format!(
                    "{} · {}",
                    count(plan.flak.len(), "flak unit"),
                    count(plan.aaa.len(), "AAA group")
                ),
            )
        };
        fold.around(&html! {
            table {
                thead {
                    tr {
                        th { "Area" }
                        th.number { "Flak units" }
                        th.number { "AAA groups" }
                    }
                }
                tbody {
                    @for area in Area::ALL {
                        tr {
                            th.sentence scope="row" { (area) }
                            @for (posts, most) in [
                                (&plan.flak, limits.flak_in_area),
                                (&plan.aaa, limits.aaa_groups_in_area),
                            ] {
                                td.number.bad[in_area(posts, area) > most as usize] {
                                    (in_area(posts, area))
                                    " of "
                                    (most)
                                }
                            }
                        }
                    }
                }
            }
            (self.marking.list_under(&["flak", "aaa"]))
            p.hint { "The enemy may have seen where they stood last week." }
            p.row { (tool_button("guns", "Place them all anew")) }
        })
    }

    fn convoys(&self, plan: &Plan) -> Markup {
        let rules = &self.command.rules().convoys;
        let fold = Fold {
            focus: Some(
                self.plotter.focus(
                    plan.convoys
                        .iter()
                        .flat_map(|route| route.0.iter().copied())
                        .chain([self.command.home().at]),
                    3.0,
                ),
            ),
            faults: self.marking.under(&["convoys"]).count(),
            ..Fold::new("convoys", "Convoys", count(plan.convoys.len(), "route"))
        };
        fold.around(&html! {
            (self.marking.list_at("convoys"))
            @for (index, route) in plan.convoys.iter().enumerate() {
                @let part = format!("convoys[{index}]");
                div.unit {
                    h3 { "Convoy " (index + 1) }
                    p {
                        "It drives for "
                        b { (format!("{:.0}", route.length() / rules.metres_per_minute())) }
                        " minutes; the rules ask for "
                        (rules.minutes)
                        " ± "
                        (rules.leeway_minutes)
                        "."
                    }
                    div.row {
                        @if let [.., before, end] = route.0[..] {
                            (insert_button(
                                &part, route.0.len() - 1, Point::towards(before, end, 0.5), "Add a turn",
                            ))
                        }
                        @if route.0.len() > 2 { (remove_button(&part, route.0.len() - 2, "the last turn")) }
                    }
                    (self.marking.list_under(&[&part]))
                }
            }
        })
    }
}

pub fn card_face(card: &Card) -> Markup {
    html! {
        span.value aria-label={ "Value " (card.value) } role="img" { (card.value) }
        strong { (card.name) }
        span.text { (card.effect) }
    }
}
