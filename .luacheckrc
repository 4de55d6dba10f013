std = "lua51"
max_line_length = 120

files["crates/air-app/lua"] = {
  globals = { "Adjutant" },
  read_globals = {
    "DCS", "Object", "Sim", "StaticObject", "Unit", "env", "land", "net", "timer", "trigger", "world",
  },
}

files["crates/air-app/tests"] = {
  max_line_length = false,
  globals = {
    "a_activate_group", "a_do_script_file", "a_end_mission", "c_time_after", "getValueDictByKey",
    "getValueResourceByKey", "mission",
  },
  read_globals = { "FILES", "FILE_NAME", "HOUR", "dictionary", "mapResource" },
}
