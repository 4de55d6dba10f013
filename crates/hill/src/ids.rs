//! Typed indices into a pack's lists, and the names that packs use for them.

use std::ops::{Index, IndexMut};

use arrayvec::ArrayString;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A name in a pack. It is `Copy`, so that an event costs no allocation.
pub type Name = ArrayString<36>;

macro_rules! ids {
    ($($id:ident),*) => {$(
        data! {
            /// A place in one of the pack's lists, from 0.
            #[derive(Copy, Eq, Default)]
            pub struct $id(pub u8);
        }

        impl $id {
            pub fn all<T>(list: &[T]) -> impl DoubleEndedIterator<Item = Self> + Clone + use<T> {
                (0..list.len() as u8).map(Self)
            }
        }

        impl From<u8> for $id {
            fn from(index: u8) -> Self {
                Self(index)
            }
        }

        impl<T> Index<$id> for Vec<T> {
            type Output = T;

            fn index(&self, id: $id) -> &T {
                &self[usize::from(id.0)]
            }
        }

        impl<T> IndexMut<$id> for Vec<T> {
            fn index_mut(&mut self, id: $id) -> &mut T {
                &mut self[usize::from(id.0)]
            }
        }
    )*};
}

ids!(AreaId, CardId, CountryId, GeneralId);

/// A name as a pack writes it, and the id that it has once the pack is linked.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(transparent, bound = "I: Default")]
#[schemars(bound = "I: JsonSchema + Default")]
pub struct Ref<I> {
    pub name: Name,
    #[serde(skip)]
    pub id: I,
}

pub fn ids<I: Copy>(list: &[Ref<I>]) -> impl Iterator<Item = I> + Clone {
    list.iter().map(|named| named.id)
}
