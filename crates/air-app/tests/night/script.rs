//! What the script does in the mission: flak, one life, water, and surviving DCS.

use adjutant_air::{Kind, tally::Outcome::*};
use adjutant_air_app::missions::{self, rehearsal};

use crate::harness::*;

#[test]
fn no_broken_event_stops_the_script() {
    let (server, tally) = Night::usual().fly(
        "local function throw() error('no such object') end
         local broken = { {}, 5, 'text', { getName = throw, id_ = 1 }, { getName = 7 }, \
         setmetatable({}, { __index = throw }) }
         for id = 0, 61 do
           if id ~= 12 then
             dcs.send({ id = id })
             for _, object in ipairs(broken) do dcs.send({ id = id, initiator = object, target = \
         object, place = object }) end
           end
         end
         dcs.takeOff(allies.slot[1], 'Ann') dcs.takeOff(allies.slot[2], 'Bob') \
         dcs.land(allies.slot[2])
         dcs.send({ id = 5, initiator = { id_ = dcs.units[allies.slot[1]].object.id_ } })
         local find = dcs.sandbox.StaticObject.getByName
         dcs.sandbox.StaticObject.getByName = throw dcs.run(30) dcs.sandbox.StaticObject.getByName \
         = find",
    );
    assert_eq!(
        [1, 2].map(|slot| verdict(&tally, &server, &format!("allies.slot[{slot}]")).0),
        [Lost, Ready]
    );
    assert_eq!(tally.findings.iter().filter(|finding| finding.outcome == Lost).count(), 1);
}

