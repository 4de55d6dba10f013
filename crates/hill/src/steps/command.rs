//! Step 10: Heads of Army Group, Dismissals and Appointments.

use strum::VariantArray;

use crate::{
    AreaId, Choice, Event, GeneralId, Question, Section,
    pack::Front,
    play::Play,
    position::{Post, Status},
};

impl Play<'_, '_> {
    /// Asks the first thing that is still to be settled before the proposals.
    pub(super) fn command(&mut self) {
        let mut heads = vec![0; self.now.areas.len()];
        for officer in &self.now.generals {
            if let Some(Post::Area(area)) = officer.post() {
                heads[area] += 1;
            }
        }
        if let Some(area) =
            self.pack.area_ids().find(|&area| heads[area] > self.now.areas[area].heads())
        {
            return self.ask(Question::Surplus(area));
        }
        let is_questioned =
            |&id: &GeneralId| matches!(self.now.generals[id].status, Status::Questioned(_));
        if let Some(general) = GeneralId::all(&self.now.generals).find(is_questioned) {
            return self.ask(Question::Dismissal(general));
        }
        let fronts = Front::VARIANTS.iter().map(|&front| Post::Front(front));
        let fronts = fronts.filter(|&post| self.now.generals_at(post).next().is_none());
        let areas = self.pack.area_ids().flat_map(|area| {
            std::iter::repeat_n(Post::Area(area), self.now.areas[area].heads() - heads[area])
        });
        self.now.posts = fronts.chain(areas).collect();
        self.ask(Question::Proposals);
    }

    pub(super) fn most_junior(&self, area: AreaId) -> impl Iterator<Item = GeneralId> {
        let heads = self.now.generals_at(Post::Area(area));
        let lowest = heads.clone().map(|id| self.pack.generals[id].seniority).min();
        heads.filter(move |&id| Some(self.pack.generals[id].seniority) == lowest)
    }

    /// A Questioned general cannot escape by losing his post.
    pub(super) fn remove_head(&mut self, choice: Choice) {
        let Choice::General(general) = choice else { return };
        if let Status::Questioned(_) = self.now.generals[general].status {
            self.dismiss(general);
        } else {
            self.now.generals[general].status = Status::Available;
            self.tell(Event::Relieved { general: self.pack.generals[general].name });
        }
        self.command();
    }

    pub fn question(&mut self, general: GeneralId) {
        if let Status::InCommand { post, .. } = self.now.generals[general].status {
            self.now.generals[general].status = Status::Questioned(post);
            self.tell(Event::Questioned { general: self.pack.generals[general].name });
        }
    }

    pub fn dismiss(&mut self, general: GeneralId) {
        self.now.generals[general].status = Status::Out;
        for pawn in &mut self.now.pawns {
            pawn.leader.take_if(|leader| *leader == general);
        }
        self.tell(Event::Dismissed { general: self.pack.generals[general].name });
    }

    pub(super) fn list_dismissal(&self, general: GeneralId, out: &mut Vec<Choice>) {
        let can_pay = match self.now.generals[general].owner {
            Some(owner) if self.setup.is_competitive() => {
                self.now.prestige[owner as usize] >= self.pack.rules.price_to_keep.into()
            }
            _ => self.now.fanaticism > 0,
        };
        out.extend(can_pay.then_some(Choice::General(general)).into_iter().chain([Choice::Done]));
    }

    pub(super) fn rule_on(&mut self, general: GeneralId, choice: Choice) {
        let officer = self.now.generals[general];
        match (choice, officer.post(), officer.owner) {
            (Choice::General(_), Some(post), Some(owner)) => {
                self.now.generals[general].status = Status::InCommand { post, attacked: None };
                self.tell(Event::Kept { general: self.pack.generals[general].name });
                self.pay(owner, -i16::from(self.pack.rules.price_to_keep));
                self.stir(-i8::from(!self.setup.is_competitive()));
            }
            _ => self.dismiss(general),
        }
        self.command();
    }

    /// Goes on to the next vacancy for which someone was proposed.
    pub(super) fn fill_vacancies(&mut self) {
        let bids = &self.now.bids;
        self.now.posts.retain(|&post| bids.iter().any(|&(wanted, _)| wanted == post));
        self.now.question = self.now.posts.first().map(|&post| Question::Tie(post));
        if self.now.posts.is_empty() {
            self.now.bids.clear();
        }
    }

    pub(super) fn most_senior(&self, post: Post) -> impl Iterator<Item = GeneralId> {
        let proposed = self.now.bids.iter().filter(move |bid| bid.0 == post).map(|bid| bid.1);
        let highest = proposed.clone().map(|id| self.pack.generals[id].seniority).max();
        proposed.filter(move |&id| Some(self.pack.generals[id].seniority) == highest)
    }

    pub(super) fn appoint(&mut self, post: Post, choice: Choice) {
        let Choice::General(general) = choice else { return };
        self.now.generals[general].status = Status::InCommand { post, attacked: None };
        self.tell(Event::Appointed {
            general: self.pack.generals[general].name,
            post: post.name(self.pack),
        });
        self.credit(Section::Personnel);
        self.now.posts.remove(0);
        self.now.bids.retain(|bid| bid.1 != general);
        self.fill_vacancies();
    }
}
