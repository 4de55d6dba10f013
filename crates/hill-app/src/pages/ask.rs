//! The open question, and each choice in the shape that suits it.

use adjutant_engine::{Rng, Skill};
use adjutant_hill::{Action, Choice, Question, Seat, bot};
use adjutant_host::{App, web::post_button};
use maud::{Markup, html};
use serde_json::json;

use super::{Visit, guide, map::places, pieces::badge, start::sharing};
use crate::{HillApp, summary};

/// The id of a choice's form, by which the map presses it.
pub fn form_id(index: usize) -> String {
    format!("choice-{index}")
}

fn is_closing(choice: Choice) -> bool {
    matches!(choice, Choice::Done | Choice::Next)
}

impl Visit<'_> {
    pub(super) fn question(&self) -> Markup {
        let (now, pack) = (self.now, self.pack);
        html! {
            @if let Some(ending) = &now.ending {
                h2.sentence { (summary::verdict(ending)) }
                p {
                    a.button href={ (self.at.url("history")) (self.query("chapter=1")) } {
                        "Step through the war"
                    }
                }
            } @else if let Some(own) = self.view.own().filter(|own| !own.choices.is_empty()) {
                h2 { (now.prompt(pack, own.offers.len())) }
                (self.battle_in_question())
                (self.choices())
                (self.suggestion())
            } @else {
                h2 {
                    "Waiting for "
                    @if let Some(player) = now.decider() {
                        (badge(player)) " " (player)
                    } @else {
                        "sealed offers"
                    }
                }
                p.hint { (now.prompt(pack, usize::MAX)) }
            }
            @if !self.others.is_empty() { (self.passing()) }
        }
    }

    /// The buttons that are always at hand.
    pub(super) fn footer(&self) -> Markup {
        let closing = self.view.choices().iter().copied().find(|&choice| is_closing(choice));
        // A newcomer presses what stands out, and would give up points or a post.
        let is_wise = closing.is_some() && self.advice().map(|advice| advice.choice) == closing;
        html! {
            @if self.view.can_undo || closing.is_some() {
                div.footer {
                    div.row {
                        @if self.view.can_undo {
                            (post_button(&self.at.url("api/actions"), Action::Undo, "Undo", "", None))
                        }
                        span.grow {}
                        @if let Some(choice) = closing {
                            (self.offer(
                                choice,
                                if is_wise { "primary" } else { "" },
                                &html! { (self.now.label(self.pack, choice)) },
                            ))
                        }
                    }
                }
            }
        }
    }

    /// A button for `choice`, if it is open.
    fn offer(&self, choice: Choice, class: &str, content: &Markup) -> Markup {
        let repeats = matches!(
            choice,
            Choice::Raise(_)
                | Choice::Lower(_)
                | Choice::Recruit(_)
                | Choice::Lift(..)
                | Choice::Reinforce(_)
        );
        let name = matches!(choice, Choice::Raise(_) | Choice::Lower(_))
            .then(|| self.now.label(self.pack, choice));
        html! {
            @if let Some(index) = self.view.choices().iter().position(|&open| open == choice) {
                form.choice
                    id=(form_id(index))
                    data-post=(self.at.url("api/actions"))
                    data-body=(json!(Action::Choose(choice)))
                    data-repeats[repeats]
                {
                    button class=(class) aria-label=[name] { (content) }
                }
            }
        }
    }

    fn choices(&self) -> Markup {
        let (mut plain, mut pieces, mut on_map) = (Vec::new(), Vec::new(), Vec::new());
        for &choice in self.view.choices().iter().filter(|&&choice| !is_closing(choice)) {
            let button =
                || self.offer(choice, "small", &html! { (self.now.label(self.pack, choice)) });
            match (self.piece(choice), places(choice)) {
                (Some(face), _) => pieces.push(self.offer(choice, "piece", &face)),
                _ if matches!(choice, Choice::Raise(_) | Choice::Lower(_)) => {}
                (_, Some((area, _))) if Some(area) != self.picked() => on_map.push(button()),
                _ => plain.push(button()),
            }
        }
        let steppers = |row| {
            html! {
                td { (self.offer(Choice::Lower(row), "small", &html! { "−" })) }
                td { (self.offer(Choice::Raise(row), "small", &html! { "+" })) }
            }
        };
        html! {
            @if let (Some(Question::ProductionTable { .. }), None) = (self.now.question, self.now.under_review) {
                (self.production_table(&steppers))
            }
            @if !pieces.is_empty() {
                div.cards {
                    @for piece in pieces { (piece) }
                }
            }
            @if !plain.is_empty() {
                div.row {
                    @for button in plain { (button) }
                }
            }
            @if !on_map.is_empty() {
                details #listed {
                    summary.hint { "Click what is marked on the map, or pick from a list" }
                    div.row {
                        @for button in on_map { (button) }
                    }
                }
            }
        }
    }

    /// The face of a choice that is a card, a general or a battle.
    fn piece(&self, choice: Choice) -> Option<Markup> {
        let is_in_focus = |area| {
            self.picked().is_none_or(|picked| {
                picked == area
                    || !self
                        .view
                        .choices()
                        .iter()
                        .any(|&other| places(other).is_some_and(|(at, _)| at == picked))
            })
        };
        let battle = |area, from| {
            html! {
                strong { (self.now.label(self.pack, choice)) }
                (self.prospect(area, from))
            }
        };
        Some(match (choice, self.now.question?) {
            (Choice::Card(card), _) => self.directive(card),
            (Choice::General(general), _) => {
                html! { (self.general(general)) (self.chances_under(general)) }
            }
            (Choice::Section(section), _) => {
                html! {
                    strong { (section) }
                    span.hint { (guide::duties(section)) " " (guide::pay(self.setup, section)) }
                }
            }
            (Choice::Attack { area, from }, _) if is_in_focus(area) => battle(area, Some(from)),
            (Choice::Area(area), Question::DefenceOrder) => battle(area, None),
            (Choice::Area(area), Question::Pawns) => {
                battle(area, Some(self.now.best_approach(self.setup, area).unwrap_or(area)))
            }
            _ => return None,
        })
    }

    fn advice(&self) -> Option<bot::Advice> {
        bot::advise(self.setup, &self.view, Skill::Plain, &mut Rng::with_seed(0))
    }

    fn suggestion(&self) -> Markup {
        let Some(advice) = self.advice() else { return html! {} };
        html! {
            details #suggestion {
                summary.hint { "Suggest a move" }
                div.row {
                    span.grow {
                        strong { (self.now.label(self.pack, advice.choice)) }
                        ". "
                        (advice.reason)
                    }
                    (post_button(
                        &self.at.url("api/actions"), Action::Choose(advice.choice), "Do that", "small", None,
                    ))
                }
            }
        }
    }

    /// Links to the other seats on this screen. Each opens on a page that shows no secret.
    fn passing(&self) -> Markup {
        let links = |to: Seat| {
            self.others
                .iter()
                .filter(|&&(seat, _)| seat != to)
                .map(|&(_, link)| link)
                .chain([self.at.base.as_str()])
                .collect::<Vec<_>>()
        };
        let is_next =
            |seat| self.view.choices().is_empty() && !self.at.game.view(seat).choices().is_empty();
        html! {
            p.row {
                @for &(seat, link) in &self.others {
                    a.button.small[!is_next(seat)].primary[is_next(seat)] href=(sharing(link, &links(seat))) {
                        "Pass to "
                        (HillApp::introduce(seat)[0])
                    }
                }
            }
        }
    }
}