#[test]
fn flak_leads_its_target_misses_more_from_afar_and_stops_when_dead() {
    let server =
        Night::new(Orders { rules: |rules| rules.start.axis.flak = 1, ..USUAL }).serve(Allies);
    server.play(
        "gun = dcs.units[axis.flak[1]]
         dcs.takeOff(allies.slot[1], 'Ann')
         -- Bursts a minute, and their mean offset east of and distance from where the pilot will \
         be.
         function hover(name, altitude)
           dcs.moveTo(name, gun.x, gun.y, altitude) dcs.run(20)
           dcs.explosions = {} dcs.run(240)
           local east, miss, lead = 0, 0, 100 * math.ceil(altitude / 600)
           for _, burst in ipairs(dcs.explosions) do
             east = east + burst.y - gun.y
             miss = miss + math.sqrt((burst.x - gun.x) ^ 2 + (burst.y - gun.y - lead) ^ 2 + \
         (burst.alt - altitude) ^ 2)
           end
           local count = math.max(#dcs.explosions, 1)
           return #dcs.explosions / 4, east / count, miss / count
         end",
    );
    let hover = |altitude: u32| {
        server.get::<(f64, f64, f64)>(&format!("hover(allies.slot[1], {altitude})"))
    };
    let (near, far) = (hover(3000), hover(9000));
    assert!((near.0 - 15.0).abs() < 0.6 && (near.1 - 500.0).abs() < 30.0, "{near:?}");
    assert!(
        (6.0..13.0).contains(&(far.2 / near.2)),
        "three times the range, nine times the error: {near:?} {far:?}"
    );
    assert_eq!([hover(500).0, hover(10_500).0], [0.0, 0.0]);
    server.play("dcs.takeOff(axis.slot[1], 'Cy')");
    assert_eq!(
        server.get::<f64>("hover(axis.slot[1], 3000)"),
        0.0,
        "it holds fire on its own side"
    );
    server.play("dcs.moveTo(axis.slot[1], 0, 0, 3000) dcs.kill(axis.flak[1])");
    assert_eq!(hover(3000).0, 0.0);
}

#[test]
fn the_largest_forces_stay_within_the_caps_for_two_hours() {
    let night = Night::new(Orders {
        rules: |rules| {
            rules.flak.rounds_per_minute = 60;
            rules
                .start
                .iter_mut()
                .for_each(|(_, start)| (start.flak, start.aaa, start.buildings) = (24, 54, 120));
        },
        cards: [&[], &["Get Me Those Supplies NOW"]],
        ..USUAL
    });
    let (server, tally) = night.fly(
        "for slot = 1, 8 do
           dcs.takeOff(allies.slot[slot], 'A' .. slot) dcs.takeOff(axis.slot[slot], 'B' .. slot)
           local theirs, ours = dcs.units[axis.flak[slot * 3]], dcs.units[allies.flak[slot * 3]]
           dcs.moveTo(allies.slot[slot], theirs.x, theirs.y, 3000) dcs.moveTo(axis.slot[slot], \
         ours.x, ours.y, 3000)
         end
         dcs.run(3000)
         for _, kind in ipairs({ 'building', 'aaa', 'hangar' }) do
           for _, name in ipairs(axis[kind]) do for _ = 1, 20 do dcs.event('HIT', allies.slot[1], \
         name) end dcs.kill(name, allies.slot[1]) end
         end
         dcs.run(4300)
         bursts, worst = {}, 0
         for _, burst in ipairs(dcs.explosions) do bursts[burst.second] = (bursts[burst.second] or \
         0) + 1 worst = math.max(worst, bursts[burst.second]) end",
    );
    assert_eq!(
        (
            server.get::<u32>("worst"),
            count(&tally, Axis, Kind::Building, Lost),
            count(&tally, Axis, Kind::Aaa, Lost)
        ),
        (5, 120, 54)
    );
    let (worst_second, lines) = server.get::<(u32, u32)>("dcs.worstSecond, dcs.lines");
    assert!(
        worst_second <= 50 && lines < 7200,
        "{worst_second} lines in one second, {lines} in all"
    );
}

#[test]
fn a_second_spawn_is_refused_reported_and_free() {
    for powers in ["", "dcs.cannotForce = true", "dcs.cannotForce, dcs.cannotDestroy = true, true"]
    {
        let night = Night::usual();
        let (server, tally) = night.fly(&format!(
            "{powers}
             dcs.takeOff(allies.slot[1], 'Ann') dcs.kill(allies.slot[1], axis.flak[1]) dcs.run(5)
             for slot = 1, 2 do
               dcs.join(allies.slot[slot], 'Ann') dcs.run(5)
               assert(dcs.units[allies.slot[slot]].exists == (dcs.cannotDestroy or false))
               if dcs.cannotDestroy then dcs.kill(allies.slot[slot], axis.flak[1]) end
             end
             dcs.takeOff(allies.slot[2], 'Bob') dcs.land(allies.slot[2])"
        ));
        assert_eq!(remarks(&tally).matches("second spawn").count(), 2, "{powers}");
        assert!(server.get::<String>("table.concat(dcs.messages)").contains("One life only: Ann"));
        assert_eq!(verdict(&tally, &server, "allies.slot[2]"), (Ready, false));

        let other = night.serve_at(Axis, 21);
        other.play(
            "dcs.takeOff(allies.slot[1], 'Ann') dcs.run(10) \
             assert(dcs.units[allies.slot[1]].exists) dcs.stop()",
        );
        night.import(other.log());
        assert_eq!(night.close().strength(Allies).fighters, 39);
    }
}

#[test]
fn a_pilot_may_change_slot_before_take_off_but_not_after_landing() {
    let (server, tally) = Night::usual().fly(
        "dcs.join(allies.slot[1], 'Ann') dcs.leave(allies.slot[1])
         dcs.takeOff(allies.slot[2], 'Ann') dcs.hit(allies.slot[2], axis.flak[1]) \
         dcs.land(allies.slot[2]) dcs.leave(allies.slot[2])
         dcs.takeOff(allies.slot[1], 'Bob')
         dcs.join(allies.slot[2], 'Cy') dcs.run(5) assert(not dcs.units[allies.slot[2]].exists)",
    );
    let found = [1, 2].map(|slot| {
        finding(&tally, &server, &format!("allies.slot[{slot}]"))
            .map(|finding| (finding.pilot.as_deref().unwrap(), finding.outcome))
    });
    assert_eq!(found, [Some(("Bob", Ready)), Some(("Ann", Damaged))]);
}

#[test]
fn the_hook_holds_an_account_to_one_life_under_any_name() {
    let lua = mlua::Lua::new();
    lua.load(
        "accounts, told = { [2] = 'a', [3] = 'b' }, 0 DCS = { setUserCallbacks = function(all) \
         hook = all end, getMissionFilename = function() return file end }
              net = { get_player_info = function(id) return accounts[id] end, send_chat_to = \
         function() told = told + 1 end }",
    )
    .exec()
    .unwrap();
    lua.load(missions::HOOK).exec().unwrap();
    let answers = |file_name: &str| {
        lua.globals().set("file", format!("C:\\Missions\\{file_name}")).unwrap();
        let scenario = "hook.onMissionLoadEnd() local before = hook.onPlayerTryChangeSlot(2, 2, \
                        '1')
             hook.onGameEvent('takeoff', 2, 1) accounts[9] = 'a'
             return before, hook.onPlayerTryChangeSlot(9, 1, '5'), hook.onPlayerTryChangeSlot(9, \
                        0, ''), (hook.onPlayerTryChangeSlot(3, 2, '2'))";
        lua.load(scenario)
            .eval::<(Option<bool>, Option<bool>, Option<bool>, Option<bool>)>()
            .unwrap()
    };
    let night = Night::usual();
    for attacker in [Allies, Axis] {
        assert_eq!(answers(&night.file(attacker).file_name), (None, Some(false), None, None));
    }
    assert_eq!(answers("training.miz"), (None, None, None, None));
}

#[test]
fn a_gun_in_a_lake_is_reported_and_not_lost() {
    let night = Night::usual();
    let (_, tally) = night.fly("dcs.lakes = { axis.flak[1] } dcs.run(5) dcs.kill(axis.flak[1])");
    assert!(
        remarks(&tally)
            .contains("axis-flak-1 stands in water, which destroyed it: that does not count."),
        "{}",
        remarks(&tally)
    );
    assert_eq!(night.close().strength(Axis).flak, 8);
}

#[test]
fn a_rehearsal_comes_back_as_a_checklist() {
    let night = Night::usual();
    let file = rehearsal::write(&night.host, &night.war()).unwrap();
    let verdicts = |server_is: &str, hour| {
        let server = Server::start(&file.file_name, &file.bytes, hour);
        server.play(server_is).play(
            "dcs.join(allies.slot[2], 'Ann') dcs.moveTo(allies.slot[2], 0, 0, 3000) dcs.run(460) \
             dcs.leave(allies.slot[2]) dcs.join(allies.slot[1], 'Ann') dcs.run(200)",
        );
        assert!(server.get::<bool>("dcs.hasEnded"));
        let report = night.try_import(&[server.log()]).unwrap().json;
        report["rehearsal"]
            .as_array()
            .unwrap()
            .iter()
            .map(|check| check["verdict"].as_str().unwrap().to_owned())
            .collect::<Vec<_>>()
            .join(" ")
    };
    let sound = "function dcs.onExplosion(_, power)
                   if power > 100 then dcs.kill('allies-building-1') elseif power < 1 then \
                 dcs.units[allies.slot[2]].life = 15 end
                 end";
    assert_eq!(verdicts(sound, 18), ["works"; 8].join(" "));
    let broken = "dcs.bombsHang, dcs.cannotForce, dcs.cannotDestroy, dcs.lakes = true, true, \
                  true, { axis.hangar[1] } dcs.sandbox.trigger.action.explosion = error";
    assert_eq!(verdicts(broken, 19), "fails works fails fails fails fails fails fails");
    assert!(
        night.war().view(adjutant_air::Seat::Referee).missions.allies.unwrap().tally.is_none(),
        "nothing in it counts"
    );
}
