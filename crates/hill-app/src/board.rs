//! The main page: the map, the open question, and all that lies beside the board.

use adjutant_engine::{Rng, Skill};
use adjutant_hill::{
    Action, Choice, Clique, GeneralId, Pack, Player, Position, Seat, Setup, Step, Topic, View, War,
    bot,
    pack::{Row, Track},
    position::{Place, Status},
};
use adjutant_host::{
    Result,
    web::{Seated, post_button, rewind_form},
};
use maud::{Markup, html};
use serde_json::json;
use strum::VariantArray;

use crate::{map, summary};

pub const NOTICE: &str = "Unofficial. It follows the sequence of Carlos Márquez Linares's board game, but its map, cards and numbers are our own. The regime and army that it is about waged a war of aggression and genocide.";
const RECENT_EVENTS: u64 = 12;

pub fn page(at: &Seated<War>) -> Result<Markup> {
    let (view, setup) = (at.view(), &*at.game.setup);
    let (now, pack, url) = (view.now, &setup.pack, at.url("api/actions"));
    let events = at.host.events(
        &at.game,
        at.seat,
        at.game.revision(at.seat).saturating_sub(RECENT_EVENTS),
    )?;
    Ok(html! {
        div.table {
            (map::draw(pack, now, view.choices()))
            div.side {
                section.card.stack.asked { (question(setup, &view, &url)) }
                section.card.stack { (standings(setup, &view)) (tracks(pack, now)) }
                (fold("latest", "Latest", true, &html! { ul.plain.hint { @for heard in events.iter().rev() { li { (heard.text) } } } }))
                (fold("cards", "Directives", false, &directives(pack, now)))
                (fold("generals", "Generals", false, &generals(pack, now)))
                @if let (Some(own), None) = (view.own(), &now.ending) { (fold("orders", "Standing orders", false, &standing_orders(own, &url))) }
                @if at.seat == Seat::Referee { (fold("rewind", "Rewind", false, &rewind_form(at)?)) }
                p.hint { "Counters show an army's steps: 1 Reduced, 2 Regular, 3 Panzer; s is a Satellite's. Grey areas are Axis, and striped ones Disputed." }
                p.hint { (NOTICE) }
            }
        }
    })
}

fn fold(id: &str, title: &str, is_open: bool, content: &Markup) -> Markup {
    html! { details.card id=(id) open[is_open] { summary { strong { (title) } } (content) } }
}

fn question(setup: &Setup, view: &View, url: &str) -> Markup {
    let (now, pack) = (view.now, &setup.pack);
    let advice = bot::advise(setup, view, Skill::Plain, &mut Rng::with_seed(0));
    let button = |choice| {
        let class =
            if matches!(choice, Choice::Done | Choice::Next) { "small primary" } else { "small" };
        post_button(url, Action::Choose(choice), &now.label(pack, choice), class, None)
    };
    html! {
        @if let Some(ending) = &now.ending {
            h2.sentence { (summary::verdict(ending)) }
        } @else if let (Some(own), Some(advice)) = (view.own(), advice) {
            h2 { (now.prompt(pack, own.offers.len())) }
            div.row { @for &choice in &own.choices { (button(choice)) } }
            div.row {
                span.grow.hint { "The staff suggests " strong { (now.label(pack, advice.choice)) } ". " (advice.reason) }
                (post_button(url, Action::Choose(advice.choice), "Do that", "quiet", None))
                @if view.can_undo { (post_button(url, Action::Undo, "Undo", "quiet", None)) }
            }
        } @else {
            h2 { "Waiting for " @if let Some(player) = now.decider() { (player) } @else { "sealed offers" } }
            p.hint { (now.prompt(pack, usize::MAX)) }
        }
    }
}

