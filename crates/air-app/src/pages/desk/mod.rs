//! A commander's open decision, as a draft that is edited on the map and checked at every change.

mod bombers;
mod build;
mod fighters;
mod layout;
pub mod plan;
mod response;

use std::mem::discriminant;

use adjutant_air::{
    Action, Campaign, Phase, orders::Orders, plan::Role, planner, view::Command, words::count,
};
use adjutant_engine::{Fault, Game};
use adjutant_host::{
    Error, Result,
    web::{Desk, DeskReply, DeskRequest, Link, parse_json},
};
use axum::{Json, body::Bytes, response::Response};
use maud::{Markup, html};

use super::{Asked, Visit, fields::Marking};
use crate::mapping::{Plotter, colour};

/// No legal draft is larger, so none that is gets drawn.
const LARGEST_DRAFT: usize = 200 << 10;

/// What draws a draft.
pub struct Editor<'a> {
    visit: &'a Visit<'a>,
    command: &'a Command<'a>,
    marking: Marking<'a>,
    plotter: Plotter<'a>,
}

/// A draft as it is drawn.
struct Drawing {
    title: String,
    lead: String,
    panel: Markup,
    layer: Markup,
    submit: &'static str,
    focus: Option<String>,
}

pub fn page(visit: &Visit, command: &Command) -> Result<Markup> {
    let at = visit.at;
    let (Some(first), Some(saved), None) = (
        Campaign::first_draft(visit.setup, &visit.view),
        at.host.draft(&at.game, at.seat)?,
        &command.camp.submitted,
    ) else {
        return Ok(waiting(visit, command));
    };
    // One phase has two decisions, pairs and then orders, and keeps one draft.
    let mut draft =
        if discriminant(&saved.action) == discriminant(&first) { saved.action } else { first };
    align(command, &mut draft);
    let (drawing, footer) = draw(visit, command, &draft)?;
    let panel = html! {
        (heading(&drawing))
        div #panel { (drawing.panel) }
        div.footer {
            (footer)
            div.row {
                button.quiet type="button" data-desk="undo" { "Undo" }
                button.quiet type="button" data-desk="redo" { "Redo" }
                output.saved.hint.grow {}
                button.primary type="button" data-desk="submit" { (drawing.submit) }
            }
        }
    };
    let desk = Desk {
        key: &format!("{} {}", saved.chapter, drawing.submit),
        draft: &draft,
        saved: Some((&saved.chapter, saved.version)),
        draw_url: at.url("desk"),
        submit_url: visit.actions_url(),
        content: visit.room(drawing.focus, &drawing.layer, &panel),
    };
    Ok(html! { (desk) (visit.mark_dialog()) })
}

/// Applies a tool to a draft, brings it into line, checks it and draws it.
pub async fn redraw(link: Link<Campaign>, body: Bytes) -> Result<Response> {
    link.open(move |at| {
        let visit = Visit::new(&at, Asked::default());
        let command = visit
            .view
            .command(visit.setup)
            .ok_or_else(|| Error::Forbidden("only a commander has a desk".into()))?;
        if body.len() > LARGEST_DRAFT {
            return Err(Error::TooLarge(format!("a draft may have {} KB", LARGEST_DRAFT >> 10)));
        }
        let DeskRequest { mut draft, tool } = parse_json(&body)?;
        match (tool.as_deref(), &mut draft) {
            (Some("propose"), _) => draft = at.game.proposal(at.seat).unwrap_or(draft),
            (Some(tool), Action::Plan(plan)) => plan::use_tool(&command, plan, tool)?,
            (Some("found"), Action::Build(orders)) => build::found_group(&command, orders)?,
            (Some("clear"), Action::Build(orders)) => *orders = Orders::default(),
            _ => {}
        }
        align(&command, &mut draft);
        let (drawing, footer) = draw(&visit, &command, &draft)?;
        let html = html! {
            div #panel { (drawing.panel) }
            (footer)
            svg {
                g #known { (visit.known(&visit.view)) }
                g #layer { (drawing.layer) }
            }
        };
        Ok(Json(DeskReply { draft, html: html.0 }))
    })
    .await
}

fn align(command: &Command, draft: &mut Action) {
    match draft {
        Action::Plan(plan) => planner::align(command, plan),
        Action::Respond(response) => {
            *response = planner::mended_response(command, std::mem::take(&mut response.give_up));
        }
        Action::Build(orders) => build::align(command, orders),
        _ => {}
    }
}

/// The drawing, and the verdict that goes under it.
fn draw(visit: &Visit, command: &Command, draft: &Action) -> Result<(Drawing, Markup)> {
    let faults: Vec<Fault> = Campaign::allows(visit.setup, &visit.view, draft)
        .err()
        .map_or(Vec::new(), |refusal| refusal.faults);
    let rules_url = visit.at.url("rules");
    let marking = Marking { faults: &faults, rules_url: Some(&rules_url) };
    let editor =
        Editor { visit, command, marking, plotter: Plotter::page(visit.setup).editing(&faults) };
    let mut drawing = match draft {
        Action::Layout(layout) => editor.layout(layout),
        Action::Plan(plan) => editor.plan(plan),
        Action::Respond(response) => editor.response(response),
        Action::Pair(pairs) => editor.pairs(pairs),
        Action::Build(orders) => editor.orders(orders),
        _ => return Err(Error::invalid("this action has no draft")),
    };
    drawing.layer = html! { g class=(colour(command.side)) { (drawing.layer) } };
    let verdict = html! {
        div #verdict role="status" {
            (marking.list_at(""))
            @if faults.is_empty() {
                p.good { "✓ Within the rules" }
            } @else {
                p.bad { (count(faults.len(), "fault")) " to mend" }
            }
        }
    };
    Ok((drawing, verdict))
}

fn heading(drawing: &Drawing) -> Markup {
    html! { header.lead { h2 { (drawing.title) } p { (drawing.lead) } } }
}

fn waiting(visit: &Visit, command: &Command) -> Markup {
    let (plotter, phase) = (Plotter::page(visit.setup), visit.view.phase);
    let plan = match &command.camp.submitted {
        Some(Action::Plan(plan)) => Some(&**plan),
        _ => command.camp.plan.as_ref().filter(|_| phase == Phase::Responses),
    };
    let layer = html! {
        @if let Some(plan) = plan {
            g class=(colour(command.side)) {
                (plotter.guns(plan))
                (plotter.convoys(&plan.convoys))
                (plotter.wing(command.side, Role::Attack, &plan.attack))
                (plotter.formations(&plan.formations))
            }
        }
    };
    let panel = html! {
        header.lead {
            h2 { "Handed in" }
            p {
                "You have finished the "
                (phase)
                " phase. It ends when the enemy has too; until then you can take yours back."
            }
            (visit.button(&Action::Withdraw, "Take it back", ""))
        }
        (visit.intel_fold(command.side))
    };
    html! { (visit.room(None, &layer, &panel)) (visit.mark_dialog()) }
}
