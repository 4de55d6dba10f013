//! A3: who flies.

use super::Week;
use crate::{
    Event, Side, Unit,
    camp::Pilot,
    plan::Role,
    tally::{LogbookEntry, Outcome, Source},
    words::is_same_name,
};

impl Week<'_, '_> {
    /// Adds a pilot to the side's list, or changes what they own.
    pub fn sign_up(&mut self, side: Side, mut pilot: Pilot) {
        pilot.name = pilot.name.trim().to_owned();
        self.table.tell(side.team(), Event::SignedUp { side, pilot: pilot.name.clone() });
        let pilots = &mut self.campaign.camps[side].pilots;
        pilots.retain(|other| !is_same_name(&other.name, &pilot.name));
        pilots.push(pilot);
    }

    pub fn sign_off(&mut self, side: Side, name: String) {
        self.campaign.camps[side].pilots.retain(|pilot| !is_same_name(&pilot.name, &name));
        self.table.tell(side.team(), Event::SignedOff { side, pilot: name });
    }

    /// Names another pilot for a slot, who gives up any other. Nothing is reopened or rolled again.
    pub fn reseat(&mut self, attacker: Side, unit: Unit, pilot: &str) {
        let (side, pilot) = (unit.side, pilot.trim().to_owned());
        let slot = self.mission(attacker).and_then(|mission| {
            mission.sides[side]
                .slots()
                .into_iter()
                .find(|slot| slot.unit == unit)
                .map(|slot| slot.position)
        });
        let (Some([flight, place]), Some(plan)) = (slot, &mut self.campaign.camps[side].plan)
        else {
            return;
        };
        let wing = plan.wing_mut(Role::of(side, attacker));
        wing.reserves.retain(|reserve| !is_same_name(reserve, &pilot));
        wing.flights
            .iter_mut()
            .flat_map(|flight| &mut flight.pilots)
            .filter(|name| is_same_name(name, &pilot))
            .for_each(String::clear);
        let flight = &mut wing.flights[flight - 1];
        flight.pilots.resize(flight.size.into(), String::new());
        flight.pilots[place - 1].clone_from(&pilot);
        self.table.tell(side.team(), Event::Reseated { side, attacker, pilot });
    }

    /// Tells a side's pilots what each of them did this week.
    pub(super) fn write_logbook(&mut self, side: Side) {
        let mut sorties = Vec::new();
        for mission in Side::BOTH.into_iter().filter_map(|attacker| self.mission(attacker)) {
            let (own, Some(tally)) = (mission.sides[side], &mission.operation.tally) else {
                continue;
            };
            for slot in own.slots() {
                let finding = tally.findings.iter().find(|finding| finding.unit == slot.unit);
                // Only a log knows who really took a slot.
                let planned = Some(slot.pilot).filter(|name| {
                    !name.is_empty() && matches!(tally.source, Source::Hand | Source::Model)
                });
                sorties.extend(
                    finding.and_then(|finding| finding.pilot.as_deref()).or(planned).map(|pilot| {
                        LogbookEntry {
                            pilot: pilot.to_owned(),
                            role: own.role,
                            aircraft: slot.aircraft.name.clone(),
                            outcome: finding.map_or(Outcome::Ready, |finding| finding.outcome),
                            kills: finding.map_or(Vec::new(), |finding| finding.kills.clone()),
                            modelled: tally.source == Source::Model,
                        }
                    }),
                );
            }
        }
        if !sorties.is_empty() {
            self.table.tell(side.team(), Event::Flew { side, week: self.campaign.week, sorties });
        }
    }
}
