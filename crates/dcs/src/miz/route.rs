//! Waypoints, and the tasks that start at them.

use crate::{
    Position,
    lua::{Table, Value},
    table,
};

/// The editor's `weaponType` for any bomb.
const ANY_BOMB: u32 = 2032;

#[derive(Debug, Clone)]
pub struct Waypoint {
    pub at: Position,
    /// Metres above sea level.
    pub altitude: f64,
    /// On the leg that ends here.
    pub speed: f64,
    pub action: Action,
    pub tasks: Vec<Task>,
}

/// What a group does at a waypoint. Numbers are airfield ids.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Action {
    ColdStart(u32),
    HotStart(u32),
    Turn,
    Land(u32),
    OnRoad,
    OffRoad,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Task {
    /// Release everything. A task starts when its waypoint is reached, so this one belongs on the
    /// waypoint before the target.
    CarpetBombing {
        at: Position,
        altitude: f64,
        length: f64,
    },
    /// Hold course under fire.
    PassiveDefence,
    KeepBombsUnderAttack,
    IgnoreLowFuel,
    BomberElement,
}

impl Waypoint {
    pub fn new(at: Position, altitude: f64, speed: f64, action: Action) -> Self {
        Self { at, altitude, speed, action, tasks: Vec::new() }
    }
}

/// The heading of a route's first leg.
pub(super) fn first_heading(waypoints: &[Waypoint]) -> f64 {
    let [from, to, ..] = waypoints else { return 0.0 };
    (to.at[1] - from.at[1]).atan2(to.at[0] - from.at[0])
}

/// The entries that every moving group has: its name, its route, and where that starts.
pub(super) fn group(name: String, waypoints: &[Waypoint]) -> Table<'static> {
    let [x, y] = waypoints[0].at;
    let (mut eta, mut previous) = (0.0, [x, y]);
    let points = waypoints.iter().enumerate().map(|(index, waypoint)| {
        let &Waypoint { at: [x, y], altitude, speed, action, ref tasks } = waypoint;
        eta += (x - previous[0]).hypot(y - previous[1]) / speed.max(1.0);
        previous = [x, y];
        let (kind, action, airfield) = match action {
            Action::ColdStart(id) => ("TakeOffParking", "From Parking Area", Some(id)),
            Action::HotStart(id) => ("TakeOffParkingHot", "From Parking Area Hot", Some(id)),
            Action::Turn => ("Turning Point", "Turning Point", None),
            Action::Land(id) => ("Land", "Landing", Some(id)),
            Action::OnRoad => ("Turning Point", "On Road", None),
            Action::OffRoad => ("Turning Point", "Off Road", None),
        };
        let tasks =
            Table::list((1..).zip(tasks).map(|(number, &task)| numbered_task(number, task)));
        let point = table! {
            "type" => kind,
            "action" => action,
            "x" => x,
            "y" => y,
            "alt" => altitude,
            "alt_type" => "BARO",
            "speed" => speed,
            "speed_locked" => true,
            "ETA" => eta,
            "ETA_locked" => index == 0,
            "formation_template" => "",
            "task" => table! { "id" => "ComboTask", "params" => table! { "tasks" => tasks } },
        };
        point.with(airfield.into_iter().map(|id| ("airdromeId", id)).collect())
    });
    table! {
        "name" => name,
        "x" => x,
        "y" => y,
        "start_time" => 0,
        "tasks" => table! {},
        "route" => table! { "points" => Table::list(points) },
    }
}

fn numbered_task(number: u32, task: Task) -> Table<'static> {
    let option = |name: u32, value: Value<'static>, more| {
        let params = table! { "name" => name, "value" => value }.with(more);
        ("WrappedAction", table! { "action" => table! { "id" => "Option", "params" => params } })
    };
    let (id, params) = match task {
        Task::CarpetBombing { at: [x, y], altitude, length } => {
            let params = table! {
                "x" => x,
                "y" => y,
                "attackType" => "Carpet",
                "carpetLength" => length,
                "weaponType" => ANY_BOMB,
                "expend" => "All",
                "attackQty" => 1,
                "attackQtyLimit" => false,
                "groupAttack" => false,
                "altitude" => altitude,
                "altitudeEnabled" => true,
            };
            ("CarpetBombing", params)
        }
        Task::PassiveDefence => option(1, 1.into(), table! {}),
        Task::BomberElement => {
            option(5, 786_433.into(), table! { "formationIndex" => 12, "variantIndex" => 1 })
        }
        Task::IgnoreLowFuel => option(6, false.into(), table! {}),
        Task::KeepBombsUnderAttack => option(15, true.into(), table! {}),
    };
    table! { "number" => number, "id" => id, "enabled" => true, "auto" => false, "params" => params }
}
