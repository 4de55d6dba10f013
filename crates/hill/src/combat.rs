//! H8: one battle, from its Combat card to its retreats.

use std::{fmt::Display, iter::repeat_n};

use arrayvec::ArrayVec;
use strum::VariantArray;

use crate::{
    AreaId, Event, GeneralId, Pack, Position, Season, Section, Setup, Step, Throw,
    choice::Battle,
    event::{MOST_DICE, Modifiers},
    pack::{Bloc, Colour, CombatCard, Face, Pile, Track, Trait},
    play::Play,
    position::{Army, Control, Kind, Post, Status},
};

/// How many armies can attack across an Amphibious Line.
const MOST_EMBARKED: usize = 2;
const AIR_SUPERIORITY: u8 = 4;
const AIR_INFERIORITY: u8 = 1;

impl Position {
    /// The armies that would attack `area` from `from`, beside any that are already in it.
    pub fn marchers(&self, pack: &Pack, area: AreaId, from: AreaId) -> ArrayVec<Army, 7> {
        let mut armies: ArrayVec<_, 7> = self.areas[from]
            .armies
            .iter()
            .copied()
            .filter(|army| army.spent == 0 && from != area)
            .collect();
        armies.sort_by_key(|army| std::cmp::Reverse(army.kind.steps()));
        if !pack.neighbours(area).any(|next| next == from) {
            armies.truncate(MOST_EMBARKED);
        }
        armies
    }

    /// The Axis armies in a battle, strongest first.
    pub fn fighters(&self, pack: &Pack, area: AreaId, from: Option<AreaId>) -> ArrayVec<Kind, 14> {
        let marchers = from.map(|from| self.marchers(pack, area, from)).unwrap_or_default();
        let mut kinds: ArrayVec<_, 14> =
            self.areas[area].armies.iter().chain(&marchers).map(|army| army.kind).collect();
        kinds.sort_by_key(|kind| std::cmp::Reverse(kind.steps()));
        kinds
    }

    /// The dice that the Axis and the Allies gain or lose in a battle.
    pub fn modifiers(
        &self,
        pack: &Pack,
        battle: Battle,
        leader: Option<GeneralId>,
    ) -> [Modifiers; 2] {
        let (facts, ground) = (&pack.areas[battle.area], &self.areas[battle.area]);
        let (air, is_winter) = (self.air[facts.front as usize], self.turn.season == Season::Winter);
        let mut axis = Modifiers { air: (air >= AIR_SUPERIORITY).into(), ..Modifiers::default() };
        let mut allied = Modifiers { air: (air <= AIR_INFERIORITY).into(), ..Modifiers::default() };
        let (general, terrain) = (leader.map(|id| &pack.generals[id]), facts.terrain.min(6) as i8);
        if battle.from.is_some() {
            axis.leader = general.map_or(0, |general| general.attack as i8);
            (axis.winter, allied.ground) = (-2 * i8::from(is_winter), terrain);
        } else {
            axis.leader = general.map_or(0, |general| general.defence as i8);
            axis.ground = terrain + 2 * i8::from(ground.is_fortified);
            allied.winter = match self.enemy_in(battle.area) {
                Bloc::Soviet => is_winter.into(),
                Bloc::Western => -i8::from(is_winter),
            };
        }
        axis.supply = -2 * i8::from(self.areas[battle.from.unwrap_or(battle.area)].is_isolated);
        [axis, allied]
    }

    /// The die that a bloc rolls, and its faces that hit.
    pub(crate) fn allied_die(&self, bloc: Bloc) -> (Colour, &'static [Face]) {
        match bloc {
            Bloc::Soviet => (Colour::Red, &[Face::Plane, Face::Star]),
            Bloc::Western if self.usa_at_war.is_some() => {
                (Colour::Blue, &[Face::Plane, Face::Star])
            }
            Bloc::Western => (Colour::Blue, &[Face::Plane]),
        }
    }

    /// Who leads a battle unless Personnel is asked: its pawn's general, or else the ablest Head of
    /// Army Group whose armies fight.
    pub fn leader_of(&self, pack: &Pack, area: AreaId, from: Option<AreaId>) -> Option<GeneralId> {
        let heads =
            [area].into_iter().chain(from).flat_map(|area| self.generals_at(Post::Area(area)));
        let ability = |&id: &GeneralId| {
            if from.is_some() { pack.generals[id].attack } else { pack.generals[id].defence }
        };
        let offered = self.pawns.iter().find(|pawn| pawn.area == area).and_then(|pawn| pawn.leader);
        offered.or_else(|| heads.max_by_key(ability))
    }

    /// Whom the Axis fights in `area` in this step.
    pub fn enemy_in(&self, area: AreaId) -> Bloc {
        let attacker =
            if self.step == Step::SovietOffensive { Bloc::Soviet } else { Bloc::Western };
        self.areas[area].control.bloc().unwrap_or(attacker)
    }
}

