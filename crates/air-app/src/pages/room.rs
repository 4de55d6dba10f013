//! The layout that most pages share: a map, and a panel beside it.

use adjutant_air::{Action, Kind, Seat, Side, camp::Mark, map::Point, view::View, words::count};
use adjutant_dcs::theatre::Theatre;
use adjutant_draw::{Frame, Symbol};
use maud::{Markup, html};
use serde_json::json;

use super::{Visit, fields::Fold};
use crate::{
    mapping::{Plotter, colour, symbol},
    setup::dcs_theatre,
};

/// A map of `theatre` that first shows `focus`.
pub fn map(
    frame: &Frame,
    theatre: &Theatre,
    focus: &str,
    controls: &Markup,
    content: &Markup,
) -> Markup {
    frame.page_map(focus, &theatre.projection.coordinates(frame.grid()), controls, content)
}

impl Visit<'_> {
    /// The map with all that the seat knows and `layer` on top, and `panel` beside it.
    pub fn room(&self, focus: Option<String>, layer: &Markup, panel: &Markup) -> Markup {
        self.room_of(&self.view, focus, layer, panel)
    }

    /// The same for another `view`, such as an earlier one.
    pub fn room_of(
        &self,
        view: &View,
        focus: Option<String>,
        layer: &Markup,
        panel: &Markup,
    ) -> Markup {
        let plotter = Plotter::page(self.setup);
        let bounds = self.setup.theatre.bounds;
        let controls = html! {
            @if matches!(view.seat, Seat::Commander(_)) && view.ending.is_none() {
                button type="button" data-map="pick" aria-pressed="false" data-local="aria-pressed" {
                    "Mark"
                }
            }
            @for side in Side::BOTH {
                button type="button" data-focus=(self.territory(view, side)) { (side.title()) }
            }
            button type="button" data-focus=(plotter.focus([bounds.south_west, bounds.north_east], 5.0)) {
                "All"
            }
        };
        let content = html! {
            (plotter.theatre())
            g #known { (self.known(view)) }
            g #layer { (layer) }
        };
        html! {
            // A new id has the browser start afresh, so that each phase opens on its own focus.
            div.room id={ "room-" (view.week) "-" (view.phase) } {
                (map(
                    &plotter.frame,
                    dcs_theatre(self.setup),
                    &focus.unwrap_or_else(|| plotter.front()),
                    &controls,
                    &content,
                ))
                div.panel { (panel) (legend()) }
            }
        }
    }

    /// What `view` knows of the ground, and its commander's marks.
    pub fn known(&self, view: &View) -> Markup {
        let plotter = Plotter::page(self.setup);
        html! {
            (plotter.landmarks(&view.landmarks))
            @for (side, camp) in view.camps.iter().filter_map(|(side, camp)| Some((side, (*camp)?))) {
                (plotter.own_ground(side, &camp.forces))
                @if view.seat == Seat::Commander(side) {
                    (plotter.intel(side, &camp.intel))
                    (plotter.marks(&camp.marks))
                }
            }
        }
    }

    /// A `data-focus` on a side's airfield and buildings.
    pub fn territory(&self, view: &View, side: Side) -> String {
        let own = view.camps[side]
            .into_iter()
            .flat_map(|camp| camp.forces.groups.iter().map(|group| group.centre));
        Plotter::page(self.setup).focus(
            view.landmarks[side]
                .iter()
                .map(|mark| mark.at)
                .chain(own)
                .chain([self.setup.home(side).at]),
            3.0,
        )
    }

    /// A commander's intel and marks.
    pub fn intel_fold(&self, side: Side) -> Markup {
        let Some(camp) = self.view.camps[side] else { return html! {} };
        let seen = |kind| camp.intel.iter().filter(move |seen| seen.kind == kind);
        let fold = Fold {
            focus: Some(self.territory(&self.view, side.enemy())),
            ..Fold::new(
                "intel",
                "Intel",
                format!(
                    "{} · {}",
                    count(camp.intel.len(), "sighting"),
                    count(camp.marks.len(), "mark")
                ),
            )
        };
        fold.around(&html! {
            @for &due in &self.view.convoys[side.enemy()] {
                p.notice { "The enemy has a convoy coming in week " (due.max(self.view.week)) "." }
            }
            ul.plain {
                @for (kind, noun) in [
                    (Kind::Flak, "Flak"),
                    (Kind::Aaa, "AAA"),
                    (Kind::Fighter, "Fighters"),
                    (Kind::Bomber, "Bombers"),
                ] {
                    @if let Some(week) = seen(kind).map(|seen| seen.week).max() {
                        li {
                            span class=(colour(side.enemy())) { (symbol(kind).icon()) }
                            " "
                            (noun)
                            ": seen in "
                            (count(seen(kind).count(), "place"))
                            ", last in week "
                            (week)
                        }
                    }
                }
                @for mark in &camp.marks {
                    li.row {
                        span.amber { (Symbol::Flag.icon()) }
                        span.grow { (mark.label) }
                        (self.button(&Action::Unmark(mark.clone()), "Remove", "quiet small"))
                    }
                }
            }
            p.hint {
                "Your aircraft report what they pass, if they come home. To add a note of your own, \
                 press Mark and then a place on the map."
            }
        })
    }

    /// The form that `map.js` opens for a picked place.
    pub fn mark_dialog(&self) -> Markup {
        html! {
            dialog data-pick aria-label="New mark" {
                form.stack
                    data-post=(self.actions_url())
                    data-body=(json!(Action::Mark(Mark { at: Point::default(), label: String::new() })))
                {
                    input type="hidden" name="mark.at" data-json data-local="value";
                    label {
                        "What is here?"
                        input type="text" name="mark.label" maxlength="80" required;
                    }
                    button.primary { "Mark it" }
                }
                form method="dialog" {
                    button.quiet { "Cancel" }
                }
            }
        }
    }
}

fn legend() -> Markup {
    let keys = [
        (Symbol::Airfield, "airfield"),
        (Symbol::Factory, "resources"),
        (Symbol::Flak, "flak"),
        (Symbol::Guns, "AAA"),
        (Symbol::Target, "aim point"),
        (Symbol::Truck, "convoy"),
        (Symbol::Cross, "loss"),
    ];
    html! { p.legend.hint { @for (symbol, name) in keys { span { (symbol.icon()) " " (name) } } } }
}
