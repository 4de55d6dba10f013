//! Who may change a game's pace, stand-ins and webhooks, and what they are shown of those.

use std::collections::BTreeMap;

use adjutant_engine::{Game, Role, Seat};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    App, Deadline, Error, Pace, Result, Running, StandIn, discord::Webhook, links::Holder,
    service::seat_named, web::Seated,
};

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Arrangement {
    /// Null for no deadlines.
    Pace(Option<Pace>),
    Postpone {
        hours: f64,
    },
    /// Hands a seat to a stand-in, or with null takes it back.
    HandOver {
        seat: String,
        to: Option<StandIn>,
    },
    /// Sends a seat's notices to a Discord webhook, or with null stops them.
    Webhook {
        seat: String,
        url: Option<String>,
    },
}

/// What a seat may know of the arrangements. Seats are keyed by name.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Arranged {
    pub pace: Option<Pace>,
    /// The seat's own, or everyone's for the staff.
    pub deadlines: BTreeMap<String, Deadline>,
    pub stand_ins: BTreeMap<String, StandIn>,
    /// This and the next are of the seats that this one looks after.
    pub deputy_links: BTreeMap<String, String>,
    pub webhooks: BTreeMap<String, Webhook>,
}

impl<G: Game> Seated<G> {
    /// Whether the visitor may choose the stand-in and the webhook of `other`. Either would outlast
    /// a deputy, and a crowd's link is in too many hands.
    pub fn looks_after<A: App<Game = G>>(&self, other: G::Seat) -> bool {
        !self.is_deputy
            && (A::keeps_link(self.seat, other)
                || other == self.seat && other.role() != Role::Crowd)
    }

    pub fn arranged<A: App<Game = G>>(&self) -> Result<Arranged> {
        let (host, id, terms) = (&self.host, &self.game.about.id, self.game.terms.clone());
        let mut arranged = Arranged {
            pace: terms.pace,
            deadlines: terms.deadlines,
            stand_ins: terms.stand_ins,
            deputy_links: BTreeMap::new(),
            webhooks: BTreeMap::new(),
        };
        arranged
            .deadlines
            .retain(|name, _| self.seat.role() == Role::Staff || *name == self.seat.to_string());
        for &seat in G::Seat::ALL.iter().filter(|&&seat| self.looks_after::<A>(seat)) {
            if self.game.stand_in(seat) == Some(StandIn::Deputy) {
                let link = host.base_url()? + &host.path_of::<G>(id, Holder::deputy(seat))?;
                arranged.deputy_links.insert(seat.to_string(), link);
            }
            arranged
                .webhooks
                .extend(host.webhook(id, seat)?.map(|webhook| (seat.to_string(), webhook)));
        }
        Ok(arranged)
    }

    pub fn arrange<A: App<Game = G>>(mut self, arrangement: Arrangement) -> Result<Arranged> {
        let (host, by) = (self.host.clone(), self.seat);
        let ward = |name: &str| match seat_named::<G>(name)? {
            seat if self.looks_after::<A>(seat) && A::seats(&self.game.setup).contains(&seat) => {
                Ok(seat)
            }
            _ => Err(Error::Forbidden("this link may not arrange that seat".into())),
        };
        self.game = match arrangement {
            Arrangement::Pace(_) if by.role() != Role::Staff => {
                return Err(Error::Forbidden("this seat may not set the pace".into()));
            }
            Arrangement::Pace(pace) => host.update(self.game, |game| game.set_pace(pace))?.0,
            Arrangement::Postpone { hours } => {
                host.update(self.game, |game| game.postpone(by, A::introduce(by)[0], hours))?.0
            }
            Arrangement::HandOver { seat, to } => {
                let seat = ward(&seat)?;
                check_stand_in::<G>(seat, to)?;
                host.revoke(&self.game.about.id, Holder::deputy(seat))?;
                host.update(self.game, |game| game.hand_over(seat, A::introduce(seat)[0], to))?.0
            }
            Arrangement::Webhook { seat, url } => {
                host.set_webhook(&self.game, ward(&seat)?, url.as_deref())?;
                self.game
            }
        };
        self.arranged::<A>()
    }
}

fn check_stand_in<G: Game>(seat: G::Seat, stand_in: Option<StandIn>) -> Result<()> {
    match stand_in {
        Some(_) if seat.role() != Role::Player => {
            Err(Error::invalid("only a player's seat takes a stand-in"))
        }
        Some(StandIn::Bot(skill)) => crate::service::check_bot::<G>(skill),
        _ => Ok(()),
    }
}

impl<G: Game> Running<G> {
    fn hand_over(&mut self, seat: G::Seat, title: &str, to: Option<StandIn>) -> Result<()> {
        let before = self.terms.stand_ins.remove(&seat.to_string());
        self.terms.stand_ins.extend(to.map(|stand_in| (seat.to_string(), stand_in)));
        self.set_deadlines(None);
        self.announce(match to {
            Some(StandIn::Bot(skill)) => format!("A {skill} bot now stands in for {title}."),
            Some(StandIn::Deputy) => format!("A deputy now stands in for {title}."),
            None if before.is_some() => format!("{title} took the seat back."),
            None => return Ok(()),
        })
    }
}