/// A die for each army, strongest first, with white ones added or the weakest taken away.
pub fn axis_pool(fighters: &[Kind], modifiers: Modifiers) -> impl Iterator<Item = Colour> {
    let own = fighters.iter().map(|kind| match kind {
        Kind::Panzer => Colour::Grey,
        Kind::Regular => Colour::White,
        _ => Colour::Yellow,
    });
    own.chain(std::iter::repeat(Colour::White))
        .take(fighters.len().saturating_add_signed(modifiers.total()).min(MOST_DICE))
}

impl Battle {
    /// The battle that `card` makes of a pawn. The Allies defend with half of what they would attack with.
    pub(crate) fn from_card(
        setup: &Setup,
        now: &Position,
        card: &CombatCard,
        area: AreaId,
        from: Option<AreaId>,
    ) -> Self {
        let part = if now.enemy_in(area) == Bloc::Soviet { card.soviet } else { card.western };
        let dice = setup.allied_dice(part, now.turn.year);
        Self {
            area,
            from,
            allied_dice: if from.is_some() { dice / 2 + 1 } else { dice },
            is_landing: false,
        }
    }

    /// Whether the Axis wins with so many more hits than the Allies.
    pub(crate) fn is_won_by(self, margin: i16) -> bool {
        margin >= self.from.is_some().into()
    }
}

