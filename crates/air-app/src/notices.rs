//! What a chat is told of a campaign.

use adjutant_air::{Campaign, Event, Kind, Side, map::NM, view::View};
use adjutant_draw::{PAGE, Sheet, png};
use adjutant_engine::Game;
use adjutant_host::{Notice, Result, web::Seated};
use maud::{Markup, html};

use crate::{
    mapping::{Plotter, colour},
    pages::{Asked, Visit, history},
};

pub fn of(at: &Seated<Campaign>, event: &Event) -> Result<Notice> {
    match *event {
        Event::WeekBegan { .. }
        | Event::Forecast { .. }
        | Event::MissionsReady { .. }
        | Event::Grounded
        | Event::Reopened { .. }
        | Event::Ended(_) => Ok(Notice { lines: vec![event.to_string()], picture: None }),
        Event::ResultsClosed { week } => report(&Visit::new(at, Asked::default()), week),
        _ => Ok(Notice::default()),
    }
}

fn report(visit: &Visit, week: u32) -> Result<Notice> {
    let is_result = |event: &Event| {
        matches!(
            event,
            Event::TallyIn { .. }
                | Event::MissionSkipped { .. }
                | Event::CardRevealed { .. }
                | Event::Standing { .. }
                | Event::Lost { .. }
                | Event::Income { .. }
        )
    };
    let events = history::weekly_events(visit, visit.at.seat)?
        .into_iter()
        .filter(|(when, event)| *when == week && is_result(event));
    let lines = [format!("The report of week {week}")]
        .into_iter()
        .chain(events.map(|(_, event)| event.to_string()));
    let state = history::close_of(visit, week)?;
    Ok(Notice {
        lines: lines.collect(),
        picture: Some(png(&picture(visit, &state.view(visit.at.seat)))),
    })
}

/// The front, and what each side has standing.
fn picture(visit: &Visit, view: &View) -> Markup {
    const FOOT: f64 = 120.0;
    let plotter =
        Plotter::picture(visit.setup, Side::BOTH.map(|side| visit.setup.home(side).at), 32.0 * NM);
    let standing = |side: Side, kind| {
        view.landmarks[side].iter().filter(|mark| mark.kind == kind && mark.standing).count()
    };
    html! {
        (plotter.theatre())
        (plotter.landmarks(&view.landmarks))
        (Sheet::banner(&format!("After week {}", view.week)))
        rect.paper y=(PAGE[1] - FOOT) width=(PAGE[0]) height=(FOOT) {}
        @for (side, y) in Side::BOTH.into_iter().zip([72.0, 30.0]) {
            text class={ "newest " (colour(side)) } x="32" y=(PAGE[1] - y) font-size="24" {
                (side.title())
                ": "
                (standing(side, Kind::Building))
                " buildings, "
                (standing(side, Kind::Hangar))
                " hangars, "
                (view.landmarks[side].iter().filter(|mark| !mark.standing).count())
                " in ruins"
            }
        }
    }
}
