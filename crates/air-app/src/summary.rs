//! A campaign in a few lines, for a terminal.

use adjutant_air::{BySide, Seat, Side, camp::Camp, tally::Outcome, view::View, words::list};
use adjutant_host::Report;
use serde_json::json;

use crate::{War, briefing::Briefing};

pub fn status(war: &War) -> Report {
    let view = war.view(Seat::Referee);
    let sides = BySide::new(|side| view.camps[side].map(Camp::strength));
    let tallies = BySide::new(|attacker| {
        Some(
            view.missions[attacker]
                .as_ref()?
                .tally
                .as_ref()
                .map(|tally| json!({ "source": tally.source, "unfinished": tally.unfinished })),
        )
    });
    let json = json!({
        "id": war.about.id,
        "week": view.week,
        "phase": view.phase,
        "sky": view.sky,
        "awaited": view.awaited,
        "sides": sides,
        "tallies": tallies,
        "ending": view.ending,
    });
    Report::new(json, overview(war, &view))
}

pub fn describe(war: &War, seat: Seat) -> String {
    let view = war.view(seat);
    let mut lines = vec![overview(war, &view)];
    for (side, landmarks) in view
        .landmarks
        .iter()
        .filter(|&(side, marks)| view.camps[side].is_none() && !marks.is_empty())
    {
        lines.push(format!(
            "{}: {} buildings and hangars stand.",
            side.title(),
            landmarks.iter().filter(|mark| mark.standing).count()
        ));
    }
    if let Some(command) = view.command(&war.setup) {
        lines.push(format!("Hand: {}.", list(&command.camp.deck.hand)));
        lines.extend(command.camp.demands.iter().map(ToString::to_string));
    }
    for (attacker, mission) in
        view.missions.iter().filter_map(|(attacker, mission)| Some((attacker, mission.as_ref()?)))
    {
        lines.push(format!("\nThe {} attack, at {}", attacker.adjective(), mission.start_time));
        let Some(tally) = &mission.tally else {
            lines.extend(
                seat.side()
                    .and_then(|side| Briefing::new(&war.setup, &view, attacker, side))
                    .map(|briefing| briefing.text()),
            );
            continue;
        };
        lines.extend(
            tally
                .unfinished
                .then(|| "  The record breaks off before the mission's end.".to_owned()),
        );
        for finding in tally
            .findings
            .iter()
            .filter(|finding| finding.outcome != Outcome::Ready || finding.question.is_some())
        {
            let pilot = finding.pilot.as_ref().map_or(String::new(), |pilot| format!(" ({pilot})"));
            lines.push(
                format!(
                    "  {}{pilot}: {}. {} {}",
                    finding.unit,
                    finding.outcome,
                    finding.evidence,
                    finding.question.as_deref().unwrap_or("")
                )
                .trim_end()
                .to_owned(),
            );
        }
        lines.extend(tally.remarks.iter().map(|remark| format!("  {remark}")));
    }
    lines.join("\n")
}

fn overview(war: &War, view: &View) -> String {
    let mut lines = vec![format!(
        "{}: week {}, {} phase. Sky: {}.",
        war.about.name, view.week, view.phase, view.sky
    )];
    lines.extend(view.ending.map(|ending| ending.to_string()));
    lines.extend(
        (!view.awaited.is_empty()).then(|| format!("Waiting for {}.", list(&view.awaited))),
    );
    let camps: Vec<_> = Side::BOTH
        .into_iter()
        .filter_map(|side| Some((side, view.camps[side]?.strength())))
        .collect();
    lines.extend((!camps.is_empty()).then(|| {
        "        fighters  bombers     flak      aaa buildings hangars   points    cards".to_owned()
    }));
    for (side, has) in camps {
        let counts = [
            has.fighters,
            has.bombers,
            has.flak,
            has.aaa,
            has.buildings,
            has.hangars,
            has.points,
            has.cards,
        ];
        lines.push(format!(
            "{:<7}{}",
            side.title(),
            counts.map(|count| format!("{count:>9}")).concat()
        ));
    }
    lines.join("\n")
}
