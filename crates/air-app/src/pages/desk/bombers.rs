//! The attack's time of day and its bomber formations.

use adjutant_air::{
    Kind,
    map::Point,
    plan::{Formation, Plan, Waypoint},
    planner,
};
use maud::{Markup, html};

use super::{Editor, fighters::Row};
use crate::{
    briefing::legs,
    mapping::clusters,
    pages::fields::{Fold, insert_button, number, remove_button, set_button, tool_button},
};

impl Editor<'_> {
    pub(super) fn bombers(&self, plan: &Plan) -> Markup {
        let (command, most) = (self.command, self.command.rules().bombers.max_in_mission);
        let ready = command.camp.forces.count(Kind::Bomber);
        let places = plan
            .formations
            .iter()
            .flat_map(Formation::route)
            .map(|waypoint| waypoint.at)
            .chain([command.enemy_home().at]);
        let gist = format!("{} of {} · from {}", plan.bombers(), most.min(ready), plan.start_time);
        let fold = Fold {
            focus: Some(self.plotter.focus(places, 15.0)),
            faults: self.marking.under(&["formations"]).count(),
            ..Fold::new("bombers", "Attack: bombers", gist)
        };
        fold.around(&html! {
            div.fields {
                label.wide {
                    "Your attack starts at"
                    input type="time" name="start_time" value=(plan.start_time) required;
                }
            }
            (self.marking.list_at("formations"))
            @for (index, formation) in plan.formations.iter().enumerate() {
                (self.formation(plan, index, formation))
            }
            div.row {
                @if let Some(formation) = {
                    planner::extra_formation(command, plan)
                        .filter(|_| plan.formations.len() < most as usize)
                } { (insert_button("formations", plan.formations.len(), formation, "Add a formation")) }
                span.hint { (ready) " × " (command.home().bomber.name) " ready" }
            }
        })
    }

    fn formation(&self, plan: &Plan, index: usize, formation: &Formation) -> Markup {
        let (command, part, name) =
            (self.command, format!("formations[{index}]"), format!("Bombers {}", index + 1));
        let (inbound, outbound, aim) =
            (format!("{part}.inbound"), format!("{part}.outbound"), format!("{part}.target.at"));
        let (turns_in, turns_out) = (formation.inbound.len(), formation.outbound.len());
        let start = formation.inbound.first().unwrap_or(&formation.target).at;
        let rows =
            legs(start, formation.route().copied()).into_iter().enumerate().map(|(place, leg)| {
                let (label, list, item) = match place.checked_sub(turns_in) {
                    None => (if place == 0 { "Start" } else { "Turn" }, &inbound, Some(place)),
                    Some(0) => ("Target", &part, None),
                    Some(after) => (
                        if after == turns_out { "Exit" } else { "Turn" },
                        &outbound,
                        Some(after - 1),
                    ),
                };
                Row {
                    name: label.to_owned(),
                    part: item
                        .map_or_else(|| format!("{part}.target"), |item| format!("{list}[{item}]")),
                    waypoint: leg.to,
                    leg: (place > 0).then_some(leg),
                    remove: html! {
                        @if let (Some(item), "Turn") = (item, label) {
                            (remove_button(list, item, &format!("a turn of {name}")))
                        }
                    },
                }
            });
        let halfway = |end: Option<&Waypoint>| {
            end.map(|end| Waypoint { at: end.at.towards(formation.target.at, 0.5), ..*end })
        };
        let (minutes, required) =
            (formation.minutes_out(command), formation.minutes_required(command));
        let hangars = Point::mean(
            command
                .enemy
                .iter()
                .filter(|mark| mark.kind == Kind::Hangar && mark.standing)
                .map(|mark| mark.at),
        );
        html! {
            div.unit {
                div.row {
                    h3.grow { (name) }
                    (remove_button("formations", index, &name))
                }
                div.row {
                    div.fields { (number(&format!("{part}.size"), "Bombers", formation.size, 255)) }
                    p.grow {
                        "Over the target at "
                        b { (plan.start_time.after(formation.seconds_to_target())) }
                        "."
                        br;
                        "Starts "
                        b { (minutes) }
                        " minutes out; the least is "
                        b { (required) }
                        "."
                    }
                }
                div.row {
                    span.hint { "Aim at" }
                    @for (at, standing) in clusters(command.setup, command.enemy) {
                        (set_button(&aim, at, &format!("{standing} buildings")))
                    }
                    @if let Some(at) = hangars { (set_button(&aim, at, "hangars")) }
                    button.small.quiet
                        type="button"
                        data-focus=(self.plotter.focus([formation.target.at], 1.0))
                    { "Zoom in" }
                }
                (self.leg_table(&name, rows))
                div.row {
                    @if let Some(turn) = halfway(formation.inbound.last()) {
                        (insert_button(&inbound, turns_in, turn, "Add a turn in"))
                    }
                    @if let Some(turn) = halfway(formation.outbound.first()) {
                        (insert_button(&outbound, 0, turn, "Add a turn out"))
                    }
                    (tool_button(&format!("level {index}"), "Fly all as the bomb run"))
                    (tool_button(&format!("route {index}"), "Find a legal route"))
                }
                (self.marking.list_under(&[&part]))
            }
        }
    }
}
