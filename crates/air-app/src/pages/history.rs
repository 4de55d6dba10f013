//! The war so far: the situation, the diary, weekly reports, and the replay.

use adjutant_air::{Campaign, Event, Kind, Phase, Seat, Side, view::View, words::list};
use adjutant_draw::chart::{self, Series};
use adjutant_engine::Game;
use adjutant_host::{Error, Result, web};
use maud::{Markup, html};

use super::{Visit, forces, tally};
use crate::mapping::{Plotter, colour, symbol};

/// The events that `seat` was told and that no rewind has undone, each with its week.
pub fn weekly_events(visit: &Visit, seat: Seat) -> Result<Vec<(u32, Event)>> {
    let mut current = 1;
    let events = visit
        .at
        .host
        .events(&visit.at.game, seat, 0)?
        .into_iter()
        .filter(|heard| !heard.undone)
        .filter_map(|heard| heard.event);
    let dated = events.map(|event| {
        if let Event::WeekBegan { week, .. } = event {
            current = week;
        }
        (current, event)
    });
    Ok(dated.collect())
}

pub fn ending(visit: &Visit) -> Markup {
    html! {
        @if let Some(ending) = visit.view.ending {
            header.lead {
                h2 { "The war is over" }
                p { (ending) }
                p {
                    a.button.primary href=(visit.at.url("replay")) { "Replay it, with every secret shown" }
                }
            }
        }
    }
}

/// What both sides know.
pub fn situation(visit: &Visit) -> Markup {
    let view = &visit.view;
    let panel = html! {
        @if view.ending.is_some() {
            (ending(visit))
        } @else {
            header.lead {
                h2 { "The situation" }
                p {
                    "Week "
                    (view.week)
                    " is in the "
                    (view.phase)
                    " phase. "
                    @if let Some(weather) = view.weather {
                        "Weather: " (weather) "."
                    } @else {
                        "The forecast: "
                        (view.sky)
                        "."
                    }
                }
            }
        }
        (standing(visit, view))
    };
    visit.room(None, &html! {}, &panel)
}

fn standing(visit: &Visit, view: &View) -> Markup {
    html! {
        @for (side, marks) in view.landmarks.iter().filter(|(_, marks)| !marks.is_empty()) {
            section.card.stack {
                h3 {
                    span class=(colour(side)) { (side.title()) }
                    " at "
                    (visit.setup.home(side).name)
                }
                dl.figures {
                    @for (kind, name) in [(Kind::Building, "Buildings"), (Kind::Hangar, "Hangars")] {
                        div {
                            dt { (symbol(kind).icon()) " " (name) }
                            dd { (marks.iter().filter(|mark| mark.kind == kind && mark.standing).count()) }
                        }
                    }
                    div {
                        dt { "Ruins" }
                        dd { (marks.iter().filter(|mark| !mark.standing).count()) }
                    }
                }
            }
        }
    }
}

pub fn diary(visit: &Visit) -> Result<Markup> {
    let events = visit.at.host.events(&visit.at.game, visit.view.seat, 0)?;
    Ok(web::diary(&visit.at.game.about, &events))
}

/// The campaign as the last phase so far of `week` began: take only views of it.
pub fn close_of(visit: &Visit, week: u32) -> Result<Campaign> {
    let chapters = visit.at.host.chapters(&visit.at.game)?;
    let closing =
        chapters.iter().rfind(|chapter| chapter.name.starts_with(&format!("week {week},")));
    visit.at.host.state_at(
        &visit.at.game,
        closing.ok_or_else(|| Error::NotFound("there is no such week".into()))?,
    )
}

