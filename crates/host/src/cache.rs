//! Parsed values by the bytes that they were parsed from, so that an entry can never be stale.

use std::{any::Any, collections::HashMap, sync::Mutex};

use crate::{Result, host::lock};

type Entry = (Vec<u8>, Box<dyn Any + Send>);

/// Each name keeps its newest value. All are dropped when there are more than `MOST`.
#[derive(Default)]
pub(crate) struct Cache<const MOST: usize>(Mutex<HashMap<String, Entry>>);

impl<const MOST: usize> Cache<MOST> {
    pub fn get_or<T: Clone + Send + 'static>(
        &self,
        name: &str,
        source: &[u8],
        parse: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        let known = lock(&self.0)
            .get(name)
            .filter(|(bytes, _)| bytes == source)
            .and_then(|(_, value)| value.downcast_ref().cloned());
        known.map_or_else(|| parse().inspect(|value| self.put(name, source, value.clone())), Ok)
    }

    pub fn put(&self, name: &str, source: &[u8], value: impl Any + Send) {
        let mut entries = lock(&self.0);
        if entries.len() >= MOST && !entries.contains_key(name) {
            entries.clear();
        }
        entries.insert(name.to_owned(), (source.to_vec(), Box::new(value)));
    }
}
