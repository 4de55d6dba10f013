//! DCS's own events, which a dedicated server's `dcs.log` and `debrief.log` both carry.

use std::collections::BTreeMap;

use crate::{Coalition, Error};

/// What a line of a log holds if it is an event that matters here.
pub(crate) const NEEDLES: &[&str] = &[
    "type=kill,",
    "type=crash,",
    "type=eject,",
    "type=pilot dead,",
    "type=dead,",
    "type=mission end,",
    "target_ws_type1=1,",
];
const MOST_OBJECTS: usize = 200_000;

/// What the events of one run add up to.
#[derive(Debug, Clone, Default)]
pub struct Events {
    /// By unit id and runtime id: a slot that was flown twice has two.
    casualties: BTreeMap<(u32, u64), Casualty>,
    pub has_ended: bool,
}

/// An object that was hit or lost.
#[derive(Debug, Clone, PartialEq)]
pub struct Casualty {
    /// Its `unitId` in the mission file, or 0.
    pub unit_id: u32,
    pub type_id: String,
    pub coalition: Option<Coalition>,
    pub class: Class,
    /// When it was lost, or else first hit, in seconds.
    pub second: f64,
    pub is_lost: bool,
    /// The `unitId` of whoever was credited.
    pub killer: Option<u32>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Class {
    Air,
    Ground,
    /// A weapon, a building, scenery, or not recorded.
    Other,
}

/// The fields that are read, in the order of [`Events::add`]'s values.
pub(crate) const FIELDS: [&str; 12] = [
    "type",
    "t",
    "initiatorMissionID",
    "initiator_object_id",
    "initiator_unit_type",
    "initiator_coalition",
    "initiator_ws_type1",
    "targetMissionID",
    "target_object_id",
    "target_unit_type",
    "target_coalition",
    "target_ws_type1",
];

impl Events {
    pub fn casualties(&self) -> impl Iterator<Item = &Casualty> {
        self.casualties.values()
    }

    pub fn lost(&self, class: Class, coalition: Coalition) -> usize {
        self.casualties()
            .filter(|one| one.is_lost && one.class == class && one.coalition == Some(coalition))
            .count()
    }

    /// Adds the `key=value,` pairs of a log's line. Nothing in them is escaped, so a pilot's name
    /// can imitate a field: a line with a field twice is dropped, as is one that was cut short.
    pub(crate) fn add_line(&mut self, pairs: &str) -> Result<(), Error> {
        let (mut values, mut start) = ([None; FIELDS.len()], 0);
        for end in memchr::memchr_iter(b',', pairs.as_bytes()) {
            let pair = &pairs[std::mem::replace(&mut start, end + 1)..end];
            let Some(equals) = pair.bytes().position(|byte| byte == b'=') else { continue };
            if let Some(field) = FIELDS.iter().position(|&field| field == &pair[..equals])
                && values[field].replace(&pair[equals + 1..]).is_some()
            {
                return Ok(());
            }
        }
        if start == pairs.len() { self.add(values.map(Option::unwrap_or_default)) } else { Ok(()) }
    }

    pub(crate) fn add(&mut self, values: [&str; FIELDS.len()]) -> Result<(), Error> {
        let [kind, second, parties @ ..] = values;
        let ([initiator, target], _) = parties.as_chunks::<5>() else {
            unreachable!("there are two parties")
        };
        let (&[unit_id, object_id, type_id, coalition, class], is_lost) = match kind {
            "kill" => (target, true),
            "hit" if target[4] == "1" => (target, false),
            "crash" | "eject" | "pilot dead" | "dead" => (initiator, true),
            _ => {
                self.has_ended |= kind == "mission end";
                return Ok(());
            }
        };
        Error::unless_within(self.casualties.len(), MOST_OBJECTS, "objects hit in one run")?;
        let (unit_id, second) = (unit_id.parse().unwrap_or(0), second.parse().unwrap_or(0.0));
        let casualty = self
            .casualties
            .entry((unit_id, object_id.parse().unwrap_or(0)))
            .or_insert_with(|| Casualty {
                unit_id,
                type_id: type_id.chars().take(64).collect(),
                coalition: [("1", Coalition::Red), ("2", Coalition::Blue)]
                    .into_iter()
                    .find_map(|(code, side)| (code == coalition).then_some(side)),
                class: match class {
                    "1" => Class::Air,
                    "2" => Class::Ground,
                    _ => Class::Other,
                },
                second,
                is_lost,
                killer: None,
            });
        if is_lost && !casualty.is_lost {
            (casualty.is_lost, casualty.second) = (true, second);
        }
        if kind == "kill" {
            casualty.killer = initiator[0].parse().ok();
        }
        Ok(())
    }
}

/// The last part of a path of any system.
pub(crate) fn file_name(path: &str) -> &str {
    let name = path.rsplit(['\\', '/']).next().unwrap_or(path).trim();
    &name[..name.floor_char_boundary(1024)]
}
