//! Which choice a click on the map stands for.

use adjutant_hill::{AreaId, Choice, Question, position::Kind};
use maud::{Markup, html};

use crate::pages::{Visit, ask::form_id};

/// What a click on something does.
pub(super) enum Click {
    /// Takes the choice at this place in the list.
    Choose(usize),
    /// Picks it up, as the first of two clicks.
    Pick,
    Look,
}

/// The area in which a choice is first clicked, and the army there if it is about one.
pub fn places(choice: Choice) -> Option<(AreaId, Option<Kind>)> {
    match choice {
        Choice::Recruit(area)
        | Choice::Deploy(_, area)
        | Choice::Area(area)
        | Choice::Attack { area, .. } => Some((area, None)),
        Choice::Lift(area, kind)
        | Choice::Entrain(area, kind)
        | Choice::March { from: area, army: kind, .. } => Some((area, Some(kind))),
        _ => None,
    }
}

impl Visit<'_> {
    /// The army that was picked up to march: the one clicked, or else the strongest that can.
    pub(super) fn marcher(&self) -> Option<(AreaId, Kind)> {
        let area = self.picked()?;
        let clicked = self
            .asked
            .army
            .and_then(|index| self.now.areas[area].armies.get(index))
            .map(|army| army.kind);
        let able = self.view.choices().iter().filter_map(|choice| match *choice {
            Choice::March { from, army, .. } if from == area => Some(army),
            _ => None,
        });
        Some((area, able.max_by_key(|&kind| (Some(kind) == clicked, kind.steps()))?))
    }

    fn find(&self, test: impl Fn(Choice) -> bool) -> Option<usize> {
        self.view.choices().iter().position(|&choice| test(choice))
    }

    /// A battle is never begun from the map, so that its odds are seen first.
    pub(super) fn area_click(&self, id: AreaId) -> Click {
        if let Some((from, army)) = self.marcher() {
            return self
                .find(|choice| choice == Choice::March { from, to: id, army })
                .map_or(Click::Look, Click::Choose);
        }
        let is_battle =
            matches!(self.now.question, Some(Question::AttackOrder | Question::DefenceOrder));
        match self.find(|choice| places(choice) == Some((id, None))) {
            Some(index) if !is_battle => Click::Choose(index),
            _ => self
                .find(|choice| places(choice).is_some_and(|(area, _)| area == id))
                .map_or(Click::Look, |_| Click::Pick),
        }
    }

    pub(super) fn army_click(&self, id: AreaId, kind: Kind) -> Option<Click> {
        let index = self.find(|choice| places(choice) == Some((id, Some(kind))))?;
        match self.view.choices()[index] {
            Choice::March { .. } => {
                self.marcher().is_none_or(|(from, _)| from == id).then_some(Click::Pick)
            }
            _ => Some(Click::Choose(index)),
        }
    }

    /// The keyboard has the list of choices and the log's links instead.
    pub(super) fn clickable(
        &self,
        click: &Click,
        url: &str,
        name: &str,
        content: &Markup,
    ) -> Markup {
        html! {
            @if let Click::Choose(index) = *click {
                g data-press=(form_id(index)) {
                    title { (self.now.label(self.pack, self.view.choices()[index])) }
                    (content)
                }
            } @else {
                a href=(url) data-swap tabindex="-1" aria-label=(name) { (content) }
            }
        }
    }
}
