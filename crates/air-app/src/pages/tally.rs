//! A mission's tally: its review by a commander, and its correction by the staff.

use adjutant_air::{
    Action, Kind, Phase, Seat, Side, Unit,
    tally::{Correction, Finding, LONGEST_NOTE, Outcome, Source, TallyView},
    view::{Command, MissionView},
    words::count,
};
use adjutant_draw::Symbol;
use adjutant_host::Result;
use maud::{Markup, html};
use serde_json::json;

use super::{
    Visit, briefing,
    fields::{chip, select, switch},
};
use crate::{
    mapping::{Plotter, colour, symbol},
    results::Evidence,
};

pub fn commander_page(visit: &Visit, command: &Command) -> Result<Markup> {
    let (side, is_review) = (command.side, visit.view.phase == Phase::Results);
    let missions = [side, side.enemy()]
        .into_iter()
        .filter_map(|attacker| Some((attacker, visit.view.missions[attacker].as_ref()?)));
    let briefings = if is_review { Vec::new() } else { briefing::of(visit, side) };
    let panel = html! {
        header.lead {
            h2 {
                @if is_review { "Review the results" } @else { "The missions are made" }
            }
            p {
                @if is_review {
                    "Accepting a tally also accepts the proposed answer to each open question."
                } @else {
                    "Your pilots have the briefings on their link. The organiser will hand in the results."
                }
            }
        }
        @for (attacker, mission) in missions {
            @if let Some(tally) = &mission.tally {
                section.card.stack {
                    h3 {
                        @if attacker == side { "Our attack" } @else { "Our defence" }
                    }
                    (summary(visit, attacker, mission, tally))
                    @if is_review {
                        (challenge_form(visit, attacker, mission, tally))
                        @if tally.accepted[side] == Some(true) {
                            p.good { "✓ Accepted" }
                        } @else {
                            (visit.button(&Action::Accept { attacker }, "Accept this tally", "primary"))
                        }
                    }
                }
            }
        }
        @for (index, briefing) in briefings.iter().enumerate() {
            (briefing::fold(visit, briefing, index == 0))
        }
        (visit.intel_fold(side))
    };
    Ok(html! {
        (visit.room(None, &html! { (briefing::layers(visit, &briefings)) (layer(visit)?) }, &panel))
        (visit.mark_dialog())
    })
}

/// The places of the losses that the seat may know, and the tracks of the sides in its view.
pub fn layer(visit: &Visit) -> Result<Markup> {
    let (plotter, war) = (Plotter::page(visit.setup), &visit.at.game);
    let mut layer = html! {};
    for (attacker, tally) in visit
        .view
        .missions
        .iter()
        .filter_map(|(attacker, mission)| Some((attacker, mission.as_ref()?.tally.as_ref()?)))
    {
        let mission = war
            .view(Seat::Referee)
            .mission(visit.setup, attacker)
            .filter(|_| tally.source == Source::Log);
        let mut tracks = mission
            .map(|mission| {
                Evidence::load(&visit.at.host, war, &mission)
                    .map(|evidence| evidence.tracks(&mission))
            })
            .transpose()?
            .unwrap_or_default();
        tracks.retain(|unit, _| visit.view.camps[unit.side].is_some());
        let losses = tally
            .findings
            .iter()
            .filter(|finding| finding.outcome > Outcome::Ready)
            .filter_map(|finding| Some((finding.at?, finding.unit.side, finding.outcome)));
        let ruins = tally
            .ruins
            .iter()
            .flat_map(|(side, ruins)| ruins.iter().map(move |ruin| (ruin.at, side, Outcome::Lost)));
        layer = html! {
            (layer)
            @for (unit, track) in &tracks {
                g class={ "track " (colour(unit.side)) } { (plotter.track(track)) }
            }
            @for (at, side, outcome) in losses.chain(ruins) {
                (plotter.frame.pin(at.into(), colour(side), &html! {
                    (if outcome == Outcome::Lost { Symbol::Cross } else { Symbol::Ring })
                }))
            }
        };
    }
    Ok(layer)
}

/// All that the seat may know of a tally.
pub fn summary(visit: &Visit, attacker: Side, mission: &MissionView, tally: &TallyView) -> Markup {
    let is_open = |finding: &&Finding| finding.question.is_some() || finding.challenge.is_some();
    let findings = || tally.findings.iter().map(AsRef::as_ref);
    let settled: Vec<_> = findings()
        .filter(|finding| !is_open(finding) && (finding.outcome != Outcome::Ready || finding.ruled))
        .collect();
    let is_known = |side| {
        visit.view.seat.side().is_none_or(|own| own == side) || visit.view.camps[side].is_some()
    };
    html! {
        @match tally.source {
            Source::Model => p.notice { "Nobody flew this mission: the battle model stood in for it." },
            Source::Void => p.notice { "This mission is void. It counts as skipped." },
            Source::Hand => p.hint { "Typed in by hand." },
            Source::Log => {}
        }
        @if tally.unfinished {
            p.notice { "The record breaks off before the mission's end." }
        }
        ul.plain {
            @for side in Side::BOTH {
                @let with = |outcome| {
                    findings()
                        .filter(|finding| finding.unit.side == side && finding.outcome == outcome)
                        .map(|finding| finding.unit.kind)
                        .collect::<Vec<_>>()
                };
                li {
                    strong class=(colour(side)) { (side.title()) }
                    @if is_known(side) {
                        " lost "
                        (Kind::tally(with(Outcome::Lost)))
                        @for outcome in [Outcome::Damaged, Outcome::Arrived] {
                            @if !with(outcome).is_empty() { "; " (Kind::tally(with(outcome))) " " (outcome) }
                        }
                    } @else if tally.ruins[side].is_empty() {
                        " keep their losses to themselves"
                    } @else {
                        " were seen to lose "
                        (Kind::tally(tally.ruins[side].iter().map(|ruin| ruin.kind)))
                    }
                    "."
                }
            }
            @for remark in &tally.remarks {
                li.hint { (remark) }
            }
        }
        ul.findings {
            @for finding in findings().filter(is_open) { (item(visit, attacker, mission, finding)) }
        }
        @if !settled.is_empty() {
            details open[settled.len() <= 8] {
                summary { "Evidence for " (count(settled.len(), "unit")) }
                ul.findings {
                    @for finding in &settled { (item(visit, attacker, mission, finding)) }
                }
            }
        }
    }
}

