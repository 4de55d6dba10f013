//! Events with their dice, each pointing at its place on the map.

use adjutant_hill::{Event, Throw, pack::Face};
use adjutant_host::Heard;
use maud::{Markup, html};

use super::Visit;

/// False of what says nothing, and of the one secret that a shared screen must not show.
pub fn is_news(heard: &Heard<Event>) -> bool {
    !matches!(heard.event, Some(Event::Chose { .. } | Event::Dealt { .. }))
}

fn faces(throw: &Throw, side: &str) -> Markup {
    let sign = |face| match face {
        Face::Blank => "",
        Face::Cross => "✕",
        Face::Plane => "✈\u{fe0e}",
        Face::Star => "★",
        Face::Card => "▯",
    };
    html! { @for &face in &throw.faces { span class={ "die of-" (side) } title=(face) { (sign(face)) } } }
}

impl Visit<'_> {
    pub(super) fn log(&self, events: &[Heard<Event>]) -> Markup {
        html! {
            ul.plain.log tabindex="0" aria-label="Events" {
                @for heard in events.iter().filter(|heard| is_news(heard)) {
                    li { (self.entry(heard)) }
                }
            }
        }
    }

    fn entry(&self, heard: &Heard<Event>) -> Markup {
        let place = heard
            .event
            .as_ref()
            .and_then(Event::area)
            .and_then(|name| self.pack.area_ids().find(|&id| self.pack.areas[id].name == name));
        html! {
            @match (place, &heard.event) {
                _ if heard.undone => del { (heard.text) },
                (Some(area), _) => a href=(self.picking(Some(area))) data-swap { (heard.text) },
                (_, Some(Event::Began { .. }) | None) => strong { (heard.text) },
                _ => (heard.text),
            }
            @if let Some(
                Event::Attacked { axis, allied, .. }
                | Event::Defended { axis, allied, .. }
                | Event::Campaigns { axis, allied }
            ) = &heard.event {
                span.pool.thrown aria-hidden="true" {
                    (faces(axis, "white"))
                    span.hint { "\u{a0}against\u{a0}" }
                    (faces(allied, "blue"))
                }
            }
        }
    }
}
