//! The wizard's panel, and its layer of the map.

use adjutant_air::{
    Side,
    map::NM,
    rules::{Equipment, Ruleset, Start},
    words::count,
};
use adjutant_dcs::{
    theatre::{Airfield, Theatre},
    units::{CATALOGUE, Role},
};
use adjutant_draw::Symbol;
use adjutant_engine::Fault;
use adjutant_host::{Error, Result};
use maud::{Markup, html};

use super::Choices;
use crate::{
    mapping::{colour, theatre_frame},
    pages::fields::{Fold, Marking, bare_number, chip, number, radio, select, switch},
    setup,
};

const BOTS: [(&str, &str); 3] = [
    ("allies", "A bot commands the Allies"),
    ("axis", "A bot commands the Axis"),
    ("referee", "A battle model stands in for DCS"),
];

pub struct Form<'a> {
    choices: &'a Choices,
    pub theatre: &'static Theatre,
    /// In the order of their names.
    fields: Vec<&'static Airfield>,
    faults: Vec<Fault>,
}

impl<'a> Form<'a> {
    pub fn of(choices: &'a Choices) -> Result<Self> {
        let rules = &choices.rules;
        let theatre = Theatre::named(&rules.theatre)
            .filter(|_| rules.theatres.contains_key(&rules.theatre))
            .ok_or_else(|| Error::invalid("there is no such theatre"))?;
        let mut fields: Vec<_> = theatre.airfields.iter().collect();
        fields.sort_by_key(|field| &field.name);
        let faults =
            setup::resolve(rules.clone()).err().map_or(Vec::new(), |refusal| refusal.faults);
        Ok(Self { choices, theatre, fields, faults })
    }

    pub fn panel(&self) -> Markup {
        let Choices { name, bots, rules, .. } = self.choices;
        let size = format!(
            "{} · {}–{} pilots",
            count(rules.campaign.last_week, "week"),
            rules.fighters.min_pilots,
            rules.fighters.max_pilots
        );
        let main = Fold::new("main-rules", "Rules", size);
        let start = Fold::new("start", "Starting forces", "or take over a running campaign");
        let players = Fold::new("players", "People or bots", count(bots.len(), "bot"));
        html! {
            div #panel {
                label {
                    "Name"
                    input type="text" name="name" value=(name) maxlength="80"
                        placeholder="Named for its airfields";
                }
                (self.airfields())
                (self.types())
                (self.fold(main, &["campaign", "fighters", "bombers", "convoys"], &main_rules(rules)))
                (self.fold(start, &["start"], &starting_forces(rules)))
                (players.around(&html! {
                    @for (seat, label) in BOTS {
                        (chip("bots", seat, label, bots.iter().any(|bot| bot == seat)))
                    }
                }))
            }
        }
    }

    pub fn layer(&self) -> Markup {
        let frame = theatre_frame(self.theatre);
        let picked = format!("rules.{}", self.part(self.choices.picking, ".airfield"));
        let territory = self.choices.rules.ground.territory_nm * NM;
        html! {
            @for field in &self.fields {
                @let owner = Side::BOTH.into_iter().find(|&side| self.is_home(side, field));
                @if let Some(side) = owner {
                    (frame.circle(field.at, territory, &format!("territory {}", colour(side))))
                }
                @let class = owner.map_or("ink", colour);
                (frame.choice(field.at, class, Some(&picked), &field.id.to_string(), &html! {
                    circle.grip r="11" {}
                    @if owner.is_some() {
                        (Symbol::Airfield.labelled(&field.name))
                    } @else {
                        (Symbol::Ring)
                        g.middling { text.label.small x="9" y="4" { (field.name) } }
                    }
                    title { (field.name) }
                }))
            }
        }
    }

    fn airfields(&self) -> Markup {
        let names = Side::BOTH.map(|side| self.home(side).map_or("?", |field| &field.name));
        let fold =
            Fold { is_open: true, ..Fold::new("airfields", "Airfields", names.join(" · ")) };
        let options = |side| {
            self.fields
                .iter()
                .map(move |field| (field.id, field.name.clone(), self.is_home(side, field)))
        };
        let content = html! {
            fieldset.chips {
                legend { "A click on the map chooses for the" }
                @for side in Side::BOTH {
                    (radio("picking", side, side.title(), side == self.choices.picking))
                }
            }
            @for side in Side::BOTH {
                (select(&format!("rules.{}", self.part(side, ".airfield")), side.title(), options(side)))
                @if self.home(side).is_some_and(|field| !field.stands_confirmed) {
                    p.notice {
                        "DCS renumbered this field's stands in 2025. Check in the first mission \
                         that aircraft start where they should."
                    }
                }
            }
        };
        let [allied, axis] = Side::BOTH.map(|side| self.part(side, ".airfield"));
        self.fold(fold, &[&allied, &axis], &content)
    }

    fn types(&self) -> Markup {
        let mut bombers =
            Side::BOTH.iter().filter_map(|&side| CATALOGUE.aircraft(&self.equipment(side).bomber));
        let needs_pack = bombers.any(|bomber| bomber.module.is_some());
        let gist = if needs_pack { "needs the paid Assets Pack" } else { "needs no paid pack" };
        let content = html! {
            @for side in Side::BOTH {
                (aircraft(&format!("rules.{}", self.part(side, "")), side, self.equipment(side)))
            }
            p.hint {
                "A pilot must own the fighter that they fly, except the unarmed TF-51D. One \
                 unit from the WWII Assets Pack means that everyone must own that."
            }
        };
        let [allied, axis] = Side::BOTH.map(|side| self.part(side, ".fighters"));
        self.fold(Fold::new("aircraft", "Aircraft", gist), &[&allied, &axis], &content)
    }

    /// `fold` around `content`, with the faults of those `parts` of the ruleset.
    fn fold(&self, fold: Fold, parts: &[&str], content: &Markup) -> Markup {
        let marking = Marking { faults: &self.faults, rules_url: None };
        let fold = Fold { faults: marking.under(parts).count(), ..fold };
        fold.around(&html! { (content) (marking.list_under(parts)) })
    }

    /// The path in the ruleset of a side's equipment, followed by `rest`.
    fn part(&self, side: Side, rest: &str) -> String {
        format!("theatres.{}.{side}{rest}", self.choices.rules.theatre)
    }

    fn equipment(&self, side: Side) -> &Equipment {
        self.choices.rules.theatre_rules().equipment(side)
    }

    fn home(&self, side: Side) -> Option<&'static Airfield> {
        setup::airfield(self.theatre, &self.equipment(side).airfield)
    }

    fn is_home(&self, side: Side, field: &Airfield) -> bool {
        self.home(side).is_some_and(|own| own.id == field.id)
    }
}

