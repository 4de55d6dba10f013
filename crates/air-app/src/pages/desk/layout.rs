//! Placing the buildings before week 1.

use adjutant_air::{
    layout::{Compound, Layout},
    map::NM,
    words::count,
};
use adjutant_draw::Symbol;
use maud::{Markup, html};

use super::{Drawing, Editor};
use crate::{
    mapping::{STRUCTURE, Zoom, positions},
    pages::fields::Fold,
};

impl Editor<'_> {
    pub(super) fn layout(&self, layout: &Layout) -> Drawing {
        let (plotter, marking, ground) =
            (&self.plotter, self.marking, &self.command.rules().ground);
        let hangars = Fold {
            focus: Some(
                plotter.focus(layout.hangars.iter().copied().chain([self.command.home().at]), 0.5),
            ),
            faults: marking.under(&["hangars"]).count(),
            ..Fold::new("hangars", "Hangars", count(layout.hangars.len(), "hangar"))
        };
        let groups = Fold {
            focus: Some(plotter.focus([self.command.home().at], ground.territory_nm)),
            faults: marking.under(&["groups"]).count(),
            is_open: true,
            ..Fold::new("groups", "Resource buildings", count(layout.groups.len(), "group"))
        };
        let panel = html! {
            (groups.around(&html! {
                p {
                    "Drag a group anywhere on land from "
                    (ground.airfield_nm)
                    " to "
                    (ground.territory_nm)
                    " NM out. Zoom in to move single buildings: spread out, they are harder to bomb."
                }
                (marking.list_under(&["groups"]))
            }))
            (hangars.around(&html! {
                p {
                    "Drag each hangar anywhere within "
                    (ground.airfield_nm)
                    " NM of the airfield, off the runways."
                }
                (marking.list_under(&["hangars"]))
            }))
        };
        let hangar_handles = html! {
            @for (index, &at) in layout.hangars.iter().enumerate() {
                (plotter.point(
                    at,
                    [&format!("hangars[{index}]"), ""],
                    &format!("Hangar {}", index + 1),
                    &html! { (Symbol::Hangar) },
                ))
            }
        };
        let layer = html! {
            (plotter.frame.squares(positions(layout.hangars.iter().copied()), STRUCTURE, "standing"))
            (plotter.at_zoom(Zoom::Near, hangar_handles))
            @for (index, group) in layout.groups.iter().enumerate() {
                (self.compound(&format!("groups[{index}]"), group, "standing"))
            }
        };
        Drawing {
            title: "Place your buildings".to_owned(),
            lead: "They stay where you put them, and the enemy will know where that is. This \
                   layout is ready to hand in."
                .to_owned(),
            panel,
            layer,
            submit: "Hand in the layout",
            focus: Some(plotter.focus([self.command.home().at], ground.territory_nm)),
        }
    }

    /// A group that can be dragged whole, or site by site when the map is zoomed in.
    pub(super) fn compound(&self, part: &str, compound: &Compound, class: &str) -> Markup {
        let (plotter, ground) = (&self.plotter, &self.command.rules().ground);
        let sites = html! {
            (plotter.frame.circle(compound.centre.into(), ground.group_across_nm * NM / 2.0, "range"))
            @for (index, &at) in compound.sites.iter().enumerate() {
                (plotter.point(at, [&format!("{part}.sites[{index}]"), ""], &format!("Site {}", index + 1), &html! {}))
            }
        };
        html! {
            (plotter.frame.circle(compound.centre.into(), ground.resources_nm * NM, "zone"))
            (plotter.frame.squares(positions(compound.sites.iter().copied()), STRUCTURE, class))
            (plotter.at_zoom(Zoom::Near, sites))
            (plotter.point(compound.centre, [part, ""], "Resource group", &html! { (Symbol::Factory) }))
        }
    }
}
