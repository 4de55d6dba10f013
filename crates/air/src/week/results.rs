//! Step 5: tallies come in, and are accepted or settled.

use adjutant_engine::{Audience, Rng};

use super::Week;
use crate::{
    BySide, Event, Phase, Seat, Side, Unit,
    mission::{Operation, Resumption},
    model,
    purpose::Purpose,
    tally::{Correction, LONGEST_NOTE, Source, Tally},
};

impl Week<'_, '_> {
    pub fn report(&mut self, attacker: Side, mut tally: Tally) {
        let operation = self.operation_mut(attacker);
        if let Some(resumption) =
            operation.resumed.as_ref().filter(|_| tally.source != Source::Void)
        {
            resumption.carry_into(&mut tally);
        }
        let same_run =
            operation.tally.iter().filter(|old| old.run.is_some() && old.run == tally.run);
        for ruling in same_run
            .flat_map(|old| &old.findings)
            .filter(|finding| finding.ruled)
            .cloned()
            .collect::<Vec<_>>()
        {
            let unit = ruling.unit;
            *tally.finding_mut(unit) = ruling;
        }
        let event = Event::TallyIn { attacker, source: tally.source, unfinished: tally.unfinished };
        (operation.tally, operation.accepted) = (Some(tally), BySide::default());
        self.table.tell(Audience::EVERYONE, event);
        if self.campaign.phase == Phase::Missions
            && self.all_operations(|operation| operation.tally.is_some())
        {
            self.finish_missions();
        }
    }

    pub fn model(&mut self, attacker: Side) {
        let seed = self.table.roll(Purpose::Battle(self.campaign.week, attacker), 0, u32::MAX);
        let mission = self.mission(attacker).expect("the check found the mission");
        self.report(attacker, model::fly(&mission, &mut Rng::with_seed(seed.into())));
    }

    pub fn correct(&mut self, correction: Correction) {
        let Correction { attacker, units, outcome, bombed, note } = correction;
        let operation = self.operation_mut(attacker);
        for unit in units {
            let finding = operation.tally.get_or_insert_default().finding_mut(unit);
            finding.evidence =
                format!("Ruled {outcome}: {note}").chars().take(LONGEST_NOTE).collect();
            (finding.outcome, finding.ruled, finding.question, finding.challenge) =
                (outcome, true, None, None);
            finding.bombed = bombed && unit.side != attacker;
        }
        operation.accepted = BySide::default();
        self.table.tell(Audience::EVERYONE, Event::Corrected { attacker, note });
    }

    /// Drops a mission's tally, so that it is flown again or, given a `resumption`, flown on.
    pub fn reopen(&mut self, attacker: Side, resumption: Option<Resumption>) {
        let operation = self.operation_mut(attacker);
        let event = Event::Reopened {
            attacker,
            resumed_at: resumption.as_ref().map(|resumption| resumption.second),
        };
        if let Some(resumption) = resumption {
            operation.build = operation.build.wrapping_add(1);
            operation.resumed = Some(resumption);
        }
        (operation.tally, operation.accepted) = (None, BySide::default());
        self.enter(Phase::Missions, event);
    }

    pub fn challenge(&mut self, attacker: Side, unit: Unit, note: String) {
        let operation = self.operation_mut(attacker);
        operation.tally.get_or_insert_default().finding_mut(unit).challenge = Some(note.clone());
        operation.accepted[unit.side] = false;
        self.table.tell(unit.side.command() | Seat::staff(), Event::Challenged { unit, note });
    }

    pub fn accept(&mut self, side: Side, attacker: Side) {
        self.table.tell(side.command() | Seat::staff(), Event::Accepted { side, attacker });
        self.agree(attacker, &[side]);
    }

    pub fn settle(&mut self, attacker: Side) {
        self.table.tell(Audience::EVERYONE, Event::Settled { attacker });
        self.agree(attacker, &Side::BOTH);
    }

    fn agree(&mut self, attacker: Side, sides: &[Side]) {
        let operation = self.operation_mut(attacker);
        let findings = operation.tally.iter_mut().flat_map(|tally| &mut tally.findings);
        findings
            .filter(|finding| sides.contains(&finding.unit.side))
            .for_each(|finding| finding.challenge = None);
        sides.iter().for_each(|&side| operation.accepted[side] = true);
        if self.all_operations(|operation| operation.accepted.allies && operation.accepted.axis) {
            self.close_results();
        }
    }

    fn operation_mut(&mut self, attacker: Side) -> &mut Operation {
        self.campaign.operations[attacker].as_mut().expect("the check found the mission")
    }

    fn all_operations(&self, is_done: impl Fn(&Operation) -> bool) -> bool {
        self.campaign.operations.iter().flat_map(|(_, operation)| operation).all(is_done)
    }
}
