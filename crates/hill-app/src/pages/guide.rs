//! Teaching the game: the four Sections, and what is at stake in each question.

use adjutant_engine::words::count;
use adjutant_hill::{Section, Setup, Topic};
use maud::{Markup, html};
use strum::VariantArray;

use super::{Visit, pieces::badge};

pub fn duties(section: Section) -> &'static str {
    match section {
        Section::Okw => {
            "Plays the Military and Political cards, picks where to attack, and may overrule."
        }
        Section::Operations => "Raises and moves the armies, and orders the battles.",
        Section::Production => {
            "Shares out the Resources, and rolls for Projects and the submarines."
        }
        Section::Personnel => {
            "Picks generals first, breaks ties for posts, and hands out unwanted battles."
        }
    }
}

/// What earns the Section its Prestige at the New Year.
pub fn pay(setup: &Setup, section: Section) -> String {
    let success =
        ["achieved card", "victorious battle", "finished card", "appointment"][section as usize];
    let rate = setup.pack.rules.merit_per_prestige[section as usize];
    if setup.is_competitive() {
        format!("1 Prestige for {}.", count(rate, success))
    } else {
        String::new()
    }
}

/// The rule that a question comes under, and what a newcomer should know about it.
fn lesson(topic: Topic) -> (&'static str, &'static str) {
    match topic {
        Topic::Sections => (
            "H3",
            "Everyone runs the same war, but each Section takes different decisions and is paid \
             for its own successes. Whoever has least Prestige picks first.",
        ),
        Topic::GivingUp | Topic::NewGenerals => (
            "H7",
            "Generals earn most of your Prestige. Senior ones win posts, which pay 2 a year; able \
             ones win battles, which pay 1 each.",
        ),
        Topic::Planning => (
            "H1",
            "These are all the cards of this kind that can be played this year. Taking one costs \
             nothing.",
        ),
        Topic::Replacements | Topic::SatelliteArmy => (
            "H4",
            "Click a home area to raise an army, or an army to make it stronger. Points that are \
             not spent are lost.",
        ),
        Topic::ProductionTable => (
            "H4",
            "The table stays as you set it. A card can be played only if its row covers its cost, \
             and people who lack Consumer Goods lose heart.",
        ),
        Topic::Directives | Topic::Marker => (
            "H1",
            "A Military card opens an offensive against the areas that it names. Other cards take \
             effect at once, some of them after a roll.",
        ),
        Topic::AirLosses => (
            "H5",
            "The bombers won this round. A low track over Germany costs Resources; a low \
             Strategic Warfare track loses the next round too.",
        ),
        Topic::Marches => (
            "H6",
            "Click an army, then where it should go. Gather armies next to the areas on the cards \
             in play, and cover the enemy's borders.",
        ),
        Topic::Transfers => (
            "H6",
            "An army that has not marched can go to any supplied Axis area, even on another Front.",
        ),
        Topic::AirMoves => (
            "H6",
            "A Front's track gives the Axis a die at 4 or more, and the Allies one at 1 or less.",
        ),
        Topic::Surplus | Topic::Tie | Topic::Proposals => (
            "H7",
            "The most senior general proposed gets the post. It pays every New Year, but he must \
             lead its battles, and is blamed if they fail.",
        ),
        Topic::Dismissal => (
            "H7",
            "A general who is let go is out for good. One who is kept is paid for his command \
             again at the New Year.",
        ),
        Topic::Pawns => (
            "H8",
            "Each pawn is one attack. A card that gets no pawn is lost, and costs Fanaticism.",
        ),
        Topic::AttackOffers | Topic::DefenceOffers | Topic::Leader => (
            "H7",
            "A win pays the leader's clique, and a defeat costs it. Offer a general where the \
             odds are good, and leave the rest to your rivals.",
        ),
        Topic::AttackOrder | Topic::DefenceOrder => {
            ("H8", "An army attacks once a phase, and the winners advance, so the order matters.")
        }
    }
}

impl Visit<'_> {
    /// It lies open until the first turn is over.
    pub(super) fn guide(&self) -> Markup {
        let (Some(question), None) = (self.now.question, &self.now.ending) else { return html! {} };
        let ((rule, text), is_first_turn) =
            (lesson(question.into()), self.now.turn == self.setup.scenario().first);
        html! {
            details.fold.guide
                id=(if is_first_turn { "first-turn" } else { "guide" })
                open[is_first_turn && self.view.player.is_some()]
            {
                summary {
                    strong {
                        @if is_first_turn { "Your first turn" } @else { "How this works" }
                    }
                }
                div.stack {
                    p {
                        (text)
                        " "
                        a href={ (self.at.url("rules")) "#" (rule) } target="_blank" { "Rule " (rule) }
                    }
                    dl.sections {
                        @for &section in Section::VARIANTS {
                            div.current[question.section(self.now.step) == Some(section)] {
                                dt {
                                    (section)
                                    @if let Some(player) = self.now.sections[section as usize] {
                                        " "
                                        (badge(player))
                                        " "
                                        @if self.view.player == Some(player) { "you" } @else { (player) }
                                    }
                                }
                                dd.hint { (duties(section)) }
                            }
                        }
                    }
                }
            }
        }
    }
}
