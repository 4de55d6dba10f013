//! Controls that change a draft or fill a form. Each one's name is the path of its value.

use std::fmt::Display;

use adjutant_engine::Fault;
use maud::{Markup, html};
use serde::Serialize;
use serde_json::json;

use super::fault_list;

/// A whole number from 0 to `most`. The rules' own limits are for the server to check.
pub fn bare_number(path: &str, name: &str, value: impl Display, most: u32) -> Markup {
    html! { input type="number" name=(path) value=(value) min="0" max=(most) required aria-label=(name); }
}

pub fn number(path: &str, label: &str, value: impl Display, most: u32) -> Markup {
    html! { label { (label) (bare_number(path, label, value, most)) } }
}

/// Each option is a value, its label, and whether it is the one chosen.
pub fn select<V: Serialize>(
    path: &str,
    label: &str,
    options: impl IntoIterator<Item = (V, String, bool)>,
) -> Markup {
    html! {
        label {
            (label)
            select name=(path) {
                @for (value, text, is_chosen) in options {
                    option value=(json!(value)) selected[is_chosen] { (text) }
                }
            }
        }
    }
}

/// A checkbox that puts `item` in the list at `path`.
pub fn chip(path: &str, item: impl Serialize, label: impl Display, is_in: bool) -> Markup {
    html! { label.chip { input type="checkbox" name=(path) value=(json!(item)) checked[is_in]; (label) } }
}

pub fn radio(path: &str, value: impl Serialize, label: impl Display, is_chosen: bool) -> Markup {
    html! { label.chip { input type="radio" name=(path) value=(json!(value)) checked[is_chosen]; (label) } }
}

pub fn switch(path: &str, label: &str, is_on: bool) -> Markup {
    html! { label.chip { input type="checkbox" name=(path) checked[is_on]; (label) } }
}

pub fn set_button(path: &str, value: impl Serialize, label: &str) -> Markup {
    html! { button.small type="button" data-set=(path) data-value=(json!(value)) { (label) } }
}

pub fn insert_button(list: &str, index: usize, value: impl Serialize, label: &str) -> Markup {
    html! {
        button.small type="button" data-insert={ (list) "[" (index) "]" } data-value=(json!(value)) {
            (label)
        }
    }
}

pub fn remove_button(list: &str, index: usize, name: &str) -> Markup {
    html! {
        button.quiet.remove
            type="button"
            data-remove={ (list) "[" (index) "]" }
            aria-label={ "Remove " (name) }
            title={ "Remove " (name) }
        { "×" }
    }
}

pub fn tool_button(tool: &str, label: &str) -> Markup {
    html! { button.small type="button" data-tool=(tool) { (label) } }
}

/// A draft's faults, to be shown each where it is.
#[derive(Clone, Copy)]
pub struct Marking<'a> {
    pub faults: &'a [Fault],
    pub rules_url: Option<&'a str>,
}

impl<'a> Marking<'a> {
    /// The faults of any of `parts`, and of everything inside them.
    pub fn under<'p>(self, parts: &'p [&str]) -> impl Iterator<Item = &'a Fault> + use<'a, 'p> {
        let is_in = |fault: &Fault, part: &str| {
            fault.part.strip_prefix(part).is_some_and(|rest| {
                part.is_empty() || rest.is_empty() || rest.starts_with(['.', '['])
            })
        };
        self.faults.iter().filter(move |fault| parts.iter().any(|part| is_in(fault, part)))
    }

    pub fn has(self, part: &str) -> bool {
        self.under(&[part]).next().is_some()
    }

    pub fn list_under(self, parts: &[&str]) -> Markup {
        let mut faults: Vec<_> = self.under(parts).collect();
        faults.dedup_by_key(|fault| &fault.message);
        fault_list(self.rules_url, faults)
    }

    /// The faults of `part` itself.
    pub fn list_at(self, part: &str) -> Markup {
        fault_list(self.rules_url, self.faults.iter().filter(|fault| fault.part == part))
    }
}

/// One fold of a panel. Opening it closes the others, and shows its `focus` on the map.
pub struct Fold<'a> {
    pub id: &'a str,
    pub title: &'a str,
    /// A few words that say what is in it.
    pub gist: String,
    pub focus: Option<String>,
    pub faults: usize,
    pub is_open: bool,
}

impl<'a> Fold<'a> {
    pub fn new(id: &'a str, title: &'a str, gist: impl Into<String>) -> Self {
        Self { id, title, gist: gist.into(), focus: None, faults: 0, is_open: false }
    }

    pub fn around(self, content: &Markup) -> Markup {
        html! {
            details.fold id=(self.id) name="fold" open[self.is_open] {
                summary data-focus=[&self.focus] {
                    strong { (self.title) }
                    span.hint { (self.gist) }
                    @if self.faults > 0 {
                        span.tag.bad { (adjutant_engine::words::count(self.faults, "fault")) }
                    }
                }
                div.stack { (content) }
            }
        }
    }
}