impl<'a> Play<'a, '_> {
    /// The deck is shuffled for each battle, so that their order cannot change the card.
    pub fn turn_combat_card(&mut self, purpose: impl Display) -> &'a CombatCard {
        let index = self.roll(format_args!("{purpose} card"), self.pack.combat_cards.len());
        self.now.record.combat_cards_turned[index] = true;
        &self.pack.combat_cards[index]
    }

    /// Twelve dice are always rolled and the first few read, so that adding one changes no other.
    pub fn throw(
        &mut self,
        purpose: impl Display,
        dice: impl IntoIterator<Item = [Face; 6]>,
        modifiers: Modifiers,
        hits: &[Face],
    ) -> Throw {
        let mut digits = self.roll(purpose, 6_usize.pow(MOST_DICE as u32));
        let read = |die: [Face; 6]| {
            let face = die[digits % 6];
            digits /= 6;
            face
        };
        let faces: ArrayVec<_, MOST_DICE> = dice.into_iter().take(MOST_DICE).map(read).collect();
        Throw {
            hits: faces.iter().filter(|face| hits.contains(face)).count() as u8,
            faces,
            modifiers,
        }
    }

    pub fn allied_throw(
        &mut self,
        purpose: impl Display,
        bloc: Bloc,
        dice: u8,
        modifiers: Modifiers,
    ) -> Throw {
        let (colour, hits) = self.now.allied_die(bloc);
        let dice = repeat_n(
            self.pack.dice.of(colour),
            usize::from(dice).saturating_add_signed(modifiers.total()),
        );
        self.throw(purpose, dice, modifiers, hits)
    }

    pub fn fight(&mut self, battle: Battle, leader: Option<GeneralId>) {
        let (pack, Battle { area, from, .. }) = (self.pack, battle);
        let (name, bloc) = (pack.areas[area].name, self.now.enemy_in(area));
        let purpose = format_args!("{name}{}", if battle.is_landing { " beach" } else { "" });
        let [own, theirs] = self.now.modifiers(pack, battle, leader);
        let fighters = self.now.fighters(pack, area, from);
        let dice = axis_pool(&fighters, own).map(|colour| pack.dice.of(colour));
        let axis = self.throw(format_args!("{purpose} axis"), dice, own, &[Face::Cross]);
        let allied =
            self.allied_throw(format_args!("{purpose} allies"), bloc, battle.allied_dice, theirs);

        let (margin, losses) =
            (i16::from(axis.hits) - i16::from(allied.hits), allied.hits / pack.rules.hits_per_step);
        let has_event = axis.faces.contains(&Face::Card) && allied.faces.contains(&Face::Card);
        let is_won = battle.is_won_by(margin);
        if let Some(general) = leader {
            self.tell(Event::Led { general: pack.generals[general].name, area: name });
        }
        self.tell(match from {
            Some(_) => Event::Attacked { area: name, axis, allied },
            None => Event::Defended { bloc, area: name, axis, allied },
        });
        if let Some(general) = leader {
            self.judge(general, is_won);
        }
        if is_won && !fighters.is_empty() {
            self.credit(Section::Operations);
        }
        self.settle(battle, bloc, margin, losses);
        if has_event {
            self.draw_event(Pile::Combat, format_args!("{purpose} event"), None);
        }
    }

    fn judge(&mut self, general: GeneralId, is_won: bool) {
        let officer = &mut self.now.generals[general];
        if officer.status == Status::Available {
            officer.status = Status::Activated;
        }
        let Some(owner) = officer.owner else { return };
        // A clique that is far behind is not worth blaming.
        let best = self.scores().max().unwrap_or(0);
        let gap = best.saturating_sub(self.now.prestige[owner as usize]);
        self.pay(
            owner,
            if is_won { 1 } else { -i16::from(gap < self.pack.rules.blameless_behind.into()) },
        );
    }

    /// Moves the area along Allied, Disputed, Axis; and the armies with it.
    fn settle(&mut self, battle: Battle, bloc: Bloc, margin: i16, losses: u8) {
        let (Battle { area, from, .. }, facts) = (battle, &self.pack.areas[battle.area]);
        let ladder = [Control::Allied(bloc), Control::Disputed(bloc), Control::Axis];
        let before =
            ladder.iter().position(|&rung| rung == self.now.areas[area].control).unwrap_or(0);
        let is_large = margin.abs() >= self.pack.rules.breakthrough.into();
        let has_attacker_won = if from.is_some() { margin > 0 } else { margin < 0 };
        let rungs = match has_attacker_won {
            true if battle.is_landing => 1,
            true if is_large || from.is_some() && facts.is(Trait::Fragile) => 2,
            true => 1,
            false => is_large.into(),
        };
        let after =
            ladder[before.saturating_add_signed(rungs * isize::from(margin.signum())).min(2)];

        for officer in &mut self.now.generals {
            if let (Status::InCommand { post: Post::Area(at), attacked }, Some(from)) =
                (&mut officer.status, from)
                && [area, from].contains(at)
            {
                *attacked = Some(area);
            }
        }
        match from.filter(|&from| from != area) {
            Some(from) if has_attacker_won => {
                self.set_control(area, after);
                self.advance_into(area, from);
                self.lose(area, losses);
            }
            Some(from) => {
                self.now.areas[from].armies.iter_mut().for_each(|army| army.spent = 1);
                self.lose(from, losses);
                self.set_control(area, after);
            }
            None => {
                self.lose(area, losses);
                self.set_control(area, after);
            }
        }
        if from.is_some() {
            self.now.areas[area].armies.iter_mut().for_each(|army| army.spent = 1);
        } else if after == Control::Allied(bloc) {
            self.shift_air(Track::VARIANTS[facts.front as usize], -1);
            self.blame(facts.front);
        }
    }

    fn advance_into(&mut self, area: AreaId, from: AreaId) {
        for army in self.now.marchers(self.pack, area, from) {
            let armies = &self.now.areas[from].armies;
            let index =
                armies.iter().position(|&other| other == army).expect("it marches from here");
            if self.now.areas[area].has_room(army.kind) {
                self.now.areas[from].armies.remove(index);
                self.now.areas[area].add(army.kind);
            } else {
                self.now.areas[from].armies[index].spent = 1;
            }
        }
        self.move_heads(from, area);
    }

    /// Heads of Army Group follow the larger part of their armies.
    pub fn move_heads(&mut self, from: AreaId, to: AreaId) {
        let [left, arrived] = [from, to].map(|area| self.now.generals_at(Post::Area(area)).count());
        let surplus = left.saturating_sub(self.now.areas[from].heads());
        let moving = surplus.min(self.now.areas[to].heads().saturating_sub(arrived));
        let heads =
            self.now.generals.iter_mut().filter(|officer| officer.post() == Some(Post::Area(from)));
        for officer in heads.take(moving) {
            if let Status::InCommand { post, .. } | Status::Questioned(post) = &mut officer.status {
                *post = Post::Area(to);
            }
        }
    }

    pub fn lose(&mut self, area: AreaId, steps: u8) {
        let from = self.now.areas[area].steps();
        (0..steps).for_each(|_| self.now.areas[area].lose_step());
        let to = self.now.areas[area].steps();
        if from != to {
            self.tell(Event::Losses { area: self.pack.areas[area].name, from, to });
        }
    }

    /// Armies in an area that loses its Axis disk retreat, or are destroyed.
    pub fn set_control(&mut self, area: AreaId, control: Control) {
        if std::mem::replace(&mut self.now.areas[area].control, control) == control {
            return;
        }
        let name = self.pack.areas[area].name;
        self.tell(Event::Control { area: name, control });
        if control.has_axis_disk() {
            return;
        }
        let ground = &mut self.now.areas[area];
        (ground.is_isolated, ground.is_fortified) = (false, false);
        let (from, mut saved) = (ground.steps(), 0);
        for army in std::mem::take(&mut ground.armies) {
            let ways = self
                .pack
                .neighbours(area)
                .filter(|&to| self.now.is_axis(to) && self.now.areas[to].has_room(army.kind));
            if let Some(to) = ways.min_by_key(|&to| {
                (self.now.areas[to].is_isolated, !self.pack.areas[to].is(Trait::Home))
            }) {
                self.now.areas[to].armies.push(army);
                self.tell(Event::Moved {
                    kind: army.kind,
                    from: name,
                    to: self.pack.areas[to].name,
                });
                self.move_heads(area, to);
                saved += army.kind.steps();
            }
        }
        if saved < from {
            self.tell(Event::Losses { area: name, from, to: saved });
        }
    }
}
