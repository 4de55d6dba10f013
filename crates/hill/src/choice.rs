//! What a player is asked, and what they can answer.

use adjutant_engine::words::{count, list};

use crate::{
    AreaId, CardId, CountryId, GeneralId, Pack, Player, Position, Section, Step,
    pack::{Deck, Front, Row, Track},
    position::{Kind, Overrule, Post},
};

data! {
    #[derive(Copy, strum::EnumDiscriminants)]
    #[serde(rename_all = "kebab-case")]
    #[strum_discriminants(name(Topic), doc = "A kind of question, which standing orders can leave to the staff.")]
    #[strum_discriminants(derive(serde::Serialize, serde::Deserialize, schemars::JsonSchema))]
    #[strum_discriminants(derive(strum::VariantArray, strum::Display))]
    #[strum_discriminants(serde(rename_all = "kebab-case"), strum(serialize_all = "title_case"))]
    pub enum Question {
        Replacements { army: u8, air: u8 },
        SatelliteArmy,
        ProductionTable { before: [u8; 7] },
        Directives { deck: Deck, budget: u8, has_played: bool },
        Marker { card: CardId, budget: u8 },
        AirLosses { left: u8 },
        Marches(Front),
        Transfers { left: u8, of: Option<(AreaId, Kind)> },
        AirMoves { left: u8 },
        Surplus(AreaId),
        Dismissal(GeneralId),
        Proposals,
        Tie(Post),
        Pawns,
        AttackOffers,
        AttackOrder,
        DefenceOffers,
        DefenceOrder,
        Leader(Battle),
        Sections { taken: u8 },
        GivingUp(Player),
        NewGenerals { player: Player, left: u8 },
        Planning(Deck),
    }

    /// A battle whose Combat card has been turned.
    #[derive(Copy)]
    pub struct Battle {
        pub area: AreaId,
        /// Where the Axis attacks from; absent if it defends.
        pub from: Option<AreaId>,
        pub allied_dice: u8,
        pub is_landing: bool,
    }

    #[derive(Copy)]
    #[serde(rename_all = "kebab-case")]
    pub enum Choice {
        /// Do nothing more about this question.
        Done,
        /// Go on to the next kind of movement.
        Next,
        Recruit(AreaId),
        Lift(AreaId, Kind),
        Reinforce(Track),
        Deploy(CountryId, AreaId),
        Raise(Row),
        Lower(Row),
        /// Plan it, play it, or give it the -1 marker.
        Card(CardId),
        LoseStrategic,
        LoseGermany,
        March { from: AreaId, to: AreaId, army: Kind },
        Entrain(AreaId, Kind),
        /// Where a transfer ends, a pawn goes or the Allies attack next.
        Area(AreaId),
        Fly { from: Track, to: Track },
        /// Remove, keep, offer, appoint, give up or pick him.
        General(GeneralId),
        Attack { area: AreaId, from: AreaId },
        Player(Player),
        Section(Section),
        Allow,
        Overrule,
    }
}

impl Question {
    /// Whether everyone answers it at once, in secret.
    pub fn is_sealed(self) -> bool {
        matches!(self, Self::Proposals | Self::AttackOffers | Self::DefenceOffers)
    }

    /// The Section whose question it is in `step`.
    pub fn section(self, step: Step) -> Option<Section> {
        match self {
            Self::Planning(Deck::Production) => Some(Section::Production),
            Self::AttackOrder => Some(Section::Operations),
            Self::Leader(_) => Some(Section::Personnel),
            _ if self.is_sealed() => None,
            _ => step.line().who.first().copied(),
        }
    }
}

impl Post {
    pub fn name(self, pack: &Pack) -> crate::Name {
        match self {
            Self::Area(area) => pack.areas[area].name,
            Self::Front(front) => {
                let name = ["the Western Front", "the Southern Front", "the Eastern Front"]
                    [front as usize];
                crate::Name::from(name).expect("it is short")
            }
        }
    }
}

impl Position {
    /// Who answers the open question, unless everyone does.
    pub fn decider(&self) -> Option<Player> {
        match self.question? {
            _ if self.under_review.is_some() => Some(self.holder(Section::Okw)),
            Question::Dismissal(general) => self.generals[general].owner,
            Question::Sections { taken } => Some(self.order[usize::from(taken) % self.order.len()]),
            Question::GivingUp(player) | Question::NewGenerals { player, .. } => Some(player),
            question => question.section(self.step).map(|section| {
                self.holder(if self.overrule == Overrule::InForce { Section::Okw } else { section })
            }),
        }
    }

