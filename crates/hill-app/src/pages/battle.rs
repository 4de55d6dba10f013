//! A battle's dice and odds before it is fought.

use adjutant_hill::{AreaId, GeneralId, Odds, Question, pack::Colour, position::Post};
use maud::{Markup, html};

use super::Visit;

fn die(colour: Colour) -> Markup {
    let name = colour.to_string().to_lowercase();
    // Each has its initial, so that it can be told without its colour.
    html! { span class={ "die of-" (name) } title={ "a " (name) " die" } { (&name[..1]) } }
}

fn percent(odds: &Odds) -> String {
    format!("{:.0}%", (100.0 * odds.win).min(99.0))
}

impl Visit<'_> {
    /// The pools and odds in `area`, attacked from `from` or else defended.
    pub(super) fn prospect(&self, area: AreaId, from: Option<AreaId>) -> Markup {
        let leader = self.now.leader_of(self.pack, area, from);
        let Some(odds) = self.now.odds(self.setup, area, from, leader) else {
            return html! { span.hint { "No Combat card attacks this year." } };
        };
        let (least, most) = (*odds.allied_dice.start(), *odds.allied_dice.end());
        html! {
            span.pool {
                @for &colour in &odds.axis_dice { (die(colour)) }
                @if odds.axis_dice.is_empty() { "No dice" }
                span.hint { (odds.modifiers[0]) }
            }
            span.pool {
                "against "
                (least)
                @if most > least { "–" (most) }
                " "
                (die(odds.allied_die))
                span.hint { (odds.modifiers[1]) }
            }
            span.odds {
                b { (percent(&odds)) }
                @if from.is_some() { " to win" } @else { " to hold" }
                span.hint {
                    " · "
                    (format!("{:.1}", odds.losses))
                    " steps lost"
                    @if let Some(general) = leader { " · under " (self.pack.generals[general].name) }
                }
            }
        }
    }

    /// The battle that a leader is being sought for.
    fn sought(&self) -> Option<(AreaId, Option<AreaId>)> {
        match (self.now.question?, self.now.posts.get(self.view.own()?.offers.len())) {
            (Question::Leader(battle), _) => Some((battle.area, battle.from)),
            (Question::AttackOffers, Some(&Post::Area(area))) => {
                Some((area, self.now.best_approach(self.setup, area).or(Some(area))))
            }
            (Question::DefenceOffers, Some(&Post::Area(area))) => Some((area, None)),
            _ => None,
        }
    }

    pub(super) fn battle_in_question(&self) -> Markup {
        html! {
            @if let Some((area, from)) = self.sought() {
                div.prospect { (self.prospect(area, from)) }
            }
        }
    }

    pub(super) fn chances_under(&self, general: GeneralId) -> Markup {
        let odds = self
            .sought()
            .and_then(|(area, from)| self.now.odds(self.setup, area, from, Some(general)));
        html! { @if let Some(odds) = odds { span.odds { b { (percent(&odds)) } " under him" } } }
    }
}