fn aircraft(path: &str, side: Side, equipment: &Equipment) -> Markup {
    let of_role = |role| CATALOGUE.aircraft.iter().filter(move |aircraft| aircraft.role == role);
    let bombers = of_role(Role::Bomber).map(|bomber| {
        (
            &bomber.id,
            format!(
                "{}{}",
                bomber.name,
                if bomber.module.is_some() { " (paid pack)" } else { " (free)" }
            ),
            bomber.id == equipment.bomber,
        )
    });
    html! {
        fieldset.chips {
            legend { (side.adjective()) " fighters" }
            @for fighter in of_role(Role::Fighter) {
                (chip(
                    &format!("{path}.fighters"),
                    &fighter.id,
                    &fighter.name,
                    equipment.fighters.contains(&fighter.id),
                ))
            }
        }
        (select(&format!("{path}.bomber"), &format!("{} bomber", side.adjective()), bombers))
    }
}

fn main_rules(rules: &Ruleset) -> Markup {
    html! {
        div.fields.pairs {
            (number("rules.campaign.last_week", "Last week", rules.campaign.last_week, 9999))
            (number(
                "rules.campaign.mission_minutes",
                "Minutes in a mission",
                rules.campaign.mission_minutes,
                9999,
            ))
            (number("rules.fighters.min_pilots", "Fewest pilots a side", rules.fighters.min_pilots, 999))
            (number("rules.fighters.max_pilots", "Most pilots a side", rules.fighters.max_pilots, 999))
            (number(
                "rules.bombers.max_in_mission",
                "Most bombers in an attack",
                rules.bombers.max_in_mission,
                999,
            ))
        }
        (switch("rules.economy.keep_points", "Unspent points are kept", rules.economy.keep_points))
        (switch("rules.campaign.slot_passwords", "Slots have passwords", rules.campaign.slot_passwords))
    }
}

fn starting_forces(rules: &Ruleset) -> Markup {
    type Figure = (&'static str, &'static str, fn(&Start) -> u32);
    let rows: [Figure; 10] = [
        ("fighters", "Fighters", |start| start.fighters.total()),
        ("damaged_fighters", "Damaged fighters", |start| start.damaged_fighters.total()),
        ("bombers", "Bombers", |start| start.bombers),
        ("damaged_bombers", "Damaged bombers", |start| start.damaged_bombers),
        ("flak", "Flak units", |start| start.flak),
        ("aaa", "AAA guns", |start| start.aaa),
        ("buildings", "Resource buildings", |start| start.buildings),
        ("hangars", "Hangars", |start| start.hangars),
        ("cards", "Cards", |start| start.cards),
        ("points", "Points", |start| start.points),
    ];
    html! {
        table.orders {
            thead {
                tr {
                    td {}
                    @for side in Side::BOTH {
                        th { (side.title()) }
                    }
                }
            }
            tbody {
                @for (field, label, figure) in rows {
                    tr {
                        th scope="row" { (label) }
                        @for side in Side::BOTH {
                            td {
                                (bare_number(
                                    &format!("rules.start.{side}.{field}"),
                                    &format!("{}: {label}", side.title()),
                                    figure(&rules.start[side]),
                                    60_000,
                                ))
                            }
                        }
                    }
                }
            }
        }
    }
}
