use std::fmt::{self, Debug, Display};

use fastrand::Rng;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// The secret behind all of a game's dice.
///
/// Its [hash](Seed::commitment) is shown at the start and the seed itself at the end, so that
/// anyone can recompute each roll.
///
/// ```
/// use adjutant_engine::Seed;
///
/// let seed = Seed::practice(7);
/// let roll = seed.roll("week 3 repair axis-fighter-17", 0, 100);
/// assert!(roll.value < 100 && seed.confirms(&roll));
/// ```
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seed(#[serde(with = "hex")] pub [u8; 32]);

/// One logged roll: a `value` from 0 to `sides - 1`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Roll {
    pub purpose: String,
    pub index: u32,
    pub sides: u32,
    pub value: u32,
}

impl Seed {
    /// A seed that anyone who knows `number` can compute, and so good for practice only.
    pub fn practice(number: u64) -> Self {
        Self(Sha256::digest(format!("practice {number}")).into())
    }

    /// The SHA-256 of the seed, in hex.
    pub fn commitment(&self) -> String {
        hex::encode(Sha256::digest(self.0))
    }

    /// Rolls a die. The same purpose and index always give the same value.
    ///
    /// # Panics
    /// If `sides` is 0.
    pub fn roll(&self, purpose: impl Display, index: u32, sides: u32) -> Roll {
        let purpose = purpose.to_string();
        Roll { value: self.value(&purpose, index, sides), purpose, index, sides }
    }

    /// Whether this seed gives `roll`.
    pub fn confirms(&self, roll: &Roll) -> bool {
        roll.sides > 0 && self.value(&roll.purpose, roll.index, roll.sides) == roll.value
    }

    /// Fast, unlogged dice for a bot.
    pub fn rng(&self, purpose: impl Display) -> Rng {
        Rng::with_seed(self.number(&format!("bot {purpose}"), 0, 0))
    }

    fn value(&self, purpose: &str, index: u32, sides: u32) -> u32 {
        let sides = u64::from(sides);
        // Numbers past the last whole multiple of `sides` would favour low values.
        let fair_below = u64::MAX - u64::MAX % sides;
        let fair =
            (0..).map(|attempt| self.number(purpose, index, attempt)).find(|&n| n < fair_below);
        (fair.expect("the attempts never run out") % sides) as u32
    }

    fn number(&self, purpose: &str, index: u32, attempt: u32) -> u64 {
        let digest = Sha256::new()
            .chain_update(self.0)
            .chain_update(purpose)
            .chain_update(index.to_be_bytes())
            .chain_update(attempt.to_be_bytes())
            .finalize();
        u64::from_be_bytes(*digest.first_chunk().expect("a digest has 32 bytes"))
    }
}

impl Debug for Seed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Seed(secret)")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rolls_follow_the_documented_recipe() {
        // Computed with Python's hashlib from the recipe in docs/dice.md.
        assert_eq!(Seed([1; 32]).roll("week 3 sky", 2, 1_000_000).value, 91_278);
    }

    #[test]
    fn faces_come_up_equally_often() {
        let seed = Seed::practice(1);
        let mut counts = [0; 6];
        for index in 0..60_000 {
            counts[seed.roll("test", index, 6).value as usize] += 1;
        }
        assert!(counts.iter().all(|count| (9_700..10_300).contains(count)), "{counts:?}");
    }

    #[test]
    fn an_altered_roll_is_not_confirmed() {
        let seed = Seed::practice(1);
        let roll = seed.roll("test", 0, 1_000_000);
        assert!(!seed.confirms(&Roll { value: roll.value + 1, ..roll.clone() }));
        assert!(!seed.confirms(&Roll { sides: 0, ..roll.clone() }));
        assert!(!Seed::practice(2).confirms(&roll));
    }
}
