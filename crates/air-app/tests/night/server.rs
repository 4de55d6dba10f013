//! A mission file, loaded into real Lua 5.1 and the stand-in of `dcs.lua`.

use std::{
    collections::BTreeMap,
    io::{Cursor, Read},
};

use mlua::{FromLuaMulti, Lua};

pub fn members(miz: &[u8]) -> BTreeMap<String, Vec<u8>> {
    let mut zip = zip::ZipArchive::new(Cursor::new(miz)).unwrap();
    let read = |index| {
        let (mut member, mut content) = (zip.by_index(index).unwrap(), Vec::new());
        member.read_to_end(&mut content).unwrap();
        (member.name().unwrap().into_owned(), content)
    };
    (0..zip::ZipArchive::new(Cursor::new(miz)).unwrap().len()).map(read).collect()
}

/// Real Lua, with a mission's five tables as its globals.
pub fn open(miz: &[u8]) -> Lua {
    let (lua, members) = (Lua::new(), members(miz));
    for name in
        ["mission", "options", "warehouses", "l10n/DEFAULT/dictionary", "l10n/DEFAULT/mapResource"]
    {
        lua.load(&members[name][..]).set_name(name).exec().unwrap();
    }
    let files =
        members.into_iter().map(|(name, content)| (name, lua.create_string(content).unwrap()));
    lua.globals().set("FILES", lua.create_table_from(files).unwrap()).unwrap();
    lua
}

pub struct Server(Lua);

impl Server {
    /// Loads a mission at `hour` o'clock. Scenarios find each side's units in `allies` and `axis`,
    /// such as `axis.flak[1]`.
    pub fn start(file_name: &str, miz: &[u8], hour: u32) -> Self {
        let lua = open(miz);
        lua.globals().set("FILE_NAME", file_name).unwrap();
        lua.globals().set("HOUR", hour).unwrap();
        lua.globals()
            .set(
                "dcs",
                lua.load(include_str!("dcs.lua"))
                    .set_name("dcs.lua")
                    .eval::<mlua::Table>()
                    .unwrap(),
            )
            .unwrap();
        let server = Self(lua);
        server.play(
            "for _, side in ipairs({ 'allies', 'axis' }) do _G[side] = setmetatable({}, { __index \
             = function(_, kind) return dcs.names(side, kind) end }) end",
        );
        server
    }

    pub fn play(&self, scenario: &str) -> &Self {
        self.0.load(scenario).set_name("scenario").exec().unwrap_or_else(|error| panic!("{error}"));
        self
    }

    pub fn get<T: FromLuaMulti>(&self, expression: &str) -> T {
        self.0.load(format!("return {expression}")).eval().unwrap_or_else(|error| panic!("{error}"))
    }

    pub fn log(&self) -> String {
        self.get("dcs.log()")
    }
}