/// One week as the public saw it.
pub fn report(visit: &Visit) -> Result<Markup> {
    let (host, war, events) = (&visit.at.host, &visit.at.game, weekly_events(visit, Seat::Public)?);
    let last =
        if visit.view.phase >= Phase::Building { visit.view.week } else { visit.view.week - 1 };
    let week = visit.asked.week.unwrap_or(last).min(last);
    if week == 0 {
        return Ok(html! {
            section.card.narrow {
                h2 { "No report yet" }
                p { "The first comes when the results of week 1 are closed." }
            }
        });
    }
    let state = close_of(visit, week)?;
    let is_news = |event: &Event| {
        !matches!(
            event,
            Event::WeekBegan { .. }
                | Event::LayoutsLocked
                | Event::PlansLocked { .. }
                | Event::Fetched { .. }
                | Event::ResultsClosed { .. }
                | Event::Surveyed
        )
    };
    let lines: Vec<_> = events
        .iter()
        .filter(|(when, event)| *when == week && is_news(event))
        .map(|(_, event)| event.to_string())
        .collect();
    let link = format!(
        "{}{}/reports?week={week}",
        host.base_url()?,
        host.seat_path::<Campaign>(&war.about.id, Seat::Public)?
    );
    let series = Side::BOTH.map(|own| {
        let points = events.iter().filter_map(|(when, event)| {
            if let Event::Standing { side, buildings, .. } = *event
                && side == own
                && *when <= week
            {
                Some((*when, buildings.into()))
            } else {
                None
            }
        });
        Series { name: own.title(), class: colour(own), points: points.collect() }
    });
    let view = state.view(Seat::Public);
    let panel = html! {
        header.lead {
            h2 { "Report of week " (week) }
            (web::stepper("?week=", week as usize, last as usize))
        }
        section.card.stack {
            div.typed {
                @for line in &lines {
                    p { (line) }
                }
            }
            (chart::lines("Resource buildings", "week", &series))
        }
        (standing(visit, &view))
        p.row {
            button
                type="button"
                data-copy={ (war.about.name) ", week " (week) "\n" (lines.join("\n")) "\n" (link) }
            { "Copy it to share" }
            a href=(link) { "Public link" }
        }
    };
    Ok(html! { div.reading { (visit.room_of(&view, None, &html! {}, &panel)) } })
}

/// Any phase of the war as the referee saw it.
pub fn replay(visit: &Visit) -> Result<Markup> {
    if forces::knower(visit) != Seat::Referee {
        return Err(Error::Forbidden("the replay opens when the war is over".into()));
    }
    let (host, war, plotter) = (&visit.at.host, &visit.at.game, Plotter::page(visit.setup));
    let chapters = host.chapters(war)?;
    let first_mission = || {
        chapters
            .iter()
            .find(|chapter| chapter.name.ends_with("results"))
            .map_or(1, |chapter| chapter.number)
    };
    let chapter =
        &chapters[visit.asked.chapter.unwrap_or_else(first_mission).clamp(1, chapters.len()) - 1];
    let state: Campaign = host.state_at(war, chapter)?;
    let (view, verdict, setup) =
        (state.view(Seat::Referee), host.verify(war)?, host.setup_at(war, &state)?);
    let missions = || {
        view.missions.iter().filter_map(|(attacker, mission)| Some((attacker, mission.as_ref()?)))
    };
    let layer = html! {
        @for (attacker, _) in missions() {
            @for own in Side::BOTH
                .into_iter()
                .filter_map(|side| view.deployment(&setup, attacker, side)) { (plotter.deployment(&own)) }
        }
    };
    let events = host.events(war, Seat::Referee, 0)?;
    // The staff's forms for rulings belong on the week board, not in the past.
    let past = Visit {
        setup: &setup,
        view: View { seat: Seat::Public, ..state.view(Seat::Referee) },
        ..Visit::new(visit.at, super::Asked::default())
    };
    let panel = html! {
        header.lead {
            h2.sentence { (chapter.name) }
            (web::stepper("?chapter=", chapter.number, chapters.len()))
        }
        @for (side, camp) in view.camps.iter().filter_map(|(side, camp)| Some((side, (*camp)?))) {
            section.card.stack {
                h3 class=(colour(side)) { (side.title()) }
                (forces::figures(camp))
                p.hint { "Hand: " (list(&camp.deck.hand)) "." }
            }
        }
        @for (attacker, mission) in missions() {
            @if let Some(result) = &mission.tally {
                section.card.stack {
                    h3 { "The " (attacker.adjective()) " attack" }
                    (tally::summary(&past, attacker, mission, result))
                }
            }
        }
        section.card.stack {
            h3 { "What happened next" }
            div.typed {
                @for heard in events
                    .iter()
                    .filter(|heard| !heard.undone && heard.chapter == chapter.name) {
                    p { (heard.text) }
                }
            }
        }
        section.card.stack {
            h3 { "The dice" }
            @if verdict.ok {
                p.good {
                    "✓ All "
                    (verdict.rolls)
                    " rolls follow from the seed, and the seed has the hash that was shown at the start."
                }
            }
            @for fault in &verdict.faults {
                p.bad.sentence { (fault) }
            }
            @if let Some(seed) = war.seen(visit.view.seat).seed {
                p.hint {
                    "Seed "
                    code { (hex::encode(seed.0)) }
                    ". "
                    a href=(visit.at.url("api/rolls")) { "Every roll" }
                }
            }
        }
    };
    Ok(html! { div.reading { (visit.room_of(&view, None, &layer, &panel)) } })
}
