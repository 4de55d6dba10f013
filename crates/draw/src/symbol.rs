use maud::{Markup, Render, html};

/// A mark on a map. Each has its own shape, so that none depends on colour.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Symbol {
    Airfield,
    Fighter,
    Bomber,
    Flak,
    Guns,
    Factory,
    Hangar,
    Truck,
    Target,
    Flag,
    Cross,
    Dot,
    Ring,
}

impl Symbol {
    /// The symbol with `text` to its right.
    pub fn labelled(self, text: &str) -> Markup {
        html! { (self) text.label x="13" y="4" { (text) } }
    }

    /// The symbol turned to a heading, in radians.
    pub fn turned(self, heading: f64) -> Markup {
        html! { g transform={ "rotate(" (heading.to_degrees().round()) ")" } { (self) } }
    }

    /// The symbol on its own, to stand in text.
    pub fn icon(self) -> Markup {
        html! { svg.icon viewBox="-13 -13 26 26" aria-hidden="true" { (self) } }
    }
}

impl Render for Symbol {
    fn render(&self) -> Markup {
        let outline = match self {
            Self::Airfield => "M0-9a9 9 0 1 0 .01 0ZM-6 4.5l1.5 1.5L6-4.5 4.5-6Z",
            Self::Fighter => {
                "M0-9l1.6 2v3.5L10-2v2.6L1.4 1.5 1 6l3.5 1.5V9h-9V7.5L-1 6l-.4-4.5L-10 \
                 .6V-2l8.4-1.5V-7Z"
            }
            Self::Bomber => {
                "M0-11l1.8 3v3.5H4V-7h2v2.7l7 1.3v3L1.8 1.5 1.2 7l4.3 2v2h-11V9l4.3-2-.6-5.5L-13 \
                 0v-3l7-1.3V-7h2v2.5h2.2V-8Z"
            }
            Self::Flak => "M0-8l7.5 13h-15Z",
            Self::Guns => "M0-7.5l7.5 7.5-7.5 7.5-7.5-7.5Z",
            Self::Factory => "M-9 7v-9l5 -4v4l5-4v4h3v-7h4V7Z",
            Self::Hangar => "M-7 5V0a7 6 0 0 1 14 0v5Z",
            Self::Truck => "M-10-6H3v3h4l3 4v4H7a2.5 2.5 0 0 1-5 0h-4a2.5 2.5 0 0 1-5 0h-3Z",
            Self::Target => {
                "M0-10a10 10 0 1 0 .01 0ZM0-7.5a7.5 7.5 0 1 1-.01 0ZM0-2.5a2.5 2.5 0 1 0 .01 0Z"
            }
            Self::Flag => "M-1 0v-16h2l10 4-10 4v8Z",
            Self::Cross => "M-6-4l2-2 4 4 4-4 2 2-4 4 4 4-2 2-4-4-4 4-2-2 4-4Z",
            Self::Dot => "M0-5a5 5 0 1 0 .01 0Z",
            Self::Ring => "M0-4a4 4 0 1 0 .01 0ZM0-2.5a2.5 2.5 0 1 1-.01 0Z",
        };
        html! { path.symbol fill-rule="evenodd" d=(outline) {} }
    }
}
