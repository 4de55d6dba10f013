//! Each side's map, route card and radio card, for its briefing and its kneeboards.

use adjutant_air::{
    BySide, Side,
    map::{NM, Point},
    plan::Role,
};
use adjutant_dcs::miz::Mission;
use adjutant_draw::{Sheet, png};
use maud::{Markup, Render, html};
use rayon::prelude::*;

use super::stage::coalition;
use crate::{
    briefing::Briefing,
    mapping::{Plotter, clusters},
    stamp::PREFIX,
};

type Page = (&'static str, fn(&Briefing) -> Markup);

/// Kneeboards sort by name.
const PAGES: [Page; 3] =
    [("1-target", target_map), ("2-route", route_card), ("3-radios", radio_card)];

pub(super) fn add(mission: &mut Mission, briefings: &BySide<Briefing>) {
    let jobs: Vec<_> =
        Side::BOTH.into_iter().flat_map(|side| PAGES.map(|page| (side, page))).collect();
    let pictures: Vec<_> = jobs
        .into_par_iter()
        .map(|(side, (name, draw))| (side, name, png(&draw(&briefings[side]))))
        .collect();
    for (side, name, picture) in pictures {
        let (own, file_name) = (briefings[side].own, format!("{PREFIX}-{name}-{side}.png"));
        // A kneeboard belongs to a type, so the enemy would see one for a type that it flies too.
        let is_private = |id: &&String| briefings[side.enemy()].own.home.fighter(id).is_none();
        for aircraft in own.wing().flights.iter().map(|flight| &flight.aircraft).filter(is_private)
        {
            mission.add_kneeboard_page(aircraft, &file_name, picture.clone());
        }
        mission.add_briefing_picture(coalition(side), &file_name, picture);
    }
}

/// What the attack is after, or what the defence has to guard.
fn target_map(briefing: &Briefing) -> Markup {
    let plotter = Plotter::picture(briefing.setup, briefing.targets(), 2.5 * NM);
    let title = format!(
        "Week {}: {} {}",
        briefing.week,
        if briefing.own.role == Role::Attack { "attack" } else { "defend" },
        briefing.setup.home(briefing.attacker.enemy()).name
    );
    html! { (plotter.theatre()) (briefing.layers(&plotter)) (Sheet::banner(&title)) }
}

fn route_card(briefing: &Briefing) -> Markup {
    let sections = briefing.routes();
    Sheet {
        title: format!("Week {}: routes, from {}", briefing.week, briefing.start_time),
        columns: &[0.0, 0.18, 0.31, 0.48, 0.69, 0.85],
        sections,
    }
    .render()
}

fn radio_card(briefing: &Briefing) -> Markup {
    let mut sections = briefing.roster();
    sections.push(("Weather".to_owned(), vec![vec![briefing.weather.to_string()]]));
    Sheet {
        title: format!("Week {}: radios and slots", briefing.week),
        columns: &[0.0, 0.3, 0.52],
        sections,
    }
    .render()
}

impl Briefing<'_> {
    /// The places that the mission is fought over.
    pub fn targets(&self) -> Vec<Point> {
        let defender = self.attacker.enemy();
        let aims: Vec<_> =
            self.own.formations().map(|(formation, _)| formation.target.at).collect();
        let groups = clusters(self.setup, &self.landmarks[defender]).into_iter().map(|(at, _)| at);
        [self.setup.home(defender).at]
            .into_iter()
            .chain(if aims.is_empty() { groups.collect() } else { aims })
            .collect()
    }

    /// Everything that the side knows, on a map.
    pub fn layers(&self, plotter: &Plotter) -> Markup {
        html! {
            (plotter.landmarks(self.landmarks))
            (plotter.intel(self.own.side, self.own.intel))
            (plotter.deployment(&self.own))
        }
    }
}