fn item(visit: &Visit, attacker: Side, mission: &MissionView, finding: &Finding) -> Markup {
    let Finding { unit, outcome, second, at, pilot, evidence, question, challenge, .. } = finding;
    let may_rule = visit.view.seat.is_staff()
        && visit.view.phase <= Phase::Results
        && (question.is_some() || challenge.is_some());
    html! {
        li {
            div.row {
                span class=(colour(unit.side)) { (symbol(unit.kind).icon()) }
                strong { (unit) }
                @if let Some(pilot) = pilot {
                    span { (pilot) }
                }
                span class={ "tag " (outcome) } { (outcome) }
                @if let Some(second) = second {
                    span.hint { (mission.start_time.after((*second).into())) }
                }
                @if let Some(at) = at {
                    button.small.quiet
                        type="button"
                        data-focus=(Plotter::page(visit.setup).focus([*at], 3.0))
                        aria-label={ "Show " (unit) " on the map" }
                    { "Show" }
                }
            }
            p.hint { (evidence) }
            @if let Some(question) = question {
                p.notice {
                    (question)
                    " Proposed: "
                    b { (outcome) }
                    "."
                }
            }
            @if let Some(challenge) = challenge {
                p.notice { "Challenged: “" (challenge) "”" }
            }
            @if may_rule {
                form.row.ends
                    data-post=(visit.actions_url())
                    data-body=(json!(correction(attacker, vec![*unit], finding.bombed)))
                {
                    (select(
                        "correct.outcome",
                        "Rule it",
                        Outcome::possible(unit.kind).iter()
                            .map(|possible| (possible, possible.to_string(), possible == outcome)),
                    ))
                    (note("correct.note", "Why, for both sides"))
                    button { "Rule" }
                }
            }
        }
    }
}

fn challenge_form(
    visit: &Visit,
    attacker: Side,
    mission: &MissionView,
    tally: &TallyView,
) -> Markup {
    let outcome = |unit| {
        tally
            .findings
            .iter()
            .find(|finding| finding.unit == unit)
            .map_or(Outcome::Ready, |finding| finding.outcome)
    };
    let mut units: Vec<_> =
        mission.units.iter().flatten().map(|&unit| (outcome(unit), unit)).collect();
    units.sort_by_key(|&(outcome, unit)| (std::cmp::Reverse(outcome), unit));
    html! {
        @if let Some(&(_, unit)) = units.first() {
            details.popover {
                summary { "Challenge one item" }
                form.row.ends
                    data-post=(visit.actions_url())
                    data-body=(json!(Action::Challenge { attacker, unit, note: String::new() }))
                {
                    (select(
                        "challenge.unit",
                        "Unit",
                        units.iter().map(|(outcome, unit)| (unit, format!("{unit}: {outcome}"), false)),
                    ))
                    (note("challenge.note", "What is wrong"))
                    button { "Ask the referee" }
                }
            }
        }
    }
}

/// Gives any units of a mission one outcome: for corrections, and for typing a tally by hand.
pub fn correction_form(visit: &Visit, attacker: Side, units: &[Unit]) -> Markup {
    let mut units = units.to_vec();
    units.sort();
    let outcomes = [Outcome::Lost, Outcome::Damaged, Outcome::Ready, Outcome::Arrived];
    html! {
        details.popover {
            summary { "Enter or correct outcomes" }
            form.stack
                data-post=(visit.actions_url())
                data-body=(json!(correction(attacker, Vec::new(), false)))
            {
                @for group in units.chunk_by(|a, b| (a.side, a.kind) == (b.side, b.kind)) {
                    fieldset.chips {
                        legend { (group[0].side.adjective()) " " (group[0].kind.noun()) "s" }
                        @for unit in group { (chip("correct.units", unit, unit.number, false)) }
                    }
                }
                div.row.ends {
                    (select(
                        "correct.outcome",
                        "These are",
                        outcomes.map(|outcome| (outcome, outcome.to_string(), false)),
                    ))
                    (switch("correct.bombed", "by the bombers", false))
                }
                div.row.ends {
                    (note("correct.note", "Why, for both sides"))
                    button { "Enter" }
                }
            }
        }
    }
}

fn correction(attacker: Side, units: Vec<Unit>, bombed: bool) -> Action {
    Action::Correct(Correction {
        attacker,
        units,
        outcome: Outcome::Lost,
        bombed,
        note: String::new(),
    })
}

fn note(path: &str, label: &str) -> Markup {
    html! { label.grow { (label) input type="text" name=(path) maxlength=(LONGEST_NOTE) required; } }
}
