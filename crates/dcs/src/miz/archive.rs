//! The zip file around a mission's tables.

use std::{
    collections::BTreeMap,
    io::{Cursor, Read, Seek, Write},
};

use zip::{CompressionMethod, DateTime, System, ZipArchive, ZipWriter, write::SimpleFileOptions};

use super::{Mission, RESOURCES};
use crate::{
    Error,
    lua::{self, Table},
    table,
};

/// The most bytes of all members together, unpacked. The largest real mission seen has 21 MB.
const LARGEST: u64 = 128 << 20;
const MOST_MEMBERS: usize = 10_000;

/// The members of a `.miz` file, unpacked.
#[derive(Debug)]
pub struct Archive(BTreeMap<String, Vec<u8>>);

impl Archive {
    pub fn read(file: impl Read + Seek) -> Result<Self, Error> {
        Self::unpack(ZipArchive::new(file)?)
    }

    pub(crate) fn unpack(mut zip: ZipArchive<impl Read + Seek>) -> Result<Self, Error> {
        let too_large = || {
            Error::Limit(format!(
                "a mission may have {MOST_MEMBERS} members and {} MB unpacked",
                LARGEST >> 20
            ))
        };
        if zip.len() > MOST_MEMBERS {
            return Err(too_large());
        }
        let (mut members, mut room) = (BTreeMap::new(), LARGEST);
        for index in 0..zip.len() {
            let member = zip.by_index(index)?;
            let (name, size, is_file) =
                (member.name()?.replace('\\', "/"), member.size(), member.is_file());
            room = room.checked_sub(size).ok_or_else(too_large)?;
            let mut content = Vec::with_capacity(size as usize + 1);
            // One byte more than was declared finds a lie, and reaches the checksum of the rest.
            if member.take(size + 1).read_to_end(&mut content)? as u64 > size {
                return Err(too_large());
            }
            members.extend(is_file.then_some((name, content)));
        }
        Ok(Self(members))
    }

    /// Reads the members' tables. Nothing is executed.
    pub fn mission(&self) -> Result<Mission<'_>, Error> {
        let mut files: BTreeMap<_, _> =
            self.0.iter().map(|(name, content)| (name.clone(), content.into())).collect();
        let mut read = |folder: &str, name: &str| -> Result<Table, Error> {
            let Some((path, content)) = self.0.get_key_value(&format!("{folder}{name}")) else {
                return Ok(table! {});
            };
            files.remove(path);
            let mut globals =
                lua::assignments(content).map_err(|error| Error::Lua(path.clone(), error))?;
            Ok(std::mem::take(globals.child(name.to_owned())))
        };
        let (mission, options, warehouses) =
            (read("", "mission")?, read("", "options")?, read("", "warehouses")?);
        let (dictionary, resources) =
            (read(RESOURCES, "dictionary")?, read(RESOURCES, "mapResource")?);
        files.remove("theatre");
        let theatre = mission.text("theatre").ok_or(Error::NotAMission)?.to_owned();
        let mut mission = Mission {
            theatre,
            mission,
            options,
            warehouses,
            dictionary,
            resources,
            files,
            last_group: 0,
            last_unit: 0,
        };
        mission.find_last_ids();
        Ok(mission)
    }
}

impl Mission<'_> {
    /// The `.miz` file. One mission always gives the same bytes.
    pub fn to_miz(&self) -> Vec<u8> {
        let tables = [
            ("", "mission", &self.mission),
            ("", "options", &self.options),
            ("", "warehouses", &self.warehouses),
            (RESOURCES, "dictionary", &self.dictionary),
            (RESOURCES, "mapResource", &self.resources),
        ];
        let options = SimpleFileOptions::default()
            .compression_method(CompressionMethod::Deflated)
            .compression_level(Some(1))
            .last_modified_time(DateTime::DEFAULT)
            .system(System::Dos);
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        let mut add = |path: &str, content: &[u8]| {
            let is_packed =
                path.ends_with(".png") || path.ends_with(".jpg") || path.ends_with(".ogg");
            let options = if is_packed {
                options.compression_method(CompressionMethod::Stored).compression_level(None)
            } else {
                options
            };
            zip.start_file(path, options).expect("the members' names differ");
            zip.write_all(content).expect("writing to memory cannot fail");
        };
        for (folder, name, table) in tables {
            add(&format!("{folder}{name}"), lua::assignment(name, table).as_bytes());
        }
        add("theatre", self.theatre.as_bytes());
        self.files.iter().for_each(|(path, content)| add(path, content));
        zip.finish().expect("writing to memory cannot fail").into_inner()
    }
}
