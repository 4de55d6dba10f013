//! The things that lie on the map, and the key to them.

use adjutant_hill::position::Kind;
use maud::{Markup, html};

/// The side of an army's counter.
pub const COUNTER: f64 = 15.0;

pub fn counter(kind: Kind) -> Markup {
    let side = COUNTER - 1.0;
    html! {
        g.army.panzer[kind == Kind::Panzer].reduced[kind == Kind::Reduced].satellite[!kind.is_german()] {
            rect width=(side) height=(side) rx=(if kind.is_german() { 2.0 } else { side / 2.0 }) {}
            text x=(side / 2.0) y="11" { (kind.steps()) }
        }
    }
}

pub fn pawn() -> Markup {
    html! { path.pawn d="M0-11l3 6 6-3-2 6 6 3-6 2 1 7-6-4-4 6-2-7-7 1 4-5-5-5 7-1z" {} }
}

pub fn patterns() -> Markup {
    html! {
        pattern #disputed
            width="10"
            height="10"
            patternUnits="userSpaceOnUse"
            patternTransform="rotate(45)"
        {
            rect.axis width="10" height="10" {}
            rect.stripe width="5" height="10" {}
        }
        pattern #western width="9" height="9" patternUnits="userSpaceOnUse" {
            rect.western-ground width="9" height="9" {}
            circle.grain cx="4" cy="4" r="0.9" {}
        }
        pattern #soviet width="7" height="7" patternUnits="userSpaceOnUse" {
            rect.soviet-ground width="7" height="7" {}
            rect.grain width="7" height="0.6" {}
        }
    }
}

pub fn key() -> Markup {
    let ground =
        |class| html! { rect class={ "area " (class) } x="-11" y="-11" width="22" height="22" {} };
    let army = |kind| html! { g transform="translate(-7 -7)" { (counter(kind)) } };
    let letter = |sign| html! { text.name y="4" { (sign) } };
    let entries = [
        (ground("axis"), "Axis"),
        (ground("disputed"), "Disputed"),
        (ground("western"), "Western"),
        (ground("soviet"), "Soviet"),
        (ground("neutral"), "Neutral"),
        (army(Kind::Panzer), "Panzer army"),
        (army(Kind::Regular), "Regular army"),
        (army(Kind::Reduced), "Reduced army"),
        (army(Kind::Satellite(adjutant_hill::CountryId(0))), "Satellite army"),
        (letter("▲"), "A Head, by his clique's sign"),
        (pawn(), "Combat pawn"),
        (html! { circle.cut-off r="10" {} }, "Isolated"),
        (letter("⚓\u{fe0e}"), "Port; struck out if shut"),
        (letter("♜"), "Fort"),
        (letter("⊘"), "No Soviet Offensive"),
        (html! { g.front { path d="M-11 0h22" {} } }, "Border of a Front"),
        (html! { path.line.amphibious d="M-11 0h22" {} }, "Amphibious Line"),
    ];
    html! {
        ul.key.plain {
            @for (sign, name) in entries {
                li {
                    svg.place viewBox="-13 -13 26 26" aria-hidden="true" { (sign) }
                    (name)
                }
            }
        }
    }
}
