//! The game in a terminal.

use adjutant_engine::{Rng, Skill, words::list};
use adjutant_hill::{Action, Player, Position, Seat, Section, Setup, War, bot, position::Ending};
use adjutant_host::{Report, Running};
use serde_json::{Map, json};
use strum::VariantArray;

const MAJOR_WIN: usize = 21;

pub fn status(war: &Running<War>) -> Report {
    let (view, setup) = (war.view(Seat::Referee), &*war.setup);
    let (now, seat) = (view.now, |player| Seat::Player(player).to_string());
    let is_awaited = |&player: &Player| !war.view(Seat::Player(player)).choices().is_empty();
    let waiting: Vec<_> = setup.players().iter().copied().filter(is_awaited).map(seat).collect();
    let prestige: Map<_, _> = setup
        .players()
        .iter()
        .map(|&player| (seat(player), json!(now.prestige[player as usize])))
        .collect();
    let json = json!({
        "turn": now.turn, "step": now.step, "waiting_for": waiting, "prestige": prestige,
        "fanaticism": now.fanaticism, "resources": now.resources(&setup.pack), "ending": now.ending,
    });
    let awaited =
        if waiting.is_empty() { String::new() } else { format!("Waiting for {}.", list(waiting)) };
    Report::new(json, format!("{}: {}{awaited}", war.about.name, overview(setup, now)))
}

pub fn describe(war: &Running<War>, seat: Seat) -> String {
    let (view, pack) = (war.view(seat), &war.setup.pack);
    let mut text = overview(&war.setup, view.now);
    for (area, ground) in
        pack.areas.iter().zip(&view.now.areas).filter(|(_, ground)| ground.control.has_axis_disk())
    {
        let armies = if ground.armies.is_empty() {
            String::new()
        } else {
            list(ground.armies.iter().map(|army| army.kind))
        };
        text += &format!("  {:16}{:10}{armies}\n", area.name.as_str(), ground.control.to_string());
    }
    if let Some(card) = view.own().and_then(|own| own.objective) {
        text += &format!("Your Objectives card: {}.\n", pack.objectives[card].name);
    }
    if let (Some(own), Some(advice)) =
        (view.own(), bot::advise(&war.setup, &view, Skill::Plain, &mut Rng::with_seed(0)))
    {
        text += &format!("{}\n", view.now.prompt(pack, own.offers.len()));
        for &choice in &own.choices {
            text += &format!(
                "  {:44}{}\n",
                view.now.label(pack, choice),
                json!(Action::Choose(choice))
            );
        }
        text += &format!(
            "The staff suggests: {}. {}",
            view.now.label(pack, advice.choice),
            advice.reason
        );
    }
    text
}

fn overview(setup: &Setup, now: &Position) -> String {
    let stand = now
        .ending
        .as_ref()
        .map_or_else(|| format!("step {}, {}.", now.step.number(), now.step), verdict);
    let players = setup.players().iter().map(|&player| {
        let prestige = if setup.is_competitive() {
            format!("{:3} Prestige  ", now.prestige[player as usize])
        } else {
            String::new()
        };
        format!("  {:6}{prestige}{}\n", player.to_string(), sections(now, player))
    });
    format!(
        "{}, {stand}\nFanaticism {}, Resources {}.\n{}",
        now.turn,
        now.fanaticism,
        now.resources(&setup.pack),
        players.collect::<String>()
    )
}

pub fn sections(now: &Position, player: Player) -> String {
    let held =
        Section::VARIANTS.iter().filter(|&&section| now.sections[section as usize] == Some(player));
    held.map(Section::to_string).collect::<Vec<_>>().join(", ")
}

pub fn verdict(Ending { cause, winners, points }: &Ending) -> String {
    match points {
        None => format!("{} won ({cause}).", list(winners)),
        Some(points) if winners.is_empty() => {
            format!("the game was lost, with {points} points ({cause}).")
        }
        Some(points @ MAJOR_WIN..) => format!("a major win, with {points} points."),
        Some(points) => format!("a marginal win, with {points} points."),
    }
}