    /// The open question as a sentence, for a player who has sealed `offers` offers so far.
    pub fn prompt(&self, pack: &Pack, offers: usize) -> String {
        let Some(question) = self.question else { return "The game is over.".to_owned() };
        let area = |area: AreaId| pack.areas[area].name;
        let post = || {
            self.posts
                .get(offers)
                .map_or("each post".to_owned(), |post| post.name(pack).to_string())
        };
        match question {
            _ if self.under_review.is_some() => {
                let choice =
                    self.under_review.map(|choice| self.label(pack, choice)).unwrap_or_default();
                format!(
                    "Allow what was decided in this step, which ends with “{choice}”, or overrule \
                     it."
                )
            }
            Question::Replacements { army, air } => {
                let points = [(army, "Wehrmacht point"), (air, "Luftwaffe point")].into_iter();
                let left = points.filter(|&(left, _)| left > 0);
                format!("Spend {}.", list(left.map(|(left, kind)| count(left, kind))))
            }
            Question::SatelliteArmy => "Deploy one Satellite army.".to_owned(),
            Question::ProductionTable { .. } => format!(
                "Share out {} Resources; {} are allocated.",
                self.resources(pack),
                self.allocated()
            ),
            Question::Directives { deck, budget, .. } => {
                format!("Play {deck} cards that cost up to {budget}.")
            }
            Question::Marker { .. } => "The Project failed. Give it the -1 marker?".to_owned(),
            Question::AirLosses { left } => {
                format!("Take {} from the bombing war.", count(left, "lost step"))
            }
            Question::Marches(front) => {
                format!("Move armies on {}.", Post::Front(front).name(pack))
            }
            Question::Transfers { left, of: None } => {
                format!("Transfer armies by rail or sea: {left} more.")
            }
            Question::Transfers { of: Some((from, kind)), .. } => {
                format!("Send the {kind} army from {}.", area(from))
            }
            Question::AirMoves { left } => {
                format!("Shift up to {} between tracks.", count(left, "air point"))
            }
            Question::Surplus(id) => {
                format!("{} has too many Heads of Army Group. Remove one.", area(id))
            }
            Question::Dismissal(general) => {
                format!("{} is Questioned. Pay to keep him?", pack.generals[general].name)
            }
            Question::Proposals => {
                format!("Propose a general, in secret, for command of {}.", post())
            }
            Question::Tie(post) => format!("Break the tie for command of {}.", post.name(pack)),
            Question::Pawns => "Place Combat pawns.".to_owned(),
            Question::AttackOffers => {
                format!("Offer a general, in secret, to lead the attack on {}.", post())
            }
            Question::DefenceOffers => format!("Offer a general, in secret, to defend {}.", post()),
            Question::AttackOrder | Question::DefenceOrder => "Choose the next battle.".to_owned(),
            Question::Leader(battle) => {
                format!("Nobody leads in {}. Make a player supply a general?", area(battle.area))
            }
            Question::Sections { .. } => "Take a Section for the year.".to_owned(),
            Question::GivingUp(_) => {
                "Give up Available generals, for one more pick each.".to_owned()
            }
            Question::NewGenerals { left, .. } => format!("Pick {}.", count(left, "general")),
            Question::Planning(deck) => format!("Plan the year's {deck} cards."),
        }
    }

    /// A choice in the open question, in words.
    pub fn label(&self, pack: &Pack, choice: Choice) -> String {
        let area = |area: AreaId| pack.areas[area].name;
        match choice {
            Choice::Done => match self.question {
                Some(Question::Dismissal(_)) => "Let him go",
                Some(Question::Leader(_)) => "Nobody",
                Some(question) if question.is_sealed() => "Nobody",
                _ => "Done",
            }
            .to_owned(),
            Choice::Next => match self.question {
                Some(Question::Marches(Front::East)) => "On to transfers",
                Some(Question::Marches(_)) => "Next Front",
                _ => "On to aircraft",
            }
            .to_owned(),
            Choice::Recruit(id) => format!("Raise an army in {}", area(id)),
            Choice::Lift(id, kind) => format!("Lift a {kind} army in {}", area(id)),
            Choice::Reinforce(track) => format!("Air: {track} +1"),
            Choice::Deploy(_, id) | Choice::Area(id) => area(id).to_string(),
            Choice::Raise(row) => format!("{row} +1"),
            Choice::Lower(row) => format!("{row} -1"),
            Choice::Card(card) => pack.directives[card].name.to_string(),
            Choice::LoseStrategic => "Strategic Warfare -1".to_owned(),
            Choice::LoseGermany => "Air: Germany -1".to_owned(),
            Choice::March { from, to, army } => {
                format!("{army} army: {} to {}", area(from), area(to))
            }
            Choice::Entrain(id, kind) => format!("{kind} army in {}", area(id)),
            Choice::Fly { from, to } => format!("{from} to {to}"),
            Choice::General(general) => pack.generals[general].name.to_string(),
            Choice::Attack { area: to, from } if to == from => format!("Fight on in {}", area(to)),
            Choice::Attack { area: to, from } => format!("Attack {} from {}", area(to), area(from)),
            Choice::Player(player) => player.to_string(),
            Choice::Section(section) => section.to_string(),
            Choice::Allow => "Allow".to_owned(),
            Choice::Overrule => "Overrule".to_owned(),
        }
    }
}