fn standings(setup: &Setup, view: &View) -> Markup {
    let objective = |player: Player| {
        view.cliques[player as usize]?.objective.map(|card| &setup.pack.objectives[card])
    };
    html! {
        table.compact {
            thead { tr { th { "Clique" } @if setup.is_competitive() { th { "Prestige" } } th { "Sections" } } }
            tbody {
                @for &player in setup.players() {
                    tr {
                        th scope="row" { (player) @if view.player == Some(player) { " (you)" } }
                        @if setup.is_competitive() { td { (view.now.prestige[player as usize]) } }
                        td { (summary::sections(view.now, player)) }
                    }
                }
            }
        }
        @for (player, card) in setup.players().iter().filter_map(|&player| Some((player, objective(player)?))) {
            p.hint { (player) "'s Objectives: " strong { (card.name) } ". 1 for each of the " (card.group) ", and " (card.prestige) " if " (card.goal) "." }
        }
    }
}

fn tracks(pack: &Pack, now: &Position) -> Markup {
    let line = |title: &str, items: Vec<String>| html! { p.hint { strong { (title) } " " (items.join(" · ")) } };
    html! {
        dl.figures {
            div { dt { "Fanaticism" } dd { (now.fanaticism) } }
            div { dt { "Resources" } dd { (now.resources(pack)) } }
            div { dt { "Strategic" } dd { (now.strategic_warfare) } }
        }
        (line("Air", Track::VARIANTS.iter().map(|&track| format!("{track} {}", now.air[track as usize])).collect()))
        (line("Table", Row::VARIANTS.iter().map(|&row| format!("{row} {}", now.row(row))).collect()))
    }
}

/// Those in hand or in play, and while planning those that can be had.
fn directives(pack: &Pack, now: &Position) -> Markup {
    let shown = pack.directives.iter().zip(&now.cards).filter(|(card, held)| match held.place {
        Place::Deck => {
            now.step == Step::Planning && (card.years[0]..=card.years[1]).contains(&now.turn.year)
        }
        place => matches!(place, Place::Hand | Place::InPlay),
    });
    html! {
        ul.plain {
            @for (card, held) in shown {
                li { strong { (card.name) } " " @if held.place == Place::InPlay { span.tag { "in play" } } p.hint { (card) @if held.progress > 0 { " Advanced " (held.progress) "." } } }
            }
        }
    }
}

fn generals(pack: &Pack, now: &Position) -> Markup {
    let mut known: Vec<_> = GeneralId::all(&pack.generals)
        .filter(|&id| !matches!(now.generals[id].status, Status::Unknown | Status::Out))
        .collect();
    known.sort_by_key(|&id| now.generals[id].owner);
    html! {
        table.compact {
            thead { tr { th { "General" } th { "Clique" } th { abbr title="Seniority, attack and defence" { "S/A/D" } } th { "Group" } th { "Status" } } }
            tbody {
                @for (general, officer) in known.into_iter().map(|id| (&pack.generals[id], now.generals[id])) {
                    tr {
                        td { (general.name) }
                        td { @if let Some(owner) = officer.owner { (owner) } }
                        td { (general.seniority) "/" (general.attack) "/" (general.defence) }
                        td { (general.group) }
                        td { @match officer.status {
                            Status::InCommand { post, .. } => (post.name(pack)),
                            Status::Questioned(_) => "Questioned",
                            Status::Activated => "Activated",
                            _ => "Available",
                        } }
                    }
                }
            }
        }
    }
}

fn standing_orders(own: &Clique, url: &str) -> Markup {
    let reviewable = Step::VARIANTS.iter().filter(|step| step.can_be_overruled());
    html! {
        form.stack data-post=(url) data-body=(json!(Action::Standing(own.standing.clone()))) data-any-revision {
            fieldset.chips {
                legend { "Leave to my staff" }
                @for topic in Topic::VARIANTS { label.chip { input type="checkbox" name="standing.delegated" value=(json!(topic)) checked[own.standing.delegated.contains(topic)]; (topic) } }
            }
            fieldset.chips {
                legend { "While I hold OKW, ask me before" }
                @for step in reviewable { label.chip { input type="checkbox" name="standing.reviewed" value=(json!(step)) checked[own.standing.reviewed.contains(step)]; (step) } }
            }
            p.row { button { "Give these orders" } }
        }
    }
}
