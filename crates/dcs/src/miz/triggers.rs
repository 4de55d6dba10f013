//! Triggers. Each is stored twice: as the editor shows it, and as the Lua that DCS runs.

use super::Mission;
use crate::{
    lua::{Table, Value},
    table,
};

/// How the comment of each trigger made here starts.
const OWN: &str = "Adjutant: ";

impl<'a> Mission<'a> {
    /// Packs a script that runs when the mission starts.
    pub fn add_script(&mut self, file_name: &str, source: String) {
        let key = self.add_resource("Action", file_name, source.into_bytes());
        let action = format!("a_do_script_file(getValueResourceByKey(\"{key}\"));");
        let number = self.add_rule(
            file_name,
            "triggerStart",
            table! {},
            table! { "predicate" => "a_do_script_file", "file" => key },
        );
        self.compile(number, "funcStartup", "return(true)".to_owned(), action);
    }

    /// Ends the mission, without a winner, when it has run for `seconds`.
    pub fn end_after(&mut self, seconds: u32, message: &'a str) {
        let key = self.new_key("DictKey", "ActionText");
        self.dictionary.set(key.clone(), message);
        let call = format!("a_end_mission(\"\", getValueDictByKey(\"{key}\"), 0)");
        self.after(
            seconds,
            "end the mission",
            &call,
            table! {
                "predicate" => "a_end_mission",
                "winner" => "",
                "text" => key,
                "start_delay" => 0,
            },
        );
    }

    pub(super) fn activate_after(&mut self, group: u32, seconds: u32) {
        self.after(
            seconds,
            "start a late group",
            &format!("a_activate_group({group})"),
            table! { "predicate" => "a_activate_group", "group" => group },
        );
    }

    /// Empties the triggers that this module added, in a mission that was made here and saved
    /// again. They keep their places, because the Lua of every later trigger holds its number.
    pub(super) fn disarm_own_triggers(&mut self) {
        let mut numbers = Vec::new();
        for (key, rule) in &mut self.mission.child("trigrules").0 {
            if let Value::Table(rule) = rule
                && rule.text("comment").is_some_and(|comment| comment.starts_with(OWN))
            {
                rule.set("actions", table! {});
                numbers.push(key.clone());
            }
        }
        numbers
            .into_iter()
            .for_each(|number| self.mission.child("trig").child("actions").set(number, ""));
    }

    fn after(&mut self, seconds: u32, comment: &str, call: &str, action: Table<'a>) {
        let rules = Table::list([table! { "predicate" => "c_time_after", "seconds" => seconds }]);
        let number = self.add_rule(comment, "triggerOnce", rules, action);
        self.compile(
            number,
            "func",
            format!("return(c_time_after({seconds}) )"),
            format!("{call}; mission.trig.func[{number}]=nil;"),
        );
    }

    fn add_rule(
        &mut self,
        comment: &str,
        predicate: &'static str,
        rules: Table<'a>,
        action: Table<'a>,
    ) -> i64 {
        let rule = table! {
            "comment" => format!("{OWN}{comment}"),
            "eventlist" => "",
            "predicate" => predicate,
            "rules" => rules,
            "actions" => Table::list([action]),
        };
        self.mission.child("trigrules").push(rule)
    }

    fn compile(&mut self, number: i64, schedule: &'static str, condition: String, action: String) {
        let trig = self.mission.child("trig");
        trig.child("conditions").set(number, condition);
        trig.child("actions").set(number, action);
        trig.child("flag").set(number, true);
        trig.child(schedule).set(
            number,
            format!(
                "if mission.trig.conditions[{number}]() then mission.trig.actions[{number}]() end"
            ),
        );
    }
}
