//! The table: the map, the open question, and all that lies beside the board.

use adjutant_engine::Game;
use adjutant_hill::{Action, Clique, Seat, Step, Topic, War, position::Place};
use adjutant_host::{
    Result,
    web::{
        self,
        fields::{Fold, chip},
    },
};
use maud::{Markup, html};
use serde_json::json;
use strum::VariantArray;

use super::{NOTICE, Visit, sequence};

const LATEST_EVENTS: u64 = 60;

pub(super) fn present(visit: &Visit) -> Result<Markup> {
    let at = visit.at;
    let mut events = at.host.events(
        &at.game,
        at.seat,
        at.game.revision(at.seat).saturating_sub(LATEST_EVENTS),
    )?;
    events.reverse();
    let panel = html! {
        section.card.stack.asked { (sequence::strip(visit.now.step)) (visit.question()) }
        (visit.area_card())
        (visit.guide())
        section.card.stack.latest data-log {
            h3 { "Latest" }
            (visit.log(&events))
        }
        (visit.folds())
        @if let (Some(own), None) = (visit.view.own(), &visit.now.ending) {
            (Fold::new("orders", "Standing orders", "fewer questions").around(
                &standing_orders(own, &at.url("api/actions")),
            ))
        }
        @if at.seat == Seat::Referee { (Fold::new("rewind", "Rewind", "").around(&web::rewind_form(at)?)) }
        p.hint { (NOTICE) }
        (visit.footer())
    };
    Ok(visit.table(&panel))
}

/// The table as it stood when a phase began.
pub(super) fn past(visit: &Visit) -> Result<Markup> {
    let (at, chapters) = (visit.at, visit.at.host.chapters(&visit.at.game)?);
    let chapter =
        &chapters[visit.asked.chapter.unwrap_or(chapters.len()).clamp(1, chapters.len()) - 1];
    let (state, mut events): (War, _) = (
        at.host.state_at(&at.game, chapter)?,
        at.host.events_in(&at.game, at.seat, &chapters, chapter.number)?,
    );
    events.retain(|heard| !heard.undone);
    // Without a player, nothing is offered.
    let then =
        Visit::new(at, adjutant_hill::View { player: None, ..state.view(at.seat) }, visit.asked);
    let panel = html! {
        header.lead {
            h2.sentence { (chapter.name) }
            (web::stepper(&visit.query("chapter="), chapter.number, chapters.len()))
        }
        (then.area_card())
        section.card.stack {
            h3 { "What happened next" }
            (then.log(&events))
        }
        (then.folds())
    };
    Ok(then.table(&panel))
}

impl Visit<'_> {
    fn table(&self, panel: &Markup) -> Markup {
        html! { div.room.hill { (self.tracks()) (self.map()) div.panel { (panel) } } }
    }

    fn folds(&self) -> Markup {
        let (now, pack) = (self.now, self.pack);
        let held = now.cards_at(Place::InPlay).chain(now.cards_at(Place::Hand));
        let allocated = format!("{} of {} Resources", now.allocated(), now.resources(pack));
        html! {
            (self.objectives())
            (Fold::new("cards", "Directives", format!("{} in play", now.cards_at(Place::InPlay).count())).around(&html! {
                div.cards {
                    @for card in held {
                        div.piece { (self.directive(card)) }
                    }
                }
            }))
            (Fold::new("generals", "Generals", "").around(&self.generals()))
            (Fold::new("production", "Production Table", allocated).around(&self.production_table(&|_| html! {})))
            (Fold::new("sequence", "Sequence", format!("step {}", now.step.number())).around(
                &sequence::list(now.step),
            ))
            (Fold::new("key", "Key to the map", "").around(&super::map::key()))
        }
    }
}

fn standing_orders(own: &Clique, url: &str) -> Markup {
    let reviewable = Step::VARIANTS.iter().filter(|step| step.can_be_overruled());
    html! {
        form.stack data-post=(url) data-body=(json!(Action::Standing(own.standing.clone()))) data-any-revision {
            fieldset.chips {
                legend { "Leave to my staff" }
                @for topic in Topic::VARIANTS {
                    (chip("standing.delegated", topic, topic, own.standing.delegated.contains(topic)))
                }
            }
            fieldset.chips {
                legend { "While I hold OKW, ask me before" }
                @for step in reviewable {
                    (chip("standing.reviewed", step, step, own.standing.reviewed.contains(step)))
                }
            }
            p.row {
                button { "Give these orders" }
            }
        }
    }
}
